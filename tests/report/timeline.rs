//! The figures behind the charts, against cases worked out from the rules.

use std::collections::BTreeMap;

use bloodied::{
    rules::DamageType::*,
    scenario::{Encounter, MemberId, SideId},
    simulation::{self, MemberFigure, Options, SideFigure, Timeline},
};

use super::{DUEL, support::plan};

const PARTY: SideId = SideId(0);
const FOES: SideId = SideId(1);

fn medians(timeline: &Timeline, stage: usize, side: SideId, rounds: u16) -> Vec<i64> {
    (0..=rounds).map(|round| timeline.fights[&stage].hit_points(side, round, [50])[0]).collect()
}

fn held<'a>(encounter: &'a Encounter, timeline: &Timeline) -> Vec<(&'a str, &'a str, u64)> {
    let each = timeline.held.iter();
    each.map(|(&(member, effect), &turns)| (encounter[member].name.as_str(), encounter[effect].as_str(), turns))
        .collect()
}

#[test]
fn hit_points_are_read_after_each_round_and_stay_put_once_the_fight_is_over() {
    let plan = plan(DUEL);
    let timeline = Timeline::gather(&plan, 0..2, &Options::default());
    assert_eq!(timeline.fights[&0].decisions, BTreeMap::from([((3, Some(PARTY)), 2)]));
    assert_eq!(medians(&timeline, 0, PARTY, 4), [30, 26, 22, 22, 22]);
    assert_eq!(medians(&timeline, 0, FOES, 4), [20, 13, 6, 0, 0]);
}

#[test]
fn damage_is_counted_after_resistance_by_type_and_by_source() {
    let plan = plan(DUEL);
    let timeline = Timeline::gather(&plan, 0..1, &Options::default());
    assert_eq!(timeline.types, BTreeMap::from([((PARTY, Piercing), 8), ((FOES, Fire), 9), ((FOES, Slashing), 12)]));
    let sources: Vec<_> =
        timeline.sources.iter().map(|((side, source), &total)| (*side, source.by, &*source.cause, total)).collect();
    assert_eq!(sources, [(PARTY, Some(MemberId(1)), "Bite", 8), (FOES, Some(MemberId(0)), "Smite", 21)]);
}

#[test]
fn bleeding_on_the_fallen_is_not_counted_as_damage() {
    // One blow drops the brute, who then bleeds until it dies.
    let plan = plan(&DUEL.replace("instant", "saves").replace("6 fire + 4 slashing", "20 bleed"));
    let results = simulation::run(&plan, &Options::trials(1), &());
    assert!(results.day.sides["foes"].members["brute"][MemberFigure::DamageTaken].mean > 20.0);
    let timeline = Timeline::gather(&plan, 0..1, &Options::default());
    assert_eq!(timeline.types, BTreeMap::from([((FOES, Bleed), 20)]));
    assert!(timeline.sources.iter().map(|((_, source), total)| (&*source.cause, *total)).eq([("Smite", 20)]));
}

#[test]
fn a_condition_counts_for_each_turn_that_begins_with_it() {
    let plan = plan(DUEL);
    let timeline = Timeline::gather(&plan, 0..1, &Options::default());
    assert_eq!(timeline.turns, BTreeMap::from([(MemberId(0), 3), (MemberId(1), 2)]));
    assert_eq!(held(&plan.encounter, &timeline), [("knight", "deafened", 2), ("brute", "poisoned", 2)]);
}

