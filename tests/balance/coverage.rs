//! Whether 95% intervals hold the truth 95% of the time.

use bloodied::{
    balance::compare::{Comparison, compare},
    simulation::{Options, SideFigure::Win},
};

use super::{
    duel::{DUEL, Duel, options},
    support::plan,
};

const SEEDS: u64 = 300;

#[test]
fn plain_and_paired_intervals_cover_the_truth_about_95_times_in_100() {
    let sharper = Duel { hero_attack: 4, ..DUEL };
    let (plans, [before, after]) = ([DUEL, sharper].map(|duel| plan(&duel.day())), [DUEL.win(), sharper.win()]);
    let mut covered = indexmap::IndexMap::<&str, u64>::new();
    for seed in 0..SEEDS {
        let Comparison { base, difference, .. } = compare(&plans[0], &plans[1], &Options { seed, ..options(50) }, &());
        let (base, longer) = (base.results, sharper.rounds() - DUEL.rounds());
        let checks = [
            ("a chance", base.day.sides["party"][Win], before * before),
            ("a mean", base.stages[0].outcome.rounds, DUEL.rounds()),
            ("a later stage's chance", base.stages[2].outcome.sides["party"][Win], before),
            ("a paired chance", difference.day.sides["party"][Win], after * after - before * before),
            ("a paired mean", difference.stages[0].outcome.rounds, longer),
            ("a paired chance of reaching a stage", difference.stages[2].reached, after - before),
            ("a later stage's paired chance", difference.stages[2].outcome.sides["party"][Win], after - before),
            ("a later stage's paired mean", difference.stages[2].outcome.rounds, longer),
        ];
        for (name, estimate, truth) in checks {
            *covered.entry(name).or_default() += u64::from((estimate.low..=estimate.high).contains(&truth));
        }
    }
    // One standard error is 1.3 points, and with only 50 trials an interval may itself be a point or two off.
    assert!(covered.values().all(|count| (270..=298).contains(count)), "{covered:#?}");
    let overall = covered.values().sum::<u64>() as f64 / (SEEDS * covered.len() as u64) as f64;
    assert!((0.93..=0.97).contains(&overall), "{overall}");
}
