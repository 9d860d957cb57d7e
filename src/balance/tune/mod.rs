//! Finds the value of one key that brings a figure closest to a goal.

mod search;

use std::{collections::BTreeMap, sync::Arc};

use serde::Serialize;

use super::{
    figure_path::FigurePath,
    grid::{Axis, Grid, Settings},
    verdict::{Assessment, Danger},
};
use crate::{
    combat::Plan,
    scenario::{Error, Scenario},
    simulation::{self, Control, Details, Estimate, MAX_TRIALS, Options, Results},
    text::{plain, quoted, slug},
};
use search::Search;

/// The first of the trials that confirm an answer. No search gets this far.
pub const FIRST_FRESH_TRIAL: u64 = MAX_TRIALS;

/// The most values that are fought on fresh trials.
const MOST_FRESH_VALUES: usize = 12;

/// A figure, and what it should be.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Goal {
    /// The figure.
    pub figure: FigurePath,
    /// What it should be.
    pub target: f64,
    /// The verdict that was asked for, if one was. The figure is then the verdict as a number, from 0 to 6.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub danger: Option<Danger>,
}

impl Goal {
    /// Reads `hard`, `verdict=hard`, `sides.party.win=0.9` or `sides.party.win=90%`, for a scenario that varies along `axis`.
    pub fn parse(text: &str, scenario: &Scenario, axis: &Axis) -> Result<Self, Error> {
        let fail = |why: &str| Error::new(format!("{} is not a goal: {why}", quoted(text)));
        let grid = Grid::new(vec![axis.clone()])?;
        let word = match text.split_once('=') {
            Some((path, word)) => {
                ["verdict", "danger", "verdict.danger"].iter().any(|key| slug(key) == slug(path)).then_some(word)
            }
            None => text.parse::<Danger>().is_ok().then_some(text),
        };
        if let Some(word) = word {
            let (danger, first) = (word.parse::<Danger>().map_err(|why| fail(&why))?, grid.encounter(scenario, 0)?);
            let figure = FigurePath::danger(&first[first.lead_side()].name);
            return Ok(Self { figure, target: danger.middle(), danger: Some(danger) });
        }
        let (path, value) = text
            .split_once('=')
            .filter(|(path, _)| !text.contains(['<', '>']) && !path.trim_end().ends_with(['!', '+', '-', '*', '~']))
            .ok_or_else(|| fail("write FIGURE=VALUE, such as sides.party.any_death=5%, or a verdict, such as hard"))?;
        let (first, last) = (grid.encounter(scenario, 0)?, grid.encounter(scenario, grid.points() - 1)?);
        let figure = FigurePath::parse(path, &first).or_else(|_| FigurePath::parse(path, &last))?;
        let value = plain(value);
        let (number, parts) = value.strip_suffix('%').map_or((value.as_str(), 1.0), |number| (number, 100.0));
        match number.trim().parse::<f64>().map(|number| number / parts) {
            Ok(target) if figure.is_share() && !(0.0..=1.0).contains(&target) => {
                Err(fail("a chance or share is from 0 to 1, or a percentage such as 90%"))
            }
            Ok(target) if target.is_finite() => Ok(Self { figure, target, danger: None }),
            _ => Err(fail("its value is a number, such as 0.05 or 5%")),
        }
    }

    fn is_met_by(&self, estimate: &Estimate) -> bool {
        match self.danger {
            Some(danger) => Danger::at(estimate.mean) == danger,
            None => (estimate.low..=estimate.high).contains(&self.target),
        }
    }
}

/// How near the answer comes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fit {
    /// The goal is inside the answer's interval, or is its verdict.
    Met,
    /// Some values fall short of the goal and others pass it, and this is the nearest.
    Nearest,
    /// Every value that was tried misses on the same side.
    OutOfReach,
    /// The search was interrupted, and this is the best so far.
    Unconfirmed,
}

/// The goal's figure at one value.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TriedValue {
    /// The value's place on the axis.
    #[serde(skip)]
    pub index: usize,
    /// The key and the value.
    pub set: Settings,
    /// How many trials it was given.
    pub trials: u64,
    /// The figure.
    pub estimate: Estimate,
}

