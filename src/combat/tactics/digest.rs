//! All of a creature that a forecast reads without asking, boiled down to one number.

use enum_map::{Enum, EnumMap};

use super::{action_profile::ActionProfile, playbook::Playbook};
use crate::{
    combat::{
        plan::{Hooks, Plan},
        state::{Id, View},
        terms::{attack::Footing, forecast::Strike, odds},
    },
    rules::{Condition, Cover, Tests},
    scenario::{ActionId, Guard, Infliction, InflictionId, State, Trigger, index_by},
};

/// The part that a creature has in a strike.
#[derive(Clone, Copy, Debug, Enum, PartialEq, Eq)]
pub enum Role {
    User,
    Target,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bearing {
    /// No forecast depends on the effect, apart from its conditions.
    None,
    Effect,
    /// One of its guards asks who inflicted it.
    EffectAndSource,
}

/// What could bear on a forecast. Leaving out the rest lets more of them be used again.
pub struct Relevance {
    rolls: EnumMap<Role, Tests>,
    effects: Vec<EnumMap<Role, Bearing>>,
    /// The name bits of the effects that have any bearing.
    names: EnumMap<Role, u64>,
    /// The radius that every aura has at least, in squares.
    narrowest_aura: i32,
    /// The name bits of the effects that bring an aura.
    aura_names: u64,
}

impl Relevance {
    pub fn of(plan: &Plan) -> Self {
        let encounter = &plan.encounter;
        let riders = || encounter.payloads.iter().flat_map(|payload| &payload.riders);
        let mut on_user = riders().filter(|rider| rider.on_user).map(|rider| &encounter[rider.payload]);
        let strikes_itself =
            on_user.any(|it| it.save.is_some() || !it.riders.is_empty() || !it.damage.parts.is_empty());
        let as_user = Tests::ATTACKS | Tests::DAMAGE;
        let rolls = EnumMap::from_array([
            if strikes_itself { Tests::EVERY } else { as_user | Tests::IMMUNITY },
            Tests::EVERY.without(as_user),
        ]);
        let (mut names, mut asks_of_spells) = (Vec::new(), false);
        encounter.each_clause(|clause| match clause {
            Guard::Is(_, State::Has(name)) if name.condition().is_none() => names.push(*name),
            Guard::Is(_, State::Bespelled) => asks_of_spells = true,
            _ => {}
        });
        let bearing = |id: InflictionId, effect: &Infliction, role: Role| {
            let (sum, mut traits) =
                (&plan.sum_of_effect(id).status, effect.traits.iter().map(|&each| &encounter[each]));
            let guards =
                traits.clone().flat_map(|each| each.actions.iter().map(|&id| &encounter[id].when).chain([&each.when]));
            let asks_source =
                guards.flatten().any(|guard| guard.has_clause(|clause| matches!(clause, Guard::Is(_, State::Source))));
            let is_struck = role == Role::Target || strikes_itself;
            let bears = (sum.advantage | sum.disadvantage | sum.judged).meets(rolls[role])
                || !(sum.features.is_empty() && sum.immune.is_empty() && sum.denied.is_empty())
                || (role == Role::User && sum.answers(Trigger::Hit))
                || (is_struck && sum.hooks.meets(Hooks::DEFENSES))
                || (asks_of_spells && effect.spell.is_some())
                || names.contains(&effect.name)
                || traits.any(|each| names.contains(&each.name) || (is_struck && !each.proof_against.is_empty()));
            if !bears {
                Bearing::None
            } else if asks_source {
                Bearing::EffectAndSource
            } else {
                Bearing::Effect
            }
        };
        let effects: Vec<_> = (0..)
            .zip(&encounter.inflictions)
            .map(|(id, effect)| EnumMap::from_fn(|role| bearing(InflictionId(id), effect, role)))
            .collect();
        let names = EnumMap::from_fn(|role| {
            let bearing = (0..).map(InflictionId).zip(&effects).filter(|(_, bearing)| bearing[role] != Bearing::None);
            bearing.fold(0, |names, (id, _)| names | plan.sum_of_effect(id).status.names)
        });
        let narrowest_aura = encounter.traits.iter().filter_map(|each| each.aura).min().unwrap_or(0);
        let sums = (0..encounter.inflictions.len() as u32).map(|id| &plan.sum_of_effect(InflictionId(id)).status);
        let aura_names = sums.filter(|sum| sum.hooks.meets(Hooks::AURA)).fold(0, |names, sum| names | sum.names);
        Self { rolls, effects, names, narrowest_aura, aura_names }
    }
}

index_by!(Relevance, InflictionId => effects: EnumMap<Role, Bearing>);

/// A digest of 64 bits, which is enough that two different things never share one in practice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Digest(u64);

impl Digest {
    #[inline(always)]
    pub fn bits(self) -> u64 {
        self.0
    }

