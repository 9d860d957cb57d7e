//! No interval reaches a value that its figure cannot have.

use bloodied::simulation::Estimate;
use serde_json::Value;

use super::{duel::DUEL, shell::Shell};

/// The most that a figure can be in the duel below, by the last key of its path.
fn most(key: &str) -> f64 {
    match key {
        "rounds" => 3.0,
        "hp" => 2.0,
        "exhaustion" => 6.0,
        "damage_dealt" | "damage_taken" | "temp_hp" | "speed" | "intoxicated" | "bleed_stacks" => f64::INFINITY,
        _ => 1.0,
    }
}

/// Checks each estimate under `node`, and adds the keys of those whose interval a bound has cut short to `cut`.
fn check(node: &Value, key: &str, is_difference: bool, cut: &mut Vec<String>) {
    if let Ok(Estimate { mean, low, high }) = serde_json::from_value(node.clone()) {
        let least = if key == "rounds" { 1.0 } else { 0.0 };
        let (least, most) = if is_difference { (least - most(key), most(key) - least) } else { (least, most(key)) };
        assert!([least, low, mean, high, most].is_sorted(), "{key}: {node}");
        cut.extend((mean < high && high == most).then(|| key.into()));
    }
    node.as_object().into_iter().flatten().for_each(|(key, child)| check(child, key, is_difference, cut));
    node.as_array().into_iter().flatten().for_each(|child| check(child, key, is_difference, cut));
}

#[test]
fn a_few_trials_give_wide_intervals_that_stay_within_bounds() {
    let shell = Shell::new();
    shell.write("short.toml", &DUEL.setup().rounds(3).amend("hero", "uses = 3").to_string());
    let (mut figures, mut differences) = (Vec::new(), Vec::new());
    for seed in 1..=8 {
        let both = shell.json(&format!("compare short.toml --set creature.hero.ac=5 --trials 2 --seed {seed}"));
        check(&both["base"], "", false, &mut figures);
        check(&both["difference"], "", true, &mut differences);
    }
    for key in ["resources", "rounds", "hp"].map(String::from) {
        assert!(figures.contains(&key) && differences.contains(&key), "{key} never met its bound");
    }
}
