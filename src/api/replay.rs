use std::{convert::Infallible, sync::Arc};

use serde::{Deserialize, Serialize, Serializer, ser::SerializeSeq};

use super::{Command, Error, Format, Job, Response, Source};
use crate::{
    combat::Plan,
    report::{self, Line, draw_grid, narrate},
    scenario::Loader,
    simulation::{self, Control, DEFAULT_SEED},
};

/// Shows one trial, roll by roll. Its [`Format::Json`] is one event a line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Replay {
    /// Which encounter.
    pub source: Source,
    /// The seed of the run.
    pub seed: u64,
    /// Which trial, counting from 0.
    pub trial: u64,
    /// Whether the text draws the grid at the start of each round.
    pub grid: bool,
}

impl Default for Replay {
    fn default() -> Self {
        Self { source: Source::default(), seed: DEFAULT_SEED, trial: 0, grid: false }
    }
}

/// One trial. Its JSON is an array of its [`Line`]s, which are put into words only as they are asked for.
#[derive(Clone, Debug)]
pub struct Narration {
    plan: Arc<Plan>,
    replay: simulation::Replay,
}

impl Narration {
    /// Hands `tell` each line, until it fails.
    pub fn tell<E>(&self, mut tell: impl FnMut(&Line) -> Result<(), E>) -> Result<(), E> {
        narrate(&self.plan, &self.replay, |line, _| tell(line))
    }
}

impl Serialize for Narration {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut lines = to.serialize_seq(None)?;
        self.tell(|line| lines.serialize_element(line))?;
        lines.end()
    }
}

impl Command for Replay {
    type Result = Narration;

    fn prepare(self, loader: &dyn Loader, _: &dyn Control) -> Result<Job<Self::Result>, Error> {
        let plan = self.source.plan(loader)?;
        Job::new(plan.encounter.warnings.clone(), move |_, output| {
            let replay = simulation::replay(&plan, self.seed, self.trial);
            let title = plan.encounter.name.as_ref().map_or(String::new(), |name| format!("{name}\n"));
            let rules = report::rules(&plan.encounter.rules);
            output.line(Format::Text, || format!("{title}Trial {} of seed {}, {rules}.\n", self.trial, self.seed));
            let Ok(()) = narrate::<Infallible>(&plan, &replay, |line, board| {
                output.line(Format::Json, || serde_json::to_string(line).expect("a line has only text keys"));
                output.line(Format::Text, || {
                    let is_due = self.grid && line.event == if board.decided { "decision" } else { "round" };
                    let drawing = is_due.then(|| draw_grid(&plan, board)).flatten().map(|grid| format!("\n{grid}"));
                    let (gap, indent) = (if line.depth == 0 { "\n" } else { "" }, "  ".repeat(line.depth));
                    format!("{gap}{indent}{}{}", line.text, drawing.unwrap_or_default())
                });
                Ok(())
            });
            Ok(Response::whole(Narration { plan, replay }))
        })
    }
}
