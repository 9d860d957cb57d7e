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
const TUNING: (u64, usize) = (101, 2_000);
const CHECKING: (u64, usize) = (202, 500);
const TRIALS_A_GAME: u64 = 16;
const TRIALS_A_CHECK: u64 = 100;
/// Each weight is tried this much higher and lower, as a natural logarithm.
const NUDGE: f64 = 0.4;
/// How far a point of advantage moves the weights.
const RATE: f64 = 0.00008;

fn main() -> Result<(), String> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let count = arguments.get(1).and_then(|count| count.parse().ok());
    let changes = arguments.get(1 + usize::from(count.is_some())..).unwrap_or_default();
    match arguments.first().map(String::as_str) {
        Some("tune") => {
            let tuned = tune(changed(changes)?, count.unwrap_or(60_000));
            check(&[tuned], TRIALS_A_CHECK);
        }
        Some("check") => check(
            &changes.split(|word| word == "/").map(changed).collect::<Result<Vec<_>, _>>()?,
            count.unwrap_or(TRIALS_A_CHECK),
        ),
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

/// For each side and weight, a natural logarithm.
type Shifts = [Vec<f64>; 2];

fn shifted(mut sides: Sides, shifts: &Shifts, by: f64) -> Sides {
    for (weights, shifts) in sides.iter_mut().zip(shifts) {
        weights.each().into_iter().zip(shifts).for_each(|((_, weight), shift)| *weight *= (shift * by).exp() as f32);
    }
    sides
}

fn add(sum: &mut [f64], more: &[f64], times: f64) {
    sum.iter_mut().zip(more).for_each(|(sum, more)| *sum += times * more);
}

fn with(mut sides: Sides, side: usize, weights: Weights) -> Sides {
    sides[side] = weights;
    sides
}

/// Simultaneous perturbation: most of both sides' weights are nudged at once, the two versions play a matchup on the same
/// dice, and each side's weights move toward the version that served it better. The dice jolt them about, so the
/// result is their mean over the last two thirds of the rounds.
fn tune(mut start: Sides, rounds: u64) -> Sides {
    let (matchups, count) = (matchups::draw(TUNING.0, TUNING.1), start[0].each().len());
    let [mut now, mut mean]: [Shifts; 2] = [(); 2].map(|()| [vec![0.0; count], vec![0.0; count]]);
    let settled = rounds / 3..rounds;
    for round in 0..rounds {
        let (mut dice, matchup) = (Roller::new(TUNING.0, round), &matchups[round as usize % matchups.len()]);
        let nudges: Shifts = [(); 2].map(|()| (0..count).map(|_| dice.pick(3) as f64 - 1.0).collect());
        let sides = shifted(start, &now, 1.0);
        let [up, down] = [NUDGE, -NUDGE].map(|by| matchup.fight(shifted(sides, &nudges, by), round, TRIALS_A_GAME));
        for side in 0..sides.len() {
            add(&mut now[side], &nudges[side], RATE * (up[side] - down[side]));
            add(
                &mut mean[side],
                &now[side],
                f64::from(settled.contains(&round)) / (settled.end - settled.start) as f64,
            );
        }
    }
    let mut tuned = shifted(start, &mean, 1.0);
    let [heroes, monsters] = &mut tuned;
    for ((name, hero), (_, monster)) in heroes.each().into_iter().zip(monsters.each()) {
        println!("{name} = {hero:.3}, {monster:.3};");
    }
    tuned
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
