//! The built-in classes: how they are built, what their features do, and how they fare.

mod arithmetic;
mod balance;
mod builds;
mod caster_options;
mod casters;
mod duel;
mod effects;
mod features;
mod fine_print;
mod homebrew;
mod legality;
mod own_spells;
mod own_weapons;
mod reactions;
mod recovery;
mod rerolls;
mod routines;
mod senses;
mod warriors;
mod weapon_figures;
#[path = "../../examples/measure/yardsticks.rs"]
mod yardsticks;

use crate::support;
