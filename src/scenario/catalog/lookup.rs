//! Finds a definition among a scenario's files and the library, with what it extends laid under it.

use std::{borrow::Cow, mem};

use super::Catalog;
use crate::{
    rules::Condition,
    scenario::{
        built_in_condition, character,
        class::{MAX_CLASS_LEVEL, hero},
        layer::Layer,
        library::Shelf,
        slips,
        source::{Node, Origin, Outcome},
        spell_list,
    },
    text::{Word, as_slug, quoted, slug, unknown},
};

const MAX_EXTENDS_DEPTH: usize = 32;

impl Catalog {
    /// The ids that the files define.
    pub fn defined(&self, shelf: Shelf) -> Vec<(String, Origin)> {
        let tables = self.files.iter().filter_map(|file| file.get(shelf.key())?.table().ok());
        tables.flat_map(|table| table.entries().map(|(_, entry)| (entry.key.clone(), entry.key_origin))).collect()
    }

    /// What a definition in the files extends.
    pub fn parent(&self, shelf: Shelf, id: &str) -> Option<String> {
        let file = &self.files[self.file_with(shelf, id, self.files.len())?];
        file.get(shelf.key())?.get(id)?.get("extends")?.read().ok()
    }

    pub fn has(&self, shelf: Shelf, id: &str) -> bool {
        self.file_with(shelf, id, self.files.len()).is_some() || shelf.file(&as_slug(id)).is_some()
    }

    /// Every id that could be meant, for suggestions.
    pub fn ids(&self, shelf: Shelf) -> Vec<String> {
        let mut ids: Vec<_> = self.defined(shelf).into_iter().map(|(id, _)| id).collect();
        ids.extend(shelf.ids().into_iter().chain(shelf.house_ids()).map(String::from));
        if shelf == Shelf::Creatures {
            let levels = |class: String| (1..=MAX_CLASS_LEVEL).map(move |level| format!("{class}-{level}"));
            ids.extend(self.ids(Shelf::Classes).into_iter().flat_map(levels));
        }
        ids
    }

    /// A definition, whole. `asked` is where it was named.
    pub fn find(&mut self, shelf: Shelf, id: &str, asked: Origin) -> Outcome<Node> {
        let (mut trail, mut layers) = (Vec::new(), Vec::new());
        let mut definition = self.find_below(shelf, id, self.files.len(), asked, &mut trail, &mut layers)?;
        let is_in_a_file = trail.last().is_some_and(|(_, file)| file.is_some());
        if shelf == Shelf::Creatures && definition.get("classes").is_some() {
            definition = character::build(self, definition, is_in_a_file, &mut layers)?;
        } else if is_in_a_file && !shelf.holds_parts() {
            let slips = slips::check(&Node::empty_table(definition.origin), &definition, &[])?;
            slips.into_iter().for_each(|slip| self.warn(slip));
        }
        for layer in layers {
            match shelf.holds_parts() {
                true => layer.apply(&mut definition)?,
                false => self.adjust(&mut definition, layer.origin(), |definition| layer.apply(definition))?,
            }
        }
        if !definition.origin.is_built_in() {
            let mut origins = definition.descendants().into_iter().map(|node| node.origin);
            let inherited = origins.find(|origin| origin.is_built_in()).unwrap_or_default();
            self.adjusted.push((inherited.source, definition.origin));
        }
        Ok(definition)
    }

