//! What a creature lays itself open to by standing somewhere until its next turn.
//!
//! An enemy strikes whoever is worth most to it. So a square costs only what it lets an enemy do beyond the best that
//! it could do anyway: a wizard behind the line risks much by stepping out, and a fighter in it next to nothing.

use super::{
    action_profile::{ActionProfile, Reaches},
    context::{Context, Neighbour},
    missions, neighbours,
    playbook::Playbook,
    routes,
    score::{Victim, weights},
};
use crate::{
    combat::{
        field::{Lanes, Space, Spaces, each_bit, lanes},
        plan::{List, USUAL_CHANCE},
        state::{Id, View},
        terms::{
            gaits, hiding,
            odds::{least, most},
            sight,
        },
    },
    rules::chance_to_hit,
    scenario::FEET,
};

/// All that an actor's enemies could gain is taken to be so many units, which fit in a lane.
const UNITS: f32 = 16_000.0;

/// Where an enemy could strike in melee on its next turn.
#[derive(Clone, Copy)]
pub struct Rush {
    pub from: Spaces,
    reach: Lanes,
    /// How far it could move and strike, along the ground and upward.
    length: Lanes,
    height: Lanes,
}

impl Rush {
    #[inline(always)]
    pub fn of(view: &View, foe: Id, from: Space) -> Self {
        let (reach, length) = (lanes(view.form[foe].reach.into()), lanes(Self::length_of(view, foe)));
        let changes_height = view.board().has_heights || gaits::can_fly(view, foe);
        Self { from: from.into(), reach, length, height: if changes_height { length } else { reach } }
    }

    #[inline(always)]
    pub fn length_of(view: &View, foe: Id) -> i32 {
        i32::from(view.form[foe].reach) + view.status[foe].speed / FEET
    }

    /// A mask of the spaces that it gets to.
    #[inline(always)]
    fn gets_to(&self, spaces: &Spaces) -> Lanes {
        !(self.from.gaps(spaces).simd_gt(self.length) | self.from.rises(spaces).simd_gt(self.height))
    }
}

/// Whether an enemy who loses little in melee could strike into a space on its next turn, as far as `id` knows.
pub fn could_rush(view: &View, book: &Playbook, id: Id, foe: Id, space: Space) -> bool {
    let form = &view.form[foe];
    view.is_able(foe)
        && form.reach > 0
        && book[form.creature].brawls
        && Rush::of(view, foe, hiding::whereabouts(view, id, foe)).gets_to(&space.into()).any()
}

/// One enemy, and what each way of coming at the actor would gain it.
#[derive(Clone, Copy)]
pub struct Menace {
    pub rush: Rush,
    within_a_rush: Lanes,
    /// What it gains the less for each square that it must cross.
    each_square: Lanes,
    /// What it gains besides if it need not move. One whose shots that would spoil loses instead.
    within_reach: Lanes,
    pub space: Space,
    /// What its shots are worth against the actor.
    pub shooting: f32,
}

impl Menace {
    /// What it would gain by the actor's ending its turn in each space, in the survey's units.
    #[inline(always)]
    pub fn gains(&self, spaces: &Spaces) -> Lanes {
        let gaps = self.rush.from.gaps(spaces);
        (self.rush.gets_to(spaces) & (self.within_a_rush - gaps * self.each_square))
            + (!gaps.simd_gt(self.rush.reach) & self.within_reach)
    }
}

/// How the actor stands to its enemies.
#[derive(Default)]
pub struct Survey {
    /// Each enemy who is standing.
    pub menaces: Vec<Menace>,
    /// The hit points in one of their units.
    pub unit: f32,
    /// What each friend close by adds, for the areas that could catch both.
    pub huddling: f32,
    /// The most that their shots could lose by its standing beside them.
    pub spoilt: f32,
    /// The share of their damage that they could deal from afar.
    pub from_afar: f32,
}

impl Survey {
    /// What enemies would gain by the actor's ending its turn in a space.
    #[inline]
    pub fn exposure_of(&self, space: Space) -> f32 {
        let space = Spaces::from(space);
        let units = self.menaces.iter().fold(Lanes::ZERO, |sum, menace| sum.saturating_add(menace.gains(&space)));
        self.unit * f32::from(units.to_array()[0])
    }

    /// What all of their shots are worth against the actor.
    pub fn shooting(&self) -> f32 {
        self.menaces.iter().map(|menace| menace.shooting).sum()
    }

    /// How much of their shooting a space is screened from.
    pub fn shelter_of(&self, view: &View, space: Space) -> f32 {
        let is_screened = |menace: &&Menace| menace.shooting > 0.0 && !view.state.grid.has_line(menace.space, space);
        self.menaces.iter().filter(is_screened).map(|menace| menace.shooting).sum()
    }
}

