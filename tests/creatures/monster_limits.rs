//! Whom the built-in monsters' traits reach, and when. Figures are those of SRD 5.2.1, and every die shows a 2.

use super::{FAILS, zap};
use crate::support::Setup;

/// The monster acts first, against a hero who is hit by everything and fails every save.
fn against(monster: &str, rounds: u16) -> Setup {
    let setup = Setup::gridless(rounds).rules("preset = 'srd'").add("blue", "it", &format!("extends = '{monster}'"));
    victim(setup, "hero")
}

fn victim(setup: Setup, id: &str) -> Setup {
    setup.red(id, FAILS).creature(id, "ac = 1, hp = 1000")
}

fn without(setup: Setup, actions: &[&str]) -> Setup {
    actions.iter().fold(setup, |setup, action| setup.gives("it", &format!("name = '{action}', remove = true")))
}

fn stunned(monster: &str) -> Setup {
    against(monster, 1).apart(5).creature("it", "start.conditions = ['stunned']")
}

#[test]
fn heat_and_ugliness_need_no_effort() {
    assert_eq!(stunned("remorhaz").twos()["hero"].taken, 3 * 2);
    assert_eq!(stunned("salamander").twos()["hero"].taken, 2 * 2);
    assert!(stunned("sea-hag").twos()["hero"].has("frightened"));
}

#[test]
fn a_sea_hag_frightens_nobody_who_cannot_see_it() {
    let trial = against("sea-hag", 1).field("distance = 5, light = 'dark'").twos();
    assert!(!trial["hero"].has("frightened"));
}

#[test]
fn a_burst_or_a_storm_needs_a_point_in_sight() {
    let uses = |monster, action: &str, others: &[&str], conditions: &str| {
        let setup = against(monster, 1).apart(60).creature("it", &format!("start.conditions = [{conditions}]"));
        without(setup, others).twos().count(&format!("uses {action}"))
    };
    let burst = |conditions| uses("planetar", "Holy Burst", &["Radiant Sword"], conditions);
    let storm = |conditions| uses("storm-giant", "Lightning Storm", &["Storm Sword", "Thunderbolt"], conditions);
    assert_eq!((burst(""), burst("'blinded'"), storm(""), storm("'blinded'")), (2, 0, 1, 0));
}

#[test]
fn each_stirge_drinks_for_itself() {
    let trial = against("stirge", 2)
        .add("blue", "other", "extends = 'stirge'")
        .creature("hero", "trait = [{ deny = ['action'] }]")
        .twos();
    assert_eq!(trial["hero"].taken, 2 * (5 + 4));
}

#[test]
fn a_stirge_goes_on_drinking_from_the_fallen() {
    let setup = against("stirge", 2).creature("hero", "start.hp = 5, death_saves = true");
    let trial = victim(victim(setup, "friend"), "other").twos();
    assert_eq!((trial.count("hero takes 4 necrotic"), trial["friend"].taken), (1, 0));
}

#[test]
fn jaws_and_coils_hold_one_creature_at_a_time() {
    for (monster, grip, others) in [
        ("tyrannosaurus-rex", "Bite", &["Multiattack", "Tail"][..]),
        ("purple-worm", "Bite", &["Multiattack", "Tail Stinger", "Swallow"]),
        ("remorhaz", "Bite", &["Heat Aura", "Swallow"]),
        ("tarrasque", "Bite", &["Multiattack", "Claw", "Tail", "Thunderous Bellow", "Swallow"]),
        ("salamander", "Constrict", &["Multiattack", "Flame Spear", "Fire Aura"]),
    ] {
        // The friend wounds itself, to be the weakest by the second round.
        let setup =
            victim(without(against(monster, 2), others), "friend").does("on = 'self', uses = 1, damage = '500 force'");
        let trial = setup.orders("blue", "tactics = 'listed', target = 'weakest'").twos();
        let held = ["hero", "friend"].map(|each| trial[each].has("grappled"));
        assert_eq!((trial.count(&format!("{grip} on hero")), held), (1, [false, true]), "{monster}");
    }
}

#[test]
fn a_tyrannosaurus_drops_the_fallen_for_new_prey() {
    let setup = without(against("tyrannosaurus-rex", 2), &["Multiattack", "Tail"]);
    let trial = victim(setup.creature("hero", "start.hp = 5, death_saves = true"), "friend").twos();
    assert_eq!((trial["hero"].has("grappled"), trial["friend"].has("grappled")), (false, true));
}

