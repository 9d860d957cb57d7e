//! Where to spend trials. XP picks the next group to try, a few fights correct it, and only close lineups get many.

use std::{ops::RangeInclusive, sync::Arc};

use enum_map::EnumMap;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Formation, Suggestion, Suggestions, Template, group::Group};
use crate::{
    balance::{
        tune::FIRST_FRESH_TRIAL,
        verdict::{self, Assessment, Danger},
    },
    combat::Plan,
    scenario::Error,
    simulation::{self, Control, Estimate, Options, Trials, default_trials},
};

/// A confirmation has a default run's trials divided by this.
const CONFIRMATION: u64 = 5;
/// Each look at a lineup has a confirmation's trials divided by one of these.
const LOOKS: [u64; 3] = [50, 12, 3];
/// The search gives up after this many confirmations' worth of trials for each answer, and for `SPARE` more.
const PATIENCE: f64 = 4.0;
const SPARE: usize = 2;
/// It gives up after this many groups for each answer, too.
const GROUPS: usize = 30;
/// How far from the middle of its word a lineup may be, to be worth confirming. The word ends at 0.5.
const SLACK: f64 = 0.4;

// The rest are differences in the logarithm of XP.

/// From one word of danger to the next, roughly.
const WORD: f64 = 0.2;
/// A group that is this far from the aim is not tried, once its shape has had `FIRST_TRIES`.
const HOPELESS: f64 = 1.2;
const FIRST_TRIES: usize = 3;
/// What counts against a group: a monster that is in an answer, a type that is, and at most so much by lot.
const SAME_MONSTER: f64 = 1.0;
const SAME_TYPE: f64 = 0.25;
const LOT: f64 = 0.3;
/// What counts for a group with one of the user's own monsters.
const OWN: f64 = 0.3;

/// What has been learnt of one shape.
#[derive(Clone, Copy)]
struct Progress {
    /// The XP that is expected to give the danger.
    aim: f64,
    tries: usize,
}

struct Answer<'a> {
    group: Group<'a>,
    suggestion: Suggestion,
    /// Whether its intervals lie within the word. The others only make up the number.
    is_firm: bool,
}

struct Interrupted;

pub(super) struct Search<'a, C> {
    template: &'a Template,
    danger: Danger,
    wanted: usize,
    options: &'a Options,
    control: &'a C,
    /// Each with its lot.
    untried: Vec<(Group<'a>, f64)>,
    shapes: EnumMap<Formation, Progress>,
    answers: Vec<Answer<'a>>,
    /// In confirmations.
    spent: f64,
    /// The least distance from the middle of the word, with that lineup and its danger.
    nearest: Option<(f64, super::Miss)>,
    lineups: usize,
    /// Why the first lineup that could not be set up could not.
    refusal: Option<Error>,
}

impl<'a, C: Control> Search<'a, C> {
    pub fn new(
        template: &'a Template,
        groups: Vec<Group<'a>>,
        danger: Danger,
        wanted: usize,
        options: &'a Options,
        control: &'a C,
    ) -> Self {
        let mut dice = ChaCha8Rng::seed_from_u64(options.seed);
        let untried = groups.into_iter().map(|group| (group, LOT * dice.random::<f64>())).collect();
        let aim = template.moderate_xp * (WORD * (danger.middle() - Danger::Moderate.middle())).exp();
        Self {
            template,
            danger,
            wanted,
            options,
            control,
            untried,
            shapes: EnumMap::from_fn(|_| Progress { aim, tries: 0 }),
            answers: Vec::new(),
            spent: 0.0,
            nearest: None,
            lineups: 0,
            refusal: None,
        }
    }

    pub fn run(mut self) -> Result<Suggestions, Error> {
        let mut partial = false;
        for _ in 0..GROUPS * (self.wanted + SPARE) {
            let firm = self.answers.iter().filter(|answer| answer.is_firm).count();
            if partial || firm == self.wanted || self.spent > PATIENCE * (self.wanted + SPARE) as f64 {
                break;
            }
            let Some(group) = self.next_group() else { break };
            self.shapes[group.shape].tries += 1;
            partial = self.find_count(&group).is_err();
        }
        if let Some(refusal) = self.refusal.filter(|_| self.lineups == 0) {
            return Err(refusal);
        }
        self.answers.sort_by_key(|answer| !answer.is_firm);
        Ok(Suggestions {
            found: self.answers.into_iter().take(self.wanted).map(|answer| answer.suggestion).collect(),
            danger: self.danger,
            wanted: self.wanted,
            lineups: self.lineups,
            nearest: self.nearest.map(|(_, miss)| miss),
            partial,
        })
    }

