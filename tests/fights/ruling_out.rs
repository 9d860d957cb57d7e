//! `best` passes over some options. The one that is worth most must never be among them.

use bloodied::combat::Life;

use super::{setup::*, support::Setup};

const CLEAVE: &str = "name = 'Cleave', damage = '10 slashing'";
const MAUL: &str = "damage = '30 bludgeoning'";

fn hero() -> Setup {
    gridless(1).orders("red", "").red("hero", "").does(CLEAVE)
}

#[test]
fn a_weaker_attack_is_taken_where_it_finds_a_weakness() {
    let taken = |mark| hero().does("damage = '8 fire'").blue("mark", mark).roll(&[])["mark"].taken;
    assert_eq!((taken(""), taken("vulnerable = ['fire']"), taken("resist = ['slashing']")), (10, 12, 8));
}

#[test]
fn a_feeble_attack_is_taken_for_what_it_inflicts() {
    let trial = hero().does("damage = '1 cold', inflict = ['paralyzed']").blue("ogre", "").does(MAUL).roll(&[]);
    assert_eq!((trial["ogre"].taken, trial["hero"].taken), (1, 0));
}

#[test]
fn a_feeble_attack_is_taken_to_fell_an_enemy_that_only_it_can_reach() {
    let hero = map(1, "12....2").red("hero", ROOTED).does(CLEAVE).does("range = 60, damage = '2 fire'");
    let trial = hero.blue("wall", ROOTED).blue("ogre", "speed = 0, start.hp = 2").does(MAUL).roll(&[]);
    assert_eq!((trial["ogre"].life, trial["wall"].taken), (Life::Dead, 0));
}

#[test]
fn an_action_for_one_type_of_enemy_is_weighed_whenever_one_is_there() {
    let taken = |guard: &str, mark: &str| {
        let hero = hero().does(&format!("when = '{guard}', damage = '20 radiant'"));
        hero.blue("mark", mark).roll(&[])["mark"].taken
    };
    assert_eq!((taken("target undead", "type = 'undead'"), taken("target undead", "")), (20, 10));
    assert_eq!((taken("not target undead", "type = 'undead'"), taken("not target undead", "")), (10, 20));
    let either = "target undead or target bloodied";
    assert_eq!((taken(either, "start.hp = 50"), taken(either, "")), (20, 10));
}

#[test]
fn a_cure_is_weighed_once_a_friend_needs_it() {
    let priest = hero().does("name = 'Free', on = 'ally', cure = ['paralyzed']");
    let cures = |friend| priest.clone().red("friend", friend).does(MAUL).blue("mark", "").roll(&[]).count("uses Free");
    assert_eq!((cures(""), cures("start.conditions = ['paralyzed']")), (0, 1));
}

#[test]
fn a_routine_weighs_its_weapons_again_for_a_new_target() {
    let hero = hero().does("name = 'Burn', damage = '8 fire'").does("name = 'Both', use = ['2 Cleave or Burn']");
    let trial = hero.blue("frail", "start.hp = 10").does(MAUL).blue("stony", "resist = ['slashing']").roll(&[]);
    assert_eq!((trial["frail"].life, trial["stony"].taken), (Life::Dead, 8));
}

#[test]
fn in_a_large_battle_a_bleeding_friend_nearby_is_noticed() {
    let medic = open(1, 500).orders("red", "first_aid = 'always'").red("medic", "healers_kit = 1, speed = 0");
    let fight = medic.red("hurt", "speed = 0, start = { bleed_stacks = 5, conditions = ['bleeding'] }");
    let trial = fight.red("crowd", ROOTED).copies(40).blue("mark", ROOTED).roll(&[]);
    assert_eq!((trial["hurt"].has("bleeding"), trial["hurt"].taken), (false, 0));
}

