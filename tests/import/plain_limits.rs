//! A limit in words that are no terms of the game takes its effect with it, or at the least is quoted in a note.

use bloodied::import::{Imported, Note};
use serde_json::{Value, json};

use super::{JAB, action, gribble, keys, saves::assert_dropped, unread};

const BURN: &str =
    "Each creature within 10 feet must succeed on a DC 12 Dexterity saving throw or take 7 (2d6) fire damage.";

fn trick(text: &str) -> Imported {
    gribble(&format!("Actions\nTrick. {text}"))
}

fn assumed(creature: &Imported) -> Vec<&str> {
    let choices = creature.notes.iter().filter_map(|note| match note {
        Note::Assumed(choice) => Some(choice.as_str()),
        _ => None,
    });
    choices.collect()
}

#[test]
fn a_price_or_a_condition_in_the_opening_takes_the_action() {
    for opening in [
        "The gribble spends a button and puffs.",
        "The gribble has to sneeze first.",
        "The gribble puffs so long as its pipe is lit.",
        "The gribble puffs whilst seated.",
        "The gribble puffs at the cost of a whisker.",
        "Having dined well, the gribble puffs.",
        "The gribble puffs solely in its lair.",
        "The gribble picks a creature that has insulted it, and sparks fly from that creature.",
    ] {
        assert_dropped(&format!("{opening} {BURN}"));
    }
}

#[test]
fn a_plain_sentence_that_spares_someone_takes_the_action() {
    for sequel in ["The polite are spared.", "Drizzle prevents this.", "The flames spare the bald."] {
        assert_dropped(&format!("{BURN} {sequel}"));
    }
}

#[test]
fn words_that_are_not_known_for_description_are_quoted() {
    for (text, sentence) in [
        (format!("With a clean hat, the gribble exhales sparks. {BURN}"), "With a clean hat"),
        (format!("The gribble exhales sparks upon request. {BURN}"), "upon request"),
        (format!("{BURN} A horseshoe changes everything."), "A horseshoe"),
    ] {
        let creature = trick(&text);
        assert_eq!(action(&creature, "Trick")["damage"], "2d6 fire");
        assert!(assumed(&creature).iter().any(|choice| choice.contains(sentence)), "{:?}", creature.notes);
    }
    assert_eq!(assumed(&trick(&format!("The gribble exhales a puff of green sparks. {BURN}"))), [""; 0]);
}

#[test]
fn a_wildcard_does_not_swallow_a_condition() {
    let creature = trick(&format!("{BURN} On a success, it isn't scorched unless it is oiled."));
    assert!(unread(&creature, "Trick").contains("unless it is oiled"));
}

#[test]
fn a_condition_at_the_end_of_a_sentence_is_on_all_of_it() {
    let creature = trick(&format!("{BURN} The target dies and sprouts daisies if it was born in May."));
    assert_eq!(action(&creature, "Trick")["kill"], Value::Null);
}

#[test]
fn those_who_are_spared_only_what_comes_after_the_damage_still_take_that() {
    let creature = trick(&format!("{BURN} Soot sticks to a target for a week. Golems are immune to the soot."));
    assert_eq!(action(&creature, "Trick")["damage"], "2d6 fire");
    assert_dropped(&format!("The gribble sprays soot. {BURN} The freshly bathed are immune to the soot."));
}

#[test]
fn a_harm_that_may_also_be_for_the_willing_is_for_enemies() {
    let creature = trick(
        "The gribble kisses a willing, charmed, or stunned creature. The target must succeed on a DC 12 Wisdom saving \
         throw or take 7 (2d6) psychic damage.",
    );
    let kiss = action(&creature, "Trick");
    assert_eq!((&kiss["on"], &kiss["when"]), (&Value::Null, &json!("target (charmed or stunned)")));
}

#[test]
fn a_built_in_spell_takes_the_numbers_of_the_one_that_it_stands_for() {
    let creature = gribble(
        "Actions\nCure Wounds (1st-Level). With a wink, the gribble mends whom it likes best, restoring 5 (1d4 + 3) hit \
         points.",
    );
    assert_eq!(action(&creature, "Cure Wounds"), keys(r#"cast = "cure-wounds", uses = 1, heal = "1d4+3""#));
}

#[test]
fn no_sentence_is_lost_to_a_built_in_spell() {
    let creature = gribble(&format!(
        "Actions\nFireball (3rd-Level). {BURN} Any target with freckles is stunned. A target smells of toast for 3 days."
    ));
    assert_eq!(action(&creature, "Fireball")["cast"], "fireball");
    assert_eq!(unread(&creature, "Fireball"), "Any target with freckles is stunned");
    assert!(assumed(&creature).iter().any(|choice| choice.contains("toast")), "{:?}", creature.notes);
}

#[test]
fn no_built_in_spell_stands_for_one_with_an_unread_limit() {
    for text in [format!("If the moon is full, sparks fly. {BURN}"), format!("{BURN} The gribble must be barefoot.")] {
        let creature = gribble(&format!("Actions\n{JAB}\nFireball (3rd-Level). {text}"));
        assert_eq!(creature.creature.actions.len(), 1, "{text}");
        assert_eq!(creature.creature.unmodelled, ["Fireball"]);
    }
}

#[test]
fn an_attack_that_an_effect_allows_later_is_not_made_now() {
    let creature = gribble(&format!(
        "Actions\n{JAB}\nHurry. Until the end of its next turn, the gribble gains a +2 bonus to its AC and can make a Jab \
         attack as a bonus action."
    ));
    assert!(creature.to_json()["action"].as_array().unwrap().iter().all(|action| action["use"].is_null()));
    assert_eq!(creature.creature.unmodelled, ["Hurry"]);
}
