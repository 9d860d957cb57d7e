//! The only part of the library that reads the disk.

use std::{
    io::{self, Read},
    path::{Path, PathBuf},
};

use super::Loader;

/// The computer's own files.
#[derive(Clone, Copy, Debug)]
pub struct Disk;

impl Loader for Disk {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(std::fs::File::open(path)?))
    }

    fn identify(&self, path: &Path) -> io::Result<PathBuf> {
        Some(path.canonicalize()?).filter(|path| path.is_file()).ok_or_else(|| io::Error::other("it is not a file"))
    }
}
