//! An effect never acts without something that limits it.

use bloodied::import::Note;
use serde_json::json;

use super::{JAB, action, gribble, keys, unread};

const SAVE: &str = "must succeed on a DC 12 Wisdom saving throw or";

fn trick(heading: &str, text: &str) -> bloodied::import::Imported {
    gribble(&format!("Actions\n{JAB}\n{heading}\nTrick{text}"))
}

#[test]
fn an_action_goes_whole_if_its_target_its_distance_or_its_use_is_not_understood() {
    for text in [
        format!(". One creature within 30 feet that owes the gribble money {SAVE} die."),
        format!(". The gribble points at one creature wearing green within 30 feet. The target {SAVE} die."),
        format!(". Sleeping creatures within 30 feet {SAVE} die."),
        format!(". The target {SAVE} die."),
        format!(". An injured creature {SAVE} die."),
        format!(". A fire breaks out in a 20-foot radius around a point. Each creature in that area {SAVE} die."),
        format!(". One creature within 30 feet {SAVE} die. The gribble can use this action only at a wedding."),
        format!(". One creature within 30 feet {SAVE} die. A creature in a hat is immune."),
        format!(" (Only at Dawn). One creature within 30 feet {SAVE} die."),
        ". Each creature within 30 feet takes 7 (2d6) fire damage. A quick saving throw helps.".into(),
        format!(". Each creature within 30 feet {SAVE} die. The gribble then dies of shame."),
        format!(". With a sigh, it destroys itself. Each creature within 30 feet {SAVE} die."),
        ". Each sworn ally near the gribble has advantage on attack rolls for 1 minute.".into(),
        ". Melee Attack Roll: +4, reach 5 ft., one creature that has fibbed. Hit: 5 Cold damage.".into(),
    ] {
        let creature = trick("Actions", &text).creature;
        assert_eq!((creature.actions.len(), &creature.unmodelled[..]), (1, &["Trick".to_owned()][..]), "{text}");
    }
}

#[test]
fn a_trait_goes_whole_if_its_condition_is_not_understood() {
    for text in [
        "The gribble has advantage on attack rolls against tall foes.",
        "The gribble has advantage on attack rolls and jigs while it rains.",
        "The gribble has advantage on saving throws against spells except those that rhyme.",
        "Attack rolls against the gribble have disadvantage. This trait stops working once it is wet.",
        "The gribble regains 5 hit points at the start of its turn if it has at least 1 hit point and is in a bog.",
        "The gribble deals an extra 7 (2d6) damage when it hits with a weapon attack and only if nobody looks.",
        "A creature that starts its turn in the gribble's shadow takes 3 (1d6) acid damage.",
    ] {
        let json = trick("Traits", &format!(". {text}")).to_json();
        assert_eq!(json["unmodelled"], json!(["Trick"]), "{text}");
        assert!(json["trait"].is_null() && json["regeneration"].is_null() && json["action"][1].is_null(), "{json}");
    }
}

