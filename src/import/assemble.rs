//! Puts a creature together from its statistics and entries, and proves that it loads.

use serde_json::{Value, json};

use super::{
    Imported,
    block::{Line, MAX_ENTRIES, MAX_ENTRY_BYTES, StatBlock},
    findings::Findings,
    inheritance, statistics,
    table::{self, items},
    wording::{self, Reading},
    write,
};
use crate::{
    pool::map_in_parallel,
    scenario::{Scenario, read_spec, spec::CreatureSpec},
    text::{quoted, slug},
};

/// The creature of each stat block, or the reason why there is none.
pub fn all(blocks: &[Result<StatBlock, String>]) -> Vec<Result<Imported, String>> {
    map_in_parallel(None, blocks, |block| match block {
        Ok(block) if !block.name.chars().any(char::is_alphanumeric) => Err("a creature needs a name".into()),
        Ok(block) => creature(block).map_err(|problem| format!("{}: {problem}", quoted(&block.name))),
        Err(problem) => Err(problem.clone()),
    })
}

/// The creature that a stat block describes, less whatever the scenario format refuses.
fn creature(block: &StatBlock) -> Result<Imported, String> {
    let texts = block.entries.iter().flat_map(|entry| [&entry.title, &entry.text]).chain(block.lines.values());
    if block.entries.len() > MAX_ENTRIES || texts.chain([&block.name]).any(|text| text.len() > MAX_ENTRY_BYTES) {
        return Err(format!("the limit is {MAX_ENTRIES} traits and actions, of {MAX_ENTRY_BYTES} bytes each"));
    }
    let id = slug(&block.name);
    let mut findings = Findings::default();
    block.assumed.iter().for_each(|choice| findings.assume(choice));
    let statistics = statistics::read(block, &mut findings)?;
    let mut readings = wording::read(block);
    readings.iter_mut().for_each(|reading| count_supplies(&block.lines[Line::Gear], reading));
    let mut creature = match load(&id, &statistics, &readings) {
        Ok(creature) => creature,
        Err(_) => load_what_works(&id, &statistics, &mut readings)?,
    };
    readings.into_iter().for_each(|reading| findings.absorb(reading.findings));
    if creature.actions.is_empty() && creature.spells.is_empty() && block.base.is_none() {
        findings.assume("it has nothing to do in a fight");
    }
    creature.saves.sort_keys();
    creature.skills.sort_keys();
    if let Some(base) = &block.base {
        creature = inheritance::written_out(&id, creature, base, &block.replaced, &mut findings)?;
    }
    (creature.unmodelled, creature.drawbacks) = (findings.entries(|_| true), findings.entries(|it| it.hinders));
    Ok(Imported { id, creature, notes: findings.into_notes() })
}

/// A creature with `Javelins (6)` can throw six.
fn count_supplies(gear: &str, reading: &mut Reading) {
    let actions = reading.keys.get_mut("action").and_then(Value::as_array_mut).into_iter().flatten();
    for action in actions
        .filter(|action| !gear.is_empty() && table::has_any(action, &["attack"]) && table::has_any(action, &["range"]))
    {
        let name = slug(action["name"].as_str().unwrap_or_default());
        let is_it = |item: &regex_lite::Captures| slug(&item[1]).trim_end_matches('s') == name;
        if let Some(item) = regex!(r"([^,;(]+)\((\d{1,3})\)").captures_iter(gear).find(is_it) {
            action["supply"] = item[2].into();
        }
    }
}

/// Adds the entries one by one, those that use others last, and demotes each that will not load.
fn load_what_works(id: &str, statistics: &Value, readings: &mut [Reading]) -> Result<CreatureSpec, String> {
    load(id, statistics, &[])?;
    let mut order: Vec<&mut Reading> = readings.iter_mut().collect();
    order.sort_by_key(|reading| reading.pass);
    let mut kept = Vec::new();
    let mut keeps = |reading: &Reading| {
        kept.push(reading.clone());
        let loads = load(id, statistics, &kept).is_ok();
        if !loads {
            kept.pop();
        }
        loads
    };
    // One that names a later entry of its own pass gets a second chance.
    order.retain(|reading| !keeps(reading));
    order.retain(|reading| !keeps(reading));
    order.into_iter().for_each(Reading::give_up);
    load(id, statistics, readings)
}

fn load(id: &str, statistics: &Value, readings: &[Reading]) -> Result<CreatureSpec, String> {
    let mut keys = statistics.clone();
    for reading in readings {
        table::merge(&mut keys, reading.keys.clone()).ok_or("two entries disagree")?;
    }
    let has_magic_weapons = table::take(&mut keys, "magic_weapons") == true;
    let magic_attacks = table::take(&mut keys, "magic_attacks");
    for mut action in items(&table::take(&mut keys, "action")).to_vec() {
        let is_named = items(&magic_attacks).contains(&slug(action["name"].as_str().unwrap_or_default()).into());
        if (has_magic_weapons || is_named) && table::has_any(&action, &["attack"]) {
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
