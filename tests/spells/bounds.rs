//! How far a spell goes: its area, its duration, its cost, and who is safe from it. Every die shows a 2.

use super::duel::{Duel, PASSES, cast};
use crate::support::Setup;

const ROOTED: &str = "speed = 0";
const BLIND: &str = "start.conditions = ['blinded']";

/// Rooted foes start on each `2` of a map whose rows are separated by `/`.
fn among(spell: &str, rows: &str) -> Setup {
    let foes = rows.matches('2').count() as u32;
    cast(spell).caster(ROOTED).foe(ROOTED).foes(foes).field(&format!("map = \"{}\"", rows.replace('/', "\\n")))
}

fn foes_hurt(setup: &Setup) -> usize {
    setup.twos().combatants.iter().filter(|each| each.name.starts_with("foe") && each.taken > 0).count()
}

#[test]
fn aid_gains_nothing_from_a_bonus_to_healing_spells() {
    let disciple = "start.hp = 10, spell_feature = [{ name = 'Disciple', for = ['healing'], heal_bonus = 4 }]";
    let caster = &cast("aid").caster(disciple).twos()["caster"];
    assert_eq!((caster.hp, caster.max_hp), (15, 1005));
}

#[test]
fn an_arcane_hand_moves_60_feet_before_its_first_blow() {
    let lost = |feet| cast("arcane-hand").caster(ROOTED).foe(ROOTED).apart(feet).twos().lost("foe");
    assert_eq!([185, 190].map(lost), [5 * 2, 0]);
}

#[test]
fn compulsion_takes_its_casters_bonus_action_while_anyone_is_held() {
    let setup = cast("compulsion").then("cost = 'bonus', range = 60, damage = '1 fire'").foe("saves.wis = 0").rounds(3);
    assert_eq!(setup.roll(&[2, 2, 2, 2]).lost("foe"), 0);
    // The foe breaks free at the end of round 2.
    let freed = setup.roll(&[2, 2, 15]);
    assert_eq!((freed.lost("foe"), freed["caster"].concentrating), (1, false));
}

#[test]
fn conjured_animals_reach_10_feet_on_each_side_of_a_large_space() {
    assert_eq!(foes_hurt(&among("conjure-animals", "........../1..2.2..2./..........")), 3);
}

#[test]
fn a_conjured_celestial_heals_every_friend_in_its_light() {
    let hurt = "start.hp = 1, speed = 0";
    let trial = cast("conjure-celestial").caster(hurt).ally(hurt).twos();
    assert_eq!((trial["caster"].hp, trial["ally"].hp), (1 + 4 * 2 + 4, 1 + 4 * 2 + 4));
}

#[test]
fn a_conjured_elemental_cannot_hold_one_who_is_never_restrained() {
    let setup = cast("conjure-elemental").foe(ROOTED).foe("immune = ['restrained']").apart(30).rounds(2);
    assert_eq!(setup.twos().lost("foe"), 2 * 8 * 2);
}

#[test]
fn a_conjured_thing_needs_its_place_seen_but_not_its_victim() {
    for spell in ["conjure-fey", "guardian-of-faith", "arcane-hand", "faithful-hound", "giant-insect"] {
        let setup = cast(spell).foe(ROOTED).apart(30).rounds(2);
        assert!(setup.clone().foe("start.conditions = ['invisible']").twos().lost("foe") > 0, "{spell}");
        assert_eq!(setup.caster(BLIND).twos().lost("foe"), 0, "{spell}");
    }
}

#[test]
fn woodland_beings_let_their_caster_disengage_before_they_have_struck_anyone() {
    let setup = cast("conjure-woodland-beings").casting("trigger = 'fight-start'").caster(ROOTED).foe(ROOTED);
    assert!(setup.apart(60).twos()["caster"].has("conjure-woodland-beings"));
}

