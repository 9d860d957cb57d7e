//! What a rider on each hit is worth: the flat damage on each hit that does its side as much good.
//!
//! Good is the margin at the end of a fight: the share of its hit points that a side has left, minus its enemies'.
//! Unlike the chance of winning, that still moves in a fight which is always won.

mod batches;
mod crossing;
mod rider;

use std::{collections::HashMap, num::NonZero, sync::Arc};

use indexmap::IndexMap;
use serde::Serialize;

use super::{
    reference::Changes,
    suite::{Benchmark, Shape},
};
use crate::{
    combat::Plan,
    pool::map_in_parallel,
    rules::Rules,
    scenario::{Encounter, Error, Scenario, library::Shelf},
    simulation::{Control, Estimate, Figure, Options},
    text::{slug, unknown},
};
pub use batches::Batches;
use crossing::{AMOUNTS, TOP, amount_to_add, break_even};
pub use rider::{Rider, Terms};

/// Trials of each encounter with each amount, unless told otherwise.
pub const DEFAULT_TRIALS: u64 = 600;
/// Trials that are enough to tell which amounts to fight in full.
const SEARCH_TRIALS: u64 = 24;
/// The version of a price's shape.
const FORMAT: u32 = 1;

/// What a rider is worth in some encounters.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Worth {
    /// The flat damage on each hit that does as much good.
    pub damage: Estimate,
    /// Whether the interval reaches the largest amount that is tried, and so may go on past it.
    pub off_scale: bool,
    /// What the rider adds to its side's margin.
    pub gain: Estimate,
    /// How many encounters.
    pub encounters: usize,
}

/// A rider's price, in the shape of its JSON.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Price {
    /// The version of this shape.
    pub format: u32,
    /// The rider, in words.
    pub rider: String,
    /// The side that has it.
    pub side: String,
    /// The level of the standard encounters. None for an encounter of the user's own.
    pub level: Option<i32>,
    /// The seed.
    pub seed: u64,
    /// Trials of each encounter with each amount.
    pub trials: u64,
    /// The rules in force.
    pub rules: Rules,
    /// Over all the encounters.
    #[serde(flatten)]
    pub worth: Worth,
    /// Over those of each shape.
    pub shapes: IndexMap<Shape, Worth>,
}

/// Encounters to price riders in, and what flat damage has been found to do in them.
pub struct Market {
    encounters: Vec<(Scenario, Option<Shape>)>,
    level: Option<i32>,
    /// The first encounter as it stands.
    plain: Encounter,
    side: String,
    /// By the rider's keys, which are empty for none, and the encounter.
    plans: HashMap<(String, usize), Arc<Plan>>,
    /// The leading side's margin: by the same, and the trials.
    margins: HashMap<(String, usize, u64), Batches>,
    options: Options,
}

impl Market {
    /// The solo, elite and horde benchmarks of a level, which must be one that has some.
    pub fn standard(level: i32, side: &str, changes: &Changes, options: &Options) -> Result<Self, Error> {
        let benchmarks = Benchmark::all().into_iter().filter(|each| each.level == level && each.shape.is_standard());
        let encounters = benchmarks.map(|each| Ok((changes.scenario(&each.id, each.text)?, Some(each.shape))));
        Self::new(encounters.collect::<Result<_, Error>>()?, Some(level), side, options)
    }

    /// One encounter of the user's own.
    pub fn of(scenario: Scenario, side: &str, options: &Options) -> Result<Self, Error> {
        Self::new(vec![(scenario, None)], None, side, options)
    }

    fn new(
        encounters: Vec<(Scenario, Option<Shape>)>,
        level: Option<i32>,
        side: &str,
        options: &Options,
    ) -> Result<Self, Error> {
        let plain = encounters[0].0.compile()?;
        let names = || plain.sides.iter().map(|side| &side.name);
        let side =
            names().find(|name| slug(name) == slug(side)).ok_or_else(|| Error::new(unknown("side", side, names())))?;
        if *side != plain[plain.lead_side()].name && plain.battles().any(|battle| battle.sides.len() > 2) {
            return Err(Error::new(
                "in a fight of more than two sides, only the first-named can be given a rider; name yours first",
            ));
        }
        let (side, plans, margins) = (side.clone(), HashMap::new(), HashMap::new());
        Ok(Self { encounters, level, plain, side, plans, margins, options: *options })
    }

    /// Reads a rider, and checks it in the first encounter.
    pub fn rider(&self, text: &str, terms: Terms) -> Result<Rider, Error> {
        let rider = Rider::new(text, terms, &self.encounters[0].0.ids(Shelf::Conditions))?;
        self.plan(&rider.keys, 0).map(|_| rider)
    }

    /// The likely slips that hold for every encounter. The rest only say that a change leaves some of them alone.
    pub fn warnings(&self) -> Result<Vec<String>, Error> {
        let mut warnings = self.plain.warnings.clone();
        for (scenario, _) in self.encounters[1..].iter().filter(|_| !self.plain.warnings.is_empty()) {
            let others = scenario.compile()?.warnings;
            warnings.retain(|warning| others.contains(warning));
        }
        Ok(warnings)
    }

    /// What a rider is worth over all the encounters. `None` if it is interrupted.
    pub fn overall(&mut self, rider: &Rider, control: &impl Control) -> Result<Option<Worth>, Error> {
        self.worth(rider, &Vec::from_iter(0..self.encounters.len()), control)
    }

