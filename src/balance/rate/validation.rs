//! How well a calibration predicts the printed ratings of monsters that it has not seen.

use super::{Calibration, EffectiveRating, RatedMonster, Scale, step};
use crate::{
    rules::Challenge,
    scenario::{Error, library},
    simulation::Estimate,
};

/// How many monsters are named at each extreme.
const EXTREMES: usize = 10;

/// One way to guess ratings, scored on monsters that took no part in its fit.
#[derive(Clone, Debug, PartialEq)]
pub struct Score {
    /// The way.
    pub method: &'static str,
    /// The mean size of a miss, in steps.
    pub mean_error: f64,
    /// The share of guesses that are right.
    pub exact: f64,
    /// The share within one step.
    pub within_one: f64,
    /// The share within two.
    pub within_two: f64,
    /// The share of ranges that hold the printed rating.
    pub in_range: f64,
    /// The mean distance between a range's ends, in steps.
    pub range_width: f64,
}

/// A monster's printed rating beside the one that its fights earn.
#[derive(Clone, Debug, PartialEq)]
pub struct Outlier {
    /// Its id.
    pub id: String,
    /// Its printed rating.
    pub printed: Challenge,
    /// Its rating when it is left out of the calibration.
    pub effective: EffectiveRating,
    /// What is not simulated.
    pub unmodelled: Vec<String>,
}

/// The cross-validation of a calibration.
#[derive(Clone, Debug, PartialEq)]
pub struct Validation {
    /// How many monsters.
    pub monsters: usize,
    /// The fights' scores, then the baselines'.
    pub scores: Vec<Score>,
    /// Those that fight furthest below their printed rating.
    pub overrated: Vec<Outlier>,
    /// Those that fight furthest above it.
    pub underrated: Vec<Outlier>,
}

impl Validation {
    /// Predicts each monster from the others, and then from those of other creature types, since kin are alike.
    pub fn of(calibration: &Calibration) -> Result<Self, Error> {
        let all = &calibration.monsters;
        let specs = all.iter().map(|each| library::creature(&each.id)).collect::<Result<Vec<_>, _>>()?;
        let exactly = |value: f64| Estimate { mean: value, low: value, high: value };
        let fights: Vec<_> = all.iter().map(RatedMonster::estimate).collect();
        let hit_points: Vec<_> = specs.iter().map(|spec| exactly(spec.hp.map_or(1, |hp| hp.0).into())).collect();
        let itself = |a: usize, b: usize| a == b;
        let its_type = |a: usize, b: usize| specs[a].creature_type == specs[b].creature_type;

        let grades = held_out(all, &fights, itself)?;
        let scores = vec![
            Score::of("Fights, each monster left out", all, &grades),
            Score::of("Fights, its whole creature type left out", all, &held_out(all, &fights, its_type)?),
            Score::of("Baseline: hit points, each monster left out", all, &held_out(all, &hit_points, itself)?),
            Score::of("Baseline: hit points, its whole type left out", all, &held_out(all, &hit_points, its_type)?),
            Score::of("Baseline: always the median rating", all, &vec![median(all); all.len()]),
        ];

        let extremes = |way: i32| {
            let miss = |index: &usize| way * (step(grades[*index].cr) - step(all[*index].cr));
            let mut missed: Vec<_> = (0..all.len()).filter(|index| miss(index) > 0).collect();
            missed.sort_by_key(|index| -miss(index));
            let outlier = |index: usize| Outlier {
                id: all[index].id.clone(),
                printed: all[index].cr,
                effective: grades[index],
                unmodelled: specs[index].unmodelled.clone(),
            };
            missed.into_iter().take(EXTREMES).map(outlier).collect()
        };
        Ok(Self { monsters: all.len(), scores, overrated: extremes(-1), underrated: extremes(1) })
    }
}

/// Each monster's grade on a scale fitted to the `measures` of those that are not left out with it.
fn held_out(
    all: &[RatedMonster],
    measures: &[Estimate],
    is_left_out: impl Fn(usize, usize) -> bool,
) -> Result<Vec<EffectiveRating>, Error> {
    let grade = |index: usize| {
        let rest = (0..all.len()).filter(|&other| !is_left_out(index, other));
        Some(Scale::fit(rest.map(|other| (measures[other].mean, all[other].cr)))?.grade(measures[index]))
    };
    let grades = (0..all.len()).map(grade).collect::<Option<Vec<_>>>().filter(|grades| !grades.is_empty());
    grades.ok_or_else(|| Error::new("a calibration needs monsters of at least two creature types"))
}

/// The guess that knows nothing of the monster, with the middle four fifths of all ratings as its range.
fn median(all: &[RatedMonster]) -> EffectiveRating {
    let mut ratings: Vec<_> = all.iter().map(|each| each.cr).collect();
    ratings.sort_by_key(|cr| step(*cr));
    let [low, cr, high] = [1, 5, 9].map(|tenths| ratings[ratings.len() * tenths / 10]);
    EffectiveRating { cr, value: cr.value(), low, high }
}

impl Score {
    fn of(method: &'static str, all: &[RatedMonster], grades: &[EffectiveRating]) -> Self {
        let mean = |read: &dyn Fn(i32, &EffectiveRating) -> i32| {
            let sum: i32 = all.iter().zip(grades).map(|(each, grade)| read(step(each.cr), grade)).sum();
            f64::from(sum) / all.len() as f64
        };
        let within = |steps: i32| mean(&|printed, grade| ((step(grade.cr) - printed).abs() <= steps).into());
        Self {
            method,
            mean_error: mean(&|printed, grade| (step(grade.cr) - printed).abs()),
            exact: within(0),
            within_one: within(1),
            within_two: within(2),
            in_range: mean(&|printed, grade| (step(grade.low)..=step(grade.high)).contains(&printed).into()),
            range_width: mean(&|_, grade| step(grade.high) - step(grade.low)),
        }
    }
}
