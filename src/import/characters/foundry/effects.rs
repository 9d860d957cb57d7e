//! Active Effects: the changes that items and features make to an actor, and that enchantments make to an item.

use serde_json::Value;

use super::system;
use crate::import::{characters::number, table::items};

/// In the order in which they are made.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mode {
    Multiply,
    Add,
    Downgrade,
    Upgrade,
    Override,
}

const MODES: [(&str, Mode); 5] = [
    ("multiply", Mode::Multiply),
    ("add", Mode::Add),
    ("downgrade", Mode::Downgrade),
    ("upgrade", Mode::Upgrade),
    ("override", Mode::Override),
];

struct Change<'a> {
    /// Its path under `system`.
    key: &'a str,
    mode: Mode,
    value: String,
}

pub struct Effects<'a>(Vec<Change<'a>>);

impl<'a> Effects<'a> {
    /// Those that apply to an actor now: its own, and those of the items that it has in use.
    pub fn of(actor: &'a Value) -> Self {
        let is_passed_on = |item: &Value, effect: &Value| {
            let is_a_rider = items(&item["flags"]["dnd5e"]["riders"]["effect"]).contains(&effect["_id"]);
            effect["transfer"] == true && effect["type"] != "enchantment" && !is_a_rider
        };
        let in_use = items(&actor["items"]).iter().filter(|item| !is_stowed(item) && !lacks_attunement(item));
        let from_items: Vec<_> =
            in_use.flat_map(|item| items(&item["effects"]).iter().filter(move |it| is_passed_on(item, it))).collect();
        // Early versions copied an item's effects to the actor. A spell's is not part of the sheet.
        let is_a_copy = |own: &&Value| {
            let item = items(&actor["items"])
                .iter()
                .find(|item| item["_id"].as_str().zip(own["origin"].as_str()).is_some_and(|(id, it)| it.ends_with(id)));
            item.is_some_and(|item| items(&item["effects"]).iter().any(|effect| is_passed_on(item, effect)))
        };
        let is_timed =
            |own: &&Value| ["seconds", "rounds", "turns"].iter().any(|unit| number(&own["duration"][unit]) > Some(0));
        Self::among(items(&actor["effects"]).iter().filter(|own| !is_a_copy(own) && !is_timed(own)).chain(from_items))
    }

    pub fn among(effects: impl Iterator<Item = &'a Value>) -> Self {
        let change = |change: &'a Value| {
            let numbered = number(&change["mode"]).and_then(|mode| MODES.get(usize::try_from(mode - 1).ok()?));
            let (_, mode) = numbered.or(MODES.iter().find(|(name, _)| change["type"] == *name))?;
            let value = change["value"].as_str().map_or_else(|| change["value"].to_string(), String::from);
            let key = change["key"].as_str()?;
            Some(Change { key: key.strip_prefix("system.").or(key.strip_prefix("data."))?, mode: *mode, value })
        };
        let lists = effects
            .filter(|effect| effect["disabled"] != true)
            .flat_map(|effect| [&effect["changes"], &effect["system"]["changes"]]);
        let mut changes: Vec<_> = lists.flat_map(items).filter_map(change).collect();
        changes.sort_by_key(|change| change.mode);
        Self(changes)
    }

    fn to(&self, key: &str) -> impl Iterator<Item = &Change<'a>> {
        self.0.iter().filter(move |change| change.key == key)
    }

    /// A number after every change to it. None if `work_out` cannot read one of them.
    pub fn number(&self, key: &str, own: i32, work_out: impl Fn(&str) -> Option<i32>) -> Option<i32> {
        self.to(key).try_fold(own, |number, change| {
            let by = work_out(&change.value)?;
            Some(match change.mode {
                Mode::Multiply => number.saturating_mul(by),
                Mode::Add => number.saturating_add(by),
                Mode::Downgrade => number.min(by),
                Mode::Upgrade => number.max(by),
                Mode::Override => by,
            })
        })
    }

    /// The last text that is put in place of a key's own.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.to(key).filter(|change| change.mode == Mode::Override).last().map(|change| change.value.as_str())
    }

    pub fn added_to(&self, key: &str) -> Vec<String> {
        self.to(key)
            .filter(|change| change.mode == Mode::Add)
            .map(|change| change.value.trim_matches('"').into())
            .collect()
    }
}

/// The enchantments that are on an item, as against those that it can give.
pub fn enchantments(item: &Value) -> impl Iterator<Item = &Value> {
    let is_applied = |effect: &&Value| {
        effect["origin"]
            .as_str()
            .is_some_and(|origin| !origin.is_empty() && item["_id"].as_str().is_none_or(|id| !origin.ends_with(id)))
    };
    items(&item["effects"])
        .iter()
        .filter(|effect| effect["type"] == "enchantment" && effect["disabled"] != true)
        .filter(is_applied)
}

fn is_stowed(item: &Value) -> bool {
    let is_held = ["rod", "trinket", "wand"].iter().any(|kind| system(item)["type"]["value"] == *kind);
    system(item)["equipped"] == false && (item["type"] != "consumable" || is_held)
}

pub fn lacks_attunement(item: &Value) -> bool {
    let own = system(item);
    let needs_it =
        own["attunement"] == "required" || Effects::among(enchantments(item)).text("attunement") == Some("required");
    // Early versions had one number: 1 for needed, 2 for attuned.
    number(&own["attunement"]) == Some(1) || (needs_it && own["attuned"] != true)
}
