//! The command and its reports.

mod api;
mod balance;
mod bestiary;
mod cli;
mod import;
mod rating;
mod report;
mod support;
