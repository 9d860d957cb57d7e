use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// The normal distribution's 97.5th percentile.
const Z: f64 = 1.959_963_984_540_054;

/// A mean with its 95% interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    /// The best estimate.
    pub mean: f64,
    /// The low end of the interval.
    pub low: f64,
    /// The high end.
    pub high: f64,
}

impl Estimate {
    /// Wilson's interval for a chance seen in `samples` independent tries, so that 0 of N is not certainty.
    pub fn chance(mean: f64, samples: f64) -> Self {
        if samples == 0.0 {
            return Self { mean, low: 0.0, high: 1.0 };
        }
        let pull = Z * Z / samples;
        let (middle, half) = (mean + pull / 2.0, Z * (mean * (1.0 - mean) / samples + pull / samples / 4.0).sqrt());
        let end = |value: f64| value / (1.0 + pull);
        Self {
            mean,
            low: if mean == 0.0 { 0.0 } else { end(middle - half) },
            high: if mean == 1.0 { 1.0 } else { end(middle + half) },
        }
    }

    /// Student's interval for the mean of `trials` values with this sample variance. One trial gives no interval.
    pub fn mean(mean: f64, variance: f64, trials: u64) -> Self {
        let half = if trials > 1 { student(trials - 1) * (variance / trials as f64).sqrt() } else { 0.0 };
        Self { mean, low: mean - half, high: mean + half }
    }

    /// Cuts off the part of the interval that the figure cannot reach.
    pub fn within(self, bounds: RangeInclusive<f64>) -> Self {
        let Self { mean, low, high } = self;
        Self { mean, low: low.max(bounds.start().min(mean)), high: high.min(bounds.end().max(mean)) }
    }

    /// For a difference, whether it is more than noise.
    pub fn excludes_zero(&self) -> bool {
        self.low > 0.0 || self.high < 0.0
    }

    /// Half of the interval's width.
    pub fn margin(&self) -> f64 {
        (self.high - self.low) / 2.0
    }
}

/// The 97.5th percentile of Student's t: from a table at first, then by the Cornish-Fisher expansion.
fn student(freedom: u64) -> f64 {
    let inverse = 1.0 / freedom as f64;
    let terms = [
        (Z.powi(3) + Z) / 4.0,
        (5.0 * Z.powi(5) + 16.0 * Z.powi(3) + 3.0 * Z) / 96.0,
        (3.0 * Z.powi(7) + 19.0 * Z.powi(5) + 17.0 * Z.powi(3) - 15.0 * Z) / 384.0,
    ];
    let expansion = Z + terms.iter().rev().fold(0.0, |sum, term| (sum + term) * inverse);
    [12.706, 4.303, 3.182, 2.776, 2.571, 2.447].get(freedom as usize - 1).copied().unwrap_or(expansion)
}
