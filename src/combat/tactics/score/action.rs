//! What one strike of an action is worth against an actual target.

use super::{
    Details, Exposure, Kind, Outlook, Prospect, burst, change,
    effect::{self, Caveat},
    life,
    prospect::Other,
    target::Target,
    victim::Victim,
    weights::A_SHOVE,
};
use crate::{
    combat::{
        plan::List,
        state::{
            Id, Life, View,
            nearby::{self, SHORTLIST},
        },
        tactics::{
            action_profile::ActionProfile,
            context::{Context, Known, Neighbour},
            dangers,
            digest::{Digest, Role},
            forecasts::Shot,
            playbook::Playbook,
        },
        terms::{
            attack::Footing,
            cover, effects,
            forecast::{Chance, Expected},
            sight,
        },
    },
    rules::{Condition, Cover, Feature},
    scenario::{ActionId, Consequence, Payload},
};

/// What the forecasts of a strike by the actor have in common.
#[inline(always)]
pub fn key_of(cx: &mut Context, action: &ActionProfile) -> Digest {
    #[inline(never)]
    fn digest_the_actor(cx: &mut Context) -> Digest {
        *cx.known.digest.insert(Digest::of(cx.view, cx.book, cx.actor, Role::User))
    }
    let actor =
        if action.is_impersonal { Digest::default() } else { cx.known.digest.unwrap_or_else(|| digest_the_actor(cx)) };
    actor.striking(cx.view, cx.actor, action)
}

#[inline(never)]
pub fn value_from_here(cx: &mut Context, action: ActionId, id: Id) -> f32 {
    let (action, target) = (&cx.book[action], Neighbour { id, gap: cx.view.gap(cx.actor, id) });
    let minds_cover = action.facts.minds_cover && action.aimed_at.is_at_creatures() && target.gap > 1;
    let cover = if minds_cover { cover_of(cx, id) } else { None };
    value_behind(cx, action, target, cover)
}

/// The value of one strike from where its user stands, if its target has cover.
#[inline(always)]
pub fn behind_cover(cx: &mut Context, action: &ActionProfile, target: Neighbour) -> Option<f32> {
    cover_of(cx, target.id).map(|cover| value_behind(cx, action, target, Some(cover)))
}

#[inline(always)]
fn cover_of(cx: &mut Context, id: Id) -> Option<Cover> {
    let target = cx.scratch.targets.get(cx.view, cx.book, cx.scratch.choice, cx.actor, id);
    *target.cover.get_or_insert_with(|| cover::from_afar(cx.view, cx.actor, id))
}

#[inline(never)]
fn value_behind(cx: &mut Context, action: &ActionProfile, target: Neighbour, cover: Option<Cover>) -> f32 {
    let key = key_of(cx, action);
    value_if(cx, action, key, target, (i32::MAX, cover), |_| true).unwrap_or(0.0)
}

/// The value of one strike, once its user has come `within` so many squares, if `is_open` accepts the target.
#[inline(always)]
pub fn value_if(
    cx: &mut Context,
    action: &ActionProfile,
    key: Digest,
    other: Neighbour,
    (within, cover): (i32, Option<Cover>),
    is_open: impl FnOnce(&Target) -> bool,
) -> Option<f32> {
    let (scratch, near) = (&mut *cx.scratch, other.gap.min(within));
    let target = scratch.targets.get(cx.view, cx.book, scratch.choice, cx.actor, other.id);
    if !is_open(target) {
        return None;
    }
    let footing = Footing::of(cx.view, &action.facts, near, || cx.known.is_harried(cx.view, cx.actor));
    let (key, is_friend) = (key.against(target.digest, footing, cover), target.is_friend);
    let quickly = scratch.forecasts.at_hand(key).and_then(|prospect| {
        let scorer = Scorer { view: cx.view, book: cx.book, action: action.id, user: cx.actor, target: other.id };
        scorer.harm_at_a_glance(prospect, &scratch.forecasts.details, target, &mut cx.known, other.gap)
    });
    let harm = quickly.unwrap_or_else(|| {
        let shot = Shot {
            choice: cx.scratch.choice,
            user: cx.actor,
            action: action.id,
            target: other.id,
            gap: near,
            approach: other.gap - near,
            footing,
            cover,
        };
        harm_in_full(cx, key, &shot)
    });
    Some(match is_friend {
        false => harm,
        true if harm > 0.0 => -cx.weights.friendly_fire * harm,
        true => -harm,
    })
}

#[inline(never)]
fn exposure_of(view: &View, book: &Playbook, known: &mut Known, user: Id, holder: Neighbour) -> Exposure {
    known.outlook.get_or_insert_with(|| Outlook::of(view, book, user)).exposure(view, book, user, holder)
}

