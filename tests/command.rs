//! The command and its reports.

mod balance;
mod bestiary;
mod cli;
mod import;
mod rating;
mod report;
mod support;
