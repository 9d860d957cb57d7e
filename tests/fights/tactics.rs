//! What creatures choose to do.

use bloodied::combat::Life;

use super::{setup::*, support::Setup};

fn best(rounds: u16) -> Setup {
    gridless(rounds).orders("red", "")
}

#[test]
fn best_weighs_an_action_against_the_actual_target() {
    let choice = |mark: &str, faces: &[u16]| {
        let hero = best(1).red("hero", "").does(SWORD).does("save = { ability = 'dex', dc = 12 }, damage = '11 fire'");
        hero.blue("mark", mark).roll(faces)["mark"].taken
    };
    assert_eq!(choice("ac = 20", &[1]), 11);
    assert_eq!(choice("saves.dex = 9", &[19]), 10);
    assert_eq!(choice("resist = ['fire']", &[19]), 10);
}

#[test]
fn best_uses_an_area_on_a_crowd_and_not_through_a_friend() {
    let mage =
        |rows| map(1, rows).red("friend", ROOTED).red("mage", ROOTED).does("area.line = 60, damage = '4 lightning'");
    let dealt =
        |rows| mage(rows).does("range = 60, damage = '6 force'").blue("mark", ROOTED).copies(2).roll(&[])["mage"].dealt;
    assert_eq!((dealt("1...22/...1.."), dealt("1..122")), (8, 6));
}

#[test]
fn best_focuses_fire_on_the_hurt_and_the_dangerous() {
    let heroes = best(1).red("hero", "").copies(2).does("damage = '10 fire'");
    let trial = heroes.clone().blue("fresh", "").does(POKE).blue("hurt", "start.hp = 30").does(POKE).roll(&[]);
    assert_eq!(trial["hurt"].taken, 20);
    let trial = heroes.blue("meek", "").does(POKE).blue("fierce", "").does("damage = '20 fire'").roll(&[]);
    assert_eq!(trial["fierce"].taken, 20);
}

#[test]
fn best_heals_the_fallen_but_not_a_scratch() {
    let priest = best(1).red("priest", "").does("damage = '5 fire'").does("on = 'ally', heal = 5, uses = 1");
    assert_eq!(priest.clone().red("friend", "kind = 'pc', start.hp = 0").blue("mark", "").roll(&[])["friend"].hp, 5);
    assert_eq!(priest.red("friend", "start.hp = 90").blue("mark", "").roll(&[])["mark"].taken, 5);
}

#[test]
fn best_stops_bleeding_only_when_it_threatens_a_life() {
    let pokes = |stacks: u16| {
        let keys = format!("healers_kit = 1, start = {{ bleed_stacks = {stacks}, conditions = ['bleeding'] }}");
        best(1).red("hero", &keys).does("damage = '8 fire'").blue("mark", "").roll(&[])["mark"].taken
    };
    assert_eq!((pokes(10), pokes(15)), (8, 0));
}

#[test]
fn best_does_not_recast_what_is_running() {
    let mage = best(3).red("mage", "").does(POKE).does("name = 'Hold', inflict = ['paralyzed']");
    let trial = mage.blue("ogre", "").does("damage = '20 bludgeoning'").roll(&[]);
    assert_eq!((trial.count("uses Hold"), trial["ogre"].taken), (1, 2));
}

#[test]
fn best_follows_a_stated_worth() {
    let hexes = |worth: u16| {
        let mage = best(1).red("mage", "").does("damage = '5 fire'");
        mage.does(&format!("inflict = [{{ name = 'doomed', worth = {worth} }}]")).blue("mark", "").roll(&[])["mark"]
            .has("doomed")
    };
    assert!(hexes(20) && !hexes(0));
}

#[test]
fn an_archer_keeps_out_of_a_brutes_reach() {
    let trial = open(1, 30).red("archer", "").does(DART).blue("brute", "speed = 25").does(POKE).roll(&[]);
    assert_eq!((trial["archer"].taken, trial["brute"].taken), (0, 1));
}

#[test]
fn best_finishes_off_an_enemy_that_is_nearly_down() {
    let hero = best(1).red("hero", "").does("damage = '11 slashing'").blue("fresh", "").does("damage = '8 fire'");
    assert_eq!(hero.blue("reeling", "start.hp = 1").does("damage = '8 fire'").roll(&[])["reeling"].hp, 0);
}

#[test]
fn best_does_not_banish_the_last_enemy() {
    let banishes = |ogres| {
        let mage = best(1).red("mage", "").does(POKE).does("name = 'Banish', inflict = [{ features = ['banished'] }]");
        mage.blue("ogre", "").copies(ogres).does("damage = '20 fire'").roll(&[]).count("uses Banish")
    };
    assert_eq!((banishes(1), banishes(2)), (0, 1));
}

#[test]
fn best_steps_inside_a_long_reach_rather_than_throw_something_weaker() {
    let hero = open(1, 10)
        .red("hero", "stance = 'melee'")
        .does("damage = '10 slashing'")
        .does("range = 30, damage = '8 piercing'");
    assert_eq!(hero.blue("giant", "").does_with(POKE, "reach = 10").roll(&[])["giant"].taken, 10);
}

