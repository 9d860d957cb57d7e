//! Results and replays in words, tables and files.

pub mod chart;
mod command_line;
pub mod comparison;
pub mod csv;
pub mod figure_path;
mod grid;
pub mod html;
mod markdown;
mod narration;
pub mod numbers;
mod phrases;
pub mod rating;
mod stages;
pub mod stat_block;
pub mod suite;
pub mod summary;
pub mod sweep;
pub mod tuning;
pub mod verdict;

pub use command_line::CommandLine;
pub use grid::draw_grid;
pub use narration::{Line, narrate};

use crate::{combat::Id, scenario::Encounter};

/// What a combatant is called: its id, with its number if it has copies and its side if another side has the same id.
pub fn combatant_name(encounter: &Encounter, id: Id) -> String {
    let recruit = encounter.roster[id.index()];
    let member = &encounter[recruit.member];
    let is_shared = encounter.members.iter().any(|other| other.name == member.name && other.side != member.side);
    let side = if is_shared { format!("{} ", encounter[member.side].name) } else { String::new() };
    let copy = if member.count > 1 { format!(" #{}", recruit.copy) } else { String::new() };
    format!("{side}{}{copy}", member.name)
}

/// Columns with two spaces between them. The first `labels` are set left, and the rest right.
pub fn table(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>, labels: usize) -> String {
    let mut table = comfy_table::Table::new();
    table.load_style(comfy_table::presets::NOTHING).set_header(header).add_rows(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        if index >= labels {
            column.set_cell_alignment(comfy_table::CellAlignment::Right);
        }
    }
    table.trim_fmt()
}
