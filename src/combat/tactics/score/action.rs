//! What one strike of an action is worth against an actual target.

use super::{
    Details, Outlook, Prospect,
    effect::{self, Caveat},
    life,
    prospect::{Chance, Other},
    target::{Target, Victim},
    weights::*,
};
use crate::{
    combat::{
        plan::List,
        state::{Id, Life, View, nearby::SHORTLIST},
        tactics::{
            context::{Context, Known, Neighbour},
            digest::{Digest, Role},
            forecasts::Shot,
            playbook::Playbook,
        },
        terms::{
            attack::Footing,
            effects,
            forecast::{Expected, Strike},
            save,
        },
    },
    rules::{Condition, Feature},
    scenario::{Action, Consequence, Payload},
};

/// What the forecasts of a strike by the actor have in common.
#[inline(always)]
pub fn key_of(cx: &mut Context, strike: &Strike) -> Digest {
    #[inline(never)]
    fn digest_the_actor(cx: &mut Context) -> Digest {
        *cx.known.digest.insert(Digest::of(cx.view, cx.book, cx.actor, Role::User))
    }
    cx.known.digest.unwrap_or_else(|| digest_the_actor(cx)).striking(cx.view, strike)
}

#[inline(never)]
pub fn value_from_here<'a>(cx: &mut Context<'_, 'a>, strike: &Strike<'a>, id: Id) -> f32 {
    let (key, target) = (key_of(cx, strike), Neighbour { id, gap: cx.view.gap(cx.actor, id) });
    value_if(cx, strike, key, target, i32::MAX, |_| true).unwrap_or(0.0)
}

/// The value of one strike, once its user has come `within` so many squares, if `is_open` accepts the target.
#[inline(always)]
pub fn value_if<'a>(
    cx: &mut Context<'_, 'a>,
    strike: &Strike<'a>,
    key: Digest,
    Neighbour { id: target, gap }: Neighbour,
    within: i32,
    is_open: impl FnOnce(&Target) -> bool,
) -> Option<f32> {
    let (view, book, user, near) = (cx.view, cx.book, cx.actor, gap.min(within));
    let known = cx.scratch.targets.get(view, book, cx.scratch.choice, user, target);
    if !is_open(known) {
        return None;
    }
    let footing = Footing::of(view, strike.facts, near, || cx.known.is_harried(view, user));
    let shot = || Shot { target, gap: near, approach: gap - near, footing };
    let (prospect, details) = cx.scratch.forecasts.get(view, book, key.against(known.digest, footing), strike, shot);
    let mut harm = known.victim.worth_of_all(&prospect.blows);
    if !(prospect.is_only_blows & known.victim.is_plain) {
        harm = Scorer { view, book, action: strike.action, user, target }.harm_of_all(
            harm,
            (prospect, details),
            gap,
            known,
            &mut cx.known,
        );
    }
    Some(match known.is_friend {
        false => harm,
        true if harm > 0.0 => -FRIENDLY_FIRE * harm,
        true => -harm,
    })
}

/// Tells how bad things are for a strike's target; less than 0 if they are good.
struct Scorer<'s, 'a> {
    view: &'s View<'a>,
    book: &'s Playbook,
    action: &'s Action,
    user: Id,
    target: Id,
}

impl Scorer<'_, '_> {
    #[inline(always)]
    fn party(&self, chance: &Chance) -> Id {
        if chance.on_user { self.user } else { self.target }
    }

    /// What a point of harm to one party is to the target, after its chance. What is bad for its enemy is good for it.
    #[inline(always)]
    fn weight(&self, chance: &Chance, target: &Target) -> f32 {
        let is_resisted = chance.is_resistible && save::legendary_resistance(self.view, self.party(chance)).is_some();
        let weight = if is_resisted { RESISTED * chance.chance } else { chance.chance };
        if chance.on_user && !target.is_friend { -weight } else { weight }
    }

    /// `blows` is the harm of the prospect's blows, were the target a plain one.
    #[inline(never)]
    fn harm_of_all(
        &self,
        blows: f32,
        (prospect, details): (&Prospect, &Details),
        gap: i32,
        target: &mut Target,
        known: &mut Known,
    ) -> f32 {
        let (&Self { view, book, user, .. }, is_plain) = (self, target.victim.is_plain);
        let mut harm = if is_plain { blows } else { 0.0 };
        for (chance, burden) in prospect.burdens(details) {
            let on = self.party(chance);
            let is_held = burden.name.is_some_and(|name| effects::has_effect(view, on, name));
            if !is_held && burden.caveat.is_none_or(|caveat| !self.is_void(caveat, on)) {
                let (weight, outlook) =
                    (self.weight(chance, target), known.outlook.get_or_insert_with(|| Outlook::of(view, book, user)));
                let exposure = if chance.on_user { &mut known.exposure } else { &mut target.exposure };
                let exposure =
                    exposure.get_or_insert_with(|| outlook.exposure(view, book, user, Neighbour { id: on, gap }));
                harm += weight * burden.harm(outlook, exposure);
            }
        }
        if prospect.has_others() || !is_plain {
            harm += self.harm_of_the_rest(prospect.others(details, !is_plain), target);
        }
        harm
    }

    #[inline(never)]
    fn is_void(&self, caveat: Caveat, on: Id) -> bool {
        match caveat {
            Caveat::TooLate => self.view.is_own_turn(on) && self.view.budget[on].action_spent,
            Caveat::EmptiesTheField => self.would_empty_the_field(on),
            Caveat::CannotCower => !effects::could_cower(self.view, on, self.user),
        }
    }

