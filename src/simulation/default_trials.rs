//! How many trials a run has when it does not say.

use crate::scenario::{Action, Battle, Encounter, Ground, Terrain};

/// A default run fights about this many combatants, in no more than so many trials.
const DEFAULT_WORK: u64 = 320_000;
const MOST_DEFAULT_TRIALS: u64 = 20_000;
/// Moving on a grid makes a fight many times slower. This many still give any chance to within a point.
const MOST_DEFAULT_TRIALS_ON_A_GRID: u64 = 10_000;
/// On a map with obstacles, finding the way across this many squares costs as much as the rest of the fight.
const SQUARES_FOR_A_FIGHT: usize = 500;

/// The number of trials for a scenario that does not say. It depends on nothing but the scenario.
pub fn default_trials(encounter: &Encounter) -> u64 {
    let fighting: usize =
        encounter.battles().flat_map(|battle| &battle.sides).map(|&side| encounter[side].roster.len()).sum();
    let heads = fighting.max(encounter.roster.len()) as u64;
    // Each head costs more in a crowd, a fight that is allowed more rounds may take them, and dice take time.
    let work = heads * u64::from(1 + heads.ilog10() / 2) * u64::from(encounter.max_rounds.div_ceil(100));
    let dice_in = |action: &Action| {
        let parts = action.payload.iter().flat_map(|&payload| &encounter[payload].damage.parts);
        u64::from(action.times) * parts.map(|(_, dice)| 10 + u64::from(dice.count())).sum::<u64>()
    };
    let work = work * (1 + encounter.actions.iter().map(dice_in).max().unwrap_or(0) / 200);
    let work = work * encounter.battles().map(ground_cost).max().unwrap_or(1);
    let most = if encounter.has_a_grid() { MOST_DEFAULT_TRIALS_ON_A_GRID } else { MOST_DEFAULT_TRIALS };
    let trials = (DEFAULT_WORK / work).clamp(1, most);
    // One significant figure reads better.
    trials - trials % 10u64.pow(trials.ilog10())
}

/// How many times over a fight's work is multiplied by its ground.
fn ground_cost(battle: &Battle) -> u64 {
    match &battle.ground {
        Ground::Map(map) if map.terrain.iter().any(|square| *square != Terrain::Open) => {
            1 + (map.terrain.len() / SQUARES_FOR_A_FIGHT) as u64
        }
        _ => 1,
    }
}