/// What a point of an enemy's usual damage comes to against a creature.
#[inline(always)]
fn appeal(cx: &Context, foe: Id, id: Id, each_point: f32) -> f32 {
    each_point * chance_to_hit(cx.profile(foe).to_hit, cx.view.status[id].ac) / USUAL_CHANCE
}

/// One of the enemies whom the actor looks out for, if it has any reason to and room to.
#[inline(always)]
fn any_foe(cx: &mut Context) -> Option<Id> {
    let is_wary = cx.view.state.on_grid && !cx.view.state.is_a_crowd && missions::is_patient(cx);
    neighbours::foes(cx).first().map(|foe| foe.id).filter(|_| is_wary)
}

/// What a point of damage to the actor is worth to its enemies.
#[inline(always)]
pub fn each_point(cx: &mut Context) -> f32 {
    #[inline(never)]
    fn look(cx: &mut Context) -> f32 {
        let foe = any_foe(cx);
        *cx.known
            .each_point
            .insert(foe.map_or(1.0, |foe| Victim::each_point_at_a_glance(cx.view, cx.book, foe, cx.actor)))
    }
    cx.known.each_point.unwrap_or_else(|| look(cx))
}

/// The same in opportunity attacks that deal so much in all. One that they fell loses its turn too.
#[inline(always)]
pub fn each_point_of_a_parting_blow(cx: &mut Context, damage: f32) -> f32 {
    let share = least(damage / cx.view.hp[cx.actor].current.max(1) as f32, 1.0);
    each_point(cx) * (1.0 + cx.weights.a_felling_blow * share)
}

#[inline(always)]
pub fn survey<'s>(cx: &'s mut Context) -> &'s Survey {
    if !std::mem::replace(&mut cx.known.has_survey, true) {
        survey_anew(cx);
    }
    &cx.scratch.survey
}

#[inline(never)]
fn survey_anew(cx: &mut Context) {
    let (view, actor, weights) = (cx.view, cx.actor, cx.weights);
    cx.scratch.survey.menaces.clear();
    (cx.scratch.survey.huddling, cx.scratch.survey.spoilt, cx.scratch.survey.from_afar) = (0.0, 0.0, 0.0);
    let Some(enemy) = any_foe(cx) else { return };
    let each_point = each_point(cx);
    let mine = appeal(cx, enemy, actor, each_point);
    // The spare lanes appeal to nobody.
    let (mut friends, mut appeals, mut count, mut anyone) = (Spaces::default(), [0.0; Spaces::COUNT], 0, mine);
    for &id in &view.side_index(actor).lists[List::Up] {
        if id != actor && view.presence[id].standing && count < Spaces::COUNT {
            friends.set(count, view.space(id));
            appeals[count] = appeal(cx, enemy, id, Victim::each_point_at_a_glance(view, cx.book, enemy, id));
            (anyone, count) = (most(anyone, appeals[count]), count + 1);
        }
    }
    let (survey, are_friends) = (&mut cx.scratch.survey, (1 << count) - 1);
    let threat = view.state.strength_against(view.side_id(actor)).threat;
    survey.unit = most(threat * mine, f32::EPSILON) / UNITS;
    let (mut area, mut all_far, units) = (0.0, 0.0, 1.0 / survey.unit);
    let each_shot = mine / (1 + count) as f32;
    for &Neighbour { id: foe, .. } in &cx.scratch.foes {
        if !view.presence[foe].standing || !sight::can_affect(view, actor, foe) {
            continue;
        }
        let (form, space) = (&view.form[foe], hiding::whereabouts(view, actor, foe));
        let (profile, readiness, rush) =
            (&cx.book[form.creature], f32::from(view.is_able(foe)), Rush::of(view, foe, space));
        // One that hangs back rushes nobody.
        let up_close =
            if profile.hangs_back { least(profile.up_close, profile.far_and_wide) } else { profile.up_close };
        let (close, far) = (readiness * up_close * form.threat, readiness * profile.far_and_wide * form.threat);
        let within_its_rush = each_bit((rush.gets_to(&friends).to_bitmask() & are_friends).into());
        let other = within_its_rush.fold(0.0, |best, lane| most(best, appeals[lane % Spaces::COUNT]));
        let is_engaged = rush.from.gaps(&friends).simd_lt(lanes(2)).to_bitmask() & are_friends != 0;
        let gain =
            most(close * mine - most(close * other, far * anyone), weights.attention * most(close - far, 0.0) * mine);
        let by_a_rush = gain * if is_engaged { least(weights.a_breakaway, 1.0) } else { 1.0 };
        let could_harry = view.form[actor].in_melee && profile.hangs_back && !is_engaged;
        let spoilt = if could_harry { least(weights.a_spoilt_shot * far * anyone, threat * mine) } else { 0.0 };
        survey.spoilt += spoilt;
        survey.menaces.push(Menace {
            rush,
            within_a_rush: lanes((by_a_rush * units) as i32),
            each_square: lanes((weights.fading * by_a_rush * units) as i32 / Rush::length_of(view, foe).max(1)),
            within_reach: lanes(((gain - by_a_rush - spoilt) * units) as i32),
            space,
            shooting: far * each_shot,
        });
        (area, all_far) = (area + readiness * profile.area, all_far + far);
    }
    survey.huddling = weights.huddling * area * each_point;
    survey.from_afar = all_far / most(threat, 1.0);
}

