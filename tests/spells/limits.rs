//! Where spells stop: at the edge of an area or a range, at the ground, and at a second casting.

use bloodied::{
    combat::{Event, Test},
    rules::{
        Edge::{Advantage, Normal},
        Skill,
    },
};

use super::duel::{Duel, JABS, cast, duel};

#[test]
fn a_creature_pushed_out_of_a_web_is_free_of_it() {
    let is_held = |push: &str| {
        let duel = cast("web").caster("speed = 0").then(&format!("range = 100, damage = '1 force', {push}"));
        duel.foe("speed = 0").apart(30).rounds(2).twos()["foe"].has("restrained")
    };
    assert_eq!(["", "push = 30"].map(is_held), [true, false]);
}

#[test]
fn telekinesis_moves_nobody_beyond_60_feet() {
    let feet_after = |feet| {
        let trial = cast("telekinesis").caster("speed = 0").foe("speed = 0").apart(feet).twos();
        5 * (trial["foe"].square.x - trial["caster"].square.x)
    };
    assert_eq!([30, 45, 60].map(feet_after), [60; 3]);
}

#[test]
fn a_wall_that_stands_on_the_ground_misses_a_flier_high_above_it() {
    for spell in ["blade-barrier", "wall-of-fire", "wall-of-ice", "wall-of-stone", "wall-of-thorns", "wind-wall"] {
        let is_caught = |height| {
            let flier = format!("fly = 30, trait = [{{ features = ['hover', 'halted'] }}], start.height = {height}");
            !cast(spell).foe(&flier).apart(40).twos().saves("foe").is_empty()
        };
        assert_eq!([0, 5, 40].map(is_caught), [true, true, false], "{spell}");
    }
}

#[test]
fn a_panel_of_a_closed_wall_of_stone_is_three_inches_thick() {
    let holds = |damage| {
        let duel = cast("wall-of-stone").gives("foe", &format!("attack = 99, damage = '{damage} force'"));
        duel.twos()["foe"].has("enclosed")
    };
    assert_eq!([3 * 30 - 1, 3 * 30].map(holds), [true, false]);
}

#[test]
fn a_warding_bond_ends_when_either_strays_beyond_60_feet() {
    for (walker, other) in [("caster", "ally"), ("ally", "caster")] {
        let lasts = |speed| {
            let duel = cast("warding-bond").ally("fixed_initiative = 15").foe("speed = 0").apart(300);
            let duel = duel.creature(other, "speed = 0").creature(walker, &format!("speed = {speed}"));
            let trial = duel.gives(walker, "attack = 99, damage = '1 force'").twos();
            assert_eq!(trial.count("casts Warding Bond"), 1);
            trial["ally"].has("warding-bond")
        };
        assert_eq!([20, 100].map(lasts), [true, false], "{walker}");
    }
}

#[test]
fn a_caster_keeps_up_one_warding_bond_and_one_magic_weapon() {
    for spell in ["warding-bond", "magic-weapon"] {
        let duel = cast(spell).casting("uses = 3").ally(JABS).copies(3).rounds(3);
        assert_eq!(duel.twos().combatants.iter().filter(|each| each.has(spell)).count(), 1, "{spell}");
    }
}

#[test]
fn an_8_on_a_prismatic_spray_brings_two_rays() {
    let faces = [&[8, 1, 2, 10][..], &[1; 12], &[10], &[1; 12]].concat();
    assert_eq!(cast("prismatic-spray").roll(&faces).dice(), "12d6 fire, 12d6 acid");
}

#[test]
fn sorcerous_burst_adds_no_more_dice_than_the_casting_modifier() {
    // After the hit every die shows a 1, which is the face of each table that brings another die.
    for (score, rolls, damage) in [(10, 2, 1), (12, 4, 2), (14, 5, 3)] {
        let duel = cast("sorcerous-burst").caster(&format!("abilities.int = {score}"));
        assert_eq!(duel.roll(&[vec![10], vec![1; rolls]].concat()).lost("foe"), damage, "{score}");
    }
}

