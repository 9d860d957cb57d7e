//! Falling.

use super::{Fight, action, effects, placing, rolls};
use crate::{
    combat::{
        state::{Blow, Cause, Event, Hit, Id, Passage},
        terms::{cost, ground},
    },
    rules::{Amounts, Condition, DamageType},
    scenario::{Cost, RollFact},
};

/// A creature that nothing holds up drops to the ground, and lands Prone if that hurts it.
pub fn fall(fight: &mut Fight, id: Id) {
    if !fight.state.on_grid || !fight.presence[id].in_play || !ground::would_fall(fight, id) {
        return;
    }
    let (from, actor) = (fight.space(id), fight.actor());
    let (dice, to) = (ground::dice_of_fall(fight, from), fight.board().grounded(from));
    placing::relocate(fight, id, to, Passage::Fell);
    if dice == 0 {
        return;
    }
    let mut amount = (0..dice)
        .map(|_| {
            let face = fight.work.ledger.dice.die(6);
            fight.note(Event::Die { sides: 6, face });
            i32::from(face)
        })
        .sum();
    fight.note(Event::Rolled { kind: DamageType::Bludgeoning, amount });
    if fight.board().is_water(to) && dives(fight, id) {
        amount /= 2;
    }
    let blow = Blow { by: Some(actor).filter(|&actor| !fight.allied(actor, id)), cause: Cause::Falling };
    let hit = Hit::new(fight.view.state.slot, id, Amounts::of(DamageType::Bludgeoning, amount), blow);
    fight.work.deal(Hit { facts: RollFact::Falling.into(), ..hit });
    if fight.modifiers[id].0.apply(DamageType::Bludgeoning, amount, false, &fight.encounter.rules, |_, _| {}) > 0 {
        effects::give(fight, id, Condition::Prone);
    }
}

/// It spends its reaction on hitting the water well, with whichever skill it is better at.
fn dives(fight: &mut Fight, id: Id) -> bool {
    let (skill, can_react) = (fight.creature(id).nimblest_skill(), cost::has_time_for(fight, id, Cost::Reaction));
    if can_react {
        action::spend_time(fight, id, Cost::Reaction);
    }
    can_react && rolls::check(fight, id, skill, ground::DIVING_DC, false)
}
