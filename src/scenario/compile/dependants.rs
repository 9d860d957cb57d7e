//! When a user takes something from a creature, what depends on it goes too.
//!
//! A reference is lost if the creature has nothing of that name, and it either names something that was removed or
//! was written in the library. Any other reference to nothing is the user's own slip, and is refused later.

use std::{collections::HashSet, sync::Arc};

use enumset::EnumSet;
use indexmap::IndexSet;
use serde::Serialize;

use super::{Compiler, summons::SUMMONED};
use crate::{
    rules::{Preset, Tests},
    scenario::{
        catalog::Catalog,
        creature_builder::{self, Draft, Pruned},
        library::Shelf,
        model::{Cost, Guard, On, State, Subject, Trigger},
        source::{Node, Origin, Outcome},
        spec::{
            ActionSpec, At, ConditionSpec, CreatureSpec, InflictSpec, OrDefault, PayloadSpec, has_effect, to_value,
        },
        steps::{AnyAttack, names_in, options, split_count},
    },
    text::{quoted, quoted_list, slug},
};

/// A creature with `extends`, spells and formulas worked out, and without the dependants of what it has lost.
pub(in crate::scenario) fn creature_spec(catalog: &mut Catalog, id: &str, asked: Origin) -> Outcome<Arc<Pruned>> {
    catalog.built(id, |catalog| build_and_prune(catalog, id, None, asked))
}

pub(super) fn build_and_prune(
    catalog: &mut Catalog,
    id: &str,
    everyone: Option<&Node>,
    asked: Origin,
) -> Outcome<Pruned> {
    let Draft { mut spec, removed, adjusted } = creature_builder::build(catalog, id, everyone, asked)?;
    let inherits = spec.actions.iter().any(|action| action.origin.is_built_in());
    let reduced = adjusted.filter(|_| inherits || !removed.is_empty());
    let mut pruner = Pruner {
        scratch: Compiler::new(Preset::House.into(), catalog),
        removed,
        has: Inventory::default(),
        lost: Inventory::default(),
        cuts: 0,
    };
    if let Some(origin) = adjusted {
        let gone = pruner.prune(&mut spec);
        if !gone.is_empty() {
            let message =
                format!("{} loses what depends on things that it no longer has: {}", quoted(id), quoted_list(&gone));
            pruner.scratch.catalog.warn(origin.problem(message));
        }
    }
    if reduced.is_some() {
        free_stranded_weapons(&mut spec);
    }
    spec.gather_notes();
    let Inventory { tags, effects, .. } = pruner.lost;
    Ok(Pruned { spec, lost_tags: Vec::from_iter(tags), lost_effects: Vec::from_iter(effects), reduced })
}

/// A weapon given as a `part` to a creature with no Attack action or Multiattack to use it is an action of its own.
fn free_stranded_weapons(creature: &mut CreatureSpec) {
    let mut used = HashSet::new();
    for action in &creature.actions {
        let is_routine = action.trigger.is_none() && action.cost.is_none_or(|cost| cost == Cost::Action);
        let follow_ups = payloads_within(&action.payload).into_iter().flat_map(|payload| &payload.riders);
        for step in action.steps.iter().chain(follow_ups.filter_map(|rider| rider.follow_up.as_ref())) {
            used.extend(names_in(step).filter(|option| is_routine || AnyAttack::named(option).is_none()));
        }
    }
    for action in creature.actions.iter_mut().filter(|action| !action.origin.is_built_in()) {
        let is_melee = action.range.is_none() || action.reach.is_some();
        let is_covered =
            used.iter().filter_map(|name| AnyAttack::named(name)).any(|any| any == AnyAttack::OfAnyKind || is_melee);
        let is_used = is_covered || action.name.as_deref().is_some_and(|name| used.contains(&slug(name)));
        if action.cost == Some(Cost::Part) && action.attack.is_some() && !is_used {
            action.cost = None;
        }
    }
}

fn payloads_within(payload: &PayloadSpec) -> Vec<&PayloadSpec> {
    payload.riders.iter().flat_map(|rider| payloads_within(&rider.payload)).chain([payload]).collect()
}

