//! What monsters' bodies do: changing shape, swallowing, glowing, carrying and corroding. Figures are those of
//! SRD 5.2.1, with every die showing a 2 unless scripted.

use bloodied::{
    combat::{Event, Life, Test},
    rules::Edge,
};

use super::{FAILS, ROOTED};
use crate::support::{Setup, Trial};

/// The monster acts first, against a hero who is hit by everything and fails every save.
fn against(monster: &str, rounds: u16) -> Setup {
    let setup = Setup::gridless(rounds).rules("preset = 'srd'").add("blue", "it", &format!("extends = '{monster}'"));
    setup
        .red("hero", FAILS)
        .creature("hero", "ac = 1, hp = 1000, speed = 0, skills = { athletics = -99, acrobatics = -99 }")
}

#[test]
fn a_lycanthrope_has_its_hybrid_s_size() {
    for (monster, is_large) in
        [("werebear", true), ("wereboar", false), ("wererat", false), ("weretiger", true), ("werewolf", true)]
    {
        let trial = against(monster, 1).gives("hero", "when = 'target large', damage = '1 force'").twos();
        assert_eq!(trial["it"].taken == 1, is_large, "{monster}");
    }
}

#[test]
fn a_lycanthrope_runs_40_feet_as_a_beast() {
    for (monster, beast) in [("werebear", "as-bear"), ("wereboar", "as-boar"), ("werewolf", "as-wolf")] {
        let charge = |feet| {
            let trial = against(monster, 1).apart(feet).orders("blue", "").creature("it", "stance = 'melee'").twos();
            (trial["it"].has(beast), trial["hero"].taken > 0)
        };
        assert_eq!([35, 45].map(charge), [(false, true), (true, true)], "{monster}");
    }
}

#[test]
fn a_frog_digests_at_the_end_of_its_next_turn_and_a_toad_at_the_end_of_each() {
    let after = |monster, rounds| {
        let setup = against(monster, rounds).creature("hero", "size = 'small'");
        let trial = setup
            .gives("it", "name = 'Bite', uses = 1")
            .gives("hero", "cost = 'free', on = 'self', dodge = true")
            .twos();
        (trial["hero"].taken, trial["hero"].has("swallowed"))
    };
    assert_eq!([2, 3].map(|rounds| after("giant-frog", rounds)), [(4, true), (4 + 4, false)]);
    assert_eq!([2, 3].map(|rounds| after("giant-toad", rounds)), [(8 + 6, true), (8 + 12, true)]);
    // The acid comes after whatever the frog does on that turn.
    let setup = against("giant-frog", 3).creature("hero", "size = 'small'").gives("it", "name = 'Bite', uses = 1");
    let trial = setup.gives("it", "name = 'Croak', when = 'round = 3', on = 'self', temp_hp = 1").twos();
    assert!(trial.story.find("Croak").unwrap() < trial.story.find("acid").unwrap());
}

#[test]
fn only_the_swallowed_count_against_a_swallower_s_room() {
    for (monster, room) in [("behir", 1), ("remorhaz", 2), ("purple-worm", 3), ("kraken", 4), ("tarrasque", 6)] {
        let grab =
            "trigger = 'turn-start', targets = 8, range = 30, when = 'not target swallowed', inflict = ['grappled']";
        let setup = against(monster, 8).copies(8).creature("hero", "hp = 100000").gives("it", grab);
        let setup = setup.gives("it", "name = 'Gulp', trigger = 'turn-end', use = ['swallow']");
        let trial = setup.twos();
        assert_eq!(trial.combatants.iter().filter(|each| each.has("swallowed")).count(), room, "{monster}");
    }
}

#[test]
fn a_water_elemental_holds_one_large_creature_or_two_smaller() {
    let held = |size: &str| {
        let setup = against("water-elemental", 1).creature("hero", &format!("size = '{size}'")).red("page", FAILS);
        let setup =
            setup.gives("it", "name = 'Slam', remove = true").gives("it", "name = 'Multiattack', remove = true");
        setup.twos().combatants.iter().filter(|each| each.has("grappled")).count()
    };
    assert_eq!(["large", "medium"].map(held), [1, 2]);
}

