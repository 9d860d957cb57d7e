//! Less common ways to say whom a damaging save reaches, and how often.

use serde_json::Value;

use super::{JAB, action, gribble, keys, only};

const HARM: &str = "must succeed on a DC 12 Dexterity saving throw or take 7 (2d6) acid damage.";

/// Checks the keys that an action has besides its save and damage. `HARM` in its text stands for those.
#[track_caller]
fn assert_aimed(text: &str, more: &str) {
    let creature = gribble(&format!(
        "Glow. The gribble sheds bright light in a 20-foot radius.\nActions\nTrick. {}",
        text.replace("HARM", HARM)
    ));
    let expected = format!(r#"save = {{ ability = "dex", dc = 12 }}, damage = "2d6 acid", {more}"#);
    assert_eq!(action(&creature, "Trick"), keys(&expected), "{text}");
}

#[test]
fn areas_that_are_told_by_something_else() {
    assert_aimed(
        "Each creature in the bright light shed by the gribble's Glow trait HARM",
        "area = { emanation = 20 }",
    );
    assert_aimed(
        "The gribble sours the air within 15 feet of it. Each creature in that area HARM",
        "area = { emanation = 15 }",
    );
    assert_aimed(
        "The gribble spits at a creature within 40 feet. The target and each creature in a line between the gribble and \
         the target HARM",
        "area = { line = 40 }",
    );
    assert_aimed(
        "The gribble creates a wall of brine up to 20 feet long on a solid surface within 30 feet. When the wall appears, \
         each creature within its area HARM",
        "range = 30, area = { wall = 20 }",
    );
}

#[test]
fn a_bolt_leaps_on_from_its_first_target() {
    assert_aimed(
        "The gribble spits at a creature within 40 feet. The spit then leaps to up to two other creatures within 10 feet \
         of the target. Each target HARM",
        "range = 40, targets = 3, spread = 10, arcs = true",
    );
}

#[test]
fn a_charge_needs_its_run_up() {
    assert_aimed(
        "If the gribble moves at least 15 feet, it can then use this action to charge in a 20-foot line. Each creature \
         in that line HARM",
        r#"when = "self moved >= 15", area = { line = 20 }"#,
    );
}

#[test]
fn targets_are_narrowed_before_or_after_the_save() {
    let cone = "Each creature in a 15-foot cone";
    for (text, guard) in [
        (format!("{cone} that isn't a gribble or an ooze HARM"), "not target ooze"),
        (format!("{cone} HARM The gribble can't use this action on oozes."), "not target ooze"),
        (format!("{cone} HARM Oozes in the area instead regain 5 hit points."), "not target ooze"),
        (format!("{cone} HARM The target must be able to hear the gribble."), "not target deafened"),
        (format!("{cone} that the gribble has frightened HARM"), "target frightened by me"),
    ] {
        assert_aimed(&text, &format!(r#"area = {{ cone = 15 }}, when = "{guard}""#));
    }
}

#[test]
fn an_action_may_need_a_round_off_or_never_come_back() {
    let cone = "Each creature in a 15-foot cone HARM";
    assert_aimed(
        &format!("{cone} The gribble can't use this action two rounds in a row."),
        r#"area = { cone = 15 }, when = "not self winded", first = { inflict = [{ name = "winded", rounds = 1 }] }"#,
    );
    assert_aimed(
        &format!("{cone} Once a gribble uses its Trick, it can't use Trick again until it has eaten a lemon."),
        "area = { cone = 15 }, uses = 1",
    );
}

#[test]
fn a_target_is_set_alight_in_other_words() {
    let creature = gribble(&format!(
        "Actions\n{JAB} The target is set ablaze. Until a creature on fire takes an action to douse the fire, the \
         creature takes 2 (1d4) fire damage at the start of each of its turns."
    ));
    let fire = keys(r#"ongoing = "1d4 fire", escape = 0, ends_on = ["help"]"#);
    assert_eq!(action(&creature, "Jab")["inflict"], Value::from(vec![fire]));
}

#[test]
fn a_thrown_weapon_keeps_its_reach_whichever_way_its_range_is_written() {
    let creature = gribble(
        "Actions\nFork. Melee Weapon Attack: +4 to hit, reach 5 ft., 20/60 range, one target. Hit: 4 (1d4 + 2) piercing damage.",
    );
    assert_eq!(
        action(&creature, "Fork"),
        keys(r#"attack = 4, reach = 5, range = [20, 60], damage = "1d4+2 piercing""#)
    );
}

#[test]
fn poison_among_conditions_is_poisoned() {
    let creature = only(r#"{ "name": "Gribble", "ac": 10, "hp": 5, "condition_immunities": "poison, prone" }"#);
    assert_eq!(creature.to_json()["immune"], serde_json::json!(["poisoned", "prone"]));
}

#[test]
fn any_effect_may_be_kept_on_only_so_many() {
    let creature = gribble(
        "Actions\nWink. One creature within 30 feet must succeed on a DC 12 Wisdom saving throw or be charmed for 1 \
         minute. The gribble can have up to two creatures charmed in this way at a time.",
    );
    assert_eq!(action(&creature, "Wink")["inflict"][0], keys(r#"condition = "charmed", rounds = 10, holds = 2"#));
}

#[test]
fn one_that_is_sucked_into_something_with_total_cover_is_swallowed() {
    let sucked = "One creature within 5 feet must succeed on a DC 12 Strength saving throw or be sucked into the bag.";
    let creature = gribble(&format!(
        "Actions\nBag. {sucked} A creature in the bag is blinded, and it has total cover against attacks and other \
         effects outside the bag."
    ));
    assert_eq!(action(&creature, "Bag")["inflict"][0]["features"], serde_json::json!(["swallowed"]));
    super::saves::assert_dropped(sucked);
}

#[test]
fn an_action_may_wait_on_what_its_user_holds_or_has_done() {
    for (limit, guard) in [
        ("can't use this action while it has a creature swallowed", "not (self swallowing >= 1)"),
        ("can use this action only if it hasn't moved this turn", "not self moved"),
    ] {
        let text = format!("Each creature in a 15-foot cone HARM The gribble {limit}.");
        assert_aimed(&text, &format!(r#"area = {{ cone = 15 }}, when = "{guard}""#));
    }
}

#[test]
fn damage_stands_after_an_unread_result() {
    for failure in [
        "the creature's ears droop, causing it to take",
        "it loses its manners until the end of its next turn and takes",
    ] {
        let creature = gribble(&format!(
            "Actions\nTrick. Each creature in a 15-foot cone must make a DC 12 Dexterity saving throw. On a failure, \
             {failure} 7 (2d6) acid damage. It takes half the damage on a success."
        ));
        let trick = action(&creature, "Trick");
        assert_eq!(
            (trick["damage"].as_str(), trick["on_success"].as_str()),
            (Some("2d6 acid"), Some("half")),
            "{failure}"
        );
    }
}
