//! From a measure of strength to a challenge rating, by the company that a creature keeps.

use crate::{rules::Challenge, simulation::Estimate};

/// The share of similar monsters whose printed ratings a range is meant to hold.
pub const COVERAGE: f64 = 0.8;
/// How many monsters count as similar.
const NEIGHBOURS: usize = 40;
/// The ratings below 1. Each is one step, as is each whole rating after them.
const FRACTIONS: [&str; 4] = ["0", "1/8", "1/4", "1/2"];

/// A rating's place in the sequence 0, 1/8, 1/4, 1/2, 1, 2 and so on.
pub fn step(challenge: Challenge) -> i32 {
    match challenge.value() {
        0.0 => 0,
        fraction @ ..1.0 => fraction.log2() as i32 + 4,
        whole => whole as i32 + 3,
    }
}

/// The rating nearest to a place in that sequence.
fn challenge(step: f64) -> Challenge {
    let step = step.round().clamp(0.0, 33.0) as usize;
    let text = FRACTIONS.get(step).map_or_else(|| (step - 3).to_string(), |text| (*text).into());
    text.parse().expect("every step is a rating")
}

/// What a strength is worth.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct EffectiveRating {
    /// The nearest rating.
    #[serde(serialize_with = "super::as_number")]
    pub cr: Challenge,
    /// The rating before it is rounded.
    pub value: f64,
    /// The low end of the range.
    #[serde(serialize_with = "super::as_number")]
    pub low: Challenge,
    /// The high end.
    #[serde(serialize_with = "super::as_number")]
    pub high: Challenge,
}

/// Ratings matched to strengths by rank: the Nth weakest monster earns the Nth lowest printed rating.
#[derive(Clone, Debug)]
pub struct Scale {
    /// Each monster's strength, as a logarithm, and the step of its printed rating.
    monsters: Vec<(f64, f64)>,
    /// The middle strength that earns each step, in rising order.
    knots: Vec<(f64, f64)>,
}

impl Scale {
    /// Fits positive strengths to printed ratings. `None` if there are none.
    pub fn fit(monsters: impl IntoIterator<Item = (f64, Challenge)>) -> Option<Self> {
        let monsters: Vec<_> = monsters.into_iter().map(|(strength, cr)| (strength.ln(), step(cr).into())).collect();
        let (strengths, steps): (Vec<_>, Vec<_>) = monsters.iter().copied().unzip();
        let ranked: Vec<_> = sorted(strengths).into_iter().zip(sorted(steps)).collect();
        let knots = ranked.chunk_by(|a, b| a.1 == b.1).map(|peers| peers[peers.len() / 2]).collect();
        (!monsters.is_empty()).then_some(Self { monsters, knots })
    }

    /// The rating, and a range that covers both how similar monsters are rated and the doubt in `strength`.
    pub fn grade(&self, strength: Estimate) -> EffectiveRating {
        let [at, least, most] = [strength.mean, strength.low, strength.high].map(f64::ln);
        let mut similar = self.monsters.clone();
        similar.sort_by(|a, b| (a.0 - at).abs().total_cmp(&(b.0 - at).abs()));
        let misses = sorted(similar.iter().take(NEIGHBOURS).map(|&(at, printed)| printed - self.step(at)).collect());
        let tail = ((1.0 - COVERAGE) / 2.0 * (misses.len() - 1) as f64).round() as usize;
        let step = self.step(at);
        let [below, above] = [step.floor(), step.ceil()].map(|step| challenge(step).value());
        EffectiveRating {
            cr: challenge(step),
            value: below + step.fract() * (above - below),
            low: challenge((step + misses[tail]).min(self.step(least))),
            high: challenge((step + misses[misses.len() - 1 - tail]).max(self.step(most))),
        }
    }

    /// Straight lines between the knots, and level beyond them.
    fn step(&self, at: f64) -> f64 {
        let next = self.knots.partition_point(|knot| knot.0 < at);
        let (from, to) = (self.knots[next.saturating_sub(1)], self.knots[next.min(self.knots.len() - 1)]);
        if from == to { to.1 } else { from.1 + (to.1 - from.1) * (at - from.0) / (to.0 - from.0) }
    }
}

fn sorted(mut values: Vec<f64>) -> Vec<f64> {
    values.sort_by(f64::total_cmp);
    values
}
