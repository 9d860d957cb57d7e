//! Words that are not understood, and what goes with them: an effect must not act without something that limits it.

use std::ops::Range;

use serde_json::Value;

use super::{Context, Draft, Event, Party, holds::keep_grapple, meaning::Against};
use crate::import::{
    table::has_any,
    wording::{grammar::Chart, lexicon::Class},
};

/// How much the terms of the game in some scenery may mean.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Terms {
    /// They are figures of speech, as in "a wave of fear".
    Figurative,
    /// They name creatures or places, as in "a scent that most creatures love".
    Descriptive,
    #[default]
    Literal,
}

/// Unread words. Each flag is a rule of `unread.toml` that is found among them.
#[derive(Default)]
pub struct Gap {
    bytes: Range<usize>,
    /// The words were passed over on the way to a clause, whose subject may be among them.
    is_scenery: bool,
    terms: Terms,
    governs: bool,
    names_user: bool,
    names_another: bool,
    names_a_save: bool,
    is_about_target: bool,
    is_bracketed: bool,
    is_condition: bool,
    /// Their sentence opens with "if" or "when".
    follows_if: bool,
    limits_use: bool,
    spares_someone: bool,
    names_an_effect: bool,
    spares_only_an_effect: bool,
    allows_a_save: bool,
    ends_an_effect: bool,
    gives_a_duration: bool,
    calls_for_a_roll: bool,
    repeats_a_save: bool,
    brings_in_another: bool,
}

impl Gap {
    pub fn new(chart: &mut Chart, places: Range<usize>) -> Self {
        let tokens = &chart.tokens[places.clone()];
        let is_condition = chart.fits("conditional", places.start);
        let is_about_target = chart.fits("named-target", places.start);
        let (follows_if, kills_user) = (chart.fits("when", 0), chart.fits("kills-user", 0));
        let governs = governs(chart, places.clone());
        let mut finds = |rule| chart.finds(rule, places.clone());
        Self {
            bytes: tokens[0].span.start..tokens[tokens.len() - 1].span.end,
            is_scenery: false,
            terms: Terms::Literal,
            governs,
            names_user: tokens.iter().any(|token| token.word == "@"),
            is_bracketed: tokens[0].word == "[" && tokens[tokens.len() - 1].word == "]",
            is_condition,
            follows_if,
            is_about_target,
            names_another: finds("someone-else"),
            names_a_save: finds("names-a-save"),
            limits_use: kills_user || finds("limits-use"),
            spares_someone: finds("spares-someone"),
            names_an_effect: finds("names-an-effect") && !finds("spares-from-all"),
            spares_only_an_effect: finds("spares-only-an-effect"),
            allows_a_save: finds("allows-a-save"),
            ends_an_effect: finds("ends-an-effect"),
            gives_a_duration: finds("gives-a-duration"),
            calls_for_a_roll: finds("calls-for-a-roll"),
            repeats_a_save: finds("repeats-a-save"),
            brings_in_another: finds("brings-in-another"),
        }
    }

    /// A sentence that set the scene, and said more besides.
    pub fn scenery(chart: &mut Chart, terms: Terms) -> Self {
        let Self { bytes, names_another, limits_use, spares_someone, .. } = Self::new(chart, 0..chart.tokens.len());
        Self { bytes, is_scenery: true, terms, names_another, limits_use, spares_someone, ..Self::default() }
    }
}

