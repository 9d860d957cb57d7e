//! What kind of thing each action is, and what using it is taken to cost.

use super::{
    digest::Digest,
    healing_needs::Needs,
    score::{EffectProfile, weights},
};
use crate::{
    combat::{
        plan::{ActionFacts, Plan},
        terms::targeting,
    },
    rules::{Condition, Feature},
    scenario::{Action, ActionId, Consequence, Cue, Encounter, Expiry, Infliction, On, Payload, PoolId, Rider},
};

/// Whom an action's own part is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AimedAt {
    OneFoe,
    OneFriend,
    Several,
    Area,
    User,
}

impl AimedAt {
    #[inline(always)]
    pub fn is_at_creatures(self) -> bool {
        matches!(self, Self::OneFoe | Self::OneFriend | Self::Several)
    }
}

/// The distances that an action could be used from, best first.
#[derive(Clone, Copy, Debug)]
pub struct Reaches {
    pub melee: i32,
    pub normal: i32,
    pub long: i32,
}

impl Reaches {
    /// In place of a distance that it lacks.
    pub const NONE: i32 = i32::MIN;
}

#[derive(Debug)]
pub struct ActionProfile {
    pub id: ActionId,
    pub digest: Digest,
    pub facts: ActionFacts,
    pub aimed_at: AimedAt,
    pub reaches: Reaches,
    /// How many times the worth of its first strike all of them are worth.
    pub full_strikes: f32,
    pub is_granted: bool,
    pub is_guarded: bool,
    pub is_limited: bool,
    /// What it throws or shoots can run out.
    pub has_a_supply: bool,
    /// A routine may take it.
    pub is_a_part: bool,
    /// Its average damage to one target if everything lands.
    pub damage: f32,
    pub healing: f32,
    /// What using it is taken to cost, in hit points.
    pub price: f32,
    takes_a_slot: bool,
    /// It is nothing but its own part, and does not move its user.
    pub is_direct: bool,
    /// What it is good for, if it is nothing but a remedy.
    pub remedy: Option<Needs>,
    /// It is the action before it with a higher slot, and at least as good against any target.
    pub is_upcast: bool,
    /// It deals no damage and no attack would cut it short, so it may as well come before what does.
    pub sets_up: bool,
    /// It only changes how its user strikes.
    pub is_for_its_blows: bool,
    /// What comes of it is the same whatever state its user is in.
    pub is_impersonal: bool,
    /// It leaves its user unable to move.
    pub roots: bool,
    /// It ends Bleeding by name.
    pub stanches: bool,
    /// It heals, stabilizes or stanches.
    pub mends: bool,
}

impl ActionProfile {
    pub fn of_all(plan: &Plan, effects: &[EffectProfile]) -> Vec<Self> {
        let encounter = &plan.encounter;
        let mut all: Vec<_> = (0..)
            .map(ActionId)
            .zip(&encounter.actions)
            .map(|(id, action)| Self::of(plan, effects, id, action))
            .collect();
        for action in &encounter.actions {
            for step in &action.steps {
                encounter.options_of(step, action.owner).for_each(|part| all[part.index()].is_a_part = true);
            }
        }
        all
    }

