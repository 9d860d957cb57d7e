//! Turns a creature's definition into a [`CreatureSpec`]: its spells become actions, and its formulas numbers.

use std::collections::HashSet;

use serde_json::json;
use strum::VariantArray;

use super::{
    catalog::Catalog,
    character, defaults, everyone,
    formula::Variables,
    library::Shelf,
    source::{Node, Origin, Outcome, Value},
    spec::{ActionSpec, At, CastingSpec, CreatureSpec, Number, OrDefault, to_value},
    spell_features::SpellFeatures,
    upcast::{cast_at, grows_with_its_slot},
    weapons,
};
use crate::{
    dice::Dice,
    rules::{Ability, Feature, Kind, Size, ability_modifier, proficiency_bonus},
    text::{Word, quoted, slug},
};

const MAX_ACTIONS: usize = 500;
const MAX_MODES: usize = 10;

/// A creature as its definition has it, with anything that depends on what it has lost still in place.
pub(super) struct Draft {
    pub spec: CreatureSpec,
    /// Every name and tag within the actions and traits that it removes.
    pub removed: HashSet<String>,
    /// The user's line that defines or changes it or one of its spells. None for a built-in as it comes.
    pub adjusted: Option<Origin>,
}

/// A creature ready to compile.
#[derive(Debug)]
pub(super) struct Pruned {
    pub spec: CreatureSpec,
    /// Lost names that its guards and cures may still mention.
    pub lost_tags: Vec<String>,
    pub lost_effects: Vec<String>,
    /// The user's line, if it inherits from the library or has lost something.
    pub reduced: Option<Origin>,
}

pub(super) fn build(catalog: &mut Catalog, id: &str, everyone: Option<&Node>, asked: Origin) -> Outcome<Draft> {
    let mut node = catalog.find(Shelf::Creatures, id, asked)?;
    if let Some(everyone) = everyone {
        if let Some(entry) = character::BUILD_KEYS.iter().find_map(|key| everyone.table().ok()?.entry(key)) {
            let advice = "builds a character, so it cannot be in `everyone`; give it to each character";
            return Err(entry.key_origin.problem(format!("{} {advice}", quoted(&entry.key))));
        }
        everyone::lay_over(catalog, &mut node, everyone.clone())?;
    }
    draft(catalog, id, node)
}

/// Checks a part that nobody has, by giving it to a character.
pub(super) fn check_part(catalog: &mut Catalog, shelf: Shelf, id: &str, asked: Origin) -> Outcome<()> {
    if catalog.is_in_use(shelf, id) {
        return Ok(());
    }
    // What is warned of in such a character is not the user's doing.
    let catalog = &mut catalog.clone();
    for build in character::trial_builds(catalog, shelf, id, asked)? {
        let creature = character::build(catalog, build, false, &mut Vec::new())?;
        draft(catalog, id, creature)?;
    }
    Ok(())
}

fn draft(catalog: &mut Catalog, id: &str, mut node: Node) -> Outcome<Draft> {
    if let Some(entry) = character::BUILD_KEYS.iter().find_map(|key| node.table().ok()?.entry(key)) {
        let advice = "is for a character: a creature whose own definition has `classes`, or that extends one that has";
        return Err(entry.key_origin.problem(format!("{} {advice}", quoted(&entry.key))));
    }
    let variables = variables(&mut node)?;
    let (actions, removed) = (take_actions(&mut node)?, take_removed_traits(&mut node));
    let (removed_actions, actions): (Vec<_>, Vec<_>) = actions.into_iter().partition(Node::is_removed);
    let features = SpellFeatures::take(&mut node, &variables)?;
    variables.fill(&mut node)?;
    supply_derived_values(&mut node)?;
    let mut spec: CreatureSpec = node.read()?;
    if let Some(lair) = spec.lair.filter(|_| spec.in_lair) {
        spec.legendary_actions = lair.legendary_actions.or(spec.legendary_actions);
        spec.legendary_resistance = lair.legendary_resistance.or(spec.legendary_resistance);
    }
    lighten_load(&mut spec);
    for written in actions {
        for mut action in build_action(catalog, written.clone(), &spec, &variables)? {
            weapons::describe(&mut action, &written, &spec);
            features.apply(&mut action, &written, &variables)?;
            spec.actions.push(action);
        }
    }
    if spec.hp.is_none() {
        let average = spec.hit_dice.as_ref().map(average_hp);
        spec.hp = Some(Number(average.ok_or_else(|| node.origin.problem(format!("{} needs `hp`", quoted(id))))?));
    }
    let mut origins = [node.origin].into_iter().chain(spec.actions.iter().map(|action| action.origin));
    let adjusted = origins.find(|origin| !origin.is_built_in());
    Ok(Draft { removed: names_within(removed.iter().chain(&removed_actions)), adjusted, spec })
}

