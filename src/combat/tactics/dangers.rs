//! What hazards, zones and falls would cost a creature, and keeping out of them.

use smallvec::SmallVec;

use super::{
    context::Context,
    neighbours, paths,
    routes::{self, Goal},
    score::weights,
};
use crate::{
    combat::{
        choice::Choice,
        field::{Aim, Flood, Obstacle, Space},
        state::{Id, View},
        terms::{
            attack::Footing,
            forecast::{Strike, Upshot},
            ground, movement, targeting, zones,
        },
    },
    rules::DamageType,
    scenario::{ActionId, Area, Battle, Consequence, FEET, Lasting, On},
};

/// A hazard or a zone that would harm a creature.
#[derive(Clone, Copy)]
pub struct Danger {
    place: Place,
    /// In hit points, each time that it strikes.
    pub harm: f32,
    strikes_on_entry: bool,
    strikes_on_exit: bool,
    strikes_each_step: bool,
    strikes_who_stays: bool,
}

#[derive(Clone, Copy)]
enum Place {
    Hazard(ActionId),
    Zone(Aim, Area),
}

impl Danger {
    pub fn holds(&self, view: &View, space: Space) -> bool {
        match self.place {
            Place::Hazard(hazard) => ground::hazards_under(view, space).any(|other| other == hazard),
            Place::Zone(ref aim, ref area) => zones::covers(view, aim, area, space),
        }
    }

    pub fn is_set_off(&self, view: &View, from: Space, to: Space) -> bool {
        match self.holds(view, to) {
            true => self.strikes_each_step || (self.strikes_on_entry && !self.holds(view, from)),
            false => self.strikes_on_exit && self.holds(view, from),
        }
    }

    /// Keeps a flood from `start` out of it, if it is a zone.
    pub fn mark(&self, view: &View, start: Space, flood: &mut Flood) {
        let Place::Zone(aim, area) = &self.place else { return };
        let obstacle = match self.holds(view, start) {
            false if self.strikes_on_entry || self.strikes_each_step => Obstacle::Solid,
            _ if self.strikes_each_step => Obstacle::Difficult,
            _ if self.strikes_who_stays => Obstacle::Passable,
            _ => return,
        };
        aim.mark(&view.state.grid, area, flood, obstacle);
    }
}

/// What an action is expected to cost its target, in hit points.
fn harm_of(view: &View, user: Id, action: ActionId, target: Id) -> f32 {
    let (strike, mut outcomes) = (Strike::new(view, user, action), Vec::new());
    strike.forecast(view, strike.scene(target, 0), Footing::of(view, strike.facts, 0, || false), &mut outcomes);
    let of_result = |result: &Consequence| match result {
        Consequence::Inflict(_) => weights::A_MISHAP * view.form[target].threat,
        Consequence::LoseHp(dice) => dice.mean() as f32,
        Consequence::Kill | Consequence::Drop => view.hp[target].current as f32,
        _ => 0.0,
    };
    let of_upshot = |upshot| match upshot {
        Upshot::Damage(damage) => damage.taken - damage.healed,
        Upshot::Results { payload, .. } => view.encounter[payload].results.iter().map(of_result).sum(),
    };
    outcomes
        .iter()
        .filter(|each| !each.chance.is_resisted)
        .map(|each| each.chance.probability * of_upshot(each.upshot))
        .sum()
}

/// The hazards that would harm a creature, and the zones too if it `minds_zones`.
fn list(view: &View, id: Id, minds_zones: bool, dangers: &mut Vec<Danger>) {
    dangers.clear();
    let spots = view.battle().filter(|_| !ground::floats(view, id)).map_or(&[][..], Battle::spots);
    for hazard in spots
        .iter()
        .filter_map(|spot| spot.hazard)
        .filter(|&hazard| targeting::guard_allows(view, id, hazard, &view.encounter[hazard], id))
    {
        let harm = harm_of(view, id, hazard, id);
        dangers.push(Danger {
            place: Place::Hazard(hazard),
            harm,
            strikes_on_entry: true,
            strikes_on_exit: false,
            strikes_each_step: false,
            strikes_who_stays: true,
        });
    }
    for kept in
        zones::near(view, id).iter().filter(|kept| minds_zones && kept.action.on == On::Enemy && kept.affects(view, id))
    {
        let (Lasting { on_entry, on_exit, each_step, at, inside, .. }, owner) = (*kept.lasting, kept.owner);
        let harm = harm_of(view, owner, kept.zone.action, id);
        let harm = if harm == 0.0 && inside.is_some() { weights::A_SHOVE * view.form[id].threat } else { harm };
        dangers.push(Danger {
            place: Place::Zone(kept.aim(view), *kept.area),
            harm,
            strikes_on_entry: on_entry,
            strikes_on_exit: on_exit,
            strikes_each_step: each_step,
            strikes_who_stays: at.is_some(),
        });
    }
    dangers.retain(|danger| danger.harm > 0.0);
}

