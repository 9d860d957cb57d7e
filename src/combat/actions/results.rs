//! What a payload does besides damage.

use super::{Act, Task};
use crate::{
    combat::{Blow, Cause, Event, Fight, Id, Life},
    dice::Dice,
    rules::{Feature, Skill},
    scenario::{Consequence, PayloadId},
};

impl Fight<'_> {
    pub(super) fn apply_results(&mut self, act: Act, payload: PayloadId) {
        let (user, target) = (act.actor, act.target.unwrap_or(act.actor));
        let (magical, blow) =
            (self.encounter[act.action].magical, Blow { by: Some(user), cause: Cause::Action(act.action) });
        let was_up = self.hp[target].current > 0;
        for result in &self.encounter[payload].results {
            let life = self.vitality[target].life;
            match result {
                Consequence::Revive(dice, dc) if life == Life::Dead => {
                    if dc.is_none_or(|dc| self.check(user, Skill::Medicine, dc, self.vitality[target].soul_wound)) {
                        let hp = self.roll(dice);
                        self.revive(target, hp);
                    }
                }
                Consequence::Restore(pool, amount)
                    if self.encounter[act.action].owner == Some(self.identity[user].creature) =>
                {
                    let stock = &mut self.pools[user][*pool];
                    stock.left = (stock.left + amount)
                        .min(self.encounter[self.identity[user].creature].pools[pool.index()].size);
                }
                Consequence::FollowUp(step) => {
                    let pinned = self.filing[target].in_play && self.hp[target].current > 0 && target != user;
                    if let Some(choice) = self
                        .choose_among(user, step, pinned.then_some(target))
                        .or_else(|| self.choose_among(user, step, None))
                    {
                        self.state.agenda.push(Task::Take(Act {
                            action: choice.action,
                            target: Some(choice.target),
                            part: true,
                            pinned: false,
                            single: false,
                            ..act
                        }));
                    }
                }
                _ if life == Life::Dead => {}
                Consequence::Revive(..) | Consequence::Restore(..) => {}
                Consequence::ChangeMaxHp(dice) => {
                    let change = self.roll(dice);
                    self.vitality[target].last_blow.get_or_insert(blow);
                    self.change_max_hp(target, change);
                }
                Consequence::LoseHp(dice) if life == Life::Up => {
                    let amount = self.roll(dice);
                    self.lose_hp(target, amount, Blow { by: act.source.or(blow.by), ..blow });
                }
                Consequence::LoseHp(_) => {}
                Consequence::Heal(dice) => {
                    let amount = self.roll_healing(target, dice);
                    self.heal(target, amount, magical);
                }
                Consequence::HealFrom(pool) => {
                    if self.encounter[act.action].owner == Some(self.identity[user].creature) && self.can_regain(target)
                    {
                        let amount = self.hp[target].missing().max(1).min(self.pools[user][*pool].left.into());
                        self.pools[user][*pool].left -= amount as u16;
                        self.heal(target, amount, magical);
                    }
                }
                Consequence::TempHp(dice, replace) => {
                    let offered = self.roll(dice);
                    self.offer_temp_hp(target, offered, *replace);
                }
                Consequence::Cure(name) => self.cure(target, *name),
                Consequence::Dispel(dispel) => self.dispel(user, target, *dispel),
                Consequence::Distract => self.break_concentration(target),
                Consequence::Inflict(what) => {
                    // What a granted action inflicts lasts by the Concentration of whoever granted it.
                    let source = act.source.filter(|_| self.encounter[*what].concentration).unwrap_or(user);
                    self.inflict(target, *what, Some(source), act.dc_shift);
                }
                Consequence::Shove(squares) => self.shove(target, user, *squares),
                Consequence::Teleport(squares) => self.teleport_other(target, user, *squares),
                Consequence::Kill => {
                    if self.wards_off(target, user).is_none() {
                        self.kill(target, blow);
                    }
                }
                Consequence::Drop if life == Life::Up => match self.wards_off(target, user) {
                    Some(hp) => {
                        self.set_hp(target, hp);
                        self.note(Event::Endured { who: target, hp });
                    }
                    None => self.drop_to_zero(target, blow, 0),
                },
                Consequence::Drop => {}
                Consequence::Stabilize => self.stabilize(target),
            }
        }
        self.settle_cowering(target);
        if was_up && self.hp[target].current == 0 {
            self.answer_drop(self.scene_of(user, act.action, target).reversed(target), act.depth);
        }
    }

    fn roll_healing(&mut self, target: Id, dice: &Dice) -> i32 {
        if self.has_feature(target, Feature::MaximumHealing) { dice.most() } else { self.roll(dice) }
    }
}