/// The load of one that `bears-burdens` weighs on it as it would on a creature a size larger.
fn lighten_load(spec: &mut CreatureSpec) {
    let size = spec.size.unwrap_or(Size::Medium);
    if spec.traits.iter().any(|each| each.body.features.contains(&Feature::BearsBurdens))
        && let (Some(load), Some(larger)) = (&mut spec.carrying, Size::VARIANTS.get(size as usize + 1))
    {
        load.value *= size.carrying_capacity(1) / larger.carrying_capacity(1);
    }
}

fn average_hp(hit_dice: &Dice) -> i32 {
    hit_dice.mean().clamp(1.0, 1e6) as i32
}

fn take_removed_traits(creature: &mut Node) -> Vec<Node> {
    let traits = creature.get_mut("trait").map(Node::items_mut);
    traits.map(|traits| traits.extract_if(.., |each| each.is_removed()).collect()).unwrap_or_default()
}

fn names_within<'a>(entries: impl Iterator<Item = &'a Node>) -> HashSet<String> {
    let names = entries.flat_map(Node::descendants).flat_map(|node| ["name", "cast", "tags"].map(|key| node.list(key)));
    names.flatten().filter_map(|name| name.read().ok()).map(|name: String| slug(&name)).collect()
}

/// Gives a `+=` at `key` the number that the key stands for when it is left out.
fn supply(table: &mut Node, key: &str, number: i32) {
    let number = Node::new(Value::Whole(number.into()), table.origin);
    table.get_mut(key).into_iter().for_each(|change| change.rest_on(number.clone()));
}

fn supply_derived_values(creature: &mut Node) -> Outcome<()> {
    let kind = creature.get("kind").map(Node::read).transpose()?;
    supply(creature, "speed", CreatureSpec::usual_speed(kind));
    if let Some(hit_dice) = creature.get("hit_dice").map(Node::read).transpose()? {
        supply(creature, "hp", average_hp(&hit_dice));
    }
    Ok(())
}

/// A spell as a nondescript caster would cast it, to check it by.
pub(super) fn build_spell(catalog: &mut Catalog, id: &str, asked: Origin) -> Outcome<Vec<At<ActionSpec>>> {
    let cast = Node::with_entry("cast", Node::new(Value::Text(id.into()), asked));
    build_action(catalog, cast, &CreatureSpec::default(), &variables(&mut Node::empty_table(asked))?)
}

/// The creature's own actions, then its listed spells, each under the action of the same name if there is one.
fn take_actions(creature: &mut Node) -> Outcome<Vec<Node>> {
    let origin = creature.origin;
    let table = creature.table_mut()?;
    let mut actions = table.remove("action").map(|list| list.items().to_vec()).unwrap_or_default();
    let spells = table.remove("spells").map(|list| list.settled(true)).transpose()?;
    let spells = spells.map(|list| list.items().to_vec()).unwrap_or_default();
    origin.require(
        actions.len() + spells.len() <= MAX_ACTIONS,
        &format!("the limit is {MAX_ACTIONS} actions and spells"),
    )?;
    let mut names: Vec<_> = actions.iter().map(Node::name).collect();
    for spell in spells {
        let mut cast = Node::with_entry("slot", Node::new(Value::Flag(true), spell.origin));
        cast.table_mut()?.set("cast", spell);
        let name = cast.name();
        let namesakes = || (0..names.len()).filter(|&index| names[index] == name);
        match namesakes().find(|&index| actions[index].is_removed()).or(namesakes().next()) {
            Some(index) => {
                cast.merge(actions[index].clone());
                actions[index] = cast;
            }
            None => {
                names.push(name);
                actions.push(cast);
            }
        }
    }
    Ok(actions)
}

