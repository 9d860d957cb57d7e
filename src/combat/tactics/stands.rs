//! Where a creature with no orders takes its stand: by what it could do from there, and what it would take.
//!
//! It weighs a step, half of its move and all of it in each of the eight directions. A glance at all eight at once
//! gives the most that each could be worth, and only those that could be the best get a closer look.

use wide::f32x8;

use super::{
    Weights,
    context::{Context, Neighbour},
    dangers::{self, Danger},
    exposure::{self, Menace, Survey},
    footwork, neighbours, options, paths,
    score::weights,
};
use crate::{
    combat::{
        choice::Choice,
        field::{Lanes, Space, Spaces, Waypoint, floats, lanes},
        plan::{List, USUAL_CHANCE},
        state::View,
        terms::{
            movement,
            mover::Mover,
            odds::{least, most},
            opportunity::{self, Threats},
            sight, zones,
        },
    },
    scenario::{Action, Cost, FEET, On},
};

/// All that bears on what a space is worth to the actor.
struct Prospects<'p, 'a> {
    view: &'p View<'a>,
    weights: &'p Weights,
    survey: &'p Survey,
    dangers: &'p [Danger],
    /// Those whom an enemy's area could catch along with it.
    friends: &'p [Spaces],
    /// Its damage from beside an enemy, and from afar.
    close: f32,
    far: f32,
    /// What it is worth besides to be in an enemy's way.
    harrying: f32,
    reach: i32,
    range: i32,
    /// How far it could move before it next strikes.
    stride: i32,
    /// The radius of its own emanation, and what each enemy inside is worth.
    aura: (i32, f32),
}

impl Prospects<'_, '_> {
    /// Its damage with an enemy in reach.
    fn at_best(&self) -> f32 {
        self.close
            + if self.stride == 0 {
                0.0
            } else {
                self.weights.presence * most(self.close - self.far, 0.0) + self.harrying
            }
    }

    /// What each space is worth on an empty field.
    #[inline(always)]
    fn at_a_glance(&self, spaces: &Spaces) -> f32x8 {
        let (weights, radius) = (self.weights, lanes(self.aura.0 + 1));
        let (mut nearest, mut exposure, mut inside) = (Lanes::MAX, Lanes::ZERO, Lanes::ZERO);
        for menace in &self.survey.menaces {
            let gaps = menace.rush.from.gaps(spaces);
            // A mask is -1 where it holds.
            (nearest, inside) = (nearest.min(gaps), inside - gaps.simd_lt(radius));
            exposure = exposure.saturating_add(menace.gains(spaces));
        }
        let nearest = floats(nearest);
        let is_within = |squares: i32| nearest.simd_le(f32x8::splat(squares as f32));
        // Each square nearer is that much sooner.
        let from_afar = (is_within(self.range + self.stride) & f32x8::splat(self.far))
            - nearest * (weights.a_step * most(self.close - self.far, 0.0));
        let after_a_move =
            is_within(self.reach + self.stride).select(f32x8::splat(most(self.close, self.far)), from_afar);
        let offense = is_within(self.reach).select(f32x8::splat(self.at_best()), after_a_move);
        let mut worth = offense * weights.eagerness - floats(exposure) * (weights.wariness * self.survey.unit);
        if self.aura.1 > 0.0 {
            worth += floats(inside) * (weights.eagerness * self.aura.1);
        }
        if !self.friends.is_empty() {
            let is_near = |friend: &Spaces| friend.gaps(spaces).simd_lt(lanes(weights::A_HUDDLE + 1));
            let huddled = self.friends.iter().fold(Lanes::ZERO, |count, friend| count - is_near(friend));
            worth -= floats(huddled) * (weights.wariness * self.survey.huddling);
        }
        worth
    }

    /// What the most that walls could add comes to.
    fn best_shelter(&self) -> f32 {
        f32::from(self.view.state.grid.blocks_lines)
            * self.weights.wariness
            * self.weights.shelter
            * self.survey.shooting
    }

    /// What walls, hazards and zones add to the worth of a space.
    #[inline(always)]
    fn on_a_closer_look(&self, space: Space) -> f32 {
        if self.view.state.grid.blocks_lines || !self.dangers.is_empty() { self.of_the_field(space) } else { 0.0 }
    }

    #[inline(never)]
    fn of_the_field(&self, space: Space) -> f32 {
        let (view, weights) = (self.view, self.weights);
        let is_open = |menace: &Menace| {
            menace.space.gap(space) <= self.range.max(self.reach) && view.state.grid.has_line(space, menace.space)
        };
        let is_blocked = self.stride == 0 && !self.survey.menaces.iter().any(is_open);
        weights.wariness * weights.shelter * self.survey.shelter_of(view, space)
            - f32::from(is_blocked) * weights.eagerness * self.far
            - dangers::of_staying(view, self.dangers, space)
    }
}

