//! Looser ways to aim an action, offer a choice or hold a creature.

use serde_json::json;

use super::{
    JAB, action, assert_only_unmodelled, assumes,
    dialects::assert_all_mean,
    gribble, keys,
    saves::{assert_all_aim, assert_dropped},
    unread,
};

const SAVE: &str = "must succeed on a DC 12 Dexterity saving throw or take 7 (2d6) acid damage";
const GULP: &str = "Actions\nGulp. The gribble swallows a Small or smaller creature grappled by it, ending the grapple. While swallowed, the target is restrained and takes 3 (1d6) acid damage at the start of each of the gribble's turns. A creature, including the target, can take its action to pull the target free by succeeding on a DC 12 Strength check.";

#[test]
fn an_area_may_be_given_loosely() {
    assert_all_aim(
        "area = { emanation = 15 }",
        &[
            "The gribble sends a ripple of vinegar out to 15 feet. Each creature in that area",
            "Tendrils lash at each creature within 15 feet of the gribble. A target",
            "Quills shoot outward up to 15 feet. Each creature in range",
            "The gribble foams. Each creature within 15 feet of the gribble's center",
            "The gribble raises a 15-foot-radius cylinder that is 30 feet tall, centered on itself. Each creature in the cylinder",
        ],
    );
    assert_all_aim(
        "area = { line = 30, width = 5 }",
        &[
            "The gribble opens a crack 30 feet long and 5 feet wide. Each creature standing on a spot where the crack opens",
            "The gribble spits in a 15-foot cone if it is underwater or a 30-foot line that is 5 feet wide if on land. Each creature in the area",
        ],
    );
    assert_all_aim(
        "area = { line = 30 }, targets = 1",
        &["The gribble spits in a 30-foot line. The first creature in the line"],
    );
}

#[test]
fn several_targets_may_have_to_be_near_each_other() {
    assert_all_aim(
        "range = 60, targets = 3, spread = 20",
        &[
            "The gribble targets up to three creatures within 60 feet, none of which can be more than 20 feet from another. Each target",
        ],
    );
    assert_all_aim(
        "range = 60, targets = 2, spread = 15, arcs = true",
        &[
            "The gribble spits at one creature within 60 feet. The gob then leaps to a second target within 15 feet of the first. Each target",
            "The gribble chooses one creature within 60 feet. That creature, along with up to one other within 15 feet of it,",
        ],
    );
}

#[test]
fn openings_for_water_and_for_land_leave_it_free_in_both() {
    assert_all_aim(
        "area = { emanation = 15 }",
        &["If underwater, the gribble glows. If on land, the gribble hums. Each creature within 15 feet of it"],
    );
}

#[test]
fn what_depends_on_a_condition_is_not_guarded_by_it() {
    assert_dropped(&format!(
        "The gribble winks at one creature within 30 feet. The result varies, depending on if the target is Undead. The target {SAVE}."
    ));
}

#[test]
fn of_a_choice_of_results_the_first_is_made() {
    let opening = "One creature within 30 feet of the gribble must succeed on a DC 12 Wisdom saving throw or";
    assert_all_mean(
        r#"range = 30, save = { ability = "wis", dc = 12 }, inflict = [{ condition = "blinded", until = "target-turn-end" }]"#,
        &[
            &format!("{opening} be blinded or deafened (the gribble's choice) until the end of its next turn."),
            &format!(
                "{opening} be blinded, charmed, or deafened (the gribble's choice) until the end of its next turn."
            ),
        ],
    );
    assert_all_mean(
        r#"range = 30, save = { ability = "wis", dc = 12 }, push = 10"#,
        &[&format!("{opening} be pushed 10 feet away or knocked prone (the gribble's choice).")],
    );
}

#[test]
fn a_coughing_fit_costs_the_next_action() {
    let creature =
        gribble(&format!("Actions\nTrick. One creature within 5 feet {SAVE} and spend its next turn coughing."));
    assert_eq!(action(&creature, "Trick")["inflict"], json!([{ "deny": ["action"], "until": "target-turn-end" }]));
}

