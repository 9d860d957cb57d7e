//! What a build chooses: the keys that it gives, and for the rest those of the built-in hero of its first class.

use enum_map::EnumMap;
use indexmap::IndexMap;

use super::{part::Part, reference::Reference};
use crate::{
    rules::Ability,
    scenario::{
        catalog::Catalog,
        class::MAX_CLASS_LEVEL,
        defaults,
        formula::Variables,
        layer::Layer,
        library::Shelf,
        source::{Node, Origin, Outcome},
        spec::{At, Count, Number, OrDefault},
    },
    text::{quoted, slug},
};

/// The keys that only a character has.
pub(in crate::scenario) const BUILD_KEYS: [&str; 8] =
    ["classes", "subclasses", "species", "feats", "gear", "masteries", "proficiencies", "expertise"];
/// The feat that every character has.
const EVERYONE: &str = "adventurer";
const MAX_LEVEL: i32 = 30;
const MAX_ENTRIES: usize = 100;

pub(super) struct Class {
    pub id: String,
    pub level: i32,
}

pub(super) struct Choices {
    /// Where the build was last changed.
    pub origin: Origin,
    /// Whether a user has had a hand in more than its scores.
    pub is_custom: bool,
    pub classes: Vec<Class>,
    pub level: i32,
    /// As on the sheet, before magic items.
    pub scores: EnumMap<Ability, i32>,
    pub spells: Vec<Node>,
    pub has_own_spells: bool,
    pub masteries: Option<Vec<Node>>,
    pub proficiencies: Vec<Node>,
    pub expertise: Vec<Node>,
    /// The slots that its definition gives, in place of those of its classes.
    pub slots: Option<Vec<i32>>,
    /// The `values` that a user gives.
    pub values: Node,
}

/// A definition, and what is laid over it.
struct Written<'a> {
    root: &'a Node,
    layers: &'a [Layer],
}

impl Written<'_> {
    /// A key's last value. What the definition gives replaces `usual` whole, and the layers change that as usual.
    fn value(&self, key: &str, usual: Option<Node>) -> Outcome<Option<Node>> {
        let mut holder = Node::empty_table(self.root.origin);
        if let Some(first) = self.root.get(key).cloned().or(usual) {
            holder.table_mut()?.set(key, first);
        }
        self.layers.iter().try_for_each(|layer| layer.apply_to_key(key, &mut holder))?;
        holder.table_mut()?.remove(key).map(|value| value.settled(true)).transpose()
    }

    fn list(&self, key: &str, usual: Vec<Node>) -> Outcome<Vec<Node>> {
        let mut list = self.value(key, Some(Node::list_of(usual, self.root.origin)))?.expect("it has a usual value");
        let items = std::mem::take(list.items_mut());
        list.origin.require(items.len() <= MAX_ENTRIES, &format!("the limit is {MAX_ENTRIES} entries here"))?;
        Ok(items)
    }

    fn classes(&self) -> Outcome<Vec<(Class, Origin)>> {
        let written = self.value("classes", None)?.expect("a character has classes");
        let advice = "give each class with its level, as in `classes = { paladin = 5, wizard = 3 }`";
        written.origin.require(written.table().is_ok_and(|table| table.keys().next().is_some()), advice)?;
        let mut classes = Vec::new();
        for (id, entry) in written.table()?.entries() {
            let level = entry.node.read::<Number<1, { MAX_CLASS_LEVEL as i32 }>>()?.0;
            classes.push((Class { id: id.into(), level }, entry.key_origin));
        }
        let total: i32 = classes.iter().map(|(class, _)| class.level).sum();
        written.origin.require(total <= MAX_LEVEL, &format!("the limit is {MAX_LEVEL} levels in all"))?;
        Ok(classes)
    }
}