/// The names that a creature's references can reach.
#[derive(Default)]
struct Inventory {
    actions: IndexSet<String>,
    tags: IndexSet<String>,
    effects: IndexSet<String>,
    pools: IndexSet<String>,
    highest_slot: i32,
    has_legendary_actions: bool,
}

impl Inventory {
    fn of(creature: &CreatureSpec) -> Self {
        let mut all =
            Self { has_legendary_actions: creature.legendary_actions.or_default_to(0) > 0, ..Self::default() };
        let slots = creature.spellcasting.iter().flat_map(|casting| casting.all_slots());
        for (level, _) in (1..).zip(slots).filter(|(_, count)| *count > 0) {
            all.pools.insert(format!("slot-{level}"));
            all.highest_slot = level;
        }
        all.pools.extend(creature.pools.keys().map(|name| slug(name)));
        let supplies = [
            ("legendary-actions", creature.legendary_actions.or_default_to(0)),
            ("legendary-resistance", creature.legendary_resistance.or_default_to(0)),
            ("healers-kit", creature.healers_kit.or_default_to(0)),
            ("hit-dice", creature.hit_dice.as_ref().map_or(0, |dice| dice.count() as i32)),
        ];
        all.pools.extend(supplies.into_iter().filter(|(_, size)| *size > 0).map(|(name, _)| name.into()));
        all.effects.extend(creature.start.conditions.iter().map(|name| slug(name)));
        creature.actions.iter().for_each(|action| all.add_action(action));
        creature.traits.iter().for_each(|each| all.add_effect(each.name.as_deref().unwrap_or_default(), &each.body));
        all
    }

    fn add_action(&mut self, action: &ActionSpec) {
        let name = action.name.as_deref().unwrap_or_default();
        self.actions.insert(slug(name));
        self.tags.extend(action.tags.iter().map(String::as_str).chain([name]).map(slug));
        self.effects.extend((action.spell || action.slot).then(|| slug(name)));
        if action.uses.is_some() || action.recharge.is_some() || action.per.is_some() {
            self.pools.insert(slug(name));
        }
        for payload in payloads_within(&action.payload).into_iter().chain(action.first.as_deref()) {
            payload.inflict.iter().for_each(|inflict| self.add_infliction(inflict, name));
            self.effects.extend((!payload.summon.is_empty()).then(|| SUMMONED.into()));
        }
    }

    fn add_infliction(&mut self, inflict: &InflictSpec, action: &str) {
        self.add_effect(
            inflict.name.as_ref().or(inflict.condition.as_deref()).map_or(action, String::as_str),
            &inflict.body,
        );
        inflict.then.iter().chain(&inflict.on_source_death).for_each(|next| self.add_infliction(next, action));
    }

    fn add_effect(&mut self, name: &str, body: &ConditionSpec) {
        self.effects.insert(slug(name));
        body.actions.iter().for_each(|action| self.add_action(action));
    }
}

/// Whose doings a guard can be known to speak of.
#[derive(Clone, Copy)]
struct Scope {
    /// `self` is this creature, and not someone on whom it has put an effect.
    own: bool,
    /// `using` is about an attack of its own.
    own_attack: bool,
}

struct Pruner<'a> {
    /// Reads guards, and compiles nothing.
    scratch: Compiler<'a>,
    removed: HashSet<String>,
    has: Inventory,
    lost: Inventory,
    /// How many things have been cut out so far.
    cuts: usize,
}

