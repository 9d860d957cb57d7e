//! `run` and `replay`, and their options.

use serde_json::{Value, json};

use super::{DUEL, Folder, assert_says, duel_with};

#[test]
fn the_summary_states_its_rules_its_seed_and_who_makes_death_saves() {
    let summary = Folder::with(DUEL).prints("run s.toml --trials 50 --seed 77 --set rules.npc_death=instant");
    let pieces =
        ["Duel", "50 fights", "house rules with npc_death", "seed 77", "95%", "made by party.", "knight", "brute"];
    assert_says(&summary, &pieces);
    assert_says(
        &summary,
        &["Wins", "Anyone drops", "Anyone dies", "Beaten", "Rounds", "victors walk away", "movement had no effect"],
    );
}

#[test]
fn the_json_has_every_promised_figure_as_an_estimate() {
    let results =
        Folder::with(format!("{DUEL}[[stage]]\nfight = ['party', 'foes']")).json("run s.toml --trials 30 --seed 4");
    assert_eq!(
        json!([results["format"], results["seed"], results["trials"], results["rules"]["preset"]]),
        json!([1, 4, 30, "house"])
    );
    let side = "win beaten any_down any_death all_dead".split(' ').map(|figure| format!("/sides/party/{figure}"));
    let member = "dead downed damage_dealt damage_taken hp temp_hp bloodied speed exhaustion intoxicated bleed_stacks";
    let member = member.split(' ').map(|figure| format!("/sides/party/members/knight/{figure}"));
    let paths = side.chain(member).chain(["/rounds".into(), "/draw".into()]);
    for path in paths.flat_map(|path| [format!("/stages/0{path}"), path]).chain(["/stages/0/reached".into()]) {
        let [low, mean, high] =
            ["low", "mean", "high"].map(|end| results.pointer(&path).unwrap()[end].as_f64().unwrap());
        assert!(low <= mean && mean <= high, "{path}");
    }
}

#[test]
fn the_same_seed_gives_the_same_bytes_on_any_threads_and_another_seed_does_not() {
    let folder = Folder::with(DUEL);
    let run = |options| folder.prints(&format!("run s.toml --trials 300 --json {options}"));
    assert!(run("--threads 1") == run("--threads 7") && run("--threads 1") == run(""));
    assert_ne!(
        folder.json("run s.toml --trials 300 --seed 2")["sides"],
        folder.json("run s.toml --trials 300")["sides"]
    );
}

#[test]
fn precision_runs_until_every_chance_is_that_sure_and_not_much_longer() {
    let folder = Folder::with(DUEL);
    let results = folder.json("run s.toml --precision 0.03");
    let win = |end: &str| results["sides"]["party"]["win"][end].as_f64().unwrap();
    assert!(win("high") - win("mean") <= 0.03 && win("mean") - win("low") <= 0.03);
    // An even chance takes 1,067 trials.
    assert!(results["trials"].as_u64().unwrap() < 1_500);
    assert_eq!(results, folder.json("run s.toml --precision 3% --threads 1"));
    assert_eq!(results, folder.json(&format!("run s.toml --trials {}", results["trials"])));
}

#[test]
fn set_gives_what_editing_the_file_would() {
    let changes = [
        ("side.foes.members.brute=3", "brute = 1", "brute = 3"),
        ("Creature.Knight.action.SWORD.attack=+2", "attack = 7", "attack = 2"),
        ("'creature.knight.action.sword.damage=2d6 fire'", "1d8+4 slashing", "2d6 fire"),
        ("creature.knight.start.hp=9", "speed = 30", "start.hp = 9"),
        ("creature.knight.resist=fire", "\"cold\"", "\"fire\""),
        ("rules.preset=srd --set max_rounds=2", "[field]", "max_rounds = 2\nrules.preset = 'srd'\n[field]"),
    ];
    for (set, old, new) in changes {
        let edited = Folder::with(duel_with(old, new)).json("run s.toml --trials 20");
        assert_eq!(Folder::with(DUEL).json(&format!("run s.toml --trials 20 --set {set}")), edited, "{set}");
    }
}

#[test]
fn set_reaches_a_built_in_creature_as_extends_does() {
    let text = duel_with("brute = 1", "ogre = 1");
    let extended = Folder::with(format!(
        "{text}[creature.ogre]\nextends = 'ogre'\naction = [{{ name = 'greatclub', attack = 30 }}]"
    ));
    let folder = Folder::with(text);
    let taken = |results: Value| results["sides"]["party"]["members"]["knight"].clone();
    let set = taken(folder.json("run s.toml --trials 20 --set creature.ogre.action.greatclub.attack=30"));
    assert_eq!(set, taken(extended.json("run s.toml --trials 20")));
    assert_ne!(set, taken(folder.json("run s.toml --trials 20")));
}

