use std::ops::AddAssign;

use super::Dice;

/// What dice come to in the long run.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Average {
    /// The mean total.
    pub mean: f32,
    /// The part of that which is rolled.
    pub of_dice: f32,
    /// The variance of the total.
    pub variance: f32,
}

/// The middles of six equally likely slices of a bell curve, in standard deviations.
const SLICES: [f32; 6] = [-1.5, -0.68, -0.21, 0.21, 0.68, 1.5];

impl Average {
    /// Of one roll.
    pub fn of(dice: &Dice) -> Self {
        let mean = dice.mean() as f32;
        Self { mean, of_dice: mean - dice.flat as f32, variance: dice.variance() as f32 }
    }

    /// What rolling the dice a second time adds.
    #[inline]
    pub fn again(self) -> Self {
        Self { mean: self.of_dice, ..self }
    }

    /// About the mean of what `change` makes of the total. It is exact for a total with no dice.
    pub fn after(self, change: impl Fn(i32) -> i32) -> f32 {
        if self.variance == 0.0 {
            return change(self.mean.round() as i32) as f32;
        }
        let between = |total: f32| {
            let (whole, part) = (total.floor() as i32, total - total.floor());
            change(whole) as f32 * (1.0 - part) + change(whole + 1) as f32 * part
        };
        SLICES.iter().map(|slice| between(self.mean + slice * self.variance.sqrt())).sum::<f32>() / SLICES.len() as f32
    }
}

impl AddAssign for Average {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = Self {
            mean: self.mean + other.mean,
            of_dice: self.of_dice + other.of_dice,
            variance: self.variance + other.variance,
        };
    }
}
