//! Finds the even match: the point on a ladder of matchups where neither the creature nor the party comes off better.

use std::{collections::BTreeMap, sync::Arc};

use indexmap::IndexSet;

use super::{Matchup, MatchupResults, RateError};
use crate::{
    balance::reference::{self, Changes},
    combat::Plan,
    scenario::{Affects, Encounter, On},
    simulation::{Control, Estimate, Options},
};

/// Trials that are enough to tell which way to look.
const SEARCH_TRIALS: u64 = 16;

/// Every matchup, from the easiest for the creature to the hardest.
pub fn ladder() -> Vec<Matchup> {
    let heroes = reference::classes().count();
    let packs = [24, 12, 8, 6, 4, 3, 2].map(|copies| Matchup { copies, heroes, level: 1 });
    let solos = [1, 2, 3, 4, 5, 7, 9, 11, 13, 15, 17, 20].map(|level| Matchup { copies: 1, heroes, level });
    let raids = [2, 4].map(|parties| Matchup { copies: 1, heroes: parties * heroes, level: 20 });
    [&packs[..], &solos, &raids].concat()
}

/// What a creature's fights showed.
pub(super) struct EvenMatch {
    /// The [`Matchup::strength`] of an even match.
    pub strength: Estimate,
    /// The matchups that were fought in full, easiest first.
    pub matchups: Vec<MatchupResults>,
    pub warnings: IndexSet<String>,
}

/// Halves the ladder on a few trials each time, then fights the two rungs around the even match in full.
pub(super) fn find_even_match(
    id: &str,
    changes: &Changes,
    trials: u64,
    options: &Options,
    control: &impl Control,
) -> Result<EvenMatch, RateError> {
    let ladder = ladder();
    let (mut plans, mut warnings) = (BTreeMap::<usize, Arc<Plan>>::new(), IndexSet::new());
    let mut fight = |rung: usize, trials: u64| -> Result<MatchupResults, RateError> {
        let plan = match plans.get(&rung) {
            Some(plan) => plan.clone(),
            None => Plan::new(without_friendly_fire(changes.scenario("rate", &ladder[rung].text(id))?.compile()?)),
        };
        if plans.is_empty() {
            warnings.extend(plan.encounter.warnings.iter().cloned());
        }
        plans.insert(rung, plan.clone());
        MatchupResults::fight(ladder[rung], &plan, trials, options, control).ok_or(RateError::Interrupted)
    };

    let top = ladder.len() - 1;
    let (mut easy, mut hard) = (0, top);
    while hard - easy > 1 {
        let middle = easy.midpoint(hard);
        if fight(middle, SEARCH_TRIALS.min(trials))?.favours_creature() { easy = middle } else { hard = middle }
    }

    // The scouting may have been misled, so step along until the full matchups agree.
    let mut matchups = vec![fight(easy, trials)?, fight(hard, trials)?];
    while easy > 0 && !matchups[0].favours_creature() {
        easy -= 1;
        matchups.insert(0, fight(easy, trials)?);
    }
    while hard < top && matchups.iter().all(MatchupResults::favours_creature) {
        hard += 1;
        matchups.push(fight(hard, trials)?);
    }
    Ok(EvenMatch { strength: interpolate_even_match(&matchups), matchups, warnings })
}

/// A rating is of one creature, so the copies in a pack are not caught in each other's auras and blasts.
fn without_friendly_fire(mut encounter: Encounter) -> Encounter {
    let rated = encounter.listed_members().last().map(|foes| foes.creature);
    let hostile = encounter.actions.iter_mut().filter(|action| action.owner == rated && action.on == On::Enemy);
    for area in hostile.filter_map(|action| action.area.as_mut()).filter(|area| area.affects == Affects::All) {
        area.affects = Affects::Enemies;
    }
    encounter
}

/// Where the margin first falls to 0, on a logarithmic scale of strength. Its interval is where the margins' ends do.
fn interpolate_even_match(matchups: &[MatchupResults]) -> Estimate {
    let lost = matchups.iter().position(|fought| !fought.favours_creature());
    let Some(lost @ 1..) = lost else {
        let end = matchups[lost.unwrap_or(matchups.len() - 1)].matchup.strength();
        return Estimate { mean: end, low: end, high: end };
    };
    let (easy, hard) = (&matchups[lost - 1], &matchups[lost]);
    let fall = easy.margin.mean - hard.margin.mean;
    let along = easy.margin.mean / fall;
    // Both matchups roll the same dice, so their errors are taken to add up rather than cancel.
    let doubt = ((1.0 - along) * easy.margin.margin() + along * hard.margin.margin()) / fall;
    let at = |along: f64| {
        easy.matchup.strength() * (hard.matchup.strength() / easy.matchup.strength()).powf(along.clamp(-2.0, 3.0))
    };
    Estimate { mean: at(along), low: at(along - doubt), high: at(along + doubt) }
}
