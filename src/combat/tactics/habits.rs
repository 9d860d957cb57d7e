//! What choices ask of each combatant.

use super::listed::Opener;
use crate::{
    combat::Plan,
    scenario::{Member, Stance, Tactics, Targeting},
};

/// What every choice asks about a combatant, kept beside it rather than in its side and its stat block.
#[derive(Clone, Copy, Debug)]
pub(in crate::combat) struct Habits {
    pub threat: f32,
    pub opener: Option<Opener>,
    /// The most that its free triggers could add to a hit.
    pub added_to_a_hit: f32,
    /// The reach of its opportunity attacks in squares; 0 if it has none.
    pub reach: i16,
    pub tactics: Tactics,
    pub targeting: Targeting,
    pub finish_downed: bool,
    pub in_melee: bool,
    /// Its side makes mistakes or may flee.
    pub wavers: bool,
    /// Damage may heal it, or stop its regeneration.
    pub has_odd_flesh: bool,
}

impl Habits {
    pub fn of(plan: &Plan, member: &Member) -> Self {
        let (side, creature, profile) =
            (&plan.encounter[member.side], &plan.encounter[member.creature], &plan.appraisal[member.creature]);
        let wavers = side.mistakes > 0 || side.morale.is_some() || side.tactics == Tactics::Random;
        Self {
            threat: profile.threat,
            opener: Opener::of(plan, creature).filter(|_| side.tactics == Tactics::Listed && !wavers),
            added_to_a_hit: profile.added_to_a_hit,
            reach: profile.reach as i16,
            tactics: side.tactics,
            targeting: side.targeting,
            finish_downed: side.finish_downed,
            in_melee: creature.stance == Stance::Melee,
            wavers,
            has_odd_flesh: creature.has_odd_flesh(),
        }
    }
}

impl Default for Habits {
    fn default() -> Self {
        let (tactics, targeting) = (Tactics::Best, Targeting::Smart);
        Self {
            threat: 0.0,
            opener: None,
            added_to_a_hit: 0.0,
            reach: 0,
            tactics,
            targeting,
            finish_downed: false,
            in_melee: true,
            wavers: false,
            has_odd_flesh: false,
        }
    }
}
