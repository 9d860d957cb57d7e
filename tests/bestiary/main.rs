//! The built-in monsters, and the commands that find and show built-ins.

mod commands;
mod language;
#[path = "../support/mod.rs"]
mod support;
