//! What comes of hitting one target twice in a turn.

use super::{JAB, action, gribble, unread};
use crate::support::scripted;

const CLAW: &str = "Claw. Melee Weapon Attack: +0 to hit, reach 5 ft., one target. Hit: 1 slashing damage.";

/// The damage to a target with an AC of 10, after the d20s of each turn.
fn damage(entries: &str, rolls: &[u16]) -> u64 {
    let creature = gribble(entries);
    assert_eq!(creature.creature.unmodelled, [""; 0], "{:?}", creature.notes);
    let fight = format!(
        "max_rounds = {}\nfield.grid = false\n\
         side.red = {{ tactics = 'listed', members.first = 1 }}\nside.blue.members.mark = 1\n\
         creature.first = {{ extends = 'gribble', fixed_initiative = 9 }}\n\
         creature.mark = {{ ac = 10, hp = 99, fixed_initiative = 1 }}\n{}",
        rolls.len() / 2,
        creature.to_toml()
    );
    scripted(&fight, rolls)["mark"].taken
}

#[test]
fn it_takes_both_hits_in_one_turn() {
    let (routine, more) =
        ("Multiattack. The gribble makes two claw attacks.", "the target takes an extra 7 slashing damage.");
    for entries in [
        format!("Actions\n{routine} If both attacks hit the same target, {more}\n{CLAW}"),
        format!("Rend. If the gribble hits one creature with two Claw attacks, {more}\nActions\n{routine}\n{CLAW}"),
    ] {
        assert_eq!(damage(&entries, &[15, 15]), 1 + 1 + 7);
        assert_eq!(damage(&entries, &[5, 15, 15, 5]), 1 + 1);
    }
}

#[test]
fn the_routine_stands_if_the_rest_is_not_understood() {
    let sequel = "If both attacks hit, the target is embarrassed";
    let creature = gribble(&format!("Actions\nMultiattack. The gribble makes two claw attacks. {sequel}.\n{CLAW}"));
    assert_eq!(creature.to_json()["action"].as_array().unwrap().len(), 2);
    assert_eq!(unread(&creature, "Multiattack"), sequel);
}

#[test]
fn either_of_two_attacks_may_count_and_a_burst_around_the_target_is_unmodelled() {
    let with = |result: &str| {
        gribble(&format!(
            "Actions\nMultiattack. The gribble makes two Jab or Hurl attacks. If two Jab or Hurl attacks hit one creature, {result}\n\
             {JAB}\nHurl. Ranged Attack Roll: +4, range 30 ft. Hit: 3 (1d6) Acid damage."
        ))
    };
    let when = action(&with("the target falls prone."), "Second Hit")["when"].take();
    assert!(when.as_str().unwrap().contains("(using jab or using hurl)"), "{when}");
    let burst =
        with("each creature within 5 feet of the target must succeed on a DC 11 Dexterity save or take 3 acid damage.");
    assert_eq!(burst.creature.unmodelled, ["Multiattack"]);
}
