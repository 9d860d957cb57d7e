//! One figure of the results, named by its path in their JSON.

use std::fmt;

use serde::Serialize;
use serde_json::{Value, json};

use super::verdict;
use crate::{
    scenario::{Encounter, Error},
    simulation::{Accumulator, Estimate, Results, SideFigure},
    text::{quoted, slug, unknown},
};

/// The last keys of the figures that run from 0 to 1, apart from conditions.
const SHARES: &[&str] = &[
    "draw",
    "reached",
    "win",
    "beaten",
    "any_down",
    "any_death",
    "all_dead",
    "wiped_out",
    "won_on_objective",
    "lost_on_objective",
    "dead",
    "ever_down",
    "fled",
    "bloodied",
    "resources",
];

/// A figure such as `sides.party.any_death` or `stages.2.rounds`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FigurePath {
    keys: Vec<String>,
}

impl FigurePath {
    /// Reads a path as typed, and checks that this encounter has such a figure.
    pub fn parse(path: &str, encounter: &Encounter) -> Result<Self, Error> {
        let fail = |why: String| {
            let example = Self::side(&encounter[encounter.lead_side()].name, SideFigure::AnyDeath);
            Error::new(format!("{} is not a figure of the results: {why}", quoted(path)))
                .with_note(format!("a figure is a path in the JSON of `run`, such as `{example}` or `rounds`"))
        };
        let (tree, mut keys) = (shape(encounter), Vec::new());
        let mut node = &tree;
        for typed in path.split(['.', '[', ']']).map(slug).filter(|key| !key.trim().is_empty()) {
            if node.is_null() {
                // A figure is its mean.
                if typed == "mean" {
                    continue;
                }
                return Err(fail(format!("there is no {} inside a figure", quoted(&typed))));
            }
            let known = || node.as_object().into_iter().flatten();
            // A scenario says `side` and `stage` where results say `sides` and `stages`.
            let plural = known().find(|(key, _)| keys.len() % 2 == 0 && slug(key) == format!("{typed}s"));
            let (key, child) = known()
                .find(|(key, _)| slug(key) == typed)
                .or(plural)
                .ok_or_else(|| fail(unknown("key", &typed, known().map(|(key, _)| key))))?;
            keys.push(key.clone());
            node = child;
        }
        match node.as_object() {
            None => Ok(Self { keys }),
            Some(more) if more.is_empty() => Err(fail("the scenario has none".into())),
            Some(more) => {
                let choices: Vec<_> = more.keys().map(|key| quoted(key)).collect();
                Err(fail(format!("go on with one of {}", choices.join(", "))))
            }
        }
    }

    /// One of a side's chances.
    pub fn side(side: &str, figure: SideFigure) -> Self {
        Self { keys: vec!["sides".into(), side.into(), json!(figure).as_str().unwrap_or_default().into()] }
    }

    /// The round of the decision.
    pub fn rounds() -> Self {
        Self { keys: vec!["rounds".into()] }
    }

    /// The chance of no winner.
    pub fn draw() -> Self {
        Self { keys: vec!["draw".into()] }
    }

    /// The verdict for a side as a number, which only a goal can name.
    pub(super) fn danger(side: &str) -> Self {
        Self { keys: vec!["sides".into(), side.into(), "danger".into()] }
    }

    /// What sums up an encounter: the leading side's chances of a win, a drop and a death, and the rounds.
    pub fn headlines(encounter: &Encounter) -> Vec<Self> {
        let chances = [SideFigure::Win, SideFigure::AnyDown, SideFigure::AnyDeath];
        let lead = &encounter[encounter.lead_side()].name;
        chances.into_iter().map(|figure| Self::side(lead, figure)).chain([Self::rounds()]).collect()
    }

    /// The keys of its path.
    pub fn keys(&self) -> &[String] {
        &self.keys
    }

    /// Whether it is a chance or a share, and so runs from 0 to 1.
    pub fn is_share(&self) -> bool {
        self.is_condition() || self.keys.last().is_some_and(|key| SHARES.contains(&key.as_str()))
    }

    fn is_condition(&self) -> bool {
        matches!(&self.keys[..], [.., members, _, conditions, _] if members == "members" && conditions == "conditions")
    }

    /// Its estimate. `None` if the creature is absent, or no trial reached the stage.
    pub fn read(&self, results: &Results) -> Option<Estimate> {
        let (outcome, trials, keys) = match &self.keys[..] {
            [sides, side, danger] if sides == "sides" && danger == "danger" => {
                return verdict::level(&results.day, side);
            }
            [stages, index, keys @ ..] if stages == "stages" => {
                let stage = results.stages.get(index.parse::<usize>().ok()?)?;
                if keys == ["reached"] {
                    return Some(stage.reached);
                }
                (&stage.outcome, (stage.reached.mean * results.trials as f64).round(), keys)
            }
            keys => (&results.day, results.trials as f64, keys),
        };
        let (last, path) = keys.split_last().filter(|_| trials > 0.0)?;
        // Only the part that holds the figure is turned into JSON.
        let (tree, path) = match path {
            [] => (json!({ "rounds": outcome.rounds, "draw": outcome.draw }), path),
            [_, side] => (json!(outcome.sides.get(side)?.chances), &[][..]),
            [_, side, _, member, rest @ ..] => (json!(outcome.sides.get(side)?.members.get(member)?), rest),
            _ => (json!(outcome), path),
        };
        match path.iter().try_fold(&tree, |node, key| node.get(key))?.get(last) {
            Some(estimate) => serde_json::from_value(estimate.clone()).ok(),
            None => self.is_condition().then(|| Estimate::chance(0.0, trials)),
        }
    }
}

/// Every figure that an encounter can have, as tables of keys with null at the leaves.
fn shape(encounter: &Encounter) -> Value {
    fn figures(node: &Value, conditions: &Value) -> Option<Value> {
        let table = node.as_object()?;
        if table.get("mean").is_some_and(Value::is_number) {
            return Some(Value::Null);
        }
        let entries = table.iter().filter_map(|(key, child)| {
            let is_conditions = key == "conditions" && *child == json!({});
            Some((key.clone(), if is_conditions { conditions.clone() } else { figures(child, conditions)? }))
        });
        Some(entries.collect())
    }

    let blank = Accumulator::new(encounter, 0).estimates(encounter);
    let conditions = encounter.effect_names.iter().map(|name| (name, Value::Null)).collect();
    let stages: Value =
        blank.stages.iter().enumerate().map(|(index, stage)| (index.to_string(), json!(stage))).collect();
    let mut tree = json!(blank.day);
    tree["stages"] = stages;
    figures(&tree, &conditions).unwrap_or_default()
}

impl fmt::Display for FigurePath {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.keys.join("."))
    }
}

impl Serialize for FigurePath {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
