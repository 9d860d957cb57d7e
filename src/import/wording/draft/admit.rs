//! Whether a clause makes sense where it stands, and what it leaves the next one to follow.

use super::{Context, Draft, Meaning, Outcome, Party, any_part};
use crate::import::{
    block::Section,
    table::{self, has_any, items},
};

impl Draft {
    /// Whether a clause fits what comes just before it.
    pub(super) fn may_follow(&self, meaning: &Meaning) -> bool {
        let is_misplaced = if self.sentence.follows_result { meaning.opens } else { meaning.closes };
        // An entry that opens with "it" is about its creature.
        let subject = meaning.subject.or(self.subject).unwrap_or(Party::User);
        !is_misplaced && meaning.about.is_none_or(|party| party == subject)
    }

    pub(super) fn admit(&mut self, meaning: &Meaning, context: &Context) -> Option<()> {
        self.may_follow(meaning).then_some(())?;
        let follows_result = self.sentence.follows_result;
        self.subject = meaning.back_to_user.then_some(Party::User).or(meaning.subject).or(self.subject);
        ((!meaning.in_heading || self.is_in_heading()) && (!meaning.hit || self.is_attack())).then_some(())?;
        (!meaning.confirms_repeat || self.is_repeated).then_some(())?;
        (!meaning.after_later_roll || (self.rolls_later && self.has_lost_roll)).then_some(())?;
        self.rolls_later |= meaning.rolls_later;
        self.has_lost_roll |= meaning.rolls_later;
        (!meaning.spares || self.sentence.outcome == Some(Outcome::Success)).then_some(())?;
        let saved = self.saved.as_ref().and_then(|place| self.action.pointer(place));
        (!meaning.spares_effect || saved.is_some_and(|part| !has_any(part, &["damage"]))).then_some(())?;
        // An action cannot turn from its foes to its friends.
        (meaning.action["on"] != "ally" || !has_any(&self.action, &["attack", "save", "damage"])).then_some(())?;
        (!meaning.before || !self.has_begun()).then_some(())?;
        meaning.needs.as_ref().is_none_or(|key| any_part(&self.action, &|part| has_any(part, &[key]))).then_some(())?;
        let depends = meaning.outcome.is_some() || meaning.is_result() || !meaning.lasts.is_null();
        (!(self.has_lost_roll && depends)).then_some(())?;
        (!(self.has_lost_target && (meaning.is_result() || !meaning.save.is_null()))).then_some(())?;
        if let Some(trigger) = meaning.action["trigger"].as_str().or(meaning.aim["trigger"].as_str()) {
            let is_chosen = matches!(context.passage.section, Section::Actions | Section::Legendary | Section::Lair);
            let may_fire =
                !is_chosen || trigger == "death" || (trigger == "hit" && context.passage.section == Section::Actions);
            (may_fire && !self.sentence.is_sequel && self.traits.is_empty()).then_some(())?;
        }
        (meaning.aim["zone"].is_null() || context.passage.section.is_chosen()).then_some(())?;
        (!(self.sentence.is_about_some && meaning.is_result())).then_some(())?;
        self.sentence.is_about_some |= !meaning.if_dropped.is_null()
            || meaning.wound["slay"] == true
            || has_any(&meaning.of_save, &["save_advantage", "save_disadvantage"]);
        // Under a guard or an outcome, its user would not always die.
        (!meaning.kills_user || (!self.sentence.is_anchored && !self.has_lost_thread)).then_some(())?;
        self.kills_user |= meaning.kills_user;
        self.strikes_user |= meaning.strikes_user;
        self.saves_itself |= meaning.saves_itself;
        // After a repeated save, "the save" may be that one.
        (!(meaning.unsimulated && has_any(&meaning.of_save, &["save_advantage"]) && self.is_repeated)).then_some(())?;
        self.is_fragile |= meaning.fragile;
        self.is_counted |= meaning.counted;
        self.hinders_attack |= meaning.hinders_attack;
        let has_aim = |keys| has_any(&meaning.aim, keys);
        self.sentence.names_targets |=
            has_aim(&["each", "one", "targets"]) && has_aim(&["within", "area", "radius", "in_area"]);
        self.most_grappled = self.most_grappled.or(meaning.most_grappled);
        self.delay = self.delay.or(meaning.delay);
        let qualifies = [&meaning.wound, &meaning.lasts, &meaning.escape].iter().any(|keys| !keys.is_null());
        self.sentence.follows_result = (meaning.acts() && (meaning.save.is_null() || meaning.is_result()))
            || qualifies
            || meaning.feeds_on.is_some()
            || !meaning.harm_on_repeat.is_null()
            || meaning.closes
            || (meaning.is_moved && follows_result)
            || !meaning.of_save.is_null();
        self.sentence.has_acted |= meaning.acts();
        self.has_hit |= meaning.hit;
        self.sentence.names_hit |= meaning.hit;
        let is_governed = self.sentence.is_anchored || self.sentence.names_hit || self.sentence.during.is_some();
        self.sentence.has_ungoverned_result |= meaning.is_result() && !meaning.is_damage() && !is_governed;
        if meaning.hit && self.is_copy {
            // The entry says for itself how the hit takes hold. Its further damage, such as a poison's, stays.
            let [.., riders] = ["inflict", "save", "rider"].map(|key| table::take(&mut self.action, key));
            let harms = items(&riders).iter().filter(|rider| !any_part(rider, &|part| has_any(part, &["inflict"])));
            harms.for_each(|rider| _ = table::push(&mut self.action, "rider", rider.clone()));
        }
        self.assumed.extend(meaning.assume.clone());
        // In "a buried creature", that is no second burial.
        meaning.coins.as_ref().is_none_or(|name| !self.coined.contains(name)).then_some(())?;
        self.coined.extend(meaning.coins.clone());
        Some(())
    }
}
