//! An entry that rolls a die to pick one of its options. Each of those is an action that only the roll uses.

use serde_json::{Value, json};

use super::{Context, Reading, name_of};
use crate::{import::findings::Missing, text::slug};

/// The roll. On a row that was not understood, nothing happens.
pub fn action(context: &Context, reading: &mut Reading) -> Option<Value> {
    let passage = context.passage;
    let (mut riders, mut reaches) = (Vec::new(), Vec::new());
    for (name, faces) in &passage.rows {
        let row = context.actions().iter().find(|action| action["cost"] == "part" && name_of(action) == name);
        match row {
            Some(row) => reaches.push(reach(row)),
            None => {
                let text = format!("a roll of {name}");
                reading.findings.miss(Missing { entry: passage.label.clone(), text, hinders: false, matters: true });
            }
        }
        riders.push(json!({ "faces": faces, "use": row.map(|_| slug(name)) }));
    }
    if reaches.is_empty() {
        reading.give_up();
        return None;
    }
    // Its user cannot know what it will roll, so it comes near enough for all of them.
    Some(match reaches.into_iter().flatten().min() {
        Some(feet) => json!({ "name": passage.name, "range": feet, "rider": riders }),
        None => json!({ "name": passage.name, "on": "self", "rider": riders }),
    })
}

/// How far off an action can strike an enemy; `None` if it is not for one.
fn reach(action: &Value) -> Option<u64> {
    let area = &action["area"];
    let feet = [&action["range"], &action["reach"], &area["cone"], &area["line"], &area["emanation"], &area["cube"]];
    action["on"].is_null().then(|| feet.into_iter().find_map(Value::as_u64).unwrap_or(5))
}
