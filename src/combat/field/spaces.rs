//! Eight spaces side by side, so that one instruction measures them all.

use std::ops::Index;

use wide::{f32x8, i16x8, i32x8};

use super::Space;

/// A number for each of eight spaces.
pub type Lanes = i16x8;

/// The same number for all eight.
#[inline(always)]
pub fn lanes(number: i32) -> Lanes {
    Lanes::splat(number as i16)
}

#[inline(always)]
pub fn floats(numbers: Lanes) -> f32x8 {
    f32x8::from_i32x8(i32x8::from_i16x8(numbers))
}

/// The first and the last column, row and level of each. They wrap round, which leaves short distances right.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spaces {
    first: [Lanes; 3],
    last: [Lanes; 3],
}

impl From<Space> for Spaces {
    #[inline(always)]
    fn from(Space { corner, span, level }: Space) -> Self {
        let (first, more) = ([lanes(corner.x), lanes(corner.y), lanes(level)], lanes(span - 1));
        Self { first, last: [first[0] + more, first[1] + more, first[2] + more] }
    }
}

impl Spaces {
    pub const COUNT: usize = 8;

    #[inline(always)]
    pub fn set(&mut self, lane: usize, Space { corner, span, level }: Space) {
        for (axis, first) in [corner.x, corner.y, level].into_iter().enumerate() {
            self.first[axis].as_mut_array()[lane] = first as i16;
            self.last[axis].as_mut_array()[lane] = (first + span - 1) as i16;
        }
    }

    #[inline(always)]
    pub fn shifted(&self, dx: Lanes, dy: Lanes) -> Self {
        let shift = |[x, y, level]: [Lanes; 3]| [x + dx, y + dy, level];
        Self { first: shift(self.first), last: shift(self.last) }
    }

    #[inline(always)]
    fn apart(&self, other: &Self, axis: usize) -> Lanes {
        (self.first[axis] - other.last[axis]).max(other.first[axis] - self.last[axis])
    }

    /// How far each is above or below the other's.
    #[inline(always)]
    pub fn rises(&self, other: &Self) -> Lanes {
        self.apart(other, 2)
    }

    /// The [gap](Space::gap) from each to the other's, except that it may be below 0 where they overlap.
    #[inline(always)]
    pub fn gaps(&self, other: &Self) -> Lanes {
        self.apart(other, 0).max(self.apart(other, 1)).max(self.rises(other))
    }

    /// A bit for each that is within so many squares of a space.
    #[inline(always)]
    pub fn within(&self, space: Space, squares: i32) -> u32 {
        self.gaps(&space.into()).simd_le(lanes(squares.min(i16::MAX.into()))).to_bitmask()
    }

    /// How far the middle of the nearest square of each is from a point along each axis, in half squares.
    #[inline(always)]
    pub fn apart_from(&self, (x, y): (i32, i32), level: i32) -> [Lanes; 3] {
        let along = |axis: usize, at: i32| {
            // A point on a line of the grid is never at the middle of a square.
            let (first, last, at, least) =
                (self.first[axis], self.last[axis], lanes(at - 1), lanes(1 - at.rem_euclid(2)));
            (first + first - at).max(at - last - last).max(least)
        };
        [along(0, x), along(1, y), along(2, 2 * level + 1)]
    }

    /// A mask of those that have any level from `lowest` to `highest`.
    #[inline(always)]
    pub fn meets_levels(&self, lowest: i32, highest: i32) -> Lanes {
        self.last[2].simd_ge(lanes(lowest)) & self.first[2].simd_le(lanes(highest))
    }

    /// A space and the next seven to its right.
    #[inline(always)]
    pub fn row_from(first: Space) -> Self {
        Self::from(first).shifted(Lanes::from_array([0, 1, 2, 3, 4, 5, 6, 7]), Lanes::ZERO)
    }
}

/// Up to 64 spaces, so that a set of them fits a word of bits.
#[derive(Debug, Default)]
pub struct SpaceList {
    each: Vec<Space>,
    by_eights: [Spaces; 8],
}

impl SpaceList {
    pub fn clear(&mut self) {
        self.each.clear();
    }

    #[inline(always)]
    pub fn push(&mut self, space: Space) {
        self.each.push(space);
        self.set(self.each.len() - 1, space);
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, space: Space) {
        self.each[index] = space;
        self.by_eights[index / 8 % 8].set(index % 8, space);
    }

    /// Gathers the bits that `pick` gives for each eight that has any in `among`, given its first place and those bits.
    #[inline(always)]
    pub fn bits_of(&self, among: u64, pick: impl Fn(usize, &Spaces, u64) -> u64) -> u64 {
        let (mut bits, mut rest, mut first) = (0, among, 0);
        while rest != 0 {
            bits |= pick(first, &self.by_eights[first / 8 % 8], rest & 0xff) << first;
            (rest, first) = (rest >> 8, first + 8);
        }
        bits
    }

    /// Which of those with a bit in `among` are within so many squares of a space.
    #[inline(always)]
    pub fn within(&self, among: u64, space: Space, squares: i32) -> u64 {
        self.bits_of(among, |_, eight, among| among & u64::from(eight.within(space, squares)))
    }
}

impl Index<usize> for SpaceList {
    type Output = Space;

    #[inline(always)]
    fn index(&self, index: usize) -> &Space {
        &self.each[index]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{dice::Roller, scenario::Square};

    #[test]
    fn each_lane_has_the_gap_of_its_own_spaces() {
        let mut dice = Roller::new(1, 0);
        // On both sides of where a lane wraps round.
        let mut any = || {
            let [x, y, level, span] = [20, 20, 6, 4].map(|sides| i32::from(dice.die(sides)));
            Space { corner: Square { x: 32_757 + x, y }, level, span }
        };
        for _ in 0..100 {
            let (one, others, mut all) = (any(), [(); Spaces::COUNT].map(|()| any()), Spaces::default());
            others.iter().enumerate().for_each(|(lane, &other)| all.set(lane, other));
            let gaps = Spaces::from(one).gaps(&all).to_array().map(|gap| i32::from(gap.max(0)));
            assert_eq!(gaps, others.map(|other| one.gap(other)));
        }
    }
}
