//! The built-in spells. Expected figures are those of SRD 5.2.1.

mod bounds;
mod casting;
mod changes;
mod clauses;
mod concentration;
mod damage;
mod duel;
mod ground_and_walls;
mod healing;
mod hindrances;
mod lasting;
mod limits;
mod options;
mod placement;
mod reading;
mod tactics;
mod wards;

use bloodied::scenario::library::Shelf;

use crate::support;

#[test]
fn every_built_in_spell_has_a_test_of_its_effect() {
    let tests = [
        include_str!("casting.rs"),
        include_str!("changes.rs"),
        include_str!("damage.rs"),
        include_str!("healing.rs"),
        include_str!("hindrances.rs"),
        include_str!("lasting.rs"),
        include_str!("wards.rs"),
    ]
    .concat();
    // A spell is under test where it opens a row of a table or a duel.
    let mut untested = Shelf::Spells.ids();
    untested.retain(|id| !tests.contains(&format!("(\"{id}\"")));
    assert!(untested.is_empty(), "no test casts {untested:?}");
}
