//! How fliers use the air.

use super::{context::Context, footwork, missions, neighbours, paths, score::weights};
use crate::{
    combat::{
        choice::Choice,
        field::Waypoint,
        plan::RECHARGED,
        state::{Id, View},
        terms::{cost, gaits, movement, mover::Mover, targeting},
    },
    scenario::{ActionId, FEET, Step},
};

/// Enemies farther off than this have no say in how high a creature flies.
const NEAR: i32 = 24;

/// A height that no enemy on foot can reach.
struct Perch {
    level: i32,
    /// The squares from there to the enemy that reaches highest.
    gap: i32,
    /// The same to the shortest of them.
    farthest: i32,
}

fn perch(cx: &mut Context) -> Option<Perch> {
    let (view, book, here) = (cx.view, cx.book, cx.view.space(cx.actor));
    let walkers = neighbours::foes(cx)
        .iter()
        .filter(|foe| foe.gap <= NEAR && view.form[foe.id].reach > 0 && !gaits::can_fly(view, foe.id));
    // Height is no shelter from those who shoot as well as they strike.
    walkers.clone().find(|foe| book[view.form[foe.id].creature].at_range < weights::NEARLY_ALL)?;
    let lowest = walkers.clone().map(|foe| view.space(foe.id).top()).min()?;
    let perches = walkers.map(|foe| {
        let gap = i32::from(view.form[foe.id].reach) + 1;
        (view.space(foe.id).top() + gap, gap)
    });
    let (level, gap) = perches.max()?;
    (level + here.span <= view.board().ceiling).then_some(Perch { level, gap, farthest: level - lowest })
}

/// A creature's usual damage each round from so many squares away, with what it has left.
fn damage_from(cx: &Context, id: Id, gap: i32) -> f32 {
    let (view, mut best) = (cx.view, 0.0f32);
    for &(each, damage) in &cx.profile(id).from_afar[gap.clamp(2, 4) as usize - 2] {
        let action = &view.encounter[each];
        if action.prices.iter().any(|&(pool, _)| view.creature(id).pools[pool.index()].recharge.is_some()) {
            best = best.max(RECHARGED * damage);
        } else if has_the_means(view, id, each) {
            return best.max(damage);
        }
    }
    best
}

fn has_the_means(view: &View, who: Id, id: ActionId) -> bool {
    let action = &view.encounter[id];
    let can_go_on = |step: &Step| {
        targeting::options_of(view, who, step)
            .any(|part| view.encounter[part].farthest() > 1 && has_the_means(view, who, part))
    };
    cost::is_supplied(view, who, action)
        && (!action.is_limited() || cost::can_afford(view, who, id, action))
        && (action.payload.is_some() || action.steps.iter().any(can_go_on))
}

/// The share of its enemies' damage that would still reach a perch. `with_extras`, each is taken to add as much to a shot
/// as to its hardest action.
fn share_that_reaches(cx: &mut Context, perch: &Perch, with_extras: bool) -> f32 {
    let (view, mut all, mut reaching) = (cx.view, 0.0, 0.0);
    for index in 0..neighbours::foes(cx).len() {
        let foe = cx.scratch.foes[index].id;
        let threat = view.form[foe].threat;
        all += threat;
        let extras = if with_extras { threat / cx.profile(foe).hardest } else { 1.0 };
        // What a shooter has spent counts against its threat, and would make hovering at a blow's length look safe.
        let is_a_shooter = cx.profile(foe).hangs_back || cx.profile(foe).at_range >= weights::NEARLY_ALL;
        let shoots_as_well = is_a_shooter && cx.profile(cx.actor).at_range < weights::ABOUT_AS_GOOD;
        reaching += if shoots_as_well || gaits::can_fly(view, foe) {
            threat
        } else {
            (extras * damage_from(cx, foe, perch.gap)).min(threat)
        };
    }
    reaching / all
}

