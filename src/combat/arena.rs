//! One world, and the loop that keeps its slots full of trials.

use std::{mem, sync::Arc};

use bevy_ecs::{prelude::*, system::SystemState};
use enumset::EnumSet;

use super::{
    choice::Policy,
    plan::Plan,
    resolve::{Fight, day},
    schedule,
    state::{Allegiance, Beat, Combatant, Events, Form, Hits, Id, Identity, Position, Turns, Updates},
    systems::{Combat, Fights, blackout::BlackoutSaves, conditions, damage::RulesInForce},
    tactics::{Tactics, Weights},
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
        Self::with_policy(plan, slots, Box::new(Tactics::new(plan, slots)))
    }

    /// The same, with each side playing by weights of its own. It is for this project's tuning, and may change.
    #[doc(hidden)]
    pub fn weighted(plan: &Arc<Plan>, slots: usize, weights: &[Weights]) -> Self {
        Self::with_policy(plan, slots, Box::new(Tactics::weighted(plan, slots, weights)))
    }

    pub(super) fn with_policy(plan: &Arc<Plan>, slots: usize, policy: Box<dyn Policy>) -> Self {
        let (roster, mut world) = (&plan.encounter.roster, World::new());
        let (rows, (schedule, [start_concerns, end_concerns])) = (slots * roster.len(), schedule::build(plan));
        if plan.is_extended() {
            conditions::watch_components(&mut world);
        }
        let entities = world
            .spawn_batch((0..rows).map(|row| combatant(plan, Id(row as u32), &roster[row % roster.len()])))
            .collect();
        world.insert_resource(Fights::new(plan, entities, policy));
        world.insert_resource(Turns { start_concerns, end_concerns, ..Turns::default() });
        world.insert_resource(conditions::Markers::new(rows));
        world.insert_resource(RulesInForce(plan.encounter.rules));
        world.init_resource::<Hits>();
        let watched = if plan.is_extended() { EnumSet::all() } else { conditions::QUERIED };
        world.insert_resource(Updates { watched, ..Updates::default() });
        world.init_resource::<Events>();
        world.init_resource::<BlackoutSaves>();
        Self { combat: SystemState::new(&mut world), schedule, world }
    }

    /// An arena of one slot that keeps each trial's [`events`](Fight::events).
    pub fn recording(plan: &Arc<Plan>) -> Self {
        Self::new(plan, 1).recorded()
    }

    pub(super) fn recorded(mut self) -> Self {
        self.world.resource_mut::<Events>().recording = true;
        self
    }

    /// The world, for resources of your own and for queries. The rules follow a change to a condition's component only
    /// if the plan is [extended](Plan::extended).
    pub fn world(&mut self) -> &mut World {
        conditions::show_all(&mut self.world);
        &mut self.world
    }

    /// Fights every trial that the observer hands out. An arena that has been given up on cannot be used again.
    pub fn run(&mut self, observer: &mut impl Observer) {
        self.world.resource_mut::<Turns>().idle = (0..self.world.resource::<Fights>().count()).collect();
        while self.refill(observer) && !observer.gives_up() {
            self.schedule.run(&mut self.world);
            // The world lists every component that is removed, until it is told to forget.
            self.world.clear_trackers();
        }
    }

    /// Takes each idle slot on to its next stage. Returns whether any has one.
    fn refill(&mut self, observer: &mut impl Observer) -> bool {
        let turns = self.world.resource_mut::<Turns>().into_inner();
        turns.fresh.clear();
        // Lending has a fixed cost, so idle slots wait until there are a few.
        if 8 * turns.idle.len() < turns.acting.len() + turns.ending.len() {
            return true;
        }
        let mut idle = mem::take(&mut turns.idle);
        let mut combat = self.combat.get_mut(&mut self.world).expect("the arena's resources stay in place");
        combat.lend(&mut |lender| idle.drain(..).for_each(|slot| lender.visit(slot, |fight| proceed(fight, observer))));
        combat.turns.idle = idle;
        !combat.turns.acting.is_empty() || !combat.turns.ending.is_empty()
    }
}

fn combatant(plan: &Plan, id: Id, recruit: &Recruit) -> Combatant {
    let (encounter, member) = (&plan.encounter, &plan.encounter[recruit.member]);
    let counts =
        recruit.arrives != Recruit::ON_CALL && (member.kind != Kind::Object || encounter[member.side].only_objects);
    Combatant {
        id,
        identity: Identity { creature: member.creature, member: recruit.member, side: member.side, counts },
        form: Form::of(plan, member.creature),
        allegiance: Allegiance(member.side),
        position: Position { span: encounter[member.creature].size.squares(), ..Position::default() },
        ..Combatant::default()
    }
}

/// Shows the observer the stage that has ended, and begins the next one or a new trial.
fn proceed(fight: &mut Fight, observer: &mut impl Observer) {
    if fight.state.beat == Beat::Idle || !close_stage(fight, observer) {
        fight.state.beat = Beat::Idle;
        let Some(trial) = observer.next_trial(&mut fight.work.ledger.dice).filter(|_| !observer.gives_up()) else {
            return;
        };
        day::begin_trial(fight, trial);
    }
    day::begin_stage(fight);
    fight.work.turns.acting.push(fight.view.state.slot);
}

/// Returns whether the day goes on. It ends at the first fight that its first-named side does not win.
fn close_stage(fight: &mut Fight, observer: &mut impl Observer) -> bool {
    observer.observe(Milestone::Stage(fight.state.stage), fight);
    let has_won = fight
        .battle()
        .is_none_or(|battle| fight.verdicts().last().is_some_and(|verdict| verdict.winner == Some(battle.sides[0])));
    let goes_on = has_won && fight.state.stage + 1 < fight.encounter.stages.len();
    if goes_on {
        fight.state.stage += 1;
    } else {
        observer.observe(Milestone::Day, fight);
    }
    goes_on
}
