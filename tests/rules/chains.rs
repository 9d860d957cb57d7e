//! What a death sets off, and that every chain of triggers ends.

use bloodied::combat::Life;

use super::{bout::Bout, bout::*, support::Setup};

const BURST: &str = "trigger = 'death', area = { emanation = 10 }, damage = '10 fire'";
const REBIRTH: &str = "trigger = 'death', on = 'self', revive = true";

#[test]
fn a_death_after_the_decision_still_bursts() {
    let trial = blow("150 force").d_alone().gives("d", BURST).roll(&[1, 2]);
    assert_eq!((trial["d"].life, trial["a"].taken, trial.winner.as_deref()), (Life::Dead, 10, Some("red")));
}

#[test]
fn the_last_burst_does_not_change_the_winner() {
    let fight = blow("100 force").d_alone().gives("d", BURST).unset("side.red.members", "b").a("hp = 5");
    let trial = fight.rules("npc_death = 'instant'").roll(&[]);
    assert_eq!((trial["a"].life, trial.winner.as_deref()), (Life::Dead, Some("red")));
}

#[test]
fn a_death_that_revives_keeps_the_fight_open() {
    let trial = blow("100 force").d_alone().gives("d", REBIRTH).rules("npc_death = 'instant'").roll(&[]);
    assert_eq!((trial["d"].hp, trial.winner), (1, None));
}

#[test]
fn two_that_burst_and_revive_do_so_once_a_turn() {
    let phoenix =
        |fight: Setup, who| fight.set(&format!("creature.{who}"), "hp = 3").gives(who, REBIRTH).gives(who, BURST);
    let trial = phoenix(phoenix(blow("5 force"), "a"), "d").rules("npc_death = 'instant'").roll(&[]);
    assert_eq!((trial["a"].hp, trial["d"].life, trial["d"].drops), (1, Life::Dead, 2));
}

#[test]
fn two_that_endure_and_strike_back_come_to_an_end() {
    let spite = "trigger = 'drop', endure = { hp = 1 }, damage = '5 fire'";
    let trial = blow("5 force")
        .a("hp = 1")
        .d("hp = 1")
        .gives("a", spite)
        .gives("d", spite)
        .rules("npc_death = 'instant'")
        .roll(&[]);
    assert_eq!((trial["d"].life, trial["d"].taken), (Life::Dead, 5 * 501));
}
