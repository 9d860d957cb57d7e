//! Small words that decide whom a rule is for, and that are easily passed over.

use bloodied::import::Note;
use serde_json::json;

use super::{JAB, action, assumes, dialects::assert_all_mean, gribble, keys, unread};

const SAVE: &str = "must succeed on a DC 12 Dexterity save or take 7 (2d6) acid damage.";
const SAVED: &str = r#"save = { ability = "dex", dc = 12 }, damage = "2d6 acid""#;

#[test]
fn a_rule_about_weapon_attacks_lets_spells_by() {
    let creature = gribble(&format!(
        "Haze. Ranged weapon attacks against the gribble have disadvantage.\nActions\n{JAB}\n\
         Sigh. One creature within 30 feet must succeed on a DC 12 Wisdom save or have disadvantage on weapon attack rolls for 1 minute.\n\
         Reactions\nHuff. When a creature hits the gribble with a melee weapon attack, the gribble makes a jab attack against it."
    ));
    assert_eq!(creature.to_json()["trait"][0]["when"], "ranged and weapon");
    assert_eq!(action(&creature, "Sigh")["inflict"][0]["when"], "weapon");
    assert_eq!(action(&creature, "Huff")["when"], "melee and weapon");
}

#[test]
fn any_creature_is_one_if_the_user_picks_it_and_else_each() {
    assert_all_mean(
        &format!("range = 10, {SAVED}"),
        &[
            &format!("The gribble spits at any creature within 10 feet. The target {SAVE}"),
            &format!("The gribble targets any creature within 10 feet. The target {SAVE}"),
        ],
    );
    assert_all_mean(
        &format!("area = {{ emanation = 10 }}, {SAVED}"),
        &[&format!("Any creature within 10 feet {SAVE}")],
    );
}

#[test]
fn a_boon_is_for_an_ally_and_a_bane_for_an_enemy() {
    let opening = "The gribble winks at one creature within 30 feet. The target";
    assert_all_mean(
        r#"on = "ally", range = 30, inflict = [{ ac = 2, rounds = 10 }]"#,
        &[&format!("{opening} gains a +2 bonus to AC for 1 minute.")],
    );
    assert_all_mean(
        r#"range = 30, inflict = [{ ac = -2, rounds = 10 }]"#,
        &[&format!("{opening} takes a -2 penalty to AC for 1 minute.")],
    );
    assert_all_mean(
        r#"on = "ally", heal = "9""#,
        &["The gribble touches a willing creature or itself and restores 9 hit points."],
    );
}

#[test]
fn an_ally_is_another_of_its_side() {
    assert_all_mean(
        r#"on = "ally", when = "not target me", area = { emanation = 20 }, temp_hp = "6""#,
        &["Each ally within 20 feet of the gribble gains 6 temporary hit points."],
    );
}

#[test]
fn a_full_stomach_stops_the_swallow_and_not_the_bite() {
    let creature = gribble(&format!(
        "Actions\n{JAB} The target must succeed on a DC 12 Strength save or be swallowed. A swallowed creature has total \
         cover against attacks outside the gribble. It takes 3 (1d6) acid damage at the start of each of the gribble's turns. \
         The gribble can have only one creature swallowed at a time."
    ));
    let jab = action(&creature, "Jab");
    assert_eq!((&jab["when"], &jab["rider"][0]["when"]), (&json!(null), &json!("self swallowing < 1")));
    assert_eq!(jab["rider"][0]["inflict"][0]["ongoing"], "1d6 acid");
}

#[test]
fn a_fire_that_has_its_own_damage_is_not_also_burning() {
    let lit = |words: &str| action(&gribble(&format!("Actions\n{JAB} {words}")), "Jab")["inflict"].take();
    assert_eq!(lit("The target catches fire."), json!([{ "condition": "burning" }]));
    assert_eq!(
        lit(
            "The target ignites. Until someone takes an action to douse the flames, the target takes 3 (1d6) fire damage at the start of each of its turns."
        ),
        json!([{ "ongoing": "1d6 fire", "escape": 0, "ends_on": ["help"] }])
    );
}

