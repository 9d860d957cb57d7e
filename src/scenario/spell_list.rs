//! Keeps a creature's actions in step with its spells, when a user changes either.

use super::source::{NAMED_LISTS, Node, Origin, Outcome, Problem, Value};
use crate::text::{quoted, quoted_list, slug};

/// Brings back what `after` names afresh, though `before` had removed it. Then removes the inherited entries that
/// adjust or cast a spell that is no longer in its list. The warning names those that have names of their own.
pub(super) fn follow(before: &Node, after: &mut Node) -> Outcome<Option<Problem>> {
    revive(before, after)?;
    let kept: Vec<_> = listed_spells(after).into_iter().map(|(spell, _)| spell).collect();
    let given_up: Vec<_> = known_spells(before).into_iter().filter(|spell| !kept.contains(spell)).collect();
    let (here, removed, mut gone) = (after.origin, removed_names(after), Vec::new());
    for entry in after.get_mut("action").into_iter().flat_map(Node::items_mut).filter(|entry| !entry.is_removed()) {
        let cast = entry.get("cast").and_then(|cast| cast.read::<String>().ok());
        let Some(spell) = cast.as_deref().map(slug).or(entry.name()).filter(|spell| given_up.contains(spell)) else {
            continue;
        };
        if before.list("action").iter().any(|old| old.origin == entry.origin && old.name() == entry.name()) {
            gone.extend(entry.written_name().filter(|name| slug(name) != spell));
            entry.table_mut()?.set("remove", Node::new(Value::Flag(true), here));
        } else if cast.is_none() && !removed.contains(&spell) {
            let advice =
                format!("this adjusts {}, which is no longer in `spells`; list it, or `cast` it here", quoted(&spell));
            return Err(entry.origin.problem(advice));
        }
    }
    Ok((!gone.is_empty())
        .then(|| here.problem(format!("left out with the spells that they cast: {}", quoted_list(&gone)))))
}

fn listed_spells(creature: &Node) -> Vec<(String, Origin)> {
    let spells = creature.get("spells").and_then(|spells| spells.clone().settled(true).ok());
    let named = |spell: &Node| Some((slug(&spell.read::<String>().ok()?), spell.origin));
    spells.iter().flat_map(Node::items).filter_map(named).collect()
}

fn removed_names(creature: &Node) -> Vec<String> {
    creature.list("action").iter().filter(|entry| entry.is_removed()).filter_map(Node::name).collect()
}

fn known_spells(creature: &Node) -> Vec<String> {
    let removed = removed_names(creature);
    listed_spells(creature).into_iter().map(|(spell, _)| spell).filter(|spell| !removed.contains(spell)).collect()
}

/// A hero that has outgrown Sleep still has an entry that removes it, which must not swallow a user's own Sleep.
fn revive(before: &Node, after: &mut Node) -> Outcome<()> {
    let listed_before = listed_spells(before);
    let mut listed_afresh = listed_spells(after);
    listed_afresh.retain(|spell| !listed_before.contains(spell));
    let removal = |entry: &Node| entry.get("remove").map(|remove| remove.origin);
    for list in NAMED_LISTS {
        for old in before.list(list).iter().filter(|old| old.is_removed()) {
            let name = old.name();
            let mut entries = after.get_mut(list).into_iter().flat_map(Node::items_mut);
            let Some(entry) = entries.find(|entry| removal(entry) == removal(old) && entry.name() == name) else {
                continue;
            };
            if entry.origin != old.origin || listed_afresh.iter().any(|(spell, _)| Some(spell) == name.as_ref()) {
                entry.table_mut()?.remove("remove");
            }
        }
    }
    Ok(())
}
