//! Judges guards.

use enumset::EnumSet;

use super::{Cause, Fight, Hit, Id, Life};
use crate::{
    rules::{DamageType, Denied, Edge, Feature},
    scenario::{ActionId, Cost, EffectName, Guard, RollFact, State, Subject},
};

/// What a guard is asked about.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Scene {
    /// The guard's `self`.
    pub user: Id,
    /// The guard's `target`.
    pub other: Option<Id>,
    /// Who inflicted the effect that the guard belongs to.
    pub source: Option<Id>,
    pub action: Option<ActionId>,
    pub facts: EnumSet<RollFact>,
    pub damage_types: EnumSet<DamageType>,
    pub damage: i32,
    pub short_by: i32,
    /// The squares that its user would close in first, when an action is only being weighed.
    pub approach: i32,
}

/// What a roll and its damage leave for the riders that come after them.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Aftermath {
    pub facts: EnumSet<RollFact>,
    pub damage_types: EnumSet<DamageType>,
    pub damage: i32,
    pub short_by: i16,
}

impl Scene {
    pub fn aftermath(&self) -> Aftermath {
        let facts = self.facts & (RollFact::Advantage | RollFact::Disadvantage | RollFact::Critical | RollFact::Hit);
        Aftermath {
            facts,
            damage_types: self.damage_types,
            damage: self.damage,
            short_by: self.short_by.clamp(0, 30_000) as i16,
        }
    }

    pub fn after(self, Aftermath { facts, damage_types, damage, short_by }: Aftermath) -> Self {
        Self { facts: self.facts | facts, damage_types, damage, short_by: short_by.into(), ..self }
    }

    /// The same moment as the other party sees it.
    #[inline(always)]
    pub fn reversed(&self, other: Id) -> Self {
        Self { user: other, other: Some(self.user), ..*self }
    }

    #[inline(always)]
    pub fn add_edge(&mut self, edge: Edge) {
        match edge {
            Edge::Normal => {}
            Edge::Advantage => self.facts |= RollFact::Advantage,
            Edge::Disadvantage => self.facts |= RollFact::Disadvantage,
        }
    }

    /// A hit as its target sees it.
    pub fn of_wound(hit: &Hit) -> Self {
        let action = if let Cause::Action(action) = hit.blow.cause { Some(action) } else { None };
        let (damage_types, damage) = (hit.amounts.harmful_types(), hit.amounts.total());
        Self { user: hit.target, other: hit.blow.by, action, facts: hit.facts, damage_types, damage, ..Self::default() }
    }
}

