//! Picks out the worst, a typical and the best trial, in memory that does not grow with their number.

use serde::Serialize;

use crate::{
    combat::{Fight, Life},
    scenario::SideId,
};

/// Trials are graded by the outcome, then by tenths of the side alive, then by the margin in hit points.
const ALIVE: usize = 11;
const MARGINS: usize = 101;

/// Trials worth replaying, as the side that the summary follows sees them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Notable {
    /// A trial of median outcome.
    pub typical: u64,
    /// The one that went best.
    pub best: u64,
    /// The one that went worst.
    pub worst: u64,
}

/// How many trials have each grade, and the first that does.
#[derive(Clone, Debug)]
pub(super) struct Grades {
    lead: SideId,
    grades: Vec<(u64, u64)>,
}

impl Grades {
    pub fn new(lead: SideId) -> Self {
        Self { lead, grades: vec![(0, u64::MAX); 3 * ALIVE * MARGINS] }
    }

    pub fn add(&mut self, fight: &Fight) {
        let (mut hp, mut alive) = ([(0, 0); 2], 0);
        for id in fight.everyone() {
            let is_ours = fight.identity[id].side == self.lead;
            let (current, max) = &mut hp[usize::from(is_ours)];
            (*current, *max) = (*current + i64::from(fight.hp[id].current), *max + i64::from(fight.hp[id].max));
            alive += usize::from(is_ours && fight.vitality[id].life != Life::Dead);
        }
        let outcome = match fight.verdicts().last().and_then(|verdict| verdict.winner) {
            None => 1,
            Some(winner) => 2 * usize::from(winner == self.lead),
        };
        let [theirs, ours] = hp.map(|(current, max)| current as f32 / max.max(1) as f32);
        let alive = (10.0 * alive as f32 / fight.encounter[self.lead].roster.len() as f32) as usize;
        let (count, first) =
            &mut self.grades[(outcome * ALIVE + alive) * MARGINS + (50.0 * (1.0 + ours - theirs)) as usize];
        (*count, *first) = (*count + 1, fight.trial().min(*first));
    }

    pub fn merge(&mut self, other: &Self) {
        for (mine, theirs) in self.grades.iter_mut().zip(&other.grades) {
            *mine = (mine.0 + theirs.0, mine.1.min(theirs.1));
        }
    }

    pub fn notable(&self) -> Option<Notable> {
        let seen = || self.grades.iter().filter(|(count, _)| *count > 0);
        let (total, mut so_far): (u64, u64) = (seen().map(|(count, _)| count).sum(), 0);
        let middle = seen().find(|(count, _)| {
            so_far += count;
            2 * so_far >= total
        });
        Some(Notable { typical: middle?.1, best: seen().next_back()?.1, worst: seen().next()?.1 })
    }
}
