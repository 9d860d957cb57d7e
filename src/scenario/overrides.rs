//! `--set PATH=VALUE`, and its forms with `+=`, `-=` and `*=`.

use super::{
    catalog::shelf_of,
    defaults::{default_at, is_a_total},
    library::Shelf,
    source::{Change, LEGEND, NAMED_LISTS, Node, Operator, Origin, Outcome, Problem, Value},
};
use crate::text::{folded, plain, quoted, slug, unknown};

const MAX_PATH_KEYS: usize = 32;

#[derive(Clone, Debug)]
pub(super) struct Override {
    path: Vec<Key>,
    operator: Option<Operator>,
    value: Node,
    /// The whole of it, as typed.
    pub text: String,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
struct Key {
    typed: String,
    slug: String,
    /// Its marks that are neither letters nor separators. Only a name that is written with them may have any.
    marks: Vec<char>,
}

impl Key {
    fn new(typed: &str, defined: &[String]) -> Self {
        let typed = typed.trim().trim_matches('"');
        let spelt = plain(&folded(typed));
        let is_separator = |letter: char| matches!(letter, ' ' | '-' | '_');
        let is_mark = |letter: &char| !letter.is_alphanumeric() && !is_separator(*letter) && !"'’".contains(*letter);
        let ends = [spelt.chars().next(), spelt.chars().next_back()].into_iter().flatten();
        let marks = spelt.chars().filter(is_mark).chain(ends.filter(|end| is_separator(*end))).collect();
        let mut key = Self { typed: typed.into(), slug: slug(typed), marks };
        if defined.iter().any(|id| slug(id) == key.slug && key.stray_mark(id).is_none()) {
            key.marks.clear();
        }
        key
    }

    fn stray_mark(&self, written: &str) -> Option<char> {
        self.marks.iter().copied().find(|mark| !plain(&folded(written)).contains(*mark))
    }
}

impl Override {
    /// `path` ends with the operator's sign, if there is one. `defined` are the ids that the files define.
    pub fn new(path: &str, value: &str, defined: &[String], origin: Origin) -> Outcome<Self> {
        let (text, path) = (format!("{path}={value}"), path.trim_end());
        let operator = match path.chars().next_back() {
            Some('+') => Some(Operator::Add),
            Some('-' | '−' | '–') => Some(Operator::Subtract),
            Some('*' | '×') => Some(Operator::Multiply),
            _ => None,
        };
        let mut letters = path.chars();
        operator.and_then(|_| letters.next_back());
        let path: Vec<_> =
            letters.as_str().split('.').take(MAX_PATH_KEYS + 1).map(|key| Key::new(key, defined)).collect();
        let well_formed = path.len() <= MAX_PATH_KEYS && path.iter().all(|key| !key.typed.is_empty());
        origin.require(well_formed, "a path is keys with dots between them, such as `side.foes.members.ogre`")?;
        let change = Self { path, operator, value: Node::parse_value(value.trim(), origin)?, text, origin };

        let (path, in_a_definition) = (&change.path, shelf_of(&change.path[0].slug).is_some());
        path.iter().take(1 + usize::from(in_a_definition)).try_for_each(|key| change.check_spelling(key, ""))?;
        origin
            .require(!in_a_definition || path.len() > 2, "name one key of the definition, as in `creature.ogre.hp`")?;
        let rewires = path[0].slug == "include" || (in_a_definition && path[2].slug == "extends");
        origin.require(!rewires, "`include` and `extends` can be changed only in a file")?;
        let is_reversed = operator.is_none() && value.trim_start().starts_with('+') && is_a_total(&change.keys());
        origin.require(!is_reversed, "write `+=` to add to this, or leave out the `+` to replace it")?;
        Ok(change)
    }

    fn keys(&self) -> Vec<&str> {
        self.path.iter().map(|key| key.slug.as_str()).collect()
    }

    /// The creature, class, spell or condition that this changes, if it changes one.
    pub fn definition(&self) -> Option<(Shelf, &str)> {
        shelf_of(&self.path[0].slug).map(|shelf| (shelf, self.path[1].typed.as_str()))
    }

    /// The key of a definition that this changes.
    pub fn key_of_definition(&self) -> &str {
        &self.path[2].slug
    }

    /// Whether it changes the definition with this slug.
    pub fn is_of(&self, shelf: Shelf, id: &str) -> bool {
        self.path[0].slug == shelf.key() && self.path[1].slug == id
    }

    pub fn apply_to_scenario(&self, root: &mut Node) -> Outcome<()> {
        if let [first, side, _, ..] = &self.path[..]
            && first.slug == "side"
            && let Some(sides) = root.get("side")
            && sides.get(&side.slug).is_none()
        {
            return Err(self.origin.problem(unknown("side", &side.typed, sides.table()?.keys())));
        }
        self.apply(root, &self.path)
    }

