//! Any command as one type, and as JSON.

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::*;
use crate::{scenario::Loader, simulation::Control};

macro_rules! requests {
    ($($command:ident),*) => {
        /// Any command. Its JSON has the command's own fields and `command`, such as `"run"` or `"run-part"`.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(tag = "command", rename_all = "kebab-case")]
        pub enum Request {
            $(#[doc = concat!("See [`", stringify!($command), "`].")] $command($command),)*
        }

        /// What a [`Request`] of the same name finds.
        #[derive(Clone, Debug, Serialize)]
        #[serde(untagged)]
        pub enum Answer {
            $(#[doc = concat!("See [`", stringify!($command), "`].")] $command(Box<<$command as Command>::Result>),)*
        }

        impl Command for Request {
            type Result = Answer;

            fn prepare(self, loader: &dyn Loader, control: &dyn Control) -> Result<Job<Answer>, Error> {
                Ok(match self {
                    $(Self::$command(request) => {
                        request.prepare(loader, control)?.map(|result| Answer::$command(Box::new(result)))
                    })*
                })
            }
        }
    };
}

requests!(
    Run, RunPart, Merge, Replay, Compare, Sweep, Tune, Suggest, Price, Rate, Calibrate, Suite, Check, Rules, List,
    Show, Import, New, Schema
);

/// Answers the JSON of a [`Request`] with that of a [`Response`], or with `{"error": …}` and an [`Error`].
pub fn answer_json(request: &str, loader: &dyn Loader, control: &dyn Control, output: &mut dyn Output) -> String {
    answer_json_as::<Request>(request, loader, control, output)
}

/// The same for the fields of one kind of command. A program that names only some kinds has no code for the rest.
pub fn answer_json_as<C: Command + DeserializeOwned>(
    fields: &str,
    loader: &dyn Loader,
    control: &dyn Control,
    output: &mut dyn Output,
) -> String {
    #[derive(Serialize)]
    struct Refusal {
        error: Error,
    }

    let command = serde_json::from_str::<C>(fields).map_err(|why| Error::input(format!("bad request: {why}")));
    match command.and_then(|command| command.prepare(loader, control)?.run(control, output)) {
        Ok(response) => serde_json::to_string(&response),
        Err(error) => serde_json::to_string(&Refusal { error }),
    }
    .expect("answers have only text keys")
}