/// One action, or one for each slot level of a spell that grows with its slot.
fn build_action(
    catalog: &mut Catalog,
    mut action: Node,
    creature: &CreatureSpec,
    variables: &Variables,
) -> Outcome<Vec<At<ActionSpec>>> {
    let level_of = |node: &Node| {
        node.get("level").map(Node::read::<Number<0, 9>>).transpose().map(|level| level.map(|level| level.0))
    };
    let fixed_level = action.get("cast").and(level_of(&action)?);
    if let Some(cast) = action.table_mut()?.remove("cast") {
        let mut spell = catalog.find(Shelf::Spells, &cast.read::<String>()?, cast.origin)?;
        let lowest = level_of(&spell)?.unwrap_or(0);
        cast.origin.require(
            fixed_level.is_none_or(|level| level >= lowest),
            &format!("this spell needs level {lowest} or more"),
        )?;
        spell.table_mut()?.get_or("name", cast.clone());
        spell.table_mut()?.get_or("spell", Node::new(Value::Flag(true), cast.origin));
        if action.name().is_some_and(|name| Some(name) == spell.name()) {
            action.table_mut()?.remove("name");
        }
        settle_mode(&mut spell, &action)?;
        spell.merge(action);
        action = spell;
    }
    let modes = take_modes(&mut action)?;
    let lowest = level_of(&action)?.unwrap_or(0);
    let takes_slot = lowest > 0 && action.get("slot").map(Node::read).transpose()? == Some(true);
    let mut levels = Vec::new();
    if let Some(casting) = creature.spellcasting.as_ref().filter(|_| takes_slot && fixed_level.is_none()) {
        let slots = (1..).zip(casting.all_slots()).filter(|(level, count)| *level >= lowest && *count > 0);
        levels.extend(slots.map(|(level, _)| level).take(if modes.iter().any(grows_with_its_slot) { 9 } else { 1 }));
    }
    if levels.is_empty() {
        levels.push(lowest);
    }
    let at_level = |action: &Node, level: i32| {
        let (mut action, mut variables) = (action.clone(), variables.clone());
        variables.set("slot", level);
        if let Some(casting) = action.table_mut()?.remove("casting") {
            cast_with(casting, &mut variables)?;
        }
        cast_at(&mut action, level, &variables)?;
        variables.fill(&mut action)?;
        let mut action: At<ActionSpec> = action.read_into()?;
        action.level = action.level.map(|_| Number(level));
        action.slot = takes_slot;
        Ok(action)
    };
    modes.iter().flat_map(|mode| levels.iter().map(|&level| at_level(mode, level))).collect()
}

/// A cast that gives a key in which a spell's `modes` differ has made that choice itself, so only the first is kept.
fn settle_mode(spell: &mut Node, cast: &Node) -> Outcome<()> {
    let is_overridden = |mode: &Node| mode.table().is_ok_and(|mode| mode.keys().any(|key| cast.get(key).is_some()));
    if cast.get("modes").is_none() && spell.list("modes").iter().any(is_overridden) {
        *spell = take_modes(spell)?.swap_remove(0);
    }
    Ok(())
}

/// An action with each of its `modes` laid over it, or else as it is.
fn take_modes(action: &mut Node) -> Outcome<Vec<Node>> {
    let modes = action.table_mut()?.remove("modes").map(|list| list.items().to_vec()).unwrap_or_default();
    action.origin.require(modes.len() <= MAX_MODES, &format!("the limit is {MAX_MODES} modes"))?;
    let mut all = Vec::new();
    for mode in modes {
        let is_same_action = ["name", "cast", "level", "modes"].iter().all(|key| mode.get(key).is_none());
        mode.origin.require(is_same_action, "a mode takes no `name`, `cast`, `level` or `modes`")?;
        let whole = all.push_mut(action.clone());
        whole.merge(mode);
        whole.origin = action.origin;
    }
    Ok(if all.is_empty() { vec![action.clone()] } else { all })
}

/// Gives one spell an ability, DC or attack bonus of its own.
fn cast_with(mut casting: Node, variables: &mut Variables) -> Outcome<()> {
    variables.fill(&mut casting)?;
    let CastingSpec { ability, dc, attack } = casting.read_into()?;
    let shift = ability.map_or(0, |ability| variables.get(ability.word()) - variables.get("mod"));
    let usual = |name| variables.get(name) + shift;
    let figures = [
        ("mod", usual("mod")),
        ("dc", dc.or_default_to(attack.map_or(usual("dc"), |attack| attack.0 + 8))),
        ("spell_attack", attack.or_default_to(dc.map_or(usual("spell_attack"), |dc| dc.0 - 8))),
    ];
    figures.into_iter().for_each(|(name, number)| variables.set(name, number));
    Ok(())
}

