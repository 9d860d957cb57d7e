//! Lays a character's figures, parts, weapons and spells together as one creature.

use super::{
    Character,
    arms::{Arms, Feature, UNARMED_STRIKE, Weapon},
    figures::Figures,
    legality,
    part::Part,
    reference::Reference,
    spells::Known,
    training::FAST_HANDS,
    words::Fitting,
};
use crate::{
    rules::{Skill, Tests},
    scenario::{
        catalog::Catalog,
        class::{self, lay_level},
        library::Shelf,
        source::{NAMED_LISTS, Node, Origin, Outcome},
        spec::{BenefitSpec, Count},
    },
    text::{Word, quoted, slug},
};

const ATTACK_FIGURES: [&str; 7] = ["attack", "damage", "reach", "range", "magical", "disadvantage", "tags"];

pub(super) fn creature(catalog: &mut Catalog, character: &mut Character, known: Vec<Known>) -> Outcome<Node> {
    legality::check_needs(catalog, character)?;
    character.keep_classes_apart()?;
    let (benefits, features) = character.take_sheet_keys()?;
    let weapons = character.take_weapons(catalog)?;
    let arms = Arms::new(catalog, character, weapons)?;
    let figures = Figures { character, benefits: &benefits };
    let (ac, ac_bonus) = (figures.ac(), figures.ac_bonus());
    character.words.set("own_ac", ac);
    character.words.set("ac_bonus", ac_bonus);
    character.words.set("weapon_in_hand", arms.in_hand().map_or("", |weapon| &weapon.name));
    character.fit_bodies(&known)?;
    if character.choices.is_custom {
        legality::check(catalog, character, &arms, &known);
    }

    // What a user changes in a built-in class wins over the library. A class that is all the user's is built on as any is.
    let is_all_the_users =
        |part: &Part| part.is_the_users && part.body.descendants().iter().all(|it| !it.origin.is_built_in());
    let may_be_changed = !character.parts_on(Shelf::Classes).any(is_all_the_users);

    let is_the_attack = |entry: &Node| entry.name().as_deref() == Some("attack");
    let has_an_attack = character.parts.iter().any(|part| part.body.list("action").iter().any(is_the_attack));
    let needs_an_attack = !has_an_attack && character.facts.number("attacks") > 1;
    let mut attacks = arms.actions(catalog, character, &features, has_an_attack || needs_an_attack)?;
    character.parts.iter_mut().try_for_each(|part| arm_actions(part, &attacks))?;
    let mut creature = Figures { character, benefits: &benefits }.keys()?;
    let here = creature.origin;
    if needs_an_attack {
        let keys =
            [("name", "Attack"), ("use", "{attacks} any attack")].map(|(key, text)| (key, Node::text(text, here)));
        attacks.insert(0, Node::table_of(keys, here));
    }
    let sheet = character.sheet(&arms);
    character.parts.iter_mut().try_for_each(Figures::take_counted)?;
    let (users, built_in): (Vec<_>, Vec<_>) =
        character.parts.iter().partition(|part| part.is_the_users && part.shelf != Shelf::Classes);
    if let Some(class) = character.parts.iter().find(|part| part.shelf == Shelf::Classes && part.is_the_users) {
        let mut others: Vec<_> =
            character.parts.iter().filter(|part| part.shelf != Shelf::Classes).map(|it| it.body.clone()).collect();
        others.push(Node::with_entry("action", Node::list_of(attacks.clone(), here)));
        let level = character.choices.classes[class.class.unwrap_or(0)].level;
        let definition = catalog.peek(Shelf::Classes, &class.id, class.origin())?;
        class::slips_in_levels(&definition, level, &others)?.into_iter().for_each(|slip| catalog.warn(slip));
    }
    for part in built_in {
        let mut body = part.body.clone();
        for list in NAMED_LISTS.into_iter().filter(|_| may_be_changed) {
            let (Some(old), Some(new)) = (creature.get_mut(list), body.get_mut(list)) else { continue };
            new.items_mut().retain(|entry| !lay_under_the_users(old.items_mut(), entry));
        }
        lay_part(&mut creature, body, part.shelf)?;
    }
    add_attacks(&mut creature, attacks)?;
    character.add_spells(&mut creature, &known)?;
    for part in users {
        catalog
            .adjust(&mut creature, part.body.origin, |creature| lay_part(creature, part.body.clone(), part.shelf))?;
    }
    character.finish(&mut creature, &arms, &known)?;
    creature.table_mut()?.set("sheet", sheet);
    Ok(creature)
}