#[test]
fn the_swallowed_suffer_only_the_stomach() {
    let second_round = |monster| {
        let taken = |rounds| against(monster, rounds).apart(5).twos()["hero"].taken;
        taken(2) - taken(1)
    };
    assert_eq!(["purple-worm", "remorhaz", "tarrasque"].map(second_round), [5 * 2, 6 * 2, 16 * 2]);
}

#[test]
fn a_shambling_mound_carries_the_engulfed_at_full_speed() {
    let setup = without(against("shambling-mound", 2), &["Multiattack"]);
    let setup = setup.gives("it", "name = 'Charged Tendril', reach = 5, when = 'target large and round = 2'");
    let setup = victim(setup, "far").creature("far", "size = 'large', speed = 0");
    let setup = setup.field("map = \"..........\\n..........\\nmm......ff\\nmm......ff\\n.h........\", legend = { m.start = 'it', h.start = 'hero', f.start = 'far' }");
    // It engulfs the hero, and then has 30 feet to go.
    let trial = setup.twos();
    assert_eq!((trial["hero"].has("grappled"), trial.count("Charged Tendril on far")), (true, 1));
}

#[test]
fn a_stone_giant_deflects_only_attacks() {
    let taken = |action: &str| {
        let setup = Setup::gridless(1).red("hero", "").does_with("range = 30, damage = '20 piercing'", action);
        setup.add("blue", "it", "extends = 'stone-giant'").twos()["it"].taken
    };
    assert_eq!((taken("attack = 99"), taken("save = { ability = 'dex', dc = 30 }")), (20 - 8, 20));
}

#[test]
fn water_is_no_shield_from_a_mephit_s_steam() {
    let taken = |field| without(against("steam-mephit", 1).field(field), &["Claw"]).twos()["hero"].taken;
    assert_eq!((taken("distance = 5"), taken("distance = 5, underwater = true")), (4, 4));
}

#[test]
fn a_sphinx_of_wonder_needs_its_reaction_to_help() {
    let taken = |sphinx: &str| {
        let blast = format!("{}, save = {{ ability = 'wis', dc = 4 }}", zap(10));
        let setup = Setup::gridless(1).red("hero", "").does(&blast).blue("ward", "");
        setup.add("blue", "it", &format!("extends = 'sphinx-of-wonder', {sphinx}")).twos()["ward"].taken
    };
    assert_eq!((taken(""), taken("trait = [{ deny = ['reaction'] }]")), (0, 10));
}

#[test]
fn a_guardian_shields_nobody_while_its_ward_is_away() {
    let setup = Setup::default().rounds(1).field(
        "map = \"hfgg....w\\n..gg.....\", legend = { h.start = 'hero', f.start = 'friend', g.start = 'it', w.start = 'ward' }",
    );
    let setup = setup.red("hero", "").does("attack = 8, damage = '10 force'").blue("friend", "").blue("ward", "");
    let setup =
        setup.creature("ward", "trait = [{ name = 'chosen' }]").add("blue", "it", "extends = 'shield-guardian'");
    let trial = setup.gives("it", "name = 'Bound', when = 'target chosen'").twos();
    assert_eq!((trial["ward"].has("amulet"), trial["friend"].taken), (true, 10));
}

#[test]
fn rust_takes_no_more_than_the_armor_gave() {
    let setup = against("rust-monster", 3).creature("hero", "ac = 13, trait = [{ name = 'Metal Armor' }]");
    assert_eq!(setup.twos()["hero"].ac, 10);
}

#[test]
fn a_rust_monster_keeps_its_reaction_from_a_distant_archer() {
    let setup =
        Setup::default().rounds(1).apart(60).red("hero", "").does("attack = 99, range = 100, damage = '1 force'");
    assert_eq!(setup.add("blue", "it", "extends = 'rust-monster'").twos().count("Reflexive Antennae"), 0);
}

#[test]
fn a_priest_brings_light_into_the_dark() {
    for priest in ["priest", "priest-acolyte"] {
        let is_lit = |field| against(priest, 1).field(field).twos().count("uses Light") == 1;
        assert_eq!((is_lit("light = 'dark'"), is_lit("light = 'bright'")), (true, false));
    }
}

#[test]
fn a_vampire_s_charm_outlasts_an_hour() {
    let setup = without(against("vampire", 1), &["Multiattack", "Grave Strike", "Bite", "Beguile"]);
    let setup = setup.stage("fight = ['blue', 'red'], objective.blue = { survive = 1 }");
    assert!(setup.stage("hours = 2").twos()["hero"].has("charmed"));
}

