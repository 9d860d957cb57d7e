//! Spells that deal their damage at once.

use bloodied::{
    combat::Life,
    rules::{
        Ability::{self, *},
        Edge,
    },
};

use super::{duel::Duel, duel::*};

/// A cantrip, its dice at levels 1 and 17, and its save if it is not an attack.
const CANTRIPS: &[(&str, &str, &str, Option<Ability>)] = &[
    ("acid-splash", "1d6 acid", "4d6 acid", Some(Dex)),
    ("chill-touch", "1d10 necrotic", "4d10 necrotic", None),
    ("eldritch-blast", "1d10 force", "1d10 force, 1d10 force, 1d10 force, 1d10 force", None),
    ("fire-bolt", "1d10 fire", "4d10 fire", None),
    ("poison-spray", "1d12 poison", "4d12 poison", None),
    ("produce-flame", "1d8 fire", "4d8 fire", None),
    ("ray-of-frost", "1d8 cold", "4d8 cold", None),
    ("sacred-flame", "1d8 radiant", "4d8 radiant", Some(Dex)),
    ("shillelagh", "1d8+4 force", "2d6+4 force", None),
    ("shocking-grasp", "1d8 lightning", "4d8 lightning", None),
    ("sorcerous-burst", "1d8 thunder", "4d8 thunder", None),
    ("starry-wisp", "1d8 radiant", "4d8 radiant", None),
    ("true-strike", "1d8+4 radiant", "1d8+3d6+4 radiant", None),
    ("vicious-mockery", "1d6 psychic", "4d6 psychic", Some(Wis)),
];

/// A spell attack, its level, its dice, and its dice with a slot one level higher.
const ATTACKS: &[(&str, u8, &str, &str)] = &[
    ("acid-arrow", 2, "4d4 acid", "5d4 acid"),
    ("chromatic-orb", 1, "3d8 thunder", "4d8 thunder"),
    ("guiding-bolt", 1, "4d6 radiant", "5d6 radiant"),
    ("ice-knife", 1, "1d10 piercing, 2d6 cold", "1d10 piercing, 3d6 cold"),
    ("ray-of-sickness", 1, "2d8 poison", "3d8 poison"),
    ("scorching-ray", 2, "2d6 fire, 2d6 fire, 2d6 fire", "2d6 fire, 2d6 fire, 2d6 fire, 2d6 fire"),
    ("spiritual-weapon", 2, "1d8+4 force", "2d8+4 force"),
    ("vampiric-touch", 3, "3d6 necrotic", "4d6 necrotic"),
];

