//! The checked encounter: every name resolved to a small id, every default filled in, distances in squares.

mod action;
mod area;
mod creature;
mod day;
mod effect;
mod field;
mod guard;
mod payload;

use enum_map::EnumMap;
use enumset::EnumSet;

pub use action::*;
pub use area::*;
pub use creature::*;
pub use day::*;
pub use effect::*;
pub use field::*;
pub use guard::*;
pub use payload::*;

pub use super::spec::{
    Affects, After, Corpse, Cost, Cue, Diversion, FirstAid, Moment, On, Pacing, Per, Portion, Rest, Stance, Stride,
    Tactics, Targeting, Trigger, TurnEdge,
};
use crate::rules::{Condition, Kind, Rules};

/// Feet to a square.
pub const FEET: i32 = 5;

/// A scenario that has passed every check, ready to fight.
#[derive(Clone, Debug)]
pub struct Encounter {
    /// The scenario's title, if it has one.
    pub name: Option<String>,
    /// The rules in force.
    pub rules: Rules,
    /// The last round of an undecided fight.
    pub max_rounds: u16,
    /// The sides, in the order written.
    pub sides: Vec<Side>,
    /// Each kind of creature on each side, side by side.
    pub members: Vec<Member>,
    /// Every combatant, side by side and in listed order.
    pub roster: Vec<Recruit>,
    /// The day. A scenario without stages has one fight.
    pub stages: Vec<Stage>,
    /// Whether the scenario wrote its stages out.
    pub staged: bool,
    /// Every creature in use.
    pub creatures: Vec<Creature>,
    /// Every action.
    pub actions: Vec<Action>,
    /// What the actions and their riders do.
    pub payloads: Vec<Payload>,
    /// Every bundle of modifiers.
    pub traits: Vec<Trait>,
    /// What each built-in condition does here.
    pub conditions: EnumMap<Condition, TraitId>,
    /// Every lasting effect that can be put on a creature.
    pub inflictions: Vec<Infliction>,
    /// The names of conditions and effects.
    pub effect_names: Vec<String>,
    /// Likely slips, each ready to print.
    pub warnings: Vec<String>,
}

impl Encounter {
    /// The first side that has a creature among its members.
    pub(crate) fn side_of(&self, id: CreatureId) -> Option<SideId> {
        self.members.iter().find(|member| member.creature == id).map(|member| member.side)
    }

    /// The listed creatures of every side but one, without the objects.
    pub(crate) fn members_against(&self, side: Option<SideId>) -> impl Iterator<Item = &Member> {
        self.members
            .iter()
            .filter(move |member| Some(member.side) != side && member.calling.is_none() && member.kind != Kind::Object)
    }

    /// What a built-in condition always does, with the scenario's adjustments.
    #[inline]
    pub fn condition(&self, condition: Condition) -> &Trait {
        &self[self.conditions[condition]]
    }

    /// The conditions that come with these.
    pub fn implied_by(&self, conditions: EnumSet<Condition>) -> EnumSet<Condition> {
        conditions.iter().flat_map(|condition| self.condition(condition).modifiers.conditions).collect()
    }
}

/// Lets an id index one of its owner's lists.
macro_rules! index_by {
    ($owner:ty, $($id:ty => $list:ident: $item:ty),*) => {$(
        impl std::ops::Index<$id> for $owner {
            type Output = $item;

            #[inline(always)]
            fn index(&self, id: $id) -> &$item {
                self.$list.get(id.index()).expect("an id is of its own encounter")
            }
        }
    )*};
}
pub(crate) use index_by;

macro_rules! ids {
    ($($(#[$doc:meta])* $id:ident => $list:ident: $item:ty;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        pub struct $id(pub u32);

        impl $id {
            /// Its place in the encounter's list.
            #[inline(always)]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        index_by!(Encounter, $id => $list: $item);
    )*};
}

ids! {
    /// Names a [`Side`].
    SideId => sides: Side;
    /// Names a [`Member`].
    MemberId => members: Member;
    /// Names a [`Creature`].
    CreatureId => creatures: Creature;
    /// Names an [`Action`].
    ActionId => actions: Action;
    /// Names a [`Payload`].
    PayloadId => payloads: Payload;
    /// Names a [`Trait`].
    TraitId => traits: Trait;
    /// Names an [`Infliction`].
    InflictionId => inflictions: Infliction;
    /// The name of a condition or effect.
    EffectName => effect_names: String;
}