/// The answer, in the shape of its JSON.
#[derive(Clone, Debug, Serialize)]
pub struct Tuning {
    /// The key and its best value.
    pub set: Settings,
    /// The results with that value, on fresh trials.
    pub result: Assessment,
    /// What was asked for.
    pub goal: Goal,
    /// How near the answer comes.
    pub fit: Fit,
    /// The answer between the values next to it, each on the same fresh trials.
    pub neighbours: Vec<TriedValue>,
    /// Every value that the search tried, in the axis's order.
    pub tried: Vec<TriedValue>,
    /// The values that there were to choose from.
    #[serde(skip)]
    pub axis: Axis,
    /// The answer's place among them.
    #[serde(skip)]
    pub index: usize,
    /// The encounter with that value.
    #[serde(skip)]
    pub plan: Arc<Plan>,
}

impl Tuning {
    /// How the answer's fights unfolded. `options` are those of the search.
    pub fn details(&self, options: &Options, control: &impl Control) -> Details {
        let first_trial = if self.fit == Fit::Unconfirmed { options.first_trial } else { FIRST_FRESH_TRIAL };
        Details::gather(&self.plan, &self.result.results, &Options { first_trial, ..*options }, control)
    }

    /// Every value that was fought, in the axis's order, with its fresh trials in place of the search's.
    pub fn all_tried(&self) -> Vec<&TriedValue> {
        let latest: BTreeMap<_, _> = self.tried.iter().chain(&self.neighbours).map(|each| (each.index, each)).collect();
        latest.into_values().collect()
    }
}

/// Searches, then fights the best value and its neighbours on fresh trials, which have the last word. `None` if
/// interrupted before anything was learnt.
///
/// `options.trials` is the size of the confirmation, and the most that the search spends on one value.
pub fn tune(
    scenario: &Scenario,
    axis: Axis,
    goal: Goal,
    options: &Options,
    control: &impl Control,
) -> Result<Option<Tuning>, Error> {
    let grid = Grid::new(vec![axis.clone()])?;
    let plan_at = |index: usize| grid.encounter(scenario, index).map(Plan::new);
    let probe = |index: usize, results: &Results| {
        let estimate = goal.figure.read(results)?;
        Some(TriedValue { index, set: grid.settings(index), trials: results.trials, estimate })
    };

    let mut search = Search::new(&axis, &goal, options);
    let is_finished = search.run(plan_at, control)?;
    let Some((mut index, best)) = search.choice() else {
        let missing = Error::new(match goal.danger {
            Some(_) => "every value that was tried gives a stalemate".into(),
            None => format!("no trial got as far as {}", quoted(&goal.figure.to_string())),
        });
        return if is_finished { Err(missing) } else { Ok(None) };
    };
    let tried: Vec<_> = search.results().filter_map(|(index, results)| probe(index, results)).collect();

    let fresh_options = Options { first_trial: FIRST_FRESH_TRIAL, ..*options };
    let around = |index: usize| index.saturating_sub(1)..(index + 2).min(axis.values.len());
    let mut fresh = BTreeMap::<usize, Results>::new();
    while is_finished
        && let Some(next) = [index].into_iter().chain(around(index)).find(|near| !fresh.contains_key(near))
    {
        let results = simulation::run(&plan_at(next)?, &fresh_options, control);
        if results.partial {
            break;
        }
        fresh.insert(next, results);
        let miss = |at: &usize| goal.figure.read(&fresh[at]).map_or(f64::INFINITY, |it| (it.mean - goal.target).abs());
        // The first of equals is kept, so a tie leaves the answer where it is.
        let candidates = [index].into_iter().chain(fresh.keys().copied());
        index = candidates.min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap_or(index);
        if fresh.len() == MOST_FRESH_VALUES {
            break;
        }
    }
    let neighbours: Vec<_> = fresh.range(around(index)).filter_map(|(&near, results)| probe(near, results)).collect();
    let confirmation = fresh.remove(&index);

    let misses = |side: fn(&f64, &f64) -> bool| {
        tried.iter().chain(&neighbours).all(|probe| side(&probe.estimate.mean, &goal.target))
    };
    let fit = match confirmation.as_ref().map(|results| goal.figure.read(results)) {
        None => Fit::Unconfirmed,
        Some(Some(estimate)) if goal.is_met_by(&estimate) => Fit::Met,
        Some(_) if misses(f64::lt) || misses(f64::gt) => Fit::OutOfReach,
        Some(_) => Fit::Nearest,
    };
    let plan = plan_at(index)?;
    let results = confirmation.unwrap_or_else(|| Results { partial: true, ..best.clone() });
    let result = Assessment::new(&plan.encounter, results);
    Ok(Some(Tuning { set: grid.settings(index), result, goal, fit, neighbours, tried, axis, index, plan }))
}
