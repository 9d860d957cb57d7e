//! A character as another application has it. Names are the application's own.

use enum_map::EnumMap;

use crate::rules::{Ability, Size};

#[derive(Default)]
pub struct Sheet {
    /// The one that it started in comes first.
    pub classes: Vec<Class>,
    /// It was made under the 2014 rules.
    pub is_legacy: bool,
    pub species: Option<String>,
    pub size: Option<Size>,
    /// The speeds and senses that its species gives, by their keys in a creature.
    pub ranges: Vec<(&'static str, i32)>,
    /// Before magic items.
    pub own_scores: EnumMap<Ability, i32>,
    pub scores: EnumMap<Ability, i32>,
    /// None if its formula cannot be worked out.
    pub ac: Option<i32>,
    pub hp: Option<i32>,
    pub initiative: Extra,
    pub saves: EnumMap<Ability, Extra>,
    /// In the words of `proficiencies`.
    pub proficiencies: Vec<String>,
    pub expertise: Vec<String>,
    /// None if the sheet does not say.
    pub masteries: Option<Vec<String>>,
    pub resist: Vec<String>,
    pub immune: Vec<String>,
    pub vulnerable: Vec<String>,
    pub features: Vec<Feature>,
    pub items: Vec<Item>,
    /// Those that are ready to cast.
    pub spells: Vec<String>,
    /// Whatever else bears on a fight and is not read.
    pub unread: Vec<String>,
}

/// What a sheet adds to a roll, beyond its ability modifier and proficiency.
#[derive(Clone, Copy, Default)]
pub struct Extra {
    /// By features and items, which a build may have too.
    pub granted: i32,
    /// By the player's own hand.
    pub own: i32,
    /// The whole bonus, if the player has set that.
    pub fixed: Option<i32>,
}

pub struct Class {
    pub name: String,
    pub level: i32,
    pub subclass: Option<String>,
    pub hit_die: Option<i32>,
    pub slots: Slots,
    pub ability: Option<Ability>,
}

/// How a class's levels count toward spell slots.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slots {
    /// The sheet does not say.
    Unknown,
    /// None, or only those of Pact Magic.
    None,
    Divided {
        by: i32,
        rounds_up: bool,
    },
}

pub struct Feature {
    pub name: String,
    /// It is taken to come with an SRD class or species, whose own data covers it.
    pub is_covered: bool,
    /// The spell that was chosen for it.
    pub spell: Option<String>,
}

#[derive(Default)]
pub struct Item {
    /// What it is called, the most particular name first.
    pub names: Vec<String>,
    /// The plain weapon or armor that it is.
    pub base: Option<String>,
    pub kind: ItemKind,
    pub count: i32,
    pub plus: i32,
    /// Added to its attack rolls alone.
    pub attack_bonus: i32,
    pub is_magic: bool,
    pub is_equipped: bool,
    pub lacks_attunement: bool,
}

#[derive(Default)]
pub enum ItemKind {
    Weapon(Weapon),
    Armor,
    Ammunition,
    /// It is used up, or has charges, so it need not be worn.
    Usable,
    #[default]
    Other,
}

/// Enough of a weapon to write its attack, should it differ from the SRD's.
#[derive(Default)]
pub struct Weapon {
    /// As in `1d8 slashing`.
    pub damage: Option<String>,
    /// Added to that by the player.
    pub damage_bonus: i32,
    /// Further damage, each as in `1d6 fire`.
    pub more_damage: Vec<String>,
    /// Its damage has a part that cannot be read.
    pub has_unread_damage: bool,
    pub tags: Vec<&'static str>,
    pub range: Option<[i32; 2]>,
}

impl Sheet {
    pub fn level(&self) -> i32 {
        self.classes.iter().map(|class| class.level).sum()
    }

    /// The level of a full caster with the same slots, if the sheet tells.
    pub fn caster_level(&self) -> Option<i32> {
        let mut casters = Vec::new();
        for class in &self.classes {
            match class.slots {
                Slots::Unknown => return None,
                Slots::None => {}
                Slots::Divided { by, rounds_up } => casters.push((class.level, by.max(1), rounds_up)),
            }
        }
        casters.retain(|&(level, by, rounds_up)| rounds_up || level >= by);
        let rounded = |&(level, by, rounds_up): &(i32, i32, bool)| {
            (level + if rounds_up || casters.len() == 1 { by - 1 } else { 0 }) / by
        };
        Some(casters.iter().map(rounded).sum())
    }
}
