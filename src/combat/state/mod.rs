//! What a fight is made of: components, what is kept beside them, and the read-only [`View`] of both.

mod components;
mod effects;
mod event;
mod fight_state;
mod hit;
mod life;
pub mod nearby;
mod queues;
mod ranking;
mod side_index;
mod trace;
mod view;

pub use components::*;
pub use effects::{Call, CustomModifiers, Effect, Effects, Ties, Whereabouts, Zone};
pub use event::{Aid, Ending, Event, Events, Passage, Test, TestResult};
pub use fight_state::{Beat, FightState, Turn, Verdict};
pub use hit::{Blow, Cause, Cushion, Hit, Hits, Lessening};
pub use life::*;
pub use queues::{TurnOf, Turns, Update, Updates};
pub use ranking::Ranking;
pub use side_index::{Presence, SideIndex, Strength};
pub use trace::{Asked, Circumstance, Trace};
pub use view::{Column, Combatant, Table, View};