#[test]
fn a_later_sentence_may_spare_some_kinds_or_hinder_their_saves() {
    let puff = format!("Each creature in a 15-foot cone {SAVE}");
    assert_all_mean(
        &format!(r#"when = "not target (construct or ooze)", area = {{ cone = 15 }}, {SAVED}"#),
        &[
            &format!("{puff} Constructs and Oozes are immune to this effect."),
            &format!("{puff} A Construct or Ooze is unaffected."),
        ],
    );
    assert_all_mean(
        &format!(r#"save_disadvantage = "target (fey or plant)", area = {{ cone = 15 }}, {SAVED}"#),
        &[&format!("{puff} Fey and Plants have disadvantage on this save.")],
    );
}

#[test]
fn damage_that_comes_at_once_is_apart_from_damage_that_comes_later() {
    assert_all_mean(
        &format!(
            r#"area = {{ cone = 15 }}, {SAVED}, inflict = [{{ ongoing = "1d6 acid", ongoing_at = "target-turn-end", rounds = 1 }}]"#
        ),
        &[
            "Each creature in a 15-foot cone must succeed on a DC 12 Dexterity save or take 7 (2d6) acid damage immediately and 3 (1d6) acid damage at the end of its next turn.",
        ],
    );
}

#[test]
fn what_befalls_one_who_drops_is_kept_though_it_mentions_a_later_time() {
    let jab = |words: &str| action(&gribble(&format!("Actions\n{JAB} {words}")), "Jab");
    let slain =
        jab("If the target is reduced to 0 hit points by this attack, it dies and rises the next night as a gribble.");
    assert_eq!(slain["slay"], true);
    let spared =
        jab("A creature reduced to 0 hit points by the gribble is stable but poisoned and blinded for 1 hour.");
    assert_eq!(spared["rider"][0]["rider"][0]["stabilize"], true);
    let half_read = jab("A creature reduced to 0 hit points by this attack is stable and blinded for 2 rounds.");
    assert!(half_read["inflict"].is_null(), "{half_read}");
}

#[test]
fn a_success_may_be_spared_one_thing_and_suffer_another() {
    let creature = gribble(&format!(
        "Actions\nPuff. Each creature in a 15-foot cone {SAVE} On a success, it takes half damage, isn't soiled, and is pushed 5 feet."
    ));
    assert_eq!(action(&creature, "Puff")["rider"], json!([{ "after": "avoided", "push": 5 }]));
}

#[test]
fn an_effect_that_goes_is_quoted_with_all_that_comes_with_it() {
    let creature = gribble(&format!(
        "Actions\n{JAB} The target is poisoned. While poisoned, it takes 3 (1d6) cold damage at the start of each of its turns. \
         The effect ends at teatime."
    ));
    assert!(unread(&creature, "Jab").contains("cold damage"), "{:?}", creature.notes);
}

#[test]
fn a_remark_that_nothing_changes_does_not_hide_what_does() {
    for text in [
        "The gribble has advantage on jigs and deals 2 (1d4) more damage (included in its attacks).",
        "The gribble can polymorph into steam or back into its true form. Its statistics are the same. As steam, it is immune to cuts.",
    ] {
        assert_eq!(gribble(&format!("Knack. {text}")).creature.unmodelled, ["Knack"], "{text}");
    }
}

#[test]
fn seeing_or_hearing_needs_only_one_sense() {
    assert_all_mean(
        &format!(r#"when = "not (target blinded and target deafened)", area = {{ emanation = 20 }}, {SAVED}"#),
        &[&format!("Each creature within 20 feet that can see or hear the gribble {SAVE}")],
    );
}

#[test]
fn an_area_may_be_the_users_path_or_where_it_or_its_missile_lands() {
    assert_all_mean(
        &format!(r#"area = {{ line = 20, width = 5 }}, affects = "enemies", {SAVED}"#),
        &[&format!(
            "The gribble flies 20 feet in a straight line without provoking opportunity attacks. Each creature in that line {SAVE}"
        )],
    );
    assert_all_mean(
        &format!(r#"move = "15", area = {{ emanation = 10 }}, {SAVED}"#),
        &[&format!(
            "The gribble leaps 15 feet and lands in an unoccupied space. Each creature within 10 feet of where it lands {SAVE}"
        )],
    );
    assert_all_mean(
        &format!("range = 30, area = {{ sphere = 10 }}, {SAVED}"),
        &[
            &format!(
                "The gribble flicks an egg at a point within 30 feet. Each creature within a 10-foot radius of that point {SAVE}"
            ),
            &format!(
                "The gribble flicks an egg at a point within 30 feet. Each creature within 10 feet of the egg when it cracks {SAVE}"
            ),
        ],
    );
}

#[test]
fn what_the_engine_cannot_tell_apart_is_assumed_aloud() {
    for (lines, words) in [
        ("Senses blindsight 30 ft. (blind beyond this radius)".into(), "blind beyond"),
        (format!("Actions\nMultiattack. The gribble makes two Jab attacks against two different targets.\n{JAB}"), "share a target"),
        (format!("Actions\nHum. Each creature within 10 feet with an Intelligence of 4 or higher {SAVE}"), "clever enough"),
        (format!("Actions\nMultiattack. The gribble makes 1d4 Jab attacks.\n{JAB}"), "average number of attacks"),
        ("Actions\nWhistle. The gribble summons 1d4 wolves.".into(), "summons the average"),
        (format!("Actions\n{JAB} The target is deafened for 1d6 minutes."), "lasts its average"),
        (format!("Actions\n{JAB} If the target is a creature other than an elf or undead, it {SAVE}"), "as an elf"),
        (format!("Lair Actions\nMud. Mud boils in a 10-foot radius. Each creature there {SAVE}"), "around its user"),
        (
            "Actions\nHum. Each creature within 10 feet takes 7 (2d6) acid damage and is knocked prone. A successful DC 12 Dexterity save halves the damage.".into(),
            "also avoids",
        ),
    ] {
        let creature = gribble(&lines);
        assert!(assumes(&creature, words), "{lines}\n{:?}", creature.notes);
    }
}

#[test]
fn an_unknown_immunity_does_not_cost_its_neighbours() {
    let creature = gribble("Condition Immunities ennui, frightened, paralysis");
    assert_eq!(creature.to_json()["immune"], json!(["frightened", "paralyzed"]));
    assert_eq!(unread(&creature, "Immunities"), "ennui");
}

#[test]
fn a_condition_among_resistances_gives_advantage_on_its_saves() {
    let json = gribble("Damage Resistances cold, frightened").to_json();
    assert_eq!((&json["resist"], &json["trait"][0]["advantage"]), (&json!(["cold"]), &json!(["frightened-save"])));
}

#[test]
fn dice_in_a_title_are_never_left_out_and_a_rule_that_is_elsewhere_may_matter() {
    let title = json!({ "name": "Gribble", "ac": 12, "hp": 9, "traits": [{ "name": "Fleas (each nips for 1d4)", "desc": "They itch." }] });
    assert_eq!(super::only(&title.to_string()).creature.unmodelled, ["Fleas"]);
    assert!(gribble("Hide. As the greater gribble.").notes.contains(&Note::Verdict(vec!["Hide".into()])));
}

#[test]
fn the_limit_of_an_action_that_is_lost_is_no_drawback() {
    let creature =
        gribble("Actions\nVanish. If it is raining, the gribble melts. The gribble can't use this action twice.")
            .creature;
    assert_eq!((creature.unmodelled.len(), creature.drawbacks.len()), (1, 0));
}

#[test]
fn a_list_of_slots_may_leave_out_the_word_level() {
    let json = gribble("Spellcasting. The gribble can cast the following spells:\n1st (3 slots): bane").to_json();
    assert_eq!((&json["spells"], &json["spellcasting"]["slots"]), (&json!(["bane"]), &json!([3])));
}

#[test]
fn regeneration_may_be_stopped_by_damage_since_its_last_turn() {
    let creature = gribble(
        "Knit. The gribble regains 4 hit points at the start of its turn. This trait doesn't work if the gribble took cold damage since its last turn.",
    );
    assert_eq!(creature.to_json()["regeneration"], keys(r#"hp = 4, stopped_by = ["cold"]"#));
}

#[test]
fn a_touch_for_another_creature_is_not_for_its_user() {
    let mends = "The target regains 4 (1d8) hit points and is cured of any blindness or poison.";
    let healing = r#"on = "ally", heal = "1d8", cure = ["blinded", "poisoned"]"#;
    assert_all_mean(healing, &[&format!("The gribble touches a creature. {mends}")]);
    assert_all_mean(
        &format!(r#"when = "not target me", {healing}"#),
        &[&format!("The gribble touches another creature. {mends}")],
    );
}

#[test]
fn an_effect_with_no_end_and_an_attack_that_costs_nothing_are_said_aloud() {
    let creature = gribble(&format!(
        "Bowl Over. If the gribble moves at least 10 feet straight toward a creature and hits it with a Jab attack on \
         the same turn, the target must succeed on a DC 11 Strength save or be knocked prone. If the target is prone, \
         the gribble can make one Jab attack against it as a bonus action.\nActions\n{JAB}\n\
         Drone. One creature within 30 feet must succeed on a DC 11 Wisdom save or be unable to take reactions."
    ));
    assert!(
        assumes(&creature, "takes no bonus action") && assumes(&creature, "lasts the fight"),
        "{:?}",
        creature.notes
    );
}
