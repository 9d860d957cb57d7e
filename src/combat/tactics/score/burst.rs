//! What a burst is worth against those beside its target, whom a forecast leaves out.

use super::effect;
use crate::{
    combat::{
        state::{Id, View},
        tactics::playbook::Playbook,
        terms::splash,
    },
    scenario::{ActionId, Payload},
};

/// The harm to enemies less that to friends. `harm` prices so much damage to one creature.
#[inline(never)]
pub fn good_of(
    view: &View,
    book: &Playbook,
    (user, action, target): (Id, ActionId, Id),
    (squares, payload): (i32, &Payload),
    harm: impl Fn(Id, f32) -> f32,
) -> f32 {
    let (magical, rules) = (view.encounter[action].magical, &view.encounter.rules);
    let good = |id: Id| {
        let saves = payload.save.map_or(0.0, |save| effect::chance_to_save(view, id, save.ability, save.dc));
        let taken = payload.mean_damage.iter().filter_map(|(kind, average)| {
            Some(view.modifiers[id].0.apply((*kind)?, average.mean as i32, magical, rules, |_, _| {}))
        });
        let share = 1.0 - saves * if payload.half_on_success { 0.5 } else { 1.0 };
        let weight = if view.allied(user, id) { -book.weights_of(view, user).friendly_fire } else { 1.0 };
        weight * share * harm(id, taken.sum::<i32>() as f32)
    };
    splash::around(view, user, action, target, squares).into_iter().map(good).sum()
}
