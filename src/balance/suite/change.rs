//! What a user swaps into the benchmarks.

use indexmap::IndexMap;

use super::{Benchmark, LEVELS};
use crate::{
    balance::reference,
    rules::Preset,
    scenario::{Error, Scenario},
    text::{printable, quoted, slug, unknown},
};

/// The difference between the suite as it stands and a variant. The default is none.
#[derive(Clone, Debug, Default)]
pub struct Change {
    /// Files whose definitions can be named and hide built-ins of the same id, and whose rules hold.
    pub from: Option<Scenario>,
    /// A class of the reference party, and the class or creature that takes its place.
    pub heroes: Vec<(String, String)>,
    /// Dotted keys and their new values.
    pub set: Vec<(String, String)>,
}

impl Change {
    /// Whether nothing changes.
    pub fn is_empty(&self) -> bool {
        self.from.is_none() && self.heroes.is_empty() && self.set.is_empty()
    }

    /// Each part of it in words.
    pub fn parts(&self) -> Vec<String> {
        let heroes = self.heroes.iter().map(|(place, hero)| format!("{hero} in place of the {place}"));
        let file = self.from.iter().map(|file| format!("what is in {}", file.file_names().join(" and ")));
        let keys = self.set.iter().map(|(path, value)| format!("{path}={value}"));
        heroes.chain(file).chain(keys).map(|part| printable(&part)).collect()
    }

    /// A benchmark with this change. `None` if a new hero belongs to another tier.
    pub(super) fn apply(&self, benchmark: &Benchmark, preset: Preset) -> Result<Option<Scenario>, Error> {
        let text = format!("{}\n[rules]\npreset = \"{preset}\"", benchmark.text);
        let mut scenario = Scenario::over(self.from.as_ref(), &benchmark.id, &text)?;
        if !self.heroes.is_empty() {
            let Some(party) = self.party(&scenario, benchmark.level)? else { return Ok(None) };
            scenario.set("side.party.members", &party.to_string())?;
        }
        self.set.iter().try_for_each(|(path, value)| scenario.set(path, value))?;
        Ok(Some(scenario))
    }

    fn party(&self, scenario: &Scenario, level: i32) -> Result<Option<toml::Value>, Error> {
        let mut party: Vec<_> = reference::heroes(level).collect();
        let mut taken = Vec::new();
        for (class, hero) in &self.heroes {
            let place = reference::classes().position(|each| each == slug(class));
            let place = place.ok_or_else(|| Error::new(unknown("member of the party", class, reference::classes())))?;
            if taken.contains(&place) {
                return Err(Error::new(format!("{} is replaced twice", quoted(class))));
            }
            taken.push(place);
            let Some(id) = at_level(scenario, &slug(hero), level)? else { return Ok(None) };
            party[place] = id;
        }
        let mut counts = IndexMap::<String, i64>::new();
        party.into_iter().for_each(|id| *counts.entry(id).or_default() += 1);
        Ok(Some(toml::Value::Table(counts.into_iter().map(|(id, count)| (id, count.into())).collect())))
    }
}

/// A class joins at every level. A creature joins only the party nearest to its own level, if it has one.
fn at_level(scenario: &Scenario, hero: &str, level: i32) -> Result<Option<String>, Error> {
    let levelled = format!("{hero}-{level}");
    if scenario.creature(&levelled).is_ok() {
        return Ok(Some(levelled));
    }
    // A class that exists and is faulty should say so, rather than pass for an unknown creature.
    let spec = scenario.creature(hero).or_else(|unknown| scenario.check_definitions().and(Err(unknown)))?;
    let tier = spec.level.and_then(|own| LEVELS.into_iter().min_by_key(|tier| tier.abs_diff(own.0)));
    Ok(tier.is_none_or(|tier| tier == level).then(|| hero.into()))
}
