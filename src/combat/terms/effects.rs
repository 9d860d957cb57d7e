//! Questions about a creature's traits and lasting effects.

use super::{Scene, circumstances, odds};
use crate::{
    combat::{
        plan::Hooks,
        state::{Circumstance, Effect, Id, View},
    },
    rules::{Condition, DamageType, Defenses, Denied, Feature, Tests},
    scenario::{Action, ActionId, Cue, EffectName, Infliction, Payload, Spell, Tag, Trait, TraitId},
};

/// Whether an effect goes by this name, or brings a condition that does.
pub fn is_named(view: &View, infliction: &Infliction, name: EffectName) -> bool {
    infliction.name == name
        || name.condition().is_some_and(|condition| infliction.conditions.contains(condition))
        || infliction.traits.iter().any(|&each| view.encounter[each].name == name)
}

/// Whether a combatant has a condition or named effect.
#[inline]
pub fn has_named(view: &View, id: Id, name: EffectName) -> bool {
    name.condition().map_or_else(|| has_effect(view, id, name), |condition| view.has(id, condition))
}

/// The same for a name that is no condition's.
#[inline(always)]
pub fn has_effect(view: &View, id: Id, name: EffectName) -> bool {
    #[inline(never)]
    fn look(view: &View, id: Id, name: EffectName) -> bool {
        sources(view, id, |infliction| is_named(view, infliction, name)).next().is_some()
    }
    view.status[id].may_have(name) && look(view, id, name)
}

pub fn has_from(view: &View, id: Id, name: EffectName, source: Id) -> bool {
    view.effects[id]
        .iter()
        .any(|effect| effect.source == Some(source) && is_named(view, &view.encounter[effect.infliction], name))
}

/// Whether this would end one of a creature's effects, or bring a save against one.
#[inline]
pub fn has_cue(view: &View, id: Id, cue: Cue) -> bool {
    view.status[id].hooks.meets(Hooks::cue(cue))
        && sources(view, id, |each| (each.ends_on | each.repeat_save).contains(cue)).next().is_some()
}

/// The sources of a creature's effects of one kind. `None` is an effect from nobody.
#[inline]
pub fn sources(view: &View, id: Id, of: impl Fn(&Infliction) -> bool) -> impl Iterator<Item = Option<Id>> {
    view.effects[id].iter().filter(move |effect| of(&view.encounter[effect.infliction])).map(|effect| effect.source)
}

pub fn sources_of(view: &View, id: Id, condition: Condition) -> impl Iterator<Item = Option<Id>> {
    sources(view, id, move |infliction| infliction.conditions.contains(condition))
}

/// The source of the first effect that gives a creature a feature.
pub fn source_of_feature(view: &View, id: Id, feature: Feature) -> Option<Id> {
    sources(view, id, |infliction| infliction.features.contains(feature)).flatten().next()
}

/// How many a creature grapples, has swallowed or is attached to.
pub fn count_held_by(view: &View, id: Id) -> usize {
    let is_held = |&holder: &Id| sources(view, holder, Infliction::holds_on).any(|source| source == Some(id));
    view.ties[id].distinct_holders().into_iter().filter(is_held).count()
}

/// Whether anything that a combatant concentrates on is still running.
#[inline]
pub fn is_concentrating(view: &View, id: Id) -> bool {
    let ties = &view.ties[id];
    ties.concentrating > 0 || ties.zones.iter().any(|zone| view.encounter[zone.action].concentration)
}

/// The effect that gives a creature an action.
pub fn granting<'v>(view: &'v View, who: Id, id: ActionId) -> Option<&'v Effect> {
    let grants = |effect: &&Effect| {
        view.encounter[effect.infliction].traits.iter().any(|&each| view.encounter[each].actions.contains(&id))
    };
    view.effects[who].iter().find(grants)
}

/// Who inflicted the effect that gives a creature an action, if it is not its own.
#[inline(always)]
pub fn granter(view: &View, who: Id, id: ActionId, action: &Action) -> Option<Id> {
    if action.granted { granting(view, who, id)?.source } else { None }
}

/// Visits the traits that a creature has from those effects that raise one of these hooks, with the source of each.
/// Traits of one name do not stack, but each copy is heard of one whose guard may ask about the source, and of one by
/// which a source that holds on does its harm.
#[inline(always)]
pub fn each_gained_trait<'a>(
    view: &View<'a>,
    id: Id,
    hooks: Hooks,
    mut visit: impl FnMut(TraitId, &'a Trait, Option<Id>),
) {
    let (encounter, effects) = (view.encounter, &view.effects[id][..]);
    for (index, effect) in effects.iter().enumerate() {
        if !view.plan.sum_of_effect(effect.infliction).status.hooks.meets(hooks) {
            continue;
        }
        for &id in &encounter[effect.infliction].traits {
            let each = &encounter[id];
            let has_it_too = |earlier: &Effect| {
                view.plan.sum_of_effect(earlier.infliction).status.may_have(each.name)
                    && encounter[earlier.infliction].traits.iter().any(|&other| encounter[other].name == each.name)
            };
            let is_its_sources_own = || !each.actions.is_empty() && encounter[effect.infliction].holds_on();
            if each.when.is_some() || !effects[..index].iter().any(has_it_too) || is_its_sources_own() {
                visit(id, each, effect.source);
            }
        }
    }
}

