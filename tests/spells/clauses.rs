//! The small print of spells: whom they pass over, what ends them, and what they leave behind.

use bloodied::{
    combat::{Life, Test},
    rules::Edge::{Advantage, Disadvantage, Normal},
};

use super::{duel::Duel, duel::*};

/// Ends every spell on the caster's side, one creature a turn.
const DISPELS: &str = "action = [{ range = 120, when = 'target bespelled', dispel = { level = 9, bonus = 0 } }]";

#[test]
fn aid_takes_its_hit_points_with_it_when_dispelled() {
    let trial = cast("aid").foe(DISPELS).fight();
    assert_eq!((trial["caster"].hp, trial["caster"].max_hp), (1000, 1000));
}

#[test]
fn a_restoration_ends_one_thing() {
    let pairs = [("lesser-restoration", "paralyzed", "poisoned"), ("greater-restoration", "petrified", "cursed")];
    for (spell, worse, other) in pairs {
        let trial = cast(spell).ally(&format!("start = {{ conditions = ['{other}', '{worse}'] }}")).fight();
        assert_eq!((trial["ally"].has(worse), trial["ally"].has(other)), (false, true), "{spell}");
    }
}

#[test]
fn only_heal_and_greater_restoration_end_befuddlement() {
    let befuddles = "spellcasting = { dc = 15 }\naction = [{ cast = 'befuddlement', when = 'target brooding' }]";
    for (spell, lasts) in [("heal", false), ("greater-restoration", false), ("mass-heal", true)] {
        let duel = cast(spell).foe_first().foe(befuddles).ally("trait = [{ name = 'brooding' }]");
        assert_eq!(duel.fight()["ally"].has("befuddlement"), lasts, "{spell}");
    }
}

#[test]
fn disintegrate_destroys_a_large_object_whatever_its_hit_points() {
    let left = |size| cast("disintegrate").foe(&format!("kind = 'object'\nsize = '{size}'")).fight()["foe"].life;
    assert_eq!((left("large"), left("huge")), (Life::Dead, Life::Up));
}

#[test]
fn entangle_spares_its_caster() {
    let corridor = "map = '21..2'";
    let trial = cast("entangle").caster("speed = 0").foe("speed = 0").foes(2).field(corridor).fight();
    assert_eq!((trial.saves("caster").len(), trial["foe #1"].has("restrained")), (0, true));
}

#[test]
fn a_friend_can_tear_away_the_vines_of_ensnaring_strike() {
    let snares = "hp = 2000\nspellcasting = { dc = 15 }\n\
        action = [{ cast = 'ensnaring-strike' }, { when = 'target hp < 999', attack = 99, damage = '1 piercing' }]";
    let duel = duel().caster("skills = { athletics = 99 }").ally("hp = 500\nfixed_initiative = 15").ally(JABS);
    assert_eq!(duel.foe_first().foe(snares).played_well().fight().first_release("ally"), Some((1, "caster")));
}

#[test]
fn whoever_stops_laughing_is_still_on_the_ground() {
    let trial = cast("hideous-laughter").foe("saves = { wis = 0 }").roll(&[14, 15]);
    assert_eq!((trial["foe"].has("incapacitated"), trial["foe"].has("prone")), (false, true));
}

#[test]
fn hex_moves_on_a_later_turn_and_hunters_mark_at_once() {
    // The first foe falls to the second blow, in round 2, with the Bonus Action unspent.
    let marked = |spell, mark, rounds| {
        let trial = cast(spell).armed().foes(2).foe("hp = 22").rounds(rounds).fight();
        trial.count(&format!("is {mark}")) == 2
    };
    assert_eq!([2, 3].map(|rounds| marked("hex", "hexed", rounds)), [false, true]);
    assert!(marked("hunters-mark", "affected by quarry", 2));
}

#[test]
fn bestow_curse_lasts_longer_from_level_4_and_needs_no_concentration_from_level_5() {
    let after_11_rounds = |level| {
        let trial = cast("bestow-curse").at(level).rounds(11).fight();
        (trial["foe"].has("cursed"), trial["caster"].concentrating)
    };
    assert_eq!([3, 4, 5].map(after_11_rounds), [(false, false), (true, true), (true, false)]);
}

