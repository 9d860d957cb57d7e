//! What a burst is worth against those beside its target, whom the strike's own forecast leaves out.

use crate::{
    combat::{
        state::{Id, View},
        tactics::playbook::Playbook,
        terms::{forecast::Strike, splash},
    },
    scenario::{ActionId, PayloadId},
};

/// The harm to enemies less that to friends. `harm` prices so much damage to one creature.
#[inline(never)]
pub fn good_of(
    view: &View,
    book: &Playbook,
    (user, action, target): (Id, ActionId, Id),
    (squares, payload): (i32, PayloadId),
    harm: impl Fn(Id, f32) -> f32,
) -> f32 {
    let (strike, mut outcomes) = (Strike::new(view, user, action), Vec::new());
    let good = |id: Id| {
        strike.forecast_burst(view, payload, id, &mut outcomes);
        let blows = outcomes.drain(..).filter_map(|each| each.damage_to_the_target());
        let weight = if view.allied(user, id) { -book.weights_of(view, user).friendly_fire } else { 1.0 };
        weight * blows.map(|(chance, damage)| chance * harm(id, damage.taken - damage.healed)).sum::<f32>()
    };
    splash::around(view, user, action, target, squares).into_iter().map(good).sum()
}
