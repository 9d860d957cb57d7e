//! What Foundry VTT's dnd5e system calls things, for its characters and its NPCs alike.

use serde_json::Value;
use strum::VariantArray;

use super::table::items;
use crate::rules::{Size, Skill};

/// In the order of [`Skill`].
const SKILLS: [&str; 18] = [
    "acr", "ani", "arc", "ath", "dec", "his", "ins", "itm", "inv", "med", "nat", "prc", "prf", "per", "rel", "slt",
    "ste", "sur",
];
/// In the order of [`Size`].
const SIZES: [&str; 6] = ["tiny", "sm", "med", "lg", "huge", "grg"];

/// Each skill with its key.
pub fn skills() -> impl Iterator<Item = (Skill, &'static str)> {
    Skill::VARIANTS.iter().copied().zip(SKILLS)
}

pub fn size(key: &Value) -> Option<Size> {
    SIZES.iter().position(|size| key == size).map(|index| Size::VARIANTS[index])
}

/// The formula for one of the system's ways to work out Armor Class.
pub fn armor_class(way: &str) -> Option<&'static str> {
    Some(match way {
        "default" => "@attributes.ac.armor + @attributes.ac.dex",
        "mage" | "draconic" => "13 + @abilities.dex.mod",
        "unarmoredMonk" => "10 + @abilities.dex.mod + @abilities.wis.mod",
        "unarmoredBarb" => "10 + @abilities.dex.mod + @abilities.con.mod",
        "unarmoredBard" => "10 + @abilities.dex.mod + @abilities.cha.mod",
        _ => return None,
    })
}

/// Whether an item's `system` has a property. They are a list now, and a table of flags in early versions.
pub fn has_property(system: &Value, key: &str) -> bool {
    items(&system["properties"]).iter().any(|each| each == key) || system["properties"][key] == true
}
