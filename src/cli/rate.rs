use std::path::PathBuf;

use clap::Args;

use super::{
    Failure,
    files::{FilesInUse, save},
    options::Sampling,
    output::{print, print_json, warn},
    page::Page,
    progress::Progress,
};
use crate::{
    balance::rate::{CALIBRATION_TRIALS, Calibration, DEFAULT_TRIALS, RateError, Validation, rate},
    report::{self, CommandLine},
    scenario::Scenario,
};

#[derive(Args)]
#[command(mut_arg("trials", |arg| arg.help(trials_help(DEFAULT_TRIALS))))]
pub(super) struct Rate {
    /// A built-in creature, or one that --from defines
    #[arg(required = true, value_name = "CREATURE")]
    words: Vec<String>,
    /// A scenario or creature file, such as `import` writes
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    #[command(flatten)]
    sampling: Sampling,
    /// Print JSON instead of the summary
    #[arg(long)]
    json: bool,
    /// Also write one web page with the rating and a chart of the bestiary
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
}

impl Rate {
    pub fn execute(self) -> Result<(), Failure> {
        let (creature, options) = (self.words.join(" "), self.sampling.options());
        let files = FilesInUse::default();
        self.from.iter().try_for_each(|file| Scenario::load(file, &files).map(drop))?;
        let page_file = files.output("--html", &self.html)?;
        let calibration = Calibration::built_in();
        let result = rate(&creature, self.from.as_deref(), &calibration, &options, &Progress::start()?)?;
        result.warnings.iter().for_each(warn);
        let from = self.from.iter().map(|file| file.display());
        let command = CommandLine::new("rate").words([creature]).option("--from", from).sampling(&options);
        let document = report::rate(&result, &calibration, &command);
        Failure::first_of([
            save(page_file, || document.html()),
            if self.json { print_json(&result) } else { print(document.text()) },
        ])
    }
}

#[derive(Args)]
#[command(mut_arg("trials", |arg| arg.help(trials_help(CALIBRATION_TRIALS))))]
pub(super) struct Calibrate {
    /// Where to write each monster's strength
    #[arg(long, value_name = "OUT", default_value = "src/balance/rate/calibration.csv")]
    csv: PathBuf,
    /// The Markdown page whose measured part is replaced
    #[arg(long, value_name = "PAGE", default_value = "docs/rating.md")]
    doc: PathBuf,
    #[command(flatten)]
    sampling: Sampling,
}

impl Calibrate {
    pub fn execute(self) -> Result<(), Failure> {
        let files = FilesInUse::default();
        let (mut data, page) = (files.required_output("--csv", &self.csv)?, Page::open(&self.doc, &files)?);
        let options = self.sampling.options();
        let calibration = Calibration::of_bestiary(&options, &Progress::start()?)?;
        let figures = report::calibration(&Validation::of(&calibration)?, &options).markdown();
        data.write(calibration.to_csv().as_bytes())?;
        page.fill(&figures)?;
        print(figures)
    }
}

fn trials_help(default: u64) -> String {
    format!("How many times to fight each matchup near the even one [default: {default}]")
}

impl From<RateError> for Failure {
    fn from(error: RateError) -> Self {
        match error {
            RateError::Input(error) => error.into(),
            RateError::Interrupted => Self::Interrupted,
        }
    }
}
