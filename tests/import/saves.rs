//! Actions that call for a save, in their less usual wordings.

use serde_json::json;

use super::{JAB, action, assert_only_unmodelled, dialects::assert_all_mean, gribble, keys, unread};

const SAVE: &str = "must succeed on a DC 12 Dexterity saving throw or take 7 (2d6) acid damage.";

/// Checks that each opening, followed by [`SAVE`], aims that save as the keys say.
pub fn assert_all_aim(aim: &str, openings: &[&str]) {
    let expected = format!(r#"{aim}, save = {{ ability = "dex", dc = 12 }}, damage = "2d6 acid""#);
    openings.iter().for_each(|opening| assert_all_mean(&expected, &[&format!("{opening} {SAVE}")]));
}

#[track_caller]
pub fn assert_dropped(text: &str) {
    assert_only_unmodelled(&gribble(&format!("Actions\nTrick. {text}")), "Trick");
}

const HALVED: &str =
    r#"area = { cone = 15 }, save = { ability = "dex", dc = 12 }, damage = "2d6 acid", on_success = "half""#;

#[test]
fn half_damage_may_be_promised_first_or_as_an_afterthought() {
    assert_all_mean(
        HALVED,
        &[
            "Each creature in a 15-foot cone makes a DC 12 Dexterity save to halve the damage. On a failure it takes 7 (2d6) acid damage.",
            "Creatures in a 15-foot cone take 7 (2d6) acid damage, half damage with a successful DC 12 Dexterity save.",
            "Each creature in a 15-foot cone must succeed on a DC 12 Dexterity save or take 7 (2d6) acid damage. On a success it takes half the damage, and its speed isn't reduced.",
            "Each creature in a 15-foot cone: DC 12 Dex save. Fail: 7 (2d6) acid. Success: half damage.",
            "Each in a 15-foot cone: 7 (2d6) acid; DC 12 Dex half.",
            "Each creature in a 15-foot cone: 7 (2d6) acid (DC 12 Dex half damage and speed isn't reduced).",
            "Creatures in a 15-foot cone take 7 (2d6) acid damage (DC 12 Dexterity saving throw halves).",
            "Each creature in a 15-foot cone must make a DC 12 Dexterity save or take 7 (2d6) acid damage (half on a success).",
            "Each creature in a 15-foot cone makes a Dexterity save against DC 12. Failure means it takes 7 (2d6) acid damage; success means it takes half.",
        ],
    );
}

#[test]
fn a_save_may_be_made_to_avoid_the_damage() {
    assert_all_mean(
        r#"area = { cone = 15 }, save = { ability = "dex", dc = 12 }, damage = "2d6 acid""#,
        &["Each creature in a 15-foot cone makes a DC 12 Dexterity save to avoid taking 7 (2d6) acid damage."],
    );
}

#[test]
fn outcomes_that_are_mixed_up_are_put_right_with_a_note() {
    for (whole, half) in [("success", "failure"), ("success", "success"), ("failure", "failure")] {
        let creature = gribble(&format!(
            "Actions\nTrick. Each creature in a 15-foot cone makes a DC 12 Dexterity save, \
             taking 7 (2d6) acid damage on a {whole} or half damage on a {half}."
        ));
        assert_eq!(action(&creature, "Trick"), keys(HALVED));
        assert!(format!("{:?}", creature.notes).contains("mixes them up"));
    }
}

#[test]
fn a_stray_full_stop_does_not_cost_a_repeated_save() {
    assert_all_mean(
        r#"area = { cone = 15 }, save = { ability = "con", dc = 12 }, inflict = [{ condition = "blinded", rounds = 10, repeat_save = ["turn-end"] }]"#,
        &[
            "Each creature in a 15-foot cone must succeed on a DC 12 Constitution save or be blinded for 1 minute. It repeats the save at the end of each of its turns. ending the effect on a success.",
        ],
    );
}

#[test]
fn water_may_be_needed_by_the_user_or_by_its_targets() {
    assert_all_aim(
        r#"when = "self submerged", area = { cone = 15 }"#,
        &[
            "While underwater, the gribble belches. Each creature in a 15-foot cone",
            "If the gribble is submerged in water, it belches. Each creature in a 15-foot cone",
            "This action can be used only underwater. Each creature in a 15-foot cone",
        ],
    );
    assert_all_aim(
        r#"when = "target submerged", area = { emanation = 10 }"#,
        &["Each creature in the water within 10 feet of the gribble"],
    );
    assert_dropped(&format!("While submerged in custard, the gribble belches. Each creature in a 15-foot cone {SAVE}"));
}

#[test]
fn an_area_may_be_given_by_its_diameter_or_its_sides() {
    assert_all_aim(
        "area = { emanation = 15 }",
        &["Each creature in a 30-foot-diameter sphere", "Each creature in a 15-foot cloud"],
    );
    assert_all_aim(
        "area = { line = 40, width = 10 }",
        &["Each creature in a 40-by-10-foot line", "Brine fills a 40-by-10-foot line. Each creature along the line"],
    );
}

#[test]
fn a_throw_has_its_own_range_or_that_of_an_improvised_weapon() {
    assert_all_aim(
        "range = 25, area = { sphere = 10 }",
        &[
            "The gribble lobs a jar up to 25 feet, where it shatters. Each creature within 10 feet of the point of impact",
            "The gribble lobs a jar up to 25 feet. Each creature w/in 10 feet of where the jar strikes",
        ],
    );
    assert_all_aim(
        "range = 60, area = { sphere = 10 }",
        &["The gribble lobs a jar. Each creature within 10 feet of where the jar lands"],
    );
    assert_dropped(&format!("A jar falls. Each creature within 10 feet of where the jar lands {SAVE}"));
}

#[test]
fn some_creatures_may_be_spared() {
    assert_all_aim("area = { emanation = 10 }", &["Each creature within 10 feet of the gribble that isn't a baker"]);
    assert_all_aim(
        r#"when = "not (target undead or target construct)", area = { emanation = 10 }"#,
        &["Each creature within 10 feet of the gribble that needs to breathe"],
    );
}

#[test]
fn what_works_through_a_belonging_of_the_target_is_not_used() {
    assert_dropped(&format!(
        "The gribble can affect any item of pewter on up to two creatures within 30 feet. Each target {SAVE}"
    ));
}

#[test]
fn an_area_may_strike_both_those_who_stay_and_those_who_enter() {
    assert_all_aim(
        r#"area = { cube = 20 }, zone = { rounds = 10, at = "turn-start", at_first = false, on_entry = true }"#,
        &[
            "Brine fills a 20-foot cube. It lasts for 1 minute. Each creature that starts its turn in the area or enters the area",
        ],
    );
}

#[test]
fn one_who_is_caught_may_be_hurt_each_turn_until_freed() {
    assert_all_mean(
        r#"range = 30, save = { ability = "str", dc = 12 }, inflict = [{ condition = "restrained", ongoing = "1d6 acid", escape = 11, escape_skill = "athletics", ends_on = ["help"] }]"#,
        &[
            "One creature within 30 feet must succeed on a DC 12 Strength save or be restrained. At the start of a restrained creature's turn, it takes 3 (1d6) acid damage. A creature can free itself or an adjacent creature by making a DC 11 Strength check.",
        ],
    );
}

#[test]
fn the_entries_after_a_bare_area_fill_it_and_share_its_recharge() {
    let creature = gribble(&format!(
        "Actions\nBurp (Recharge 6). While in toad form, the gribble burps a 15-foot cone of sour gas or sweet gas.\n\
         Sour. Each creature in this gas {SAVE}\n\
         Sweet. A creature caught in this gas must succeed on a DC 12 Wisdom save or fall prone.\n{JAB}"
    ));
    assert_eq!(creature.creature.unmodelled, [""; 0], "{:?}", creature.notes);
    assert_eq!(creature.to_json()["pools"]["burp"]["recharge"], 6);
    for name in ["Sour", "Sweet"] {
        let option = action(&creature, name);
        assert_eq!([&option["area"], &option["spend"]], [&json!({ "cone": 15 }), &json!({ "burp": 1 })]);
    }
    assert!(action(&creature, "Jab")["spend"].is_null());
}

/// The effect of a swallow that ends with these words.
fn swallowed(ending: &str) -> serde_json::Value {
    let creature = gribble(&format!(
        "Actions\n{JAB}\nGulp. The gribble swallows a Tiny creature that it is grappling. The swallowed creature is blinded. {ending}"
    ));
    assert_eq!(unread(&creature, "Gulp"), "");
    action(&creature, "Gulp")["inflict"][0].take()
}

#[test]
fn the_save_to_keep_a_meal_down_has_several_wordings() {
    for ending in [
        "If the gribble takes 8 or more damage in a single turn from the swallowed creature, it makes a DC 11 Constitution save. On a failure, it spits out its meal.",
        "If a swallowed creature deals 8 or more damage to the gribble in one turn, the gribble must succeed on a DC 11 Constitution save or disgorge it.",
    ] {
        assert_eq!(swallowed(ending)["regurgitate"], json!({ "damage": 8, "dc": 11 }), "{ending}");
    }
}

#[test]
fn a_save_each_turn_belongs_to_being_swallowed() {
    let effect = swallowed(
        "It must make a DC 11 Constitution save at the start of each of the gribble's turns or take 3 (1d6) acid damage.",
    );
    assert_eq!(effect["action"][0]["save"], json!({ "ability": "con", "dc": 11 }));
    assert_eq!(effect["action"][0]["damage"], "1d6 acid");
}

#[test]
fn a_meal_may_come_up_for_any_damage_or_with_no_save() {
    let any = "If the gribble takes any damage from the swallowed creature, it must succeed on a DC 11 Constitution save or expel it.";
    assert_eq!(swallowed(any)["regurgitate"], json!({ "damage": 1, "dc": 11 }));
    let surely = "If a swallowed creature deals 8 or more damage to the gribble in one turn, the gribble vomits it up.";
    assert_eq!(swallowed(surely)["regurgitate"], json!({ "damage": 8, "dc": 50 }));
}

#[test]
fn a_wall_strikes_those_where_it_appears_and_soon_falls_if_it_may_be_broken() {
    let wall = |more: &str| {
        let creature = gribble(&format!(
            "Actions\nTrick. The gribble raises a wall of bone on a flat surface within 40 feet. The wall is 20 feet long \
             and 2 feet thick. When the wall appears, each creature in its area {SAVE} The wall lasts for 1 minute. {more}"
        ));
        action(&creature, "Trick")
    };
    assert_eq!(
        wall(""),
        keys(
            r#"range = 40, area = { wall = 20 }, zone = { rounds = 10, at = "never", at_first = true, on_entry = false, wall = true }, save = { ability = "dex", dc = 12 }, damage = "2d6 acid""#
        )
    );
    assert_eq!(wall("Each yard of it has AC 9 and 6 hit points.")["zone"]["rounds"], 1);
}

#[test]
fn harm_that_lingers_stays_behind_its_save() {
    let creature = gribble(
        "Actions\nTrick. Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 3 (1d6) fire damage, and the target must \
         succeed on a DC 12 Dexterity save or fall prone. Until someone takes an action to douse the fire, the \
         target takes 2 (1d4) fire damage at the start of each of its turns.",
    );
    let trick = action(&creature, "Trick");
    assert!(trick["inflict"].is_null());
    assert_eq!(trick["rider"][0]["inflict"][1]["ongoing"], "1d4 fire");
}

#[test]
fn one_or_more_creatures_are_all_its_enemies_in_range() {
    assert_all_aim(
        r#"area = { emanation = 10 }, affects = "enemies""#,
        &["The gribble targets one or more creatures within 10 feet of it. Each target"],
    );
}

#[test]
fn an_area_and_its_target_may_be_wrapped_in_description() {
    assert_all_aim(
        "area = { cone = 20 }",
        &[
            "The gribble sneezes a cone of pepper 20 feet in length. Each creature caught in it",
            "The gribble sneezes a 20-foot cone of sunlight. Each creature in the cone",
            "The gribble winces before sneezing in a 20.foot cone. Each creature in the cone",
        ],
    );
    assert_all_aim(
        "area = { emanation = 10 }",
        &[
            "The gribble flails at all creatures around it. Each creature within 10 feet",
            "The gribble sheds fluff in all directions out to 10 feet. Each creature in the area",
        ],
    );
    assert_all_aim(
        r#"when = "target grappled by me""#,
        &[
            "The gribble briefly licks a creature it is currently grappling in its paws. The target",
            "While grappling a creature, the gribble drools. The grappled creature",
        ],
    );
}

#[test]
fn a_late_save_reaches_those_whom_the_damage_named() {
    assert_all_mean(
        r#"area = { emanation = 10 }, save = { ability = "dex", dc = 12 }, damage = "2d6 acid", on_success = "half""#,
        &["The gribble drips, dealing 7 (2d6) acid damage to each creature within 10 feet of it. \
           A creature that succeeds on a DC 12 Dexterity save takes half the damage."],
    );
}

#[test]
fn a_save_with_no_ability_has_the_usual_one() {
    for (kind, ability) in [("fire", "dex"), ("poison", "con"), ("psychic", "wis")] {
        assert_all_mean(
            &format!(r#"range = 30, save = {{ ability = "{ability}", dc = 12 }}, damage = "4 {kind}""#),
            &[&format!("One creature within 30 feet must succeed on a DC 12 saving throw or take 4 {kind} damage.")],
        );
    }
}

#[test]
fn an_action_that_comes_back_in_some_unread_way_is_used_once() {
    let creature = gribble(&format!(
        "Actions\nTrick. Each creature within 10 feet {SAVE} The gribble can't use this action again until it has had tea."
    ));
    assert_eq!(action(&creature, "Trick")["uses"], 1);
    assert!(unread(&creature, "Trick").contains("tea"));
}
