//! From specs to an [`Encounter`]: resolves names, fills in defaults, and refuses what makes no sense.

mod action;
mod action_checks;
mod action_cost;
mod area;
mod built_in_conditions;
mod common_actions;
mod creature;
mod day;
mod dependants;
mod effect;
mod field;
mod guard;
mod guard_scope;
mod map;
mod names;
mod nesting;
mod objective;
mod payload;
mod reach;
mod stances;
mod summons;
mod traits;

use std::collections::HashMap;

use enum_map::EnumMap;
use names::Names;
use payload::Magic;
use strum::VariantArray;

use super::{
    catalog::Catalog,
    creature_builder, defaults,
    library::Shelf,
    model::*,
    source::{Node, Origin, Outcome},
    spec::{CreatureSpec, Feet, OrDefault},
};
use crate::{
    rules::{Ability, Condition, Rules, Senses},
    text::{Word, is_slip, printable, quoted},
};

pub(super) use dependants::creature_spec;
pub use map::MAX_MAP_SIDE;

/// The tags that a guard may name though nobody here has them: of a spell with no components, of one with none but
/// Verbal, and of what some Undead resist.
const COMMON_TAGS: [&str; 3] = ["subtle", "voice-only", "turn-undead"];

/// How much of the files is checked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Checking {
    /// Every definition, though only what fights goes into the encounter.
    Everything,
    WhatFights,
}

pub(super) fn encounter(catalog: &mut Catalog, checking: Checking) -> Outcome<Encounter> {
    let spec = catalog.scenario()?;
    let rules = spec.rules.resolve();
    let mut compiler = Compiler::under(rules, catalog)?;
    compiler.out.name = spec.name.as_deref().map(printable);
    compiler.out.max_rounds = spec.max_rounds.or_default_to(defaults::MAX_ROUNDS) as u16;
    compiler.sides(&spec)?;
    let is_compiled =
        |(shelf, id, _): &(Shelf, String, Origin)| *shelf == Shelf::Creatures && compiler.has_creature(id);
    let has_more = checking == Checking::Everything && !compiler.definitions().iter().all(is_compiled);
    compiler.hazards(&spec)?;
    compiler.link()?;
    // A name that nobody in the fight defines may be defined by somebody else.
    if has_more || compiler.check_names().is_err() {
        let mut everything = Compiler::under(rules, compiler.catalog)?;
        everything.sides(&spec)?;
        everything.hazards(&spec)?;
        everything.check_definitions()?;
    }
    compiler.focuses(&spec)?;
    compiler.stages(&spec)?;
    compiler.add_common_actions()?;
    creature::settle_swimmers(&mut compiler.out);
    compiler.warn_of_idle_overrides();
    compiler.warn_of_misspelt_ids();
    let mut encounter = compiler.finish()?;
    summons::make_room(&mut encounter);
    Ok(encounter)
}

/// Checks every definition in the files, and returns the warnings.
pub(super) fn definitions(catalog: &mut Catalog) -> Outcome<Vec<String>> {
    Compiler::under(catalog.rules()?, catalog)?.check_definitions()
}

struct Compiler<'a> {
    catalog: &'a mut Catalog,
    out: Encounter,
    /// Actions get their ids before they are compiled, so that they can name each other.
    actions: Vec<(Option<Action>, Origin)>,
    creatures: HashMap<String, CreatureId>,
    creatures_without_stance: Vec<CreatureId>,
    /// The DC of each creature's Grapple and Shove.
    grip_dcs: Vec<i32>,
    /// Each custom condition's trait, and the custom conditions that it includes, for each kind of magic behind it.
    conditions: HashMap<(EffectName, Magic), (TraitId, Vec<EffectName>)>,
    /// The magic behind the effect that is being compiled, if one is. The actions that it grants share it.
    within_effect: Option<Magic>,
    /// How many custom conditions are being compiled, one inside another.
    condition_depth: usize,
    /// The built-in conditions whose adjustments have extras, each with where it is adjusted.
    with_extras: Vec<(Condition, Origin)>,
    /// Each side's `everyone`, by the slug of the side.
    everyone: HashMap<String, Node>,
    /// The slug of the side whose `everyone` is laid over the creature that is being compiled.
    side: Option<String>,
    /// The action of each hazard, by the stage whose own field has it, and by its character.
    hazards: Vec<(Option<usize>, String, ActionId)>,
    /// The forms and summoned creatures that have been named.
    wanted: Vec<summons::Wanted>,
    effect_names: Names,
    tags: Names,
}

/// The creature whose actions are being compiled. A scenario's own conditions have none.
#[derive(Default)]
struct Owner {
    id: Option<CreatureId>,
    spec: CreatureSpec,
    pools: Vec<Pool>,
    /// Each action's name, in the form that names are compared in.
    actions: Vec<(String, ActionId)>,
}

