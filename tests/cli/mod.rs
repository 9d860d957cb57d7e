//! The command line as people use it: what it reads, what it refuses, and what it writes.

mod changes;
mod commands;
mod errors;
mod extremes;
mod forms;
mod inheritance;
mod interrupts;
mod limits;
mod outputs;
mod own_files;
mod schema;
mod trial_rows;

use std::{
    fs,
    path::PathBuf,
    process::{Command, Output},
};

use serde_json::Value;
use tempfile::TempDir;

use crate::support;

const DUEL: &str = r#"name = "Duel"

[field]
grid = false

[creature.knight]
ac = 16
hp = 30
speed = 30
resist = ["cold"]

[[creature.knight.action]]
name = "Sword"
attack = 7
damage = "1d8+4 slashing"

[creature.brute]
hp = 40

[[creature.brute.action]]
name = "Club"
attack = 5
damage = "2d8+4 bludgeoning + 1d6 fire"

[side.party]
members = { knight = 1 }
tactics = "listed"

[side.foes]
members = { brute = 1 }
"#;

/// [`DUEL`] with one piece written otherwise.
#[track_caller]
fn duel_with(old: &str, new: &str) -> String {
    assert!(DUEL.contains(old), "{old}");
    DUEL.replacen(old, new, 1)
}

/// A scratch folder that the program runs in.
struct Folder(TempDir);

impl Folder {
    /// A folder in which `s.toml` holds this.
    fn with(scenario: impl AsRef<[u8]>) -> Self {
        Self(TempDir::new().unwrap()).and("s.toml", scenario)
    }

    fn and(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The program with these arguments, split as a shell would.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_bloodied"));
        command.current_dir(self.0.path()).args(shlex::split(arguments).unwrap());
        command
    }

    /// Standard output and standard error, after this exit status.
    #[track_caller]
    fn exits(&self, status: i32, arguments: &str) -> (String, String) {
        let Output { status: found, stdout, stderr } = self.command(arguments).output().unwrap();
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(found.code(), Some(status), "{arguments}\n{stderr}");
        (stdout, stderr)
    }

    #[track_caller]
    fn prints(&self, arguments: &str) -> String {
        self.exits(0, arguments).0
    }

    #[track_caller]
    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.prints(&format!("{arguments} --json"))).unwrap()
    }

    /// The message of a refusal, which is brief and leaves standard output empty.
    #[track_caller]
    fn refuses(&self, arguments: &str) -> String {
        let (stdout, stderr) = self.exits(2, arguments);
        assert!(stdout.is_empty() && stderr.len() < 1_500, "{stdout}{stderr}");
        stderr
    }
}

#[track_caller]
fn assert_says(text: &str, pieces: &[&str]) {
    pieces.iter().for_each(|piece| assert!(text.contains(piece), "no {piece:?} in:\n{text}"));
}
