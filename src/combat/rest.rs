//! What happens between fights: time, rests, and the party tending its own.

use super::{Event, Fight, Id, Life, TempHp, actions::Act, ranks::SHORTLIST};
use crate::{
    rules::{Ability, Denied},
    scenario::{ActionId, Expiry, On, Per, Regeneration, Rest, SideId, Tactics, Trigger},
};

/// Between fights, daily healing goes only to those below this share of their hit points.
const WORTH_A_SPELL: f32 = 0.6;
/// The most healing actions that one creature takes between two fights.
const MOST_HEALS: usize = 50;

impl Fight<'_> {
    pub(super) fn rest(&mut self, rest: Rest) {
        self.pass_time(if rest == Rest::Long { 8 } else { 1 }, Some(rest));
    }

    pub(super) fn pass_time(&mut self, hours: u16, rest: Option<Rest>) {
        let (encounter, stage) = (self.encounter, self.state.stage);
        let present = encounter.side_ids().filter(|&side| hours > 0 && encounter.joins_at(side) <= stage);
        for place in present.flat_map(|side| encounter[side].roster.clone()) {
            let id = Id(self.state.base + place as u32);
            if self.vitality[id].life == Life::Dead {
                continue;
            }
            // A rest does nothing for a creature that begins it at 0 hit points.
            let rest = rest.filter(|_| self.vitality[id].life == Life::Up).filter(|&rest| {
                !self.status[id].denied.contains(if rest == Rest::Long { Denied::LongRest } else { Denied::ShortRest })
            });
            self.stop_bleeding(id);
            self.end_effects(id, |effect, infliction| match infliction.expiry {
                Expiry::Hours(_) => {
                    effect.moments_left = effect.moments_left.saturating_sub(hours);
                    effect.moments_left == 0
                }
                expiry => expiry == Expiry::Rest(Rest::Short),
            });
            self.come_round(id, hours);
            self.sober_up(id, hours);
            match rest {
                Some(Rest::Short) => self.short_rest(id),
                Some(Rest::Long) => self.long_rest(id),
                None => {}
            }
        }
    }

    /// The dying settle their fate, the stable wake after 1d4 hours, and those who regenerate are whole again.
    fn come_round(&mut self, id: Id, hours: u16) {
        while matches!(self.vitality[id].life, Life::Dying { .. }) {
            self.death_save(id);
        }
        if self.vitality[id].life == Life::Stable {
            let wait = self.vitality[id].wakes_in.unwrap_or_else(|| self.state.dice.die(4));
            self.vitality[id].wakes_in = Some(wait.saturating_sub(hours));
            if wait <= hours {
                self.heal(id, 1, false);
            }
        }
        let regenerates = |regeneration: Regeneration| regeneration.from_zero || self.hp[id].current > 0;
        if self.creature(id).regeneration.is_some_and(regenerates) {
            self.heal(id, self.hp[id].missing(), false);
        }
    }

    fn short_rest(&mut self, id: Id) {
        self.spend_hit_dice(id);
        for (stock, pool) in self.pools[id].0.iter_mut().zip(&self.encounter[self.identity[id].creature].pools) {
            stock.left = if pool.per == Per::Day { (stock.left + pool.short_rest).min(pool.size) } else { pool.size };
        }
        self.state.used.clear();
        self.state.used_riders.clear();
        self.fire(id, Trigger::ShortRest, self.scene(id), 0);
        self.finish_agenda();
    }

    /// One die at a time, while most of a die would be of use.
    fn spend_hit_dice(&mut self, id: Id) {
        let creature = self.creature(id);
        let (Some(pool), Some(dice)) = (creature.hit_dice_left, &creature.hit_dice) else { return };
        let (sides, bonus) = (dice.terms[0].sides, creature.modifiers[Ability::Con]);
        let average = (i32::from(sides + 1) / 2 + bonus).max(1);
        while self.pools[id][pool].left > 0 && self.can_regain(id) && 4 * self.hp[id].missing() >= 3 * average {
            self.pools[id][pool].left -= 1;
            let face = self.state.dice.die(sides);
            self.note(Event::Die { sides, face });
            self.heal(id, (i32::from(face) + bonus).max(1), false);
        }
    }

    fn long_rest(&mut self, id: Id) {
        self.end_effects(id, |_, infliction| matches!(infliction.expiry, Expiry::Rest(_)) || infliction.hidden);
        self.change_max_hp(id, -self.hp[id].changed);
        self.heal(id, self.hp[id].missing(), false);
        self.temp_hp[id] = TempHp(0);
        self.recover_from_exhaustion(id);
        let creature = self.creature(id);
        for (index, (stock, pool)) in self.pools[id].0.iter_mut().zip(&creature.pools).enumerate() {
            // A Healer's Kit is supplies: sleep does not refill it.
            if creature.healers_kit.is_none_or(|kit| kit.index() != index) {
                stock.left = pool.size;
            }
        }
    }

    /// Before a later fight, a side heals its own: the fallen first, then whoever is worst off.
    pub(super) fn tend(&mut self, side: SideId) {
        let heals = |fight: &Self, action: ActionId, patient: Id| {
            let (hp, amount) = (fight.hp[patient], fight.plan.appraisal[action].healing);
            let worthwhile = (hp.current as f32) < WORTH_A_SPELL * hp.max as f32 && amount < 1.5 * hp.missing() as f32;
            let wanted = hp.current == 0 || worthwhile || (!fight.encounter[action].is_limited() && hp.missing() > 0);
            amount > 0.0 && fight.can_regain(patient) && wanted
        };
        // A scripted list says nothing of the time between fights.
        if self.encounter[side].tactics == Tactics::Best {
            self.minister(side, heals);
        }
    }

    pub(super) fn raise_the_dead(&mut self, side: SideId) {
        if self.ids(self.encounter[side].roster.clone()).all(|id| self.vitality[id].life != Life::Dead) {
            return;
        }
        self.minister(side, |fight, action, patient| {
            fight.plan.appraisal[action].revives && fight.vitality[patient].life == Life::Dead
        });
    }

    /// Each member in turn uses its first action that `helps` a neighbour in the roster, until none does.
    fn minister(&mut self, side: SideId, helps: impl Fn(&Self, ActionId, Id) -> bool) {
        let places = self.encounter[side].roster.clone();
        for healer in self.ids(places.clone()) {
            let first = self.place(healer).saturating_sub(SHORTLIST).max(places.start);
            let neighbours = first..(first + 2 * SHORTLIST).min(places.end);
            for _ in 0..MOST_HEALS {
                self.state.serial += 1;
                self.state.used.clear();
                self.state.used_riders.clear();
                let options = self.creature(healer).choices.iter().filter(|&&action| {
                    self.encounter[action].on != On::Enemy
                        && self.is_able(healer)
                        && self.can_pay(healer, action)
                        && self.fits_the_pace(healer, action)
                });
                let pairs =
                    options.flat_map(|&action| self.ids(neighbours.clone()).map(move |patient| (action, patient)));
                let useful = pairs.filter(|&(action, patient)| {
                    let in_scope = self.encounter[action].on == On::Ally || patient == healer;
                    in_scope && helps(self, action, patient) && self.guard_allows(healer, action, patient)
                });
                let Some((action, patient)) = useful.min_by_key(|&(_, patient)| self.hp[patient].percent()) else {
                    break;
                };
                self.take(Act::new(healer, action, Some(patient)).pinned());
                self.finish_agenda();
            }
        }
    }
}
