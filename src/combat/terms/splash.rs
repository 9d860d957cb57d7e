//! Whom a strike reaches by way of its target.

use super::{sight, targeting};
use crate::{
    combat::state::{
        Id, View,
        nearby::{self, Among, Shortlist},
    },
    scenario::ActionId,
};

/// The others within so many squares of a target whom the action's guard allows. Without positions there are none.
pub fn around(view: &View, user: Id, action: ActionId, target: Id, squares: i32) -> Shortlist {
    let mut caught = Shortlist::new();
    if view.state.on_grid {
        nearby::around(view, nearby::IN_PLAY, Among::Everyone, view.space(target), squares, |id, _| {
            if id != target
                && view.has_line(target, id)
                && sight::can_affect(view, target, id)
                && targeting::guard_allows(view, user, action, &view.encounter[action], id)
            {
                caught.push(id);
            }
        });
    }
    caught
}

/// Fills up the targets of an action that `arcs` with enemies near the first that its user could not have aimed at.
#[cold]
pub fn add_arcs(view: &View, user: Id, id: ActionId, targets: &mut Shortlist) {
    let action = &view.encounter[id];
    let Some((&first, spread)) = targets.first().zip(action.spread) else { return };
    for other in around(view, user, id, first, spread) {
        let is_fair =
            !view.allied(user, other) && view.life(other).is_up() && !targeting::is_charmed_by(view, user, other);
        if is_fair && targets.len() < action.targets.into() && !targets.contains(&other) {
            targets.push(other);
        }
    }
}
