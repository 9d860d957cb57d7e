//! The values that `--vary` gives a key, and a `--shard` of their combinations.

use std::{fmt, str::FromStr};

use indexmap::IndexMap;
use serde_json::{Value, json};

use crate::{
    scenario::{Encounter, Error, Scenario},
    text::{plain, quoted, slug},
};

/// The most values of one key, and the most combinations.
pub const MAX_POINTS: usize = 1_000_000;
/// The most decimal places in a range.
const MAX_PLACES: usize = 6;

/// Scenario keys and the values given to them.
pub type Settings = IndexMap<String, Value>;

/// One key of a scenario, and the values to try.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Axis {
    /// The dotted key.
    pub path: String,
    /// Each value, as `--set` would take it. There is at least one.
    pub values: Vec<String>,
    /// The key and its values as they were typed.
    pub typed: String,
}

impl Axis {
    /// The values as numbers, if they all are and they rise.
    pub fn numbers(&self) -> Option<Vec<f64>> {
        let number = |value: &String| value.parse().ok().filter(|number: &f64| number.is_finite());
        self.values.iter().map(number).collect::<Option<Vec<_>>>().filter(|all| all.is_sorted_by(|a, b| a < b))
    }

    /// The key with one of its values, typed as the scenario will read it.
    pub fn setting(&self, index: usize) -> (String, Value) {
        let text = &self.values[index];
        (self.path.clone(), text.parse::<toml::Value>().map_or_else(|_| json!(text), |value| json!(value)))
    }
}

/// `PATH=1..6`, `PATH=10..50:10`, `PATH=a,b,c`, or a list with ranges in it.
impl FromStr for Axis {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (path, list) =
            text.split_once('=').ok_or("expected PATH=1..6 or PATH=a,b,c, such as side.foes.members.ogre=1..6")?;
        let mut values = Vec::new();
        for item in items(list).map(str::trim).filter(|item| !item.is_empty()) {
            if item.starts_with('0') && item.bytes().take_while(u8::is_ascii_digit).count() == 3 {
                return Err("a comma separates values, so write 1000 and not 1,000".into());
            }
            if let Some((Ok(from), Ok(to))) =
                plain(item).split_once('-').map(|(a, b)| (a.parse::<u32>(), b.parse::<u32>()))
            {
                return Err(format!("write a range with two dots: {from}..{to}"));
            }
            if item.contains("..") && !item.starts_with(['"', '\'', '[', '{']) {
                values.extend(range(item).map_err(|why| format!("{} is not a range: {why}", quoted(item)))?);
            } else {
                values.push(item.into());
            }
            if values.len() > MAX_POINTS {
                return Err("the limit is 1,000,000 values".into());
            }
        }
        if values.is_empty() {
            return Err("give values after the `=`, such as 1..6 or a,b,c".into());
        }
        Ok(Self { path: path.trim().into(), values, typed: text.into() })
    }
}

/// Splits at the commas that are outside brackets and double quotes.
fn items(list: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut in_quotes) = (0, false);
    list.split(move |letter| {
        match letter {
            '"' => in_quotes = !in_quotes,
            '[' | '{' | '(' if !in_quotes => depth += 1,
            ']' | '}' | ')' if !in_quotes => depth -= 1,
            _ => {}
        }
        letter == ',' && depth <= 0 && !in_quotes
    })
}

