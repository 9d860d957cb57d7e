//! What an action does when it lands, and its riders.

use bloodied::combat::Life;

use super::{setup::*, support::Trial};

/// One use of an action by a hero at 50 hit points, on a mark with these keys.
fn once(action: &str, mark: &str, faces: &[u16]) -> Trial {
    gridless(1).red("hero", "start.hp = 50").does(action).blue("mark", mark).roll(faces)
}

fn taken(action: &str, faces: &[u16]) -> u64 {
    once(action, "", faces)["mark"].taken
}

/// One use of an action on a friend with these keys.
fn aided(action: &str, friend: &str, faces: &[u16]) -> Trial {
    let priest = gridless(1).red("priest", "pools.hands.size = 25");
    priest
        .does_with(action, "on = 'ally', when = 'target beast'")
        .red("friend", &format!("type = 'beast', {friend}"))
        .blue("mark", "")
        .roll(faces)
}

const DEX_10: &str = "save = { ability = 'dex', dc = 10 }";

#[test]
fn a_miss_or_a_save_leaves_nothing_or_half_of_the_damage_alone() {
    assert_eq!((taken(SWORD, &[10]), taken(SWORD, &[9])), (10, 0));
    for (roll, face) in [("attack = 0, on_miss = 'half'", 9), (&format!("{DEX_10}, on_success = 'half'"), 10)] {
        let trial = once(&format!("{roll}, damage = '9 fire', inflict = ['poisoned']"), "", &[face]);
        assert_eq!((trial["mark"].taken, trial["mark"].has("poisoned")), (4, false), "{roll}");
    }
}

#[test]
fn with_an_attack_and_a_save_the_damage_comes_with_the_hit() {
    for (face, poisoned) in [(9, true), (10, false)] {
        let trial = once(&format!("{SWORD}, {DEX_10}, inflict = ['poisoned']"), "", &[10, face]);
        assert_eq!((trial["mark"].taken, trial["mark"].has("poisoned")), (10, poisoned));
    }
}

#[test]
fn a_minimum_raises_low_faces() {
    assert_eq!(taken("damage = '2d6min3 slashing'", &[1, 5]), 8);
}

#[test]
fn an_attacks_ability_decides_what_hampers_it() {
    let weak = |weapon: &str| {
        gridless(1).red("hero", "trait = [{ disadvantage = ['str-attack'] }]").does(weapon).blue("mark", "")
    };
    assert_eq!(weak(SWORD).roll(&[10, 9])["mark"].taken, 0);
    assert_eq!(weak(BOW).roll(&[10])["mark"].taken, 10);
    assert_eq!(weak(&format!("{SWORD}, ability = 'dex'")).roll(&[10])["mark"].taken, 10);
}

#[test]
fn an_attack_has_advantage_under_its_guard() {
    let frenzy = format!("{SWORD}, advantage = 'target hurt'");
    assert_eq!((once(&frenzy, "start.hp = 99", &[1, 10])["mark"].taken, taken(&frenzy, &[1])), (10, 0));
}

#[test]
fn a_creature_that_saves_can_be_immune_from_then_on() {
    let moan = format!("{DEX_10}, damage = '1 psychic', immune_after_save = true");
    assert_eq!(gridless(5).red("ghost", "").does(&moan).blue("mark", "").roll(&[9, 10])["mark"].taken, 1);
}

#[test]
fn healing_temporary_hit_points_and_cures_reach_an_ally() {
    assert_eq!(aided("heal = '2d4+2'", "start.hp = 10", &[1, 4])["friend"].hp, 17);
    assert_eq!(aided("temp_hp = 5", "start.temp_hp = 9", &[])["friend"].temp_hp, 9);
    assert_eq!(aided("temp_hp = 5, replace_temp_hp = true", "start.temp_hp = 9", &[])["friend"].temp_hp, 5);
    assert!(!aided("cure = ['poisoned']", &starts("poisoned"), &[])["friend"].has("poisoned"));
    assert_eq!(aided("cure = ['exhaustion']", "start.exhaustion = 3", &[])["friend"].exhaustion, 2);
    assert_eq!(aided("cure = ['intoxicated']", "start.intoxicated = 3", &[])["friend"].intoxicated, 2);
}

#[test]
fn healing_from_a_pool_spends_only_what_is_needed() {
    for (hp, healed, left) in [(90, 100, 15), (10, 35, 0)] {
        let trial = aided("heal_from = 'hands'", &format!("start.hp = {hp}"), &[]);
        assert_eq!((trial["friend"].hp, trial["priest"].left("hands")), (healed, left));
    }
}

#[test]
fn the_dying_are_stabilized() {
    assert_eq!(aided("stabilize = true", "kind = 'pc', start.hp = 0", &[])["friend"].life, Life::Stable);
}

#[test]
fn the_dead_are_revived_after_any_check() {
    for (keys, faces, hp) in
        [("", &[][..], 1), ("heal = 7", &[], 7), ("revive_dc = 10", &[10], 1), ("revive_dc = 10", &[9], 0)]
    {
        let killer = gridless(1).blue("killer", "").does("kill = true").red("friend", "").red("priest", "");
        let trial = killer.does_with("on = 'ally', revive = true, uses = 1, when = 'target hp = 0'", keys).roll(faces);
        assert_eq!(trial["friend"].hp, hp, "{keys}");
    }
}

