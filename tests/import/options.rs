//! Entries with a list of options, which are chosen or rolled.

use bloodied::import::Imported;
use serde_json::json;

use super::{action, keys, only};

const SCALD: &str =
    "Each creature in a 15-foot cone must succeed on a DC 12 Dexterity save or take 7 (2d6) fire damage.";
const SCALDS: &str = r#"area = { cone = 15 }, save = { ability = "dex", dc = 12 }, damage = "2d6 fire""#;
const CHILL: &str =
    "One creature within 30 feet must succeed on a DC 12 Constitution save or take 3 (1d6) cold damage.";

fn kettle(title: &str, text: &str) -> Imported {
    only(&json!({ "name": "Kettle", "ac": 10, "hp": 9, "actions": [{ "name": title, "desc": text }] }).to_string())
}

#[test]
fn options_may_be_bulleted_or_have_no_names() {
    let named = kettle("Brew", &format!("The kettle uses one of the following:\n* Scald. {SCALD}\n* Chill. {CHILL}"));
    assert_eq!(action(&named, "Scald"), keys(SCALDS));
    let unnamed = kettle(
        "Brew",
        &format!(
            "The kettle rattles and chooses one of the following effects:\nThe kettle spits. {SCALD}\nThe kettle regains 5 hit points."
        ),
    );
    assert_eq!(action(&unnamed, "Brew 1"), keys(SCALDS));
    assert_eq!(action(&unnamed, "Brew 2"), keys(r#"on = "self", heal = "5""#));
}

#[test]
fn the_introduction_limits_every_option() {
    let options = format!("uses one of the following:\nScald. {SCALD}\nChill. {CHILL}");
    let hurt = kettle("Brew", &format!("While bloodied, the kettle {options}"));
    assert_eq!(action(&hurt, "Chill")["when"], "self bloodied");
    let on_the_hob = kettle("Brew", &format!("While on the hob, the kettle {options}"));
    assert!(on_the_hob.creature.actions.is_empty());
    assert_eq!(on_the_hob.creature.unmodelled, ["Brew: Scald", "Brew: Chill"]);
}

#[test]
fn the_introduction_may_give_the_save() {
    let creature = kettle(
        "Whistle",
        "One creature within 30 feet must succeed on a DC 12 Wisdom save or suffer one of the following effects:\n\
         Shrill. The target takes 7 (2d6) thunder damage.\nLow. The target is knocked prone.",
    );
    let save = r#"range = 30, save = { ability = "wis", dc = 12 }"#;
    assert_eq!(action(&creature, "Shrill"), keys(&format!(r#"{save}, damage = "2d6 thunder""#)));
    assert_eq!(action(&creature, "Low"), keys(&format!(r#"{save}, inflict = [{{ condition = "prone" }}]"#)));
}

#[test]
fn a_table_is_rolled_and_a_row_that_is_not_understood_does_nothing() {
    let rows =
        [("1-3", format!("Scald. {SCALD}")), ("4-5", format!("Chill. {CHILL}")), ("6", "Tea. It is served.".into())];
    let numbered: String = rows.iter().map(|(faces, row)| format!("\n{faces}. {row}")).collect();
    let tabled: String = rows.iter().map(|(faces, row)| format!("\n| {faces} | {row} |")).collect();
    for list in [numbered, format!("\n| d6 | Brew |\n|---|---|{tabled}")] {
        let creature =
            kettle("Brew (Recharge 6)", &format!("The kettle rattles. Roll a d6 to determine the effect.{list}"));
        assert_eq!(
            action(&creature, "Brew"),
            keys(
                r#"recharge = 6, range = 15, rider = [{ faces = 3, use = "scald" }, { faces = 2, use = "chill" }, { faces = 1 }]"#
            )
        );
        assert_eq!(action(&creature, "Scald"), keys(&format!(r#"cost = "part", {SCALDS}"#)));
        assert_eq!(creature.creature.unmodelled, ["Brew", "Brew: Tea"]);
    }
}

#[test]
fn a_table_whose_rows_do_not_fill_its_die_is_not_read() {
    let creature = kettle("Brew", &format!("Roll a d6 to determine the effect.\n1. Scald. {SCALD}\n2. Chill. {CHILL}"));
    assert!(creature.creature.actions.is_empty());
    assert_eq!(creature.creature.unmodelled, ["Brew"]);
}

#[test]
fn a_list_far_longer_than_any_in_a_book_is_not_read() {
    let options = format!("\n* Scald. {SCALD}").repeat(50);
    assert_eq!(
        kettle("Brew", &format!("The kettle uses one of the following:{options}")).creature.unmodelled,
        ["Brew"]
    );
}
