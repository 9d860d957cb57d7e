//! What a space is worth to stand in: by what a creature could do from there, and what it would take.

use wide::f32x8;

use super::{
    Weights,
    context::{Context, Neighbour},
    dangers::{self, Danger},
    exposure::{self, Menace, Survey},
    score::weights,
};
use crate::{
    combat::{
        field::{Lanes, Space, Spaces, floats, lanes},
        plan::{List, USUAL_CHANCE},
        state::View,
        terms::{
            odds::{least, most},
            sight, zones,
        },
    },
    scenario::{FEET, On},
};

/// All that bears on what a space is worth to the actor.
pub struct StandWorth<'p, 'a> {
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
    /// What a point that it lays itself open to counts for.
    wariness: f32,
    /// What a point of its damage counts for.
    eagerness: f32,
    /// How far from the nearest enemy it would like to be, and what each square of that is worth.
    well_away: f32,
    distance: f32,
    reach: i32,
    range: i32,
    /// How far it could move before it next strikes.
    stride: i32,
    /// The radius of its own emanation, and what each enemy inside is worth.
    aura: Option<(i32, f32)>,
}

impl<'p, 'a> StandWorth<'p, 'a> {
    /// Looks at all that it takes, so that [`of`](Self::of) need only read.
    #[inline(always)]
    pub fn look(cx: &mut Context) {
        let (view, actor, is_huddled) = (cx.view, cx.actor, exposure::survey(cx).huddling > 0.0);
        dangers::to_the_actor(cx);
        cx.scratch.huddle.clear();
        for &id in view.side_index(actor).lists[List::Up].iter().filter(|_| is_huddled) {
            if id != actor && view.presence[id].standing && sight::can_affect(view, actor, id) {
                cx.scratch.huddle.push(view.space(id).into());
            }
        }
    }

    /// `before_acting`, it must be able to strike from where it ends.
    #[inline(always)]
    pub fn of(cx: &'p Context<'_, 'a>, before_acting: bool) -> Self {
        let (view, weights, profile, form) = (cx.view, cx.weights, cx.profile(cx.actor), &cx.view.form[cx.actor]);
        let emanation =
            zones::kept_by(view, cx.actor).find(|kept| kept.follows_its_owner() && kept.action.on == On::Enemy);
        let aura = emanation
            .map(|kept| (kept.area.size, USUAL_CHANCE * cx.book[kept.zone.action].damage))
            .or(profile.aura)
            .map(|(radius, damage)| (radius, weights.an_aura * damage));
        let in_melee = form.in_melee && !is_better_off_afar(cx);
        let stride = if before_acting { 0 } else { view.status[cx.actor].speed / FEET };
        // One that leans to range is not lured in by some short spell.
        let most_up_close = if in_melee { f32::MAX } else { (1.0 - weights::AN_EDGE) * profile.at_range };
        let pinning = if in_melee { weights.pinning * cx.scratch.survey.from_afar } else { 0.0 };
        Self {
            view,
            weights,
            survey: &cx.scratch.survey,
            dangers: &cx.scratch.dangers,
            friends: &cx.scratch.huddle,
            close: form.threat * (least(profile.up_close, most_up_close) + pinning),
            far: profile.at_range * form.threat,
            harrying: if in_melee { weights.harrying * form.threat } else { 0.0 },
            wariness: weights.wariness / (1.0 + weights.shielding * friends_shielded(cx)),
            eagerness: if before_acting { weights.readiness } else { weights.eagerness },
            well_away: least(weights.well_away, (profile.shot_range + stride) as f32),
            distance: if in_melee || aura.is_some() { 0.0 } else { weights.distance * form.threat / weights.well_away },
            reach: i32::from(form.reach).max(1),
            range: profile.shot_range,
            stride,
            aura,
        }
    }

    /// The most that any space could be worth.
    pub fn at_most(&self) -> f32 {
        match self.aura {
            Some(_) => f32::INFINITY,
            None => {
                self.eagerness * most(self.at_best(), self.far)
                    + self.wariness * self.survey.spoilt
                    + self.best_shelter()
                    + self.well_away * self.distance
            }
        }
    }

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
    pub fn at_a_glance(&self, spaces: &Spaces) -> f32x8 {
        let (weights, radius) = (self.weights, lanes(self.aura.map_or(0, |(radius, _)| radius) + 1));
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
        let mut worth = offense * self.eagerness - floats(exposure) * (self.wariness * self.survey.unit)
            + nearest.fast_min(f32x8::splat(self.well_away)) * self.distance;
        if let Some((_, each)) = self.aura {
            worth += floats(inside) * (weights.eagerness * each);
        }
        if !self.friends.is_empty() {
            let is_near = |friend: &Spaces| friend.gaps(spaces).simd_lt(lanes(weights::A_HUDDLE + 1));
            let huddled = self.friends.iter().fold(Lanes::ZERO, |count, friend| count - is_near(friend));
            worth -= floats(huddled) * (self.wariness * self.survey.huddling);
        }
        worth
    }

    /// What the most that walls could add comes to.
    pub fn best_shelter(&self) -> f32 {
        let (weights, has_walls) = (self.weights, self.view.state.grid.blocks_lines);
        if has_walls { self.wariness * weights.shelter * self.survey.shooting() } else { 0.0 }
    }

    /// What walls, hazards and zones add to the worth of a space.
    #[inline(always)]
    pub fn on_a_closer_look(&self, space: Space) -> f32 {
        if self.view.state.grid.blocks_lines || !self.dangers.is_empty() { self.of_the_field(space) } else { 0.0 }
    }

    #[inline(never)]
    fn of_the_field(&self, space: Space) -> f32 {
        let (view, weights) = (self.view, self.weights);
        let is_open = |menace: &Menace| {
            menace.space.gap(space) <= self.range.max(self.reach) && view.state.grid.has_line(space, menace.space)
        };
        let is_blocked = self.stride == 0 && !self.survey.menaces.iter().any(is_open);
        self.wariness * weights.shelter * self.survey.shelter_of(view, space)
            - f32::from(is_blocked) * self.eagerness * self.far
            - dangers::of_staying(view, self.dangers, space)
    }
}

/// Whether one who leans to melee can shoot, and has taken to the air or can outwalk enemies who cannot.
fn is_better_off_afar(cx: &Context) -> bool {
    let (view, range) = (cx.view, cx.profile(cx.actor).shot_range);
    let is_a_plodder = |foe: &Neighbour| {
        3 * view.status[foe.id].speed <= 2 * view.status[cx.actor].speed
            && cx.profile(foe.id).at_range < weights::AN_EDGE
    };
    (cx.notes.stays_aloft && range > weights::A_THROW) || (range > 0 && cx.scratch.foes.iter().all(is_a_plodder))
}

/// For one who leans to melee, how many of its side fight from behind for each that holds the line.
fn friends_shielded(cx: &Context) -> f32 {
    let side = cx.view.side_index(cx.actor);
    let behind = if cx.view.form[cx.actor].in_melee { side.strength.standing.saturating_sub(side.in_melee) } else { 0 };
    behind as f32 / side.in_melee.max(1) as f32
}
