//! Each condition as a component.
//!
//! Exhaustion and Intoxicated are counters that every combatant has. The rest are markers, inserted and removed as a
//! combatant's effects come and go, so that a system can ask `With<Frightened>`. Change them through
//! [`Fight::give`](super::Fight::give) and [`Fight::relieve`](super::Fight::relieve), which know about immunity,
//! sources and durations.

pub(super) mod bleeding;
pub(super) mod cowering;
pub(super) mod exhaustion;
mod frightened;
pub(super) mod intoxicated;

use std::mem;

use bevy_ecs::prelude::*;
pub use bleeding::BleedStacks;
use enumset::{EnumSet, enum_set};
pub use exhaustion::Exhaustion;
pub use intoxicated::Intoxicated;

use super::{Status, state::Fights};
use crate::rules::Condition;

macro_rules! markers {
    ($($name:ident),*) => {
        $(
            #[doc = concat!("The ", stringify!($name), " condition.")]
            #[derive(Component, Clone, Copy, Debug, Default)]
            #[component(storage = "SparseSet")]
            pub struct $name;
        )*

        fn show(entity: &mut EntityWorldMut, condition: Condition, held: bool) {
            match condition {
                $(
                    Condition::$name if held => _ = entity.insert($name),
                    Condition::$name => _ = entity.remove::<$name>(),
                )*
                Condition::Exhaustion | Condition::Intoxicated => {}
            }
        }
    };
}

markers!(
    Anchored,
    Bleeding,
    Blinded,
    Charmed,
    Cowering,
    Dazed,
    Deafened,
    Encumbered,
    Frightened,
    Grappled,
    Incapacitated,
    Invisible,
    Muted,
    Paralyzed,
    Petrified,
    Poisoned,
    Prone,
    Restrained,
    Shocked,
    Stunned,
    Unconscious
);

const FALLEN: EnumSet<Condition> = enum_set!(Condition::Incapacitated | Condition::Prone | Condition::Unconscious);

/// The markers that each row has now.
#[derive(Resource)]
pub(super) struct Shown(Vec<EnumSet<Condition>>);

impl Shown {
    pub fn for_rows(rows: usize) -> Self {
        Self(vec![EnumSet::empty(); rows])
    }
}

/// Inserts and removes markers on the combatants whose conditions have changed.
pub(super) fn sync_components(world: &mut World) {
    if world.resource::<Fights>().work.changed.is_empty() {
        return;
    }
    let mut changed = mem::take(&mut world.resource_mut::<Fights>().work.changed);
    let mut shown = mem::take(&mut world.resource_mut::<Shown>().0);
    for (entity, id) in changed.drain(..) {
        let mut entity = world.entity_mut(entity);
        let held = entity.get::<Status>().expect("every combatant has a status").conditions;
        let mut stale = held ^ mem::replace(&mut shown[id.index()], held);
        // Each change moves the entity, and these three mostly come and go together.
        if (stale & held).is_superset(FALLEN) {
            entity.insert((Incapacitated, Prone, Unconscious));
            stale -= FALLEN;
        } else if (stale - held).is_superset(FALLEN) {
            entity.remove::<(Incapacitated, Prone, Unconscious)>();
            stale -= FALLEN;
        }
        stale.iter().for_each(|condition| show(&mut entity, condition, held.contains(condition)));
    }
    world.resource_mut::<Shown>().0 = shown;
    world.resource_mut::<Fights>().work.changed = changed;
}
