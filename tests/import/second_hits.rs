//! What comes of hitting one target twice in a turn.

use super::{gribble, unread};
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
