//! How fights unfold, gathered from the events of some of a run's trials. Only a caller that asks pays for it.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Board, Options, Results, pairs};
use crate::{
    combat::{Arena, Cause, Event, Fight, Id, Milestone, Plan},
    rules::DamageType,
    scenario::{EffectName, Encounter, MemberId, SideId},
};

/// The most trials that are followed.
const MOST_TRIALS: u64 = 2_000;
/// Fewer are followed if they would come to more than about this many turns.
const MOST_TURNS: f64 = 1e6;

/// Totals over the trials that were followed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Timeline {
    /// How many trials.
    pub trials: u64,
    /// Each stage that is a fight and was reached, by the stage's index.
    pub fights: BTreeMap<usize, FightTimeline>,
    /// The damage that each side took from each source, while above 0 hit points.
    #[serde(with = "pairs")]
    pub sources: BTreeMap<(SideId, DamageSource), u64>,
    /// The same damage by type.
    #[serde(with = "pairs")]
    pub types: BTreeMap<(SideId, DamageType), u64>,
    /// How many turns each creature began before its fights were decided.
    pub turns: BTreeMap<MemberId, u64>,
    /// How many of those it began with each condition or effect.
    #[serde(with = "pairs")]
    pub held: BTreeMap<(MemberId, EffectName), u64>,
}

/// Where damage came from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct DamageSource {
    /// The creature behind it.
    pub by: Option<MemberId>,
    /// The action or condition.
    pub cause: String,
}

/// One stage's fight, in each trial that reached it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FightTimeline {
    /// How many were decided in each round, by winner.
    #[serde(with = "pairs")]
    pub decisions: BTreeMap<(u16, Option<SideId>), u64>,
    /// For each side and trial, its hit points in play at the start, after each round and at the decision.
    hit_points: BTreeMap<SideId, BTreeMap<u64, Vec<i64>>>,
}

impl FightTimeline {
    /// How many trials reached this fight.
    pub fn trials(&self) -> u64 {
        self.decisions.values().sum()
    }

    /// The first round by which at least this share of the fights are decided.
    pub fn decided_by(&self, share: f64) -> u16 {
        let (wanted, mut so_far) = (share * self.trials() as f64, 0);
        let reached = self.decisions.iter().find(|&(_, count)| {
            so_far += count;
            so_far as f64 >= wanted
        });
        reached.map_or(0, |(&(round, _), _)| round)
    }

    /// Percentiles of a side's hit points after so many rounds. A fight that is over keeps its last figure.
    pub fn hit_points<const N: usize>(&self, side: SideId, rounds: u16, percentiles: [usize; N]) -> [i64; N] {
        let mut all: Vec<i64> =
            self.hit_points[&side].values().map(|trial| trial[usize::from(rounds).min(trial.len() - 1)]).collect();
        all.sort_unstable();
        percentiles.map(|percentile| all[(percentile * all.len()).div_ceil(100).max(1) - 1])
    }
}

impl Timeline {
    /// How many of a run's trials can be followed in little time and memory. For a vast battle it is none.
    pub fn affordable(encounter: &Encounter, results: &Results) -> u64 {
        let turns = encounter.roster.len() as f64 * results.day.rounds.mean.max(1.0);
        ((MOST_TURNS / turns) as u64).min(MOST_TRIALS).min(results.trials)
    }

    /// Fights these trials on the pool, and follows their events.
    pub fn gather(plan: &Arc<Plan>, trials: Range<u64>, options: &Options) -> Self {
        let mut whole = Self::default();
        if !trials.is_empty() {
            let follow = |timeline: &mut Self, milestone, fight: &Fight| {
                if milestone == Milestone::Day {
                    timeline.add(&plan.encounter, fight.trial(), fight.events());
                }
            };
            let parts = options.share_among(|_| Arena::recording(plan), plan, trials, &(), Self::default, follow);
            parts.into_iter().for_each(|part| whole.merge(part));
        }
        whole
    }

    pub(super) fn merge(&mut self, other: Self) {
        fn add<K: Ord>(totals: &mut BTreeMap<K, u64>, more: BTreeMap<K, u64>) {
            more.into_iter().for_each(|(key, count)| *totals.entry(key).or_default() += count);
        }
        self.trials += other.trials;
        add(&mut self.sources, other.sources);
        add(&mut self.types, other.types);
        add(&mut self.turns, other.turns);
        add(&mut self.held, other.held);
        for (stage, theirs) in other.fights {
            let ours = self.fights.entry(stage).or_default();
            add(&mut ours.decisions, theirs.decisions);
            theirs
                .hit_points
                .into_iter()
                .for_each(|(side, trials)| ours.hit_points.entry(side).or_default().extend(trials));
        }
    }

    fn add(&mut self, encounter: &Encounter, trial: u64, events: &[Event]) {
        let member = |id: Id| encounter.roster[id.index()].member;
        let (mut board, mut contested, mut parts) = (Board::new(encounter), false, Vec::new());
        self.trials += 1;
        for event in events {
            let hits_the_fallen = matches!(*event, Event::Wounded { who, .. } if board.pieces[who.index()].hp == 0);
            board.follow(event);
            match *event {
                Event::Round { number } if number == 1 || contested => {
                    contested = true;
                    self.note_hit_points(encounter, &board, trial);
                }
                Event::Decided { winner, round } => {
                    contested = false;
                    *self.note_hit_points(encounter, &board, trial).decisions.entry((round, winner)).or_default() += 1;
                }
                Event::Turn { who } if contested && board.pieces[who.index()].in_play => {
                    *self.turns.entry(member(who)).or_default() += 1;
                    board.held(who).for_each(|effect| *self.held.entry((member(who), effect)).or_default() += 1);
                }
                Event::Struck { kind, amount, .. } => parts.push((kind, amount)),
                Event::Adjusted { amount, .. } => parts.last_mut().into_iter().for_each(|part| part.1 = amount),
                Event::Wounded { .. } if hits_the_fallen => parts.clear(),
                Event::Wounded { who, by, cause, taken, .. } => {
                    let side = encounter[member(who)].side;
                    let source = DamageSource { by: by.map(member), cause: cause_name(encounter, cause).into() };
                    *self.sources.entry((side, source)).or_default() += taken as u64;
                    for (kind, amount) in parts.drain(..) {
                        *self.types.entry((side, kind)).or_default() += amount as u64;
                    }
                }
                _ => {}
            }
        }
    }

    fn note_hit_points(&mut self, encounter: &Encounter, board: &Board, trial: u64) -> &mut FightTimeline {
        let fight = self.fights.entry(board.stage).or_default();
        for &side in encounter.stages[board.stage].battle().iter().flat_map(|battle| &battle.sides) {
            let in_play = board.pieces[encounter[side].roster.clone()].iter().filter(|piece| piece.in_play);
            let total = in_play.map(|piece| i64::from(piece.hp)).sum();
            fight.hit_points.entry(side).or_default().entry(trial).or_default().push(total);
        }
        fight
    }
}

fn cause_name(encounter: &Encounter, cause: Cause) -> &str {
    match cause {
        Cause::Action(action) => &encounter[action].name,
        Cause::Bleeding => "Bleeding",
        Cause::Exhaustion => "Exhaustion",
        Cause::Falling => "Falling",
        Cause::Other => "other",
    }
}
