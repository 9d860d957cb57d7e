//! Grapples, and creatures that are held inside another.

use serde_json::{Value, json};

use super::{Context, Draft};
use crate::import::table::{self, has_any, merge};

impl Draft {
    /// Splits the latest grapple in two: one that includes more, for a target that fits a guard, and one for the rest.
    pub(super) fn hold_tighter(&mut self, more: &Value) -> Option<()> {
        let (place, guard) = (self.effect_named("grappled")?, more["when"].as_str()?);
        let loose = self.action.pointer_mut(&place)?.take();
        let mut tight = loose.clone();
        merge(&mut tight, json!({ "includes": more["includes"] }))?;
        let (owner, _) = place.rsplit_once("/inflict")?;
        let riders =
            json!([{ "when": guard, "inflict": [tight] }, { "when": format!("not ({guard})"), "inflict": [loose] }]);
        merge(self.action.pointer_mut(owner)?, json!({ "rider": riders }))
    }

    pub(super) fn hold_at_most(&mut self, most: u64) -> Option<()> {
        // A bite that may also swallow still bites when its user is full.
        let place = self.effect_named("swallowed")?;
        let (owner, _) = place.rsplit_once("/inflict")?;
        // A target that is grappled is already one of those that it holds.
        let is_counted = [&self.aim, &self.action, self.action.pointer(owner)?]
            .iter()
            .any(|keys| keys["when"].as_str().is_some_and(|it| it.contains("grappled by me")));
        let compares = if is_counted { "<=" } else { "<" };
        merge(self.action.pointer_mut(owner)?, json!({ "when": format!("self holding {compares} {most}") }))
    }

    /// Gives a way out to one that is held with none.
    pub(super) fn keep_holds(&mut self, context: &Context) {
        for effect in &self.effects {
            let held = self.action.pointer_mut(&effect.place).filter(|keys| !has_any(keys, &["escape", "regurgitate"]));
            match (held, context.hold) {
                (Some(keys), Some(dc)) if keys["name"] == "engulfed" => {
                    keys["escape"] = dc.into();
                    self.assumed.push("the target is out of reach until it escapes the grapple".into());
                }
                (Some(keys), _) if keys["name"] == "attached" => {
                    table::overlay(keys, json!({ "escape": 0, "ends_on": ["help"] }));
                    self.assumed.push("anyone can pull it off with an action".into());
                }
                _ => {}
            }
        }
    }
}
