//! What is priced: something that comes with each hit.

use serde_json::{Value, json};

use crate::{
    rules::{Ability, Condition, DamageBonus, DamageRoll},
    scenario::Error,
    text::{Word, plain, printable, quoted, slug, unknown},
};

const MOST_LEVELS: u16 = 100;
const MOST_ROUNDS: u16 = 10_000;
const HIGHEST_DC: u16 = 1_000;

/// What qualifies a rider. The default is no save, for one round or one level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Terms {
    /// The DC of a save that avoids it.
    pub dc: Option<u16>,
    /// That save's ability.
    pub save: Option<Ability>,
    /// How many of its target's turns a condition lasts.
    pub rounds: Option<u16>,
    /// Levels of Exhaustion or Intoxicated, or Bleed Stacks.
    pub levels: Option<u16>,
}

/// Damage, a condition, or any rider of a scenario.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rider {
    /// What it is, in words.
    pub description: String,
    /// Its keys, as an inline table.
    pub(super) keys: String,
    /// The terms that do nothing for it.
    pub warnings: Vec<String>,
}

impl Rider {
    /// `text` is damage, an inline table of a rider's keys, or one of `conditions`.
    pub fn new(text: &str, terms: Terms, conditions: &[String]) -> Result<Self, Error> {
        terms.check()?;
        let text = text.trim();
        let mut rider = if text.starts_with('{') {
            if terms != Terms::default() {
                return Err(Error::new("a rider in braces has keys of its own for its save and its duration"));
            }
            Self { description: printable(text), keys: text.into(), warnings: Vec::new() }
        } else if conditions.iter().any(|known| slug(known) == slug(text)) {
            Self::condition(&slug(text), terms)
        } else if text.contains(|letter: char| letter.is_ascii_digit()) {
            Self::damage(text, terms)?
        } else {
            let advice = "damage has an amount, as in \"1d4 bleed\"";
            return Err(Error::new(unknown("condition", text, conditions)).with_note(advice));
        };
        rider.warnings.iter_mut().for_each(|idle| *idle = format!("warning: {idle} does nothing for {}", quoted(text)));
        Ok(rider)
    }

    /// So much damage that nothing resists.
    pub(super) fn flat(amount: u32) -> Self {
        Self::of(format!("{amount} force"), json!({ "damage": format!("{amount} force") }), None, [])
    }

    fn damage(text: &str, terms: Terms) -> Result<Self, Error> {
        let bonus: DamageBonus = plain(text).trim_start_matches('+').parse().map_err(Error::new)?;
        if terms.dc.is_some() && bonus.untyped().is_some() {
            return Err(Error::new("damage behind a save needs a type, as in \"2d6 poison\""));
        }
        let idle = [terms.rounds.and(Some("--rounds")), terms.levels.and(Some("--levels"))];
        let keys = json!({ "damage": DamageRoll::from(bonus.clone()) });
        Ok(Self::of(format!("{bonus} damage"), keys, terms.save_or(Ability::Con), idle))
    }

    fn condition(id: &str, terms: Terms) -> Self {
        use Condition::*;
        let built_in = Condition::from_word(id);
        let save = terms.save_or(match built_in {
            Some(Charmed | Cowering | Frightened) => Ability::Wis,
            Some(Encumbered | Grappled | Prone | Restrained) => Ability::Str,
            _ => Ability::Con,
        });
        let plural = |count: u16| if count == 1 { "" } else { "s" };
        if matches!(built_in, Some(Bleeding | Exhaustion | Intoxicated)) {
            let (levels, unit) =
                (terms.levels.unwrap_or(1), if built_in == Some(Bleeding) { "stack" } else { "level" });
            let keys = json!({ "inflict": [{ "condition": id, "levels": levels }] });
            let description = format!("{levels} {unit}{} of {id}", plural(levels));
            return Self::of(description, keys, save, [terms.rounds.and(Some("--rounds"))]);
        }
        // Cowering ends at once without fear.
        let (rounds, fear) = (terms.rounds.unwrap_or(1), (built_in == Some(Cowering)).then_some("frightened"));
        let ids: Vec<_> = fear.into_iter().chain([id]).collect();
        let effects: Vec<_> = ids.iter().map(|id| json!({ "condition": id, "rounds": rounds })).collect();
        let description = format!("{} for {rounds} round{}", printable(&ids.join(" and ")), plural(rounds));
        Self::of(description, json!({ "inflict": effects }), save, [terms.levels.and(Some("--levels"))])
    }

    fn of<const N: usize>(
        mut description: String,
        mut keys: Value,
        save: Option<(Ability, u16)>,
        idle: [Option<&str>; N],
    ) -> Self {
        if let Some((ability, dc)) = save {
            keys["save"] = json!({ "ability": ability, "dc": dc });
            description += &format!(" (DC {dc} {ability} save)");
        }
        let keys = toml::Value::try_from(keys).expect("the keys have no nulls").to_string();
        Self { description, keys, warnings: idle.into_iter().flatten().map(String::from).collect() }
    }
}

impl Terms {
    fn check(self) -> Result<(), Error> {
        let limits = [
            ("--dc", self.dc, HIGHEST_DC),
            ("--rounds", self.rounds, MOST_ROUNDS),
            ("--levels", self.levels, MOST_LEVELS),
        ];
        match limits.into_iter().find(|(_, value, most)| value.is_some_and(|value| !(1..=*most).contains(&value))) {
            Some((option, _, most)) => Err(Error::new(format!("{option} is from 1 to {most}"))),
            None if self.save.is_some() && self.dc.is_none() => Err(Error::new("--save needs --dc")),
            None => Ok(()),
        }
    }

    fn save_or(self, usual: Ability) -> Option<(Ability, u16)> {
        Some((self.save.unwrap_or(usual), self.dc?))
    }
}
