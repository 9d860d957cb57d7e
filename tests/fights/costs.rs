//! What actions cost, what limits them, multiattack, and spells.

use super::{setup::*, support::Setup};

/// The damage that a hero with these keys and actions deals to a mark.
fn dealt(setup: Setup, keys: &str, actions: &[&str], faces: &[u16]) -> u64 {
    let hero = actions.iter().fold(setup.red("hero", keys), |setup, action| setup.does(action));
    hero.blue("mark", "hp = 10000").roll(faces)["mark"].taken
}

fn pokes(rounds: u16, keys: &str, faces: &[u16]) -> u64 {
    dealt(gridless(rounds), "", &[&format!("{POKE}, {keys}")], faces)
}

#[test]
fn a_turn_has_an_action_a_bonus_action_and_each_extra_or_free_action_once() {
    let twice = |cost| [format!("cost = '{cost}', damage = '1 fire'"), format!("cost = '{cost}', damage = '10 fire'")];
    for (cost, total) in [("action", 1), ("bonus", 1), ("extra", 11), ("free", 11), ("part", 0)] {
        assert_eq!(dealt(gridless(1), "", &twice(cost).each_ref().map(String::as_str), &[]), total, "{cost}");
    }
}

#[test]
fn uses_run_out() {
    assert_eq!(pokes(5, "uses = 2", &[]), 2);
    assert_eq!(pokes(5, "uses = 1, per = 'round'", &[]), 5);
}

#[test]
fn uses_come_back_with_their_own_kind_of_pause() {
    for (per, rest, total) in [
        ("day", "rest = 'short'", 1),
        ("day", "rest = 'long'", 2),
        ("short-rest", "hours = 1", 1),
        ("short-rest", "rest = 'short'", 2),
        ("fight", "hours = 0", 2),
    ] {
        let day =
            gridless(3).with("side.green.members.rat = 1").with("creature.rat = { hp = 1, fixed_initiative = 0 }");
        let day =
            day.with(&format!("stage = [{{ fight = ['red', 'green'] }}, {{ {rest} }}, {{ fight = ['red', 'blue'] }}]"));
        let trial = day.red("hero", "").does_with(POKE, &format!("uses = 1, per = '{per}'")).blue("mark", "").roll(&[]);
        assert_eq!(trial["hero"].dealt, total, "{per}, {rest}");
    }
}

#[test]
fn a_spent_action_recharges_on_its_number() {
    assert_eq!(pokes(4, "recharge = 5", &[4, 5, 1]), 2);
}

#[test]
fn actions_draw_on_a_shared_pool_that_can_be_restored() {
    let (pool, flurry) = ("pools.focus.size = 5", "damage = '1 fire', spend.focus = 2");
    assert_eq!(dealt(gridless(5), pool, &[flurry], &[]), 2);
    assert_eq!(dealt(gridless(5), pool, &[flurry, "on = 'self', uses = 1, restore.focus = 1"], &[]), 3);
    assert_eq!(dealt(gridless(3), "pools.focus = { size = 2, recharge = 6 }", &[flurry], &[5, 6]), 2);
}

#[test]
fn a_legendary_creature_acts_after_the_turns_of_others_while_it_has_uses() {
    for (cost, total) in [(1, 3), (2, 1)] {
        let dragon = gridless(1).red("dragon", "legendary_actions = 3");
        let dragon = dragon.does_with(POKE, &format!("cost = 'legendary', legendary_cost = {cost}"));
        assert_eq!(dragon.blue("mark", "").copies(5).roll(&[])["dragon"].dealt, total);
    }
    let tail = format!("{POKE}, cost = 'legendary'");
    assert_eq!(dealt(gridless(4), "legendary_actions = 1", &[&tail], &[]), 4, "they come back each round");
    assert_eq!(dealt(gridless(4), "legendary_actions = 1, start.conditions = ['stunned']", &[&tail], &[]), 0);
}

#[test]
fn legendary_resistance_turns_failed_saves_until_it_is_spent() {
    let hold = "save = { ability = 'wis', dc = 15 }, inflict = ['poisoned']";
    let fight = |rounds| gridless(rounds).red("mage", "").does(hold).blue("dragon", "legendary_resistance = 1");
    assert!(!fight(2).roll(&[15, 1])["dragon"].has("poisoned"));
    assert!(fight(2).roll(&[1, 1])["dragon"].has("poisoned"));
}

