//! The manual's commands, run in order in one folder, with few trials.

use bloodied::balance::verdict::{Risk, THRESHOLDS};

use super::shell::Shell;

const BALANCING: &str = include_str!("../../docs/balancing.md");

/// Saves each TOML block that begins `# NAME.toml`, and runs each line of an `sh` block that begins `bloodied`.
fn follow(page: &str) -> usize {
    let (shell, mut commands) = (Shell::new(), 0);
    for block in page.replace("\r\n", "\n").replace("\\\n", "").split("```").skip(1).step_by(2) {
        if let Some(file) = block.strip_prefix("toml\n# ") {
            shell.write(file.lines().next().unwrap(), block.trim_start_matches("toml"));
        }
        for line in block.strip_prefix("sh\n").unwrap_or_default().lines() {
            let Some(arguments) = line.split(" # ").next().unwrap().strip_prefix("bloodied ") else { continue };
            let samples = ["run", "compare", "sweep", "tune", "suggest", "price", "suite"]
                .iter()
                .any(|command| arguments.starts_with(command));
            assert!(!shell.text(&format!("{arguments} {}", if samples { "--trials 2" } else { "" })).is_empty());
            commands += 1;
        }
    }
    commands
}

#[test]
fn the_guides_commands_run() {
    assert!(follow(include_str!("../../docs/guide.md")) >= 14);
}

#[test]
fn the_references_commands_run() {
    assert!(follow(BALANCING) >= 6);
}

#[test]
fn the_commands_for_changing_the_rules_run() {
    assert!(follow(include_str!("../../docs/settings.md")) >= 3);
}

#[test]
fn the_commands_for_prices_and_the_house_pack_run() {
    let pages = [
        include_str!("../../docs/pricing.md"),
        include_str!("../../docs/prices.md"),
        include_str!("../../docs/house-pack.md"),
    ];
    assert!(pages.map(follow).iter().sum::<usize>() >= 8);
}

#[test]
fn the_documented_thresholds_are_those_in_force() {
    for (danger, chances) in THRESHOLDS {
        let cells = [Risk::Defeat, Risk::Wipe, Risk::Death, Risk::Drop, Risk::NoWin].map(|wanted| {
            let chance = chances.iter().find(|(figure, _)| *figure == wanted);
            chance.map_or(" |".into(), |(_, chance)| format!(" {}% |", 100.0 * chance))
        });
        let row = format!("| `{danger}` |{}", cells.concat());
        assert!(BALANCING.contains(&row), "{row}");
    }
}
