//! The lines above the traits: no word of them is lost.

use bloodied::import::{Imported, Note};
use serde_json::json;

use super::{gribble, only, unread};

fn with_header(lines: &str) -> Imported {
    only(&format!("Gribble\nSmall fey\nAC 12\nHP 20\n{lines}"))
}

#[test]
fn a_row_with_no_label_is_a_rule_after_any_line() {
    for line in ["Languages Sylvan", "Languages Sylvan,", "Proficiency Bonus +2", "Gear Rope", "Initiative +2"] {
        for rule in ["Damage Threshold 5", "DR 2/iron", "Regeneration 3", "shrugs off all cold damage"] {
            let creature = gribble(&format!("{line}\n{rule}"));
            assert_eq!(creature.creature.unmodelled.len(), 1, "{line}, {rule}: {:?}", creature.notes);
        }
    }
    assert!(gribble("Damage Threshold 5").notes.contains(&Note::Verdict(vec!["Damage Threshold 5".into()])));
    let healing = "The gribble regains 3 hit points at the start\nof its turn.";
    let named = gribble(&format!("Mend. {healing}")).to_toml();
    let unnamed = gribble(&format!("Languages Sylvan\n{healing}")).to_toml();
    assert_eq!(unnamed.replace("The gribble regains 3", "Mend"), named);
}

#[test]
fn wrapped_languages_are_no_rule() {
    for line in ["Elvish, Giant,\nSylvan", "Sylvan,\ntelepathy 30 ft.", "understands Sylvan but can't\nspeak"] {
        assert_eq!(gribble(&format!("Languages {line}")).notes, gribble("").notes, "{line}");
    }
}

#[test]
fn a_line_may_share_its_row_and_its_spare_words_are_reported() {
    let creature = with_header("Challenge 2 (450 XP) Damage Immunities cold\nSenses darkvision 30 ft., smells fear");
    assert_eq!(creature.to_json()["immune"], json!(["cold"]));
    assert_eq!(creature.creature.unmodelled, ["Senses"]);
    assert_eq!(unread(&creature, "Senses"), "smells fear");
    assert!(unread(&with_header("Challenge 2 (450 XP), acts twice"), "Challenge").contains("acts twice"));
    assert_eq!(with_header("CR 2 (XP 450, or 700 in lair; PB +2)").creature.unmodelled, [""; 0]);
}

#[test]
fn a_distance_has_its_name_on_either_side() {
    for speeds in [
        "25 ft., 50 ft. fly, 15 ft. swim",
        "50 ft. fly, 15 feet swimming, 25 ft. walk",
        "25 ft. fly 50 ft. swim 15 ft.",
        "25 ft. 50 ft. fly 15 ft. (swim)",
    ] {
        let json = with_header(&format!("Speed {speeds}\nSenses 40 ft. darkvision, passive Perception 9")).to_json();
        assert_eq!(["speed", "fly", "swim", "darkvision"].map(|key| &json[key]), [25, 50, 15, 40], "{speeds}");
        assert_eq!(json["unmodelled"], json!([]), "{speeds}");
    }
    let creature = with_header("Speed glide 40 ft., 25 ft., 35 ft.");
    assert_eq!(creature.to_json()["speed"], 25);
    assert_eq!(unread(&creature, "Speed"), "glide 40 ft.. 35 ft.");
}
