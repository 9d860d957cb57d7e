//! Where creatures choose to move, apart from walking to a target.

use smallvec::SmallVec;

use super::{
    best,
    context::{Context, Opening, Rated},
    dangers, exposure, impasse, instinct,
    menu::Family,
    missions, neighbours, options, paths, routes,
    score::weights,
    stands,
};
use crate::{
    combat::{
        choice::{Choice, Use},
        field::Space,
        state::{Id, View},
        terms::{cost, effects, hiding, movement::feet_left, mover::Mover, sight, teleport},
    },
    rules::Feature,
    scenario::{Action, Consequence, Cost, FEET},
};

/// The bonus move that brings an enemy into reach, or that gets an archer out of it.
#[inline(never)]
pub fn first_steps(cx: &mut Context) -> Option<Choice> {
    let (view, actor) = (cx.view, cx.actor);
    let stage = std::mem::replace(&mut cx.notes.opening, Opening::Done);
    if view.has_feature(actor, Feature::OneThing) {
        return None;
    }
    if view.form[actor].in_melee {
        let foe = (is_nimble(cx) && can_do_both(view, actor)).then(|| neighbours::nearest_foe(cx))??;
        let short = view.gap(actor, foe) - i32::from(view.form[actor].reach.max(1)) - feet_left(view, actor) / FEET;
        let gets_there =
            |action: &Action| action.cost != Cost::Action && options::extra_squares(view, actor, action) >= short;
        return (short > 0 && sight::dreaded(view, actor).is_empty())
            .then(|| options::cheapest_move(cx, gets_there))?;
    }
    if stage == Opening::Backing {
        return back_off(cx);
    }
    if !neighbours::has_foe_within(cx, 1) || !sight::is_engaged(view, actor) {
        return None;
    }
    // A slot spent on getting away is the only one of the turn.
    let is_desperate = (view.hp[actor].is_bloodied() || view.status[actor].speed == 0)
        && cx.profile(actor).casts
        && is_nimble(cx)
        && !best::would_spend_a_slot(cx);
    let slips_away = |action: &Action| {
        let blinks = teleport::reach_of(view, actor, action).is_some();
        action.cost != Cost::Action
            && (is_desperate || action.slots.is_empty())
            && (blinks || (action.disengage && feet_left(view, actor) > 0))
    };
    if neighbours::is_pinned(cx)
        && let Some(slip) = options::cheapest_move(cx, slips_away)
    {
        cx.notes.opening = Opening::Backing;
        return Some(slip);
    }
    back_off(cx)
}

/// Gets clear before shooting.
fn back_off(cx: &mut Context) -> Option<Choice> {
    if cx.picks_its_ground() {
        stands::take(cx, true)
    } else {
        keep_away(cx, Some(cx.profile(cx.actor).range)).then_some(Choice::Walk)
    }
}

/// Whether it may have an action that only moves it.
#[inline]
pub fn is_nimble(cx: &Context) -> bool {
    !cx.profile(cx.actor).footwork.is_empty()
        || options::granted(cx.view, cx.actor).iter().any(|&id| cx.view.encounter[id].moves())
}

/// Whether a bonus action would leave a creature its action.
pub fn can_do_both(view: &View, id: Id) -> bool {
    view.status[id].features.is_disjoint(Feature::OneThing | Feature::ActionOrBonus)
}

/// A bonus action that the actor could run farther with and has no other use for, and how many squares that adds.
#[inline(never)]
pub fn sprint(cx: &Context) -> Option<(Choice, i32)> {
    let (view, actor) = (cx.view, cx.actor);
    let is_a_run = |action: &Action| {
        action.cost == Cost::Bonus && !action.is_limited() && options::extra_squares(view, actor, action) > 0
    };
    // To send a friend somewhere is the same power put to a lesser use.
    let only_teleports = |family: &Family| {
        let payload = view.encounter[family.lowest].payload;
        payload.is_some_and(|payload| matches!(view.encounter[payload].results[..], [Consequence::Teleport(_)]))
    };
    let is_spare = view.form[actor].in_melee
        && cx.profile(actor).menu[Cost::Bonus].iter().all(only_teleports)
        && can_do_both(view, actor);
    match options::cheapest_move(cx, is_a_run).filter(|_| is_spare)? {
        run @ Choice::Use(Use { action, .. }) => {
            Some((run, options::extra_squares(view, actor, &view.encounter[action])))
        }
        _ => None,
    }
}

/// Whether it takes so many squares more to get to an action's target, because that is far or the way goes round others.
#[inline(never)]
pub fn needs_a_run(cx: &mut Context, rated: &Rated, run: i32) -> bool {
    let (view, actor, Rated { target, within, .. }) = (cx.view, cx.actor, *rated);
    let walk = feet_left(view, actor) / FEET + options::extra_squares(view, actor, &view.encounter[rated.action]);
    let short = view.gap(actor, target) - within;
    let is_needed = short > walk
        || (short > 0 && !paths::find(cx, target, within, walk) && paths::find(cx, target, within, walk + run));
    cx.path.clear();
    is_needed
}

