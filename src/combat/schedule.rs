//! The whole order of a step.

use bevy_ecs::{
    prelude::*,
    schedule::{IntoScheduleConfigs, ScheduleConfigs, SingleThreadedExecutor},
    system::ScheduleSystem,
};
use strum::VariantArray;

use super::{
    plan::{Concerns, Hooks, Plan},
    resolve::{durations, triggers},
    systems::{
        apply_updates, blackout, bleeding, conditions, cowering, custom, damage, exhaustion, turns, upkeep, wounds,
    },
};
use crate::{
    rules::Condition,
    scenario::{Cue, Trigger, TurnEdge},
};

/// The parts of one step, in order.
///
/// [`Act`](Phase::Act) stops a fight whenever another phase could have something to say: after a hit, so that
/// [`Damage`](Phase::Damage) applies it before anything depends on it, and at the start and the end of a turn. With
/// systems of your own, it stops at every turn.
#[derive(SystemSet, VariantArray, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// Components of your own are cleared from slots that have begun a new trial.
    NewTrial,
    /// After [`TurnEnd`](Phase::TurnEnd), the next turn begins. What lasted until a turn that is beginning runs out.
    TurnOrder,
    /// Bleeding ticks.
    BleedTick,
    /// Queued damage is applied: the tick's, or that of the last step's attacks.
    Damage,
    /// What answers damage taken: Concentration, effects that it ends, and triggers.
    Wounds,
    /// Levels of Exhaustion are gained, and the sixth kills.
    Exhaustion,
    /// A creature that began its turn dying makes its death save.
    DeathSave,
    /// A creature with six levels of Intoxicated saves against blacking out.
    Blackout,
    /// Regeneration, recharge, ongoing damage, auras and other triggers at the start of a turn.
    TurnStart,
    /// Movement and actions, and the passing of the turns that no other phase has to see.
    Act,
    /// Repeated saves, Cowering's save, durations, and the end of Bleeding.
    TurnEnd,
}

/// Every built-in system, in order, with what gives it work. That one registration decides both whether an encounter
/// needs the system at all, and which turns stop for it.
fn register(order: &mut Order) {
    use {
        Condition::*,
        Phase::*,
        TurnEdge::{TurnEnd as END, TurnStart as START},
    };
    let (any, any_condition) = (Concerns::ALL, Concerns { hooks: Hooks::NONE, ..Concerns::ALL });

    order.add(TurnOrder, any, turns::advance_turns);
    order.at(
        START,
        TurnOrder,
        durations::hooks_of(START) | Hooks::ZONE | Hooks::cue(Cue::TurnStart),
        upkeep::expire_at_turn_start,
    );
    order.add(TurnOrder, Bleeding, conditions::update_components());

    order.at(START, BleedTick, Bleeding, bleeding::tick_bleeding);

    order.add(Damage, Hooks::trigger(Trigger::Damaged), wounds::cushion_hits);
    order.always(Damage, damage::apply_damage);
    order.add(Damage, Bleeding, (bleeding::open_wounds, apply_updates).chain());
    order.always(Damage, wounds::settle_wounds);

    order.add(Wounds, wounds::ANSWERS, wounds::answer_wounds);

    order.always(Phase::Exhaustion, (exhaustion::gain_exhaustion, apply_updates).chain());

    order.at(START, DeathSave, Unconscious, upkeep::make_death_saves);

    order.at(
        START,
        Blackout,
        Intoxicated,
        (blackout::call_for_saves, blackout::roll_saves, blackout::black_out, apply_updates).chain(),
    );

    order.at(START, TurnStart, Hooks::REGENERATION | Hooks::REFILLS | triggers::hooks_of(START), upkeep::start_turns);

    order.always(Act, turns::act);
    order.add(Act, any_condition, conditions::update_components());

    order.at(END, TurnEnd, Hooks::cue(Cue::TurnEnd), upkeep::repeat_saves);
    order.at(END, TurnEnd, Cowering, cowering::save_against_cowering);
    order.at(END, TurnEnd, durations::hooks_of(END) | Hooks::cue(Cue::OutOfSight), upkeep::expire_at_turn_end);
    order.at(END, TurnEnd, Bleeding, (bleeding::end_bleeding, apply_updates).chain());
}

/// The systems that one encounter needs.
struct Order {
    possible: Concerns,
    systems: Vec<(Phase, ScheduleConfigs<ScheduleSystem>)>,
    /// What the systems of a turn's start are there for, and those of its end.
    stops: [Concerns; 2],
}

impl Order {
    fn always<M>(&mut self, phase: Phase, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) {
        self.systems.push((phase, systems.into_configs()));
    }

    fn add<M>(
        &mut self,
        phase: Phase,
        concerns: impl Into<Concerns>,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) {
        if self.possible.meets(concerns.into()) {
            self.always(phase, systems);
        }
    }

    fn at<M>(
        &mut self,
        edge: TurnEdge,
        phase: Phase,
        concerns: impl Into<Concerns> + Copy,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) {
        self.stops[edge as usize] = self.stops[edge as usize].and(concerns);
        self.add(phase, concerns, systems);
    }
}

/// The start of a phase, where what the user's systems have done to components is picked up.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Pickup(Phase);

/// The schedule for a plan. A system that nothing in the encounter can set off is left out.
pub fn schedule(plan: &Plan) -> Schedule {
    build(plan).0
}

/// The same, and what a turn stops for at its start and at its end.
pub(super) fn build(plan: &Plan) -> (Schedule, [Concerns; 2]) {
    let mut order = Order { possible: plan.possible, systems: Vec::new(), stops: Default::default() };
    register(&mut order);
    let mut schedule = Schedule::default();
    schedule.set_executor(SingleThreadedExecutor::new());
    for pair in Phase::VARIANTS.windows(2) {
        schedule.configure_sets(pair[0].before(pair[1]));
    }
    for &phase in Phase::VARIANTS {
        let mut systems: Vec<_> =
            order.systems.extract_if(.., |(its, _)| *its == phase).map(|(_, systems)| systems).collect();
        // The user's systems may come between any two phases, so each takes in their changes and shows its own.
        if plan.is_extended() && phase != Phase::NewTrial {
            schedule.configure_sets(Pickup(phase).in_set(phase));
            systems.insert(0, apply_updates.after(Pickup(phase)));
            systems.extend((phase == Phase::TurnOrder).then(|| turns::reread_actors.into_configs()));
            systems.push(conditions::update_components());
        }
        if let Some(systems) = systems.into_iter().reduce(|before, after| (before, after).chain()) {
            schedule.add_systems(systems.in_set(phase));
        }
    }
    if plan.is_extended() {
        // The last trial's components go before any system can see them.
        schedule.add_systems(conditions::update_components().before(Phase::NewTrial));
    }
    plan.extensions.iter().for_each(|extend| extend(&mut schedule));
    (schedule, order.stops)
}

/// Makes a component of your own [modify](custom::Modifies) whoever has it, and takes it off between trials.
pub fn add_modifiers<T: custom::Modifies>(schedule: &mut Schedule) {
    schedule.add_systems(custom::clear_between_trials::<T>.in_set(Phase::NewTrial));
    for &phase in &Phase::VARIANTS[1..] {
        schedule.add_systems(custom::collect_modifiers::<T>.in_set(Pickup(phase)));
    }
}
