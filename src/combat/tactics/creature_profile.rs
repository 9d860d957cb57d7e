//! How each kind of creature fights.

use super::{
    action_profile::{ActionProfile, AimedAt},
    instinct,
    menu::Menu,
    reserves::Reserves,
    score::weights,
};
use crate::{
    combat::plan::{Plan, USUAL_CHANCE, attacks_in},
    rules::Condition,
    scenario::{Action, ActionId, Consequence, Cost, CreatureId, Encounter, Interrupt, On, Payload, Stance, Trigger},
};

pub struct CreatureProfile {
    /// The usual damage of its unlimited attack rolls, which are all that an edge or an extra attack improves.
    pub attacking: f32,
    /// The hits that it is expected to land in a round.
    pub hits: f32,
    /// The usual damage of its opportunity attack.
    pub parting_blow: f32,
    /// The normal range or the reach, in squares, of its best unlimited action.
    pub range: i32,
    /// The shares of its usual damage that it deals from beside an enemy, and from well out of reach.
    pub up_close: f32,
    pub at_range: f32,
    /// The share that there is no keeping away from: that at range, or that of a long breath or other wide area.
    pub far_and_wide: f32,
    /// It loses little or nothing in melee, whichever way it leans.
    pub brawls: bool,
    /// The usual damage of its hardest area to each that it catches.
    pub area: f32,
    /// The most that it heals another with one action.
    pub healing: f32,
    /// The most hit points that it is left with instead of dropping.
    pub endurance: f32,
    /// The radius and the damage of what it does to those around it as its turn ends.
    pub aura: Option<(i32, f32)>,
    /// The usual damage of its hardest action, without what it adds to a hit or does besides.
    pub hardest: f32,
    pub reserves: Reserves,
    /// Its attacks knock their targets Prone.
    pub knocks_down: bool,
    /// How far its Speed falls short of the usual, as a share, so far as it has to walk to deal damage.
    pub slowness: f32,
    /// Its best attack bonus.
    pub to_hit: i32,
    /// What it chooses among on instinct, the most tempting first.
    pub habits: Vec<ActionId>,
    /// The normal range of its best action that has one.
    pub shot_range: i32,
    /// It leans to range, and has something to do there.
    pub hangs_back: bool,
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
        let (creature, usual) = (&encounter[id], |id: ActionId| usual_damage(plan, id));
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
        let hardest_blow = in_melee.max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let main = || choices.iter().copied().filter(|&id| encounter[id].cost == Cost::Action);
        let hardest = main().map(usual).fold(f32::EPSILON, f32::max);
        let share = |counts: &dyn Fn(&Action) -> bool| {
            let of_each = main().map(|id| {
                usual(id) * encounter.routine_damage(id, &counts)
                    / encounter.routine_damage(id, &|_| true).max(f32::EPSILON)
            });
            of_each.fold(0.0, f32::max) / hardest
        };
        let is_close = |action: &Action| action.reach.is_some() || action.attack.is_none();
        let is_far = |action: &Action| action.supply.is_none() && action.range.is_some();
        let actions_of = || choices.iter().map(|&id| &actions[id.index()]);
        // A shot from beside an enemy has Disadvantage.
        let (up_close, at_range) = (share(&is_close).max((1.0 - weights::AN_EDGE) * share(&|_| true)), share(&is_far));
        Self {
            up_close,
            at_range,
            far_and_wide: share(&|action| {
                is_far(action) || action.area.is_some_and(|area| area.size >= weights::A_WIDE_AREA)
            }),
            brawls: up_close >= weights::NEARLY_ALL * at_range,
            area: best(choices, &|id| encounter[id].area.is_some()) / 2.0,
            healing: actions_of()
                .filter(|each| each.aimed_at != AimedAt::User)
                .map(|each| each.healing.min(weights::MOST_HEALING))
                .fold(0.0, f32::max),
            to_hit: choices
                .iter()
                .chain(&creature.attacks)
                .filter_map(|&id| encounter[id].attack.as_ref())
                .map(|attack| attack.bonus)
                .max()
                .unwrap_or(5),
            parting_blow: creature
                .attacks
                .iter()
                .filter(|&&id| encounter[id].reach.is_some())
                .map(|&id| usual(id) / f32::from(encounter[id].times.max(1)))
                .fold(0.0, f32::max)
                + on_hit / 2.0,
            aura: creature
                .triggers
                .iter()
                .filter(|&&id| encounter[id].on == On::Enemy && encounter[id].trigger == Some(Trigger::TurnEnd))
                .find_map(|&id| Some((encounter[id].area?.size, actions[id.index()].damage))),
            hardest,
            endurance: endurance(encounter, id),
            reserves: Reserves::of(plan, creature),
            knocks_down: creature
                .attacks
                .iter()
                .filter_map(|&id| encounter[id].payload)
                .any(|id| knocks_down(encounter, &encounter[id])),
            slowness: (1.0 - at_range) * (1.0 - creature.speed as f32 / weights::USUAL_SPEED).clamp(0.0, 0.7),
            habits: instinct::habits(plan, actions, id),
            shot_range: farthest.unwrap_or(0),
            hangs_back: creature.stance == Stance::Ranged && at_range >= weights::AN_EDGE,
            attacking: (attacking(Cost::Action) + attacking(Cost::Bonus) + on_hit).max(1.0),
            hits: USUAL_CHANCE * creature.choices.iter().map(|&id| attacks_in(encounter, id)).max().unwrap_or(0) as f32,
            range: farthest
                .filter(|_| creature.stance == Stance::Ranged)
                .unwrap_or(hardest_blow.map_or(1, |(_, reach)| reach.max(1))),
            hides: choices.iter().any(|&id| encounter[id].hide),
            casts: creature.choices.iter().any(|&id| encounter[id].spell.is_some()),
            concentrates: choices.iter().chain(&creature.triggers).any(|&id| encounter[id].concentration),
            footwork: choices.iter().copied().filter(|&id| encounter[id].moves()).collect(),
            menu: Menu::of(encounter, actions, choices, prunes),
            from_afar: [2, 3, 4].map(|gap| from_afar(plan, choices, gap)),
        }
    }
}

