//! Getting out of a wall, a globe or a cage by teleporting.

use super::{Act, Fight, Task, action, durations, effects};
use crate::{
    combat::{
        state::{Effect, Id, View},
        terms::{cost, targeting},
    },
    rules::{Denied, Feature},
    scenario::{ActionId, Cost},
};

/// One who is enclosed spends a teleport on leaving as its turn starts. A failed save wastes it.
#[cold]
pub fn teleport_out(fight: &mut Fight, id: Id) {
    let Some((way, step)) = way_out(fight, id) else { return };
    let encounter = fight.encounter;
    // A legendary teleport came after another's turn, and the start of this one has given the use back.
    if encounter[way].cost != Cost::Legendary {
        action::pay(fight, &Act { is_cast: true, ..Act::new(id, way, None) }, &encounter[way]);
    }
    for effect in &effects::matching(fight, id, |_, _, infliction| infliction.bars_teleports) {
        durations::repeat_save(fight, id, effect, &encounter[effect.infliction]);
    }
    effects::end_where(fight, id, |_, it| it.features.contains(Feature::Enclosed) && !it.bars_teleports);
    if !fight.has_feature(id, Feature::Enclosed) {
        fight.work.push(Task::Perform(Act { part: true, is_cast: true, ..Act::new(id, step, None) }));
    }
}

/// The action itself if it teleports, or else the part of a legendary action that does.
fn teleport_in(view: &View, id: ActionId) -> Option<ActionId> {
    let action = &view.encounter[id];
    let parts = action.steps.iter().flat_map(|step| &step.options).filter(|_| action.cost == Cost::Legendary);
    [&id].into_iter().chain(parts).copied().find(|&each| view.encounter[each].teleport.is_some())
}

/// The teleport that takes least of a creature's turn, and then least of its resources, with the part that moves it.
fn way_out(view: &View, id: Id) -> Option<(ActionId, ActionId)> {
    let shuts_in =
        |effect: &Effect| view.encounter[effect.infliction].features.is_superset(Feature::Enclosed | Feature::Banished);
    if !view.effects[id].iter().any(shuts_in) || !view.is_able(id) || view.status[id].denied.contains(Denied::Teleport)
    {
        return None;
    }
    let serves = |&(way, step): &(ActionId, ActionId)| {
        let action = &view.encounter[way];
        targeting::guard_allows(view, id, step, &view.encounter[step], id)
            && (action.teleports_unseen || !view.has_feature(id, Feature::Immured))
            && action.cost != Cost::Lair
            && cost::has_time_for(view, id, action.cost)
            && cost::can_pay(view, id, way, action)
    };
    let price = |&(way, _): &(ActionId, ActionId)| {
        let action = &view.encounter[way];
        (action.cost == Cost::Action, action.is_limited(), action.spell)
    };
    let ways = view.creature(id).choices.iter().filter_map(|&way| Some((way, teleport_in(view, way)?)));
    ways.filter(serves).min_by_key(price)
}