/// Likewise, with the save that halves it.
const HALVED: &[(&str, u8, &str, &str, Ability)] = &[
    ("befuddlement", 8, "10d12 psychic", "10d12 psychic", Int),
    ("blight", 4, "8d8 necrotic", "9d8 necrotic", Con),
    ("burning-hands", 1, "3d6 fire", "4d6 fire", Dex),
    ("call-lightning", 3, "3d10 lightning", "4d10 lightning", Dex),
    ("chain-lightning", 6, "10d8 lightning", "10d8 lightning", Dex),
    ("circle-of-death", 6, "8d8 necrotic", "10d8 necrotic", Con),
    ("cloudkill", 5, "5d8 poison", "6d8 poison", Con),
    ("cone-of-cold", 5, "8d8 cold", "9d8 cold", Con),
    ("conjure-woodland-beings", 4, "5d8 force", "6d8 force", Wis),
    ("dissonant-whispers", 1, "3d6 psychic", "4d6 psychic", Wis),
    ("finger-of-death", 7, "7d8+30 necrotic", "7d8+30 necrotic", Con),
    ("fire-storm", 7, "7d10 fire", "7d10 fire", Dex),
    ("fireball", 3, "8d6 fire", "9d6 fire", Dex),
    ("flame-strike", 5, "5d6 fire, 5d6 radiant", "6d6 fire, 6d6 radiant", Dex),
    ("flaming-sphere", 2, "2d6 fire", "3d6 fire", Dex),
    ("freezing-sphere", 6, "10d6 cold", "11d6 cold", Con),
    ("ice-storm", 4, "2d10 bludgeoning, 4d6 cold", "3d10 bludgeoning, 4d6 cold", Dex),
    ("incendiary-cloud", 8, "10d8 fire", "10d8 fire", Dex),
    ("inflict-wounds", 1, "2d10 necrotic", "3d10 necrotic", Con),
    ("insect-plague", 5, "4d10 piercing", "5d10 piercing", Con),
    ("lightning-bolt", 3, "8d6 lightning", "9d6 lightning", Dex),
    ("meteor-swarm", 9, "20d6 fire, 20d6 bludgeoning", "20d6 fire, 20d6 bludgeoning", Dex),
    ("mind-spike", 2, "3d8 psychic", "4d8 psychic", Wis),
    ("moonbeam", 2, "2d10 radiant", "3d10 radiant", Con),
    ("phantasmal-killer", 4, "4d10 psychic", "5d10 psychic", Wis),
    ("shatter", 2, "3d8 thunder", "4d8 thunder", Con),
    ("spirit-guardians", 3, "3d8 radiant", "4d8 radiant", Wis),
    ("sunbeam", 6, "6d8 radiant", "6d8 radiant", Con),
    ("sunburst", 8, "12d6 radiant", "12d6 radiant", Con),
    ("thunderwave", 1, "2d8 thunder", "3d8 thunder", Con),
    ("vitriolic-sphere", 4, "10d4 acid", "12d4 acid", Dex),
    ("wall-of-fire", 4, "5d8 fire", "6d8 fire", Dex),
    ("wall-of-ice", 6, "10d6 cold", "12d6 cold", Dex),
    ("weird", 9, "10d10 psychic", "10d10 psychic", Wis),
];

/// Likewise, with the save that avoids it.
const AVOIDED: &[(&str, u8, &str, &str, Ability)] = &[
    ("black-tentacles", 4, "3d6 bludgeoning", "3d6 bludgeoning", Str),
    ("conjure-animals", 3, "3d10 slashing", "4d10 slashing", Dex),
    ("disintegrate", 6, "10d6+40 force", "13d6+40 force", Dex),
];

#[test]
fn a_cantrip_grows_with_its_casters_level_and_does_nothing_when_avoided() {
    for &(spell, first, last, save) in CANTRIPS {
        for (level, dice) in [(1, first), (17, last)] {
            let trial = cast(spell).caster(&format!("level = {level}")).fight();
            assert_eq!(
                (trial.dice().trim_end_matches(", 1d8 thunder"), trial.lost("foe")),
                (dice, trial.totals().iter().sum()),
                "{spell}"
            );
            assert_eq!(trial.saves("foe"), Vec::from_iter(save.map(|ability| (ability, 15))), "{spell}");
            assert_eq!(trial.attacks("caster").first(), save.is_none().then_some(&(Edge::Normal, 7)), "{spell}");
        }
        assert_eq!(cast(spell).foe("ac = 99").foe(PASSES).fight().lost("foe"), 0, "{spell}");
    }
}

#[test]
fn cantrips_step_up_at_levels_5_11_and_17() {
    for (level, count, staff) in [(4, 1, "1d8"), (5, 2, "1d10"), (10, 2, "1d10"), (11, 3, "1d12"), (16, 3, "1d12")] {
        let dice = |spell| cast(spell).caster(&format!("level = {level}")).fight().dice();
        assert_eq!(dice("fire-bolt"), format!("{count}d10 fire"));
        assert_eq!(dice("shillelagh"), format!("{staff}+4 force"));
    }
}

