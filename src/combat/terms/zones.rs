//! Where lasting areas lie, and whom they would strike.

use smallvec::SmallVec;

use super::{Scene, effects, gaits, targeting};
use crate::{
    combat::{
        field::{Aim, Space},
        plan::List,
        state::{
            Id, View, Zone,
            nearby::{self, Among, Shortlist},
        },
    },
    scenario::{Action, ActionId, Area, Lasting, Shape, Square, Tag},
};

/// A zone, and who keeps it.
#[derive(Clone, Copy)]
pub struct Kept<'a> {
    pub owner: Id,
    pub zone: Zone,
    pub action: &'a Action,
    pub area: &'a Area,
    pub lasting: &'a Lasting,
}

impl<'a> Kept<'a> {
    #[inline(always)]
    pub fn new(view: &View<'a>, owner: Id, zone: Zone) -> Self {
        let action = &view.encounter[zone.action];
        let area = action.area.as_ref().expect("a zone is an area");
        Self { owner, zone, action, area, lasting: area.zone.as_ref().expect("a zone lasts") }
    }

    pub fn follows_its_owner(&self) -> bool {
        self.area.shape == Shape::Emanation
    }

    #[inline(always)]
    pub fn aim(&self, view: &View) -> Aim {
        if self.follows_its_owner() { Aim::around(view.space(self.owner)) } else { self.zone.aim }
    }

    pub fn covers(&self, view: &View, space: Space) -> bool {
        covers(view, &self.aim(view), self.area, space) && self.is_unburnt(view, space)
    }

    /// Whether a creature in a space has its effect on those inside.
    pub fn contains(&self, view: &View, space: Space) -> bool {
        let is_covered = |square| self.covers(view, Space::from(square).at_level(space.level));
        if self.lasting.entirely { space.squares().all(is_covered) } else { self.covers(view, space) }
    }

    /// Whether fire has left any of it under a space.
    #[inline]
    pub fn is_unburnt(&self, view: &View, space: Space) -> bool {
        self.lasting.burns.is_none()
            || !view.state.on_grid
            || space.any_square(|square| view.state.grid.laid(self.key()).contains(&square))
    }

    /// What the grid knows its terrain by.
    pub fn key(&self) -> u64 {
        u64::from(self.owner.0) << 32 | u64::from(self.zone.number)
    }

    /// Whether a space is in the part of it that strikes on entry, were it at this aim.
    #[inline]
    pub fn has_in_its_core(&self, view: &View, aim: &Aim, space: Space) -> bool {
        match self.lasting.core {
            None => covers(view, aim, self.area, space) && self.is_unburnt(view, space),
            Some(size) => covers(view, aim, &Area { size: size.into(), ..*self.area }, space),
        }
    }

    /// Whether a step leads into that part.
    fn is_entered(&self, view: &View, from: Space, to: Space) -> bool {
        let aim = self.aim(view);
        self.has_in_its_core(view, &aim, to) && !self.has_in_its_core(view, &aim, from)
    }

    /// Whether a step leads out of it. A teleport crosses no edge.
    fn is_left(&self, view: &View, from: Space, to: Space) -> bool {
        from.steps_to(to) <= 1 && self.covers(view, from) && !self.covers(view, to)
    }

    pub fn strikes_a_step(&self, view: &View, from: Space, to: Space) -> bool {
        if self.lasting.each_step {
            self.covers(view, to)
        } else {
            (self.lasting.on_entry && self.is_entered(view, from, to))
                || (self.lasting.on_exit && self.is_left(view, from, to))
        }
    }

    /// Whether it is meant for a creature, wherever that stands.
    pub fn affects(&self, view: &View, id: Id) -> bool {
        targeting::is_subject_to(view, self.owner, self.zone.action, self.action, self.area, id)
            && !targeting::could_spare(view, self.owner, self.area, id)
    }

    /// Whether it has anything to strike with, unlike fog.
    pub fn strikes(&self, view: &View) -> bool {
        self.action.payload.map(|id| &view.encounter[id]).is_some_and(|payload| {
            !(payload.damage.parts.is_empty() && payload.results.is_empty() && payload.riders.is_empty())
        })
    }

    /// Whether a step makes any difference to the mover's being inside.
    fn is_crossed(&self, view: &View, from: Space, to: Space) -> bool {
        let is_inside = self.covers(view, to);
        (is_inside && self.lasting.each_step)
            || is_inside != self.covers(view, from)
            || (self.lasting.core.is_some() && self.is_entered(view, from, to))
    }

