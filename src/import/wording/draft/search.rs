//! Finds the reading of each sentence that leaves the fewest words unread.

use std::{ops::Range, rc::Rc};

use serde::Deserialize;

use super::{Context, Draft, Event, Gap, Meaning, Party, scenery::Terms};
use crate::import::wording::{
    grammar::Chart,
    lexicon::Class,
    relevance,
    tokens::{self, Token},
};

/// How many readings are followed from each place in a sentence.
const BEAM: usize = 3;
/// Dice that are left unread count as so many words, since a reading that keeps the damage is worth more.
const WORDS_FOR_DICE: usize = 12;
/// Far past any real entry, this bounds the time that one takes. The rest is unread.
const MAX_SENTENCES: usize = 24;

/// A reading of the start of a sentence.
#[derive(Clone)]
struct Path {
    draft: Draft,
    /// Words unread, words passed over as scenery, and clauses. Less is better, in that order.
    cost: (usize, usize, usize),
    last: Last,
    /// Scenery has been passed over since the last "and", so what follows may be a part of it.
    is_adrift: bool,
    /// The most that a term in the scenery may mean, if it had any.
    terms: Option<Terms>,
    /// Each run of words that has been passed over as scenery.
    scenery: Vec<Range<usize>>,
}

/// What a path has just read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Last {
    /// The start, an "and", or a roll: anything may follow.
    Joint,
    Result,
    Target,
    /// An "and" straight after targets, which may bring in more of them.
    MoreTargets,
    User,
    Scenery,
    Gap,
    /// A condition, or anything else that the next words may be a part of.
    Unfinished,
    Other,
}

struct Search<'a> {
    chart: Chart<'a>,
    context: &'a Context<'a>,
    clauses: Vec<Option<Rc<[(usize, Rc<Meaning>)]>>>,
}

impl Draft {
    pub fn read(sentences: &[Vec<Token>], context: &Context) -> Self {
        let mut draft = Self::default();
        for (index, tokens) in sentences.iter().enumerate() {
            let Some(chart) = Chart::of(tokens, context).filter(|_| index < MAX_SENTENCES && !draft.is_void) else {
                draft.is_void = true;
                break;
            };
            draft.happen(Event::Sentence(tokens::span(tokens)), context);
            let mut search = Search { chart, context, clauses: vec![None; tokens.len()] };
            draft = match search.best(&draft, false) {
                Some(whole) => whole,
                None if relevance::is_colour(&mut search.chart, context.passage) => {
                    draft.doubt_scenery(&mut search.chart, std::slice::from_ref(&(0..tokens.len())));
                    draft
                }
                None => search.best(&draft, true).expect("a whole sentence can be left unread"),
            };
        }
        draft
    }
}

