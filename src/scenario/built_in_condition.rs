//! A built-in condition under a scenario's keys, so that a file can extend it.

use serde_json::Value;

use super::{
    source::{Node, Origin, Outcome},
    spec::{ConditionSpec, DefenseSpec, Number, to_value},
};
use crate::{
    rules::{Condition, DamageGroup, Modifiers, Rules},
    text::Word,
};

/// What it always does. The rest is judged by the rules themselves, and has no keys.
fn keys(condition: Condition, rules: &Rules) -> Value {
    let Modifiers { conditions, immune, defenses, advantage, disadvantage, speed, speed_cut, denied, features, .. } =
        condition.modifiers(rules);
    let resisted = defenses.map(|defenses| DamageGroup { types: defenses.resist.against(true), nonmagical: false });
    to_value(&ConditionSpec {
        includes: conditions.iter().map(|each| each.word().into()).collect(),
        advantage: advantage.split(),
        disadvantage: disadvantage.split(),
        speed: (speed != 0).then_some(Number(speed)),
        speed_cut: (speed_cut != 0).then_some(Number(speed_cut)),
        defenses: DefenseSpec {
            immune: immune.iter().map(|each| each.word().into()).collect(),
            resist: Vec::from_iter(resisted),
            ..DefenseSpec::default()
        },
        deny: denied.iter().collect(),
        features: features.iter().collect(),
        ..ConditionSpec::default()
    })
}

/// The same as a tree, all of it placed where it was asked for.
pub(super) fn definition(condition: Condition, rules: &Rules, asked: Origin) -> Outcome<Node> {
    let table = toml::Value::try_from(keys(condition, rules)).expect("the keys have no nulls");
    Node::parse_value(&table.to_string(), asked)
}

/// A built-in condition is extended under its own id and no other, because part of it is not in its keys.
pub(super) fn check_parent(id: &str, parent: Option<&str>, here: Origin) -> Outcome<()> {
    match (Condition::from_word(id), parent.and_then(Condition::from_word)) {
        (own, parent) if own == parent => Ok(()),
        (Some(own), _) => {
            Err(here.problem(format!("a built-in condition cannot be redefined; adjust it with `extends = \"{own}\"`")))
        }
        (None, parent) => {
            let parent = parent.expect("the two differ");
            Err(here.problem(format!("to build on a built-in condition, write `includes = [\"{parent}\"]`")))
        }
    }
}
