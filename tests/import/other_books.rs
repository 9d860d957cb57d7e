//! Ways of aiming and wording a save that are common outside the SRD.

use serde_json::json;

use super::{action, assert_only_unmodelled, dialects::assert_all_mean, gribble, keys, saves::assert_dropped, unread};

const SAVE: &str = "must succeed on a DC 12 Dexterity saving throw or take 7 (2d6) acid damage.";
const ACID: &str = r#"save = { ability = "dex", dc = 12 }, damage = "2d6 acid""#;

/// Checks that each text, with `SAVE` filled in, is that save with these further keys.
fn assert_all_add(more: &str, texts: &[&str]) {
    texts.iter().for_each(|text| assert_all_mean(&format!("{more}, {ACID}"), &[&text.replace("SAVE", SAVE)]));
}

#[test]
fn a_figure_of_speech_before_a_save_is_no_rule() {
    assert_all_add(
        "area = { emanation = 15 }",
        &[
            "The gribble summons a tiny wave of fear and raw magic. Each creature within 15 feet of it SAVE",
            "The gribble stamps its feet, splashing those nearby. Each creature within 15 feet of it SAVE",
            "The gribble lets out a burp that is audible out to 90 feet. Each creature within 15 feet of it SAVE",
        ],
    );
}

#[test]
fn the_same_words_are_reported_where_no_save_follows() {
    let creature =
        gribble("Actions\nTrick. The gribble summons a tiny wave of fear. The gribble regains 5 hit points.");
    assert_eq!(unread(&creature, "Trick"), "The gribble summons a tiny wave of fear");
}

#[test]
fn a_limit_in_the_opening_is_never_taken_for_scenery() {
    assert_dropped(&format!("On its first turn, the gribble burps. Each creature within 15 feet of it {SAVE}"));
}

#[test]
fn an_area_may_be_called_by_what_fills_it() {
    assert_all_add(
        "area = { cone = 15 }",
        &[
            "The gribble sprays a 15-foot cone of vinegar. Each creature in the vinegar SAVE",
            "The gribble flicks pips in a 15-foot cone. Each creature in the path of the pips SAVE",
        ],
    );
    // With no area, the words narrow its targets.
    assert_dropped(&format!("Each creature in the vinegar within 15 feet of the gribble {SAVE}"));
}

#[test]
fn a_move_may_be_described_before_the_save_that_follows_it() {
    assert_all_add(
        r#"move = "20", area = { emanation = 10 }"#,
        &["The gribble jumps up to 20 feet and flops down. Each creature within 10 feet of where it lands SAVE"],
    );
    assert_all_add(
        "teleport = 30, area = { emanation = 10 }",
        &["The gribble teleports up to 30 feet. Each creature within 10 feet of where it appears SAVE"],
    );
}

