//! Reports as one web page that works offline: inline SVG, one style sheet and one small script.
//!
//! Users' text reaches the page only through `maud`, which escapes it. The style sheet and the script are constants.

mod bars;
mod course;
mod map;
mod outcomes;
mod page;
mod plot;
mod replay;
mod run;
mod steps;

pub use run::{Subject, run};
