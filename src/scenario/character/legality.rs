//! Warns of a build that the rules forbid. It is built all the same, since tables bend them.

use std::collections::BTreeMap;

use strum::VariantArray;

use super::{Character, USUAL_HIGHEST_SCORE, arms::Arms, facts, spells::Known, training::Training};
use crate::{
    rules::Ability,
    scenario::{
        catalog::Catalog,
        class::MAX_CLASS_LEVEL,
        library::Shelf,
        source::{Node, Outcome, Problem},
        spec::{ArmorKind, At},
    },
    text::{Word, quoted, quoted_list, unknown},
};

const USUAL_FEAT_LEVELS: [i32; 5] = [4, 8, 12, 16, 19];
const SUBCLASS_LEVEL: i32 = 3;
/// From this level, a boon or a class can raise a score above 20.
const EPIC_LEVEL: i32 = 19;
/// The kinds of feat that a class's feat levels can also give.
const OPEN_CATEGORIES: [&str; 4] = ["general", "origin", "epic-boon", "fighting-style"];
/// What `needs` and `requires` can name, besides scores, slots and ids.
const FACTS: [&str; 11] = [
    "level",
    "attacks",
    "spellcasting",
    "spell",
    "shield",
    "armor",
    "light-armor",
    "medium-armor",
    "heavy-armor",
    "noisy-armor",
    "untrained-armor",
];

/// Refuses a name in a user's `needs` or `requires` that could never hold.
pub(super) fn check_needs(catalog: &Catalog, character: &Character) -> Outcome<()> {
    let shelves = [Shelf::Classes, Shelf::Subclasses, Shelf::Species, Shelf::Feats, Shelf::Items, Shelf::Spells];
    for part in character.parts.iter().filter(|part| part.is_the_users) {
        let needs = part.body.descendants().into_iter().flat_map(|node| node.list("needs"));
        let needs = needs.map(Node::read::<At<String>>).collect::<Outcome<Vec<_>>>()?;
        for clause in needs.iter().chain(&part.spec.requires).filter(|clause| !clause.origin.is_built_in()) {
            for name in facts::terms(clause).into_iter().map(|term| term.name) {
                let is_known = FACTS.contains(&name.as_str())
                    || Ability::from_word(&name).is_some()
                    || name.strip_prefix("slot-").is_some_and(|level| level.parse::<u8>().is_ok())
                    || shelves.iter().any(|&shelf| catalog.has(shelf, &name));
                let known = || shelves.iter().flat_map(|&shelf| catalog.ids(shelf)).chain(FACTS.map(String::from));
                clause
                    .origin
                    .require(is_known, &if is_known { String::new() } else { unknown("need", &name, known()) })?;
            }
        }
    }
    Ok(())
}

pub(super) fn check(catalog: &mut Catalog, character: &Character, arms: &Arms, spells: &[Known]) {
    let mut warnings = character.levels_and_scores();
    warnings.extend(character.prerequisites());
    warnings.extend(character.feat_counts());
    warnings.extend(character.gear(arms));
    warnings.extend(character.spell_choices(spells));
    warnings.into_iter().for_each(|mut warning| {
        warning.origin = if warning.origin.is_built_in() { character.origin() } else { warning.origin };
        catalog.warn(warning);
    });
}

impl Character {
    fn levels_and_scores(&self) -> Vec<Problem> {
        let (choices, mut faults) = (&self.choices, Vec::new());
        if choices.level > MAX_CLASS_LEVEL.into() {
            faults.push(format!("the rules stop at level {MAX_CLASS_LEVEL}, and this is level {}", choices.level));
        }
        for &ability in Ability::VARIANTS
            .iter()
            .filter(|&&it| choices.scores[it] > USUAL_HIGHEST_SCORE && choices.level < EPIC_LEVEL)
        {
            faults.push(format!(
                "the rules allow no {} above {USUAL_HIGHEST_SCORE} at this level, except from an item",
                ability.name()
            ));
        }
        for (index, class) in choices.classes.iter().enumerate().filter(|(_, class)| class.level >= SUBCLASS_LEVEL) {
            let is_built_in = Shelf::Classes.text(&class.id).is_some()
                && !self.parts.iter().any(|it| it.class == Some(index) && it.is_the_users);
            if is_built_in && self.parts_on(Shelf::Subclasses).all(|part| part.class != Some(index)) {
                faults.push(format!("by the rules, {} has a subclass from level {SUBCLASS_LEVEL}", quoted(&class.id)));
            }
        }
        faults.into_iter().map(|fault| self.origin().problem(fault)).collect()
    }

    fn prerequisites(&self) -> Vec<Problem> {
        let mut warnings = Vec::new();
        for (index, part) in self.parts.iter().enumerate() {
            let is_multiclassing = part.shelf == Shelf::Classes;
            let number =
                |name: &str| if name == "spell" { part.spell.is_some().into() } else { self.facts.number(name) };
            let unmet = part.spec.requires.iter().filter(|clause| !facts::holds(clause, number));
            for clause in unmet.filter(|_| !is_multiclassing || self.choices.classes.len() > 1) {
                let (id, need) = (quoted(&part.id), quoted(clause));
                warnings.push(part.origin().problem(match clause.as_str() {
                    "spell" if part.reference.choices.is_empty() => {
                        format!("{id} has no spell to work on; name one in brackets")
                    }
                    "spell" => continue,
                    _ if is_multiclassing => format!("by the rules, multiclassing with {id} needs {need}"),
                    _ => format!("by the rules, {id} needs {need}"),
                }));
            }
            let is_repeated =
                self.parts[..index].iter().any(|other| (other.shelf, &other.id) == (Shelf::Feats, &part.id));
            if part.shelf == Shelf::Feats && is_repeated && !part.spec.repeatable {
                warnings.push(part.origin().problem(format!("by the rules, {} is taken only once", quoted(&part.id))));
            }
        }
        warnings
    }

