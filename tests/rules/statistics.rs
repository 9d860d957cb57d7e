//! Fair dice, and intervals that mean what they say.

use bloodied::{
    dice::Roller,
    simulation::{self, Estimate, MemberFigure, Options, SideFigure},
};

use super::{
    bout::Bout,
    bout::*,
    support::{Setup, plan, run},
};

/// Pearson's statistic must be within 4.5 standard deviations of its mean.
#[track_caller]
fn assert_even(cells: usize, mut draw: impl FnMut() -> usize) {
    const EACH: usize = 200;
    let mut counts = vec![0.0; cells];
    (0..cells * EACH).for_each(|_| counts[draw()] += 1.0);
    let statistic: f64 = counts.iter().map(|count| (count - EACH as f64).powi(2) / EACH as f64).sum();
    let freedom = (cells - 1) as f64;
    assert!((statistic - freedom).abs() < 4.5 * (2.0 * freedom).sqrt(), "{statistic} for {cells} cells");
}

#[test]
fn every_face_of_every_die_is_as_likely() {
    let mut dice = Roller::new(1, 0);
    for sides in [2, 3, 4, 6, 8, 10, 12, 20, 100, 1_000] {
        assert_even(sides.into(), || usize::from(dice.die(sides)) - 1);
    }
}

#[test]
fn picks_are_even_where_a_plain_remainder_or_product_would_not_be() {
    let mut dice = Roller::new(1, 0);
    // Without rejection, one choice in three of these would come up twice as often.
    assert_even(3, || dice.pick(3 << 14) % 3);
    assert_even(3, || dice.pick(3 << 16) >> 16);
}

#[test]
fn one_roll_says_nothing_of_the_next() {
    let mut dice = Roller::new(1, 0);
    assert_even(400, || usize::from(20 * (dice.die(20) - 1) + dice.die(20) - 1));
}

#[test]
fn one_trial_says_nothing_of_the_next() {
    let mut firsts = (0..).map(|trial| usize::from(Roller::new(1, trial).die(6)) - 1);
    assert_even(36, || 6 * firsts.next().unwrap() + firsts.next().unwrap());
}

#[track_caller]
fn assert_spans(estimate: Estimate, low: f64, high: f64) {
    assert!((estimate.low - low).abs() < 1e-4 && (estimate.high - high).abs() < 1e-4, "{estimate:?}");
}

#[test]
fn chances_have_wilsons_interval() {
    // The roots of (p - mean)² = 1.96² p (1 - p) / n.
    assert_spans(Estimate::chance(0.5, 100.0), 0.4038, 0.5962);
    assert_spans(Estimate::chance(0.1, 10.0), 0.0179, 0.4042);
}

#[test]
fn none_of_a_hundred_is_not_certainty() {
    let results = run(&bout().to_string(), 100);
    assert_spans(results.day.sides["red"][SideFigure::Win], 0.0, 0.0370);
    assert_spans(results.day.draw, 0.9630, 1.0);
    assert_spans(results.day.sides["blue"].members["d"][MemberFigure::Downed], 0.0, 0.0370);
}

#[test]
fn means_have_students_interval() {
    assert_spans(Estimate::mean(0.0, 5.0, 5), -2.776, 2.776);
    assert_spans(Estimate::mean(0.0, 31.0, 31), -2.0423, 2.0423);
}

/// Each of nine copies of `d` dies half the time.
fn nine_copies(action: &str) -> Setup {
    bout().d_alone().set("side.blue.members", "d = 9").rules("npc_death = 'instant'").gives("a", action)
}

const TOGETHER: &str = "damage = '1d2+98 fire', targets = 9";
const APART: &str = "damage = '100 fire', targets = 9, save = { ability = 'dex', dc = 11 }";

#[test]
fn copies_that_share_a_fate_count_as_one_sample_and_independent_ones_as_many() {
    let margin =
        |action| run(&nine_copies(action).to_string(), 400).day.sides["blue"].members["d"][MemberFigure::Dead].margin();
    assert!((margin(TOGETHER) / (0.98 / 20.0) - 1.0).abs() < 0.05);
    assert!((margin(APART) / (0.98 / 60.0) - 1.0).abs() < 0.15);
}

#[test]
fn intervals_hold_the_truth_about_95_times_in_100() {
    for action in [TOGETHER, APART] {
        let plan = plan(&nine_copies(action).to_string());
        let holds = |&seed: &u64| {
            let results =
                simulation::run(&plan, &Options { seed, threads: 1.try_into().ok(), ..Options::trials(30) }, &());
            let Estimate { low, high, .. } = results.day.sides["blue"].members["d"][MemberFigure::Dead];
            (low..=high).contains(&0.5)
        };
        // 95 of 100 has a standard deviation of 2.2.
        assert!((0..100).filter(holds).count() >= 88, "{action}");
    }
}

#[test]
fn restarted_dice_roll_as_new_ones_do() {
    let faces = |dice: &mut Roller| (0..300).map(|_| dice.die(20)).collect::<Vec<_>>();
    let mut used = Roller::scripted([]);
    for (seed, trial) in [(0, 3), (7, 3), (7, 0), (7, 0)] {
        used.restart(seed, trial);
        assert_eq!(faces(&mut used), faces(&mut Roller::new(seed, trial)));
    }
}
