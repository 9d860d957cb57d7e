//! An entry under construction, as it is read clause by clause.

mod admit;
mod aim;
mod apply;
mod auras;
mod boons;
mod coined;
mod damage;
mod effects;
mod endings;
mod finish;
mod gaps;
mod hindered_attacks;
mod holds;
mod keys;
mod meaning;
mod opening_time;
mod own_saves;
mod parts;
mod pauses;
mod possession;
mod reorder;
mod repeated_hits;
mod sacrifice;
mod scenery;
mod search;
mod signs;
mod splitting;
mod throws;
mod tidy;
mod wounds;
mod zone;

use std::{ops::Range, rc::Rc};

use keys::{RESULTS, answers_a_blow, any_part, has_result, owner_of, touches_target};
use meaning::{Meaning, Outcome, Party};
use serde_json::Value;
use signs::Gap;

use super::context::Context;
use crate::import::{block::Section, table::has_any};

/// Places in the action are JSON pointers.
#[derive(Clone, Default)]
pub struct Draft {
    action: Value,
    aim: Value,
    zone: Value,
    /// The sentences that describe the zone.
    zone_said: Vec<Range<usize>>,
    /// A time that the opening gives, and its sentence for as long as nothing has taken it.
    opening_time: Value,
    time_said: Option<Range<usize>>,
    /// The trigger that stops the trait for a while.
    pause: Value,
    is_counted: bool,
    delay: Option<u64>,
    /// The attack as it was before a second way to use it was offered.
    usual: Option<Value>,
    /// The guard on the attacks whose second hit sets it off.
    second_hit: Option<String>,
    /// What comes of a thrown creature striking something.
    collision: Value,
    /// Words before its first save were unread, and may say whom it reaches.
    has_unread_opening: bool,
    kills_user: bool,
    saves_itself: bool,
    strikes_user: bool,
    is_fragile: bool,
    never_misses_held: bool,
    most_grappled: Option<u64>,
    hinders_attack: bool,
    creature: Value,
    /// Modifiers that the creature always has.
    traits: Vec<Value>,
    options: Vec<Value>,
    assumed: Vec<String>,
    /// Bytes of the text that were not understood, or that went with such.
    unread: Vec<Range<usize>>,
    /// Sentences that use terms of the game only as figures of speech.
    figurative: Vec<Range<usize>>,
    /// Those of `unread` that only mention creatures or places. A save that names its own targets needs none of them.
    descriptive: Vec<Range<usize>>,
    /// Sentences with words that were taken for description, and may be more.
    passed_over: Vec<Range<usize>>,
    /// Something that was not understood limits the whole entry.
    is_void: bool,
    /// What has been read, so that a clause which qualifies earlier ones can be put before them.
    history: Vec<Event>,
    /// Where each sentence starts out, and where the clause at hand goes.
    base: String,
    part: String,
    /// The part that has the latest saving throw.
    saved: Option<String>,
    /// The save has since been repeated, so that "on a failure" is about that.
    is_repeated: bool,
    /// The effect that new effects will replace.
    worsening: Option<String>,
    /// Every effect so far, and how many of them came before the latest sentence that made one.
    effects: Vec<Effect>,
    settled: usize,
    /// The names of those that the entry has made up.
    coined: Vec<String>,
    /// The effect whose duration later ones have copied. A repeated save ends it too.
    echoed: Option<usize>,
    subject: Option<Party>,
    has_hit: bool,
    /// It began as a copy of another attack.
    is_copy: bool,
    /// A sentence was lost on which the next may hang.
    has_lost_thread: bool,
    /// A roll was lost, to which any later outcome may belong.
    has_lost_roll: bool,
    /// That roll comes long after the fight.
    rolls_later: bool,
    /// Words were lost that name a second creature, whom any later result may be for.
    has_lost_target: bool,
    sentence: Sentence,
}

#[derive(Clone)]
enum Event {
    /// A sentence begins, over these bytes.
    Sentence(Range<usize>),
    Clause(Rc<Meaning>),
    Gap(Rc<Gap>),
    /// These bytes are a clause that is not simulated.
    Unsimulated(Range<usize>),
    /// The clauses after a guarded result go back to this part.
    Return(String),
    FullStop,
}