/// Whether a dragon of 100 hit points spends Legendary Resistance on failing a DC 15 save by 3.
fn resists(keys: &str, effects: &str) -> bool {
    let mage = gridless(1).red("mage", "").does(&format!("save = {{ ability = 'dex', dc = 15 }}, {effects}"));
    mage.blue("dragon", "legendary_resistance = 1").creature("dragon", keys).roll(&[12]).count("Legendary Resistance")
        > 0
}

#[test]
fn legendary_resistance_is_spent_on_an_effect_that_would_take_hold_and_matter() {
    for (effects, is_spent) in [
        ("inflict = [{ condition = 'stunned', rounds = 1 }]", true),
        ("inflict = [{ disadvantage = ['attack'], rounds = 10 }]", true),
        ("inflict = [{ disadvantage = ['attack'], rounds = 1 }]", false),
        ("inflict = [{ ongoing = '30 acid', rounds = 1 }]", true),
        ("inflict = ['prone'], push = 10", false),
        ("inflict = [{ condition = 'prone', deny = ['action'] }]", true),
        ("cure = ['invisible', 'concentration']", false),
        ("rider = [{ inflict = ['poisoned'], when = 'failed by 3' }]", true),
        ("rider = [{ inflict = ['poisoned'], when = 'failed by 4' }]", false),
        ("rider = [{ inflict = ['poisoned'], when = 'target undead' }]", false),
        ("rider = [{ inflict = ['poisoned'], after = 'avoided' }]", false),
    ] {
        assert_eq!(resists("", effects), is_spent, "{effects}");
    }
    assert!(!resists("immune = ['poisoned']", "inflict = ['poisoned']"));
}

#[test]
fn legendary_resistance_is_spent_on_damage_that_is_heavy_or_would_fell_it() {
    for (keys, effects, is_spent) in [
        ("", "damage = '24 fire'", false),
        ("", "damage = '24 fire', rider = [{ damage = '1 cold' }]", true),
        ("", "damage = '48 fire', on_success = 'half'", false),
        ("", "damage = '50 fire', on_success = 'half'", true),
        ("resist = ['fire']", "damage = '48 fire'", false),
        ("start.hp = 10", "damage = '10 fire'", true),
        ("start.hp = 10", "damage = '20 fire', on_success = 'half'", false),
        ("start.hp = 10, trait = [{ features = ['evasion'] }]", "damage = '20 fire', on_success = 'half'", true),
    ] {
        assert_eq!(resists(keys, effects), is_spent, "{keys}, {effects}");
    }
}

#[test]
fn times_picks_a_fresh_target_and_targets_picks_different_ones() {
    let trial =
        gridless(1).red("hero", "").does_with(POKE, "times = 3").blue("rat", "hp = 1").blue("mark", "").roll(&[]);
    assert_eq!((trial["rat"].taken, trial["mark"].taken), (1, 2));
    let trial = gridless(1).red("hero", "").does_with(POKE, "targets = 2").blue("mark", "").copies(3).roll(&[]);
    assert_eq!(["mark #1", "mark #2", "mark #3"].map(|name| trial[name].taken), [1, 1, 0]);
}

#[test]
fn a_multiattack_uses_its_parts_and_skips_those_that_are_spent() {
    let (claw, bite) = ("name = 'Claw', damage = '1 slashing'", "name = 'Bite', damage = '10 piercing', uses = 1");
    for (parts, total) in [("'2 claw', 'bite'", 14), ("'bite or claw'", 11), ("'3 any attack'", 6)] {
        assert_eq!(dealt(gridless(2), "", &[&format!("use = [{parts}]"), claw, bite], &[]), total, "{parts}");
    }
    assert_eq!(dealt(gridless(1), "", &["damage = '100 fire', use = ['claw']", claw], &[]), 101);
}

const CASTER: &str = "spellcasting = { ability = 'int', dc = 14, attack = 6, slots = [1, 1] }";

