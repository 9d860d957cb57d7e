//! Judges wording that is not simulated: whether it matters in a fight, how much, and whom it favours.

use std::ops::Range;

use super::{
    Context, Reading,
    grammar::Chart,
    lexicon::Class,
    passage::Passage,
    tokens::{self, Token},
};
use crate::import::{
    block::Section,
    findings::{Findings, Missing},
};

/// Says what became of an entry that gives the creature nothing.
pub fn account_for(context: &Context, reading: &mut Reading) {
    let passage = context.passage;
    let has_numbers = has_numbers(&passage.tokens);
    let is_understood = reading.findings.is_complete();
    if reading.findings.says_something() && is_understood {
        return;
    }
    if refers_elsewhere(context) {
        // Nothing shows how much a rule matters that is not here.
        reading.whole.matters = true;
        reading.give_up();
    } else if !has_numbers && is_disguise(context) {
        reading.findings = Findings::default();
        reading
            .findings
            .assume(format!("{} does not come into play, as its forms have the same statistics", passage.name));
    } else if !is_idle(context) {
        if is_understood {
            reading.give_up();
        }
    } else if has_numbers {
        reading.whole.matters = false;
        reading.give_up();
    } else {
        reading.findings = Findings::default();
        reading.findings.leave_out(&passage.name);
    }
}

fn has_numbers(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| token.is_roll() || token.word == "dc")
}

/// Whether a whole entry is only description, senses, travel or what happens between fights.
fn is_idle(context: &Context) -> bool {
    let passage = context.passage;
    let sentences = &passage.sentences;
    let Some(mut charts) = sentences.iter().map(|it| Chart::of(it, context)).collect::<Option<Vec<_>>>() else {
        return false;
    };
    // An option's opening is that of its whole entry, and so does not show what it is for.
    if passage.section == Section::OtherActions || passage.parent.is_some() {
        return false;
    } else if passage.section == Section::Lore {
        return !charts.iter_mut().any(|chart| chart.has("rule-in-lore"));
    }
    let name = tokens::of(&passage.name);
    let remarks = tokens::of(&passage.title.unread.join(" "));
    if has_numbers(&name) || has_numbers(&remarks) {
        return false;
    }
    let words: Vec<&Token> = charts.iter_mut().flat_map(outside_idle_phrases).collect();
    let has = |class| words.iter().any(|token| token.is(class));
    let firm_words = sentences.iter().flatten().filter(|token| !token.is(Class::Soft)).count();
    // What an action is for shows in how it begins.
    let opening = sentences.first().and_then(|first| first.last()).map_or(0, |last| last.span.end);
    let is_topic = |token: &&Token| {
        token.is(Class::OutOfCombat) && (passage.section == Section::Traits || token.span.end <= opening)
    };
    let is_out_of_combat = words.iter().any(is_topic) || words.len() < firm_words;
    let is_description = passage.section == Section::Traits && !has(Class::Term) && !has(Class::Governs);
    // A name without text may be a rule that the source has cut in two.
    let is_only_a_name = sentences.is_empty() && name.iter().any(|token| token.is(Class::Fight));
    let sees_through_fog = charts.iter_mut().any(|chart| chart.has("pierces-fog"));
    !has(Class::Fight) && (is_out_of_combat || is_description) && !is_only_a_name && !sees_through_fog
}

/// Whether an entry is a change of shape that the creature may do without, and that leaves its statistics alone.
fn is_disguise(context: &Context) -> bool {
    let sentences = &context.passage.sentences;
    sentences.first().is_some_and(|first| says("changes-shape", first, context))
        && sentences.iter().any(|sentence| says("keeps-statistics", sentence, context))
        && !sentences.iter().any(|sentence| says("alters-defenses", sentence, context))
}

/// Whether an entry's rule is in another entry or another stat block.
fn refers_elsewhere(context: &Context) -> bool {
    let passage = context.passage;
    passage.section != Section::Lore && passage.sentences.iter().any(|it| says("cross-reference", it, context))
}

