//! The files that a command reads and writes. No output may destroy an input or another output.

use std::{
    cell::RefCell,
    fmt::Display,
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use same_file::Handle;
use tempfile::NamedTempFile;

use super::{Failure, output::printed};
use crate::{
    scenario::{Disk, Loader},
    text::printable,
};

/// The path by which standard input is asked for, and named in messages.
pub(super) const STANDARD_INPUT: &str = "standard input";
/// The most symbolic links that are followed, one to the next.
const MAX_LINKS: usize = 40;

/// Loads from the disk and opens outputs, and remembers both. Everything is read before any output is opened.
#[derive(Default)]
pub(super) struct FilesInUse {
    inputs: RefCell<Vec<PathBuf>>,
    /// Each output's option, and where it goes.
    outputs: RefCell<Vec<(&'static str, PathBuf, Route)>>,
}

impl Loader for FilesInUse {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        if path.as_os_str() == STANDARD_INPUT {
            return Ok(Box::new(io::stdin()));
        }
        if is_same_file(path, Handle::stdout()) {
            return Err(io::Error::other("standard output goes to it too"));
        }
        self.inputs.borrow_mut().push(path.into());
        Disk.open(path)
    }

    fn identify(&self, path: &Path) -> io::Result<PathBuf> {
        Disk.identify(path)
    }
}

impl FilesInUse {
    pub fn output(&self, option: &'static str, path: &Path) -> Result<OutputFile, Failure> {
        let name = printable(&path.to_string_lossy());
        let fail = |why: &dyn Display| Failure::usage(format!("cannot write {name}: {why}"));
        if path.is_dir() || path.file_name().is_none() || name.ends_with('/') {
            return Err(fail(&"it is a folder"));
        }
        let is_this = |other: &Path| other.is_file() && is_same_file(path, Handle::from_path(other));
        if let Some(input) = self.inputs.borrow().iter().find(|input| is_this(input)) {
            return Err(fail(&format!("it is the input {}", printable(&input.to_string_lossy()))));
        }
        let path = follow_links(path).map_err(|error| fail(&error.kind()))?;
        let is_stream = is_descriptor(&path) || (path.exists() && !path.is_file());
        let goes_to = |stream: &str, handle| {
            follow_links(Path::new(stream)).is_ok_and(|stream| stream == path) || is_same_file(&path, handle)
        };
        let route = match (goes_to("/dev/stdout", Handle::stdout()), goes_to("/dev/stderr", Handle::stderr())) {
            (true, _) | (_, true) if !is_stream => return Err(fail(&"the command's own output goes there too")),
            (true, _) => Route::StandardOutput,
            (_, true) => Route::StandardError,
            _ if is_stream => Route::Append,
            _ => Route::Replace,
        };
        let mut outputs = self.outputs.borrow_mut();
        for (other, other_path, other_route) in outputs.iter() {
            if [route, *other_route].contains(&Route::Replace) && (*other_path == path || is_this(other_path)) {
                return Err(Failure::usage(format!("{other} and {option} name the same file")));
            }
        }
        outputs.push((option, path.clone(), route));

        if route == Route::Replace {
            if path.metadata().is_ok_and(|old| old.permissions().readonly()) {
                return Err(fail(&"it is read-only"));
            }
            draft_of(&path).map_err(|error| fail(&error.kind()))?;
        } else if !path.exists() {
            return Err(fail(&io::ErrorKind::NotFound));
        }
        Ok(OutputFile { name, path, route, stream: None })
    }
}

/// Only a regular file is opened to find out, because opening a pipe waits for its other end.
fn is_same_file(path: &Path, other: io::Result<Handle>) -> bool {
    path.is_file() && Handle::from_path(path).is_ok_and(|this| other.is_ok_and(|other| this == other))
}

/// Whether a path stands for something that the shell has opened, as `/dev/stdout` does.
fn is_descriptor(path: &Path) -> bool {
    ["/dev/fd", "/proc"].iter().any(|folder| path.starts_with(folder))
}

/// Where a path leads, even if nothing is there yet. A descriptor is not followed.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let (folder, name) = path.parent().zip(path.file_name()).ok_or(io::ErrorKind::IsADirectory)?;
        path = folder.canonicalize()?.join(name);
        match path.read_link() {
            Ok(target) if !is_descriptor(&path) => path = path.with_file_name("").join(target),
            _ => return Ok(path),
        }
    }
    Err(io::ErrorKind::TooManyLinks.into())
}

fn draft_of(path: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().make_in(path.with_file_name(""), |path| File::create_new(path))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Route {
    /// A file is replaced whole or not at all.
    Replace,
    /// A pipe, a device or a descriptor is added to.
    Append,
    /// A file that these go to is written through them, so that neither overwrites the other.
    StandardOutput,
    StandardError,
}

/// A file that has been found writable before the long run, so that no result is lost to a typing mistake.
pub(super) struct OutputFile {
    name: String,
    path: PathBuf,
    route: Route,
    /// Where the next piece goes, once the first is written.
    stream: Option<File>,
}

impl OutputFile {
    /// The first piece takes the place of an old file, and later ones are added to it.
    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        let outcome = match self.route {
            Route::StandardOutput => return printed(io::stdout().write_all(bytes)),
            Route::StandardError => io::stderr().write_all(bytes),
            _ => self.write_to_file(bytes),
        };
        outcome.map_err(|error| Failure::write(&self.name, &error))
    }

    fn write_to_file(&mut self, bytes: &[u8]) -> io::Result<()> {
        match &mut self.stream {
            Some(stream) => stream.write_all(bytes),
            None if self.route == Route::Append => {
                self.stream.insert(fs::OpenOptions::new().append(true).open(&self.path)?).write_all(bytes)
            }
            None => {
                let mut draft = draft_of(&self.path)?;
                draft.write_all(bytes)?;
                if let Ok(old) = self.path.metadata() {
                    draft.as_file().set_permissions(old.permissions())?;
                }
                self.stream = Some(draft.persist(&self.path)?);
                Ok(())
            }
        }
    }
}