    /// Those in play whom it might cover, if it moved by up to so many squares.
    pub fn those_near(&self, view: &View, slack: i32) -> Shortlist {
        let (mut found, middle) = (Shortlist::new(), self.aim(view).middle(self.area));
        nearby::around(
            view,
            nearby::IN_PLAY,
            Among::Everyone,
            middle,
            (self.area.size + 1).saturating_add(slack),
            |id, _| found.push(id),
        );
        found
    }
}

/// No zone reaches into the soil.
#[inline(always)]
pub fn covers(view: &View, aim: &Aim, area: &Area, space: Space) -> bool {
    aim.covers(&view.state.grid, area, space) && !gaits::is_underground(view, space)
}

pub fn kept_by<'v, 'a>(view: &'v View<'a>, owner: Id) -> impl Iterator<Item = Kept<'a>> + 'v {
    view.ties[owner].zones.iter().map(move |&zone| Kept::new(view, owner, zone))
}

/// Visits every zone, or in a crowd those of the nearest owners.
#[inline(always)]
pub fn each_near<'a>(view: &View<'a>, id: Id, mut visit: impl FnMut(Kept<'a>)) {
    #[cold]
    fn nearest(view: &View, id: Id) -> Shortlist {
        nearby::listed_near(view, id, List::Watching).into_iter().chain([id]).collect()
    }
    let some = &mut None;
    let owners = match &view.state.zone_owners[..] {
        all if all.len() <= nearby::SHORTLIST => all,
        _ => some.insert(nearest(view, id)),
    };
    for (index, &owner) in owners.iter().enumerate() {
        if !owners[..index].contains(&owner) {
            kept_by(view, owner).for_each(&mut visit);
        }
    }
}

/// The same as a list.
pub fn near<'a>(view: &View<'a>, id: Id) -> SmallVec<[Kept<'a>; 2]> {
    let mut zones = SmallVec::new();
    each_near(view, id, |kept| zones.push(kept));
    zones
}

/// Whether the terrain that the grid knows by this key costs a creature movement.
#[inline]
pub fn slows(view: &View, key: u64, id: Id) -> bool {
    #[inline(never)]
    fn is_spared(view: &View, key: u64, id: Id) -> bool {
        kept_by(view, Id((key >> 32) as u32)).find(|kept| kept.key() == key).is_some_and(|kept| {
            (kept.lasting.spares_allies && view.allied(kept.owner, id))
                || effects::proofs(view, id).any(|tag| kept.lasting.made_of == Some(tag))
        })
    }
    !(view.plan.has_passable_terrain && is_spared(view, key, id))
}

/// Whether a square of difficult terrain is so for a creature.
#[inline]
pub fn is_hard_going(view: &View, square: Square, id: Id) -> bool {
    !view.plan.has_passable_terrain || view.state.grid.is_difficult_by(square, |key| slows(view, key, id))
}

/// Whether a step takes a creature over the edge of one of these, or takes the edge of its own over someone.
pub fn is_a_threshold(view: &View, zones: &[Kept], id: Id, from: Space, to: Space) -> bool {
    zones.iter().any(|kept| {
        if kept.owner != id || !kept.follows_its_owner() {
            return kept.is_crossed(view, from, to) && kept.affects(view, id);
        }
        let is_caught =
            |other: Id, around: Space| Aim::around(around).covers(&view.state.grid, kept.area, view.space(other));
        let near = kept.those_near(view, view.space(id).steps_to(to));
        near.into_iter().any(|other| is_caught(other, to) && !is_caught(other, from) && kept.affects(view, other))
    })
}

/// Whether the scene's spell could have got from where it last struck to a creature, at so many squares a round.
pub fn is_within_leash(view: &View, scene: &Scene, id: Id, squares: i32) -> bool {
    let spell = scene.action.and_then(|action| view.encounter[action].begun_by);
    let last = view.state.whereabouts.iter().find(|last| (last.owner, last.spell) == (scene.user, spell));
    last.is_none_or(|last| last.space.gap(view.space(id)) <= squares * i32::from(view.state.round - last.round).max(1))
}

/// Whether a creature is where a user has put the area of an action with this tag. Until that has been used on this
/// turn, or without positions, anyone could be.
pub fn is_in_the_area_of(view: &View, user: Id, tag: Tag, id: Id) -> bool {
    let is_it = |&(by, action, _): &(Id, ActionId, Aim)| by == user && view.encounter[action].tags.contains(&tag);
    let last = view.state.followed_area.filter(is_it);
    last.is_none_or(|(_, action, aim)| {
        view.encounter[action].area.is_some_and(|area| covers(view, &aim, &area, view.space(id)))
    })
}
