//! What strikes a creature because its turn starts or ends near another: zones, and triggers on the turns of others.

use super::{Fight, triggers, zones};
use crate::{
    combat::{
        field::Aim,
        plan::List,
        state::{Id, nearby},
        terms::{self, Scene, effects, targeting},
    },
    scenario::{Affects, Area, Shape, TurnEdge},
};

/// Zones and triggers strike at a creature whose turn starts or ends within them.
#[inline(never)]
pub fn face(fight: &mut Fight, actor: Id, edge: TurnEdge) {
    for kept in terms::zones::near(fight, actor).iter().filter(|kept| kept.lasting.at == Some(edge)) {
        if kept.affects(fight, actor)
            && finds_itself_in(fight, kept.owner, kept.area, Some(kept.zone.aim), actor)
            && kept.is_unburnt(fight, fight.space(actor))
        {
            zones::strike(fight, kept, actor);
        }
    }
    if fight.state.listed[List::Watching] == 0 {
        return;
    }
    for &watcher in &nearby::listed_near(fight, actor, List::Watching) {
        if fight.status[watcher].answers(edge.trigger_for_others()) {
            triggers::fire_where(
                fight,
                edge.trigger_for_others(),
                &Scene::between(watcher, Some(actor)),
                0,
                &mut |fight, act| {
                    let action = &fight.encounter[act.action];
                    let all_around = Area::around(action.farthest());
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
}

/// Without positions, an enemy is inside as often as the area would catch it, and a friend stays out.
fn finds_itself_in(fight: &mut Fight, owner: Id, area: &Area, aim: Option<Aim>, id: Id) -> bool {
    if fight.state.on_grid {
        let aim = aim.filter(|_| area.shape != Shape::Emanation).unwrap_or_else(|| Aim::around(fight.space(owner)));
        return aim.covers(&fight.state.grid, area, fight.space(id));
    }
    if fight.allied(owner, id) && area.affects != Affects::Allies {
        return false;
    }
    // In a crowd only a sample of the watchers is heard, so each speaks for several.
    let share = fight.side_index(owner).lists[List::Watching].len().div_ceil(nearby::SHORTLIST).max(1);
    let crowd = fight.side_index(id).lists[List::Up].len();
    fight.mark_progress();
    fight.work.ledger.dice.pick(crowd) < area.gridless_catch() * share
}
