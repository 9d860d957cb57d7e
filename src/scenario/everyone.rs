//! A side's `everyone`: creature keys that are laid over each of its members.

use std::collections::HashMap;

use super::{
    catalog::Catalog,
    source::{Entry, Node, Outcome, Value},
};
use crate::text::slug;

/// The lists that a member keeps its own entries of.
const ADDED_UP: [&str; 7] = ["spells", "immune", "resist", "vulnerable", "heals_from", "unmodelled", "drawbacks"];

/// Takes each side's `everyone` out of a scenario, by the slug of the side. They are read with each member.
pub(super) fn take_all(scenario: &mut Node) -> HashMap<String, Node> {
    let sides = scenario.get_mut("side").and_then(|sides| sides.table_mut().ok()).into_iter();
    let take = |side: &mut Entry| Some((slug(&side.key), side.node.table_mut().ok()?.remove("everyone")?));
    sides.flat_map(|sides| sides.entries_mut()).filter_map(take).collect()
}

/// What the creatures that a side summons or turns into get of its `everyone`, if anything.
pub(super) fn shared_with_summons(everyone: &Node) -> Option<Node> {
    let mut shared = Node::empty_table(everyone.origin);
    for key in ["trait", "rider"] {
        if let Some(value) = everyone.get(key) {
            shared.table_mut().ok()?.set(key, value.clone());
        }
    }
    (everyone.get("trait").or(everyone.get("rider"))).map(|_| shared)
}

pub(super) fn lay_over(catalog: &mut Catalog, member: &mut Node, mut everyone: Node) -> Outcome<()> {
    let here = everyone.origin;
    let keys = everyone.table_mut()?;
    here.require(keys.get("extends").is_none(), "`everyone` changes each member, so it takes no `extends`")?;
    if let Some(riders) = keys.remove("rider") {
        let word = |word: &str| Node::new(Value::Text(word.into()), here);
        let mut on_each_hit = Node::with_entry("rider", riders);
        on_each_hit.table_mut()?.set("name", word("Rider on each hit"));
        on_each_hit.table_mut()?.set("trigger", word("hit"));
        keys.get_or("action", Node::new(Value::List(Vec::new()), here)).items_mut().push(on_each_hit);
    }
    for key in ADDED_UP {
        let is_written_out = |list: &&mut Node| !matches!(list.value, Value::Changed(_));
        if let (Some(own), Some(more)) = (member.get(key), keys.get_mut(key).filter(is_written_out)) {
            more.items_mut().splice(..0, own.clone().settled(true)?.items().iter().cloned());
        }
    }
    catalog.adjust(member, here, |member| {
        member.merge(everyone);
        Ok(())
    })
}
