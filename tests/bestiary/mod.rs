//! The built-in monsters, and the commands that find and show built-ins.

mod commands;
mod every_action;
mod features;
mod language;
mod roster;

use crate::support;