/// Reads a build and finds its parts. Its keys leave `root` and `layers`.
pub(super) fn settle(
    catalog: &mut Catalog,
    root: &mut Node,
    is_written: bool,
    layers: &mut Vec<Layer>,
) -> Outcome<(Choices, Vec<Part>)> {
    let written = Written { root, layers };
    let (classes, origins): (Vec<_>, Vec<_>) = written.classes()?.into_iter().unzip();
    let mut parts = Vec::new();
    for (index, (class, origin)) in classes.iter().zip(origins).enumerate() {
        let part = Part::load(catalog, Shelf::Classes, &Reference::to(&class.id, origin), class.level)?;
        let advice = format!("the class {} has no `hit_die`, so it is only for `extends`", quoted(&class.id));
        origin.require(part.spec.hit_die.is_some(), &advice)?;
        parts.push(part.of_class(index));
    }
    let mut take_usual = |key: &str| parts.iter_mut().map(|part| part.body.take_list(key)).collect::<Outcome<Vec<_>>>();
    let (subclasses, spells) = (take_usual("subclasses")?.concat(), take_usual("spells")?.concat());
    let mut first = |key: &str| take_usual(key).map(|mut each| each.swap_remove(0));
    let (mut feats, gear, scores, masteries) =
        (first("feats")?, first("gear")?, first("abilities")?, first("masteries")?);
    let (proficiencies, expertise, species) = (first("proficiencies")?, first("expertise")?, first("species")?);

    for name in written.list("subclasses", subclasses.clone())? {
        let is_usual = subclasses.iter().any(|usual| usual.origin == name.origin);
        add_subclass(catalog, &classes, &mut parts, &name, is_usual)?;
    }
    for subclass in parts.iter_mut().filter(|part| part.shelf == Shelf::Subclasses) {
        let usual = subclass.body.take_list("feats")?;
        feats.extend(usual.into_iter().filter(|_| subclass.class == Some(0)));
    }
    let level = written.value("level", None)?.map(number::<Number<1, MAX_LEVEL>>).transpose()?;
    let level = level.or_default_to(classes.iter().map(|class| class.level).sum());
    let species = written.list("species", species)?;
    species.get(1).map_or(Ok(()), |second| Err(second.origin.problem("a character has one species")))?;
    let named = [
        (Shelf::Species, species),
        (Shelf::Feats, written.list("feats", feats)?),
        (Shelf::Items, written.list("gear", gear)?),
    ];
    for (shelf, names) in named {
        for reference in references(catalog, shelf, &names)? {
            parts.push(Part::load(catalog, shelf, &reference, level)?);
        }
    }
    add_options(catalog, &mut parts, level)?;
    parts.push(Part::load(catalog, Shelf::Feats, &Reference::to(EVERYONE, Origin::default()), level)?);

    let scores: IndexMap<Ability, Number<0, 100>> =
        written.value("abilities", scores.into_iter().next())?.map(number).transpose()?.unwrap_or_default();
    let own_spells = root.get("spells").map(|list| list.items().to_vec());
    let changed = layers.iter().rfind(|layer| BUILD_KEYS.iter().any(|key| layer.changes(key))).map(Layer::origin);
    let origin = changed.unwrap_or(root.origin);
    let masteries = written.value("masteries", (!masteries.is_empty()).then(|| Node::list_of(masteries, origin)))?;
    let mut values = Node::with_entry("values", root.get("values").cloned().unwrap_or(Node::empty_table(origin)));
    layers.iter().try_for_each(|layer| layer.apply_to_key("values", &mut values))?;
    let slots: Option<Vec<Count>> = root.get("spellcasting").and_then(|it| it.get("slots")?.read().ok());
    let choices = Choices {
        origin,
        is_custom: is_written || changed.is_some(),
        classes,
        level,
        scores: EnumMap::from_fn(|ability| scores.get(&ability).copied().or_default_to(defaults::ABILITY_SCORE)),
        has_own_spells: own_spells.is_some(),
        spells: own_spells.unwrap_or(spells),
        slots: slots.map(|slots| slots.iter().map(|count| count.0).collect()),
        masteries: masteries.map(|list| list.items().to_vec()),
        proficiencies: written.list("proficiencies", proficiencies)?,
        expertise: written.list("expertise", expertise)?,
        values: values.table_mut()?.remove("values").expect("it was given above"),
    };
    for key in BUILD_KEYS.into_iter().chain(["abilities", "level"]) {
        root.table_mut()?.remove(key);
        layers.retain_mut(|layer| layer.take_out(key));
    }
    root.table_mut()?.remove("spells");
    Ok((choices, parts))
}

