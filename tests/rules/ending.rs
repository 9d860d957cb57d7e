//! Who is standing, who wins, and the aftermath.

use bloodied::combat::Life;

use super::{
    bout::Bout,
    bout::*,
    support::{Setup, mean, run},
};

/// `a` kills the whole of blue in the first turn.
fn victory() -> Setup {
    blow("100 fire").d_alone().rules("npc_death = 'instant'")
}

#[test]
fn the_last_side_left_wins_in_the_round_of_the_decision() {
    let trial = bout().d_alone().rules("npc_death = 'instant'").gives("a", "damage = '40 fire'").rounds(9).roll(&[]);
    assert_eq!((trial.winner.as_deref(), trial.rounds), (Some("red"), 3));
}

#[test]
fn a_creature_at_0_blacked_out_petrified_or_fled_is_not_standing() {
    let fled = blow("60 fire").set("side.blue", "morale = { losses = 50, dc = 10 }");
    let ways = [
        (blow("100 fire"), &[1, 2][..]),
        (bout().d("start.intoxicated = 6"), &[1]),
        (bout().once("a", "inflict = ['petrified']"), &[]),
        (fled, &[1]),
    ];
    for (fight, faces) in ways {
        assert_eq!(fight.d_alone().roll(faces).winner.as_deref(), Some("red"));
    }
}

#[test]
fn any_other_helpless_creature_still_is() {
    for condition in ["paralyzed", "stunned", "unconscious"] {
        assert_eq!(bout().d_alone().d(&having(condition)).roll(&[]).winner, None);
    }
}

#[test]
fn objects_do_not_keep_a_side_of_creatures_in_the_fight() {
    let fight = blow("100 fire").rules("npc_death = 'instant'").e("kind = 'object'");
    assert_eq!(fight.roll(&[]).winner.as_deref(), Some("red"));
}

#[test]
fn a_side_of_objects_alone_is_beaten_when_all_are_destroyed() {
    let trial = bout().gives("a", "damage = '1000 fire'").d("kind = 'object'").e("kind = 'object'").rounds(9).roll(&[]);
    assert_eq!((trial.winner.as_deref(), trial.rounds), (Some("red"), 2));
}

#[test]
fn a_side_is_not_beaten_while_one_is_about_to_regenerate() {
    let troll = |stopper: &str| {
        victory().d(&format!("regeneration = {{ hp = 5, from_zero = true, stopped_by = ['{stopper}'] }}"))
    };
    assert_eq!((troll("acid").roll(&[]).winner, troll("fire").roll(&[]).winner), (None, Some("red".into())));
}

#[test]
fn a_side_is_not_beaten_while_reinforcements_are_due() {
    let fight = victory().set("side.blue", "reinforcements = [{ round = 3, members = { e = 1 } }]");
    let trial = fight.gives("a", "damage = '1000 fire'").rounds(9).roll(&[]);
    assert_eq!((trial.winner.as_deref(), trial.rounds), (Some("red"), 3));
}

#[test]
fn among_three_sides_the_fight_goes_on_until_one_is_left() {
    let fight = victory().set("side.green", "members.e = 1").gives("a", "damage = '1000 fire'").rounds(9);
    let trial = fight.roll(&[]);
    assert_eq!((trial.winner.as_deref(), trial.rounds), (Some("red"), 2));
}

#[test]
fn after_the_decision_nobody_attacks_even_to_finish_the_downed() {
    let fight = bout().d_alone().gives("a", "damage = '100 fire', times = 3").set("side.red", "finish_downed = true");
    let trial = fight.gives("b", "damage = '1 fire'").roll(&[15, 15, 15]);
    assert_eq!((trial["d"].taken, trial["d"].life), (100, Life::Stable));
}

