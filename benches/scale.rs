//! How memory grows with the number of trials, and how one battle's time and memory grow from 1,000 to 1,000,000
//! combatants under each way of choosing targets.
//!
//! A battle of a million is too long for criterion's ten samples, so this times each case itself and prints a table.
//! A number on the command line is the largest size to try.

mod common;

use std::time::Instant;

use common::{armies, checksum, fight, plan};

/// Smaller battles are fought again until they add up to this many heads, so that each timing is about as long.
const LEAST_HEADS: u32 = 100_000;

fn main() {
    let brawl = plan("brawl", &[]);
    for trials in [10_000, 1_000_000] {
        let sum = checksum(&fight(&brawl, trials, 1));
        println!("Peak memory after {trials} trials of the brawl: {} (checksum {sum})", peak_memory());
    }

    let largest = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(1_000_000);
    let sizes: Vec<u32> = [1_000, 10_000, 100_000, 1_000_000].into_iter().filter(|&heads| heads <= largest).collect();
    println!("\n| Grid | `target` | Seconds for {sizes:?} | Worst step | Checksum |\n|---|---|---|---|---|");
    for grid in [true, false] {
        for target in ["smart", "first", "weakest", "random"] {
            let (seconds, checksums): (Vec<f64>, Vec<String>) =
                sizes.iter().map(|&heads| time(heads, grid, target)).unzip();
            let worst = seconds.windows(2).map(|pair| pair[1] / pair[0]).fold(0.0, f64::max);
            let seconds: Vec<_> = seconds.iter().map(|seconds| format!("{seconds:.3}")).collect();
            println!("| {grid} | {target} | {} | {worst:.1}x | {} |", seconds.join(", "), checksum(&checksums));
        }
    }
    println!("\nPeak memory after the battles: {}", peak_memory());
}

/// The mean time of one battle alone, with the making of its world, and its checksum.
fn time(heads: u32, grid: bool, target: &str) -> (f64, String) {
    let (plan, repeats) = (armies(heads, grid, target), LEAST_HEADS.div_ceil(heads));
    let start = Instant::now();
    let results: Vec<_> = (0..repeats).map(|_| fight(&plan, 1, 1)).collect();
    (start.elapsed().as_secs_f64() / f64::from(repeats), checksum(&results[0]))
}

/// The most that this process has held so far, as Linux reports it.
fn peak_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status.lines().find_map(|line| line.strip_prefix("VmHWM:")).map_or("unknown", str::trim).to_owned()
}
