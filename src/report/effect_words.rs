//! Conditions and effects as a reader knows them.

use indexmap::IndexSet;

use crate::{
    rules::{Condition, Feature, Tests},
    scenario::{EffectName, Encounter, Infliction, Trait},
    text::{Word, slug},
};

/// An effect that is named after an action takes that action's spelling.
pub(super) fn name(encounter: &Encounter, effect: EffectName) -> String {
    let id = &encounter[effect];
    let of_action = |id: &str| Some(encounter.actions.iter().find(|action| slug(&action.name) == id)?.name.clone());
    let of_zone = || Some(format!("in {}", of_action(id.strip_prefix("in-")?)?));
    if effect.condition().is_some() {
        id.clone()
    } else {
        of_action(id).or_else(of_zone).unwrap_or_else(|| id.replace('-', " "))
    }
}

/// What its holder is: `poisoned`, `in Web`, `affected by Bite`.
pub(super) fn state(encounter: &Encounter, effect: EffectName) -> String {
    let name = name(encounter, effect);
    let is_a_participle =
        name.chars().all(char::is_lowercase) && ["ed", "ing", "den"].iter().any(|end| name.ends_with(end));
    match effect.condition() {
        Some(Condition::Exhaustion) => "exhausted".into(),
        None if !is_a_participle && !name.starts_with("in ") => format!("affected by {name}"),
        _ => name,
    }
}

/// What it does, in brief, unless it is a built-in condition or its name stands for several things.
pub(super) fn gist(encounter: &Encounter, effect: EffectName) -> Option<String> {
    let named = encounter.inflictions.iter().filter(|each| each.name == effect && effect.condition().is_none());
    let gists: IndexSet<_> = named.map(|each| changes(encounter, each).join(", ")).collect();
    gists.first().filter(|only| gists.len() == 1 && !only.is_empty()).cloned()
}

fn changes(encounter: &Encounter, infliction: &Infliction) -> Vec<String> {
    let traits = infliction.traits.iter().map(|&id| &encounter[id]).filter(|each| each.name.condition().is_none());
    let conditions = infliction.conditions - encounter.implied_by(infliction.conditions);
    let all: IndexSet<_> = conditions.iter().map(|each| each.to_string()).chain(traits.flat_map(modifiers)).collect();
    all.into_iter().collect()
}

fn modifiers(Trait { modifiers: it, when, .. }: &Trait) -> Vec<String> {
    let signed = |amount: String| if amount.starts_with('-') { amount } else { format!("+{amount}") };
    let edges = [("Advantage", it.advantage), ("Disadvantage", it.disadvantage)].into_iter();
    let edges =
        edges.filter(|(_, tests)| *tests != Tests::NONE).map(|(edge, tests)| format!("{edge} on {}", rolls(tests)));
    let bonuses = it.bonuses.iter().map(|(tests, dice)| format!("{} on {}", signed(dice.to_string()), rolls(*tests)));
    let damage = it.damage_bonuses().map(|dice| format!("{} damage", signed(dice.to_string())));
    let sometimes = if when.is_some() { " in some cases" } else { "" };
    let amounts = [(it.ac, "AC"), (it.speed, "ft of Speed")].into_iter().filter(|(amount, _)| *amount != 0);
    let of_rolls = edges.chain(bonuses).chain(damage).map(|change| change + sometimes);
    of_rolls
        .chain(amounts.map(|(amount, what)| format!("{amount:+} {what}")))
        .chain(
            it.denied
                .iter()
                .map(|denied| format!("no {}", denied.word().replace('-', " ").replace("bonus", "bonus action"))),
        )
        .chain(it.features.iter().filter_map(feature))
        .collect()
}

fn rolls(tests: Tests) -> String {
    let words = tests.split().into_iter().map(|test| match test.to_string().replace('-', " ") {
        _ if test == Tests::ATTACKED => "attacks against it".into(),
        roll if ["attack", "save", "check", "test"].iter().any(|end| roll.ends_with(end)) => roll + "s",
        other => other,
    });
    words.collect::<Vec<_>>().join(" and ")
}

fn feature(feature: Feature) -> Option<String> {
    Some(match feature {
        Feature::Dodging | Feature::Hidden | Feature::Submerged | Feature::Burrowed => return None,
        Feature::OneThing => "it moves or acts, not both".into(),
        Feature::ActionOrBonus => "an action or a bonus action, not both".into(),
        Feature::FailsBodySaves => "it fails Strength and Dexterity saves".into(),
        other => other.word().replace('-', " "),
    })
}
