//! What a creature is really worth: the party that it fights to a standstill, and how monsters that do the same are
//! rated.

mod calibration;
mod ladder;
mod matchup;
mod scale;
mod validation;

use serde::Serialize;

use super::{
    budget,
    reference::{self, Changes},
};
use crate::{
    rules::{Challenge, Rules},
    scenario::{Error, library},
    simulation::{Control, Estimate, Options},
    text::{printable, slug},
};
pub use calibration::{CALIBRATION_TRIALS, Calibration, RatedMonster};
pub use ladder::ladder;
pub use matchup::{MAX_ROUNDS, Matchup, MatchupResults};
pub use scale::{COVERAGE, EffectiveRating, Scale, step};
pub use validation::{Outlier, Score, Validation};

/// Trials of each full matchup, unless told otherwise.
pub const DEFAULT_TRIALS: u64 = 500;
/// How many monsters of like strength are named.
const PEERS: usize = 5;
/// The version of a rating's shape.
const FORMAT: u32 = 1;

/// Why there is no rating.
#[derive(Debug, thiserror::Error)]
pub enum RateError {
    /// The creature or its file is at fault.
    #[error(transparent)]
    Input(#[from] Error),
    /// The fights were cut short.
    #[error("interrupted")]
    Interrupted,
}

/// A creature's effective challenge rating, in the shape of its JSON.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Rating {
    /// The version of this shape.
    pub format: u32,
    /// The creature's id.
    pub id: String,
    /// Its name.
    pub name: String,
    /// The seed.
    pub seed: u64,
    /// Trials of each matchup.
    pub trials: u64,
    /// The rules that it fought under.
    pub rules: Rules,
    /// The rating in its stat block.
    #[serde(serialize_with = "as_number")]
    pub printed: Option<Challenge>,
    /// The rating that its fights earn.
    pub effective: EffectiveRating,
    /// What that rating is worth in XP.
    pub xp: u64,
    /// Each copy's share of the High budget of the party that it is an even match for, in XP.
    pub strength: Estimate,
    /// Whether it is stronger than every monster that it is ranked among, so that its rating is only a floor.
    pub off_scale: bool,
    /// The matchups around that point, from the easiest for the creature to the hardest.
    #[serde(rename = "bouts")]
    pub matchups: Vec<MatchupResults>,
    /// The built-in monsters nearest to it in strength.
    pub peers: Vec<RatedMonster>,
    /// What matters in a fight and is not simulated.
    pub unmodelled: Vec<String>,
    /// Those of `unmodelled` that would hinder it.
    pub drawbacks: Vec<String>,
    /// Reference heroes that the changes reach, so that they are not the calibrated ones.
    pub altered_heroes: Vec<String>,
    /// Likely slips in its file, each ready to print.
    #[serde(skip)]
    pub warnings: Vec<String>,
}

/// Rates a creature of the library, or of the files in `changes`. A monster with its id is left out of the calibration.
pub fn rate(
    creature: &str,
    changes: &Changes,
    calibration: &Calibration,
    options: &Options,
    control: &impl Control,
) -> Result<Rating, RateError> {
    let definitions = changes.scenario("rate", &ladder()[0].text(&slug(creature)))?;
    let (spec, id) = (definitions.creature(creature)?, slug(creature));
    let scale = calibration.scale_without(&id).ok_or_else(|| Error::new("the calibration has no other monster"))?;
    let trials = options.trials.fixed(DEFAULT_TRIALS);
    let ladder::EvenMatch { strength, matchups, warnings } =
        ladder::find_even_match(&id, changes, trials, options, control)?;

    let mut altered_heroes = Vec::new();
    for hero in
        matchups.iter().filter(|_| !changes.is_empty()).flat_map(|fought| reference::heroes(fought.matchup.level))
    {
        let is_altered = definitions.creature(&hero)?.to_json(&hero) != library::creature(&hero)?.to_json(&hero);
        if is_altered && !altered_heroes.contains(&hero) {
            altered_heroes.push(hero);
        }
    }
    let others = calibration.nearest(&id, strength.mean);
    let effective = scale.grade(strength);
    Ok(Rating {
        format: FORMAT,
        name: printable(spec.name.as_deref().unwrap_or(creature)),
        seed: options.seed,
        trials,
        rules: definitions.rules()?,
        printed: spec.cr,
        effective,
        xp: budget::xp(effective.cr),
        strength,
        matchups,
        off_scale: others.iter().all(|other| other.strength < strength.mean),
        peers: others.into_iter().take(PEERS).cloned().collect(),
        unmodelled: spec.unmodelled.iter().map(|entry| printable(entry)).collect(),
        drawbacks: spec.drawbacks.iter().map(|entry| printable(entry)).collect(),
        altered_heroes,
        warnings: warnings.into_iter().collect(),
        id: printable(&id),
    })
}

/// JSON gives ratings as numbers: 0.25 for 1/4.
fn as_number<S: serde::Serializer>(cr: &(impl Into<Option<Challenge>> + Copy), to: S) -> Result<S::Ok, S::Error> {
    (*cr).into().map(Challenge::value).serialize(to)
}
