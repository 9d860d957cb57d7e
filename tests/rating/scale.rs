//! The scale and its cross-validation, on strengths made up so that the answers are known.

use bloodied::{
    balance::rate::{Calibration, RatedMonster, Scale, Validation, step},
    rules::Challenge,
    scenario::library::Shelf,
    simulation::Estimate,
};

fn cr(text: &str) -> Challenge {
    text.parse().unwrap()
}

fn exactly(strength: f64) -> Estimate {
    Estimate { mean: strength, low: strength, high: strength }
}

#[test]
fn each_fractional_rating_is_one_step() {
    assert_eq!(["0", "1/8", "1/4", "1/2", "1", "2", "30"].map(|text| step(cr(text))), [0, 1, 2, 3, 4, 5, 33]);
}

#[test]
fn a_strength_between_two_monsters_is_placed_by_ratio_and_one_beyond_them_at_the_end() {
    let scale = Scale::fit([(100.0, cr("2")), (1_600.0, cr("6"))]).unwrap();
    let ratings = [1.0, 100.0, 200.0, 400.0, 1_600.0, 1e9].map(|strength| scale.grade(exactly(strength)).cr);
    assert_eq!(ratings, ["2", "2", "3", "4", "6", "6"].map(cr));
    let doubtful = scale.grade(Estimate { mean: 400.0, low: 200.0, high: 800.0 });
    assert_eq!((doubtful.low, doubtful.high), (cr("3"), cr("5")));
}

#[test]
fn monsters_printed_out_of_order_widen_the_range_but_never_reverse_the_scale() {
    let scale = Scale::fit([(100.0, cr("5")), (200.0, cr("4")), (400.0, cr("3"))]).unwrap();
    assert_eq!([100.0, 400.0].map(|strength| scale.grade(exactly(strength)).cr), [cr("3"), cr("5")]);
    let middle = scale.grade(exactly(200.0));
    assert_eq!((middle.low, middle.high), (cr("2"), cr("6")));
}

#[test]
fn a_monster_takes_no_part_in_its_own_prediction() {
    let monster = |(id, printed, strength): (&str, &str, f64)| RatedMonster {
        id: id.into(),
        cr: cr(printed),
        strength,
        low: strength,
        high: strength,
    };
    let monsters = [("lion", "1", 100.0), ("ogre", "2", 200.0), ("knight", "3", 400.0)];
    let validation = Validation::of(&Calibration { monsters: monsters.map(monster).into() }).unwrap();
    // Seen, all three would be exact. Unseen, each end is pulled in to the ogre's rating.
    assert_eq!((validation.scores[0].exact, validation.scores[0].mean_error), (1.0 / 3.0, 2.0 / 3.0));
    assert_eq!((&*validation.underrated[0].id, &*validation.overrated[0].id), ("lion", "knight"));
}

#[test]
fn the_built_in_calibration_covers_the_bestiary_and_reads_back_as_written() {
    let calibration = Calibration::built_in();
    let ids: Vec<_> = calibration.monsters.iter().map(|each| each.id.as_str()).collect();
    assert_eq!(ids, Shelf::Creatures.ids(), "run `cargo run --release -- calibrate`");
    assert!(calibration.to_csv().lines().eq(include_str!("../../src/balance/rate/calibration.csv").lines()));
}
