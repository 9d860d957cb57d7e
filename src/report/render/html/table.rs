//! Tables and their cells.

use maud::{Markup, html};

use super::{
    bars::{bar, change_bar, panel},
    parts::{colour, figure, label},
};
use crate::report::{
    document::{Cell, Column, Label, Layout, Row, Table},
    numbers::{interval, mean},
};

pub(super) fn table(table: &Table) -> Markup {
    // All the bars of change share one scale, which the widest interval fills.
    let reaches = table.rows.iter().flat_map(|row| &row.cells).map(|cell| match cell {
        Cell::Points { change, .. } => change.high.max(-change.low),
        _ => 0.0,
    });
    let reach = reaches.fold(f64::EPSILON, f64::max);
    let title = |row: &Row| Label { side: row.side, ..Label::new(row.cells[0].text()) };
    match table.layout {
        Layout::Grid => grid(table, reach),
        Layout::RowPanels => html! {
            div.pair {
                @for row in &table.rows {
                    @let figures = table.columns.iter().zip(&row.cells).skip(table.labels);
                    (panel(&title(row), figures.map(|(column, cell)| (heading(column), figure_and_bar(cell, reach)))))
                }
            }
        },
        Layout::ChangePanels => html! {
            div.pair {
                @for rows in table.rows.chunk_by(|a, b| a.side == b.side) {
                    (panel(&title(&rows[0]), rows.iter().filter_map(|row| change(row, reach))))
                }
            }
        },
    }
}

fn change(row: &Row, reach: f64) -> Option<(Markup, Markup)> {
    let [_, name, before, after, change] = &row.cells[..] else { return None };
    let name = Label::new(name.text()).with_detail(format!("{} → {}", before.text(), after.text()));
    Some((label(&name), figure_and_bar(change, reach)))
}

fn heading(column: &Column) -> Markup {
    html! { (column.title) @if !column.gloss.is_empty() { " " (column.gloss) } }
}

/// On a phone each row becomes a card, so every cell carries its heading.
fn grid(Table { columns, labels, rows, page_rows, .. }: &Table, reach: f64) -> Markup {
    let name = labels - 1;
    let figures = || columns.iter().enumerate().skip(*labels).filter(|(_, column)| !column.is_change);
    html! {
        table.cards {
            thead { tr { @for column in [&columns[name]].into_iter().chain(figures().map(|(_, column)| column)) { th scope="col" { (heading(column)) } } } }
            tbody {
                @for row in rows.iter().take(*page_rows) {
                    @let others = columns.iter().zip(&row.cells[..name]).map(|(column, cell)| format!("{}: {}", column.title, cell.text()));
                    tr class=[colour(row.side)] {
                        th scope="row" {
                            (label(&Label { name: row.cells[name].text(), detail: others.collect::<Vec<_>>().join(" · "), side: row.side }))
                            @if row.is_chosen { " " mark { "chosen" } }
                        }
                        @for (index, column) in figures() {
                            @let at = |index: usize| row.cells.get(index).unwrap_or(&Cell::Empty);
                            td data-label=(column.title) {
                                @if columns.get(index + 1).is_some_and(|next| next.is_change) {
                                    (cell(at(index + 1), reach))
                                    small.before { "from " (at(index).text()) }
                                } @else {
                                    (cell(at(index), reach))
                                }
                            }
                        }
                    }
                }
            }
        }
        @if rows.len() > *page_rows { p.caution { "The table is cut short for size after " (page_rows) " rows; --csv writes them all." } }
    }
}

fn cell(cell: &Cell, reach: f64) -> Markup {
    let content = figure_and_bar(cell, reach);
    let has_a_bar = matches!(cell, Cell::Chance(_) | Cell::Gauge(..) | Cell::Points { .. });
    if has_a_bar {
        html! { div.gauge { (content) } }
    } else {
        content
    }
}

/// What a cell says, and its bar if it has one. A bar of change runs `reach` each way.
pub(super) fn figure_and_bar(cell: &Cell, reach: f64) -> Markup {
    let text = cell.text();
    // The interval follows the mean after a space, and a mark of noise may come before.
    let mean_ends = text.match_indices(' ').nth(usize::from(text.starts_with('~'))).map_or(text.len(), |(at, _)| at);
    let split = figure(&text[..mean_ends], text[mean_ends..].trim_start());
    let marked = |is_noise: bool| html! { @if is_noise { span.muted { (split) } } @else { b { (split) } } };
    match cell {
        Cell::Empty | Cell::Text(_) => html! { (text) },
        Cell::Chance(chance) => html! {
            (figure(&mean(chance.mean, true), &interval(chance))) (bar(chance.mean, Some((chance.low, chance.high))))
        },
        Cell::Amount(_) => split,
        Cell::Gauge(_, share) => html! { (split) (bar(*share, None)) },
        Cell::Points { change, is_noise } => html! { (marked(*is_noise)) (change_bar(change, reach)) },
        Cell::Change { is_noise, .. } => marked(*is_noise),
    }
}