    /// The likeliest group of the shape that has had the least luck and the fewest tries.
    fn next_group(&mut self) -> Option<Group<'a>> {
        let promise = |(group, lot): &(Group, f64)| {
            let Progress { aim, tries } = self.shapes[group.shape];
            let distance = (group.xp(group.count_for(aim, &group.counts)) / aim).ln().abs();
            let answers = self.answers.iter().filter(|answer| answer.group.shape == group.shape).count();
            let turn = answers * 2 * FIRST_TRIES + tries;
            (distance < HOPELESS || tries < FIRST_TRIES)
                .then(|| (turn, group.shape, distance + lot + self.staleness(group)))
        };
        let ranked = self.untried.iter().enumerate().filter_map(|(place, each)| Some((place, promise(each)?)));
        let (place, _) = ranked.min_by(|(_, a), (_, b)| (a.0, a.1).cmp(&(b.0, b.1)).then(a.2.total_cmp(&b.2)))?;
        Some(self.untried.remove(place).0)
    }

    /// How much a group is like the answers so far.
    fn staleness(&self, group: &Group) -> f64 {
        let used = || self.answers.iter().flat_map(|answer| answer.group.monsters());
        let of_each = group.monsters().map(|monster| match () {
            () if used().any(|other| other.id == monster.id) => SAME_MONSTER,
            () if monster.is_own => -OWN,
            () if used().any(|other| other.creature_type == monster.creature_type) => SAME_TYPE,
            () => 0.0,
        });
        of_each.sum()
    }

    /// Looks for the count at which a group has the danger, and confirms it.
    fn find_count(&mut self, group: &Group<'a>) -> Result<(), Interrupted> {
        let (mut counts, mut xp): (RangeInclusive<u32>, _) = (group.counts.clone(), self.shapes[group.shape].aim);
        while !counts.is_empty() {
            let count = group.count_for(xp, &counts);
            let foes = group.lineup(count);
            let plan = match self.template.against(&foes) {
                Ok(encounter) => Plan::new(encounter),
                // Fewer might fit on the map.
                Err(refusal) => {
                    self.refusal.get_or_insert(refusal);
                    counts = *counts.start()..=count.midpoint(*counts.start()).min(count - 1);
                    continue;
                }
            };
            self.lineups += 1;
            let Some(level) = self.look(&plan)? else { break };
            let excess = level - self.danger.middle();
            if self.nearest.as_ref().is_none_or(|(least, _)| excess.abs() < *least) {
                self.nearest = Some((excess.abs(), super::Miss { foes: foes.clone(), danger: Danger::at(level) }));
            }
            xp = group.xp(count) * (-WORD * excess).exp();
            if excess.abs() <= SLACK || self.is_past_the_end(level) {
                self.confirm(group, foes, plan)?;
                break;
            }
            counts = if excess > 0.0 { *counts.start()..=count - 1 } else { count + 1..=*counts.end() };
            // At either end of the scale there is no telling how far off it is.
            if !(0.1..Danger::Overwhelming.middle()).contains(&level) {
                xp *= (-2.0 * WORD * excess.signum()).exp();
            }
        }
        let aim = &mut self.shapes[group.shape].aim;
        *aim = (*aim * xp).sqrt();
        Ok(())
    }

    /// Nothing is too easy to be trivial, or too hard to be overwhelming.
    fn is_past_the_end(&self, level: f64) -> bool {
        match self.danger {
            Danger::Trivial => level < self.danger.middle(),
            Danger::Overwhelming => level > self.danger.middle(),
            _ => false,
        }
    }

    /// A lineup's level of danger, from no more trials than it takes to rule it out. `None` for a stalemate.
    fn look(&mut self, plan: &Arc<Plan>) -> Result<Option<f64>, Interrupted> {
        let (middle, mut level) = (self.danger.middle(), None);
        for (look, share) in LOOKS.into_iter().enumerate() {
            let trials = Trials::Count(self.confirmation(plan).div_ceil(share));
            let options = Options { trials, first_trial: FIRST_FRESH_TRIAL, ..*self.options };
            let results = self.fight(plan, &options, 1.0 / share as f64)?;
            let Some(Estimate { mean, low, high }) = verdict::level(&results.day, &self.template.lead) else {
                return Ok(None);
            };
            level = Some(mean);
            // Forty trials cannot rule out a death in a hundred, so the first look trusts what it saw.
            let is_far = look == 0 && (mean - middle).abs() > 1.5;
            if is_far || low > middle + SLACK || high < middle - SLACK {
                break;
            }
        }
        Ok(level)
    }

    /// Fights the trials that `run` would, which the search has not seen.
    fn confirm(&mut self, group: &Group<'a>, foes: super::Lineup, plan: Arc<Plan>) -> Result<(), Interrupted> {
        let options = Options { trials: Trials::Count(self.confirmation(&plan)), ..*self.options };
        let result = Assessment::new(&plan.encounter, self.fight(&plan, &options, 1.0)?);
        let Some(verdict) = result.verdict.clone().filter(|verdict| verdict.danger == self.danger) else {
            return Ok(());
        };
        let suggestion = Suggestion { foes, shape: group.shape, result, plan };
        self.answers.push(Answer { group: group.clone(), suggestion, is_firm: verdict.at_least == verdict.at_most });
        self.untried.retain(|(other, _)| !other.has_the_monsters_of(group));
        Ok(())
    }

    fn confirmation(&self, plan: &Plan) -> u64 {
        self.options.trials.fixed(default_trials(&plan.encounter).div_ceil(CONFIRMATION))
    }

    fn fight(&mut self, plan: &Arc<Plan>, options: &Options, cost: f64) -> Result<simulation::Results, Interrupted> {
        self.spent += cost;
        Some(simulation::run(plan, options, self.control)).filter(|results| !results.partial).ok_or(Interrupted)
    }
}
