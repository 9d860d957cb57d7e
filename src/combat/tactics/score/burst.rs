//! What a burst is worth against those beside its target, whom the strike's own forecast leaves out.

use crate::{
    combat::{
        state::{Id, View},
        tactics::playbook::Playbook,
        terms::{
            forecast::{Possibility, Strike},
            splash,
        },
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
        let of_outcome = |outcome| match outcome {
            Possibility::Damage { on_user: false, chance, damage } => chance * harm(id, damage.taken - damage.healed),
            _ => 0.0,
        };
        let weight = if view.allied(user, id) { -book.weights_of(view, user).friendly_fire } else { 1.0 };
        weight * outcomes.drain(..).map(of_outcome).sum::<f32>()
    };
    splash::around(view, user, action, target, squares).into_iter().map(good).sum()
}
