//! The report of one run, which the other reports quote.

use super::{notes, outcome, play, replays, stages, timeline, unmodelled, verdict};
use crate::{
    balance::verdict::Assessment,
    combat::Plan,
    report::{CommandLine, Document, document::Section, numbers::counted},
    simulation::Details,
};

/// A finished run.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    /// What was fought.
    pub plan: &'a Plan,
    /// What came of it.
    pub assessment: &'a Assessment,
    /// How its fights unfolded. Only a page shows that.
    pub details: Option<&'a Details>,
    /// The command line that replays it, without a trial number.
    pub replay_command: &'a str,
}

/// The report of `run`.
pub fn run(subject: &Subject, command: &CommandLine) -> Document {
    let (encounter, results) = (&subject.plan.encounter, &subject.assessment.results);
    let basis = format!(
        "{}, {}, seed {}. {}",
        counted(results.trials, if encounter.staged { "day" } else { "fight" }),
        notes::rules(&results.rules),
        results.seed,
        if results.trials > 1 { "Brackets and ± are 95% intervals." } else { "That is too few for an interval." },
    );
    let mut sections = vec![notes::opening([notes::trials_line(basis, results.partial)], &encounter.warnings)];
    if results.trials > 0 {
        sections.extend([subject.verdict(), play::section(subject.assessment)]);
        sections.extend(subject.findings());
        sections.extend([
            notes::section(notes::notes(encounter, results)),
            unmodelled::in_full([encounter]),
            subject.replays(),
            notes::rerun(command),
        ]);
    }
    Document {
        kind: "Encounter report",
        name: encounter.name.clone(),
        default_title: notes::default_title(encounter),
        subtitle: notes::lineup(encounter),
        sections,
    }
}

impl Subject<'_> {
    pub(super) fn verdict(&self) -> Section {
        verdict::section(&self.plan.encounter, self.assessment)
    }

    /// Every figure and chart.
    pub(super) fn findings(&self) -> Vec<Section> {
        let (encounter, results) = (&self.plan.encounter, &self.assessment.results);
        let fights = encounter.battles().next().is_some();
        let chart = |section: fn(&_, &_, u64) -> Section| {
            Some(section(encounter, &self.details.filter(|_| fights)?.timeline, results.trials).page_only())
        };
        let sections = [
            encounter.staged.then(|| stages::section(encounter, results)),
            fights.then(|| outcome::sides(encounter, &results.day)),
            chart(timeline::rounds),
            Some(outcome::creatures(encounter, &results.day)),
            Some(outcome::deaths(encounter, &results.day)),
            chart(timeline::damage),
            chart(timeline::conditions),
        ];
        sections.into_iter().flatten().collect()
    }

    pub(super) fn replays(&self) -> Section {
        self.assessment.results.replay.map(|notable| replays::section(self, notable)).unwrap_or_default()
    }
}
