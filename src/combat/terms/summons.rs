//! How many creatures a summons would bring, and what form an effect gives.

use super::effects;
use crate::{
    combat::{
        plan::is_by_birth,
        state::{Blow, Cause, Id, View},
    },
    rules::{CreatureType, Feature},
    scenario::{ActionId, Corpse, CreatureId, Infliction, State, Summons},
};

/// The rounds that a creature has been dead, if it has left a body. Time stops at the decision, and a day has passed
/// since any earlier stage.
pub fn rounds_dead(view: &View, id: Id) -> Option<i32> {
    let (stage, round) = view.vitality[id].body.filter(|_| view.life(id).is_dead())?;
    let now = view.state.verdict.map_or(view.state.round, |verdict| verdict.round);
    Some(if usize::from(stage) == view.state.stage { now.saturating_sub(round).into() } else { i32::MAX })
}

/// The bodies within an action's range that its summons could be made from.
pub fn corpses<'v>(view: &'v View, user: Id, action: ActionId, kind: Corpse) -> impl Iterator<Item = Id> + 'v {
    let is_its_work =
        move |id: Id| view.vitality[id].last_blow == Some(Blow { by: Some(user), cause: Cause::Action(action) });
    view.everyone().filter(move |&id| {
        rounds_dead(view, id).is_some_and(|rounds| rounds <= A_MINUTE)
            && view.presence[id].present
            && is_by_birth(&view.encounter[view.identity[id].creature], &State::Type(CreatureType::Humanoid))
                == Some(true)
            && view.is_within(user, id, view.encounter[action].farthest())
            && (kind == Corpse::Any || is_its_work(id))
    })
}

/// In rounds.
const A_MINUTE: i32 = 10;

/// A row that a creature of this kind could be called into, on the summoner's own side if there is one. No row is
/// called twice in a round, so a round always ends.
pub fn free_row(view: &View, user: Id, summons: &Summons) -> Option<Id> {
    let (encounter, now) = (view.encounter, Some((view.state.stage as u8, view.state.round)));

    let is_free = |&id: &Id| !view.presence[id].in_play && view.presence[id].called_in != now;
    let (mut places, mut found) = (encounter.places_on_call(), None);
    // The rows of one member stand together.
    while !places.is_empty() {
        let member = &encounter[encounter.roster[places.start].member];
        let rows = view.ids(places.start..places.start + member.count as usize);
        places.start += member.count as usize;
        if (member.creature, member.calling) == (summons.creature, Some(summons.calling)) {
            // One that lies dead is left to lie for as long as can be.
            let free = rows.filter(is_free).min_by_key(|&id| view.presence[id].present);
            if free.is_some() && member.side == view.identity[user].side {
                return free;
            }
            found = found.or(free);
        }
    }
    found
}

/// How many a summons would bring now.
pub fn count(view: &View, user: Id, action: ActionId, summons: &Summons) -> usize {
    let is_bound = |&holder: &Id| {
        view.identity[holder].creature == summons.creature
            && effects::source_of_feature(view, holder, Feature::Summoned) == Some(user)
    };
    let kept = view.ties[user].distinct_holders().into_iter().filter(is_bound).count();
    let count = usize::from(summons.most).saturating_sub(kept).min(summons.count.into());
    if !view.state.contested || free_row(view, user, summons).is_none() {
        return 0;
    }
    summons.corpse.map_or(count, |kind| corpses(view, user, action, kind).take(count).count())
}

/// The form that an effect gives a creature: the first that is not above it, or else the last.
pub fn form_of(view: &View, id: Id, infliction: &Infliction) -> Option<CreatureId> {
    let rank = view.encounter[view.identity[id].creature].rank();
    infliction.forms.iter().find(|&&form| view.encounter[form].rank() <= rank).or(infliction.forms.last()).copied()
}
