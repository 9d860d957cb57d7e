//! A sheet as a build: its classes, species, feats, spells and proficiencies.

use indexmap::IndexSet;
use serde_json::Value;

use super::{
    altered_weapons::Altered,
    gear, names, own_figures,
    sheet::{Class, Sheet},
};
use crate::{
    import::{Imported, Note, table::items, wording::is_idle_spell},
    rules::{Ability, Skill},
    scenario::{
        library::Shelf,
        spec::{CreatureSpec, Number},
    },
    text::{Word, slug, title_case},
};

const MAX_LEVEL: i32 = 20;
const SUBCLASS_LEVEL: i32 = 3;
/// The most of anything that is read from one sheet.
const MAX_ENTRIES: usize = 1_000;
/// A dragon for each kind of breath.
const DRAGONS: [(&str, &str); 5] =
    [("acid", "black"), ("lightning", "blue"), ("fire", "red"), ("poison", "green"), ("cold", "white")];

pub struct Draft<'a> {
    pub sheet: &'a Sheet,
    pub build: CreatureSpec,
    pub notes: Vec<Note>,
    pub left_out: IndexSet<String>,
    /// One of its classes is not the SRD's.
    pub has_a_stand_in: bool,
    pub altered: Vec<Altered>,
}

pub fn character(name: &str, sheet: &Sheet) -> Result<Imported, String> {
    let id = slug(name);
    if !id.chars().any(char::is_alphanumeric) {
        return Err("the character has no name".into());
    } else if sheet.classes.is_empty() {
        return Err("the character has no class".into());
    } else if let Some(class) = sheet.classes.iter().find(|class| !(1..=MAX_LEVEL).contains(&class.level)) {
        return Err(format!("its level as {} is not from 1 to {MAX_LEVEL}", class.name));
    } else if [sheet.classes.len(), sheet.features.len(), sheet.items.len(), sheet.spells.len()]
        .iter()
        .any(|count| *count > MAX_ENTRIES)
    {
        return Err(format!("the limit is {MAX_ENTRIES} each of classes, features, items and spells"));
    }
    let build = CreatureSpec { name: Some(name.into()), ..CreatureSpec::default() };
    let mut draft = Draft {
        sheet,
        build,
        notes: Vec::new(),
        left_out: IndexSet::new(),
        has_a_stand_in: false,
        altered: Vec::new(),
    };
    if sheet.is_legacy {
        draft.assume(
            "the sheet follows the 2014 rules, and its classes, species, feats and spells fight by those of 2024"
                .into(),
        );
    }
    sheet.classes.iter().for_each(|class| draft.add_class(class));
    sheet.species.iter().for_each(|species| draft.add_species(species));
    draft.build.abilities = sheet.own_scores.iter().map(|(ability, score)| (ability, Number(*score))).collect();
    draft.add_feats();
    gear::add(&mut draft);
    draft.add_spells();
    draft.add_proficiencies();
    sheet.unread.iter().for_each(|what| draft.unmodelled(what, "this is not read"));
    own_figures::keep(&mut draft, &id)?;
    let Draft { build, mut notes, left_out, .. } = draft;
    notes.extend((!left_out.is_empty()).then(|| Note::LeftOut(Vec::from_iter(left_out))));
    Ok(Imported { id, creature: build, notes })
}

