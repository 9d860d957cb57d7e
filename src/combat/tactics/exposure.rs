//! What a creature lays itself open to by standing somewhere until its next turn.
//!
//! An enemy strikes whoever is worth most to it. So a square costs only what it lets an enemy do beyond the best that
//! it could do anyway: a wizard behind the line risks much by stepping out, and a fighter in it next to nothing.

use smallvec::SmallVec;

use super::{
    action_profile::{ActionProfile, Reaches},
    context::{Context, Neighbour},
    missions, neighbours, routes,
    score::{Victim, weights},
};
use crate::{
    combat::{
        field::Space,
        plan::{List, USUAL_CHANCE},
        state::{Id, View},
        terms::{cover, gaits, hiding, odds::between},
    },
    scenario::FEET,
};

/// Where an enemy could strike in melee on its next turn.
#[derive(Clone, Copy)]
pub struct Rush {
    from: Space,
    reach: i32,
    /// How far it could move and strike.
    length: i32,
    changes_height: bool,
}

impl Rush {
    #[inline]
    pub fn of(view: &View, foe: Id, from: Space) -> Self {
        let reach = i32::from(view.form[foe].reach);
        Self {
            from,
            reach,
            length: reach + view.status[foe].speed / FEET,
            changes_height: view.board().has_heights || gaits::can_fly(view, foe),
        }
    }

    /// Whether it gets to a space that is so many squares away.
    #[inline]
    pub fn gets_to(&self, space: Space, gap: i32) -> bool {
        gap <= self.length
            && (space.level == self.from.level || self.changes_height || self.from.rise_to(space) <= self.reach)
    }
}

/// Whether an enemy who fights in melee could strike into a space on its next turn, as far as `id` knows.
pub fn could_rush(view: &View, id: Id, foe: Id, space: Space) -> bool {
    let (form, theirs) = (&view.form[foe], hiding::whereabouts(view, id, foe));
    view.is_able(foe)
        && form.in_melee
        && form.reach > 0
        && Rush::of(view, foe, theirs).gets_to(space, theirs.gap(space))
}

/// One enemy, and what each way of coming at the actor would gain it.
#[derive(Clone, Copy)]
pub struct Menace {
    rush: Rush,
    within_reach: f32,
    within_a_rush: f32,
    /// What its shots are worth against the actor.
    shooting: f32,
}

/// How the actor stands as it is.
#[derive(Clone, Copy)]
pub struct Risks {
    /// What a point of damage to it is worth to its enemies.
    pub each_point: f32,
    /// The exposure of its own space.
    pub here: f32,
    /// What each friend close by adds, for the areas that could catch both.
    pub huddling: f32,
}

/// What a point of an enemy's usual damage comes to against a creature.
fn appeal(cx: &Context, foe: Id, id: Id) -> (f32, f32) {
    let hits = between((21 + cx.profile(foe).to_hit - cx.view.status[id].ac) as f32 / 20.0, 0.1, 0.95);
    let each_point = Victim::of(cx.view, cx.book, foe, id).each_point;
    (each_point, each_point * hits / USUAL_CHANCE)
}

#[inline(always)]
pub fn risks(cx: &mut Context) -> Risks {
    cx.known.risks.unwrap_or_else(|| survey(cx))
}

#[inline(never)]
fn survey(cx: &mut Context) -> Risks {
    let (view, actor, weights) = (cx.view, cx.actor, cx.weights);
    cx.scratch.menaces.clear();
    let Some(nearest) = neighbours::nearest_foe(cx)
        .filter(|_| view.state.on_grid && !view.state.is_a_crowd && missions::is_patient(cx))
    else {
        return *cx.known.risks.insert(Risks { each_point: 1.0, here: 0.0, huddling: 0.0 });
    };
    let (each_point, mine) = appeal(cx, nearest, actor);
    let others = view.side_index(actor).lists[List::Up].iter().filter(|&&id| id != actor && view.presence[id].standing);
    let friends: SmallVec<[(Space, f32); 8]> = others.map(|&id| (view.space(id), appeal(cx, nearest, id).1)).collect();
    let (anyone, mut area) = (friends.iter().fold(mine, |most, friend| most.max(friend.1)), 0.0);
    for foe in cx.scratch.foes.iter().map(|foe| foe.id).filter(|&foe| view.is_able(foe)) {
        let (form, profile, space) =
            (&view.form[foe], &cx.book[view.form[foe].creature], hiding::whereabouts(view, actor, foe));
        let (close, far) = (profile.up_close * form.threat, profile.at_range * form.threat);
        let (rush, mut other, mut is_engaged) = (Rush::of(view, foe, space), 0.0f32, false);
        for &(theirs, appeal) in &friends {
            let gap = space.gap(theirs);
            other = if rush.gets_to(theirs, gap) { other.max(appeal) } else { other };
            is_engaged |= gap <= 1;
        }
        let gain =
            (close * mine - (close * other).max(far * anyone)).max(weights.attention * (close - far).max(0.0) * mine);
        let within_a_rush = gain * if is_engaged { weights.a_breakaway } else { weights.a_rush };
        cx.scratch.menaces.push(Menace {
            rush,
            within_reach: gain,
            within_a_rush,
            shooting: far * mine / (1 + friends.len()) as f32,
        });
        area += profile.area;
    }
    let here = of(&cx.scratch.menaces, view.space(actor));
    *cx.known.risks.insert(Risks { each_point, here, huddling: weights.huddling * area * each_point })
}

