//! Each setting, in a fight that is worked out by hand with its house value and with another.

use bloodied::{
    combat::Life,
    rules::{Preset, Rules, SETTINGS},
};

use super::{
    bout::{Bout, *},
    support::{Setup, error, mean, run},
};

/// A setting with another value, a fight, what to read from it, and the reading before and after the change.
type Case = (&'static str, Setup, fn(&Setup) -> i64, [i64; 2]);

fn damage(fight: &Setup) -> i64 {
    fight.roll(&[])["d"].taken as i64
}

fn speed(fight: &Setup) -> i64 {
    fight.roll(&[])["d"].speed.into()
}

fn exhaustion(fight: &Setup) -> i64 {
    fight.roll(&[])["d"].exhaustion.into()
}

fn drink(fight: &Setup) -> i64 {
    fight.roll(&[])["d"].intoxicated.into()
}

fn stacks(fight: &Setup) -> i64 {
    fight.roll(&[])["d"].bleed_stacks.into()
}

fn is_dead(fight: &Setup) -> i64 {
    (fight.roll(&[])["d"].life == Life::Dead).into()
}

fn conditions(fight: &Setup) -> i64 {
    fight.roll(&[])["d"].conditions.len() as i64
}

fn total_of_a_10(fight: &Setup) -> i64 {
    fight.totals(&[10])[0].into()
}

/// In percent, over enough trials to tell a certainty from any chance that a d20 gives.
fn chance(fight: &Setup, figure: &str) -> i64 {
    (100.0 * mean(&run(&fight.to_string(), 200), &format!("sides.blue.members.d.{figure}"))) as i64
}

/// `d` has had its turn when the blow falls, so nothing follows from it.
fn late_blow(damage: &str) -> Setup {
    blow(damage).d(FIRST)
}

fn hit_points() -> Vec<Case> {
    let both = "resist = ['fire'], reduce.fire = 3";
    vec![
        ("vulnerability = 'double'", blow("10 fire").d("vulnerable = ['fire']"), damage, [15, 20]),
        ("vulnerability_bonus = 25", blow("11 fire").d("vulnerable = ['fire']"), damage, [16, 13]),
        ("resistance_cut = 25", blow("11 fire").d("resist = ['fire']"), damage, [5, 8]),
        ("reduction = 'first'", blow("15 fire").d(both), damage, [4, 6]),
        ("damage_reduction = false", blow("15 fire").d(both), damage, [4, 7]),
        ("npc_death = 'instant'", late_blow("101 fire"), is_dead, [0, 1]),
        ("massive_damage = true", late_blow("200 fire"), is_dead, [0, 1]),
        ("bloodied_at = 25", blow("74 fire"), |fight| chance(fight, "bloodied"), [100, 0]),
        ("bloodied_at = 75", blow("25 fire"), |fight| chance(fight, "bloodied"), [0, 100]),
        ("true_damage = false", blow("10 true").d("resist = ['all']"), damage, [10, 5]),
        // Without the second die of Disadvantage, the 3 is left for `e`'s attack.
        (
            "true_damage_hinders = false",
            blow("100 true").gives("e", "attack = 0, damage = '1 fire'").rules("exhaustion_on_drop = false"),
            |fight| {
                let faces: &[u16] = if fight.to_string().contains("hinders") { &[15, 3] } else { &[15, 4, 3] };
                fight.totals(faces)[0].into()
            },
            [4, 15],
        ),
    ]
}

fn bleed() -> Vec<Case> {
    let medic = || bout().e(FIRST).set("side.blue", "first_aid = 'always'");
    let healed = bout().d(&bleeding(5)).e(FIRST).once("e", "on = 'ally', heal = 1, magical = true, targets = 2");
    vec![
        ("bleeding = false", blow("4 bleed").rounds(9), damage, [4 + 4 + 3 + 2 + 1, 4]),
        ("bleed_decay = 2", bout().d(&bleeding(5)).rounds(9), damage, [5 + 4 + 3 + 2 + 1, 5 + 3 + 1]),
        ("bleed_decay = 0", bout().d(&bleeding(2)).rounds(9), damage, [2 + 1, 2 * 9]),
        ("bleed_stack_rate = 50", late_blow("7 bleed"), stacks, [7, 3]),
        ("bloodless = false", late_blow("7 bleed").d("type = 'undead'"), damage, [0, 7]),
        (
            "bleed_is_physical = false",
            late_blow("9 bleed").d("resist = ['physical'], reduce.physical = 1"),
            damage,
            [3, 9],
        ),
        ("healing_ends_bleeding = false", healed, damage, [0, 5]),
        // An 11 meets 5 + 6, and misses 6 + 6. The medic comes first, and the patient has no action left to try with.
        (
            "patch_dc = 6",
            medic().d(&bleeding(6)).d("trait = [{ deny = ['action'] }]"),
            |fight| fight.roll(&[11])["d"].taken as i64,
            [0, 6],
        ),
        // No check can meet 5 + 50.
        (
            "kit_ends_bleeding = false",
            medic().e("healers_kit = 1").d(&bleeding(50)),
            |fight| chance(fight, "conditions.bleeding"),
            [0, 100],
        ),
    ]
}

fn weariness() -> Vec<Case> {
    let tired = "start.exhaustion = 2";
    let cast = || save("wis").amend("a", "spell = true").a(tired);
    vec![
        ("exhaustion_on_drop = false", late_blow("100 fire"), exhaustion, [1, 0]),
        ("exhaustion_per_drop = 3", late_blow("100 fire"), exhaustion, [1, 3]),
        ("exhaustion_penalty = 3", attack("").a(tired), total_of_a_10, [6, 4]),
        ("exhaustion_speed = 10", bout().d(tired), speed, [20, 10]),
        // The DC is 8, or else 10; and 8, or else 4.
        ("exhaustion_lowers_dc = false", cast(), |fight| fight.roll(&[9])["d"].taken as i64, [0, 2]),
        ("exhaustion_dc_penalty = 3", cast(), |fight| fight.roll(&[4])["d"].taken as i64, [2, 0]),
        ("exhaustion_death = 3", late_blow("100 fire").d(tired), is_dead, [0, 1]),
        ("exhaustion_death = 9", late_blow("100 fire").d("start.exhaustion = 5"), is_dead, [1, 0]),
        ("exhaustion_recovery = 3", bout().d("start.exhaustion = 5").stage("rest = 'long'"), exhaustion, [4, 2]),
    ]
}

fn fear() -> Vec<Case> {
    let second_fear = "inflict = ['frightened'], save = { ability = 'wis', dc = 15 }";
    let two_fears = || bout().d(FIRST).once("a", "inflict = ['frightened']").once("b", second_fear);
    let cowering = || bout().d("start.conditions = ['frightened', 'cowering']");
    vec![
        ("cowering = false", two_fears(), |fight| fight.roll(&[10])["d"].has("cowering").into(), [1, 0]),
        ("cowering_margin = 4", two_fears(), |fight| fight.roll(&[11])["d"].has("cowering").into(), [0, 1]),
        ("cowering_dc = 14", cowering(), |fight| fight.roll(&[14])["d"].has("cowering").into(), [1, 0]),
        ("cowering_speed_cut = 80", cowering(), |fight| fight.roll(&[1])["d"].speed.into(), [15, 6]),
    ]
}

fn drinks() -> Vec<Case> {
    let drunk = |level: u32| bout().d(&format!("start.intoxicated = {level}"));
    let afraid = save("wis").amend("a", "inflict = ['frightened']").d("start.intoxicated = 2");
    let two_drinks = bout().stage("drink.blue = 1").stage("hours = 1").stage("drink.blue = 1");
    // At level 6 a save loses 12, so with +10 a 12 makes 10.
    let reeling = || drunk(6).d("saves.con = 10");
    vec![
        ("intoxicated = false", bout().stage("drink.blue = 6"), drink, [3, 0]),
        ("drinks_per_level = 3", bout().stage("drink.blue = 12"), drink, [6, 4]),
        ("drinks_constitution = 100", bout().d("abilities.con = 18").stage("drink.blue = 12"), drink, [3, 2]),
        ("drink_hours = 2", two_drinks, drink, [0, 1]),
        ("sobering_hours = 2", drunk(5).stage("hours = 1").stage("hours = 3"), drink, [1, 3]),
        ("sobering_levels = 2", drunk(5).stage("hours = 2"), drink, [3, 1]),
        ("intoxicated_penalty = 1", save("dex").d("start.intoxicated = 3"), total_of_a_10, [4, 7]),
        ("intoxicated_courage = 5", afraid, total_of_a_10, [10, 16]),
        ("intoxicated_charisma_level = 3", save("cha").d("start.intoxicated = 3"), total_of_a_10, [10, 4]),
        ("intoxicated_speed_level = 2", drunk(2), speed, [30, 15]),
        ("intoxicated_speed_cut = 10", drunk(5), speed, [15, 27]),
        ("blackout = false", drunk(6), |fight| chance(fight, "conditions.unconscious"), [100, 0]),
        ("blackout_level = 7", drunk(6), |fight| chance(fight, "conditions.unconscious"), [100, 0]),
        ("blackout_dc = 11", reeling(), |fight| fight.roll(&[12])["d"].has("unconscious").into(), [0, 1]),
        ("vomit_levels = 4", reeling(), |fight| fight.roll(&[12])["d"].intoxicated.into(), [5, 2]),
    ]
}

fn other_conditions() -> Vec<Case> {
    let given = |condition: &str| bout().once("a", &format!("inflict = ['{condition}']"));
    let laden = || bout().d("carrying = 151");
    vec![
        ("anchored = false", given("anchored"), conditions, [1, 0]),
        ("dazed = false", given("dazed"), conditions, [1, 0]),
        ("muted = false", given("muted"), conditions, [1, 0]),
        ("shocked = false", bout().d(&having("shocked")), conditions, [1, 0]),
        ("encumbered = false", laden(), speed, [10, 30]),
        ("encumbered_speed = 5", laden(), speed, [10, 25]),
    ]
}

fn cases() -> Vec<Case> {
    [hit_points(), bleed(), weariness(), fear(), drinks(), other_conditions()].concat()
}

#[test]
fn each_setting_changes_what_it_should() {
    for (change, fight, read, expected) in cases() {
        assert_eq!([read(&fight), read(&fight.clone().rules(change))], expected, "{change}");
    }
}

#[test]
fn no_setting_is_without_a_case() {
    let changes: Vec<_> = cases().into_iter().map(|(change, ..)| change.split(' ').next().unwrap()).collect();
    let untested: Vec<_> = SETTINGS.iter().filter(|setting| !changes.contains(&setting.key)).collect();
    assert!(untested.is_empty(), "{untested:?}");
}

#[test]
fn a_number_past_its_limits_is_refused_and_one_at_them_is_fought() {
    let every_rule = |rules: &str| {
        let fight =
            blow("9 bleed").d("start = { exhaustion = 1, intoxicated = 7 }, carrying = 999, resist = ['physical']");
        let fight = fight.e("start.conditions = ['frightened', 'cowering'], vulnerable = ['all']").rounds(3);
        fight.stage("drink.red = 9").stage("fight = ['red', 'blue']").at_their_best().rules(rules).to_string()
    };
    for (key, limits) in SETTINGS.iter().filter_map(|setting| Some((setting.key, setting.limits.as_ref()?))) {
        for (within, past) in [(limits.start(), limits.start() - 1), (limits.end(), limits.end() + 1)] {
            assert_eq!(run(&every_rule(&format!("{key} = {within}")), 3).trials, 3);
            let message = error(&every_rule(&format!("{key} = {past}")));
            assert!(message.contains("outside the limits") && message.contains(key), "{message}");
        }
    }
}

#[test]
fn the_manual_has_every_setting_with_its_values() {
    let manual = include_str!("../../docs/settings.md");
    let [house, srd] = [Preset::House, Preset::Srd].map(|preset| serde_json::json!(Rules::from(preset)));
    for key in SETTINGS.iter().map(|setting| setting.key) {
        let [house, srd] = [&house, &srd].map(|rules| rules[key].to_string().replace('"', ""));
        let row =
            if house == srd { format!("| `{key}` | {house} |") } else { format!("| `{key}` | {house} | {srd} |") };
        assert!(manual.contains(&row), "{row}");
    }
}

#[test]
fn tactics_weigh_bleed_by_the_settings() {
    // 4 Bleed is worth 4 + 4 + 3 + 2 + 1 in a long fight, 4 + 4 if it all fades at once, and 4 without Bleeding.
    let opens_with_the_gash = |rules: &str, plain: u32| {
        let fight = Setup::gridless(1).red("a", "").does("name = 'Gash', damage = '4 bleed'");
        let fight = fight.does(&format!("name = 'Chop', damage = '{plain} force'")).blue("d", "hp = 1000");
        fight.at_their_best().orders("blue", "first_aid = 'never'").rules(rules).roll(&[]).count("Gash") > 0
    };
    assert!(opens_with_the_gash("", 10) && !opens_with_the_gash("bleed_decay = 4", 10));
    assert!(opens_with_the_gash("bleed_decay = 4", 6) && !opens_with_the_gash("bleeding = false", 6));
    assert!(!opens_with_the_gash("bleed_stack_rate = 25", 6));
}

#[test]
fn tactics_do_not_spend_a_turn_on_a_condition_that_is_switched_off() {
    let fight = Setup::gridless(1).red("a", "").does("name = 'Zap', inflict = ['shocked']").does("damage = '1 force'");
    let fight = fight.blue("d", "hp = 1000").does("damage = '40 fire'").at_their_best();
    assert_eq!([&fight, &fight.clone().rules("shocked = false")].map(damage), [0, 1]);
}