fn says(rule: &str, sentence: &[Token], context: &Context) -> bool {
    Chart::of(sentence, context).is_some_and(|mut chart| chart.has(rule))
}

/// The words of a sentence that are no part of an aside or an idle phrase.
fn outside_idle_phrases<'a>(chart: &mut Chart<'a>) -> Vec<&'a Token> {
    let (mut words, mut place) = (Vec::new(), 0);
    while !chart.is_end(place) {
        match chart.at("idle", place).first().filter(|(end, _)| *end > place) {
            Some((end, _)) => place = *end,
            None => {
                place = chart.firm(place) + 1;
                words.push(&chart.tokens[place - 1]);
            }
        }
    }
    words
}

/// Whether a sentence that no clause fits only adds colour to its entry.
pub fn is_colour(chart: &mut Chart, passage: &Passage) -> bool {
    let firm_words = chart.tokens.iter().filter(|token| !token.is(Class::Soft)).count();
    let words = outside_idle_phrases(chart);
    let has = |class| words.iter().any(|token| token.is(class));
    let is_about_someone = words.iter().any(|token| matches!(token.word.as_str(), "@" | "it"));
    let is_plain = !has(Class::Term) && !has(Class::Governs);
    let is_out_of_combat = has(Class::OutOfCombat) || words.len() < firm_words;
    !has(Class::Fight)
        && !chart.has("limits-it")
        && if passage.section == Section::Traits {
            is_plain || is_out_of_combat
        } else {
            is_plain && (!is_about_someone || is_out_of_combat)
        }
}

/// The note for some bytes of an entry that are not simulated.
pub fn missing(passage: &Passage, bytes: Range<usize>) -> Missing {
    let inside = |token: &&Token| bytes.contains(&token.span.start);
    let tokens: Vec<&Token> = passage.tokens.iter().filter(inside).collect();
    let words: Vec<&str> = tokens.iter().map(|token| token.word.as_str()).collect();
    let name = passage.name.to_lowercase();
    let flaws = ["weakness", "sensitiv", "susceptib", "aversion", "vulnerab", "fear of"];
    let is_flaw = passage.section == Section::Traits && flaws.iter().any(|flaw| name.contains(flaw));
    // In "creatures near @ can't regain hit points", it is not the subject.
    let is_subject =
        |start: usize| start == 0 || !matches!(words[start - 1], "of" | "near" | "to" | "by" | "from" | "see" | "hear");
    let hinders =
        is_flaw || (0..words.len()).any(|at| HINDRANCES.iter().any(|it| words[at..].starts_with(it)) && is_subject(at));

    let is_whole_action = bytes.len() == passage.text.len() && passage.section != Section::Traits;
    let is_weighty = tokens.iter().any(|token| token.is_roll() || token.is(Class::Weighty));
    let is_a_rule = tokens.iter().any(|token| token.is(Class::Fight));
    // A row such as `Damage Threshold 10` is its own name.
    let is_statistic = passage.text == passage.name && name.contains(char::is_numeric);
    Missing {
        entry: passage.label.clone(),
        text: passage.text[bytes].trim_start_matches([',', ';', ' ']).replace('\n', " "),
        // An action's limits are no loss once the action has gone too.
        hinders: hinders && !is_whole_action,
        matters: is_weighty || is_statistic || passage.is_multiattack() || (is_whole_action && is_a_rule),
    }
}

/// Words that work against the creature, so that it is stronger without them.
const HINDRANCES: &[&[&str]] = &[
    &["@", "cant", "take"],
    &["@", "cant", "use"],
    &["@", "cant", "make"],
    &["@", "cant", "regain"],
    &["@", "cant", "move"],
    &["@", "cant", "attack"],
    &["@", "have", "disadvantage"],
    &["@", "be", "destroyed"],
    &["@", "goe", "berserk"],
    &["@", "can", "have", "only"],
    &["@", "can", "have", "no", "more"],
    &["@", "take", "double"],
];
