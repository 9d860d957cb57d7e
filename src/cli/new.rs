use std::{
    fs::File,
    io::{ErrorKind, Write},
    path::PathBuf,
};

use clap::Args;

use super::{Failure, output::print};
use crate::{
    api::{self, Command},
    scenario::Files,
    text::printable,
};

#[derive(Args)]
pub(super) struct New {
    /// Where to write it; a file that exists is never touched
    #[arg(default_value = "encounter.toml")]
    file: PathBuf,
}

impl New {
    pub fn execute(self) -> Result<(), Failure> {
        let starter = api::New {}.prepare(&Files::default(), &())?.run(&(), &mut ())?.result;
        let name = printable(&self.file.to_string_lossy());
        let mut file = File::create_new(&self.file).map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => Failure::usage(format!("{name} already exists; choose another name")),
            kind => Failure::usage(format!("cannot write {name}: {kind}")),
        })?;
        file.write_all(starter.as_bytes()).map_err(|error| Failure::write(&name, &error))?;
        print(format!("Wrote {name}. Edit it, then:\n  bloodied run {}", shlex::try_quote(&name).unwrap_or_default()))
    }
}
