//! Words that the grammar reads only roughly, wherever they stand. Each gets a note.

use super::{Context, Reading, grammar::Chart};

pub fn note(context: &Context, reading: &mut Reading) {
    let passage = context.passage;
    for mut chart in passage.sentences.iter().filter_map(|sentence| Chart::of(sentence, context)) {
        for place in 0..chart.tokens.len() {
            if let Some(choice) = chart.at("caveat", place).first().and_then(|(_, choice)| choice.as_str()) {
                reading.findings.assume(format!("{}: {choice}", passage.name));
            }
        }
    }
}
