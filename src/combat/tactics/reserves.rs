//! The part of a creature's threat that lies in slots and uses, and goes as they are spent.

use super::score::weights::FORESIGHT;
use crate::{
    combat::{plan::Plan, state::Pools},
    scenario::{Cost, Creature, Per, PoolId},
};

const ROUNDS: usize = FORESIGHT as usize;

pub struct Reserves(Vec<Reserve>);

/// A pool whose uses deal more than what would take their place.
struct Reserve {
    pool: PoolId,
    start: u16,
    /// How much of it counts toward the creature's threat, and what each unit adds.
    counted: u16,
    each: f32,
}

/// One use of a limited action.
#[derive(Clone, Copy)]
struct Shot {
    pool: PoolId,
    price: u16,
    damage: f32,
}

impl Reserves {
    pub fn of(plan: &Plan, creature: &Creature) -> Self {
        let mut reserves = Vec::new();
        for cost in [Cost::Action, Cost::Extra] {
            let (shots, at_will) = hardest_shots(plan, creature, cost);
            // With one shot gone, the next few rounds take in one more from further down the list.
            let loss = |place: usize| shots[place].damage - shots.get(place + ROUNDS).map_or(at_will, |it| it.damage);
            let mut first = 0;
            for same in shots.chunk_by(|one, next| one.pool == next.pool) {
                let (Shot { pool, price, .. }, end) = (same[0], first + same.len());
                let counted = price * same.len() as u16;
                let each = (first..end).map(loss).sum::<f32>() / FORESIGHT / f32::from(counted);
                reserves.push(Reserve { pool, start: creature.pools[pool.index()].start, counted, each });
                first = end;
            }
        }
        Self(reserves)
    }

    /// The damage each round that has gone with what has been spent.
    #[inline]
    pub fn spent(&self, pools: &Pools) -> f32 {
        let gone = |it: &Reserve| it.each * f32::from(it.start.saturating_sub(pools[it.pool].left).min(it.counted));
        self.0.iter().map(gone).sum()
    }
}

/// The uses at one cost that do not come back in a fight, the hardest first, and the damage of what is left after them.
fn hardest_shots(plan: &Plan, creature: &Creature, cost: Cost) -> (Vec<Shot>, f32) {
    let actions = creature.choices.iter().map(|&id| (&plan.encounter[id], plan.facts(id).usual_damage));
    let mut options: Vec<_> = actions.filter(|(action, _)| action.cost == cost).collect();
    options.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut shots: Vec<Shot> = Vec::new();
    for (action, damage) in options {
        let Some((pool, price)) = action.prices.first().copied().or(action.slots.first().map(|&slot| (slot, 1))) else {
            return (shots, damage);
        };
        if let Some(spec) = creature.pools.get(pool.index()).filter(|it| it.recharge.is_none() && it.per != Per::Round)
            && shots.iter().all(|shot| shot.pool != pool)
        {
            let price = price.max(1);
            let count = usize::from(spec.start / price).min(2 * ROUNDS - shots.len());
            shots.extend(std::iter::repeat_n(Shot { pool, price, damage }, count));
        }
    }
    (shots, 0.0)
}