#[test]
fn nobody_gives_up_its_speed_to_aim_at_a_wall() {
    let aim = "cost = 'bonus', on = 'self', inflict = [{ advantage = ['attack'], features = ['no-speed'], until = 'this-turn-end' }]";
    let rogue =
        map(3, "1#2/.#./.#./.#./.#./.#./.#./...").red("rogue", "").does("range = 60, damage = '10 piercing'").does(aim);
    assert!(rogue.blue("mark", "").roll(&[])["mark"].taken > 0);
}

#[test]
fn wise_aid_in_a_fight_is_for_heroes_rather_than_extras() {
    let life = |kind: &str, faces: &[u16]| {
        let fight = Setup::default().with("max_rounds = 1\nfield.grid = false").orders("red", "");
        let medic = fight.red("medic", "healers_kit = 1").does("damage = '12 fire'");
        let friend = medic.red("friend", &format!("kind = '{kind}', hp = 20, start = {{ hp = 0, exhaustion = 5 }}"));
        friend.blue("mark", "").roll(faces)["friend"].life
    };
    assert_eq!(life("pc", &[]), Life::Stable);
    assert!(matches!(life("npc", &[19]), Life::Dying { .. }));
}

#[test]
fn a_list_is_a_priority_list_with_guards() {
    let priest = gridless(3).red("priest", "").does("on = 'ally', heal = 10, when = 'target bloodied'").does(POKE);
    let trial = priest.red("friend", "start.hp = 35").blue("mark", "").roll(&[]);
    assert_eq!((trial["friend"].hp, trial["mark"].taken), (55, 1));
}

#[test]
fn a_side_can_be_told_whom_to_target() {
    for (target, victim) in [("first", "big"), ("weakest", "small")] {
        for ground in [gridless(1), open(1, 30)] {
            let hero = ground.orders("red", &format!("target = '{target}'")).red("hero", "").does(DART);
            assert_eq!(hero.blue("big", "").blue("small", "hp = 50").roll(&[])[victim].taken, 1, "{target}");
        }
    }
}

#[test]
fn the_downed_are_targets_only_on_request() {
    let life = |orders, faces: &[u16]| {
        let hero = gridless(1).orders("red", orders).red("hero", "").does_with(POKE, "times = 3");
        hero.blue("fallen", "kind = 'pc', start.hp = 0").blue("mark", "").roll(faces)["fallen"].life
    };
    assert_eq!(life("target = 'first', finish_downed = true", &[]), Life::Dead);
    assert!(matches!(life("target = 'first'", &[10]), Life::Dying { failures: 0, .. }));
}

#[test]
fn a_medic_walks_to_the_dying() {
    let medic = map(1, "1...1......2").orders("red", "first_aid = 'always'").red("medic", "healers_kit = 1").does(DART);
    let trial = medic.red("friend", "kind = 'pc', start.hp = 0, stance = 'ranged'").blue("mark", "").roll(&[]);
    assert_eq!((trial["friend"].life, feet_between(&trial["medic"], &trial["friend"])), (Life::Stable, 5));
}

#[test]
fn a_paced_side_keeps_something_for_the_next_fight() {
    for (pacing, first_fight) in [("paced", 2), ("all-in", 4)] {
        let day =
            gridless(6).with("side.green.members.rat = 1").with("creature.rat = { hp = 1, fixed_initiative = 0 }");
        let day = day.with("stage = [{ fight = ['red', 'blue'] }, { fight = ['red', 'green'] }]");
        let hero =
            day.orders("red", &format!("pacing = '{pacing}'")).red("hero", "").does("damage = '10 fire', uses = 4");
        let taken = hero.does("damage = '1 fire'").blue("mark", "").roll(&[])["mark"].taken;
        assert_eq!(taken, 10 * first_fight + (6 - first_fight), "{pacing}");
    }
}

#[test]
fn a_side_heals_its_own_between_fights() {
    let day = best(1).with("side.green.members.rat = 1").with("creature.rat = { hp = 99, fixed_initiative = 0 }");
    let day = day.with("stage = [{ fight = ['red', 'blue'] }, { fight = ['red', 'green'] }]");
    let priest = day.red("priest", "start.hp = 70").does("damage = '20 fire'").does("on = 'self', heal = 10");
    assert_eq!(priest.blue("mark", "hp = 1").roll(&[])["priest"].hp, 100);
}

#[test]
fn a_shaken_side_saves_once_each_or_flees() {
    let rout = |damage: u16| {
        let hero = gridless(2).orders("blue", "morale = { losses = 50, dc = 10 }").red("hero", "");
        hero.does(&format!("damage = '{damage} fire', uses = 1")).blue("bandit", "")
    };
    assert_eq!(rout(49).roll(&[]).winner, None);
    assert_eq!(rout(50).roll(&[10]).winner, None);
    let trial = rout(50).roll(&[9]);
    assert_eq!((trial["bandit"].fled, trial["bandit"].hp, trial.winner.as_deref()), (true, 50, Some("red")));
}

#[test]
fn fleeing_from_melee_draws_an_opportunity_attack() {
    let hero = open(1, 5).orders("blue", "morale.losses = 10").red("hero", "").does(SWORD);
    assert_eq!(hero.blue("bandit", "").roll(&[10, 9, 10])["bandit"].taken, 20);
}
