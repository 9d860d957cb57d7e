//! `--set PATH=VALUE`.

use super::{
    catalog::shelf_of,
    library::Shelf,
    source::{Node, Origin, Outcome, Value},
};
use crate::text::{quoted, slug, unknown};

const MAX_PATH_KEYS: usize = 32;

#[derive(Clone, Debug)]
pub(super) struct Override {
    path: Vec<String>,
    value: Node,
    pub origin: Origin,
}

impl Override {
    pub fn new(path: &str, value: &str, origin: Origin) -> Outcome<Self> {
        let path: Vec<String> = path.split('.').map(|key| key.trim().trim_matches('"').to_owned()).collect();
        let well_formed = path.len() <= MAX_PATH_KEYS && path.iter().all(|key| !key.is_empty());
        origin.require(well_formed, "a path is keys with dots between them, such as `side.foes.members.ogre`")?;
        let first = slug(&path[0]);
        let reaches_a_key = shelf_of(&first).is_none() || path.len() > 2;
        origin.require(reaches_a_key, "name one key of the definition, as in `creature.ogre.hp`")?;
        let rewires = first == "include" || (shelf_of(&first).is_some() && slug(&path[2]) == "extends");
        origin.require(!rewires, "`include` and `extends` can be changed only in a file")?;
        Ok(Self { path, value: Node::parse_value(value.trim(), origin)?, origin })
    }

    /// The creature, class, spell or condition that this changes, if it changes one.
    pub fn definition(&self) -> Option<(Shelf, &str)> {
        shelf_of(&slug(&self.path[0])).map(|shelf| (shelf, self.path[1].as_str()))
    }

    pub fn apply_to_scenario(&self, root: &mut Node) -> Outcome<()> {
        if let [first, side, _, ..] = &self.path[..]
            && slug(first) == "side"
            && let Some(sides) = root.get("side")
            && sides.get(side).is_none()
        {
            return Err(self.origin.problem(unknown("side", side, sides.table()?.keys())));
        }
        self.apply(root, &self.path)
    }

    pub fn apply_to_definition(&self, definition: &mut Node) -> Outcome<()> {
        if let [_, _, list, name, ..] = &self.path[..]
            && slug(list) == "action"
        {
            self.give_listed_spell_an_entry(definition, name)?;
        }
        self.apply(definition, &self.path[2..])
    }

    /// A spell that is only named in `spells` is an action too.
    fn give_listed_spell_an_entry(&self, creature: &mut Node, name: &str) -> Outcome<()> {
        let spells: Vec<String> = creature.get("spells").map(Node::read).transpose()?.unwrap_or_default();
        if spells.iter().any(|spell| slug(spell) == slug(name)) {
            let entry = Node::with_entry("name", Node::new(Value::Text(name.into()), self.origin));
            creature
                .table_mut()?
                .get_or("action", Node::new(Value::List(Vec::new()), self.origin))
                .merge_by_name(entry);
        }
        Ok(())
    }

    fn apply(&self, node: &mut Node, path: &[String]) -> Outcome<()> {
        let Some((key, rest)) = path.split_first() else {
            *node = self.value.clone();
            return Ok(());
        };
        match &mut node.value {
            Value::Table(table) => {
                let is_list =
                    matches!(slug(key).as_str(), "action" | "trait" | "spell-feature" | "stage" | "rider" | "inflict");
                let child = table.get_or(
                    key,
                    Node::new(
                        if is_list { Value::List(Vec::new()) } else { Value::Table(Default::default()) },
                        self.origin,
                    ),
                );
                if is_list {
                    child.items_mut();
                }
                self.apply(child, rest)
            }
            Value::List(items) => {
                let named = items.iter().position(|item| item.name() == Some(slug(key)));
                match named.or_else(|| key.parse().ok().filter(|index| *index < items.len())) {
                    Some(index) => self.apply(&mut items[index], rest),
                    None if key.parse::<usize>().is_ok() => {
                        Err(self.origin.problem(format!("the list has {} entries, counted from 0", items.len())))
                    }
                    None => Err(self.origin.problem(unknown("name", key, items.iter().filter_map(Node::name)))),
                }
            }
            _ => Err(self.origin.problem(format!("there is no {} inside a plain value", quoted(key)))),
        }
    }
}
