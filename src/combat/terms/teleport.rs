//! Who can teleport, and where to.

use super::{mover::Mover, sight};
use crate::{
    combat::{
        field::Space,
        plan::List,
        state::{Id, View, nearby},
    },
    rules::{Condition, Denied, Feature},
    scenario::Action,
};

/// One creature sending another somewhere, or itself.
#[derive(Clone, Copy, Debug)]
pub struct Teleport {
    pub user: Id,
    pub who: Id,
    pub squares: i32,
    /// Its user need not see where it ends.
    pub is_unseen: bool,
}

impl Teleport {
    pub fn new(action: &Action, user: Id, who: Id, squares: i32) -> Self {
        Self { user, who, squares, is_unseen: action.teleports_unseen }
    }

    /// Whether it could end on a space. Only one who is willing minds fear and hazards.
    pub fn may_land(&self, view: &View, mover: &Mover, space: Space) -> bool {
        let is_in_view =
            || view.state.grid.has_line(view.space(self.user), space) && sight::could_see_space(view, self.user, space);
        (1..=self.squares).contains(&mover.start.steps_to(space))
            && view.has_room(self.who, space)
            && (self.is_unseen || is_in_view())
            && (!view.allied(self.user, self.who) || (mover.dares(mover.start, space) && mover.is_safe_on(view, space)))
    }
}

/// Whether nothing holds a creature against a teleport.
pub fn is_free(view: &View, id: Id) -> bool {
    view.state.on_grid
        && !view.status[id].denied.contains(Denied::Teleport)
        && !view.has_feature(id, Feature::Swallowed)
}

/// How many squares an action could teleport its user, if anywhere is in sight.
#[inline]
pub fn reach_of(view: &View, id: Id, action: &Action) -> Option<i32> {
    // One who cannot see its own feet may yet see a torch, or an enemy in the light.
    let sees_a_light = || {
        let bearers = nearby::listed_near(view, id, List::Shining).into_iter().map(|bearer| view.space(bearer));
        let foes = nearby::foes(view, id, nearby::SHORTLIST, 1).into_iter().map(|foe| view.space(foe));
        bearers.chain(foes).any(|space| sight::could_see_space(view, id, space))
    };
    action.teleport.filter(|_| {
        is_free(view, id)
            && (action.teleports_unseen || sight::could_see_space(view, id, view.space(id)) || sees_a_light())
    })
}

/// The ally beside a creature who would go along with it: one who is held fast, or else one who fights in the same
/// rank, and so wants to go the same way.
pub fn passenger(view: &View, id: Id) -> Option<Id> {
    let is_held = |other: Id| view.has(other, Condition::Grappled) || view.has(other, Condition::Restrained);
    let is_willing = |&other: &Id| {
        other != id
            && view.is_able(other)
            && view.position[other].placed
            && view.is_in_range(id, other, 1)
            && is_free(view, other)
            && (is_held(other) || (view.form[other].in_melee == view.form[id].in_melee && !view.form[other].is_object))
    };
    nearby::friends(view, id).into_iter().filter(is_willing).min_by_key(|&other| !is_held(other))
}
