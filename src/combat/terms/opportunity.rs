//! Who would strike at a creature as it moves: as it leaves their reach, or comes within a readied attack's.

use smallvec::SmallVec;

use super::{cost, gaits, sight};
use crate::{
    combat::{
        field::{Space, Waypoint},
        plan::List,
        state::{
            Id, View,
            nearby::{self, Among},
        },
    },
    rules::{Denied, Feature},
    scenario::Cost,
};

/// An enemy who could make an opportunity attack.
#[derive(Clone, Copy, Debug)]
pub struct Threat {
    pub enemy: Id,
    space: Space,
    reach: i32,
}

impl Threat {
    #[inline(always)]
    pub fn is_provoked(&self, view: &View, from: Space, to: Space) -> bool {
        from.is_within(&self.space, self.reach)
            && (!to.is_within(&self.space, self.reach) || gaits::is_underground(view, to))
            && self.reaches(view, from)
    }

    /// Whether a step brings the mover within its reach.
    pub fn is_sprung(&self, view: &View, from: Space, to: Space) -> bool {
        self.reaches(view, to) && !self.reaches(view, from)
    }

    #[inline(never)]
    fn reaches(&self, view: &View, space: Space) -> bool {
        space.gap(self.space) <= self.reach
            && !gaits::is_underground(view, space)
            && view.state.grid.has_line(space, self.space)
    }
}

pub type Threats = SmallVec<[Threat; 4]>;

/// The threats to a creature anywhere within `radius` squares of where it is.
#[inline(never)]
pub fn threats(view: &View, id: Id, radius: i32) -> Threats {
    let (mut threats, serial) = (Threats::new(), view.state.serial);
    if view.has_feature(id, Feature::Flyby) || view.budget[id].disengaged_in == serial || !view.state.contested {
        return threats;
    }
    nearby::around(
        view,
        [List::Up],
        Among::EnemiesOf(view.side_id(id)),
        view.space(id),
        radius + view.plan.longest_reach,
        |enemy, gap| {
            let reach = i32::from(view.form[enemy].reach);
            let is_ready = || {
                view.budget[enemy].reacted_in != serial
                    && cost::has_time_for(view, enemy, Cost::Reaction)
                    && !view.status[enemy].denied.contains(Denied::OpportunityAttacks)
                    && sight::could_see(view, enemy, id)
            };
            if reach > 0 && gap <= radius + reach && is_ready() {
                threats.push(Threat { enemy, space: view.space(enemy), reach });
            }
        },
    );
    threats
}

/// Those who would make an opportunity attack on a creature that walked a way.
pub fn provoked(view: &View, id: Id, path: &[Waypoint]) -> Threats {
    let mut threats = threats(view, id, path.len() as i32 - 1);
    threats.retain(|threat| {
        let mut here = view.space(id);
        path.iter().any(|step| threat.is_provoked(view, std::mem::replace(&mut here, step.space), step.space))
    });
    threats
}

/// The enemies who have readied an attack and could still make it, each with how far that reaches.
#[inline]
pub fn ambushes(view: &View, id: Id) -> Threats {
    let (state, mut found) = (&view.state, Threats::new());
    if state.readied_in > 0 && state.readied_in + 1 >= state.round && state.contested {
        nearby::around(
            view,
            [List::Up],
            Among::EnemiesOf(view.side_id(id)),
            view.space(id),
            nearby::LOOKOUT,
            |enemy, _| {
                if view.budget[enemy].is_ready && cost::has_time_for(view, enemy, Cost::Reaction) {
                    found.push(Threat { enemy, space: view.space(enemy), reach: readied_reach(view, enemy) });
                }
            },
        );
    }
    found
}

/// The reach of a creature's melee attacks, or if it fights at range the longest normal range.
fn readied_reach(view: &View, id: Id) -> i32 {
    let attacks = view.creature(id).attacks.iter().map(|&attack| &view.encounter[attack]);
    let ranges = attacks
        .filter(|attack| !view.form[id].in_melee && cost::is_supplied(view, id, attack))
        .filter_map(|attack| attack.range);
    ranges.fold(view.form[id].reach.into(), |most, (normal, _)| normal.max(most))
}
