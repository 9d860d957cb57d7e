//! How each kind of creature fights.

use super::{action_profile::ActionProfile, menu::Menu};
use crate::{
    combat::plan::{Plan, USUAL_CHANCE, usual_damage},
    scenario::{Action, ActionId, Cost, CreatureId, Encounter, On, Stance, Step, Trigger},
};

pub struct CreatureProfile {
    /// The usual damage of its unlimited attack rolls, which are all that an edge or an extra attack improves.
    pub attacking: f32,
    /// The hits that it is expected to land in a round.
    pub hits: f32,
    /// The normal range or the reach, in squares, of its best unlimited action.
    pub range: i32,
    pub casts: bool,
    pub hides: bool,
    pub concentrates: bool,
    /// Its actions that only move it.
    pub footwork: Vec<ActionId>,
    pub menu: Menu,
    /// Its actions that harm from 2, from 3 and from 4 squares away, each with its usual damage there, the hardest first.
    pub from_afar: [Vec<(ActionId, f32)>; 3],
}

impl CreatureProfile {
    pub fn of(plan: &Plan, actions: &[ActionProfile], id: CreatureId, prunes: bool) -> Self {
        let (encounter, choices) = (&plan.encounter, &plan.stat_block(id).choices);
        let (creature, usual) = (&encounter[id], |id: ActionId| usual_damage(encounter, id));
        let best = |options: &[ActionId], counts: &dyn Fn(ActionId) -> bool| {
            options.iter().filter(|&&id| counts(id)).map(|&id| usual(id)).fold(0.0, f32::max)
        };
        let attacking =
            |cost| best(&creature.choices, &|id| encounter[id].cost == cost && attacks_in(encounter, id) > 0);
        let on_hit = best(&creature.triggers, &|id| encounter[id].trigger == Some(Trigger::Hit));
        let aimed = creature
            .choices
            .iter()
            .chain(&creature.attacks)
            .filter(|&&id| encounter[id].on == On::Enemy && encounter[id].payload.is_some());
        let ranges = aimed.filter_map(|&id| Some((!encounter[id].is_limited(), usual(id), encounter[id].range?.0)));
        let farthest = ranges.max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(.., range)| range);
        let in_melee = creature.attacks.iter().filter_map(|&id| Some((usual(id), encounter[id].reach?)));
        let hardest = in_melee.max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        Self {
            attacking: (attacking(Cost::Action) + attacking(Cost::Bonus) + on_hit).max(1.0),
            hits: USUAL_CHANCE * creature.choices.iter().map(|&id| attacks_in(encounter, id)).max().unwrap_or(0) as f32,
            range: farthest
                .filter(|_| creature.stance == Stance::Ranged)
                .unwrap_or(hardest.map_or(1, |(_, reach)| reach.max(1))),
            hides: choices.iter().any(|&id| encounter[id].hide),
            casts: creature.choices.iter().any(|&id| encounter[id].spell.is_some()),
            concentrates: choices.iter().chain(&creature.triggers).any(|&id| encounter[id].concentration),
            footwork: choices.iter().copied().filter(|&id| encounter[id].moves()).collect(),
            menu: Menu::of(encounter, actions, choices, prunes),
            from_afar: [2, 3, 4].map(|gap| from_afar(encounter, choices, gap)),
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

fn from_afar(encounter: &Encounter, choices: &[ActionId], gap: i32) -> Vec<(ActionId, f32)> {
    let reaches = |action: &Action| {
        action.area.map_or(0, |area| area.size)
            + if action.area.is_none_or(|area| area.is_placed()) { action.farthest() } else { 0 }
            >= gap
    };
    let share = |id: ActionId| encounter.routine_damage(id, &reaches) / encounter.routine_damage(id, &|_| true);
    let actions = choices.iter().filter(|&&id| encounter[id].cost == Cost::Action);
    let mut found: Vec<_> =
        actions.map(|&id| (id, usual_damage(encounter, id) * share(id))).filter(|&(_, damage)| damage > 0.0).collect();
    found.sort_by(|a, b| b.1.total_cmp(&a.1));
    found
}