#[test]
fn a_slip_in_set_is_an_error_with_the_nearest_name() {
    let slips = [
        ("side.fos.members.brute=2", "`foes`"),
        ("side.foes.members.brut=2", "`brute`"),
        ("creature.knigt.hp=2", "`knight`"),
        ("creature.knight.action.sord.attack=2", "`sword`"),
        ("creature.knight.hpp=2", "`hp`"),
        ("rules.preset=sdr", "`srd`"),
    ];
    for (set, nearest) in slips {
        assert_says(&Folder::with(DUEL).refuses(&format!("run s.toml --set {set}")), &[set, nearest]);
    }
}

fn events(folder: &Folder, options: &str) -> Vec<Value> {
    folder
        .prints(&format!("replay s.toml --json {options}"))
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn the_replays_are_the_very_trials_that_run_counted() {
    let folder = Folder::with(duel_with("grid = false", "distance = 40"));
    let (mut wins, mut rounds, mut damage) = (0.0, 0.0, 0.0);
    for trial in 0..16 {
        let events = events(&folder, &format!("--seed 9 --trial {trial}"));
        let end = events.last().unwrap();
        assert_eq!(end["event"], "end");
        wins += f64::from(end["winner"] == "party");
        rounds += end["rounds"].as_f64().unwrap();
        let wounds = events.iter().filter(|event| event["event"] == "damage" && event["who"] == "knight");
        damage += wounds.map(|event| event["amount"].as_f64().unwrap()).sum::<f64>();
    }
    let results = folder.json("run s.toml --seed 9 --trials 16");
    let counted = ["/sides/party/win", "/rounds", "/sides/party/members/knight/damage_taken"];
    assert_eq!(
        counted.map(|path| 16.0 * results.pointer(path).unwrap()["mean"].as_f64().unwrap()),
        [wins, rounds, damage]
    );
}

#[test]
fn the_best_trial_is_a_win_and_the_worst_a_loss() {
    let folder = Folder::with(DUEL);
    let named = folder.json("run s.toml --trials 200")["replay"].clone();
    let winner = |which: &str| events(&folder, &format!("--trial {}", named[which])).pop().unwrap()["winner"].clone();
    assert_eq!((winner("best"), winner("worst")), (json!("party"), json!("foes")));
}

#[test]
fn the_command_that_the_summary_offers_replays_its_typical_trial() {
    let folder = Folder::with("").and("my duel.toml", DUEL);
    let options = "'my duel.toml' --seed 5 --set 'creature.knight.action.sword.damage=3d6 fire'";
    let summary = folder.prints(&format!("run {options} --trials 30"));
    let offered = summary.lines().find_map(|line| line.trim().strip_prefix("bloodied ")).unwrap();
    let typical = &folder.json(&format!("run {options} --trials 30"))["replay"]["typical"];
    assert_eq!(folder.prints(offered), folder.prints(&format!("replay {options} --trial {typical}")));
}

#[test]
fn a_replay_shows_its_arithmetic() {
    let text =
        duel_with("resist = [\"cold\"]", "resist = ['fire']\nreduce.fire = 3").replace("2d8+4 bludgeoning + 1d6", "15");
    assert_says(
        &Folder::with(text.replace("attack = 5", "")).prints("replay s.toml"),
        &["15 fire, resisted to 7, reduced to 4"],
    );
}

#[test]
fn a_draw_ends_a_replay_with_no_winner() {
    let end = events(&Folder::with(DUEL), "--set max_rounds=1 --set creature.knight.hp=999").pop().unwrap();
    assert_eq!((&end["winner"], &end["rounds"]), (&Value::Null, &json!(1)));
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_prints_what_has_been_finished_and_marks_it_partial() {
    use std::{fs, process::Command, process::Stdio, thread, time::Duration};

    let folder = Folder::with(DUEL);
    let mut command = folder.command("run s.toml --trials 1000000000 --threads 2 --json --csv out.csv --html out.html");
    let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    // The run is under way once the process has worked for a fifth of a second, which is 20 ticks of user time.
    let ticks = || {
        let stat = fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
        assert!(!stat.contains(") Z "), "the run ended by itself");
        stat.split(' ').nth(13).unwrap().parse::<u32>().unwrap()
    };
    while ticks() < 20 {
        thread::sleep(Duration::from_millis(10));
    }
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
    let output = child.wait_with_output().unwrap();
    let results: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &results["partial"]), (Some(1), &json!(true)));
    assert!((1..1_000_000_000).contains(&results["trials"].as_u64().unwrap()));
    assert!(folder.read("out.csv").lines().skip(1).all(|row| row.ends_with(",true")));
    assert!(folder.read("out.html").contains("PARTIAL"));
}

#[test]
fn a_large_map_with_a_wall_gets_fewer_trials_by_default() {
    let trials = |side: usize, middle: &str| {
        let row = |edge: &str| format!("{edge}{middle}{}\n", ".".repeat(side - 2));
        let map = row("1") + &row(".").repeat(side - 2) + &format!("2{}", ".".repeat(side - 1));
        let text = super::duel_with("grid = false", &format!("map = {map:?}")).replace("= 1 }", "= 4 }");
        bloodied::simulation::default_trials(&crate::support::plan(&text).encounter)
    };
    assert_eq!(trials(20, "#"), trials(100, "."));
    assert!(trials(100, "#") * 5 <= trials(100, "."));
}
