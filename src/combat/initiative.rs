//! The start of a fight: initiative, and who joins when.

use super::{
    Event, Fight, Id, Life, Test,
    actions::Task,
    state::{Beat, Progress, Turn},
};
use crate::{
    rules::{Ability, Tests},
    scenario::{Activity, Battle, Pacing, Per, Rest, SideId, Trigger},
};

/// The low bits of an initiative key, which hold the roster place.
const PLACE_BITS: u32 = 20;

impl Fight<'_> {
    pub(super) fn begin_fight(&mut self, battle: &Battle) {
        if !self.state.verdicts.is_empty() {
            self.state.verdict = None;
            for &side in &battle.sides {
                if self.encounter.joins_at(side) < self.state.stage {
                    self.set_reserves(side, 1);
                    self.tend(side);
                }
            }
        }
        if self.state.stage > 0 {
            self.budget.clear(self.rows());
        }
        let state = &mut self.state;
        (state.round, state.cursor, state.verdict, state.stirred) = (1, 0, None, false);
        (state.serial, state.clashed_in) = (state.serial + 1, 0);
        state.turn = Turn { progress: Progress::Closing, ..Turn::default() };
        state.order.clear();
        state.unreachable.clear();
        state.guarded.clear();
        state.survey.forget();
        state.used.clear();
        state.used_riders.clear();
        self.open_ranks(battle);
        self.open_field(battle);
        self.state.beat = Beat::Interlude;
        for &side in &battle.sides {
            if self.plan.appraisal.has_pools {
                self.set_reserves(side, 0);
            }
            let surprised = battle.surprised.contains(&side);
            let mut due = 0;
            for id in self.ids(self.encounter[side].roster.clone()) {
                if self.vitality[id].life != Life::Dead {
                    due += u32::from(self.identity[id].counts);
                    self.roll_initiative(id, surprised);
                }
            }
            self.state.ranks[side.index()].due = due;
        }
        self.state.order.sort_unstable_by(|a, b| b.cmp(a));
        self.bring_on_arrivals();
        self.note(Event::Round { number: 1 });
        self.work.acting.push(self.state.slot);
    }

    /// Refills what refills each fight, and sets aside each daily pool's share for the fights after this one.
    /// Healing before the fight keeps back `extra` more shares.
    fn set_reserves(&mut self, side: SideId, extra: u32) {
        let fights_before = |enough: Rest| {
            let later = self.encounter.stages[self.state.stage + 1..].iter();
            let until = later.take_while(|stage| !matches!(stage.activity, Activity::Rest(rest) if rest >= enough));
            let fights =
                until.filter(|stage| stage.battle().is_some_and(|battle| battle.sides.contains(&side))).count() as u32;
            if self.encounter[side].pacing == Pacing::Paced { fights + extra } else { 0 }
        };
        let (today, before_a_rest) = (fights_before(Rest::Long), fights_before(Rest::Short));
        self.state.has_reserves |= today > 0;
        for id in self.ids(self.encounter[side].roster.clone()) {
            for (stock, pool) in self.pools[id].0.iter_mut().zip(&self.encounter[self.identity[id].creature].pools) {
                let later = match pool.per {
                    Per::Day if pool.short_rest == 0 => today,
                    Per::Day | Per::ShortRest => before_a_rest,
                    _ => {
                        stock.left = pool.size;
                        0
                    }
                };
                stock.reserve =
                    ((2 * u32::from(stock.left) + 1) * later / (2 * later + 2)) as u16 * u16::from(pool.rationed);
            }
        }
    }

    #[inline(always)]
    fn roll_initiative(&mut self, id: Id, surprised: bool) {
        let creature = self.creature(id);
        let count = match creature.fixed_initiative {
            Some(fixed) => fixed,
            None if self.identity[id].object => 0,
            None => {
                let tests = Tests::INITIATIVE | Tests::check(Ability::Dex);
                self.roll_test(id, Test::Initiative, tests, creature.initiative, surprised).total
            }
        };
        // Sixteen random bits would leave a crowd with ties, and those would favour the side listed last.
        let dice = &mut self.state.dice;
        let tie_break = (u64::from(dice.bits()) << 12)
            | if self.encounter.roster.len() > 2 { u64::from(dice.bits() >> 4) } else { 0 };
        let rank = (count.clamp(-30_000, 30_000) + 30_000) as u64;
        let first_listed_first = (1 << PLACE_BITS) - 1 - self.place(id) as u64;
        self.state.order.push(rank << 48 | tie_break << PLACE_BITS | first_listed_first);
    }

    #[inline(always)]
    pub(super) fn combatant_in(&self, key: u64) -> Id {
        Id(self.state.base + (!key & ((1 << PLACE_BITS) - 1)) as u32)
    }

    /// Those due this round join, in initiative order.
    pub(super) fn bring_on_arrivals(&mut self) {
        let triggers_from = self.state.agenda.len();
        for index in 0..self.state.order.len() {
            let key = self.state.order[index];
            let id = self.combatant_in(key);
            if self.plan.last_arrival == 1 || self.encounter.roster[self.place(id)].arrives == self.state.round {
                if self.recording {
                    let (hp, initiative) = (self.hp[id], (key >> 48) as i32 - 30_000);
                    self.note(Event::Joined { who: id, hp: hp.current, max_hp: hp.max, initiative });
                    self.note(Event::Conditions { who: id, held: self.status[id].conditions });
                }
                self.join(id);
                if self.status[id].triggers.contains(Trigger::FightStart) {
                    self.state.agenda.push(Task::Trigger(id, Trigger::FightStart));
                }
            }
        }
        self.state.agenda[triggers_from..].reverse();
        self.state.have_all_arrived = self.state.round >= self.plan.last_arrival;
        self.state.count_contenders();
    }
}
