//! Headings, frames and the words that open the legendary actions.

use serde_json::json;

use super::{JAB, action, assumes, gribble, only, unread};

const POKE: &str = "Poke. The gribble makes one Jab attack.";
const PUFF: &str = "One creature within 10 feet must succeed on a DC 12 Dexterity save or take 7 (2d6) acid damage.";

#[test]
fn a_heading_with_brackets_still_opens_its_section() {
    for mark in ["", "### "] {
        let creature = gribble(&format!(
            "Actions\n{JAB}\n{mark}Bonus Actions (1/turn)\nPuff. {PUFF}\n{mark}Reactions (1/round)\n\
             Parry. The gribble adds 2 to its AC against one melee attack that would hit it.\n\
             {mark}Legendary Actions (2/round)\n{POKE}"
        ));
        let costs = ["Puff", "Parry", "Poke"].map(|name| action(&creature, name)["cost"].clone());
        assert_eq!(costs, ["bonus", "reaction", "legendary"]);
        assert_eq!(creature.to_json()["legendary_actions"], 2);
        assert_eq!(creature.creature.unmodelled, [""; 0]);
    }
}

#[test]
fn other_words_in_a_heading_limit_its_entries_or_are_reported() {
    let creature = gribble(&format!("Actions (While Bloodied)\n{JAB}\nBonus Actions (2/turn)\nPuff. {PUFF}"));
    assert_eq!(action(&creature, "Jab")["when"], "self bloodied");
    assert_eq!(unread(&creature, "Bonus Actions"), "2/turn");
}

#[test]
fn rules_under_an_unknown_heading_are_no_lore() {
    let creature = gribble(&format!(
        "Actions\n{JAB}\n### Cornered\nFury. The gribble makes four Jab attacks.\n\
         Crust. The gribble has resistance to cold damage.\nShell. Its AC rises by 2.\nSmell. It reeks of moss."
    ));
    assert_eq!(creature.creature.unmodelled, ["Fury", "Crust", "Shell"]);
}

#[test]
fn a_frame_goes_on_after_a_blank_line_and_rules_after_it_are_quoted() {
    let creature = only(&format!(
        "> ## Gribble\n> *Small fey*\n> - **Armor Class** 12\n> - **Hit Points** 9\n> ### Actions\n> {JAB}\n\n\
         > Puff. {PUFF}\n\nIts den has a pit, found with a DC 15 check.\n\nIt likes pears."
    ));
    assert_eq!(action(&creature, "Puff")["damage"], "2d6 acid");
    assert!(assumes(&creature, "DC 15 check") && !assumes(&creature, "pears"), "{:?}", creature.notes);
}

#[test]
fn only_the_stock_words_before_legendary_actions_go_unreported() {
    let reported = |preamble: &str| {
        let creature = gribble(&format!("Actions\n{JAB}\nLegendary Actions\n{preamble}\n{POKE}"));
        assert_eq!(creature.to_json()["legendary_actions"], 2, "{preamble}");
        unread(&creature, "Legendary Actions")
    };
    for stock in [
        "The gribble can take 2 legendary actions, choosing from the options below. Only one option can be used at a \
         time and only at the end of another creature's turn. It regains spent legendary actions at the start of its turn.",
        "Legendary Action Uses: 2 (3 in Lair). Immediately after another creature's turn, the gribble can expend a use \
         to take one of the following actions. The gribble regains all expended uses at the start of each of its turns.",
    ] {
        assert_eq!(reported(stock), "");
    }
    assert_eq!(reported("The gribble can take 2 legendary actions, only at night."), "only at night");
    assert!(reported("While wet it can take 2 legendary actions.").contains("while wet"));
    assert!(reported("2 per round\nhop 10 feet\nvanish").ends_with("hop 10 feet vanish"));
    assert_eq!(unread(&gribble("Legendary Actions\nhop 10 feet"), "Legendary Actions"), "hop 10 feet");
}

#[test]
fn a_recharge_and_uses_a_day_both_hold() {
    for (limits, roll) in [("Recharge 6, 2/Day", 6), ("Recharge 5, 6, 2/Day", 5), ("2/Day, Recharge 4-6", 4)] {
        let creature = gribble(&format!("Actions\nPuff ({limits}). {PUFF}"));
        let puff = action(&creature, "Puff");
        assert_eq!((&puff["recharge"], &puff["spend"]), (&json!(roll), &json!({ "puff-uses": 1 })), "{limits}");
        assert!(["2", r#"{"size":2}"#].contains(&&*creature.to_json()["pools"]["puff-uses"].to_string()));
    }
}
