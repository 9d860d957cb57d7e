use std::path::PathBuf;

use clap::Args;

use super::{
    Failure,
    delivery::Delivery,
    options::{Definitions, Sampling},
};
use crate::{api, balance::price::DEFAULT_TRIALS};

#[derive(Args)]
#[command(mut_arg("trials", |arg| arg.help(format!("Fights of each encounter with each amount [default: {DEFAULT_TRIALS}]"))))]
pub(super) struct Price {
    /// What each hit brings: damage ("1d4 bleed"), a condition (dazed), or a rider's keys ("{ push = 10 }")
    #[arg(required = true, value_name = "RIDER")]
    words: Vec<String>,
    /// The level of the standard encounters: 1, 5, 11 or 17 [default: 5]
    #[arg(long, value_name = "N")]
    level: Option<i32>,
    /// Price it in a scenario of your own instead
    #[arg(long = "in", value_name = "FILE")]
    encounter: Option<PathBuf>,
    /// Whose hits have it: party or foes [default: party]
    #[arg(long)]
    side: Option<String>,
    /// A save against this DC avoids it [default: no save]
    #[arg(long, value_name = "N")]
    dc: Option<u16>,
    /// That save's ability [default: wis against fear and charm, str against being held, felled or laden, else con]
    #[arg(long, value_name = "ABILITY")]
    save: Option<String>,
    /// A condition lasts to the end of so many of its target's turns [default: 1]
    #[arg(long, value_name = "N")]
    rounds: Option<u16>,
    /// Levels of exhaustion or intoxicated, or stacks of bleeding [default: 1]
    #[arg(long, value_name = "N")]
    levels: Option<u16>,
    #[command(flatten)]
    definitions: Definitions,
    /// Change one dotted key in every encounter: rules.bleed_decay=2
    #[arg(long, value_name = "PATH=VALUE")]
    set: Vec<String>,
    #[command(flatten)]
    sampling: Sampling,
    /// Print JSON instead of the summary
    #[arg(long)]
    json: bool,
    /// Also write the price as one web page
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
}

impl Price {
    pub fn execute(self) -> Result<(), Failure> {
        let Self { words, level, encounter, side, dc, save, rounds, levels, definitions, set, sampling, json, html } =
            self;
        let (rider, from, sampling) = (words.join(" "), definitions.from, sampling.into());
        let request = api::Price { rider, level, encounter, side, dc, save, rounds, levels, from, set, sampling };
        Delivery::text_or_json(json).html(html).fight(request)
    }
}
