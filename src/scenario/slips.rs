//! A misspelt name makes a new entry where it was meant to change an inherited one. This catches that.

use super::{
    Cost,
    formula::mentions,
    library::Shelf,
    source::{NAMED_LISTS, Node, Outcome, Problem},
    spec::has_effect,
    steps,
};
use crate::text::{is_part, is_slip, nearest, quoted, slug, unknown};

/// Something that a definition inherits by name.
struct Inherited<'a> {
    name: String,
    /// None for a listed spell.
    entry: Option<&'a Node>,
}

/// Checks what `after` has that `before` had not, and returns the warnings. `to_come` are the later levels of a
/// class, for whose actions a removed entry may hold a place.
pub(super) fn check(before: &Node, after: &Node, to_come: &[&Node]) -> Outcome<Vec<Problem>> {
    let mut warnings = Vec::new();
    for list in NAMED_LISTS {
        let mut inherited = named_in(before, list);
        inherited.extend(named_in(after, list).into_iter().filter(|each| each.entry.is_none()));
        let known: Vec<_> = inherited.iter().map(|each| slug(&each.name)).collect();
        for entry in after.list(list).iter().filter(|entry| !entry.origin.is_built_in()) {
            let Some(name) = entry.written_name().filter(|name| !known.contains(&slug(name))) else { continue };
            if !entry.is_removed() {
                warnings.extend(check_entry(list, &name, entry, &inherited, after)?);
            } else if !to_come
                .iter()
                .flat_map(|level| named_in(level, list))
                .any(|later| slug(&later.name) == slug(&name))
            {
                let present = inherited.iter().filter(|each| !each.entry.is_some_and(Node::is_removed));
                let message = unknown(&format!("{list} to remove"), &name, present.map(|each| &each.name));
                return Err(entry.origin.problem(message));
            }
        }
    }
    check_numbers(before, after, to_come)?;
    Ok(warnings)
}

fn named_in<'a>(definition: &'a Node, list: &str) -> Vec<Inherited<'a>> {
    let spells = ["spells", "prepared"].into_iter().flat_map(|key| definition.list(key)).filter(|_| list == "action");
    let spells = spells.filter_map(|spell| Some(Inherited { name: spell.read().ok()?, entry: None }));
    let entries = definition.list(list).iter();
    spells
        .chain(entries.filter_map(|entry| Some(Inherited { name: entry.written_name()?, entry: Some(entry) })))
        .collect()
}

fn check_entry(
    list: &str,
    name: &str,
    entry: &Node,
    inherited: &[Inherited],
    after: &Node,
) -> Outcome<Option<Problem>> {
    // A follow-up is often named after its action, as in `Bite Venom`. Something uses it, or it has a cost of its own.
    let cost = entry.get("cost").and_then(|cost| cost.read::<Cost>().ok());
    let is_a_follow_up = cost.is_some_and(|cost| !matches!(cost, Cost::Action | Cost::Part) || is_used(name, after));
    let is_near = |other: &str| is_slip(name, other) || (is_part(name, other) && !is_a_follow_up);
    let near = nearest(name, inherited.iter().map(|each| each.name.as_str()).filter(|other| is_near(other)));
    let Some(meant) = inherited.iter().find(|each| Some(each.name.as_str()) == near) else { return Ok(None) };
    let (new, old) = (quoted(name), quoted(&meant.name));
    if let Some(lack) = lack(list, entry, meant.entry)? {
        return Err(entry.origin.problem(format!("{new} is a new {list} and {lack}; did you mean to change {old}?")));
    }
    let unnumbered = |name: &str| slug(&name.replace(|letter: char| letter.is_ascii_digit(), " "));
    let is_removed = after.list(list).iter().any(|each| each.is_removed() && each.name() == Some(slug(&meant.name)));
    // Fire Bolt is no slip for Fireball.
    let is_a_spell = entry.get("cast").is_some() || Shelf::Spells.text(&slug(name)).is_some();
    let is_deliberate = is_a_spell || is_removed || unnumbered(name) == unnumbered(&meant.name);
    // Short names are often a letter apart: Rage and Rake.
    let is_suspect = !is_deliberate && is_slip(name, &meant.name) && name.chars().count() > 5;
    Ok(is_suspect
        .then(|| entry.origin.problem(format!("{new} is a new {list} beside {old}; did you mean to change that?"))))
}

/// Whether a `use` in a definition names an action.
fn is_used(name: &str, definition: &Node) -> bool {
    let descendants = definition.descendants();
    let uses = descendants.iter().filter_map(|node| node.get("use")).flat_map(Node::descendants);
    uses.filter_map(|step| step.read::<String>().ok()).any(|step| steps::names_in(&step).any(|each| each == slug(name)))
}

/// Why a new entry cannot stand on its own, beside the inherited one that it resembles.
fn lack(list: &str, entry: &Node, like: Option<&Node>) -> Outcome<Option<String>> {
    let has = |key: &&str| entry.get(key).is_some();
    if !has_effect(entry.table()?.keys()) {
        return Ok(Some("does nothing on its own".into()));
    }
    let is_for_friends = entry.get("on").and_then(|on| on.read::<String>().ok()).is_some_and(|on| slug(&on) != "enemy");
    let (frame, is_whole): (&[&str], _) = match list {
        "trait" => (&["when", "aura"], false),
        "spell-feature" => (&["for"], false),
        _ => {
            let is_whole = is_for_friends || ["cast", "use", "attack", "save", "trigger"].iter().any(has);
            (&["cast", "use", "attack", "save", "trigger", "on"], is_whole)
        }
    };
    let missing = frame.iter().find(|key| !is_whole && !has(key) && like.is_none_or(|like| like.get(key).is_some()));
    Ok(missing.map(|key| format!("has no `{key}`")))
}

/// A new pool or value that nothing uses, and that is nearly an inherited one.
fn check_numbers(before: &Node, after: &Node, to_come: &[&Node]) -> Outcome<()> {
    for (table, what) in [("pools", "pool"), ("values", "value")] {
        let (Some(old), Some(new)) = (before.get(table), after.get(table)) else { continue };
        for (name, entry) in new.table()?.entries().filter(|(name, _)| old.get(name).is_none()) {
            let names_it = |node: &&Node| {
                ["spend", "restore"].iter().any(|key| node.get(key).is_some_and(|amounts| amounts.get(name).is_some()))
                    || node
                        .get("heal_from")
                        .is_some_and(|pool| pool.read().is_ok_and(|pool: String| slug(&pool) == name))
            };
            let uses =
                |node: &&Node| mentions(node, &name.replace('-', "_")) || node.descendants().iter().any(names_it);
            if let Some(meant) = old.table()?.keys().find(|other| is_slip(name, other))
                && !entry.key_origin.is_built_in()
                && !to_come.iter().chain([&after]).any(uses)
            {
                let message =
                    format!("nothing uses the new {what} {}; did you mean {}?", quoted(&entry.key), quoted(meant));
                return Err(entry.key_origin.problem(message));
            }
        }
    }
    Ok(())
}
