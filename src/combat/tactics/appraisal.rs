//! What tactics know about each action before any fight begins.

use std::ops::Index;

use enumset::EnumSet;

use super::{
    ceiling::Ceiling,
    glance::Glance,
    menu::{Menu, menu_of},
    plight::Plight,
    prowess::CreatureProfile,
    worth::{Worth, boons},
};
use crate::{
    combat::twists::{self, Twists},
    dice::Term,
    rules::{Condition, DamageType, Denied, Feature},
    scenario::{
        Action, ActionId, Consequence, Cost, CreatureId, Cue, Encounter, Expiry, Guard, Infliction, InflictionId,
        MemberId, On, Payload, PoolId, Rider, RollFact, Tag, Trigger,
    },
};

/// The share of attacks and saves that are taken to land on an unknown target.
pub(super) const USUAL_CHANCE: f32 = 0.65;

#[derive(Debug)]
pub(in crate::combat) struct Appraisal {
    actions: Vec<ActionProfile>,
    creatures: Vec<CreatureProfile>,
    effects: Vec<Worth>,
    menus: Vec<Menu>,
    pub has_pools: bool,
}

/// All that choosing and taking an action asks most often, in one place.
#[derive(Debug)]
pub(in crate::combat) struct ActionProfile {
    pub cost: Cost,
    pub needs: EnumSet<Denied>,
    pub times: u16,
    pub attack_bonus: i32,
    /// Its dice and flat damage, which are all of it unless it raises [`Twist::Makeup`](crate::combat::twists::Twist).
    pub plain_damage: (Term, i32),
    /// It does something besides moving its user.
    pub has_a_point: bool,
    /// Its average damage to one target if everything lands.
    pub damage: f32,
    /// The same, if it is a free trigger on a hit.
    pub added_to_a_hit: f32,
    pub glance: Glance,
    pub ceiling: Option<Ceiling>,
    pub takes_a_slot: bool,
    pub healing: f32,
    /// What using it is taken to cost, in hit points.
    pub price: f32,
    /// What is true of it against any target.
    pub facts: EnumSet<RollFact>,
    /// The type that `same` damage takes from it.
    pub main_type: DamageType,
    /// It does nothing to its own user.
    pub is_plain: bool,
    /// It may go on after the decision.
    pub is_peaceful: bool,
    pub has_many_targets: bool,
    /// Paying for it takes more than time, or a guard may ask whether it has been used.
    pub has_a_tab: bool,
    pub twists: Twists,
    /// It is nothing but its own part, aimed at one enemy at a time.
    pub is_one_on_one: bool,
    /// It is the action before it with a higher slot, for the same creatures or for more friends.
    pub is_upcast: bool,
    /// What it is good for, if it is nothing but a remedy.
    pub remedy: Option<Plight>,
    /// It is a trigger on a hit whose damage joins that hit.
    pub joins_the_hit: bool,
    /// It deals no damage and no attack would cut it short, so it may as well come before what does.
    pub sets_up: bool,
    /// It leaves its user unable to move.
    pub roots: bool,
    pub revives: bool,
    /// Something in the encounter is proof against it, or could block it.
    pub can_be_blocked: bool,
    /// It ends Bleeding by name.
    pub stanches: bool,
    /// It heals, stabilizes or stanches.
    pub mends: bool,
}

impl Appraisal {
    pub fn of(encounter: &Encounter) -> Self {
        let mut asked = Vec::new();
        encounter.each_clause(|clause| asked.extend(if let Guard::Used(tag) = clause { Some(*tag) } else { None }));
        let mut actions: Vec<_> = (0..)
            .map(ActionId)
            .zip(&encounter.actions)
            .map(|(id, action)| ActionProfile::of(encounter, id, action, &asked))
            .collect();
        let effects = encounter.inflictions.iter().zip(boons(encounter));
        let effects: Vec<_> =
            effects.map(|(each, is_a_boon)| Worth::of(encounter, &actions, each, is_a_boon)).collect();
        for (action, profile) in encounter.actions.iter().zip(&mut actions) {
            profile.ceiling = Ceiling::of(encounter, &effects, action, profile);
        }
        Self {
            menus: encounter.members.iter().map(|member| menu_of(encounter, &actions, member)).collect(),
            creatures: encounter
                .creatures
                .iter()
                .map(|creature| CreatureProfile::of(encounter, &actions, creature))
                .collect(),
            effects,
            actions,
            has_pools: encounter.creatures.iter().any(|creature| !creature.pools.is_empty()),
        }
    }
}

