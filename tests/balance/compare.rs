use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bloodied::{
    balance::compare::{Comparison, compare},
    simulation::{self, Control, MemberFigure, Options, SideFigure::Win, Trials},
};
use serde_json::json;

use super::{
    duel::{DUEL, Duel, assert_near, options},
    shell::Shell,
    support::plan,
};

const SHARPER: Duel = Duel { hero_attack: 2, ..DUEL };

fn between(base: &str, variant: &str, options: &Options) -> Comparison {
    compare(&plan(base), &plan(variant), options, &())
}

/// Asks to stop once this many trials are finished.
pub struct StopAfter(pub u64, pub AtomicU64);

impl Control for StopAfter {
    fn advance(&self, trials: u64) {
        self.1.fetch_add(trials, Relaxed);
    }

    fn is_stopping(&self) -> bool {
        self.1.load(Relaxed) >= self.0
    }
}

#[test]
fn the_difference_is_the_exact_one_and_pairing_narrows_its_interval() {
    let Comparison { base, variant, difference, .. } = between(&DUEL.text(), &SHARPER.text(), &options(3_000));
    let [before, after, gap] =
        [&base.results.day, &variant.results.day, &difference.day].map(|day| day.sides["party"][Win]);
    assert_near(before, DUEL.win());
    assert_near(after, SHARPER.win());
    assert_near(gap, SHARPER.win() - DUEL.win());
    assert_near(difference.day.rounds, SHARPER.rounds() - DUEL.rounds());
    assert_eq!(gap.mean, after.mean - before.mean);
    assert!(gap.margin() < 0.6 * before.margin().hypot(after.margin()));
}

#[test]
fn the_interval_is_students_for_the_differences_trial_by_trial() {
    let plans = [DUEL, SHARPER].map(|duel| plan(&duel.text()));
    let rounds = |arm: usize, trial| f64::from(simulation::replay(&plans[arm], 1, trial).verdicts[0].round);
    let gaps: Vec<_> = (0..61).map(|trial| rounds(1, trial) - rounds(0, trial)).collect();
    let mean = gaps.iter().sum::<f64>() / 61.0;
    let variance = gaps.iter().map(|gap| (gap - mean).powi(2)).sum::<f64>() / 60.0;
    let found = compare(&plans[0], &plans[1], &options(61), &()).difference.day.rounds;
    // With 60 degrees of freedom, t is 2.0003.
    assert!(variance > 0.0 && (found.mean - mean).abs() < 1e-12);
    assert!((found.margin() - 2.0003 * (variance / 61.0).sqrt()).abs() < 1e-4);
}

#[test]
fn each_half_is_what_run_gives_whatever_the_threads() {
    let alone = between(&DUEL.day(), &SHARPER.day(), &options(300));
    assert_eq!(alone.base.results, simulation::run(&plan(&DUEL.day()), &options(300), &()));
    assert_eq!(alone.variant.results, simulation::run(&plan(&SHARPER.day()), &options(300), &()));
    let shared = Options { threads: 3.try_into().ok(), batch: 7.try_into().ok(), ..options(300) };
    assert_eq!(alone, between(&DUEL.day(), &SHARPER.day(), &shared));
}

#[test]
fn a_chance_that_never_differs_is_not_certain_to_be_the_same() {
    let difference = between(&DUEL.text(), &DUEL.text(), &options(200)).difference;
    let win = difference.day.sides["party"][Win];
    assert!(difference.identical && win.mean == 0.0 && difference.day.rounds.margin() == 0.0);
    // The rule of three: what is not seen in N tries may still have a chance of about 3/N.
    assert!((2.5..3.5).contains(&(200.0 * win.high)) && win.low == -win.high);
}

#[test]
fn a_creature_is_compared_copy_for_copy() {
    let pair = DUEL.setup().copies(2).to_string();
    let Comparison { base, variant, difference, .. } = between(&DUEL.text(), &pair, &options(200));
    let [before, after, gap] = [&base.results.day, &variant.results.day, &difference.day]
        .map(|day| day.sides["foes"].members["brute"][MemberFigure::DamageTaken].mean);
    assert!(gap < 0.0 && (gap - (after - before)).abs() < 1e-12);
}

