//! A document's summary, as Markdown.

use super::text::{self, joined};
use crate::report::document::{Block, Chart, Document, Section, Table};

pub fn document(document: &Document) -> String {
    let name = document.name.iter().map(|name| format!("**{}**", escaped(name)));
    joined(name.chain(document.sections.iter().map(section)), "\n\n")
}

fn section(section: &Section) -> String {
    let body = joined(section.blocks.iter().map(block), "\n\n");
    if body.is_empty() || section.heading.is_empty() { body } else { format!("### {}\n\n{body}", section.heading) }
}

fn block(block: &Block) -> String {
    match block {
        Block::Table(content) => table(content),
        Block::Command(text) | Block::Warning(text) => verbatim(text),
        Block::Charts(charts) => joined(text::summarized(charts).iter().map(chart), "\n\n"),
        _ => escaped(&text::block(block)),
    }
}

fn chart(chart: &Chart) -> String {
    let drawn = text::chart(chart);
    if text::is_drawn(chart) { verbatim(&drawn) } else { escaped(&drawn) }
}

fn table(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let header = table.columns.iter().map(|column| escaped(&column.title)).collect();
    let rule = table.columns.iter().map(|column| if column.is_left { "---" } else { "--:" }.into()).collect();
    let rows = table.rows.iter().map(|row| {
        let mut cells: Vec<_> = text::cells(row).iter().map(|cell| escaped(cell)).collect();
        cells.resize(table.columns.len(), String::new());
        cells
    });
    joined([header, rule].into_iter().chain(rows).map(line), "\n")
}

/// An indented block, which nothing in it can end.
fn verbatim(text: &str) -> String {
    joined(text.lines().map(|line| format!("    {line}")), "\n")
}

/// Text that stays text.
fn escaped(plain: &str) -> String {
    let letters = plain.chars();
    letters.flat_map(|letter| "\\|<>*_`[]&~#".contains(letter).then_some('\\').into_iter().chain([letter])).collect()
}
