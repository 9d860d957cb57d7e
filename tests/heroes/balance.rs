//! Whole heroes under `best`, against the book's expectations.

use bloodied::scenario::library::Shelf;

use super::yardsticks::{ENCOUNTERS, LEVELS, chances, classic_party, damage, survival};

/// The SRD's Low, Moderate and High XP budgets for one character of each of [`LEVELS`].
const BUDGETS: [[u32; 3]; 4] = [[50, 75, 100], [500, 750, 1_100], [1_900, 2_900, 4_100], [4_500, 7_200, 11_700]];

/// XP by challenge rating, from 1.
const XP: [u32; 22] = [
    200, 450, 700, 1_100, 1_800, 2_300, 2_900, 3_900, 5_000, 5_900, 7_200, 8_400, 10_000, 11_500, 13_000, 15_000,
    18_000, 20_000, 22_000, 25_000, 33_000, 41_000,
];

#[track_caller]
fn assert_rises_with_level(measure: impl Fn(&str) -> f64) {
    for class in Shelf::Classes.ids() {
        let figures = LEVELS.map(|level| measure(&format!("{class}-{level}")));
        assert!(figures.is_sorted_by(|lower, higher| lower < higher), "{class}: {figures:?}");
    }
}

#[test]
fn every_class_deals_more_to_a_weak_tough_target_at_each_tier() {
    assert_rises_with_level(|hero| damage(hero, 50));
}

#[test]
fn every_class_lasts_longer_at_each_tier() {
    assert_rises_with_level(|hero| survival(hero, 10));
}

#[test]
fn each_encounter_spends_at_least_four_fifths_of_its_budget_and_no_more_than_all() {
    for ((level, kinds), budgets) in LEVELS.into_iter().zip(ENCOUNTERS).zip(BUDGETS) {
        for (foes, budget) in kinds.into_iter().flat_map(|lineups| lineups.into_iter().zip(budgets)) {
            let (scenario, budget) = (classic_party(level, foes), 4 * budget);
            let xp = |entry: &str| {
                let (count, id) = entry.split_once(' ').unwrap_or(("1", entry));
                let rating = scenario.creature(id).unwrap().cr.unwrap().value();
                count.parse::<u32>().unwrap()
                    * if rating < 1.0 { (200.0 * rating) as u32 } else { XP[rating as usize - 1] }
            };
            let spent: u32 = foes.split(", ").map(xp).sum();
            assert!((budget * 4 / 5..=budget).contains(&spent), "{foes} is {spent} XP of {budget}");
        }
    }
}

#[test]
fn a_classic_party_nearly_always_wins_a_low_encounter_and_risks_more_as_the_budget_grows() {
    for (level, kinds) in LEVELS.into_iter().zip(ENCOUNTERS) {
        let tiers = [0, 1, 2].map(|tier| kinds.map(|lineups| chances(level, lineups[tier], 60)));
        assert!(tiers[0].iter().all(|(win, _)| *win >= 0.9), "level {level}: {:?}", tiers[0]);
        let wins = tiers.map(|tier| tier.iter().map(|(win, _)| win).sum::<f64>());
        let drops = tiers.map(|tier| tier.iter().map(|(_, down)| down).sum::<f64>());
        assert!(wins[2] < wins[0], "level {level}: {tiers:?}");
        assert!(drops[0] < drops[1] && drops[1] < drops[2], "level {level}: {tiers:?}");
    }
}