impl Pruner<'_> {
    /// Returns the names of the actions and traits that go.
    fn prune(&mut self, creature: &mut CreatureSpec) -> Vec<String> {
        let mut gone = IndexSet::new();
        loop {
            let (before, cuts) = (std::mem::replace(&mut self.has, Inventory::of(creature)), self.cuts);
            let Inventory { tags, effects, .. } = &self.has;
            self.removed.extend(before.tags.difference(tags).chain(before.effects.difference(effects)).cloned());
            let mut keeps = |name: &Option<String>, kept: bool| {
                gone.extend((!kept).then(|| name.clone().unwrap_or("one with no name".into())));
                kept
            };
            let counts = (creature.actions.len(), creature.traits.len());
            creature.actions.retain_mut(|action| keeps(&action.name.clone(), self.action(action, true)));
            creature.traits.retain_mut(|each| keeps(&each.name.clone(), self.modifiers(&mut each.body, true)));
            if cuts == self.cuts && counts == (creature.actions.len(), creature.traits.len()) {
                return Vec::from_iter(gone);
            }
        }
    }

    fn is_lost(&self, name: &str, among: &IndexSet<String>, written: Origin) -> bool {
        let name = slug(name);
        !among.contains(&name) && (written.is_built_in() || self.removed.contains(&name))
    }

    /// Keeps the items that `stays` accepts.
    fn sift<T>(&mut self, items: &mut Vec<T>, mut stays: impl FnMut(&mut Self, &mut T) -> bool) {
        let count = items.len();
        items.retain_mut(|item| stays(self, item));
        self.cuts += count - items.len();
    }

    /// Whether something still does anything, given the count of cuts before it was pruned.
    fn survives(&self, cuts: usize, spec: &impl Serialize) -> bool {
        cuts == self.cuts || to_value(spec).as_object().is_some_and(|keys| has_effect(keys.keys().map(String::as_str)))
    }

    /// Each of these prunes within a thing, and returns whether the thing stays.
    fn action(&mut self, action: &mut At<ActionSpec>, own: bool) -> bool {
        let scope = Scope { own, own_attack: own && matches!(action.trigger, Some(Trigger::Hit | Trigger::Miss)) };
        let mut pools = action.spend.iter().map(|(pool, amount)| (pool, amount.origin));
        let lacks_a_pool = pools.any(|(pool, written)| self.is_lost(pool, &self.has.pools, written));
        let lacks_a_slot = action.slot && action.level.or_default_to(1) > self.has.highest_slot;
        let lacks_uses = action.cost == Some(Cost::Legendary) && !self.has.has_legendary_actions;
        if lacks_a_pool
            || ((lacks_a_slot || lacks_uses) && action.origin.is_built_in())
            || self.never_holds(&action.when, scope)
        {
            return false;
        }
        self.never_holds(&action.advantage, scope);
        self.never_holds(&action.disadvantage, scope);
        let (cuts, on_self) = (self.cuts, own && action.on == Some(On::User));
        self.sift(&mut action.steps, Self::step);
        self.payload(&mut action.payload, scope, on_self);
        self.survives(cuts, action)
    }

    fn step(&mut self, step: &mut At<String>) -> bool {
        let (count, names) = split_count(step);
        if [step.as_str(), names].iter().any(|whole| self.has.actions.contains(&slug(whole))) {
            return true;
        }
        let is_lost =
            |name: &str| AnyAttack::named(name).is_none() && self.is_lost(name, &self.has.actions, step.origin);
        let (lost, kept): (Vec<_>, Vec<_>) = options(names).partition(|name| is_lost(name));
        if self.removed.contains(&slug(names)) || kept.is_empty() {
            return false;
        }
        if !lost.is_empty() {
            step.value = format!("{count}{}", kept.join(" or "));
        }
        true
    }

    fn payload(&mut self, payload: &mut PayloadSpec, scope: Scope, on_self: bool) {
        let (count, pools) = (payload.restore.len() + usize::from(payload.heal_from.is_some()), &self.has.pools);
        payload.restore.retain(|pool, amount| !self.is_lost(pool, pools, amount.origin));
        payload.heal_from.take_if(|pool| self.is_lost(pool, pools, pool.origin));
        self.cuts += count - payload.restore.len() - usize::from(payload.heal_from.is_some());
        self.never_holds(&payload.save_advantage, scope);
        self.never_holds(&payload.save_disadvantage, scope);
        for name in &payload.cure {
            if self.is_lost(name, &self.has.effects, name.origin)
                && !matches!(slug(name).as_str(), "concentration" | "drained")
            {
                self.lost.effects.insert(slug(name));
            }
        }
        self.sift(&mut payload.inflict, |pruner, inflict| pruner.infliction(inflict, on_self));
        self.sift(&mut payload.riders, |pruner, rider| {
            let (cuts, on_self) = (pruner.cuts, on_self || (scope.own && rider.on == Some(On::User)));
            pruner.cuts += usize::from(rider.follow_up.take_if(|step| !pruner.step(step)).is_some());
            pruner.payload(&mut rider.payload, scope, on_self);
            !pruner.never_holds(&rider.when, scope) && pruner.survives(cuts, rider)
        });
    }

    fn infliction(&mut self, inflict: &mut InflictSpec, own: bool) -> bool {
        self.sift(&mut inflict.then, |pruner, next| pruner.infliction(next, own));
        self.sift(&mut inflict.on_source_death, |pruner, next| pruner.infliction(next, own));
        self.modifiers(&mut inflict.body, own) || inflict.condition.is_some()
    }

    fn modifiers(&mut self, body: &mut ConditionSpec, own: bool) -> bool {
        self.sift(&mut body.actions, |pruner, action| pruner.action(action, own));
        let bonuses = body.bonus.keys().filter_map(|kind| kind.parse().ok());
        let rolls: Tests = body.advantage.iter().chain(&body.disadvantage).copied().chain(bonuses).collect();
        let own_attack = own && !rolls.meets(Tests::ATTACKED | Tests::SAVES | Tests::MAGIC_SAVE);
        !self.never_holds(&body.when, Scope { own, own_attack })
    }

    /// Whether a guard is false for good, for want of what it names. Lost names are noted either way.
    fn never_holds(&mut self, text: &Option<At<String>>, scope: Scope) -> bool {
        let Some(written) = text.as_ref().map(|text| text.origin) else { return false };
        self.scratch.tags.forget_undefined();
        self.scratch.effect_names.forget_undefined();
        let Ok(Some(guard)) = self.scratch.guard(text, EnumSet::all()) else { return false };
        let Compiler { tags, effect_names, catalog, .. } = &self.scratch;
        let is_lost_tag = |tag: &&str| self.is_lost(tag, &self.has.tags, written);
        let is_lost_effect =
            |name: &&str| self.is_lost(name, &self.has.effects, written) && !catalog.has(Shelf::Conditions, name);
        let is_false = |clause: &Guard| match clause {
            Guard::Using(tag) if scope.own_attack => tags.undefined(tag.0).filter(is_lost_tag).is_some(),
            Guard::Used(tag) if scope.own => tags.undefined(tag.0).filter(is_lost_tag).is_some(),
            Guard::Is(Subject::User, State::Has(name) | State::Inflicting(name))
            | Guard::Is(_, State::HasFromUser(name))
                if scope.own =>
            {
                effect_names.undefined(name.0).filter(is_lost_effect).is_some()
            }
            _ => false,
        };
        let verdict = settled_value(&guard, &is_false);
        let lost_tags: Vec<_> = tags.all_undefined().filter(is_lost_tag).map(String::from).collect();
        let lost_effects: Vec<_> = effect_names.all_undefined().filter(is_lost_effect).map(String::from).collect();
        self.lost.tags.extend(lost_tags);
        self.lost.effects.extend(lost_effects);
        verdict == Some(false)
    }
}

/// What a guard always comes to, if some clauses are false and nothing is known of the rest.
fn settled_value(guard: &Guard, is_false: &impl Fn(&Guard) -> bool) -> Option<bool> {
    let joined = |parts: &[Guard], decisive: bool| {
        let values: Vec<_> = parts.iter().map(|part| settled_value(part, is_false)).collect();
        if values.contains(&Some(decisive)) { Some(decisive) } else { (!values.contains(&None)).then_some(!decisive) }
    };
    match guard {
        Guard::All(parts) => joined(parts, false),
        Guard::Any(parts) => joined(parts, true),
        Guard::Not(inner) => settled_value(inner, is_false).map(|value| !value),
        clause => is_false(clause).then_some(false),
    }
}
