//! Standard output and standard error.

use std::{
    fmt::Display,
    io::{self, Write},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use super::Failure;

static READER_HAS_LEFT: AtomicBool = AtomicBool::new(false);

/// A reader that has seen enough, such as `head`, is no failure, and must not hide one.
pub(super) fn printed(outcome: io::Result<()>) -> Result<(), Failure> {
    match outcome {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => READER_HAS_LEFT.store(true, Relaxed),
        Err(error) => return Err(Failure::write("standard output", &error)),
        Ok(()) => {}
    }
    Ok(())
}

/// Whether nobody reads standard output any more.
pub(super) fn reader_has_left() -> bool {
    READER_HAS_LEFT.load(Relaxed)
}

pub(super) fn print(text: impl Display) -> Result<(), Failure> {
    printed(writeln!(io::stdout().lock(), "{text}"))
}

pub(super) fn warn(text: impl Display) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr().lock(), "{text}");
}