#[test]
fn a_hit_keeps_its_damage_and_loses_an_effect_whose_end_or_save_is_not_understood() {
    for more in [
        ", and the target is stunned. It wakes when it smells toast.",
        ", and the target is paralyzed for 1 minute. The effect ends at the sound of a bell.",
        ", and the target is blinded. A successful DC 12 Luck saving throw negates this.",
    ] {
        let creature = gribble(&format!("Actions\n{}{more}", JAB.trim_end_matches('.')));
        assert_eq!(action(&creature, "Jab"), keys(r#"attack = 4, damage = "1d6+2 piercing""#), "{more}");
        assert!(unread(&creature, "Jab").contains("the target is"), "{:?}", creature.notes);
    }
}

#[test]
fn one_more_result_that_is_not_understood_leaves_the_save_and_its_half() {
    let creature = trick(
        "Actions",
        ". Each creature in a 15-foot cone takes 7 (2d6) cold damage and loses its hat; a successful DC 11 Dexterity \
         saving throw halves the damage.",
    );
    let expected =
        r#"area = { cone = 15 }, save = { ability = "dex", dc = 11 }, damage = "2d6 cold", on_success = "half""#;
    assert_eq!(action(&creature, "Trick"), keys(expected));
    assert_eq!(unread(&creature, "Trick"), "loses its hat");
}

#[test]
fn a_sentence_goes_with_the_half_read_condition_before_it() {
    let more =
        "If the gribble hits the same target twice, the target falls prone. The target also takes 3 fire damage.";
    let creature = gribble(&format!("Actions\n{JAB} {more}"));
    assert_eq!(action(&creature, "Jab"), keys(r#"attack = 4, damage = "1d6+2 piercing""#));
}

#[test]
fn a_finishing_blow_is_only_for_the_fallen() {
    let creature = trick(
        "Traits",
        &format!(
            ". As a bonus action, the gribble can target one creature within 10 ft. of it that has 0 hit points and is \
             still alive. The target {SAVE} die."
        ),
    );
    let expected =
        r#"cost = "bonus", when = "target down", range = 10, save = { ability = "wis", dc = 12 }, kill = true"#;
    assert_eq!(action(&creature, "Trick"), keys(expected));
}

#[test]
fn a_multiattack_loses_what_an_unread_limit_names() {
    let nip = JAB.replace("Jab", "Nip");
    for (limit, steps) in
        [("It can nip only on feast days.", json!(["2 jab"])), ("It can't pick on one foe.", json!(["jab"]))]
    {
        let text = format!(
            "Actions\nMultiattack. The gribble makes two Jab attacks and one Nip attack. {limit}\n{JAB}\n{nip}"
        );
        assert_eq!(action(&gribble(&text), "Multiattack")["use"], steps, "{limit}");
    }
}

#[test]
fn a_rule_is_never_left_out() {
    for (heading, text) in [
        ("Traits", "As the greater gribble."),
        ("Traits", "The gribble can climb glass. Its speed can't be lowered."),
        ("Traits", "The gribble can mimic a kettle. Spotting that takes a DC 9 sip of tea."),
        ("Actions", "Speaks in tongues, for 2d6 of something."),
        ("Actions", "The gribble breathes a 20-foot cone of something."),
        ("Bonus Actions", "The gribble teleports to wherever it can smell soup."),
    ] {
        assert_eq!(trick(heading, &format!(". {text}")).creature.unmodelled, ["Trick"], "{text}");
    }
}

#[test]
fn the_verdict_names_what_is_likely_to_matter() {
    let verdict = |text: &str| {
        gribble(text)
            .notes
            .into_iter()
            .find_map(|note| if let Note::Verdict(entries) = note { Some(entries) } else { None })
    };
    let slight = format!("Actions\n{} The target smells of fish.", JAB);
    assert_eq!(verdict(&format!("Actions\n{JAB}")), None);
    assert_eq!(verdict(&slight.replace("smells of fish", "drops its hat")), Some(vec![]));
    assert_eq!(verdict(&format!("{slight}\nCall. The gribble summons 1d4 geese.")), Some(vec!["Call".into()]));
}

#[test]
fn legendary_actions_for_each_head_are_noted() {
    let creature = gribble(&format!(
        "Actions\n{JAB}\nLegendary Actions\nThe gribble can take 1 legendary action per tail, choosing from these.\n\
         Poke. The gribble makes a jab attack."
    ));
    assert_eq!(unread(&creature, "Legendary Actions"), "the gribble can take 1 legendary action per tail");
}

#[test]
fn an_aura_that_hinders_others_is_no_drawback() {
    let creature = gribble("Gloom. Creatures within 10 feet of the gribble can't regain hit points.").creature;
    assert_eq!((creature.unmodelled.len(), creature.drawbacks.len()), (1, 0));
}
