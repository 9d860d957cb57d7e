//! Other people's stat blocks to the scenario format.
//!
//! An adapter for each file format fills in one neutral stat block, whose entries are then read clause by clause.
//! Whatever is not understood is named in the creature's `unmodelled` and quoted in a [`Note`].

/// A regular expression, compiled on first use.
macro_rules! regex {
    ($($part:expr),+ $(,)?) => {{
        static COMPILED: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new(&[$($part),+].concat()).expect("a valid pattern"));
        &*COMPILED
    }};
}

mod assemble;
mod block;
mod characters;
mod defenses;
mod findings;
mod formats;
mod foundry_keys;
mod inheritance;
mod numbers;
mod statistics;
mod table;
mod wording;
mod write;

use std::{
    collections::{HashMap, HashSet},
    fmt,
};

use serde_json::Value;
pub(crate) use write::creature_toml;

use crate::{scenario::spec::CreatureSpec, text::printable};

/// Why a text could not be imported.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", printable(.0))]
pub struct Error(String);

/// A creature read from a stat block. It always loads.
#[derive(Clone, Debug)]
pub struct Imported {
    /// Its name, as an id.
    pub id: String,
    /// The creature, as a file would define it.
    pub creature: CreatureSpec,
    /// Every way in which it may differ from the stat block.
    pub notes: Vec<Note>,
}

/// Something that the reader of a stat block should know.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    /// Text that may matter in a fight and is not simulated.
    NotUnderstood {
        /// The trait, action or line that it belongs to.
        entry: String,
        /// The words.
        text: String,
    },
    /// A choice made where the stat block is silent or leaves one open.
    Assumed(String),
    /// The entries that play no part in a fight.
    LeftOut(Vec<String>),
    /// The entries in which something missing or assumed is likely to change how a fight goes.
    Verdict(Vec<String>),
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&printable(&match self {
            Self::NotUnderstood { entry, text } => format!("unmodelled: {entry}: \"{text}\""),
            Self::Assumed(choice) => format!("assumed: {choice}"),
            Self::LeftOut(entries) => format!("left out, as no part of a fight: {}", entries.join(", ")),
            Self::Verdict(entries) if entries.is_empty() => "verdict: what is missing is unlikely to matter".into(),
            Self::Verdict(entries) => format!("verdict: check it, as this is likely to matter: {}", entries.join(", ")),
        }))
    }
}

impl Imported {
    /// The `[creature.ID]` table, ready for `include`.
    pub fn to_toml(&self) -> String {
        creature_toml(&self.id, &self.creature)
    }

    /// The creature under a scenario's keys, always with `id`, `name`, `cr` (a number or null) and `unmodelled`.
    /// For a character, these are what its build comes to.
    pub fn to_json(&self) -> Value {
        let built = (!self.creature.classes.is_empty()).then(|| characters::built(&self.id, &self.creature).ok());
        built.flatten().as_ref().unwrap_or(&self.creature).to_json(&self.id)
    }
}

/// Its JSON is [`to_json`](Imported::to_json).
impl serde::Serialize for Imported {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.to_json().serialize(to)
    }
}

/// What came of importing. Its JSON is that of its creatures.
#[derive(Clone, Debug, Default, serde::Serialize)]
#[serde(transparent)]
pub struct Batch {
    /// The creatures that could be read.
    pub creatures: Vec<Imported>,
    /// Why each of the others could not.
    #[serde(skip)]
    pub skipped: Vec<Error>,
    /// What there is to say about a file as a whole.
    #[serde(skip)]
    pub notes: Vec<String>,
}

/// Reads every stat block in a file's text, whichever format it is in. It is an error if none can be read.
pub fn read(text: &str) -> Result<Batch, Error> {
    let found = formats::read(text).map_err(Error)?;
    let mut batch = Batch { notes: found.notes.iter().map(|note| printable(note)).collect(), ..Batch::default() };
    for creature in found.characters.into_iter().chain(assemble::all(&found.blocks)) {
        match creature {
            Ok(creature) => batch.creatures.push(creature),
            Err(problem) => batch.skipped.push(Error(problem)),
        }
    }
    if batch.creatures.is_empty() {
        return Err(Error(batch.skipped.into_iter().map(|error| error.0).collect::<Vec<_>>().join("; ")));
    }
    number_namesakes(&mut batch.creatures);
    Ok(batch)
}

/// Gives the second creature of one name the id `name-2`, and so on, so that all can share a file.
pub(crate) fn number_namesakes(creatures: &mut [Imported]) {
    let mut taken: HashSet<String> = creatures.iter().map(|each| each.id.clone()).collect();
    let mut counts: HashMap<String, usize> = HashMap::new();
    for each in creatures {
        let count = *counts.entry(each.id.clone()).and_modify(|count| *count += 1).or_insert(1);
        if count == 1 {
            continue;
        }
        let mut ids = (count..).map(|number| format!("{}-{number}", each.id));
        let id = ids.find(|id| taken.insert(id.clone())).expect("numbers do not run out");
        // One that splits makes more of itself, and not of its namesake.
        for action in each.creature.actions.iter_mut().map(|action| &mut action.payload) {
            if action.summoned.as_ref().is_some_and(|terms| terms.split) {
                action.summon = action.summon.drain(..).map(|(_, count)| (id.clone(), count)).collect();
            }
        }
        each.id = id;
        each.notes.push(Note::Assumed(format!("the id is {}, as an earlier creature has the same name", each.id)));
    }
}
