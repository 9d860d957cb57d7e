//! The three tables of `docs/heroes.md`.

use bloodied::scenario::library::Shelf;

use super::yardsticks::{self, ENCOUNTERS, LEVELS};

/// The trials behind each figure in the manual.
pub const TRIALS: u64 = 2_000;

const TABLE_LEVELS: [u8; 8] = [1, 3, 5, 8, 11, 14, 17, 20];

pub fn tables(trials: u64) -> [String; 3] {
    [
        by_class("Damage a round", |hero| yardsticks::damage(hero, trials)),
        by_class("Rounds survived", |hero| yardsticks::survival(hero, trials)),
        by_budget(trials),
    ]
}

fn by_class(title: &str, measure: impl Fn(&str) -> f64) -> String {
    let levels = TABLE_LEVELS.map(|level| level.to_string()).join(" | ");
    let rows = Shelf::Classes.ids().into_iter().map(|class| {
        let cells = TABLE_LEVELS.map(|level| format!("{:.1}", measure(&format!("{class}-{level}"))));
        format!("\n| {class} | {} |", cells.join(" | "))
    });
    format!("| {title} | {levels} |\n|---|{}{}", "--:|".repeat(TABLE_LEVELS.len()), rows.collect::<String>())
}

fn by_budget(trials: u64) -> String {
    let lineups = LEVELS.into_iter().zip(ENCOUNTERS).flat_map(|(level, kinds)| kinds.map(|lineups| (level, lineups)));
    let rows = lineups.map(|(level, lineups)| {
        let cells = lineups.map(|foes| {
            let (win, down) = yardsticks::chances(level, foes, trials);
            format!("{foes}: **{:.1}%**, {:.0}%", 100.0 * win, 100.0 * down)
        });
        format!("\n| {level} | {} |", cells.join(" | "))
    });
    format!("| Level | Low | Moderate | High |\n|---|---|---|---|{}", rows.collect::<String>())
}