fn number<T: serde::de::DeserializeOwned>(mut node: Node) -> Outcome<T> {
    Variables::default().fill(&mut node)?;
    node.read_into()
}

/// Items that are named twice are counted together.
fn references(catalog: &mut Catalog, shelf: Shelf, names: &[Node]) -> Outcome<Vec<Reference>> {
    let mut all: Vec<Reference> = Vec::new();
    for name in names {
        let new = Reference::read(catalog, shelf, name)?;
        let is_same = |old: &&mut Reference| (&old.id, old.plus, &old.choices) == (&new.id, new.plus, &new.choices);
        match all.iter_mut().find(is_same).filter(|_| shelf == Shelf::Items) {
            Some(old) => old.count = Some(old.count.unwrap_or(1) + new.count.unwrap_or(1)),
            None => all.push(new),
        }
    }
    Ok(all)
}

/// Puts a subclass after its class. One that names no class is of the first that has none.
fn add_subclass(
    catalog: &mut Catalog,
    classes: &[Class],
    parts: &mut Vec<Part>,
    name: &Node,
    is_usual: bool,
) -> Outcome<()> {
    let reference = Reference::read(catalog, Shelf::Subclasses, name)?;
    let definition = catalog.peek(Shelf::Subclasses, &reference.id, name.origin)?;
    let wanted: Option<At<String>> = definition.get("class").map(Node::read).transpose()?;
    let has_one = |class: usize| parts.iter().any(|part| part.shelf == Shelf::Subclasses && part.class == Some(class));
    let class = match &wanted {
        Some(wanted) => {
            classes.iter().position(|class| catalog.descends_from(Shelf::Classes, &class.id, &slug(wanted)))
        }
        None => (0..classes.len()).find(|&class| !has_one(class)).or(Some(0)),
    };
    let Some(class) = class else {
        let wanted = quoted(&wanted.unwrap_or_default());
        return Err(name
            .origin
            .problem(format!("{} is a subclass of {wanted}, which is not in `classes`", quoted(&reference.id))));
    };
    if has_one(class) {
        catalog.warn(name.origin.problem(format!("the rules allow one subclass for {}", quoted(&classes[class].id))));
    }
    let first_level = crate::scenario::class::levels_up_to(&definition, MAX_CLASS_LEVEL.into())?.first().map(|it| it.0);
    let part = Part::load(catalog, Shelf::Subclasses, &reference, classes[class].level)?;
    match first_level.filter(|first| i32::from(*first) > classes[class].level) {
        Some(first) if !is_usual => {
            catalog.warn(name.origin.problem(format!("{} gives nothing before level {first}", quoted(&reference.id))))
        }
        Some(_) => {}
        None => {
            let place = parts.iter().rposition(|part| part.class == Some(class)).map_or(0, |index| index + 1);
            parts.insert(place, part.of_class(class));
        }
    }
    Ok(())
}

/// Adds the feats that come with each part, where the build has not made that choice.
fn add_options(catalog: &mut Catalog, parts: &mut Vec<Part>, level: i32) -> Outcome<()> {
    let mut offered = Vec::new();
    for part in parts.iter_mut() {
        offered.extend(part.body.take_list("options")?);
    }
    let mut unclaimed: Vec<_> = (0..parts.len()).filter(|&index| parts[index].shelf == Shelf::Feats).collect();
    for reference in references(catalog, Shelf::Feats, &offered)? {
        let option = Part::load(catalog, Shelf::Feats, &reference, level)?;
        let is_alike = |other: &Part| {
            other.id == option.id || (option.spec.category.is_some() && other.category() == option.category())
        };
        match unclaimed.iter().position(|&index| is_alike(&parts[index])) {
            Some(index) => drop(unclaimed.remove(index)),
            None if option.spec.repeatable || parts.iter().all(|other| other.id != option.id) => parts.push(option),
            None => {}
        }
    }
    Ok(())
}
