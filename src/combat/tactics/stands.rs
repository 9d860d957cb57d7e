//! Where a creature with no orders takes its stand.
//!
//! It weighs a step, half of its move and all of it in each of the eight directions. A glance at all eight at once
//! gives the most that each could be worth, and only those that could be the best get a closer look.

use std::mem;

use wide::f32x8;

use super::{
    context::{Context, Neighbour},
    exposure, footwork, neighbours, options, paths,
    stand_worth::StandWorth,
};
use crate::{
    combat::{
        choice::Choice,
        field::{Lanes, Path, Spaces, Waypoint, lanes},
        terms::{
            movement,
            mover::Mover,
            odds::most,
            opportunity::{self, Threat, Threats},
        },
    },
    scenario::{Action, Cost, FEET},
};

/// A straight way that is being tried.
struct Ray<'t, 'c, 'a> {
    cx: &'t Context<'c, 'a>,
    mover: &'t Mover,
    budget: i32,
    threats: &'t [Threat],
    /// What a point of an opportunity attack's damage costs.
    blow: f32,
    last: Waypoint,
    /// What the way has cost so far, and a bit for each of the threats that it has provoked.
    toll: f32,
    provoked: u64,
}

impl Ray<'_, '_, '_> {
    /// Takes one more step, if that can be done.
    #[inline(always)]
    fn go_on(&mut self, step: (i32, i32)) -> Option<Waypoint> {
        let (cx, view, from) = (self.cx, self.cx.view, self.last.space);
        let space = from.shifted(step);
        let spent = self.last.spent + self.mover.step_cost(view, from, space)?;
        if spent > self.budget || !self.mover.is_safe_on(view, space) {
            return None;
        }
        for (index, each) in self.threats.iter().enumerate().take(64) {
            if self.provoked >> index & 1 == 0 && each.is_provoked(view, from, space) {
                self.provoked |= 1 << index;
                self.toll += self.blow * cx.profile(each.enemy).parting_blow;
            }
        }
        for danger in cx.scratch.dangers.iter().filter(|danger| danger.is_set_off(view, from, space)) {
            self.toll += danger.harm;
        }
        self.last = Waypoint { space, spent };
        Some(self.last)
    }
}

/// Finds the best of the straight ways from where the actor stands, if any is better than staying.
#[inline(never)]
fn find_a_better_space(cx: &mut Context, before_acting: bool, minds_blows: bool) {
    StandWorth::look(cx);
    let pins = if minds_blows { neighbours::pinned_by(cx).threat } else { 0.0 };
    let blow = f32::from(minds_blows) * cx.weights.a_parting_blow * exposure::each_point_of_a_parting_blow(cx, pins);
    let blow = blow * if before_acting { cx.weights.a_blow_first } else { 1.0 };
    let parting = blow * pins;
    let mut ways = [mem::take(cx.path), mem::take(&mut cx.scratch.ray)];
    try_each_direction(cx, &StandWorth::of(cx, before_acting), (blow, parting), &mut ways);
    [*cx.path, cx.scratch.ray] = ways;
}