#[test]
fn a_spell_for_creatures_does_nothing_to_an_object() {
    let harms = |spell| cast(spell).foe("kind = 'object'").rounds(2).fight().lost("foe") > 0;
    for spell in ["magic-missile", "fireball", "sacred-flame", "guiding-bolt", "moonbeam", "flaming-sphere"] {
        assert!(!harms(spell), "{spell}");
    }
    for spell in ["fire-bolt", "eldritch-blast", "scorching-ray", "shatter", "chain-lightning", "meteor-swarm"] {
        assert!(harms(spell), "{spell}");
    }
    assert_eq!(cast("cure-wounds").ally("kind = 'object'\nstart = { hp = 1 }").fight()["ally"].hp, 1);
}

#[test]
fn shield_answers_magic_missile_and_stops_every_dart() {
    let trial = cast("shield").foe("action = [{ cast = 'magic-missile', level = 3 }]").roll(&[]);
    assert_eq!((trial.lost("caster"), trial["caster"].ac, trial["caster"].left("Shield")), (0, 15, 0));
    assert_eq!(cast("shield").foe(STINGS).fight()["caster"].left("Shield"), 1);
}

#[test]
fn a_smite_takes_a_thrown_melee_weapon_but_no_spell_attack() {
    for spell in ["divine-smite", "searing-smite", "shining-smite"] {
        let smites = |attack: &str| {
            let duel = cast(spell).caster("speed = 0").then(&format!("attack = 99\ndamage = '1 piercing'\n{attack}"));
            duel.foe_first().apart(20).fight().lost("foe") > 1
        };
        assert!(smites("reach = 5\nrange = [30, 120]"), "{spell}");
        assert!(!smites("range = [80, 320]") && !smites("reach = 20\nspell = true"), "{spell}");
    }
}

#[test]
fn chain_lightning_leaps_30_feet_from_its_first_target() {
    let struck = |map| {
        let trial = cast("chain-lightning").caster("speed = 0").foes(2).field(map).fight();
        trial.saves("foe #1").len() + trial.saves("foe #2").len()
    };
    assert_eq!(["map = '1..2.....2'", "map = '1..2......2'"].map(struck), [2, 1]);
}

#[test]
fn slow_takes_six_targets_at_most() {
    let trial = cast("slow").foes(8).foe_first().apart(60).fight();
    assert_eq!(trial.combatants.iter().filter(|each| each.has("slow")).count(), 6);
}

#[test]
fn slow_leaves_a_spell_all_of_its_attacks() {
    let trial = cast("slow").foe("level = 5\naction = [{ cast = 'eldritch-blast' }]").roll(&[10, 99, 2, 2, 10]);
    assert_eq!(trial.attacks("foe").len(), 2);
}

#[test]
fn mass_cure_wounds_heals_within_one_sphere() {
    let healed = |gap| {
        let duel = cast("mass-cure-wounds").caster("speed = 0\nstart = { hp = 1 }").ally("start = { hp = 1 }");
        duel.field(&format!("map = '1{}1.2'", ".".repeat(gap))).fight().totals().len()
    };
    assert_eq!([4, 13].map(healed), [2, 1]);
}

#[test]
fn a_save_with_advantage_gains_nothing_from_a_second_and_cancels_against_disadvantage() {
    for spell in ["charm-person", "charm-monster", "dominate-person", "ensnaring-strike"] {
        let edges = |keys| {
            let duel = cast(spell).armed().foe_first().foe(&format!("size = 'large'\ntrait = [{{ {keys} }}]"));
            duel.fight().save_edges("foe")
        };
        assert_eq!(edges("advantage = ['magic-save']"), [Advantage], "{spell}");
        assert_eq!(edges("disadvantage = ['save']"), [Normal], "{spell}");
    }
}

#[test]
fn blur_fails_against_blindsight_and_truesight_within_their_range() {
    for sense in ["blindsight", "truesight"] {
        let shoots = format!("{sense} = 30\nspeed = 0\naction = [{{ range = 60, attack = 99, damage = '1 fire' }}]");
        let edges = |feet| cast("blur").caster("speed = 0").foe(&shoots).apart(feet).fight().attack_edges("foe");
        assert_eq!([30, 35].map(edges), [[Normal], [Disadvantage]], "{sense}");
    }
}

#[test]
fn mirror_image_takes_a_critical_hit_but_fools_only_eyes() {
    assert_eq!(cast("mirror-image").foe(JABS).roll(&[20, 1]).lost("caster"), 0);
    for sense in ["blindsight = 10", "truesight = 10"] {
        assert_eq!(cast("mirror-image").foe(JABS).foe(sense).roll(&[10]).lost("caster"), 10, "{sense}");
    }
}