/// Lays the rest of a character's own definition over what its build comes to. Lists of names add up.
pub(super) fn with_own_keys(catalog: &mut Catalog, mut creature: Node, own: Node, is_written: bool) -> Outcome<Node> {
    if is_written {
        creature.table_mut()?.remove("name");
        catalog.adjust(&mut creature, own.origin, |creature| lay_level(creature, own))?;
    }
    Ok(creature)
}

/// Two classes' pools of one name add up.
fn lay_part(creature: &mut Node, mut body: Node, shelf: Shelf) -> Outcome<()> {
    if let (Shelf::Classes, Some(old), Some(new)) = (shelf, creature.get("pools"), body.get_mut("pools")) {
        for entry in new.table_mut()?.entries_mut() {
            for key in ["size", "short_rest"] {
                let count = |pool: &Node| pool.get(key)?.read::<Count>().ok();
                if let Some((one, other)) = old.get(&entry.key).and_then(count).zip(count(&entry.node)) {
                    entry.node.table_mut()?.set(key, Node::whole(one.0 + other.0, entry.key_origin));
                }
            }
        }
    }
    lay_level(creature, body)
}

/// Lays a built-in entry under its namesake, if that is the user's. Returns whether it did.
fn lay_under_the_users(entries: &mut [Node], entry: &Node) -> bool {
    let is_its =
        |old: &&mut Node| !old.origin.is_built_in() && entry.origin.is_built_in() && old.name() == entry.name();
    entries.iter_mut().find(is_its).map(|old| std::mem::replace(old, entry.clone())).is_some_and(|users| {
        entries.iter_mut().find(|old| old.name() == entry.name()).map(|old| old.merge(users)).is_some()
    })
}

/// An action with a `weapon` takes the figures of that weapon's attack, under any that it has of its own.
fn arm_actions(part: &mut Part, attacks: &[Node]) -> Outcome<()> {
    for action in part.body.get_mut("action").into_iter().flat_map(Node::items_mut) {
        let Some(weapon) = action.table_mut()?.remove("weapon") else { continue };
        let kind = slug(&weapon.read::<String>()?);
        let is_it = |attack: &&Node| {
            attack.name().as_ref() == Some(&kind) || attack.list("tags").iter().any(|tag| tag.is_text(&kind))
        };
        let missing =
            || weapon.origin.problem(format!("the character has no {}; say that the action `needs` it", quoted(&kind)));
        let attack = attacks.iter().find(is_it).ok_or_else(missing)?;
        for (key, figure) in ATTACK_FIGURES.into_iter().filter_map(|key| Some((key, attack.get(key)?))) {
            action.table_mut()?.get_or(key, figure.clone());
        }
    }
    Ok(())
}

/// They come after the Attack action, or else after what the character does to ready itself.
fn add_attacks(creature: &mut Node, mut attacks: Vec<Node>) -> Outcome<()> {
    let here = creature.origin;
    let actions = creature.table_mut()?.get_or("action", Node::list_of(Vec::new(), here)).items_mut();
    attacks.retain(|attack| !lay_under_the_users(actions, attack));
    let readies = |entry: &Node| {
        entry.is_removed() || (entry.get("cost").is_some() && entry.get("on").is_some_and(|on| on.is_text("self")))
    };
    let attack = actions.iter().position(|entry| entry.name().as_deref() == Some("attack")).map(|index| index + 1);
    let place = attack.unwrap_or_else(|| actions.iter().take_while(|entry| readies(entry)).count());
    actions.splice(place..place, attacks);
    Ok(())
}

