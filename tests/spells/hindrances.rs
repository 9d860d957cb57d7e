//! Spells that hold, frighten and hamper enemies.

use bloodied::rules::{
    Ability::{self, *},
    Edge::{Advantage, Disadvantage, Normal},
};

use super::{duel::Duel, duel::*};

/// A spell, its save, the conditions that it brings, and whether it takes Concentration.
const CONDITIONS: &[(&str, Ability, &str, bool)] = &[
    ("banishment", Cha, "incapacitated", true),
    ("bestow-curse", Wis, "cursed", true),
    ("black-tentacles", Str, "restrained", true),
    ("blindness-deafness", Con, "blinded", false),
    ("charm-monster", Wis, "charmed", false),
    ("charm-person", Wis, "charmed", false),
    ("color-spray", Con, "blinded", false),
    ("dominate-person", Wis, "charmed", true),
    ("entangle", Str, "restrained", true),
    ("fear", Wis, "frightened", true),
    ("hideous-laughter", Wis, "incapacitated prone", true),
    ("hold-monster", Wis, "paralyzed", true),
    ("hold-person", Wis, "paralyzed", true),
    ("hypnotic-pattern", Wis, "charmed incapacitated", true),
    ("sleep", Wis, "incapacitated", true),
    ("sunbeam", Con, "blinded", true),
    ("sunburst", Con, "blinded", false),
    ("telekinesis", Str, "restrained", true),
    ("weird", Wis, "frightened", true),
];

#[test]
fn a_failed_save_brings_the_spells_conditions_and_a_success_does_not() {
    for &(spell, ability, conditions, concentration) in CONDITIONS {
        let (failed, passed) = (cast(spell).foe_first().fight(), cast(spell).foe_first().foe(PASSES).fight());
        assert!(conditions.split(' ').all(|condition| failed["foe"].has(condition)), "{spell}");
        assert_eq!((failed.saves("foe")[0], failed["caster"].concentrating), ((ability, 15), concentration), "{spell}");
        assert!(passed["foe"].conditions.is_empty(), "{spell}");
    }
}

#[test]
fn a_web_calls_for_its_save_as_a_turn_starts_in_it() {
    assert!(cast("web").foe_first().fight().saves("foe").is_empty());
    let (failed, passed) = (cast("web").fight(), cast("web").foe(PASSES).fight());
    assert_eq!((failed.saves("foe")[0], failed["foe"].has("restrained")), ((Dex, 15), true));
    assert!(passed["foe"].conditions.is_empty());
}

#[test]
fn an_effect_ends_in_the_turn_that_its_spell_names() {
    let endings = [
        ("banishment", 10, "foe"),
        ("bane", 10, "foe"),
        ("chill-touch", 2, "caster"),
        ("color-spray", 2, "caster"),
        ("command", 1, "foe"),
        ("hold-person", 10, "foe"),
        ("hypnotic-pattern", 10, "foe"),
        ("ray-of-frost", 2, "caster"),
        ("ray-of-sickness", 2, "caster"),
        ("shocking-grasp", 1, "foe"),
        ("vicious-mockery", 1, "foe"),
    ];
    for (spell, round, turn) in endings {
        assert_eq!(cast(spell).rounds(12).fight().first_release("foe"), Some((round, turn)), "{spell}");
    }
}

#[test]
fn a_save_at_the_end_of_each_turn_can_end_some() {
    for spell in ["blindness-deafness", "hideous-laughter", "hold-monster", "hold-person", "slow"] {
        let duel = cast(spell).foe("saves = { con = 0, wis = 0 }").rounds(3);
        assert_eq!(duel.roll(&[14, 14, 15]).first_release("foe"), Some((2, "foe")), "{spell}");
    }
}