impl Fight<'_> {
    #[inline(always)]
    pub(super) fn scene(&self, user: Id) -> Scene {
        Scene { user, ..Scene::default() }
    }

    #[inline(always)]
    pub(super) fn allows(&self, guard: &Option<Guard>, scene: &Scene) -> bool {
        guard.as_ref().is_none_or(|guard| self.holds(guard, scene))
    }

    /// Whether a guard that holds would not, had the hit not been critical. Dice that it brings are not doubled.
    pub(super) fn needs_the_critical(&self, guard: &Option<Guard>, scene: &Scene) -> bool {
        scene.facts.contains(RollFact::Critical)
            && !self.allows(guard, &Scene { facts: scene.facts - RollFact::Critical, ..*scene })
    }

    #[inline(never)]
    pub(super) fn holds(&self, guard: &Guard, scene: &Scene) -> bool {
        let (user, turn) = (scene.user, &self.state.turn);
        let is = |id, state| self.is_in_state(id, state, scene);
        match guard {
            Guard::All(parts) => parts.iter().all(|part| self.holds(part, scene)),
            Guard::Any(parts) => parts.iter().any(|part| self.holds(part, scene)),
            Guard::Not(inner) => !self.holds(inner, scene),
            Guard::Is(Subject::User, state) => is(user, state),
            Guard::Is(Subject::Target, state) => scene.other.is_some_and(|other| is(other, state)),
            Guard::Is(Subject::Ally, state) => self
                .friends(user)
                .into_iter()
                .any(|ally| ally != user && self.vitality[ally].life != Life::Dead && is(ally, state)),
            Guard::Is(Subject::Enemy, state) => self.foes(user).into_iter().any(|enemy| is(enemy, state)),
            Guard::Roll(fact) => scene.facts.contains(*fact),
            Guard::DamageOf(types) => !scene.damage_types.is_disjoint(*types),
            Guard::Damage(bounds) => bounds.contains(&scene.damage),
            Guard::FailedBy(margin) => scene.short_by >= *margin,
            Guard::Using(tag) => scene.action.is_some_and(|action| self.encounter[action].tags.contains(tag)),
            Guard::Used(tag) => {
                self.state.used.iter().any(|&(id, action)| id == user && self.encounter[action].tags.contains(tag))
            }
            Guard::Charged(squares) => self.is_own_turn(user) && turn.charge.max(scene.approach) >= *squares,
            Guard::Pool(tag, bounds) => {
                let pool = self.creature(user).pool_tags.iter().position(|each| each == tag);
                bounds.contains(&pool.map_or(0, |pool| self.pools[user].0[pool].left.into()))
            }
            Guard::Fought => self.actor() == user && turn.fought,
            Guard::HasBonus => self.has_time_for(user, Cost::Bonus),
            Guard::OwnTurn => self.is_own_turn(user),
            Guard::Round(bounds) => bounds.contains(&self.state.round.into()),
            Guard::Enemies(bounds) => {
                self.filing[user].present && bounds.contains(&(self.opposition(user).standing as i32))
            }
            Guard::Sunlight => self.battle().is_some_and(|battle| battle.sunlight),
        }
    }

    fn is_in_state(&self, id: Id, state: &State, scene: &Scene) -> bool {
        let life = self.vitality[id].life;
        let other = if id == scene.user { scene.other.unwrap_or(id) } else { scene.user };
        let reaches = |squares: i16| squares > 0 && self.is_within(id, other, squares.into());
        match state {
            State::Bloodied => self.hp[id].is_bloodied(),
            State::Hurt => self.hp[id].missing() > 0,
            State::Down => !matches!(life, Life::Up | Life::Dead),
            State::Dying => matches!(life, Life::Dying { .. }),
            State::Concentrating => self.is_concentrating(id),
            State::Engaged => self.is_engaged(id),
            State::Flanked => self.is_flanked(id, scene.user),
            State::Moved => self.is_own_turn(id) && self.state.turn.walked > 0,
            State::Bespelled => self.sources(id, |infliction| infliction.ongoing_spell().is_some()).next().is_some(),
            State::InView => self.could_see(scene.user, id) && self.is_within_range(scene.user, id, i32::MAX),
            State::SeesMe => self.could_see(id, scene.user) && self.is_within_range(id, scene.user, i32::MAX),
            State::Blindsight => self.has_feature(id, Feature::Blindsight) || reaches(self.status[id].blindsight),
            State::Truesight => reaches(self.status[id].truesight),
            State::CanReact => self.has_time_for(id, Cost::Reaction),
            State::CanTeleport => !self.status[id].denied.contains(Denied::Teleport),
            State::ImmuneTo(condition) => self.status[id].immune.contains(*condition),
            State::Me => id == scene.user,
            State::Object => self.identity[id].object,
            State::Source => scene.source == Some(id),
            State::Size(sizes) => sizes.contains(&self.creature(id).size),
            State::Type(creature_type) => {
                !self.identity[id].object && self.creature(id).creature_type == *creature_type
            }
            State::Hp(bounds) => bounds.contains(&self.hp[id].current),
            State::TempHp(bounds) => bounds.contains(&self.temp_hp[id].0),
            State::Within(squares) => self.is_within(scene.user, id, *squares),
            State::Holding(bounds) => bounds.contains(&(self.held_by(id).count() as i32)),
            State::Has(name) => self.has_named(id, *name) || self.has_trait(id, *name),
            State::HasFromUser(name) => self.has_from(id, *name, scene.user),
            State::Inflicting(name) if id != scene.user => self.has_from(scene.user, *name, id),
            State::Inflicting(name) => {
                let around = self.holders(id).into_iter().chain(self.foes(id)).chain(self.friends(id));
                around.into_iter().any(|other| self.has_from(other, *name, id))
            }
        }
    }

    fn has_trait(&self, id: Id, name: EffectName) -> bool {
        name.condition().is_none() && self.creature(id).traits.iter().any(|&each| self.encounter[each].name == name)
    }

    fn has_from(&self, id: Id, name: EffectName, source: Id) -> bool {
        self.sources(id, |infliction| self.is_named(infliction, name)).any(|from| from == Some(source))
    }

    /// Those whom a creature grapples, has swallowed or is attached to.
    pub(super) fn held_by(&self, id: Id) -> impl Iterator<Item = Id> {
        self.holders(id).into_iter().filter(move |&holder| {
            self.sources(holder, |infliction| infliction.holds_on()).any(|source| source == Some(id))
        })
    }
}
