//! The monsters that there are to choose from: which suit the field, and which are met together.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::Deserialize;

use crate::{
    balance::budget,
    rules::{CreatureType, Kind},
    scenario::{Battle, Error, Scenario, library::Shelf},
};

/// A swimmer that walks no faster than this is helpless on land.
const FLOUNDERING: i32 = 10;
/// For a creature with no rating, a first guess at its XP from its hit points.
const XP_FOR_A_HIT_POINT: f64 = 12.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Lore {
    peaceful: Vec<String>,
    solitary: Vec<String>,
    mindless: Vec<String>,
    companies: BTreeMap<String, Vec<String>>,
}

static LORE: LazyLock<Lore> =
    LazyLock::new(|| toml::from_str(include_str!("company.toml")).expect("the companies are valid"));

fn fits(pattern: &str, id: &str) -> bool {
    let core = pattern.trim_matches('*');
    match (pattern.starts_with('*'), pattern.ends_with('*')) {
        (true, true) => id.contains(core),
        (true, false) => id.ends_with(core),
        (false, true) => id.starts_with(core),
        (false, false) => id == core,
    }
}

/// What choosing needs to know of a monster.
#[derive(Clone, Debug)]
pub(super) struct Monster {
    pub id: String,
    pub xp: f64,
    pub creature_type: CreatureType,
    /// Whether it is one of the user's own.
    pub is_own: bool,
    /// Whether there is only ever one.
    pub is_solitary: bool,
    pub may_lead: bool,
    /// Whether it is left out unless it is asked for.
    pub is_peaceful: bool,
    /// Whether it is an object, or has no actions, or cannot move.
    pub is_inert: bool,
    swims: bool,
    needs_water: bool,
    /// Its companies, by their places in the list.
    companies: Vec<usize>,
}

impl Monster {
    pub fn find(scenario: &Scenario, id: &str) -> Result<Self, Error> {
        let spec = scenario.creature(id)?;
        let is_listed = |patterns: &[String]| patterns.iter().any(|pattern| fits(pattern, id));
        let [walk, fly, swim] = [spec.speed, spec.fly, spec.swim].map(|feet| feet.map_or(0, |feet| feet.0));
        let is_own = Shelf::Creatures.text(id).is_none();
        let guess = XP_FOR_A_HIT_POINT * f64::from(spec.hp.map_or(1, |hp| hp.0));
        let companies = LORE.companies.values().enumerate().filter(|(_, members)| is_listed(members));
        Ok(Self {
            id: id.into(),
            xp: spec.cr.map_or(guess, |cr| budget::xp(cr) as f64),
            creature_type: spec.creature_type.unwrap_or(CreatureType::Humanoid),
            is_own,
            is_solitary: is_listed(&LORE.solitary) || spec.legendary_actions.is_some_and(|uses| uses.0 > 0),
            may_lead: !is_listed(&LORE.mindless),
            is_peaceful: !is_own && (is_listed(&LORE.peaceful) || spec.cr.is_some_and(|cr| cr.value() == 0.0)),
            is_inert: spec.kind == Some(Kind::Object)
                || spec.actions.is_empty()
                || (spec.speed.is_some() && walk + fly + swim == 0),
            swims: swim > 0,
            needs_water: swim > walk && walk <= FLOUNDERING && fly == 0,
            companies: companies.map(|(place, _)| place).collect(),
        })
    }

    /// Under water it must swim, and anywhere else it must manage on land.
    pub fn suits(&self, battle: &Battle) -> bool {
        if battle.underwater { self.swims } else { !self.needs_water }
    }

    pub fn has_a_company(&self) -> bool {
        !self.companies.is_empty()
    }

    pub fn shares_a_company(&self, other: &Self) -> bool {
        self.companies.iter().any(|company| other.companies.contains(company))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_in_the_companies_is_of_a_built_in_monster() {
        let ids = Shelf::Creatures.ids();
        for pattern in LORE.companies.values().chain([&LORE.peaceful, &LORE.solitary, &LORE.mindless]).flatten() {
            assert!(ids.iter().any(|id| fits(pattern, id)), "{pattern}");
        }
    }
}
