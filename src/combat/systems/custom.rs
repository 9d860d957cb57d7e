//! What components of the user's own need.

use std::any::TypeId;

use bevy_ecs::prelude::*;

use super::{Combat, Due};
use crate::{
    combat::state::{CustomModifiers, Id, Update, Updates},
    rules::Modifiers,
};

/// A component of your own that changes whoever has it, as a trait would. Rolls and tactics both see it, once it has
/// been registered with [`add_modifiers`](crate::combat::add_modifiers).
pub trait Modifies: Component {
    /// What it changes.
    fn modifiers(&self) -> Modifiers;
}

/// Keeps each combatant's modifiers in step with one kind of component.
pub fn collect_modifiers<T: Modifies>(
    changed: Query<Entity, Changed<T>>,
    mut removed: RemovedComponents<T>,
    mut holders: Query<(&Id, Option<&T>, &mut CustomModifiers)>,
    mut updates: ResMut<Updates>,
) {
    for entity in changed.iter().chain(removed.read()) {
        let Ok((&id, component, mut custom)) = holders.get_mut(entity) else { continue };
        let (place, now) =
            (custom.0.iter().position(|(kind, _)| *kind == TypeId::of::<T>()), component.map(T::modifiers));
        if place.map(|place| &custom.0[place].1) != now.as_ref() {
            custom.0.retain(|(kind, _)| *kind != TypeId::of::<T>());
            custom.0.extend(now.map(|modifiers| (TypeId::of::<T>(), modifiers)));
            updates.asked.push((id, Update::Refresh));
        }
    }
}

/// A system for [`Phase::NewTrial`](crate::combat::Phase::NewTrial) that takes a component of your own off every
/// combatant when its slot is reused.
pub fn clear_between_trials<T: Component>(mut combat: Combat, marked: Query<(), With<T>>, mut commands: Commands) {
    combat.each(Due::NewTrial, |fight| {
        for entity in fight.everyone().map(|id| fight.entity(id)).filter(|&entity| marked.contains(entity)) {
            commands.entity(entity).remove::<T>();
        }
    });
}
