//! What is worked out once about each creature that a choice weighs.

use super::{Victim, effect::Exposure};
use crate::{
    combat::{
        plan::Hooks,
        state::{Id, View},
        tactics::{
            digest::{Digest, Role},
            playbook::Playbook,
        },
        terms::targeting,
    },
    rules::Cover,
};

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Target {
    /// The choice that it was made for, and of whom.
    made_for: u64,
    pub digest: Digest,
    /// The name bits of its effects.
    pub names: u64,
    pub is_friend: bool,
    /// It is up, and nothing but its hit points answers damage.
    pub is_plain: bool,
    /// Nothing but an action's own guard could keep it from the creature.
    pub is_in_the_clear: bool,
    /// Only damage calls for this.
    victim: Option<Victim>,
    /// Only an effect calls for this.
    pub exposure: Option<Exposure>,
    /// Its cover against the actor, and whether it has an enemy beside it, once those have been asked.
    pub cover: Option<Option<Cover>>,
    pub is_engaged: Option<bool>,
    /// What the actor would lay itself open to by going within so many squares of it, once that has been asked.
    pub risk: Option<(i32, f32)>,
}

impl Target {
    /// What damage from `by` is worth against it.
    #[inline(always)]
    pub fn victim(&mut self, view: &View, book: &Playbook, by: Id, id: Id) -> &Victim {
        self.victim.get_or_insert_with(|| Victim::of(view, book, by, id))
    }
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
                names: view.status[id].names,
                is_friend,
                is_in_the_clear: targeting::is_in_the_clear(view, actor, id),
                is_plain: view.life(id).is_up() && !view.status[id].hooks.meets(Hooks::REGENERATION),
                victim: None,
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
