//! The files that hold measured figures, and the record of which engine each was measured on.

use std::{fs, io, path::Path};

use bloodied::{
    balance::rate::Calibration,
    combat::Plan,
    scenario::{Scenario, library::Shelf},
    simulation::{Accumulator, Options},
};

pub const SNAPSHOT: &str = "tests/rating/snapshot.md";
pub const README: &str = "README.md";
pub const BENCHMARKS: &str = "docs/benchmarks.md";
pub const HEROES: &str = "docs/heroes.md";
pub const CALIBRATION: &str = "src/balance/rate/calibration.csv";
pub const RATING: &str = "docs/rating.md";
pub const PRICES: &str = "docs/prices.md";
pub const PRICE_CHART: &str = "docs/images/prices.svg";
pub const FILES: [&str; 8] = [SNAPSHOT, README, BENCHMARKS, HEROES, PRICES, PRICE_CHART, CALIBRATION, RATING];
/// Those that are measured from end to end, and have no markers.
const WHOLE: [&str; 2] = [PRICE_CHART, CALIBRATION];

/// A line for each file: its name, the engine's fingerprint and that of its figures.
const RECORD: &str = "examples/measure/fingerprints.txt";
const BEGIN: &str = "<!-- measured: begin -->";
const END: &str = "<!-- measured: end -->";

/// Foes that between them cast, breathe, grapple, regenerate, frighten and take legendary actions.
const FOES: [(u8, &str); 3] = [
    (3, "2 ghoul, 3 wolf, 2 goblin-warrior, ogre"),
    (9, "troll, mage, 2 wight, roper"),
    (17, "adult-red-dragon, lich"),
];

/// Changes when the built-in data does, or when a few seeded trials go differently. Comments in the data do not count.
pub fn engine_fingerprint() -> String {
    let mut parts = Vec::new();
    ["library", "benchmarks", "ford.toml"]
        .iter()
        .for_each(|path| add_data(&Path::new("scenarios").join(path), &mut parts));
    let mut fight = |scenario: Scenario, trials: u64| {
        let plan = Plan::new(scenario.compile().unwrap());
        parts.push(serde_json::json!(Accumulator::fight(&plan, 0..trials, &Options::default(), &())).to_string());
    };
    fight(Scenario::read("scenarios/ford.toml").unwrap(), 20);
    for (level, foes) in FOES {
        // Three parties field every class.
        for classes in Shelf::Classes.ids().chunks(4) {
            let party: Vec<_> = classes.iter().map(|class| format!("{class}-{level}")).collect();
            fight(Scenario::between(&party.join(", "), foes).unwrap(), 3);
        }
    }
    parts.push(Calibration::measure(&["ogre"], &Options::trials(3), &()).unwrap().to_csv());
    fingerprint(&parts)
}

fn add_data(path: &Path, parts: &mut Vec<String>) {
    if path.is_dir() {
        let mut entries: Vec<_> = path.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
        entries.sort();
        entries.iter().for_each(|entry| add_data(entry, parts));
    } else if path.extension().is_some_and(|extension| extension == "toml") {
        let data: toml::Table = read(path).unwrap().parse().unwrap();
        parts.push(format!("{} {}", path.file_name().unwrap().display(), serde_json::json!(data)));
    }
}

/// FNV-1a, which unlike the standard library's hasher is the same in every version.
fn fingerprint(parts: &[String]) -> String {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    format!("{:016x}", parts.join("\n").bytes().fold(0xcbf2_9ce4_8422_2325, step))
}

fn read(path: impl AsRef<Path>) -> io::Result<String> {
    Ok(fs::read_to_string(path)?.replace("\r\n", "\n"))
}

/// A file's line of the record, were it measured on this engine just as it stands.
fn line(file: &str, engine: &str) -> io::Result<String> {
    let text = read(file)?;
    let marked = text.split(BEGIN).skip(1).filter_map(|rest| Some(rest.split_once(END)?.0.to_owned())).collect();
    Ok(format!("{file} {engine} {}", fingerprint(&if WHOLE.contains(&file) { vec![text.clone()] } else { marked })))
}

/// The files that were measured on another engine, or whose figures have been edited since.
#[allow(dead_code, reason = "the tests use it")]
pub fn stale(engine: &str) -> Vec<&'static str> {
    let record = read(RECORD).unwrap();
    FILES.into_iter().filter(|file| !record.contains(&line(file, engine).unwrap())).collect()
}

/// Records that a file has just been measured on this engine.
pub fn stamp(file: &str, engine: &str) -> io::Result<()> {
    let record = read(RECORD)?;
    let others = record.lines().filter(|line| line.split(' ').next() != Some(file)).map(String::from);
    let mut lines: Vec<_> = others.chain([line(file, engine)?]).collect();
    lines.sort();
    fs::write(RECORD, lines.join("\n") + "\n")
}

/// A file with these as its measured parts. In a page each goes between a pair of markers, in order.
pub fn filled(file: &str, parts: &[String]) -> io::Result<String> {
    if WHOLE.contains(&file) {
        return Ok(parts.concat());
    }
    let text = read(file)?;
    let (mut page, mut rest) = (String::new(), text.as_str());
    for part in parts {
        let around = rest.split_once(BEGIN).and_then(|(before, rest)| Some((before, rest.split_once(END)?.1)));
        let (before, after) = around.ok_or_else(|| io::Error::other(format!("{file} needs more {BEGIN} lines")))?;
        page += &format!("{before}{BEGIN}\n\n{part}\n\n{END}");
        rest = after;
    }
    Ok(page + rest)
}
