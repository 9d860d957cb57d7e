//! Initiative, rounds and turns, and the end of a fight.

use std::mem;

use super::{
    Combat, Event, Fight, Id, Life, Test, Verdict,
    actions::Task,
    plan::Mechanic,
    state::{Beat, Turn},
};
use crate::{
    rules::{Ability, Tests},
    scenario::{Activity, Battle, Pacing, Per, Rest, SideId, Trigger},
};

/// The aftermath of a fight is cut short after this many rounds, should something keep a creature Bleeding.
const LONGEST_AFTERMATH: u16 = 2_000;
/// How many legendary creatures may act after one turn.
const LEGENDS_AT_ONCE: usize = 8;
/// The low bits of an initiative key, which hold the roster place.
const PLACE_BITS: u32 = 20;

/// Takes each fight whose turn has ended on to the next turn, or to its end.
pub(super) fn advance_turns(mut combat: Combat) {
    let work = combat.work();
    work.starting.clear();
    work.ending.append(&mut work.pausing);
    if work.ending.is_empty() {
        return;
    }
    let mut slots = mem::take(&mut work.ending);
    combat.lend(|lender| slots.drain(..).for_each(|slot| lender.visit(slot, Fight::advance)));
    combat.work().ending = slots;
}

impl Fight<'_> {
    pub(super) fn begin_fight(&mut self, battle: &Battle) {
        if !self.state.verdicts.is_empty() {
            self.state.verdict = None;
            for &side in &battle.sides {
                self.set_reserves(side, 1);
                self.tend(side);
            }
        }
        let state = &mut self.state;
        (state.round, state.cursor, state.verdict, state.stirred) = (1, 0, None, false);
        (state.serial, state.clashed_in) = (state.serial + 1, 0);
        state.turn = Turn::default();
        state.order.clear();
        state.unreachable.clear();
        state.guarded.clear();
        state.survey.forget();
        state.used.clear();
        self.open_ranks(battle);
        self.open_field(battle);
        self.state.beat = Beat::Interlude;
        for &side in &battle.sides {
            if self.plan.appraisal.has_pools {
                self.set_reserves(side, 0);
            }
            for id in self.ids(self.encounter[side].roster.clone()) {
                self.roll_initiative(id, battle.surprised.contains(&side));
            }
        }
        self.state.order.sort_unstable_by(|a, b| b.cmp(a));
        self.bring_on_arrivals();
        self.note(Event::Round { number: 1 });
        self.work.pausing.push(self.state.slot);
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
        if self.vitality[id].life == Life::Dead {
            return;
        }
        if self.state.stage > 0 {
            self.budget[id] = Default::default();
        }
        let count = match creature.fixed_initiative {
            Some(fixed) => fixed,
            None if self.identity[id].object => 0,
            None => {
                let mut odds = self.odds(id, Tests::INITIATIVE | Tests::check(Ability::Dex), &self.scene(id));
                odds.disadvantage |= surprised;
                self.roll_d20(id, Test::Initiative, creature.initiative, &odds).total
            }
        };
        // Sixteen random bits would leave a crowd with ties, and those would favour the side listed last.
        let dice = &mut self.state.dice;
        let tie_break = (u64::from(dice.bits()) << 12)
            | if self.encounter.roster.len() > 2 { u64::from(dice.bits() >> 4) } else { 0 };
        let rank = (count.clamp(-30_000, 30_000) + 30_000) as u64;
        let first_listed_first = (1 << PLACE_BITS) - 1 - self.place(id) as u64;
        self.state.order.push(rank << 48 | tie_break << PLACE_BITS | first_listed_first);
        self.state.ranks[self.identity[id].side.index()].due += u32::from(self.identity[id].counts);
    }

    #[inline(always)]
    fn combatant_in(&self, key: u64) -> Id {
        Id(self.state.base + (!key & ((1 << PLACE_BITS) - 1)) as u32)
    }

    /// Those due this round join, in initiative order.
    fn bring_on_arrivals(&mut self) {
        let triggers_from = self.state.agenda.len();
        for index in 0..self.state.order.len() {
            let key = self.state.order[index];
            let id = self.combatant_in(key);
            if self.encounter.roster[self.place(id)].arrives == self.state.round {
                let (hp, initiative) = (self.hp[id], (key >> 48) as i32 - 30_000);
                self.note(Event::Joined { who: id, hp: hp.current, max_hp: hp.max, initiative });
                self.note(Event::Conditions { who: id, held: self.status[id].conditions });
                self.join(id);
                if self.status[id].triggers.contains(Trigger::FightStart) {
                    self.state.agenda.push(Task::Trigger(id, Trigger::FightStart));
                }
            }
        }
        self.state.agenda[triggers_from..].reverse();
        self.count_contenders();
    }

    #[inline(always)]
    fn advance(&mut self) {
        if !self.plan.legends.is_empty() && self.state.beat == Beat::Ended && self.is_contested() {
            self.offer_legendary_actions();
        }
        loop {
            if self.state.waiting || !self.state.agenda.is_empty() {
                self.state.beat = Beat::Interlude;
                return self.work.acting.push(self.state.slot);
            }
            self.judge();
            if !self.is_contested() && !self.anyone_ailing() {
                return self.work.idle.push(self.state.slot);
            }
            while let Some(&key) = self.state.order.get(self.state.cursor) {
                self.state.cursor += 1;
                let id = self.combatant_in(key);
                // What lasts until a dead creature's turn must still run out.
                if self.filing[id].in_play || (self.plan.needs(Mechanic::Effects) && self.ties[id].is_bound()) {
                    return self.begin_turn(id);
                }
            }
            if !self.next_round() {
                return self.work.idle.push(self.state.slot);
            }
        }
    }

    #[inline(always)]
    fn begin_turn(&mut self, actor: Id) {
        let began_dying = self.anyone_ailing() && matches!(self.vitality[actor].life, Life::Dying { .. });
        let state = &mut *self.state;
        state.turn = Turn { actor, began_dying, ..Turn::default() };
        state.serial += 1;
        state.beat = Beat::Acting;
        state.used.clear();
        state.survey.forget();
        if self.plan.heeds_turn_starts {
            self.budget[actor].reactions_spent = 0;
            self.work.starting.push(state.slot);
        }
        self.work.acting.push(state.slot);
        self.note(Event::Turn { who: actor });
    }

    /// Returns whether there is another round.
    #[inline(never)]
    fn next_round(&mut self) -> bool {
        let (round, last) = (self.state.round, self.encounter.max_rounds);
        let may_change = self.state.stirred || round < self.plan.last_arrival || i32::from(round) < self.plan.last_cue;
        match self.state.verdict {
            Some(verdict) if round - verdict.round >= LONGEST_AFTERMATH => return false,
            Some(_) => {}
            None if round < last && may_change => {}
            None => {
                if round < last {
                    self.note(Event::Stalemate);
                }
                self.decide_fight(None, last);
                return false;
            }
        }
        (self.state.round, self.state.cursor, self.state.stirred) = (round + 1, 0, false);
        self.note(Event::Round { number: round + 1 });
        if round < self.plan.last_arrival && self.state.verdict.is_none() {
            self.bring_on_arrivals();
        }
        true
    }

    /// Whether two or more sides are still in the fight.
    #[inline(always)]
    pub(super) fn is_contested(&self) -> bool {
        self.state.contested
    }

    #[inline(always)]
    pub(super) fn judge(&mut self) {
        if !self.state.contested {
            self.name_the_winner();
        }
    }

    #[cold]
    fn name_the_winner(&mut self) {
        if self.state.verdict.is_none() {
            let winner = self.encounter.side_ids().find(|side| self.state.ranks[side.index()].holds());
            self.decide_fight(winner, self.state.round);
        }
    }

    #[inline(never)]
    fn decide_fight(&mut self, winner: Option<SideId>, round: u16) {
        let mut verdict = Verdict { winner, round, ..Verdict::default() };
        for side in self.battle().map_or(&[][..], |battle| &battle.sides) {
            verdict.fought |= 1 << side.0;
            verdict.beaten |= u64::from(!self.state.ranks[side.index()].holds()) << side.0;
        }
        (self.state.verdict, self.state.contested) = (Some(verdict), false);
        self.note(Event::Decided { winner, round });
    }

    #[inline(never)]
    fn offer_legendary_actions(&mut self) {
        let legends = &self.plan.legends;
        let first = self.state.serial as usize * LEGENDS_AT_ONCE;
        for offset in 0..legends.len().min(LEGENDS_AT_ONCE) {
            let id = Id(self.state.base + legends[(first + offset) % legends.len()] as u32);
            if id != self.actor() && self.filing[id].in_play && self.filing[self.actor()].in_play {
                self.state.agenda.push(Task::Legendary(id));
            }
        }
    }
}
