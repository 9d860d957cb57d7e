//! Eight spaces side by side, so that one instruction measures them all.

use wide::i16x8;

use super::Space;

/// A number for each of eight spaces.
pub type Lanes = i16x8;

/// The same number for all eight.
#[inline(always)]
pub fn lanes(number: i32) -> Lanes {
    Lanes::splat(number as i16)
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
