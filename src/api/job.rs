//! The two steps of answering a request, and what comes of them.

use indexmap::IndexSet;
use serde::Serialize;

use super::Output;
use crate::{
    balance::rate::RateError,
    scenario::{self, Loader},
    simulation::Control,
};

/// A request of one kind.
pub trait Command {
    /// What it finds. Its JSON is what the command prints with `--json`.
    type Result: Serialize;

    /// Reads and checks everything, and fights nothing. `control` can cut a long check short.
    fn prepare(self, loader: &dyn Loader, control: &dyn Control) -> Result<Job<Self::Result>, Error>;

    /// The fault, if part of the input had to be passed over. The result holds the rest.
    fn shortfall(_: &Self::Result) -> Option<Error> {
        None
    }
}

type Work<T> = Box<dyn FnOnce(&dyn Control, &mut dyn Output) -> Result<Response<T>, Error>>;

/// A request that has been checked, and needs no more files.
pub struct Job<T> {
    warnings: Vec<String>,
    work: Work<T>,
}

impl<T> Job<T> {
    pub(super) fn new(
        warnings: impl IntoIterator<Item = String>,
        work: impl FnOnce(&dyn Control, &mut dyn Output) -> Result<Response<T>, Error> + 'static,
    ) -> Result<Self, Error> {
        Ok(Self { warnings: Vec::from_iter(IndexSet::<_>::from_iter(warnings)), work: Box::new(work) })
    }

    pub(super) fn warning_of(mut self, more: Vec<String>) -> Self {
        self.warnings.extend(more);
        self
    }

    /// Likely slips that have been found so far.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Does the work. If `control` stops it, the response is `partial`.
    pub fn run(self, control: &dyn Control, output: &mut dyn Output) -> Result<Response<T>, Error> {
        let mut response = (self.work)(control, output)?;
        response.warnings.splice(..0, self.warnings);
        Ok(response)
    }
}

impl<T: 'static> Job<T> {
    /// The same job, with its result changed.
    pub fn map<U>(self, change: fn(T) -> U) -> Job<U>
    where
        U: 'static,
    {
        let Self { warnings, work } = self;
        let work: Work<U> = Box::new(move |control, output| {
            let Response { result, warnings, partial } = work(control, output)?;
            Ok(Response { result: change(result), warnings, partial })
        });
        Job { warnings, work }
    }
}

/// What a request came to.
#[derive(Clone, Debug, Serialize)]
pub struct Response<T> {
    /// What it found.
    pub result: T,
    /// What its user should know: the [`Job::warnings`], and then any from the work.
    pub warnings: Vec<String>,
    /// Whether it was stopped before the end.
    pub partial: bool,
}

impl<T> Response<T> {
    pub(super) fn whole(result: T) -> Self {
        Self { result, warnings: Vec::new(), partial: false }
    }
}

/// Why there is no response.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Error {
    /// The request or one of its files is at fault.
    #[error(transparent)]
    Input(#[from] scenario::Error),
    /// It was stopped before there was anything to show.
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    pub(super) fn input(message: impl std::fmt::Display) -> Self {
        scenario::Error::new(message).into()
    }
}

impl From<RateError> for Error {
    fn from(error: RateError) -> Self {
        match error {
            RateError::Input(error) => error.into(),
            RateError::Interrupted => Self::Interrupted,
        }
    }
}
