//! `compare`, `sweep`, `tune`, the verdict and `new`, against a duel that is solved exactly.

mod bounds;
mod compare;
mod coverage;
mod docs;
mod duel;
mod play_range;
mod price;
mod shell;
mod suggest;
mod sweep;
mod tune;
mod verdict;

use crate::support;
