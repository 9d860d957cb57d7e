//! Words that are not understood, and what goes with them: an effect must not act without something that limits it.

use serde_json::Value;

use super::{
    Context, Draft, Event, Party,
    endings::TIMES,
    meaning::Against,
    scenery::Terms,
    signs::{Gap, Sign},
};
use crate::import::table::has_any;

impl Draft {
    pub(super) fn pass_over(&mut self, gap: &Gap, context: &Context) {
        self.is_void |= self.may_limit_all(gap);
        let is_bare_damage = !self.is_attack() && has_any(&self.action, &["damage"]);
        let may_be_its_save = gap.has(Sign::AllowsASave) || (gap.has(Sign::NamesASave) && is_bare_damage);
        // A later effect's limits are no concern of what came before it.
        let is_about_this = !self.has_lost_roll && !gap.has(Sign::CallsForARoll);
        if may_be_its_save && !self.has_lost_roll && self.saved.is_none() {
            self.forget_what_a_save_would_stop(context);
        }
        if is_about_this {
            self.drop_what_it_may_end(gap);
            self.drop_what_it_may_spare(gap);
        }
        self.limit_holds(gap);
        match gap.scenery {
            Some(Terms::Figurative) => self.figurative.push(gap.bytes.clone()),
            _ => self.unread.push(gap.bytes.clone()),
        }
        self.descriptive.extend((gap.scenery == Some(Terms::Descriptive)).then(|| gap.bytes.clone()));
        self.lose_threads(gap);
    }

    fn may_limit_all(&self, gap: &Gap) -> bool {
        let is_scenery = gap.scenery.is_some();
        let is_set_off = has_any(&self.action, &["trigger"]) && self.saved.is_none() && !self.sentence.is_sequel;
        gap.has(Sign::LimitsUse)
            || (gap.governs && !self.has_begun())
            || (gap.has(Sign::CallsForARoll) && !self.has_results())
            || (self.is_in_heading() && !gap.is_bracketed)
            // "It has Advantage on this and that while it rains."
            || (self.has_standing_results() && self.sentence.has_acted && (gap.governs || is_scenery || self.sentence.guard.is_some()))
            // In "each sworn ally near @ gains this", it is not the user who does.
            || (is_scenery && gap.has(Sign::SomeoneElse) && self.action["on"] == "self")
            // The words after "when it hits".
            || (is_set_off && gap.governs && !gap.has(Sign::CallsForARoll))
            // In "if it is hurt, it does something unread", the guard is also about the sentences to come.
            || (!is_scenery && self.sentence.guard.is_some() && !self.has_begun())
    }

    fn drop_what_it_may_end(&mut self, gap: &Gap) {
        let ends = gap.has(Sign::EndsAnEffect);
        if ends || (gap.has(Sign::GivesADuration) && self.sentence.made_effect) {
            self.drop_effects(self.first_to_repeat(), |effect| {
                !ends_anyway(effect) && (ends || !has_any(effect, &TIMES))
            });
        }
    }

    fn drop_what_it_may_spare(&mut self, gap: &Gap) {
        if !gap.has(Sign::SparesSomeone) {
            return;
        }
        let is_about_an_effect = gap.has(Sign::NamesAnEffect) && !gap.has(Sign::SparesFromAll);
        let may_spare_damage = has_any(&self.action, &["damage"]) && !is_about_an_effect;
        let may_spare_all = may_spare_damage || (self.effects.is_empty() && !gap.has(Sign::SparesOnlyAnEffect));
        self.is_void |= self.has_standing_results() || (may_spare_all && !self.is_attack());
        self.drop_effects(self.first_to_repeat(), |_| true);
    }

    /// An unread limit on how many it holds is taken to be one.
    fn limit_holds(&mut self, gap: &Gap) {
        if gap.has(Sign::CapsHolds) && self.hold_at_most(1).is_some() {
            self.assumed.push("it has room for only one inside it".into());
        } else if gap.has(Sign::CapsHolds) && self.effect_named("grappled").is_some() && self.most_grappled.is_none() {
            self.most_grappled = Some(1);
            self.assumed.push("it grapples one creature at a time".into());
        }
        if gap.has(Sign::TiesALimb) && self.grapple_only_one().is_some() {
            self.assumed.push("while it grapples one creature, it does this to no other".into());
        }
    }

    /// Remembers what later clauses may hang on, so that they are not read without it.
    fn lose_threads(&mut self, gap: &Gap) {
        let is_condition = gap.is_condition || (gap.follows_if && !self.sentence.has_acted);
        self.has_lost_thread |= std::mem::take(&mut self.sentence.awaits_result) || (is_condition && self.has_begun());
        let rolls = gap.has(Sign::CallsForARoll) || gap.has(Sign::RepeatsASave);
        self.has_lost_roll |= rolls && self.has_results();
        self.rolls_later &= !rolls;
        self.has_lost_target |= gap.has(Sign::BringsInAnother) && self.has_results();
        if gap.has(Sign::NamesUser) && gap.bytes.end == self.sentence.bytes.end {
            self.subject = Some(Party::User);
        } else if gap.is_about_target {
            self.subject = Some(Party::Target);
        }
        self.sentence.follows_result = self.has_results();
        self.sentence.guard.take_if(|_| gap.scenery.is_none());
        self.sentence.will_last = Value::Null;
    }

    fn forget_what_a_save_would_stop(&mut self, context: &Context) {
        let Some(first) = self.first_under(Against::Damage, &Value::Null) else { return };
        let earlier = [&self.history[..first], &[Event::Sentence(self.sentence.bytes.clone())]].concat();
        let said = self.history[..first].iter().rev().find_map(|event| match event {
            Event::Sentence(bytes) => Some(bytes.start..self.sentence.bytes.end),
            _ => None,
        });
        match self.replay(&earlier, context).filter(|_| self.is_attack()) {
            Some(earlier) => *self = Self { is_void: self.is_void, ..earlier },
            None => self.is_void = true,
        }
        self.unread.extend(said);
    }
}

/// Whether an effect ends soon, or in a way of its own.
fn ends_anyway(effect: &Value) -> bool {
    let is_brief = effect["until"].as_str().is_some_and(|until| until.contains("turn")) || effect["rounds"] == 1;
    is_brief || effect["condition"] == "prone" || has_any(effect, &["escape", "levels"])
}