#[test]
fn a_spell_attack_deals_its_dice_on_a_hit() {
    for &(spell, level, base, higher) in ATTACKS {
        for (level, dice) in [(level, base), (level + 1, higher)] {
            let trial = cast(spell).at(level).foe_first().fight();
            assert_eq!((trial.dice().as_str(), trial.lost("foe")), (dice, trial.totals().iter().sum()), "{spell}");
            assert_eq!(trial.attacks("caster")[0], (Edge::Normal, 7), "{spell}");
        }
    }
}

#[test]
fn a_failed_save_takes_all_of_the_damage() {
    for &(spell, level, base, higher, ability) in HALVED.iter().chain(AVOIDED) {
        for (level, dice) in [(level, base), (9.min(level + 1), higher)] {
            let trial = cast(spell).at(level).foe_first().fight();
            assert_eq!((trial.dice().as_str(), trial.lost("foe")), (dice, trial.totals().iter().sum()), "{spell}");
            assert_eq!(trial.saves("foe"), [(ability, 15)], "{spell}");
        }
    }
}

#[test]
fn a_successful_save_takes_half_or_none_and_nothing_else() {
    for (spell, _, dice, ..) in HALVED {
        let trial = cast(spell).foe_first().foe(PASSES).fight();
        let half = trial.totals().iter().map(|total| total / 2).sum();
        assert_eq!((trial.dice().as_str(), trial.lost("foe")), (*dice, half), "{spell}");
        assert_eq!(trial["foe"].max_hp, 1000, "{spell}");
        assert!(trial["foe"].conditions.is_empty() || ["spirit-guardians", "wall-of-ice"].contains(spell), "{spell}");
    }
    for (spell, ..) in AVOIDED {
        assert_eq!(cast(spell).foe(PASSES).fight().lost("foe"), 0, "{spell}");
    }
}

#[test]
fn an_area_reaches_as_far_as_its_size_and_a_single_target_as_far_as_its_range() {
    let reaches = [
        ("burning-hands", 15),
        ("thunderwave", 15),
        ("cone-of-cold", 60),
        ("lightning-bolt", 100),
        ("spirit-guardians", 15),
        ("inflict-wounds", 5),
        ("sacred-flame", 60),
        ("fire-bolt", 120),
    ];
    for (spell, feet) in reaches {
        let harms = |feet| cast(spell).caster("speed = 0").apart(feet).fight().lost("foe") > 0;
        assert!(harms(feet) && !harms(feet + 5), "{spell}");
    }
}

#[test]
fn an_area_rolls_its_damage_once_for_all() {
    let trial = cast("fireball").foes(3).apart(60).fight();
    assert_eq!(trial.dice(), "8d6 fire");
    assert_eq!(["foe #1", "foe #2", "foe #3"].map(|foe| trial.lost(foe)), [trial.totals()[0]; 3]);
}

#[test]
fn magic_missile_needs_no_roll_and_a_raised_shield_stops_it() {
    let darts = |count| vec!["1d4+1 force"; count].join(", ");
    assert_eq!(cast("magic-missile").foe("ac = 99").foe(PASSES).fight().dice(), darts(3));
    assert_eq!(cast("magic-missile").at(4).fight().dice(), darts(6));
    assert_eq!(cast("magic-missile").foe("start = { conditions = ['shielded'] }").fight().lost("foe"), 0);
}

#[test]
fn acid_arrow_splashes_and_ice_knife_bursts_on_a_miss() {
    assert_eq!(cast("acid-arrow").foe("ac = 99").rounds(2).roll(&[10, 4, 4, 4, 3]).lost("foe"), 7);
    let trial = cast("ice-knife").foe("ac = 99").foes(2).apart(30).fight();
    assert_eq!(trial.dice(), "2d6 cold");
    assert_eq!([trial.lost("foe #1"), trial.lost("foe #2")], [trial.totals()[0]; 2]);
}