/// Finds the best of the straight ways from where the actor stands, if any is better than staying.
/// `before_acting`, it must be able to strike from where it ends.
#[inline(never)]
fn find_a_better_space(cx: &mut Context, before_acting: bool, minds_blows: bool) {
    let (view, actor, weights, profile) = (cx.view, cx.actor, cx.weights, cx.profile(cx.actor));
    let (form, start) = (&view.form[actor], view.space(actor));
    let is_huddled = exposure::survey(cx).huddling > 0.0;
    let blow = weights.a_parting_blow * if minds_blows { exposure::each_point(cx) } else { 0.0 };
    // Only a single step might keep it within the reach of those who have it there.
    let parting = if minds_blows { blow * neighbours::pinned_by(cx).threat } else { 0.0 };
    dangers::to_the_actor(cx);
    cx.scratch.huddle.clear();
    for &id in view.side_index(actor).lists[List::Up].iter().filter(|_| is_huddled) {
        if id != actor && view.presence[id].standing && sight::can_affect(view, actor, id) {
            cx.scratch.huddle.push(view.space(id).into());
        }
    }
    let emanation = zones::kept_by(view, actor).find(|kept| kept.follows_its_owner() && kept.action.on == On::Enemy);
    let prospects = Prospects {
        view,
        weights,
        survey: &cx.scratch.survey,
        dangers: &cx.scratch.dangers,
        friends: &cx.scratch.huddle,
        // One that leans to range is not lured in by some short spell.
        close: form.threat
            * if form.in_melee {
                profile.up_close
            } else {
                least(profile.up_close, (1.0 - weights::AN_EDGE) * profile.at_range)
            },
        far: profile.at_range * form.threat,
        harrying: if form.in_melee { weights.harrying * form.threat } else { 0.0 },
        reach: i32::from(form.reach).max(1),
        range: profile.shot_range,
        stride: if before_acting { 0 } else { view.status[actor].speed / FEET },
        aura: emanation.map_or((0, 0.0), |kept| {
            (kept.area.size, weights.an_aura * USUAL_CHANCE * cx.book[kept.zone.action].damage)
        }),
    };
    let (here, shelter) = (Spaces::from(start), prospects.best_shelter());
    let mut to_beat = prospects.at_a_glance(&here).to_array()[0]
        + prospects.on_a_closer_look(start)
        + weights::WORTH_A_MOVE * form.threat;

    let at_most = weights.eagerness * most(prospects.at_best(), prospects.far) + shelter - parting;
    if emanation.is_none() && at_most <= to_beat {
        return;
    }
    let (mover, budget) = (Mover::new(view, actor), movement::feet_left(view, actor) / FEET);
    let (steps, farthest) = (&view.state.grid.steps, budget / mover.pace);
    let (dx, dy) =
        (Lanes::from_array(steps.map(|step| step.0 as i16)), Lanes::from_array(steps.map(|step| step.1 as i16)));
    let stops = [farthest.min(1), (farthest + 1) / 2, farthest];
    let mut worths = [f32x8::ZERO; 3];
    for (worth, stop) in worths.iter_mut().zip(stops) {
        *worth = prospects.at_a_glance(&here.shifted(dx * lanes(stop), dy * lanes(stop)));
    }
    let (mut hopes, mut threats) =
        (worths[0].fast_max(worths[1] - parting).fast_max(worths[2] - parting) + shelter, None);
    let ray = &mut cx.scratch.ray;
    while let hope = hopes.to_array().into_iter().fold(to_beat, most)
        && hope > to_beat
    {
        let lane = hopes.simd_eq(f32x8::splat(hope)).to_bitmask().trailing_zeros() as usize % Spaces::COUNT;
        hopes.as_mut_array()[lane] = f32::NEG_INFINITY;
        let threats: &Threats = threats.get_or_insert_with(|| {
            if minds_blows { opportunity::threats(view, actor, farthest) } else { Threats::new() }
        });
        let (mut last, mut toll, mut provoked) = (Waypoint { space: start, spent: 0 }, 0.0, 0u64);
        let along = worths.iter().fold(f32::NEG_INFINITY, |best, worth| most(best, worth.as_array()[lane])) + shelter;
        ray.clear();
        'ray: for (stop, worth) in stops.into_iter().zip(&worths) {
            while (ray.len() as i32) < stop {
                let space = last.space.shifted(steps[lane]);
                let cost = mover.step_cost(view, last.space, space);
                let Some(cost) = cost.filter(|cost| last.spent + cost <= budget && mover.is_safe_on(view, space))
                else {
                    break 'ray;
                };
                for (index, each) in threats.iter().enumerate().take(64) {
                    if provoked >> index & 1 == 0 && each.is_provoked(view, last.space, space) {
                        (provoked, toll) =
                            (provoked | 1 << index, toll + blow * cx.book[view.form[each.enemy].creature].parting_blow);
                    }
                }
                for danger in prospects.dangers.iter().filter(|danger| danger.is_set_off(view, last.space, space)) {
                    toll += danger.harm;
                }
                if along - toll <= to_beat {
                    break 'ray;
                }
                last = Waypoint { space, spent: last.spent + cost };
                ray.push(last);
            }
            let worth = worth.as_array()[lane] - toll;
            if worth + shelter > to_beat
                && view.has_room(actor, last.space)
                && let worth = worth + prospects.on_a_closer_look(last.space)
                && worth > to_beat
            {
                to_beat = worth;
                cx.path.clone_from(ray);
            }
        }
    }
}

/// Moves to a better space if there is one, first using a bonus Disengage if the way there would provoke anyone.
#[inline(never)]
pub fn take(cx: &mut Context, before_acting: bool) -> Option<Choice> {
    if movement::feet_left(cx.view, cx.actor) < FEET {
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
    if !view.ties[cx.actor].zones.is_empty() {
        return false;
    }
    if neighbours::has_foe_within(cx, view.form[cx.actor].reach.into()) {
        return view.form[cx.actor].in_melee && neighbours::is_pinned(cx);
    }
    let is_no_menace =
        |foe: &Neighbour| foe.gap > exposure::Rush::length_of(view, foe.id) && cx.profile(foe.id).area == 0.0;
    !view.form[cx.actor].in_melee
        && cx.known.nearest_gap <= profile.shot_range
        && !view.state.grid.blocks_lines
        && cx.scratch.foes.iter().all(is_no_menace)
}
