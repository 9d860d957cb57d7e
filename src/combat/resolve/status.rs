//! Keeps a creature's [`Status`] in step with what it has, and sees to what follows from a change.

use enumset::EnumSet;

use super::{Fight, durations, dying, effects, hit_points, presence, shifting};
use crate::{
    combat::{
        plan::{Hooks, StatBlock, Status, Sum, set_of},
        state::{BleedStacks, Blow, Cause, Event, Id},
        terms,
    },
    rules::{Condition, Feature},
    scenario::{Cue, EffectName},
};

/// The hooks that concern others than their holder.
const ON_OTHERS: Hooks = {
    use crate::scenario::Trigger::*;
    let on_turns = Hooks::trigger(OtherTurnStart).and(Hooks::trigger(OtherTurnEnd));
    let on_deeds = Hooks::trigger(Approached).and(Hooks::trigger(AllyFailedSave));
    on_turns
        .and(on_deeds)
        .and(Hooks::trigger(AllyAttacked))
        .and(Hooks::trigger(EnemySpell))
        .and(Hooks::trigger(EnemyDrop))
};

/// Lets the rest of the fight know what a creature has that bears on it.
#[inline(always)]
pub fn announce(fight: &mut Fight, id: Id) {
    let Status { hooks, aura_rolls, .. } = fight.status[id];
    if hooks.meets(ON_OTHERS | Hooks::AURA) {
        let (side, state) = (fight.side_id(id), &mut *fight.view.state);
        state.hooks |= hooks.only(ON_OTHERS);
        state.aura_rolls |= aura_rolls;
        state.sides.get_mut(side.index()).into_iter().for_each(|side| side.aura_rolls |= aura_rolls);
    }
}

#[inline(always)]
pub fn store(fight: &mut Fight, id: Id, status: &Status) {
    if !(status.conditions ^ fight.status[id].conditions).is_disjoint(fight.work.updates.watched) {
        fight.work.updates.conditions.push((fight.view.entity(id), id));
    }
    fight.status[id] = *status;
}

/// The dead have no conditions, and can do nothing. What they had still answers their death.
#[inline]
pub fn mark_dead(fight: &mut Fight, id: Id) {
    let status =
        Status { conditions: EnumSet::empty(), speed: 0, denied: EnumSet::all(), able: false, ..fight.status[id] };
    store(fight, id, &status);
    fight.mark_progress();
    presence::refile(fight, id);
}

/// Adds up all that a creature has.
#[inline(always)]
fn add_up(fight: &Fight, id: Id, block: &StatBlock) -> Sum {
    let (plan, mut sum) = (fight.plan, block.innate);
    fight.effects[id].iter().for_each(|effect| sum.switch_on(plan.sum_of_effect(effect.infliction)));
    if !sum.status.conditions.is_disjoint(sum.status.immune) {
        sum = without_the_suppressed(fight, id, block, sum.status.immune);
    }
    if sum.status.hooks.meets(Hooks::NUMBERS) {
        terms::effects::each_gained_trait(fight, id, Hooks::NUMBERS, |each, _, _| {
            sum.add_numbers(plan.sum_of_trait(each))
        });
    }
    for (_, modifiers) in &fight.custom[id].0 {
        sum.add(&Sum::of(modifiers));
        sum.status.hooks |= Hooks::CUSTOM;
    }
    for kept in terms::zones::kept_by(fight, id) {
        sum.status.hooks |= Hooks::of_zone(kept.lasting);
    }
    let (exhaustion, drink, vitality) = (fight.exhaustion[id].0, fight.intoxicated[id], &fight.vitality[id]);
    fight.encounter.rules.slow_by_levels(exhaustion, drink.level, &mut sum.speed);
    let forced = set_of([
        (Condition::Unconscious, !vitality.life.is_up() || drink.blacked_out),
        (Condition::Exhaustion, exhaustion > 0),
        (Condition::Intoxicated, drink.level > 0),
    ]);
    sum.finish(fight.creature(id), forced, &plan.conditions, plan.is_extended());
    sum.status.able &= !vitality.fled;
    sum
}

/// An effect whose main condition its holder has become immune to runs on, but brings nothing with it.
#[cold]
fn without_the_suppressed(fight: &Fight, id: Id, block: &StatBlock, immune: EnumSet<Condition>) -> Sum {
    let mut sum = block.innate;
    for effect in fight.effects[id].iter() {
        let (main, added) = (fight.encounter[effect.infliction].main, fight.plan.sum_of_effect(effect.infliction));
        if main.and_then(EffectName::condition).is_some_and(|main| immune.contains(main)) {
            sum.status.hooks |= added.status.hooks;
            sum.status.names |= added.status.names;
        } else {
            sum.switch_on(added);
        }
    }
    sum
}

#[inline(never)]
pub fn update_defenses(fight: &mut Fight, id: Id) {
    let mut defenses = fight.stat_block(id).defenses;
    let mut add = |more: &Option<Box<_>>| more.iter().for_each(|more| defenses.merge(more));
    terms::effects::each_gained_trait(fight, id, Hooks::DEFENSES, |_, each, _| add(&each.modifiers.defenses));
    fight.custom[id].0.iter().for_each(|(_, modifiers)| add(&modifiers.defenses));
    fight.status[id]
        .conditions
        .iter()
        .for_each(|condition| add(&fight.encounter.condition(condition).modifiers.defenses));
    fight.modifiers[id].0 = defenses;
}

/// Works a combatant's status out again.
#[inline(never)]
pub fn refresh(fight: &mut Fight, id: Id) {
    if fight.life(id).is_dead() {
        return mark_dead(fight, id);
    }
    let (before, sum) = (fight.status[id].concerns(), add_up(fight, id, fight.stat_block(id)));
    let (held, features) = (sum.status.conditions, sum.status.features | fight.status[id].features);
    fight.mark_progress();
    store(fight, id, &sum.status);
    if (before.hooks | sum.status.hooks).meets(Hooks::DEFENSES) {
        update_defenses(fight, id);
    }
    if held != before.conditions {
        fight.note(Event::Conditions { who: id, held });
    }
    announce(fight, id);
    presence::refile(fight, id);
    if sum.max_hp != fight.hp[id].bonus {
        fight.hp[id].bonus = sum.max_hp;
        hit_points::update_maximum(fight, id);
    }
    if held != before.conditions {
        follow_conditions(fight, id, held - before.conditions, before.conditions - held);
    }
    if !features.is_disjoint(Feature::SHIFTING) {
        shifting::settle(fight, id);
    }
    if fight.exhaustion[id].0 >= fight.encounter.rules.fatal_exhaustion() {
        dying::kill(fight, id, Blow { by: None, cause: Cause::Exhaustion });
    }
}

fn follow_conditions(fight: &mut Fight, id: Id, gained: EnumSet<Condition>, lost: EnumSet<Condition>) {
    if gained.contains(Condition::Incapacitated) {
        effects::let_go(fight, id);
    }
    if gained.contains(Condition::Unconscious) {
        durations::cue(fight, id, Cue::Unconscious, None);
    }
    if lost.contains(Condition::Bleeding) {
        fight.bleed[id] = BleedStacks::default();
    }
    if lost.contains(Condition::Frightened) {
        effects::settle_cowering(fight, id);
    }
    if lost.contains(Condition::Unconscious)
        && fight.presence[id].in_play
        && !fight.status[id].immune.contains(Condition::Prone)
    {
        effects::give(fight, id, Condition::Prone);
    }
}
