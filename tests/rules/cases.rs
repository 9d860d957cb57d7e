//! The scenarios under `tests/cases`, whose `# expect PATH = MEAN [sd SPREAD]` lines were worked out exactly.
//!
//! A line may set a bound with `<=` or `>=` instead, and `# refused WORD` expects an error that has the word.

use std::{fs, path::Path};

use super::support::{error, mean, run};

const TRIALS: u64 = 2_000;
/// How many standard errors a mean may be from the truth.
const TOLERANCE: f64 = 4.5;

/// The name and text of each case in a folder below `tests`.
pub fn cases(folder: &str) -> Vec<(String, String)> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(folder)).unwrap();
    let files = entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    let cases: Vec<_> = files.map(|path| (path.display().to_string(), fs::read_to_string(path).unwrap())).collect();
    assert!(!cases.is_empty());
    cases
}

fn faults(text: &str) -> Vec<String> {
    if let Some(word) = text.lines().find_map(|line| line.strip_prefix("# refused ")) {
        // The first line is the message; the rest quotes the file.
        let message = error(text).lines().next().unwrap().to_lowercase();
        return (!message.contains(word)).then_some(message).into_iter().collect();
    }
    let expectations: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("# expect ")).collect();
    assert!(!expectations.is_empty());
    let trials = if expectations.iter().any(|line| line.contains(" sd ")) { TRIALS } else { 20 };
    let results = run(text, trials);
    let fault = |line: &str| {
        let [path, relation, value] = line.splitn(3, ' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let (value, spread) = value.split_once(" sd ").unwrap_or((value, "0"));
        let allowed = TOLERANCE * spread.parse::<f64>().unwrap() / (trials as f64).sqrt() + 1e-9;
        let found = mean(&results, path);
        let excess = found - value.parse::<f64>().unwrap();
        let miss = match relation {
            "=" => excess.abs(),
            "<=" => excess,
            ">=" => -excess,
            _ => panic!("{line}"),
        };
        (miss > allowed).then(|| format!("{path} is {found}, not {relation} {value}"))
    };
    expectations.into_iter().filter_map(fault).collect()
}

fn assert_all_hold(folder: &str) {
    let failed: Vec<_> = cases(folder)
        .into_iter()
        .map(|(name, text)| (name, faults(&text)))
        .filter(|(_, faults)| !faults.is_empty())
        .collect();
    assert!(failed.is_empty(), "{failed:#?}");
}

#[test]
fn the_gridless_cases_hold() {
    assert_all_hold("cases");
}

#[test]
fn the_cases_on_a_grid_hold() {
    assert_all_hold("cases/field");
}

#[test]
fn sides_that_can_get_at_each_other_come_to_a_decision() {
    assert_all_hold("cases/play");
}

#[test]
fn the_cases_of_the_battlefield_hold() {
    assert_all_hold("cases/battlefield");
}

#[test]
fn the_cases_of_past_faults_hold() {
    assert_all_hold("cases/faults");
}

#[test]
fn a_wrong_expectation_is_caught() {
    for wrong in ["= 2", ">= 2", "<= 0"] {
        let case = format!("# expect rounds {wrong}\n{}", super::bout::bout());
        assert_eq!(faults(&case), [format!("rounds is 1, not {wrong}")]);
    }
    assert_eq!(faults("# refused ogre\nmax_rounds = 0").len(), 1);
}
