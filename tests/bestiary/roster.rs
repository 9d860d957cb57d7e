//! What holds for every monster.

use bloodied::scenario::{
    Scenario,
    library::{self, Shelf},
};

use super::support::{mean, run};

/// Those with no way of dealing damage.
const HARMLESS: [&str; 2] = ["seahorse", "shrieker-fungus"];

/// A target that stays put, cannot be missed but for a 1, and fails its saves.
const DUMMY: &str = "[creature.dummy]\nac = 1\nhp = 5000\nspeed = 0\naction = [{ on = 'self', tags = ['idle'] }]\n\
    saves = { str = -20, dex = -20, con = -20, int = -20, wis = -20, cha = -20 }\n";

#[test]
fn every_monster_loads_without_a_warning_and_deals_damage_if_it_can() {
    let ids = Shelf::Creatures.ids();
    assert_eq!(ids.len(), 330);
    for id in ids {
        let text = format!(
            "max_rounds = 4\n[field]\ndistance = 10\n{DUMMY}[side.a]\nmembers = {{ {id} = 1 }}\n[side.b]\nmembers = {{ dummy = 1 }}"
        );
        let warnings = Scenario::parse(&text).unwrap().compile().unwrap().warnings;
        assert!(warnings.iter().all(|warning| warning.contains("has no actions")), "{warnings:?}");
        let dealt = mean(&run(&text, 3), &format!("sides.a.members.{id}.damage_dealt"));
        assert_eq!(dealt > 0.0, !HARMLESS.contains(&id), "{id}");
    }
}

#[test]
fn every_monster_fights_its_neighbours_in_the_list() {
    for group in Shelf::Creatures.ids().chunks(6) {
        let side = |ids: &[&str]| ids.iter().map(|id| format!("{id} = 1")).collect::<Vec<_>>().join(", ");
        let (ours, theirs) = (side(&group[..3]), side(&group[3..]));
        let results = run(&format!("[side.a]\nmembers = {{ {ours} }}\n[side.b]\nmembers = {{ {theirs} }}"), 3);
        assert!(mean(&results, "draw") < 1.0, "{group:?}");
    }
}

#[test]
fn at_least_325_monsters_have_nothing_unmodelled_and_the_manual_names_the_rest() {
    let mut partial = Shelf::Creatures.ids();
    partial.retain(|id| !library::creature(id).unwrap().unmodelled.is_empty());
    assert!(330 - partial.len() >= 325, "{partial:?}");
    let manual = include_str!("../../docs/bestiary.md");
    assert!(manual.contains(&format!("{} of the 330", 330 - partial.len())), "{partial:?}");
    for id in partial {
        assert!(manual.contains(&format!("`{id}`")), "{id}");
    }
}
