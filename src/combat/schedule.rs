//! The whole order of a step.

use bevy_ecs::{
    prelude::*,
    schedule::{IntoScheduleConfigs, SingleThreadedExecutor},
    system::ScheduleSystem,
};

use super::{
    Combat, Due, Plan, actions, concentration,
    conditions::{self, bleeding, cowering, exhaustion, intoxicated},
    damage, durations, dying,
    plan::Mechanic,
    turn_order, upkeep,
};

/// The parts of one step, in order.
///
/// [`Act`](Phase::Act) stops a fight whenever another phase could have something to say: after a hit, so that
/// [`Damage`](Phase::Damage) applies it before anything depends on it, and at the start and the end of a turn. With
/// systems of your own, it stops after every hit and at every turn.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

/// The schedule for a plan. A system that nothing in the encounter can set off is left out.
pub fn schedule(plan: &Plan) -> Schedule {
    use {Mechanic::*, Phase::*};
    let mut schedule = Schedule::default();
    schedule.set_executor(SingleThreadedExecutor::new());
    let phases =
        (NewTrial, TurnOrder, BleedTick, Damage, Wounds, Exhaustion, DeathSave, Blackout, TurnStart, Act, TurnEnd);
    schedule.configure_sets(phases.chain());

    let mut add = |phase: Phase, systems: Vec<(bool, bevy_ecs::schedule::ScheduleConfigs<ScheduleSystem>)>| {
        let needed = systems.into_iter().filter_map(|(needed, system)| needed.then_some(system));
        if let Some(systems) = needed.reduce(|before, after| (before, after).chain()) {
            schedule.add_systems(systems.in_set(phase));
        }
    };
    macro_rules! phase {
        ($phase:ident: $($system:path $(| $mechanic:ident)*),+) => {
            add($phase, vec![$((plan.needs_any(&[$($mechanic),*]), $system.into_configs())),+])
        };
    }

    phase!(TurnOrder: turn_order::advance_turns | Upkeep, durations::expire_at_turn_start | Effects, conditions::sync_components | Effects);
    phase!(BleedTick: bleeding::tick_bleeding | Bleeding);
    phase!(Damage: damage::apply_damage);
    phase!(Wounds: concentration::test_concentration | Concentration, durations::end_on_damage | Effects, actions::answer_wounds | Triggers);
    phase!(Exhaustion: exhaustion::gain_exhaustion | Effects);
    phase!(DeathSave: dying::make_death_saves | Dying);
    phase!(Blackout: intoxicated::test_for_blackout | Drink);
    phase!(TurnStart: upkeep::regenerate | Regeneration, upkeep::recharge | Recharge, actions::trigger_turn_start | Triggers);
    phase!(Act: actions::act, conditions::sync_components | Effects);
    phase!(TurnEnd: durations::repeat_saves | Effects, cowering::save_against_cowering | Fear, durations::expire_at_turn_end | Effects, bleeding::end_bleeding | Bleeding);

    plan.extensions.iter().for_each(|extend| extend(&mut schedule));
    schedule
}

/// A system for [`Phase::NewTrial`] that takes a component of your own off every combatant when its slot is reused.
pub fn clear_between_trials<T: Component>(mut combat: Combat, marked: Query<(), With<T>>, mut commands: Commands) {
    combat.each(Due::NewTrial, |fight| {
        for entity in fight.everyone().map(|id| fight.entity(id)).filter(|&entity| marked.contains(entity)) {
            commands.entity(entity).remove::<T>();
        }
    });
}
