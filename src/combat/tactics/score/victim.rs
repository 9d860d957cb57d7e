//! What damage is worth against one creature.

use wide::f32x4;

use super::{
    Blows, change, effect, life,
    weights::{A_BLOW, A_PRIZE, A_VICTORY, NOT_STANDING, WOULD_WAKE, Weights},
};
use crate::{
    combat::{
        plan::List,
        state::{Id, Strength, View},
        tactics::{creature_profile::CreatureProfile, missions, playbook::Playbook},
        terms::{effects, odds::most},
    },
    rules::Feature,
    scenario::{Cue, Infliction, SideId},
};

/// Beyond so many squares, one enemy is as remote as another.
const FAR: i32 = 16;
/// How many of a side speak for all.
const A_FEW: usize = 6;

/// What one side makes of a kind of creature, before anything has happened to it.
#[derive(Clone, Copy)]
pub struct Repute {
    /// How much of a threat it is, and how much of that goes with each point of damage that it has no more uses for.
    threat: f32,
    each_point_spent: f32,
    /// The hit points that it is taken to have once its own are gone.
    endurance: f32,
    /// How many rounds of its threat it is worth to fell it.
    a_kill: f32,
}

impl Repute {
    pub fn of(profile: &CreatureProfile, usual_damage: f32, weights: &Weights) -> Self {
        let scale = (1.0 - weights.slowness * profile.slowness)
            * if profile.brawls { weights.a_brawler } else { 1.0 }
            * (1.0 + weights.a_shooter * profile.at_range);
        let besides =
            weights.a_healer * profile.healing + if profile.casts { weights.a_caster * usual_damage } else { 0.0 };
        Self {
            threat: scale * (usual_damage.max(1.0) + besides),
            each_point_spent: scale,
            endurance: weights.endurance * profile.endurance,
            a_kill: if profile.endurance > A_BLOW { 0.0 } else { weights.a_kill },
        }
    }
}

/// What damage is worth against one creature that is up.
#[derive(Clone, Copy, Default)]
pub struct Victim {
    hp: f32,
    each_point: f32,
    felling: f32,
    /// What any blow that lands is worth besides, for the Concentration that it may break.
    each_blow: f32,
}

impl Victim {
    /// As `by` sees it.
    #[inline(never)]
    pub fn of(view: &View, book: &Playbook, by: Id, id: Id) -> Self {
        let (status, form, (ours, theirs)) = (&view.status[id], &view.form[id], (view.side_id(by), view.side_id(id)));
        let (weights, repute, is_friend) =
            (&book.weights[ours.index()], book.repute(ours, form.creature), ours == theirs);
        let threat = threat_of(view, book, (repute, weights), id, if is_friend { 0 } else { view.gap(by, id) });
        let (threat, each_blow) =
            if view.ties[id].is_bound() { with_what_it_keeps_up(view, weights, id, threat) } else { (threat, 0.0) };
        let (hp, side) = ((view.hp[id].current + view.temp_hp[id].0) as f32, strength_of(view, theirs));
        let healing = book.healers.get(theirs.index()).map_or(0.0, |healers| healers.best_for(view, id));
        let could_be_left = if is_friend { 0.0 } else { share_that_acts_before(view, ours, id) };
        let a_kill = repute.a_kill * if healing > 0.0 { weights.a_brief_kill } else { 1.0 }
            / (1.0 + weights.a_later_kill * could_be_left);
        // Nobody gets such a one up again.
        let for_good = f32::from(life::would_die_of_a_drop(view, id));
        let felling = threat * (a_kill + for_good) + if side.standing == 1 { A_VICTORY } else { 0.0 };
        let each_point = worth_of_a_point(weights, threat, hp + weights.mending * healing + repute.endurance, side);

        // A friend is worth sparing, however little it does in a fight.
        let each_point = if is_friend {
            most(each_point, 1.0)
        } else if view.state.sides.get(ours.index()).is_some_and(|side| side.focus == Some(id)) {
            weights.last_hurt * each_point
        } else {
            each_point
        };
        let victim = Self { hp, each_point, felling, each_blow };
        if is_a_prize(view, by, id) {
            Self { each_point: A_PRIZE * each_point.max(1.0), felling: A_PRIZE * felling, ..victim }
        } else if status.able && !form.is_object && status.features.is_disjoint(Feature::SHIFTING) {
            victim
        } else {
            let urgency = urgency_out_of_action(view, weights, id);
            Self { each_point: urgency * each_point, felling: urgency * felling, ..victim }
        }
    }

    /// About what a point of damage is worth, by an enemy's repute and its hit points alone.
    #[inline(always)]
    pub fn each_point_at_a_glance(view: &View, book: &Playbook, by: Id, id: Id) -> f32 {
        let (repute, hp) = (book.repute(view.side_id(by), view.form[id].creature), view.hp[id].current as f32);
        let side = strength_of(view, view.side_id(id));
        let each_point = worth_of_a_point(book.weights_of(view, by), repute.threat, hp + repute.endurance, side);
        if is_a_prize(view, by, id) { A_PRIZE * each_point.max(1.0) } else { each_point }
    }

