//! Fields to put creatures on, and actions to give them.

use bloodied::{
    combat::{Event, Test},
    rules::Edge,
};

use super::support::{Combatant, Setup, Trial};

/// Always lands, in melee.
pub const POKE: &str = "name = 'Poke', damage = '1 piercing'";
/// Always lands, from afar.
pub const DART: &str = "name = 'Dart', range = 200, damage = '1 piercing'";
/// Hits the default AC on a 10.
pub const SWORD: &str = "name = 'Sword', attack = 0, damage = '10 slashing'";
pub const BOW: &str = "name = 'Bow', attack = 0, range = [30, 60], damage = '10 piercing'";
pub const ROOTED: &str = "speed = 0";

pub fn gridless(rounds: u16) -> Setup {
    field(rounds, "grid = false")
}

/// Open ground with the default tactics.
pub fn open(rounds: u16, distance: u16) -> Setup {
    field(rounds, &format!("distance = {distance}")).at_their_best()
}

/// A map, its rows separated by `/`, with the default tactics. A side's first creature starts nearest to the enemy.
pub fn map(rounds: u16, rows: &str) -> Setup {
    field(rounds, &format!("map = \"{}\"", rows.replace('/', "\\n"))).at_their_best()
}

/// The same with a legend, and both sides going down their lists.
pub fn room(rounds: u16, rows: &str, legend: &str) -> Setup {
    map(rounds, rows).set("field.legend", legend).listed()
}

/// The sides `red` and `blue` go down their lists, aim at the first enemy and give no first aid. NPCs die at 0 hit points.
pub fn field(rounds: u16, keys: &str) -> Setup {
    Setup::default().rounds(rounds).field(keys).rules("npc_death = 'instant'").listed()
}

/// The edge of each attack roll, in order.
pub fn attack_edges(trial: &Trial) -> Vec<Edge> {
    let edge =
        |event: &Event| if let Event::D20 { test: Test::Attack(_), edge, .. } = event { Some(*edge) } else { None };
    trial.events.iter().filter_map(edge).collect()
}

/// The feet between two creatures of one square each.
pub fn feet_between(one: &Combatant, other: &Combatant) -> i32 {
    5 * (one.square.x - other.square.x).abs().max((one.square.y - other.square.y).abs())
}

/// Keys for a creature that starts with a condition.
pub fn starts(condition: &str) -> String {
    format!("start.conditions = ['{condition}']")
}

/// The AC or DC of each roll, in order.
pub fn numbers_to_beat(trial: &Trial) -> Vec<i32> {
    trial
        .events
        .iter()
        .filter_map(|event| if let Event::Judged { against, .. } = event { Some(*against) } else { None })
        .collect()
}
