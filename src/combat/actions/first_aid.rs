//! Stabilizing, patching up, rousing, and breaking free.

use crate::{
    combat::{Aid, Effect, Event, Fight, Id, Life},
    rules::{Condition, Skill},
    scenario::{Cost, Cue},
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
            Aid::Rouse => self.cue(patient, Cue::Help, None),
            _ if kit.is_none() && !self.check(who, Skill::Medicine, dc, hampered) => {}
            Aid::Patch => self.stop_bleeding(patient),
            Aid::Stabilize => self.stabilize(patient),
        }
    }

    /// The skill and DC with which a creature could break free of an effect.
    pub(in crate::combat) fn way_out(&self, who: Id, effect: &Effect) -> Option<(Skill, i32)> {
        let (dc, skill) = self.encounter[effect.infliction].escape?;
        let skills = &self.creature(who).skills;
        let better =
            if skills[Skill::Acrobatics] > skills[Skill::Athletics] { Skill::Acrobatics } else { Skill::Athletics };
        Some((skill.unwrap_or(better), dc))
    }

    pub(in crate::combat) fn struggle(&mut self, who: Id, effect: Effect) {
        let Some((skill, dc)) = self.way_out(who, &effect) else { return };
        self.spend_time(who, Cost::Action);
        self.note(Event::Struggled { who, effect: self.encounter[effect.infliction].name });
        if dc == 0 || self.check(who, skill, dc, false) {
            self.end_effects(who, |other, _| (other.infliction, other.source) == (effect.infliction, effect.source));
        }
    }
}
