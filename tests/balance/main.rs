//! `compare`, `sweep`, `tune`, the verdict and `new`, against a duel that is solved exactly.

mod bounds;
mod compare;
mod coverage;
mod docs;
mod duel;
mod shell;
#[path = "../support/mod.rs"]
mod support;
mod sweep;
mod tune;
mod verdict;
