//! Tunes the weights of `best` by self-play, and checks a change on matchups that it was not tuned on.
//!
//! ```text
//! cargo run --release --example self_play -- tune [ROUNDS] [NAME=VALUE ...]
//! cargo run --release --example self_play -- check [TRIALS] NAME=VALUE ... [/ NAME=VALUE ...]
//! ```

mod matchups;

use bloodied::{combat::Weights, dice::Roller};
use matchups::{Matchup, Sides, USUAL};

/// The seed and the size of each set of matchups.
const TUNING: (u64, usize) = (101, 240);
const CHECKING: (u64, usize) = (202, 120);
const TRIALS_A_GAME: u64 = 24;
/// Each weight is tried this much higher and lower, as a natural logarithm.
const NUDGE: f64 = 0.35;
/// How far a point of advantage moves the weights at first.
const RATE: f64 = 0.0006;

fn main() -> Result<(), String> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let count = arguments.get(1).and_then(|count| count.parse().ok());
    let changes = arguments.get(1 + usize::from(count.is_some())..).unwrap_or_default();
    match arguments.first().map(String::as_str) {
        Some("tune") => {
            let tuned = tune(changed(changes)?, count.unwrap_or(8_000));
            check(&[tuned], 200);
        }
        Some("check") => {
            check(&changes.split(|word| word == "/").map(changed).collect::<Result<Vec<_>, _>>()?, count.unwrap_or(200))
        }
        _ => return Err("say `tune` or `check`".into()),
    }
    Ok(())
}

/// The usual weights with each change made to both sides'.
fn changed(changes: &[String]) -> Result<Sides, String> {
    let mut sides = USUAL;
    for change in changes {
        let (name, value) = change.split_once('=').ok_or(format!("`{change}` is not NAME=VALUE"))?;
        for weights in &mut sides {
            let (_, weight) = weights
                .each()
                .into_iter()
                .find(|(other, _)| *other == name)
                .ok_or(format!("there is no weight `{name}`"))?;
            *weight = value.parse().map_err(|_| format!("`{value}` is not a number"))?;
        }
    }
    Ok(sides)
}

fn scaled(mut weights: Weights, signs: &[f64], by: f64) -> Weights {
    weights.each().into_iter().zip(signs).for_each(|((_, weight), sign)| *weight *= (sign * by).exp() as f32);
    weights
}

fn with(mut sides: Sides, side: usize, weights: Weights) -> Sides {
    sides[side] = weights;
    sides
}

/// Simultaneous perturbation: all of one side's weights are nudged at once, the two versions play a matchup on the same
/// dice, and the weights move toward the winner.
fn tune(mut sides: Sides, rounds: u64) -> Sides {
    let matchups = matchups::draw(TUNING.0, TUNING.1);
    for round in 0..rounds {
        let (mut dice, matchup) = (Roller::new(TUNING.0, round), &matchups[round as usize % matchups.len()]);
        for side in 0..sides.len() {
            let signs: Vec<f64> =
                sides[side].each().iter().map(|_| if dice.die(2) == 1 { 1.0 } else { -1.0 }).collect();
            let [up, down] = [NUDGE, -NUDGE].map(|by| {
                matchup.fight(with(sides, side, scaled(sides[side], &signs, by)), round, TRIALS_A_GAME)[side]
            });
            sides[side] = scaled(sides[side], &signs, RATE * (up - down) * (1.0 - 0.8 * round as f64 / rounds as f64));
        }
    }
    let [heroes, monsters] = &mut sides;
    for ((name, hero), (_, monster)) in heroes.each().into_iter().zip(monsters.each()) {
        println!("{name} = {hero:.3}, {monster:.3};");
    }
    sides
}

/// What each side gains by playing with other weights against the usual ones.
fn check(candidates: &[Sides], trials: u64) {
    let matchups = matchups::draw(CHECKING.0, CHECKING.1);
    let fight = |sides| {
        (0..)
            .zip(&matchups)
            .map(|(seed, matchup): (u64, &Matchup)| matchup.fight(sides, seed + 1, trials))
            .collect::<Vec<_>>()
    };
    let base = fight(USUAL);
    for candidate in candidates {
        for (side, name) in ["party", "foes"].into_iter().enumerate() {
            let changed = fight(with(USUAL, side, candidate[side]));
            let gains: Vec<f64> = changed.iter().zip(&base).map(|(with, without)| with[side] - without[side]).collect();
            let (count, mean) = (gains.len() as f64, gains.iter().sum::<f64>() / gains.len() as f64);
            let error = (gains.iter().map(|gain| (gain - mean).powi(2)).sum::<f64>() / (count - 1.0) / count).sqrt();
            let (worst, matchup) =
                gains.iter().zip(&matchups).min_by(|a, b| a.0.total_cmp(b.0)).expect("there are matchups");
            println!(
                "{name:5} {mean:+.1} ± {:.1} points; worst {worst:+.0}, {} against {}",
                1.96 * error,
                matchup.party,
                matchup.foes
            );
        }
    }
}
