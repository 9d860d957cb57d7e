//! What a key that a scenario leaves out stands for. `+=`, `-=` and `*=` start from the numbers.

use super::{FirstAid, Pacing, Tactics, Targeting};
use crate::{
    rules::{Ability, Light, Preset, Rules, Skill},
    text::Word,
};

pub const ABILITY_SCORE: i32 = 10;
pub(super) const AC: i32 = 10;
/// The feet of air over a map.
pub const CEILING: i32 = 20;
pub const DISTANCE: i32 = 30;
pub(super) const MAX_ROUNDS: i32 = 100;
pub const MORALE_DC: i32 = 10;
pub const MORALE_LOSSES: i32 = 50;
pub(super) const SPEED: i32 = 30;

pub const FIRST_AID: FirstAid = FirstAid::Wise;
pub const LIGHT: Light = Light::Bright;
pub const PACING: Pacing = Pacing::Paced;
pub const TACTICS: Tactics = Tactics::Best;
pub const TARGETING: Targeting = Targeting::Smart;

/// The number or formula that the key at the end of `path` stands for when it is left out. The creature builder
/// supplies those that follow from other keys: `hp`, `speed`, and a caster's DC and attack bonus.
pub(super) fn default_at(path: &[&str]) -> Option<String> {
    let modifier = |ability: Ability| format!("{{{}}}", ability.word());
    let number = match path {
        ["rules", key] => {
            let house = serde_json::json!(Rules::from(Preset::House));
            return house[key.replace('-', "_")].as_i64().map(|number| number.to_string());
        }
        [.., "saves", ability] => return Ability::from_word(ability).map(modifier),
        [.., "skills", skill] => return Skill::from_word(skill).map(Skill::ability).map(modifier),
        [.., "members" | "reduce" | "bonus" | "drink", _] => 0,
        [.., "initiative"] => return Some(modifier(Ability::Dex)),
        [.., "ac" | "dc" | "speed" | "speed-cut" | "max-hp" | "damage-bonus"] if is_a_modifier(path) => 0,
        [.., "abilities", _] => ABILITY_SCORE,
        [.., "ac"] => AC,
        [.., "morale", "dc"] => MORALE_DC,
        [.., "start", "temp-hp" | "exhaustion" | "intoxicated" | "drinks" | "bleed-stacks"] => 0,
        [.., "legendary-actions" | "legendary-resistance" | "healers-kit" | "carrying" | "fly" | "swim"] => 0,
        [.., "climb" | "burrow" | "darkvision" | "tremorsense" | "height"] => 0,
        [.., "times" | "targets" | "reactions"] | ["side", _, "skill"] => 1,
        [.., "morale", "losses"] => MORALE_LOSSES,
        ["field", "distance"] => DISTANCE,
        ["max-rounds"] => MAX_ROUNDS,
        _ => return None,
    };
    Some(number.to_string())
}

/// Whether the key is an amount that nobody writes with a sign, so that `=+` there is a slip for `+=`.
pub(super) fn is_a_total(path: &[&str]) -> bool {
    match path {
        [.., "ac" | "dc" | "speed"] => !is_a_modifier(path),
        [.., "hp" | "damage" | "heal" | "uses" | "times" | "reach" | "range"] | [.., "abilities" | "members", _] => {
            true
        }
        _ => false,
    }
}

/// Whether the key is one of a trait, an effect or a condition, which is added to the creature's own.
fn is_a_modifier(path: &[&str]) -> bool {
    matches!(path, ["condition", _, _] | [.., "trait" | "inflict" | "then", _, _])
}