#[test]
fn a_third_captive_takes_the_place_of_the_first_in_two_claws() {
    let setup = against("giant-crab", 3).gives("it", "name = 'Claw', when = 'not target grappled'");
    let trial = victim(victim(setup, "second"), "third").twos();
    assert_eq!(["hero", "second", "third"].map(|each| trial[each].has("grappled")), [false, true, true]);
}

#[test]
fn only_an_attack_that_says_so_reaches_the_swallowed() {
    let taken = |keys: &str| {
        let gulp = "name = 'Gulp', uses = 1, inflict = [{ name = 'inside', features = ['swallowed'] }]";
        let setup = Setup::gridless(2).blue("it", "").does(gulp).does_with("attack = 99, damage = '7 acid'", keys);
        victim(setup, "hero").twos()["hero"].taken
    };
    assert_eq!(["", "reaches_inside = true"].map(taken), [0, 7]);
}

#[test]
fn a_gelatinous_cube_takes_in_one_large_creature_or_four_smaller_ones() {
    let held = |first: &str, others: u32| {
        let setup =
            without(against("gelatinous-cube", 3), &["Pseudopod"]).creature("hero", &format!("size = '{first}'"));
        let trial = victim(setup, "other").copies(others).twos();
        trial.combatants.iter().filter(|each| each.has("restrained")).count()
    };
    assert_eq!([held("large", 3), held("medium", 6)], [1, 4]);
}

#[test]
fn a_ghoul_does_not_paralyze_an_elf() {
    let is_paralyzed = |traits: &str| {
        let setup = without(against("ghoul", 1), &["Multiattack", "Bite"]).creature("hero", traits);
        setup.twos().count("is paralyzed") > 0
    };
    assert_eq!(["", "trait = [{ name = 'Trance' }]"].map(is_paralyzed), [true, false]);
}

#[test]
fn one_who_shakes_off_a_harpy_s_song_is_deaf_to_it_afterwards() {
    let setup = without(against("harpy", 2), &["Claw"]).creature("hero", "type = 'humanoid', saves.wis = 0");
    // It fails, and then succeeds as its turn ends. The second song calls for no die.
    assert!(!setup.roll(&[2, 19])["hero"].has("charmed"));
}

#[test]
fn a_devil_s_wound_closes_for_a_spell_and_not_for_other_magic() {
    let is_open = |keys: &str| {
        let setup = without(against("horned-devil", 1), &["Multiattack", "Searing Fork", "Hurl Flame"]);
        let trial = setup.does_with("on = 'self', heal = 5", keys).twos();
        trial["hero"].has("infernal-wound")
    };
    assert_eq!(["magical = true", "spell = true"].map(is_open), [true, false]);
}

#[test]
fn a_ghost_is_back_as_the_turn_ends_in_which_its_host_drops() {
    let setup = without(against("ghost", 1), &["Multiattack", "Withering Touch", "Horrific Visage"]);
    let setup = setup.creature("hero", "type = 'humanoid'").red("friend", "");
    let is_away = |damage| setup.clone().does(&zap(damage)).twos()["it"].has("possessing");
    assert_eq!([1, 2000].map(is_away), [true, false]);
}

#[test]
fn a_mage_casts_light_beforehand_only_in_the_dark() {
    let casts =
        |light| against("mage", 1).field(&format!("distance = 30, light = '{light}'")).twos()["it"].has("light");
    assert_eq!(["bright", "dark"].map(casts), [false, true]);
}

#[test]
fn a_burst_or_a_storm_strikes_the_unseen_too() {
    let taken = |monster, others: &[&str]| {
        let fog = "map = \"iii.........h\\niii..........\\niii..........\"\n\
            legend = { i.start = 'it', h = { start = 'hero', obscured = 'heavily' } }";
        without(against(monster, 1).field(fog), others).creature("hero", "speed = 0").twos()["hero"].taken
    };
    assert_eq!(taken("planetar", &["Multiattack", "Multiattack 2", "Radiant Sword"]), 7 * 2);
    assert_eq!(taken("storm-giant", &["Multiattack", "Storm Sword", "Thunderbolt"]), 10 * 2);
}

#[test]
fn a_medusa_gazes_and_attacks_in_one_turn() {
    let trial = against("medusa", 1).twos();
    assert_eq!((trial.count("uses Petrifying Gaze"), trial.count("uses Multiattack")), (1, 1));
}