#[inline]
pub fn is_immune_to(view: &View, id: Id, infliction: &Infliction, source: Option<Id>) -> bool {
    let Some(main) = infliction.main else { return false };
    let Some(condition) = main.condition() else { return view.creature(id).immune_effects.contains(&main) };
    let mut immune = view.status[id].immune;
    if odds::is_judged(view, &view.status[id], Tests::IMMUNITY) {
        odds::each_modifier(view, &Scene::between(id, source), Tests::IMMUNITY, &mut |modifiers, _| {
            immune |= modifiers.immune
        });
    }
    immune.contains(condition)
}

/// Whether a creature would have Resistance to a type of damage out of the water too.
pub fn resists_when_dry(view: &View, id: Id, kind: DamageType) -> bool {
    let resists = |defenses: &Defenses| defenses.resist.against(false).contains(kind);
    let gained = view.effects[id].iter().flat_map(|effect| &view.encounter[effect.infliction].traits);
    let of_conditions = view.status[id].conditions.iter().map(|it| &view.encounter.condition(it).modifiers);
    let mut all = gained.map(|&each| &view.encounter[each].modifiers).chain(of_conditions);
    resists(&view.stat_block(id).defenses)
        || all.any(|it| !it.features.contains(Feature::Submerged) && it.defenses.as_deref().is_some_and(resists))
}

/// The names and tags that a creature is proof against.
pub fn proofs<'v>(view: &'v View, id: Id) -> impl Iterator<Item = Tag> + 'v {
    let gained = view.effects[id].iter().flat_map(|effect| &view.encounter[effect.infliction].traits);
    view.creature(id).traits.iter().chain(gained).flat_map(|&each| &view.encounter[each].proof_against).copied()
}

/// Whether a creature has something that an action does nothing against.
#[inline(always)]
pub fn is_proof_against(view: &View, id: Id, action: ActionId) -> bool {
    #[inline(never)]
    fn look(view: &View, id: Id, action: ActionId) -> bool {
        proofs(view, id).any(|tag| view.encounter[action].tags.contains(&tag))
    }
    view.plan.facts(action).can_be_blocked && look(view, id, action)
}

/// Whether a creature has already saved against this from this source, and need not again.
#[inline]
pub fn is_inured(view: &View, target: Id, payload: &Payload, source: Id) -> bool {
    payload.inures.is_some_and(|note| {
        circumstances::ask(view, &Scene::between(target, Some(source)), Circumstance::IsInured(note))
    })
}

#[inline]
pub fn can_regain_hp(view: &View, id: Id) -> bool {
    !view.life(id).is_dead() && !view.status[id].denied.contains(Denied::Healing)
}

/// As much of some healing as a payload may give.
#[inline]
pub fn healing_within(view: &View, id: Id, payload: &Payload, amount: i32) -> i32 {
    if payload.heals_to_half { amount.min(view.hp[id].max / 2 - view.hp[id].current) } else { amount }
}

/// Whether a badly failed save against `source`'s fear would make a creature cower.
pub fn could_cower(view: &View, id: Id, source: Id) -> bool {
    view.encounter.rules.cowering
        && view.has(id, Condition::Frightened)
        && sources_of(view, id, Condition::Frightened).any(|other| other != Some(source))
}

/// The spell that a creature keeps up, if what it concentrates on is one that could be dispelled.
pub fn spell_concentrated_on(view: &View, caster: Id) -> Option<Spell> {
    let zone =
        view.ties[caster].zones.iter().map(|zone| &view.encounter[zone.action]).find(|action| action.concentration);
    let effects = view.ties[caster].holders.iter().flat_map(|&holder| view.effects[holder].iter());
    let own = effects.filter(|effect| effect.source == Some(caster)).map(|effect| &view.encounter[effect.infliction]);
    let mut held = own.filter(|infliction| infliction.concentration).filter_map(|infliction| infliction.spell);
    held.next().or(zone.and_then(|action| action.casting)).filter(|spell| !spell.instantaneous)
}

/// Whether an effect's holder has gone beyond its tether.
#[inline]
pub fn is_out_of_reach(view: &View, holder: Id, effect: &Effect) -> bool {
    let tether = view.encounter[effect.infliction].tether;
    effect.source.zip(tether).is_some_and(|(source, squares)| !view.is_within(holder, source, squares))
}
