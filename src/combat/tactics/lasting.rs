//! What a lasting effect is expected to be worth on an actual creature, in hit points.

use crate::{
    combat::{Effect, Fight, Id, ranks::Opposition},
    rules::{Ability, Condition},
    scenario::{Infliction, InflictionId, Stance},
};

/// The damage that forces one save to keep concentrating, in round figures.
const A_BLOW: f32 = 12.0;
/// How many rounds an escape is good for, from one who can take hold again.
const A_RESPITE: f32 = 0.5;

impl Fight<'_> {
    /// `fails` is the target's chance of failing the save, for an effect that it repeats.
    pub(super) fn harm_of_effect(&self, user: Id, target: Id, what: InflictionId, fails: f32) -> f32 {
        let (infliction, worth) = (&self.encounter[what], &self.plan.appraisal[what]);
        if self.is_immune_to(target, infliction, Some(user)) {
            return 0.0;
        }
        let is_levelled = !infliction.conditions.is_disjoint(Condition::Exhaustion | Condition::Intoxicated);
        if !is_levelled && self.has_named(target, infliction.name) {
            let has_a_second_fear = infliction.conditions.contains(Condition::Frightened)
                && fails < 1.0
                && !self.has(target, Condition::Cowering)
                && self.would_cower(target, user, i32::MAX);
            return if has_a_second_fear {
                self.threat(target) * (fails - 0.2).max(0.0) / fails.max(0.05)
            } else {
                0.0
            };
        }
        if target == user && worth.is_for_this_turn && self.is_own_turn(user) && self.state.turn.action_spent {
            return 0.0;
        }
        let shaken_off = if infliction.repeat_save.is_empty() { f32::MAX } else { 1.0 / (1.05 - fails) };
        let attention = self.attention(user, target);
        let survives = if self.allied(user, target) {
            f32::MAX
        } else {
            0.5 + self.hp[target].current as f32 / attention.max(self.threat(user))
        };
        let kept = if infliction.concentration { self.rounds_of_concentration(user) } else { f32::MAX };
        let rounds = worth.rounds.min(self.horizon(user)).min(shaken_off).min(survives).min(kept);
        let next_stage: f32 =
            infliction.then.iter().map(|&next| fails * self.harm_of_effect(user, target, next, fails)).sum();
        let each_round = worth.stated.unwrap_or_else(|| self.harm_each_round(user, target, what, attention));
        next_stage + each_round * if infliction.then.is_empty() { rounds } else { rounds.min(1.0) }
    }

    fn harm_each_round(&self, user: Id, target: Id, what: InflictionId, attention: f32) -> f32 {
        let (worth, profile) = (&self.plan.appraisal[what], &self.plan.appraisal[self.identity[target].creature]);
        let is_out_already = self.has(target, Condition::Incapacitated);
        let must_walk = profile.range <= profile.reach
            && self.state.on_grid
            && (self.allied(user, target) || !self.is_within(user, target, profile.reach + 1));
        let hindrance = worth.offense + if must_walk { worth.mobility } else { 0.0 };
        let offense = if is_out_already {
            0.0
        } else {
            hindrance.max(-1.0) * if hindrance > 0.0 { profile.attacking } else { profile.threat }
                + worth.each_hit * profile.hits
                + (worth.new_routine - profile.threat).max(0.0)
        };
        let silenced = if worth.silences && profile.casts && !is_out_already { 0.6 * profile.threat } else { 0.0 };
        worth.exposure * attention + silenced - 0.85 * offense.max(0.0) - offense.min(0.0) - worth.each_round
    }

    /// About how long a caster will keep its Concentration and its feet, if it lives by its attacks in melee.
    pub(super) fn rounds_of_concentration(&self, id: Id) -> f32 {
        let profile = &self.plan.appraisal[self.identity[id].creature];
        if !self.identity[id].habits.in_melee || profile.attacking < 0.5 * profile.threat {
            return f32::MAX;
        }
        let fails = ((9 - self.creature(id).saves[Ability::Con]) as f32 / 20.0).clamp(0.05, 1.0);
        let lapses = self.attention(id, id) * (fails / A_BLOW + 1.0 / self.hp[id].current.max(1) as f32);
        1.0 + 1.5 / lapses.max(0.1)
    }

    /// The damage each round that is likely to be aimed at a creature, leaving out the user's own.
    #[inline(always)]
    fn attention(&self, user: Id, target: Id) -> f32 {
        if !self.filing[target].present {
            return 0.0;
        }
        let Opposition { threat, standing: count, .. } = self.opposition(target);
        if self.allied(user, target) {
            let in_front = if self.creature(target).stance == Stance::Melee { 1.3 } else { 0.7 };
            in_front * threat / self.own_ranks(target).standing.max(1) as f32
        } else {
            (threat - self.threat(user)).clamp(0.0, 3.0 * threat.max(0.0) / count.max(1) as f32)
        }
    }

    /// How good it would be for a creature to be rid of the effects that `picks` accepts.
    pub(super) fn value_of_ending(&self, id: Id, picks: impl Fn(&Infliction) -> bool) -> f32 {
        let picked = self.effects[id].iter().filter(|effect| picks(&self.encounter[effect.infliction]));
        let burden = |effect: &Effect| {
            let (worth, threat) = (&self.plan.appraisal[effect.infliction], self.threat(id));
            let will_return =
                self.encounter[effect.infliction].holds_on() && effect.source.is_some_and(|by| self.is_able(by));
            let rounds = worth.rounds.min(self.horizon(id) - 0.5).min(if will_return { A_RESPITE } else { f32::MAX });
            (worth.exposure * self.attention(id, id) - worth.offense.max(-1.0) * threat - worth.each_round) * rounds
        };
        picked.map(burden).sum()
    }

    pub(super) fn value_of_dodging(&self, id: Id) -> f32 {
        if self.is_dodging(id) || self.status[id].speed == 0 { 0.0 } else { 0.3 * self.attention(id, id) }
    }
}
