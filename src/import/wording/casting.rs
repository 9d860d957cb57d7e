//! A creature's magic as a whole, which each of its entries may draw on.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::{passage::Passage, spell_list};
use crate::{import::table::has_any, text::slug};

/// What a creature's entries say about its magic, taken together.
pub struct Casting {
    /// Its `spellcasting`, from the entry of that name or else the first that gives a DC.
    pub numbers: Value,
    /// The spells that have an entry of their own, each with the limit of the list that names it.
    written_out: HashMap<String, Option<Value>>,
    has_slots: bool,
}

impl Casting {
    pub fn of(passages: &[Passage]) -> Self {
        let all = passages.iter().map(|passage| (slug(&passage.name) != "spellcasting", numbers(passage)));
        let given = all.filter(|(_, numbers)| has_any(numbers, &["ability", "dc"]));
        let main = given.min_by_key(|(is_other, numbers)| (!has_any(numbers, &["dc"]), *is_other));
        let spells = passages.iter().filter(|passage| passage.title.spell_level.is_some());
        let mut written_out: HashMap<_, _> = spells.map(|passage| (slug(&passage.name), None)).collect();
        let mut has_slots = false;
        for line in passages.iter().filter(|_| !written_out.is_empty()).flat_map(spell_list::lines).collect::<Vec<_>>()
        {
            has_slots |= line.slots.is_some();
            for item in &line.items {
                written_out.entry(slug(item.name)).and_modify(|limit| *limit = Some(line.limit.clone()));
            }
        }
        Self { numbers: main.map_or(json!({}), |(_, numbers)| numbers), written_out, has_slots }
    }

    /// Whether a spell has an entry of its own.
    pub fn is_written_out(&self, id: &str) -> bool {
        self.written_out.contains_key(id)
    }

    /// What a spell that is written out costs, by the list that names it or else by the creature's slots.
    pub fn limit_of(&self, id: &str) -> Option<Value> {
        self.written_out.get(id).cloned().flatten().or_else(|| self.has_slots.then(|| json!({ "slot": true })))
    }
}

/// The ability, DC, attack bonus and caster level that an entry gives.
pub fn numbers(passage: &Passage) -> Value {
    let words: Vec<&str> = passage.tokens.iter().map(|token| token.word.as_str()).collect();
    if !passage.is_spellcasting() && !words.iter().any(|word| matches!(*word, "spell" | "spellcasting" | "spellcaster"))
    {
        return json!({});
    }
    let mut found = json!({});
    let is_ability = |word: &str| matches!(word, "str" | "dex" | "con" | "int" | "wis" | "cha");
    for start in 0..words.len() {
        let (key, value) = match words[start..] {
            ["ability", "be", ability, ..] | ["use", ability, "as", ..] | [ability, "[", "dc", ..]
                if is_ability(ability) =>
            {
                ("ability", ability.into())
            }
            ["save", "dc", dc, ..] => ("dc", dc.to_owned()),
            ["[", "dc", dc, ..] if start > 0 && is_ability(words[start - 1]) => ("dc", dc.to_owned()),
            ["+", bonus, "to", "hit", "with", "spell", ..] => ("attack", bonus.into()),
            [level, "level", "spellcaster", ..] => ("level", level.into()),
            _ => continue,
        };
        if found[key].is_null() && (key == "ability" || value.parse::<u8>().is_ok()) {
            found[key] = value.into();
        }
    }
    found
}