#[test]
fn a_later_sentence_may_say_who_is_spared() {
    let area = "area = { emanation = 15 }";
    for (more, spared) in [
        (r#"when = "not target undead""#, "Undead take no damage from this effect."),
        (r#"when = "not target deafened""#, "A creature that can't hear the gribble is unaffected."),
        (r#"when = "not target airborne""#, "A creature must be touching the ground to be affected."),
        (r#"affects = "enemies""#, "The gribble's allies are unaffected."),
    ] {
        assert_all_add(&format!("{area}, {more}"), &[&format!("Each creature within 15 feet SAVE {spared}")]);
    }
}

#[test]
fn what_befalls_only_some_targets_is_not_dealt_to_all() {
    let creature = gribble(&format!(
        "Actions\nTrick. Each creature within 15 feet {SAVE} \
         Plants have disadvantage on the save and take an extra 3 (1d6) acid damage."
    ));
    assert_eq!(action(&creature, "Trick")["damage"], "2d6 acid");
    assert!(unread(&creature, "Trick").contains("extra"));
}

#[test]
fn what_an_area_costs_its_user_comes_once_however_the_saves_go() {
    assert_all_add(
        r#"area = { emanation = 15 }, rider = [{ on = "self", after = "either", once = true, damage = "1d4 acid" }]"#,
        &["Each creature within 15 feet SAVE The gribble then takes 2 (1d4) acid damage."],
    );
}

#[test]
fn a_save_in_brackets_still_halves_the_damage_after_unread_words() {
    let creature = gribble(
        "Actions\nTrick. Each creature in a 15-foot cone: 7 (2d6) acid and smells of pickles (DC 12 Dex half damage).",
    );
    assert_eq!(action(&creature, "Trick"), keys(&format!(r#"area = {{ cone = 15 }}, {ACID}, on_success = "half""#)));
    assert_eq!(unread(&creature, "Trick"), "smells of pickles");
}

#[test]
fn what_follows_half_damage_in_brackets_is_for_a_success() {
    assert_all_mean(
        &format!(
            r#"area = {{ cone = 15 }}, {ACID}, on_success = "half", push = 20, rider = [{{ after = "avoided", push = 5 }}]"#
        ),
        &[
            "Each creature in a 15-foot cone: 7 (2d6) acid and is pushed 20 ft. (DC 12 Dex half damage and is pushed 5 ft.)",
        ],
    );
}

#[test]
fn a_type_of_damage_may_be_given_by_another_entry() {
    let creature = gribble(
        "Pickled. The gribble was steeped in acid or in poison.\nActions\nTrick. Each creature in a 15-foot cone must \
         succeed on a DC 12 Dexterity saving throw or take 7 (2d6) damage of the type noted in its Pickled trait.",
    );
    assert_eq!(action(&creature, "Trick"), keys(&format!("area = {{ cone = 15 }}, {ACID}")));
    assert!(format!("{:?}", creature.notes).contains("first type"));
}

#[test]
fn words_that_have_run_together_are_parted() {
    assert_all_mean(
        &format!("area = {{ cone = 15 }}, {ACID}"),
        &["Eachcreature in a 15-foot cone must succeed on a DC 12 Dexteritysaving throw or take 7 (2d6) aciddamage."],
    );
}

#[test]
fn a_spell_list_may_be_written_as_notes() {
    let creature =
        gribble("Actions\nSpellcasting. Cha (DC 14) no components: At will: fire bolt mage hand3/day ea: bane sleep");
    let json = creature.to_json();
    assert_eq!(json["spellcasting"], json!({ "ability": "cha", "dc": 14 }));
    assert_eq!(
        json["action"],
        json!([{ "cast": "fire-bolt" }, { "cast": "bane", "uses": 3 }, { "cast": "sleep", "uses": 3 }])
    );
    assert_eq!(creature.creature.unmodelled, [""; 0]);
}

#[test]
fn an_unknown_spell_is_not_cut_down_to_a_known_one() {
    let creature = gribble("Actions\nSpellcasting. Cha (DC 14): At will: whiff of fear");
    assert_only_unmodelled(&creature, "Spellcasting: Whiff of Fear");
}

#[test]
fn defences_may_be_abbreviated_or_marked_empty() {
    let creature = gribble("Damage Resistances cold; nonmagic B/P/S attacks\nDamage Vulnerabilities False");
    assert_eq!(creature.to_json()["resist"], json!(["cold", "nonmagical physical"]));
    assert_eq!(creature.creature.unmodelled, [""; 0]);
}

#[test]
fn the_only_spell_of_a_record_keeps_its_limit() {
    let spells = json!({ "spells": [{ "name": "Sleep", "usage": { "type": "per day", "times": 2 } }] });
    let casting = json!({
        "name": "Innate Spellcasting",
        "desc": "The gribble can innately cast sleep (spell save DC 11). Its spellcasting ability is Charisma.",
        "spellcasting": spells,
    });
    let record = json!({ "name": "Gribble", "armor_class": 12, "hit_points": 20, "special_abilities": [casting] });
    assert_eq!(action(&super::only(&record.to_string()), "Innate Spellcasting"), keys(r#"cast = "sleep", uses = 2"#));
}
