//! The encounter-design benchmarks: a fixed set of fights on which to see what a rule or a hero changes.

mod benchmark;
mod change;

use std::sync::Arc;

use serde::Serialize;

use super::compare::{Comparison, compare};
use crate::{
    combat::Plan,
    rules::Preset,
    scenario::{Encounter, Error, SideId},
    simulation::{Announced, Control, Options, Trials},
};
pub use benchmark::{Benchmark, DIFFICULTIES, LEVELS, Shape};
pub use change::Change;

/// Trials of each encounter, unless told otherwise.
pub const DEFAULT_TRIALS: u64 = 500;

/// One benchmark, fought two ways on the same dice.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SuiteRow {
    /// Which.
    #[serde(flatten)]
    pub benchmark: Benchmark,
    /// Its foes, such as `1 oni, 7 bugbear-warrior`. Those of a day's fights have `; then` between them.
    pub foes: String,
    /// With no change, the `srd` preset and then `house`. With one, a preset without it and then with it.
    #[serde(flatten)]
    pub comparison: Comparison,
}

/// Benchmarks whose every variant has been checked.
#[derive(Clone, Debug)]
pub struct Suite {
    pairs: Vec<(Benchmark, [Arc<Plan>; 2])>,
}

impl Suite {
    /// Compiles everything, so that a mistake shows before the long run.
    pub fn new(benchmarks: &[Benchmark], change: &Change) -> Result<Self, Error> {
        let presets: &[[Preset; 2]] =
            if change.is_empty() { &[[Preset::Srd, Preset::House]] } else { &[[Preset::Srd; 2], [Preset::House; 2]] };
        let mut pairs = Vec::new();
        for [before, after] in presets {
            for benchmark in benchmarks {
                let both = Change::default().apply(benchmark, *before)?.zip(change.apply(benchmark, *after)?);
                if let Some((base, variant)) = both {
                    pairs.push((benchmark.clone(), [base.compile()?, variant.compile()?].map(Plan::new)));
                }
            }
        }
        if pairs.is_empty() {
            let why = "a hero with a level joins only the party nearest to it, and level 1 has only a Low solo";
            return Err(Error::new("no benchmark fits").with_note(why));
        }
        Ok(Self { pairs })
    }

    /// How many rows a whole run has.
    pub fn rows(&self) -> usize {
        self.pairs.len()
    }

    /// The warnings that every variant gives. The rest only say that a change leaves some encounter alone.
    pub fn warnings(&self) -> impl Iterator<Item = &String> {
        let variants = || self.pairs.iter().map(|(_, [_, variant])| &variant.encounter.warnings);
        variants().take(1).flatten().filter(move |warning| variants().all(|each| each.contains(warning)))
    }

    /// Fights the rows in order. A row that `control` cuts short is dropped, with those after it.
    pub fn run(&self, options: &Options, control: &impl Control) -> Vec<SuiteRow> {
        let knows_total = !matches!(options.trials, Trials::Precision(_));
        let count = options.trials.fixed(DEFAULT_TRIALS);
        let options = if knows_total { Options { trials: Trials::Count(count), ..*options } } else { *options };
        control.plan(if knows_total { 2 * count * self.rows() as u64 } else { 0 });
        let control = Announced { control, knows_total };
        let rows = self.pairs.iter().map(|(benchmark, [base, variant])| SuiteRow {
            benchmark: benchmark.clone(),
            foes: foes(&base.encounter),
            comparison: compare(base, variant, &options, &control),
        });
        rows.take_while(|row| !row.comparison.difference.partial).collect()
    }
}

fn foes(encounter: &Encounter) -> String {
    let lineup = |side: SideId| {
        let members = encounter.members[encounter[side].members.clone()].iter();
        members.map(|member| format!("{} {}", member.count, member.name)).collect::<Vec<_>>().join(", ")
    };
    let foes = encounter.side_ids().filter(|&side| side != encounter.lead_side());
    foes.map(lineup).collect::<Vec<_>>().join("; then ")
}