#[test]
fn plants_get_no_save_against_blight_and_constructs_a_poor_one_against_shatter() {
    let trial = cast("blight").foe("type = 'plant'").foe(PASSES).fight();
    assert_eq!((trial.dice().as_str(), trial.lost("foe")), ("8d8 necrotic", trial.totals()[0]));
    assert_eq!(cast("shatter").foe("type = 'construct'").fight().save_edges("foe"), [Edge::Disadvantage]);
    assert_eq!(cast("shatter").fight().save_edges("foe"), [Edge::Normal]);
}

#[test]
fn harm_lowers_the_maximum_only_on_a_failure_and_vampiric_touch_heals_half() {
    let trial = cast("harm").fight();
    assert_eq!((trial.dice().as_str(), trial["foe"].max_hp), ("14d6 necrotic", 1000 - trial.totals()[0]));
    let saved = cast("harm").foe(PASSES).fight();
    assert_eq!((saved.dice().as_str(), saved["foe"].max_hp), ("14d6 necrotic", 1000));
    assert_eq!(saved.lost("foe"), saved.totals()[0] / 2);
    assert_eq!(cast("vampiric-touch").caster("start = { hp = 1 }").roll(&[10, 6, 6, 3])["caster"].hp, 1 + 7);
}

#[test]
fn thunderwave_and_dissonant_whispers_drive_the_target_off() {
    for (spell, squares) in [("thunderwave", 2), ("dissonant-whispers", 6)] {
        let trial = cast(spell).caster("speed = 0").apart(5).fight();
        let (caster, foe) = (trial["caster"].square, trial["foe"].square);
        assert_eq!((caster.x - foe.x).abs().max((caster.y - foe.y).abs()), 1 + squares, "{spell}");
    }
}

#[test]
fn disintegrate_leaves_no_death_saves() {
    assert_eq!(cast("disintegrate").foe("kind = 'pc'\nstart = { hp = 1 }").fight()["foe"].life, Life::Dead);
}

#[test]
fn power_word_kill_slays_at_100_hit_points_and_wounds_above() {
    assert_eq!(cast("power-word-kill").foe("kind = 'pc'\nstart = { hp = 100 }").fight()["foe"].life, Life::Dead);
    assert_eq!(cast("power-word-kill").foe("start = { hp = 101 }").fight().dice(), "12d12 psychic");
}

#[test]
fn a_smite_joins_a_melee_hit() {
    let smites = [
        ("divine-smite", 1, "humanoid", "2d8 radiant"),
        ("divine-smite", 3, "humanoid", "4d8 radiant"),
        ("divine-smite", 1, "undead", "2d8 radiant, 1d8 radiant"),
        ("divine-smite", 1, "fiend", "2d8 radiant, 1d8 radiant"),
        ("searing-smite", 2, "humanoid", "2d6 fire"),
        ("shining-smite", 2, "humanoid", "2d6 radiant"),
        ("shining-smite", 3, "humanoid", "3d6 radiant"),
    ];
    for (spell, level, kind, dice) in smites {
        let duel = cast(spell).at(level).foe_first().foe(&format!("type = '{kind}'"));
        assert_eq!(duel.clone().armed().fight().dice(), format!("10 bludgeoning, {dice}"), "{spell}");
        assert_eq!(duel.then("range = 60\nattack = 99\ndamage = '1 piercing'").fight().lost("foe"), 1, "{spell}");
    }
}

#[test]
fn a_critical_hit_doubles_a_smites_dice() {
    assert_eq!(cast("divine-smite").armed().roll(&[20, 8, 8, 8, 8]).lost("foe"), 10 + 32);
}

#[test]
fn hellish_rebuke_burns_whoever_dealt_damage() {
    assert_eq!(cast("hellish-rebuke").at(2).foe(STINGS).fight().dice(), "1 piercing, 3d10 fire");
    assert_eq!(cast("hellish-rebuke").foe(STINGS).foe(PASSES).roll(&[10, 10, 9]).lost("foe"), 9);
}