#[inline(never)]
fn harm_in_full(cx: &mut Context, key: Digest, shot: &Shot) -> f32 {
    let (view, book, user, scratch) = (cx.view, cx.book, cx.actor, &mut *cx.scratch);
    let (prospect, details) = scratch.forecasts.get(view, book, key, shot);
    let target = scratch.targets.last_of(shot.target);
    let scorer = Scorer { view, book, action: shot.action, user, target: shot.target };
    let mut harm = if target.is_plain { scorer.harm_of_blows(prospect, target) } else { 0.0 };
    for (chance, burden) in prospect.burdens(details) {
        let on = scorer.party(chance);
        let is_held = burden.name.is_some_and(|name| effects::has_effect(view, on, name));
        if !is_held && burden.caveat.is_none_or(|caveat| !scorer.is_void(caveat, on)) {
            let weight = scorer.weight(chance, target);
            let outlook = cx.known.outlook.get_or_insert_with(|| Outlook::of(view, book, user));
            let exposure = if chance.on_user { &mut cx.known.exposure } else { &mut target.exposure };
            let holder = Neighbour { id: on, gap: shot.gap + shot.approach };
            let exposure = exposure.get_or_insert_with(|| outlook.exposure(view, book, user, holder));
            harm += weight * burden.harm(outlook, exposure);
            if burden.fells && view.is_aloft(on) && !view.has_feature(on, Feature::Hover) {
                harm += weight * scorer.harm_of_losing(on, dangers::harm_of_landing(view, on, view.space(on)));
            }
        }
    }
    if prospect.has_others() || !target.is_plain {
        harm += scorer.harm_of_the_rest(prospect.others(details, !target.is_plain), target);
    }
    harm
}

/// Tells how bad things are for a strike's target; less than 0 if they are good.
struct Scorer<'s, 'a> {
    view: &'s View<'a>,
    book: &'s Playbook,
    action: ActionId,
    user: Id,
    target: Id,
}

