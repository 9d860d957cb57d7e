//! What an action is expected to be worth against an actual target, in hit points.
//!
//! Damage counts one for one, a little more against those who deal much and have little left. Stopping a creature
//! counts the damage that it would have dealt, and helping one the damage that it will add or be spared.

use crate::{
    combat::{Fight, Id, Life, guard::Scene},
    rules::{Condition, DamageType, Feature},
    scenario::{ActionId, After, Consequence, Cue, Payload, PayloadId, RollFact, Trigger},
};

/// The most rounds ahead that tactics look.
pub(super) const FORESIGHT: f32 = 4.0;
/// How many rounds of an enemy's damage it is worth to fell it.
const A_KILL: f32 = 2.5;
/// How much worse it is to harm a friend than it is good to harm an enemy.
const FRIENDLY_FIRE: f32 = 2.0;

/// The chances that a payload lands and that its dice are doubled, and what is left of its damage if it does not land.
#[derive(Clone, Copy)]
struct Chances {
    lands: f32,
    critical: f32,
    otherwise: f32,
}

/// Damage is worth more than its face value against an enemy that deals much and has little left, and more again if it
/// is likely to drop it.
#[inline(always)]
pub(super) fn worth_of_damage(damage: f32, hp: f32, threat: f32) -> f32 {
    let (priority, felled) = (0.7 + 0.9 * threat / (threat + 0.3 * hp), (1.5 - hp / damage).clamp(0.0, 1.0));
    damage.min(hp) * priority + felled * threat * A_KILL
}

/// The most that damage could be worth against anyone with at least `hp` and at most `threat`.
#[inline(always)]
pub(super) fn most_worth_of_damage(damage: f32, hp: f32, threat: f32) -> f32 {
    worth_of_damage(damage, hp, threat).max(worth_of_damage(damage, hp.max(damage), threat))
}

