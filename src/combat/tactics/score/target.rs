//! What is worked out once about each creature that a choice weighs.

use wide::f32x4;

use super::{
    Blows, change,
    effect::{self, Exposure},
    life,
    weights::{A_BLOW, A_PRIZE, A_VICTORY, NOT_STANDING, WOULD_WAKE, Weights},
};
use crate::{
    combat::{
        plan::{Hooks, List},
        state::{Id, Strength, View},
        tactics::{
            creature_profile::CreatureProfile,
            digest::{Digest, Role},
            missions,
            playbook::Playbook,
        },
        terms::{effects, odds::most, targeting},
    },
    rules::{Cover, Feature},
    scenario::{Cue, Infliction, SideId},
};

/// Beyond so many squares, one enemy is as remote as another.
const FAR: i32 = 16;
/// How many of a side speak for all.
const A_FEW: usize = 6;

/// What damage is worth against one creature that is up.
#[derive(Clone, Copy, Default)]
pub struct Victim {
    hp: f32,
    each_point: f32,
    felling: f32,
    /// What any blow that lands is worth besides, for the Concentration that it may break.
    each_blow: f32,
    /// It is up and on the ground, and nothing but its hit points answers damage.
    pub is_plain: bool,
}

impl Victim {
    /// As `by` sees it.
    #[inline(always)]
    pub fn of(view: &View, book: &Playbook, by: Id, id: Id) -> Self {
        let could_be_left = if view.allied(by, id) { 0.0 } else { share_that_acts_before(view, view.side_id(by), id) };
        Self::appraise(view, book, by, id, could_be_left)
    }

    /// Just what a point of damage is worth, which does not hang on who else could fell it.
    #[inline(always)]
    pub fn each_point_of(view: &View, book: &Playbook, by: Id, id: Id) -> f32 {
        Self::appraise(view, book, by, id, 0.0).each_point
    }

    /// A side does best to fell first those who deal most for the hit points that they have left.
    #[inline(always)]
    fn appraise(view: &View, book: &Playbook, by: Id, id: Id, could_be_left: f32) -> Self {
        let (status, form, (ours, theirs)) = (&view.status[id], &view.form[id], (view.side_id(by), view.side_id(id)));
        let (hp, profile, weights) =
            ((view.hp[id].current + view.temp_hp[id].0) as f32, &book[form.creature], &book.weights[ours.index()]);
        let threat = threat_of(view, profile, weights, id, if ours == theirs { 0 } else { view.gap(by, id) });
        let (threat, each_blow) =
            if view.ties[id].is_bound() { with_what_it_keeps_up(view, weights, id, threat) } else { (threat, 0.0) };
        let side = view.state.sides.get(theirs.index()).map_or_else(Strength::default, |side| side.strength);
        let healing = book.healers.get(theirs.index()).map_or(0.0, |healers| healers.best_for(view, id));
        let a_kill = if profile.endurance > A_BLOW { 0.0 } else { weights.a_kill }
            * if healing > 0.0 { weights.a_brief_kill } else { 1.0 }
            / (1.0 + weights.a_later_kill * could_be_left);
        // Nobody gets such a one up again.
        let for_good = f32::from(life::would_die_of_a_drop(view, id));
        let felling = threat * (a_kill + for_good) + if side.standing == 1 { A_VICTORY } else { 0.0 };
        let danger = threat * side.hp.max(1) as f32 / most(side.threat, 1.0);
        let ripeness = danger
            / (hp + weights.mending * healing + weights.endurance * profile.endurance + weights.saturation * danger);
        let each_point = weights.a_point
            + weights.urgency * ripeness * (1.0 + weights.sharpness * ripeness) / (1.0 + weights.sharpness);

        // A friend is worth sparing, however little it does in a fight.
        let each_point = if ours == theirs {
            most(each_point, 1.0)
        } else if view.state.sides.get(ours.index()).is_some_and(|side| side.focus == Some(id)) {
            weights.last_hurt * each_point
        } else {
            each_point
        };
        let is_plain = !status.hooks.meets(Hooks::REGENERATION) && !view.is_aloft(id);
        let victim = Self { hp, each_point, felling, each_blow, is_plain };
        if view.state.has_aims && missions::is_a_prize(view, by, id) && view.life(id).is_up() {
            Self { each_point: A_PRIZE * each_point.max(1.0), felling: A_PRIZE * victim.felling, ..victim }
        } else if status.able && !form.is_object && status.features.is_disjoint(Feature::SHIFTING) {
            victim
        } else {
            victim.out_of_action(view, id)
        }
    }

