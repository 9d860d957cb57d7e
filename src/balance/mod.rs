//! A designer's questions: how dangerous a fight is, what a change does, and what value meets a goal.

pub mod budget;
pub mod compare;
pub mod figure_path;
pub mod grid;
pub mod rate;
pub mod suite;
pub mod sweep;
pub mod tune;
pub mod verdict;
