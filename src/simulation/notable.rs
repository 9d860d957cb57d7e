//! Picks out the worst, a typical and the best trial, in memory that does not grow with their number.

use serde::{Deserialize, Serialize};

/// Trials are graded by the outcome, then by tenths of the side alive, then by the margin in hit points.
const OUTCOMES: usize = 3;
const ALIVE: usize = 11;
const MARGINS: usize = 101;

/// Trials worth replaying, as the side that the summary follows sees them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct NotableTrials {
    /// A trial of median outcome.
    pub typical: u64,
    /// The one that went best.
    pub best: u64,
    /// The one that went worst.
    pub worst: u64,
}

/// How well one trial went for the leading side. Higher is better.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grade(usize);

impl Grade {
    /// `won` is `None` if nobody did. Hit points are shares, from 0 to 1.
    #[inline]
    pub fn new(won: Option<bool>, tenths_alive: usize, our_hp: f32, their_hp: f32) -> Self {
        let outcome = won.map_or(1, |won| 2 * usize::from(won));
        Self((outcome * ALIVE + tenths_alive) * MARGINS + (50.0 * (1.0 + our_hp - their_hp)) as usize)
    }
}

/// How many trials have each grade, and the first that does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "SeenGrades", try_from = "SeenGrades")]
pub(super) struct GradeCounts(Vec<(u64, u64)>);

/// Only the grades that some trial has, each before its count and first trial.
type SeenGrades = Vec<(usize, (u64, u64))>;

impl Default for GradeCounts {
    fn default() -> Self {
        Self(vec![(0, u64::MAX); OUTCOMES * ALIVE * MARGINS])
    }
}

impl GradeCounts {
    pub fn add(&mut self, grade: Grade, trial: u64) {
        let (count, first) = &mut self.0[grade.0];
        (*count, *first) = (*count + 1, trial.min(*first));
    }

    pub fn merge(&mut self, other: &Self) {
        for (mine, theirs) in self.0.iter_mut().zip(&other.0) {
            *mine = (mine.0 + theirs.0, mine.1.min(theirs.1));
        }
    }

    pub fn notable(&self) -> Option<NotableTrials> {
        let seen = || self.0.iter().filter(|(count, _)| *count > 0);
        let (total, mut so_far): (u64, u64) = (seen().map(|(count, _)| count).sum(), 0);
        let middle = seen().find(|(count, _)| {
            so_far += count;
            2 * so_far >= total
        });
        Some(NotableTrials { typical: middle?.1, best: seen().next_back()?.1, worst: seen().next()?.1 })
    }
}

impl From<GradeCounts> for SeenGrades {
    fn from(counts: GradeCounts) -> Self {
        counts.0.into_iter().enumerate().filter(|(_, (count, _))| *count > 0).collect()
    }
}

impl TryFrom<SeenGrades> for GradeCounts {
    type Error = &'static str;

    fn try_from(seen: SeenGrades) -> Result<Self, Self::Error> {
        let mut counts = Self::default();
        for (grade, entry) in seen {
            *counts.0.get_mut(grade).ok_or("there is no such grade of trial")? = entry;
        }
        Ok(counts)
    }
}