#[test]
fn a_host_saves_against_regurgitating_only_as_the_turn_ends() {
    let gulp = "inflict = [{ name = 'gulped', features = ['swallowed'], regurgitate = { damage = 30, dc = 14 } }]";
    let setup = Setup::gridless(1).blue("worm", "").does(gulp).red("hero", "");
    let setup = setup.does("times = 3, when = 'self gulped', damage = '30 slashing'");
    let trial = setup.roll(&[13]);
    assert_eq!((trial["worm"].taken, trial["hero"].has("gulped"), trial["hero"].has("prone")), (90, false, true));
}

#[test]
fn a_wisp_s_light_vanishes_with_it() {
    let edge_of_a_shot = |when: &str| {
        let setup =
            against("will-o-wisp", 1).field("distance = 5, light = 'dark'").creature("it", "speed = 0, fly = 0");
        let setup = setup
            .gives("it", "name = 'Shock', remove = true")
            .gives("it", &format!("name = 'Vanish', when = '{when}'"));
        let setup = setup.blue("mark", "speed = 0, darkvision = 60, type = 'beast'");
        first_edge(&setup.gives("hero", "when = 'target beast', reach = 30, attack = 0, damage = '1 force'").twos())
    };
    assert_eq!(["always", "round = 9"].map(edge_of_a_shot), [Edge::Disadvantage, Edge::Normal]);
}

fn first_edge(trial: &Trial) -> Edge {
    let of_attack = |event: &Event| match *event {
        Event::D20 { test: Test::Attack(_), edge, .. } => Some(edge),
        _ => None,
    };
    trial.events.iter().find_map(of_attack).unwrap()
}

#[test]
fn a_mule_carries_as_a_large_creature() {
    let is_encumbered =
        |pounds| against("mule", 1).creature("it", &format!("carrying = {pounds}")).twos()["it"].has("encumbered");
    assert_eq!([14 * 30, 14 * 30 + 1].map(is_encumbered), [false, true]);
}

#[test]
fn a_rust_monster_corrodes_metal_weapons_whoever_holds_them() {
    let corrodes = |kind: &str, weapon: &str| {
        let setup = against("rust-monster", 1).creature("hero", &format!("type = '{kind}'"));
        setup.gives("hero", &format!("name = '{weapon}', attack = 0, damage = '1 force'")).twos()["hero"]
            .has("corroded-weapon")
    };
    assert_eq!((corrodes("undead", "Shortsword"), corrodes("humanoid", "Quarterstaff")), (true, false));
}

#[test]
fn water_hurts_a_fire_elemental_for_each_step() {
    let taken = |feet: u16| {
        let setup = against("fire-elemental", 1).field(&format!("distance = {feet}, underwater = true"));
        setup.twos()["it"].taken
    };
    assert_eq!([5, 10, 25].map(taken), [0, 2, 4 * 2]);
}

#[test]
fn burning_is_put_out_by_rolling_or_by_water() {
    let setup = Setup::gridless(2).blue("torch", ROOTED).does("uses = 1, inflict = ['burning']").red("hero", ROOTED);
    let trial = setup.clone().rounds(1).twos();
    assert_eq!((trial["hero"].taken, trial["hero"].has("burning"), trial["hero"].has("prone")), (2, false, true));
    let busy = setup.does("damage = '1 force'");
    assert_eq!(busy.twos()["hero"].taken, 2 * 2);
    assert!(!busy.field("distance = 5, underwater = true").twos()["hero"].has("burning"));
}

#[test]
fn a_dryad_s_friendship_ends_only_when_its_own_side_deals_damage() {
    let is_charmed = |side: &str| {
        let setup = ["Multiattack", "Vine Lash", "Thorn Burst", "Charm Monster", "Entangle"]
            .iter()
            .fold(against("dryad", 1), |setup, name| setup.gives("it", &format!("name = '{name}', remove = true")));
        let setup = setup.creature("hero", "type = 'beast'").add(side, "other", "hp = 9");
        setup.does("when = 'target beast', damage = '1 force'").twos()["hero"].has("charmed")
    };
    assert_eq!(["blue", "green"].map(is_charmed), [false, true]);
}

