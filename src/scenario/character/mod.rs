//! Builds a character: its classes, subclasses, species, scores, feats, gear and spells become ordinary creature keys.
//!
//! The result is a tree like any creature's, so `extends`, `--set` and plain figures are laid over it afterwards.

mod arms;
mod assembly;
mod casting;
mod choices;
mod facts;
mod figures;
mod legality;
mod part;
mod reference;
mod spells;
mod training;
mod trial;
mod words;

use enum_map::EnumMap;
use indexmap::IndexMap;
use strum::VariantArray;

use self::{casting::Casting, choices::Choices, facts::Facts, part::Part, training::Training, words::Words};
pub(super) use self::{choices::BUILD_KEYS, reference::recognize, spells::is_on_a_list, trial::trial_builds};
use super::{
    catalog::Catalog,
    formula::Variables,
    layer::Layer,
    library::Shelf,
    source::{Node, Origin, Outcome},
    spec::{ArmorKind, ArmorSpec, Number, OrDefault},
};
use crate::{
    rules::{Ability, ability_modifier, proficiency_bonus},
    text::{Word, slug},
};

/// The highest score that an item raises an ability to.
const USUAL_HIGHEST_SCORE: i32 = 20;

/// A character in the making.
struct Character {
    choices: Choices,
    scores: EnumMap<Ability, i32>,
    /// The first class and its subclass, the other classes and theirs, then the species, feats and items.
    parts: Vec<Part>,
    training: Training,
    casting: Casting,
    facts: Facts,
    words: Words,
}

/// The creature that `root` describes, which is a class's own hero unless it `is_written` in a file. The keys of a
/// build in `layers` are taken into account, and taken out.
pub(super) fn build(catalog: &mut Catalog, mut root: Node, is_written: bool, layers: &mut Vec<Layer>) -> Outcome<Node> {
    let (choices, mut parts) = choices::settle(catalog, &mut root, is_written, layers)?;
    let casting = Casting::of(&mut parts, &choices)?;
    let known = spells::choose(catalog, &choices, &mut parts, &casting)?;
    let (scores, training) = (scores(&choices, &parts), Training::of(catalog, &choices, &parts)?);
    let (facts, words) = (Facts::default(), Words::default());
    let mut character = Character { choices, scores, parts, training, casting, facts, words };
    character.gather_facts(&known)?;
    character.gather_words(catalog);
    let creature = assembly::creature(catalog, &mut character, known)?;
    assembly::with_own_keys(catalog, creature, root, is_written)
}

fn scores(choices: &Choices, parts: &[Part]) -> EnumMap<Ability, i32> {
    EnumMap::from_fn(|ability| {
        let raise: i32 = parts.iter().filter_map(|part| part.spec.raise_abilities.get(&ability)).map(|by| by.0).sum();
        let (own, least) =
            (choices.scores[ability], parts.iter().filter_map(|it| it.spec.least_abilities.get(&ability)));
        least.map(|score| score.0).fold(own.max((own + raise).min(USUAL_HIGHEST_SCORE)), i32::max)
    })
}

impl Character {
    fn origin(&self) -> Origin {
        self.choices.origin
    }

    fn modifier(&self, ability: Ability) -> i32 {
        ability_modifier(self.scores[ability])
    }

    fn proficiency(&self) -> i32 {
        proficiency_bonus(self.choices.level)
    }

    fn parts_on(&self, shelf: Shelf) -> impl Iterator<Item = &Part> {
        self.parts.iter().filter(move |part| part.shelf == shelf)
    }

    /// The first shield that it carries, or the first suit of armor.
    fn worn(&self, shield: bool) -> Option<(&Part, ArmorSpec)> {
        let mut armor = self.parts.iter().filter_map(|part| Some((part, part.spec.armor?)));
        armor.find(|(_, armor)| (armor.kind == ArmorKind::Shield) == shield)
    }

    /// What its shield adds to Armor Class, if it has one and the training for it.
    fn shield_ac(&self) -> Option<i32> {
        let (part, shield) = self.worn(true).filter(|(_, shield)| self.training.covers(*shield))?;
        Some(shield.ac.0 + shield.bonus.or_default_to(0) + part.reference.plus.unwrap_or(0))
    }

    /// How many it may have of something.
    fn allowance(&self, what: &str) -> i32 {
        let allowed = self.parts.iter().flat_map(|part| &part.spec.allows);
        allowed.filter(|(name, _)| slug(name) == what).map(|(_, count)| count.0).sum()
    }

    fn gather_facts(&mut self, spells: &[spells::Known]) -> Outcome<()> {
        let mut facts = Facts::default();
        spells.iter().for_each(|spell| facts.set(&spell.id, 1));
        Ability::VARIANTS.iter().for_each(|&ability| facts.set(ability.word(), self.choices.scores[ability]));
        self.parts.iter().for_each(|part| facts.set(&part.id, 1));
        self.choices.classes.iter().for_each(|class| facts.set(&class.id, class.level));
        (1..).zip(self.casting.all_slots()).for_each(|(level, count)| facts.set(&format!("slot-{level}"), count));
        let attacks = self.parts.iter().filter_map(|part| part.body.get("values")?.get("attacks"));
        let attacks =
            attacks.chain(self.choices.values.get("attacks")).filter_map(|node| node.read::<Number<1, 100>>().ok());
        let armor = self.worn(false).map(|(_, armor)| armor);
        for (name, number) in [
            ("level", self.choices.level),
            ("attacks", attacks.map(|count| count.0).max().unwrap_or(1)),
            ("spellcasting", (!self.casting.casters.is_empty()).into()),
            ("shield", self.worn(true).is_some().into()),
            ("armor", armor.is_some().into()),
            ("noisy-armor", armor.is_some_and(|armor| armor.noisy).into()),
            ("untrained-armor", armor.is_some_and(|armor| !self.training.covers(armor)).into()),
        ] {
            facts.set(name, number);
        }
        armor.into_iter().for_each(|armor| facts.set(&format!("{}-armor", armor.kind), 1));
        self.facts = facts;
        Ok(())
    }

    fn gather_words(&mut self, catalog: &Catalog) {
        for class in catalog.ids(Shelf::Classes) {
            self.words.set(&class, self.facts.number(&slug(&class)));
        }
        for &ability in Ability::VARIANTS {
            self.words.set(&format!("{ability}_score"), self.scores[ability]);
        }
        let (level, slots) = self.casting.pact.unwrap_or_default();
        self.words.set("pact_level", level);
        self.words.set("pact_slots", slots);
    }

    /// What the formulas of the sheet's own figures can name. `values` are the character's, in order.
    fn variables(&self, values: &Node) -> Outcome<Variables> {
        let mut variables = Variables::default();
        variables.set("level", self.choices.level);
        variables.set("prof", self.proficiency());
        Ability::VARIANTS.iter().for_each(|&ability| variables.set(ability.word(), self.modifier(ability)));
        let mut values = values.clone();
        variables.fill(&mut values)?;
        let values: IndexMap<String, Number<-1_000_000, 1_000_000>> = values.read_into()?;
        values.iter().for_each(|(name, value)| variables.set(name, value.0));
        Ok(variables)
    }
}