impl Character {
    /// Fills in a part's words, and leaves out what it needs more for.
    fn fit(&self, part: &Part, node: &mut Node) -> Outcome<()> {
        let facts = |name: &str| if name == "spell" { part.spell.is_some().into() } else { self.facts.number(name) };
        Fitting { words: &[&part.words, &self.words], facts: &facts }.apply(node)
    }

    /// With several classes, each one's formulas name its own level, spellcasting and values.
    fn keep_classes_apart(&mut self) -> Outcome<()> {
        for (index, class) in self.choices.classes.iter().enumerate().filter(|_| self.choices.classes.len() > 1) {
            let mut own: Vec<_> = self.parts.iter_mut().filter(|part| part.class == Some(index)).collect();
            let mut formulas = vec![("level".to_owned(), class.level.to_string())];
            if let Some(caster) =
                self.casting.of_class(Some(index)).filter(|it| Some(it.ability) != self.casting.ability())
            {
                formulas.push(("mod".into(), caster.ability.to_string()));
                formulas.extend(
                    ["dc", "spell_attack"].map(|name| (name.into(), format!("({name}-mod+{})", caster.ability))),
                );
            }
            for values in own.iter_mut().filter_map(|part| part.body.get_mut("values")).filter(|_| index > 0) {
                let values = values.table_mut()?;
                for name in values.keys().filter(|name| *name != "attacks").map(String::from).collect::<Vec<_>>() {
                    let (renamed, value) = (format!("{}_{name}", class.id).replace('-', "_"), values.remove(&name));
                    value.into_iter().for_each(|value| values.set(&renamed, value));
                    formulas.push((name, renamed));
                }
            }
            own.iter_mut()
                .for_each(|part| formulas.iter().for_each(|(name, formula)| part.words.set_formula(name, formula)));
        }
        Ok(())
    }

    /// Takes every part's benefits and weapon features, with their formulas worked out.
    fn take_sheet_keys(&mut self) -> Outcome<(Vec<BenefitSpec>, Vec<Feature>)> {
        let (mut values, mut benefits, mut features) = (Node::empty_table(self.origin()), Vec::new(), Vec::new());
        for index in 0..self.parts.len() {
            let part = &mut self.parts[index];
            let here = part.body.origin;
            let own = part.body.get("values").cloned().unwrap_or(Node::empty_table(here));
            let lists = [part.body.take_list("benefit")?, part.body.take_list("weapon_feature")?]
                .map(|list| Node::list_of(list, here));
            let [mut own_benefits, mut own_features, mut own] = [lists[0].clone(), lists[1].clone(), own];
            [&mut own_benefits, &mut own_features, &mut own]
                .into_iter()
                .try_for_each(|node| self.fit(&self.parts[index], node))?;
            values.merge(own);
            benefits.append(own_benefits.items_mut());
            features.append(own_features.items_mut());
        }
        values.merge(self.choices.values.clone());
        let variables = self.variables(&values)?;
        let benefit = |mut keys: Node| variables.fill(&mut keys).and_then(|()| keys.read_into());
        let feature = |mut keys: Node| {
            let riders = keys.take_list("rider")?;
            variables.fill(&mut keys)?;
            Ok(Feature { spec: keys.read_into()?, riders })
        };
        Ok((
            benefits.into_iter().map(benefit).collect::<Outcome<_>>()?,
            features.into_iter().map(feature).collect::<Outcome<_>>()?,
        ))
    }

