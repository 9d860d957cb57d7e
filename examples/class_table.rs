//! Prints the tables of `docs/heroes.md`: `cargo run --release --example class_table [TRIALS]`.

#[path = "../tests/heroes/yardsticks.rs"]
mod yardsticks;

use bloodied::scenario::library::Shelf;
use yardsticks::{ENCOUNTERS, LEVELS};

const TABLE_LEVELS: [u8; 8] = [1, 3, 5, 8, 11, 14, 17, 20];

fn main() -> Result<(), std::num::ParseIntError> {
    let trials = std::env::args().nth(1).map_or(Ok(2_000), |count| count.parse())?;
    by_class("Damage a round", |hero| yardsticks::damage(hero, trials));
    by_class("Rounds survived", |hero| yardsticks::survival(hero, trials));

    println!("| Level | Low | Moderate | High |\n|---|---|---|---|");
    for (level, kinds) in LEVELS.into_iter().zip(ENCOUNTERS) {
        for lineups in kinds {
            let cells = lineups.map(|foes| {
                let (win, down) = yardsticks::chances(level, foes, trials);
                format!("{foes}: **{:.1}%**, {:.0}%", 100.0 * win, 100.0 * down)
            });
            println!("| {level} | {} |", cells.join(" | "));
        }
    }
    Ok(())
}

fn by_class(title: &str, measure: impl Fn(&str) -> f64) {
    println!("| {title} | {} |", TABLE_LEVELS.map(|level| level.to_string()).join(" | "));
    println!("|---|{}", "--:|".repeat(TABLE_LEVELS.len()));
    for class in Shelf::Classes.ids() {
        let cells = TABLE_LEVELS.map(|level| format!("{:.1}", measure(&format!("{class}-{level}"))));
        println!("| {class} | {} |", cells.join(" | "));
    }
    println!();
}