    /// As [`find`](Self::find), without copying a built-in that is as it comes.
    pub fn peek(&mut self, shelf: Shelf, id: &str, asked: Origin) -> Outcome<Cow<'static, Node>> {
        let name = slug(id);
        let is_changed = self.file_with(shelf, id, self.files.len()).is_some()
            || self.overrides.iter().any(|it| it.is_of(shelf, &name));
        let tree = shelf.file(&name).filter(|_| !is_changed).map(|file| file.tree()).transpose()?;
        match tree
            .and_then(|tree| tree.get(shelf.key())?.get(&name))
            .filter(|it| it.get("extends").or(it.get("cast")).is_none())
        {
            Some(definition) => {
                self.consulted.push((shelf, name));
                Ok(Cow::Borrowed(definition))
            }
            None => self.find(shelf, id, asked).map(Cow::Owned),
        }
    }

    /// Whether a definition is `ancestor`, or extends it.
    pub fn descends_from(&self, shelf: Shelf, id: &str, ancestor: &str) -> bool {
        let line = std::iter::successors(Some(slug(id)), |id| self.parent(shelf, id).map(|parent| slug(&parent)));
        line.take(MAX_EXTENDS_DEPTH + 1).any(|id| id == ancestor)
    }

    fn file_with(&self, shelf: Shelf, id: &str, below: usize) -> Option<usize> {
        self.files[..below].iter().rposition(|file| file.get(shelf.key()).and_then(|all| all.get(id)).is_some())
    }

    /// The definition that all the others rest on. What is laid over it joins `layers`.
    fn find_below(
        &mut self,
        shelf: Shelf,
        id: &str,
        below: usize,
        asked: Origin,
        trail: &mut Vec<(String, Option<usize>)>,
        layers: &mut Vec<Layer>,
    ) -> Outcome<Node> {
        let (name, file) = (slug(id), self.file_with(shelf, id, below));
        if trail.contains(&(name.clone(), file)) {
            return Err(asked.problem(format!("{} extends itself in a cycle", quoted(id))));
        }
        let limit = format!("definitions extend each other deeper than the limit of {MAX_EXTENDS_DEPTH}");
        asked.require(trail.len() <= MAX_EXTENDS_DEPTH, &limit)?;
        trail.push((name.clone(), file));
        self.consulted.push((shelf, name.clone()));

        let mut node = match file {
            Some(file) => self.files[file].get(shelf.key()).and_then(|all| all.get(id)).cloned(),
            None => self.built_in(shelf, &name, asked)?,
        }
        .ok_or_else(|| match self.file_with(shelf, id, self.files.len()) {
            Some(_) => asked.problem(format!("{} extends itself in a cycle: nothing else has that id", quoted(id))),
            None => asked.problem(unknown(shelf.key(), id, self.ids(shelf))),
        })?;

        let parent_key = if shelf == Shelf::Spells { "cast" } else { "extends" };
        if shelf == Shelf::Conditions && file.is_some() {
            let parent: Option<String> = node.get(parent_key).map(Node::read).transpose()?;
            built_in_condition::check_parent(id, parent.as_deref(), node.origin)?;
        }
        if let Some(parent) = node.table_mut()?.remove(parent_key) {
            let parent_id: String = parent.read()?;
            let below = match file {
                None => 0,
                Some(file) if slug(&parent_id) == name => file,
                Some(_) => self.files.len(),
            };
            let base = self.find_below(shelf, &parent_id, below, parent.origin, trail, layers)?;
            layers.push(Layer::Heir { keys: mem::replace(&mut node, base), keeps_the_name: slug(&parent_id) == name });
        }
        if file == self.file_with(shelf, id, self.files.len()) {
            layers
                .extend(self.overrides.iter().filter(|change| change.is_of(shelf, &name)).cloned().map(Layer::Change));
        }
        Ok(node)
    }

    /// Makes a change to a definition. If it is a user's, it is checked for slips and followed through.
    pub fn adjust(
        &mut self,
        node: &mut Node,
        by: Origin,
        change: impl FnOnce(&mut Node) -> Outcome<()>,
    ) -> Outcome<()> {
        if by.is_built_in() {
            return change(node);
        }
        let before = node.clone();
        change(node)?;
        let slips = slips::check(&before, node, &[])?;
        slips.into_iter().chain(spell_list::follow(&before, node)?).for_each(|warning| self.warn(warning));
        Ok(())
    }

    /// A library entry, or a level of some class.
    fn built_in(&mut self, shelf: Shelf, id: &str, asked: Origin) -> Outcome<Option<Node>> {
        if let Some(file) = shelf.file(id) {
            return Ok(file.tree()?.get(shelf.key()).and_then(|all| all.get(id)).cloned());
        }
        if let Some(condition) = Condition::from_word(id).filter(|_| shelf == Shelf::Conditions) {
            return built_in_condition::definition(condition, &self.rules()?, asked).map(Some);
        }
        match id.rsplit_once('-').and_then(|(class, level)| Some((class, level.parse().ok()?))) {
            Some((class, level @ 1..=MAX_CLASS_LEVEL))
                if shelf == Shelf::Creatures && self.has(Shelf::Classes, class) =>
            {
                let (hero, warnings) = hero(class, &*self.peek(Shelf::Classes, class, asked)?, level)?;
                warnings.into_iter().for_each(|warning| self.warn(warning));
                Ok(Some(hero))
            }
            _ => Ok(None),
        }
    }
}
