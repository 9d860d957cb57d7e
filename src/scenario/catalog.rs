//! Finds a definition among a scenario's files and the library, with what it extends laid under it.

use std::{
    borrow::Cow,
    collections::HashMap,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    mem,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use annotate_snippets::Level;
use strum::VariantArray;

use super::{
    Error, Loader, built_in_condition, character,
    class::{MAX_CLASS_LEVEL, hero},
    creature_builder::Pruned,
    everyone,
    layer::Layer,
    library::Shelf,
    lineup,
    overrides::Override,
    slips,
    source::{Node, Origin, Outcome, Problem, Sources},
    spec::{At, ScenarioSpec},
    spell_list,
};
use crate::{
    rules::{Condition, Rules},
    text::{Word, as_slug, quoted, slug, unknown},
};

const MAX_INCLUDE_DEPTH: usize = 16;
const MAX_FILES: usize = 1_000;
/// The most warnings that are shown.
const MAX_WARNINGS: usize = 20;
const MAX_EXTENDS_DEPTH: usize = 32;

#[derive(Clone, Debug, Default)]
pub(super) struct Catalog {
    sources: Sources,
    warnings: Vec<Problem>,
    /// Files of the library, each with a user's definition that builds on it.
    adjusted: Vec<(u32, Origin)>,
    /// Each file after those that it includes, so the scenario itself is last and hides the rest.
    files: Vec<Arc<Node>>,
    /// How many of the first files were given beside the scenario, as `--from` gives them.
    given: usize,
    paths: Vec<PathBuf>,
    overrides: Vec<Override>,
    /// The definitions that have been looked up, by slug.
    consulted: Vec<(Shelf, String)>,
    /// The last build of each creature. Clones share it, so a sweep builds again only what its keys change.
    builds: Arc<Mutex<HashMap<String, Arc<Build>>>>,
}

/// A creature, with what building it depended on and what it added to the catalog.
#[derive(Debug)]
struct Build {
    creature: Arc<Pruned>,
    consulted: Vec<(Shelf, String)>,
    overrides: Vec<(Origin, String)>,
    warnings: Vec<Problem>,
    adjusted: Vec<(u32, Origin)>,
}

impl Catalog {
    pub fn open(path: &Path, text: &str, loader: &dyn Loader) -> Result<Self, Error> {
        let mut catalog = Self::default();
        match catalog.add_file(path, text, loader, &mut Vec::new()) {
            Ok(()) => Ok(catalog),
            Err(problem) => Err(catalog.error(&problem)),
        }
    }

    /// A catalog of `text`, with these files under it.
    pub fn included_by(&self, path: &Path, text: &str, loader: &dyn Loader) -> Result<Self, Error> {
        let mut catalog = Self { builds: Arc::default(), given: self.files.len(), ..self.clone() };
        let warned = catalog.warn_of_more_than_definitions(self.main());
        match warned.and_then(|()| catalog.add_file(path, text, loader, &mut Vec::new())) {
            Ok(()) => Ok(catalog),
            Err(problem) => Err(catalog.error(&problem)),
        }
    }

    /// Makes the scenario's one side, or else its heroes, `own`, and gives it a lineup for the side `other`.
    pub fn set_against(&mut self, own: &str, other: &str, members: &str) -> Result<(), Error> {
        let mut main = self.main().clone();
        let opponents = self.sources.parse(&format!("--{other}"), &lineup::side_text(other, members));
        let joined = opponents.and_then(|opponents| lineup::join(&mut main, own, opponents, &mut self.clone()));
        joined.map_err(|problem| self.error(&problem))?;
        *self.files.last_mut().expect("a catalog opens with a file") = Arc::new(main);
        Ok(())
    }

    pub fn file_names(&self) -> Vec<&str> {
        self.files.iter().map(|file| self.sources.name(file.origin)).collect()
    }

    pub fn file_texts(&self) -> impl Iterator<Item = (String, Arc<str>)> {
        self.files
            .iter()
            .rev()
            .map(|file| (self.sources.name(file.origin).into(), self.sources.text(file.origin).clone()))
    }

    pub fn fingerprint(&self) -> String {
        format!("{:016x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(&self.sources))
    }

    pub fn error(&self, problem: &Problem) -> Error {
        self.sources.describe(Level::ERROR, problem, self.cause(problem))
    }

    pub fn warn(&mut self, warning: Problem) {
        if self.warnings.len() < MAX_WARNINGS && !self.warnings.iter().any(|old| old.message == warning.message) {
            self.warnings.push(warning);
        }
    }

    pub fn warnings(&self) -> impl Iterator<Item = Error> {
        self.warnings.iter().map(|warning| self.sources.describe(Level::WARNING, warning, self.cause(warning)))
    }

    /// The user's definition behind a problem that shows in the library.
    fn cause(&self, problem: &Problem) -> Option<Origin> {
        let same_file = self.adjusted.iter().rfind(|(source, _)| *source == problem.origin.source);
        same_file.or(self.adjusted.last()).filter(|_| problem.origin.is_built_in()).map(|(_, cause)| *cause)
    }

    fn add_file(&mut self, path: &Path, text: &str, loader: &dyn Loader, includers: &mut Vec<PathBuf>) -> Outcome<()> {
        let root = self.sources.parse(&path.to_string_lossy(), text)?;
        let spec = read_scenario(without_definitions(&root)?)?;
        if !includers.is_empty() {
            self.warn_of_more_than_definitions(&root)?;
        }
        includers.push(loader.identify(path).unwrap_or_else(|_| path.into()));
        for include in &spec.include {
            self.include(&path.with_file_name("").join(include.replace('\\', "/")), include, loader, includers)?;
        }
        self.paths.extend(includers.pop());
        self.files.push(Arc::new(root));
        Ok(())
    }

    fn include(
        &mut self,
        path: &Path,
        written: &At<String>,
        loader: &dyn Loader,
        includers: &mut Vec<PathBuf>,
    ) -> Outcome<()> {
        let fail = |why: &str| written.origin.problem(format!("cannot include {}: {why}", quoted(written)));
        let identity = loader.identify(path).map_err(|error| fail(&error.to_string()))?;
        if includers.contains(&identity) {
            Err(fail("the files include each other in a cycle"))
        } else if includers.len() > MAX_INCLUDE_DEPTH {
            Err(fail(&format!("includes nest deeper than the limit of {MAX_INCLUDE_DEPTH}")))
        } else if self.paths.contains(&identity) {
            Ok(())
        } else if self.files.len() >= MAX_FILES {
            Err(fail(&format!("the limit is {MAX_FILES} files")))
        } else {
            let text = loader.text(path).map_err(|error| written.origin.problem(error.message))?;
            self.add_file(path, &text, loader, includers)
        }
    }

    fn warn_of_more_than_definitions(&mut self, root: &Node) -> Outcome<()> {
        let is_taken = |key: &str| {
            matches!(key, "include" | "name") || shelf_of(key).is_some() || (key == "rules" && !has_a_fight(root))
        };
        if let Some((_, entry)) = root.table()?.entries().find(|(key, _)| !is_taken(key)) {
            let message = "only definitions are taken from an included file, and its rules if it has no sides";
            self.warn(entry.key_origin.problem(message));
        } else if root.table()?.keys().next().is_none() {
            self.warn(root.origin.problem("this included file defines nothing"));
        }
        Ok(())
    }

    pub fn add_override(&mut self, path: &str, value: &str) -> Result<(), Error> {
        let origin = self.sources.add("--set", &format!("{path}={value}"));
        let ids: Vec<_> = Shelf::VARIANTS.iter().flat_map(|&shelf| self.defined(shelf)).map(|(id, _)| id).collect();
        self.overrides.push(Override::new(path, value, &ids, origin).map_err(|problem| self.error(&problem))?);
        Ok(())
    }

    fn main(&self) -> &Node {
        self.files.last().expect("a catalog opens with a file")
    }

    pub fn is_library(&self) -> bool {
        let defines = Shelf::VARIANTS.iter().any(|&shelf| !self.defined(shelf).is_empty());
        (defines || self.main().get("rules").is_some()) && !has_a_fight(self.main())
    }

    pub fn scenario(&self) -> Outcome<At<ScenarioSpec>> {
        read_scenario(self.own_keys()?)
    }

    pub fn rules(&self) -> Outcome<Rules> {
        Ok(self.scenario()?.rules.resolve())
    }

    /// Each side's `everyone`, by the slug of the side.
    pub fn everyone(&self) -> Outcome<HashMap<String, Node>> {
        Ok(everyone::take_all(&mut self.own_keys()?))
    }

    /// The scenario's own keys, with the overrides that are not aimed at a definition. Its rules lie over those of the
    /// files that it includes, and under those of the files that were given beside it.
    fn own_keys(&self) -> Outcome<Node> {
        let mut root = without_definitions(self.main())?;
        let (given, included) = self.files[..self.files.len() - 1].split_at(self.given);
        let lend = |files: &[Arc<Node>]| {
            files.iter().filter(|file| !has_a_fight(file)).filter_map(|file| file.get("rules").cloned()).collect()
        };
        let layers: [Vec<Node>; 3] = [lend(included), Vec::from_iter(root.get("rules").cloned()), lend(given)];
        for layer in layers.into_iter().flatten() {
            root.table_mut()?.get_or("rules", layer.clone()).merge(layer);
        }
        for change in self.overrides.iter().filter(|change| change.definition().is_none()) {
            change.apply_to_scenario(&mut root)?;
        }
        Ok(root)
    }

    /// The ids that the files define.
    pub fn defined(&self, shelf: Shelf) -> Vec<(String, Origin)> {
        let tables = self.files.iter().filter_map(|file| file.get(shelf.key())?.table().ok());
        tables.flat_map(|table| table.entries().map(|(_, entry)| (entry.key.clone(), entry.key_origin))).collect()
    }

    /// The definitions that overrides are aimed at.
    pub fn overridden(&self) -> Vec<(Shelf, String, Origin)> {
        let aimed = |change: &Override| change.definition().map(|(shelf, id)| (shelf, id.into(), change.origin));
        self.overrides.iter().filter_map(aimed).collect()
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

    /// Whether any creature that has been built has made use of a definition.
    pub fn is_in_use(&self, shelf: Shelf, id: &str) -> bool {
        let builds = self.builds.lock().expect("nothing panics with the lock held");
        builds.values().any(|build| build.consulted.contains(&(shelf, slug(id))))
    }

    /// A creature as it was last built, unless an override that bears on it has changed since.
    pub fn built(&mut self, id: &str, build: impl FnOnce(&mut Self) -> Outcome<Pruned>) -> Outcome<Arc<Pruned>> {
        let builds = self.builds.clone();
        let builds = || builds.lock().expect("nothing panics with the lock held");
        let last = builds().get(&*as_slug(id)).cloned();
        let current = match last.filter(|last| last.overrides == self.overrides_of(&last.consulted)) {
            Some(last) => last,
            None => {
                let (earlier_warnings, earlier) = (mem::take(&mut self.warnings), self.adjusted.len());
                self.consulted.clear();
                let creature = build(self);
                let warnings = mem::replace(&mut self.warnings, earlier_warnings);
                let (creature, consulted) = (Arc::new(creature?), mem::take(&mut self.consulted));
                let (overrides, adjusted) = (self.overrides_of(&consulted), self.adjusted.split_off(earlier));
                let new = Arc::new(Build { creature, consulted, overrides, warnings, adjusted });
                builds().insert(slug(id), new.clone());
                new
            }
        };
        current.warnings.iter().for_each(|warning| self.warn(warning.clone()));
        self.adjusted.extend(&current.adjusted);
        Ok(current.creature.clone())
    }

    fn overrides_of(&self, definitions: &[(Shelf, String)]) -> Vec<(Origin, String)> {
        let aimed =
            self.overrides.iter().filter(|change| definitions.iter().any(|(shelf, id)| change.is_of(*shelf, id)));
        aimed.map(|change| (change.origin, change.text.clone())).collect()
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

pub(super) fn shelf_of(key: &str) -> Option<Shelf> {
    Shelf::VARIANTS.iter().copied().find(|shelf| shelf.key() == key)
}

fn has_a_fight(file: &Node) -> bool {
    ["side", "stage"].iter().any(|key| file.get(key).is_some())
}

fn read_scenario(mut keys: Node) -> Outcome<At<ScenarioSpec>> {
    everyone::take_all(&mut keys);
    keys.read_into()
}

/// Definitions are read one by one, once they are whole.
fn without_definitions(root: &Node) -> Outcome<Node> {
    let mut rest = Node::empty_table(root.origin);
    for (key, entry) in root.table()?.entries() {
        match shelf_of(key) {
            Some(_) => drop(entry.node.table()?),
            None => rest.table_mut()?.put(key.into(), entry.clone()),
        }
    }
    Ok(rest)
}
