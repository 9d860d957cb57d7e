//! What comes back at the start of a turn: hit points, and uses.

use enumset::EnumSet;

use super::{Blow, Cause, Combat, Due, Event, Fight, Id, Life};
use crate::{
    rules::DamageType,
    scenario::{Per, PoolId},
};

pub(super) fn regenerate(mut combat: Combat) {
    combat.each(Due::TurnStart, |fight| {
        let actor = fight.actor();
        let Some(regeneration) = fight.creature(actor).regeneration else { return };
        let seared = std::mem::take(&mut fight.vitality[actor].seared);
        if !seared
            && fight.hp[actor].missing() > 0
            && matches!(fight.vitality[actor].life, Life::Up | Life::Regenerating)
        {
            fight.heal(actor, regeneration.hp, false);
        }
        if fight.vitality[actor].life == Life::Regenerating {
            fight.kill(actor, fight.vitality[actor].last_blow.unwrap_or(Blow { by: None, cause: Cause::Other }));
        }
    });
}

pub(super) fn recharge(mut combat: Combat) {
    combat.each(Due::TurnStart, |fight| {
        let who = fight.actor();
        if !fight.plan.appraisal[fight.identity[who].creature].refills || fight.vitality[who].life != Life::Up {
            return;
        }
        for (pool, spec) in (0..).map(PoolId).zip(&fight.creature(who).pools) {
            let refilled = match spec.recharge {
                Some(least) if fight.pools[who][pool].left < spec.size && fight.is_contested() => {
                    let face = fight.state.dice.die(6);
                    fight.note(Event::Recharge { who, pool, face, refilled: face >= least });
                    fight.state.stirred = true;
                    face >= least
                }
                _ => spec.per == Per::Round,
            };
            if refilled {
                fight.pools[who][pool].left = spec.size;
            }
        }
    });
}

impl Fight<'_> {
    /// Damage of the right type stops a creature's next regeneration.
    #[inline(never)]
    pub(super) fn sear(&mut self, id: Id, types: EnumSet<DamageType>) {
        if self.creature(id).regeneration.is_some_and(|regeneration| !regeneration.stopped_by.is_disjoint(types)) {
            self.vitality[id].seared = true;
            self.refile(id);
        }
    }
}
