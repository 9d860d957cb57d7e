//! Results and replays in words, tables and files.
//!
//! Each command's answer is composed once, as a [`Document`], which is rendered as text, Markdown or a web page.

mod character_sheet;
mod command_line;
mod compose;
mod condition_notes;
#[doc(hidden)]
pub mod csv;
mod document;
mod effect_words;
mod field_lines;
mod figure_path;
mod grid;
mod listing;
mod marks;
mod narration;
#[doc(hidden)]
pub mod numbers;
mod phrases;
mod render;
mod scenery;
mod side_words;
pub(crate) mod stat_block;

#[doc(hidden)]
pub use command_line::CommandLine;
pub(crate) use compose::suggest;
#[doc(hidden)]
pub use compose::suggestion_shortfall;
#[doc(hidden)]
pub use compose::{Subject, SweepNotes, SweepStream, calibration, compare, price, rate, run, suite, sweep, tune};
pub(crate) use compose::{rules, tuning_answer};
pub(crate) use condition_notes::condition_notes;
pub use document::Document;
#[doc(hidden)]
pub use grid::draw_grid;
pub(crate) use listing::{listing, settings_listing};
pub use narration::Line;
#[doc(hidden)]
pub use narration::narrate;
pub(crate) use render::text::aligned as table;

use crate::{combat::Id, scenario::Encounter};

/// What a combatant is called: its id, with its number if it has copies and its side if another side has the same id.
#[doc(hidden)]
pub fn combatant_name(encounter: &Encounter, id: Id) -> String {
    let recruit = encounter.roster[id.index()];
    let member = &encounter[recruit.member];
    let is_shared = encounter.members.iter().any(|other| other.name == member.name && other.side != member.side);
    let side = if is_shared { format!("{} ", encounter[member.side].name) } else { String::new() };
    let copy = if member.count > 1 { format!(" #{}", recruit.copy) } else { String::new() };
    format!("{side}{}{copy}", member.name)
}