impl Scorer<'_, '_> {
    /// The harm of a strike to a target so many squares away, if that takes nothing but sums.
    #[inline(always)]
    fn harm_at_a_glance(
        &self,
        prospect: &Prospect,
        details: &Details,
        target: &mut Target,
        known: &mut Known,
        gap: i32,
    ) -> Option<f32> {
        let would_fall = || prospect.fells && self.view.is_aloft(self.target);
        match prospect.kind {
            Kind::Blows if target.is_plain => Some(self.harm_of_blows(prospect, target)),
            Kind::Burdens if target.is_plain && prospect.names & target.names == 0 && !would_fall() => {
                let (blows, holder) = (self.harm_of_blows(prospect, target), Neighbour { id: self.target, gap });
                let exposure =
                    target.exposure.get_or_insert_with(|| exposure_of(self.view, self.book, known, self.user, holder));
                let outlook = known.outlook.as_ref()?;
                let burdens = prospect.burdens(details).iter();
                Some(
                    burdens.fold(blows, |harm, (chance, burden)| {
                        harm + chance.probability * burden.harm(outlook, exposure)
                    }),
                )
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn harm_of_blows(&self, prospect: &Prospect, target: &mut Target) -> f32 {
        if !prospect.has_blows() {
            return 0.0;
        }
        target.victim(self.view, self.book, self.user, self.target).worth_of_all(&prospect.blows)
    }

    #[inline(always)]
    fn party(&self, chance: &Chance) -> Id {
        if chance.on_user { self.user } else { self.target }
    }

    /// What a point of harm to one party is to the target, after its chance. What is bad for its enemy is good for it.
    #[inline(always)]
    fn weight(&self, chance: &Chance, target: &Target) -> f32 {
        let weight = if chance.is_resisted {
            self.book.weights_of(self.view, self.user).resisted * chance.probability
        } else {
            chance.probability
        };
        if chance.on_user && !target.is_friend { -weight } else { weight }
    }

    #[inline(never)]
    fn is_void(&self, caveat: Caveat, on: Id) -> bool {
        match caveat {
            Caveat::TooLate => self.view.is_own_turn(on) && self.view.budget[on].action_spent,
            Caveat::EmptiesTheField => self.would_empty_the_field(on),
            Caveat::NobodyToSee => !nearby::foes(self.view, on, SHORTLIST, 1)
                .into_iter()
                .any(|foe| self.view.has(foe, Condition::Invisible) && !sight::could_see(self.view, on, foe)),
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
            let rules = &view.encounter.rules;
            let stacks = bleed * rules.bleed_stack_rate as f32 / 100.0;
            damage += stacks * effect::horizon(view, self.user).min(rules.ticks_to_come(stacks));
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
            Life::Up => Victim::of(view, self.book, self.user, on).worth_of(hp),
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
        let heals = |amount: f32, is_limited| {
            -life::good_of_healing(
                view,
                self.book.weights_of(view, user),
                target,
                amount,
                view.encounter[self.action].magical,
                is_limited,
            )
        };
        let good_for_user = |worth: f32| if is_friend { -worth } else { worth };
        let left_in =
            |pool: crate::scenario::PoolId| view.pools[user].0.get(pool.index()).map_or(0, |stock| stock.left);
        match result {
            Consequence::Revive(..) if state.is_dead() => -life::worth_of_a_life(view, target),
            _ if state.is_dead() => 0.0,
            Consequence::Heal(dice) => heals(
                (dice.mean() as f32).min(effects::healing_within(view, target, payload, i32::MAX) as f32),
                self.book[self.action].is_limited,
            ),
            Consequence::HealFrom(pool) => heals(i32::from(left_in(*pool)).min(hp.missing()) as f32, true),
            Consequence::TempHp(dice, _) if state.is_up() => {
                -self.book.weights_of(view, user).a_temp_hp
                    * (dice.mean() as f32 - 2.0 * view.temp_hp[target].0 as f32).max(0.0)
            }
            Consequence::LoseHp(dice) if state.is_up() => self.harm_of_losing(target, dice.mean() as f32),
            Consequence::ChangeMaxHp(dice) => -0.3 * dice.mean() as f32,
            Consequence::Cure(name) => match name.condition() {
                Some(Condition::Bleeding) => -life::blood_to_lose(view, target),
                Some(Condition::Exhaustion) => {
                    -0.15
                        * view.encounter.rules.exhaustion_penalty as f32
                        * threat
                        * f32::from(view.exhaustion[target].0.min(1))
                }
                _ if !effects::has_named(view, target, *name) => 0.0,
                _ => -effect::value_of_ending(view, self.book, target, |_, infliction| {
                    effects::is_named(view, infliction, *name)
                }),
            },
            Consequence::Dispel(_) => {
                let keeps_one_up =
                    effects::is_concentrating(view, target) && effects::spell_concentrated_on(view, target).is_some();
                let unsettled = if keeps_one_up && !is_friend { threat } else { 0.0 };
                unsettled
                    - effect::value_of_ending(view, self.book, target, |_, infliction| {
                        infliction.ongoing_spell().is_some()
                    })
            }
            Consequence::Summon(summons) => good_for_user(change::good_of_summons(view, user, self.action, summons)),
            Consequence::Burst(squares, each) => {
                let (strike, each) = ((user, self.action, target), (*squares, *each));
                good_for_user(burst::good_of(view, self.book, strike, each, |id, hp| self.harm_of_losing(id, hp)))
            }
            Consequence::Expel => self.harm_of_losing(target, hp.current as f32),
            Consequence::SapStrength(dice, _) => 0.1 * threat * dice.mean() as f32,
            Consequence::Rout if view.state.on_grid => 0.3 * threat,
            Consequence::Renew => 0.3 * hp.changed.min(0) as f32,
            Consequence::Distract if effects::is_concentrating(view, target) => threat,
            Consequence::Shove(squares)
                if view.state.on_grid && (view.state.has_pitfalls || view.state.is_vertical) =>
            {
                A_SHOVE * threat * squares.abs().min(6) as f32
                    + self.harm_of_losing(target, dangers::harm_of_shove(view, target, user, *squares))
            }
            Consequence::Shove(squares) | Consequence::Teleport(squares) if view.state.on_grid && !is_friend => {
                A_SHOVE * threat * squares.abs().min(6) as f32
            }
            Consequence::Teleport(_) if view.state.on_grid && view.has(target, Condition::Grappled) => {
                -effect::value_of_ending(view, self.book, target, |_, infliction| infliction.holds_on())
            }
            Consequence::Kill | Consequence::Drop => self.harm_of_losing(target, 2.0 * hp.current.max(1) as f32),
            Consequence::Stabilize if state.is_dying() && !view.has(target, Condition::Bleeding) => {
                -life::peril(view, target).powi(2) * life::worth_of_a_life(view, target)
            }
            Consequence::Restore(pool, amount) => {
                let size = view.creature(user).pools.get(pool.index()).map_or(0, |pool| pool.size);
                good_for_user(2.0 * f32::from(size.saturating_sub(left_in(*pool))).min(f32::from(*amount)))
            }
            Consequence::RecoverSlots(levels, slots) => {
                let size = |pool: usize| view.creature(user).pools.get(pool).map_or(0, |pool| pool.size);
                let is_spent =
                    slots.iter().any(|&(pool, level)| level <= *levels && left_in(pool) < size(pool.index()));
                good_for_user(if is_spent { 2.0 } else { 0.0 })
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
        let at_once = view.encounter[self.action]
            .area
            .map_or(view.encounter[self.action].targets.into(), |area| area.gridless_catch() + 1);
        let is_there = |&&foe: &&Id| view.presence[foe].standing && !view.has_feature(foe, Feature::Banished);
        view.presence[self.user].present
            && !view.allied(self.user, target)
            && view.state.strength_against(side).standing as usize <= SHORTLIST
            && view.state.sides_against(side).flat_map(|enemy| &enemy.lists[List::Up]).filter(is_there).count()
                <= at_once
    }
}
