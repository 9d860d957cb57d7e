//! Stabilizing, patching up and rousing.

use crate::{
    combat::{Aid, Event, Fight, Id, Life},
    rules::{Condition, Skill},
    scenario::Cost,
};

const STABILIZE_DC: i32 = 10;
const PATCH_DC: i32 = 5;

impl Fight<'_> {
    /// The first aid that a creature needs. Bleeding comes first, or the next tick would undo the work.
    pub(in crate::combat) fn aid_needed(&self, id: Id) -> Option<Aid> {
        match self.vitality[id].life {
            _ if self.has(id, Condition::Bleeding) => Some(Aid::Patch),
            Life::Dying { .. } => Some(Aid::Stabilize),
            _ => None,
        }
    }

    /// The DC of first aid, and whether the check has Disadvantage.
    pub(in crate::combat) fn aid_difficulty(&self, patient: Id, aid: Aid) -> (i32, bool) {
        match aid {
            Aid::Patch => (self.bleed[patient].stacks.saturating_add(PATCH_DC), false),
            _ => (STABILIZE_DC, self.vitality[patient].soul_wound),
        }
    }

    pub(in crate::combat) fn has_a_kit(&self, id: Id) -> bool {
        self.creature(id).healers_kit.is_some_and(|kit| self.pools[id][kit].left > 0)
    }

    pub(super) fn give_aid(&mut self, patient: Id, aid: Aid) {
        let who = self.actor();
        if !self.is_able(who) || !self.has_time_for(who, Cost::Action) || !self.is_within_range(who, patient, 1) {
            return self.state.unreachable.push(patient);
        }
        self.spend_time(who, Cost::Action);
        self.state.stirred = true;
        let kit = self.creature(who).healers_kit.filter(|_| aid != Aid::Rouse && self.has_a_kit(who));
        self.note(Event::Aided { who, target: patient, aid, kit: kit.is_some() });
        kit.into_iter().for_each(|kit| self.pools[who][kit].left -= 1);
        let (dc, hampered) = self.aid_difficulty(patient, aid);
        match aid {
            Aid::Rouse => self.help(who, patient),
            _ if kit.is_none() && !self.check(who, Skill::Medicine, dc, hampered) => {}
            Aid::Patch => self.stop_bleeding(patient),
            Aid::Stabilize => self.stabilize(patient),
        }
    }
}
