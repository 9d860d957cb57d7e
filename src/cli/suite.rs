use std::path::PathBuf;

use clap::Args;

use super::{Failure, delivery::Delivery, options::Sampling};
use crate::{
    api::{self, Format},
    balance::suite::DEFAULT_TRIALS,
};

#[derive(Args)]
#[command(mut_arg("trials", |arg| arg.help(format!("Fights of each encounter [default: {DEFAULT_TRIALS}]"))))]
pub(super) struct Suite {
    /// Only these levels: 1, 5, 11, 17
    #[arg(long, value_delimiter = ',')]
    level: Vec<i32>,
    /// Only these shapes: solo, elite, horde, house, day
    #[arg(long, value_delimiter = ',')]
    shape: Vec<String>,
    /// Only these budgets: low, moderate, high
    #[arg(long, value_delimiter = ',')]
    budget: Vec<String>,
    /// Put a class or creature in a member's place: fighter=paladin
    #[arg(long, value_name = "MEMBER=HERO")]
    hero: Vec<String>,
    /// A file of definitions or rules, for the variant; they hide built-ins of the same id. May be repeated
    #[arg(long, value_name = "FILE")]
    from: Vec<PathBuf>,
    /// Change one dotted key in the variant: rules.massive_damage=false
    #[arg(long, value_name = "PATH=VALUE")]
    set: Vec<String>,
    #[command(flatten)]
    sampling: Sampling,
    /// Print JSON instead of the summary
    #[arg(long)]
    json: bool,
    /// Print the summary as Markdown
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    /// Also put that Markdown into the measured part of a page
    #[arg(long, value_name = "PAGE")]
    doc: Option<PathBuf>,
    /// Also write one web page with each change as a bar
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
}

impl Suite {
    pub fn execute(self) -> Result<(), Failure> {
        let request = api::Suite {
            levels: self.level,
            shapes: self.shape,
            budgets: self.budget,
            heroes: self.hero,
            from: self.from,
            set: self.set,
            sampling: self.sampling.into(),
        };
        let delivery =
            if self.markdown { Delivery::printing(Format::Markdown) } else { Delivery::text_or_json(self.json) };
        delivery.html(self.html).page(self.doc).fight(request)
    }
}
