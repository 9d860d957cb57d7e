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
    api::{self, Format, Renderings},
    scenario::{Files, Loader, library::Shelf},
    simulation::Control,
    text::{self, Word},
};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../../src/engine/host.ts")]
extern "C" {
    fn progressed(done: f64, planned: f64);
}

#[derive(Default)]
struct Progress {
    done: AtomicU64,
    planned: AtomicU64,
}

impl Control for Progress {
    fn plan(&self, trials: u64) {
        self.planned.fetch_add(trials, Relaxed);
    }

    fn advance(&self, trials: u64) {
        let done = self.done.fetch_add(trials, Relaxed) + trials;
        progressed(done as f64, self.planned.load(Relaxed) as f64);
    }
}

/// Answers a request of `api`, as `{"answer": …, "renderings": …}`.
#[wasm_bindgen]
pub fn answer(request: &str, files: &str, formats: &str) -> Result<String, JsError> {
    let files: Files = serde_json::from_str(files)?;
    let mut renderings = Renderings::of(serde_json::from_str::<Vec<Format>>(formats)?);
    let answer = api::answer_json(request, &files, &Progress::default(), &mut renderings);
    Ok(format!(r#"{{"answer":{answer},"renderings":{}}}"#, serde_json::to_string(&renderings)?))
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

/// The built-in ids, under the key that a file defines each kind with.
#[wasm_bindgen]
pub fn shelves() -> Result<String, JsError> {
    let shelves = Shelf::words().filter_map(Shelf::from_word);
    let ids: BTreeMap<_, _> = shelves.map(|shelf| (shelf.key(), [shelf.ids(), shelf.house_ids()].concat())).collect();
    Ok(serde_json::to_string(&ids)?)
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
