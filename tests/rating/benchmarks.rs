//! Each benchmark is what its name says.

use std::fs;

use bloodied::{
    balance::{
        budget::{self, Budget, Difficulty},
        suite::{Benchmark, DIFFICULTIES, LEVELS, Shape},
    },
    scenario::{Scenario, library::Shelf},
};

#[test]
fn each_has_the_reference_party_and_foes_of_its_shape_that_fill_its_budget() {
    for Benchmark { id, level, shape, difficulty, text } in Benchmark::all() {
        let encounter = Scenario::parse(text).unwrap().compile().unwrap();
        assert_eq!(encounter.warnings, [""; 0], "{id}");
        // Those who are only summoned belong to no side's list.
        let (party, foes) = encounter.members[..encounter.sides.last().unwrap().members.end].split_at(4);
        let heroes: Vec<_> = party.iter().map(|member| (member.name.clone(), member.count)).collect();
        assert_eq!(heroes, ["fighter", "cleric", "rogue", "wizard"].map(|class| (format!("{class}-{level}"), 1)));

        let ratings = budget::ratings(&encounter);
        assert_eq!(ratings.len(), if shape == Shape::Day { 3 } else { 1 }, "{id}");
        for rating in ratings {
            assert_eq!((rating.difficulty, rating.uncounted.len()), (difficulty, 0), "{id}");
            let Budget { low, moderate, high } = rating.budget;
            assert!(100 * rating.xp >= 85 * [low, moderate, high][difficulty as usize], "{id} leaves too much unspent");
        }
        let uses_the_pack = foes.iter().any(|foe| Shelf::Creatures.house_ids().contains(&foe.name.as_str()));
        assert_eq!(uses_the_pack, !shape.is_standard(), "{id}");

        let foes: Vec<_> = foes.iter().map(|foe| (foe.count, encounter[foe.creature].cr.unwrap().value())).collect();
        let fits = match (shape, &foes[..]) {
            (Shape::Solo, [(1, _)]) | (Shape::Horde, [(8.., _)]) => true,
            (Shape::Elite, [(1, leader), (3.., minion)]) => leader > minion,
            _ => !shape.is_standard(),
        };
        assert!(fits, "{id} has {foes:?}");
    }
}

#[test]
fn the_only_gaps_are_solos_that_no_rating_fits_and_no_file_is_left_out() {
    let all = Benchmark::all();
    assert_eq!(all.len(), fs::read_dir("scenarios/benchmarks").unwrap().count());
    for level in LEVELS {
        let worth = |cr: u8| Budget::of([level; 4]).difficulty(budget::xp(cr.to_string().parse().unwrap()));
        let solos: Vec<Difficulty> = (1..=30).map(worth).collect();
        assert_eq!(all.iter().filter(|each| (each.level, each.shape) == (level, Shape::Day)).count(), 1);
        for difficulty in DIFFICULTIES {
            let shapes = all
                .iter()
                .filter(|each| (each.level, each.difficulty) == (level, difficulty) && each.shape != Shape::Day)
                .count();
            assert_eq!(shapes, 3 + usize::from(solos.contains(&difficulty)), "level {level}, {difficulty}");
        }
    }
}