#[test]
fn slow_never_spoils_a_suggestion_which_has_no_gestures() {
    for (spell, is_cast) in [("suggestion", true), ("mass-suggestion", true), ("charm-person", false)] {
        let slows = "spellcasting.dc = 99, action = [{ cast = 'slow', uses = 1 }]";
        assert_eq!(cast(spell).foe_first().foe(slows).twos()["foe"].has("charmed"), is_cast, "{spell}");
    }
}

#[test]
fn resilient_sphere_needs_no_sight_and_a_lit_flame_no_speech() {
    assert!(cast("resilient-sphere").caster("start.conditions = ['blinded']").twos()["foe"].has("enclosed"));
    assert_eq!(cast("produce-flame").caster("trait = [{ deny = ['speech'] }]").twos().lost("foe"), 2);
}

#[test]
fn sleet_puts_out_the_burning_whether_or_not_they_fall() {
    for save in [-99, 99] {
        let foe = format!("saves.dex = {save}, start.conditions = ['burning']");
        let trial = cast("sleet-storm").caster("speed = 0").foe(&foe).foe("speed = 0").apart(60).twos();
        assert!(!trial["foe"].has("burning"), "{save}");
    }
}

#[test]
fn collecting_oneself_is_a_save_against_being_charmed() {
    let duel = cast("irresistible-dance").foe("saves.wis = 0, trait = [{ advantage = ['charmed-save'] }]");
    assert_eq!(duel.twos().save_edges("foe"), [Advantage; 2]);
}

#[test]
fn a_hunter_has_advantage_on_a_search_for_its_quarry() {
    let edge = |marks| {
        let hides = "trigger = 'turn-start', uses = 1, forced = true, on = 'self', \
            first.inflict = ['invisible'], hide = true";
        let setup = if marks { cast("hunters-mark") } else { duel() };
        let setup = setup.then("range = 300, attack = 99, damage = '1 piercing'").caster("speed = 0");
        let trial = setup.foe(JABS).foe("skills.stealth = 99").gives("foe", hides).apart(90).rounds(2).twos();
        trial.d20s("caster", |test| test == Test::Check(Skill::Perception)).first().map(|(edge, _)| *edge)
    };
    assert_eq!([true, false].map(edge), [Some(Advantage), Some(Normal)]);
}

#[test]
fn a_blank_mind_takes_no_command() {
    let commands = "spellcasting.dc = 99, action = [{ cast = 'command' }]";
    assert_eq!(cast("mind-blank").foe(commands).twos().saves("caster"), []);
}

#[test]
fn a_friend_of_challenge_0_is_polymorphed_into_nothing_greater() {
    for spell in ["polymorph", "true-polymorph"] {
        let temp_hp = |cr| cast(spell).caster(&format!("cr = '{cr}'")).twos()["caster"].temp_hp;
        assert_eq!(["0", "1/4"].map(temp_hp), [5, 11], "{spell}");
    }
}

#[test]
fn those_whom_a_sleet_storm_has_felled_stay_down_when_it_ends() {
    let duel = cast("sleet-storm").then("on = 'self', cure = ['concentration']").foe("speed = 0");
    let trial = duel.apart(100).rounds(2).twos();
    assert_eq!((trial["caster"].concentrating, trial["foe"].has("prone")), (false, true));
}

#[test]
fn a_forcecage_cannot_be_dispelled() {
    let duel =
        cast("forcecage").foe("speed = 0").apart(60).add("blue", "rescuer", "hp = 100, size = 'huge', speed = 0");
    let trial = duel.does("range = 200, dispel = { level = 9, bonus = 0 }").twos();
    assert_eq!((trial["foe"].has("enclosed"), trial["caster"].concentrating), (true, true));
}

#[test]
fn a_guardian_of_faith_strikes_more_often_at_one_who_saves() {
    let duel = cast("guardian-of-faith").apart(30).foe("speed = 0, saves.dex = 99").rounds(9);
    assert_eq!((duel.twos().saves("foe").len(), duel.twos().lost("foe")), (6, 60));
}

