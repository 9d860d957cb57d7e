//! Creatures that actions bring in.

use super::{ROOTED, with_a, zap};
use crate::support::{self, Setup};

fn summoner(rounds: u16, keys: &str) -> Setup {
    with_a(Setup::gridless(rounds), "imp", 5, &zap(3)).red("mage", "").does_with("name = 'Call'", keys).blue("mark", "")
}

#[test]
fn they_act_right_after_their_summoner_who_has_the_credit() {
    let trial = summoner(2, "uses = 1, summon.imp = 2").roll(&[]);
    assert_eq!((trial["mark"].taken, trial["mage"].dealt), (12, 12));
    let turn = |name| trial.story.find(name).unwrap();
    assert!(turn("mage (") < turn("imp #1 (") && turn("imp #2 (") < turn("mark ("));
}

#[test]
fn they_keep_no_side_in_the_fight_and_their_loss_is_no_death() {
    let trial = summoner(3, "uses = 1, summon.imp = 2").gives("mark", &zap(100)).twos();
    assert_eq!((trial.winner.as_deref(), trial.rounds), (Some("blue"), 1));

    let setup = summoner(2, "uses = 1, summon.imp = 2").gives("mark", &zap(5)).orders("blue", "target = 'weakest'");
    let results = support::run(&setup.to_string(), 2);
    assert_eq!(support::mean(&results, "sides.blue.members.mark.damage_dealt"), 10.0);
    assert_eq!(support::mean(&results, "sides.red.any_death"), 0.0);
}

#[test]
fn they_vanish_with_concentration_or_when_their_time_is_up() {
    let trial = summoner(3, "uses = 1, concentration = true, summon.imp = 1").gives("mark", &zap(1)).roll(&[9]);
    assert_eq!((trial["mark"].taken, trial.count("imp vanishes")), (3, 1));
    assert_eq!(summoner(5, "uses = 1, summon.imp = 1, summoned.rounds = 2").roll(&[])["mark"].taken, 6);
}

#[test]
fn a_summoner_keeps_no_more_than_its_most() {
    assert_eq!(summoner(4, "summon.imp = 1, summoned.most = 2").roll(&[])["mark"].taken, 3 + 6 + 6 + 6);
}

#[test]
fn values_reach_the_summoned_stat_block() {
    let setup = summoner(1, "summon.imp = 1, summoned.values.power = 7").creature("imp", "values.power = 1");
    assert_eq!(setup.amend("imp", "damage = '{power} force'").roll(&[])["mark"].taken, 7);
}

#[test]
fn a_summons_that_summons_is_bounded() {
    let setup = summoner(20, "summon.imp = 100").gives("imp", "name = 'More', cost = 'bonus', summon.imp = 100");
    let setup =
        setup.gives("imp", "name = 'Burst', cost = 'free', on = 'self', kill = true").creature("mark", "hp = 1000000");
    let trial = setup.roll(&[]);
    // Each of the 200 places is filled once in each round.
    assert_eq!((trial.combatants.len(), trial["mark"].taken), (202, 20 * 200 * 3));
}

#[test]
fn values_that_never_settle_are_refused() {
    let setup = summoner(1, "summon.imp = 1").creature("imp", "values.n = 1");
    let setup = setup.gives("imp", "name = 'More', summon.imp = 1, summoned.values.n = '{n + 1}'");
    assert!(support::error(&setup.to_string()).contains("the limit is 500 different forms and summoned creatures"));
}

#[test]
fn with_a_range_a_fighter_appears_beside_the_enemy() {
    let setup = with_a(Setup::gridless(1).apart(60), "wolf", 5, "damage = '4 piercing'").creature("wolf", ROOTED);
    let taken = |keys| setup.clone().red("mage", ROOTED).does(keys).blue("mark", ROOTED).roll(&[])["mark"].taken;
    assert_eq!((taken("summon.wolf = 1, range = 60"), taken("summon.wolf = 1")), (4, 0));
}

#[test]
fn good_play_summons_what_is_worth_more_than_an_attack() {
    let calls = |power| {
        let setup = summoner(1, "uses = 1, summon.imp = 1").gives("mage", &zap(12)).amend("imp", power);
        setup.at_their_best().roll(&[]).count("uses Call")
    };
    assert_eq!((calls("damage = '20 force'"), calls("damage = '1 force'")), (1, 0));
}

#[test]
fn none_is_left_for_the_next_fight() {
    let setup = summoner(1, "uses = 1, summon.imp = 1").creature("mark", "hp = 3").add("green", "next", "hp = 9");
    assert_eq!(setup.stage("fight = ['red', 'blue']").stage("fight = ['red', 'green']").twos()["next"].taken, 0);
}

#[test]
fn they_share_the_traits_of_their_side_and_none_of_its_other_keys() {
    let setup = summoner(1, "summon.imp = 1").set("side.red.everyone", "hp = 7, trait = [{ ac = 3 }]");
    let trial = setup.roll(&[]);
    assert_eq!((trial["imp #1"].ac, trial["imp #1"].hp, trial["mage"].hp), (13, 5, 7));
}

#[test]
fn sides_that_could_fill_every_place_get_half_each() {
    let kinds = || (0..10).map(|kind| format!("imp{kind}"));
    let summons = kinds().map(|kind| format!("summon.{kind} = 100")).collect::<Vec<_>>().join(", ");
    let setup = kinds().fold(Setup::gridless(1), |setup, kind| with_a(setup, &kind, 5, &zap(1)));
    let encounter =
        &support::plan(&setup.red("mage", "").does(&summons).blue("witch", "").does(&summons).to_string()).encounter;
    let places = |side: usize| {
        let members = encounter.members.iter().filter(|member| member.side.index() == side && member.calling.is_some());
        members.map(|member| member.count).sum::<u32>()
    };
    assert_eq!((places(0), places(1)), (1000, 1000));
}

#[test]
fn they_follow_their_summoner_back_to_its_side() {
    let rule =
        "uses = 1, when = 'target brooding', inflict = [{ features = ['controlled'], until = 'source-turn-start' }]";
    let setup = with_a(Setup::gridless(3), "imp", 5, &zap(3)).red("witch", "").does(rule);
    let setup = setup.blue("mage", "trait = [{ name = 'brooding' }]").does("uses = 1, summon.imp = 1").blue("pal", "");
    let trial = setup.orders("blue", "target = 'first'").roll(&[]);
    // It strikes for the witch in the round of its calling, and against her in the other two.
    assert_eq!((trial["mage"].taken + trial["pal"].taken, trial["witch"].taken), (3, 6));
}

#[test]
fn what_splits_from_a_summoned_creature_keeps_no_side_in_the_fight() {
    let split = "name = 'Split', trigger = 'damaged', on = 'self', summon.blob = 1, summoned.split = true";
    let setup = with_a(Setup::gridless(3), "blob", 40, split).creature("blob", "type = 'ooze'");
    let setup = setup.red("mage", "").does("uses = 1, summon.blob = 1").blue("mark", "");
    let setup = setup.does("uses = 1, when = 'target ooze', damage = '1 force'");
    let trial = setup.does("when = 'not target ooze', kill = true").roll(&[]);
    assert_eq!((trial.winner.as_deref(), trial.rounds, trial.count("uses Split")), (Some("blue"), 2, 1));
}