    #[inline(never)]
    fn out_of_action(self, view: &View, id: Id) -> Self {
        let would_wake = change::is_best_left_alone(view, id);
        let urgency = if !view.presence[id].standing {
            NOT_STANDING
        } else if would_wake {
            WOULD_WAKE
        } else {
            1.0
        };
        Self {
            each_point: urgency * self.each_point,
            felling: urgency * self.felling,
            is_plain: self.is_plain && view.life(id).is_up(),
            ..self
        }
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

/// How much of a threat a creature is by itself, from so many squares away.
#[inline(always)]
fn threat_of(view: &View, profile: &CreatureProfile, weights: &Weights, id: Id, gap: i32) -> f32 {
    let (usual, hp) = (view.form[id].threat, view.hp[id]);
    let threat = most(usual - profile.reserves.spent(&view.pools[id]), 1.0)
        + weights.a_healer * profile.healing
        + if profile.casts { weights.a_caster * usual } else { 0.0 };
    let scale = (1.0 - weights.slowness * profile.slowness)
        * if profile.brawls { weights.a_brawler } else { 1.0 }
        * (1.0 + weights.a_shooter * profile.at_range)
        * (1.0 + weights.a_wound * hp.missing() as f32 / hp.max.max(1) as f32)
        / (1.0 + weights.remoteness * gap.min(FAR) as f32);
    threat * scale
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

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Target {
    /// The choice that it was made for, and of whom.
    made_for: u64,
    pub digest: Digest,
    pub victim: Victim,
    /// The name bits of its effects.
    pub names: u64,
    pub is_friend: bool,
    /// Nothing but an action's own guard could keep it from the creature.
    pub is_in_the_clear: bool,

    /// Only an effect calls for this.
    pub exposure: Option<Exposure>,
    /// Its cover against the actor, and whether it has an enemy beside it, once those have been asked.
    pub cover: Option<Option<Cover>>,
    pub is_engaged: Option<bool>,
    /// What the actor would lay itself open to by going within so many squares of it, once that has been asked.
    pub risk: Option<(i32, f32)>,
}

/// Those of the latest choice. In a crowd, one may push another out.
pub struct Targets([Target; 64]);

impl Default for Targets {
    fn default() -> Self {
        Self([Target::default(); 64])
    }
}

impl Targets {
    /// One that has just been got.
    #[inline(always)]
    pub fn last_of(&mut self, id: Id) -> &mut Target {
        &mut self.0[id.index() % 64]
    }

    #[inline(always)]
    pub fn get(&mut self, view: &View, book: &Playbook, choice: u64, actor: Id, id: Id) -> &mut Target {
        #[inline(never)]
        fn look_at(kept: &mut Target, view: &View, book: &Playbook, made_for: u64, actor: Id, id: Id) {
            let is_friend = view.allied(actor, id);
            *kept = Target {
                made_for,
                digest: Digest::of(view, book, id, Role::Target).targeted(is_friend, id == actor),
                victim: Victim::of(view, book, actor, id),
                names: view.status[id].names,
                is_friend,
                is_in_the_clear: targeting::is_in_the_clear(view, actor, id),
                exposure: None,
                risk: None,
                cover: None,
                is_engaged: None,
            };
        }
        let (kept, made_for) = (&mut self.0[id.index() % 64], choice | u64::from(id.0));
        if kept.made_for != made_for {
            look_at(kept, view, book, made_for, actor, id);
        }
        kept
    }
}