#[test]
fn it_heals_from_one_victim_of_an_area_and_not_from_each() {
    let creature = gribble(&format!(
        "Actions\nTrick. Each creature within 10 feet {SAVE}. The gribble regains hit points equal to the single highest amount of acid damage dealt."
    ));
    assert_eq!(action(&creature, "Trick")["rider"], json!([{ "on": "self", "once": true, "heal": "2d6" }]));
}

#[test]
fn room_inside_is_counted_for_the_largest_prey() {
    for sentence in [
        "The gribble can have up to four Tiny or smaller targets or up to two Small targets swallowed at a time.",
        "The gribble can have two Small targets or four Tiny targets swallowed at a time.",
    ] {
        let guard = action(&gribble(&format!("{GULP} {sentence}")), "Gulp")["when"].to_string();
        assert!(guard.contains("self swallowing < 2"), "{guard}");
    }
}

#[test]
fn room_that_is_not_understood_is_room_for_one() {
    let creature = gribble(&format!("{GULP} Its crop stretches round three morsels at a time."));
    assert!(action(&creature, "Gulp")["when"].to_string().contains("self swallowing < 1"));
    assert_eq!(unread(&creature, "Gulp"), "Its crop stretches round three morsels at a time");
}

#[test]
fn a_victim_may_be_shut_in_a_wall() {
    let creature = gribble(&format!(
        "Actions\n{JAB}\nImmure. The gribble makes one Jab attack against a creature it is grappling. If the attack hits, the target is entombed in the wall, and the grapple ends. The entombed target is restrained in the gribble's mortar, and it takes 3 (1d6) cold damage at the start of each of its turns. A creature, including the target, can take its action to free the target by succeeding on a DC 12 Strength check."
    ));
    let effect = &action(&creature, "Immure")["inflict"][0];
    assert_eq!(
        [&effect["includes"], &effect["ongoing"], &effect["escape"]],
        [&json!(["restrained"]), &json!("1d6 cold"), &json!(12)]
    );
}

#[test]
fn a_limb_that_is_busy_does_not_stop_the_others() {
    let creature = gribble(
        "Actions\nTong. Melee Attack Roll: +4, reach 5 ft. Hit: 3 (1d6) Bludgeoning damage, and the target is grappled (escape DC 12). The gribble has three tongs, each of which can grapple one target and can't attack a different target while doing so.",
    );
    assert_eq!(action(&creature, "Tong")["when"], "(self holding < 3 or target grappled by me)");
}

