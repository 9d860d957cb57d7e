//! Words that the grammar reads only roughly, wherever they stand. Each gets a note.

use super::{Context, Reading, grammar::Chart, tokens::MAX_SENTENCE_TOKENS};

pub fn note(context: &Context, reading: &mut Reading) {
    let passage = context.passage;
    for sentence in passage.sentences.iter().filter(|sentence| sentence.len() <= MAX_SENTENCE_TOKENS) {
        let mut chart = Chart::new(sentence, context);
        for place in 0..sentence.len() {
            if let Some(choice) = chart.at("caveat", place).first().and_then(|(_, choice)| choice.as_str()) {
                reading.findings.assume(format!("{}: {choice}", passage.name));
            }
        }
    }
}
