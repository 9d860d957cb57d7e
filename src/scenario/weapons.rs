//! What an attack's name and formula say about its weapon, which is what class features ask about.

use std::{collections::HashMap, sync::LazyLock};

use strum::VariantArray;

use super::{
    formula::mentions,
    source::{Embedded, Node},
    spec::{ActionSpec, CreatureSpec},
};
use crate::{
    rules::Ability,
    text::{Word, slug},
};

/// The categories and properties of weapons, which a guard may name even when no action has them.
pub(super) const TAGS: [&str; 13] = [
    "simple",
    "martial",
    "ranged-weapon",
    "unarmed",
    "finesse",
    "light",
    "heavy",
    "thrown",
    "returning",
    "two-handed",
    "versatile",
    "loading",
    "metal",
];

/// Each SRD weapon's file, by its id without hyphens.
static FILES: LazyLock<HashMap<String, &Embedded>> =
    LazyLock::new(|| Embedded::in_folder("weapons").iter().map(|file| (file.id.replace('-', ""), file)).collect());

pub(super) fn ids() -> impl Iterator<Item = &'static str> {
    Embedded::in_folder("weapons").iter().map(|file| file.id)
}

/// Fills in a weapon attack's tags and ability. `written` is the action before its formulas were worked out.
pub(super) fn describe(action: &mut ActionSpec, written: &Node, wielder: &CreatureSpec) {
    let Some(bonus) = written.get("attack").filter(|_| !action.spell && !action.slot) else { return };
    for tag in action.name.as_deref().and_then(tags_in_name).unwrap_or_default() {
        if !action.tags.contains(&tag) {
            action.tags.push(tag);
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
fn tags_in_name(name: &str) -> Option<Vec<String>> {
    let name = slug(name);
    let words: Vec<_> = name.split('-').collect();
    let phrases: Vec<_> = words.windows(1).chain(words.windows(2)).map(<[&str]>::concat).collect();
    let weapon = |phrase: &String| FILES.get_key_value(phrase.strip_suffix('s').unwrap_or(phrase));
    let (_, file) = phrases.iter().filter_map(weapon).max_by_key(|(weapon, _)| weapon.len())?;
    file.tree().ok()?.get("item")?.get(file.id)?.get("weapon")?.get("tags")?.read().ok()
}
