//! Walking, flying, swimming, climbing and burrowing: who can do which, and at what pace.

use crate::{
    combat::{
        field::Space,
        plan::speed_in_water,
        state::{Id, View},
    },
    rules::{Condition, Feature, Gait},
};

/// Whether a creature could take to the air.
#[inline(always)]
pub fn can_fly(view: &View, id: Id) -> bool {
    let status = &view.status[id];
    status.features.contains(Feature::Flying) && !status.has(Condition::Prone) && !view.board().is_underwater
}

/// Whether it flies for choice, since that is no slower than walking.
#[inline(always)]
pub fn skims(view: &View, id: Id) -> bool {
    let speeds = || &view.creature(id).speeds;
    can_fly(view, id) && (speeds()[Gait::Fly] == 0 || speeds()[Gait::Fly] >= speeds()[Gait::Walk])
}

#[inline(always)]
pub fn is_underground(view: &View, space: Space) -> bool {
    space.level < view.board().floor(space)
}

/// Whether there is a face beside a space that reaches up to it.
pub fn is_beside_a_face(view: &View, space: Space) -> bool {
    view.board().has_heights && view.board().floor(space.grown(1)) >= space.level
}

/// The squares of movement that a step takes. Movement is counted at a creature's fastest Speed, so a slower one
/// takes more. Swimming or climbing without a Speed for it takes twice as much as walking.
pub fn pace(view: &View, id: Id, gait: Gait) -> Option<i32> {
    let creature = view.creature(id);
    let fastest = if view.has_feature(id, Feature::Submerged) { speed_in_water(creature) } else { creature.speed };
    let at = |speed: i32| (speed > 0).then(|| ((2 * fastest + speed) / (2 * speed)).max(1));
    at(creature.speeds[gait]).or_else(|| match gait {
        // An effect has given it wings, or legs.
        Gait::Fly => Some(1),
        Gait::Walk => (creature.speeds.values().all(|&speed| speed == 0)).then_some(1),
        Gait::Swim | Gait::Climb => Some(2 * at(creature.speeds[Gait::Walk])?),
        Gait::Burrow => None,
    })
}