    pub fn apply_to_definition(&self, definition: &mut Node) -> Outcome<()> {
        if let [_, _, list, name, ..] = &self.path[..]
            && list.slug == "action"
        {
            self.give_listed_spell_an_entry(definition, name)?;
        }
        self.apply(definition, &self.path[2..])
    }

    /// A spell that is only named in `spells` is an action too.
    fn give_listed_spell_an_entry(&self, creature: &mut Node, name: &Key) -> Outcome<()> {
        let spells: Vec<String> = creature.get("spells").map(Node::read).transpose()?.unwrap_or_default();
        if let Some(spell) = spells.into_iter().find(|spell| slug(spell) == name.slug) {
            let entry = Node::with_entry("name", Node::new(Value::Text(spell), self.origin));
            creature
                .table_mut()?
                .get_or("action", Node::new(Value::List(Vec::new()), self.origin))
                .merge_by_name(entry);
        }
        Ok(())
    }

    fn check_spelling(&self, key: &Key, written: &str) -> Outcome<()> {
        let Some(mark) = key.stray_mark(written) else { return Ok(()) };
        Err(self.origin.problem(format!(
            "stray {} in {}; a path is keys with dots between them, and then `=`, `+=`, `-=` or `*=`",
            quoted(&mark.to_string()),
            quoted(&key.typed)
        )))
    }

    fn apply(&self, node: &mut Node, path: &[Key]) -> Outcome<()> {
        let Some((key, rest)) = path.split_first() else { return self.replace(node, true) };
        if node.origin.is_built_in() {
            node.origin = self.origin;
        }
        match &mut node.value {
            Value::Table(table) => {
                self.check_spelling(key, table.entry(&key.slug).map_or("", |entry| &entry.key))?;
                let is_given = table.get(&key.slug).is_some();
                let is_named = NAMED_LISTS.contains(&key.slug.as_str());
                let is_list = is_named || matches!(key.slug.as_str(), "stage" | "rider" | "inflict");
                let empty = if is_list { Value::List(Vec::new()) } else { Value::Table(Default::default()) };
                let child = table.get_or(&key.typed, Node::new(empty, self.origin));
                if is_list {
                    child.items_mut();
                }
                match (rest, self.operator) {
                    ([], Some(operator)) if is_named => self.change_named_entries(child, operator),
                    ([], _) => self.replace(child, is_given),
                    ([symbol, rest @ ..], _) if key.slug == LEGEND => {
                        self.apply(child.table_mut()?.symbol_or(&symbol.typed, Node::empty_table(self.origin)), rest)
                    }
                    _ => self.apply(child, rest),
                }
            }
            Value::List(items) => {
                let named = items.iter().position(|item| item.name().as_ref() == Some(&key.slug));
                let index = named.or_else(|| key.typed.parse().ok().filter(|index| *index < items.len()));
                let item = index.ok_or_else(|| self.no_such_entry(key, items)).map(|index| &mut items[index])?;
                self.check_spelling(key, &item.written_name().unwrap_or_default())?;
                if item.is_removed() && rest.first().is_some_and(|next| next.slug != "remove") {
                    let advice = format!("{} has been removed; set its `remove=false` first", quoted(&key.typed));
                    return Err(self.origin.problem(advice));
                }
                self.apply(item, rest)
            }
            _ => Err(self.origin.problem(format!("there is no {} inside a plain value", quoted(&key.typed)))),
        }
    }

    fn no_such_entry(&self, key: &Key, items: &[Node]) -> Problem {
        self.origin.problem(match key.typed.parse::<usize>() {
            Ok(_) => format!("the list has {} entries, counted from 0", items.len()),
            Err(_) => unknown("name", &key.typed, items.iter().filter_map(Node::name)),
        })
    }

    fn replace(&self, node: &mut Node, is_given: bool) -> Outcome<()> {
        let Some(operator) = self.operator else {
            *node = self.value.clone();
            return Ok(());
        };
        let default = default_at(&self.keys()).map(|text| Node::new(Value::Text(text), self.origin));
        let change = Change { old: is_given.then(|| node.clone()), default, operator, by: self.value.clone() };
        // A list is changed at once, so that a later path can reach its entries.
        *node = match node.value {
            Value::List(_) if is_given => change.result(true)?,
            _ => Node::new(Value::Changed(Box::new(change)), self.origin),
        };
        Ok(())
    }

    /// Actions and traits come and go as they do under `extends`.
    fn change_named_entries(&self, list: &mut Node, operator: Operator) -> Outcome<()> {
        self.origin.require(operator != Operator::Multiply, "`*=` changes a number by a number")?;
        for item in self.value.items() {
            let mut entry = item.clone();
            if operator == Operator::Subtract {
                entry = Node::with_entry("name", entry);
                entry.table_mut()?.set("remove", Node::new(Value::Flag(true), self.origin));
            }
            list.merge_by_name(entry);
        }
        Ok(())
    }
}
