//! What is not understood is said, and is never half applied as something else.

use bloodied::import::Note;

use super::{JAB, action, gribble, keys, unread};

#[test]
fn half_a_sentence_is_enough_to_list_an_entry_and_the_other_half_still_works() {
    for (more, words) in [
        (", and the target turns into a newt.", "turns into a newt"),
        (" plus 7 (2d6) fire damage against anyone in a hat.", "(2d6) fire damage against anyone in a hat"),
        (" plus 7 (2d6) sonic damage.", "(2d6) sonic damage"),
        (", and the target is stunned until it sneezes.", "stunned until it sneezes"),
        (", and the target is blinded and hums until the end of its next turn.", "blinded and hums"),
        (". If the moon is full, the target is paralyzed.", "If the moon is full, the target is paralyzed"),
        (". Each creature within 10 feet takes 3 fire damage.", "Each creature within 10 feet"),
        (". The gribble swells up. Its speed is halved.", "Its speed is halved"),
    ] {
        let creature = gribble(&format!("Actions\n{}{more}", JAB.trim_end_matches('.')));
        assert_eq!(creature.creature.unmodelled, ["Jab"], "{more}");
        assert!(unread(&creature, "Jab").contains(words), "{:?}", creature.notes);
        assert_eq!(action(&creature, "Jab"), keys(r#"attack = 4, damage = "1d6+2 piercing""#), "{more}");
    }
}

#[test]
fn an_entry_that_hangs_on_an_unknown_condition_is_not_used_at_all() {
    for entry in [
        "Actions\nTrick. If it is raining, the gribble shakes. Dexterity Saving Throw: DC 10, one creature within 5 feet. Failure: 9 Cold damage.",
        "Reactions\nTrick. Trigger: Somebody lies. Response: The gribble halves the damage.",
        "Trick (1/Day). The gribble has advantage on attack rolls.",
        "Trick. The gribble has advantage on attack rolls against bakers.",
        "Trick. The gribble summons its mother.",
        "Actions\nTrick. The gribble summons two wolves. They take a dislike to it.",
        "Actions\nTrick. The gribble has a 30 percent chance of summoning one imp.",
        "Trick. Others can climb on the gribble, but a creature that does so is stuck and has disadvantage on saving throws.",
        "Bonus Actions\nTrick. The gribble lends one creature its zeal. Some time later, that ends and the victim turns grey and takes 7 (2d6) cold damage.",
        "Mythic Actions\nTrick. Dexterity Saving Throw: DC 10, one creature within 5 feet. Failure: 9 Cold damage.",
        "Actions\nTrick. Melee Attack Roll: +4, reach 5 ft. Hit: 5 (1d99999) Cold damage.",
    ] {
        let creature = gribble(entry).creature;
        assert_eq!(creature.unmodelled, ["Trick"], "{entry}");
        assert!(creature.actions.is_empty() && creature.traits.is_empty(), "{entry}");
    }
}

#[test]
fn a_multiattack_keeps_the_parts_that_work_and_lists_the_rest() {
    let creature = gribble(&format!(
        "Actions\nMultiattack. The gribble makes two Jab attacks and uses Hex.\n{JAB}\nHex. One creature turns into 3 newts."
    ));
    assert_eq!(action(&creature, "Multiattack"), keys(r#"use = ["2 jab"]"#));
    assert_eq!(creature.creature.unmodelled, ["Multiattack", "Hex"]);
}

#[test]
fn what_would_hinder_the_creature_is_a_drawback() {
    let creature = gribble(&format!(
        "Damage Vulnerabilities slashing from cold iron\nDamage Resistances fire while asleep\n\
         Shy. The gribble has disadvantage on attack rolls while anyone is singing.\n\
         Actions\n{}",
        JAB.replace("Jab.", "Jab (Only at Night).")
    ))
    .creature;
    assert_eq!(creature.unmodelled, ["Vulnerabilities", "Resistances", "Shy", "Jab"]);
    assert_eq!(creature.drawbacks, ["Vulnerabilities", "Shy"]);
    assert!(creature.actions.is_empty());
    assert!(creature.defenses.resist.is_empty() && creature.defenses.vulnerable.is_empty());
}

#[test]
fn what_plays_no_part_in_a_fight_is_left_out_but_not_listed() {
    let creature = gribble(
        "Gills. The gribble can breathe water.\nNose. The gribble has advantage on Wisdom (Perception) checks to find cheese.\n\
         Vain. It polishes its horns daily.\nActions\nDisguise. The gribble shape-shifts into a teapot. Its statistics are the same.",
    );
    assert_eq!(creature.creature.unmodelled, [""; 0]);
    assert!(creature.notes.contains(&Note::LeftOut(["Gills", "Nose", "Vain", "Disguise"].map(String::from).into())));
}

#[test]
fn a_harmless_opening_does_not_hide_a_rule() {
    for text in [
        "The gribble can breathe water and takes no damage from nets.",
        "The gribble can climb walls. While it does, attacks against it miss.",
        "The gribble knows no fear and acts twice each round.",
        "The gribble shape-shifts into a Large bear.",
        "The gribble shape-shifts into a bear. In that form it deals an extra 7 (2d6) damage.",
    ] {
        assert_eq!(gribble(&format!("Trick. {text}")).creature.unmodelled, ["Trick"], "{text}");
    }
}

#[test]
fn blindsight_and_truesight_keep_their_ranges_and_one_with_no_range_in_feet_is_listed() {
    let senses = |line: &str| {
        let creature = gribble(&format!("Senses {line}\nActions\n{JAB}")).creature;
        (creature.blindsight.map(|feet| feet.0), creature.truesight.map(|feet| feet.0), creature.unmodelled)
    };
    assert_eq!(senses("Blindsight 10 ft., Darkvision 60 ft., Truesight 120 ft."), (Some(10), Some(120), vec![]));
    assert_eq!(senses("darkvision 60 ft., passive Perception 12"), (None, None, vec![]));
    for unread in ["blindsight, darkvision 60 ft.", "truesight 36 m"] {
        assert_eq!(senses(unread), (None, None, vec!["Senses".to_owned()]), "{unread}");
    }
}

#[test]
fn a_move_that_comes_after_a_blow_is_listed_rather_than_made_first() {
    let creature = gribble(&format!("Actions\n{JAB} The gribble can then fly up to half its speed."));
    assert_eq!(creature.creature.unmodelled, ["Jab"]);
    assert!(action(&creature, "Jab")["move"].is_null());
}

#[test]
fn a_sight_that_must_be_seen_spares_the_blinded() {
    let creature = gribble(
        "Actions\nLeer. Each creature within 20 feet of the gribble that can see it must succeed on a DC 11 Wisdom save or be frightened for 1 minute.",
    );
    assert_eq!(action(&creature, "Leer")["when"], "not target blinded");
}
