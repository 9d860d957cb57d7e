//! Playing for an objective: going after a prize, running for a square, and keeping a ward out of harm's way.

use super::{
    context::Context,
    exposure, footwork, neighbours, paths,
    routes::{self, Goal},
    score::weights,
};
use crate::{
    combat::{
        choice::Choice,
        field::Space,
        plan::List,
        state::{Id, View, nearby::Shortlist},
        terms::{cost, movement, sight},
    },
    scenario::{Cost, Destination, Encounter, FEET, MemberId, Objective},
};

/// How many prizes, and how many squares of a destination, a creature thinks about.
const A_FEW: usize = 6;
const SQUARES_A_ROUND: i32 = 24;

/// For each member that any objective or focus names, its places in the roster.
pub fn places_of_prizes(encounter: &Encounter) -> Vec<Vec<u32>> {
    let marks = encounter.battles().flat_map(|battle| &battle.objectives).filter_map(|objective| objective.destroy);
    let named: Vec<_> = marks.chain(encounter.sides.iter().flat_map(|side| side.focus.iter().copied())).collect();
    let mut places = vec![Vec::new(); encounter.members.len()];
    for (place, recruit) in (0..).zip(&encounter.roster).filter(|(_, recruit)| named.contains(&recruit.member)) {
        places[recruit.member.index()].push(place);
    }
    places
}

fn prized_members<'a>(view: &View<'a>, id: Id) -> impl Iterator<Item = MemberId> + use<'a> {
    view.side(id).focus.iter().copied().chain(view.objective(id).and_then(|objective| objective.destroy))
}

/// Whether one creature's side goes for another before all else.
#[inline(never)]
pub fn is_a_prize(view: &View, id: Id, other: Id) -> bool {
    !view.allied(id, other) && prized_members(view, id).any(|member| member == view.identity[other].member)
}

/// A few of those that are still up.
pub fn prizes(cx: &Context) -> Shortlist {
    let (view, actor) = (cx.view, cx.actor);
    let all = prized_members(view, actor)
        .flat_map(|member| &cx.book.prizes[member.index()])
        .map(|&place| view.at_place(place));
    all.filter(|&id| view.presence[id].is(List::Up) && !view.allied(actor, id)).take(A_FEW).collect()
}

/// Whether the actor's side has hurt anyone lately, and the fight has not dragged on. Otherwise its members stop playing
/// safe and play for a decision.
pub fn is_patient(cx: &Context) -> bool {
    let view = cx.view;
    let since = match view.side_index(cx.actor).struck_in {
        // The sides may need this long to meet.
        0 if view.state.on_grid => (view.board().width / SQUARES_A_ROUND) as u16,
        round => round,
    };
    view.state.round <= (since + weights::PATIENCE).min(weights::A_LONG_FIGHT)
}

/// The move that the actor's objective calls for before it acts.
#[inline(never)]
pub fn set_out(cx: &mut Context) -> Option<Choice> {
    let (view, actor) = (cx.view, cx.actor);
    let (objective, member) = (view.objective(actor), view.identity[actor].member);
    let side = view.side_index(actor).strength;
    let is_frail = view.hp[actor].is_bloodied() || view.form[actor].threat * (side.standing as f32) < side.threat;
    let is_wary = cx.plays_best()
        && objective.is_some_and(|it| it.protect == Some(member))
        && is_frail
        && side.standing > 1
        && is_patient(cx);
    match objective.and_then(|objective| Some((objective, objective.reach.as_ref()?))) {
        Some((objective, destination)) if destination.who.is_none_or(|who| who == member) => {
            run(cx, objective, destination, is_wary)
        }
        _ if is_wary => keep_clear(cx),
        _ => pursue(cx, objective.is_some_and(|objective| objective.deadline.is_some())),
    }
}

fn keep_clear(cx: &mut Context) -> Option<Choice> {
    cx.notes.holds_its_ground = true;
    footwork::keep_away(cx, None).then_some(Choice::Walk)
}

/// Closes in on a prize that it could not strike this turn, and then makes do with whoever is there.
fn pursue(cx: &mut Context, has_a_deadline: bool) -> Option<Choice> {
    let (view, actor) = (cx.view, cx.actor);
    let mut prizes = prizes(cx);
    prizes.retain(|&mut prize| sight::can_affect(view, actor, prize));
    prizes.sort_by_key(|&prize| view.gap(actor, prize));
    let (profile, walk) = (cx.profile(actor), movement::feet_left(view, actor) / FEET);
    let range =
        if profile.at_range >= weights::ABOUT_AS_GOOD { profile.shot_range.max(profile.range) } else { profile.range };
    let arrives = prizes.is_empty() || paths::head_for(cx, &prizes, range, walk);
    if arrives || (!has_a_deadline && paths::provokes(cx)) {
        cx.path.clear();
    }
    let end = cx.path.last()?.space;
    if !neighbours::foes(cx).iter().any(|foe| end.gap(view.space(foe.id)) <= range) {
        return footwork::head_for(cx, &prizes, range);
    }
    Some(Choice::Walk)
}

/// Makes for a destination: at once if it can get there or time is short, and otherwise without taking risks.
fn run(cx: &mut Context, objective: &Objective, destination: &Destination, is_wary: bool) -> Option<Choice> {
    let (view, actor, here) = (cx.view, cx.actor, cx.view.space(cx.actor));
    let mut goals: Vec<_> = destination.squares.iter().map(|&square| view.board().grounded(square.into())).collect();
    goals.sort_by_key(|&goal| here.gap_on_the_ground(goal));
    goals.truncate(A_FEW);
    cx.notes.holds_its_ground = true;
    if here.gap_on_the_ground(goals[0]) == 0 {
        return None;
    }
    let arrives = routes::plan(cx, &Goal::near(&goals, 0));
    let (speed, walk) = (view.status[actor].speed / FEET, movement::feet_left(view, actor) / FEET);
    let (left, dash) = (
        cx.path.last().map_or(0, |end| end.spent),
        walk + if cost::has_time_for(view, actor, Cost::Action) { speed } else { 0 },
    );
    let is_late =
        objective.deadline.is_some_and(|last| left > 2 * speed * (i32::from(last) - i32::from(view.state.round) - 1));
    let hurries = (arrives && left <= dash) || is_late || !cx.plays_best() || !is_patient(cx);
    let has_work = destination.who.is_none() && neighbours::has_foe_within(cx, cx.profile(actor).range);
    routes::cut(cx, if hurries || !has_work { dash } else { walk });
    let book = cx.book;
    let rushers = |cx: &mut Context, space: Space| {
        neighbours::foes(cx).iter().filter(|foe| exposure::could_rush(view, book, actor, foe.id, space)).count()
    };
    let as_it_is = rushers(cx, here);
    while !hurries
        && let Some(&end) = cx.path.last()
        && (paths::provokes(cx) || !view.has_room(actor, end.space) || (is_wary && rushers(cx, end.space) > as_it_is))
    {
        cx.path.pop();
    }
    match cx.path.last() {
        Some(end) => Some(if end.spent > walk { Choice::Dash } else { Choice::Walk }),
        None if is_wary => keep_clear(cx),
        None => {
            cx.notes.holds_its_ground = false;
            None
        }
    }
}
