//! Entries that stand in the wrong place, or that belong to only one kind of the creature.

use serde_json::json;

use super::{JAB, action, gribble};

const NIP: &str = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 2 (1d4) piercing damage.";
const SPIT: &str = "One creature within 10 feet must succeed on a DC 12 Dexterity save or take 7 (2d6) acid damage.";

#[test]
fn actions_whose_heading_was_lost_are_still_actions() {
    let creature =
        gribble(&format!("Multiattack. The gribble makes two Nip attacks.\nNip. {NIP}\nSpit (Recharge 6). {SPIT}"));
    assert_eq!(creature.creature.unmodelled, [""; 0]);
    assert_eq!(action(&creature, "Multiattack")["use"], json!(["2 nip"]));
    assert_eq!(action(&creature, "Spit")["recharge"], 6);
}

#[test]
fn legendary_actions_that_are_repeated_among_the_bonus_actions_count_once() {
    let both = format!("Hop. The gribble teleports up to 10 feet.\nSpit (Costs 2 Actions). {SPIT}");
    let creature = gribble(&format!("Bonus Actions\n{both}\nLegendary Actions\n{both}"));
    assert_eq!(creature.creature.actions.len(), 2);
    assert_eq!(action(&creature, "Hop")["cost"], "legendary");
}

#[test]
fn a_creature_of_several_kinds_is_the_first_that_is_named() {
    let kinds = "Kin. There are two kinds of gribble, upland and marsh.";
    let creature = gribble(&format!("{kinds}\nActions\nNip (Marsh Only). {NIP}\nSpit (Upland Only). {SPIT}"));
    assert_eq!(action(&creature, "Nip")["attack"], 4);
    assert_eq!(creature.creature.unmodelled, ["Kin", "Spit"]);

    let creature = gribble(&format!("Actions\n{JAB}\nSpit (Soaked Only). {SPIT}"));
    assert_eq!(creature.creature.unmodelled, ["Spit"]);
}

#[test]
fn a_name_may_take_es_in_the_plural() {
    let creature = gribble(&format!("Actions\nMultiattack. Three Pinches.\nPinch. {NIP}"));
    assert_eq!(action(&creature, "Multiattack")["use"], json!(["3 pinch"]));
}

#[test]
fn notes_may_name_the_creature_with_no_article_after_a_verb() {
    let creature = gribble("Burrs. A creature that hits gribble with melee attack: 2 (1d4) piercing (DC 12 Dex half).");
    assert_eq!(action(&creature, "Burrs")["trigger"], "attacked");
}
