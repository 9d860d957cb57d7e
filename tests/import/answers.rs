//! Reactions that come before a blow lands or a spell takes hold.

use serde_json::Value;

use super::{action, assert_only_unmodelled, gribble, keys};
use crate::support;

const TARGETED: &str = "When a creature targets the gribble with an attack, the gribble";

fn reaction(text: &str) -> Value {
    let creature = gribble(&format!("Reactions\nHuff. {text}"));
    assert_eq!(creature.creature.unmodelled, [""; 0], "{:?}", creature.notes);
    action(&creature, "Huff")
}

#[test]
fn an_attack_may_be_turned_aside_or_onto_an_ally() {
    let huff = reaction(&format!(
        "{TARGETED} crosses its eyes. The attacker must succeed on a DC 11 Wisdom save or the attack misses."
    ));
    assert_eq!((&huff["trigger"], &huff["divert"]), (&"targeted".into(), &"nobody".into()));
    assert_eq!(huff["save"], keys(r#"ability = "wis", dc = 11"#));
    assert_eq!(
        reaction(&format!(
            "{TARGETED} trades places with an ally within 5 feet of it. The ally becomes the target instead."
        )),
        keys(r#"cost = "reaction", trigger = "targeted", when = "attack", divert = "ally""#)
    );
}

#[test]
fn disadvantage_falls_on_the_first_attack_of_each_round() {
    let creature =
        gribble(&format!("Reactions\nHuff. {TARGETED} burps. The attacker has disadvantage on the attack roll."));
    let fight = r#"
        [creature.pest]
        hp = 5
        action = [{ name = "Poke", attack = 1, damage = "1 force", times = 2 }]
        [side.red]
        members = { pest = 1 }
        [side.blue]
        members = { gribble = 1 }
    "#;
    let text = format!("max_rounds = 2\nfield.grid = false\n{}{fight}", creature.to_toml());
    let damage = support::mean(&support::run(&text, 4000), "sides.blue.members.gribble.damage_taken");
    // Each poke hits AC 12 half of the time, or a quarter with Disadvantage.
    assert!((damage - 2.0 * (0.25 + 0.5)).abs() < 0.06, "{damage}");
}

#[test]
fn disadvantage_goes_with_a_limit_that_a_trait_cannot_keep() {
    let burp = "burps. The attacker has disadvantage on its attack roll.";
    for entry in [format!("Huff (1/Day). {TARGETED} {burp}"), format!("Huff. {TARGETED} {burp} It must hold a fan.")] {
        let creature = gribble(&format!("Reactions\n{entry}"));
        assert_only_unmodelled(&creature, "Huff");
        assert_eq!(creature.to_json()["trait"], Value::Null);
    }
}

#[test]
fn a_spell_may_be_stopped_by_a_failed_save() {
    assert_eq!(
        reaction(
            "When a creature within 40 feet of the gribble casts a spell, the gribble blows a raspberry. \
             The spellcaster must succeed on a DC 13 Wisdom save or the spell fails."
        ),
        keys(
            r#"cost = "reaction", trigger = "enemy-spell", range = 40, save = { ability = "wis", dc = 13 }, counter = true"#
        )
    );
}

#[test]
fn an_ally_may_be_shielded() {
    assert_eq!(
        reaction(
            "When a creature attacks an ally within 10 feet of the gribble, it grants a +3 bonus to the ally's AC."
        ),
        keys(r#"cost = "reaction", trigger = "ally-attacked", range = 10, parry = "3""#)
    );
}

#[test]
fn a_parry_waits_for_a_hit_however_early_it_is_declared() {
    let huff = reaction("When a creature attacks the gribble, it gains a +2 bonus to AC against that attack.");
    assert_eq!((&huff["trigger"], &huff["parry"]), (&"attacked".into(), &"2".into()));
}