    /// That, and its worth in each shape of encounter.
    pub fn price(&mut self, rider: &Rider, control: &impl Control) -> Result<Option<Price>, Error> {
        let Some(worth) = self.overall(rider, control)? else { return Ok(None) };
        let mut by_shape = IndexMap::<Shape, Vec<usize>>::new();
        for (place, shape) in (0..).zip(&self.encounters).filter_map(|(place, (_, shape))| Some((place, (*shape)?))) {
            by_shape.entry(shape).or_default().push(place);
        }
        let mut shapes = IndexMap::new();
        for (shape, places) in by_shape {
            let Some(worth) = self.worth(rider, &places, control)? else { return Ok(None) };
            shapes.insert(shape, worth);
        }
        Ok(Some(Price {
            format: FORMAT,
            rider: rider.description.clone(),
            side: self.side.clone(),
            level: self.level,
            seed: self.options.seed,
            trials: self.trials(),
            rules: self.plain.rules,
            worth,
            shapes,
        }))
    }

    fn trials(&self) -> u64 {
        self.options.trials.fixed(DEFAULT_TRIALS)
    }

    /// Halves the amounts on a few trials each, then fights outward in full until the rider is surely ahead of the
    /// least and surely behind the most. Where the dice are surer than a line between two amounts, it fights one between.
    fn worth(&mut self, rider: &Rider, places: &[usize], control: &impl Control) -> Result<Option<Worth>, Error> {
        let (full, few) = (self.trials(), self.trials().min(SEARCH_TRIALS));
        let mut lead = |rung: usize, trials: u64| self.lead(rider, AMOUNTS[rung], places, trials, control);
        let (mut least, mut most) = (0, TOP);
        while most - least > 1 {
            let middle = least.midpoint(most);
            let Some(lead) = lead(middle, few)? else { return Ok(None) };
            if lead.mean > 0.0 { least = middle } else { most = middle }
        }
        loop {
            let leads: Option<Vec<_>> = (least..=most).map(|rung| lead(rung, full)).collect::<Result<_, _>>()?;
            let Some((leads, gain)) = leads.zip(lead(0, full)?) else { return Ok(None) };
            if least > 0 && leads[0].low <= 0.0 {
                least -= 1;
            } else if most < TOP && leads[most - least].high >= 0.0 {
                most += 1;
            } else {
                let mut leads: Vec<_> = AMOUNTS[least..=most].iter().map(|&it| it.into()).zip(leads).collect();
                while let Some((place, amount)) = amount_to_add(&leads) {
                    let Some(lead) = self.lead(rider, amount, places, full, control)? else { return Ok(None) };
                    leads.insert(place, (amount.into(), lead));
                }
                let damage = break_even(&leads);
                return Ok(Some(Worth {
                    damage,
                    off_scale: damage.high >= AMOUNTS[TOP].into(),
                    gain,
                    encounters: places.len(),
                }));
            }
        }
    }

    /// How much more the rider adds to its side's margin than so much flat damage does.
    fn lead(
        &mut self,
        rider: &Rider,
        amount: u32,
        places: &[usize],
        trials: u64,
        control: &impl Control,
    ) -> Result<Option<Estimate>, Error> {
        let mut both = [rider.keys.clone(), if amount == 0 { String::new() } else { Rider::flat(amount).keys }];
        for keys in &both {
            if !self.fight(keys, places, trials, control)? {
                return Ok(None);
            }
        }
        if self.plain[self.plain.lead_side()].name != self.side {
            both.reverse();
        }
        let pair = |&place: &usize| both.each_ref().map(|keys| &self.margins[&(keys.clone(), place, trials)]);
        Ok(Some(Batches::mean_difference(&places.iter().map(pair).collect::<Vec<_>>())))
    }

    /// Fights those of the encounters that have not yet had this rider, and tells whether it finished.
    fn fight(&mut self, keys: &str, places: &[usize], trials: u64, control: &impl Control) -> Result<bool, Error> {
        let mut unfought = places.to_vec();
        unfought.retain(|&place| !self.margins.contains_key(&(keys.into(), place, trials)));
        control.plan(trials * unfought.len() as u64);
        // Several encounters are shared out among the threads, and so are the trials of a lone one.
        let options = Options {
            threads: if unfought.len() > 1 { NonZero::new(1) } else { self.options.threads },
            ..self.options
        };
        let fought = map_in_parallel(self.options.threads, &unfought, |&place| {
            let plan = self.plan(keys, place)?;
            Ok::<_, Error>((Batches::fight(&plan, [Figure::Margin], trials, &options, control), plan))
        });
        for (place, outcome) in unfought.into_iter().zip(fought) {
            let (Some([margins]), plan) = outcome? else { return Ok(false) };
            self.margins.insert((keys.into(), place, trials), margins);
            self.plans.insert((keys.into(), place), plan);
        }
        Ok(true)
    }

    fn plan(&self, keys: &str, place: usize) -> Result<Arc<Plan>, Error> {
        if let Some(plan) = self.plans.get(&(keys.into(), place)) {
            return Ok(plan.clone());
        }
        let mut scenario = self.encounters[place].0.clone();
        if !keys.is_empty() {
            scenario.set(&format!("side.{}.everyone.rider+", slug(&self.side)), &format!("[{keys}]"))?;
        }
        scenario.compile_again().map(Plan::new)
    }
}
