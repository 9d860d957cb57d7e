//! What the workbench calls. Everything crosses as JSON text.

mod comments;
mod definitions;
mod document;
mod suggest;
mod words;

use std::{
    io::{self, Read},
    path::{Path, PathBuf},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use bloodied::{
    api::{self, Format, Renderings, answer_json_as},
    scenario::{Files, Loader, search::Query},
    simulation::{Control, Crew},
};
use serde_json::Value as Json;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Hears how many trials have been fought.
    #[wasm_bindgen(typescript_type = "{ progressed(done: number, planned: number): void }")]
    pub type Listener;

    #[wasm_bindgen(method)]
    fn progressed(this: &Listener, done: f64, planned: f64);
}

struct Worker {
    listener: Listener,
    done: AtomicU64,
    planned: AtomicU64,
    crew: Option<Crew>,
}

impl Control for Worker {
    fn plan(&self, trials: u64) {
        self.planned.fetch_add(trials, Relaxed);
    }

    fn advance(&self, trials: u64) {
        let done = self.done.fetch_add(trials, Relaxed) + trials;
        self.listener.progressed(done as f64, self.planned.load(Relaxed) as f64);
    }

    fn crew(&self) -> Option<&Crew> {
        self.crew.as_ref()
    }
}

/// Answers a request of `api`, as `{"answer": …, "renderings": …}`. One of a `crew`, which may be `null`, gives
/// `{"shares": …}` instead until every trial is fought.
#[wasm_bindgen]
pub fn answer(
    command: &str,
    fields: &str,
    files: &str,
    formats: &str,
    crew: &str,
    listener: Listener,
) -> Result<String, JsError> {
    let files: Files = serde_json::from_str(files)?;
    let mut renderings = Renderings::of(serde_json::from_str::<Vec<Format>>(formats)?);
    let worker = Worker { listener, done: 0.into(), planned: 0.into(), crew: serde_json::from_str(crew)? };
    // Naming only what the workbench asks for keeps the rest out of the download.
    let answer = match command {
        "check" => answer_json_as::<api::Check>,
        "compare" => answer_json_as::<api::Compare>,
        "import" => answer_json_as::<api::Import>,
        "list" => answer_json_as::<api::List>,
        "merge" => answer_json_as::<api::Merge>,
        "price" => answer_json_as::<api::Price>,
        "rules" => answer_json_as::<api::Rules>,
        "run-part" => answer_json_as::<api::RunPart>,
        "show" => answer_json_as::<api::Show>,
        "suggest" => answer_json_as::<suggest::Suggest>,
        "sweep" => answer_json_as::<api::Sweep>,
        "tune" => answer_json_as::<api::Tune>,
        _ => return Err(JsError::new("the workbench has no such command")),
    };
    let answer = answer(fields, &files, &worker, &mut renderings);
    Ok(match worker.crew.map(|crew| crew.new_shares()).filter(|shares| !shares.is_empty()) {
        Some(shares) => format!(r#"{{"shares":{}}}"#, serde_json::to_string(&shares)?),
        None => format!(r#"{{"answer":{answer},"renderings":{}}}"#, serde_json::to_string(&renderings)?),
    })
}

/// A scenario's keys as they are written, with each key as its slug.
#[wasm_bindgen]
pub fn outline(text: &str) -> Result<String, JsError> {
    Ok(document::outline(text).map_err(|why| JsError::new(&why))?.to_string())
}

/// A scenario's text after one edit.
#[wasm_bindgen]
pub fn edit(text: &str, edit: &str) -> Result<String, JsError> {
    document::edit(text, serde_json::from_str(edit)?).map_err(|why| JsError::new(&why))
}

/// The tables of a file that define things, in a form that can follow any other text.
#[wasm_bindgen]
pub fn definitions(text: &str) -> Result<String, JsError> {
    definitions::only(text).map_err(|why| JsError::new(&why))
}

/// Whether a query of `list` finds each of some monsters. Those of the house pack have `"house": true`.
#[wasm_bindgen]
pub fn matching(query: &str, monsters: &str) -> Result<String, JsError> {
    let query = query.parse::<Query>().map_err(|why| JsError::new(&why))?;
    let monsters: Vec<Json> = serde_json::from_str(monsters)?;
    Ok(Json::from_iter(monsters.iter().map(|each| query.finds_monster(each, each["house"] == true))).to_string())
}

struct Upload<'a>(&'a [u8]);

impl Loader for Upload<'_> {
    fn open(&self, _: &Path) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(self.0))
    }

    fn identify(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(path.into())
    }
}

/// A file's text, as the command would read it.
#[wasm_bindgen]
pub fn decode(name: &str, bytes: &[u8]) -> Result<String, JsError> {
    Upload(bytes).text(Path::new(name)).map_err(|error| JsError::new(&error.message))
}