/// A flier fights from above for as long as that costs its enemies a larger share of their damage than it does itself.
#[inline(never)]
pub fn take_wing(cx: &mut Context) -> Option<Choice> {
    let (view, actor) = (cx.view, cx.actor);
    let perch = perch(cx).filter(|_| missions::is_patient(cx) && !footwork::is_latched_on(cx))?;
    // From above, the Prone are harder to hit instead of easier.
    let aim = if cx.profile(actor).knocks_down { 1.0 - weights::AN_EDGE } else { 1.0 };
    let kept = aim * damage_from(cx, actor, perch.farthest) / view.form[actor].threat;
    // It takes a harder look before it gives up any of its blows, or its aura.
    let gives_up_blows = kept < weights::ABOUT_AS_GOOD
        || i32::from(view.form[actor].reach) < perch.farthest
        || cx.profile(actor).aura.is_some();
    let reaches = share_that_reaches(cx, &perch, gives_up_blows);
    let is_worth_any_loss = kept >= weights::NEARLY_ALL || reaches < cx.weights.soaring;
    if kept == 0.0 || !is_worth_any_loss || kept.min(1.0) <= cx.weights.grounding * reaches {
        return None;
    }
    let here = view.space(actor);
    cx.notes.stays_aloft = here.level == perch.level || fly_to(cx, perch.level);
    (!cx.path.is_empty()).then_some(Choice::Walk)
}

/// One that has swooped goes back up, if that is safer and it can do so nearly unscathed.
#[inline(never)]
pub fn rise(cx: &mut Context) -> Option<Choice> {
    let (level, threat) = (cx.view.position[cx.actor].level, cx.view.form[cx.actor].threat);
    let perch = perch(cx).filter(|perch| perch.level > level && cx.view.state.turn.fought)?;
    if share_that_reaches(cx, &perch, false) < most_that_may_reach(cx)
        && !footwork::is_latched_on(cx)
        && fly_to(cx, perch.level)
        && paths::parting_blows(cx) > cx.weights.a_scathe * threat
    {
        cx.path.clear();
    }
    (!cx.path.is_empty()).then_some(Choice::Walk)
}

/// The share of its enemies' damage that may still reach a perch, for it to be worth rising to. From there it spoils no
/// shots and gets no opportunity attacks, which a flock loses more by than one alone, and a short reach than a long.
/// An aura is lost altogether.
fn most_that_may_reach(cx: &Context) -> f32 {
    let (view, weights) = (cx.view, cx.weights);
    if cx.profile(cx.actor).aura.is_some() {
        return weights.soaring;
    }
    let (ours, theirs) = (view.side_index(cx.actor).strength, view.state.strength_against(view.side_id(cx.actor)));
    weights.swooping
        - weights.a_flock * (ours.standing as f32 / theirs.standing.max(1) as f32).min(2.0)
        - if view.form[cx.actor].reach < 2 { weights.a_short_reach } else { 0.0 }
}

/// Finds the way to a level, making for the nearest enemy as it goes if that is out of range. Returns whether it can.
fn fly_to(cx: &mut Context, level: i32) -> bool {
    let (view, mover) = (cx.view, Mover::new(cx.view, cx.actor));
    let (budget, range) = (movement::feet_left(view, cx.actor) / FEET, cx.profile(cx.actor).range);
    let (mut here, mut spent) = (mover.start, 0);
    let end = neighbours::nearest_foe(cx).map_or(here, |foe| here.brought_within(range.max(2), view.space(foe)));
    while here.level != level {
        let [slanted, straight] = [end, here].map(|toward| here.step_toward(toward.at_level(level)));
        let open = [slanted, straight].into_iter().filter(|&next| view.has_room(mover.id, next));
        let Some((next, cost)) = open
            .filter_map(|next| Some((next, spent + mover.step_cost(view, here, next)?)))
            .find(|&(_, cost)| cost <= budget)
        else {
            cx.path.clear();
            return false;
        };
        (here, spent) = (next, cost);
        cx.path.push(Waypoint { space: here, spent });
    }
    true
}