    #[inline(always)]
    pub fn with(self, word: u64) -> Self {
        let product = u128::from(self.0 ^ 0x2d35_8dcc_aa6c_78a5) * u128::from(word ^ 0x8bb8_4b93_962e_acc9);
        Self(product as u64 ^ (product >> 64) as u64)
    }

    /// A creature in one role, with the auras that it stands in.
    #[inline(always)]
    pub fn of(view: &View, book: &Playbook, id: Id, role: Role) -> Self {
        let own = Self::of_its_own(view, &book.relevance, id, role);
        if odds::is_among_auras(view, id, book.relevance.rolls[role]) {
            own.with_auras(view, &book.relevance, id, role)
        } else {
            own
        }
    }

    #[inline(always)]
    fn of_its_own(view: &View, relevance: &Relevance, id: Id, role: Role) -> Self {
        let (status, creature) = (&view.status[id], u64::from(view.form[id].creature.0));
        let numbers = match role {
            Role::User => 1 << 31 | u32::from(status.wider_critical) << 16 | u32::from(status.dc as u16),
            Role::Target => u32::from(status.ac as u16),
        };
        let flags = u64::from(view.state.is_murky) << 2 | u64::from(status.able) << 1 | u64::from(status.speed > 0);
        let mut digest =
            Self(creature << 32 | u64::from(numbers)).with(flags << 32 | u64::from(status.conditions.as_u32()));
        if !status.conditions.is_disjoint(Condition::Exhaustion | Condition::Intoxicated) {
            digest = digest.with(u64::from(view.intoxicated[id].level) << 8 | u64::from(view.exhaustion[id].0));
        }
        if status.names & relevance.names[role] != 0 {
            if view.identity[id].creature != view.form[id].creature {
                digest = digest.with(view.identity[id].creature.0.into());
            }
            for effect in view.effects[id].iter() {
                digest = match relevance[effect.infliction][role] {
                    Bearing::None => digest,
                    Bearing::Effect => digest.with(effect.infliction.0.into()),
                    Bearing::EffectAndSource => {
                        digest.with(place_of(view, effect.source) << 32 | u64::from(effect.infliction.0))
                    }
                };
            }
        }
        digest
    }

    #[inline(never)]
    fn with_auras(mut self, view: &View, relevance: &Relevance, id: Id, role: Role) -> Self {
        odds::each_aura_near(view, id, relevance.rolls[role], |ally, gap| {
            let (status, gap) = (&view.status[ally], gap.max(relevance.narrowest_aura) as u64);
            // An aura that it was born with depends on nothing else about it.
            let source = match status.names & relevance.aura_names {
                0 => u64::from(view.form[ally].creature.0) << 32 | u64::from(status.able) << 31,
                _ => Self::of_its_own(view, relevance, ally, role).0,
            };
            self = self.with(source ^ gap);
        });
        self
    }

    /// The same for a creature with an action in its hands. An effect that grants the action has a say too.
    #[inline(always)]
    pub fn striking(self, view: &View, user: Id, action: &ActionProfile) -> Self {
        #[inline(never)]
        fn with_the_grant(digest: Digest, view: &View, user: Id, id: ActionId) -> Digest {
            let Strike { dc_shift, source, .. } = Strike::new(view, user, id);
            digest.with(u64::from(dc_shift as u16) << 32 | place_of(view, source))
        }
        let digest = Self(self.0.wrapping_add(action.digest.0));
        if action.is_granted { with_the_grant(digest, view, user, action.id) } else { digest }
    }

    /// The same for a creature that is the target.
    #[inline(always)]
    pub fn targeted(self, is_friend: bool, is_the_user: bool) -> Self {
        Self(self.0 ^ u64::from(is_friend) << 40 ^ u64::from(is_the_user) << 41)
    }

    /// A strike against a target. Both are well mixed already.
    #[inline(always)]
    pub fn against(self, target: Self, footing: Footing, cover: Option<Cover>) -> Self {
        Self(
            self.0.wrapping_add(target.0).wrapping_add(footing.bits() | cover.map_or(0, |cover| cover as u64 + 1) << 8),
        )
    }
}

#[inline(always)]
fn place_of(view: &View, id: Option<Id>) -> u64 {
    id.map_or(0, |id| 1 + view.place(id) as u64)
}
