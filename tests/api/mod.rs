//! Requests and responses, with files that are only in memory.

mod crew;

use std::{fs, path::Path, process::Command as Process};

use bloodied::{
    api::{self, Command, Format, Output, Renderings, Request, Sampling, Source},
    scenario::Files,
    simulation::Control,
};
use serde_json::{Value, json};

const DAY: &str = r#"include = ["../bestiary/pets.toml"]
side.party.members = { fighter-1 = 1, cleric-1 = 1 }
side.foes.members = { cat = 2 }
stage = [{ hours = 1 }, { fight = ["party", "foes"] }]
"#;
const PETS: &str = "[creature.cat]\nextends = 'wolf'\n";
const FILES: [(&str, &str); 3] = [
    ("days/day.toml", DAY),
    ("bestiary/pets.toml", PETS),
    ("block.txt", include_str!("../import/fixtures/pdf-2024.txt")),
];

fn files() -> Files {
    FILES.iter().fold(Files::default(), |files, (path, text)| files.with(path, *text))
}

fn ask_of(files: &Files, request: &Value, output: &mut dyn Output) -> Value {
    serde_json::from_str(&api::answer_json(&request.to_string(), files, &(), output)).unwrap()
}

fn ask(request: &Value) -> Value {
    ask_of(&files(), request, &mut ())
}