    /// Its weapons in the order of its gear, with an Unarmed Strike if it has nothing else for melee or is trained in it.
    fn take_weapons(&mut self, catalog: &mut Catalog) -> Outcome<Vec<Weapon>> {
        let mut weapons = Vec::new();
        for index in 0..self.parts.len() {
            if let Some(mut keys) = self.parts[index].body.table_mut()?.remove("weapon") {
                self.fit(&self.parts[index], &mut keys)?;
                weapons.push(Weapon::new(&self.parts[index], keys)?);
            }
        }
        let wants_it = self.training.has(UNARMED_STRIKE) || !weapons.iter().any(Weapon::is_melee);
        if wants_it && weapons.iter().all(|weapon| weapon.kind != UNARMED_STRIKE) {
            let mut fist = Part::load(catalog, Shelf::Items, &Reference::to(UNARMED_STRIKE, Origin::default()), 1)?;
            if let Some(keys) = fist.body.table_mut()?.remove("weapon") {
                weapons.push(Weapon::new(&fist, keys)?);
            }
        }
        Ok(weapons)
    }

    fn fit_bodies(&mut self, known: &[Known]) -> Outcome<()> {
        for index in 0..self.parts.len() {
            let here = self.parts[index].body.origin;
            let mut body = std::mem::replace(&mut self.parts[index].body, Node::empty_table(here));
            let part = &self.parts[index];
            self.fit(part, &mut body)?;
            for action in body.get_mut("action").into_iter().flat_map(Node::items_mut) {
                self.fit_action(part, action)?;
            }
            for feature in body.get_mut("spell_feature").into_iter().flat_map(Node::items_mut) {
                self.keep_to_its_class(part, feature, known)?;
            }
            self.parts[index].body = body;
        }
        Ok(())
    }

    fn fit_action(&self, part: &Part, action: &mut Node) -> Outcome<()> {
        let here = action.origin;
        let takes_an_action = ["cost", "trigger"].iter().all(|key| action.get(key).is_none());
        let is_magic = ["cast", "magical", "spell"].iter().any(|key| action.get(key).is_some());
        if part.shelf == Shelf::Items
            && takes_an_action
            && is_magic
            && part.spell.is_none()
            && self.training.has(FAST_HANDS)
        {
            action.table_mut()?.set("cost", Node::text("bonus", here));
        }
        if let Some(rolls) = action.get_mut("rolls").map(Node::items_mut)
            && let Some(index) = rolls.iter().position(|roll| roll.is_text("trained-skills"))
        {
            let trained = Tests::SKILLS.into_iter().filter(|skill: &Skill| self.training.skills[*skill] > 0);
            rolls.splice(index..=index, trained.map(|skill| Node::text(skill.word(), here)));
            if rolls.is_empty() {
                action.table_mut()?.set("remove", Node::flag(true, here));
            }
        }
        Ok(())
    }

    /// A spell feature `for` the `class` leaves alone the spells of the character's other classes.
    fn keep_to_its_class(&self, part: &Part, feature: &mut Node, known: &[Known]) -> Outcome<()> {
        let (here, Some(labels)) = (feature.origin, feature.get_mut("for").map(Node::items_mut)) else { return Ok(()) };
        let count = labels.len();
        labels.retain(|label| !label.is_text("class"));
        if labels.len() < count && self.casting.casters.len() > 1 {
            let required: Vec<_> =
                part.spec.requires.iter().flat_map(|clause| super::facts::terms(clause)).map(|it| it.name).collect();
            let is_its = |class: usize| part.class == Some(class) || required.contains(&self.choices.classes[class].id);
            let spells = known.iter().filter(|spell| spell.class.is_some_and(is_its)).map(|spell| spell.id.as_str());
            let spells = spells.chain([""]).map(|id| Node::text(id, here));
            feature.table_mut()?.set("spells", Node::list_of(spells.collect(), here));
        }
        Ok(())
    }

    fn add_spells(&self, creature: &mut Node, known: &[Known]) -> Outcome<()> {
        let castable = known.iter().filter(|spell| spell.is_castable).map(|spell| Node::text(&spell.id, spell.origin));
        let mut spells = Node::list_of(castable.collect(), creature.origin);
        spells.items_mut().extend(creature.list("spells").iter().cloned());
        creature.table_mut()?.set("spells", spells);
        Ok(())
    }