/// What an action deals in a usual round, in which it may have run out.
fn usual_damage(plan: &Plan, id: ActionId) -> f32 {
    let action = &plan.encounter[id];
    plan.facts(id).usual_damage
        * if action.is_limited() && action.cost != Cost::Legendary { weights::NOT_RUN_OUT } else { 1.0 }
}

fn from_afar(plan: &Plan, choices: &[ActionId], gap: i32) -> Vec<(ActionId, f32)> {
    let encounter = &plan.encounter;
    let reaches = |action: &Action| {
        action.area.map_or(0, |area| area.size)
            + if action.area.is_none_or(|area| area.is_placed()) { action.farthest() } else { 0 }
            >= gap
    };
    let share = |id: ActionId| encounter.routine_damage(id, &reaches) / encounter.routine_damage(id, &|_| true);
    let actions = choices.iter().filter(|&&id| encounter[id].cost == Cost::Action);
    let mut found: Vec<_> =
        actions.map(|&id| (id, usual_damage(plan, id) * share(id))).filter(|&(_, damage)| damage > 0.0).collect();
    found.sort_by(|a, b| b.1.total_cmp(&a.1));
    found
}

/// What a creature's own actions would leave it with.
fn endurance(encounter: &Encounter, id: CreatureId) -> f32 {
    let own = encounter.actions.iter().filter(|action| action.owner == Some(id) && !action.granted);
    own.filter_map(
        |action| if let Some(Interrupt::Endure(spec)) = &action.interrupt { Some(spec.hp.0 as f32) } else { None },
    )
    .fold(0.0, f32::max)
}

fn knocks_down(encounter: &Encounter, payload: &Payload) -> bool {
    let is_prone = |result: &Consequence| matches!(result, Consequence::Inflict(what) if encounter[*what].conditions.contains(Condition::Prone));
    payload.results.iter().any(is_prone)
        || payload.riders.iter().any(|rider| !rider.on_user && knocks_down(encounter, &encounter[rider.payload]))
}
