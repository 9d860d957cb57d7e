//! What an attack's name and formula say about its weapon, which is what class features ask about.

use std::sync::LazyLock;

use indexmap::IndexMap;
use strum::VariantArray;

use super::{
    formula::mentions,
    source::Node,
    spec::{ActionSpec, CreatureSpec},
};
use crate::{
    rules::Ability,
    text::{Word, slug},
};

/// Each SRD weapon's tags.
static WEAPONS: LazyLock<IndexMap<String, Vec<String>>> =
    LazyLock::new(|| toml::from_str(include_str!("weapons.toml")).expect("the table of weapons is valid"));

/// The tags that a guard may name even when no action has them.
pub(super) fn tags() -> impl Iterator<Item = &'static str> {
    WEAPONS.values().flatten().map(String::as_str)
}

/// Fills in a weapon attack's tags and ability. `written` is the action before its formulas were worked out.
pub(super) fn describe(action: &mut ActionSpec, written: &Node, wielder: &CreatureSpec) {
    let Some(bonus) = written.get("attack").filter(|_| !action.spell && !action.slot) else { return };
    for tag in action.name.as_deref().map_or(&[][..], tags_in_name) {
        if !action.tags.contains(tag) {
            action.tags.push(tag.clone());
        }
    }
    let has = |wanted: &str| action.tags.iter().any(|tag| slug(tag) == wanted);
    let named: Vec<_> = Ability::VARIANTS.iter().filter(|ability| mentions(bonus, ability.word())).collect();
    let implied = match named[..] {
        [&only] => Some(only),
        _ if has("finesse") => [Ability::Str, Ability::Dex].into_iter().max_by_key(|&each| wielder.modifier(each)),
        _ if has("thrown") => Some(Ability::Str),
        _ => None,
    };
    action.ability = action.ability.or(implied);
}

/// The tags of the longest weapon in a name: `Great Club +1` is a greatclub, not a club.
fn tags_in_name(name: &str) -> &'static [String] {
    let name = slug(name);
    let words: Vec<_> = name.split('-').collect();
    let phrases: Vec<_> = words.windows(1).chain(words.windows(2)).map(<[&str]>::concat).collect();
    let weapon = |phrase: &String| WEAPONS.get_key_value(phrase.strip_suffix('s').unwrap_or(phrase));
    phrases.iter().filter_map(weapon).max_by_key(|(weapon, _)| weapon.len()).map_or(&[], |(_, tags)| tags)
}
