//! Ctrl-C.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bloodied::simulation::{self, Control, Options};

use super::{DUEL, support::plan};

/// Abandons the run once it has been asked this often.
struct AbandonAfter(u64, AtomicU64);

impl Control for AbandonAfter {
    fn is_stopping(&self) -> bool {
        self.1.load(Relaxed) >= self.0
    }

    fn is_abandoning(&self) -> bool {
        self.1.fetch_add(1, Relaxed) >= self.0
    }
}

#[test]
fn a_day_can_be_abandoned_half_way_and_then_none_of_its_stages_count() {
    let day = plan(&format!("{DUEL}[[stage]]\nhours = 1\n[[stage]]\nfight = ['party', 'foes']"));
    let options = |trials| Options { threads: 1.try_into().ok(), batch: 1.try_into().ok(), ..Options::trials(trials) };
    for patience in 40..48 {
        let control = AbandonAfter(patience, 0.into());
        let cut = simulation::run(&day, &options(1_000), &control);
        assert!(cut.partial && cut.trials > 0);
        assert_eq!(cut.stages, simulation::run(&day, &options(cut.trials), &()).stages);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_while_a_sweep_is_checked_ends_it_in_good_order() {
    use std::{
        io::Write,
        process::{Command, Stdio},
    };

    let folder = super::Folder::with("");
    let mut command = folder.command("sweep /dev/stdin --vary creature.brute.hp=1..10000 --json");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // More than a pipe holds, so the command is under way by the time that it is all written.
    write!(child.stdin.as_mut().unwrap(), "{DUEL}#{}", "x".repeat(1 << 18)).unwrap();
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap(), serde_json::json!([]));
    super::assert_says(&String::from_utf8(output.stderr).unwrap(), &["PARTIAL: 0 of 10000 rows"]);
}
