//! Further kinds of target, limit, ending and trait.

use serde_json::{Value, json};

use super::{Imported, JAB, action, assert_only_unmodelled, dialects::assert_all_mean, gribble, keys};

const SAVE: &str = "must succeed on a DC 12 Dexterity saving throw or take 7 (2d6) acid damage.";
const ACID: &str = r#"save = { ability = "dex", dc = 12 }, damage = "2d6 acid""#;
const GAZE: &str = "One creature within 30 feet must succeed on a DC 12 Wisdom saving throw or";
const GAZED: &str = r#"range = 30, save = { ability = "wis", dc = 12 }"#;

/// Checks that each text, with `SAVE` filled in, is that save with the further keys beside it.
fn assert_each_adds(cases: &[(&str, &str)]) {
    for (text, more) in cases {
        assert_all_mean(&format!("{more}, {ACID}"), &[&text.replace("SAVE", SAVE)]);
    }
}

/// A creature with these lines, all of which are understood.
fn whole(rest: &str) -> Imported {
    let creature = gribble(rest);
    assert_eq!(creature.creature.unmodelled, [""; 0], "{:?}", creature.notes);
    creature
}

#[test]
fn targets_may_be_told_by_their_state_or_by_a_neighbour() {
    assert_each_adds(&[
        ("A sleeping or unconscious creature within 20 feet SAVE", r#"range = 20, when = "target unconscious""#),
        ("Each sighted creature within 20 feet SAVE", r#"area = { emanation = 20 }, when = "not target blinded""#),
        ("One creature within 20 feet that has a skeleton SAVE", "range = 20"),
        (
            "A creature within 20 feet that can hear and understand it SAVE",
            r#"range = 20, when = "not target deafened""#,
        ),
        ("A creature frightened of the gribble within 20 feet SAVE", r#"range = 20, when = "target frightened by me""#),
        (
            "The gribble spits at a creature within 40 feet. Each creature within 10 feet of the target SAVE",
            "range = 40, area = { sphere = 10 }",
        ),
        (
            "The gribble picks up to three creatures within 40 feet, no two of which can be more than 15 feet apart. \
             Each target SAVE",
            "targets = 3, range = 40, spread = 15",
        ),
    ]);
}

#[test]
fn an_opening_in_notes_may_give_the_area_or_the_target() {
    assert_each_adds(&[
        ("Scatters itchy chaff within 10 ft. of it. Each creature in the area SAVE", "area = { emanation = 10 }"),
        ("Flicks a pip at creature within 20 ft. of it. Target SAVE", "range = 20"),
        ("Coughs in a 15-foot cone. Creatures inside the cloud of crumbs SAVE", "area = { cone = 15 }"),
    ]);
}

#[test]
fn a_target_may_be_one_that_another_entry_has_marked() {
    let creature = whole(&format!(
        "Actions\nSmear. {GAZE} be buttered for 1 minute. A buttered creature is restrained.\n\
         Fry. Each creature buttered by the gribble within 30 feet {SAVE}"
    ));
    assert_eq!(action(&creature, "Fry")["when"], "target buttered by me");
    assert_only_unmodelled(&gribble(&format!("Actions\nFry. Each creature buttered by the gribble {SAVE}")), "Fry");
}

#[test]
fn some_may_be_spared_before_or_after_the_save() {
    assert_each_adds(&[
        (
            "All creatures in a 15-foot cone SAVE Oozes aren't affected by this drizzle.",
            r#"area = { cone = 15 }, when = "not target ooze""#,
        ),
        (
            "This drizzle has no effect on oozes. Each creature in a 15-foot cone SAVE",
            r#"area = { cone = 15 }, when = "not target ooze""#,
        ),
        (
            "Each creature in a 15-foot cone SAVE It can choose two creatures to be unaffected.",
            "area = { cone = 15 }, spare = 2",
        ),
        ("Each creature in a 15-foot cone SAVE Creatures with the Waxy trait are immune.", "area = { cone = 15 }"),
    ]);
}

#[test]
fn a_later_sentence_may_say_when_the_action_can_be_used() {
    assert_each_adds(&[
        ("One creature within 5 feet SAVE The gribble must be flying to use this action.", r#"when = "self airborne""#),
        ("One creature within 5 feet SAVE It can't use this action while blinded.", r#"when = "not (self blinded)""#),
    ]);
    let creature = whole(&format!(
        "Actions\nTrick (Recharge 6). One creature within 5 feet {SAVE} The gribble can't do so again until it has had \
         a bath and a rest."
    ));
    assert_eq!(action(&creature, "Trick"), keys(&format!("uses = 1, {ACID}")));
}

#[test]
fn slips_of_the_pen_are_read_where_they_can_mean_only_one_thing() {
    assert_all_mean(
        &format!("area = {{ emanation = 10 }}, {ACID}"),
        &[
            "Each creature within 10 feet must succeed on a 12 Dexterity saving throw or take 7 (2d6) acid damage.",
            &format!("Each creature without 10 feet of the gribble {SAVE}"),
        ],
    );
}

#[test]
fn an_effect_may_end_by_any_check_or_by_a_save_of_its_own() {
    let ends = |words: &str, ending: &str| {
        let expected = format!(r#"{GAZED}, inflict = [{{ condition = "blinded", {ending} }}]"#);
        assert_all_mean(&expected, &[&format!("{GAZE} be blinded. {words}")]);
    };
    let pulled = r#"ends_on = ["help"], escape = 11, escape_skill = "athletics""#;
    ends("To escape, it or another creature must succeed on a DC 11 Strength check.", pulled);
    ends("It can use an action to pull off the hood. Doing so requires a DC 11 Strength check.", pulled);
    ends(
        "It can take its action to brush off the fluff with a successful DC 11 Dexterity check.",
        r#"escape = 11, escape_skill = "acrobatics""#,
    );
    ends(
        "It must make a DC 9 Constitution save at the end of its turn to end the effect.",
        r#"repeat_save = ["turn-end"], save = { ability = "con", dc = 9 }"#,
    );
}

#[test]
fn one_that_cannot_stand_up_has_no_speed() {
    assert_all_mean(
        &format!(r#"{GAZED}, inflict = [{{ condition = "incapacitated", rounds = 2, features = ["no-speed"] }}]"#),
        &[&format!("{GAZE} be incapacitated and unable to stand up for 2 rounds.")],
    );
}

#[test]
fn a_swallow_may_be_into_any_part_and_end_in_any_words() {
    let creature = whole(&format!(
        "Actions\n{JAB}\nStow. The gribble makes one Jab attack against a creature it is grappling. If the attack hits, \
         the target is forced into its satchel, and the grapple ends. Up to 2 creatures can fit inside its satchel. If \
         the gribble takes 9 damage or more from a creature inside it, it must succeed on a DC 11 Constitution save or \
         the creature breaks free. The creature falls prone in a space within 5 feet of the gribble."
    ));
    let stow = action(&creature, "Stow");
    assert_eq!(stow["when"], "self swallowing < 2 and target grappled by me");
    assert_eq!(stow["inflict"][0]["regurgitate"], json!({ "damage": 9, "dc": 11 }));
    assert_eq!(stow["inflict"][0]["action"][0]["inflict"], json!([{ "condition": "prone" }]));
}

#[test]
fn invisibility_that_ends_with_another_action_is_cured_by_it() {
    let creature = whole(&format!(
        "Actions\nSpit. One creature within 5 feet {SAVE}\nFade. The gribble turns invisible until it attacks or uses Spit."
    ));
    assert_eq!(action(&creature, "Fade")["inflict"], json!([{ "condition": "invisible", "ends_on": ["attack"] }]));
    assert_eq!(action(&creature, "Spit")["first"], json!({ "cure": ["invisible"] }));
}

#[test]
fn a_critical_hit_may_roll_its_dice_a_third_time() {
    let creature =
        whole(&format!("Actions\n{JAB} If it scores a critical hit, it rolls damage dice thrice instead of twice."));
    assert_eq!(action(&creature, "Jab")["rider"], json!([{ "when": "critical", "damage": "1d6 piercing" }]));
}

#[test]
fn an_area_may_stay_with_its_maker_or_leave_bad_ground() {
    let zone = |text: &str| action(&whole(&format!("Actions\nTrick. {text}")), "Trick")["zone"].take();
    assert_eq!(
        zone(&format!(
            "Each creature in a 15-foot cone {SAVE} The area then becomes muddy, difficult terrain for 2 rounds."
        )),
        keys(r#"rounds = 2, at = "never", at_first = true, on_entry = false, difficult = true"#)
    );
    assert_eq!(
        zone(
            "Midges fill a 10-foot radius around the gribble and move with it for 3 rounds. A creature takes 2 (1d4) \
              piercing damage when it ends its turn there."
        ),
        keys(r#"rounds = 3, at = "turn-end", at_first = false, on_entry = false"#)
    );
}

#[test]
fn what_strikes_those_in_its_space_strikes_one_neighbour_a_round() {
    let creature = whole("Itch. A creature that starts its turn in the gribble's space takes 2 (1d4) acid damage.");
    assert_eq!(
        action(&creature, "Itch"),
        keys(r#"trigger = "other-turn-start", uses = 1, per = "round", range = 5, damage = "1d4 acid""#)
    );
}

#[test]
fn a_reaction_may_answer_falling_below_half_or_all_damage_but_one_type() {
    let creature = whole(&format!(
        "Reactions\nBurp. When the gribble drops below half its hit points, each creature within 10 feet {SAVE}\n\
         Shrug. When the gribble takes damage other than fire, it can reduce the damage by 1d4."
    ));
    let (burp, shrug) = (action(&creature, "Burp"), action(&creature, "Shrug"));
    assert_eq!([&burp["trigger"], &burp["when"]], ["subjected", "newly-bloodied"]);
    assert_eq!(shrug, keys(r#"cost = "reaction", trigger = "damaged", when = "not damage fire", absorb = "1d4""#));
}

#[test]
fn further_traits_always_hold() {
    for (text, modifiers) in [
        ("The gribble is immune to effects that turn undead.", r#"proof_against = ["turn-undead"]"#),
        ("It can't be affected by cantrips unless it wishes to be.", r#"proof_against = ["spell-level-0"]"#),
        ("Its ranged attacks score a critical hit on a 19 or 20.", r#"when = "ranged", critical_on = 19"#),
    ] {
        let traits: Value = whole(&format!("Knack. {text}")).to_json()["trait"].take();
        assert_eq!(traits, json!([keys(&format!(r#"name = "Knack", {modifiers}"#))]));
    }
    let creature = whole("Elbows. The gribble has one extra reaction that can be used only for opportunity attacks.");
    assert_eq!(creature.to_json()["reactions"], 2);
}

#[test]
fn a_knack_for_a_skill_is_left_out_unless_it_goes_on_to_a_fight() {
    whole("Nosy. The gribble has advantage on any Wisdom (Insight) check it makes against a grocer.");
    let text =
        "Nosy. The gribble has advantage on Wisdom (Insight) checks against a grocer and on attacks against one.";
    assert_only_unmodelled(&gribble(text), "Nosy");
}