    #[inline(never)]
    fn harm_of_the_rest(&self, others: &[(Chance, Other)], target: &Target) -> f32 {
        let mut harm = 0.0;
        for (chance, other) in others {
            harm += self.weight(chance, target)
                * match *other {
                    Other::Damage(damage) => self.harm_of_damage(self.party(chance), damage),
                    Other::Result(payload, place) => {
                        let payload = &self.view.encounter[payload];
                        self.harm_of_result(self.party(chance), payload, &payload.results[place])
                    }
                };
        }
        harm
    }

    /// With what Bleeding and stopped regeneration add.
    #[inline(never)]
    fn harm_of_damage(&self, on: Id, Expected { taken, bleed, healed, types }: Expected) -> f32 {
        let (view, vitality) = (self.view, &self.view.vitality[on]);
        let mut damage = if vitality.life == Life::Regenerating { 0.0 } else { taken - healed };
        if bleed > 0.0 && !view.status[on].immune.contains(Condition::Bleeding) {
            damage += bleed * effect::horizon(view, self.user).min((bleed + 1.0) / 2.0);
        }
        if let Some(regeneration) = view.creature(on).regeneration
            && !regeneration.stopped_by.is_disjoint(types)
            && !vitality.seared
        {
            damage += regeneration.hp as f32;
        }
        self.harm_of_losing(on, damage)
    }

    fn harm_of_losing(&self, on: Id, hp: f32) -> f32 {
        let view = self.view;
        match view.life(on) {
            Life::Up if hp <= 0.0 => hp,
            Life::Up => Victim::of(view, on).worth_of(hp),
            Life::Regenerating => 3.0 * hp,
            _ if view.allied(self.user, on) => 0.5 * life::worth_of_a_life(view, on),
            _ if view.side(self.user).finish_downed => 1.5 * hp,
            _ => 0.0,
        }
    }

    #[inline(always)]
    fn harm_of_result(&self, target: Id, payload: &Payload, result: &Consequence) -> f32 {
        let (view, user) = (self.view, self.user);
        let (hp, state, threat, is_friend) =
            (view.hp[target], view.life(target), view.form[target].threat, view.allied(user, target));
        let heals =
            |amount: f32, is_limited| -life::good_of_healing(view, target, amount, self.action.magical, is_limited);
        let good_for_user = |worth: f32| if is_friend { -worth } else { worth };
        let left_in =
            |pool: crate::scenario::PoolId| view.pools[user].0.get(pool.index()).map_or(0, |stock| stock.left);
        match result {
            Consequence::Revive(..) if state.is_dead() => -life::worth_of_a_life(view, target),
            _ if state.is_dead() => 0.0,
            Consequence::Heal(dice) => heals(
                (dice.mean() as f32).min(effects::healing_within(view, target, payload, i32::MAX) as f32),
                self.action.is_limited(),
            ),
            Consequence::HealFrom(pool) => heals(i32::from(left_in(*pool)).min(hp.missing()) as f32, true),
            Consequence::TempHp(dice, _) if state.is_up() => {
                -0.5 * (dice.mean() as f32 - 2.0 * view.temp_hp[target].0 as f32).max(0.0)
            }
            Consequence::LoseHp(dice) if state.is_up() => self.harm_of_losing(target, dice.mean() as f32),
            Consequence::ChangeMaxHp(dice) => -0.3 * dice.mean() as f32,
            Consequence::Cure(name) => match name.condition() {
                Some(Condition::Bleeding) => -life::blood_to_lose(view, target),
                Some(Condition::Exhaustion) => -0.3 * threat * f32::from(view.exhaustion[target].0.min(1)),
                _ if !effects::has_named(view, target, *name) => 0.0,
                _ => -effect::value_of_ending(view, self.book, target, |_, infliction| {
                    effects::is_named(view, infliction, *name)
                }),
            },
            Consequence::Dispel(_) => {
                let unsettled = if effects::is_concentrating(view, target) && !is_friend { threat } else { 0.0 };
                unsettled
                    - effect::value_of_ending(view, self.book, target, |_, infliction| {
                        infliction.ongoing_spell().is_some()
                    })
            }
            Consequence::Distract if effects::is_concentrating(view, target) => threat,
            Consequence::Shove(squares) | Consequence::Teleport(squares) if view.state.on_grid && !is_friend => {
                0.02 * threat * squares.abs().min(6) as f32
            }
            Consequence::Kill | Consequence::Drop => self.harm_of_losing(target, 2.0 * hp.current.max(1) as f32),
            Consequence::Stabilize if state.is_dying() && !view.has(target, Condition::Bleeding) => {
                -life::peril(view, target).powi(2) * life::worth_of_a_life(view, target)
            }
            Consequence::Restore(pool, amount) => {
                let size = view.creature(user).pools.get(pool.index()).map_or(0, |pool| pool.size);
                good_for_user(2.0 * f32::from(size.saturating_sub(left_in(*pool)).min(*amount)))
            }
            Consequence::FollowUp(step) => {
                good_for_user(0.5 * step.options.iter().map(|&option| self.book[option].damage).fold(0.0, f32::max))
            }
            _ => 0.0,
        }
    }

    /// Whether banishing all of an action's targets would leave no enemy on the field, and so only put the fight off.
    #[inline(never)]
    fn would_empty_the_field(&self, target: Id) -> bool {
        let (view, side) = (self.view, self.view.side_id(self.user));
        let at_once = usize::from(self.action.targets);
        let is_there = |&&foe: &&Id| view.presence[foe].standing && !view.has_feature(foe, Feature::Banished);
        view.presence[self.user].present
            && !view.allied(self.user, target)
            && view.state.strength_against(side).standing as usize <= SHORTLIST
            && view.state.sides_against(side).flat_map(|enemy| &enemy.lists[List::Up]).filter(is_there).count()
                <= at_once
    }
}
