//! Each condition as a component.
//!
//! A combatant has the component exactly when it has the condition. The rules insert and remove them, and so may you:
//! inserting [`Prone`] knocks a creature down for the rest of the fight or until it stands, and removing it ends every
//! effect that brings it. A change that the rules forbid is undone, such as a condition that the creature is immune
//! to, or taking [`Unconscious`] off the dying.
//!
//! [`Exhaustion`] and [`Intoxicated`] are counters that every combatant has.

use std::mem;

use bevy_ecs::{
    lifecycle::HookContext, prelude::*, schedule::ScheduleConfigs, system::ScheduleSystem, world::DeferredWorld,
};
use enumset::{EnumSet, enum_set};

pub use crate::combat::state::{BleedStacks, Exhaustion, Intoxicated};
use crate::{
    combat::{
        plan::Status,
        state::{Column, Id, Update, Updates},
    },
    rules::Condition,
};

macro_rules! markers {
    ($($name:ident),*) => {
        $(
            #[doc = concat!("The ", stringify!($name), " condition.")]
            #[derive(Component, Clone, Copy, Debug, Default)]
            #[component(storage = "SparseSet")]
            pub struct $name;
        )*

        fn set_marker(entity: &mut EntityWorldMut, condition: Condition, held: bool) {
            match condition {
                $(
                    Condition::$name if held => _ = entity.insert($name),
                    Condition::$name => _ = entity.remove::<$name>(),
                )*
                Condition::Exhaustion | Condition::Intoxicated => {}
            }
        }

        /// Makes the rules follow whatever else inserts or removes a condition's component.
        pub(crate) fn watch_components(world: &mut World) {
            $(
                world
                    .register_component_hooks::<$name>()
                    .on_add(|world, context| adopt(world, context, Condition::$name, true))
                    .on_remove(|world, context| adopt(world, context, Condition::$name, false));
            )*
            world.register_component_hooks::<Exhaustion>().on_discard(reread);
            world.register_component_hooks::<Intoxicated>().on_discard(reread);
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

/// Those that a built-in system queries. The rest are put on their entities once anyone else could look: a system of
/// your own, or whoever asks for the world.
pub(crate) const QUERIED: EnumSet<Condition> = enum_set!(Condition::Bleeding | Condition::Cowering);
const FALLEN: EnumSet<Condition> = enum_set!(Condition::Incapacitated | Condition::Prone | Condition::Unconscious);
const COUNTED: EnumSet<Condition> = enum_set!(Condition::Exhaustion | Condition::Intoxicated);

/// The markers that each row has, which tells the rules' own changes from anyone else's.
#[derive(Resource)]
pub(crate) struct Markers {
    held: Vec<EnumSet<Condition>>,
    /// Each entity whose components are out of date: the conditions that it has, and those that have changed.
    changes: Vec<(Entity, EnumSet<Condition>, EnumSet<Condition>)>,
}

impl Markers {
    pub fn new(rows: usize) -> Self {
        Self { held: vec![EnumSet::empty(); rows], changes: Vec::new() }
    }
}

fn id_of(world: &DeferredWorld, entity: Entity) -> Option<Id> {
    world.get::<Id>(entity).copied()
}

fn adopt(mut world: DeferredWorld, HookContext { entity, .. }: HookContext, condition: Condition, held: bool) {
    let Some(id) = id_of(&world, entity) else { return };
    let markers = &mut world.resource_mut::<Markers>().into_inner().held[id.index()];
    if markers.contains(condition) != held {
        *markers ^= condition;
        let mut updates = world.resource_mut::<Updates>();
        updates.asked.push((id, if held { Update::Give(condition) } else { Update::Relieve(condition) }));
        updates.conditions.push((entity, id));
    }
}

fn reread(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let id = id_of(&world, entity);
    world.resource_mut::<Updates>().asked.extend(id.map(|id| (id, Update::Refresh)));
}

/// Inserts and removes the components of the conditions that the rules have given and ended.
pub(crate) fn update_components() -> ScheduleConfigs<ScheduleSystem> {
    (find_changes, make_changes).chain()
}

/// Brings every component up to date, and keeps them all so from now on.
pub(crate) fn show_all(world: &mut World) {
    if mem::replace(&mut world.resource_mut::<Updates>().watched, EnumSet::all()) != EnumSet::all() {
        let rows: Vec<_> = world.query::<(Entity, &Id)>().iter(world).map(|(entity, &id)| (entity, id)).collect();
        world.resource_mut::<Updates>().conditions.extend(rows);
        Schedule::default().add_systems(update_components()).run(world);
    }
}

fn find_changes(mut updates: ResMut<Updates>, mut statuses: Query<&Status>, mut markers: ResMut<Markers>) {
    if updates.conditions.is_empty() {
        return;
    }
    let (status, markers, watched) = (Column::all(&mut statuses), &mut *markers, updates.watched - COUNTED);
    for (entity, id) in updates.conditions.drain(..) {
        let held = status[id.index()].conditions & watched;
        let stale = held ^ mem::replace(&mut markers.held[id.index()], held);
        markers.changes.extend((!stale.is_empty()).then_some((entity, held, stale)));
    }
}

fn make_changes(world: &mut World) {
    let mut changes = mem::take(&mut world.resource_mut::<Markers>().changes);
    for (entity, held, mut stale) in changes.drain(..) {
        // Each change moves the entity, and these three mostly come and go together.
        let mut entity = world.entity_mut(entity);
        if (stale & held).is_superset(FALLEN) {
            entity.insert((Incapacitated, Prone, Unconscious));
            stale -= FALLEN;
        } else if (stale - held).is_superset(FALLEN) {
            entity.remove::<(Incapacitated, Prone, Unconscious)>();
            stale -= FALLEN;
        }
        stale.iter().for_each(|condition| set_marker(&mut entity, condition, held.contains(condition)));
    }
    world.resource_mut::<Markers>().changes = changes;
}
