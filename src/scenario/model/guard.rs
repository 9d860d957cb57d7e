use std::ops::RangeInclusive;

use enumset::{EnumSet, EnumSetType};

use super::{EffectName, Encounter, Tag};
use crate::rules::{Condition, CreatureType, DamageType, Size};

/// A question about the fight, such as `target prone and self bloodied`.
#[derive(Clone, Debug, PartialEq)]
pub enum Guard {
    /// Every one holds.
    All(Vec<Guard>),
    /// At least one holds.
    Any(Vec<Guard>),
    /// It does not hold.
    Not(Box<Guard>),
    /// A creature is in a state.
    Is(Subject, State),
    /// Something is true of the roll at hand.
    Roll(RollFact),
    /// The hit at hand deals damage of one of these types.
    DamageOf(EnumSet<DamageType>),
    /// The damage at hand is within these bounds.
    Damage(RangeInclusive<i32>),
    /// The damage of these types that the creature has taken this turn is within these bounds.
    Taken(EnumSet<DamageType>, RangeInclusive<i32>),
    /// The save at hand failed by at least this much.
    FailedBy(i32),
    /// The action at hand has this name or tag.
    Using(Tag),
    /// The creature has used such an action this turn.
    Used(Tag),
    /// It has just closed in by at least this many squares.
    Charged(i32),
    /// The user's pool of this name holds an amount within these bounds.
    Pool(Tag, RangeInclusive<i32>),
    /// It has made an attack roll against an enemy this turn, or forced one to save.
    Fought,
    /// It could still take a bonus action.
    HasBonus,
    /// It is its own turn.
    OwnTurn,
    /// The round is within these bounds.
    Round(RangeInclusive<i32>),
    /// The number of standing enemies is within these bounds.
    Enemies(RangeInclusive<i32>),
    /// The field is in sunlight.
    Sunlight,
}

/// Something that may be true of an attack or other action.
#[derive(Debug, EnumSetType)]
#[allow(missing_docs, reason = "the facts name themselves")]
pub enum RollFact {
    Advantage,
    Disadvantage,
    Critical,
    /// The d20 of a hit showed 20.
    Twenty,
    Hit,
    MeleeWeapon,
    Melee,
    Ranged,
    Attack,
    Weapon,
    Spell,
    Magical,
    Bloodies,
    Falling,
}

/// Whom a guard asks about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The creature whose action or trait it is.
    User,
    /// The other party.
    Target,
    /// Any other creature of the user's side.
    Ally,
    /// Any enemy.
    Enemy,
}

/// Something that may be true of a creature.
#[derive(Clone, Debug, PartialEq)]
pub enum State {
    /// At or below half its hit points.
    Bloodied,
    /// Missing any hit points.
    Hurt,
    /// Alive at 0 hit points.
    Down,
    /// Making death saves.
    Dying,
    /// Concentrating.
    Concentrating,
    /// Within 5 feet of one of its enemies who can act.
    Engaged,
    /// Within 5 feet of an ally of the user who can act.
    Flanked,
    /// Has moved on its turn, which this is.
    Moved,
    /// Under a spell.
    Bespelled,
    /// The user can see it.
    InView,
    /// It can see the user.
    SeesMe,
    /// It has Blindsight that reaches the other party.
    Blindsight,
    /// It has Truesight that reaches the other party.
    Truesight,
    /// It could take a reaction.
    CanReact,
    /// Nothing keeps it from teleporting.
    CanTeleport,
    /// It is immune to this condition.
    ImmuneTo(Condition),
    /// It has an action that teleports it.
    Teleports,
    /// It has lost Strength, or some of its hit point maximum.
    Drained,
    /// It is in running water.
    InRunningWater,
    /// It has Resistance to this type, other than from being under water.
    Resists(DamageType),
    /// The feet of air above it are within these bounds.
    Headroom(RangeInclusive<i32>),
    /// It is in the area that the user has just put down with the action of this name or tag.
    InArea(Tag),
    /// Has this condition or effect from a creature of this type.
    HasFromType(EffectName, CreatureType),
    /// It is off the ground, or floats over it.
    Airborne,
    /// Within this many squares of another who has this effect from the user.
    Near(i32, EffectName),
    /// It stands in Bright Light.
    BrightlyLit,
    /// It has left a body, and has been dead for a number of rounds within these bounds.
    DeadFor(RangeInclusive<i32>),
    /// The spell at hand could have got to it, at so many squares a round.
    WithinLeash(i32),
    /// The user itself.
    Me,
    /// An object.
    Object,
    /// The source of the effect at hand.
    Source,
    /// Of one of these sizes.
    Size(RangeInclusive<Size>),
    /// Of this type.
    Type(CreatureType),
    /// With hit points within these bounds.
    Hp(RangeInclusive<i32>),
    /// With temporary hit points within these bounds.
    TempHp(RangeInclusive<i32>),
    /// Another than the one whom the user has just struck with a rider's `use`, and within this many squares of that one.
    NearTheLast(i32),
    /// Within this many squares of the user.
    Within(i32),
    /// Grappling, swallowing or attached to a number of creatures within these bounds.
    Holding(RangeInclusive<i32>),
    /// Has swallowed a number of creatures within these bounds.
    Swallowing(RangeInclusive<i32>),
    /// Has spent feet of movement within these bounds on its turn, which this is.
    Walked(RangeInclusive<i32>),
    /// Has a weapon attack with this name or tag.
    Wields(Tag),
    /// Has this condition, effect or trait.
    Has(EffectName),
    /// Has it from the user.
    HasFromUser(EffectName),
    /// Has put it on the user, or on anyone if it is the user.
    Inflicting(EffectName),
}

impl Guard {
    /// Visits every clause.
    pub fn each_clause(&self, visit: &mut impl FnMut(&Guard)) {
        match self {
            Self::All(parts) | Self::Any(parts) => parts.iter().for_each(|part| part.each_clause(visit)),
            Self::Not(inner) => inner.each_clause(visit),
            clause => visit(clause),
        }
    }

    /// Whether any clause is one that `is_it` accepts.
    pub(crate) fn has_clause(&self, is_it: impl Fn(&Guard) -> bool) -> bool {
        let mut found = false;
        self.each_clause(&mut |clause| found |= is_it(clause));
        found
    }
}

impl Encounter {
    /// Visits every clause of every guard.
    pub fn each_clause(&self, mut visit: impl FnMut(&Guard)) {
        let riders = self.payloads.iter().flat_map(|payload| &payload.riders).map(|rider| &rider.when);
        let attacks = self
            .actions
            .iter()
            .filter_map(|action| action.attack.as_ref())
            .flat_map(|attack| [&attack.advantage, &attack.disadvantage]);
        let guards = self.actions.iter().map(|action| &action.when).chain(self.traits.iter().map(|each| &each.when));
        let saves = self.payloads.iter().flat_map(|payload| [&payload.save_advantage, &payload.save_disadvantage]);
        guards.chain(saves).chain(riders).chain(attacks).flatten().for_each(|guard| guard.each_clause(&mut visit));
    }
}
