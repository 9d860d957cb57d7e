use std::{
    io::{self, BufWriter, Write},
    sync::Arc,
};

use clap::Args;

use super::{
    Failure,
    files::FilesInUse,
    options::{Source, prepare},
    output::printed,
};
use crate::{
    combat::Plan,
    report::{draw_grid, narrate, rules},
    simulation::{self, DEFAULT_SEED},
};

#[derive(Args)]
pub(super) struct Replay {
    #[command(flatten)]
    source: Source,
    /// The seed of the run
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SEED)]
    seed: u64,
    /// Which trial, counting from 0
    #[arg(long, value_name = "K", default_value_t = 0)]
    trial: u64,
    /// Draw the grid at the start of each round
    #[arg(long, conflicts_with = "json")]
    grid: bool,
    /// Print one JSON event a line
    #[arg(long)]
    json: bool,
}

impl Replay {
    pub fn execute(self) -> Result<(), Failure> {
        let plan = prepare(&self.source.scenario(&FilesInUse::default())?)?;
        printed(self.print(&plan))
    }

    fn print(&self, plan: &Arc<Plan>) -> io::Result<()> {
        let replay = simulation::replay(plan, self.seed, self.trial);
        let mut out = BufWriter::new(io::stdout().lock());
        if !self.json {
            let title = plan.encounter.name.as_ref().map_or(String::new(), |name| format!("{name}\n"));
            writeln!(out, "{title}Trial {} of seed {}, {}.\n", self.trial, self.seed, rules(&plan.encounter.rules))?;
        }
        narrate(plan, &replay, |line, board| {
            if self.json {
                return writeln!(out, "{}", serde_json::to_string(line)?);
            }
            writeln!(out, "{}{}{}", if line.depth == 0 { "\n" } else { "" }, "  ".repeat(line.depth), line.text)?;
            let is_due = line.event == if board.decided { "decision" } else { "round" };
            let drawing = (self.grid && is_due).then(|| draw_grid(plan, board)).flatten();
            drawing.iter().try_for_each(|drawing| writeln!(out, "{drawing}"))
        })?;
        out.flush()
    }
}
