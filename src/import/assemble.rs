//! Puts a creature together from its statistics and entries, and proves that it loads.

use serde_json::{Value, json};

use super::{
    Imported, Note,
    block::StatBlock,
    statistics,
    table::{self, items},
    wording::{self, Reading},
    write,
};
use crate::{
    scenario::{Scenario, read_spec, spec::CreatureSpec},
    text::slug,
};

const MAX_ENTRIES: usize = 100;
const MAX_ENTRY_BYTES: usize = 10_000;

/// What was not simply copied from a stat block.
#[derive(Clone, Default)]
pub struct Findings {
    notes: Vec<Note>,
    unmodelled: Vec<String>,
    drawbacks: Vec<String>,
    left_out: Vec<String>,
}

impl Findings {
    pub fn assume(&mut self, choice: impl Into<String>) {
        add_once(&mut self.notes, Note::Assumed(choice.into()));
    }

    pub fn leave_out(&mut self, entry: &str) {
        add_once(&mut self.left_out, entry.to_owned());
    }

    /// `hinders` says that the text works against the creature.
    pub fn not_understood(&mut self, entry: &str, text: &str, hinders: bool) {
        add_once(&mut self.notes, Note::NotUnderstood { entry: entry.into(), text: text.into() });
        add_once(&mut self.unmodelled, entry.to_owned());
        if hinders {
            add_once(&mut self.drawbacks, entry.to_owned());
        }
    }

    pub fn is_complete(&self) -> bool {
        self.unmodelled.is_empty()
    }

    fn absorb(&mut self, other: Self) {
        self.notes.extend(other.notes);
        other.unmodelled.into_iter().for_each(|entry| add_once(&mut self.unmodelled, entry));
        other.drawbacks.into_iter().for_each(|entry| add_once(&mut self.drawbacks, entry));
        self.left_out.extend(other.left_out);
    }
}

fn add_once<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}

/// The creature that a stat block describes, less whatever the scenario format refuses.
pub fn creature(block: &StatBlock) -> Result<Imported, String> {
    if !block.name.chars().any(char::is_alphanumeric) {
        return Err("a creature needs a name".into());
    }
    let texts = block.entries.iter().flat_map(|entry| [&entry.title, &entry.text]).chain(block.lines.values());
    if block.entries.len() > MAX_ENTRIES || texts.chain([&block.name]).any(|text| text.len() > MAX_ENTRY_BYTES) {
        return Err(format!("the limit is {MAX_ENTRIES} traits and actions, of {MAX_ENTRY_BYTES} bytes each"));
    }
    let id = slug(&block.name);
    let mut findings = Findings::default();
    block.assumed.iter().for_each(|choice| findings.assume(choice));
    let statistics = statistics::read(block, &mut findings)?;
    let mut readings = wording::read(block);
    let mut creature = match load(&id, &statistics, &readings) {
        Ok(creature) => creature,
        Err(_) => load_what_works(&id, &statistics, &mut readings)?,
    };
    readings.into_iter().for_each(|reading| findings.absorb(reading.findings));
    if creature.actions.is_empty() && creature.spells.is_empty() {
        findings.assume("it has nothing to do in a fight");
    }
    let Findings { mut notes, unmodelled, drawbacks, left_out } = findings;
    creature.saves.sort_keys();
    creature.skills.sort_keys();
    (creature.unmodelled, creature.drawbacks) = (unmodelled, drawbacks);
    notes.extend((!left_out.is_empty()).then_some(Note::LeftOut(left_out)));
    Ok(Imported { id, creature, notes })
}

/// Adds the entries one by one, those that use others last, and demotes each that will not load.
fn load_what_works(id: &str, statistics: &Value, readings: &mut [Reading]) -> Result<CreatureSpec, String> {
    load(id, statistics, &[])?;
    let mut order: Vec<&mut Reading> = readings.iter_mut().collect();
    order.sort_by_key(|reading| reading.pass);
    let mut kept = Vec::new();
    for reading in order {
        kept.push(reading.clone());
        if load(id, statistics, &kept).is_err() {
            kept.pop();
            reading.demote();
        }
    }
    load(id, statistics, readings)
}

fn load(id: &str, statistics: &Value, readings: &[Reading]) -> Result<CreatureSpec, String> {
    let mut keys = statistics.clone();
    for reading in readings {
        table::merge(&mut keys, reading.keys.clone()).ok_or("two entries disagree")?;
    }
    let has_magic_weapons = table::take(&mut keys, "magic_weapons") == true;
    for mut action in items(&table::take(&mut keys, "action")).to_vec() {
        if has_magic_weapons && table::has_any(&action, &["attack"]) {
            action["magical"] = true.into();
        }
        // A spell that is cast with slots and nothing else goes in the short list.
        match action["cast"].as_str().filter(|spell| action == json!({ "cast": spell, "slot": true })) {
            Some(spell) => table::push(&mut keys, "spells", spell.into()),
            None => table::push(&mut keys, "action", action),
        };
    }
    let creature = read_spec(&write::table(&keys).to_string())?;
    let checked = Scenario::standalone("scenario.toml", &write::creature_toml(id, &creature))
        .and_then(|file| file.check_definitions());
    checked.map(|_| creature).map_err(|error| error.to_string().lines().next().unwrap_or_default().to_owned())
}
