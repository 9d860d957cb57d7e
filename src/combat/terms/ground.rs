//! What the ground does to a creature: hazards, deep water and falls.

use super::{effects, gaits};
use crate::{
    combat::{
        field::Space,
        state::{Id, View},
    },
    rules::{Condition, Feature, falling_dice},
    scenario::{ActionId, FEET, Infliction},
};

/// The DC of the check that halves a fall into water.
pub const DIVING_DC: i32 = 15;

/// The hazards that a space rests on, once for each square.
#[inline]
pub fn hazards_under<'v>(view: &'v View, space: Space) -> impl Iterator<Item = ActionId> + 'v {
    let board = view.board();
    let squares = (board.has_hazards && board.is_grounded(space)).then(|| space.squares());
    let spots = squares.into_iter().flatten().filter_map(|square| board.spot(square));
    spots.filter(move |spot| spot.level == space.level).filter_map(|spot| spot.hazard)
}

/// Whether a creature keeps clear of whatever is on the ground under it.
pub fn floats(view: &View, id: Id) -> bool {
    view.has_feature(id, Feature::Hover) || (gaits::skims(view, id) && has_wings_to_beat(view, id))
}

fn has_wings_to_beat(view: &View, id: Id) -> bool {
    gaits::can_fly(view, id) && view.is_able(id) && view.status[id].speed > 0
}

pub fn is_under_water(view: &View, id: Id) -> bool {
    let is_swimming = || view.board().is_water(view.space(id)) && !view.is_aloft(id) && !floats(view, id);
    view.battle().is_some_and(|battle| battle.underwater) || (view.state.on_grid && is_swimming())
}

/// Whether nothing holds up a creature that is above the ground.
#[inline(never)]
pub fn would_fall(view: &View, id: Id) -> bool {
    let (status, position) = (&view.status[id], &view.position[id]);
    let flies = |id: Id| view.has_feature(id, Feature::Hover) || has_wings_to_beat(view, id);
    let holds_on = position.clinging && status.able && !status.has(Condition::Prone);
    let is_held = || {
        effects::sources(view, id, Infliction::holds_on).flatten().any(|by| by != id && view.is_aloft(by) && flies(by))
    };
    let clings_to_another = || {
        view.ties[id]
            .holders
            .iter()
            .any(|&host| view.is_aloft(host) && effects::source_of_feature(view, host, Feature::Attached) == Some(id))
    };
    let is_fixed =
        view.form[id].is_object || !status.features.is_disjoint(Feature::ABSENT) || view.board().is_underwater;
    view.is_aloft(id) && !(is_fixed || flies(id) || holds_on || is_held() || clings_to_another())
}

/// The dice of Bludgeoning damage for falling from a space.
pub fn dice_of_fall(view: &View, space: Space) -> u16 {
    falling_dice(FEET * (space.level - view.board().floor(space)))
}

/// The feet of air between a creature and the ceiling. Without positions there is no ceiling.
pub fn headroom(view: &View, id: Id) -> i32 {
    let ceiling = view.battle().and_then(|battle| battle.ceiling).filter(|_| view.state.on_grid);
    ceiling.map_or(i32::MAX, |ceiling| FEET * (ceiling - view.space(id).top() - 1).max(0))
}