/// Counts in units of the last decimal place, so that `0.1..0.3:0.1` ends at exactly 0.3.
fn range(text: &str) -> Result<impl Iterator<Item = String> + use<>, &'static str> {
    let text = plain(text).replace("..=", "..").replace("...", "..");
    let (ends, step) = text.split_once(':').map_or((text.as_str(), None), |(ends, step)| (ends, Some(step)));
    let (from, to) = ends.split_once("..").unwrap_or_default();
    let parts = [from, to, step.unwrap_or("1")].map(str::trim);
    let places = parts.iter().filter_map(|part| Some(part.split_once('.')?.1.len())).max().unwrap_or(0).min(MAX_PLACES);
    let unit = 10f64.powi(places as i32);
    let count = |part: &str| {
        part.parse::<f64>().ok().filter(|number| number.abs() < 1e9).map(|number| (number * unit).round() as i64)
    };
    let [Some(from), Some(to), Some(stride)] = parts.map(count) else {
        return Err("write FROM..TO or FROM..TO:STEP with numbers, such as 1..6 or 10..50:10");
    };
    match () {
        () if from > to => Err("put the lower end first"),
        () if stride <= 0 => Err("the step must be more than 0"),
        () if places > 0 && step.is_none() => Err("decimals need a step, as in 0.5..1:0.1"),
        () => {
            let counts = (from..=to).step_by(stride as usize).take(MAX_POINTS + 1);
            Ok(counts.map(move |count| format!("{:.places$}", count as f64 / unit)))
        }
    }
}

/// Every combination of some keys' values. The last key changes fastest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    axes: Vec<Axis>,
}

impl Grid {
    /// Refuses a key that comes twice, and too many combinations.
    pub fn new(axes: Vec<Axis>) -> Result<Self, Error> {
        for (index, axis) in axes.iter().enumerate() {
            if axes[..index].iter().any(|earlier| slug(&earlier.path) == slug(&axis.path)) {
                return Err(Error::new(format!("{} is varied twice; list its values together", quoted(&axis.path))));
            }
        }
        let grid = Self { axes };
        if grid.points() > MAX_POINTS { Err(Error::new("the limit is 1,000,000 combinations")) } else { Ok(grid) }
    }

    /// The keys.
    pub fn axes(&self) -> &[Axis] {
        &self.axes
    }

    /// How many combinations there are.
    pub fn points(&self) -> usize {
        self.axes.iter().fold(1, |points, axis| points.saturating_mul(axis.values.len()))
    }

    /// Which value each key has at a point.
    pub fn position(&self, mut point: usize) -> Vec<usize> {
        let mut position = vec![0; self.axes.len()];
        for (index, axis) in position.iter_mut().zip(&self.axes).rev() {
            (point, *index) = (point / axis.values.len(), point % axis.values.len());
        }
        position
    }

    /// Each key at a point, with its value as typed.
    pub fn values(&self, point: usize) -> impl Iterator<Item = (&Axis, &str)> {
        self.axes.iter().zip(self.position(point)).map(|(axis, index)| (axis, axis.values[index].as_str()))
    }

    /// The keys and their values at a point.
    pub fn settings(&self, point: usize) -> Settings {
        self.axes.iter().zip(self.position(point)).map(|(axis, index)| axis.setting(index)).collect()
    }

    /// The scenario as it is at a point. The first point checks the whole of its files, and the rest only what fights.
    pub fn encounter(&self, scenario: &Scenario, point: usize) -> Result<Encounter, Error> {
        let changes = || self.axes.iter().zip(self.position(point)).map(|(axis, at)| (&axis.path, &axis.values[at]));
        let compile = if point == 0 { Scenario::compile } else { Scenario::compile_again };
        let mut scenario = scenario.clone();
        changes().try_for_each(|(path, value)| scenario.set(path, value)).and_then(|()| compile(&scenario)).map_err(
            |error| {
                let changes: Vec<_> = changes().map(|(path, value)| quoted(&format!("{path}={value}"))).collect();
                error.with_note(format!("--vary had set {}", changes.join(" and ")))
            },
        )
    }
}

/// One of several equal shares of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl Shard {
    /// The whole grid.
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    /// Points are dealt out in turn, so that the slow end of a range is shared too.
    pub fn points(self, grid: &Grid) -> impl ExactSizeIterator<Item = usize> + use<> {
        (self.index - 1..grid.points()).step_by(self.count)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/').map(|(index, count)| (index.trim().parse(), count.trim().parse()));
        match numbers {
            Some((Ok(index), Ok(count))) if (1..=count).contains(&index) => Ok(Self { index, count }),
            _ => Err("expected I/N with I from 1 to N, such as 2/8"),
        }
    }
}