#[test]
fn a_condition_that_runs_out_stops_counting_and_what_it_implies_is_not_listed() {
    let once = r#"action = [{ name = "Daunt", uses = 1, inflict = [{ condition = "stunned", rounds = 1 }] }, { name = "Smite""#;
    let plan = plan(&DUEL.replace(r#"action = [{ name = "Smite""#, once));
    let timeline = Timeline::gather(&plan, 0..1, &Options::default());
    // The brute loses round 1, bites in rounds 2 and 3, and dies in round 4.
    assert_eq!(
        held(&plan.encounter, &timeline),
        [("knight", "deafened", 2), ("brute", "poisoned", 2), ("brute", "stunned", 1)]
    );
}

#[test]
fn conditions_from_the_start_and_a_scenarios_own_are_counted_in_every_trial() {
    let scenario = DUEL.replace("poisoned", "hexed").replace("hp = 30", "hp = 30\nstart.exhaustion = 1");
    let plan = plan(&format!("{scenario}\n[condition.hexed]\nac = -1"));
    let timeline = Timeline::gather(&plan, 0..3, &Options::default());
    assert_eq!(
        held(&plan.encounter, &timeline),
        [("knight", "deafened", 6), ("knight", "exhaustion", 9), ("brute", "hexed", 6)]
    );
}

#[test]
fn each_fight_of_a_day_starts_from_what_the_last_left_and_reinforcements_count_once_they_arrive() {
    let day = r#"
        [side.more]
        members = { brute = 1 }
        reinforcements = [{ round = 2, members = { brute = 1 } }]
        [[stage]]
        fight = ["party", "foes"]
        [[stage]]
        fight = ["party", "more"]
    "#;
    let plan = plan(&format!("{DUEL}{day}"));
    let timeline = Timeline::gather(&plan, 0..1, &Options::default());
    assert_eq!(medians(&timeline, 1, PARTY, 2), [22, 18, 10]);
    assert_eq!(medians(&timeline, 1, SideId(2), 2), [20, 13, 26]);
}

#[test]
fn the_bands_are_percentiles_of_the_dice() {
    let plan = plan(&format!("max_rounds = 1\n{}", DUEL.replace("4 piercing", "1d4 piercing")));
    let course = &Timeline::gather(&plan, 0..400, &Options::default()).fights[&0];
    // Each face is a quarter of the trials, and these percentiles lie in the middle of the quarters.
    assert_eq!(course.hit_points(PARTY, 1, [12, 37, 63, 88]), [26, 27, 28, 29]);
    assert_eq!(course.decisions, BTreeMap::from([((1, None), 400)]));
}

#[test]
fn the_timeline_follows_the_very_trials_of_the_run() {
    let plan = plan("side.party.members = { fighter-3 = 1, wizard-3 = 1 }\nside.foes.members = { ogre = 1, wolf = 2 }");
    let results = simulation::run(&plan, &Options { seed: 7, first_trial: 100, ..Options::trials(30) }, &());
    let timeline = Timeline::gather(&plan, 100..130, &Options { seed: 7, ..Options::default() });
    let total = |mean: f64| (30.0 * mean).round() as u64;
    let decisions = || timeline.fights[&0].decisions.iter();
    let party = &results.day.sides["party"];

    assert_eq!(
        decisions().map(|((round, _), count)| u64::from(*round) * count).sum::<u64>(),
        total(results.day.rounds.mean)
    );
    let wins = decisions().filter(|((_, winner), _)| *winner == Some(PARTY)).map(|(_, count)| count);
    assert_eq!(wins.sum::<u64>(), total(party[SideFigure::Win].mean));
    let dealt = total(party.members.values().map(|member| member[MemberFigure::DamageDealt].mean).sum());
    let by_party = |by: Option<MemberId>| by.is_some_and(|by| plan.encounter[by].side == PARTY);
    let blows = timeline.sources.iter().filter(|((side, source), _)| *side == FOES && by_party(source.by));
    assert_eq!(blows.map(|(_, total)| total).sum::<u64>(), dealt);
    assert_eq!(timeline.types.values().sum::<u64>(), timeline.sources.values().sum::<u64>());
}

#[test]
fn longer_fights_are_followed_for_fewer_trials_and_vast_ones_for_none() {
    let plan = plan(DUEL);
    let mut results = simulation::run(&plan, &Options::trials(5), &());
    assert_eq!(Timeline::affordable(&plan.encounter, &results), 5);
    results.trials = 1_000_000;
    for (rounds, trials) in [(3.0, 2_000), (5_000.0, 100), (600_000.0, 0)] {
        results.day.rounds.mean = rounds;
        assert_eq!(Timeline::affordable(&plan.encounter, &results), trials);
    }
}
