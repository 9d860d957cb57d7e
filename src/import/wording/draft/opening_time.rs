//! A time in an entry's opening, as in "it swells up for 1 minute". Only later sentences show what lasts so long.

use super::{Context, Draft, Meaning};
use crate::import::table::merge;

impl Draft {
    pub(super) fn keep_opening_time(&mut self, meaning: &Meaning) -> Option<()> {
        if !meaning.opening_time.is_null() {
            self.opening_time.is_null().then_some(())?;
            (self.opening_time, self.time_said) = (meaning.opening_time.clone(), Some(self.sentence.bytes.clone()));
        }
        if meaning.meanwhile {
            (!self.opening_time.is_null()).then_some(())?;
            self.time_said = None;
            merge(&mut self.sentence.will_last, self.opening_time.clone())?;
        }
        Some(())
    }

    /// If no effect has taken the time, it is that of an area that stays, or else it is unread.
    pub(super) fn settle_opening_time(&mut self, context: &Context) {
        let Some(said) = self.time_said.take() else { return };
        let has_zone = self.changes_terrain() || !self.aim["zone"].is_null();
        let meaning = Meaning { zone_lasts: self.opening_time.clone(), ..Meaning::default() };
        if !(has_zone && self.zone["rounds"].is_null() && self.describe_zone(&meaning, context).is_some()) {
            self.unread.push(said);
        }
    }
}
