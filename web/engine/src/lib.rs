//! What the workbench calls. Everything crosses as JSON text.

mod comments;
mod document;

use std::{
    collections::BTreeMap,
    io::{self, Read},
    path::{Path, PathBuf},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use bloodied::{
    api::{self, Format, Renderings, answer_json_as},
    rules::Light,
    scenario::{Files, FirstAid, Loader, Pacing, Tactics, Targeting, library::Shelf},
    simulation::{Control, Crew},
    text::{self, Word},
};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../../src/engine/host.ts")]
extern "C" {
    fn progressed(done: f64, planned: f64);
}

struct Worker {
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
        progressed(done as f64, self.planned.load(Relaxed) as f64);
    }

    fn crew(&self) -> Option<&Crew> {
        self.crew.as_ref()
    }
}

/// Answers a request of `api`, as `{"answer": …, "renderings": …}`. One of a `crew`, which may be `null`, gives
/// `{"shares": …}` instead until every trial is fought.
#[wasm_bindgen]
pub fn answer(command: &str, fields: &str, files: &str, formats: &str, crew: &str) -> Result<String, JsError> {
    let files: Files = serde_json::from_str(files)?;
    let mut renderings = Renderings::of(serde_json::from_str::<Vec<Format>>(formats)?);
    let worker = Worker { done: 0.into(), planned: 0.into(), crew: serde_json::from_str(crew)? };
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
        "suggest" => answer_json_as::<api::Suggest>,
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

/// A name as an id.
#[wasm_bindgen]
pub fn slug(name: &str) -> String {
    text::slug(name)
}

/// The built-in ids, under the key that a file defines each kind with, and the words that some other keys take.
#[wasm_bindgen]
pub fn vocabulary() -> Result<String, JsError> {
    let shelves = Shelf::words().filter_map(Shelf::from_word);
    let mut words: BTreeMap<_, _> =
        shelves.map(|shelf| (shelf.key(), [shelf.ids(), shelf.house_ids()].concat())).collect();
    words.extend([
        ("first_aid", FirstAid::words().collect()),
        ("light", Light::words().collect()),
        ("pacing", Pacing::words().collect()),
        ("tactics", Tactics::words().collect()),
        ("target", Targeting::words().collect()),
    ]);
    Ok(serde_json::to_string(&words)?)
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
