//! When creatures spend their action on the wounded, the sleeping, or breaking free.

use smallvec::SmallVec;

use super::Choice;
use crate::{
    combat::{
        Aid, Effect, Fight, Id, Life,
        actions::{Act, Task},
        ranks::{List, SHORTLIST, Shortlist},
    },
    rules::{Condition, Feature, Kind, Skill},
    scenario::{Cost, Cue, FEET, FirstAid, On},
};

/// The chance of dying at which `wise` aid is given to the dying in the middle of a fight.
const GRAVE: f32 = 0.5;
/// What tactics take a life to be worth, in hit points, beyond the creature's own maximum.
const A_LIFE: f32 = 20.0;
/// The share of that which an ordinary NPC's life is worth to its side.
const AN_EXTRA: f32 = 0.15;
/// The share of a round's damage that it costs to stop instead of closing in.
const A_DELAY: f32 = 0.5;

impl Fight<'_> {
    /// First aid that comes before anything else, and all care after the decision.
    #[inline(always)]
    pub(super) fn see_to_the_wounded(&mut self, actor: Id) -> bool {
        !self.own_ranks(actor).lists[List::Ailing].is_empty()
            && !self.identity[actor].object
            && self.tend_the_ailing(actor)
    }

    #[inline(never)]
    fn tend_the_ailing(&mut self, actor: Id) -> bool {
        let (policy, is_over) = (self.side(actor).first_aid, self.state.verdict.is_some());
        let is_urgent = policy == FirstAid::Always || (policy == FirstAid::Wise && !self.is_thrifty(actor));
        if !is_over && !is_urgent {
            return false;
        }
        let patients = self.patients(actor, if is_over || policy == FirstAid::Always { 0.0 } else { GRAVE });
        if is_over && policy != FirstAid::Always && self.heal_after_the_fight(actor, &patients) {
            return true;
        }
        let could_help =
            |patient| self.aid_needed(patient).is_some_and(|aid| self.chance_to_aid(actor, patient, aid) > 0.0);
        let is_due = |&patient: &Id| is_over || policy == FirstAid::Always || could_help(patient);
        let due: Shortlist = patients.iter().copied().filter(|_| policy != FirstAid::Never).filter(is_due).collect();
        if self.has_time_for(actor, Cost::Action)
            && due
                .iter()
                .any(|&patient| self.aid_needed(patient).is_some_and(|aid| self.go_to_aid(actor, patient, aid)))
        {
            return true;
        }
        is_over
            && (self.heal_after_the_fight(actor, &patients)
                || (self.state.on_grid
                    && !due.is_empty()
                    && !self.state.turn.action_spent
                    && !std::mem::replace(&mut self.state.turn.settled, true)
                    && self.head_for(actor, &due[..1], 1)))
    }

    /// The ailing of its side who are in at least so much peril, the worst off first.
    fn patients(&self, actor: Id, least_peril: f32) -> Shortlist {
        let mut cases = SmallVec::<[(f32, Id); SHORTLIST]>::new();
        for &id in &self.ailing_friends(actor) {
            let peril = self.peril(id);
            if peril >= least_peril && self.aid_needed(id).is_some() && self.can_affect(actor, id) {
                cases.push((peril, id));
            }
        }
        cases.sort_by(|a, b| b.0.total_cmp(&a.0));
        cases.iter().map(|&(_, id)| id).collect()
    }

    /// Roughly the chance that a creature dies within a turn or two if nobody helps it.
    pub(super) fn peril(&self, id: Id) -> f32 {
        let (vitality, bleeding) = (&self.vitality[id], self.blood_to_lose(id));
        match vitality.life {
            Life::Dying { .. } | Life::Stable if bleeding > 0.0 => 0.95,
            Life::Dying { failures, .. } => {
                let handicap = 0.08 * f32::from(self.exhaustion[id].0) + if vitality.soul_wound { 0.25 } else { 0.0 };
                ([0.15, 0.35, 0.65, 1.0][usize::from(failures)] + handicap).min(0.9)
            }
            Life::Up if bleeding >= (self.hp[id].current + self.temp_hp[id].0) as f32 => 0.6,
            _ => 0.1 * (bleeding / self.hp[id].max.max(1) as f32).min(1.0),
        }
    }

    pub(super) fn worth_of_a_life(&self, id: Id) -> f32 {
        (A_LIFE + self.hp[id].max as f32) * if self.is_an_extra(id) { AN_EXTRA } else { 1.0 }
    }

    fn is_an_extra(&self, id: Id) -> bool {
        self.encounter[self.identity[id].member].kind != Kind::Pc && !self.creature(id).death_saves
    }

    /// Returns whether the actor can get there this turn.
    fn go_to_aid(&mut self, actor: Id, patient: Id, aid: Aid) -> bool {
        if self.state.unreachable.contains(&patient) {
            return false;
        }
        let squares = if self.has_feature(actor, Feature::OneThing) { 0 } else { self.feet_left(actor) / FEET };
        let is_there = self.is_within_range(actor, patient, 1);
        let goes = is_there
            || (self.is_within(actor, patient, squares + 1)
                && self.find_way(actor, &[patient], 1, squares)
                && !self.is_too_risky(actor, patient));
        if goes {
            self.state.agenda.push(Task::Aid(patient, aid));
        }
        if goes && !is_there {
            self.set_out(actor);
        }
        goes
    }

    /// `wise` aid braves an opportunity attack on the way that was found only for a hero, and only while not Bloodied.
    fn is_too_risky(&self, actor: Id, patient: Id) -> bool {
        self.side(actor).first_aid == FirstAid::Wise
            && (self.hp[actor].is_bloodied() || self.is_an_extra(patient))
            && self.way_provokes(actor)
    }

    /// After the decision, healing goes to the dying, and to the Bleeding unless first aid will do.
    fn heal_after_the_fight(&mut self, actor: Id, patients: &[Id]) -> bool {
        let mut options = self.each_option(actor);
        options.retain(|&mut id| {
            self.encounter[id].on != On::Enemy && self.plan.appraisal[id].mends && self.is_open_now(actor, id)
        });
        options.sort_by(|a, b| self.plan.appraisal[*a].price.total_cmp(&self.plan.appraisal[*b].price));
        for &patient in patients {
            let can_wait = self.peril(patient) < 0.15 && self.side(actor).first_aid != FirstAid::Never;
            for &id in &options {
                let (action, appraisal) = (&self.encounter[id], &self.plan.appraisal[id]);
                let heals = appraisal.healing > 0.0 && self.can_regain(patient);
                let helps = if self.vitality[patient].life == Life::Up {
                    (heals && action.magical) || appraisal.stanches
                } else {
                    heals || !self.has(patient, Condition::Bleeding)
                };
                let is_for_them = action.on == On::Ally || patient == actor;
                let within = action.farthest().max(action.area.map_or(0, |area| area.size));
                let is_near = self.is_within_range(actor, patient, within)
                    || (!self.state.unreachable.contains(&patient)
                        && self.is_within(actor, patient, within + self.squares_before(actor, id)));
                if helps
                    && is_for_them
                    && is_near
                    && !(can_wait && action.is_limited())
                    && self.may_target(actor, id, patient)
                {
                    self.commit(Act::new(actor, id, Some(patient)), &Choice::new(id, patient, 0.0, within));
                    return true;
                }
            }
        }
        false
    }

    /// Spends the action on first aid, rousing a friend or breaking free, if that is worth more than `to_beat`.
    pub(super) fn has_a_better_use(&mut self, actor: Id, to_beat: f32) -> bool {
        let mut best: Option<(f32, Id, Aid)> = None;
        let least = if to_beat > 0.0 { to_beat } else { A_DELAY * (self.threat(actor) - 1.0) };
        let mut offer = |value: f32, patient, aid| {
            best = best.filter(|(most, ..)| *most >= value).or((value > least).then_some((value, patient, aid)))
        };
        let is_open = |patient: &Id| {
            !self.state.unreachable.contains(patient)
                && self.is_within(actor, *patient, 1 + self.feet_left(actor) / FEET)
        };
        if self.side(actor).first_aid == FirstAid::Wise
            && !self.own_ranks(actor).lists[List::Ailing].is_empty()
            && !self.identity[actor].object
        {
            for patient in self.patients(actor, GRAVE).into_iter().filter(is_open) {
                let Some(aid) = self.aid_needed(patient) else { continue };
                let saved = self.peril(patient) * self.worth_of_a_life(patient)
                    + self.blood_to_lose(patient).min(self.hp[patient].current as f32);
                if saved > least {
                    offer(self.chance_to_aid(actor, patient, aid) * saved, patient, aid);
                }
            }
        }
        if self.state.has_sleepers {
            let sleepers = self
                .friends(actor)
                .into_iter()
                .filter(|&id| id != actor && self.status[id].cues.contains(Cue::Help) && self.hp[id].current > 0);
            sleepers.filter(is_open).for_each(|id| {
                let worth = |effect| self.chance_to_help(actor, id, effect) * self.value_of_losing(id, effect);
                offer(self.effects[id].iter().map(worth).sum(), id, Aid::Rouse)
            });
        }
        if !self.effects[actor].is_empty() && self.struggle_if_worth(actor, best.map_or(to_beat, |(value, ..)| value)) {
            return true;
        }
        best.is_some_and(|(_, patient, aid)| self.go_to_aid(actor, patient, aid))
    }

    /// An action that has found no other use goes to the dying, however slight their danger.
    pub(super) fn stabilize_if_idle(&mut self, actor: Id) -> bool {
        !self.own_ranks(actor).lists[List::Down].is_empty()
            && self.side(actor).first_aid == FirstAid::Wise
            && !self.identity[actor].object
            && self.has_time_for(actor, Cost::Action)
            && self.patients(actor, 0.0).into_iter().any(|patient| {
                self.aid_needed(patient) == Some(Aid::Stabilize) && self.go_to_aid(actor, patient, Aid::Stabilize)
            })
    }

    fn chance_to_aid(&self, actor: Id, patient: Id, aid: Aid) -> f32 {
        let (dc, hampered) = self.aid_difficulty(patient, aid);
        if self.has_a_kit(actor) { 1.0 } else { self.chance_of_check(actor, Skill::Medicine, dc, hampered) }
    }

    pub(in crate::combat) fn chance_of_check(&self, who: Id, skill: Skill, dc: i32, hampered: bool) -> f32 {
        let mut odds = self.check_odds(who, skill);
        odds.disadvantage |= hampered;
        odds.edge().chance(odds.single_chance(self.creature(who).skills[skill], dc))
    }

    fn value_of_losing(&self, holder: Id, effect: &Effect) -> f32 {
        self.value_of_ending(holder, |infliction| std::ptr::eq(infliction, &self.encounter[effect.infliction]))
    }

    #[inline(never)]
    pub(super) fn struggle_if_worth(&mut self, actor: Id, to_beat: f32) -> bool {
        let ways_out = self.effects[actor].iter().filter_map(|effect| {
            let (chance, _) = self.way_out(actor, actor, effect)?;
            Some((*effect, chance * self.value_of_losing(actor, effect).max(0.01)))
        });
        let best = ways_out.filter(|(_, value)| *value > to_beat).max_by(|a, b| a.1.total_cmp(&b.1));
        best.map(|(effect, _)| self.struggle(actor, effect)).is_some()
    }
}
