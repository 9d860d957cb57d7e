//! `rate`, its calibration, and the encounter-design benchmarks.

mod benchmarks;
mod house_pack;
mod measured;
mod rate;
mod scale;
mod suite;

use std::{fs, process::Output};

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;

/// Runs a command line in an empty folder, with `brew` as the file `brew.toml`.
fn bloodied(line: &str, brew: &str) -> Output {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("brew.toml"), brew).unwrap();
    cargo_bin_cmd!("bloodied").current_dir(&folder).args(line.split(' ')).output().unwrap()
}

fn printed(line: &str, brew: &str) -> String {
    let output = bloodied(line, brew);
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn json(line: &str, brew: &str) -> Value {
    serde_json::from_str(&printed(&format!("{line} --json"), brew)).unwrap()
}

fn assert_refused(line: &str, brew: &str, cause: &str) {
    let output = bloodied(line, brew);
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{line}: {message}");
    assert!(message.contains(cause), "{line}: {message}");
}
