//! The scenarios under `tests/cases`, whose `# expect PATH = MEAN [sd SPREAD]` lines were worked out exactly.

use std::{fs, path::Path};

use super::support::{mean, run};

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
    let expectations: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("# expect ")).collect();
    assert!(!expectations.is_empty());
    let trials = if expectations.iter().any(|line| line.contains(" sd ")) { TRIALS } else { 20 };
    let results = run(text, trials);
    let fault = |line: &str| {
        let (path, value) = line.split_once(" = ").unwrap();
        let (value, spread) = value.split_once(" sd ").unwrap_or((value, "0"));
        let allowed = TOLERANCE * spread.parse::<f64>().unwrap() / (trials as f64).sqrt() + 1e-9;
        let found = mean(&results, path);
        ((found - value.parse::<f64>().unwrap()).abs() > allowed).then(|| format!("{path} is {found}, not {value}"))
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
fn a_wrong_expectation_is_caught() {
    assert_eq!(faults(&format!("# expect rounds = 2\n{}", super::bout::bout())), ["rounds is 1, not 2"]);
}
