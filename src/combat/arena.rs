//! One world, and the loop that keeps its slots full of trials.

use std::{mem, sync::Arc};

use bevy_ecs::{prelude::*, system::SystemState};

use super::{
    Combat, Fight, Identity, Plan, Position,
    conditions::Shown,
    fight::Combatant,
    schedule,
    state::{FightState, Fights, Work},
    tactics::Habits,
};
use crate::{dice::Roller, rules::Kind, scenario::Recruit};

/// A point in a trial at which its state is worth reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Milestone {
    /// The stage with this index has ended.
    Stage(usize),
    /// The trial has ended.
    Day,
}

/// Hands an arena its trials, and reads them as they end.
pub trait Observer {
    /// The number of the next trial, if there is one, having made `dice` its dice.
    fn next_trial(&mut self, dice: &mut Roller) -> Option<u64>;

    /// Reads a trial at a milestone. Trials end in no particular order.
    fn observe(&mut self, milestone: Milestone, fight: &Fight);

    /// Whether to walk away from the trials in progress.
    fn gives_up(&mut self) -> bool {
        false
    }
}

/// A world in which several trials of one encounter advance in lockstep.
pub struct Arena {
    world: World,
    schedule: Schedule,
    combat: SystemState<Combat<'static, 'static>>,
}

impl Arena {
    /// An arena with room for `slots` trials at a time.
    pub fn new(plan: &Arc<Plan>, slots: usize) -> Self {
        let encounter = &plan.encounter;
        let combatant = |recruit: &Recruit| {
            let member = &encounter[recruit.member];
            let object = member.kind == Kind::Object;
            let identity = Identity {
                creature: member.creature,
                member: recruit.member,
                side: member.side,
                span: encounter[member.creature].size.squares() as u8,
                object,
                counts: !object || encounter[member.side].only_objects,
                habits: Habits::of(plan, member),
            };
            Combatant {
                identity,
                position: Position { span: identity.span.into(), ..Position::default() },
                ..Combatant::default()
            }
        };
        let rows = slots * encounter.roster.len();
        let mut world = World::new();
        let entities = world
            .spawn_batch((0..rows).map(|row| combatant(&encounter.roster[row % encounter.roster.len()])))
            .collect();
        let states =
            (0..slots as u32).map(|slot| FightState::new(slot, slot * encounter.roster.len() as u32)).collect();
        world.insert_resource(Fights {
            plan: plan.clone(),
            work: Work::default(),
            recording: false,
            states,
            spare: Some(FightState::new(0, 0)),
            entities,
        });
        world.insert_resource(Shown::for_rows(rows));
        Self { combat: SystemState::new(&mut world), schedule: schedule(plan), world }
    }

    /// An arena of one slot that keeps each trial's [`events`](Fight::events).
    pub fn recording(plan: &Arc<Plan>) -> Self {
        let mut arena = Self::new(plan, 1);
        arena.world.resource_mut::<Fights>().recording = true;
        arena
    }

    /// The world, for resources of your own and for queries.
    pub fn world(&mut self) -> &mut World {
        &mut self.world
    }

    /// Fights every trial that the observer hands out. An arena that has been given up on cannot be used again.
    pub fn run(&mut self, observer: &mut impl Observer) {
        let mut fights = self.world.resource_mut::<Fights>();
        fights.work.idle = (0..fights.states.len() as u32).collect();
        while self.refill(observer) && !observer.gives_up() {
            self.schedule.run(&mut self.world);
        }
    }

    /// Takes each idle slot on to its next fight. Returns whether any fight is on.
    fn refill(&mut self, observer: &mut impl Observer) -> bool {
        let work = &mut self.world.resource_mut::<Fights>().into_inner().work;
        work.fresh.clear();
        // Lending has a fixed cost, so idle slots wait until there are a few.
        if 8 * work.idle.len() < work.acting.len() + work.ending.len() {
            return true;
        }
        let mut combat = self.combat.get_mut(&mut self.world).expect("the arena's resources stay in place");
        let mut idle = mem::take(&mut combat.work().idle);
        combat.lend(|lender| idle.drain(..).for_each(|slot| lender.visit(slot, |fight| fight.proceed(observer))));
        let work = combat.work();
        work.idle = idle;
        !work.acting.is_empty() || !work.ending.is_empty()
    }
}