impl Fight<'_> {
    /// The damage that a creature is expected to deal in a round.
    #[inline(always)]
    pub(in crate::combat) fn threat(&self, id: Id) -> f32 {
        self.identity[id].habits.threat
    }

    /// How many more rounds the fight is expected to matter for.
    #[inline(always)]
    pub(super) fn horizon(&self, id: Id) -> f32 {
        if !self.filing[id].present {
            return FORESIGHT;
        }
        (self.opposition(id).hp as f32 / self.own_ranks(id).threat.max(1.0)).clamp(1.0, FORESIGHT)
    }

    #[inline(always)]
    pub(in crate::combat) fn value(&self, actor: Id, id: ActionId, target: Id) -> f32 {
        self.value_at(actor, id, target, i32::MAX)
    }

    /// The value of one strike of an action, once the actor is `within` so many squares of the target.
    #[inline(never)]
    pub(super) fn value_at(&self, actor: Id, id: ActionId, target: Id, within: i32) -> f32 {
        let action = &self.encounter[id];
        let Some(payload) = action.payload.filter(|_| !self.is_proof_against(target, id)) else { return 0.0 };
        let mut scene = self.scene_of(actor, id, target);
        let mut chances = Chances { lands: 1.0, critical: 0.0, otherwise: 0.0 };
        let mut extra = 0.0;
        if let Some(attack) = &action.attack {
            let closes_in = self.state.on_grid && action.reach.is_some_and(|reach| within <= reach);
            if closes_in {
                scene.facts = (scene.facts - RollFact::Ranged) | RollFact::Melee;
            }
            let gap = self.gap(actor, target);
            scene.approach = gap - gap.min(within);
            let odds = self.attack_odds_at(action, attack, target, &scene, gap.min(within));
            let (edge, critical) =
                (odds.edge(), 0.05 * f32::from(1 + self.status[actor].wider_critical.max(odds.wider_critical)));
            let lands =
                edge.chance(odds.single_chance(attack.bonus, self.status[target].ac).clamp(critical.min(0.95), 0.95));
            let is_helpless = self.has_feature(target, Feature::Helpless) && scene.facts.contains(RollFact::Melee);
            let is_proof = self.has_feature(target, Feature::MagicProof) && action.spell.is_some();
            let critical = if is_helpless { lands } else { edge.chance(critical) };
            chances = Chances {
                lands: if is_proof { 0.0 } else { lands },
                critical: if is_proof { 0.0 } else { critical },
                otherwise: if attack.half_on_miss { 0.5 } else { 0.0 },
            };
            scene.add_edge(edge);
            if self.status[actor].triggers.contains(Trigger::Hit) {
                extra = self.damage_from_triggers(&scene);
            }
        }
        let harm = self.harm(&scene, target, payload, chances, extra);
        match self.allied(actor, target) {
            false => harm,
            true if harm > 0.0 => -FRIENDLY_FIRE * harm,
            true => -harm,
        }
    }

    /// The damage that free triggers would add to a hit, be they its own or granted.
    #[inline(never)]
    fn damage_from_triggers(&self, scene: &Scene) -> f32 {
        let added = |id: ActionId, source| {
            let damage = self.plan.appraisal[id].added_to_a_hit;
            let applies =
                || self.can_pay(scene.user, id) && self.allows(&self.encounter[id].when, &Scene { source, ..*scene });
            if damage > 0.0 && applies() { damage } else { 0.0 }
        };
        let own: f32 = self.creature(scene.user).triggers.iter().map(|&id| added(id, None)).sum();
        own + self.sum_over_granted(scene.user, added)
    }

    /// The most that they could add.
    #[inline(always)]
    pub(super) fn most_added_to_a_hit(&self, id: Id) -> f32 {
        self.identity[id].habits.added_to_a_hit
            + self.sum_over_granted(id, |action, _| self.plan.appraisal[action].added_to_a_hit)
    }

    #[inline(always)]
    fn sum_over_granted(&self, id: Id, added: impl Fn(ActionId, Option<Id>) -> f32) -> f32 {
        let mut sum = 0.0;
        if self.status[id].grants {
            std::hint::cold_path();
            self.all_traits(id, |each, source| each.actions.iter().for_each(|&action| sum += added(action, source)));
        }
        sum
    }

    /// How bad a payload is expected to be for its target; less than 0 if it is good.
    #[inline(always)]
    fn harm(&self, scene: &Scene, target: Id, id: PayloadId, mut chances: Chances, extra: f32) -> f32 {
        let (payload, user) = (&self.encounter[id], scene.user);
        let mut fails = 1.0;
        if let Some(save) = &payload.save {
            if self.is_inured(target, payload, user) {
                return 0.0;
            }
            fails = 1.0
                - match self.save_odds(&self.save_of(payload, save, scene), &scene.reversed(target)) {
                    Err(passes) => f32::from(u8::from(passes)),
                    Ok(odds) => odds.edge().chance(odds.single_chance(
                        self.creature(target).saves[save.ability],
                        save.dc + scene.action.map_or(0, |id| i32::from(self.dc_shift(user, id))),
                    )),
                };
            let otherwise =
                if payload.half_on_success && !self.evades(target, payload) { 0.5 * chances.lands } else { 0.0 };
            chances = Chances { lands: chances.lands * fails, critical: 0.0, otherwise };
        }

        let (mut damage, mut harm) = (extra + self.damage_through(scene, target, payload), 0.0);
        let resists = payload.save.is_some()
            && self.creature(target).legendary_resistance.is_some_and(|pool| self.pools[target][pool].left > 0);
        let sticks = chances.lands * if resists { 0.3 } else { 1.0 };
        for result in &payload.results {
            harm += sticks * self.harm_of_result(scene, target, result, fails);
        }
        for rider in &payload.riders {
            if !self.allows(&rider.when, scene) {
                continue;
            }
            let lands = match rider.after {
                After::Landed => chances.lands,
                After::Avoided => 1.0 - chances.lands,
                After::Either => 1.0,
            };
            if rider.instead {
                damage = extra;
            }
            let on = if rider.on_user { user } else { target };
            let added = self.harm_of_rider(scene, on, rider.payload, lands);
            harm += if self.allied(on, target) { added } else { -added };
        }
        if damage != 0.0 {
            let share = chances.lands + 0.6 * chances.critical;
            let halved = if chances.otherwise > 0.0 {
                (1.0 - chances.lands) * self.harm_of_damage(scene, target, damage * chances.otherwise)
            } else {
                0.0
            };
            harm += share * self.harm_of_damage(scene, target, damage) + halved;
        }
        harm
    }

    #[inline(never)]
    fn harm_of_rider(&self, scene: &Scene, target: Id, id: PayloadId, lands: f32) -> f32 {
        self.harm(scene, target, id, Chances { lands, critical: 0.0, otherwise: 0.0 }, 0.0)
    }

    /// A payload's average damage after the target's modifiers, with what Bleeding and stopped regeneration add.
    #[inline(always)]
    fn damage_through(&self, scene: &Scene, target: Id, payload: &Payload) -> f32 {
        let mut total = 0.0;
        for &(kind, mean) in &payload.mean_damage {
            let kind = kind.unwrap_or(DamageType::Slashing);
            let is_special = kind == DamageType::Bleed
                || self.identity[target].habits.has_odd_flesh
                || self.modifiers[target].0.bear_on(kind);
            total += if is_special { self.special_damage(scene, target, kind, mean) } else { mean };
        }
        total
    }

    #[inline(never)]
    fn special_damage(&self, scene: &Scene, target: Id, kind: DamageType, mean: f32) -> f32 {
        let (creature, magical) = (self.creature(target), scene.facts.contains(RollFact::Magical));
        let mut through = self.modifiers[target].0.expected(kind, mean, magical, &self.encounter.rules);
        if creature.heals_from.contains(kind) {
            through = -mean;
        } else if kind == DamageType::Bleed && !self.status[target].immune.contains(Condition::Bleeding) {
            through *= 1.0 + self.horizon(scene.user).min((through + 1.0) / 2.0);
        }
        if let Some(regeneration) = creature.regeneration {
            let sears = regeneration.stopped_by.contains(kind) && through > 0.0 && !self.vitality[target].seared;
            through = if self.vitality[target].life == Life::Regenerating { 0.0 } else { through }
                + if sears { regeneration.hp as f32 } else { 0.0 };
        }
        through
    }

    #[inline(always)]
    fn harm_of_damage(&self, scene: &Scene, target: Id, damage: f32) -> f32 {
        let hp = (self.hp[target].current + self.temp_hp[target].0) as f32;
        match self.vitality[target].life {
            Life::Up if damage < 0.0 => return damage,
            Life::Up => {}
            Life::Regenerating => return 3.0 * damage,
            _ if self.allied(scene.user, target) => return 0.5 * self.worth_of_a_life(target),
            _ => return if self.side(scene.user).finish_downed { 1.5 * damage } else { 0.0 },
        }
        let would_wake = self.status[target].cues.contains(Cue::Damage) && self.has(target, Condition::Incapacitated);
        let urgency = match self.filing[target].standing {
            false => 0.1,
            true if would_wake => 0.3,
            true => 1.0,
        };
        urgency * worth_of_damage(damage, hp, self.threat(target))
    }

    #[inline(never)]
    fn harm_of_result(&self, scene: &Scene, target: Id, result: &Consequence, fails: f32) -> f32 {
        let (user, hp, life) = (scene.user, self.hp[target], self.vitality[target].life);
        let is_limited = scene.action.is_some_and(|action| self.encounter[action].is_limited());
        let is_a_delay = || {
            let at_once = scene.action.map_or(1, |action| self.encounter[action].targets);
            !self.allied(user, target) && self.would_empty_the_field(user, at_once)
        };
        match result {
            Consequence::Revive(..) if life == Life::Dead => -self.worth_of_a_life(target),
            _ if life == Life::Dead => 0.0,
            Consequence::Heal(dice) => -self.good_of_healing(scene, target, dice.mean() as f32, is_limited),
            Consequence::HealFrom(pool) => {
                let left = self.pools[user].0.get(pool.index()).map_or(0, |stock| i32::from(stock.left));
                -self.good_of_healing(scene, target, left.min(hp.missing()) as f32, true)
            }
            Consequence::TempHp(dice, _) if life == Life::Up => {
                -0.5 * (dice.mean() as f32 - 2.0 * self.temp_hp[target].0 as f32).max(0.0)
            }
            Consequence::LoseHp(dice) if life == Life::Up => self.harm_of_damage(scene, target, dice.mean() as f32),
            Consequence::ChangeMaxHp(dice) => -0.3 * dice.mean() as f32,
            Consequence::Cure(name) if name.condition() == Some(Condition::Bleeding) => -self.blood_to_lose(target),
            Consequence::Cure(name) if name.condition() == Some(Condition::Exhaustion) => {
                -0.3 * self.threat(target) * f32::from(self.exhaustion[target].0.min(1))
            }
            Consequence::Cure(name) => -self.value_of_ending(target, |infliction| self.is_named(infliction, *name)),
            Consequence::Dispel(_) => {
                let unsettles = self.is_concentrating(target) && !self.allied(user, target);
                f32::from(u8::from(unsettles)) * self.threat(target)
                    - self.value_of_ending(target, |infliction| infliction.ongoing_spell().is_some())
            }
            Consequence::Distract if self.is_concentrating(target) => self.threat(target),
            Consequence::Inflict(what)
                if self.encounter[*what].features.contains(Feature::Banished) && is_a_delay() =>
            {
                0.0
            }
            Consequence::Inflict(what) if life == Life::Up => self.harm_of_effect(user, target, *what, fails),
            Consequence::Shove(squares) | Consequence::Teleport(squares)
                if self.state.on_grid && !self.allied(user, target) =>
            {
                0.02 * self.threat(target) * squares.abs().min(6) as f32
            }
            Consequence::Kill | Consequence::Drop => self.harm_of_damage(scene, target, 2.0 * hp.current.max(1) as f32),
            Consequence::Stabilize if matches!(life, Life::Dying { .. }) && !self.has(target, Condition::Bleeding) => {
                -self.peril(target).powi(2) * self.worth_of_a_life(target)
            }
            Consequence::Restore(pool, amount) => {
                let missing = self.pools[user]
                    .0
                    .get(pool.index())
                    .zip(self.creature(user).pools.get(pool.index()))
                    .map_or(0, |(stock, pool)| pool.size - stock.left);
                f32::from(missing.min(*amount)) * if self.allied(user, target) { -2.0 } else { 2.0 }
            }
            Consequence::FollowUp(step) => {
                let best = step.options.iter().map(|&option| self.plan.appraisal[option].damage).fold(0.0, f32::max);
                0.5 * best * if self.allied(user, target) { -1.0 } else { 1.0 }
            }
            _ => 0.0,
        }
    }

    /// Healing is worth most to the fallen, something to the Bloodied, and a limited use is not spent on a scratch.
    fn good_of_healing(&self, scene: &Scene, target: Id, amount: f32, is_limited: bool) -> f32 {
        let hp = self.hp[target];
        if !self.can_regain(target) || amount <= 0.0 {
            return 0.0;
        }
        let useful = amount.min(hp.missing() as f32);
        let stanched =
            if scene.facts.contains(RollFact::Magical) { self.blood_to_lose(target).min(hp.max as f32) } else { 0.0 };
        stanched
            + match hp.percent() {
                _ if hp.current == 0 => {
                    useful + 1.5 * self.threat(target) + self.peril(target) * self.worth_of_a_life(target)
                }
                0..=25 => 0.9 * useful,
                26..=50 => 0.5 * useful,
                _ if is_limited => 0.0,
                _ => 0.2 * useful,
            }
    }
}
