//! Traits that guard a creature, or change the ground around it.

use serde_json::{Value, json};

use super::{action, gribble, keys};

/// The keys of a creature that has these lines, all of which must be understood.
fn whole(lines: &str) -> Value {
    let creature = gribble(lines);
    assert_eq!(creature.creature.unmodelled, [""; 0], "{:?}", creature.notes);
    creature.to_json()
}

#[test]
fn a_form_that_cannot_be_altered_is_proof_against_polymorph() {
    let json = whole("Immutable Form. The gribble is immune to effects that would change its shape.");
    assert_eq!(json["immune"], json!(["shape-shifted"]));
    assert_eq!(json["trait"], json!([{ "name": "Immutable Form" }]));
}

#[test]
fn a_trait_that_is_named_among_the_defences_loses_none_of_them() {
    let json = whole("Damage Immunities acid, Bog Blood\nBog Blood. The gribble is resistant to cold damage.");
    assert_eq!((&json["immune"], &json["trait"][0]["resist"]), (&json!(["acid"]), &json!(["cold"])));
}

#[test]
fn a_guard_may_name_the_attacker_the_moment_or_the_magic() {
    for (text, expected) in [
        (
            "Fiends and Undead have disadvantage on attack rolls against the gribble.",
            r#"when = "(target fiend or target undead)", disadvantage = ["attacked"]"#,
        ),
        (
            "Opportunity attacks against the gribble have disadvantage.",
            r#"when = "own-turn and melee", disadvantage = ["attacked"]"#,
        ),
        (
            "The gribble has advantage on Wisdom and Charisma saves against magic.",
            r#"when = "magical", advantage = ["wis-save", "cha-save"]"#,
        ),
        ("The gribble can't be knocked prone.", r#"immune = ["prone"]"#),
    ] {
        assert_eq!(whole(&format!("Knack. {text}"))["trait"][0], keys(&format!(r#"name = "Knack", {expected}"#)));
    }
}

#[test]
fn difficult_ground_around_it_is_there_from_the_start() {
    let mire = action(&gribble("Mire. The ground within 15 feet of the gribble is sticky difficult terrain."), "Mire");
    assert_eq!((&mire["trigger"], &mire["area"]), (&"fight-start".into(), &keys("emanation = 15")));
    assert_eq!(mire["zone"]["difficult"], true);
}

#[test]
fn a_creature_is_known_by_a_noun_that_is_not_in_its_name() {
    assert_eq!(whole("Thick Pelt. The critter is resistant to cold damage.")["trait"][0]["resist"], json!(["cold"]));
}

#[test]
fn an_aura_catches_its_friends_too_unless_it_is_said_not_to() {
    let reek = |whom: &str| {
        action(
            &gribble(&format!(
                "Reek. {whom} that starts its turn within 10 feet of the gribble takes 2 poison damage."
            )),
            "Reek",
        )
    };
    let aura = r#"trigger = "other-turn-start", area = { emanation = 10 }, damage = "2 poison""#;
    assert_eq!(reek("A creature"), keys(aura));
    assert_eq!(reek("A hostile creature"), keys(&format!(r#"{aura}, affects = "enemies""#)));
}
