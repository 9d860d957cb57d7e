//! `suggest`, with its shortfall apart from the scenario's warnings.

use bloodied::{
    api::{self, Command, Error, Job},
    balance::Suggestions,
    report::suggestion_shortfall,
    scenario::Loader,
    simulation::Control,
};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[serde(transparent)]
pub struct Suggest(api::Suggest);

#[derive(Serialize)]
pub struct Found {
    /// Why there are fewer than were asked for, if there are.
    shortfall: Option<String>,
    suggestions: Suggestions,
}

impl Command for Suggest {
    type Result = Found;

    fn prepare(self, loader: &dyn Loader, control: &dyn Control) -> Result<Job<Found>, Error> {
        let job = self.0.prepare(loader, control)?;
        Ok(job.map(|suggestions| Found { shortfall: suggestion_shortfall(&suggestions), suggestions }))
    }
}