    fn of(plan: &Plan, effects: &[EffectProfile], id: ActionId, action: &Action) -> Self {
        let (encounter, none) = (&plan.encounter, Payload::default());
        let payload = action.payload.map_or(&none, |payload| &encounter[payload]);
        let has = |is_it: &dyn Fn(&Consequence) -> bool| payload.results.iter().any(is_it);
        let is_daily = |pool: PoolId| action.owner.is_some_and(|owner| encounter[owner].pools[pool.index()].rationed);
        let daily = action
            .prices
            .iter()
            .filter(|(pool, _)| is_daily(*pool))
            .map(|(_, price)| f32::from(*price).min(weights::DEAREST_USE));
        let slot = action
            .spell
            .filter(|_| !action.slots.is_empty())
            .map(|level| weights::A_SLOT + weights::A_SLOT_LEVEL * f32::from(level));
        let (damage, healing) = (encounter.routine_damage(id, &|_| true), healing_of(encounter, action));
        let stanches = has(&|result| matches!(result, Consequence::Cure(name) if *name == Condition::Bleeding.into()));
        Self {
            aimed_at: match action.on {
                _ if action.area.is_some() => AimedAt::Area,
                On::User => AimedAt::User,
                On::Enemy if action.targets == 1 => AimedAt::OneFoe,
                On::Ally if action.targets == 1 => AimedAt::OneFriend,
                _ => AimedAt::Several,
            },
            is_a_part: false,
            id,
            digest: Digest::default().with(id.0.into()),
            facts: *plan.facts(id),
            reaches: Reaches {
                melee: action.reach.unwrap_or(Reaches::NONE),
                normal: action.range.map_or(Reaches::NONE, |(normal, _)| normal),
                long: action.farthest(),
            },
            full_strikes: full_strikes(encounter, payload, action.times),
            is_granted: action.granted,
            is_guarded: targeting::is_guarded(action),
            is_limited: action.is_limited(),
            has_a_supply: action.supply.is_some(),
            damage,
            healing,
            price: slot.unwrap_or(0.0) + daily.sum::<f32>(),
            takes_a_slot: !action.slots.is_empty(),
            is_direct: action.payload.is_some() && action.steps.is_empty() && !action.moves_its_user(),
            remedy: Needs::met_by(action, payload),
            is_upcast: id
                .index()
                .checked_sub(1)
                .is_some_and(|lower| outdoes(encounter, effects, action, &encounter.actions[lower])),
            sets_up: damage == 0.0
                && !action.steps.iter().any(|step| step.any_attack)
                && !is_undone_by_attacking(encounter, payload, action.on),
            is_for_its_blows: action.on == On::User
                && damage == 0.0
                && has(&|result| matches!(result, Consequence::Inflict(what) if effects[what.index()].offense != 0.0)),
            roots: has(
                &|result| matches!(result, Consequence::Inflict(what) if !encounter[*what].features.is_disjoint(Feature::NoSpeed | Feature::Halted)),
            ),
            is_impersonal: action.attack.is_none()
                && payload.save.is_none()
                && payload.damage.parts.is_empty()
                && payload.riders.is_empty()
                && !has(
                    &|result| matches!(result, Consequence::Inflict(what) if encounter[*what].main.is_some_and(|main| main.condition().is_some()) || !encounter[*what].then.is_empty()),
                ),
            stanches,
            mends: healing > 0.0 || stanches || has(&|result| matches!(result, Consequence::Stabilize)),
        }
    }

    /// A slot is kept unless the spell is worth it. Other limited actions only give way to what is free.
    #[inline(always)]
    pub fn after_price(&self, value: f32) -> f32 {
        let (net, least) = (value - self.price, weights::WORTH_AT_ANY_PRICE * value);
        if self.takes_a_slot || net > least { net } else { least }
    }

    /// The value that would come to `net` after its price.
    #[inline(always)]
    pub fn before_price(&self, net: f32) -> f32 {
        let (gross, most) = (net + self.price, net * (1.0 / weights::WORTH_AT_ANY_PRICE));
        if self.takes_a_slot || gross < most { gross } else { most }
    }
}

/// Later strikes lack the damage that only one in a turn gets. What hangs on a guard may not be in the first either.
fn full_strikes(encounter: &Encounter, payload: &Payload, times: u16) -> f32 {
    let riders = payload.riders.iter().filter(|rider| rider.once && !rider.instead && rider.when.is_none());
    let once: f32 = riders.map(|rider| encounter[rider.payload].mean_total()).sum();
    let later = if once > 0.0 { payload.mean_total().max(0.0) / (payload.mean_total().max(0.0) + once) } else { 1.0 };
    1.0 + later * (f32::from(times) - 1.0)
}

/// What an action's own part heals. Out of a pool, that is taken to be a little at a time.
pub fn healing_of(encounter: &Encounter, action: &Action) -> f32 {
    let results = action.payload.iter().flat_map(|&payload| &encounter[payload].results);
    let healing = results.map(|result| match result {
        Consequence::Heal(dice) => dice.mean() as f32,
        Consequence::HealFrom(pool) => {
            action.owner.map_or(0.0, |owner| f32::from(encounter[owner].pools[pool.index()].size.min(5)))
        }
        _ => 0.0,
    });
    healing.sum()
}

