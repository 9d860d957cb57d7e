//! Without positions, `random`, `first` and `weakest` point at one enemy out of any number, with no shortlist.

use super::Choice;
use crate::{
    combat::{Fight, Id, Identity, ranks::List, state::FightState},
    scenario::{ActionId, Targeting},
};

impl Fight<'_> {
    #[inline(always)]
    pub(super) fn point_at(&mut self, actor: Id, targeting: Targeting) -> Option<Id> {
        if targeting == Targeting::Random {
            return self.state.random_enemy(&self.identity[actor]);
        }
        if targeting == Targeting::Smart { None } else { self.top_ranked_enemy(actor) }
    }

    /// The enemy pointed at, if it may be struck.
    #[inline(always)]
    pub(super) fn pick_by_rule(&mut self, actor: Id, id: ActionId) -> Option<Choice> {
        let profile = &self.plan.appraisal[id];
        if self.state.on_grid || !profile.is_one_on_one {
            return None;
        }
        let target =
            self.point_at(actor, self.targeting(actor)).filter(|&target| self.has_access(actor, id, target))?;
        let value = if self.is_thrifty(actor) { self.value(actor, id, target) * f32::from(profile.times) } else { 0.0 };
        Some(Choice::new(id, target, value, 0))
    }
}

impl FightState {
    #[inline(always)]
    fn random_enemy(&mut self, actor: &Identity) -> Option<Id> {
        let Some(side) = self.only_target_side(actor) else {
            std::hint::cold_path();
            return self.random_enemy_of_several_lists(actor);
        };
        let enemies = &self.ranks[side].lists[List::Up][..];
        enemies.get(self.dice.pick(enemies.len())).copied()
    }

    #[inline(never)]
    fn random_enemy_of_several_lists(&mut self, actor: &Identity) -> Option<Id> {
        let count = self.target_lists(actor).map(|list| list.len()).sum();
        let mut index = self.dice.pick(count);
        self.target_lists(actor).find_map(|list| {
            let found = list.get(index).copied();
            index = index.wrapping_sub(list.len());
            found
        })
    }
}