#[derive(Clone)]
struct Effect {
    place: String,
    /// The sentence that made it, and those that say what comes with it.
    said: Vec<Range<usize>>,
}

/// What holds only to the end of a sentence.
#[derive(Clone, Default)]
struct Sentence {
    bytes: Range<usize>,
    /// Something had happened before it began.
    is_sequel: bool,
    /// It has said how many it reaches, and where.
    names_targets: bool,
    made_effect: bool,
    follows_result: bool,
    /// It has said what its results depend on.
    is_anchored: bool,
    outcome: Option<Outcome>,
    /// A guard that came before anything happened, and whether something has since.
    guard: Option<String>,
    has_acted: bool,
    /// It has done more than damage, with no hit, save or guard of its own to depend on.
    has_ungoverned_result: bool,
    names_hit: bool,
    /// A later guard has nothing under it yet.
    awaits_result: bool,
    /// It has turned to some targets, such as those that drop, so that further results would not be for every target.
    is_about_some: bool,
    /// Its modifiers are for the allies within so many feet.
    aura: Option<u64>,
    during: Option<String>,
    will_last: Value,
}

impl Draft {
    fn happen(&mut self, event: Event, context: &Context) -> Option<()> {
        match &event {
            Event::Sentence(bytes) => {
                self.part = self.base.clone();
                self.sentence = Sentence { bytes: bytes.clone(), is_sequel: self.has_begun(), ..Sentence::default() };
            }
            Event::Clause(meaning) if meaning.comes_late() => return self.qualify_earlier(meaning, context),
            Event::Clause(meaning) => self.apply(meaning, context)?,
            Event::Gap(gap) => self.pass_over(gap, context),
            Event::Unsimulated(bytes) => self.unread.push(bytes.clone()),
            Event::Return(part) => (self.part, self.sentence.during) = (part.clone(), None),
            Event::FullStop => self.end_sentence(context)?,
        }
        self.history.push(event);
        Some(())
    }

    /// The draft as it would be after these events in place of its own.
    fn replay(&self, events: &[Event], context: &Context) -> Option<Self> {
        let mut draft = Self { passed_over: self.passed_over.clone(), ..Self::default() };
        events.iter().try_for_each(|event| draft.happen(event.clone(), context))?;
        Some(draft)
    }

    fn end_sentence(&mut self, context: &Context) -> Option<()> {
        let section = context.passage.section;
        // "If it holds nobody, it breathes in a cone" is about the whole action.
        if !self.has_begun() && (section.is_chosen() || (!self.aim.is_null() && section != Section::Traits)) {
            self.guard_whole_action()?;
        }
        // A guard that guards nothing would be lost on the next sentence.
        ((self.sentence.guard.is_none() || self.sentence.has_acted) && !self.sentence.awaits_result).then_some(())?;
        self.worsening = None;
        match self.sentence.will_last.take() {
            Value::Null => Some(()),
            ending => self.sentence.made_effect.then(|| self.end_latest(&ending))?,
        }
    }

    /// Whether it does, rolls or gives anything yet.
    fn has_begun(&self) -> bool {
        has_any(&self.action, &["attack", "save"]) || self.has_results()
    }

    /// Whether all that it does yet is to move its user, by choice.
    fn has_only_moved(&self) -> bool {
        has_any(&self.action, &["move", "teleport"])
            && !has_any(&self.action, &["attack", "save", "trigger"])
            && !touches_target(&self.action)
    }

    fn has_results(&self) -> bool {
        has_result(&self.action) || self.has_standing_results() || !self.options.is_empty()
    }

    /// Whether it gives the creature something that always holds.
    fn has_standing_results(&self) -> bool {
        !self.traits.is_empty() || !self.creature.is_null()
    }

    /// Whether it is between an attack's bonus and its hit.
    fn is_in_heading(&self) -> bool {
        self.is_attack() && !self.has_hit && !self.has_results()
    }

    /// Whether the sentence at hand has come to what a failed save brings.
    fn is_under_failure(&self) -> bool {
        self.saved.as_ref() == Some(&self.part) && self.sentence.is_anchored && !self.is_repeated
    }

    fn is_attack(&self) -> bool {
        has_any(&self.action, &["attack"])
    }
}
