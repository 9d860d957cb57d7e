//! Actions that fire when something happens.

use smallvec::SmallVec;

use super::{Act, Fight, Task, action, turns, watchers};
use crate::{
    combat::{
        choice::Use,
        field::Space,
        plan::{Hooks, List},
        state::{Id, View, nearby},
        terms::{Aftermath, Scene, guard, save, sight, triggers as terms},
    },
    scenario::{Action, Cost, Infliction, On, Trigger, TurnEdge},
};

/// Triggers may answer triggers only so deep, or two thorny creatures would never stop.
pub const DEEPEST: u8 = 3;
/// The most triggers that one creature answers in a turn. It ends the chains that no depth counts, such as saves that
/// force saves.
const MOST_IN_A_TURN: i32 = 500;

pub type Acts = SmallVec<[Act; 2]>;

/// The actions of the scene's user that could answer a trigger: those that `interrupt` it, or the others.
#[inline(never)]
pub fn waiting(view: &View, trigger: Trigger, scene: &Scene, depth: u8, interrupt: bool) -> Acts {
    let (who, mut acts) = (scene.user, Acts::new());
    if trigger != Trigger::Death && (depth >= DEEPEST || has_answered_too_many(view, who)) {
        return acts;
    }
    terms::each_waiting(
        view,
        trigger,
        scene,
        |_, action| action.interrupt.is_some() == interrupt,
        |id, action, source| {
            let pinned = terms::is_pinned(action);
            let target = if action.on == On::User { Some(who) } else { scene.other.filter(|_| pinned) };
            let aftermath = if trigger == Trigger::Hit { scene.aftermath() } else { Aftermath::default() };
            let (depth, dc_shift) = (depth.saturating_add(1), save::dc_shift(view, who, id, action));
            // A ward that it brings to a fight was cast before any enemy was there.
            let is_cast = trigger == Trigger::FightStart && action.on != On::Enemy;
            acts.push(Act { is_cast, source, depth, pinned, dc_shift, aftermath, ..Act::new(who, id, target) });
        },
    );
    acts
}

fn has_answered_too_many(view: &View, who: Id) -> bool {
    view.budget[who].triggers_answered.get(view.state.serial) >= MOST_IN_A_TURN
}

/// Pays for each action that a trigger sets off, and puts it on the agenda.
#[inline(always)]
pub fn fire(fight: &mut Fight, trigger: Trigger, scene: &Scene, depth: u8) {
    if fight.status[scene.user].answers(trigger) {
        fire_where(fight, trigger, scene, depth, &mut |_, _| true);
    }
}

/// The same for those that `applies` accepts. It may turn one on another creature.
#[inline(never)]
pub fn fire_where(
    fight: &mut Fight,
    trigger: Trigger,
    scene: &Scene,
    depth: u8,
    applies: &mut dyn FnMut(&mut Fight, &mut Act) -> bool,
) {
    each_answer(fight, trigger, scene, depth, |_| 0, applies, |fight, act| fight.work.push(Task::Perform(*act)));
}

/// Pays for each answer to a trigger that has a use and is wanted, and hands it to `answer`.
#[inline(always)]
pub fn each_answer(
    fight: &mut Fight,
    trigger: Trigger,
    scene: &Scene,
    depth: u8,
    damage_so_far: impl Fn(&mut Fight) -> i32,
    mut applies: impl FnMut(&mut Fight, &mut Act) -> bool,
    mut answer: impl FnMut(&mut Fight, &Act),
) {
    let (encounter, mut acts) = (fight.encounter, waiting(fight, trigger, scene, depth, false));
    // Of one spell's slot levels, the highest that is wanted answers.
    for levels in acts.chunk_by_mut(|one, next| encounter[one.action].tags[0] == encounter[next.action].tags[0]) {
        for act in levels.iter_mut().rev() {
            let damage = damage_so_far(fight);
            if has_a_use(fight, act) && applies(fight, act) && is_wanted(fight, act, damage) {
                if sets_off(fight, act) {
                    answer(fight, act);
                }
                break;
            }
        }
    }
}

/// Whether a triggered action has anyone to reach.
fn has_a_use(view: &View, act: &Act) -> bool {
    let (action, who) = (&view.encounter[act.action], act.actor);
    let Some(target) = act.target.filter(|_| action.on != On::User) else {
        return action.on == On::User || !act.pinned;
    };
    if action.trigger == Some(Trigger::AllyAttacked) {
        return true;
    }
    let is_met =
        matches!(action.trigger, Some(Trigger::Hit | Trigger::Miss | Trigger::OtherTurnStart | Trigger::OtherTurnEnd));
    view.presence[target].in_play
        && (action.area.is_some() || view.allied(who, target) == (action.on == On::Ally))
        && (is_met || action.payload.is_none() || view.is_in_range(who, target, action.farthest()))
        && sight::can_affect(view, who, target)
        && (!action.sight || sight::could_see(view, who, target))
}

/// What costs nothing always fires. The rest is up to its user.
#[inline]
pub fn is_wanted(fight: &mut Fight, act: &Act, damage: i32) -> bool {
    let action = &fight.encounter[act.action];
    let is_a_choice =
        (action.is_limited() || action.cost != Cost::Free) && action.trigger != Some(Trigger::Death) && !action.forced;
    !is_a_choice
        || fight.ask(act.actor, |policy, ask| policy.wants(ask, Use { action: act.action, target: act.target }, damage))
}

