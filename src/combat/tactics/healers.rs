//! The healing that an enemy can count on, which makes it that much harder to keep down.

use super::creature_profile::CreatureProfile;
use crate::{
    combat::state::{Id, View},
    scenario::{Encounter, Side},
};

/// A side's two best healers, the better first: each one's place in the roster, and the most that it heals at once.
pub struct Healers(Vec<(u32, f32)>);

impl Healers {
    pub fn of(encounter: &Encounter, profiles: &[CreatureProfile], side: &Side) -> Self {
        let healing = |place: usize| profiles[encounter[encounter.roster[place].member].creature.index()].healing;
        let mut all: Vec<_> =
            side.roster.clone().map(|place| (place as u32, healing(place))).filter(|&(_, hp)| hp > 0.0).collect();
        all.sort_by(|a, b| b.1.total_cmp(&a.1));
        all.truncate(2);
        all.shrink_to_fit();
        Self(all)
    }

    /// The most that any of them could heal a creature by before its next turn. One who acts later cannot save that turn.
    #[inline(always)]
    pub fn best_for(&self, view: &View, id: Id) -> f32 {
        let could_help = |healer: Id| view.presence[healer].standing && view.acts_before(healer, id);
        self.0.iter().find(|&&(place, _)| could_help(view.at_place(place))).map_or(0.0, |&(_, hp)| hp)
    }
}
