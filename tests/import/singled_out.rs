//! Targets that a save spares, or treats differently from the rest.

use super::{action, assumes, dialects::assert_all_mean, gribble, keys, saves::assert_dropped, unread};
use crate::support::{mean, run};

const ROLL: &str = "must make a DC 12 Dexterity saving throw, taking 7 (2d6) acid damage on a failed save, or half as much damage on a successful one.";
const ACID: &str =
    r#"area = { emanation = 20 }, save = { ability = "dex", dc = 12 }, damage = "2d6 acid", on_success = "half""#;

fn splash(sequel: &str) -> String {
    format!("Each creature within 20 feet of the gribble {ROLL} {sequel}")
}

/// Checks that each sentence, after the save, gives it these further keys.
fn assert_sequels_add(more: &str, sequels: &[&str]) {
    sequels.iter().for_each(|sequel| assert_all_mean(&format!("{more} {ACID}"), &[&splash(sequel)]));
}

/// The same for words that narrow its targets.
fn assert_narrowings_add(more: &str, narrowings: &[&str]) {
    for words in narrowings {
        assert_all_mean(&format!("{more} {ACID}"), &[&format!("Each creature within 20 feet{words} {ROLL}")]);
    }
}

#[test]
fn allies_who_are_left_out_are_not_aimed_at() {
    assert_narrowings_add(
        r#"affects = "enemies","#,
        &[
            ", excluding the gribble and its allies,",
            ", except the gribble's allies and other newts,",
            " that the gribble designates",
            ", except those it chooses to spare,",
        ],
    );
    assert_sequels_add(r#"affects = "enemies","#, &["Friendly creatures automatically succeed and take no damage."]);
    assert_dropped(&format!("Ignoring its allies, the gribble burps. Each creature within 20 feet {ROLL}"));
}

#[test]
fn a_state_is_not_taken_for_a_kind_of_creature() {
    assert_narrowings_add(r#"when = "not target airborne","#, &[" that isn't flying"]);
    assert_dropped(&format!("Each creature within 20 feet that isn't crouching {ROLL}"));
    assert_dropped(&format!("Each creature within 20 feet that isn't sheltered {ROLL}"));
}

#[test]
fn targets_are_narrowed_by_what_a_guard_can_ask() {
    assert_narrowings_add(r#"when = "not target immune-to poisoned","#, &[" that isn't immune to poison"]);
    assert_narrowings_add(r#"when = "not target within 5","#, &[", but not within 5 feet,"]);
    assert_narrowings_add(r#"when = "not target (deafened or submerged)","#, &[" that isn't deafened or underwater"]);
    assert_narrowings_add(r#"when = "not target blinded","#, &[" that is looking at the gribble"]);
    assert_narrowings_add(r#"when = "target submerged","#, &[" that is in contact with the water"]);
    assert_narrowings_add(r#"when = "target concentrating","#, &[" that is maintaining concentration on a spell"]);
}

#[test]
fn those_whom_no_scenario_has_change_nothing() {
    assert_sequels_add(
        "",
        &[
            "Newts and toads are unaffected.",
            "This has no effect on creatures without a heart.",
            "Mindless creatures are immune.",
            "Newts are immune to this effect, and newt-like humanoids have advantage on the saving throw.",
            "Newtfolk have advantage on the saving throw.",
            "The gribble can choose to include or exclude its rider.",
        ],
    );
    assert_narrowings_add("", &[", except for gribbles and newts,", " that casts a shadow"]);
    let creature = gribble(&format!("Actions\nTrick. {}", splash("Newts and toads are unaffected.")));
    assert!(assumes(&creature, "no target is of a kind"));
}

#[test]
fn a_calling_that_any_hero_may_have_is_no_such_kind() {
    assert_dropped(&splash("Newts and clerics are unaffected."));
}

#[test]
fn known_kinds_are_spared_beside_unknown_ones() {
    assert_sequels_add(
        r#"when = "not target ooze","#,
        &["Oozes and newts are unaffected.", "The spray has no effect on newts or oozes.", "Oozes take no damage."],
    );
    assert_sequels_add(r#"save_disadvantage = "target plant","#, &["Plants and newts have disadvantage on the save."]);
    assert_sequels_add(
        r#"when = "not target ooze", save_disadvantage = "target plant","#,
        &["Plants have disadvantage on the saving throw, while oozes are immune."],
    );
}

#[test]
fn some_targets_take_half_or_double() {
    assert_sequels_add(
        r#"rider = [{ when = "not target within 10", instead = true, damage = "1d6 acid" }],"#,
        &["Creatures more than 10 feet away take half damage."],
    );
    assert_sequels_add(r#"rider = [{ when = "target plant", damage = "2d6 acid" }],"#, &["Plants take double damage."]);
}

#[test]
fn other_damage_may_come_in_a_sentence_of_its_own() {
    assert_sequels_add(
        r#"rider = [{ when = "self bloodied", instead = true, damage = "4d6 same" }],"#,
        &["If the gribble has half its hit points or fewer, the damage increases to 14 (4d6)."],
    );
    assert_sequels_add(
        r#"rider = [{ when = "failed by 5", instead = true, damage = "4d6 acid" }],"#,
        &["A creature that fails by 5 or more takes 14 (4d6) acid damage instead."],
    );
}

#[test]
fn after_a_hit_and_a_save_it_is_not_known_which_damage_grows() {
    let creature = gribble(
        "Actions\nNip. Melee Attack Roll: +4, reach 5 ft. Hit: 3 (1d6) Piercing damage, and the target must succeed on a DC 12 Constitution saving throw or take 7 (2d6) poison damage. If the gribble is bloodied, the damage increases to 14 (4d6).",
    );
    assert!(unread(&creature, "Nip").contains("increases to 14"));
    assert!(!action(&creature, "Nip").to_string().contains("4d6"));
}

#[test]
fn disadvantage_may_stand_beside_the_save() {
    assert_all_mean(
        r#"range = 30, save = { ability = "con", dc = 12 }, save_disadvantage = "target prone", damage = "2d6 force""#,
        &[
            "One creature within 30 feet of the gribble must make a DC 12 Constitution saving throw with disadvantage if it is prone, taking 7 (2d6) force damage on a failure.",
        ],
    );
}

#[test]
fn an_action_that_silence_stops_needs_speech() {
    assert_sequels_add("verbal = true,", &["The gribble can't use this action in an area of magical silence."]);
}

#[test]
fn what_nobody_suffers_twice_is_used_once() {
    for sequel in [
        "Once a creature has tasted vinegar, it is immune to this action for 24 hours.",
        "The gribble can't use this action on the same creature again for 1 hour.",
    ] {
        let creature = gribble(&format!("Actions\nTrick. {}", splash(sequel)));
        assert_eq!(action(&creature, "Trick"), keys(&format!("uses = 1, {ACID}")));
    }
}

#[test]
fn a_longer_reach_under_an_unread_condition_is_done_without() {
    let text =
        |feet: u32| format!("Each creature within 20 feet of it, or within {feet} feet of it if it rains, {ROLL}");
    assert_eq!(action(&gribble(&format!("Actions\nTrick. {}", text(40))), "Trick"), keys(ACID));
    assert_dropped(&text(10));
}

#[test]
fn its_user_may_be_among_those_who_save() {
    let own = r#"on = "self", after = "either", once = true, save = { ability = "dex", dc = 12 }, damage = "2d6 acid", on_success = "half""#;
    assert_all_mean(
        &format!("{ACID}, rider = [{{ {own} }}]"),
        &[
            &format!("The gribble and each creature within 20 feet of it {ROLL}"),
            &format!("Each creature within 20 feet of the gribble, including itself, {ROLL}"),
        ],
    );
}

#[test]
fn those_whom_it_would_heal_or_not_afflict_are_spared() {
    let creature = gribble(&format!("Actions\nTrick. {}", splash("If the target is an ooze, it is healed instead.")));
    assert_eq!(action(&creature, "Trick"), keys(&format!(r#"when = "not (target ooze)", {ACID}"#)));
    let text = splash("A creature that fails gains one level of exhaustion. Oozes don't gain exhaustion.");
    assert_eq!(action(&gribble(&format!("Actions\nTrick. {text}")), "Trick"), keys(ACID));
}

#[test]
fn its_user_makes_its_own_save_once() {
    // Nobody but the nimble posts can reach this DC.
    let creature = gribble(
        "Actions\nPop. The gribble and each creature within 20 feet of it must make a DC 30 Dexterity saving throw, taking 4 acid damage on a failed save, or half as much damage on a successful one.",
    );
    let file = format!(
        "max_rounds = 1\nfield.grid = false\n{}\n[creature.post]\nhp = 100\nsaves = {{ dex = 30 }}\n[side.a]\nmembers = {{ gribble = 1 }}\ntactics = \"listed\"\n[side.b]\nmembers = {{ post = 2 }}",
        creature.to_toml()
    );
    assert_eq!(mean(&run(&file, 1), "sides.a.members.gribble.damage_taken"), 4.0);
}

#[test]
fn foes_in_the_description_do_not_spare_its_friends() {
    assert_all_mean(ACID, &[&format!("The gribble drenches its foes. {}", splash(""))]);
}

#[test]
fn a_list_of_conditions_without_commas_is_still_a_choice() {
    assert_narrowings_add(
        r#"when = "target (prone or stunned or restrained)","#,
        &[" that is prone stunned restrained or willing"],
    );
}
