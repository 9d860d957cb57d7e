//! Standard output, standard error, and files that are replaced whole or not at all.

use std::{
    fmt::Display,
    fs,
    io::{self, Write},
    path::{self, Path, PathBuf},
};

use tempfile::NamedTempFile;

use super::Failure;
use crate::text::printable;

pub(super) fn print(text: impl Display) -> Result<(), Failure> {
    Ok(writeln!(io::stdout().lock(), "{text}")?)
}

pub(super) fn print_json(value: &impl serde::Serialize) -> Result<(), Failure> {
    print(serde_json::to_string_pretty(value).map_err(io::Error::from)?)
}

pub(super) fn warn(text: impl Display) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr().lock(), "{text}");
}

/// A file that has been found writable before the long run, so that no result is lost to a typing mistake.
pub(super) struct OutputFile {
    path: PathBuf,
}

impl OutputFile {
    /// `input` is a file that must not be written over.
    pub fn open(path: &Path, input: Option<&Path>) -> Result<Self, Failure> {
        let fail =
            |why: &dyn Display| Failure::usage(format!("cannot write {}: {why}", printable(&path.to_string_lossy())));
        let file = Self { path: path.canonicalize().unwrap_or_else(|_| path.into()) };
        if file.path.is_dir() || file.path.file_name().is_none() || path.to_string_lossy().ends_with('/') {
            return Err(fail(&"it is a folder"));
        }
        if input.and_then(|input| input.canonicalize().ok()).is_some_and(|input| input == file.path) {
            return Err(fail(&"it is the scenario"));
        }
        if !file.is_stream() {
            file.draft().map_err(|error| fail(&error.kind()))?;
        }
        Ok(file)
    }

    /// The files for `--csv` and `--html`, which must differ.
    pub fn open_both(paths: [&Option<PathBuf>; 2], input: Option<&Path>) -> Result<[Option<Self>; 2], Failure> {
        let [csv, page] = paths.map(|path| path.as_deref().map(|path| Self::open(path, input)).transpose());
        match [csv?, page?] {
            [Some(csv), Some(page)]
                if !csv.is_stream() && path::absolute(&csv.path)? == path::absolute(&page.path)? =>
            {
                Err(Failure::usage("--csv and --html name the same file"))
            }
            files => Ok(files),
        }
    }

    /// A pipe or device is written to, not replaced.
    fn is_stream(&self) -> bool {
        self.path.exists() && !self.path.is_file()
    }

    fn draft(&self) -> io::Result<NamedTempFile> {
        let folder = self.path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))
    }

    /// Empties the file, for output that is written a piece at a time.
    pub fn create(&self) -> io::Result<fs::File> {
        fs::File::create(&self.path)
    }

    pub fn write(&self, bytes: &[u8]) -> Result<(), Failure> {
        if self.is_stream() {
            return Ok(fs::write(&self.path, bytes)?);
        }
        let mut draft = self.draft()?;
        draft.write_all(bytes)?;
        if let Ok(old) = self.path.metadata() {
            draft.as_file().set_permissions(old.permissions())?;
        }
        Ok(draft.persist(&self.path).map(drop).map_err(io::Error::from)?)
    }
}