impl Draft {
    pub(super) fn pass_over(&mut self, gap: &Gap, context: &Context) {
        let is_in_heading = self.is_attack() && !self.has_hit && !self.has_results();
        let is_opening = !self.has_begun() && gap.governs;
        // A later effect's limits are no concern of what came before it.
        let is_about_this = !self.has_lost_roll && !gap.calls_for_a_roll;
        self.is_void |= is_opening || gap.limits_use || (is_in_heading && !gap.is_bracketed);
        let may_be_its_save =
            gap.allows_a_save || (gap.names_a_save && !self.is_attack() && has_any(&self.action, &["damage"]));
        if may_be_its_save && !self.has_lost_roll && self.saved.is_none() {
            self.forget_what_a_save_would_stop(context);
        }
        let is_passive = !self.traits.is_empty() || !self.creature.is_null();
        if is_about_this && (gap.ends_an_effect || (gap.gives_a_duration && self.sentence.made_effect)) {
            let is_timed = |effect: &Value| has_any(effect, &["until", "rounds", "hours"]);
            self.drop_effects(|effect| !ends_anyway(effect) && (gap.ends_an_effect || !is_timed(effect)));
        }
        // In "it has Advantage on this and that while it rains", the last words may limit all of it.
        self.is_void |=
            is_passive && self.sentence.has_acted && (gap.governs || gap.is_scenery || self.sentence.guard.is_some());
        // In "each sworn ally near @ gains this", it is not the user who does.
        self.is_void |= gap.is_scenery && gap.names_another && self.action["on"] == "self";
        // The words after "when it hits" may limit all of it too.
        let is_set_off = has_any(&self.action, &["trigger"]) && self.saved.is_none() && !self.sentence.is_sequel;
        self.is_void |= is_set_off && gap.governs && !gap.calls_for_a_roll;
        if is_about_this && gap.spares_someone {
            let may_spare_damage = has_any(&self.action, &["damage"]) && !gap.names_an_effect;
            let may_spare_all = may_spare_damage || (self.effects.is_empty() && !gap.spares_only_an_effect);
            self.is_void |= is_passive || (may_spare_all && !self.is_attack());
            self.drop_effects(|_| true);
        }
        if gap.terms == Terms::Figurative { &mut self.figurative } else { &mut self.unread }.push(gap.bytes.clone());
        self.descriptive.extend((gap.terms == Terms::Descriptive).then(|| gap.bytes.clone()));
        let is_condition = gap.is_condition || (gap.follows_if && !self.sentence.has_acted);
        self.has_lost_thread |= is_condition && self.has_begun();
        let rolls = gap.calls_for_a_roll || gap.repeats_a_save;
        self.has_lost_roll |= rolls && self.has_results();
        self.rolls_later &= !rolls;
        self.has_lost_target |= gap.brings_in_another && self.has_results();
        self.is_void |= gap.calls_for_a_roll && !self.has_results();
        if gap.names_user && gap.bytes.end == self.sentence.bytes.end {
            self.subject = Some(Party::User);
        } else if gap.is_about_target {
            self.subject = Some(Party::Target);
        }
        self.sentence.follows_result = self.has_results();
        self.has_lost_thread |= std::mem::take(&mut self.sentence.awaits_result);
        if !gap.is_scenery {
            // In "if it is hurt, it does something unread", the guard is also about the sentences to come.
            self.is_void |= self.sentence.guard.take().is_some() && !self.has_begun();
        }
        self.sentence.will_last = Value::Null;
    }

    /// Once a save says for itself whom it reaches, creatures that were mentioned on the way to it are only scenery.
    pub(super) fn settle_descriptions(&mut self) {
        if self.sentence.names_targets && !self.has_begun() {
            self.unread.retain(|bytes| !self.descriptive.contains(bytes));
        }
    }

    /// Figures of speech only lead up to a save. Where none comes, they may have been the rule.
    pub(super) fn settle_figures(&mut self) {
        if !has_any(&self.action, &["save"]) {
            self.unread.append(&mut self.figurative);
        }
    }

    fn forget_what_a_save_would_stop(&mut self, context: &Context) {
        let Some(first) = self.first_under(Against::Damage, &Value::Null) else { return };
        let earlier = [&self.history[..first], &[Event::Sentence(self.sentence.bytes.clone())]].concat();
        let said = self.history[..first].iter().rev().find_map(|event| match event {
            Event::Sentence(bytes) => Some(bytes.start..self.sentence.bytes.end),
            _ => None,
        });
        match Self::replay(&earlier, context).filter(|_| self.is_attack()) {
            Some(earlier) => *self = Self { is_void: self.is_void, ..earlier },
            None => self.is_void = true,
        }
        self.unread.extend(said);
    }

    /// Drops the latest effects that fit.
    fn drop_effects(&mut self, fits: impl Fn(&Value) -> bool) {
        for effect in &self.effects[self.first_to_repeat()..] {
            if let Some(keys) = self.action.pointer_mut(&effect.place).filter(|keys| !keys.is_null() && fits(keys)) {
                let lost = keys.take();
                self.unread.extend(effect.said.clone());
                keep_grapple(&mut self.action, &effect.place, &lost);
            }
        }
    }
}

/// Whether some words may say when or to whom something happens.
fn governs(chart: &mut Chart, places: Range<usize>) -> bool {
    let mut place = places.start;
    while place < places.end {
        match chart.at("governs-nothing", place).first() {
            Some((end, _)) => place = *end,
            None if chart.tokens[place].is(Class::Governs) || chart.fits("precondition", place) => return true,
            None => place += 1,
        }
    }
    false
}

/// Whether an effect ends soon, or in a way of its own.
fn ends_anyway(effect: &Value) -> bool {
    let is_brief = effect["until"].as_str().is_some_and(|until| until.contains("turn")) || effect["rounds"] == 1;
    is_brief || effect["condition"] == "prone" || has_any(effect, &["escape", "levels"])
}
