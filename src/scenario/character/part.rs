//! One class, subclass, species, feat or item, as far as a character has it.

use super::{
    reference::Reference,
    words::{Fitting, Words},
};
use crate::{
    scenario::{
        catalog::Catalog,
        class::{lay_level, levels_up_to},
        formula::mentions,
        library::Shelf,
        source::{Node, Origin, Outcome},
        spec::PartSpec,
    },
    text::{is_slip, quoted, slug, title_case, unknown},
};

/// The keys that are read as soon as a part is found.
const READ_AT_ONCE: [&str; 20] = [
    "choices",
    "choice",
    "pick",
    "requires",
    "hit-die",
    "caster",
    "prepares",
    "spell-list",
    "starts-with",
    "feat-levels",
    "class",
    "category",
    "repeatable",
    "attunement",
    "base",
    "armor",
    "grants",
    "allows",
    "least-abilities",
    "raise-abilities",
];
/// The keys that wait for the rest of the character.
const READ_LATER: [&str; 6] = ["words", "prepared", "options", "benefit", "weapon", "weapon-feature"];
/// Whole figures, which only a class may give.
const FIGURES: [&str; 6] = ["ac", "hp", "hit-dice", "initiative", "saves", "skills"];
/// How a weapon is held, which any weapon takes as a choice.
pub(super) const GRIPS: [&str; 2] = ["off-hand", "one-handed"];

pub(super) struct Part {
    pub shelf: Shelf,
    pub id: String,
    /// As a sheet shows it, with its choices.
    pub name: String,
    pub reference: Reference,
    /// The character's class that it belongs to, by position.
    pub class: Option<usize>,
    /// The keys of [`READ_AT_ONCE`].
    pub spec: PartSpec,
    /// The rest of its keys.
    pub body: Node,
    /// The id of the spell that it has been given or has picked.
    pub spell: Option<String>,
    pub words: Words,
    /// It is not built in.
    pub is_the_users: bool,
    options: Option<Node>,
    level: i32,
}

impl Part {
    pub fn load(catalog: &mut Catalog, shelf: Shelf, reference: &Reference, level: i32) -> Outcome<Self> {
        let definition = catalog.peek(shelf, &reference.id, reference.origin)?;
        let (mut body, is_the_users) = (gained(&definition, level)?, !definition.origin.is_built_in());
        let (options, mut choices) = (body.table_mut()?.remove("option"), reference.choices.clone());
        let mut name: String = match body.table_mut()?.remove("name") {
            Some(name) => name.read_into()?,
            None => title_case(&reference.id),
        };
        let mut shown = Vec::new();
        if let Some(base) = body.get("base").cloned() {
            // `acid` is an item, and also a choice of damage type.
            let is_offered = |choice: &str| {
                options.as_ref().is_some_and(|options| options.get(choice).is_some())
                    || body.list("choices").iter().any(|each| each.is_text(choice))
            };
            let chosen = choices.iter().position(|choice| catalog.has(Shelf::Items, choice) && !is_offered(choice));
            let id = chosen.map_or_else(|| base.read(), |index| Ok(choices.remove(index)))?;
            let plain =
                |catalog: &mut Catalog, id: &str, asked| gained(&*catalog.peek(Shelf::Items, id, asked)?, level);
            let (mut under, usual) =
                (plain(catalog, &id, reference.origin)?, plain(catalog, &base.read::<String>()?, base.origin)?);
            let key = if usual.get("weapon").is_some() { "weapon" } else { "armor" };
            let advice = format!("{} is a kind of {key}, and {} is not", quoted(&reference.id), quoted(&id));
            reference.origin.require(under.get(key).is_some(), &advice)?;
            let base_name: Option<String> = under.table_mut()?.remove("name").map(Node::read_into).transpose()?;
            let is_told =
                |base: &String| chosen.is_none() && slug(base).split('-').any(|word| reference.id.contains(word));
            shown.extend(base_name.filter(|base| !is_told(base)));
            under.merge(body);
            body = under;
        }
        let (id, spec, words) = (reference.id.clone(), PartSpec::default(), Words::default());
        let reference = reference.clone();
        let mut part = Self {
            shelf,
            id,
            name: String::new(),
            reference,
            class: None,
            spec,
            body,
            spell: None,
            words,
            is_the_users,
            options,
            level,
        };
        shown.extend(part.choose(catalog, choices)?);
        let mut own = Node::empty_table(part.body.origin);
        for key in READ_AT_ONCE {
            own.table_mut()?.take_from(part.body.table_mut()?, key);
        }
        part.spec = own.read_into()?;
        part.check_keys()?;

        if let Some(plus) = part.reference.plus {
            let takes_it = part.is_a_weapon() || part.spec.armor.is_some() || mentions(&part.body, "plus");
            part.reference.origin.require(takes_it, &format!("{} takes no `+{plus}`", quoted(&part.id)))?;
            name += &format!(" +{plus}");
        }
        part.name = if shown.is_empty() { name } else { format!("{name} ({})", shown.join(", ")) };
        part.words.set("name", &part.name);
        part.words.set("id", slug(&part.name));
        part.words.set("count", part.reference.count.unwrap_or(1));
        part.words.set("plus", part.reference.plus.unwrap_or(1));
        part.words.set("spell", "");
        Ok(part)
    }

