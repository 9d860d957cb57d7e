//! Measures every seeded figure in the repository again: `cargo run --release --example measure [FILE...]`.
//!
//! With files named, only those are measured.

mod class_tables;
mod house_rules;
mod price_chart;
mod record;
mod yardsticks;

use std::{collections::BTreeMap, error::Error, fs, time::Instant};

use bloodied::{
    balance::{
        budget::Difficulty,
        rate::{Calibration, Validation},
        suite::{Benchmark, Change, Suite},
        verdict::Assessment,
    },
    combat::Plan,
    report::{self, CommandLine, Subject},
    scenario::Scenario,
    simulation::{self, Options},
};
use record::{BENCHMARKS, CALIBRATION, FILES, HEROES, PRICE_CHART, PRICES, RATING, README, SNAPSHOT};

type Fallible<T> = Result<T, Box<dyn Error>>;

fn main() -> Fallible<()> {
    std::env::set_current_dir(env!("CARGO_MANIFEST_DIR"))?;
    let named: Vec<_> = std::env::args().skip(1).collect();
    if let Some(unknown) = named.iter().find(|name| !FILES.contains(&name.as_str())) {
        return Err(format!("{unknown} is none of {}", FILES.join(", ")).into());
    }
    let (engine, mut measured) = (record::engine_fingerprint(), BTreeMap::new());
    for file in FILES.into_iter().filter(|file| named.is_empty() || named.iter().any(|name| name == file)) {
        let start = Instant::now();
        if !measured.contains_key(file) {
            measured.extend(measure(file)?);
        }
        fs::write(file, record::filled(file, &measured[file])?)?;
        record::stamp(file, &engine)?;
        eprintln!("{file}: {:.0?}", start.elapsed());
    }
    Ok(())
}

/// The measured parts of a file, and of any other that rests on the same fights.
fn measure(file: &str) -> Fallible<Vec<(&'static str, Vec<String>)>> {
    Ok(match file {
        README => vec![(README, vec![sample_output()?])],
        HEROES => vec![(HEROES, class_tables::tables(class_tables::TRIALS).into())],
        BENCHMARKS => vec![(BENCHMARKS, vec![suite(&Benchmark::all(), &Options::default())?])],
        PRICES | PRICE_CHART => {
            let (page, chart) = house_rules::page_and_chart()?;
            vec![(PRICES, page), (PRICE_CHART, vec![chart])]
        }
        SNAPSHOT => {
            let mut low = Benchmark::all();
            low.retain(|each| each.difficulty == Difficulty::Low);
            vec![(SNAPSHOT, vec![suite(&low, &Options::trials(8))?])]
        }
        _ => {
            let calibration = Calibration::of_bestiary(&Options::default(), &())?;
            let accuracy = report::calibration(&Validation::of(&calibration)?, &Options::default());
            vec![(CALIBRATION, vec![calibration.to_csv()]), (RATING, vec![accuracy.markdown()])]
        }
    })
}

/// The top of what `run` prints for the ford, and what kills the party.
fn sample_output() -> Fallible<String> {
    let plan = Plan::new(Scenario::read("scenarios/ford.toml")?.compile()?);
    let assessment = &Assessment::new(&plan.encounter, simulation::run(&plan, &Options::default(), &()));
    let subject = Subject { plan: &plan, assessment, details: None, replay_command: "" };
    let text = report::run(&subject, &CommandLine::new("run")).text();
    let top = text.split("\n\n").take(3).collect::<Vec<_>>().join("\n\n");
    let deaths = text.lines().find(|line| line.starts_with("What kills party")).ok_or("nobody dies at the ford")?;
    Ok(format!("```text\n{top}\n...\n{deaths}\n```"))
}

fn suite(benchmarks: &[Benchmark], options: &Options) -> Fallible<String> {
    let suite = Suite::new(benchmarks, &Change::default())?;
    Ok(report::suite(&suite, &suite.run(options, &()), &Change::default(), &CommandLine::new("suite")).markdown())
}
