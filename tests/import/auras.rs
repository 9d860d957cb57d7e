//! What a creature does to those around it without acting, and what befalls it unasked.

use serde_json::json;

use super::{action, assumes, gribble, keys};

const SNEEZE: &str = "Actions\nSneeze (Recharge 5-6). Each creature in a 15-foot cone must succeed on a DC 12 Dexterity saving throw or take 7 (2d6) acid damage.";
const NEARBY: &str =
    "each creature that starts its turn within 10 feet of it must succeed on a DC 12 Constitution saving throw or";

#[test]
fn every_modifier_of_the_sentence_is_for_the_allies() {
    let creature = gribble(
        "Pluck. Allies within 10 feet of the gribble gain a +2 bonus to saving throws and are immune to the frightened condition.",
    );
    assert_eq!(
        creature.to_json()["trait"],
        json!([
            { "name": "Pluck", "aura": 10, "bonus": { "save": "2" } },
            { "name": "Pluck 2", "aura": 10, "immune": ["frightened"] },
        ])
    );
}

#[test]
fn what_no_aura_can_give_does_not_go_to_its_holder() {
    let creature = gribble(
        "Pluck. Allies within 10 feet of the gribble have advantage on saving throws and have resistance to fire damage.",
    );
    assert_eq!(creature.creature.unmodelled, ["Pluck"]);
    assert!(!creature.to_json()["trait"].to_string().contains("fire"));
}

#[test]
fn an_aura_may_hang_on_whether_an_action_has_recharged() {
    for (state, guard) in [("available", "pool sneeze >= 1"), ("unavailable", "pool sneeze < 1")] {
        let creature = gribble(&format!(
            "Sniffle. While the gribble's Sneeze is {state}, {NEARBY} take 3 (1d6) acid damage.\n{SNEEZE}"
        ));
        assert_eq!(action(&creature, "Sniffle")["when"], guard);
    }
}

#[test]
fn what_an_aura_inflicts_for_no_stated_time_lasts_until_its_next_save() {
    for (words, effect) in
        [("have its speed reduced by 10 feet", "speed = -10"), ("be stunned", r#"condition = "stunned""#)]
    {
        let creature = gribble(&format!("Reek. The gribble stinks, and {NEARBY} {words}."));
        let effect = keys(&format!(r#"{effect}, until = "target-turn-start""#));
        assert_eq!(action(&creature, "Reek")["inflict"], json!([effect]));
        assert!(assumes(&creature, "names no time"));
    }
}

#[test]
fn a_weakness_may_call_for_its_own_save() {
    let creature = gribble(
        "Rattled. Whenever the gribble takes thunder damage, it must succeed on a DC 11 Wisdom saving throw or be stunned until the end of its next turn.",
    );
    assert_eq!(
        action(&creature, "Rattled"),
        keys(
            r#"trigger = "damaged", forced = true, when = "damage thunder", on = "self", save = { ability = "wis", dc = 11 }, inflict = [{ condition = "stunned", until = "target-turn-end" }]"#
        )
    );
}

#[test]
fn a_hide_may_answer_some_damage_or_only_the_first_hit() {
    let creature = gribble(
        "Sap. When a creature deals slashing damage to the gribble while within 5 feet of it, the creature takes 3 (1d6) acid damage.\nBurrs. The first time each turn a creature hits the gribble with a melee attack while within 5 feet of it, that creature takes 2 (1d4) piercing damage.",
    );
    assert_eq!(action(&creature, "Sap"), keys(r#"trigger = "damaged", when = "damage slashing", damage = "1d6 acid""#));
    assert_eq!(
        action(&creature, "Burrs"),
        keys(r#"trigger = "attacked", when = "melee", per = "turn", damage = "1d4 piercing""#)
    );
}

#[test]
fn a_death_burst_may_name_its_moment_twice() {
    let creature = gribble(
        "Pop. When the gribble dies, it explodes. Each creature within 10 feet of the gribble when it explodes must succeed on a DC 12 Dexterity saving throw or take 7 (2d6) acid damage.",
    );
    assert_eq!(
        action(&creature, "Pop"),
        keys(
            r#"trigger = "death", area = { emanation = 10 }, save = { ability = "dex", dc = 12 }, damage = "2d6 acid""#
        )
    );
}

#[test]
fn any_modifier_that_an_aura_can_give_may_be_for_allies() {
    for (words, modifier) in [
        ("gain a +1 bonus to attack rolls", r#"bonus = { attack = "1" }"#),
        (
            "gain a +2 bonus to melee damage rolls. A creature can benefit from only one Pluck at a time",
            r#"when = "melee", damage_bonus = "2""#,
        ),
    ] {
        let creature = gribble(&format!("Pluck. Allies within 10 feet of the gribble {words}."));
        assert_eq!(creature.creature.unmodelled, [""; 0]);
        assert_eq!(creature.to_json()["trait"], json!([keys(&format!(r#"name = "Pluck", aura = 10, {modifier}"#))]));
    }
}
