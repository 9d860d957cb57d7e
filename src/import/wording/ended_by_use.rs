//! An effect that ends when its holder uses another action, as in "invisible until it uses Wail". No effect can watch
//! for that, so the other action cures it first.

use serde_json::{Value, json};

use super::{Reading, name_of};
use crate::{
    import::table::{self, items},
    text::slug,
};

pub fn link(readings: &mut [Reading]) {
    let cures: Vec<(Value, Value)> = actions(readings).flat_map(take_cures).collect();
    for action in actions(readings) {
        let name = slug(name_of(action).split(" (").next().unwrap_or_default());
        for (_, effect) in cures.iter().filter(|(entry, _)| *entry == name) {
            table::push(&mut action["first"], "cure", effect.clone());
        }
    }
}

fn actions(readings: &mut [Reading]) -> impl Iterator<Item = &mut Value> {
    readings.iter_mut().filter_map(|reading| reading.keys.get_mut("action")?.as_array_mut()).flatten()
}

/// Takes each `{ use = [entries] }` out of the `ends_on` of its user's own condition. Gives each entry with that
/// condition. Anywhere else, such an ending fails to load, and its entry is unmodelled.
fn take_cures(action: &mut Value) -> Vec<(Value, Value)> {
    let (mut cures, is_on_user) = (Vec::new(), action["on"] == "self");
    let effects = action.get_mut("inflict").and_then(Value::as_array_mut).filter(|_| is_on_user);
    for effect in effects.into_iter().flatten() {
        let condition = effect["condition"].clone();
        let Some(Value::Array(endings)) = effect.get_mut("ends_on").filter(|_| condition.is_string()) else { continue };
        let uses: Vec<Value> = endings.extract_if(.., |ending| ending.is_object()).collect();
        for entry in uses.iter().flat_map(|it| items(&it["use"])) {
            match entry.as_str() {
                Some(name) if name.ends_with("spellcasting") => endings.push(json!("spell")),
                _ => cures.push((entry.clone(), condition.clone())),
            }
        }
    }
    cures
}
