//! What a character is proficient with: skills, saves, weapons and armor.

use std::collections::HashSet;

use enum_map::EnumMap;
use strum::VariantArray;

use super::{choices::Choices, part::Part};
use crate::{
    rules::{Ability, Skill},
    scenario::{
        catalog::Catalog,
        library::Shelf,
        source::Outcome,
        spec::{ArmorKind, ArmorSpec, At},
        weapons,
    },
    text::{Word, slug, unknown},
};

/// A weapon's mastery property may be swapped for another.
pub(super) const TACTICAL_MASTER: &str = "tactical-master";
/// An item that takes an action takes a bonus action.
pub(super) const FAST_HANDS: &str = "fast-hands";
/// Heavy armor never slows it.
pub(super) const UNBURDENED: &str = "unburdened";
const OTHERS: [&str; 7] =
    ["light-armor", "medium-armor", "heavy-armor", "shield", TACTICAL_MASTER, FAST_HANDS, UNBURDENED];

#[derive(Default)]
pub(super) struct Training {
    /// How many times the proficiency bonus is added.
    pub skills: EnumMap<Skill, i32>,
    pub saves: EnumMap<Ability, bool>,
    others: HashSet<String>,
}

impl Training {
    pub fn of(catalog: &Catalog, choices: &Choices, parts: &[Part]) -> Outcome<Self> {
        let mut training = Self::default();
        for name in parts[0].spec.starts_with.iter().chain(parts.iter().flat_map(|part| &part.spec.grants)) {
            training.add(catalog, name)?;
        }
        for name in &choices.proficiencies {
            training.add(catalog, &name.read()?)?;
        }
        for name in &choices.expertise {
            training.skills[name.read()?] = 2;
        }
        Ok(training)
    }

    fn add(&mut self, catalog: &Catalog, written: &At<String>) -> Outcome<()> {
        let name = slug(written).replace("armour", "armor").replace("shields", "shield");
        let name = name.trim_end_matches("-weapons");
        if let Some(skill) = Skill::from_word(name) {
            self.skills[skill] = self.skills[skill].max(1);
        } else if let Some(ability) = name.strip_suffix("-save").and_then(Ability::from_word) {
            self.saves[ability] = true;
        } else if OTHERS.contains(&name) || weapons::TAGS.contains(&name) || catalog.has(Shelf::Items, name) {
            self.others.insert(name.into());
        } else {
            let saves = Ability::VARIANTS.iter().map(|ability| format!("{ability}-save"));
            let known = Skill::words().chain(OTHERS).chain(weapons::TAGS).chain(weapons::ids()).map(String::from);
            return Err(written.origin.problem(unknown("proficiency", written, known.chain(saves))));
        }
        Ok(())
    }

    pub fn has(&self, name: &str) -> bool {
        self.others.contains(name)
    }

    pub fn covers(&self, armor: ArmorSpec) -> bool {
        armor.needs_training == Some(false) || self.has(&Self::for_armor(armor))
    }

    pub fn for_armor(armor: ArmorSpec) -> String {
        if armor.kind == ArmorKind::Shield { "shield".into() } else { format!("{}-armor", armor.kind) }
    }
}