#[test]
fn a_drain_lowers_the_maximum_by_the_damage_taken() {
    let bite = |keys| once(&format!("damage = '4 piercing + 10 necrotic', {keys}"), "resist = ['necrotic']", &[]);
    assert_eq!((bite("drain = 'necrotic'")["mark"].max_hp, bite("drain = 'all'")["mark"].max_hp), (95, 91));
    assert_eq!(bite("drain = 'necrotic', leech = 'all'")["hero"].hp, 55);
    assert_eq!(bite("leech = 'half'")["hero"].hp, 54);
    assert_eq!(once("damage = '9 fire', leech = '1d4'", "", &[3])["hero"].hp, 53);
}

#[test]
fn lowering_the_maximum_is_not_damage_and_kills_at_zero() {
    let mark = &once("change_max_hp = '-1d6'", "", &[4])["mark"];
    assert_eq!((mark.hp, mark.max_hp, mark.taken), (96, 96, 0));
    assert_eq!(once("change_max_hp = -100", "kind = 'pc'", &[])["mark"].life, Life::Dead);
}

#[test]
fn slay_kill_and_drop_pass_by_the_usual_steps() {
    assert_eq!(once("damage = '100 force', slay = true", "kind = 'pc'", &[])["mark"].life, Life::Dead);
    assert_eq!(once("damage = '99 force', slay = true", "kind = 'pc'", &[])["mark"].hp, 1);
    assert_eq!(once("kill = true", "kind = 'pc'", &[])["mark"].life, Life::Dead);
    assert_eq!(once("drop = true", "kind = 'pc'", &[12, 12, 12])["mark"].life, Life::Stable);
}

#[test]
fn a_threshold_is_judged_before_the_damage_lands() {
    let word = "damage = '10 psychic', rider = [{ when = 'target hp <= 95', kill = true }]";
    assert_eq!((once(word, "", &[])["mark"].hp, once(word, "start.hp = 95", &[])["mark"].life), (90, Life::Dead));
}

#[test]
fn a_riders_damage_is_part_of_the_hit_unless_it_has_a_save() {
    assert_eq!(taken(&format!("{SWORD}, rider = [{{ damage = '1d6 fire' }}]"), &[20, 1, 2]), 13);
    assert_eq!(taken(&format!("{SWORD}, rider = [{{ damage = '1d6 fire', {DEX_10} }}]"), &[20, 9, 2]), 12);
    assert_eq!(
        taken(&format!("{DEX_10}, on_success = 'half', damage = '3 fire', rider = [{{ damage = '3 same' }}]"), &[10]),
        3
    );
}

#[test]
fn a_rider_may_replace_the_damage_or_follow_a_miss() {
    assert_eq!(
        taken(&format!("{SWORD}, rider = [{{ when = 'bloodied', instead = true, damage = '3 fire' }}]"), &[10]),
        3
    );
    for (after, on_hit, on_miss) in [("landed", 11, 0), ("avoided", 10, 1), ("either", 11, 1)] {
        let sword = format!("{SWORD}, rider = [{{ after = '{after}', damage = '1 fire' }}]");
        assert_eq!((taken(&sword, &[10]), taken(&sword, &[9])), (on_hit, on_miss), "{after}");
    }
}

#[test]
fn a_rider_may_turn_on_the_user_nest_or_lead_to_another_action() {
    assert_eq!(once(&format!("{POKE}, rider = [{{ on = 'self', damage = '3 true' }}]"), "", &[])["hero"].hp, 47);
    let nested = format!("{POKE}, rider = [{{ {DEX_10}, rider = [{{ when = 'failed by 5', damage = '10 fire' }}] }}]");
    assert_eq!((taken(&nested, &[5]), taken(&nested, &[6])), (11, 1));
    let pounce = gridless(1).red("cat", "").does_with(SWORD, "rider = [{ use = 'poke' }]").does(POKE).blue("mark", "");
    assert_eq!((pounce.roll(&[10])["mark"].taken, pounce.roll(&[9])["mark"].taken), (11, 0));
}

#[test]
fn regeneration_is_stopped_for_a_turn_by_its_bane() {
    let troll = "regeneration = { hp = 5, stopped_by = ['fire'] }";
    assert_eq!(
        (once("damage = '20 cold'", troll, &[])["mark"].hp, once("damage = '20 fire'", troll, &[])["mark"].hp),
        (85, 80)
    );
    let troll = "regeneration = { hp = 5, stopped_by = ['fire'], from_zero = true }";
    assert_eq!(once("damage = '100 cold'", troll, &[])["mark"].hp, 5);
    assert_eq!(once("damage = '100 fire'", troll, &[])["mark"].life, Life::Dead);
}

#[test]
fn healing_to_half_stops_there() {
    let hp = |start| {
        let priest =
            gridless(1).red("priest", "").does("on = 'ally', heal = 30, heal_to_half = true, when = 'target hurt'");
        priest.red("friend", start).blue("mark", "").roll(&[])["friend"].hp
    };
    assert_eq!((hp("start.hp = 10"), hp("start.hp = 40"), hp("start.hp = 60")), (40, 50, 60));
}