impl Search<'_> {
    fn best(&mut self, draft: &Draft, allows_gaps: bool) -> Option<Draft> {
        let length = self.chart.tokens.len();
        let mut paths: Vec<Vec<Path>> = vec![Vec::new(); length + 1];
        paths[0].push(Path {
            draft: draft.clone(),
            cost: (0, 0, 0),
            last: Last::Joint,
            is_adrift: false,
            terms: None,
            scenery: Vec::new(),
        });
        let mut finished = Vec::new();
        for place in 0..=length {
            let mut here = std::mem::take(&mut paths[place]);
            if self.chart.is_end(place) {
                finished.append(&mut here);
            }
            here.sort_by_key(|path| path.cost);
            // Words that look like a target may be only scenery, which always has a way on.
            let scenery = here.iter().skip(BEAM).find(|path| path.last == Last::Scenery);
            for path in here.iter().take(BEAM).chain(scenery) {
                for (end, meaning) in self.clauses(place).iter() {
                    paths[*end].extend(self.read_clause(path, meaning, place..*end));
                }
                let word = self.chart.firm(place);
                paths[word + 1].extend(self.pass_scenery(path, place, allows_gaps));
                if allows_gaps && self.may_break(path, place) {
                    for end in self.ends_of_gap(path, place) {
                        paths[end].push(self.leave_unread(path, place, end));
                    }
                }
            }
        }
        finished.sort_by_key(|path| path.cost);
        finished.into_iter().find_map(|Path { mut draft, mut terms, scenery, .. }| {
            // A limit needs no term of the game: "it has to drink first".
            if scenery.iter().any(|run| run.clone().any(|place| self.chart.fits("limits-it", place))) {
                terms = Some(Terms::Literal);
            }
            draft.doubt_scenery(&mut self.chart, &scenery);
            if let Some(terms) = terms {
                let gap = Gap::scenery(&mut self.chart, terms);
                draft.happen(Event::Gap(Rc::new(gap)), self.context);
            }
            draft.happen(Event::FullStop, self.context).map(|()| draft)
        })
    }

    fn clauses(&mut self, place: usize) -> Rc<[(usize, Rc<Meaning>)]> {
        let chart = &mut self.chart;
        let read = || {
            let meaning = |keys| Rc::new(Meaning::deserialize(keys).expect("a clause has the keys of a `Meaning`"));
            let matches = chart.at("clause", place);
            matches.iter().filter(|(end, _)| *end > place).map(|(end, keys)| (*end, meaning(&**keys))).collect()
        };
        self.clauses[place].get_or_insert_with(read).clone()
    }

    fn read_clause(&self, path: &Path, meaning: &Rc<Meaning>, places: Range<usize>) -> Option<Path> {
        let place = places.start;
        let is_adrift = path.is_adrift && !meaning.joins;
        // In "the dragon targets", that is no noun.
        let follows_scenery = matches!(path.last, Last::Scenery | Last::User);
        if (is_adrift && meaning.acts()) || (follows_scenery && meaning.bare) {
            return None;
        }
        // Guards add up, so a second set of targets would only narrow the first. Those who come later are apart.
        if path.last == Last::MoreTargets && meaning.aim["each"] == true && meaning.aim["zone"].is_null() {
            return None;
        }
        path.draft.may_follow(meaning).then_some(())?;
        let mut draft = path.draft.clone();
        draft.happen(Event::Clause(meaning.clone()), self.context)?;
        let is_roll = meaning.hit || !meaning.save.is_null() || (meaning.outcome.is_some() && meaning.guard.is_none());
        let tokens = self.chart.tokens;
        // In "when it is hit and the gribble is wet", the second subject is still a part of the condition.
        let adds_subject = place > 0 && tokens[place - 1].word == "and" && !meaning.acts();
        let may_go_on = (meaning.joins || meaning.bare || adds_subject) && tokens[place].word != ",";
        let last = match () {
            _ if meaning.unfinished || (may_go_on && path.last == Last::Unfinished) => Last::Unfinished,
            _ if meaning.joins && !meaning.acts() && !path.draft.has_begun() && path.last == Last::Target => {
                if tokens[place].word == "and" { Last::MoreTargets } else { Last::Other }
            }
            // In "a creature it is courting", the words after "it" still say which creature.
            _ if path.last == Last::Target && places.len() == 1 && matches!(&*tokens[place].word, "it" | "@") => {
                Last::Target
            }
            _ if draft.sentence.follows_result => Last::Result,
            _ if meaning.joins || is_roll => Last::Joint,
            _ if meaning.subject == Some(Party::Target) => Last::Target,
            _ if meaning.subject == Some(Party::User) => Last::User,
            _ => Last::Other,
        };
        let (mut unread, scenery, clauses) = path.cost;
        if meaning.unsimulated {
            let bytes = tokens::span(&tokens[self.chart.firm(place)..places.end]);
            draft.happen(Event::Unsimulated(bytes), self.context);
            unread += 1;
        }
        Some(Path {
            draft,
            cost: (unread, scenery, clauses + 1),
            last,
            is_adrift,
            terms: path.terms,
            scenery: path.scenery.clone(),
        })
    }

    /// Before anything happens, words that are no terms of the game only say what it looks like.
    fn pass_scenery(&mut self, path: &Path, from: usize, allows_terms: bool) -> Option<Path> {
        let place = self.chart.firm(from);
        let token = &self.chart.tokens[place];
        let is_term = token.is(Class::Term) || token.is(Class::Fight);
        let may_describe_target = path.last == Last::Target && !self.chart.fits("leaves-target", from);
        // As in "it flies 30 feet, trailing sparks". Only a save to come shows that this was no limit on the move.
        let follows_move =
            path.draft.has_only_moved() && (path.last != Last::Result || self.chart.fits("leaves-move", place));
        let is_scenery = (!path.draft.has_begun() || (follows_move && allows_terms))
            && (path.last != Last::Unfinished || self.chart.tokens[place - 1].word == ",")
            && path.last != Last::Gap
            && !token.is(Class::Governs)
            && !self.chart.fits("precondition", from)
            && (allows_terms || !is_term)
            && !may_describe_target;
        is_scenery.then_some(())?;
        let mut scenery = path.scenery.clone();
        let start = scenery.pop_if(|run| run.end == from).map_or(from, |run| run.start);
        scenery.push(start..place + 1);
        Some(Path {
            scenery,
            draft: path.draft.clone(),
            cost: (path.cost.0 + usize::from(is_term), path.cost.1 + 1, path.cost.2),
            last: Last::Scenery,
            is_adrift: true,
            terms: path.terms.max(match () {
                _ if !is_term => follows_move.then_some(Terms::Figurative),
                _ if self.chart.fits("figurative", place) => Some(Terms::Figurative),
                _ if self.chart.fits("descriptive", place) => Some(Terms::Descriptive),
                _ => Some(Terms::Literal),
            }),
        })
    }

    /// Whether what has been read stands without the words from here on.
    fn may_break(&mut self, path: &Path, place: usize) -> bool {
        // In "it dies and rises again if this drains it", the condition is on the death too.
        if path.draft.sentence.has_ungoverned_result && self.chart.fits("ends-on-a-condition", place) {
            return false;
        }
        let is_first_blow = path.draft.is_attack() && path.draft.effects.is_empty() && path.draft.part.is_empty();
        match path.last {
            Last::Joint => place == 0 || !self.chart.fits("continuation", place),
            Last::Result if self.chart.fits("proviso", place) => is_first_blow && self.chart.fits("or", place),
            Last::Result => is_first_blow || self.chart.fits("next-clause", place),
            Last::Unfinished if path.draft.sentence.follows_result => self.chart.fits("after-a-proviso", place),
            _ => path.draft.is_attack() && self.chart.tokens[place].word == "[",
        }
    }

    /// The end of the sentence, and each place where reading can go on.
    fn ends_of_gap(&mut self, path: &Path, start: usize) -> Vec<usize> {
        let tokens = self.chart.tokens;
        let mut ends = vec![tokens.len()];
        if tokens[start].word == "[" {
            ends.extend(tokens[start..].iter().position(|token| token.word == "]").map(|length| start + length + 1));
        }
        // What comes of a failed save is a list, each item of which stands without the others.
        let is_listed = path.draft.is_under_failure() && self.chart.fits("list-item", start);
        let mut is_predicate = is_listed || self.chart.fits("predicate-verb", start);
        let next = if is_listed { "next-item" } else { "next-predicate" };
        // In "its blood boils, dealing 7 fire damage", nothing that is lost could say when or to whom.
        let harm = self.chart.at("leads-to-harm", start);
        ends.extend(harm.iter().map(|(end, _)| *end).filter(|end| *end > self.chart.firm(start)));
        for (place, token) in tokens.iter().enumerate().skip(self.chart.firm(start) + 1) {
            if self.chart.fits("resumption", place) || (is_predicate && self.chart.fits(next, place)) {
                ends.push(place);
            }
            let governs = token.is(Class::Governs) && !self.chart.fits("ends-its-item", place);
            is_predicate &= !governs && !matches!(token.word.as_str(), "or" | "creature" | "each");
        }
        ends
    }

    fn leave_unread(&mut self, path: &Path, start: usize, end: usize) -> Path {
        let mut next = Path { last: Last::Gap, ..path.clone() };
        next.draft.happen(Event::Gap(Rc::new(Gap::new(&mut self.chart, start..end))), self.context);
        let words = self.chart.tokens[start..end].iter().filter(|token| !token.is(Class::Soft));
        next.cost.0 += words.map(|token| if token.is_roll() { WORDS_FOR_DICE } else { 1 }).sum::<usize>();
        next
    }
}
