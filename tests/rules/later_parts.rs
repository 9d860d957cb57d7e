//! What comes after a roll or a casting still knows how that went.

use super::{
    bout::Bout,
    bout::*,
    support::{Setup, error},
};

const KEEN: &str = "trait = [{ name = 'Keen', critical_on = 19 }]";

#[test]
fn a_later_rider_knows_the_roll() {
    let deafens = |guard: &str, keys: &str, faces: &[u16]| {
        let rider = format!("rider = [{{ when = '{guard}', later = true, inflict = ['deafened'] }}]");
        attack(&rider).a(keys).roll(faces)["d"].has("deafened")
    };
    assert_eq!((deafens("critical", KEEN, &[19]), deafens("critical", KEEN, &[18])), (true, false));
    let sharp = "trait = [{ advantage = ['attack'] }]";
    assert_eq!((deafens("advantage", sharp, &[15, 3]), deafens("advantage", "", &[15])), (true, false));
}

#[test]
fn a_later_rider_knows_the_damage_taken_and_the_margin_of_a_save() {
    let rider = "rider = [{ when = 'damage >= 6', later = true, inflict = ['deafened'] }]";
    let deafens =
        |keys| bout().once("a", &format!("damage = '10 fire', {rider}")).d(keys).roll(&[])["d"].has("deafened");
    assert_eq!((deafens(""), deafens("resist = ['fire']")), (true, false));
    let keys =
        "save = { ability = 'wis', dc = 10 }, rider = [{ when = 'failed by 5', later = true, inflict = ['deafened'] }]";
    assert_eq!([5, 6].map(|face| bout().gives("a", keys).roll(&[face])["d"].has("deafened")), [true, false]);
}

#[test]
fn a_guard_is_refused_where_it_could_never_be_judged() {
    let refused = [
        ("when = 'critical'", "`critical`"),
        ("when = 'advantage'", "`advantage`"),
        ("advantage = 'disadvantage'", "`advantage`"),
        ("when = 'target source'", "`source`"),
        ("rider = [{ when = 'damage fire', push = 5 }]", "later = true"),
        ("rider = [{ when = 'failed by 5', push = 5 }]", "`failed by`"),
        ("rider = [{ after = 'avoided', when = 'critical', push = 5 }]", "`critical`"),
        ("inflict = [{ name = 'keen', when = 'critical', damage_bonus = '7', advantage = ['attack'] }]", "`critical`"),
        ("trigger = 'miss', when = 'critical'", "`critical`"),
        ("trigger = 'other-turn-end', when = 'spell'", "no attack or action"),
    ];
    for (keys, words) in refused {
        assert!(error(&attack(keys).to_string()).contains(words), "{keys}");
    }
    let no_attack = bout().gives("a", "damage = '1 fire', rider = [{ when = 'critical', push = 5 }]");
    assert!(error(&no_attack.to_string()).contains("`critical`"));
    assert!(
        error(&bout().a("trait = [{ when = 'critical', advantage = ['attack'] }]").to_string()).contains("`critical`")
    );
    assert!(
        error(&bout().a("trait = [{ when = 'target prone', advantage = ['initiative'] }]").to_string())
            .contains("`target`")
    );
}

#[test]
fn a_trigger_that_picks_its_own_target_can_ask_about_its_event() {
    let gloats = "trigger = 'kill', when = 'critical', damage = '7 psychic'";
    let taken =
        |face| attack("").gives("a", gloats).d("hp = 1").rules("npc_death = 'instant'").roll(&[face])["e"].taken;
    assert_eq!((taken(20), taken(19)), (7, 0));
}

#[test]
fn a_guard_on_a_save_knows_what_forces_it() {
    let warded = "trait = [{ when = 'spell', advantage = ['save'] }]";
    let hex = "save = { ability = 'wis', dc = 10 }, damage = '2 fire'";
    assert_eq!(bout().gives("a", &format!("{hex}, spell = true")).d(warded).totals(&[3, 15]), [15]);
    assert_eq!(bout().gives("a", hex).d(warded).totals(&[3]), [3]);
}

