//! Hands a request to `api`, and sends each format of the answer where the options say.

use std::{
    io::{self, BufWriter, Stdout, Write},
    path::PathBuf,
};

use super::{
    Failure,
    files::{FilesInUse, OutputFile},
    output::{printed, reader_has_left, warn},
    page::Page,
    progress::Progress,
};
use crate::{
    api::{Command, Format, Output},
    simulation::Control,
};

/// Where an answer is to go.
pub(super) struct Delivery {
    printed: Format,
    /// Each with the option that names it.
    files: Vec<(&'static str, Format, PathBuf)>,
    /// A page whose measured part takes the Markdown.
    page: Option<PathBuf>,
    in_use: FilesInUse,
}

impl Delivery {
    pub fn printing(printed: Format) -> Self {
        Self { printed, files: Vec::new(), page: None, in_use: FilesInUse::default() }
    }

    pub fn text_or_json(json: bool) -> Self {
        Self::printing(if json { Format::Json } else { Format::Text })
    }

    pub fn csv(mut self, path: Option<PathBuf>) -> Self {
        self.files.extend(path.map(|path| ("--csv", Format::Csv, path)));
        self
    }

    pub fn each_trial(mut self, path: Option<PathBuf>) -> Self {
        self.files.extend(path.map(|path| ("--each-trial", Format::EachTrial, path)));
        self
    }

    pub fn html(mut self, path: Option<PathBuf>) -> Self {
        self.files.extend(path.map(|path| ("--html", Format::Html, path)));
        self
    }

    pub fn page(self, page: Option<PathBuf>) -> Self {
        Self { page, ..self }
    }

    /// For a request that is soon answered, which Ctrl-C simply ends.
    pub fn answer(self, request: impl Command) -> Result<(), Failure> {
        self.deliver(request, None)
    }

    /// For one that fights: it has a progress bar, and Ctrl-C winds it up.
    pub fn fight(self, request: impl Command) -> Result<(), Failure> {
        self.deliver(request, Some(&Progress::start()?))
    }

    fn deliver<C: Command>(self, request: C, progress: Option<&Progress>) -> Result<(), Failure> {
        let control = progress.map_or(&() as &dyn Control, |progress| progress);
        let job = request.prepare(&self.in_use, control)?;
        job.warnings().iter().for_each(warn);
        let told = job.warnings().len();

        let open =
            |(option, format, path): &(&'static str, Format, PathBuf)| Ok((*format, self.in_use.output(option, path)?));
        let files = self.files.iter().map(open).collect::<Result<_, Failure>>()?;
        let page = self.page.as_deref().map(|path| Page::open(path, &self.in_use)).transpose()?;
        let mut destinations = Destinations {
            printed: Some(self.printed),
            screen: BufWriter::new(io::stdout()),
            files,
            markdown: page.as_ref().map(|_| String::new()),
            failures: Vec::new(),
            progress,
        };

        let outcome = job.run(control, &mut destinations);
        progress.inspect(|progress| progress.finish());
        destinations.print(|screen| screen.flush());
        let Destinations { markdown, mut failures, .. } = destinations;
        match outcome {
            // Nobody was left to take the rest.
            Ok(response) if response.partial && !progress.is_some_and(Progress::is_interrupted) => {}
            Ok(response) => {
                response.warnings[told..].iter().for_each(warn);
                failures.extend(C::shortfall(&response.result).map(Failure::from));
                failures.extend(match page.zip(markdown) {
                    _ if response.partial => Some(Failure::Interrupted),
                    Some((page, markdown)) => page.fill(markdown.trim_end()).err(),
                    None => None,
                });
            }
            Err(error) => failures.push(error.into()),
        }
        Failure::last_of(failures)
    }
}

/// A destination that fails is dropped, and the others go on.
struct Destinations<'a> {
    printed: Option<Format>,
    screen: BufWriter<Stdout>,
    files: Vec<(Format, OutputFile)>,
    markdown: Option<String>,
    failures: Vec<Failure>,
    progress: Option<&'a Progress>,
}

impl Destinations<'_> {
    fn print(&mut self, write: impl FnOnce(&mut BufWriter<Stdout>) -> io::Result<()>) {
        if self.printed.is_none() {
            return;
        }
        let outcome = printed(match self.progress {
            // A sweep's rows are shown as they come.
            Some(progress) => progress.aside(|| write(&mut self.screen).and_then(|()| self.screen.flush())),
            None => write(&mut self.screen),
        });
        if outcome.is_err() || reader_has_left() {
            self.printed = None;
        }
        self.failures.extend(outcome.err());
    }
}

impl Output for Destinations<'_> {
    fn wants(&self, format: Format) -> bool {
        self.printed == Some(format)
            || self.files.iter().any(|(wanted, _)| *wanted == format)
            || (format == Format::Markdown && self.markdown.is_some())
    }

    fn write(&mut self, format: Format, piece: &str) {
        let has_failed = |(wanted, file): &mut (Format, OutputFile)| {
            let failure = if *wanted == format { file.write(piece.as_bytes()).err() } else { None };
            failure.map(|failure| self.failures.push(failure)).is_some()
        };
        let lost_a_file = self.files.extract_if(.., has_failed).count() > 0;
        if let Some(markdown) = self.markdown.as_mut().filter(|_| format == Format::Markdown) {
            markdown.push_str(piece);
        }
        if self.printed == Some(format) {
            self.print(|screen| screen.write_all(piece.as_bytes()));
        }
        if lost_a_file || (self.printed.is_none() && self.files.is_empty()) {
            self.progress.inspect(|progress| progress.give_up());
        }
    }
}
