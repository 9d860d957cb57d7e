//! From the names on a sheet to ids in the library.

use serde_json::Value;

use crate::{
    import::table::items,
    scenario::library::{self, Shelf},
    text::slug,
};

/// A name is no place for rule text.
const MAX_LENGTH: usize = 60;
/// What SRD 5.1 calls things that SRD 5.2 has under another name.
const RENAMED: [(&str, &str); 6] = [
    ("school-of-evocation", "evoker"),
    ("hill-dwarf", "dwarf"),
    ("lightfoot-halfling", "halfling"),
    ("feeblemind", "befuddlement"),
    ("branding-smite", "shining-smite"),
    ("stone-of-good-luck-luckstone", "stone-of-good-luck"),
];

pub fn of(name: &Value) -> String {
    name.as_str().unwrap_or_default().trim().chars().take(MAX_LENGTH).collect()
}

fn renamed(name: &str) -> &str {
    RENAMED.iter().find(|(old, _)| *old == slug(name)).map_or(name, |(_, new)| new)
}

/// A part as a build writes it. A remark in brackets, such as the book that it is from, may be passed over.
pub fn part(shelf: Shelf, name: &str) -> Option<String> {
    let bare = name.split('(').next().unwrap_or(name);
    let after_the_colon = bare.split_once(':').map(|(_, option)| option);
    let names = [name, bare].into_iter().chain(after_the_colon.filter(|_| shelf == Shelf::Feats));
    names.map(renamed).find_map(|name| library::recognize(shelf, name))
}

/// A part with the first choice that it offers among `hints`.
pub fn with_choice(shelf: Shelf, id: &str, hints: &[String]) -> Option<String> {
    let words = hints.iter().flat_map(|hint| {
        slug(&hint.replace("'s", "").replace("’s", "")).split('-').map(String::from).collect::<Vec<_>>()
    });
    let offered = definition(shelf, id);
    let offers = |word: &String| {
        offered["option"].get(word).is_some()
            || offered["choices"].as_array().is_some_and(|all| all.contains(&word.as_str().into()))
    };
    words.into_iter().find(offers).map(|choice| format!("{id} ({choice})"))
}

/// A part with the option that gives most of these spells, if one gives several.
pub fn with_spells(shelf: Shelf, id: &str, spells: &[String]) -> Option<String> {
    let shared = |option: &Value| {
        let levels = option["level"].as_object().into_iter().flat_map(|levels| levels.values());
        levels.flat_map(|level| items(&level["spells"])).filter(|given| spells.iter().any(|it| *given == it)).count()
    };
    let offered = definition(shelf, id);
    let (choice, option) = offered["option"].as_object()?.iter().max_by_key(|(_, option)| shared(option))?;
    (shared(option) > 1).then(|| format!("{id} ({choice})"))
}

/// The keys of a built-in part, or null.
pub fn definition(shelf: Shelf, id: &str) -> Value {
    let file = shelf.text(id).and_then(|text| toml::from_str::<Value>(text).ok());
    file.map(|mut file| file[shelf.key()][id].take()).unwrap_or_default()
}

/// A plain weapon or armor, from `Crossbow, Light`, `lightcrossbow` or `studded`.
pub fn plain_item(name: &str) -> Option<String> {
    let turned: Vec<_> = name.rsplit(',').collect();
    let letters = slug(&turned.join(" ")).trim_end_matches("-armor").replace('-', "");
    let is_it = |id: &&str| id.replace('-', "") == letters || id.strip_suffix("-leather") == Some(&letters);
    Shelf::Items.ids().into_iter().find(is_it).filter(|id| is_plain(id)).map(String::from)
}

/// Whether an item is a weapon or armor with nothing magical about it.
pub fn is_plain(id: &str) -> bool {
    let item = definition(Shelf::Items, id);
    item["base"].is_null() && (item["weapon"].is_object() || item["armor"].is_object())
}

pub fn is_a_weapon(id: &str) -> bool {
    definition(Shelf::Items, id)["weapon"].is_object()
}

/// The id of a spell of the SRD, which leaves out the name of a spell's inventor.
pub fn spell(name: &str) -> Option<String> {
    let name = renamed(name.split('(').next().unwrap_or(name));
    let unowned = name.split_once("'s ").or(name.split_once("’s ")).map(|(_, rest)| rest);
    let ids = [name].into_iter().chain(unowned).map(slug);
    ids.into_iter().find(|id| Shelf::Spells.text(id).is_some() || library::is_an_srd_spell(id))
}