#[test]
fn a_higher_slot_adds_targets() {
    let spells = [
        ("bane", 1, 3),
        ("banishment", 4, 1),
        ("blindness-deafness", 2, 1),
        ("chain-lightning", 6, 4),
        ("charm-monster", 4, 1),
        ("charm-person", 1, 1),
        ("command", 1, 1),
        ("hideous-laughter", 1, 1),
        ("hold-monster", 5, 1),
        ("hold-person", 2, 1),
    ];
    for (spell, level, targets) in spells {
        for more in [0, 2] {
            let trial = cast(spell).at(level + more).foes(7).foe_first().fight();
            let struck = trial.combatants.iter().filter(|each| !trial.saves(&each.name).is_empty());
            assert_eq!(struck.count(), targets + usize::from(more), "{spell}");
        }
    }
}

#[test]
fn some_spells_pass_over_some_creatures() {
    let spared = [
        ("hold-person", "type = 'giant'"),
        ("charm-person", "type = 'beast'"),
        ("dominate-person", "type = 'fiend'"),
        ("sleep", "immune = ['exhaustion']"),
        ("telekinesis", "size = 'gargantuan'"),
        ("hypnotic-pattern", "immune = ['charmed']"),
        ("fear", "immune = ['frightened']"),
    ];
    for (spell, keys) in spared {
        assert!(cast(spell).foe(keys).fight()["foe"].conditions.is_empty(), "{spell}");
    }
}

#[test]
fn these_cost_the_target_its_attack() {
    let spells = "banishment charm-person command dominate-person fear hideous-laughter hold-person hypnotic-pattern";
    for spell in spells.split(' ') {
        assert_eq!(cast(spell).foe(JABS).fight().lost("caster"), 0, "{spell}");
    }
    assert_eq!(cast("stinking-cloud").foe(STINGS).foe("speed = 0").apart(60).rounds(2).fight().lost("caster"), 0);
    assert_eq!(
        cast("stinking-cloud").foe(STINGS).foe("speed = 0").foe(PASSES).apart(60).rounds(2).fight().lost("caster"),
        2
    );
    assert_eq!(cast("bestow-curse").foe(JABS).armed().rounds(2).fight().attack_edges("caster"), [Disadvantage]);
    assert_eq!(cast("bestow-curse").foe(JABS).rounds(2).fight().lost("caster"), 0);
}

#[test]
fn a_creature_in_a_fight_resists_a_charm_with_advantage() {
    for spell in ["charm-person", "charm-monster", "dominate-person"] {
        let duel = cast(spell).foe("saves = { wis = 0 }");
        assert!(!duel.roll(&[14, 15])["foe"].has("charmed") && duel.roll(&[14, 14])["foe"].has("charmed"));
    }
}

#[test]
fn damage_breaks_a_trance() {
    for spell in ["charm-person", "hypnotic-pattern", "sleep"] {
        let trial = cast(spell).ally(STINGS).ally("fixed_initiative = 15").fight();
        assert_eq!(trial.first_release("foe"), Some((1, "ally")), "{spell}");
    }
}

#[test]
fn damage_gives_the_laughing_a_save_with_advantage() {
    let duel = cast("hideous-laughter").foe_first().foe("saves = { wis = 0 }");
    let duel = duel.ally(STINGS).ally("fixed_initiative = 15");
    assert!(!duel.roll(&[14, 14, 15])["foe"].has("incapacitated"));
    assert!(duel.roll(&[14, 14, 14])["foe"].has("incapacitated"));
}

#[test]
fn sleep_deepens_on_a_second_failure() {
    let duel = cast("sleep").foe("saves = { wis = 0 }").rounds(3);
    assert!(duel.roll(&[14, 14])["foe"].has("unconscious"));
    assert!(duel.roll(&[14, 15])["foe"].conditions.is_empty());
}

#[test]
fn the_banished_cannot_be_harmed() {
    assert_eq!(cast("banishment").armed().rounds(3).fight().lost("foe"), 0);
}

#[test]
fn fear_makes_its_target_dash_away() {
    let trial = cast("fear").caster("speed = 0").foe(JABS).apart(10).fight();
    let (caster, foe) = (trial["caster"].square, trial["foe"].square);
    assert_eq!((caster.x - foe.x).abs().max((caster.y - foe.y).abs()), (10 + 60) / 5);
}

