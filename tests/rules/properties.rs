//! What must hold in every trial of every scenario.

use std::{ops::Range, sync::Arc};

use bloodied::{
    combat::{Event, Life, Milestone, Plan},
    dice::Roller,
    rules::{DamageGroup, DamageType, Defenses, Preset},
    scenario::{Scenario, library::Shelf},
    simulation::{self, Figure, MemberFigure, Options, measure},
};
use proptest::{prelude::*, test_runner::RngSeed};
use strum::VariantArray;

use super::{bout::Bout, bout::*, generated::scenario, support::plan};

fn options(threads: usize, batch: usize, trials: u64) -> Options {
    Options { threads: threads.try_into().ok(), batch: batch.try_into().ok(), ..Options::trials(trials) }
}

/// Every figure at every milestone of these trials, fought in one arena of `batch` slots.
fn figures(plan: &Arc<Plan>, trials: Range<u64>, batch: usize) -> Vec<(u64, Figure, u64)> {
    let sheets = options(1, batch, 0).share_out(plan, trials, &(), Vec::new, |sheet, milestone, fight| {
        measure(fight, milestone, |figure, value| sheet.push((fight.trial(), figure, value)));
    });
    let mut figures = sheets.concat();
    figures.sort_by_key(|(trial, ..)| *trial);
    figures
}

#[test]
fn hit_points_stay_in_bounds_after_every_change() {
    for seed in 0..30 {
        let plan = plan(&scenario(seed).to_string());
        for trial in 0..3 {
            let mut maximum = vec![i32::MAX; plan.encounter.roster.len()];
            for event in simulation::replay(&plan, seed, trial).events {
                if let Event::Joined { who, max_hp, .. } | Event::MaxHp { who, max_hp, .. } = event {
                    maximum[who.index()] = max_hp;
                }
                if let Event::Wounded { who, hp, .. } | Event::Healed { who, hp, .. } | Event::MaxHp { who, hp, .. } =
                    event
                {
                    assert!((0..=maximum[who.index()]).contains(&hp), "scenario {seed}: {event:?}");
                }
            }
        }
    }
}

#[test]
fn every_stage_ends_in_a_state_that_makes_sense() {
    for seed in 0..50 {
        options(1, 4, 0).share_out(
            &plan(&scenario(seed).to_string()),
            0..12,
            &(),
            || (),
            |(), _, fight| {
                for id in fight.everyone() {
                    let (hp, life) = (fight.hp[id], fight.vitality[id].life);
                    assert!((0..=hp.max).contains(&hp.current) && fight.temp_hp[id].0 >= 0, "scenario {seed}: {hp:?}");
                    assert_eq!(hp.current > 0, life == Life::Up, "scenario {seed}: {hp:?} and {life:?}");
                    assert!(fight.exhaustion[id].0 < 6 || life == Life::Dead, "scenario {seed}");
                    assert!(fight.status[id].speed >= 0 && fight.bleed[id].stacks >= 0, "scenario {seed}");
                }
            },
        );
    }
}

#[test]
fn a_reused_slot_leaks_nothing_so_a_trial_in_a_run_is_that_trial_alone() {
    for seed in 0..40 {
        let plan = plan(&scenario(seed).to_string());
        let alone: Vec<_> = (0..6).flat_map(|trial| figures(&plan, trial..trial + 1, 1)).collect();
        assert!(figures(&plan, 0..6, 2) == alone, "scenario {seed}:\n{}", scenario(seed));
    }
}

#[test]
fn a_revival_leaks_nothing_where_nobody_makes_death_saves() {
    let fight = blow("1d100+50 fire").rules("npc_death = 'instant'").once("e", "on = 'ally', revive = true");
    let plan = plan(&fight.d("speed = 0, start.exhaustion = 1").to_string());
    let alone: Vec<_> = (0..6).flat_map(|trial| figures(&plan, trial..trial + 1, 1)).collect();
    assert!(figures(&plan, 0..6, 1) == alone);
}

