//! Creatures that are thrown, moved or sent away, and what they meet.

use super::{action, dialects::assert_all_mean, gribble, keys, saves::assert_dropped, unread};

const HEAVE: &str = "One creature grappled by the gribble is thrown up to 30 feet in a random direction.";
const GAZE: &str = "One creature within 30 feet must succeed on a DC 12 Wisdom saving throw or";
const GAZED: &str = r#"range = 30, save = { ability = "wis", dc = 12 }"#;
const BOWLED: &str = "If it is thrown at another creature, that creature must succeed on a DC 12 Dexterity save or \
    take the same damage and fall prone.";

#[test]
fn a_throw_at_a_second_creature_hurts_that_one_by_the_distance() {
    let wall = "If it hits a wall, it takes 2 (1d4) bludgeoning damage per 10 feet it was thrown";
    let creature = gribble(&format!("Actions\nHeave. {HEAVE} {wall}. {BOWLED}"));
    assert_eq!(action(&creature, "Heave"), keys(r#"when = "target grappled by me", push = 30"#));
    assert_eq!(
        action(&creature, "Heave (At Another)"),
        keys(
            r#"when = "not target within 5 and enemy grappled by me and not target grappled by me", use = ["heave"], range = 30, save = { ability = "dex", dc = 12 }, damage = "1d4 bludgeoning", inflict = [{ condition = "prone" }], rider = [{ when = "not target within 15", damage = "1d4 bludgeoning" }, { when = "not target within 25", damage = "1d4 bludgeoning" }]"#
        )
    );
    assert_eq!(unread(&creature, "Heave"), wall);
}

#[test]
fn a_throw_with_a_limit_or_of_many_is_aimed_at_nobody() {
    let wall = "If it hits a wall, it takes 2 (1d4) bludgeoning damage.";
    for entry in [format!("Heave (1/Day). {HEAVE}"), format!("Heave. {GAZE} be pushed 10 feet.")] {
        let creature = gribble(&format!("Actions\n{entry} {wall} {BOWLED}"));
        assert_eq!(creature.creature.actions.len(), 1);
        assert!(unread(&creature, "Heave").contains("another creature"));
    }
}

#[test]
fn a_throw_may_be_told_from_the_throwers_side() {
    assert_all_mean(
        r#"when = "target grappled by me", push = 20"#,
        &[
            "The gribble hurls a creature it is grappling up to 20 feet.",
            "One creature clutched by the gribble is thrown up to 20 feet.",
        ],
    );
}

#[test]
fn being_moved_in_any_direction_is_a_push() {
    assert_all_mean(
        &format!("{GAZED}, push = 15"),
        &[
            &format!("{GAZE} the gribble moves it up to 15 feet in any direction."),
            &format!("{GAZE} be moved up to 15 feet in a direction of the gribble's choice."),
        ],
    );
}

#[test]
fn one_that_disappears_may_be_hurt_as_it_returns() {
    let back = "At the start of the gribble's next turn, it returns to the space it left";
    assert_all_mean(
        &format!(
            r#"{GAZED}, inflict = [{{ name = "banished", until = "source-turn-start", features = ["banished"], action = [{{ name = "Return", trigger = "effect-end", on = "self", damage = "2d6 cold" }}] }}]"#
        ),
        &[
            &format!("{GAZE} disappear. {back} and takes 7 (2d6) cold damage."),
            &format!("{GAZE} disappear. {back}. It takes 7 (2d6) cold damage when it returns."),
        ],
    );
    assert_dropped(&format!("{GAZE} disappear. The gribble decides in which round it comes home."));
}

#[test]
fn a_burst_where_a_teleport_began_is_not_taken_along() {
    assert_all_mean(
        r#"area = { emanation = 10 }, save = { ability = "dex", dc = 12 }, damage = "2d6 acid""#,
        &[
            "The gribble teleports up to 40 feet. Each creature within 10 feet of the spot it left must succeed on a DC 12 \
           Dexterity save or take 7 (2d6) acid damage.",
        ],
    );
}

#[test]
fn a_move_may_strike_as_it_ends_or_along_its_way() {
    let save = "must succeed on a DC 12 Dexterity save or take 7 (2d6) acid damage.";
    let acid = r#"save = { ability = "dex", dc = 12 }, damage = "2d6 acid""#;
    assert_all_mean(
        &format!("teleport = 40, area = {{ emanation = 10 }}, {acid}"),
        &[&format!("The gribble teleports up to 40 feet. When it arrives, each creature within 10 feet of it {save}")],
    );
    assert_all_mean(
        &format!(r#"area = {{ line = 20, width = 5 }}, affects = "enemies", {acid}"#),
        &[&format!("The gribble rolls up to 20 feet in a straight line. Each creature it passes through {save}")],
    );
}
