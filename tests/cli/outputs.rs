//! Files that are written, and users' text in them.

use std::fs;

use super::{DUEL, Folder, assert_says, duel_with};

/// Were the output opened after the run, this would never end.
const ENDLESS: &str = "run s.toml --trials 1000000000";

fn rows(folder: &Folder) -> Vec<csv::StringRecord> {
    csv::Reader::from_path(folder.path("out.csv")).unwrap().records().map(Result::unwrap).collect()
}

#[test]
fn the_csv_holds_the_figures_of_the_json() {
    let folder = Folder::with(DUEL);
    let results = folder.json("run s.toml --trials 40 --csv out.csv");
    let rows = rows(&folder);
    let hp = rows.iter().find(|row| (&row[2], &row[3]) == ("knight", "hp")).unwrap();
    for (column, end) in [(4, "mean"), (5, "low"), (6, "high")] {
        let difference = hp[column].parse::<f64>().unwrap()
            - results["sides"]["party"]["members"]["knight"]["hp"][end].as_f64().unwrap();
        assert!(difference.abs() < 1e-9);
    }
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_run() {
    let folder = Folder::with(DUEL);
    for path in ["missing/out.csv", ".", "new/", "s.toml/out.csv"] {
        assert_says(&folder.refuses(&format!("{ENDLESS} --csv {path}")), &["cannot write", path]);
    }
}

#[test]
fn the_scenario_is_never_written_over() {
    let folder = Folder::with(DUEL);
    folder.refuses(&format!("{ENDLESS} --csv ./s.toml"));
    assert_eq!(folder.read("s.toml"), DUEL);
}

#[test]
fn an_old_output_survives_a_failed_run() {
    let folder = Folder::with("oops").and("out.csv", "old");
    folder.refuses("run s.toml --csv out.csv");
    assert_eq!(folder.read("out.csv"), "old");
}

#[test]
fn an_output_is_replaced_whole_and_leaves_no_draft_behind() {
    let folder = Folder::with(DUEL).and("out.csv", "old");
    // A second name for the old file sees any write in place.
    fs::hard_link(folder.path("out.csv"), folder.path("witness")).unwrap();
    folder.prints("run s.toml --trials 2 --csv out.csv");
    assert!(folder.read("out.csv").starts_with("stage,") && folder.read("witness") == "old");
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 3);
}

#[test]
fn names_stay_text_in_a_spreadsheet() {
    for name in ["=1+1", "+a", "-a", "@sum(a1)", " =a", "a,\\\"b\\\""] {
        let folder =
            Folder::with(DUEL.replace("brute", &format!("\"{name}\"")).replace("foes", &format!("\"{name}\"")));
        folder.prints("run s.toml --trials 2 --csv out.csv");
        let rows = rows(&folder);
        let name = name.replace('\\', "");
        assert!(rows.iter().any(|row| row[1].ends_with(&name) && row[2].ends_with(&name)), "{name}");
        assert!(rows.iter().flatten().all(|cell| !cell.trim_start().starts_with(['=', '+', '-', '@'])), "{name}");
    }
}

