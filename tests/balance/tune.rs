use bloodied::{
    balance::{
        figure_path::FigurePath,
        grid::Axis,
        tune::{FIRST_FRESH_TRIAL, Fit, Goal, TriedValue, Tuning, tune},
    },
    scenario::Scenario,
    simulation::{self, Control, Options, SideFigure::Win},
};
use serde_json::json;

use super::{
    compare::StopAfter,
    duel::{DUEL, Duel, assert_near, options},
    shell::Shell,
    support,
};

fn tuned(vary: &str, goal: &str, options: &Options, control: &impl Control) -> Tuning {
    let (scenario, axis) = (Scenario::parse(&DUEL.text()).unwrap(), vary.parse::<Axis>().unwrap());
    let goal = Goal::parse(goal, &scenario, &axis).unwrap();
    tune(&scenario, axis, goal, options, control).unwrap().unwrap()
}

#[test]
fn the_answer_is_the_value_that_is_exactly_closest() {
    let miss = |brute_hp: usize| (Duel { brute_hp, ..DUEL }.win() - 0.33).abs();
    let best = (1..=100).min_by(|&a, &b| miss(a).total_cmp(&miss(b))).unwrap();
    let answer = tuned("creature.brute.hp=1..100", "sides.party.win=33%", &options(1_000), &());
    assert_eq!(answer.set["creature.brute.hp"], best);
    for (probe, brute_hp) in answer.neighbours.iter().zip(best - 1..) {
        assert_eq!(probe.set["creature.brute.hp"], brute_hp);
        assert_near(probe.estimate, Duel { brute_hp, ..DUEL }.win());
    }
    assert_eq!(answer.neighbours.len(), 3);
    assert!(answer.tried.len() < 20);
    assert!(answer.tried.iter().filter(|probe| probe.index > 10).all(|probe| probe.trials == 200));
}

#[test]
fn close_candidates_get_the_trials_and_the_answer_is_confirmed_on_fresh_ones() {
    let duel = Duel { hero_attack: 3, ..DUEL };
    let goal = format!("sides.party.win={}", duel.win());
    let answer = tuned("creature.hero.action.jab.attack=-8..8", &goal, &options(2_000), &());
    assert_eq!(answer.set["creature.hero.action.jab.attack"], 3);
    let trials = |index: usize| answer.tried.iter().find(|probe| probe.index == index).unwrap().trials;
    assert_eq!((trials(0), trials(answer.index)), (200, 2_000));
    let fresh = Options { first_trial: FIRST_FRESH_TRIAL, ..options(2_000) };
    assert_eq!(answer.result.results, simulation::run(&support::plan(&duel.text()), &fresh, &()));
    assert_near(answer.result.results.day.sides["party"][Win], duel.win());
}

#[test]
fn the_answer_is_the_closest_in_its_own_table_however_noisy_the_search() {
    let mut overruled = 0;
    for seed in 0..12 {
        let answer = tuned("creature.brute.hp=1..6", "sides.party.win=0.45", &Options { seed, ..options(12) }, &());
        let miss = |probe: &TriedValue| (probe.estimate.mean - 0.45).abs();
        let of_answer =
            |probes: &[TriedValue]| probes.iter().find(|probe| probe.index == answer.index).map(miss).unwrap();
        assert!(answer.neighbours.iter().all(|probe| miss(probe) >= of_answer(&answer.neighbours)), "seed {seed}");
        let around = answer.index.saturating_sub(1)..6.min(answer.index + 2);
        assert!(answer.neighbours.iter().map(|probe| probe.index).eq(around), "seed {seed}");
        assert_eq!((answer.result.results.day.sides["party"][Win].mean - 0.45).abs(), of_answer(&answer.neighbours));
        overruled += usize::from(answer.tried.iter().any(|probe| miss(probe) < of_answer(&answer.tried)));
    }
    assert!(overruled > 0, "no seed put the search and the fresh trials at odds");
}

#[test]
fn a_goal_is_met_or_falls_between_two_values() {
    // An untouchable hero deals exactly the brute's hit points.
    let shell = Shell::new();
    let command = "tune duel.toml --set creature.hero.hp=999 --vary creature.brute.hp=1..20 --trials 3 --goal";
    for (target, fit) in [(7.0, "met"), (7.3, "nearest")] {
        let answer = shell.json(&format!("{command} sides.party.members.hero.damage_dealt={target}"));
        assert_eq!((&answer["set"], &answer["fit"]), (&json!({ "creature.brute.hp": 7 }), &json!(fit)));
        assert_eq!(answer["result"]["sides"]["party"]["win"]["mean"], 1.0);
    }
}

