//! Where files come from.

use std::{
    collections::BTreeMap,
    io::{self, Read},
    path::{Component, Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::Error;
use crate::text::printable;

/// The largest file that is read.
const MAX_FILE_BYTES: u64 = 8 << 20;

/// Hands over files by path. Nothing else in the library reads one.
pub trait Loader {
    /// A file's bytes.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>>;

    /// The one name of a file, by whatever path it is reached. It fails for anything that cannot be included.
    fn identify(&self, path: &Path) -> io::Result<PathBuf>;

    /// A file's text, from UTF-8 or from whatever its byte order mark names.
    fn text(&self, path: &Path) -> Result<String, Error> {
        let fail = |why: &str| Error::new(format!("cannot read {}: {why}", printable(&path.to_string_lossy())));
        let mut bytes = Vec::new();
        let read = self.open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
        if read.map_err(|error| fail(&error.to_string()))? as u64 > MAX_FILE_BYTES {
            return Err(fail(&format!("it is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)));
        }
        decode(&bytes).filter(|text| !text.contains('\0')).ok_or_else(|| fail("it is not UTF-8 text; save it as UTF-8"))
    }
}

/// UTF-8, or UTF-16 after a byte order mark. The mark is left out.
///
/// `encoding_rs` would bring the tables of every other encoding into the workbench's download.
fn decode(bytes: &[u8]) -> Option<String> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| match bytes.as_chunks() {
        (pairs, []) => char::decode_utf16(pairs.iter().copied().map(unit)).map(Result::ok).collect(),
        _ => None,
    };
    match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => String::from_utf8(rest.into()).ok(),
    }
}

/// Files held in memory. Its JSON is an object with each file's text under its path.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Files(BTreeMap<PathBuf, String>);

impl Files {
    /// The same files, and this one.
    pub fn with(mut self, path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        self.0.insert(path.into(), text.into());
        self
    }

    fn find(&self, path: &Path) -> io::Result<(&PathBuf, &String)> {
        let wanted = without_detours(path);
        self.0.iter().find(|(path, _)| without_detours(path) == wanted).ok_or(io::Error::other("there is no such file"))
    }
}

impl Loader for Files {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(self.find(path)?.1.as_bytes()))
    }

    fn identify(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(self.find(path)?.0.clone())
    }
}

/// A path with `.` and `..` worked out.
fn without_detours(path: &Path) -> Vec<Component<'_>> {
    let mut steps = Vec::new();
    for step in path.components() {
        match (step, steps.last()) {
            (Component::CurDir, _) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => drop(steps.pop()),
            _ => steps.push(step),
        }
    }
    steps
}
