//! The numbers on a hero's sheet, and changing them.

use bloodied::{
    rules::Skill,
    scenario::{Scenario, library::Shelf},
    simulation::{self, Options},
};

use super::{
    duel::{Duel, duel},
    support::{mean, plan, scripted},
};

fn hit_points(text: &str, id: &str) -> i32 {
    Scenario::parse(text).unwrap().creature(id).unwrap().hp.unwrap().0
}

#[test]
fn every_class_fights_at_every_level_without_a_warning() {
    assert_eq!(Shelf::Classes.ids().len(), 12);
    for class in Shelf::Classes.ids() {
        let members: Vec<_> = (1..=20).map(|level| format!("{class}-{level} = 1")).collect();
        let text = format!("side.party.members = {{ {} }}\nside.foes.members = {{ ogre = 6 }}", members.join(", "));
        let plan = plan(&text);
        assert_eq!(plan.encounter.warnings, [""; 0], "{class}");
        assert_eq!(mean(&simulation::run(&plan, &Options::trials(1), &()), "sides.party.win"), 1.0, "{class}");
    }
}

#[test]
fn hit_points_are_a_full_first_die_then_the_fixed_value_and_constitution_at_each_level() {
    assert_eq!(hit_points("", "barbarian-1"), 12 + 2);
    assert_eq!(hit_points("", "fighter-5"), 10 + 4 * 6 + 5 * 3);
    assert_eq!(hit_points("", "cleric-11"), 8 + 10 * 5 + 11 * 2);
    assert_eq!(hit_points("", "wizard-17"), 6 + 16 * 4 + 17 * 4);
    // Draconic Resilience adds one for each level.
    assert_eq!(hit_points("", "sorcerer-3"), 6 + 2 * 4 + 3 * 2 + 3);
}

#[test]
fn constitution_changes_hit_points_either_way() {
    let with =
        |score| hit_points(&format!("creature.mine = {{ extends = 'fighter-5', abilities.con = {score} }}"), "mine");
    assert_eq!((with(20), with(8)), (34 + 25, 34 - 5));
}

#[test]
fn a_stronger_fighter_hits_more_often_and_harder() {
    // 7 + 5 + 3 meets AC 15, and 6 misses it.
    let trial = duel("fighter-5", &["Attack", "Greatsword"]).hero("abilities.str = 20").roll(&[7, 1, 1, 6]);
    assert_eq!(trial["foe"].taken, (2 + 5) + 5);
}

#[test]
fn the_manuals_character_and_class_work_as_it_says() {
    let manual = include_str!("../../docs/heroes.md");
    let examples: String = manual.split("```toml").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    let against = |hero: &str| {
        format!(
            "max_rounds = 1\nfield.grid = false\nside.party.members = {{ {hero} = 1 }}\nside.foes.members = {{ post = 1 }}\n\
             {examples}\n[creature.post]\nhp = 99\nfixed_initiative = -9"
        )
    };
    // Initiative with Advantage, then four blows of the new weapon with Action Surge.
    let trial = scripted(&against("captain"), &[9, 9, 9, 1, 9, 1, 9, 1, 9, 1]);
    assert_eq!((trial["post"].taken, trial["captain"].ac), (4 * (1 + 6), 21));
    let trial = scripted(&against("brawler-5"), &[9, 9, 1, 9, 1]);
    assert_eq!((trial["post"].taken, trial["brawler-5"].max_hp), (2 * (1 + 4), 44));
}

#[test]
fn jack_of_all_trades_adds_half_of_the_proficiency_bonus() {
    let bard = Scenario::parse("").unwrap().creature("bard-9").unwrap();
    assert_eq!(bard.skills[&Skill::Athletics].0, -1 + 4 / 2);
}
