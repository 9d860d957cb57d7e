//! How one battle's time grows from 1,000 to 1,000,000 combatants, under each way of choosing targets.
//!
//! A battle of a million is too long for criterion's ten samples, so this times each case itself and prints a table.
//! A number on the command line is the largest size to try.

mod common;

use std::time::Instant;

use common::{armies, checksum, fight};

fn main() {
    let largest = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(1_000_000);
    let sizes: Vec<u32> = [1_000, 10_000, 100_000, 1_000_000].into_iter().filter(|&heads| heads <= largest).collect();
    println!("| Grid | `target` | Seconds for {sizes:?} | Worst step | Checksum |\n|---|---|---|---|---|");
    for grid in [true, false] {
        for target in ["smart", "first", "weakest", "random"] {
            let (seconds, checksums): (Vec<f64>, Vec<String>) =
                sizes.iter().map(|&heads| time(heads, grid, target)).unzip();
            let worst = seconds.windows(2).map(|pair| pair[1] / pair[0]).fold(0.0, f64::max);
            let seconds: Vec<_> = seconds.iter().map(|seconds| format!("{seconds:.3}")).collect();
            println!("| {grid} | {target} | {} | {worst:.1}x | {} |", seconds.join(", "), checksum(&checksums));
        }
    }
}

/// One battle alone, with the making of its world; for a small one, the quickest of several.
fn time(heads: u32, grid: bool, target: &str) -> (f64, String) {
    let plan = armies(heads, grid, target);
    let once = |_| {
        let start = Instant::now();
        let results = fight(&plan, 1, 1);
        (start.elapsed().as_secs_f64(), checksum(&results))
    };
    (0..(50_000 / heads).clamp(1, 10)).map(once).min_by(|a, b| a.0.total_cmp(&b.0)).expect("it ran at least once")
}
