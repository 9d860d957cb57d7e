//! Entries that act wrongly unless a limit is kept, added or reported.

use bloodied::import::{Imported, Note};

use super::{JAB, action, assumes, gribble, only, unread};

const POP: &str = "Each creature within 15 feet must succeed on a DC 12 Dexterity saving throw or take 7 (2d6) acid \
                   damage. The gribble then dies.";
const BLOW: &str = "Melee Attack Roll: +4, reach 5 ft. Hit: 5 (1d6 + 2) Piercing damage.";

fn to_check(creature: &Imported) -> Vec<String> {
    let verdicts = creature.notes.iter().filter_map(|note| match note {
        Note::Verdict(entries) => Some(entries.clone()),
        _ => None,
    });
    verdicts.flatten().collect()
}

#[test]
fn a_creature_gives_its_life_only_while_bloodied_and_that_is_to_be_checked() {
    for section in ["Actions", "Bonus Actions", "Legendary Actions"] {
        let creature = gribble(&format!("{section}\nPop. {POP}"));
        assert_eq!(action(&creature, "Pop")["when"], "self bloodied");
        assert!(assumes(&creature, "only while Bloodied"));
        assert_eq!(to_check(&creature), ["Pop"]);
    }
}

#[test]
fn a_choice_of_targets_does_not_say_when_to_give_a_life() {
    let creature = gribble(&format!("Actions\nPop. {}", POP.replace("Each creature", "Each Humanoid")));
    assert_eq!(action(&creature, "Pop")["when"], "target humanoid and self bloodied");
}

#[test]
fn an_entry_may_say_for_itself_when_to_give_a_life() {
    let creature = gribble(&format!("Actions\nPop (4 HP or Fewer). {POP}"));
    assert_eq!(action(&creature, "Pop")["when"], "self hp <= 4");
    assert!(!assumes(&creature, "Bloodied") && to_check(&creature).is_empty());
}

#[test]
fn a_grapple_takes_no_room_in_a_stomach() {
    for empty in ["has no creature swallowed", "has not swallowed another creature"] {
        let creature = gribble(&format!(
            "Actions\nGulp. If the gribble {empty}, one creature grappled by the gribble must succeed on a DC 12 \
             Strength saving throw or be swallowed. A swallowed creature is blinded."
        ));
        assert_eq!(action(&creature, "Gulp")["when"], "self swallowing < 1 and target grappled by me");
    }
}

#[test]
fn healing_only_by_magic_is_reported_and_stops_no_healing() {
    for words in [
        "The target can't regain hit points except by magical means.",
        "The target can't be healed except through magic for 1 minute.",
        "Until the end of its next turn, the target can't regain hit points except by magical means.",
    ] {
        let creature = gribble(&format!("Actions\n{JAB} {words}"));
        assert_eq!(action(&creature, "Jab"), action(&gribble(&format!("Actions\n{JAB}")), "Jab"), "{words}");
        assert!(unread(&creature, "Jab").contains("magic"), "{words}");
    }
}

#[test]
fn healing_only_by_magic_may_be_part_of_a_long_disease() {
    let creature = gribble(&format!(
        "Actions\n{JAB} The target must succeed on a DC 12 Constitution saving throw or contract a disease. Until the \
         disease is cured, the target can't regain hit points except by magical means."
    ));
    assert_eq!(unread(&creature, "Jab"), "");
    assert!(assumes(&creature, "hinders no healing"));
}

#[test]
fn states_in_titles_are_not_kinds_of_the_creature() {
    for other in ["Mounted", "Soaked"] {
        let creature = gribble(&format!(
            "Moods. The gribble is often cross or {other}.\nActions\nButt (Cross Only). {BLOW}\nStamp ({other} Only). {BLOW}"
        ));
        assert!(creature.creature.actions.is_empty(), "{}", creature.to_toml());
        assert_eq!(to_check(&creature), ["Butt", "Stamp"]);
    }
}

#[test]
fn a_name_may_list_the_kinds_and_a_state_is_not_the_first_of_them() {
    let creature = only(&format!(
        "Salt and Pepper\nSmall fey\nAC 12\nHP 20\nSpeed 30 ft.\nSTR DEX CON INT WIS CHA\n10 14 10 10 10 16\nCR 1\n\
         Actions\nButt (Cross Only). {BLOW}\nSting (Pepper Only). {BLOW}\nScour (Salt Only). {BLOW}"
    ));
    assert_eq!(action(&creature, "Sting")["attack"], 4);
    assert_eq!(creature.creature.unmodelled, ["Butt", "Scour"]);
}
