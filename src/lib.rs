#![doc = include_str!("../README.md")]

pub mod balance;
pub mod cli;
pub mod combat;
pub mod dice;
pub mod import;
pub mod report;
pub mod rules;
pub mod scenario;
pub mod simulation;
pub mod text;