    /// More than its face value if it is likely to drop the creature.
    #[inline(always)]
    fn worth_of_each(&self, damage: f32x4) -> f32x4 {
        let hp = f32x4::splat(self.hp);
        let fells = (1.5 - hp / damage).fast_max(f32x4::ZERO).fast_min(f32x4::ONE);
        damage.fast_min(hp) * self.each_point
            + fells * self.felling
            + damage.fast_min(f32x4::splat(A_BLOW)) * (self.each_blow / A_BLOW)
    }

    pub fn worth_of(&self, damage: f32) -> f32 {
        self.worth_of_each(f32x4::splat(damage)).to_array()[0]
    }

    /// The worth of some blows, each after its chance. The sum is in a fixed order, to be the same on any machine.
    #[inline(always)]
    pub fn worth_of_all(&self, blows: &Blows) -> f32 {
        let worth = (f32x4::from_array(blows.chances) * self.worth_of_each(f32x4::from_array(blows.damage))).to_array();
        (worth[0] + worth[2]) + (worth[1] + worth[3])
    }
}

/// A side does best to fell first those who deal most for the hit points that they have left.
#[inline(always)]
fn worth_of_a_point(weights: &Weights, threat: f32, hp: f32, side: Strength) -> f32 {
    let danger = threat * side.hp.max(1) as f32 / most(side.threat, 1.0);
    let ripeness = danger / (hp + weights.saturation * danger);
    weights.a_point + weights.urgency * ripeness * (1.0 + weights.sharpness * ripeness) / (1.0 + weights.sharpness)
}

/// Between fights, a side has none.
#[inline(always)]
fn strength_of(view: &View, side: SideId) -> Strength {
    view.state.sides.get(side.index()).map_or_else(Strength::default, |side| side.strength)
}

#[inline(always)]
fn is_a_prize(view: &View, by: Id, id: Id) -> bool {
    view.state.has_aims && missions::is_a_prize(view, by, id) && view.life(id).is_up()
}

/// What is left of the worth of damage against one who cannot act, or is not itself.
#[inline(never)]
fn urgency_out_of_action(view: &View, weights: &Weights, id: Id) -> f32 {
    if !view.presence[id].standing {
        NOT_STANDING
    } else if change::is_best_left_alone(view, id) {
        WOULD_WAKE
    } else if view.is_able(id) {
        1.0
    } else {
        weights.a_held_foe
    }
}

/// How much of a threat a creature is by itself, from so many squares away.
#[inline(always)]
fn threat_of(view: &View, book: &Playbook, (repute, weights): (&Repute, &Weights), id: Id, gap: i32) -> f32 {
    let (hp, spent) = (view.hp[id], book[view.form[id].creature].reserves.spent(&view.pools[id]));
    most(repute.threat - repute.each_point_spent * spent, repute.each_point_spent)
        * (1.0 + weights.a_wound * hp.missing() as f32 / hp.max.max(1) as f32)
        / (1.0 + weights.remoteness * gap.min(FAR) as f32)
}

/// About the share of a side that has a turn before a creature's next.
#[inline(always)]
fn share_that_acts_before(view: &View, side: SideId, id: Id) -> f32 {
    let all = view.state.sides.get(side.index()).map_or(&[][..], |side| &side.lists[List::Up]);
    let some = &all[..all.len().min(A_FEW)];
    some.iter().filter(|&&each| view.acts_before(each, id) && view.is_able(each)).count() as f32
        / some.len().max(1) as f32
}

/// A creature's threat with all that its fall would end, and what one blow is worth against its Concentration.
#[inline(never)]
fn with_what_it_keeps_up(view: &View, weights: &Weights, id: Id, threat: f32) -> (f32, f32) {
    let ties = &view.ties[id];
    let ends_with_it =
        |each: &Infliction| each.concentration || each.holds_on() || each.ends_on.contains(Cue::SourceDown);
    let is_held = |&&holder: &&Id| {
        view.presence[holder].standing && effects::sources(view, holder, ends_with_it).any(|by| by == Some(id))
    };
    let held: f32 = ties.holders.iter().take(4).filter(is_held).map(|&holder| view.form[holder].threat).sum();
    let kept = weights.a_hold * held
        + ties.zones.iter().map(|zone| weights.a_zone * view.plan.facts(zone.action).usual_damage).sum::<f32>();
    let fails = effect::chance_to_lose_concentration(view, id);
    (threat + kept, if effects::is_concentrating(view, id) { weights.concentration * fails * 2.0 * kept } else { 0.0 })
}