#[test]
fn each_request_gives_what_its_command_prints_and_writes() {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in FILES.map(|(path, text)| (folder.path().join(path), text)) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let command = |arguments: String| {
        let mut process = Process::new(env!("CARGO_BIN_EXE_bloodied"));
        let output = process.current_dir(&folder).args(shlex::split(&arguments).unwrap()).output().unwrap();
        assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    let (source, few) = (json!({ "file": "days/day.toml" }), json!({ "trials": 6, "seed": 5 }));
    let changed = json!({ "file": "days/day.toml", "set": ["creature.cat.hp+=5"] });
    let (vary, sampled) = ("creature.cat.hp=5..7", "--trials 6 --seed 5 --html out.html");
    let day = format!("days/day.toml {sampled} --csv out.csv");
    let requests = [
        (format!("run {day}"), json!({ "source": source, "sampling": few })),
        (format!("compare {day} --set creature.cat.hp+=5"), json!({ "source": changed, "sampling": few })),
        (format!("sweep {day} --vary {vary}"), json!({ "source": source, "vary": [vary], "sampling": few })),
        (
            format!("tune {day} --vary {vary} --goal rounds=2"),
            json!({ "source": source, "vary": vary, "goal": "rounds=2", "sampling": few }),
        ),
        (
            format!("rate cat --from bestiary/pets.toml {sampled} --csv out.csv"),
            json!({ "creature": "cat", "from": ["bestiary/pets.toml"], "sampling": few }),
        ),
        (
            format!("suite --level 1 --shape solo {sampled}"),
            json!({ "levels": [1], "shapes": ["solo"], "sampling": few }),
        ),
        (format!("price dazed --level 1 {sampled}"), json!({ "rider": "dazed", "level": 1, "sampling": few })),
        ("rules".into(), json!({})),
        ("replay days/day.toml --trial 3".into(), json!({ "source": source, "trial": 3 })),
        ("list spells fire".into(), json!({ "query": "spells fire" })),
        ("show ogre".into(), json!({ "id": "ogre" })),
        ("import block.txt".into(), json!({ "files": ["block.txt"] })),
    ];
    for (arguments, mut request) in requests {
        request["command"] = arguments.split(' ').next().into();
        let typed: Request = serde_json::from_value(request.clone()).unwrap();
        assert_eq!(serde_json::from_value::<Request>(json!(typed)).unwrap(), typed);

        let mut output = Renderings::of([Format::Text, Format::Json, Format::Csv, Format::Html]);
        let response = ask_of(&files(), &request, &mut output);
        assert_eq!(output[Format::Text], command(arguments.clone()), "{response}");
        assert_eq!(output[Format::Json], command(format!("{arguments} --json")));
        let printed = serde_json::Deserializer::from_str(&output[Format::Json]).into_iter().map(Result::unwrap);
        let printed: Vec<Value> = printed.collect();
        let whole = if request["command"] == "replay" { json!(printed) } else { printed[0].clone() };
        assert!(response["result"] == whole && response["partial"] == false, "{arguments}");
        for (format, file) in [(Format::Csv, "out.csv"), (Format::Html, "out.html")] {
            let written = arguments.contains(file).then(|| fs::read_to_string(folder.path().join(file)).unwrap());
            assert!(output[format] == written.unwrap_or_default(), "{arguments}: {file}");
        }
    }
    assert_eq!(ask(&json!({ "command": "schema" }))["result"], command("schema".into()).parse::<Value>().unwrap());
    command("new".into());
    let starter = fs::read_to_string(folder.path().join("encounter.toml")).unwrap();
    assert_eq!(ask(&json!({ "command": "new" }))["result"], starter);
}

fn part(start: u64, end: u64) -> Value {
    let source = json!({ "file": "days/day.toml" });
    ask(&json!({ "command": "run-part", "source": source, "seed": 9, "trials": { "start": start, "end": end } }))["result"]
        .take()
}

fn merge(parts: &[Value]) -> Value {
    json!({ "command": "merge", "source": { "file": "days/day.toml" }, "parts": parts })
}

#[test]
fn a_run_in_parts_is_the_whole_run_in_every_format() {
    let all = Renderings::of([Format::Text, Format::Json, Format::Csv, Format::Html]);
    let (mut whole, mut merged) = (all.clone(), all);
    let run = api::Run {
        source: Source::file("days/day.toml"),
        sampling: Sampling { seed: 9, ..Sampling::trials(40) },
        ..Default::default()
    };
    run.prepare(&files(), &()).unwrap().run(&(), &mut whole).unwrap();
    let response = ask_of(&files(), &merge(&[part(25, 40), part(0, 1), part(1, 25)]), &mut merged);
    assert_eq!(response["result"]["trials"], 40, "{response}");
    assert!(merged == whole);
}

#[test]
fn parts_that_do_not_belong_together_are_refused_and_a_gap_is_partial() {
    let refusal =
        |files: &Files, parts: &[Value]| ask_of(files, &merge(parts), &mut ())["error"]["message"].to_string();
    assert!(refusal(&files(), &[part(0, 4), part(3, 6)]).contains("counted twice"));
    assert!(refusal(&files(), &[]).contains("no parts"));
    let edited = files().with("bestiary/pets.toml", format!("{PETS}hp = 99"));
    assert!(refusal(&edited, &[part(0, 4)]).contains("before an edit"));
    assert_eq!(ask(&merge(&[part(0, 2), part(4, 6)]))["partial"], true);
}

#[test]
fn errors_and_warnings_have_their_places() {
    let check = |pets: &str| {
        let request = json!({ "command": "check", "source": { "file": "days/day.toml" } });
        ask_of(&files().with("bestiary/pets.toml", format!("{PETS}{pets}")), &request, &mut ())
    };
    let error = &check("start = { conditions = [], 'é' = 1 }")["error"];
    assert_eq!(
        error["place"],
        json!({ "file": "days/../bestiary/pets.toml", "line": 3, "column": 28, "end_column": 31 })
    );
    assert!(error["kind"] == "input" && error["message"].as_str().unwrap().starts_with("unknown key `é`"));

    let checked = &check("start = { hp = 500 }")["result"];
    assert_eq!(checked["warnings"][0]["place"]["line"], 3);
    assert_eq!(json!([checked["encounter"]["combatants"], checked["creatures"]]), json!([4, ["cat"]]));
}

#[test]
fn a_bad_request_is_refused_in_words() {
    let source = json!({ "party": "fighter-1", "foes": "wolf" });
    for (request, words) in [
        (json!({ "command": "fight" }), "`fight`"),
        (json!({ "command": "run" }), "name a scenario file"),
        (json!({ "command": "run", "source": source, "trials": 5 }), "`trials`"),
        (json!({ "command": "run", "source": source, "sampling": { "trials": 0 } }), "from 1 to"),
        (json!({ "command": "run", "source": source, "sampling": { "trials": 5, "precision": 0.1 } }), "not both"),
        (json!({ "command": "run-part", "source": source, "trials": { "start": 5, "end": 2 } }), "at least one"),
        (json!({ "command": "sweep", "source": source }), "a key to vary"),
        // It is on the disk, but not with this loader.
        (json!({ "command": "run", "source": { "file": "scenarios/ford.toml" } }), "no such file"),
    ] {
        let answer = ask(&request);
        assert!(answer["error"]["message"].as_str().is_some_and(|message| message.contains(words)), "{answer}");
    }
}

#[test]
fn a_request_that_is_stopped_says_so() {
    struct Stop;

    impl Control for Stop {
        fn is_stopping(&self) -> bool {
            true
        }
    }

    let answer =
        |request: Value| api::answer_json(&request.to_string(), &files(), &Stop, &mut ()).parse::<Value>().unwrap();
    assert_eq!(answer(json!({ "command": "run", "source": { "file": "days/day.toml" } }))["partial"], true);
    assert_eq!(answer(json!({ "command": "rate", "creature": "wolf" })), json!({ "error": { "kind": "interrupted" } }));
}

#[test]
fn only_the_command_the_disk_loader_and_the_pool_touch_the_system() {
    fn visit(path: &Path) {
        if ["src/cli", "src/scenario/disk.rs", "src/pool.rs"].iter().any(|allowed| path.ends_with(allowed)) {
            return;
        }
        if path.is_dir() {
            return fs::read_dir(path).unwrap().for_each(|entry| visit(&entry.unwrap().path()));
        }
        let text = fs::read_to_string(path).unwrap();
        for call in ["fs::", "File::open", ".canonicalize(", "thread::", "rayon::", "Instant::", "SystemTime", "env::"]
        {
            assert!(!text.contains(call), "{} has {call}", path.display());
        }
    }
    visit(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
}
