//! Lasting areas, and triggers on the turns of others.

use super::{Act, Fight, Task, status, triggers};
use crate::{
    combat::{
        field::Aim,
        plan::{Hooks, List},
        state::{
            Event, Id, Zone,
            nearby::{self, SHORTLIST},
        },
        terms::{Scene, effects, targeting},
    },
    scenario::{Affects, Area, Shape, TurnEdge},
};

pub fn begin(fight: &mut Fight, act: &Act, aim: Aim, rounds: u16) {
    if fight.is_able(act.actor) {
        fight.ties[act.actor].zone =
            Some(Zone { action: act.action, aim, rounds_left: rounds, dc_shift: act.dc_shift });
        status::refresh(fight, act.actor);
    }
}

/// The hooks of a creature that keeps a zone.
pub fn hooks_of(fight: &Fight, zone: &Zone) -> Hooks {
    let edge = fight.encounter[zone.action].area.and_then(|area| area.zone).map(|(_, edge)| edge);
    Hooks::ZONE | edge.map_or(Hooks::NONE, |edge| Hooks::trigger(edge.trigger_for_others()))
}

#[inline(always)]
pub fn age(fight: &mut Fight, owner: Id) {
    if let Some(zone) = &mut fight.view.ties[owner].zone {
        zone.rounds_left -= 1;
        fight.work.ledger.made_progress = true;
        if zone.rounds_left == 0 {
            end(fight, owner);
        }
    }
}

pub fn end(fight: &mut Fight, owner: Id) {
    if let Some(zone) = fight.ties[owner].zone.take() {
        fight.note(Event::Faded { who: owner, action: zone.action });
        status::refresh(fight, owner);
    }
}

/// Zones and triggers strike at a creature whose turn starts or ends within them.
#[inline(never)]
pub fn face_watchers(fight: &mut Fight, actor: Id, edge: TurnEdge) {
    if fight.state.listed[List::Watching] == 0 {
        return;
    }
    for &watcher in &nearby::listed_near(fight, actor, List::Watching) {
        face_zone(fight, watcher, actor, edge);
        if fight.status[watcher].answers(edge.trigger_for_others()) {
            triggers::fire_where(
                fight,
                edge.trigger_for_others(),
                &Scene::between(watcher, Some(actor)),
                0,
                &mut |fight, act| {
                    let action = &fight.encounter[act.action];
                    let all_around = Area {
                        shape: Shape::Emanation,
                        size: action.farthest(),
                        affects: Affects::All,
                        most: u16::MAX,
                        spare: 0,
                        zone: None,
                    };
                    let area = action.area.unwrap_or(all_around);
                    let is_spared = action
                        .payload
                        .is_some_and(|payload| effects::is_inured(fight, actor, &fight.encounter[payload], watcher));
                    !is_spared
                        && targeting::is_affected(fight, watcher, &area, actor)
                        && finds_itself_in(fight, watcher, &area, None, actor)
                },
            );
        }
    }
    face_zone(fight, actor, actor, edge);
}

#[inline]
fn face_zone(fight: &mut Fight, owner: Id, actor: Id, edge: TurnEdge) {
    if let Some(zone) = fight.ties[owner].zone
        && let action = &fight.encounter[zone.action]
        && let Some(area) = action.area.as_ref().filter(|area| area.zone.is_some_and(|(_, at)| at == edge))
        && targeting::is_subject_to(fight, owner, zone.action, action, area, actor)
        && !targeting::could_spare(fight, owner, area, actor)
        && finds_itself_in(fight, owner, area, Some(zone.aim), actor)
    {
        fight.work.push(Task::Perform(Act {
            depth: 1,
            zone: true,
            dc_shift: zone.dc_shift,
            ..Act::on(owner, zone.action, actor)
        }));
    }
}

/// Without positions, an enemy is inside as often as the area would catch it, and a friend stays out.
fn finds_itself_in(fight: &mut Fight, owner: Id, area: &Area, aim: Option<Aim>, id: Id) -> bool {
    if fight.state.on_grid {
        let aim = aim.filter(|_| area.shape != Shape::Emanation).unwrap_or_else(|| Aim::around(fight.space(owner)));
        return aim.covers(fight.board(), area, fight.space(id));
    }
    if fight.allied(owner, id) && area.affects != Affects::Allies {
        return false;
    }
    // In a crowd only a sample of the watchers is heard, so each speaks for several.
    let share = fight.side_index(owner).lists[List::Watching].len().div_ceil(SHORTLIST).max(1);
    let crowd = fight.side_index(id).lists[List::Up].len();
    fight.mark_progress();
    fight.work.ledger.dice.pick(crowd) < area.gridless_catch() * share
}
