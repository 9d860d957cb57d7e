//! What comes of hitting one target twice in a turn. The first hit leaves a mark, which the second looks for.

use serde_json::{Value, json};

use super::{Context, Draft};
use crate::{import::table::merge, text::slug};

impl Draft {
    pub(super) fn await_second_hit(&mut self, attacks: &str, context: &Context) -> Option<()> {
        // A title's cost or limit would fall on the first hit too.
        (context.passage.keys == json!({}) && !self.has_begun()).then_some(())?;
        self.second_hit = Some(attacks.into());
        let when = format!("{attacks} and target {} by me", mark(&context.passage.name));
        merge(&mut self.action, json!({ "when": when, "per": "turn" }))
    }

    /// The trigger that leaves the mark. It goes after the other, so that one hit does not set off both.
    pub(super) fn first_hit(&self, entry: &str) -> Option<Value> {
        let (attacks, mark) = (self.second_hit.as_ref()?, json!({ "name": mark(entry), "until": "this-turn-end" }));
        Some(
            json!({ "name": "First Hit", "trigger": "hit", "forced": true, "quiet": true, "when": attacks, "inflict": [mark] }),
        )
    }
}

fn mark(entry: &str) -> String {
    slug(&format!("hit once for {entry}"))
}