#[test]
fn what_comes_before_the_first_turn_knows_nothing_of_the_last_trial() {
    let erring = blow("1d6 fire").set("side.blue", "tactics = 'random'");
    let blessing = erring.gives("a", "trigger = 'fight-start', on = 'ally', temp_hp = '1d100'");
    let rest = bout().gives("a", "trigger = 'short-rest', on = 'self', when = 'round = 1', temp_hp = '5'");
    for fight in [blessing, rest.stage("rest = 'short'").stage("fight = ['red', 'blue']")] {
        let plan = plan(&fight.to_string());
        assert!(figures(&plan, 0..6, 1) == figures(&plan, 0..6, 64), "{}", fight.to_string());
    }
}

#[test]
fn leaving_out_the_systems_that_an_encounter_does_not_need_changes_nothing() {
    let cases = super::cases::cases("cases").into_iter().map(|(_, text)| text);
    let sweep = attack("targets = 2").rules("npc_death = 'instant'").rounds(5).set("side.red", "target = 'random'");
    let crowd = sweep.set("side.blue", "members = { d = 20, e = 20 }, target = 'random'");
    for text in (0..30).map(|seed| scenario(seed).to_string()).chain(cases).chain([crowd.to_string()]) {
        let whole = Plan::extended(Scenario::parse(&text).unwrap().compile().unwrap(), vec![|_| {}]);
        assert!(figures(&plan(&text), 0..4, 2) == figures(&whole, 0..4, 2), "{text}");
    }
}

#[test]
fn built_in_creatures_fight_alike_whatever_the_batch_size_and_the_systems_left_out() {
    let (monsters, classes) = (Shelf::Creatures.ids(), Shelf::Classes.ids());
    for seed in 0..16 {
        let mut dice = Roller::new(seed, 0);
        let mut any = |choices: &[&str]| choices[dice.pick(choices.len())].to_owned();
        let mut text = format!("max_rounds = 12\nfield.grid = {}\n", seed % 4 == 0);
        let hero = if seed % 2 == 0 { format!("{}-{}", any(&classes), seed + 1) } else { any(&monsters) };
        for (side, member) in [("red", hero), ("blue", any(&monsters))] {
            let (tactics, target) = (any(&["best", "listed", "random"]), any(&["smart", "first", "weakest", "random"]));
            text += &format!("side.{side} = {{ members.{member} = 2, tactics = '{tactics}', target = '{target}' }}\n");
        }
        let plan = plan(&text);
        let whole = Plan::extended(plan.encounter.clone(), vec![|_| {}]);
        assert!(figures(&plan, 0..6, 1) == figures(&whole, 0..6, 64), "{text}");
    }
}

#[test]
fn a_replay_deals_the_damage_that_the_run_counted() {
    let files = [include_str!("../../scenarios/speed/brawl.toml"), include_str!("../../scenarios/speed/damage.toml")];
    for text in (0..30).map(|seed| scenario(seed).to_string()).chain(files.map(String::from)) {
        let plan = plan(&text);
        for trial in 0..3 {
            let is_taken = |figure| matches!(figure, Figure::Member(_, MemberFigure::DamageTaken));
            let day = options(1, 1, 0).share_out(
                &plan,
                trial..trial + 1,
                &(),
                || 0,
                |sum, milestone, fight| {
                    if milestone == Milestone::Day {
                        measure(fight, milestone, |figure, value| *sum += if is_taken(figure) { value } else { 0 });
                    }
                },
            );
            let wounds = simulation::replay(&plan, simulation::DEFAULT_SEED, trial).events.into_iter();
            let taken = wounds.map(|event| if let Event::Wounded { taken, .. } = event { taken as u64 } else { 0 });
            assert_eq!(day, [taken.sum::<u64>()], "trial {trial} of\n{text}");
        }
    }
}

