//! The web pages that `--html` writes: their figures, their text, and how they behave in a browser.

#[cfg(unix)]
mod browser;
#[cfg(unix)]
mod chromium;
mod markdown;
mod objectives;
mod pages;
mod timeline;

use std::fs;

use assert_cmd::{Command, cargo::cargo_bin_cmd};
use tempfile::TempDir;

use crate::support;

/// No die is rolled. Smite deals 3 + 4 after resistance, so the brute goes 20, 13, 6, 0 and the knight 30, 26, 22.
const DUEL: &str = r#"
name = "The duel"
rules.npc_death = "instant"
field.grid = false

[creature.knight]
hp = 30
fixed_initiative = 20
action = [{ name = "Smite", damage = "6 fire + 4 slashing", inflict = ["poisoned"] }]

[creature.brute]
hp = 20
fixed_initiative = 10
resist = ["fire"]
action = [{ name = "Bite", damage = "4 piercing", inflict = ["deafened"] }]

[side.party]
members = { knight = 1 }
tactics = "listed"

[side.foes]
members = { brute = 1 }
tactics = "listed"
"#;

/// Markup that would run, or end the element or attribute that it is in, were it not escaped.
const MARKUP: &str = r#"</title></script><img src=x onerror=alert(1)>"><b id=broken>&amp;"#;

/// The duel with [`MARKUP`] in every name that a user can write, as a day on a grid.
fn duel_with_markup() -> String {
    format!(
        r#"
        name = '{MARKUP}'
        [condition.'{MARKUP}']
        ac = -1
        [creature.'{MARKUP}']
        name = '{MARKUP}'
        hp = 30
        unmodelled = ['{MARKUP}']
        action = [{{ name = '{MARKUP}', damage = "2d6 fire", inflict = ['{MARKUP}'] }}]
        [side.'{MARKUP}']
        members = {{ '{MARKUP}' = 1 }}
        [side.foes]
        members = {{ '{MARKUP}' = 1 }}
        [[stage]]
        name = '{MARKUP}'
        fight = ['{MARKUP}', "foes"]
        "#
    )
}

/// Each kind of report, with arguments that suit any scenario.
const COMMANDS: [&[&str]; 5] = [
    &["run"],
    &["compare", "--set", "rules.preset=srd", "--by-rule"],
    &["sweep", "--vary", "max_rounds=1..4"],
    &["sweep", "--vary", "max_rounds=1..3", "--vary", "rules.preset=house,srd"],
    &["tune", "--vary", "max_rounds=1..4", "--goal", "rounds=2"],
];

/// A folder with a scenario in `fight.toml`.
fn folder(scenario: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("fight.toml"), scenario).unwrap();
    folder
}

/// A command on that scenario, with 20 trials unless it says otherwise.
fn bloodied(folder: &TempDir, arguments: &[&str]) -> Command {
    let mut command = cargo_bin_cmd!("bloodied");
    command.current_dir(folder).arg(arguments[0]).arg("fight.toml").args(&arguments[1..]);
    if !arguments.contains(&"--trials") {
        command.args(["--trials", "20"]);
    }
    command
}

/// The page that rates the duel's brute, with [`MARKUP`] for its name.
fn rating_page() -> String {
    let folder =
        folder(&DUEL.replace("hp = 20", &format!("hp = 20\ncr = 20\nname = '{MARKUP}'\nunmodelled = ['{MARKUP}']")));
    let arguments = ["rate", "brute", "--from", "fight.toml", "--trials", "4", "--html", "page.html"];
    cargo_bin_cmd!("bloodied").current_dir(&folder).args(arguments).assert().success();
    fs::read_to_string(folder.path().join("page.html")).unwrap()
}

/// The page for one benchmark, with a hero that cannot lose.
fn suite_page() -> String {
    let hero = r#"[creature.doom]
        hp = 1000000
        fixed_initiative = 100
        unmodelled = ["Mercy"]
        action = [{ name = "End", range = 1000, targets = 100, damage = "10000 force" }]"#;
    let folder = folder(hero);
    let line = "suite --level 1 --shape horde --budget high --hero fighter=doom --from fight.toml --trials 30";
    cargo_bin_cmd!("bloodied")
        .current_dir(&folder)
        .args(line.split(' '))
        .args(["--html", "page.html"])
        .assert()
        .success();
    fs::read_to_string(folder.path().join("page.html")).unwrap()
}

/// The page that a command writes for a scenario.
#[track_caller]
fn page(scenario: &str, arguments: &[&str]) -> String {
    let folder = folder(scenario);
    bloodied(&folder, arguments).args(["--html", "page.html"]).assert().success();
    fs::read_to_string(folder.path().join("page.html")).unwrap()
}