#[test]
fn the_last_images_go_after_a_minute_or_when_dispelled() {
    let swings_once = "action = [{ uses = 1, attack = 99, damage = '1 fire' }]";
    let left = |rounds| cast("mirror-image").foe(swings_once).rounds(rounds).roll(&[10, 1]);
    assert!(left(10)["caster"].has("two-images") && left(11)["caster"].conditions.is_empty());
    assert!(cast("mirror-image").foe(DISPELS).fight()["caster"].conditions.is_empty());
}

#[test]
fn faerie_fire_helps_only_an_attacker_that_sees() {
    let duel = cast("faerie-fire").ally(JABS).ally("fixed_initiative = 15\nstart = { conditions = ['blinded'] }");
    assert_eq!(duel.fight().attack_edges("ally"), [Disadvantage]);
}

#[test]
fn a_spell_aimed_at_a_point_in_sight_needs_eyes() {
    for spell in ["black-tentacles", "call-lightning", "meteor-swarm", "conjure-animals", "conjure-woodland-beings"] {
        let blind = cast(spell).caster("start = { conditions = ['blinded'] }");
        assert_eq!(blind.fight().lost("foe"), 0, "{spell}");
        assert!(blind.caster("blindsight = 60").fight().lost("foe") > 0, "{spell}");
    }
    let blind = cast("misty-step").caster("start = { conditions = ['blinded'] }").apart(60);
    assert_eq!(blind.fight()["caster"].left("Misty Step"), 1);
}

#[test]
fn vicious_mockery_needs_sight_or_hearing() {
    let mocks = |conditions| {
        cast("vicious-mockery").caster(&format!("start = {{ conditions = {conditions} }}")).fight().lost("foe") > 0
    };
    assert_eq!(["['blinded']", "['deafened']", "['blinded', 'deafened']"].map(mocks), [true, true, false]);
}

#[test]
fn fire_shield_erupts_while_its_caster_is_stunned() {
    let stuns = "action = [{ times = 2, attack = 99, damage = '1 slashing', inflict = ['stunned'] }]";
    assert_eq!(cast("fire-shield").foe(stuns).fight().dice().matches("2d8 cold").count(), 2);
}

#[test]
fn death_ward_stops_one_death_of_any_kind() {
    for (spell, hp) in [("power-word-kill", 30), ("disintegrate", 1)] {
        let kills = format!("spellcasting = {{ dc = 99 }}\naction = [{{ cast = '{spell}' }}]");
        let duel = cast("death-ward").caster("start = { hp = 30 }").foe(&kills);
        assert_eq!(duel.fight()["caster"].hp, hp, "{spell}");
        assert_eq!(duel.rounds(2).fight()["caster"].life, Life::Dead, "{spell}");
    }
}

#[test]
fn harm_leaves_a_maximum_of_1() {
    let foe = &cast("harm").foe("kind = 'pc'\nhp = 10").foe_first().fight()["foe"];
    assert_eq!((foe.max_hp, foe.drops), (1, 1));
}

#[test]
fn fear_allows_a_save_only_out_of_its_casters_sight() {
    let duel = cast("fear").caster("speed = 0").foe("speed = 0\nsaves = { wis = 0 }").apart(10);
    assert!(duel.roll(&[14])["foe"].has("frightened"));
    let blind = duel.foe("start = { conditions = ['blinded'] }");
    assert_eq!([14, 15].map(|face| blind.roll(&[14, face])["foe"].has("frightened")), [true, false]);
}

#[test]
fn mage_armor_and_fly_set_a_figure_rather_than_add_to_it() {
    let ac = |own| cast("mage-armor").caster(&format!("ac = {own}\nabilities = {{ dex = 14 }}")).fight()["caster"].ac;
    assert_eq!([12, 14, 17].map(ac), [15, 15, 17]);
    let speed = |own| cast("fly").caster(&format!("speed = {own}")).fight()["caster"].speed;
    assert_eq!([20, 40, 80].map(speed), [60, 60, 80]);
}

#[test]
fn dissonant_whispers_moves_only_one_who_has_a_reaction_and_can_move() {
    for condition in ["shocked", "restrained"] {
        let duel = cast("dissonant-whispers").caster("speed = 0").field("map = '12........'");
        let trial = duel.foe(&format!("start = {{ conditions = ['{condition}'] }}")).fight();
        assert_eq!((trial.lost("foe") > 0, trial["foe"].square.x - trial["caster"].square.x), (true, 1), "{condition}");
    }
}

