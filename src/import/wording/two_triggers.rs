//! A trait that is two rules, such as an aura and an answer to a touch. A draft holds only one trigger.

use serde_json::{Value, json};

use super::{context::Context, draft::Draft, grammar::Chart, reading::Reading};
use crate::import::{block::Section, findings::Findings};

/// Reads a trait in two halves. Both must be understood whole, since words in either may limit the other.
pub fn read(context: &Context, reading: &mut Reading) -> Option<Vec<Value>> {
    let passage = context.passage;
    (passage.section == Section::Traits && passage.keys == json!({})).then_some(())?;
    let sentences = passage.statements();
    let cut = (1..sentences.len())
        .find(|at| Chart::of(&sentences[*at], context).is_some_and(|mut chart| chart.fits("new-trigger", 0)))?;
    let mut own = Reading { keys: json!({}), findings: Findings::default(), ..reading.clone() };
    let [first, second] =
        [&sentences[..cut], &sentences[cut..]].map(|it| Draft::read(it, context).finish(context, &mut own));
    (own.findings.is_complete() && first.len() == 1 && second.len() == 1).then_some(())?;
    if sentences.len() > cut + 1 {
        own.findings.assume(format!("{}: its last sentence is about only the second of its two rules", passage.name));
    }
    *reading = own;
    Some([first, second].concat())
}