#[test]
fn moving_a_moonbeam_does_not_lengthen_its_minute() {
    let duel = cast("moonbeam").caster("speed = 0").foe("speed = 0").apart(30);
    assert_eq!([10, 12].map(|rounds| duel.clone().rounds(rounds).twos()["caster"].concentrating), [true, false]);
}

#[test]
fn the_later_saves_against_weird_are_against_being_frightened() {
    let trial = cast("weird").foe("trait = [{ advantage = ['frightened-save'] }]").twos();
    let has_advantage = |event: &&Event| matches!(event, Event::D20 { test: Test::Save(_), edge: Advantage, .. });
    assert_eq!(trial.events.iter().filter(has_advantage).count(), 2);
}

#[test]
fn slow_never_spoils_darkness_which_has_no_gestures() {
    let slows = "spellcasting.dc = 99, action = [{ cast = 'slow', uses = 1 }]";
    assert_eq!(cast("darkness").foe_first().foe(slows).apart(40).twos().count("Slowed gestures"), 0);
    assert_eq!(cast("fog-cloud").foe_first().foe(slows).apart(40).twos().count("Slowed gestures"), 1);
}

#[test]
fn the_later_uses_of_a_spell_keep_its_level() {
    for (spell, level) in [
        ("arcane-hand", 5),
        ("arcane-sword", 7),
        ("call-lightning", 3),
        ("conjure-animals", 3),
        ("conjure-fey", 6),
        ("faithful-hound", 4),
        ("flame-blade", 2),
        ("moonbeam", 2),
        ("spiritual-weapon", 2),
        ("sunbeam", 6),
        ("vampiric-touch", 3),
    ] {
        let lost = |level: u8| {
            let proof = format!("trait = [{{ proof_against = ['spell-level-{level}'] }}]");
            cast(spell).foe(&proof).rounds(3).twos().lost("foe")
        };
        assert_eq!((lost(0), lost(level)), (lost(9), 0), "{spell}");
    }
}

#[test]
fn a_later_victim_of_eyebite_is_under_a_spell_of_level_6() {
    let frees = "on = 'ally', range = 120, when = 'target unconscious', dispel = { level = 3, bonus = 0 }";
    let setup =
        cast("eyebite").foes(2).add("foes", "priest", "hp = 100, immune = ['unconscious'], fixed_initiative = 1");
    let trial = setup.gives("priest", &format!("{frees}, uses = 9")).rounds(3).twos();
    assert!(trial["foe #1"].has("unconscious") && trial["foe #2"].has("unconscious"));
}

#[test]
fn thorns_pierce_as_they_grow_and_slash_afterward() {
    assert_eq!(cast("wall-of-thorns").foe("speed = 0").apart(30).twos().dice(), "7d8 piercing, 7d8 slashing");
}

#[test]
fn webs_that_are_burning_away_do_not_catch_again() {
    let trial = cast("web").then("range = 60, damage = '1 fire', uses = 1").rounds(2).twos();
    assert_eq!((trial.saves("foe").len(), trial.lost("foe"), trial["foe"].has("restrained")), (1, 1 + 2 * 2, false));
}

#[test]
fn the_stone_of_an_indigo_ray_outlasts_the_fight() {
    let day = cast("prismatic-spray").rounds(3).stage("fight = ['party', 'foes']").stage("hours = 24");
    assert!(day.roll(&[6, 2, 2, 2, 2])["foe"].has("petrified"));
}

#[test]
fn dispel_evil_and_good_drives_out_a_possession() {
    let possesses = "uses = 1, when = 'target meek', inflict = [{ name = 'possessed', features = ['controlled'] }]";
    let setup = cast("dispel-evil-and-good").ally("trait = [{ name = 'meek' }]").gives("foe", possesses);
    let state = |rounds| {
        let trial = setup.clone().rounds(rounds).twos();
        (trial["ally"].has("possessed"), trial["caster"].concentrating)
    };
    assert_eq!([1, 2].map(state), [(true, true), (false, false)]);
}
