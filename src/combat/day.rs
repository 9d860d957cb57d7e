//! A trial from its first stage to its last.

use super::{
    Effects, Event, Fight, Hp, Id, Life, Milestone, Observer, Stock, TempHp,
    effects::Ties,
    plan::Mechanic,
    ranks::Filing,
    state::{Beat, Turn},
};
use crate::{
    rules::FATAL_EXHAUSTION,
    scenario::{Activity, Expiry},
};

impl Fight<'_> {
    /// Runs the slot on until a fight has begun, through as many stages and trials as that takes.
    pub(super) fn proceed(&mut self, observer: &mut impl Observer) {
        let mut in_trial = self.state.beat != Beat::Idle && self.close_fight(observer);
        loop {
            if !in_trial {
                let Some(trial) = observer.next_trial(&mut self.state.dice).filter(|_| !observer.gives_up()) else {
                    return;
                };
                self.begin_trial(trial);
            }
            self.open_stage();
            match &self.encounter.stages[self.state.stage].activity {
                Activity::Fight(battle) => return self.begin_fight(battle),
                Activity::Drink(rounds) => self.serve_drinks(rounds),
                Activity::Wait(hours) => self.pass_time(*hours, None),
                Activity::Rest(rest) => self.rest(*rest),
            }
            in_trial = self.close_stage(true, observer);
        }
    }

    /// Returns whether the day goes on.
    fn close_fight(&mut self, observer: &mut impl Observer) -> bool {
        let verdict = self.state.verdict.expect("a fight ends with a verdict");
        (self.state.beat, self.state.on_grid) = (Beat::Idle, false);
        if let Some(winner) = verdict.winner.filter(|_| self.plan.needs(Mechanic::Revival)) {
            self.raise_the_dead(winner);
        }
        self.state.verdicts.push(verdict);
        self.close_stage(verdict.winner == self.battle().map(|battle| battle.sides[0]), observer)
    }

    fn close_stage(&mut self, survived: bool, observer: &mut impl Observer) -> bool {
        observer.observe(Milestone::Stage(self.state.stage), self);
        let goes_on = survived && self.state.stage + 1 < self.encounter.stages.len();
        if goes_on {
            self.state.stage += 1;
        } else {
            observer.observe(Milestone::Day, self);
        }
        goes_on
    }

    fn open_stage(&mut self) {
        let index = self.state.stage;
        self.note(Event::Stage { index });
        if self.encounter.staged {
            self.disband();
        }
        if index == 0 {
            return;
        }
        let after_fight = self.encounter.stages[index - 1].battle().is_some();
        for id in self.everyone() {
            self.record[id].before = self.record[id].day;
            self.filing[id] = Filing::default();
            self.position[id].placed = false;
        }
        // What a fight left behind lapses only now, so that its own results still show it.
        for id in self.everyone().filter(|_| after_fight) {
            self.vitality[id].fled = false;
            self.ties[id].zone = None;
            self.end_effects(id, |_, infliction| {
                !matches!(infliction.expiry, Expiry::Rest(_) | Expiry::Hours(_) | Expiry::Never)
            });
            self.refresh(id);
        }
    }

    fn begin_trial(&mut self, trial: u64) {
        let state = &mut self.state;
        (state.trial, state.stage, state.serial) = (trial, 0, 0);
        (state.turn, state.round, state.verdict) = (Turn::default(), 0, None);
        state.verdicts.clear();
        state.survey.start_over();
        (state.has_reserves, state.has_sleepers) = (false, false);
        state.log.clear();
        self.work.fresh.push(state.slot);
        let rows = self.rows();
        self.bleed.clear(rows.clone());
        self.exhaustion.clear(rows.clone());
        self.intoxicated.clear(rows.clone());
        self.vitality.clear(rows.clone());
        self.record.clear(rows.clone());
        self.filing.clear(rows.clone());
        self.budget.clear(rows);
        self.everyone().for_each(|id| self.reset(id));
    }

    /// Puts a combatant as the scenario starts it, whatever the slot's last trial did to it.
    #[inline(always)]
    fn reset(&mut self, id: Id) {
        let creature = self.creature(id);
        let start = &creature.start;
        let rolled = creature.hit_dice.as_ref().filter(|_| self.side(id).roll_hp);
        let maximum = rolled.map_or(creature.hp, |dice| dice.total(1, |sides| self.state.dice.die(sides)).max(1));
        self.hp[id] = Hp::full(maximum);
        self.temp_hp[id] = TempHp(start.temp_hp);
        if !creature.pools.is_empty() {
            self.pools[id].0.clear();
            self.pools[id].0.extend(creature.pools.iter().map(|pool| Stock { left: pool.size, reserve: 0 }));
        }
        if self.plan.needs(Mechanic::Effects) {
            Effects::clear(&mut self.effects[id]);
            Ties::clear(&mut self.ties[id]);
            (self.position[id].placed, self.position[id].walking) = (false, false);
        }
        self.reset_status(id);
        if !self.plan.baselines[self.identity[id].member.index()].starts_plain {
            self.apply_start(id);
        }
    }

    #[cold]
    fn apply_start(&mut self, id: Id) {
        let start = &self.creature(id).start;
        self.hp[id].current = start.hp.unwrap_or(i32::MAX).min(self.hp[id].max);
        if self.hp[id].current == 0 {
            self.vitality[id].life = if self.identity[id].object { Life::Dead } else { Life::DYING };
        }
        self.refresh(id);
        self.tire(id, start.exhaustion.min(FATAL_EXHAUSTION).into());
        self.intoxicate(id, start.intoxicated);
        self.drink(id, start.drinks);
        start.conditions.iter().for_each(|&condition| self.inflict(id, condition, None, 0));
        self.add_stacks(id, start.bleed_stacks, None);
        self.settle_cowering(id);
    }
}