#[test]
fn a_move_that_is_not_understood_is_no_disengage() {
    let creature = gribble(
        "Bonus Actions\nBound. The gribble somersaults up to 20 feet toward a friend. This movement doesn't provoke opportunity attacks.",
    );
    assert_only_unmodelled(&creature, "Bound");
    let creature = gribble("Bonus Actions\nBound. The gribble jumps up to 20 feet horizontally or 10 feet vertically.");
    assert_eq!(action(&creature, "Bound"), keys(r#"cost = "bonus", move = "20""#));
}

#[test]
fn attacks_may_be_counted_by_the_head() {
    for routine in ["The gribble jabs once with each of its heads.", "The gribble makes one Jab attack per head."] {
        let creature = gribble(&format!("Heads. The gribble has three heads.\nActions\nMultiattack. {routine}\n{JAB}"));
        assert_eq!(action(&creature, "Multiattack")["use"], json!(["3 jab"]));
    }
}

#[test]
fn sight_through_fog_is_never_left_out() {
    assert_only_unmodelled(&gribble("Lamp Eyes. Mist does not hinder the gribble's vision."), "Lamp Eyes");
}

#[test]
fn rough_readings_are_noted() {
    let hit = "Hit: 3 (1d6) Piercing damage";
    for (text, note) in [
        (GULP, "the cover inside it is total"),
        ("Tough. The gribble has advantage on saving throws against poison.", "against being Poisoned"),
        (
            &format!("Actions\nNip. Melee Attack Roll: +4, reach 0 ft., one creature in the gribble's space. {hit}."),
            "share a space",
        ),
        (
            &format!(
                "Actions\nNip. Melee Attack Roll: +4, reach 5 ft. {hit}, or 7 (2d6) Piercing damage if within 5 feet of an ally."
            ),
            "the target that must be next to the ally",
        ),
        (
            &format!(
                "Actions\nFug. Smoke fills a 10-foot radius around the gribble for 1 minute. A creature that starts its turn in the smoke {SAVE}."
            ),
            "its area moves with it",
        ),
    ] {
        assert!(assumes(&gribble(text), note), "{text}");
    }
}

#[test]
fn one_target_may_be_described_loosely() {
    assert_all_aim("range = 30", &["The gribble names one creature within 30 feet. The named creature"]);
    assert_all_aim(
        r#"range = 30, when = "target (frightened by me or charmed by me)""#,
        &["One creature within 30 feet that is frightened of the gribble or charmed by it"],
    );
    assert_all_aim(
        r#"range = 30, when = "target (stunned or restrained)""#,
        &["One stunned, restrained, or willing creature within 30 feet"],
    );
}

#[test]
fn its_user_may_be_left_rooted_or_prone() {
    for (sequel, effect) in [
        ("can't move until the end of its next turn", json!({ "features": ["no-speed"], "until": "target-turn-end" })),
        ("then falls prone", json!({ "condition": "prone" })),
    ] {
        let creature = gribble(&format!("Actions\nTrick. Each creature within 10 feet {SAVE}. The gribble {sequel}."));
        let own = json!({ "on": "self", "after": "either", "once": true, "inflict": [effect] });
        assert_eq!(action(&creature, "Trick")["rider"], json!([own]));
    }
}

#[test]
fn a_limit_on_grappling_that_is_not_understood_is_a_limit_of_one() {
    let tong = |sentence: &str| {
        let hit = "Hit: 3 (1d6) Bludgeoning damage, and the target is grappled (escape DC 12).";
        action(&gribble(&format!("Actions\nTong. Melee Attack Roll: +4, reach 5 ft. {hit} {sentence}")), "Tong")
    };
    let guard = &tong("Meanwhile the old hinge can't close on another target.")["when"];
    assert_eq!(guard, "(self holding < 1 or target grappled by me)");
    assert_eq!(tong("Its tongs suit two morsels at a time.")["inflict"][0]["holds"], 1);
}

#[test]
fn an_area_may_be_obscured_by_something_that_wind_would_clear() {
    let creature = gribble(&format!(
        "Actions\nTrick. Each creature in a 15-foot cone {SAVE}. The area is heavily obscured by brown smoke for 1 minute. A stiff wind disperses the smoke."
    ));
    assert_eq!(creature.creature.unmodelled, [""; 0]);
    let zone = &action(&creature, "Trick")["zone"];
    assert_eq!([&zone["obscured"], &zone["rounds"]], [&json!("heavily"), &json!(10)]);
}

#[test]
fn a_second_hit_may_set_off_another_action() {
    let creature = gribble(&format!(
        "Actions\nMultiattack. The gribble makes two Jab attacks. If both attacks hit one creature, it can use Drool on the target, if available.\n{JAB}\nDrool (Recharge 6). One creature within 5 feet {SAVE}."
    ));
    assert_eq!(action(&creature, "Second Hit")["rider"], json!([{ "use": "drool" }]));
}

#[test]
fn damage_each_turn_after_a_grapple_lasts_as_long_as_it() {
    assert_all_mean(
        r#"attack = 4, inflict = [{ condition = "grappled", escape = 12, ongoing = "1d6 cold" }]"#,
        &[
            "Melee Attack Roll: +4, reach 5 ft. Hit: The target is grappled (escape DC 12). At the start of each of the target's turns, the target takes 3 (1d6) cold damage.",
        ],
    );
}
