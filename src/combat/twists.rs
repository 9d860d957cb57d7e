//! Which of the rules around an attack could come into play at all.
//!
//! A hundred rules touch an attack, and in most attacks nearly all are idle. So the attacker, the target and the
//! action each carry a few flags, worked out when they change, and a group of rules is consulted only if one of the
//! three has raised its flag. A flag that is raised needlessly costs time and never changes a result.

use enumset::{EnumSet, EnumSetType};

use super::Status;
use crate::{
    rules::{Condition, Defenses, Denied, Feature, Tests},
    scenario::{Action, Creature, Cue, Payload, Trigger},
};

#[derive(Debug, EnumSetType)]
pub(super) enum Twist {
    /// The target may be out of bounds: a guard, sight, a charm, banishment or being swallowed.
    Access,
    /// Something may bear on the roll or on the AC.
    Roll,
    /// Something besides the action's own damage may follow the roll.
    Sequel,
    /// Damage may be changed on its way in.
    Armor,
    /// What a creature may do with its turn is limited or added to.
    Turn,
}

pub(super) type Twists = EnumSet<Twist>;

#[inline(always)]
fn raised<const N: usize>(flags: [(Twist, bool); N]) -> Twists {
    flags.iter().fold(Twists::empty(), |all, &(twist, raised)| if raised { all | twist } else { all })
}

pub(super) fn of_action(action: &Action, payload: &Payload) -> Twists {
    let attack = action.attack.as_ref();
    let follows_damage = payload.slay || payload.leech.is_some() || !payload.drain.is_empty();
    raised([
        (Twist::Access, action.when.is_some() || action.sight),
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
    /// Works out the flags from the rest. `guarded` is whether an ally might answer an attack on the creature.
    pub(super) fn raise_twists(&mut self, creature: &Creature, defenses: &Defenses, guarded: bool, is_watched: bool) {
        let rolls = self.advantage | self.disadvantage | self.situational;
        let is_apart = !self.features.is_disjoint(Feature::Banished | Feature::Swallowed);
        let (has, answers) =
            (|condition| self.conditions.contains(condition), |trigger| self.triggers.contains(trigger));
        let is_restricted = !self.features.is_disjoint(Feature::OneThing | Feature::ActionOrBonus | Feature::Fleeing);
        self.as_actor = raised([
            (Twist::Access, is_apart || has(Condition::Charmed)),
            (Twist::Roll, rolls.meets(Tests::ATTACKS) || !self.conditions.is_empty() || answers(Trigger::Miss)),
            (
                Twist::Sequel,
                is_watched
                    || rolls.meets(Tests::DAMAGE)
                    || answers(Trigger::Hit)
                    || answers(Trigger::Miss)
                    || self.cues.contains(Cue::Attack),
            ),
            (
                Twist::Turn,
                is_restricted || has(Condition::Prone) || self.grants || self.denied.contains(Denied::Multiattack),
            ),
        ]);
        let is_defended = guarded || answers(Trigger::Attacked);
        let has_odd_flesh = creature.regeneration.is_some() || !creature.heals_from.is_empty();
        self.as_target = raised([
            (Twist::Access, is_apart),
            (
                Twist::Roll,
                rolls.meets(Tests::ATTACKED) || !self.conditions.is_empty() || !self.features.is_empty() || is_defended,
            ),
            (Twist::Sequel, is_defended || self.cues.contains(Cue::Attacked)),
            (Twist::Armor, defenses.are_any() || has_odd_flesh || answers(Trigger::Damaged)),
        ]);
    }
}
