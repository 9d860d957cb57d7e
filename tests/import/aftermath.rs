//! What a hit or a failed save leaves behind, and what becomes of it when some words are unread.

use serde_json::{Value, json};

use super::{
    Imported, JAB, action, assert_only_unmodelled, dialects::assert_all_mean, gribble, keys, saves::assert_dropped,
    unread,
};

const GAZE: &str = "One creature within 30 feet must succeed on a DC 12 Wisdom saving throw or";
const GAZED: &str = r#"range = 30, save = { ability = "wis", dc = 12 }"#;
const REPEAT: &str = "The target can repeat the saving throw at the end of each of its turns";

/// A creature whose Jab goes on with these words.
fn jabber(more: &str) -> Imported {
    gribble(&format!("Actions\n{JAB} {more}"))
}

fn assert_jab_adds(expected: &str, more: &str) {
    let creature = jabber(more);
    assert_eq!(creature.creature.unmodelled, [""; 0], "{:?}", creature.notes);
    assert_eq!(action(&creature, "Jab"), keys(&format!(r#"attack = 4, damage = "1d6+2 piercing", {expected}"#)));
}

fn assert_plain_jab(more: &str) {
    let creature = jabber(more);
    assert_eq!(action(&creature, "Jab"), keys(r#"attack = 4, damage = "1d6+2 piercing""#), "{more}");
    assert_eq!(creature.creature.unmodelled, ["Jab"]);
}

#[test]
fn an_entry_may_make_up_an_effect_and_explain_it_later() {
    assert_all_mean(
        &format!(r#"{GAZED}, inflict = [{{ name = "pickled", rounds = 10, includes = ["restrained"] }}]"#),
        &[
            &format!("{GAZE} be pickled for 1 minute. A pickled creature is restrained."),
            &format!("{GAZE} be pickled in brine for 1 minute. While pickled, it is restrained."),
        ],
    );
}

#[test]
fn a_made_up_effect_goes_if_its_explanation_or_its_end_is_unread() {
    assert_dropped(&format!("{GAZE} be pickled for 1 minute. A pickled creature attacks the nearest jar."));
    assert_dropped(&format!(
        "{GAZE} be pickled. A pickled creature is restrained. A rinse of 3 feet of rain cures it."
    ));
}

#[test]
fn an_effect_may_be_that_of_a_spell() {
    let creature = gribble(&format!("Actions\nTrick. {GAZE} be slowed, as the slow spell, for 2 rounds."));
    let effect = &action(&creature, "Trick")["inflict"][0];
    assert_eq!((&effect["rounds"], &effect["ac"], &effect["repeat_save"]), (&json!(2), &json!(-2), &Value::Null));
}

#[test]
fn a_repeated_save_may_hurt_when_it_fails() {
    let harm = r#"name = "Lingering Harm", trigger = "turn-end", on = "self", save = { ability = "wis", dc = 12 },
        damage = "1d8 psychic", rider = [{ after = "avoided", cure = ["trick"] }]"#;
    assert_all_mean(
        &format!(
            r#"{GAZED}, inflict = [{{ name = "trick", condition = "frightened", rounds = 10, action = [{{ {harm} }}] }}]"#
        ),
        &[&format!(
            "{GAZE} be frightened for 1 minute. {REPEAT}, taking 4 (1d8) psychic damage on a failure or ending the \
             effect on a success."
        )],
    );
}

#[test]
fn a_repeated_save_ends_the_lesser_effect_as_well_as_the_greater() {
    let creature = gribble(&format!(
        "Actions\nTrick. {GAZE} be blinded for 1 minute. If the save fails by 5 or more, it is also stunned for 1 \
         minute. {REPEAT}, ending the effect on a success."
    ));
    let trick = action(&creature, "Trick");
    assert_eq!(trick["inflict"][0]["repeat_save"], json!(["turn-end"]));
    assert_eq!(trick["rider"][0]["inflict"][0]["repeat_save"], json!(["turn-end"]));
}

#[test]
fn the_failure_of_an_unread_second_save_is_not_that_of_the_first() {
    assert_plain_jab(
        "The target must succeed on a DC 12 Constitution saving throw or be restrained. Should it still itch, it must \
         repeat the saving throw in its sleep. On a failure, it is petrified for 24 hours.",
    );
}

#[test]
fn what_happens_to_a_second_creature_is_not_done_to_the_first() {
    assert_plain_jab(
        "The pin bounces to another creature within 10 feet. That creature must succeed on a DC 12 Dexterity saving \
         throw or take 3 (1d6) piercing damage.",
    );
}

#[test]
fn saves_on_later_days_are_no_part_of_the_fight() {
    assert_jab_adds(
        r#"rider = [{ save = { ability = "con", dc = 12 }, inflict = [{ condition = "poisoned", until = "long-rest" }] }]"#,
        "The target must succeed on a DC 12 Constitution saving throw or be poisoned until the disease is cured. Every \
         3 days, it must repeat the saving throw. On a failure, it takes 5 (1d10) necrotic damage.",
    );
}

#[test]
fn a_wound_may_bleed_until_it_is_tended() {
    assert_jab_adds(
        r#"inflict = [{ name = "wounded", escape = 11, escape_skill = "medicine", ends_on = ["help", "healing"],
            action = [{ name = "Blood Loss", trigger = "turn-start", on = "self", lose_hp = "1d4" }] }]"#,
        "The target loses 2 (1d4) hit points at the start of each of its turns. Any creature can take an action to bind \
         the wound with a successful DC 11 Wisdom (Medicine) check. The cut shuts if the target receives magical healing.",
    );
}

#[test]
fn temporary_hit_points_from_damage_are_a_fresh_roll() {
    assert_jab_adds(
        r#"rider = [{ on = "self", temp_hp = "1d6+2" }]"#,
        "The gribble gains temporary hit points equal to the damage dealt.",
    );
}

#[test]
fn an_attack_may_never_miss_what_it_holds() {
    let creature = jabber(
        "The target is grappled (escape DC 12). Until this grapple ends, the gribble automatically hits the target with \
         its jab.",
    );
    assert_eq!(
        action(&creature, "Jab (Sure Hit)"),
        keys(r#"trigger = "miss", when = "using jab and target grappled by me", succeed = true"#)
    );
}

#[test]
fn a_count_of_limbs_lifts_the_limit_of_one_grapple() {
    let creature = jabber(
        "The target is grappled (escape DC 12), and the gribble can't use this pin on another target. The gribble has \
         three rusty pins, each of which can grapple only one target.",
    );
    assert_eq!(action(&creature, "Jab")["when"], "(self holding < 3 or target grappled by me)");
}

#[test]
fn a_teleport_goes_with_an_unread_limit_on_its_ends() {
    assert_dropped("The gribble teleports up to 30 feet. The origin and destination spaces must contain jam.");
}

#[test]
fn a_reaction_that_only_walks_is_reported() {
    let creature = gribble("Reactions\nScuttle. When the gribble takes damage, it moves up to half its speed.");
    assert_only_unmodelled(&creature, "Scuttle");
}

#[test]
fn a_reaction_may_answer_an_approach() {
    let creature = gribble(&format!(
        "Actions\n{JAB}\nReactions\nPoke. When a creature enters the gribble's reach, it makes one Jab attack against \
         that creature."
    ));
    assert_eq!(
        action(&creature, "Poke"),
        keys(r#"cost = "reaction", trigger = "approached", reach = 5, rider = [{ use = "jab" }]"#)
    );
}

#[test]
fn a_trait_may_be_two_rules_if_both_are_understood() {
    let aura = "Sour. At the start of each of the gribble's turns, each creature within 5 feet of it takes 2 (1d4) acid \
        damage. A creature that hits the gribble with a melee attack while within 5 feet of it takes 3 (1d6) acid damage.";
    let creature = gribble(aura);
    assert_eq!(
        action(&creature, "Sour"),
        keys(r#"trigger = "turn-start", area = { emanation = 5 }, damage = "1d4 acid""#)
    );
    assert_eq!(action(&creature, "Sour 2"), keys(r#"trigger = "attacked", when = "melee", damage = "1d6 acid""#));

    let creature = gribble(&format!("{aura} This trait doesn't function in the rain."));
    assert!(creature.creature.actions.is_empty());
    assert!(unread(&creature, "Sour").contains("rain"));
}

#[test]
fn choices_of_attacks_stay_choices_without_their_commas() {
    let kick = JAB.replacen("Jab", "Kick", 1);
    let butt = JAB.replacen("Jab", "Butt", 1);
    let creature = gribble(&format!(
        "Actions\nMultiattack. The gribble makes two jab attacks two kick attacks or three butt attacks.\n{JAB}\n{kick}\n{butt}"
    ));
    let routines = ["Multiattack", "Multiattack 2", "Multiattack 3"].map(|name| action(&creature, name)["use"].take());
    assert_eq!(routines, [json!(["2 jab"]), json!(["2 kick"]), json!(["3 butt"])]);
}

#[test]
fn an_aura_that_confuses_for_one_turn_rolls_for_that_turn() {
    let creature = gribble(
        "Mutter. A creature that starts its turn within 30 feet of the gribble must succeed on a DC 12 Wisdom saving \
         throw or be confused until the start of its next turn.",
    );
    let rows = action(&creature, "Mutter")["rider"].take();
    let faces: Vec<&Value> = rows.as_array().unwrap().iter().map(|row| &row["faces"]).collect();
    assert_eq!(faces, [1, 5, 2, 2]);
}

#[test]
fn one_that_is_brought_up_lands_prone_if_the_text_says_so() {
    let swallow = |how: &str| {
        let creature = jabber(&format!(
            "The target is swallowed. If the gribble takes 9 damage or more on a single turn from a creature inside \
             it, it must succeed on a DC 11 Constitution saving throw or spit out its meal{how}."
        ));
        action(&creature, "Jab")["inflict"][0]["action"].take()
    };
    let lands =
        keys(r#"name = "Brought Up", trigger = "effect-end", on = "self", inflict = [{ condition = "prone" }]"#);
    assert_eq!(swallow(", which lands prone beside it"), json!([lands]));
    assert_eq!(swallow(""), Value::Null);
}

#[test]
fn a_second_condition_on_a_trigger_is_not_scenery() {
    let creature = gribble(
        "Glint. When a creature starts its turn within 30 feet of the gribble and the gribble is polished, that \
         creature must succeed on a DC 12 Wisdom saving throw or be blinded until the start of its next turn.",
    );
    assert_only_unmodelled(&creature, "Glint");
}

const NIP: &str = "Melee Attack Roll: +3, reach 5 ft. Hit: 4 (1d8) Necrotic damage.";

#[test]
fn what_a_failed_save_drains_may_heal_the_attacker() {
    let creature = gribble(&format!(
        "Actions\nNip. {NIP} The target must succeed on a DC 11 Constitution save or its hit point maximum is reduced \
         by the damage taken, and the gribble regains that many hit points."
    ));
    assert_eq!(
        action(&creature, "Nip")["rider"][0],
        keys(r#"save = { ability = "con", dc = 11 }, change_max_hp = "-1d8", rider = [{ on = "self", heal = "1d8" }]"#)
    );
}

#[test]
fn a_wound_may_be_named_first_and_explained_later() {
    let wound = format!("Actions\nNip. {NIP} The target suffers a ragged wound.");
    let explained = "A creature with a ragged wound loses 2 (1d4) hp at the start of each of its turns.";
    assert_eq!(action(&gribble(&format!("{wound} {explained}")), "Nip")["inflict"][0]["action"][0]["lose_hp"], "1d4");
    assert_eq!(gribble(&wound).creature.unmodelled, ["Nip"]);
}

#[test]
fn a_repeated_save_may_worsen_in_the_same_sentence() {
    let creature = gribble(
        "Actions\nStare. One creature within 30 feet must succeed on a DC 11 Wisdom save or be dazed. \
         The target repeats the save at the end of its next turn, becoming stunned on a failure or ending the effect on a success.",
    );
    assert_eq!(
        action(&creature, "Stare")["inflict"][0],
        keys(r#"condition = "dazed", repeat_save = ["turn-end"], then = [{ condition = "stunned" }]"#)
    );
}
