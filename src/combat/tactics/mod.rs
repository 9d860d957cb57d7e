//! How creatures choose. This is the built-in [`Policy`]: it reads a view of the fight, and returns choices.

mod action_profile;
mod aims;
mod air;
mod areas;
mod best;
mod burrowing;
mod care;
mod context;
mod creature_profile;
mod dangers;
mod digest;
mod digest_table;
mod escapes;
mod exposure;
mod first_aid;
mod footwork;
mod forecasts;
mod healers;
mod healing_needs;
mod holding_back;
mod impasse;
mod instinct;
mod listed;
mod maneuvers;
mod menu;
mod missions;
mod neighbours;
mod options;
mod paths;
mod playbook;
mod reserves;
mod routes;
mod routines;
mod score;
mod sneaking;
mod stand_worth;
mod stands;
mod target_rules;
mod targets;
mod teleports;
mod turn;

use context::{Context, Notes, Scratch};
use playbook::Playbook;

use super::{
    choice::{Ask, Care, Choice, Policy, Routine, Use},
    field::Aim,
    plan::Plan,
    state::{Id, nearby::Shortlist},
    terms::teleport::Teleport,
};
use crate::{
    combat::field::Space,
    scenario::{ActionId, Cost},
};

pub use score::weights::Weights;

/// Plays every side of an arena's fights as its settings say.
pub struct Tactics {
    book: Playbook,
    /// For each slot.
    notes: Vec<Notes>,
    scratch: Scratch,
}

impl Tactics {
    pub fn new(plan: &Plan, slots: usize) -> Self {
        Self::by_the_book(plan, slots, Playbook::of(plan))
    }

    /// The same, with these weights for each side.
    pub fn weighted(plan: &Plan, slots: usize, weights: &[Weights]) -> Self {
        Self::by_the_book(plan, slots, Playbook::weighted(plan, weights.to_vec()))
    }

    /// The same, but weighing every option in full.
    #[cfg(test)]
    pub fn exhaustive(plan: &Plan, slots: usize) -> Self {
        Self::by_the_book(plan, slots, Playbook::exhaustive(plan))
    }

    fn by_the_book(plan: &Plan, slots: usize, book: Playbook) -> Self {
        Self { book, notes: (0..slots).map(|_| Notes::default()).collect(), scratch: Scratch::new(plan, slots) }
    }

    #[inline(always)]
    fn context<'c, 'a>(&'c mut self, ask: Ask<'c, 'a>) -> Context<'c, 'a> {
        let notes = &mut self.notes[ask.view.state.slot as usize];
        Context::new(ask, &self.book, notes, &mut self.scratch)
    }
}

impl Policy for Tactics {
    fn choose(&mut self, ask: Ask) -> Choice {
        turn::choose(&mut self.context(ask))
    }

    fn choose_legendary(&mut self, ask: Ask, cost: Cost) -> Option<Use> {
        turn::choose_legendary(&mut self.context(ask), cost)
    }

    fn choose_part<'a>(&mut self, ask: Ask<'_, 'a>, part: Routine<'a>) -> Option<Use> {
        routines::choose_part(&mut self.context(ask), part)
    }

    fn choose_target(&mut self, ask: Ask, action: ActionId, last: Option<Id>) -> Option<Id> {
        options::next_target(&mut self.context(ask), action, last)
    }

    fn choose_targets(&mut self, ask: Ask, action: ActionId, most: usize, first: Option<Id>) -> Shortlist {
        targets::several(&mut self.context(ask), action, most, first)
    }

    fn choose_aim(&mut self, ask: Ask, action: ActionId) -> Option<Aim> {
        areas::choose_aim(&mut self.context(ask), action)
    }

    fn choose_among_caught(&mut self, ask: Ask, action: ActionId, most: usize, caught: &mut Shortlist) {
        areas::keep_the_best(&mut self.context(ask), action, most, caught);
    }

    fn choose_landing(&mut self, ask: Ask, teleport: Teleport, target: Option<Id>) -> Option<Space> {
        teleports::choose_landing(&mut self.context(ask), teleport, target)
    }

    fn wants(&mut self, ask: Ask, answer: Use, damage: i32) -> bool {
        turn::wants(&mut self.context(ask), answer, damage)
    }

    fn choose_care(&mut self, ask: Ask, kind: Care) -> Option<Use> {
        care::choose(&self.context(ask), kind)
    }

    fn thwarted(&mut self, ask: Ask, target: Id) {
        self.context(ask).notes.unreachable.push(target);
    }
}
