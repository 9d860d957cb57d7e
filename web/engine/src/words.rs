//! The library's words, defaults and ways of writing figures, so that the forms have no copies of them.

use bloodied::{
    balance::{Danger, Formation},
    report::numbers,
    rules::{Ability, Challenge, Light},
    scenario::{FirstAid, MAX_CLASS_LEVEL, MAX_MAP_SIDE, Pacing, Tactics, Targeting, defaults, library::Shelf},
    simulation::Estimate,
    text::{self, Word},
};
use serde_json::json;
use wasm_bindgen::prelude::*;

/// The `words` that some keys take, with the built-in ids under the key that a file defines each kind with; the
/// `defaults` of keys; and the `limits` of others.
#[wasm_bindgen]
pub fn vocabulary() -> String {
    let mut words = json!({
        "ability": Vec::from_iter(Ability::words()),
        "danger": Danger::SCALE,
        "first_aid": Vec::from_iter(FirstAid::words()),
        "light": Vec::from_iter(Light::words()),
        "pacing": Vec::from_iter(Pacing::words()),
        "shape": Vec::from_iter(Formation::words()),
        "tactics": Vec::from_iter(Tactics::words()),
        "target": Vec::from_iter(Targeting::words()),
    });
    for shelf in Shelf::words().filter_map(Shelf::from_word) {
        words[shelf.key()] = [shelf.ids(), shelf.house_ids()].concat().into();
    }
    let defaults = json!({
        "ability": defaults::ABILITY_SCORE,
        "ceiling": defaults::CEILING,
        "distance": defaults::DISTANCE,
        "first_aid": defaults::FIRST_AID,
        "light": defaults::LIGHT,
        "morale": { "losses": defaults::MORALE_LOSSES, "dc": defaults::MORALE_DC },
        "pacing": defaults::PACING,
        "tactics": defaults::TACTICS,
        "target": defaults::TARGETING,
    });
    let limits = json!({ "level": MAX_CLASS_LEVEL, "squares": MAX_MAP_SIDE });
    json!({ "words": words, "defaults": defaults, "limits": limits }).to_string()
}

/// A name as an id.
#[wasm_bindgen]
pub fn slug(name: &str) -> String {
    text::slug(name)
}

/// A chance in percent, without the sign.
#[wasm_bindgen]
pub fn percent(chance: f64) -> String {
    numbers::percent(chance)
}

/// The ends of a chance's interval, in percent.
#[wasm_bindgen]
pub fn interval(mean: f64, low: f64, high: f64) -> String {
    numbers::interval(&Estimate { mean, low, high })
}

/// A number to so many places.
#[wasm_bindgen]
pub fn fixed(number: f64, places: usize) -> String {
    numbers::fixed(number, places)
}

/// A whole number with its thousands set apart.
#[wasm_bindgen]
pub fn grouped(number: f64) -> String {
    numbers::grouped(number as u64)
}

/// A challenge rating as a stat block has it: `1/4`.
#[wasm_bindgen]
pub fn challenge(rating: f64) -> String {
    let number = rating.to_string();
    number.parse::<Challenge>().map_or(number, |rating| rating.to_string())
}
