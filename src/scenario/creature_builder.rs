//! Turns a creature's definition into a [`CreatureSpec`]: its spells become actions, and its formulas numbers.

use serde_json::json;
use strum::VariantArray;

use super::{
    catalog::Catalog,
    formula::Variables,
    library::Shelf,
    source::{Node, Origin, Outcome, Value},
    spec::{ActionSpec, At, CreatureSpec, Number, OrDefault, to_value},
    spell_features::SpellFeatures,
    upcast::{cast_at, grows_with_its_slot},
    weapons,
};
use crate::{
    rules::{Ability, Kind, ability_modifier, proficiency_bonus},
    text::{Word, quoted},
};

const MAX_ACTIONS: usize = 500;

pub(super) fn build(catalog: &mut Catalog, id: &str, asked: Origin) -> Outcome<CreatureSpec> {
    let mut node = catalog.find(Shelf::Creatures, id, asked)?;
    let variables = variables(&node)?;
    let actions = take_actions(&mut node)?;
    let features = SpellFeatures::take(&mut node, &variables)?;
    variables.fill(&mut node)?;
    let mut creature: CreatureSpec = node.read()?;
    creature.traits.retain(|each| !each.remove);
    for written in actions {
        for mut action in build_action(catalog, written.clone(), &creature, &variables)? {
            weapons::describe(&mut action, &written, &creature);
            features.apply(&mut action, &written, &variables)?;
            creature.actions.push(action);
        }
    }
    for action in &mut creature.actions {
        let name = action.name.clone().unwrap_or_default();
        creature.unmodelled.extend(action.unmodelled.drain(..).map(|note| format!("{name}: {note}")));
    }
    let notes: indexmap::IndexSet<String> = creature.unmodelled.drain(..).chain(creature.drawbacks.clone()).collect();
    creature.unmodelled.extend(notes);
    if creature.hp.is_none() {
        let average = creature.hit_dice.as_ref().map(|dice| dice.mean().clamp(1.0, 1e6) as i32);
        creature.hp = Some(Number(average.ok_or_else(|| node.origin.problem(format!("{} needs `hp`", quoted(id))))?));
    }
    Ok(creature)
}

/// A spell as a nondescript caster would cast it, to check it by.
pub(super) fn build_spell(catalog: &mut Catalog, id: &str, asked: Origin) -> Outcome<Vec<At<ActionSpec>>> {
    let cast = Node::with_entry("cast", Node::new(Value::Text(id.into()), asked));
    build_action(catalog, cast, &CreatureSpec::default(), &variables(&Node::empty_table(asked))?)
}

/// The creature's own actions, then its listed spells, each under the action of the same name if there is one.
fn take_actions(creature: &mut Node) -> Outcome<Vec<Node>> {
    let origin = creature.origin;
    let table = creature.table_mut()?;
    let mut actions = table.remove("action").map(|list| list.items().to_vec()).unwrap_or_default();
    let spells = table.remove("spells").map(|list| list.items().to_vec()).unwrap_or_default();
    origin.require(
        actions.len() + spells.len() <= MAX_ACTIONS,
        &format!("the limit is {MAX_ACTIONS} actions and spells"),
    )?;
    for spell in spells {
        let mut cast = Node::with_entry("slot", Node::new(Value::Flag(true), spell.origin));
        cast.table_mut()?.set("cast", spell);
        match actions.iter().position(|action| action.name() == cast.name()) {
            Some(index) => {
                cast.merge(actions[index].clone());
                actions[index] = cast;
            }
            None => actions.push(cast),
        }
    }
    let mut kept = Vec::new();
    for action in actions {
        if action.get("remove").map(Node::read).transpose()? != Some(true) {
            kept.push(action);
        }
    }
    Ok(kept)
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
        spell.merge(action);
        action = spell;
    }
    let lowest = level_of(&action)?.unwrap_or(0);
    let takes_slot = lowest > 0 && action.get("slot").map(Node::read).transpose()? == Some(true);
    let mut levels = Vec::new();
    if let Some(casting) =
        creature.spellcasting.as_ref().filter(|_| takes_slot && fixed_level.is_none() && grows_with_its_slot(&action))
    {
        levels.extend(
            (1..)
                .zip(casting.slots.iter())
                .filter(|(level, count)| *level >= lowest && count.0 > 0)
                .map(|(level, _)| level),
        );
    }
    if levels.is_empty() {
        levels.push(lowest);
    }
    let at_level = |level: i32| {
        let (mut action, mut variables) = (action.clone(), variables.clone());
        variables.set("slot", level);
        cast_at(&mut action, level, &variables)?;
        variables.fill(&mut action)?;
        let mut action: At<ActionSpec> = action.read()?;
        action.level = action.level.map(|_| Number(level));
        action.slot = takes_slot;
        Ok(action)
    };
    levels.into_iter().take(9).map(at_level).collect()
}

/// What formulas can name. Each group of keys can use those before it.
fn variables(creature: &Node) -> Outcome<Variables> {
    let mut variables = Variables::default();
    let part = |keys: &[&str], variables: &Variables| -> Outcome<CreatureSpec> {
        let mut part = Node::empty_table(creature.origin);
        for (key, node) in keys.iter().filter_map(|key| Some((key, creature.get(key)?))) {
            part.table_mut()?.set(key, node.clone());
        }
        variables.fill(&mut part)?;
        part.read()
    };

    let mut basis = part(&["level", "cr", "abilities"], &variables)?;
    let level = basis.level.or_default_to(basis.cr.map_or(1, |cr| cr.value() as i32).max(1));
    let proficiency = proficiency_bonus(level);
    variables.set("level", level);
    variables.set("prof", proficiency);
    Ability::VARIANTS.iter().for_each(|&ability| variables.set(ability.word(), basis.modifier(ability)));

    for (name, value) in part(&["values"], &variables)?.values {
        variables.set(&name, value.0);
    }

    basis.spellcasting = part(&["spellcasting"], &variables)?.spellcasting;
    let modifier = basis.modifier(basis.casting_ability());
    let casting = basis.spellcasting.unwrap_or_default();
    let dc = casting.dc.or_default_to(8 + casting.attack.or_default_to(proficiency + modifier));
    let caster_level = casting.level.or_default_to(level);
    variables.set("mod", modifier);
    variables.set("dc", dc);
    variables.set("spell_attack", casting.attack.or_default_to(dc - 8));
    variables.set("cantrip", 1 + [5, 11, 17].iter().filter(|tier| caster_level >= **tier).count() as i32);
    Ok(variables)
}

impl CreatureSpec {
    /// The creature under a scenario's keys with the main defaults filled in, and always with `id`, `name`,
    /// `unmodelled` and `cr`, which is a number or null.
    pub fn to_json(&self, id: &str) -> serde_json::Value {
        let speed = if self.kind == Some(Kind::Object) { 0 } else { 30 };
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

    /// An ability's score.
    pub fn score(&self, ability: Ability) -> i32 {
        self.abilities.get(&ability).copied().or_default_to(10)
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