/// `parting` is what it costs to leave the reach of those who have the actor there.
#[inline(always)]
fn try_each_direction(cx: &Context, worth: &StandWorth, (blow, parting): (f32, f32), [best, ray]: &mut [Path; 2]) {
    let (view, actor, start) = (cx.view, cx.actor, cx.view.space(cx.actor));
    let (here, shelter) = (Spaces::from(start), worth.best_shelter());
    let staying = worth.at_a_glance(&here).to_array()[0] + worth.on_a_closer_look(start);
    let mut to_beat = staying + cx.weights.a_move * view.form[actor].threat;
    if worth.at_most() <= to_beat {
        return;
    }
    let (mover, budget) = (&Mover::new(view, actor), movement::feet_left(view, actor) / FEET);
    let (steps, farthest) = (&view.state.grid.steps, budget / mover.pace);
    let [dx, dy] = [steps.map(|step| step.0 as i16), steps.map(|step| step.1 as i16)].map(Lanes::from_array);
    let (stops, mut glances) = ([farthest.min(1), (farthest + 1) / 2, farthest], [f32x8::ZERO; 3]);
    for (glance, stop) in glances.iter_mut().zip(stops) {
        *glance = worth.at_a_glance(&here.shifted(dx * lanes(stop), dy * lanes(stop)));
    }
    // Only a single step might keep it within their reach.
    let (mut hopes, mut threats) =
        (glances[0].fast_max(glances[1] - parting).fast_max(glances[2] - parting) + shelter, None);
    while let hope = hopes.to_array().into_iter().fold(to_beat, most)
        && hope > to_beat
    {
        let lane = hopes.simd_eq(f32x8::splat(hope)).to_bitmask().trailing_zeros() as usize % Spaces::COUNT;
        hopes.as_mut_array()[lane] = f32::NEG_INFINITY;
        let threats = threats.get_or_insert_with(|| {
            if blow > 0.0 { opportunity::threats(view, actor, farthest) } else { Threats::new() }
        });
        let last = Waypoint { space: start, spent: 0 };
        let mut way = Ray { cx, mover, budget, threats, blow, last, toll: 0.0, provoked: 0 };
        let glances = glances.map(|glance| glance.as_array()[lane]);
        let at_most = glances.into_iter().fold(f32::NEG_INFINITY, most) + shelter;
        ray.clear();
        'ray: for (stop, glance) in stops.into_iter().zip(glances) {
            while (ray.len() as i32) < stop {
                let Some(next) = way.go_on(steps[lane]).filter(|_| at_most - way.toll > to_beat) else { break 'ray };
                ray.push(next);
            }
            if glance - way.toll + shelter > to_beat
                && view.has_room(actor, way.last.space)
                && let there = glance - way.toll + worth.on_a_closer_look(way.last.space)
                && there > to_beat
            {
                to_beat = there;
                best.clone_from(ray);
            }
        }
    }
}

/// Moves to a better space if there is one, first using a bonus Disengage if the way there would provoke anyone.
#[inline(never)]
pub fn take(cx: &mut Context, before_acting: bool) -> Option<Choice> {
    if movement::feet_left(cx.view, cx.actor) < FEET || footwork::is_latched_on(cx) {
        return None;
    }
    let is_free = |action: &Action| action.disengage && action.cost != Cost::Action && !action.is_limited();
    let slip =
        (footwork::is_nimble(cx) && neighbours::is_pinned(cx)).then(|| options::cheapest_move(cx, is_free)).flatten();
    if slip.is_none() && is_content(cx) {
        return None;
    }
    cx.path.clear();
    find_a_better_space(cx, before_acting, slip.is_none());
    if slip.is_some() && !cx.path.is_empty() && paths::provokes(cx) {
        cx.path.clear();
        return slip;
    }
    (!cx.path.is_empty()).then_some(Choice::Walk)
}

/// Whether it is locked in the melee that it is best at, or can shoot from where nothing but shots can reach it.
#[inline(always)]
fn is_content(cx: &mut Context) -> bool {
    let (view, profile) = (cx.view, cx.profile(cx.actor));
    if !view.ties[cx.actor].zones.is_empty() || profile.aura.is_some() {
        return false;
    }
    if neighbours::has_foe_within(cx, view.form[cx.actor].reach.into()) {
        return view.form[cx.actor].in_melee && neighbours::is_pinned(cx);
    }
    let is_no_menace =
        |foe: &Neighbour| foe.gap > exposure::Rush::length_of(view, foe.id) && cx.profile(foe.id).area == 0.0;
    !view.form[cx.actor].in_melee
        && ((cx.weights.well_away as i32).min(profile.shot_range)..=profile.shot_range).contains(&cx.known.nearest_gap)
        && !view.state.grid.blocks_lines
        && cx.scratch.foes.iter().all(is_no_menace)
}