impl Draft<'_> {
    pub fn assume(&mut self, choice: String) {
        self.notes.push(Note::Assumed(choice));
    }

    pub fn unmodelled(&mut self, name: &str, why: &str) {
        if !self.build.unmodelled.iter().any(|known| known == name) {
            self.build.unmodelled.push(name.into());
            self.notes.push(Note::NotUnderstood { entry: name.into(), text: why.into() });
        }
    }

    /// The names that may tell which option of a part was chosen.
    fn hints(&self) -> Vec<String> {
        self.sheet.features.iter().map(|feature| feature.name.clone()).chain(self.sheet.resist.clone()).collect()
    }

    /// A part with the choice that the sheet hints at, or else with a note that its usual one is taken.
    fn chosen(&mut self, shelf: Shelf, written: String, hints: &[String]) -> String {
        let usual = names::definition(shelf, &written)["choice"].take();
        let spells: Vec<_> = self.sheet.spells.iter().filter_map(|name| names::spell(name)).collect();
        let chosen =
            names::with_choice(shelf, &written, hints).or_else(|| names::with_spells(shelf, &written, &spells));
        match (chosen, usual.as_str()) {
            (Some(chosen), _) => chosen,
            (None, Some(usual)) => {
                self.assume(format!("{written} ({usual}), as the sheet shows no choice"));
                written
            }
            (None, None) => written,
        }
    }

    fn add_class(&mut self, class: &Class) {
        let mut id = slug(class.name.split('(').next().unwrap_or_default());
        if Shelf::Classes.text(&id).is_none() {
            id = nearest_class(class).into();
            self.has_a_stand_in = true;
            self.unmodelled(&class.name, "a class outside the SRD");
            self.assume(format!("{id} stands in for {}", class.name));
        }
        let level = self.build.classes.entry(id.clone()).or_insert(Number(0));
        let is_new = level.0 == 0;
        level.0 = (level.0 + class.level).min(MAX_LEVEL);
        let Some(subclass) = class.subclass.as_ref().filter(|_| is_new) else { return };
        if class.level < SUBCLASS_LEVEL {
            return self.unmodelled(subclass, "under the 2024 rules, a subclass starts at level 3");
        }
        let is_its = |written: &str| {
            names::definition(Shelf::Subclasses, written.split(' ').next().unwrap_or_default())["class"] == id.as_str()
        };
        let written = names::part(Shelf::Subclasses, subclass).filter(|written| is_its(written)).or_else(|| {
            let nearest = Shelf::Subclasses.ids().into_iter().find(|other| is_its(other))?;
            self.unmodelled(subclass, "a subclass outside the SRD");
            self.assume(format!("{nearest} stands in for {subclass}"));
            Some(nearest.into())
        });
        let written = written.map(|written| self.chosen(Shelf::Subclasses, written, &self.hints()));
        self.build.subclasses.extend(written);
    }

    fn add_species(&mut self, name: &str) {
        let written = names::part(Shelf::Species, name).or_else(|| {
            let nearest = slug(name).split('-').find(|word| Shelf::Species.text(word).is_some()).map(String::from);
            self.unmodelled(name, "a species outside SRD 5.2");
            nearest.inspect(|nearest| self.assume(format!("{nearest} stands in for {name}")))
        });
        let dragons = DRAGONS
            .iter()
            .filter(|(kind, _)| self.sheet.resist.iter().any(|it| it == kind))
            .map(|(_, dragon)| (*dragon).into());
        let hints: Vec<_> = [name.into()]
            .into_iter()
            .chain(self.sheet.features.iter().map(|it| it.name.clone()))
            .chain(dragons)
            .collect();
        self.build.species = written.map(|written| self.chosen(Shelf::Species, written, &hints));
    }

    fn add_feats(&mut self) {
        for feature in &self.sheet.features {
            let spell = feature.spell.as_deref().and_then(names::spell);
            let Some(written) = names::part(Shelf::Feats, &feature.name) else {
                if !feature.is_covered && !slug(&feature.name).contains("ability-score") {
                    self.unmodelled(&feature.name, "a feat or feature outside the SRD");
                }
                continue;
            };
            let id = written.split(' ').next().unwrap_or_default();
            let feat = names::definition(Shelf::Feats, id);
            // One with no category comes with its class, and an improvement is in the scores already.
            if feat["category"].is_null() || id == "ability-score-improvement" {
                continue;
            }
            let written =
                spell.filter(|_| feat["pick"].is_array()).map_or(written.clone(), |spell| format!("{id} ({spell})"));
            if !self.build.feats.contains(&written) {
                self.build.feats.push(written);
            }
        }
    }

    fn add_spells(&mut self) {
        for name in &self.sheet.spells {
            match names::spell(name) {
                id if is_idle_spell(&id.clone().unwrap_or(slug(name))) => self.left_out.extend([name.clone()]),
                Some(id) if self.build.spells.contains(&id) => {}
                Some(id) => {
                    if Shelf::Spells.text(&id).is_none() {
                        self.notes.push(Note::NotUnderstood {
                            entry: title_case(&id),
                            text: "this spell is not built in".into(),
                        });
                    }
                    self.build.spells.push(id);
                }
                None => self.unmodelled(name, "a spell outside the SRD"),
            }
        }
    }

    /// Its skills, and the training that its classes and feats do not give anyway.
    fn add_proficiencies(&mut self) {
        let classes = self.build.classes.keys().map(|id| names::definition(Shelf::Classes, id)).collect::<Vec<_>>();
        let feats = self.build.feats.iter().map(|id| names::definition(Shelf::Feats, id)).collect::<Vec<_>>();
        let lists =
            classes.iter().map(|class| &class["level"]["1"]["grants"]).chain(feats.iter().map(|feat| &feat["grants"]));
        let given: Vec<&Value> = lists.chain([&classes[0]["starts_with"]]).flat_map(items).collect();
        let is_given = |name: &str| given.iter().any(|each| **each == name);
        let is_new = |name: &&String| match names::definition(Shelf::Items, name)["weapon"]["tags"].as_array() {
            Some(tags) => {
                !tags.iter().any(|tag| given.contains(&tag)) && self.build.gear.iter().any(|item| item.contains(*name))
            }
            None => !is_given(name) && !self.sheet.expertise.contains(name),
        };
        let names: IndexSet<_> = self.sheet.proficiencies.iter().filter(is_new).cloned().collect();
        self.build.proficiencies = Vec::from_iter(names);
        self.build.expertise = self.sheet.expertise.iter().filter_map(|name| Skill::from_word(name)).collect();
        let masteries = self
            .sheet
            .masteries
            .as_ref()
            .map(|names| names.iter().filter_map(|name| names::plain_item(name)).collect());
        self.build.masteries = masteries.or(self.sheet.is_legacy.then(Vec::new));
    }
}

/// The SRD's class that casts with the same ability, and else has the same Hit Point Die.
fn nearest_class(class: &Class) -> &'static str {
    let distance = |id: &&str| {
        let other = names::definition(Shelf::Classes, id);
        let ability = other["level"]["1"]["spellcasting"]["ability"].as_str().and_then(Ability::from_word);
        (
            ability != class.ability,
            class.hit_die.zip(super::number(&other["hit_die"])).map_or(0, |(one, other)| one.abs_diff(other)),
        )
    };
    Shelf::Classes.ids().into_iter().min_by_key(distance).expect("there are classes")
}
