//! Words that are passed over as saying only what an action looks like, such as "exhales a gout of sparks".
//!
//! No list can hold every way to word a limit, so it is description that is listed, in `description.toml`. A sentence
//! in which any other words are passed over is quoted in a note.

use std::ops::Range;

use super::{Context, Draft, any_part};
use crate::import::{
    findings::Findings,
    table::has_any,
    wording::{grammar::Chart, tokens},
};

/// How much the terms of the game in some scenery may mean.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Terms {
    /// They are figures of speech, as in "a wave of fear".
    Figurative,
    /// They name creatures or places, as in "a scent that most creatures love".
    Descriptive,
    Literal,
}

impl Draft {
    /// Keeps a sentence for a note, unless each run of words that was passed over in it is known for description.
    pub(super) fn doubt_scenery(&mut self, chart: &mut Chart, runs: &[Range<usize>]) {
        let is_known = |run: &Range<usize>| {
            let ends = chart.at("mere-description", run.start);
            ends.iter().any(|(end, _)| chart.firm(*end) >= run.end)
        };
        if !runs.iter().all(is_known) {
            self.passed_over.push(tokens::span(chart.tokens));
        }
    }

    /// Once a save says for itself whom it reaches, creatures that were mentioned on the way to it are only scenery.
    pub(super) fn settle_descriptions(&mut self) {
        if self.sentence.names_targets && !self.has_begun() {
            self.unread.retain(|bytes| !self.descriptive.contains(bytes));
        }
    }

    /// Figures of speech only lead up to a save. Where none comes, they may have been the rule.
    pub(super) fn settle_figures(&mut self) {
        if !any_part(&self.action, &|part| has_any(part, &["save"])) {
            self.unread.append(&mut self.figurative);
        }
    }

    pub(super) fn note_scenery(&self, context: &Context, findings: &mut Findings) {
        for sentence in self.passed_over.iter().filter(|sentence| !self.unread.contains(sentence)) {
            let words = context.passage.text[sentence.clone()].replace('\n', " ");
            findings.assume(format!("{}: nothing limits it in \"{words}\"", context.passage.name));
        }
    }
}
