//! A change of rules, taken apart.

use std::sync::Arc;

use serde::Serialize;
use serde_json::json;

use crate::{
    balance::grid::Settings,
    combat::Plan,
    rules::Rules,
    scenario::{Error, Scenario},
    simulation::Difference,
};

/// The base with one part of a change.
#[derive(Clone, Debug)]
pub struct RuleChange {
    /// The rule and its new value. Empty for the part that is everything but the rules.
    pub set: Settings,
    /// The encounter.
    pub plan: Arc<Plan>,
}

/// What one part of a change does alone.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RuleEffect {
    /// The rule and its new value. Empty for the part that is everything but the rules.
    pub set: Settings,
    /// The base with this part, minus the base.
    pub difference: Difference,
}

/// One part for each rule that differs and, if `more_changed`, one for the variant under the base's rules.
pub fn parts(base: &Scenario, variant: &Scenario, more_changed: bool) -> Result<Vec<RuleChange>, Error> {
    let (before, after) = (settings(base.compile()?.rules), settings(variant.compile()?.rules));
    let with = |scenario: &Scenario, rules: &Settings| {
        let mut scenario = scenario.clone();
        rules.iter().try_for_each(|(path, value)| scenario.set(path, &value.to_string()))?;
        scenario.compile().map(Plan::new)
    };
    let changed = after.into_iter().filter(|(path, value)| before[path] != *value).map(|rule| Settings::from([rule]));
    let mut parts =
        changed.map(|set| Ok(RuleChange { plan: with(base, &set)?, set })).collect::<Result<Vec<_>, Error>>()?;
    if parts.is_empty() {
        return Err(Error::new(
            "both have the same rules, so there are none to break down; try --set rules.preset=srd",
        ));
    }
    if more_changed {
        parts.push(RuleChange { set: Settings::new(), plan: with(variant, &before)? });
    }
    Ok(parts)
}

fn settings(rules: Rules) -> Settings {
    let rules = json!(rules);
    let each = rules.as_object().into_iter().flatten().filter(|(key, _)| *key != "preset");
    each.map(|(key, value)| (format!("rules.{key}"), value.clone())).collect()
}