impl ActionProfile {
    fn of(encounter: &Encounter, id: ActionId, action: &Action, asked: &[Tag]) -> Self {
        let none = Payload::default();
        let payload = action.payload.map_or(&none, |payload| &encounter[payload]);
        let has = |is_it: &dyn Fn(&Consequence) -> bool| payload.results.iter().any(is_it);
        let pool_size =
            |pool: PoolId| action.owner.map_or(0.0, |owner| f32::from(encounter[owner].pools[pool.index()].size));
        let healing = payload.results.iter().map(|result| match result {
            Consequence::Heal(dice) => dice.mean() as f32,
            Consequence::HealFrom(pool) => pool_size(*pool).min(5.0),
            _ => 0.0,
        });
        let healing: f32 = healing.sum();
        let is_daily = |pool: &PoolId| action.owner.is_some_and(|owner| encounter[owner].pools[pool.index()].rationed);
        let slot_price =
            action.spell.filter(|_| !action.slots.is_empty()).map_or(0.0, |level| 1.0 + 1.5 * f32::from(level));
        let facts = [
            (RollFact::Spell, action.spell.is_some()),
            (RollFact::Magical, action.magical),
            (RollFact::Attack, action.attack.is_some()),
            (RollFact::MeleeWeapon, action.attack.as_ref().is_some_and(|attack| attack.melee_weapon)),
            (RollFact::Weapon, action.attack.is_some() && action.spell.is_none()),
        ];
        let damage = encounter.routine_damage(id, &|_| true);
        let stanches = has(&|result| matches!(result, Consequence::Cure(name) if *name == Condition::Bleeding.into()));
        Self {
            cost: action.cost,
            needs: action.needs,
            times: action.times,
            plain_damage: twists::plain_damage(payload).unwrap_or_default(),
            attack_bonus: action.attack.as_ref().map_or(0, |attack| attack.bonus),
            glance: Glance::of(action, payload),
            ceiling: None,
            takes_a_slot: !action.slots.is_empty(),
            has_a_point: !action.only_moves(),
            damage,
            added_to_a_hit: if action.trigger == Some(Trigger::Hit) && !action.is_limited() { damage } else { 0.0 },
            healing,
            price: slot_price
                + action
                    .prices
                    .iter()
                    .filter(|(pool, _)| is_daily(pool))
                    .map(|(_, price)| f32::from(*price).min(4.0))
                    .sum::<f32>(),
            facts: twists::raised(facts),
            main_type: payload.damage.parts.iter().find_map(|(kind, _)| *kind).unwrap_or(DamageType::Force),
            is_plain: !(action.concentration || action.disengage || action.dodge)
                && action.spell.is_none()
                && action.stride.is_none()
                && action.teleport.is_none(),
            is_peaceful: action.on != On::Enemy,
            has_a_tab: action.is_limited()
                || action.once_a_turn
                || action.consume
                || action.tags.iter().any(|tag| asked.contains(tag)),
            twists: twists::of_action(action, payload),
            is_one_on_one: action.on == On::Enemy
                && action.targets == 1
                && action.area.is_none()
                && action.steps.is_empty()
                && action.payload.is_some(),
            is_upcast: id.index().checked_sub(1).map(|before| &encounter.actions[before]).is_some_and(|lower| {
                let same_reach = (lower.farthest(), lower.area.map(|area| area.size))
                    == (action.farthest(), action.area.map(|area| area.size));
                let is_stronger = lower.targets == action.targets && (damage > 0.0 || healing > 0.0);
                let helps_more = action.on == On::Ally && lower.targets < action.targets && healing == 0.0;
                lower.tags[0] == action.tags[0]
                    && lower.spell < action.spell
                    && same_reach
                    && action.steps.is_empty()
                    && (is_stronger || helps_more)
            }),
            remedy: Plight::remedied_by(action, payload),
            has_many_targets: action.attack.is_none() && (action.area.is_some() || action.targets > 1),
            joins_the_hit: action.on == On::Enemy
                && action.area.is_none()
                && action.attack.is_none()
                && action.steps.is_empty(),
            sets_up: damage == 0.0
                && !action.steps.iter().any(|step| step.any_attack)
                && !is_undone_by_attacking(encounter, payload, action.on),
            roots: has(
                &|result| matches!(result, Consequence::Inflict(what) if encounter[*what].features.contains(Feature::NoSpeed)),
            ),
            revives: has(&|result| matches!(result, Consequence::Revive(..))),
            stanches,
            can_be_blocked: encounter
                .traits
                .iter()
                .flat_map(|each| &each.proof_against)
                .chain(encounter.actions.iter().flat_map(|each| &each.blocks))
                .any(|tag| action.tags.contains(tag)),
            mends: healing > 0.0 || stanches || has(&|result| matches!(result, Consequence::Stabilize)),
        }
    }

    /// It is one on one and plain, and takes nothing but time.
    #[inline(always)]
    pub fn is_direct(&self) -> bool {
        self.is_one_on_one && self.is_plain && !self.has_a_tab
    }
}

/// Whether it brings an effect that its user's next attack would end.
fn is_undone_by_attacking(encounter: &Encounter, payload: &Payload, on: On) -> bool {
    let is_undone = |result: &Consequence| {
        let Consequence::Inflict(what) = result else { return false };
        let Infliction { ends_on, expiry, .. } = &encounter[*what];
        match on {
            On::User => *expiry != Expiry::ThisTurnEnd && !ends_on.is_disjoint(Cue::OFFENSES),
            On::Enemy => ends_on.contains(Cue::Damage),
            On::Ally => false,
        }
    };
    let in_rider = |rider: &Rider| {
        is_undone_by_attacking(encounter, &encounter[rider.payload], if rider.on_user { On::User } else { on })
    };
    payload.results.iter().any(is_undone) || payload.riders.iter().any(in_rider)
}

macro_rules! index_by {
    ($($id:ty => $list:ident: $profile:ty;)*) => {$(
        impl Index<$id> for Appraisal {
            type Output = $profile;

            #[inline(always)]
            fn index(&self, id: $id) -> &$profile {
                &self.$list[id.index()]
            }
        }
    )*};
}

index_by! {
    ActionId => actions: ActionProfile;
    CreatureId => creatures: CreatureProfile;
    InflictionId => effects: Worth;
    MemberId => menus: Menu;
}