#[test]
fn different_scenarios_are_compared_by_name_on_what_they_share() {
    let shell = Shell::new();
    shell.write("other.toml", &format!("side.third.members.rat = 1\n{}", DUEL.text().replace("brute", "thug")));
    let result = shell.json("compare duel.toml other.toml --trials 100");
    let sides = &result["difference"]["sides"];
    assert_eq!(sides.as_object().unwrap().keys().collect::<Vec<_>>(), ["party", "foes"]);
    assert_eq!(sides["foes"]["members"], json!({}));
    let hp = |part: &str| result[part]["sides"]["party"]["members"]["hero"]["hp"]["mean"].as_f64().unwrap();
    assert!((hp("difference") - (hp("variant") - hp("base"))).abs() < 1e-12);
    let text = shell.text("compare duel.toml other.toml --trials 20");
    assert!(text.contains("Only in the base: brute.") && text.contains("Only in the variant: the side third, thug."));
}

#[test]
fn stages_go_by_name_when_one_day_has_more() {
    let shorter = DUEL.day().replace("[[stage]]\nrest = \"long\"\n", "");
    assert_eq!(between(&DUEL.day(), &shorter, &options(5)).difference.stage_places, [[0, 0], [2, 1]]);
}

#[test]
fn a_precision_holds_for_the_differences_too() {
    let options = Options { trials: Trials::Precision(0.05), ..options(1) };
    let weaker = Duel { brute_hp: 3, ..DUEL };
    let result = between(&DUEL.text(), &weaker.text(), &options);
    assert!(result.difference.day.widest_chance() <= 0.05 && result.base.results.day.widest_chance() <= 0.05);
    assert!(result.difference.trials < 1_000);
}

#[test]
fn an_interrupted_comparison_keeps_only_whole_pairs() {
    let [base, variant] = [DUEL, SHARPER].map(|duel| plan(&duel.text()));
    let cut = compare(&base, &variant, &options(100_000), &StopAfter(800, 0.into()));
    let trials = cut.difference.trials;
    assert!(cut.difference.partial && (1..=400).contains(&trials));
    assert_eq!(cut.difference.day, compare(&base, &variant, &options(trials), &()).difference.day);
}

#[test]
fn the_summary_says_what_changed_and_what_is_noise() {
    let shell = Shell::new();
    let real = shell.text("compare duel.toml --set creature.hero.action.jab.attack=8 --trials 300");
    assert!(real.contains("party wins more often") && real.contains("The fighting is shorter"), "{real}");
    let idle = shell.text("compare duel.toml --set rules.cowering=false --trials 100");
    assert!(idle.contains("is within noise") && idle.contains("ended exactly alike"), "{idle}");
    assert!(shell.text("compare duel.toml --set creature.hero.hp=9 --trials 1").contains("too few trials"));
}

#[test]
fn the_breakdown_finds_the_one_rule_that_matters() {
    // Against vulnerability, 1 damage is still 1 under the house rules and 2 under the SRD's.
    let shell = Shell::new();
    shell.write("frail.toml", &DUEL.setup().creature("brute", "vulnerable = ['piercing']").to_string());
    let result = shell.json("compare frail.toml --set rules.preset=srd --by-rule --trials 400 --csv out.csv");
    let parts = result["by_rule"].as_array().unwrap();
    let win = |part: &serde_json::Value| {
        serde_json::from_value::<simulation::Estimate>(part["difference"]["sides"]["party"]["win"].clone()).unwrap()
    };
    assert_eq!((parts.len(), &parts[0]["set"]), (7, &json!({ "rules.vulnerability": "double" })));
    assert_near(win(&parts[0]), Duel { brute_hp: 1, ..DUEL }.win() - DUEL.win());
    assert!(win(&parts[0]).excludes_zero() && parts[1..].iter().all(|part| win(part).mean == 0.0));
    assert!(shell.read("out.csv").contains(&format!("\ndifference,,party,,win,{},", win(&result).mean)));
}

#[test]
fn the_breakdown_sets_other_changes_apart_from_the_rules() {
    let result = Shell::new()
        .json("compare duel.toml --set rules.cowering=false --set creature.hero.hp=5 --by-rule --trials 50");
    assert_eq!(result["by_rule"][0]["difference"]["identical"], true);
    assert_eq!(result["by_rule"][1], json!({ "set": {}, "difference": result["difference"] }));
}

#[test]
fn mistakes_are_refused_before_any_fighting() {
    let shell = Shell::new();
    shell.write("other.toml", &SHARPER.text());
    shell.refuses("compare duel.toml", "nothing to compare");
    shell.refuses("compare duel.toml other.toml --by-rule", "same rules");
    shell.refuses("compare duel.toml other.toml --csv other.toml", "it is the input");
    shell.refuses("compare duel.toml --other-foes wolf", "two sides already");
}