#[test]
fn a_later_step_of_a_routine_is_weighed_though_it_could_repeat_the_one_before() {
    let hero = hero().does("name = 'Claw', attack = 0, damage = '1 slashing', cost = 'part'");
    let hero = hero.does("name = 'Bite', attack = 0, damage = '30 piercing', cost = 'part'");
    let trial = hero.does("use = ['Claw', 'Claw or Bite']").blue("mark", "").roll(&[15, 15]);
    assert_eq!(trial["mark"].taken, 31);
}

#[test]
fn a_save_that_cannot_be_made_is_preferred_to_a_heavier_blow_that_may_miss() {
    let hero = gridless(1).orders("red", "").red("hero", "").does("attack = 0, damage = '35 bludgeoning'");
    let hero = hero.does("save = { ability = 'dex', dc = 11 }, damage = '30 fire'");
    let trial = hero.blue("mark", "ac = 18, saves.dex = 9, start.conditions = ['stunned']").roll(&[]);
    assert_eq!(trial["mark"].taken, 30);
}

#[test]
fn a_weakness_that_an_effect_gives_is_found_too() {
    let hexer = gridless(1).red("hexer", "").does("inflict = [{ name = 'oiled', vulnerable = ['fire'] }]");
    let hero = hexer.orders("red", "").red("hero", "").does(CLEAVE).does("damage = '8 fire'");
    assert_eq!(hero.blue("mark", "").roll(&[])["mark"].taken, 12);
}

#[test]
fn healing_for_many_that_is_spent_on_the_bloodied_reaches_the_scratched_as_well() {
    let priest = hero().does("on = 'ally', targets = 3, heal = 40, uses = 1");
    let trial = priest.red("bloodied", "start.hp = 10").red("scratched", "start.hp = 70").blue("mark", "").roll(&[]);
    assert_eq!((trial["bloodied"].hp, trial["scratched"].hp), (50, 100));
}

#[test]
fn a_higher_slot_finds_its_own_target_where_the_lowest_was_ruled_out() {
    let mage = hero().with("spell.burn = { level = 1, range = 60, damage = '{6 * slot} fire' }");
    let mage = mage.red("mage", "spellcasting = { ability = 'int', slots = [1, 0, 0, 0, 1] }, spells = ['burn']");
    let trial = mage.does(CLEAVE).blue("imp", "immune = ['fire']").does(MAUL).blue("mark", "").does(MAUL).roll(&[]);
    assert_eq!((trial["mage"].dealt, trial["mark"].taken), (30, 30));
}

#[test]
fn a_higher_slot_is_not_spent_on_friends_who_could_not_have_the_spell() {
    let ward = "level = 1, on = 'ally', targets = '{slot}', when = 'target undead', inflict = [{ ac = 5, worth = 20 }]";
    let fight = hero().copies(3).with(&format!("spell.ward = {{ {ward} }}")).red("ghost", "type = 'undead'");
    let priest = fight.red("priest", "spellcasting = { ability = 'wis', slots = [1, 1, 1] }, spells = ['ward']");
    let trial = priest.blue("mark", "").roll(&[]);
    assert_eq!((trial.count("casts"), trial.count("(level 1)")), (1, 1), "{}", trial.story);
}

#[test]
fn what_a_badly_failed_save_brings_is_counted() {
    let sting = "save = { ability = 'con', dc = 40 }, damage = '1 poison', rider = [{ when = 'failed by 5', damage = '20 poison' }]";
    assert_eq!(hero().does(sting).blue("mark", "").roll(&[10])["mark"].taken, 21);
}

#[test]
fn a_lower_slot_that_banishes_is_weighed_though_a_higher_would_leave_nobody_to_fight() {
    let exile = "level = 1, range = 60, targets = '{slot}', inflict = [{ condition = 'incapacitated', features = ['banished'] }]";
    let mage = gridless(1).orders("red", "").with(&format!("spell.exile = {{ {exile} }}"));
    let mage = mage.red("mage", "spellcasting = { ability = 'int', slots = [1, 1] }, spells = ['exile']").does(POKE);
    assert_eq!(mage.blue("giant", "").copies(2).does(MAUL).roll(&[]).count("(level 1)"), 1);
}
