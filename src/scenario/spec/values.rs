use std::{borrow::Cow, fmt, ops::Deref, str::FromStr};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{
    dice::Dice,
    scenario::source::Origin,
    text::{plain, quoted, serde_as_text, whole_number},
};

/// A value, with the place in a file where it was written.
#[derive(Clone, Debug, Default)]
pub struct At<T> {
    /// The value.
    pub value: T,
    pub(crate) origin: Origin,
}

/// The name by which [`At`] asks the scenario reader for a value's origin.
pub(crate) const AT: &str = "$at";

impl<T> From<T> for At<T> {
    fn from(value: T) -> Self {
        Self { value, origin: Origin::default() }
    }
}

impl From<&str> for At<String> {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl<T> Deref for At<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> std::ops::DerefMut for At<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

impl<T: Serialize> Serialize for At<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.value.serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for At<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(rename = "$at")]
        struct Placed<T>(u32, u32, u32, T);
        let Placed(source, start, end, value) = Placed::deserialize(deserializer)?;
        Ok(Self { value, origin: Origin { source, start, end } })
    }
}

impl<T: JsonSchema> JsonSchema for At<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T>()
    }
}

/// A whole number within limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Number<const MIN: i32, const MAX: i32>(pub i32);

/// Hit points, pounds and other amounts.
pub type Amount = Number<0, 1_000_000>;
/// A modifier, either way from 0.
pub type Bonus = Number<-1_000, 1_000>;
/// An Armor Class or DC.
pub type Difficulty = Number<0, 1_000>;
/// A distance.
pub type Feet = Number<0, 10_000>;
/// Uses, levels and other small counts.
pub type Count = Number<0, 10_000>;
/// A number of rounds.
pub type Rounds = Number<1, 10_000>;

impl<'de, const MIN: i32, const MAX: i32> Deserialize<'de> for Number<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = i64::deserialize(deserializer)?;
        let within = i32::try_from(number).ok().filter(|number| (MIN..=MAX).contains(number));
        within.map(Self).ok_or_else(|| de::Error::custom(format!("{number} is outside the limits of {MIN} to {MAX}")))
    }
}

impl<const MIN: i32, const MAX: i32> JsonSchema for Number<MIN, MAX> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Number".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["integer", "string"], "minimum": MIN, "maximum": MAX })
    }
}

/// Reads an optional [`Number`].
pub(crate) trait OrDefault {
    /// The number, or `default` if there is none.
    fn or_default_to(self, default: i32) -> i32;
}

impl<const MIN: i32, const MAX: i32> OrDefault for Option<Number<MIN, MAX>> {
    fn or_default_to(self, default: i32) -> i32 {
        self.map_or(default, |number| number.0)
    }
}

/// A normal and a long range in feet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    /// Attacks beyond this have Disadvantage.
    pub normal: i32,
    /// Nothing beyond this is in range.
    pub long: i32,
}

impl Serialize for Range {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.normal == self.long {
            self.normal.serialize(serializer)
        } else {
            [self.normal, self.long].serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Range {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = Vec::<String>::deserialize(deserializer)?.join("/");
        let feet = |part| whole_number(part).filter(|feet| (0..=10_000).contains(feet)).map(|feet| feet as i32);
        match text.split('/').map(feet).collect::<Vec<_>>()[..] {
            [Some(only)] => Ok(Self { normal: only, long: only }),
            [Some(normal), Some(long)] if normal <= long => Ok(Self { normal, long }),
            _ => Err(de::Error::custom("a range is up to 10000 feet, such as 60, or normal then long: [80, 320]")),
        }
    }
}

impl JsonSchema for Range {
    fn schema_name() -> Cow<'static, str> {
        "Range".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["integer", "string", "array"], "maxItems": 2 })
    }
}

/// How far an action lets its user move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stride {
    /// Half its Speed.
    Half,
    /// Its Speed.
    Full,
    /// So many feet.
    Feet(i32),
}

impl FromStr for Stride {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match (plain(text).as_str(), whole_number(text)) {
            ("half", _) => Ok(Self::Half),
            ("full", _) => Ok(Self::Full),
            (_, Some(feet @ 0..=10_000)) => Ok(Self::Feet(feet as i32)),
            _ => Err(format!("{} is not `half`, `full` or up to 10000 feet", quoted(text))),
        }
    }
}

impl fmt::Display for Stride {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Half => f.write_str("half"),
            Self::Full => f.write_str("full"),
            Self::Feet(feet) => write!(f, "{feet}"),
        }
    }
}

serde_as_text!(Stride, "`half` or `full` Speed, or feet.");

/// A share of some damage, or a rolled amount.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Portion {
    /// Half of it.
    Half,
    /// All of it.
    All,
    /// This much.
    Roll(Dice),
}

impl FromStr for Portion {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match plain(text).as_str() {
            "half" => Ok(Self::Half),
            "all" => Ok(Self::All),
            _ => text.parse().map(Self::Roll).map_err(|problem| format!("{problem}, nor `half` or `all`")),
        }
    }
}

impl fmt::Display for Portion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Half => f.write_str("half"),
            Self::All => f.write_str("all"),
            Self::Roll(dice) => dice.fmt(f),
        }
    }
}

serde_as_text!(Portion, "`half`, `all` or dice.");
