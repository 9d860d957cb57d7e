//! What tactics know about each creature before any fight begins.

use super::{ActionProfile, appraisal::USUAL_CHANCE};
use crate::scenario::{ActionId, Cost, Creature, Encounter, On, Stance, Step, Trigger};

#[derive(Debug)]
pub(in crate::combat) struct CreatureProfile {
    pub added_to_a_hit: f32,
    /// The damage that it is expected to deal in a round. It is never 0, so that stopping anyone is worth something.
    pub threat: f32,
    /// The same for its unlimited attack rolls alone, which are all that an edge or an extra attack improves.
    pub attacking: f32,
    /// The hits that it is expected to land in a round.
    pub hits: f32,
    /// The reach of its opportunity attacks in squares; 0 if it has none.
    pub reach: i32,
    /// The normal range or the reach, in squares, of its best unlimited action.
    pub range: i32,
    pub casts: bool,
    /// It has an action that only moves it.
    pub is_nimble: bool,
    /// It has pools that come back during a fight.
    pub refills: bool,
}

impl CreatureProfile {
    pub(super) fn of(encounter: &Encounter, profiles: &[ActionProfile], creature: &Creature) -> Self {
        let expected = |id: ActionId| {
            let action = &encounter[id];
            let caught = action.area.map_or(f32::from(action.targets).min(2.0), |_| 2.0);
            USUAL_CHANCE
                * profiles[id.index()].damage
                * caught
                * if action.is_limited() && action.cost != Cost::Legendary { 0.6 } else { 1.0 }
        };
        let best = |cost| {
            creature
                .choices
                .iter()
                .filter(|&&id| encounter[id].cost == cost)
                .map(|&id| expected(id))
                .fold(0.0, f32::max)
        };
        let on_hit = creature
            .triggers
            .iter()
            .filter(|&&id| encounter[id].trigger == Some(Trigger::Hit))
            .map(|&id| expected(id))
            .fold(0.0, f32::max);
        let attacking = |cost| {
            let attacks =
                creature.choices.iter().filter(|&&id| encounter[id].cost == cost && attacks_in(encounter, id) > 0);
            attacks.map(|&id| expected(id)).fold(0.0, f32::max)
        };
        let legendary = creature
            .legendary_actions
            .map_or(0.0, |pool| f32::from(creature.pools[pool.index()].size).min(3.0) * 0.6 * best(Cost::Legendary));
        let ranges = || {
            let aimed = creature
                .choices
                .iter()
                .chain(&creature.attacks)
                .filter(|&&id| encounter[id].on == On::Enemy && encounter[id].payload.is_some());
            aimed.filter_map(|&id| Some((!encounter[id].is_limited(), expected(id), encounter[id].range?.0)))
        };
        let reach = creature.attacks.iter().filter_map(|&id| encounter[id].reach).max().unwrap_or(0);
        let in_melee = creature.attacks.iter().filter_map(|&id| Some((expected(id), encounter[id].reach?)));
        let hardest = in_melee.max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let farthest = ranges().max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(.., range)| range);
        Self {
            threat: (best(Cost::Action) + best(Cost::Bonus) + on_hit + legendary).max(1.0),
            attacking: (attacking(Cost::Action) + attacking(Cost::Bonus) + on_hit).max(1.0),
            hits: USUAL_CHANCE * creature.choices.iter().map(|&id| attacks_in(encounter, id)).max().unwrap_or(0) as f32,
            added_to_a_hit: creature.triggers.iter().map(|id| profiles[id.index()].added_to_a_hit).sum(),
            reach,
            range: farthest
                .filter(|_| creature.stance == Stance::Ranged)
                .unwrap_or(hardest.map_or(1, |(_, reach)| reach.max(1))),
            casts: creature.choices.iter().any(|&id| encounter[id].spell.is_some()),
            is_nimble: creature.choices.iter().any(|&id| encounter[id].moves()),
            refills: creature.refills(),
        }
    }
}

/// The attack rolls in an unlimited action.
fn attacks_in(encounter: &Encounter, id: ActionId) -> u32 {
    let action = &encounter[id];
    let in_step = |step: &Step| {
        u32::from(step.times) * step.options.iter().map(|&option| attacks_in(encounter, option)).max().unwrap_or(1)
    };
    let own = if action.attack.is_some() { u32::from(action.times) } else { 0 };
    if action.is_limited() { 0 } else { own + action.steps.iter().map(in_step).sum::<u32>() }
}
