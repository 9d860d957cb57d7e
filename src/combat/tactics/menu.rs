//! The options that `best` weighs, sorted once for each kind of creature.

use std::ops::Index;

use enum_map::EnumMap;

use super::action_profile::ActionProfile;
use crate::{
    combat::plan::NEVER,
    scenario::{ActionId, Cost, Encounter},
};

/// One action, or one spell with each of its slots from the lowest up, where each is at least as good as the last.
#[derive(Clone, Copy, Debug)]
pub struct Family {
    pub lowest: ActionId,
    pub highest: ActionId,
}

impl Family {
    pub fn of_one(id: ActionId) -> Self {
        Self { lowest: id, highest: id }
    }
}

/// For each cost, the strongest options first and areas last, so that few of those need aiming.
pub struct Menu(EnumMap<Cost, Vec<Family>>);

impl Menu {
    pub fn of(encounter: &Encounter, profiles: &[ActionProfile], choices: &[ActionId], prunes: bool) -> Self {
        let could_find_a_target =
            |id: ActionId| !prunes || encounter[id].when != Some(NEVER) || encounter[id].is_judged_once;
        let order =
            |family: &Family| (encounter[family.lowest].area.is_some(), -profiles[family.lowest.index()].damage);
        let levels = choices.chunk_by(|one, next| one.0 + 1 == next.0 && profiles[next.index()].is_upcast);
        let mut families: Vec<_> =
            levels.map(|levels| Family { lowest: levels[0], highest: levels[levels.len() - 1] }).collect();
        families.sort_by(|a, b| order(a).partial_cmp(&order(b)).expect("damage is a number"));
        let mut menu = EnumMap::<_, Vec<_>>::default();
        for family in families
            .into_iter()
            .filter(|family| !encounter[family.lowest].only_moves() && could_find_a_target(family.lowest))
        {
            menu[encounter[family.lowest].cost].push(family);
        }
        Self(menu)
    }
}

impl Index<Cost> for Menu {
    type Output = [Family];

    #[inline(always)]
    fn index(&self, cost: Cost) -> &[Family] {
        &self.0[cost]
    }
}