/// Whether one who lives by melee would give up closing in for an action that does little and draws no blood.
#[inline(always)]
pub fn is_worth_less_than_a_dash(cx: &mut Context, action: &Rated) -> bool {
    let (view, actor, form) = (cx.view, cx.actor, &cx.view.form[cx.actor]);
    let is_open = |foe: Id| !view.is_aloft(foe) && view.has_line(actor, foe);
    cx.book[action.lead].damage == 0.0
        && action.value < weights::A_DELAY * form.threat
        && form.in_melee
        && view.state.on_grid
        && !view.allied(actor, action.target)
        && cx.profile(actor).at_range < weights::ABOUT_AS_GOOD
        && form.reach > 0
        && feet_left(view, actor) > 0
        && !cx.notes.stays_aloft
        && !cx.notes.holds_its_ground
        && !neighbours::has_foe_within(cx, i32::from(form.reach) + feet_left(view, actor) / FEET)
        && neighbours::nearest_foe(cx).is_some_and(is_open)
}

/// Whether it is attached to an enemy, and would lose its hold by moving off.
#[inline]
pub fn is_latched_on(cx: &Context) -> bool {
    let is_its_host = |&host: &Id| {
        effects::source_of_feature(cx.view, host, Feature::Attached) == Some(cx.actor) && cx.view.life(host).is_up()
    };
    cx.view.ties[cx.actor].holders.iter().any(is_its_host)
}

/// The move that closes a turn: in, for one who fights in melee, and out for one who fights at range.
#[inline(never)]
pub fn reposition(cx: &mut Context) -> Option<Choice> {
    let (view, actor) = (cx.view, cx.actor);
    let (is_idle, leans_to_range) = (!view.budget[actor].action_spent, !view.form[actor].in_melee);
    if std::mem::replace(&mut cx.notes.is_settled, true) || cx.notes.holds_its_ground {
        return is_idle.then(|| impasse::make_the_best_of_it(cx))?;
    }
    if !is_idle
        && cx.picks_its_ground()
        && missions::is_patient(cx)
        && neighbours::nearest_foe(cx).is_some_and(|foe| is_in_the_thick_of_it(cx, foe) && !is_giving_chase(cx, foe))
    {
        let choice = stands::take(cx, false);
        cx.notes.is_settled = !matches!(choice, Some(Choice::Use(_)));
        cx.notes.is_done = cx.notes.is_settled && !cx.notes.wants_blood;
        return choice;
    }
    if !is_idle && !leans_to_range && is_still_at_its_mark(cx) {
        return None;
    }
    let Some(foe) = neighbours::nearest_foe(cx) else { return is_idle.then(|| impasse::make_the_best_of_it(cx))? };
    let within = if hiding::is_lost_to(view, actor, foe) { 1 } else { cx.profile(actor).range };
    if !view.is_in_range(actor, foe, within) {
        return close_in(cx, within).or_else(|| is_idle.then(|| impasse::make_the_best_of_it(cx))?);
    }
    if leans_to_range && (cx.plays_best() || instinct::keeps_its_distance(cx)) && feet_left(view, actor) > 0 {
        if is_idle && neighbours::is_pinned(cx) && cost::has_time_for(view, actor, Cost::Action) {
            cx.notes.is_settled = false;
            return Some(Choice::Disengage);
        }
        if keep_away(cx, Some(within)) {
            return Some(Choice::Walk);
        }
    }
    // One that is in range and still idle may need to be nearer for what it has left.
    is_idle.then(|| close_in(cx, 1).or_else(|| impasse::make_the_best_of_it(cx)))?
}

/// Whether an enemy is in view and so near that straight moves will do.
fn is_in_the_thick_of_it(cx: &Context, foe: Id) -> bool {
    let (view, profile) = (cx.view, cx.profile(cx.actor));
    let near = profile.range.max(if profile.at_range > 0.0 { profile.shot_range } else { 0 });
    view.is_in_range(cx.actor, foe, near + view.status[cx.actor].speed / FEET)
        && (!view.board().has_heights || view.is_within(cx.actor, foe, near))
}

/// Whether it cannot shoot, and has yet to get at an enemy that is faster or keeps away. It has no step to spare.
fn is_giving_chase(cx: &Context, foe: Id) -> bool {
    let (view, actor) = (cx.view, cx.actor);
    view.form[actor].in_melee
        && !(view.state.turn.fought && view.is_within(actor, foe, view.form[actor].reach.into()))
        && (view.status[actor].speed < view.status[foe].speed || cx.profile(foe).hangs_back)
        && cx.profile(actor).at_range == 0.0
}

/// Whether the enemy that it last picked is standing next to it.
#[inline]
fn is_still_at_its_mark(cx: &Context) -> bool {
    let (view, actor) = (cx.view, cx.actor);
    let is_there = |target| {
        view.presence[target].standing
            && !view.allied(actor, target)
            && view.is_in_range(actor, target, 1)
            && sight::can_affect(view, actor, target)
    };
    cx.notes.pick.is_some_and(|pick| is_there(pick.target))
}

