//! What the benchmarks share.

use std::{path::Path, sync::Arc};

use bloodied::{
    combat::Plan,
    scenario::Scenario,
    simulation::{self, Options, Results},
};

/// A file of `scenarios/speed`, with these keys changed.
pub fn plan(name: &str, changes: &[(String, String)]) -> Arc<Plan> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("scenarios/speed/{name}.toml"));
    let mut scenario = Scenario::read(path).expect("the scenario reads");
    changes.iter().for_each(|(path, value)| scenario.set(path, value).expect("the path is well formed"));
    Plan::new(scenario.compile().expect("the scenario compiles"))
}

/// Two armies with this many heads between them.
pub fn armies(heads: u32, grid: bool, target: &str) -> Arc<Plan> {
    let mut changes = vec![("field.grid".to_owned(), grid.to_string())];
    for side in ["red", "blue"] {
        changes.push((format!("side.{side}.members.spearman"), (heads / 10 * 4).to_string()));
        changes.push((format!("side.{side}.members.archer"), (heads / 10).to_string()));
        changes.push((format!("side.{side}.target"), target.to_owned()));
    }
    plan("armies", &changes)
}

pub fn fight(plan: &Arc<Plan>, trials: u64, threads: usize) -> Results {
    simulation::run(plan, &Options { threads: threads.try_into().ok(), ..Options::trials(trials) }, &())
}

/// FNV-1a of the results' JSON. A faster engine must leave it as it was.
pub fn checksum(results: &impl serde::Serialize) -> String {
    let bytes = serde_json::to_vec(results).expect("results are JSON");
    format!(
        "{:08x}",
        bytes.iter().fold(0x811c_9dc5_u32, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
    )
}
