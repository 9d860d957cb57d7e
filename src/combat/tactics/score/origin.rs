//! Who inflicts each effect, and whether on friend or foe.

use super::opposition::Opposition;
use crate::{
    combat::plan::Plan,
    scenario::{Consequence, Encounter, InflictionId, Member, On, Payload, SideId},
};

/// Where an effect comes from.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Origin {
    /// The side of whoever inflicts it, if only one side could.
    side: Option<SideId>,
    /// It is meant for its user or a friend.
    pub is_a_boon: bool,
}

impl Origin {
    /// Those whom its holder fights, or else everyone.
    pub fn opposition(self, plan: &Plan) -> Opposition<'_> {
        let is_one = |member: &&Member| self.side.is_none_or(|side| (member.side == side) != self.is_a_boon);
        Opposition::of(plan, plan.encounter.members_against(None).filter(is_one))
    }
}

/// That of each infliction.
pub fn origins(encounter: &Encounter) -> Vec<Origin> {
    fn mark(encounter: &Encounter, what: InflictionId, origin: Origin, all: &mut [Option<Origin>]) {
        // Actions of both sides may share one.
        let other = all[what.index()].unwrap_or(origin);
        let side = origin.side.filter(|_| other == origin);
        all[what.index()] = Some(Origin { side, is_a_boon: origin.is_a_boon || other.is_a_boon });
        encounter[what].then.iter().for_each(|&next| mark(encounter, next, origin, all));
    }
    fn search(encounter: &Encounter, payload: &Payload, origin: Origin, all: &mut [Option<Origin>]) {
        for result in &payload.results {
            if let Consequence::Inflict(what) = result {
                mark(encounter, *what, origin, all);
            }
        }
        for rider in &payload.riders {
            let origin = Origin { is_a_boon: origin.is_a_boon || rider.on_user, ..origin };
            search(encounter, &encounter[rider.payload], origin, all);
        }
    }
    let mut all = vec![None; encounter.inflictions.len()];
    let mut sides = vec![0u64; encounter.creatures.len()];
    encounter.members.iter().for_each(|member| sides[member.creature.index()] |= 1 << member.side.0);
    for (action, payload) in encounter.actions.iter().filter_map(|action| Some((action, action.payload?))) {
        let sides = action.owner.map_or(0, |owner| sides[owner.index()]);
        let side = sides.is_power_of_two().then(|| SideId(sides.trailing_zeros()));
        search(encounter, &encounter[payload], Origin { side, is_a_boon: action.on != On::Enemy }, &mut all);
    }
    all.into_iter().map(Option::unwrap_or_default).collect()
}
