//! The command line, in a folder of its own.

use std::{fs, process::Command};

use serde_json::Value;
use tempfile::TempDir;

use super::duel::DUEL;

/// A folder that holds `duel.toml`.
pub struct Shell(TempDir);

impl Shell {
    pub fn new() -> Self {
        let shell = Self(TempDir::new().unwrap());
        shell.write("duel.toml", &DUEL.text());
        shell
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_bloodied"));
        command.current_dir(self.0.path()).args(shlex::split(arguments).unwrap());
        command
    }

    /// The standard output of a command that must succeed.
    #[track_caller]
    pub fn text(&self, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{arguments} --json"))).unwrap()
    }

    /// The command must be refused as bad input, with these words and no results.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, words: &str) {
        let output = self.command(arguments).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{arguments}: {message}");
        assert!(message.contains(words) && output.stdout.is_empty(), "{arguments}: {message}");
    }
}

#[test]
fn new_writes_a_scenario_that_runs_even_with_its_options_switched_on() {
    let shell = Shell::new();
    shell.text("new");
    assert!(shell.text("run encounter.toml --trials 2").contains("SRD XP budget"));
    let starter = shell.read("encounter.toml");
    let is_setting = |line: &&str| line.starts_with("[[") || line.split(' ').nth(1) == Some("=");
    let lines = starter.lines().map(|line| line.strip_prefix("# ").filter(is_setting).unwrap_or(line));
    shell.write("all.toml", &lines.collect::<Vec<_>>().join("\n"));
    assert_eq!(shell.json("run all.toml --trials 2")["stages"].as_array().unwrap().len(), 2);
}

#[test]
fn new_never_overwrites() {
    let shell = Shell::new();
    shell.refuses("new duel.toml", "already exists");
    shell.refuses("new no/such/folder.toml", "cannot write");
    assert_eq!(shell.read("duel.toml"), DUEL.text());
}

#[test]
fn completions_know_the_commands_and_their_options() {
    for name in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = Shell::new().text(&format!("completions {name}"));
        assert!(script.contains("sweep") && script.contains("shard"), "{name}");
    }
}