#[test]
fn a_clay_golem_s_third_slam_goes_with_its_bonus_action() {
    let slams = |setup: Setup| setup.twos().count("uses Slam");
    let golem = || against("clay-golem", 1);
    let hastens_first = without(golem(), &["Multiattack (Hasten)"])
        .gives("it", "name = 'Hasten', trigger = 'turn-start', forced = true, on = 'self'");
    let no_bonus = without(golem(), &["Multiattack"]).creature("it", "trait = [{ name = 'Slowed', deny = ['bonus'] }]");
    assert_eq!((slams(hastens_first), slams(no_bonus)), (3, 1));
}

#[test]
fn a_blank_mind_ignores_a_command_by_any_name() {
    for (monster, action, others) in [
        ("vampire", "Beguile", &["Deathless Strike"][..]),
        ("mummy-lord", "Dread Command", &["Glare", "Necrotic Strike"]),
    ] {
        let setup = without(against(monster, 2), others).creature("hero", "trait = [{ proof_against = ['command'] }]");
        assert!(setup.twos().count(&format!("hero is untouched by {action}")) > 0, "{monster}");
    }
}

#[test]
fn a_dryad_charms_a_beast_without_giving_up_its_other_charm() {
    let setup = without(against("dryad", 2), &["Multiattack", "Vine Lash", "Thorn Burst", "Entangle"]);
    let setup = victim(setup.gives("it", "name = 'Animal Friendship', trigger = 'fight-start'"), "boar");
    let trial = setup.creature("boar", "type = 'beast'").twos();
    assert!(trial["boar"].has("charmed") && trial["hero"].has("charmed"));
}

/// A rooted monster acts first, with `mark` 15 feet to its right. Then a ram of its side does this, and a hero waits.
fn in_a_hall(monster: &str, mark_is_on: &str, ram: &str) -> Setup {
    let (rest, legend) = (".".repeat(30), "i.start = 'it', m.start = 'mark', r.start = 'ram', h.start = 'hero'");
    let map = format!("iii.rm{rest}\\niii...{rest}\\niii...{rest}\\n......{rest}\\nh.....{rest}");
    let setup = Setup::default().rounds(1).field(&format!("map = \"{map}\", legend = {{ {legend} }}"));
    let setup = setup.add("blue", "it", &format!("extends = '{monster}', speed = 0, fixed_initiative = 30"));
    let setup =
        setup.add(mark_is_on, "mark", &format!("hp = 100, speed = 0, {FAILS}, trait = [{{ name = 'chosen' }}]"));
    setup.blue("ram", "speed = 0").does(ram).red("hero", "speed = 0, hp = 1000, saves.wis = 99")
}

#[test]
fn an_aboleth_controls_the_charmed_only_within_60_feet() {
    let held = |push: u16, then: &str| {
        let setup =
            in_a_hall("aboleth", "red", &format!("on = 'ally', uses = 1, when = 'target chosen', push = {push}"));
        let setup = without(setup, &["Multiattack", "Tentacle", "Lash", "Psychic Drain", "Consume Memories"]);
        let setup = setup.gives("it", "name = 'Dominate Mind', uses = 1, when = 'target chosen'");
        let trial = setup.gives("hero", &format!("range = 500, when = 'target chosen', {then}")).rounds(2).twos();
        (trial["mark"].has("charmed"), trial["mark"].has("in-thrall"))
    };
    assert_eq!([held(20, "cure = ['prone']"), held(100, "cure = ['prone']")], [(true, true), (true, false)]);
    assert_eq!(held(20, "cure = ['charmed']"), (false, false));
}

#[test]
fn a_guardian_shares_its_wards_damage_only_within_60_feet() {
    let taken = |push: u16| {
        let setup =
            in_a_hall("shield-guardian", "blue", &format!("on = 'ally', when = 'target chosen', push = {push}"));
        let setup = setup.gives("it", "name = 'Bound', when = 'target chosen'");
        setup.gives("hero", "range = 500, when = 'target chosen', damage = '10 force'").twos()["mark"].taken
    };
    assert_eq!([20, 100].map(taken), [5, 10]);
}

#[test]
fn an_animated_tree_takes_root_beyond_120_feet() {
    let vanished = |feet: u16| {
        let setup = against("treant", 1).apart(400).creature("it", "speed = 0").creature("hero", "speed = 0");
        setup
            .set("creature.animated-tree", &format!("extends = 'animated-tree', speed = {feet}"))
            .twos()
            .count("vanishes")
    };
    assert_eq!([20, 100].map(vanished), [0, 2]);
}
