//! The few aims of an area that are worth weighing.

use smallvec::SmallVec;

use super::{
    context::{Context, Crowd},
    score::Victim,
};
use crate::{
    combat::{
        field::{Aim, Aiming, Space, each_bit},
        state::Id,
    },
    scenario::{Affects, Area, Shape},
};

/// How many creatures an area is tried on.
const MARKS: usize = 5;
/// In the search for a centre: what a mark counts for if a point of damage to it is worth 1, the least and the most
/// that any does, and what it counts to catch anyone else.
const A_MARK: f32 = 8.0;
const MARKS_WEIGH: (f32, f32) = (2.0, 30.0);
const A_BYSTANDER: i16 = -16;

/// The aims that have been found for one shape from one space, each with a bit for everyone of the crowd that it catches.
pub struct Aims {
    key: (Area, Option<i32>, Space, [u64; 2]),
    pub found: SmallVec<[(Aim, u64); 8]>,
}

struct Finder<'f> {
    aiming: Aiming<'f>,
    crowd: &'f Crowd,
    /// Those whom it would strike, and those of them that it is meant for.
    subjects: u64,
    marked: u64,
    found: &'f mut SmallVec<[(Aim, u64); 8]>,
}

/// The place in the scratch of the aims at the `marked`.
pub fn find(cx: &mut Context, area: &Area, range: Option<i32>, from: Space, subjects: u64, marked: u64) -> usize {
    let shape = Area { affects: Affects::All, most: 0, spare: 0, zone: None, ..*area };
    let (key, scratch) = ((shape, range, from, [subjects, marked]), &mut *cx.scratch);
    scratch.aims.iter().position(|aims| aims.key == key).unwrap_or_else(|| {
        let found = &mut scratch.aims.push_mut(Aims { key, found: SmallVec::new() }).found;
        let aiming = Aiming { grid: &cx.view.state.grid, area, from, range };
        let worth = |id| Victim::each_point_at_a_glance(cx.view, cx.book, cx.actor, id);
        Finder { aiming, crowd: &scratch.crowd, subjects, marked, found }.search(&worth);
        scratch.aims.len() - 1
    })
}

impl Finder<'_> {
    /// Goes on until an aim catches all of the marked and nobody else.
    fn search(&mut self, worth: &dyn Fn(Id) -> f32) {
        let (Aiming { grid, area, from, .. }, spaces) = (self.aiming, &self.crowd.spaces);
        // Those behind walls will do only if there are no others.
        let first_few = |keeps: &dyn Fn(&usize) -> bool| {
            each_bit(self.marked).filter(keeps).take(MARKS).fold(0, |bits, index| bits | 1 << index)
        };
        let marks: u64 = Some(first_few(&|&index| grid.has_line(from, spaces[index])))
            .filter(|&marks| marks != 0)
            .unwrap_or_else(|| first_few(&|_| true));
        if marks == 0 || self.aim_at(marks, false) == self.marked || area.shape == Shape::Emanation {
            return;
        }
        if self.aiming.is_free() && self.seek_centres(marks, worth) {
            return;
        }
        let can_go_beyond = self.aiming.range.is_some() && area.is_placed();
        for one in each_bit(marks).map(|index| 1 << index) {
            if self.aim_at(one, false) == self.marked || (can_go_beyond && self.aim_at(one, true) == self.marked) {
                return;
            }
        }
        self.aim_between(marks);
    }

    /// Tries the best centres around some of the crowd. Returns whether nothing else need be tried.
    fn seek_centres(&mut self, around: u64, worth: &dyn Fn(Id) -> f32) -> bool {
        let Crowd { spaces, members, .. } = self.crowd;
        let weight = |index: usize| match self.marked >> index & 1 {
            1 => (A_MARK * worth(members[index].id)).clamp(MARKS_WEIGH.0, MARKS_WEIGH.1) as i16,
            _ => A_BYSTANDER,
        };
        let weighted: SmallVec<[_; 16]> = each_bit(self.subjects).map(|index| (spaces[index], weight(index))).collect();
        let middle = self.aiming.middle_of(each_bit(around).map(|index| spaces[index]));
        for &centring in self.aiming.centrings() {
            if self.offer(self.aiming.best_centre(middle, centring, &weighted)) == self.marked {
                return true;
            }
        }
        !self.aiming.grid.blocks_lines
            && self.found.iter().any(|&(_, caught)| caught & !self.marked == 0)
            && each_bit(around).all(|index| Aiming::is_around(middle, spaces[index]) && spaces[index].level == middle.2)
    }

    /// Two that no aim has caught together may be caught from between them.
    fn aim_between(&mut self, marks: u64) {
        let (area, spaces) = (self.aiming.area, &self.crowd.spaces);
        let widest = match area.shape {
            Shape::Sphere | Shape::Wall => 2 * area.size,
            Shape::Cube | Shape::Cone => area.size,
            // No table lets a line graze two who stand abreast.
            Shape::Line { .. } | Shape::Emanation => return,
        };
        for one in each_bit(marks) {
            for other in each_bit(marks & ((1 << one) - 1)).filter(|&other| spaces[one].gap(spaces[other]) <= widest) {
                let both = 1 << one | 1 << other;
                if self.found.iter().all(|&(_, caught)| caught & both != both) {
                    self.aim_at(both, false);
                }
            }
        }
    }

    /// Aims at the middle of some of the crowd, or `beyond` it, and returns whom that catches.
    #[inline(never)]
    fn aim_at(&mut self, some: u64, beyond: bool) -> u64 {
        let middle = self.aiming.middle_of(each_bit(some).map(|index| self.crowd.spaces[index]));
        self.offer(self.aiming.toward(middle, beyond))
    }

    /// Keeps an aim if it catches any of the marked and differs from the rest, and returns whom it catches.
    #[inline(always)]
    fn offer(&mut self, aim: Option<Aim>) -> u64 {
        let Some(aim) = aim else { return 0 };
        let caught = aim.catches(self.aiming.grid, self.aiming.area, &self.crowd.spaces, self.subjects);
        if caught & self.marked != 0 && self.found.iter().all(|&(_, other)| other != caught) {
            self.found.push((aim, caught));
        }
        caught
    }
}