    /// What depends on all of the parts together.
    fn finish(&self, creature: &mut Node, arms: &Arms, known: &[Known]) -> Outcome<()> {
        let here = self.parts[0].body.origin;
        for spell in known.iter().filter(|_| self.casting.casters.len() > 1) {
            let Some(caster) =
                self.casting.of_class(spell.class).filter(|it| Some(it.ability) != self.casting.ability())
            else {
                continue;
            };
            let casting = Node::with_entry("ability", Node::text(caster.ability.word(), here));
            let actions = creature.table_mut()?.get_or("action", Node::list_of(Vec::new(), here));
            if spell.is_castable {
                actions.merge_by_name(Node::table_of(
                    [("name", Node::text(&spell.id, here)), ("casting", casting.clone())],
                    here,
                ));
            }
            let casts_it = |entry: &&mut Node| {
                entry.get("cast").is_some_and(|cast| cast.read().is_ok_and(|id: String| slug(&id) == spell.id))
            };
            for entry in actions.items_mut().iter_mut().filter(casts_it) {
                entry.table_mut()?.get_or("casting", casting.clone());
            }
        }
        let attacks = self.facts.number("attacks");
        if let Some(values) = creature.get_mut("values").filter(|values| values.get("attacks").is_some() && attacks > 1)
        {
            values.table_mut()?.set("attacks", Node::whole(attacks, here));
        }
        let table = creature.table_mut()?;
        let is_a_warrior = self.casting.of_class(Some(0)).is_none()
            || self.parts[0].body.get("values").is_some_and(|it| it.get("attacks").is_some());
        if let Some(first) = arms.weapons.first().filter(|first| is_a_warrior && !first.reference.origin.is_built_in())
        {
            table.set("leaning", Node::text(if first.is_melee() { "melee" } else { "ranged" }, here));
        } else if let Some(leaning) = self
            .parts
            .iter()
            .filter(|part| part.class.is_none_or(|class| class == 0))
            .filter_map(|it| it.body.get("leaning"))
            .next_back()
        {
            table.set("leaning", leaning.clone());
        }
        table.set("name", Node::text(self.class_names(false).join(", "), here));
        Ok(())
    }

    fn class_names(&self, with_subclasses: bool) -> Vec<String> {
        let name = |(index, class): (usize, &Part)| {
            let subclasses =
                self.parts_on(Shelf::Subclasses).filter(|part| with_subclasses && part.class == Some(index));
            let subclasses: String =
                subclasses.map(|part| format!(" ({})", part.name.replace(" (", ", ").replace(')', ""))).collect();
            format!("{} {}{subclasses}", class.name, self.choices.classes[index].level)
        };
        self.parts_on(Shelf::Classes).enumerate().map(name).collect()
    }

    fn sheet(&self, arms: &Arms) -> Node {
        let here = self.parts[0].body.origin;
        // Braces in a name are no formula.
        let texts = |texts: Vec<String>| {
            Node::list_of(texts.iter().map(|it| Node::text(it.replace(['{', '}'], ""), here)).collect(), here)
        };
        let names = |shelf| {
            let shown = self.parts[..self.parts.len() - 1].iter().filter(|part| part.shelf == shelf);
            shown
                .map(|part| part.reference.count.map_or(part.name.clone(), |count| format!("{} x{count}", part.name)))
                .collect()
        };
        let mut keys = vec![
            ("classes", texts(self.class_names(true))),
            ("feats", texts(names(Shelf::Feats))),
            ("gear", texts(names(Shelf::Items))),
            ("spells", texts(self.choices.spells.iter().filter_map(|spell| spell.read().ok()).collect())),
            ("masteries", texts(arms.masteries())),
        ];
        keys.extend(texts(names(Shelf::Species)).items().first().map(|species| ("species", species.clone())));
        Node::table_of(keys, here)
    }
}
