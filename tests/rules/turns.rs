//! Initiative, rolls, what a turn holds, and its order.

use bloodied::combat::{Event, Life};

use super::{
    bout::Bout,
    bout::*,
    support::{mean, run},
};

#[test]
fn initiative_adds_the_dexterity_modifier_or_the_given_bonus() {
    assert_eq!(initiative().d("abilities.dex = 15").totals(&[10]), [12]);
    assert_eq!(initiative().d("abilities.dex = 15, initiative = 7").totals(&[10]), [17]);
}

#[test]
fn every_copy_rolls_its_own_initiative_and_the_highest_goes_first() {
    let trial = initiative().set("side.blue.members", "d = 2").roll(&[3, 18]);
    let turns = trial.events.iter().filter_map(|event| if let Event::Turn { who } = event { Some(*who) } else { None });
    assert_eq!(turns.collect::<Vec<_>>(), ["a", "d #2", "b", "e", "d #1"].map(|name| trial[name].id));
}

#[test]
fn ties_are_broken_at_random() {
    let duel = blow("100 fire").d_alone().unset("side.red.members", "b").once("d", "damage = '100 fire'");
    let wins = mean(&run(&duel.d("fixed_initiative = 20").to_string(), 2_500), "sides.red.win");
    assert!((wins - 0.5).abs() < 4.5 * 0.01, "{wins}");
}

#[test]
fn an_attack_hits_when_it_meets_the_armor_class() {
    let fight = bout().gives("a", "attack = 4, damage = '1 fire'").d("ac = 15");
    assert_eq!((fight.roll(&[11])["d"].taken, fight.roll(&[10])["d"].taken), (1, 0));
}

#[test]
fn a_20_always_hits_and_a_1_always_misses() {
    assert_eq!(attack("").d("ac = 99").roll(&[20])["d"].taken, 1);
    assert_eq!(attack("").d("ac = 0").roll(&[1])["d"].taken, 0);
}

#[test]
fn a_20_or_a_1_is_nothing_special_on_a_save() {
    assert_eq!(save("dex").d("saves.dex = -11").roll(&[20])["d"].taken, 2);
    assert_eq!(save("dex").d("saves.dex = 9").roll(&[1])["d"].taken, 0);
}

#[test]
fn a_save_adds_the_modifier_or_the_given_bonus() {
    assert_eq!(save("con").d("abilities.con = 7").totals(&[10]), [8]);
    assert_eq!(save("con").d("abilities.con = 7, saves.con = 5").totals(&[10]), [15]);
}

#[test]
fn any_advantage_cancels_any_disadvantage() {
    let fight = attack("").a("start.conditions = ['poisoned', 'shocked', 'frightened']").d(&having("restrained"));
    assert_eq!(fight.totals(&[15]), [15]);
}

#[test]
fn with_an_attack_and_a_save_the_damage_comes_with_the_hit_and_the_save_is_against_the_rest() {
    let fight = attack("save = { ability = 'con', dc = 12 }, inflict = ['poisoned']");
    for (faces, damage, poisoned) in [(&[9][..], 0, false), (&[10, 12], 1, false), (&[10, 11], 1, true)] {
        let trial = fight.roll(faces);
        assert_eq!((trial["d"].taken, trial["d"].has("poisoned")), (damage, poisoned));
    }
}

#[test]
fn a_turn_has_one_action_one_bonus_action_and_each_extra_action_once() {
    let list = [("action", 1), ("action", 2), ("bonus", 4), ("bonus", 8), ("extra", 16)];
    let fight = list
        .iter()
        .fold(bout(), |fight, (cost, damage)| fight.gives("a", &format!("cost = '{cost}', damage = '{damage} fire'")));
    assert_eq!(fight.rounds(2).roll(&[])["d"].taken, 2 * (1 + 4 + 16));
}

#[test]
fn a_reaction_comes_back_at_the_start_of_its_owners_turn() {
    let fight = bout().gives("a", "damage = '1 fire', times = 3");
    let fight = fight.gives("d", "cost = 'reaction', trigger = 'damaged', damage = '5 fire'");
    assert_eq!(fight.rounds(2).roll(&[])["a"].taken, 10);
}

