//! Light, darkness and fog.

use smallvec::SmallVec;

use super::zones;
use crate::{
    combat::{
        field::{Aim, Space, worst_between},
        plan::List,
        state::{Id, View, nearby},
    },
    rules::{Feature, Light, Obscured},
    scenario::{Area, Square},
};

/// Whether light and air would let eyes in one space see into another. `id` is whose eyes they are.
pub fn lets_see(view: &View, id: Id, from: Space, to: Space) -> bool {
    let (status, gap) = (&view.status[id], if view.state.on_grid { from.gap(to) } else { 0 });
    let reaches = |range: u8| range > 0 && gap <= range.into();
    let (has_truesight, has_darkvision) = (reaches(status.senses.truesight), reaches(status.senses.darkvision));
    let pierces_darkness = has_truesight || (has_darkvision && status.features.contains(Feature::DevilsSight));
    !(view.state.on_grid && is_veiled(view, id, from, to, pierces_darkness))
        && (has_truesight || has_darkvision || on(view, id, to) > Light::Dark)
}

/// Whether heavy fog or magical Darkness lies on every line between two spaces.
fn is_veiled(view: &View, id: Id, from: Space, to: Space, pierces_darkness: bool) -> bool {
    let mut veils = SmallVec::<[(Aim, &Area); 2]>::new();
    zones::each_near(view, id, |kept| {
        if kept.lasting.blocks_sight(pierces_darkness)
            && let aim = kept.aim(view)
            && aim.could_lie_between(kept.area, from, to)
        {
            veils.push((aim, kept.area));
        }
    });
    if veils.is_empty() && !view.board().has_fog {
        return false;
    }
    let is_thick = |square: Square| {
        let space = Space::from(square);
        let is_nearer = || space.gap_on_the_ground(from) < space.gap_on_the_ground(to);
        let space = space.at_level(if from.level == to.level || is_nearer() { from.level } else { to.level });
        (view.board().has_fog && view.board().spot(square).is_some_and(|spot| spot.obscured == Some(Obscured::Heavily)))
            || veils.iter().any(|(aim, area)| zones::covers(view, aim, area, space))
    };
    !from.any_square(|eye| {
        !is_thick(eye) && to.any_square(|mark| !is_thick(mark) && !worst_between(eye, mark, is_thick))
    })
}

/// The best light on any square of a space, as one creature finds it.
pub fn on(view: &View, id: Id, space: Space) -> Light {
    let (usual, on_grid) = (view.battle().map_or(Light::Bright, |battle| battle.light), view.state.on_grid);
    let of_square = |square| view.board().spot(square).filter(|_| on_grid).and_then(|spot| spot.light).unwrap_or(usual);
    let own = space.squares().map(of_square).max().unwrap_or(usual);
    let own = if own == Light::Bright || !view.state.has_pitfalls { own } else { own.max(of_zones(view, id, space)) };
    if own == Light::Bright || view.state.listed[List::Shining] == 0 {
        return own;
    }
    let shed_by = |bearer: Id| {
        let (radius, theirs) = (i32::from(view.status[bearer].senses.light), view.space(bearer));
        match theirs.gap(space) {
            _ if radius == 0 || !view.status[bearer].features.is_disjoint(Feature::CUT_OFF | Feature::Unlit) => {
                Light::Dark
            }
            _ if !on_grid => Light::Bright,
            gap if gap > 2 * radius || !view.state.grid.has_line(theirs, space) => Light::Dark,
            gap if gap > radius => Light::Dim,
            _ => Light::Bright,
        }
    };
    nearby::listed_near(view, id, List::Shining).into_iter().chain([id]).map(shed_by).fold(own, Light::max)
}

/// The best light that the zones near a creature shed on a space.
#[inline(never)]
fn of_zones(view: &View, id: Id, space: Space) -> Light {
    let mut best = Light::Dark;
    zones::each_near(view, id, |kept| {
        let ((bright, dim), middle) = (kept.lasting.light, kept.aim(view).middle(kept.area));
        let reaches = |radius: u16| radius > 0 && middle.gap(space) <= radius.into();
        if reaches(dim) && view.state.grid.has_line(middle, space) {
            best = best.max(if reaches(bright) { Light::Bright } else { Light::Dim });
        }
    });
    best
}

/// Whether dim light or a haze gives one creature Disadvantage to find another.
pub fn hampers_a_search(view: &View, seeker: Id, id: Id) -> bool {
    let (space, darkvision) = (view.space(id), view.status[seeker].senses.darkvision);
    let least =
        if darkvision > 0 && view.is_within(seeker, id, darkvision.into()) { Light::Dim } else { Light::Bright };
    let is_hazy = || {
        space.any_square(|square| view.board().spot(square).is_some_and(|spot| spot.obscured.is_some()))
            || zones::near(view, id)
                .iter()
                .any(|kept| (kept.lasting.obscured.is_some() || kept.lasting.darkness) && kept.covers(view, space))
    };
    on(view, id, space) < least || (view.state.on_grid && is_hazy())
}

/// Whether the sun shines on a creature, or a light that counts as the sun.
pub fn is_sunlit(view: &View, id: Id) -> bool {
    let shines_on_it = |bearer: Id| {
        view.has_feature(bearer, Feature::Sunlit)
            && !view.has_feature(bearer, Feature::Unlit)
            && view.is_in_range(bearer, id, view.status[bearer].senses.light.into())
    };
    view.battle().is_some_and(|battle| battle.sunlight)
        || (view.state.listed[List::Shining] > 0
            && nearby::listed_near(view, id, List::Shining).into_iter().any(shines_on_it))
}
