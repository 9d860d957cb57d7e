//! Summons, forms, control and lairs, and the monsters that use them.

mod bodies;
mod control;
mod curses_and_grips;
mod fine_print;
mod forms;
mod heroes;
mod lairs;
mod monster_limits;
mod monsters;
mod places_in_sight;
mod summons;
mod surroundings;

use crate::support::Setup;

const ROOTED: &str = "speed = 0";
const FAILS: &str = "saves = { str = -99, dex = -99, con = -99, int = -99, wis = -99, cha = -99 }";

/// An action that deals so much Force damage from afar, with no roll.
fn zap(amount: u16) -> String {
    format!("name = 'Zap', range = 100, damage = '{amount} force'")
}

/// Defines a creature that is on no side.
fn with_a(setup: Setup, id: &str, hp: u16, action: &str) -> Setup {
    setup.creature(id, &format!("hp = {hp}")).gives(id, action)
}