#[test]
fn a_list_moves_on_when_uses_run_out_and_all_its_times_are_one_use() {
    let fight = bout().gives("a", "damage = '10 fire', times = 2, uses = 2").gives("a", "damage = '1 fire'");
    assert_eq!(fight.rounds(3).roll(&[])["d"].taken, 41);
}

#[test]
fn the_tick_comes_before_the_death_save_and_one_that_kills_leaves_none_to_make() {
    assert_eq!(bout().d(DYING).d(&bleeding(5)).rounds(2).roll(&[9])["d"].life, Life::Dead);
}

#[test]
fn one_dropped_by_the_tick_makes_no_death_save_and_does_not_act() {
    let trial = bout().d(&bleeding(5)).d("start.hp = 5").gives("d", "damage = '1 fire'").roll(&[]);
    assert_eq!((trial["d"].life, trial["d"].exhaustion, trial["a"].taken), (Life::DYING, 1, 0));
}

#[test]
fn a_stable_creature_undone_by_the_tick_makes_no_death_save_that_turn() {
    let fight =
        bout().d(&bleeding(5)).d(DYING).e(FIRST).once("e", "on = 'ally', stabilize = true, when = 'target down'");
    assert_eq!(fight.roll(&[])["d"].life, Life::Dying { successes: 0, failures: 1 });
}

#[test]
fn the_death_save_comes_before_the_blackout_save() {
    let trial = bout().d("saves.con = 12, start = { hp = 0, intoxicated = 6 }").roll(&[20, 10]);
    assert_eq!((trial["d"].hp, trial["d"].intoxicated), (1, 5));
}

#[test]
fn each_attacks_damage_is_applied_before_the_next_picks_its_target() {
    let trial = bout().a(LAST).gives("a", "damage = '60 fire', times = 3").roll(&[]);
    assert_eq!((trial["d"].taken, trial["e"].taken), (120, 60));
}

#[test]
fn a_condition_from_one_attack_bears_on_the_next() {
    assert_eq!(attack("times = 2, inflict = ['restrained']").totals(&[10, 4, 15]), [10, 15]);
}

#[test]
fn repeated_saves_come_before_cowerings_save() {
    let fear = "{ condition = 'frightened', repeat_save = ['turn-end'], save = { ability = 'cha', dc = 10 } }";
    let fight = bout().once("a", &format!("inflict = [{fear}, 'cowering']")).d("saves.wis = 1");
    assert!(fight.roll(&[10])["d"].conditions.is_empty());
    assert_eq!(fight.totals(&[9, 3]), [9, 4]);
}

#[test]
fn cowerings_save_comes_before_durations_run_out() {
    let fight = bout().once("a", "inflict = [{ condition = 'frightened', rounds = 1 }, 'cowering']");
    assert!(fight.roll(&[1])["d"].conditions.is_empty());
}

#[test]
fn rounds_last_to_the_end_of_that_many_of_the_targets_turns() {
    let fight =
        bout().once("a", "inflict = [{ condition = 'stunned', rounds = 2 }]").gives("d", "damage = '1 fire'").rounds(5);
    assert_eq!(fight.roll(&[])["a"].taken, 3);
    assert_eq!(fight.clone().a(LAST).roll(&[])["a"].taken, 3);
    assert!(fight.a(LAST).rounds(2).roll(&[])["d"].has("stunned"));
}

#[test]
fn a_condition_with_no_duration_lasts_the_fight() {
    assert!(bout().once("a", "inflict = ['muted']").rounds(50).roll(&[])["d"].has("muted"));
}

#[test]
fn a_condition_from_two_sources_lasts_until_both_end() {
    let muted = |rounds: u32| format!("inflict = [{{ condition = 'muted', rounds = {rounds} }}]");
    assert!(bout().once("a", &muted(3)).once("b", &muted(1)).rounds(2).roll(&[])["d"].has("muted"));
}

#[test]
fn an_attack_made_before_losing_multiattack_is_the_one_attack() {
    let slows = "trigger = 'damaged', inflict = [{ name = 'slowed', deny = ['multiattack'] }]";
    assert_eq!(attack("times = 3").gives("d", slows).roll(&[15])["d"].taken, 1);
}
