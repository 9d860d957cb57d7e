//! Throwing a grappled creature at another. That is a second action, which strikes the other and then makes the throw.
//!
//! | Piece of `collision` | Meaning |
//! |---|---|
//! | `impact`, `by_distance` | The damage for striking anything; it is dealt for every 10 feet |
//! | `struck` | Keys for the creature that is struck. With no `damage`, that is the thrown one's |

use serde_json::{Value, json};

use super::{Context, Draft};
use crate::{
    import::{
        table::{self, has_any, merge},
        wording::passage::LIMITS,
    },
    text::slug,
};

/// As far as anything falls for more damage.
const FARTHEST: u64 = 200;

impl Draft {
    pub(super) fn collide(&mut self, pieces: &Value, context: &Context) -> Option<()> {
        merge(&mut self.collision, pieces.clone())?;
        if pieces["struck"].is_null() {
            return Some(());
        }
        self.assumed.extend(table::take(&mut self.collision["struck"], "assume").as_str().map(str::to_owned));
        let is_throw = self.aim["held"] == true && self.aim["each"].is_null() && !self.is_attack();
        // Both actions would pay for a limit.
        (is_throw && !has_any(&context.passage.keys, &LIMITS) && self.struck().is_some()).then_some(())
    }

    /// The action that aims the throw at a second creature.
    pub(super) fn throw_at_another(&self, name: &str) -> Option<Value> {
        let mut action = self.struck()?;
        let can_throw = self.action["when"].as_str()?.replace("target ", "enemy ");
        let when = format!("{can_throw} and not target grappled by me");
        merge(&mut action, json!({ "name": format!("{name} (At Another)"), "when": when, "use": [slug(name)] }))?;
        Some(action)
    }

    fn struck(&self) -> Option<Value> {
        let feet = self.action["push"].as_u64().filter(|feet| *feet <= FARTHEST)?;
        let mut keys = Some(self.collision["struck"].clone()).filter(|keys| !keys.is_null())?;
        keys["range"] = feet.into();
        if has_any(&keys, &["damage"]) {
            return Some(keys);
        }
        let damage = self.collision["impact"].as_str().or(self.action["damage"].as_str())?;
        keys["damage"] = damage.into();
        if self.collision["by_distance"] == true {
            let beyond = |tens: u64| format!("not target within {}", tens * 10 - 5);
            keys["when"] = beyond(1).into();
            for tens in 2..=feet / 10 {
                table::push(&mut keys, "rider", json!({ "when": beyond(tens), "damage": damage }));
            }
        }
        Some(keys)
    }
}
