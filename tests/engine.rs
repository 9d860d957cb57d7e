//! The engine and its built-in content, through the library.

mod creatures;
mod fights;
mod heroes;
mod rules;
mod spells;
mod support;
