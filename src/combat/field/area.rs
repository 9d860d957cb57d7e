//! Whom an area catches. Points are in half squares, so that both middles and corners have one.

use super::Space;
use crate::{
    combat::{Fight, Id, ranks::Shortlist},
    scenario::{ActionId, Affects, Area, Shape, Square},
};

/// Where an area comes from, and the point that it is centred on or pointed at.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::combat) struct Aim {
    pub(super) from: Space,
    pub(super) at: (i32, i32),
    /// It is put down at a range, and so spreads from that point rather than from its user.
    pub(super) is_remote: bool,
}

impl Area {
    /// Whether it is put down somewhere, rather than spreading from its user.
    pub(in crate::combat) fn is_placed(&self) -> bool {
        matches!(self.shape, Shape::Sphere | Shape::Cube)
    }

    /// A bit for each of the spaces that has a square inside. A square is inside if its middle is.
    #[inline(always)]
    fn contains(&self, aim: &Aim, spaces: &[Space]) -> u64 {
        let apart = |space: Space| {
            let along = |at: i32, centre: i32| i64::from(((at - centre).abs() + 1 - space.span).max(0));
            (along(aim.at.0, space.centre().0), along(aim.at.1, space.centre().1))
        };
        let size = i64::from(self.size);
        match self.shape {
            Shape::Emanation => bits_where(spaces, |space| aim.from.gap(space) <= self.size),
            Shape::Sphere => {
                bits_where(spaces, |space| apart(space).0.pow(2) + apart(space).1.pow(2) <= 4 * size * size)
            }
            Shape::Cube => bits_where(spaces, |space| apart(space).0.max(apart(space).1) < size),
            Shape::Cone | Shape::Line { .. } => bits_where(spaces, |space| {
                aim.from.gap(space) <= self.size && space.squares().any(|square| self.sweeps(aim, square))
            }),
        }
    }

    fn sweeps(&self, aim: &Aim, square: Square) -> bool {
        let (x, y) = aim.from.centre();
        let (toward, point) = (
            (i64::from(aim.at.0 - x), i64::from(aim.at.1 - y)),
            (i64::from(2 * square.x + 1 - x), i64::from(2 * square.y + 1 - y)),
        );
        // Both are scaled by the length of `toward`.
        let (along, aside) = (toward.0 * point.0 + toward.1 * point.1, (toward.0 * point.1 - toward.1 * point.0).abs());
        along > 0
            && match self.shape {
                Shape::Line { width } => {
                    (aside as f64).powi(2) <= (i64::from(width).pow(2) * (toward.0.pow(2) + toward.1.pow(2))) as f64
                }
                _ => 2 * aside <= along,
            }
    }
}

fn square_at((x, y): (i32, i32)) -> Space {
    Space { corner: Square { x: x.div_euclid(2), y: y.div_euclid(2) }, span: 1 }
}

/// The one, two or four squares that touch a point.
pub(super) fn squares_at((x, y): (i32, i32)) -> impl Iterator<Item = Space> {
    [(x, y), (x - 1, y), (x, y - 1), (x - 1, y - 1)].into_iter().map(square_at)
}

#[inline(always)]
pub(super) fn bits_where(spaces: &[Space], holds: impl Fn(Space) -> bool) -> u64 {
    spaces.iter().rev().fold(0, |bits, &space| bits << 1 | u64::from(holds(space)))
}

pub(super) fn each_bit(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

impl Fight<'_> {
    pub(in crate::combat) fn aim_from(&self, id: Id) -> Aim {
        Aim { from: self.space(id), at: self.space(id).centre(), is_remote: false }
    }

    /// Whether no wall stands between an area's origin and a space.
    #[inline(never)]
    fn is_open_to(&self, aim: &Aim, space: Space) -> bool {
        let grid = &self.state.grid;
        if aim.is_remote {
            squares_at(aim.at).any(|origin| grid.is_open(origin) && grid.has_line(origin, space))
        } else {
            grid.has_line(aim.from, space)
        }
    }

    pub(in crate::combat) fn covers(&self, area: &Area, aim: &Aim, id: Id) -> bool {
        self.caught_among(area, aim, &[self.space(id)]) != 0
    }

    /// Whether an area is meant for creatures of this one's side.
    pub(in crate::combat) fn is_affected(&self, user: Id, area: &Area, id: Id) -> bool {
        match area.affects {
            Affects::All => id != user || area.is_placed(),
            Affects::Enemies => !self.allied(user, id),
            Affects::Allies => self.allied(user, id),
        }
    }

    /// Whether an area would strike a creature that is inside it.
    pub(in crate::combat) fn is_subject_to(&self, user: Id, action: ActionId, area: &Area, id: Id) -> bool {
        self.filing[id].in_play
            && self.is_affected(user, area, id)
            && self.can_affect(user, id)
            && self.guard_allows(user, action, id)
    }

    /// A bit for each of the spaces that an aim reaches.
    #[inline(always)]
    pub(super) fn caught_among(&self, area: &Area, aim: &Aim, spaces: &[Space]) -> u64 {
        let inside = area.contains(aim, spaces);
        if !self.state.grid.has_walls {
            return inside;
        }
        each_bit(inside).filter(|&index| self.is_open_to(aim, spaces[index])).fold(0, |bits, index| bits | 1 << index)
    }

    /// Aims an area and finds everyone in it. Without positions it catches a number of targets by its size.
    pub(in crate::combat) fn catch(&mut self, user: Id, action: ActionId, area: &Area) -> Option<(Aim, Shortlist)> {
        if !self.state.on_grid {
            return Some((Aim::default(), self.several_targets(user, action, area.gridless_catch(), None)));
        }
        let aim = if area.shape == Shape::Emanation { self.aim_from(user) } else { self.find_aim(user, action, area)? };
        let (middle, mut caught) = (if area.is_placed() { square_at(aim.at) } else { aim.from }, Shortlist::new());
        self.around(
            middle,
            area.size + 1,
            |_| true,
            |id| {
                caught.extend((self.covers(area, &aim, id) && self.is_subject_to(user, action, area, id)).then_some(id))
            },
        );
        let mut spared = 0..area.spare;
        caught.retain(|&mut id| !self.could_spare(user, area, id) || spared.next().is_none());
        if caught.len() > area.most.into() {
            caught.sort_by(|&a, &b| self.value(user, action, b).total_cmp(&self.value(user, action, a)));
            caught.truncate(area.most.into());
        }
        Some((aim, caught))
    }

    pub(in crate::combat) fn could_spare(&self, user: Id, area: &Area, id: Id) -> bool {
        area.spare > 0 && id != user && self.allied(user, id)
    }
}