#[test]
fn a_plain_brawl_is_the_same_with_every_hook_raised_whoever_else_is_there() {
    let others = [
        "hp = 30",
        "kind = 'pc'",
        "resist = ['slashing'], start.temp_hp = 9",
        "regeneration.hp = 3",
        "action = [{ name = 'Hack', damage = '1d4 bleed' }]",
        "action = [{ name = 'Move', cost = 'bonus', attack = 4, damage = '1 cold', inflict = [{ condition = 'prone', rounds = 1 }] }]",
        "action = [{ name = 'Move', cost = 'bonus', on = 'ally', heal = 5, when = 'target hurt' }]",
        "action = [{ name = 'Move', cost = 'bonus', inflict = [{ name = 'dozing', ac = -3, ends_on = ['damage'] }] }]",
        "action = [{ name = 'Move', cost = 'bonus', inflict = [{ name = 'calm', ac = -3, ends_on = ['harm'] }] }]",
        "action = [{ name = 'Move', cost = 'bonus', on = 'self', uses = 1, concentration = true, inflict = [{ name = 'ward', ac = 3 }] }]",
        "action = [{ name = 'Move', trigger = 'attacked', cost = 'free', when = 'self bloodied', damage = '2 fire' }]",
    ];
    for (index, other) in others.iter().enumerate() {
        for orders in ["tactics = 'listed', target = 'random'", "tactics = 'listed', target = 'weakest'", "skill = 1"] {
            let text = format!(
                "max_rounds = {}\nfield.grid = false\nrules.npc_death = 'instant'
                creature.grunt = {{ hp = 30, action = [{{ name = 'Hack', attack = 4, damage = '1d8 slashing', times = 2 }}] }}
                creature.other = {{ extends = 'grunt', {other} }}
                side.red = {{ members.grunt = 4, tactics = 'listed', target = 'random' }}
                side.green = {{ members.grunt = 2, tactics = 'listed', target = 'random' }}
                side.blue = {{ members = {{ grunt = 2, other = 2 }}, {orders} }}",
                4 + index
            );

            let whole = Plan::extended(plan(&text).encounter.clone(), vec![|_| {}]);
            assert!(figures(&plan(&text), 0..10, 4) == figures(&whole, 0..10, 4), "{text}");
        }
    }
}

#[test]
fn the_json_is_the_same_to_the_byte_whatever_the_threads_and_batch_size() {
    for seed in 0..6 {
        let plan = plan(&scenario(seed).to_string());
        let json =
            |threads, batch| serde_json::to_string(&simulation::run(&plan, &options(threads, batch, 40), &())).unwrap();
        let first = json(1, 1);
        assert!(first == json(3, 5) && first == json(2, 64), "scenario {seed}");
    }
}

fn groups() -> impl Strategy<Value = Vec<DamageGroup>> {
    let words: Vec<DamageGroup> = DamageGroup::words().map(|word| word.parse().unwrap()).collect();
    prop::collection::vec(prop::sample::select(words), 0..4)
}

prop_compose! {
    fn defenses()(immune in groups(), resist in groups(), weak in groups(), reduced in groups(), by in 0..1_000_000) -> Defenses {
        let mut defenses = Defenses::default();
        immune.into_iter().for_each(|group| defenses.immune.insert(group));
        resist.into_iter().for_each(|group| defenses.resist.insert(group));
        weak.into_iter().for_each(|group| defenses.vulnerable.insert(group));
        reduced.into_iter().for_each(|group| defenses.reduce(group.types, by));
        defenses
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn true_damage_never_changes(defenses in defenses(), amount in 0..i32::MAX, magical: bool, preset in prop::sample::select(Preset::VARIANTS)) {
        prop_assert_eq!(defenses.apply(DamageType::True, amount, magical, &preset.into(), |_, _| {}), amount);
    }

    #[test]
    fn more_damage_is_never_less_and_none_is_below_0(
        defenses in defenses(),
        amount in 0..i32::MAX,
        kind in prop::sample::select(DamageType::VARIANTS),
        preset in prop::sample::select(Preset::VARIANTS),
    ) {
        let taken = |amount| defenses.apply(kind, amount, false, &preset.into(), |_, _| {});
        prop_assert!(0 <= taken(amount) && taken(amount) <= taken(amount + 1));
    }
}