#[test]
fn a_gelatinous_cube_that_holds_someone_has_room_for_a_medium_creature_but_not_a_large_one() {
    // One stands on each side of the cube, so that it takes an Engulf for each.
    let held = |size: &str, map: &str| {
        let setup = against("gelatinous-cube", 2).copies(2).creature("hero", &format!("size = '{size}'"));
        let setup = setup.field(&format!("map = \"{map}\", legend = {{ c.start = 'it', h.start = 'hero' }}"));
        let trial = setup.gives("it", "name = 'Pseudopod', remove = true").twos();
        trial.combatants.iter().filter(|each| each.has("restrained")).count()
    };
    assert_eq!((held("medium", r"hcch\n.cc."), held("large", r"hhcchh\nhhcchh")), (2, 1));
}

#[test]
fn a_gelatinous_cube_does_not_engulf_again_one_who_is_inside_it() {
    let setup = against("gelatinous-cube", 2).gives("it", "name = 'Pseudopod', remove = true");
    let trial = setup.twos();
    assert_eq!(trial.count("uses Engulf"), 1, "{}", trial.story);
}

#[test]
fn a_flier_that_idles_or_lashes_out_at_a_mouther_s_gibbering_stays_where_it_is() {
    let setup = against("gibbering-mouther", 1).apart(10).creature("it", ROOTED);
    let setup = setup.gives("it", "name = 'Blinding Spittle', remove = true");
    let setup =
        setup.creature("hero", "speed = 30, fly = 30, start.height = 15").does("attack = 0, damage = '1 force'");
    // A failed save, and the d8.
    for face in [1, 4, 7, 8] {
        let trial = setup.roll(&[10, face]);
        assert_eq!((trial["hero"].height, trial["hero"].taken, trial["it"].taken), (15, 0, 0), "{face}");
    }
}

#[test]
fn a_mouther_s_bite_leaves_no_body_to_revive() {
    let setup = against("gibbering-mouther", 1).creature("hero", "hp = 4");
    let setup = setup.red("priest", "saves.wis = 99").does("cast = 'revivify', uses = 1");
    let setup = setup.gives("it", "name = 'Blinding Spittle', remove = true");
    let leaves_a_body = setup.clone().gives("it", "name = 'Bite', obliterate = false");
    assert_eq!([setup, leaves_a_body].map(|setup| setup.twos()["hero"].life), [Life::Dead, Life::Up]);
}

#[test]
fn what_re_forms_on_its_own_plane_leaves_no_body_to_revive() {
    let is_back = |monster: &str| {
        let setup = Setup::gridless(1).red("hero", "").does("range = 100, kill = true");
        let setup = setup.add("blue", "it", &format!("extends = '{monster}'"));
        let setup = setup.blue("healer", "spellcasting = { ability = 'wis', dc = 13 }").does("cast = 'revivify'");
        setup.twos()["it"].hp > 0
    };
    assert_eq!(["couatl", "deva", "djinni", "vrock", "bone-devil"].map(is_back), [true, false, false, false, false]);
}

#[test]
fn a_quasit_becomes_a_bat_to_reach_a_flier() {
    let setup = Setup::default().rounds(2).apart(10).add("blue", "it", "extends = 'quasit'").orders("blue", "");
    let setup = setup.red("hero", "ac = 1, speed = 0, fly = 5, hover = true, start.height = 30");
    assert_eq!(setup.does("range = 100, damage = '1 force'").twos()["hero"].taken, 2 + 3);
}

#[test]
fn an_imp_flies_60_feet_as_a_raven() {
    let setup = Setup::default().rounds(1).apart(65).add("blue", "it", "extends = 'imp'");
    let setup = setup.gives("it", "name = 'Shape-Shift', trigger = 'fight-start', forced = true");
    assert_eq!(setup.red("hero", "ac = 1, speed = 0").twos()["hero"].taken, (2 + 3) + 2 * 2);
}

#[test]
fn a_weretiger_hides_at_the_end_of_a_prowl() {
    let setup = Setup::default().rounds(1).field("distance = 200, light = 'dark'");
    let setup = setup.add("blue", "it", "extends = 'weretiger', skills.stealth = 20").orders("blue", "");
    let setup =
        setup.gives("it", "name = 'Longbow', remove = true").gives("it", "name = 'Multiattack', use = ['bite']");
    let trial = setup.red("hero", "speed = 0").twos();
    assert_eq!((trial.count("uses Prowl"), trial["it"].has("invisible")), (1, true));
}
