//! What comes of two attacks hitting one target, as a Multiattack or the attack itself says.

use serde_json::{Value, json};

use super::{context::Context, draft::Draft, grammar::Chart, reading::Reading, relevance, tokens::Token};
use crate::{
    import::{
        findings::Findings,
        table::{has_any, merge},
    },
    text::slug,
};

/// The sentences about the routine itself, and those about a second hit.
pub fn split<'a>(context: &'a Context) -> (Vec<&'a [Token]>, Vec<Vec<Token>>) {
    let (mut routine, mut sequel, mut is_sequel) = (Vec::new(), Vec::new(), false);
    for sentence in &context.passage.sentences {
        let mut chart = Chart::of_start(sentence, context);
        is_sequel = (sequel.is_empty() && chart.fits("both-hit", 0)) || (is_sequel && !chart.fits("multiattack", 0));
        if is_sequel { sequel.push(sentence.clone()) } else { routine.push(&sentence[..]) }
    }
    (routine, sequel)
}

/// The triggers that those sentences make. If they are not understood, the routine still stands.
pub fn read(sentences: &[Vec<Token>], context: &Context, reading: &mut Reading) -> Vec<Value> {
    let Some((first, last)) = sentences.iter().flatten().next().zip(sentences.iter().flatten().next_back()) else {
        return Vec::new();
    };
    let whole = relevance::missing(context.passage, first.span.start..last.span.end);
    let mut own = Reading { keys: json!({}), findings: Findings::default(), whole, ..reading.clone() };
    let mut triggers = Draft::read(sentences, context).finish(context, &mut own);
    match &mut triggers[..] {
        [second, _] => second["name"] = "Second Hit".into(),
        _ => {
            triggers.clear();
            own.give_up();
        }
    }
    reading.findings.absorb(own.findings);
    triggers
}

/// An attack whose last sentences are about hitting with it twice. Both parts must be understood whole.
pub fn read_in_attack(context: &Context, reading: &mut Reading) -> Option<Vec<Value>> {
    context.passage.reach()?;
    let (first, sequel) = split(context);
    (!sequel.is_empty()).then_some(())?;
    let mut own = reading.clone();
    let first: Vec<Vec<Token>> = first.into_iter().map(<[Token]>::to_vec).collect();
    let attacks = Draft::read(&first, context).finish(context, &mut own);
    let mut triggers = read(&sequel, context, &mut own);
    (own.findings.is_complete() && attacks.len() == 1 && has_any(&attacks[0], &["attack"])).then_some(())?;
    let with_this = json!({ "when": format!("using {}", slug(&context.passage.name)) });
    triggers.iter_mut().try_for_each(|trigger| merge(trigger, with_this.clone()))?;
    *reading = own;
    Some([attacks, triggers].concat())
}
