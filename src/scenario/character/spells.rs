//! A character's spells: those that it chooses, those that come with its parts, and the one that a feat works on.

use std::borrow::Cow;

use super::{
    casting::{Casting, ClassCaster},
    choices::Choices,
    facts,
    part::Part,
    words::Fitting,
};
use crate::{
    rules::{DamageRoll, DamageType},
    scenario::{
        catalog::Catalog,
        formula::mentions,
        library::Shelf,
        source::{Node, Origin, Outcome},
        spec::{Number, OrDefault},
    },
    text::{Word, quoted, slug, title_case, unknown},
};

pub(super) struct Known {
    pub id: String,
    pub origin: Origin,
    pub level: i32,
    /// The class that it is cast with, by position.
    pub class: Option<usize>,
    /// It comes with a part, and so counts against no limit.
    pub is_granted: bool,
    /// It is on the list of one of the character's classes.
    pub is_listed: bool,
    /// The character has slots for it, or needs none.
    pub is_castable: bool,
}

struct Chooser<'a> {
    catalog: &'a mut Catalog,
    choices: &'a Choices,
    casting: &'a Casting,
    known: Vec<Known>,
    /// The names of the SRD's spells that it has and that are not built in.
    missing: Vec<Node>,
}

pub(super) fn choose(
    catalog: &mut Catalog,
    choices: &Choices,
    parts: &mut [Part],
    casting: &Casting,
) -> Outcome<Vec<Known>> {
    let mut chooser = Chooser { catalog, choices, casting, known: Vec::new(), missing: Vec::new() };
    choices.spells.iter().try_for_each(|spell| chooser.add(spell, false, None))?;
    let mut waiting = Vec::new();
    for (index, part) in parts.iter_mut().enumerate() {
        for spell in [part.body.take_list("spells")?, part.body.take_list("prepared")?].concat() {
            match mentions(&spell, "spell") {
                true => waiting.push((index, spell)),
                false => chooser.add(&spell, true, part.class)?,
            }
        }
    }
    chooser.settle_outgrown(parts)?;
    for index in 0..parts.len() {
        if parts[index].spec.pick.is_some() {
            let (earlier, rest) = parts.split_at_mut(index);
            chooser.pick(&mut rest[0], earlier)?;
        }
        parts[index].learn_words()?;
    }
    for (index, mut spell) in waiting.into_iter().filter(|(index, _)| parts[*index].spell.is_some()) {
        Fitting { words: &[&parts[index].words], facts: &|_| 0 }.apply(&mut spell)?;
        chooser.add(&spell, true, parts[index].class)?;
    }
    let notes = Node::list_of(chooser.missing, choices.origin);
    if let Some(everyone) = parts.last_mut().filter(|_| !notes.items().is_empty()) {
        crate::scenario::class::lay_level(&mut everyone.body, Node::with_entry("unmodelled", notes))?;
    }
    Ok(chooser.known)
}

/// Whether a spell is on any class's list, as each of the SRD's is.
pub(in crate::scenario) fn is_on_a_list(catalog: &mut Catalog, spell: &str) -> bool {
    list_has(catalog, &catalog.ids(Shelf::Classes).join(" "), spell)
}

/// Whether a `spell_list` has a spell, itself or through a class that it names.
fn list_has(catalog: &mut Catalog, list: &str, spell: &str) -> bool {
    let names = |list: &str| list.split([' ', '\n', ',']).any(|name| name == spell);
    let of_class = |class: &str| {
        let class = catalog.has(Shelf::Classes, class).then(|| catalog.peek(Shelf::Classes, class, Origin::default()));
        let list = class.and_then(Result::ok).and_then(|class| class.get("spell-list")?.read::<String>().ok());
        list.is_some_and(|list| names(&list))
    };
    names(list) || list.split([' ', '\n', ',']).any(of_class)
}