#[test]
fn getting_up_in_the_aftermath_changes_neither_the_winner_nor_the_rounds() {
    let trial = blow("100 fire").d_alone().gives("d", "damage = '1 fire'").roll(&[15, 5, 20]);
    assert_eq!((trial.winner.as_deref(), trial.rounds, trial["d"].hp, trial["a"].taken), (Some("red"), 1, 1, 0));
}

#[test]
fn a_side_can_win_and_still_lose_everyone_to_blood_loss() {
    let fight = victory().unset("side.red.members", "b").a(&bleeding(9)).a("kind = 'pc', start.hp = 10");
    let trial = fight.roll(&[15, 15]);
    assert_eq!((trial.winner.as_deref(), trial.rounds, trial["a"].life), (Some("red"), 1, Life::Dead));
}

#[test]
fn the_aftermath_runs_past_max_rounds_until_nobody_bleeds() {
    assert_eq!(victory().a(&bleeding(5)).roll(&[])["a"].taken, 5 + 4 + 3 + 2 + 1);
}

#[test]
fn standing_allies_heal_the_dying_in_the_aftermath() {
    let fight = victory().set("creature.b", DYING).gives("a", "on = 'ally', heal = '4', uses = 1");
    assert_eq!(fight.roll(&[10])["b"].hp, 4);
}

#[test]
fn standing_allies_give_first_aid_in_the_aftermath_only_as_their_side_allows() {
    let fight = victory().set("creature.b", DYING).a("healers_kit = 1");
    assert_eq!(fight.roll(&[9, 9, 9])["b"].life, Life::Dead);
    assert_eq!(fight.set("side.red", "first_aid = 'wise'").roll(&[9])["b"].life, Life::Stable);
}

#[test]
fn the_victors_walk_away_from_the_beaten() {
    let fight = blow("100 fire").d_alone().set("side.red", "first_aid = 'wise'").a("healers_kit = 9");
    assert_eq!(fight.roll(&[9, 9, 9])["d"].life, Life::Dead);
}

#[test]
fn at_max_rounds_it_is_a_draw_that_stops_as_it_stands() {
    let trial = bout().d(DYING).e(&bleeding(9)).rounds(2).roll(&[9, 9]);
    assert_eq!((trial.winner.as_deref(), trial.rounds), (None, 2));
    assert_eq!((trial["d"].life, trial["e"].bleed_stacks), (Life::Dying { successes: 0, failures: 2 }, 7));
}

#[test]
fn a_stalemate_is_a_draw_at_max_rounds_with_nobody_beaten() {
    let results = run(&bout().rounds(10_000).to_string(), 3);
    let figures = ["draw", "rounds", "sides.red.win", "sides.red.beaten"].map(|path| mean(&results, path));
    assert_eq!(figures, [1.0, 10_000.0, 0.0, 0.0]);
}

#[test]
fn a_sides_figures_tell_a_drop_from_a_death_and_a_death_from_a_wipe() {
    let figures = |fight: Setup| {
        let results = run(&fight.to_string(), 3);
        ["any_down", "any_death", "all_dead", "beaten"].map(|figure| mean(&results, &format!("sides.blue.{figure}")))
    };
    assert_eq!(figures(blow("100 fire").a(LAST)), [1.0, 0.0, 0.0, 0.0]);
    assert_eq!(figures(blow("100 fire").rules("npc_death = 'instant'")), [1.0, 1.0, 0.0, 0.0]);
    assert_eq!(figures(victory()), [1.0; 4]);
}

#[test]
fn the_winning_blow_decides_the_fight_before_the_end_of_that_turn() {
    let gaze = "save = { ability = 'con', dc = 30 }, \
        inflict = [{ condition = 'restrained', repeat_save = ['turn-end'], then = ['petrified'] }]";
    let trial = victory().unset("side.red.members", "b").a(LAST).gives("d", gaze).roll(&[1, 1]);
    assert!(trial["a"].has("petrified"));
    assert_eq!(trial.winner.as_deref(), Some("red"));
}
