//! Character sheets to builds.
//!
//! A reader for each application fills in one neutral [`sheet::Sheet`], with the figures that the application would
//! show. That becomes a build, and where the build's figures differ, the sheet's are written beside it.

mod altered_weapons;
mod beyond;
mod build;
mod foundry;
mod gear;
mod names;
mod own_figures;
mod sheet;

use serde_json::Value;

use super::{Imported, creature_toml, numbers::number};
use crate::{
    scenario::{Scenario, spec::CreatureSpec},
    text::quoted,
};

/// Whether this is a player character, whole or not.
pub(super) fn recognizes(json: &Value) -> bool {
    foundry::recognizes(json) || beyond::recognizes(json)
}

pub(super) fn read(json: &Value) -> Result<Imported, String> {
    let name = names::of(&json["name"]);
    let sheet = if foundry::recognizes(json) { foundry::read(json) } else { beyond::read(json) };
    match sheet.and_then(|sheet| build::character(&name, &sheet)) {
        Err(problem) if !name.is_empty() => Err(format!("{}: {problem}", quoted(&name))),
        result => result,
    }
}

/// What a build comes to, under the ordinary creature keys.
pub(super) fn built(id: &str, build: &CreatureSpec) -> Result<CreatureSpec, String> {
    Scenario::standalone("", &creature_toml(id, build))
        .and_then(|file| file.creature(id))
        .map_err(|error| error.message)
}
