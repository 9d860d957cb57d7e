//! The measured strength of every built-in monster: the data that ratings are read from.

use std::{
    num::NonZero,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
};

use serde::{Deserialize, Serialize};

use super::{Halt, Scale, ladder::climb};
use crate::{
    rules::Challenge,
    scenario::library::{self, Shelf},
    simulation::{Control, Estimate, Options},
};

/// Trials of each full bout in a calibration, unless told otherwise.
pub const CALIBRATION_TRIALS: u64 = 150;

/// One built-in monster.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Specimen {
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

impl Specimen {
    /// Its strength with the interval.
    pub fn estimate(&self) -> Estimate {
        Estimate { mean: self.strength, low: self.low, high: self.high }
    }
}

/// Monsters of known rating and strength.
#[derive(Clone, Debug, PartialEq)]
pub struct Calibration {
    /// In order of id.
    pub specimens: Vec<Specimen>,
}

impl Calibration {
    /// The one that `bloodied calibrate` last wrote.
    pub fn built_in() -> Self {
        let rows = csv::Reader::from_reader(&include_bytes!("calibration.csv")[..]).into_deserialize();
        Self { specimens: rows.collect::<Result<_, _>>().expect("the built-in calibration is well formed") }
    }

    /// The CSV that [`built_in`](Self::built_in) reads.
    pub fn to_csv(&self) -> String {
        let rows = self
            .specimens
            .iter()
            .map(|Specimen { id, cr, strength, low, high }| format!("{id},{cr},{strength},{low},{high}\n"));
        format!("id,cr,strength,low,high\n{}", rows.collect::<String>())
    }

    /// Measures every built-in monster.
    pub fn of_bestiary(options: &Options, control: &impl Control) -> Result<Self, Halt> {
        Self::measure(&Shelf::Creatures.ids(), options, control)
    }

    /// Measures some built-in monsters, a monster to a thread. Any without a printed rating is passed over.
    pub fn measure(ids: &[&str], options: &Options, control: &impl Control) -> Result<Self, Halt> {
        let trials = options.trials.fixed(CALIBRATION_TRIALS);
        let alone = Options { threads: NonZero::new(1), ..*options };
        let next = AtomicUsize::new(0);
        control.plan(2 * trials * ids.len() as u64);
        let work = || {
            let mut specimens = Vec::new();
            while let Some(&id) = ids.get(next.fetch_add(1, Relaxed)) {
                if control.is_stopping() {
                    return Err(Halt::Interrupted);
                }
                if let Some(cr) = library::creature(id)?.cr {
                    let Estimate { mean, low, high } = climb(id, None, trials, &alone, &())?.strength;
                    let [strength, low, high] = [mean, low, high].map(|xp| (xp * 10.0).round() / 10.0);
                    specimens.push(Specimen { id: id.into(), cr, strength, low, high });
                }
                control.advance(2 * trials);
            }
            Ok(specimens)
        };
        let threads = options.threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZero::get);
        let shares: Result<Vec<_>, Halt> = thread::scope(|scope| {
            let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
            workers
                .into_iter()
                .map(|each| each.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect()
        });
        let mut specimens = shares?.concat();
        specimens.sort_by(|a, b| a.id.cmp(&b.id));
        Ok(Self { specimens })
    }

    /// The scale that every monster but this one gives.
    pub fn scale_without(&self, id: &str) -> Option<Scale> {
        Scale::fit(self.others(id).map(|each| (each.strength, each.cr)))
    }

    /// The other monsters, from the nearest in strength to the furthest.
    pub fn nearest(&self, id: &str, strength: f64) -> Vec<&Specimen> {
        let gap = |other: &Specimen| (other.strength / strength).ln().abs();
        let mut others: Vec<_> = self.others(id).collect();
        others.sort_by(|a, b| gap(a).total_cmp(&gap(b)));
        others
    }

    fn others(&self, id: &str) -> impl Iterator<Item = &Specimen> {
        self.specimens.iter().filter(move |each| each.id != id)
    }
}