#[test]
fn the_entangled_can_break_free_with_athletics() {
    for spell in ["entangle", "web"] {
        let duel = cast(spell).foe(JABS).foe("skills = { athletics = 99 }").apart(60);
        assert_eq!(duel.fight().first_release("foe"), Some((1, "foe")), "{spell}");
    }
}

#[test]
fn confusion_wastes_four_turns_in_five() {
    let duel = cast("confusion").foe(STINGS);
    assert_eq!(duel.roll(&[10, 8, 10]).lost("caster"), 0);
    assert_eq!(duel.roll(&[10, 9, 10, 10]).lost("caster"), 1);
}

#[test]
fn slow_spoils_one_spell_in_four_unless_it_takes_no_gestures() {
    let lost = |tags: &str, faces| {
        let spell = format!("action = [{{ spell = true, range = 60, damage = '1 force', tags = [{tags}] }}]");
        cast("slow").foe(&spell).roll(faces).lost("caster")
    };
    assert_eq!((lost("", &[10, 25, 10]), lost("", &[10, 26, 10, 10]), lost("'voice-only'", &[10, 10, 10])), (0, 1, 1));
}

#[test]
fn slow_lowers_speed_and_ac_and_leaves_one_attack() {
    let flurry = "ac = 15\naction = [{ times = 3, attack = 99, damage = '10 slashing' }]";
    let trial = cast("slow").foe(flurry).fight();
    assert_eq!((trial["foe"].speed, trial["foe"].ac, trial.lost("caster")), (15, 13, 10));
}

#[test]
fn bane_takes_a_d4_off_attacks() {
    assert_eq!(cast("bane").foe(JABS).roll(&[10, 10, 3, 10]).attacks("foe"), [(Normal, 99 - 3)]);
}

#[test]
fn some_spells_spoil_the_targets_aim() {
    let twice = "action = [{ times = 2, attack = 99, damage = '1 slashing' }]";
    let spells = [("vicious-mockery", Normal), ("ray-of-sickness", Disadvantage), ("phantasmal-killer", Disadvantage)];
    for (spell, second) in spells {
        assert_eq!(cast(spell).foe(twice).fight().attack_edges("foe"), [Disadvantage, second], "{spell}");
    }
}

#[test]
fn some_spells_light_up_their_target() {
    let twice = "fixed_initiative = 15\naction = [{ times = 2, attack = 99, damage = '1 slashing' }]";
    for (spell, second) in [("guiding-bolt", Normal), ("faerie-fire", Advantage), ("shining-smite", Advantage)] {
        assert_eq!(cast(spell).armed().ally(twice).fight().attack_edges("ally"), [Advantage, second], "{spell}");
    }
    for spell in ["faerie-fire", "starry-wisp"] {
        assert!(!cast(spell).foe("start = { conditions = ['invisible'] }").fight()["foe"].has("invisible"), "{spell}");
    }
}

#[test]
fn ray_of_frost_slows_and_chill_touch_stops_healing() {
    assert_eq!(cast("ray-of-frost").fight()["foe"].speed, 20);
    let trial = cast("chill-touch").foe("action = [{ on = 'self', heal = 50 }]").roll(&[10, 7]);
    assert_eq!(trial["foe"].hp, 993);
}

#[test]
fn befuddlement_stops_spells() {
    assert_eq!(cast("befuddlement").foe("action = [{ cast = 'magic-missile' }]").rounds(3).fight().lost("caster"), 0);
}

#[test]
fn power_word_stun_stuns_at_150_hit_points_and_roots_above() {
    let weak = cast("power-word-stun").foe("hp = 150").fight();
    assert_eq!((weak["foe"].has("stunned"), weak.saves("foe")), (true, vec![(Con, 15)]));
    let strong = cast("power-word-stun").foe("hp = 151").fight();
    assert_eq!((strong["foe"].has("stunned"), strong["foe"].speed), (false, 0));
}
