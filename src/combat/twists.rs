//! Which of the rules around an attack could come into play at all.
//!
//! A hundred rules touch an attack, and in most attacks nearly all are idle. So the attacker, the target and the
//! action each carry a few flags, worked out when they change, and a group of rules is consulted only if one of the
//! three has raised its flag. A flag that is raised needlessly costs time and never changes a result.

use enumset::{EnumSet, EnumSetType};

use super::Status;
use crate::{
    dice::Term,
    rules::{Condition, DamageType, Defenses, Denied, Feature, Tests},
    scenario::{Action, Creature, Cue, Encounter, Guard, Payload, Targeting, Trigger},
};

#[derive(Debug, EnumSetType)]
pub(super) enum Twist {
    /// The target may be out of bounds: a guard, sight, a charm, banishment or being swallowed.
    Access,
    /// Something may bear on the roll or on the AC.
    Roll,
    /// Something besides the action's own damage may follow the roll.
    Sequel,
    /// The action is no attack, or its damage is more than one kind of die and a number.
    Makeup,
    /// Damage may be changed on its way in, or come too late.
    Armor,
    /// Something may answer or look at a wound, even one that drops nobody.
    Wounds,
    /// What a creature may do with its turn is limited or added to.
    Turn,
}

pub(super) type Twists = EnumSet<Twist>;

/// The flags that hold.
#[inline(always)]
pub(super) fn raised<T: EnumSetType, const N: usize>(flags: [(T, bool); N]) -> EnumSet<T> {
    flags.iter().fold(EnumSet::empty(), |all, &(flag, holds)| if holds { all | flag } else { all })
}

/// A payload's dice and flat damage, if that is all of its damage.
pub(super) fn plain_damage(payload: &Payload) -> Option<(Term, i32)> {
    match &payload.damage.parts[..] {
        [(Some(_), dice)] if dice.terms.len() == 1 => Some((dice.terms[0], dice.flat)),
        _ => None,
    }
}

pub(super) fn of_action(action: &Action, payload: &Payload) -> Twists {
    let attack = action.attack.as_ref();
    let follows_damage = payload.slay || payload.leech.is_some() || !payload.drain.is_empty();
    raised([
        (Twist::Access, action.when.is_some()),
        (Twist::Wounds, payload.damage.parts.iter().any(|(kind, _)| *kind == Some(DamageType::Bleed))),
        (Twist::Makeup, attack.is_none() || plain_damage(payload).is_none()),
        (Twist::Roll, action.range.is_some() || attack.is_some_and(|attack| attack.advantage.is_some())),
        (
            Twist::Sequel,
            follows_damage
                || !payload.riders.is_empty()
                || !payload.results.is_empty()
                || attack.is_some_and(|attack| attack.half_on_miss),
        ),
    ])
}

impl Status {
    /// The rolls that anything it has could change, its conditions aside.
    #[inline(always)]
    pub(super) fn rolls_changed(&self) -> Tests {
        self.advantage | self.disadvantage | self.situational
    }

    /// Raises the flags that nothing in a fight can lower. `is_extended` is whether the user has added systems.
    pub(super) fn raise_innate_twists(&mut self, encounter: &Encounter, creature: &Creature, is_extended: bool) {
        let is_guarded = encounter.actions.iter().any(|action| action.trigger == Some(Trigger::AllyAttacked))
            || encounter.traits.iter().any(|each| !each.proof_against.is_empty());
        // A grid, or a limit of one attack, may ask whether and when it has attacked.
        let mut asks = false;
        encounter.each_clause(|clause| asks |= *clause == Guard::Fought);
        let is_watched = asks
            || encounter.has_a_grid()
            || encounter.traits.iter().any(|each| each.modifiers.denied.contains(Denied::Multiattack));
        let wounds_matter = is_extended
            || encounter.actions.iter().any(|action| action.concentration)
            || encounter.sides.iter().any(|side| side.targeting == Targeting::Weakest);
        self.as_actor = raised([(Twist::Wounds, wounds_matter), (Twist::Sequel, is_watched)]);
        self.as_target =
            raised([(Twist::Roll, is_guarded), (Twist::Sequel, is_guarded), (Twist::Armor, creature.has_odd_flesh())]);
    }

    /// Raises the flags that follow from the rest.
    #[inline(always)]
    pub(super) fn raise_twists(&mut self, defenses: &Defenses) {
        let rolls = self.rolls_changed();
        let is_apart = !self.features.is_disjoint(Feature::ABSENT);
        let (has, answers) =
            (|condition| self.conditions.contains(condition), |trigger| self.triggers.contains(trigger));
        let is_restricted = !self.features.is_disjoint(Feature::OneThing | Feature::ActionOrBonus | Feature::Fleeing);
        self.as_actor |= raised([
            (Twist::Wounds, self.cues.contains(Cue::Harm)),
            (Twist::Access, is_apart || has(Condition::Charmed) || has(Condition::Blinded)),
            (Twist::Roll, rolls.meets(Tests::ATTACKS) || !self.conditions.is_empty() || answers(Trigger::Miss)),
            (
                Twist::Sequel,
                rolls.meets(Tests::DAMAGE)
                    || answers(Trigger::Hit)
                    || answers(Trigger::Miss)
                    || self.cues.contains(Cue::Attack),
            ),
            (
                Twist::Turn,
                is_restricted
                    || !self.able
                    || has(Condition::Prone)
                    || self.grants
                    || self.denied.contains(Denied::Multiattack),
            ),
        ]);
        let is_defended = answers(Trigger::Attacked);
        self.as_target |= raised([
            (Twist::Wounds, self.cues.contains(Cue::Damage)),
            (Twist::Access, is_apart || has(Condition::Invisible)),
            (
                Twist::Roll,
                rolls.meets(Tests::ATTACKED) || !self.conditions.is_empty() || !self.features.is_empty() || is_defended,
            ),
            (Twist::Sequel, is_defended || self.cues.contains(Cue::Attacked)),
            (Twist::Armor, defenses.are_any() || answers(Trigger::Damaged)),
        ]);
    }
}
