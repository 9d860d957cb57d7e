//! Fighting for another, turns that are not chosen, blows that go astray, and spells that are stopped.

use super::{FAILS, ROOTED, zap};
use crate::support::Setup;

fn cursed(setup: Setup, effect: &str) -> Setup {
    setup.red("witch", ROOTED).does(&format!("name = 'Curse', uses = 1, range = 200, inflict = [{{ {effect} }}]"))
}

#[test]
fn a_controlled_creature_fights_for_its_controller_until_that_ends() {
    let setup = cursed(Setup::gridless(2), "features = ['controlled'], rounds = 1");
    let trial = setup.blue("knight", "").does(&zap(7)).blue("squire", "").roll(&[]);
    assert_eq!((trial["squire"].taken, trial["witch"].taken), (7, 7));
}

#[test]
fn it_stands_for_neither_side() {
    let setup = cursed(Setup::gridless(2), "features = ['controlled']").blue("knight", "");
    assert_eq!(setup.twos().winner.as_deref(), Some("red"));
    assert_eq!(setup.blue("squire", "").does(&zap(100)).twos().winner.as_deref(), Some("blue"));
}

#[test]
fn the_lured_walk_to_the_source_and_the_repelled_away() {
    let gap = |feature| {
        let trial = cursed(Setup::gridless(1).apart(40), feature).blue("sailor", "").roll(&[]);
        trial["sailor"].square.x - trial["witch"].square.x
    };
    assert_eq!((gap("features = ['lured']"), gap("features = ['repelled']")), (2, 14));
}

#[test]
fn a_wanderer_spends_its_movement_on_one_direction() {
    let trial = cursed(Setup::gridless(1).apart(40), "features = ['wandering']").blue("sailor", "").roll(&[]);
    assert_eq!(trial["witch"].square.y - trial["sailor"].square.y, 6);
}

#[test]
fn those_who_lash_out_or_go_berserk_strike_a_friend_beside_them() {
    let taken = |feature| {
        let setup =
            cursed(Setup::gridless(1).apart(100), feature).blue("brute", "").does("times = 2, damage = '4 force'");
        setup.blue("friend", ROOTED).roll(&[])["friend"].taken
    };
    assert_eq!((taken("features = ['lashing-out']"), taken("features = ['berserk']")), (4, 8));
}

#[test]
fn a_table_picks_one_rider_by_its_faces() {
    let table = "rider = [{ faces = 2, damage = '1 force' }, { faces = 1 }, { faces = 3, damage = '9 force' }]";
    let setup = Setup::gridless(1).red("witch", "").does(table).blue("mark", "");
    assert_eq!([2, 3, 4].map(|face| setup.roll(&[face])["mark"].taken), [1, 0, 9]);
}

#[test]
fn stacks_add_up_to_their_limit() {
    let setup = Setup::gridless(5).red("witch", "").does("inflict = [{ ac = -1, stacks = 3 }]").blue("mark", "");
    assert_eq!(setup.roll(&[])["mark"].ac, 7);
}

#[test]
fn an_effect_may_take_several_saves_to_settle() {
    let effect = "condition = 'restrained', save = { ability = 'con', dc = 10 }, repeat_save = ['turn-end'], saves_needed = 2, then = ['blinded']";
    let held = |faces| {
        let trial = cursed(Setup::gridless(3), effect).blue("mark", "").roll(faces);
        (trial["mark"].has("restrained"), trial["mark"].has("blinded"))
    };
    assert_eq!((held(&[15, 2, 15]), held(&[2, 15, 2])), ((false, false), (false, true)));
}

#[test]
fn damage_may_count_only_from_the_source_s_side() {
    let is_held = |side| {
        let setup = cursed(Setup::gridless(1), "condition = 'charmed', ends_on = ['side-damage']").blue("mark", "");
        setup.add(side, "archer", "hp = 9").does_with(&zap(1), "when = 'target charmed'").roll(&[])["mark"]
            .has("charmed")
    };
    assert_eq!((is_held("red"), is_held("green")), (false, true));
}

const COUNTER: &str = "name = 'No', trigger = 'enemy-spell', cost = 'reaction', range = 60, counter = true, uses = 1";

#[test]
fn a_cantrip_or_a_reaction_can_be_countered_though_good_play_saves_its_counter() {
    let setup = Setup::gridless(1).red("mage", "").does_with(&zap(5), "spell = true").blue("mark", "").does(COUNTER);
    assert_eq!((setup.roll(&[])["mark"].taken, setup.at_their_best().roll(&[])["mark"].taken), (0, 5));

    let setup = Setup::gridless(1).red("knight", "").does("attack = 0, damage = '5 force'").does(COUNTER);
    assert_eq!(setup.blue("mage", "").does("cast = 'shield'").roll(&[12])["mage"].taken, 5);
}

#[test]
fn a_counter_can_be_countered() {
    let setup = Setup::gridless(1)
        .red("mage", "")
        .does_with(&zap(5), "spell = true, level = 1")
        .does_with(COUNTER, "spell = true");
    assert_eq!(setup.blue("mark", "").does_with(COUNTER, "spell = true, level = 3").roll(&[])["mark"].taken, 5);
}

#[test]
fn good_play_walks_out_of_silence_before_it_casts() {
    let setup = Setup::gridless(1).apart(60).red("bard", ROOTED).does("cast = 'silence', uses = 1");
    let setup = setup.blue("mage", FAILS).does_with(&zap(5), "spell = true, verbal = true");
    assert_eq!((setup.twos()["bard"].taken, setup.orders("blue", "").twos()["bard"].taken), (0, 5));
}

#[test]
fn good_play_silences_a_caster_that_cannot_leave_and_darkens_only_what_it_can_see_through() {
    let casts = |spell: &str, own, theirs| {
        let setup =
            Setup::gridless(1).apart(60).red("bard", own).does(&format!("cast = '{spell}', uses = 1")).does(&zap(5));
        let setup =
            setup.blue("mage", theirs).creature("mage", "hp = 1000").does_with(&zap(30), "spell = true, verbal = true");
        setup.at_their_best().twos().count("bard casts")
    };
    assert_eq!((casts("silence", "", ROOTED), casts("silence", "", "stance = 'melee'")), (1, 0));
    assert_eq!((casts("darkness", "blindsight = 120", ROOTED), casts("darkness", "", ROOTED)), (1, 0));
}

#[test]
fn a_werewolfs_curse_turns_its_victim_in_a_later_fight() {
    let setup = Setup::gridless(1).red("victim", FAILS).creature("victim", "type = 'humanoid', ac = 1").does(&zap(80));
    let setup = setup.creature("victim", "fixed_initiative = -20").red("pal", "");
    let setup =
        setup.add("wolves", "cur", "extends = 'werewolf', hp = 1, action = [{ name = 'Multiattack', use = ['bite'] }]");
    let setup = setup.orders("wolves", "target = 'first'").add("ogres", "brute", "hp = 100").does(&zap(100));
    let setup =
        setup.orders("ogres", "target = 'first'").stage("fight = ['red', 'wolves']").stage("fight = ['red', 'ogres']");
    let trial = setup.twos();
    assert_eq!((trial.count("uses Lycanthropy"), trial["victim"].hp, trial["brute"].taken), (1, 10, 0));
}