#[test]
fn dice_that_come_only_with_a_critical_hit_are_rolled_once() {
    assert_eq!(attack("rider = [{ when = 'critical', damage = '1d6 fire' }]").roll(&[20, 4])["d"].taken, 5);
    assert_eq!(
        attack("").gives("a", "trigger = 'hit', when = 'critical', damage = '1d6 same'").roll(&[20, 4])["d"].taken,
        5
    );
    assert_eq!(attack("").a("trait = [{ when = 'critical', damage_bonus = '1d6' }]").roll(&[20, 4])["d"].taken, 5);
    // These would have come with any hit.
    assert_eq!(attack("rider = [{ when = 'critical or melee', damage = '1d6 fire' }]").roll(&[20, 4, 2])["d"].taken, 7);
}

/// `a` casts at DC 15 with three levels of Exhaustion.
fn tired_spell(keys: &str) -> Setup {
    bout().a("start.exhaustion = 3").once("a", &format!("spell = true, level = 1, {keys}"))
}

#[test]
fn exhaustion_lowers_every_later_dc_of_a_spell() {
    let save = "save = { ability = 'wis', dc = 15 }";
    let repeated =
        tired_spell(&format!("{save}, inflict = [{{ condition = 'deafened', repeat_save = ['turn-end'] }}]"));
    assert_eq!([11, 12].map(|face| repeated.roll(&[1, face])["d"].has("deafened")), [true, false]);
    let granted = tired_spell(&format!(
        "inflict = [{{ action = [{{ trigger = 'turn-end', on = 'self', {save}, damage = '5 fire' }}] }}]"
    ));
    assert_eq!([11, 12].map(|face| granted.roll(&[face])["d"].taken), [5, 0]);
    let escape = tired_spell("inflict = [{ condition = 'restrained', escape = 15 }]");
    assert_eq!([11, 12].map(|face| escape.roll(&[face])["d"].has("restrained")), [true, false]);
}

#[test]
fn a_spell_keeps_the_dcs_of_its_casting() {
    let zone = "spell = true, level = 1, area = { sphere = 5 }, zone = { rounds = 3 }, save = { ability = 'wis', dc = 15 }, damage = '5 fire'";
    let fight = bout().once("a", zone).once("d", "inflict = [{ condition = 'exhaustion', levels = 2 }]").d_alone();
    assert_eq!(fight.roll(&[15, 14])["d"].taken, 5);
}

#[test]
fn what_a_spell_leaves_behind_is_magical() {
    let taken = |keys: &str, effect: &str| {
        let fight = bout().set("condition.thorny", "ongoing = '10 piercing'").d("resist = ['nonmagical physical']");
        fight.once("a", &format!("inflict = [{effect}], {keys}")).roll(&[])["d"].taken
    };
    for effect in ["{ ongoing = '10 piercing' }", "'thorny'"] {
        assert_eq!((taken("spell = true", effect), taken("magical = true", effect), taken("", effect)), (10, 10, 5));
    }
}

#[test]
fn each_spell_takes_one_check_to_dispel() {
    let ward = |name: &str, cost: &str, level: u8| {
        format!(
            "name = '{name}', on = 'self', cost = '{cost}', spell = true, level = {level}, inflict = [{{ name = '{name}', ac = 1 }}, {{ name = '{name}2', speed = 5 }}]"
        )
    };
    let fight =
        bout().gives("a", &ward("x", "free", 5)).gives("a", &ward("y", "bonus", 6)).gives("a", &ward("z", "action", 5));
    let trial = fight.gives("d", "dispel = { level = 3, bonus = 0 }").roll(&[14, 16, 15]);
    assert_eq!(
        ["x", "x2", "y", "y2", "z", "z2"].map(|name| trial["a"].has(name)),
        [true, true, false, false, false, false]
    );
}

#[test]
fn damage_dealt_leaves_out_the_fallen_and_friends() {
    let trial = blow("10 bleed").d("start.hp = 10").roll(&[15]);
    assert_eq!((trial["a"].dealt, trial["d"].taken), (10, 20));
    assert_eq!(bout().once("a", "on = 'ally', when = 'not target me', damage = '5 fire'").roll(&[])["a"].dealt, 0);
}

#[test]
fn a_side_joins_the_day_at_the_first_stage_that_names_it() {
    let wounded = bout().a("start.hp = 5").d("start.hp = 5");
    let trial = wounded.clone().stage("rest = 'long'").stage("fight = ['red', 'blue']").roll(&[]);
    assert_eq!((trial["a"].hp, trial["d"].hp), (100, 5));
    let met = wounded.stage("drink.blue = 1").stage("rest = 'long'").stage("fight = ['red', 'blue']");
    assert_eq!(met.roll(&[])["d"].hp, 100);
}