/// The exposure of the actor's own space.
#[inline(always)]
fn here(cx: &mut Context) -> f32 {
    #[inline(never)]
    fn look(cx: &mut Context) -> f32 {
        let space = cx.view.space(cx.actor);
        let exposure = survey(cx).exposure_of(space);
        *cx.known.exposure_here.insert(exposure)
    }
    cx.known.exposure_here.unwrap_or_else(|| look(cx))
}

/// What is left of a strike's value once its user has come `within` range of a target, and paid for that. Of a value
/// that could not be more than `bar`, not all is taken off.
#[inline(never)]
pub fn after_the_walk(
    cx: &mut Context,
    action: &ActionProfile,
    (target, within): (Neighbour, i32),
    value: f32,
    bar: f32,
) -> f32 {
    let (view, actor, weights, steps) = (cx.view, cx.actor, cx.weights, target.gap - within);
    let walked = value * (1.0 - weights.a_step * steps.min(30) as f32);
    if !cx.plays_best() || (walked <= bar && cx.book.prunes) {
        return walked;
    }
    let pins = neighbours::pinned_by(cx);
    let stays_in_its_reach = pins.enemy == target.id && steps < view.plan.longest_reach;
    let parting = pins.threat - if stays_in_its_reach { cx.profile(target.id).parting_blow } else { 0.0 };
    let toll =
        weights.a_parting_blow * parting * f32::from(!cx.known.blinks) + cx.notes.toll_for(target.id).unwrap_or(0.0);
    let (is_hostile, has_orders) = (!view.allied(actor, target.id), view.creature(actor).has_a_set_stance);
    let kept = match is_hostile && !view.form[actor].in_melee && action.reaches.normal == Reaches::NONE {
        true if has_orders => weights::ABOUT_AS_GOOD,
        true => kept_on_a_sortie(cx, action, target.id),
        false if is_hostile && view.form[actor].in_melee && cx.known.nearest_gap <= view.form[actor].reach.into() => {
            weights.a_new_fight
        }
        false => 1.0,
    };
    // One walk serves all of a turn's strikes.
    let strikes = if action.is_a_part {
        most(cx.profile(actor).hits / USUAL_CHANCE, action.full_strikes)
    } else {
        action.full_strikes
    };
    let after = |price: f32| {
        let net = (walked - price / strikes) * kept;
        if is_hostile { most(net, weights::AT_ANY_RISK * walked) } else { net }
    };
    let price = if toll > 0.0 { toll * each_point_of_a_parting_blow(cx, parting) } else { 0.0 };
    // One who fights in melee has to go to somebody, unless it could keep away from an enemy that cannot shoot.
    let could_keep_away = || {
        view.status[target.id].speed < view.status[actor].speed
            && cx.profile(actor).shot_range > 0
            && cx.profile(target.id).at_range < weights::ABOUT_AS_GOOD
    };
    if (is_hostile && (has_orders || (view.form[actor].in_melee && !could_keep_away())))
        || (after(price) <= bar && cx.book.prunes)
    {
        return after(price);
    }
    let caution = match is_hostile {
        true if view.form[actor].in_melee => weights.kiting,
        true => weights.caution,
        false => weights.timidity,
    };
    after(price + caution * risk_of_going_to(cx, target.id, within))
}

/// What is left of an action's worth to one who must leave the rear for it. It gives up no safety by going to a shooter,
/// and an emanation that lasts is cast to stand among enemies with.
fn kept_on_a_sortie(cx: &Context, action: &ActionProfile, target: Id) -> f32 {
    let lasts = cx.view.encounter[action.id].area.is_some_and(|area| area.zone.is_some());
    let a_sortie = cx.weights.a_sortie;
    if lasts { 1.0 } else { a_sortie + (1.0 - a_sortie) * least(cx.profile(target).at_range, 1.0) }
}

#[inline(always)]
fn risk_of_going_to(cx: &mut Context, target: Id, within: i32) -> f32 {
    let (view, here) = (cx.view, here(cx));
    let known = cx.scratch.targets.get(view, cx.book, cx.scratch.choice, cx.actor, target);
    if let Some((_, risk)) = known.risk.filter(|known| known.0 == within) {
        return risk;
    }
    let there = routes::nearest_within(view, cx.actor, within, view.space(target));
    known.risk.insert((within, most(cx.scratch.survey.exposure_of(there) - here, 0.0))).1
}
