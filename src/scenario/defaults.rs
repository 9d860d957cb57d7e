//! What `+=`, `-=` and `*=` start from where a scenario gives no number.

use crate::{
    rules::{Ability, Skill},
    text::Word,
};

/// The number or formula that the key at the end of `path` stands for when it is left out. The creature builder
/// supplies those that follow from other keys: `hp`, `speed`, and a caster's DC and attack bonus.
pub(super) fn default_at(path: &[&str]) -> Option<String> {
    let modifier = |ability: Ability| format!("{{{}}}", ability.word());
    let is_a_modifier = matches!(path, ["condition", _, _] | [.., "trait" | "inflict", _, _]);
    let number = match path {
        [.., "saves", ability] => return Ability::from_word(ability).map(modifier),
        [.., "skills", skill] => return Skill::from_word(skill).map(Skill::ability).map(modifier),
        [.., "members" | "reduce" | "bonus" | "drink", _] => 0,
        [.., "initiative"] => return Some(modifier(Ability::Dex)),
        [.., "ac" | "dc" | "speed" | "max-hp" | "damage-bonus"] if is_a_modifier => 0,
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