#[test]
fn power_word_heal_raises_the_prone_with_their_reaction() {
    let is_prone = |conditions| {
        let ally = format!("speed = 0\nstart = {{ hp = 1, conditions = {conditions} }}");
        cast("power-word-heal").ally(&ally).fight()["ally"].has("prone")
    };
    assert_eq!(["['prone', 'stunned']", "['prone', 'shocked']"].map(is_prone), [false, true]);
}

#[test]
fn lethargy_falls_the_moment_that_haste_ends() {
    let caster = &cast("haste").foe(DISPELS).fight()["caster"];
    assert_eq!((caster.has("incapacitated"), caster.speed), (true, 0));
}

#[test]
fn protection_from_evil_and_good_bars_charm_and_fear_from_its_six_types() {
    for condition in ["charmed", "frightened"] {
        let takes_hold = |kind| {
            let foe = format!("type = '{kind}'\naction = [{{ inflict = ['{condition}'] }}]");
            cast("protection-from-evil-and-good").foe(&foe).fight()["caster"].has(condition)
        };
        assert_eq!(["fey", "dragon"].map(takes_hold), [false, true], "{condition}");
    }
    let haunts = "type = 'undead'\n[[action]]\nuses = 1\nsave = { ability = 'wis', dc = 99 }\n\
        inflict = [{ condition = 'frightened', repeat_save = ['turn-end'] }]";
    let trial = cast("protection-from-evil-and-good").foe_first().foe(haunts).fight();
    assert_eq!(trial.d20s("caster", |test| matches!(test, Test::RepeatSave(..))), [(Advantage, 0)]);
}

#[test]
fn what_an_instantaneous_spell_leaves_cannot_be_dispelled() {
    let frees = "action = [{ on = 'ally', range = 120, dispel = { level = 9, bonus = 0 } }]";
    for (spell, effect, lasts) in [("sunburst", "blinded", true), ("blindness-deafness", "blinded", false)] {
        assert_eq!(cast(spell).foe(frees).fight()["foe"].has(effect), lasts, "{spell}");
    }
}

#[test]
fn command_leaves_legendary_actions_alone() {
    let legend = "legendary_actions = 1\naction = [{ cost = 'legendary', range = 60, damage = '1 fire' }]";
    assert_eq!(cast("command").foe(legend).fight().lost("caster"), 1);
}

#[test]
fn a_spell_of_hours_outlasts_the_fight_until_they_have_passed() {
    let spells = [
        ("longstrider", 1, 1),
        ("stoneskin", 4, 1),
        ("mage-armor", 1, 8),
        ("aid", 2, 8),
        ("death-ward", 4, 8),
        ("hex", 2, 4),
        ("hex", 5, 24),
        ("hunters-mark", 2, 1),
        ("hunters-mark", 3, 8),
    ];
    for (spell, level, hours) in spells {
        let lasts = |hours: u16| {
            let duel = cast(spell).at(level).foe("hp = 1").armed().rounds(2).to_string();
            let wait = if hours == 0 { String::new() } else { format!("[[stage]]\nhours = {hours}") };
            let day = format!("{duel}\n[[stage]]\nfight = ['party', 'foes']\n{wait}");
            super::support::seeded(&day, 0)["caster"].has(spell)
        };
        assert_eq!([hours - 1, hours].map(lasts), [true, false], "{spell} at level {level}");
    }
}

#[test]
fn haste_that_ends_with_one_fight_costs_nothing_in_the_next() {
    let duel = cast("haste").armed().foe("hp = 1").rounds(2).to_string();
    let day = "[side.more]\nmembers = { foe = 1 }\n\
        [[stage]]\nfight = ['party', 'foes']\n[[stage]]\nfight = ['party', 'more']";
    assert_eq!(super::support::seeded(&format!("{duel}\n{day}"), 0).rounds, 1 + 1);
}

#[test]
fn moonbeam_undoes_a_change_of_shape_only_on_a_failed_save() {
    let duel = cast("moonbeam").foe_first().foe("saves.con = 0, start.conditions = ['shape-shifted']");
    assert_eq!([14, 15].map(|save| duel.roll(&[save, 5, 5])["foe"].has("shape-shifted")), [false, true]);
}