#[test]
fn a_spell_takes_the_lowest_slot_left() {
    let book = gridless(1).with("spell.zap = { level = 1, range = 60, damage = '1 force' }");
    let trial = book.red("mage", &format!("{CASTER}, spells = ['zap']")).blue("mark", "").roll(&[]);
    assert_eq!((trial["mage"].left("slot-1"), trial["mage"].left("slot-2")), (0, 1));
}

#[test]
fn a_spell_grows_with_its_slot() {
    let book = gridless(5).with("spell.zap = { level = 1, range = 60, damage = '{10 * slot} force' }");
    assert_eq!(dealt(book.clone(), &format!("{CASTER}, spells = ['zap']"), &[], &[]), 30);
    assert_eq!(dealt(book, CASTER, &["cast = 'zap', level = 4, uses = 1"], &[]), 40);
}

#[test]
fn a_creature_spends_one_slot_a_turn() {
    let book = gridless(1).with("spell.zap = { level = 1, range = 60, damage = '1 force' }");
    let book = book.with("spell.flick = { level = 1, cost = 'bonus', range = 60, damage = '1 force' }");
    assert_eq!(dealt(book, &format!("{CASTER}, spells = ['zap', 'flick']"), &[], &[]), 1);
}

#[test]
fn the_muted_cannot_cast_what_needs_speech() {
    let spells = ["spell = true, verbal = true, damage = '10 force'", "spell = true, damage = '1 force'"];
    assert_eq!(dealt(gridless(1), &starts("muted"), &spells, &[]), 1);
}

const CURSE: &str = "name = 'Curse', uses = 1, concentration = true, inflict = ['poisoned']";

#[test]
fn damage_tests_concentration_against_ten_or_half_of_it() {
    for (damage, face, holds) in [(4, 10, true), (4, 9, false), (31, 15, true), (31, 14, false)] {
        let foe = gridless(1).red("mage", "").does(CURSE).blue("foe", "").does(&format!("damage = '{damage} fire'"));
        assert_eq!(foe.roll(&[face])["foe"].has("poisoned"), holds, "{damage} damage, a {face}");
    }
}

#[test]
fn concentration_ends_with_a_second_spell_incapacity_or_a_cure() {
    let trial = gridless(2).red("mage", "").does(CURSE).does("concentration = true, inflict = ['deafened']");
    assert_eq!(trial.blue("foe", "").roll(&[])["foe"].conditions, ["deafened"]);
    for answer in ["inflict = ['stunned']", "cure = ['concentration']"] {
        assert!(!gridless(1).red("mage", "").does(CURSE).blue("foe", "").does(answer).roll(&[])["foe"].has("poisoned"));
    }
}

#[test]
fn the_surprised_roll_initiative_with_disadvantage() {
    let scenario = "max_rounds = 1\nfield.grid = false\nrules.npc_death = 'instant'
        creature.duellist = { hp = 1, action = [{ damage = '1 fire' }] }
        side.red = { members.duellist = 1, surprised = true }\nside.blue.members.duellist = 1";
    assert_eq!(super::support::scripted(scenario, &[20, 5, 6]).winner.as_deref(), Some("blue"));
}

#[test]
fn each_copy_rolls_its_own_hit_points() {
    let trial = gridless(1).red("orc", "hit_dice = '2d8+2'").copies(2).orders("red", "roll_hp = true").blue("mark", "");
    let trial = trial.roll(&[1, 2, 8, 7]);
    assert_eq!((trial["orc #1"].max_hp, trial["orc #2"].max_hp), (5, 17));
}

#[test]
fn reinforcements_act_from_their_round_and_keep_a_side_in_the_fight() {
    for ground in [gridless(5), open(5, 5)] {
        let wolf =
            ground.with("creature.wolf = { hp = 100, fixed_initiative = 0, action = [{ damage = '1 piercing' }] }");
        let wolf = wolf.orders("blue", "reinforcements = [{ round = 3, members.wolf = 1 }]");
        let trial = wolf.red("hero", "").does(POKE).blue("rat", "hp = 1").roll(&[]);
        assert_eq!((trial["wolf"].dealt, trial.winner), (3, None));
    }
}