    /// Takes the choices that were given, or else its own. Returns those that its name shows.
    fn choose(&mut self, catalog: &Catalog, given: Vec<String>) -> Outcome<Vec<String>> {
        let plain: Vec<String> = self.body.get("choices").map(Node::read).transpose()?.unwrap_or_default();
        let mut offered: Vec<_> = plain.iter().map(|choice| slug(choice)).collect();
        offered.extend(
            self.options
                .iter()
                .map(Node::table)
                .collect::<Outcome<Vec<_>>>()?
                .iter()
                .flat_map(|it| it.keys())
                .map(slug),
        );
        let usual = self.body.get("choice").map(Node::read::<String>).transpose()?.map(|choice| slug(&choice));
        let (takes_a_spell, mut chosen) = (self.body.get("pick").is_some(), Vec::new());
        let is_a_spell = |choice: &str| {
            takes_a_spell && (catalog.has(Shelf::Spells, choice) || !offered.iter().any(|it| it == choice))
        };
        for choice in given {
            if is_a_spell(&choice) {
                self.spell = Some(choice);
            } else if offered.contains(&choice) {
                chosen.push(choice);
            } else if !(self.is_a_weapon() && GRIPS.contains(&choice.as_str())) {
                offered.extend(GRIPS.into_iter().filter(|_| self.is_a_weapon()).map(String::from));
                return Err(self.reference.origin.problem(
                    match offered.is_empty() && self.body.get("base").is_none() {
                        true => format!("{} takes no choice in brackets", quoted(&self.id)),
                        false => unknown(&format!("choice for {}:", quoted(&self.id)), &choice, &offered),
                    },
                ));
            }
        }
        if chosen.is_empty() {
            chosen.extend(usual.filter(|usual| !is_a_spell(usual)));
        }
        for choice in &chosen {
            self.take_option(choice)?;
            self.words.set("choice", choice);
        }
        Ok(chosen.iter().map(|choice| title_case(choice)).collect())
    }

    /// Adds what an option gives, if it has one of this name.
    pub fn take_option(&mut self, name: &str) -> Outcome<()> {
        match self.options.as_ref().and_then(|options| options.get(name)) {
            Some(option) => lay_level(&mut self.body, gained(option, self.level)?),
            None => Ok(()),
        }
    }

    fn check_keys(&self) -> Outcome<()> {
        for (key, entry) in self.body.table()?.entries().filter(|(_, entry)| !entry.key_origin.is_built_in()) {
            let is_a_figure = FIGURES.contains(&key) || (key == "speed" && self.shelf != Shelf::Species);
            if self.shelf != Shelf::Classes && is_a_figure {
                let advice = "would replace the character's whole figure; to add to it, write `benefit = [{ ac = 1 }]` or the like";
                return Err(entry.key_origin.problem(format!("{} {advice}", quoted(&entry.key))));
            }
            let own_keys =
                || READ_AT_ONCE.iter().chain(&READ_LATER).chain(&["option", "level"]).map(|it| it.replace('-', "_"));
            if !READ_LATER.contains(&key) && key.len() > 4 && own_keys().any(|known| is_slip(key, &known)) {
                return Err(entry.key_origin.problem(unknown("key", &entry.key, own_keys())));
            }
        }
        Ok(())
    }

    pub fn of_class(self, class: usize) -> Self {
        Self { class: Some(class), ..self }
    }

    pub fn is_a_weapon(&self) -> bool {
        self.body.get("weapon").is_some()
    }

    pub fn origin(&self) -> Origin {
        self.reference.origin
    }

    pub fn category(&self) -> String {
        self.spec.category.as_deref().map_or("general".into(), slug)
    }

    /// Takes in its own `words`, which may name those that it has so far.
    pub fn learn_words(&mut self) -> Outcome<()> {
        let Some(mut words) = self.body.table_mut()?.remove("words") else { return Ok(()) };
        Fitting { words: &[&self.words], facts: &|_| 0 }.apply(&mut words)?;
        words
            .read_into::<indexmap::IndexMap<String, String>>()?
            .iter()
            .for_each(|(name, text)| self.words.set(name, text));
        Ok(())
    }
}

/// A definition's own keys, with those of its levels up to `level` laid over them.
fn gained(definition: &Node, level: i32) -> Outcome<Node> {
    let mut body = Node::empty_table(definition.origin);
    for (key, entry) in definition.table()?.entries().filter(|(key, _)| *key != "level") {
        body.table_mut()?.put(key.into(), entry.clone());
    }
    for (_, gain) in levels_up_to(definition, level)? {
        lay_level(&mut body, gain.clone())?;
    }
    Ok(body)
}
