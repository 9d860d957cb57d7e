//! What is worked out once about each creature that a choice weighs.

use wide::f32x4;

use super::{
    Blows, change,
    effect::Exposure,
    weights::{A_KILL, A_POINT_OF_DAMAGE, A_PRIZE, NOT_STANDING, WOULD_WAKE},
};
use crate::{
    combat::{
        plan::Hooks,
        state::{Id, View},
        tactics::{
            digest::{Digest, Role},
            missions,
            playbook::Playbook,
        },
        terms::targeting,
    },
    rules::Feature,
};

/// What damage is worth against one creature that is up.
#[derive(Clone, Copy, Default)]
pub struct Victim {
    hp: f32,
    each_point: f32,
    felling: f32,
    /// It is up and on the ground, and nothing but its hit points answers damage.
    pub is_plain: bool,
}

impl Victim {
    #[inline(always)]
    pub fn of(view: &View, by: Id, id: Id) -> Self {
        let (status, form) = (&view.status[id], &view.form[id]);
        let (hp, threat) = ((view.hp[id].current + view.temp_hp[id].0) as f32, form.threat);
        let each_point = A_POINT_OF_DAMAGE.0 + A_POINT_OF_DAMAGE.1 * threat / (threat + 0.3 * hp);
        let victim = Self {
            hp,
            each_point,
            felling: threat * A_KILL,
            is_plain: !status.hooks.meets(Hooks::REGENERATION) && !view.is_aloft(id),
        };
        if view.state.has_aims && missions::is_a_prize(view, by, id) && view.life(id).is_up() {
            Self { each_point: A_PRIZE * each_point, felling: A_PRIZE * victim.felling, ..victim }
        } else if status.able && !form.is_object && status.features.is_disjoint(Feature::SHIFTING) {
            victim
        } else {
            victim.out_of_action(view, id)
        }
    }

    #[inline(always)]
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
        damage.fast_min(hp) * self.each_point + fells * self.felling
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
                victim: Victim::of(view, actor, id),
                names: view.status[id].names,
                is_friend,
                is_in_the_clear: targeting::is_in_the_clear(view, actor, id),
                exposure: None,
            };
        }
        let (kept, made_for) = (&mut self.0[id.index() % 64], choice | u64::from(id.0));
        if kept.made_for != made_for {
            look_at(kept, view, book, made_for, actor, id);
        }
        kept
    }
}
