//! Bleed Stacks and the Bleeding condition.

use bevy_ecs::prelude::*;

use super::{conditions::Bleeding, damage::RulesInForce};
use crate::{
    combat::{
        plan::Status,
        state::{BleedStacks, Blow, Cause, Column, Event, Events, Hit, Hits, Turns, Update, Updates},
    },
    rules::{Amounts, Condition, DamageType},
};

/// At the start of its turn, a Bleeding creature takes its stacks as damage and then loses some.
pub fn tick_bleeding(
    rules: Res<RulesInForce>,
    turns: Res<Turns>,
    mut bleeding: Query<&mut BleedStacks, With<Bleeding>>,
    mut hits: ResMut<Hits>,
) {
    for turn in &turns.starting {
        if let Ok(mut bleed) = bleeding.get_mut(turn.entity)
            && bleed.stacks > 0
        {
            let blow = Blow { by: bleed.source, cause: Cause::Bleeding };
            hits.queued.push(Hit::new(turn.slot, turn.actor, Amounts::of(DamageType::Bleed, bleed.stacks), blow));
            bleed.stacks = (bleed.stacks - rules.0.bleed_decay).max(0);
        }
    }
}

/// Bleed damage from anything but the condition adds stacks, and starts the Bleeding if it cost hit points.
pub fn open_wounds(
    rules: Res<RulesInForce>,
    hits: Res<Hits>,
    mut wounded: Query<(&mut BleedStacks, &Status)>,
    mut updates: ResMut<Updates>,
    mut events: ResMut<Events>,
) {
    let (bleed, status) = Column::all(&mut wounded);
    let mut bleed = Column::from(bleed);
    for hit in
        hits.landed.iter().filter(|hit| hit.amounts.get(DamageType::Bleed) > 0 && hit.blow.cause != Cause::Bleeding)
    {
        let (who, added) = (hit.target, rules.0.stacks_from(hit.amounts.get(DamageType::Bleed)));
        if added == 0 {
            continue;
        }
        bleed[who].add(added, hit.blow.by);
        events.note(Event::Stacks { who, stacks: bleed[who].stacks });
        // Temporary hit points absorb the other types first, so any loss at all is partly Bleed.
        if hit.loss.min(hit.hp_before) > 0 && !status[who.index()].has(Condition::Bleeding) {
            updates.asked.push((who, Update::Give(Condition::Bleeding)));
        }
    }
}

/// Bleeding ends if there are no stacks at the end of the creature's turn.
pub fn end_bleeding(turns: Res<Turns>, bleeding: Query<&BleedStacks, With<Bleeding>>, mut updates: ResMut<Updates>) {
    for turn in turns.ending.iter().filter(|turn| bleeding.get(turn.entity).is_ok_and(|bleed| bleed.stacks == 0)) {
        updates.asked.push((turn.actor, Update::Relieve(Condition::Bleeding)));
    }
}
