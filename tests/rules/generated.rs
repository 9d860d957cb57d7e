//! Seeded scenarios that mix every kind of rule, for properties to be tried on.

use bloodied::dice::Roller;

use super::{bout::bout, support::Setup};

const STATES: [&str; 16] = [
    "start.hp = 0",
    "start.hp = 3",
    "start.temp_hp = 6",
    "start.exhaustion = 4",
    "start.intoxicated = 6",
    "start.drinks = 1",
    "start = { bleed_stacks = 3, conditions = ['bleeding'] }",
    "start.conditions = ['frightened', 'cowering']",
    "carrying = 400",
    "healers_kit = 2",
    "kind = 'pc'",
    "hit_dice = '3d8'",
    "resist = ['physical'], vulnerable = ['fire'], reduce.all = 1",
    "regeneration = { hp = 3, from_zero = true, stopped_by = ['fire'] }",
    "size = 'large'",
    "legendary_resistance = 1",
];

const ACTIONS: [&str; 18] = [
    "attack = 5, damage = '1d8+2 slashing + 1d4 bleed', times = 2",
    "attack = 4, range = [30, 90], damage = '2d6 true', uses = 2",
    "save = { ability = 'dex', dc = 13 }, damage = '3d6 fire', on_success = 'half', area = { cone = 15 }, recharge = 5",
    "save = { ability = 'wis', dc = 17 }, range = 60, inflict = [{ condition = 'frightened', rounds = 3 }], cost = 'bonus'",
    "attack = 6, damage = '1d6 cold', inflict = [{ condition = 'grappled', escape = 12 }, 'prone']",
    "attack = 6, damage = '1d4 lightning', inflict = [{ condition = 'shocked', rounds = 1 }, 'dazed', 'muted', 'anchored']",
    "save = { ability = 'con', dc = 14 }, inflict = ['exhaustion', 'intoxicated'], cost = 'extra', uses = 2",
    "save = { ability = 'wis', dc = 14 }, range = 60, spell = true, concentration = true, uses = 1, \
     inflict = [{ condition = 'paralyzed', repeat_save = ['turn-end'] }]",
    "attack = 5, damage = '2d6 necrotic', drain = 'all', leech = 'half'",
    "on = 'ally', range = 30, heal = '2d4+2', spell = true, verbal = true, uses = 2, cost = 'bonus'",
    "on = 'self', temp_hp = '1d6', change_max_hp = '1d8-4', cost = 'bonus', uses = 1",
    "on = 'ally', revive = true, range = 30, uses = 1",
    "cost = 'reaction', trigger = 'damaged', damage = '1d4 thunder'",
    "trigger = 'death', area = { emanation = 10 }, damage = '2d6 acid'",
    "area = { sphere = 10 }, range = 60, zone = { rounds = 3 }, damage = '1d6 poison', concentration = true, uses = 1",
    "attack = 5, damage = '1d6 fire', inflict = [{ condition = 'burning', rounds = 2 }], push = 10",
    "teleport = 20, cost = 'bonus', uses = 1",
    "on = 'self', cost = 'bonus', uses = 1, inflict = [{ name = 'vigor', max_hp = 8, until = 'short-rest' }]",
];

const STAGES: [&str; 4] = ["drink.red = 5", "hours = 2", "rest = 'short'", "rest = 'long'"];

/// Scenario number `seed`. Some use a rule or two, and some a great many.
pub fn scenario(seed: u64) -> Setup {
    let mut dice = Roller::new(seed, 0);
    let (mut fight, richness) = (bout().rounds(12), dice.pick(4));
    let mut any = |choices: &[&'static str]| choices[dice.pick(choices.len())];
    fight = fight.set("field", any(&["grid = false", "grid = true"]));
    fight = fight.rules(any(&["preset = 'house'", "preset = 'srd'", "npc_death = 'exact-zero'"]));
    for who in ["a", "b", "d", "e"] {
        let path = format!("creature.{who}");
        fight = fight.unset(&path, "fixed_initiative").set(&path, any(&["hp = 12", "hp = 25"]));
        for _ in 0..richness.max(usize::from(who == "a")) {
            fight = fight.set(&path, any(&STATES)).gives(who, any(&ACTIONS));
        }
        fight = fight.gives(who, "attack = 4, damage = '1d8+1 piercing'");
    }
    for side in ["side.red", "side.blue"] {
        fight = fight
            .set(side, any(&["tactics = 'best'", "tactics = 'listed'", "tactics = 'random'"]))
            .set(side, any(&["target = 'smart'", "target = 'first'", "target = 'weakest'", "target = 'random'"]))
            .set(side, any(&["first_aid = 'wise'", "first_aid = 'always'", "first_aid = 'never'"]))
            .set(side, any(&["finish_downed = true", "morale.dc = 12", "skill = 0.7", ""]));
    }
    if seed.is_multiple_of(2) {
        fight = fight.set("side.red.members", "a = 2").set("side.green", "members = { d = 1, a = 1 }");
        fight = fight.stage(any(&STAGES)).stage("fight = ['red', 'blue']");
        fight = fight.stage(any(&STAGES)).stage("fight = ['red', 'green']");
    }
    fight
}
