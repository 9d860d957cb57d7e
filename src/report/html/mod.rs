//! Reports as one web page that works offline: inline SVG, one style sheet and one small script.
//!
//! Users' text reaches the page only through `maud`, which escapes it. The style sheet and the script are constants.

mod bars;
mod compare;
mod course;
mod curve;
mod map;
mod outcomes;
mod page;
mod plot;
mod rate;
mod replay;
mod run;
mod steps;
mod suite;
mod sweep;
mod tune;

pub use compare::compare;
pub use rate::rate;
pub use run::{Subject, run};
pub use suite::suite;
pub use sweep::sweep;
pub use tune::tune;