/// What formulas can name. Each group of keys can use those before it.
fn variables(creature: &mut Node) -> Outcome<Variables> {
    let mut variables = Variables::default();
    let part = |creature: &Node, keys: &[&str], variables: &Variables| -> Outcome<CreatureSpec> {
        let mut part = Node::empty_table(creature.origin);
        for (key, node) in keys.iter().filter_map(|key| Some((key, creature.get(key)?))) {
            part.table_mut()?.set(key, node.clone());
        }
        variables.fill(&mut part)?;
        part.read_into()
    };

    let mut basis = part(creature, &["level", "cr", "abilities"], &variables)?;
    let level = basis.level.or_default_to(basis.cr.map_or(1, |cr| cr.value() as i32).max(1));
    let proficiency = proficiency_bonus(level);
    variables.set("level", level);
    variables.set("prof", proficiency);
    Ability::VARIANTS.iter().for_each(|&ability| variables.set(ability.word(), basis.modifier(ability)));

    for (name, value) in part(creature, &["values"], &variables)?.values {
        variables.set(&name, value.0);
    }

    let mut casting_in = |holder: &Node| -> Outcome<Casting> {
        basis.spellcasting = part(holder, &["spellcasting"], &variables)?.spellcasting;
        let modifier = basis.modifier(basis.casting_ability());
        let casting = basis.spellcasting.take().unwrap_or_default();
        let dc = casting.dc.or_default_to(8 + casting.attack.or_default_to(proficiency + modifier));
        Ok(Casting {
            modifier,
            dc,
            attack: casting.attack.or_default_to(dc - 8),
            level: casting.level.or_default_to(level),
        })
    };
    if let Some(written) = creature.get_mut("spellcasting") {
        let mut unchanged = written.clone();
        unchanged.table_mut()?.retain(|node| !node.awaits_a_value());
        let Casting { dc, attack, level, .. } = casting_in(&Node::with_entry("spellcasting", unchanged))?;
        [("dc", dc), ("attack", attack), ("level", level)]
            .into_iter()
            .for_each(|(key, number)| supply(written, key, number));
    }
    let casting = casting_in(creature)?;
    variables.set("mod", casting.modifier);
    variables.set("dc", casting.dc);
    variables.set("spell_attack", casting.attack);
    variables.set("cantrip", 1 + [5, 11, 17].iter().filter(|tier| casting.level >= **tier).count() as i32);
    Ok(variables)
}

/// A caster's numbers, with the defaults filled in.
struct Casting {
    modifier: i32,
    dc: i32,
    attack: i32,
    level: i32,
}

impl CreatureSpec {
    /// The creature under a scenario's keys with the main defaults filled in, and always with `id`, `name`,
    /// `unmodelled` and `cr`, which is a number or null.
    pub fn to_json(&self, id: &str) -> serde_json::Value {
        let speed = Self::usual_speed(self.kind);
        let mut keys = json!({
            "id": id, "name": id, "type": "humanoid", "size": "medium", "cr": null, "ac": 10, "hp": null, "speed": speed,
            "abilities": null, "initiative": self.modifier(Ability::Dex),
        });
        to_value(self).as_object().into_iter().flatten().for_each(|(key, value)| keys[key] = value.clone());
        keys["abilities"] = Ability::VARIANTS.iter().map(|&ability| (ability.word(), self.score(ability))).collect();
        keys["cr"] = json!(self.cr.map(|cr| cr.value()));
        keys["unmodelled"] = json!(self.unmodelled);
        keys
    }

    /// The Speed of a creature that does not say.
    pub(crate) fn usual_speed(kind: Option<Kind>) -> i32 {
        if kind == Some(Kind::Object) { 0 } else { defaults::SPEED }
    }

    /// Moves what its actions leave out into its own `unmodelled`, along with its drawbacks.
    pub(super) fn gather_notes(&mut self) {
        for action in &mut self.actions {
            let name = action.name.clone().unwrap_or_default();
            self.unmodelled.extend(action.unmodelled.drain(..).map(|note| format!("{name}: {note}")));
        }
        let notes: indexmap::IndexSet<String> = self.unmodelled.drain(..).chain(self.drawbacks.clone()).collect();
        self.unmodelled.extend(notes);
    }

    /// An ability's score.
    pub fn score(&self, ability: Ability) -> i32 {
        self.abilities.get(&ability).copied().or_default_to(defaults::ABILITY_SCORE)
    }

    /// An ability's modifier.
    pub fn modifier(&self, ability: Ability) -> i32 {
        ability_modifier(self.score(ability))
    }

    /// The ability that it casts with.
    pub fn casting_ability(&self) -> Ability {
        let best = [Ability::Int, Ability::Wis, Ability::Cha].into_iter().max_by_key(|&ability| self.score(ability));
        self.spellcasting.as_ref().and_then(|casting| casting.ability).or(best).unwrap_or(Ability::Cha)
    }
}
