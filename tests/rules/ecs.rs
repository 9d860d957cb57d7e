//! The shape of the world and its schedule.

use bevy_ecs::{
    prelude::*,
    schedule::{LogLevel, ScheduleBuildSettings},
};
use bloodied::{
    combat::{Combat, Due, Extension, Phase, Plan, conditions::*, schedule},
    rules::Condition,
    scenario::Scenario,
    simulation::{self, Options},
};
use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use super::{bout::bout, generated::scenario};

/// An extended plan has every system.
fn extended(text: &str, extension: Extension) -> Arc<Plan> {
    Plan::extended(Scenario::parse(text).unwrap().compile().unwrap(), vec![extension])
}

fn is_unambiguous(extension: Extension) -> bool {
    let mut schedule = schedule(&extended(&bout().to_string(), extension));
    schedule.set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..Default::default() });
    schedule.initialize(&mut World::new()).is_ok()
}

#[test]
fn the_schedule_has_no_ambiguities() {
    assert!(is_unambiguous(|_| {}));
}

#[test]
fn a_system_with_no_place_among_its_phases_own_is_found_ambiguous() {
    assert!(!is_unambiguous(|schedule| _ = schedule.add_systems((|_: Combat| {}).in_set(Phase::Damage))));
}

static MARKERS_SEEN: AtomicU64 = AtomicU64::new(0);

fn compare<Marker: Component>(condition: Condition, due: Due) -> impl FnMut(Combat, Query<(), With<Marker>>) {
    move |mut combat, marked| {
        combat.each(due, |fight| {
            for id in fight.everyone() {
                assert_eq!(marked.contains(fight.entity(id)), fight.has(id, condition), "{condition} at {due:?}");
                MARKERS_SEEN.fetch_or(u64::from(fight.has(id, condition)) << condition as u64, Relaxed);
            }
        });
    }
}

#[test]
fn marker_components_match_what_each_creature_has_as_turns_start_and_end() {
    macro_rules! watch {
        ($($name:ident),*) => {{
            let extension: Extension = |schedule| {
                let at = |due| ($(compare::<$name>(Condition::$name, due),)*);
                schedule.add_systems(at(Due::TurnStart).after(Phase::TurnOrder).before(Phase::BleedTick));
                schedule.add_systems(at(Due::TurnEnd).after(Phase::Act).before(Phase::TurnEnd));
            };
            (extension, 0 $(| 1 << Condition::$name as u64)*)
        }};
    }
    let (extension, watched) = watch!(
        Anchored,
        Bleeding,
        Cowering,
        Dazed,
        Encumbered,
        Frightened,
        Grappled,
        Incapacitated,
        Muted,
        Paralyzed,
        Prone,
        Shocked,
        Unconscious
    );
    let options = Options { threads: 1.try_into().ok(), batch: 3.try_into().ok(), ..Options::trials(6) };
    for seed in 0..30 {
        simulation::run(&extended(&scenario(seed).to_string(), extension), &options, &());
    }
    assert_eq!(MARKERS_SEEN.load(Relaxed), watched, "each of them should have come up");
}
