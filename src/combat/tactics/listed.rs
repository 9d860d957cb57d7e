//! `listed` tactics: a creature goes down its list, and takes each action that it can still pay for.

use crate::{
    combat::{
        Event, Fight, Id, Plan,
        actions::{Strike, Task},
        state::{Progress, Turn},
        twists::Twist,
    },
    scenario::{ActionId, Cost, Creature},
};

/// What a creature will begin each ordinary turn with: the top of its list, if that is direct and reaches anyone.
#[derive(Clone, Copy, Debug)]
pub(in crate::combat) struct Opener {
    action: ActionId,
    /// How far the turn has got after it.
    then: Progress,
}

impl Opener {
    pub(super) fn of(plan: &Plan, creature: &Creature) -> Option<Self> {
        let (&action, rest) = creature.choices.split_first()?;
        let then = if rest.is_empty() { Progress::Spent } else { Progress::Choosing };
        let profile = &plan.appraisal[action];
        let reaches_anyone =
            plan.are_all_in_reach && !profile.twists.contains(Twist::Access) && !plan.encounter[action].sight;
        (profile.is_direct() && profile.cost == Cost::Action && reaches_anyone).then_some(Self { action, then })
    }
}

impl<'a> Fight<'a> {
    /// Returns whether there was anything left to take.
    #[inline(never)]
    pub(super) fn take_next_listed(&mut self, actor: Id) -> bool {
        let granted = self.status[actor].grants.then(|| self.each_option(actor));
        let list = granted.as_deref().unwrap_or(&self.creature(actor).choices);
        while let Some(&id) = list.get(usize::from(self.state.turn.listed)) {
            self.state.turn.listed += 1;
            if self.is_open_now(actor, id)
                && let Some(choice) = self.choose(actor, id)
            {
                // With no way to that target, the same entry is tried again on another.
                self.state.turn.listed -= u16::from(!self.take_choice(actor, &choice));
                return true;
            }
        }
        false
    }

    /// The next strike of the actor's [`Opener`], if there is nothing to weigh and a rule points at its target.
    #[inline(always)]
    pub(in crate::combat) fn strike_by_rote(&mut self) -> Option<Strike<'a>> {
        let Turn { actor, strikes_left, .. } = self.state.turn;
        let habits = &self.identity[actor].habits;
        let Opener { action, then } = habits.opener?;
        let (turn, profile) = (&self.state.turn, &self.plan.appraisal[action]);
        if !self.status[actor].as_actor.is_disjoint(Twist::Turn | Twist::Access) || !self.is_contested() {
            return None;
        }
        if strikes_left == 0
            && (turn.progress != Progress::Opening
                || turn.action_spent
                || self.anyone_ailing()
                || !self.is_allowed(actor, profile))
        {
            return None;
        }
        let target = self.point_at(actor, habits.targeting)?;
        let strike = Strike { actor, action, profile, target };
        if strikes_left == 0 {
            let turn = &mut self.state.turn;
            (turn.progress, turn.listed, turn.strikes_left) = (then, 1, profile.times - 1);
            self.open_fire(strike, Cost::Action);
        } else {
            self.state.turn.strikes_left = strikes_left - 1;
            self.note(Event::Repeated { who: actor, action, target });
        }
        Some(strike)
    }

    /// Leaves the rest of an [`Opener`] to the agenda, which can search for a target.
    #[cold]
    pub(in crate::combat) fn put_off_the_opener(&mut self) {
        let (actor, left) = (self.actor(), std::mem::take(&mut self.state.turn.strikes_left));
        let opener = self.identity[actor].habits.opener;
        self.state.agenda.extend(opener.map(|Opener { action, .. }| Task::Again { actor, action, last: actor, left }));
    }
}
