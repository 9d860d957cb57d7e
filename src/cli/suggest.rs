use std::path::PathBuf;

use clap::Args;

use super::{
    Failure,
    delivery::Delivery,
    options::{Definitions, Sampling},
};
use crate::api;

#[derive(Args)]
#[command(mut_arg("trials", |arg| arg.help("Fights that confirm each answer [default: a fifth of those of `run`]")))]
pub(super) struct Suggest {
    /// A file with the party. Its field, rules and day are kept, and its foes replaced
    #[arg(required_unless_present = "party")]
    file: Option<PathBuf>,
    /// Creatures by id: "fighter-5, cleric-5"
    #[arg(long)]
    party: Option<String>,
    /// trivial, easy, moderate, hard, deadly or overwhelming
    #[arg(long, value_name = "WORD")]
    danger: String,
    /// Only the monsters that `list` finds for these words: "undead cr 1..5"
    #[arg(long, value_name = "QUERY")]
    only: Option<String>,
    /// A monster to leave out; may be repeated
    #[arg(long, value_name = "ID")]
    except: Vec<String>,
    /// A monster that every answer has
    #[arg(long, value_name = "ID")]
    around: Option<String>,
    /// solo, pack (a few of a kind), elite (a leader and followers) or horde [default: some of each]
    #[arg(long)]
    shape: Option<String>,
    /// How many answers [default: 5]
    #[arg(long, value_name = "N")]
    count: Option<usize>,
    /// The side of the file whose members are replaced [default: the last]
    #[arg(long)]
    side: Option<String>,
    #[command(flatten)]
    definitions: Definitions,
    /// Change one dotted key of every encounter: field.underwater=true
    #[arg(long, value_name = "PATH=VALUE")]
    set: Vec<String>,
    #[command(flatten)]
    sampling: Sampling,
    /// Print JSON instead of the summary
    #[arg(long)]
    json: bool,
    /// Also write the answers as one web page
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
}

impl Suggest {
    pub fn execute(self) -> Result<(), Failure> {
        let Self {
            file,
            party,
            danger,
            only,
            except,
            around,
            shape,
            count,
            side,
            definitions,
            set,
            sampling,
            json,
            html,
        } = self;
        let source = api::Source { file, party, foes: None, from: definitions.from, set };
        let request =
            api::Suggest { source, danger, only, except, around, shape, count, side, sampling: sampling.into() };
        Delivery::text_or_json(json).html(html).fight(request)
    }
}
