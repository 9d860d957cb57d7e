//! Opportunity attacks.

use super::{setup::*, support::Setup};

/// A runner starts beside a guard, and can only harm a mark 25 feet the other way.
fn slips_by(runner: &str, guard: &str) -> Setup {
    let runner = map(1, "21....2").listed().red("runner", runner).does_with(POKE, "when = 'target undead'");
    runner.blue("guard", guard).does_with(SWORD, "cost = 'part'").blue("mark", "speed = 0, type = 'undead'")
}

#[test]
fn leaving_reach_draws_one_attack_and_the_move_goes_on() {
    let trial = slips_by("", "").roll(&[10]);
    assert_eq!((trial["runner"].taken, trial["mark"].taken), (10, 1));
}

#[test]
fn the_attack_comes_before_the_step_and_can_stop_it() {
    let trial = slips_by("hp = 10", "").roll(&[10]);
    assert_eq!((trial["runner"].square.x, trial["mark"].taken), (1, 0));
}

#[test]
fn the_shocked_the_incapacitated_and_the_blinded_make_none() {
    for condition in ["shocked", "stunned", "paralyzed", "blinded"] {
        assert_eq!(slips_by("", &starts(condition)).roll(&[])["mark"].taken, 1, "{condition}");
    }
    assert_eq!(slips_by("", "trait = [{ deny = ['opportunity-attacks'] }]").roll(&[])["runner"].taken, 0);
}

#[test]
fn the_dazed_still_do() {
    assert_eq!(slips_by("", &starts("dazed")).roll(&[10])["runner"].taken, 10);
}

#[test]
fn the_invisible_and_those_with_flyby_draw_none() {
    for keys in [&starts("invisible"), "trait = [{ features = ['flyby'] }]"] {
        assert_eq!(slips_by(keys, "").roll(&[])["mark"].taken, 1, "{keys}");
    }
}

#[test]
fn disengaging_or_teleporting_draws_none() {
    for way_out in ["disengage = true", "teleport = 30"] {
        let runner = map(1, "21....2").listed().red("runner", "");
        let runner = runner.does_with(POKE, &format!("when = 'target undead', {way_out}"));
        let trial =
            runner.blue("guard", "").does_with(SWORD, "cost = 'part'").blue("mark", "type = 'undead'").roll(&[]);
        assert_eq!(trial["mark"].taken, 1, "{way_out}");
    }
}

#[test]
fn being_pushed_out_of_reach_draws_none() {
    let ram = map(1, "12...").listed().red("ram", "").does("push = 10").does_with(SWORD, "cost = 'part'");
    assert_eq!(ram.blue("mark", "").roll(&[])["mark"].square.x, 3);
}

/// Two runners pass a guard on their way to a mark.
fn two_pass(guard: &str, weapon: &str) -> Setup {
    let runners = map(1, "11.....2/##.2##../########").listed().red("runner", "speed = 40").copies(2);
    let runners = runners.does_with(POKE, "when = 'target undead'");
    runners.blue("guard", guard).does_with(weapon, "cost = 'part'").blue("mark", "type = 'undead'")
}

#[test]
fn a_creature_has_one_reaction_a_round_unless_it_has_more() {
    assert_eq!(two_pass("", SWORD).roll(&[10])["guard"].dealt, 10);
    assert_eq!(two_pass("reactions = 2", SWORD).roll(&[10, 10])["guard"].dealt, 20);
    assert_eq!(two_pass("trait = [{ features = ['reactive'] }]", SWORD).roll(&[10, 10])["guard"].dealt, 20);
}

#[test]
fn it_is_one_melee_attack() {
    assert_eq!(two_pass("", &format!("{SWORD}, times = 3")).roll(&[10])["guard"].dealt, 10);
    assert_eq!(two_pass("", BOW).roll(&[])["guard"].dealt, 0);
}

#[test]
fn moving_within_a_long_reach_draws_none() {
    let steps = |rows, faces: &[u16]| {
        let runner = map(1, rows).listed().red("runner", "").does_with(POKE, "when = 'target undead'");
        let guard = runner.blue("guard", "").does_with(SWORD, "cost = 'part', reach = 10");
        guard.blue("mark", "type = 'undead'").roll(faces)["runner"].taken
    };
    assert_eq!((steps("21.2", &[]), steps("21..2", &[10])), (0, 10));
}

#[test]
fn an_archer_steps_back_only_from_one_who_cannot_punish_it() {
    let archer = |keys: &str| {
        let archer = map(1, "......12").red("archer", "").does(DART);
        archer.blue("guard", keys).does_with(POKE, "cost = 'part'").roll(&[])
    };
    let (held, free) = (archer(ROOTED), archer("speed = 0, start.conditions = ['shocked']"));
    assert_eq!((held["archer"].square.x, held["archer"].taken), (6, 0));
    assert!(free["archer"].square.x < 6 && free["archer"].taken == 0);
}