/// Heads for the nearest enemy that there is a way to.
fn close_in(cx: &mut Context, within: i32) -> Option<Choice> {
    let (view, actor) = (cx.view, cx.actor);
    let mut goals = SmallVec::<[(u64, Id); 16]>::new();
    for foe in neighbours::foes(cx).iter().filter(|foe| sight::can_affect(view, actor, foe.id)) {
        goals.push((neighbours::remoteness(view, actor, foe), foe.id));
    }
    goals.sort_unstable();
    let goals: SmallVec<[Id; 8]> =
        goals.iter().take(if view.board().has_walls { 8 } else { 2 }).map(|&(_, foe)| foe).collect();
    goals.first().filter(|&&nearest| !view.is_in_range(actor, nearest, within))?;
    head_for(cx, &goals, within)
}

/// Goes toward some goals: by a move of its own that is faster, or on foot, with a Dash if it has an action to spare.
pub fn head_for(cx: &mut Context, goals: &[Id], within: i32) -> Option<Choice> {
    let (view, actor) = (cx.view, cx.actor);
    let (speed, walk) = (view.status[actor].speed / FEET, feet_left(view, actor) / FEET);
    let outruns = |action: &Action| {
        // As long a move as a Dash is the better of the two if it provokes nobody.
        (speed == 0 || !action.is_limited())
            && options::extra_squares(view, actor, action) + i32::from(action.disengage && action.cost == Cost::Action)
                > if action.cost == Cost::Action { speed } else { 0 }
    };
    if view.state.contested
        && is_nimble(cx)
        && sight::dreaded(view, actor).is_empty()
        && let Some(hurry) = options::cheapest_move(cx, outruns)
        && is_beyond_a_walk(cx, goals, within, walk)
    {
        (cx.notes.is_settled, cx.notes.listed) = (false, 0);
        return Some(hurry);
    }
    let may_dash = cost::has_time_for(view, actor, Cost::Action) && !view.has_feature(actor, Feature::OneThing);
    let budget = walk + if may_dash { speed } else { 0 };
    if budget == 0 {
        return None;
    }
    let arrives = paths::head_for(cx, goals, within, budget);
    // An archer does not outrun its front line, nor rush where it can walk by next turn only to be shot at.
    let follows_the_van = view.state.clashed_in == 0
        && view.side_index(actor).in_melee > 0
        && view.gap(actor, goals[0]) - within <= 4 * speed;
    if within > 1 && !view.form[actor].in_melee && cx.plays_best() && (arrives || follows_the_van) {
        routes::cut(cx, walk);
    }
    // Having acted, it runs no risk just to be nearer next turn.
    if view.budget[actor].action_spent && dangers::along_the_way(cx) > 0.0 {
        cx.path.clear();
    }
    // Nor does it give an enemy a free swing.
    if view.state.turn.attacked && cx.plays_best() && paths::provokes(cx) {
        cx.path.clear();
    }
    cx.notes.listed = 0;
    cx.path.last().map(|last| if last.spent > walk { Choice::Dash } else { Choice::Walk })
}

fn is_beyond_a_walk(cx: &mut Context, goals: &[Id], within: i32, walk: i32) -> bool {
    let grid = &cx.view.state.grid;
    let is_beyond = cx.view.gap(cx.actor, goals[0]) - within > walk
        || ((grid.blocks_lines || grid.has_difficult)
            && !goals.iter().any(|&goal| paths::find(cx, goal, within, walk)));
    cx.path.clear();
    is_beyond
}

/// Finds a way back from those who could reach it next turn, that keeps the nearest in `range` and provokes nobody.
pub fn keep_away(cx: &mut Context, range: Option<i32>) -> bool {
    let (view, actor, book) = (cx.view, cx.actor, cx.book);
    let (mut threats, mut nearest) = (SmallVec::<[Space; 4]>::new(), (i32::MAX, 0, Space::default()));
    for foe in neighbours::foes(cx) {
        if view.is_able(foe.id)
            && (foe.gap <= 1 || exposure::could_rush(view, book, actor, foe.id, view.space(actor)))
            && threats.len() < 4
        {
            let theirs = hiding::whereabouts(view, actor, foe.id);
            threats.push(theirs);
            nearest =
                if foe.gap < nearest.0 { (foe.gap, exposure::Rush::length_of(view, foe.id), theirs) } else { nearest };
        }
    }
    let (_, danger, theirs) = nearest;
    if threats.is_empty() {
        return false;
    }
    dangers::to_the_actor(cx);
    let dangers = &cx.scratch.dangers;
    let keeps = |space: Space| {
        range.is_none_or(|range| space.gap(theirs) <= range && view.state.grid.has_line(space, theirs))
            && !dangers.iter().any(|danger| danger.holds(view, space))
    };
    Mover::new(view, actor).retreat(view, &threats, danger.max(1) + 1, feet_left(view, actor) / FEET, keeps, cx.path);
    if !cx.path.is_empty() && paths::provokes(cx) {
        cx.path.clear();
    }
    !cx.path.is_empty()
}
