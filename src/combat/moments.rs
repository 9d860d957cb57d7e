//! Whether the start or the end of a turn could concern anything, so that most turns pass with no stop for either.

use enumset::EnumSet;

use super::{Fight, Id, Life, Status, plan::Mechanic, ranks::List, twists::raised};
use crate::{
    rules::Condition,
    scenario::{Creature, Cue, Moment, Trigger, TurnEdge},
};

impl TurnEdge {
    /// This edge of a turn for the actor's own effects, and for those that it has put on others.
    #[inline(always)]
    pub(super) fn moments(self) -> (Moment, Moment) {
        match self {
            Self::TurnStart => (Moment::TargetTurnStart, Moment::SourceTurnStart),
            Self::TurnEnd => (Moment::TargetTurnEnd, Moment::SourceTurnEnd),
        }
    }
}

/// The moments that always concern a creature. A system of the user's own, if it `is_extended`, sees every turn.
pub(super) fn innate(creature: &Creature, is_extended: bool) -> EnumSet<Moment> {
    raised([
        (Moment::TargetTurnStart, is_extended || creature.regeneration.is_some() || creature.refills()),
        (Moment::TargetTurnEnd, is_extended),
    ])
}

impl Status {
    /// Adds the moments that its conditions, cues and triggers wait for.
    #[inline(always)]
    pub(super) fn mark_moments(&mut self) {
        let (has, answers) = (|any| !self.conditions.is_disjoint(any), |trigger| self.triggers.contains(trigger));
        let at_the_start = has(Condition::Bleeding | Condition::Intoxicated)
            | self.cues.contains(Cue::TurnStart)
            | answers(Trigger::TurnStart);
        let at_the_end = has(Condition::Bleeding | Condition::Cowering)
            | !self.cues.is_disjoint(Cue::TurnEnd | Cue::OutOfSight)
            | answers(Trigger::TurnEnd);
        self.moments |= raised([
            (Moment::TargetTurnStart, at_the_start),
            (Moment::TargetTurnEnd, at_the_end),
            (Moment::SourceTurnStart, answers(Trigger::SourceTurnStart)),
            (Moment::SourceTurnEnd, answers(Trigger::SourceTurnEnd)),
        ]);
    }
}

impl Fight<'_> {
    /// Whether the systems of a turn's start have anything to see to.
    #[inline(always)]
    pub(super) fn starts_with_upkeep(&self, id: Id) -> bool {
        matches!(self.vitality[id].life, Life::Dying { .. })
            || self.is_watched_at(TurnEdge::TurnStart)
            || self.is_awaited(id, TurnEdge::TurnStart)
    }

    /// Whether those of its end have.
    #[inline(always)]
    pub(super) fn ends_with_upkeep(&self, id: Id) -> bool {
        self.plan.needs(Mechanic::Upkeep) && self.is_awaited(id, TurnEdge::TurnEnd)
    }

    /// Whether a zone or another's trigger may strike at this edge of anyone's turn.
    #[inline(always)]
    pub(super) fn is_watched_at(&self, edge: TurnEdge) -> bool {
        self.state.listed[List::Watching] > 0 && self.plan.watched_edges.contains(edge)
    }

    #[inline(always)]
    fn is_awaited(&self, id: Id, edge: TurnEdge) -> bool {
        let (own, as_source) = edge.moments();
        self.status[id].moments.contains(own) || !self.state.fleeting.is_empty() || self.holders_await(id, as_source)
    }

    /// Whether anyone who holds an effect from `source` waits for this moment.
    #[inline(always)]
    pub(super) fn holders_await(&self, source: Id, moment: Moment) -> bool {
        self.ties[source].holders.iter().any(|&holder| self.status[holder].moments.contains(moment))
    }
}
