//! Fighting with another stat block, or at another size.

use super::{FAILS, ROOTED, with_a, zap};
use crate::support::Setup;

fn shifter(rounds: u16, effect: &str) -> Setup {
    let setup =
        with_a(Setup::gridless(rounds), "bear", 30, &zap(7)).creature("bear", "ac = 15, type = 'beast', cr = 2");
    let shift = format!("name = 'Shift', cost = 'bonus', uses = 1, on = 'self', inflict = [{{ {effect} }}]");
    setup.red("druid", "").does(&shift).does(&zap(1)).blue("mark", "")
}

#[test]
fn a_form_lasts_as_long_as_its_effect() {
    let trial = shifter(3, "become = 'bear', rounds = 1").roll(&[]);
    assert_eq!((trial["mark"].taken, trial["druid"].ac, trial["druid"].hp), (7 + 7 + 1, 10, 100));
}

#[test]
fn lent_hit_points_go_with_the_form_and_it_may_go_with_them() {
    let trial =
        shifter(2, "become = 'bear', lends_hp = true, ends_on = ['no-temp-hp']").gives("mark", &zap(20)).roll(&[]);
    assert_eq!((trial["druid"].hp, trial["druid"].ac, trial["mark"].taken), (90, 10, 14));
    assert_eq!(shifter(2, "become = 'bear', lends_hp = true, rounds = 1").roll(&[])["druid"].temp_hp, 0);
}

#[test]
fn of_a_list_it_takes_the_first_that_is_not_above_it() {
    let taken = |level| {
        let setup = with_a(shifter(1, "become = ['bear', 'rat']"), "rat", 1, &zap(2));
        setup.creature("druid", level).roll(&[])["mark"].taken
    };
    assert_eq!((taken("level = 2"), taken("level = 1")), (7, 2));
}

#[test]
fn it_may_keep_its_type_and_its_mind() {
    let taken = |features| {
        let setup = shifter(1, &format!("become = 'bear', features = {features}")).creature("druid", "saves.wis = 99");
        let setup = setup.gives("mark", "save = { ability = 'wis', dc = 15 }, damage = '1 force'");
        setup.gives("mark", "name = 'Cull', cost = 'bonus', when = 'target beast', damage = '10 force'").roll(&[2])["druid"].taken
    };
    assert_eq!((taken("[]"), taken("['keeps-mind']"), taken("['keeps-type']")), (11, 10, 1));
}

#[test]
fn a_boss_has_a_second_phase() {
    let rise =
        "name = 'Rise', trigger = 'drop', uses = 1, on = 'self', endure.hp = 40, inflict = [{ become = 'wraith' }]";
    let setup = with_a(Setup::gridless(1), "wraith", 1, &zap(9)).red("hero", "").does(&zap(100));
    let trial = setup.blue("boss", "").does(&zap(1)).does(rise).roll(&[]);
    assert_eq!((trial["boss"].hp, trial["hero"].taken), (40, 9));
}

#[test]
fn forms_that_change_form_come_to_an_end() {
    let shift = |form| {
        format!(
            "name = 'Shift', cost = 'free', trigger = 'turn-start', on = 'self', inflict = [{{ become = '{form}' }}]"
        )
    };
    let setup =
        with_a(with_a(Setup::gridless(50), "sun", 1, &shift("moon")), "moon", 1, &shift("sun")).gives("sun", &zap(1));
    assert_eq!(setup.red("sky", "").does(&shift("sun")).blue("mark", "").roll(&[])["mark"].taken, 25);
}

#[test]
fn an_enlarged_creature_takes_more_room_and_is_of_that_size() {
    let taken = |feature: &str| {
        let grow = format!("cost = 'bonus', on = 'self', inflict = [{{ features = [{feature}] }}]");
        let setup =
            Setup::gridless(1).apart(10).red("giant", ROOTED).does(&grow).does("name = 'Club', damage = '1 force'");
        let trial = setup.blue("mark", ROOTED).does_with(&zap(5), "when = 'target large'").roll(&[]);
        (trial["giant"].taken, trial["mark"].taken)
    };
    assert_eq!((taken("'enlarged'"), taken("'reduced'")), ((5, 1), (0, 0)));
}

#[test]
fn good_play_turns_a_friend_into_something_stronger_and_leaves_a_frog_alone() {
    let setup = Setup::gridless(1).red("mage", "").does("cast = 'polymorph', uses = 1").does(&zap(5));
    let friendly =
        setup.clone().red("squire", "level = 7").does(&zap(2)).blue("ogre", "hp = 1000, saves.wis = 99").does(&zap(20));
    assert_eq!(friendly.at_their_best().twos().count("squire takes the form of giant-ape"), 1);

    let hostile = setup
        .red("squire", "")
        .does(&zap(9))
        .blue("ogre", FAILS)
        .does(&zap(60))
        .blue("guard", "saves.wis = 99")
        .does(&zap(9));
    let trial = hostile.at_their_best().twos();
    assert_eq!((trial.count("ogre takes the form of frog"), trial["ogre"].taken, trial["guard"].taken), (1, 0, 9));
}

#[test]
fn a_friend_s_form_has_the_traits_of_its_side_and_an_enemy_s_does_not() {
    let setup = shifter(1, "become = 'bear'");
    let cursing = with_a(Setup::gridless(1), "bear", 30, &zap(7))
        .creature("bear", "ac = 15")
        .red("witch", "")
        .does("inflict = [{ become = 'bear' }]");
    let armoured = |setup: Setup| setup.set("side.red.everyone", "trait = [{ ac = 3 }]").roll(&[]);
    assert_eq!((armoured(setup)["druid"].ac, armoured(cursing.blue("mark", ""))["mark"].ac), (18, 15));
}

#[test]
fn a_form_that_another_has_covered_comes_back_with_what_it_had_left() {
    let setup = with_a(shifter(3, "become = 'bear'"), "toad", 1, &zap(1)).amend("bear", "uses = 1");
    let trial = setup.gives("mark", "inflict = [{ become = 'toad', until = 'this-turn-end' }]").roll(&[]);
    assert_eq!(trial["mark"].taken, 7);
}

#[test]
fn a_replay_names_what_a_form_recharges() {
    let trial = shifter(2, "become = 'bear'").amend("bear", "name = 'Roar', recharge = 5").roll(&[5]);
    assert_eq!(trial.count("rolls 5 to recharge Roar"), 1);
}

#[test]
fn temporary_hit_points_that_a_form_did_not_lend_outlast_it() {
    let setup = shifter(2, "become = 'bear', lends_hp = true, rounds = 1").creature("druid", "start.temp_hp = 40");
    assert_eq!(setup.roll(&[])["druid"].temp_hp, 40);
}

#[test]
fn a_form_too_large_for_its_corridor_reaches_through_no_wall() {
    let setup = shifter(2, "become = 'bear'").creature("bear", "size = 'huge'").amend("bear", "reach = 5");
    let setup = setup.field("map = \"1....\\n#####\\n2....\\n.....\"").creature("mark", ROOTED);
    assert_eq!(setup.roll(&[])["mark"].taken, 0);
}