    fn feat_counts(&self) -> Vec<Problem> {
        let mut by_category: BTreeMap<_, Vec<_>> = BTreeMap::new();
        // One that has no category and is built in comes with a class.
        for feat in self.parts_on(Shelf::Feats).filter(|feat| feat.spec.category.is_some() || feat.is_the_users) {
            let feats = by_category.entry(feat.category()).or_default();
            if feat.category() != "metamagic" || !feats.contains(&&feat.id) {
                feats.push(&feat.id);
            }
        }
        let feat_levels = self.parts_on(Shelf::Classes).zip(&self.choices.classes).map(|(part, class)| {
            let own = part.spec.feat_levels.as_ref().map(|levels| levels.iter().map(|level| level.0).collect());
            own.unwrap_or(Vec::from(USUAL_FEAT_LEVELS)).into_iter().filter(|level| *level <= class.level).count()
        });
        let (mut open, mut warnings) = (feat_levels.sum::<usize>(), Vec::new());
        for (category, feats) in by_category {
            let own = self.allowance(&category) as usize;
            let is_open = OPEN_CATEGORIES.contains(&category.as_str()) && (category != "fighting-style" || own > 0);
            let allowed = own + if is_open { open } else { 0 };
            open -= if is_open { feats.len().saturating_sub(own).min(open) } else { 0 };
            if feats.len() > allowed {
                let feats = quoted_list(&feats);
                warnings.push(
                    self.origin()
                        .problem(format!("the rules allow {allowed} of the category `{category}` here, not {feats}")),
                );
            }
        }
        warnings
    }

    fn gear(&self, arms: &Arms) -> Vec<Problem> {
        let mut warnings = Vec::new();
        for part in self.parts_on(Shelf::Items) {
            let Some(armor) = part.spec.armor else { continue };
            let (id, is_a_shield) = (quoted(&part.id), armor.kind == ArmorKind::Shield);
            let cost =
                if is_a_shield { "adds nothing to AC" } else { "stops spells, and hinders Strength and Dexterity" };
            if part.reference.count > Some(1)
                || self.worn(is_a_shield).is_some_and(|(worn, _)| !std::ptr::eq(worn, part))
            {
                warnings.push(part.origin().problem(format!("only one can be worn at a time, so this {id} is not")));
            } else if !self.training.covers(armor) {
                let training = quoted(&Training::for_armor(armor));
                warnings.push(
                    part.origin().problem(format!(
                        "without training, {id} {cost}; to allow it, add {training} to `proficiencies`"
                    )),
                );
            }
        }
        if let Some(first) = arms.weapons.first().filter(|first| first.is("two-handed") && self.worn(true).is_some()) {
            let cost = "so the shield is lost for a round after each attack";
            warnings.push(first.reference.origin.problem(format!("{} takes both hands, {cost}", quoted(&first.name))));
        }
        let attuned: Vec<_> = self.parts.iter().filter(|part| part.spec.attunement).map(|part| &part.id).collect();
        if let allowed = self.allowance("attunement")
            && attuned.len() > allowed as usize
        {
            warnings.push(
                self.origin().problem(format!(
                    "the rules allow attunement to {allowed} items, not to {}",
                    quoted_list(&attuned)
                )),
            );
        }
        warnings
    }

    fn spell_choices(&self, spells: &[Known]) -> Vec<Problem> {
        let is_picked = |spell: &Known| self.parts.iter().any(|part| part.spell.as_ref() == Some(&spell.id));
        let chosen: Vec<_> = spells.iter().filter(|spell| !spell.is_granted && !spell.origin.is_built_in()).collect();
        let mut warnings = Vec::new();
        for spell in chosen.iter().filter(|spell| spell.level > 0 && !is_picked(spell)) {
            let (id, level) = (quoted(&spell.id), spell.level);
            if !spell.is_castable {
                warnings.push(spell.origin.problem(format!("{id} is left out: it needs a slot of level {level}")));
            } else if self
                .casting
                .of_class(spell.class)
                .is_some_and(|caster| caster.highest < level && self.choices.slots.is_none())
            {
                warnings.push(
                    spell.origin.problem(format!(
                        "by the rules, none of these classes can prepare {id}, of level {level}, yet"
                    )),
                );
            }
        }
        let strays: Vec<_> = chosen.iter().filter(|spell| spell.is_castable && !spell.is_listed).collect();
        if let Some(first) = strays.get(self.allowance("other-spell") as usize) {
            let ids = quoted_list(&strays.iter().map(|spell| &spell.id).collect::<Vec<_>>());
            warnings.push(first.origin.problem(format!("on the spell list of none of its classes: {ids}")));
        }
        let limit = self
            .casting
            .casters
            .iter()
            .map(|caster| caster.prepares)
            .sum::<Option<i32>>()
            .map(|own| own + self.allowance("prepared"));
        let prepared = chosen.iter().filter(|spell| spell.level > 0 && spell.is_castable).count();
        if let Some(limit) = limit.filter(|limit| prepared > *limit as usize && self.choices.slots.is_none()) {
            warnings
                .push(self.origin().problem(format!("the rules allow {limit} prepared spells here, not {prepared}")));
        }
        warnings
    }
}