#[test]
fn a_spell_for_weapons_does_nothing_for_a_fist() {
    let with = |spell, weapon| {
        cast(spell).then(&format!("name = '{weapon}', attack = 99, damage = '1 bludgeoning'")).foe_first().twos()
    };
    let weapons = ["Club", "Unarmed Strike"];
    assert_eq!(weapons.map(|weapon| with("divine-favor", weapon).lost("foe")), [1 + 2, 1]);
    assert_eq!(weapons.map(|weapon| with("ensnaring-strike", weapon)["foe"].has("restrained")), [true, false]);
}

#[test]
fn immunity_to_one_condition_of_divine_word_leaves_the_others() {
    let foe = |keys| cast("divine-word").foe(keys).twos().combatants.remove(1);
    assert!(foe("hp = 30, immune = ['stunned']").has("blinded"));
    assert!(foe("hp = 40, immune = ['blinded']").has("deafened"));
}

#[test]
fn one_save_is_enough_against_a_whole_casting_of_eyebite_but_not_the_next() {
    let saves = |uses| {
        let setup = cast("eyebite").casting(&format!("uses = {uses}")).foe(PASSES);
        setup.rounds(12).twos().saves("foe").len()
    };
    assert_eq!([1, 2].map(saves), [1, 2]);
}

#[test]
fn eyebite_puts_no_elf_to_sleep() {
    let setup = cast("eyebite").foe("trait = [{ name = 'Trance', proof_against = ['sleep'] }]").rounds(2);
    assert!(!setup.twos()["foe"].has("unconscious"));
}

#[test]
fn using_a_spell_again_does_not_lengthen_its_minute() {
    for spell in ["flaming-sphere", "gust-of-wind", "eyebite"] {
        let setup = cast(spell).caster(ROOTED).foe(ROOTED).foe(PASSES).apart(30);
        let lasts = |rounds| setup.clone().rounds(rounds).twos()["caster"].concentrating;
        assert_eq!([10, 11].map(lasts), [true, false], "{spell}");
    }
}

#[test]
fn a_faithful_hound_bites_while_its_caster_is_stunned() {
    let setup = cast("faithful-hound").foe("action = [{ range = 60, inflict = ['stunned'] }]").rounds(2);
    assert_eq!(setup.twos().lost("foe"), 4 * 2);
}

#[test]
fn each_finger_of_death_raises_a_zombie() {
    let setup = cast("finger-of-death").casting("uses = 2").rules("preset = 'srd'").foe("hp = 40, ac = 99").foes(3);
    assert_eq!(setup.rounds(2).twos().count("joins"), 4 + 2);
}

#[test]
fn the_zombie_of_finger_of_death_cannot_be_dispelled() {
    let setup = cast("finger-of-death").rules("preset = 'srd'").foe("hp = 40").foes(2);
    let setup = setup.foe("action = [{ range = 120, when = 'target undead', dispel = { level = 9, bonus = 0 } }]");
    assert!(!setup.twos()["zombie #1"].fled);
}

#[test]
fn a_flaming_sphere_burns_on_both_sides_of_itself_but_not_in_the_air() {
    assert_eq!(foes_hurt(&among("flaming-sphere", "......../1..222../........")), 3);
    assert_eq!(
        cast("flaming-sphere").foe("speed = 0, fly = 5, hover = true, start.height = 30").apart(30).twos().lost("foe"),
        0
    );
}

#[test]
fn flesh_to_stone_only_stops_a_construct_for_a_round() {
    let trial = cast("flesh-to-stone").foe("type = 'construct'").roll(&[]);
    assert_eq!((trial["foe"].speed, trial["foe"].has("restrained")), (0, false));
}

#[test]
fn a_spell_that_strikes_as_it_is_cast_strikes_ten_times_in_its_minute() {
    for (spell, each) in [
        ("arcane-hand", 5 * 2),
        ("arcane-sword", 4 * 2 + 4),
        ("dragons-breath", 3 * 2),
        ("heat-metal", 2 * 2),
        ("shillelagh", 2 + 4),
        ("spiritual-weapon", 2 + 4),
        ("sunbeam", 6 * 2),
        ("vampiric-touch", 3 * 2),
    ] {
        let setup = cast(spell).foe("trait = [{ name = 'metal-armor' }]").rounds(12);
        assert_eq!(setup.twos().lost("foe"), 10 * each, "{spell}");
    }
    assert_eq!(cast("divine-favor").armed().rounds(12).twos().dice().matches("radiant").count(), 10);
}