/// Those that the actor minds. Anyone sees lava for what it is, but only `best` thinks about zones.
#[inline]
pub fn to_the_actor<'s>(cx: &'s mut Context) -> &'s [Danger] {
    if !std::mem::replace(&mut cx.known.has_dangers, true) {
        cx.scratch.dangers.clear();
        if cx.view.state.has_pitfalls {
            list(cx.view, cx.actor, cx.plays_best(), &mut cx.scratch.dangers);
        }
    }
    &cx.scratch.dangers
}

/// What walking the way that has been found would cost the actor, beyond what staying where it is would.
#[inline]
pub fn along_the_way(cx: &mut Context) -> f32 {
    if !cx.view.state.has_pitfalls || to_the_actor(cx).is_empty() {
        return 0.0;
    }
    let (view, start, path) = (cx.view, cx.view.space(cx.actor), &*cx.path);
    let harm_from = |danger: &Danger| {
        // One that would be struck for staying loses nothing by leaving.
        if danger.strikes_who_stays && danger.holds(view, start) && !danger.strikes_each_step {
            return 0.0;
        }
        let befores = [start].into_iter().chain(path.iter().map(|step| step.space));
        let strikes = befores.zip(path).filter(|(from, to)| danger.is_set_off(view, *from, to.space)).count();
        let ends_inside = path.last().is_some_and(|end| danger.strikes_who_stays && danger.holds(view, end.space));
        danger.harm * if danger.strikes_each_step { strikes as f32 } else { f32::from(strikes > 0 || ends_inside) }
    };
    cx.scratch.dangers.iter().map(harm_from).sum()
}

/// What a creature would suffer for staying in a space.
pub fn of_staying(view: &View, dangers: &[Danger], space: Space) -> f32 {
    dangers
        .iter()
        .filter(|danger| danger.strikes_who_stays && danger.holds(view, space))
        .map(|danger| danger.harm)
        .sum()
}

/// What a creature would suffer for being left in a space with nothing to hold it up.
pub fn harm_of_landing(view: &View, id: Id, space: Space) -> f32 {
    let fall = 7 * i32::from(ground::dice_of_fall(view, space)) / 2;
    let hazard = ground::hazards_under(view, view.board().grounded(space)).next();
    view.modifiers[id].0.apply(DamageType::Bludgeoning, fall, false, &view.encounter.rules, |_, _| {}) as f32
        + hazard.map_or(0.0, |hazard| harm_of(view, id, hazard, id))
}

/// What being pushed by another, from where they stand, would cost a creature.
pub fn harm_of_shove(view: &View, id: Id, by: Id, squares: i32) -> f32 {
    let (start, Some(&end)) = (view.space(id), movement::way_of_shove(view, id, by, squares).last()) else {
        return 0.0;
    };
    let entered = zones::near(view, id).into_iter().filter(|kept| {
        kept.lasting.on_entry && kept.covers(view, end) && !kept.covers(view, start) && kept.affects(view, id)
    });
    let of_zones: f32 = entered.map(|kept| harm_of(view, kept.owner, kept.zone.action, id)).sum();
    of_zones + if ground::floats(view, id) { 0.0 } else { harm_of_landing(view, id, end) }
}

/// Leaves a hazard or a zone by the shortest way, unless the attacks that it would provoke are worse.
#[inline(never)]
pub fn step_out(cx: &mut Context) -> Option<Choice> {
    let (view, actor) = (cx.view, cx.actor);
    let dangers = SmallVec::<[Danger; 4]>::from_slice(to_the_actor(cx));
    let harm = Some(of_staying(view, &dangers, view.space(actor))).filter(|&harm| harm > 0.0)?;
    let (is_safe, budget) = (|space| of_staying(view, &dangers, space) == 0.0, movement::feet_left(view, actor) / FEET);
    let foe = neighbours::nearest_foe(cx).map(|foe| view.space(foe));
    let is_in_range =
        routes::find(cx, &Goal { near: foe.as_slice(), within: cx.profile(actor).range, accepts: &is_safe }, budget);
    // One that would only have to come back in gains nothing by a risk.
    let gain = if is_in_range || !view.form[actor].in_melee || view.board().has_hazards { harm } else { 0.0 };
    if !(is_in_range || routes::find(cx, &Goal { near: &[], within: 0, accepts: &is_safe }, budget))
        || paths::parting_blows(cx) + along_the_way(cx) > gain
    {
        cx.path.clear();
    }
    (!cx.path.is_empty()).then_some(Choice::Walk)
}
