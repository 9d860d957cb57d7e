//! Entries that keep their core beside words that are not simulated, and those that must not.

use serde_json::Value;

use super::{JAB, action, dialects::assert_all_mean, gribble, keys, saves::assert_dropped, unread};

const ALL: &str = "Each creature within 15 feet";
const SAVE: &str = "must succeed on a DC 12 Dexterity saving throw or";
const HARM: &str = "take 7 (2d6) acid damage";
const ACID: &str = r#"area = { emanation = 15 }, save = { ability = "dex", dc = 12 }, damage = "2d6 acid""#;

/// The keys of an action, and its unread words.
fn trick(text: &str) -> (Value, String) {
    let creature = gribble(&format!("Actions\nTrick. {text}"));
    (action(&creature, "Trick"), unread(&creature, "Trick"))
}

#[test]
fn damage_may_follow_words_that_only_describe_it() {
    for (words, harm) in [("be tickled pink", ", taking"), ("its boots melt", ", and it takes")] {
        let (action, unread) = trick(&format!("{ALL} {SAVE} {words}{harm} 7 (2d6) acid damage."));
        assert_eq!(action, keys(ACID));
        assert!(words.ends_with(&unread), "{unread}");
    }
    assert_dropped(&format!("{ALL} {SAVE} be tickled when it next sneezes, taking 7 (2d6) acid damage."));
}

#[test]
fn the_rest_of_a_save_in_brackets_does_not_cost_the_save() {
    let (action, unread) = trick(&format!("{ALL}: 7 (2d6) acid (DC 12 Dex half damage and may wring out its socks)."));
    assert_eq!(action, keys(&format!(r#"{ACID}, on_success = "half""#)));
    assert!(unread.contains("socks"));
}

#[test]
fn advantage_on_the_save_for_some_unknown_kind_goes_to_all() {
    let (action, unread) = trick(&format!("{ALL} {SAVE} {HARM}. Anyone in oilskins has advantage on the save."));
    assert_eq!(action, keys(&format!(r#"{ACID}, save_advantage = "always""#)));
    assert!(unread.contains("oilskins"));
}

#[test]
fn other_damage_under_an_unread_condition_is_left_out_only_if_it_is_more() {
    let (action, unread) = trick(&format!("{ALL} {SAVE} {HARM}, or 14 (4d6) acid damage if it is barefoot."));
    assert_eq!(action, keys(ACID));
    assert!(unread.contains("barefoot"));
    assert_dropped(&format!("{ALL} {SAVE} {HARM}, or 3 (1d6) acid damage if it is shod."));
}

#[test]
fn damage_of_an_unknown_type_is_dealt_and_reported() {
    let (action, unread) = trick(&format!("{ALL} {SAVE} take 7 (2d6) damage of the chosen type."));
    assert_eq!(action["damage"], "2d6 bludgeoning");
    assert!(unread.contains("chosen type"));
}

#[test]
fn a_word_that_may_limit_an_action_need_not() {
    for opening in [
        "The gribble coughs up a wave of darkness.",
        "The gribble hops about while chanting.",
        "The gribble blows a whistle that only its foes can hear.",
    ] {
        assert_eq!(trick(&format!("{opening} {ALL} {SAVE} {HARM}.")).0["damage"], "2d6 acid", "{opening}");
    }
    assert_dropped(&format!("In a patch of darkness, the gribble coughs. {ALL} {SAVE} {HARM}."));
}

#[test]
fn a_condition_on_the_opening_holds_though_its_sentence_is_half_read() {
    let (action, _) = trick(&format!("While underwater, the gribble blows 3 large bubbles. {ALL} {SAVE} {HARM}."));
    assert_eq!(action["when"], "self submerged");
}

#[test]
fn an_unread_outcome_takes_with_it_what_the_save_may_be_against() {
    assert_dropped(&format!("The gribble engulfs one creature within 5 feet. The target {SAVE} stay put for good."));
}

#[test]
fn one_on_whom_the_whole_has_no_effect_is_not_struck() {
    assert_dropped(&format!("{ALL} {SAVE} {HARM}. This has no effect on those who were deafened as children."));
}

#[test]
fn an_action_may_cost_its_users_life() {
    assert_all_mean(
        &format!(
            r#"{ACID}, when = "self bloodied", first = {{ inflict = [{{ name = "spent", until = "this-turn-end", action = [{{ name = "Death", trigger = "effect-end", on = "self", forced = true, kill = true }}] }}] }}"#
        ),
        &[
            &format!("{ALL} {SAVE} {HARM}. The gribble then dies."),
            &format!("The gribble pops, destroying itself. {ALL} {SAVE} {HARM}."),
        ],
    );
    let (action, _) = trick(&format!("The gribble's pip pops and is destroyed. {ALL} {SAVE} {HARM}."));
    assert_eq!(action, keys(ACID));
}

#[test]
fn healing_from_damage_that_lingers_is_not_healing_from_the_hit() {
    let creature = gribble(&format!(
        "Actions\n{JAB} The target takes 3 (1d6) acid damage at the start of each of its turns for 2 rounds, and the \
         gribble regains hit points equal to the damage dealt."
    ));
    assert_eq!(action(&creature, "Jab")["leech"], Value::Null);
}
