//! Prints the tables of `docs/heroes.md`: `cargo run --release --example class_table [TRIALS]`.

#[path = "measure/class_tables.rs"]
mod class_tables;
#[path = "measure/yardsticks.rs"]
mod yardsticks;

fn main() -> Result<(), std::num::ParseIntError> {
    let trials = std::env::args().nth(1).map_or(Ok(class_tables::TRIALS), |count| count.parse())?;
    println!("{}", class_tables::tables(trials).join("\n\n"));
    Ok(())
}