/// Rolls an action's `chance` and pays for it. An earlier answer to the same event may have used up the means.
#[inline(never)]
pub fn sets_off(fight: &mut Fight, act: &Act) -> bool {
    let action = &fight.encounter[act.action];
    fight.work.ledger.made_progress |= action.chance.is_some();
    let goes = terms::is_affordable(fight, act.actor, act.action, action)
        && action.chance.is_none_or(|chance| fight.work.ledger.dice.die(100) <= chance);
    if goes {
        action::pay(fight, act, action);
        fight.view.budget[act.actor].triggers_answered.add(fight.view.state.serial, 1);
    }
    goes
}

/// The hooks that [`at_turn_edge`] answers.
pub const fn hooks_of(edge: TurnEdge) -> Hooks {
    Hooks::trigger(edge.triggers().0)
        .and(Hooks::trigger(edge.triggers().1))
        .and(Hooks::trigger(edge.trigger_for_others()))
}

/// What the start or the end of the actor's turn sets off: its own triggers, those of its effects on others, and zones.
#[inline(always)]
pub fn at_turn_edge(fight: &mut Fight, edge: TurnEdge) {
    let (actor, (own, as_source)) = (fight.actor(), edge.triggers());
    fire(fight, own, &Scene::of(actor), 0);
    if fight.ties[actor].hooks.meets(Hooks::trigger(as_source)) {
        for holder in fight.ties[actor].distinct_holders() {
            fire(fight, as_source, &Scene::between(holder, Some(actor)), 0);
        }
    }
    if fight.state.hooks.meets(Hooks::trigger(edge.trigger_for_others()))
        && fight.presence[actor].in_play
        && fight.state.contested
    {
        watchers::face(fight, actor, edge);
    }
}

/// The allies of the scene's target who may answer an attack on it.
pub fn guardians(view: &View, target: Id) -> nearby::Shortlist {
    let mut allies = nearby::listed_near(view, target, List::Wary);
    allies.retain(|&mut other| view.allied(target, other) && view.status[other].answers(Trigger::AllyAttacked));
    allies
}

/// Whether the ally is in range of an `ally-attacked` action, having turned it on the ally if that is whom it is for.
pub fn defends(view: &View, act: &mut Act, ally: Id) -> bool {
    let action: &Action = &view.encounter[act.action];
    act.target = if action.on == On::Ally { Some(ally) } else { act.target };
    view.is_in_range(act.actor, ally, action.farthest())
}

/// What the allies of the scene's target make of its being hit.
pub fn answer_for_ally(fight: &mut Fight, scene: &Scene, depth: u8) {
    let ally = scene.target();
    for guardian in guardians(fight, ally) {
        let mut applies =
            |fight: &mut Fight, act: &mut Act| defends(fight, act, ally) && action::is_in_position(fight, act);
        fire_where(fight, Trigger::AllyAttacked, &scene.reversed(guardian), depth, &mut applies);
    }
}

/// What the enemies of the scene's user make of its dropping to 0 hit points.
pub fn answer_drop(fight: &mut Fight, scene: &Scene, depth: u8) {
    let fallen = scene.user;
    if let Some(by) = scene.other.filter(|&by| !fight.allied(by, fallen)) {
        fire(fight, Trigger::Kill, &scene.reversed(by), depth);
    }
    if fight.state.hooks.meets(Hooks::trigger(Trigger::EnemyDrop)) {
        for watcher in nearby::listed_near(fight, fallen, List::Wary) {
            let mut is_near = |fight: &mut Fight, act: &mut Act| {
                fight.is_within(watcher, fallen, fight.encounter[act.action].farthest())
            };
            if !fight.allied(watcher, fallen) {
                fire_where(fight, Trigger::EnemyDrop, &scene.reversed(watcher), depth, &mut is_near);
            }
        }
    }
}

/// What the enemies of a creature make of its having walked here from `start`.
pub fn answer_approach(fight: &mut Fight, walker: Id, start: Space) {
    if fight.state.hooks.meets(Hooks::trigger(Trigger::Approached)) && fight.presence[walker].in_play {
        for watcher in nearby::listed_near(fight, walker, List::Wary) {
            let mut has_entered = |fight: &mut Fight, act: &mut Act| {
                let reach = fight.encounter[act.action].farthest();
                fight.is_in_range(watcher, walker, reach) && fight.space(watcher).gap(start) > reach
            };
            if !fight.allied(watcher, walker) {
                fire_where(fight, Trigger::Approached, &Scene::between(watcher, Some(walker)), 0, &mut has_entered);
            }
        }
    }
}

/// Sets off what an effect that has just ended leaves behind.
pub fn answer_end_of(fight: &mut Fight, who: Id, infliction: &Infliction) {
    let encounter = fight.encounter;
    for &id in infliction.traits.iter().flat_map(|&each| &encounter[each].actions) {
        let act = Act { depth: 1, ..Act::on(who, id, who) };
        if encounter[id].trigger == Some(Trigger::EffectEnd)
            && !has_answered_too_many(fight, who)
            && guard::allows(fight, &encounter[id].when, &Scene::of_action(fight, who, id, who))
            && sets_off(fight, &act)
        {
            fight.work.push(Task::Perform(act));
        }
    }
}

/// What a creature's death sets off. Unless that brings someone back, the fight is judged first.
pub fn answer_death(fight: &mut Fight, who: Id) {
    let before = fight.work.ledger.agenda.len();
    fight.in_order(|fight| fire(fight, Trigger::Death, &Scene::of(who), 0));
    let answers = &fight.work.ledger.agenda[before..];
    let revives = |task: &Task| matches!(task, Task::Perform(act) if fight.plan.facts(act.action).revives);
    if !answers.is_empty() && !answers.iter().any(revives) {
        turns::judge(fight);
    }
}
