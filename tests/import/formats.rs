//! Each format, and files as people save them.

use bloodied::import::{self, Note};
use serde_json::json;

use super::{FIXTURES, gribble, only};

const EXPECTED: &str = include_str!("fixtures/bog-lurcher.toml");

#[test]
fn every_format_gives_the_same_creature() {
    for (format, text) in FIXTURES {
        assert_eq!(only(text).to_toml(), EXPECTED, "{format}");
    }
}

#[test]
fn line_endings_marks_and_odd_spaces_change_nothing() {
    for (format, text) in FIXTURES {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let unbreakable = text.replace(" ft.", "\u{a0}ft.").replace("DC ", "DC\u{202f}").replace(" ATK", "\u{a0}ATK");
        for variant in [windows, unbreakable, text.replace('\n', "\r"), format!("\n\n{text}\n\n")] {
            assert_eq!(only(&variant).to_toml(), EXPECTED, "{format}");
        }
    }
}

#[test]
fn json_may_be_fenced_and_its_numbers_quoted() {
    let fenced = format!("```json\n{}```\n", FIXTURES[8].1.replace("_cost\": 2", "_cost\": \"2\""));
    assert_eq!(only(&fenced).to_toml(), EXPECTED);
}

#[test]
fn a_wrapped_word_on_its_own_line_is_no_heading() {
    let creature = gribble("Damage Resistances piercing from nonmagical\nattacks\nDamage Immunities cold").to_json();
    assert_eq!((&creature["resist"], &creature["immune"]), (&json!(["nonmagical piercing"]), &json!(["cold"])));
}

#[test]
fn a_paste_reads_the_same_wherever_its_lines_break() {
    let (head, entries) = FIXTURES[0].1.split_once("Actions\n").unwrap();
    let (entries, legendary) = entries.split_once("Legendary Actions").unwrap();
    let entries = ["Hook.", "Tongue.", "Marsh"]
        .iter()
        .fold(entries.replace('\n', " "), |text, name| text.replace(name, &format!("\n{name}")));
    for width in 24..70 {
        let mut wrapped = String::new();
        for entry in entries.lines() {
            let mut used = 0;
            for word in entry.split_whitespace() {
                let breaks = used == 0 || used + word.len() > width;
                wrapped += &format!("{}{word}", if breaks { '\n' } else { ' ' });
                used = word.len() + 1 + if breaks { 0 } else { used };
            }
        }
        assert_eq!(
            only(&format!("{head}Actions{wrapped}\nLegendary Actions{legendary}")).to_toml(),
            EXPECTED,
            "{width}"
        );
    }
}

#[test]
fn a_file_may_hold_many_creatures_and_namesakes_are_numbered() {
    for (format, text) in FIXTURES {
        let other = text.replace("Bog", "Fen");
        let many = if format.starts_with(['5', 'I', 'F', 'T']) || format.starts_with("Open") {
            format!("[{text}, {other}, {text}]")
        } else {
            [text, &other, text].join("\n")
        };
        let creatures = import::read(&many).unwrap().creatures;
        let ids: Vec<_> = creatures.iter().map(|creature| creature.id.as_str()).collect();
        assert_eq!(ids, ["bog-lurcher", "fen-lurcher", "bog-lurcher-2"], "{format}");
        assert_eq!(creatures[0].to_toml(), EXPECTED, "{format}");
    }
}

#[test]
fn improved_initiative_backups_hold_creatures_as_strings() {
    let creature = FIXTURES[9].1.replace(r#""InitiativeModifier": 0"#, r#""InitiativeModifier": 3"#);
    let backup = json!({ "ImprovedInitiative.Creatures.a1": creature }).to_string();
    // The modifier is on top of a Dexterity of 9.
    assert_eq!(only(&backup).to_json()["initiative"], 2);
}

#[test]
fn json_always_has_an_id_a_name_a_numeric_rating_and_unmodelled() {
    let json = only("Mote\nTiny elemental\nAC 11\nHP 2 (1d4)\nCR 1/8").to_json();
    let fixed = ["id", "name", "cr", "unmodelled"].map(|key| &json[key]);
    assert_eq!(fixed, [&json!("mote"), &json!("Mote"), &json!(0.125), &json!([])]);
}

#[test]
fn what_a_block_leaves_unsaid_is_assumed_aloud() {
    let creature = only("Blob\nAC 9\nHP 30\nActions\nSlap. Melee Attack Roll: +3, reach 5 ft. Hit: 4 (1d8) damage.");
    assert_eq!(creature.to_json()["action"][0]["damage"], "1d8 bludgeoning");
    let assumed =
        creature.notes.iter().filter(|note| matches!(note, Note::Assumed(_))).map(Note::to_string).collect::<String>();
    for word in ["Humanoid", "Medium", "Speed of 30", "score of 10", "challenge rating", "bludgeoning"] {
        assert!(assumed.contains(word), "{word}: {assumed}");
    }
}

#[test]
fn a_broken_file_is_refused_with_its_cause() {
    let pdf = FIXTURES[0].1;
    for (text, cause) in [
        ("", "no stat block"),
        ("Dear diary", "no stat block"),
        (r#"{"name": "Half", "hit_points": "#, "not valid JSON"),
        ("```statblock\nname: [\n```", "not valid YAML"),
        (r#"{"monster": [{"name": "Twin", "_copy": {"name": "Other"}}]}"#, "builds on `Other`"),
        (&pdf.replace("Hit Points 68 (8d10 + 24)\n", ""), "no Hit Points"),
        (&pdf.replace("Armor Class 14 (caked mud)\n", ""), "no Armor Class"),
        (&pdf.replace("18 (+4) ", ""), "six scores"),
        (&pdf.replace("Challenge 4", "Challenge 44"), "challenge rating"),
        (&pdf.replace("Class 14", "Class 14000"), "limits"),
    ] {
        let error = import::read(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{cause}: {error}");
    }
}

#[test]
fn names_stay_text_in_the_toml_and_the_notes() {
    let name = "Ün \"Quote\" \u{1b}[31m";
    let creature = only(
        &json!({ "name": name, "ac": 10, "hp": 5, "actions": [{ "name": name, "desc": "Eats 3 suns." }] }).to_string(),
    );
    assert_eq!(creature.creature.name.as_deref(), Some(name));
    let shown = creature.notes.iter().fold(creature.to_toml(), |text, note| text + &note.to_string());
    assert!(!shown.contains('\u{1b}'), "{shown}");
    assert_eq!(gribble("Odd {1/0}. The gribble has advantage on initiative.").to_json()["trait"][0]["name"], "Odd 1/0");
}

#[test]
fn html_entities_are_read_as_their_characters() {
    let typed = gribble("Actions\nÉpée’s Edge. Melee Attack Roll: +4, reach 5 ft. Hit: 5 (1d8 - 1) Piercing damage.");
    let escaped = "Actions\n&Eacute;p&#233;e&#x2019;s Edge. Melee&nbsp;Attack Roll: &#43;4, reach 5&thinsp;ft. \
        Hit: 5 (1d8 &minus; 1) Piercing damage.";
    assert_eq!(gribble(escaped).to_json(), typed.to_json());
    assert_eq!(super::action(&typed, "Épée's Edge")["damage"], "1d8-1 piercing");
}