#[test]
fn a_goal_out_of_reach_is_said_to_be_and_the_nearer_end_is_given() {
    let shell = Shell::new();
    let command = "tune duel.toml --vary creature.brute.hp=2..5 --goal sides.party.win=0.95 --trials 200";
    let text = shell.text(&format!("{command} --csv out.csv"));
    assert!(text.contains("out of reach") && text.contains("creature.brute.hp=2 comes closest"), "{text}");
    assert_eq!(shell.json(command)["fit"], "out-of-reach");
    assert!(shell.read("out.csv").contains("\n2,fresh,true,200,1,"));
}

#[test]
fn among_equals_the_answer_is_the_one_at_the_edge() {
    // In three rounds the brute lands at most three blows, so 4 hit points are the fewest that are safe.
    let safe = "--set max_rounds=3 --set creature.brute.hp=9 --goal sides.party.any_down=0 --trials 100";
    let answer = Shell::new().json(&format!("tune duel.toml --vary creature.hero.hp=1..60 {safe}"));
    assert_eq!(answer["set"]["creature.hero.hp"], 4);
}

#[test]
fn a_list_in_no_order_is_tried_in_full() {
    let answer = tuned("creature.brute.hp=9,8,7,6,5,4,3,1,10,11,12,13", "sides.party.win=0.9", &options(100), &());
    assert_eq!((answer.tried.len(), &answer.set["creature.brute.hp"]), (12, &json!(1)));
}

#[test]
fn an_interrupted_search_gives_its_best_so_far_as_unconfirmed() {
    let answer = tuned("creature.brute.hp=1..9", "sides.party.win=0.6", &options(200), &StopAfter(600, 0.into()));
    assert_eq!((answer.fit, answer.result.results.partial, answer.tried.len()), (Fit::Unconfirmed, true, 3));
    assert_eq!(answer.set["creature.brute.hp"], 2);
}

#[test]
fn a_figure_is_named_by_its_path_however_it_is_typed() {
    let (plan, results) = (support::plan(&DUEL.day()), support::run(&DUEL.day(), 50));
    let read = |path: &str| FigurePath::parse(path, &plan.encounter).unwrap().read(&results).unwrap();
    assert_eq!(read("Side.Party.WIN.mean"), results.day.sides["party"][Win]);
    assert_eq!(read("stages[2].rounds"), results.stages[2].outcome.rounds);
    assert_eq!(read("stage.2.reached"), results.stages[2].reached);
    let never = read("sides.party.members.hero.conditions.poisoned");
    assert!(never.mean == 0.0 && never.high > 0.0);
}

#[test]
fn a_goal_that_makes_no_sense_is_refused() {
    let shell = Shell::new();
    for (goal, words) in [
        ("sides.party.win", "FIGURE=VALUE"),
        ("'sides.party.win>=0.9'", "FIGURE=VALUE"),
        ("'sides.party.win!=0.9'", "FIGURE=VALUE"),
        ("sides.party.win=90", "such as 90%"),
        ("sides.party.members.hero.resources=40", "such as 90%"),
        ("rounds=NaN", "is a number"),
        ("sides.heroes.win=0.9", "`party`"),
        ("sides.party=0.9", "go on with"),
        ("stages.0.rounds=3", "unknown key"),
        ("sides.party.members.hero.conditions.poisond=0.1", "did you mean `poisoned`"),
    ] {
        shell.refuses(&format!("tune duel.toml --vary creature.brute.hp=1..9 --goal {goal}"), words);
    }
}

#[test]
fn a_verdict_is_a_goal() {
    // With 6 hit points the hero is beaten in 10% to 50% of duels only against these.
    let beaten = |brute_hp| 1.0 - Duel { hero_hp: 6, brute_hp, ..DUEL }.win();
    let deadly: Vec<_> = (1..=30).filter(|&hp| (0.1..0.5).contains(&beaten(hp))).collect();
    let shell = Shell::new();
    let tune = "tune duel.toml --set creature.hero.hp=6 --trials 1000 --vary creature.brute.hp";
    for goal in ["deadly", "verdict=Deadly", "verdict.danger=deadly"] {
        let answer = shell.json(&format!("{tune}=1..30 --goal {goal}"));
        assert!(deadly.iter().any(|&hp| answer["set"]["creature.brute.hp"] == hp), "{}", answer["set"]);
        assert_eq!((&answer["fit"], &answer["result"]["verdict"]["danger"]), (&json!("met"), &json!("deadly")));
    }
    assert_eq!(shell.json(&format!("{tune}=20..30 --goal easy"))["fit"], "out-of-reach");
    shell.refuses(&format!("{tune}=1..30 --goal verdict=spicy"), "unknown danger");
}