#[test]
fn control_characters_in_names_never_reach_a_terminal() {
    let odd = |name: &str| format!(r#""{name}\u001b[2J\u0007\r\u009b\u202e""#);
    let mut text = duel_with("attack = 7", &format!("inflict = [{{ name = {}, ac = -1 }}]", odd("hex")));
    text = text.replace("speed = 30", &format!("unmodelled = [{}]", odd("note")));
    for name in ["\"Duel\"", "\"Club\"", "brute", "foes"] {
        text = text.replace(name, &odd(name.trim_matches('"')));
    }
    let folder = Folder::with(&text).and("bad.toml", format!("{} = 1 # \u{202e}\u{9b}", odd("key")));
    let commands =
        [(0, "run s.toml --trials 20 --csv out.csv"), (0, "run s.toml --trials 20 --json"), (0, "replay s.toml")];
    for (status, command) in commands.into_iter().chain([(2, "check bad.toml"), (2, "run s.toml --set 'a\u{1b}[2J=1'")])
    {
        let (stdout, stderr) = folder.exits(status, command);
        let all = stdout + &stderr + &folder.read("out.csv");
        assert!(
            !all.contains(|letter: char| (letter.is_control() && letter != '\n') || letter == '\u{202e}'),
            "{all:?}"
        );
    }
}

#[test]
fn a_reader_that_stops_early_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let folder = Folder::with(DUEL);
    let output = folder.command("replay s.toml").stdout(writer).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn no_output_is_written_over_anything_that_was_read() {
    let (scenario, pets) = (format!("include = ['pets.toml']\n{DUEL}"), "include = ['cats.toml']");
    let cats = "creature.cat = { extends = 'wolf' }";
    let folder = Folder::with(&scenario).and("pets.toml", pets).and("cats.toml", cats).and("other.toml", DUEL);
    fs::hard_link(folder.path("s.toml"), folder.path("link.toml")).unwrap();
    let commands = [
        "run s.toml",
        "compare other.toml s.toml",
        "sweep s.toml --vary creature.brute.hp=1,2",
        "tune s.toml --vary creature.brute.hp=1,2 --goal rounds=1",
    ];
    for (command, option) in commands.iter().flat_map(|command| [(command, "--csv"), (command, "--html")]) {
        for path in ["link.toml", "cats.toml"] {
            assert_says(&folder.refuses(&format!("{command} {option} {path}")), &[path, "is the input"]);
        }
    }
    for command in ["rate cat --from pets.toml --html", "suite --level 1 --from pets.toml --html"] {
        assert_says(&folder.refuses(&format!("{command} cats.toml")), &["is the input"]);
    }
    assert_eq!([folder.read("s.toml"), folder.read("cats.toml")], [scenario, cats.into()]);
}

#[test]
fn no_output_is_written_over_another() {
    let page = "<!-- measured: begin -->\n<!-- measured: end -->";
    let folder = Folder::with(DUEL).and("sub/page.md", page);
    assert_says(&folder.refuses(&format!("{ENDLESS} --csv out --html sub/../out")), &["the same file"]);
    assert_says(&folder.refuses("suite --level 1 --doc sub/page.md --html sub/page.md"), &["the same file"]);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("out", folder.path("link")).unwrap();
        assert_says(&folder.refuses(&format!("{ENDLESS} --csv link --html out")), &["the same file"]);
    }
}

#[cfg(unix)]
#[test]
fn a_file_that_the_shell_has_opened_is_added_to() {
    let folder = Folder::with(DUEL);
    let shell = |line: &str| {
        fs::write(folder.path("log"), "earlier\n").unwrap();
        let mut shell = std::process::Command::new("sh");
        shell.current_dir(folder.path("")).args(["-c", &format!("\"$0\" {line}"), env!("CARGO_BIN_EXE_bloodied")]);
        (shell.output().unwrap().status.code().unwrap(), folder.read("log"))
    };
    for command in ["run s.toml --trials 2", "sweep s.toml --trials 2 --vary creature.brute.hp=1,2"] {
        for redirection in ["/dev/stdout >> log", "/dev/stderr 2>> log", "/dev/fd/3 3>> log"] {
            let (status, log) = shell(&format!("{command} --csv {redirection}"));
            assert!(status == 0 && log.starts_with("earlier\n") && log.contains(",trials,"), "{redirection}: {log}");
        }
        assert_says(&shell(&format!("{command} --csv /dev/stdout > log")).1, &[",trials,", "seed 1"]);
        assert_eq!(shell(&format!("{command} --csv log >> log")), (2, "earlier\n".into()));
    }
    assert_eq!((shell("run s.toml >> s.toml").0, folder.read("s.toml")), (2, DUEL.into()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_reader_that_stops_early_hides_no_failure() {
    let folder = Folder::with(DUEL).and("bad.toml", "oops = 1");
    for (arguments, status, words) in [
        ("check bad.toml s.toml", 2, "bad.toml:1:"),
        ("check s.toml bad.toml", 2, "bad.toml:1:"),
        ("run s.toml --trials 2 --csv /dev/full", 1, "cannot write /dev/full"),
        ("compare s.toml --set rules.preset=srd --trials 2 --html /dev/full", 1, "cannot write /dev/full"),
        ("sweep s.toml --trials 2 --vary creature.brute.hp=1,2 --csv /dev/full", 1, "cannot write /dev/full"),
        ("sweep s.toml --trials 1000000000 --vary creature.brute.hp=1,2", 0, ""),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = folder.command(arguments).stdout(writer).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{arguments}");
        assert_says(&String::from_utf8(output.stderr).unwrap(), &[words]);
    }
    let full = fs::OpenOptions::new().write(true).open("/dev/full").unwrap();
    let output = folder.command("run s.toml --trials 2").stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_says(&String::from_utf8(output.stderr).unwrap(), &["cannot write standard output"]);
}
