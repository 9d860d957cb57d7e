//! An action under construction, as its entry is read clause by clause.

mod apply;
mod finish;

use serde_json::{Value, json};

use super::{
    Context, Reading,
    phrasebook::{self, Meaning},
    relevance,
};
use crate::import::table::has_any;

/// The keys by which an action or rider does something.
const RESULTS: &str = "damage inflict rider use heal temp_hp push pull kill drop cure move teleport disengage dodge \
                       parry absorb endure boost change_max_hp";
/// The keys by which an action has someone to do it to.
const AIMS: [&str; 7] = ["attack", "save", "area", "on", "trigger", "reach", "range"];
/// Far past any real entry. They bound the time that reading takes; the rest is listed as not understood.
const MAX_CLAUSES: usize = 120;
const MAX_SENTENCE_BYTES: usize = 600;

/// Places in the action are JSON pointers.
#[derive(Clone, Default)]
pub struct Draft {
    pub action: Value,
    creature: Value,
    modifiers: Value,
    options: Vec<Value>,
    assumed: Vec<String>,
    /// Where each sentence starts out, and where the clause at hand goes.
    base: String,
    part: String,
    /// The part that has the latest saving throw.
    saved: Option<String>,
    /// The effect that new effects will replace.
    worsening: Option<String>,
    /// Every effect so far, and how many of them came before the latest sentence that made one.
    effects: Vec<String>,
    settled: usize,
    /// The creature itself was named more recently than its target, so "it" is not the target.
    speaks_of_itself: bool,
    sentence: Sentence,
}

/// What holds only to the end of a sentence.
#[derive(Clone, Default)]
struct Sentence {
    made_effect: bool,
    /// It has begun to describe an action, or its last clause gave a result.
    is_active: bool,
    follows_result: bool,
    during: Option<String>,
    will_last: Value,
}

impl Draft {
    /// Reads sentences, and lists in `reading` every word that it could not use.
    pub fn read(sentences: &[String], context: &Context, reading: &mut Reading) -> Self {
        let mut draft = Self { action: json!({}), ..Self::default() };
        let mut budget = MAX_CLAUSES;
        for (index, sentence) in sentences.iter().enumerate() {
            let before = draft.clone();
            let Some(unread) = draft.read_sentence(sentence, context, &mut budget) else { continue };
            if relevance::is_colour(sentence, index, context.passage) {
                draft = before;
            } else if relevance::governs_what_follows(unread, sentences.get(index + 1), draft.action == json!({})) {
                let rest: Vec<&str> =
                    [unread].into_iter().chain(sentences[index + 1..].iter().map(String::as_str)).collect();
                reading.miss(&rest.join(". "), context);
                break;
            } else {
                reading.miss(unread, context);
                draft.speaks_of_itself |= unread.contains('@');
                // What later sentences say of "the effect" is about the one that was missed.
                draft.settled = if draft.sentence.made_effect { draft.settled } else { draft.effects.len() };
            }
        }
        draft
    }

    /// Returns the words from the first clause that is not wholly understood.
    fn read_sentence<'a>(&mut self, sentence: &'a str, context: &Context, budget: &mut usize) -> Option<&'a str> {
        (self.part, self.sentence) = (self.base.clone(), Sentence::default());
        let start = self.clone();
        let (mut rest, mut firm) = (sentence, (start.clone(), sentence));
        while (1..=MAX_SENTENCE_BYTES).contains(&rest.len()) && *budget > 0 {
            *budget -= 1;
            let step = phrasebook::clauses(rest, context).find_map(|(meaning, after)| {
                let (mut next, is_firm) = (self.clone(), meaning.firm);
                next.follow_subject(&rest[..rest.len() - after.len()], &meaning)?;
                next.apply(meaning, context).map(|()| (next, is_firm, after))
            });
            let Some((next, is_firm, after)) = step else { break };
            (*self, rest) = (next, after);
            // An effect must not be kept without a duration that is still to come.
            let awaits_end = self.has_endless_effect() && regex!(r"\b(until|for \d|unless)").is_match(rest);
            // Nor must damage be kept without its proviso.
            let awaits_proviso = self.sentence.follows_result
                && regex!(r"^(if|when|while|against|unless|to|for|per|every|at)\b").is_match(rest);
            if is_firm && !awaits_end && !awaits_proviso {
                firm = (self.clone(), rest);
            }
        }
        if rest.is_empty() && self.end_sentence().is_some() {
            return None;
        }
        let (kept, unread) = firm;
        *self = kept;
        if unread.is_empty() || self.end_sentence().is_none() {
            *self = start;
            return Some(sentence);
        }
        Some(unread)
    }

    /// Refuses to put on the target what is said of the creature itself.
    fn follow_subject(&mut self, words: &str, meaning: &Meaning) -> Option<()> {
        let names_itself = words.starts_with('@');
        let names_target =
            regex!(r"^(while|until|a |the |each )|(target|creature)\b|saving throw|hit:|failure").is_match(words);
        self.speaks_of_itself = !names_target && (names_itself || self.speaks_of_itself);
        let is_for_target = [&meaning.does, &meaning.effect, &meaning.modifier].iter().any(|keys| !keys.is_null())
            || !meaning.inflict.is_empty();
        (!(self.speaks_of_itself && is_for_target) || names_itself || self.action["on"] == "self").then_some(())
    }

    fn end_sentence(&mut self) -> Option<()> {
        match self.sentence.will_last.take() {
            Value::Null => (!self.has_stray_modifiers()).then_some(()),
            ending => self.sentence.made_effect.then(|| self.last(ending))?,
        }
    }
}

fn has_result(part: &Value) -> bool {
    has_any(part, &RESULTS.split(' ').collect::<Vec<_>>())
}
