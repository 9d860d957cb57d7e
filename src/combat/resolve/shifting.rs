//! Keeps a creature's form, size and side in step with its effects.

use super::{Fight, Task, hit_points, presence};
use crate::{
    combat::{
        state::{Event, Id},
        terms::summons,
    },
    rules::Feature,
    scenario::Infliction,
};

/// The latest effect of each kind counts. Control lapses while its holder is down, and whenever its source is not there.
#[inline(never)]
pub fn settle(fight: &mut Fight, id: Id) {
    let (own, is_alive) = (fight.identity[id], !fight.life(id).is_dead());
    let latest = fight.effects[id].iter().rev().map(|effect| (&fight.encounter[effect.infliction], effect.source));
    let form =
        latest.clone().find_map(|(infliction, _)| summons::form_of(fight, id, infliction)).unwrap_or(own.creature);
    let side_by = |feature: Feature| {
        let sources = latest
            .clone()
            .filter(|(infliction, _)| infliction.features.contains(feature))
            .filter_map(|(_, source)| source);
        sources
            .filter(|&source| source != id && fight.presence[source].present)
            .map(|source| fight.side_id(source))
            .next()
    };
    let is_controlled = fight.has_feature(id, Feature::Controlled) && fight.life(id).is_up();
    let side = side_by(Feature::Controlled)
        .filter(|_| is_controlled)
        .or_else(|| side_by(Feature::Summoned))
        .unwrap_or(own.side);
    let growth = i8::from(fight.has_feature(id, Feature::Enlarged)) - i8::from(fight.has_feature(id, Feature::Reduced));
    if side != fight.side_id(id) {
        fight.note(Event::Turned { who: id, side });
        presence::change_sides(fight, id, side);
    }
    // The dead keep their form, for whatever answers their death.
    if is_alive && form != fight.form[id].creature {
        fight.note(Event::Became { who: id, creature: form });
        abandon_routines(fight, id, form == own.creature);
        presence::change_form(fight, id, form);
    } else if is_alive && growth != fight.form[id].growth {
        presence::change_size(fight, id, growth);
    }
}

/// The attacks of the form that it leaves are over. A routine may go on from taking a form, but not from losing one.
fn abandon_routines(fight: &mut Fight, id: Id, reverts: bool) {
    fight.work.ledger.agenda.retain(|task| match task {
        Task::Again(act, _) | Task::Strike(act, _) => act.actor != id,
        Task::Step(act, ..) => act.actor != id || !reverts,
        _ => true,
    });
}

/// The hit points of a form that is beginning, if it lends them.
pub fn lend_hit_points(fight: &mut Fight, id: Id, infliction: &Infliction) {
    if let Some(form) = summons::form_of(fight, id, infliction) {
        hit_points::offer_temporary(fight, id, fight.encounter[form].hp, false);
    }
}

/// What is left of them goes with it.
pub fn take_back_hit_points(fight: &mut Fight, id: Id) {
    if fight.temp_hp[id].0 > 0 {
        hit_points::offer_temporary(fight, id, 0, true);
    }
}