/// Whether a spell is another with a higher slot that changes nothing but to give it more dice, targets or strikes.
fn outdoes(encounter: &Encounter, effects: &[EffectProfile], higher: &Action, lower: &Action) -> bool {
    let terms = |it: &Action| {
        (
            it.tags[0],
            it.cost,
            it.on,
            it.reach,
            it.range,
            it.sight,
            it.area,
            it.concentration,
            it.spread,
            it.prices.clone(),
        )
    };
    lower.spell < higher.spell
        && terms(lower) == terms(higher)
        && (&lower.when, &lower.attack) == (&higher.when, &higher.attack)
        && (higher.steps.is_empty() && lower.steps.is_empty() && !higher.moves_its_user() && !lower.moves_its_user())
        && (higher.times >= lower.times && higher.targets >= lower.targets)
        && higher
            .payload
            .zip(lower.payload)
            .is_some_and(|(more, less)| does_as_much(encounter, effects, &encounter[more], &encounter[less], higher.on))
}

fn does_as_much(encounter: &Encounter, effects: &[EffectProfile], more: &Payload, less: &Payload, on: On) -> bool {
    fn all_pairs<T>(more: &[T], less: &[T], holds: impl Fn(&T, &T) -> bool) -> bool {
        more.len() == less.len() && more.iter().zip(less).all(|(more, less)| holds(more, less))
    }
    let is_for = |side: On, more: f64, less: f64| {
        if (on == On::Enemy) == (side == On::Enemy) { more >= less } else { more == less }
    };
    let same_result = |more: &Consequence, less: &Consequence| match (more, less) {
        (Consequence::Inflict(more), Consequence::Inflict(less)) => {
            // To banish more can be worse, if it leaves nobody to fight.
            effects[more.index()] == effects[less.index()]
                && !effects[more.index()].banishes
                && encounter[*more].forms == encounter[*less].forms
        }
        (Consequence::Heal(more), Consequence::Heal(less))
        | (Consequence::ChangeMaxHp(more), Consequence::ChangeMaxHp(less))
        | (Consequence::TempHp(more, _), Consequence::TempHp(less, _)) => is_for(On::Ally, more.mean(), less.mean()),
        (Consequence::Shove(more), Consequence::Shove(less)) => more == less,
        (Consequence::Cure(more), Consequence::Cure(less)) => more == less,
        (Consequence::Dispel(_), Consequence::Dispel(_))
        | (Consequence::Leap(..), Consequence::Leap(..))
        | (Consequence::Rout, Consequence::Rout) => true,
        _ => false,
    };
    let same_rider = |more: &Rider, less: &Rider| {
        let on = if more.on_user { On::User } else { on };
        (&more.when, more.after, more.on_user, more.instead) == (&less.when, less.after, less.on_user, less.instead)
            && does_as_much(encounter, effects, &encounter[more.payload], &encounter[less.payload], on)
    };
    (more.save, more.half_on_success) == (less.save, less.half_on_success)
        && all_pairs(&more.mean_damage, &less.mean_damage, |more, less| {
            more.0 == less.0 && is_for(On::Enemy, more.1.mean.into(), less.1.mean.into())
        })
        && all_pairs(&more.results, &less.results, same_result)
        && all_pairs(&more.riders, &less.riders, same_rider)
}

/// Whether it brings an effect that its user's next attack would end.
fn is_undone_by_attacking(encounter: &Encounter, payload: &Payload, on: On) -> bool {
    let is_undone = |result: &Consequence| {
        let Consequence::Inflict(what) = result else { return false };
        let Infliction { ends_on, expiry, .. } = &encounter[*what];
        match on {
            On::User => *expiry != Expiry::ThisTurnEnd && !ends_on.is_disjoint(Cue::OFFENSES),
            On::Enemy => !ends_on.is_disjoint(Cue::WOUNDS | Cue::NoTempHp),
            On::Ally => false,
        }
    };
    let in_rider = |rider: &Rider| {
        is_undone_by_attacking(encounter, &encounter[rider.payload], if rider.on_user { On::User } else { on })
    };
    payload.results.iter().any(is_undone) || payload.riders.iter().any(in_rider)
}