impl<'a> Compiler<'a> {
    fn new(rules: Rules, catalog: &'a mut Catalog) -> Self {
        let out = Encounter {
            name: None,
            rules,
            max_rounds: 1,
            sides: Vec::new(),
            members: Vec::new(),
            roster: Vec::new(),
            stages: Vec::new(),
            staged: false,
            creatures: Vec::new(),
            actions: Vec::new(),
            payloads: Vec::new(),
            traits: Vec::new(),
            conditions: EnumMap::default(),
            inflictions: Vec::new(),
            effect_names: Vec::new(),
            warnings: Vec::new(),
        };
        let mut compiler = Self {
            catalog,
            out,
            actions: Vec::new(),
            creatures: HashMap::new(),
            creatures_without_stance: Vec::new(),
            grip_dcs: Vec::new(),
            conditions: HashMap::new(),
            within_effect: None,
            condition_depth: 0,
            with_extras: Vec::new(),
            everyone: HashMap::new(),
            side: None,
            hazards: Vec::new(),
            wanted: Vec::new(),
            effect_names: Names::new("condition or effect", Condition::words()),
            tags: Names::new("action, tag or pool", Ability::words().chain(super::weapons::TAGS)),
        };
        compiler.add_built_in_inflictions();
        compiler.add_built_in_conditions();
        compiler
    }

    /// One that knows how the files adjust the built-in conditions.
    fn under(rules: Rules, catalog: &'a mut Catalog) -> Outcome<Self> {
        let mut compiler = Self::new(rules, catalog);
        compiler.adjust_built_in_conditions()?;
        Ok(compiler)
    }

    /// Everything that the files define or an override changes.
    fn definitions(&self) -> Vec<(Shelf, String, Origin)> {
        let mut all = self.catalog.overridden();
        for &shelf in Shelf::VARIANTS {
            all.extend(self.catalog.defined(shelf).into_iter().map(|(id, origin)| (shelf, id, origin)));
        }
        all
    }

    fn check_definitions(mut self) -> Outcome<Vec<String>> {
        for (shelf, id, origin) in self.definitions() {
            self.definition(shelf, &id, origin)?;
        }
        self.link()?;
        self.check_names()?;
        self.finish().map(|encounter| encounter.warnings)
    }

    fn check_names(&self) -> Outcome<()> {
        // A guard may name a spell that nobody here has.
        let is_a_spell = |name: &str| self.catalog.has(Shelf::Spells, name);
        let is_an_effect = |name: &str| self.catalog.has(Shelf::Conditions, name) || is_a_spell(name);
        self.effect_names.check(is_an_effect, &guard::keywords().collect::<Vec<_>>())?;
        self.tags.check(|name| is_a_spell(name) || COMMON_TAGS.contains(&name), &[])
    }

    fn definition(&mut self, shelf: Shelf, id: &str, origin: Origin) -> Outcome<()> {
        match shelf {
            Shelf::Creatures => self.creature(id, origin).map(drop),
            Shelf::Classes => {
                self.catalog.find(shelf, id, origin)?;
                (1..=20).try_for_each(|level| self.creature(&format!("{id}-{level}"), origin).map(drop))
            }
            Shelf::Spells => {
                let actions = creature_builder::build_spell(self.catalog, id, origin)?;
                self.actions_of(&mut Owner::default(), &actions, action::Role::Own).map(drop)
            }
            Shelf::Subclasses | Shelf::Species | Shelf::Feats | Shelf::Items | Shelf::Masteries => {
                creature_builder::check_part(self.catalog, shelf, id, origin)
            }
            Shelf::Conditions if Condition::from_word(id).is_some() => Ok(()),
            Shelf::Conditions => self.custom_condition(id, origin).map(drop),
        }
    }

    fn warn(&mut self, origin: Origin, message: impl Into<String>) {
        self.catalog.warn(origin.problem(message));
    }

    fn warn_of_idle_overrides(&mut self) {
        for (shelf, id, origin) in self.catalog.overridden() {
            if shelf == Shelf::Creatures && !self.has_creature(&id) {
                self.warn(
                    origin,
                    format!("{} is on no side, so this changes only creatures that extend it", quoted(&id)),
                );
            }
        }
    }

    /// A definition that was meant to hide a member's, and whose id is a slip away from it.
    fn warn_of_misspelt_ids(&mut self) {
        for (id, origin) in self.catalog.defined(Shelf::Creatures) {
            let parent = self.catalog.parent(Shelf::Creatures, &id).filter(|parent| is_slip(&id, parent));
            if let Some(parent) = parent.filter(|parent| self.has_creature(parent))
                && !self.has_creature(&id)
            {
                self.warn(
                    origin,
                    format!("{} is on no side; did you mean to change {}?", quoted(&id), quoted(&parent)),
                );
            }
        }
    }

    fn finish(mut self) -> Outcome<Encounter> {
        let (actions, origins): (Vec<_>, Vec<_>) = self.actions.into_iter().unzip();
        self.out.actions =
            actions.into_iter().map(|action| action.expect("every reserved action is compiled")).collect();
        nesting::check(&self.out, &origins)?;
        stances::settle(&mut self.out, &self.creatures_without_stance);
        self.out.effect_names = self.effect_names.into_list();
        self.out.warnings = self.catalog.warnings().map(|warning| warning.text).collect();
        Ok(self.out)
    }
}

/// Feet as whole squares.
fn squares(feet: i32) -> i32 {
    feet / FEET
}

/// Blindsight, Truesight, Darkvision, Tremorsense and light, from their ranges in feet.
fn senses(feet: [Option<Feet>; 5]) -> Senses {
    let [blindsight, truesight, darkvision, tremorsense, light] =
        feet.map(|feet| squares(feet.or_default_to(0)).min(u8::MAX.into()) as u8);
    Senses { blindsight, truesight, darkvision, tremorsense, light }
}