impl Chooser<'_> {
    fn spell(&mut self, id: &str, asked: Origin) -> Outcome<Option<Cow<'static, Node>>> {
        if self.catalog.has(Shelf::Spells, id) {
            return self.catalog.peek(Shelf::Spells, id, asked).map(Some);
        }
        let advice = || unknown("spell", id, self.catalog.ids(Shelf::Spells));
        if !asked.is_built_in() && !is_on_a_list(&mut self.catalog.clone(), id) {
            return Err(asked.problem(advice()));
        }
        self.missing.push(Node::text(title_case(id), asked));
        Ok(None)
    }

    fn add(&mut self, written: &Node, is_granted: bool, class: Option<usize>) -> Outcome<()> {
        let (id, origin) = (slug(&written.read::<String>()?), written.origin);
        if let Some(known) = self.known.iter_mut().find(|known| known.id == id) {
            (known.is_granted, known.class) = (known.is_granted | is_granted, known.class.or(class));
            return Ok(());
        }
        let Some(spell) = self.spell(&id, origin)? else { return Ok(()) };
        let level = spell.get("level").map(Node::read::<Number<0, 9>>).transpose()?.or_default_to(0);
        let mut casters: Vec<&ClassCaster> = self.casting.casters.iter().collect();
        // A hero as it comes has one class, whose list need not be read.
        if self.choices.is_custom && spell.origin.is_built_in() {
            casters.retain(|caster| caster.list.as_ref().is_none_or(|list| list_has(self.catalog, list, &id)));
        }
        let best = casters.iter().rev().max_by_key(|it| (it.highest >= level, self.choices.scores[it.ability]));
        self.known.push(Known {
            class: class.or(best.map(|caster| caster.class)),
            is_listed: best.is_some() || self.choices.slots.is_some(),
            is_castable: level <= self.casting.all_slots().len() as i32,
            id,
            origin,
            level,
            is_granted,
        });
        Ok(())
    }

    /// A class drops the spells that its built-in hero outgrows. A list of the character's own keeps all that it has.
    fn settle_outgrown(&mut self, parts: &mut [Part]) -> Outcome<()> {
        for class in parts.iter_mut().filter(|part| part.shelf == Shelf::Classes) {
            let Some(actions) = class.body.get_mut("action").map(Node::items_mut) else { continue };
            let is_a_spell = |entry: &Node| entry.name().is_some_and(|name| self.catalog.has(Shelf::Spells, &name));
            if self.choices.has_own_spells {
                actions.retain(|entry| !(entry.is_removed() && is_a_spell(entry)));
            }
            let outgrown: Vec<_> = actions.iter().filter(|entry| entry.is_removed()).filter_map(Node::name).collect();
            self.known.retain(|spell| !outgrown.contains(&spell.id));
            // Naming one again brings it back.
            for entry in actions.iter_mut().filter(|entry| entry.is_removed() && is_a_spell(entry)) {
                let spell = Node::text(entry.name().unwrap_or_default(), entry.origin);
                entry.table_mut()?.set("cast", spell);
                entry.table_mut()?.set("slot", Node::flag(true, class.reference.origin));
            }
        }
        Ok(())
    }

    /// Settles a part's spell: the one that a user names, else its usual one if the character has it, else the best.
    fn pick(&mut self, part: &mut Part, earlier: &[Part]) -> Outcome<()> {
        let named = part.spell.take();
        let mut chosen = named.clone().filter(|_| !part.origin().is_built_in());
        if chosen.is_none() {
            let usual = named.or(part.spec.choice.as_deref().map(slug));
            let is_taken =
                |id: &str| earlier.iter().any(|other| other.id == part.id && other.spell.as_deref() == Some(id));
            let mut candidates: Vec<_> = self.known.iter().filter(|spell| !is_taken(&spell.id)).collect();
            candidates.sort_by_key(|spell| (Some(&spell.id) != usual.as_ref(), !spell.is_castable, -spell.level));
            for id in candidates.into_iter().map(|spell| spell.id.clone()).collect::<Vec<_>>() {
                if self.fits(part, &id)? {
                    chosen = Some(id);
                    break;
                }
            }
        }
        let Some(id) = chosen else { return Ok(()) };
        let Some(spell) = self.spell(&id, part.origin())? else { return Ok(()) };
        if !self.fits(part, &id)? {
            self.catalog.warn(part.origin().problem(format!("{} is not meant for {}", quoted(&part.id), quoted(&id))));
        }
        let name = spell.get("name").map(Node::read).transpose()?.filter(|name: &String| slug(name) == id);
        let name = name.unwrap_or_else(|| title_case(&id));
        part.name = format!("{} ({name})", part.name).replace(") (", ", ");
        part.words.set("spell", name);
        part.take_option(&id)?;
        part.spell = Some(id);
        Ok(())
    }

    fn fits(&mut self, part: &Part, id: &str) -> Outcome<bool> {
        let spell = self.catalog.peek(Shelf::Spells, id, part.origin())?;
        let level = spell.get("level").map(Node::read::<Number<0, 9>>).transpose()?.or_default_to(0);
        let damage: String = spell.get("damage").and_then(|damage| damage.read().ok()).unwrap_or_default();
        let last_type = || format!("1 {}", damage.rsplit(' ').next().unwrap_or_default()).parse::<DamageRoll>().ok();
        let clauses = part.spec.pick.iter().flatten();
        let classes: Vec<_> = clauses.clone().flat_map(|clause| facts::terms(clause)).map(|term| term.name).collect();
        let classes: Vec<_> = classes.into_iter().filter(|name| self.catalog.has(Shelf::Classes, name)).collect();
        let lists: Vec<_> = classes.into_iter().filter(|class| list_has(self.catalog, class, id)).collect();
        let number = |name: &str| match name {
            "level" => level,
            "cantrip" => (level == 0).into(),
            "action" => ["cost", "trigger"].iter().all(|key| spell.get(key).is_none()).into(),
            "more-targets" => spell.get("targets").is_some_and(|targets| mentions(targets, "slot")).into(),
            _ if let Some(kind) = DamageType::from_word(name) => {
                last_type().is_some_and(|it| it.parts[0].0 == Some(kind)).into()
            }
            _ => (name == id || spell.get(name).is_some() || lists.iter().any(|class| class == name)).into(),
        };
        Ok(clauses.into_iter().all(|clause| facts::holds(clause, number)))
    }
}
