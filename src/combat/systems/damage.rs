//! The damage system. Every hit of every fight goes through it.

use std::mem;

use bevy_ecs::prelude::*;

use crate::{
    combat::state::{Column, Cushion, DamageModifiers, Event, Events, Hit, Hits, Hp, TempHp, Vitality},
    rules::{DamageType, Defenses, Rules, Step},
    scenario::RollFact,
};

/// The rules of the arena's encounter.
#[derive(Resource)]
pub struct RulesInForce(pub Rules);

/// Takes each queued hit, after its target's modifiers, off temporary hit points and then off hit points.
pub fn apply_damage(
    rules: Res<RulesInForce>,
    mut hits: ResMut<Hits>,
    mut targets: Query<(&mut Hp, &mut TempHp, &DamageModifiers, &Vitality)>,
    mut events: ResMut<Events>,
) {
    let (Hits { queued, landed, runs }, events) = (&mut *hits, &mut *events);
    *runs += 1;
    landed.clear();
    mem::swap(queued, landed);
    if landed.is_empty() {
        return;
    }
    let (hp, temp_hp, modifiers, vitality) = Column::all(&mut targets);
    let (mut hp, mut temp_hp) = (Column::from(hp), Column::from(temp_hp));
    landed.retain_mut(|hit| {
        let (who, hp) = (hit.target, &mut hp[hit.target]);
        if hp.current == 0 {
            let life = vitality[who.index()].life;
            // An earlier hit of this step has felled it, and what comes of that must be settled first.
            queued.extend(life.is_up().then_some(*hit));
            if life.is_up() || life.is_dead() {
                return false;
            }
        }
        let defenses = &modifiers[who.index()].0;
        if events.recording
            || hit.lessening.is_some()
            || hit.cushion.is_some()
            || !defenses.types().is_disjoint(hit.amounts.types())
        {
            modify(hit, defenses, &rules.0, events);
        }
        let (taken, temp_hp) = (hit.amounts.total(), &mut temp_hp[who].0);
        let from_temp_hp = taken.min(*temp_hp);
        (hit.taken, hit.loss, hit.hp_before) = (taken, taken - from_temp_hp, hp.current);
        (*temp_hp, hp.current) = (*temp_hp - from_temp_hp, (hp.current - hit.loss).max(0));
        events.note(Event::Wounded {
            who,
            by: hit.blow.by,
            cause: hit.blow.cause,
            taken,
            from_temp_hp,
            hp: hp.current,
        });
        true
    });
}

/// Turns the amounts rolled into the amounts taken. The save or miss comes first, then a reaction, then the modifiers.
#[inline(never)]
fn modify(hit: &mut Hit, defenses: &Defenses, rules: &Rules, events: &mut Events) {
    let mut defenses = *defenses;
    if let Some(Cushion::Resistance(types)) = hit.cushion.take_if(|it| matches!(it, Cushion::Resistance(_))) {
        (types - DamageType::True).iter().for_each(|kind| defenses.resist.insert(kind.into()));
    }
    if let Some(Cushion::Vulnerability(types)) = hit.cushion.take_if(|it| matches!(it, Cushion::Vulnerability(_))) {
        types.iter().for_each(|kind| defenses.vulnerable.insert(kind.into()));
    }
    for kind in hit.amounts.types() {
        let mut amount = hit.amounts.get(kind);
        events.note(Event::Struck { who: hit.target, kind, amount });
        let mut show = |step, amount| events.note(Event::Adjusted { step, amount });
        if let Some((step, halves)) = hit.lessening.and_then(|lessening| lessening.halves_left(kind)) {
            amount = amount / 2 * halves;
            show(step, amount);
        }
        if let Some(cushion) = hit.cushion.as_mut().filter(|_| kind != DamageType::True) {
            amount = cushion.soften(amount);
            show(Step::Absorbed, amount);
        }
        if defenses.heals_from.contains(kind) {
            hit.healing = hit.healing.saturating_add(amount);
        }
        if defenses.types().contains(kind) {
            amount = defenses.apply(kind, amount, hit.facts.contains(RollFact::Magical), rules, show);
        }
        hit.amounts.set(kind, amount);
    }
}
