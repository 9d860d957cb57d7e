//! Sides typed on the command line: `3 ogre, wolf`.

use indexmap::IndexMap;

use super::{
    catalog::Catalog,
    library::Shelf,
    source::{Node, Outcome, Value},
};
use crate::{
    rules::Kind,
    text::{plain, slug},
};

/// The scenario file that two lineups stand for.
pub(super) fn scenario_text(party: &str, foes: &str) -> String {
    side_text("party", party) + &side_text("foes", foes)
}

pub(super) fn side_text(side: &str, lineup: &str) -> String {
    format!("[side.{side}]\nmembers = {}\n", members(lineup))
}

/// Names a file's one side `own`, and adds the side in `opponents`. The party comes first.
pub(super) fn join(file: &mut Node, own: &str, opponents: Node, catalog: &mut Catalog) -> Outcome<()> {
    let sides = file.get("side").cloned().unwrap_or(Node::empty_table(file.origin));
    let mut written = sides.table()?.entries().map(|(_, side)| side);
    let side = match (written.next(), written.next()) {
        (None, _) => Node::with_entry("members", cast_of(file, own == "party", catalog)?),
        (Some(only), None) => only.node.clone(),
        (_, Some(second)) => {
            let advice = "this file has two sides already; change one with --set side.NAME.members.ID=COUNT";
            return Err(second.key_origin.problem(advice));
        }
    };
    let mut both = [Node::with_entry(own, side), opponents.get("side").expect("a lineup is a side").clone()];
    both.sort_by_key(|side| side.get("party").is_none());
    let [mut first, second] = both;
    first.merge(second);
    file.table_mut()?.set("side", first);
    Ok(())
}

/// One of each hero, or else of each monster, that a file defines; failing that, of those that its includes do.
/// A hero is a `pc`, or has neither a `kind` nor a `cr`.
fn cast_of(file: &Node, wants_heroes: bool, catalog: &mut Catalog) -> Outcome<Node> {
    let (mut own, mut included) = (Node::empty_table(file.origin), Node::empty_table(file.origin));
    for (id, origin) in catalog.defined(Shelf::Creatures) {
        let creature = catalog.find(Shelf::Creatures, &id, origin)?;
        let kind: Option<Kind> = creature.get("kind").map(Node::read).transpose()?;
        let is_a_hero = kind.map_or(creature.get("cr").is_none(), |kind| kind == Kind::Pc);
        let is_a_monster = kind.map_or(creature.get("level").is_none(), |kind| kind == Kind::Npc);
        if (wants_heroes && is_a_hero) || (!wants_heroes && is_a_monster) {
            let cast = if origin.source == file.origin.source { &mut own } else { &mut included };
            cast.table_mut()?.set(&id, Node::new(Value::Whole(1), origin));
        }
    }
    let cast = [own, included].into_iter().find(|cast| cast.table().is_ok_and(|cast| cast.keys().next().is_some()));
    let wanted = if wants_heroes { "a hero, which is a creature without a `cr`" } else { "a monster" };
    cast.ok_or_else(|| file.origin.problem(format!("this file needs a side, or {wanted}")))
}

fn members(lineup: &str) -> toml::Value {
    let mut counts = IndexMap::<String, i64>::new();
    for entry in plain(lineup).replace('×', "x").split([',', ';', '+']).map(str::trim).filter(|entry| !entry.is_empty())
    {
        let before = entry
            .split_once(' ')
            .map(|(count, name)| (count.trim_end_matches('x'), name.trim_start().trim_start_matches("x ")));
        let after = entry.rsplit_once(" x").map(|(name, count)| (count.trim(), name));
        let counted = [before, after].into_iter().flatten().find_map(|(count, name)| Some((count.parse().ok()?, name)));
        let (count, name) = counted.unwrap_or((1, entry));
        let total = counts.entry(slug(name)).or_default();
        *total = total.saturating_add(count);
    }
    toml::Value::Table(counts.into_iter().map(|(name, count)| (name, count.into())).collect())
}