#[test]
fn a_moonbeam_that_has_stood_still_for_its_minute_cannot_be_moved_afterward() {
    let setup = cast("moonbeam").caster(ROOTED).foe(ROOTED).foe("hp = 5000").apart(30).played_well();
    let setup = setup.then("range = 60, damage = '100 fire', when = 'round > 1 and round < 12'");
    assert_eq!(setup.rounds(14).twos().count("Move Moonbeam"), 0);
}

#[test]
fn lightning_is_called_no_farther_than_the_edge_of_its_cloud() {
    let lost = |feet| cast("call-lightning").caster(ROOTED).foe(ROOTED).apart(feet).twos().lost("foe");
    assert_eq!([60, 75].map(lost), [3 * 2, 0]);
}

#[test]
fn a_meteor_swarm_is_four_spheres_that_strike_nobody_twice() {
    let far_apart = format!("1{}", format!("{}2", ".".repeat(18)).repeat(5));
    assert_eq!(foes_hurt(&among("meteor-swarm", &far_apart)), 4);
    assert_eq!(cast("meteor-swarm").caster(ROOTED).apart(100).twos().lost("foe"), 40 * 2);
}

#[test]
fn the_zombie_of_finger_of_death_waits_for_its_casters_next_turn() {
    let setup = cast("finger-of-death").rules("preset = 'srd'").foe("hp = 40, ac = 99").foes(2);
    assert_eq!([1, 2].map(|rounds| setup.clone().rounds(rounds).twos().count("uses Slam")), [0, 1]);
}

#[test]
fn a_caster_who_is_held_leaves_its_conjured_spirits_where_they_are() {
    for (spell, each) in [("conjure-animals", 3 * 2), ("conjure-celestial", 6 * 2)] {
        let setup = cast(spell).caster(ROOTED).foe(ROOTED).gives("foe", "range = 60, inflict = ['restrained']");
        // Once as they come, and as each of the foe's turns ends.
        assert_eq!(setup.apart(40).rounds(3).twos().lost("foe"), (1 + 3) * each, "{spell}");
    }
}

#[test]
fn conjured_animals_appear_within_60_feet_and_may_then_roam() {
    let setup = cast("conjure-animals").caster(ROOTED).foe(ROOTED).rounds(2);
    assert_eq!(setup.clone().apart(90).twos().lost("foe"), 0);
    let pushed_away = setup.then("range = 100, push = 30, when = 'round = 2'").rounds(3).apart(70);
    assert!(pushed_away.twos().story.split("Round 3").last().unwrap().contains("uses Move the pack"));
}

#[test]
fn a_holy_aura_blinds_one_who_strikes_into_it_from_outside() {
    let setup = cast("holy-aura").caster(ROOTED).ally(ROOTED).foe(ROOTED).foe("type = 'fiend'");
    let field = "map = 'c.....a2', legend = { c = { start = 'caster' }, a = { start = 'ally' } }";
    assert!(setup.gives("foe", "attack = 99, damage = '1 fire'").field(field).twos()["foe"].has("blinded"));
}

#[test]
fn a_dome_or_a_box_has_room_for_one_huge_creature() {
    for spell in ["wall-of-force", "wall-of-ice", "wall-of-stone"] {
        let enclosed = |size: &str| {
            let setup = cast(spell).caster(ROOTED).foe(ROOTED).foe(&format!("size = '{size}', saves.dex = -99"));
            setup.foes(2).apart(60).twos().count("is enclosed")
        };
        assert_eq!(["large", "huge"].map(enclosed), [2, 1], "{spell}");
    }
}

#[test]
fn befuddlement_leaves_its_victim_a_magic_weapon() {
    let lost = |attack: &str| {
        let foe = format!("action = [{{ {attack}magical = true, damage = '3 force' }}]");
        cast("befuddlement").foe(&foe).foe("hp = 1000").twos().lost("caster")
    };
    assert_eq!(["attack = 99, ", ""].map(lost), [3, 0]);
}
