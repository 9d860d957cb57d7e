//! What `+=`, `-=` and `*=` start from where a scenario gives no number, and where a sign makes sense.

use crate::{
    rules::{Ability, Skill},
    text::Word,
};

/// The number or formula that the key at the end of `path` stands for when it is left out. The creature builder
/// supplies those that follow from other keys: `hp`, `speed`, and a caster's DC and attack bonus.
pub(super) fn default_at(path: &[&str]) -> Option<String> {
    let modifier = |ability: Ability| format!("{{{}}}", ability.word());
    let number = match path {
        [.., "saves", ability] => return Ability::from_word(ability).map(modifier),
        [.., "skills", skill] => return Skill::from_word(skill).map(Skill::ability).map(modifier),
        [.., "members" | "reduce" | "bonus" | "drink", _] => 0,
        [.., "initiative"] => return Some(modifier(Ability::Dex)),
        [.., "ac" | "dc" | "speed" | "max-hp" | "damage-bonus"] if is_a_modifier(path) => 0,
        [.., "abilities", _] | [.., "ac"] | [.., "morale", "dc"] => 10,
        [.., "start", "temp-hp" | "exhaustion" | "intoxicated" | "drinks" | "bleed-stacks"] => 0,
        [.., "legendary-actions" | "legendary-resistance" | "healers-kit" | "carrying" | "fly" | "swim"] => 0,
        [.., "times" | "targets" | "reactions"] | ["side", _, "skill"] => 1,
        [.., "morale", "losses"] => 50,
        [.., "field", "distance"] => 30,
        ["max-rounds"] => 100,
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