/// What enemies would gain by the actor's ending its turn in a space.
#[inline]
pub fn of(menaces: &[Menace], space: Space) -> f32 {
    menaces.iter().fold(0.0, |sum, menace| {
        sum + match menace.rush.from.gap(space) {
            gap if gap <= menace.rush.reach => menace.within_reach,
            gap if menace.rush.gets_to(space, gap) => menace.within_a_rush,
            _ => 0.0,
        }
    })
}

/// How much of their shooting a space is screened from.
pub fn shelter(view: &View, menaces: &[Menace], space: Space) -> f32 {
    let screened = |menace: &Menace| match view.state.grid.has_line(menace.rush.from, space) {
        true => cover::of_the_field(view, menace.rush.from, space)
            .map_or(0.0, |cover| weights::A_POINT_TO_HIT * cover.bonus() as f32),
        false => 1.0,
    };
    menaces.iter().filter(|menace| menace.shooting > 0.0).map(|menace| menace.shooting * screened(menace)).sum()
}

/// What is left of a strike's value once its user has come `within` range of a target, and paid for that.
#[inline(never)]
pub fn after_the_walk(cx: &mut Context, action: &ActionProfile, target: Neighbour, within: i32, value: f32) -> f32 {
    let (view, actor, weights, steps) = (cx.view, cx.actor, cx.weights, target.gap - within);
    let walked = value * (1.0 - weights.a_step * steps.min(30) as f32);
    if !cx.plays_best() {
        return walked;
    }
    let pins = neighbours::pinned_by(cx);
    let stays_in_its_reach = pins.enemy == target.id && steps < view.plan.longest_reach;
    let parting = pins.threat - if stays_in_its_reach { view.form[target.id].threat } else { 0.0 };
    let toll = weights.a_parting_blow * parting + cx.notes.toll_for(target.id).unwrap_or(0.0);
    let (is_hostile, has_orders) = (!view.allied(actor, target.id), view.creature(actor).has_a_set_stance);
    let mut price = if toll > 0.0 { toll * risks(cx).each_point } else { 0.0 };
    if !has_orders || !is_hostile {
        price += weights.caution * risk_of_going_to(cx, target.id, within);
    }
    let leaves_the_rear =
        has_orders && is_hostile && !view.form[actor].in_melee && action.reaches.normal == Reaches::NONE;
    // One walk serves all of a turn's strikes.
    let strikes =
        if action.is_a_part { (cx.profile(actor).hits / USUAL_CHANCE).max(action.times) } else { action.times };
    let net = (walked - price / strikes) * if leaves_the_rear { weights::ABOUT_AS_GOOD } else { 1.0 };
    if is_hostile { net.max(weights::AT_ANY_RISK * walked) } else { net }
}

fn risk_of_going_to(cx: &mut Context, target: Id, within: i32) -> f32 {
    let (view, here) = (cx.view, risks(cx).here);
    let known = cx.scratch.targets.get(view, cx.book, cx.scratch.choice, cx.actor, target);
    if let Some((_, risk)) = known.risk.filter(|known| known.0 == within) {
        return risk;
    }
    let there = routes::nearest_within(view, cx.actor, within, view.space(target));
    known.risk.insert((within, (of(&cx.scratch.menaces, there) - here).max(0.0))).1
}
