//! Creatures that bear on what others do, by a zone or a trigger.

use super::{Act, Task};
use crate::{
    combat::{
        Event, Fight, Id,
        field::Aim,
        guard::Scene,
        plan::Mechanic,
        ranks::{List, SHORTLIST, Shortlist},
    },
    scenario::{ActionId, Affects, Area, On, Shape, Trigger, TurnEdge},
};

/// Among many watchers on a grid, only those within this many squares are heard.
const EARSHOT: i32 = 12;

/// A lasting area.
#[derive(Clone, Copy, Debug)]
pub(in crate::combat) struct Zone {
    pub action: ActionId,
    aim: Aim,
    rounds_left: u16,
    dc_shift: i16,
}

impl Fight<'_> {
    /// The others on a list of any side, or in a crowd the nearest or a sample.
    pub(in crate::combat) fn listed_near(&self, id: Id, list: List) -> Shortlist {
        if !self.filing[id].present {
            return Shortlist::new();
        }
        let lists = || self.state.ranks.iter().map(|ranks| &ranks.lists[list]);
        if self.state.on_grid && lists().any(|list| list.len() > SHORTLIST) {
            return self.nearest(
                id,
                [list],
                2..=EARSHOT,
                (SHORTLIST, SHORTLIST),
                |_| true,
                |other| other != id && self.filing[other].is(list),
            );
        }
        let mut watchers = Shortlist::new();
        lists().for_each(|list| {
            self.sample(list, SHORTLIST).filter(|&other| other != id).for_each(|other| watchers.push(other))
        });
        watchers
    }

    /// The allies who may answer an attack on a creature.
    #[inline(always)]
    pub(super) fn guardians(&self, id: Id) -> Shortlist {
        if !self.plan.needs(Mechanic::Guardians) {
            return Shortlist::new();
        }
        let mut watchers = self.listed_near(id, List::Wary);
        watchers
            .retain(|&mut other| self.allied(id, other) && self.status[other].triggers.contains(Trigger::AllyAttacked));
        watchers
    }

    /// An `ally-attacked` action, if the ally is in its range, turned on the ally if that is whom it is for.
    pub(super) fn in_defense_of(&self, act: Act, ally: Id) -> Option<Act> {
        let action = &self.encounter[act.action];
        let target = if action.on == On::Ally { Some(ally) } else { act.target };
        self.is_within_range(act.actor, ally, action.farthest()).then_some(Act { target, ..act })
    }

    pub(super) fn fire_for_ally(&mut self, watcher: Id, ally: Id, scene: Scene, depth: u8) {
        for act in self.waiting_for(watcher, Trigger::AllyAttacked, &scene, depth, false) {
            if let Some(act) =
                self.in_defense_of(act, ally).filter(|act| self.is_in_position(act) && self.sets_off(act))
            {
                self.state.agenda.push(Task::Perform(act));
            }
        }
    }

    /// Zones and triggers strike at a creature whose turn starts or ends within them.
    #[inline(never)]
    pub(super) fn face_watchers(&mut self, actor: Id, edge: TurnEdge) {
        let trigger = if edge == TurnEdge::TurnStart { Trigger::OtherTurnStart } else { Trigger::OtherTurnEnd };
        let own_zone = self.ties[actor].zone.map(|_| actor);
        for watcher in self.listed_near(actor, List::Watching).into_iter().chain(own_zone) {
            if let Some(zone) = self.ties[watcher].zone
                && let Some(area) =
                    self.encounter[zone.action].area.filter(|area| area.zone.is_some_and(|(_, at)| at == edge))
                && self.is_subject_to(watcher, zone.action, &area, actor)
                && !self.could_spare(watcher, &area, actor)
                && self.finds_itself_in(watcher, &area, Some(zone.aim), actor)
            {
                self.state.agenda.push(Task::Perform(Act {
                    depth: 1,
                    zone: true,
                    dc_shift: zone.dc_shift,
                    ..Act::new(watcher, zone.action, Some(actor)).pinned()
                }));
            }
            if watcher == actor || !self.status[watcher].triggers.contains(trigger) {
                continue;
            }
            for act in self.ready(watcher, trigger, &Scene { other: Some(actor), ..self.scene(watcher) }, 0) {
                let action = &self.encounter[act.action];
                let area = action.area.unwrap_or(Area {
                    shape: Shape::Emanation,
                    size: action.farthest(),
                    affects: Affects::All,
                    most: u16::MAX,
                    spare: 0,
                    zone: None,
                });
                let is_spared =
                    action.payload.is_some_and(|payload| self.is_inured(actor, &self.encounter[payload], watcher));
                if !is_spared
                    && self.is_affected(watcher, &area, actor)
                    && self.finds_itself_in(watcher, &area, None, actor)
                    && self.sets_off(&act)
                {
                    self.state.agenda.push(Task::Perform(act));
                }
            }
        }
    }

    /// Without positions, an enemy is inside as often as the area would catch it, and a friend stays out.
    fn finds_itself_in(&mut self, owner: Id, area: &Area, aim: Option<Aim>, id: Id) -> bool {
        if self.state.on_grid {
            let aim = aim.filter(|_| area.shape != Shape::Emanation).unwrap_or_else(|| self.aim_from(owner));
            return self.covers(area, &aim, id);
        }
        if self.allied(owner, id) && area.affects != Affects::Allies {
            return false;
        }
        // In a crowd only a sample of the watchers is heard, so each speaks for several.
        let share = self.own_ranks(owner).lists[List::Watching].len().div_ceil(SHORTLIST).max(1);
        let crowd = self.own_ranks(id).lists[List::Up].len();
        self.state.stirred = true;
        self.state.dice.pick(crowd) < area.gridless_catch() * share
    }

    pub(super) fn begin_zone(&mut self, act: &Act, aim: Aim, rounds: u16) {
        if self.is_able(act.actor) {
            self.ties[act.actor].zone =
                Some(Zone { action: act.action, aim, rounds_left: rounds, dc_shift: act.dc_shift });
            self.refresh(act.actor);
        }
    }

    #[inline(always)]
    pub(in crate::combat) fn age_zone(&mut self, owner: Id) {
        if let Some(zone) = &mut self.ties[owner].zone {
            zone.rounds_left -= 1;
            self.state.stirred = true;
            if zone.rounds_left == 0 {
                self.end_zone(owner);
            }
        }
    }

    pub(in crate::combat) fn end_zone(&mut self, owner: Id) {
        if let Some(zone) = self.ties[owner].zone.take() {
            self.note(Event::Faded { who: owner, action: zone.action });
            self.refresh(owner);
        }
    }
}
