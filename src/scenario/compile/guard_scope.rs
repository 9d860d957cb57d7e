//! What a guard can ask where it stands. A clause about something that is never known there is refused.

use enumset::{EnumSet, EnumSetType, enum_set};

use crate::{
    rules::Tests,
    scenario::model::{Guard, RollFact, State, Subject, Trigger},
};

/// Something that is known only at some moments.
#[derive(Debug, EnumSetType)]
pub(super) enum Topic {
    /// The other party.
    Target,
    /// Who inflicted the effect.
    Source,
    /// The action at hand.
    Action,
    /// The Advantage or Disadvantage that an attack was rolled with.
    Edge,
    Critical,
    Damage,
    /// How far a save fell short.
    Failure,
}

pub(super) type Scope = EnumSet<Topic>;

pub(super) const AN_ACTION: Scope = enum_set!(Topic::Target | Topic::Action);
pub(super) const AN_ATTACK_ROLL: Scope = enum_set!(Topic::Edge | Topic::Critical);
const A_HIT: Scope = enum_set!(AN_ACTION | AN_ATTACK_ROLL | Topic::Damage);

impl Topic {
    pub fn of(clause: &Guard) -> Scope {
        match clause {
            Guard::Is(Subject::Target, State::Source) => Self::Target | Self::Source,
            Guard::Is(_, State::Source) => Self::Source.into(),
            Guard::Is(Subject::Target, _) => Self::Target.into(),
            Guard::Roll(RollFact::Advantage | RollFact::Disadvantage) => Self::Edge.into(),
            Guard::Roll(RollFact::Critical | RollFact::Twenty | RollFact::Hit) => Self::Critical.into(),
            Guard::Roll(RollFact::Bloodies | RollFact::Falling) => Self::Damage.into(),
            Guard::Roll(_) | Guard::Using(_) => Self::Action.into(),
            Guard::Damage(_) | Guard::DamageOf(_) => Self::Damage.into(),
            Guard::FailedBy(_) => Self::Failure.into(),
            _ => Scope::empty(),
        }
    }

    pub fn refusal(self) -> &'static str {
        match self {
            Self::Target => "there is no `target` when this guard is judged",
            Self::Source => "`source` is for a guard inside an effect or a condition",
            Self::Action => "no attack or action is at hand when this guard is judged",
            Self::Edge => {
                "`advantage` and `disadvantage` are known only once an attack is rolled: \
                 ask in a `rider` of the attack, or with the trigger `hit` or `miss`"
            }
            Self::Critical => {
                "`critical` and `on-a-hit` are known only once an attack has hit: \
                 ask in a `rider` of the attack, or with the trigger `hit`"
            }
            Self::Damage => {
                "`damage` is known only once it is rolled: \
                 ask in a `rider` with `later = true`, or with the trigger `hit` or `damaged`"
            }
            Self::Failure => {
                "`failed by` is known only after a save: ask in a `rider` of that save, or with the trigger `failed-save`"
            }
        }
    }
}

/// What is known of the event that sets a trigger off. One that `interrupts` comes before the event is settled.
pub(super) fn of_event(trigger: Trigger, interrupts: bool) -> Scope {
    use Trigger::*;
    match trigger {
        Attacked | AllyAttacked if interrupts => AN_ACTION | Topic::Edge,
        Hit | Attacked | AllyAttacked | Damaged | Drop | Subjected | Kill | EnemyDrop => A_HIT,
        Miss | Missed => AN_ACTION | Topic::Edge,
        FailedSave | AllyFailedSave => AN_ACTION | Topic::Failure,
        EnemySpell | OwnSpell | Targeted => AN_ACTION,
        OtherTurnStart | OtherTurnEnd | SourceTurnStart | SourceTurnEnd | Approached => Topic::Target.into(),
        FightStart | TurnStart | TurnEnd | Death | ShortRest | EffectEnd | FailedCheck => Scope::empty(),
    }
}

/// For the `when` of modifiers that change these rolls.
pub(super) fn of_rolls(rolls: Tests) -> Scope {
    if rolls == Tests::DAMAGE {
        A_HIT
    } else if rolls == Tests::IMMUNITY {
        Topic::Target.into()
    } else if rolls.without(Tests::UNOPPOSED) != Tests::NONE || rolls == Tests::NONE {
        AN_ACTION
    } else {
        Scope::empty()
    }
}
