//! The measured strength of every built-in monster: the data that ratings are read from.

use std::num::NonZero;

use serde::{Deserialize, Serialize};

use super::{RateError, Scale, ladder::find_even_match};
use crate::{
    balance::reference::Changes,
    pool::map_in_parallel,
    rules::Challenge,
    scenario::library::{self, Shelf},
    simulation::{Control, Estimate, Options},
};

/// Trials of each full matchup in a calibration, unless told otherwise.
pub const CALIBRATION_TRIALS: u64 = 150;

/// One built-in monster.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RatedMonster {
    /// Its id.
    pub id: String,
    /// Its printed rating.
    #[serde(serialize_with = "super::as_number")]
    pub cr: Challenge,
    /// Its even match, as in [`Rating::strength`](super::Rating::strength).
    pub strength: f64,
    /// The low end of that figure's interval.
    pub low: f64,
    /// The high end.
    pub high: f64,
}

impl RatedMonster {
    /// Its strength with the interval.
    pub fn estimate(&self) -> Estimate {
        Estimate { mean: self.strength, low: self.low, high: self.high }
    }
}

/// Monsters of known rating and strength.
#[derive(Clone, Debug, PartialEq)]
pub struct Calibration {
    /// In order of id.
    pub monsters: Vec<RatedMonster>,
}

impl Calibration {
    /// The one that `bloodied calibrate` last wrote.
    pub fn built_in() -> Self {
        let rows = csv::Reader::from_reader(&include_bytes!("calibration.csv")[..]).into_deserialize();
        Self { monsters: rows.collect::<Result<_, _>>().expect("the built-in calibration is well formed") }
    }

    /// The CSV that [`built_in`](Self::built_in) reads.
    pub fn to_csv(&self) -> String {
        let rows = self
            .monsters
            .iter()
            .map(|RatedMonster { id, cr, strength, low, high }| format!("{id},{cr},{strength},{low},{high}\n"));
        format!("id,cr,strength,low,high\n{}", rows.collect::<String>())
    }

    /// Measures every built-in monster.
    pub fn of_bestiary(options: &Options, control: &impl Control) -> Result<Self, RateError> {
        Self::measure(&Shelf::Creatures.ids(), options, control)
    }

    /// Measures some built-in monsters, a monster to a thread. Any without a printed rating is passed over.
    pub fn measure(ids: &[&str], options: &Options, control: &impl Control) -> Result<Self, RateError> {
        let trials = options.trials.fixed(CALIBRATION_TRIALS);
        let alone = Options { threads: NonZero::new(1), ..*options };
        control.plan(2 * trials * ids.len() as u64);
        let measured = map_in_parallel(options.threads, ids, |&id| {
            if control.is_stopping() {
                return Err(RateError::Interrupted);
            }
            let monster = library::creature(id)?.cr.map(|cr| {
                let Estimate { mean, low, high } =
                    find_even_match(id, &Changes::default(), trials, &alone, &())?.strength;
                let [strength, low, high] = [mean, low, high].map(|xp| (xp * 10.0).round() / 10.0);
                Ok(RatedMonster { id: id.into(), cr, strength, low, high })
            });
            control.advance(2 * trials);
            monster.transpose()
        });
        let mut monsters: Vec<_> = measured.into_iter().filter_map(Result::transpose).collect::<Result<_, _>>()?;
        monsters.sort_by(|a, b| a.id.cmp(&b.id));
        Ok(Self { monsters })
    }

    /// The scale that every monster but this one gives.
    pub fn scale_without(&self, id: &str) -> Option<Scale> {
        Scale::fit(self.others(id).map(|each| (each.strength, each.cr)))
    }

    /// The other monsters, from the nearest in strength to the furthest.
    pub fn nearest(&self, id: &str, strength: f64) -> Vec<&RatedMonster> {
        let gap = |other: &RatedMonster| (other.strength / strength).ln().abs();
        let mut others: Vec<_> = self.others(id).collect();
        others.sort_by(|a, b| gap(a).total_cmp(&gap(b)));
        others
    }

    fn others(&self, id: &str) -> impl Iterator<Item = &RatedMonster> {
        self.monsters.iter().filter(move |each| each.id != id)
    }
}
