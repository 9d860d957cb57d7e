#![doc = include_str!("../README.md")]

pub mod api;
// The unit tests share helpers with the integration tests, which know the crate by name.
#[cfg(test)]
extern crate self as bloodied;

pub mod balance;
#[cfg(feature = "cli")]
pub mod cli;
pub mod combat;
pub mod dice;
pub mod import;
mod pool;
pub mod report;
pub mod rules;
pub mod scenario;
pub mod simulation;
pub mod text;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;
