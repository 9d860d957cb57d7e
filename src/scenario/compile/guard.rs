//! Parses guards such as `target large or smaller and not target undead`.

use std::ops::RangeInclusive;

use enumset::EnumSet;

use super::{
    Compiler,
    guard_scope::{Scope, Topic},
    squares,
};
use crate::{
    rules::{Condition, CreatureType, DamageGroup, DamageType, Size},
    scenario::{
        model::*,
        source::{Origin, Outcome},
        spec::At,
    },
    text::{Word, plain, quoted, unknown},
};

const MAX_LENGTH: usize = 500;

const ROLL_FACTS: [(&str, RollFact); 14] = [
    ("falling", RollFact::Falling),
    ("newly-bloodied", RollFact::Bloodies),
    ("on-a-hit", RollFact::Hit),
    ("melee-weapon", RollFact::MeleeWeapon),
    ("advantage", RollFact::Advantage),
    ("disadvantage", RollFact::Disadvantage),
    ("critical", RollFact::Critical),
    ("natural-20", RollFact::Twenty),
    ("melee", RollFact::Melee),
    ("ranged", RollFact::Ranged),
    ("attack", RollFact::Attack),
    ("weapon", RollFact::Weapon),
    ("spell", RollFact::Spell),
    ("magical", RollFact::Magical),
];

const STATES: [(&str, State); 23] = [
    ("in-running-water", State::InRunningWater),
    ("airborne", State::Airborne),
    ("teleports", State::Teleports),
    ("drained", State::Drained),
    ("brightly-lit", State::BrightlyLit),
    ("in-view", State::InView),
    ("sees-me", State::SeesMe),
    ("has-blindsight", State::Blindsight),
    ("has-truesight", State::Truesight),
    ("can-react", State::CanReact),
    ("can-teleport", State::CanTeleport),
    ("bloodied", State::Bloodied),
    ("hurt", State::Hurt),
    ("down", State::Down),
    ("dying", State::Dying),
    ("concentrating", State::Concentrating),
    ("engaged", State::Engaged),
    ("flanked", State::Flanked),
    ("moved", State::Moved),
    ("bespelled", State::Bespelled),
    ("me", State::Me),
    ("object", State::Object),
    ("source", State::Source),
];

/// Words of the guard language, which a misspelt effect name may have been meant as.
pub(super) fn keywords() -> impl Iterator<Item = &'static str> {
    let others = ["own-turn", "sunlight", "always", "has-fought", "has-bonus"];
    ROLL_FACTS
        .map(|(word, _)| word)
        .into_iter()
        .chain(STATES.map(|(word, _)| word))
        .chain(others)
        .chain(CreatureType::words())
}

impl Compiler<'_> {
    /// Reads a guard that will be judged where only what is in `scope` is known.
    pub(super) fn guard(&mut self, text: &Option<At<String>>, mut scope: Scope) -> Outcome<Option<Guard>> {
        let Some(text) = text else { return Ok(None) };
        text.origin.require(
            text.len() <= MAX_LENGTH,
            &format!("a guard is longer than the limit of {MAX_LENGTH} characters"),
        )?;
        let mut spaced = plain(text).replace('≤', "<=").replace('≥', ">=");
        for symbol in ["(", ")", "<", ">", "="] {
            spaced = spaced.replace(symbol, &format!(" {symbol} "));
        }
        let words: Vec<&str> =
            spaced.split_whitespace().filter(|word| !matches!(*word, "is" | "ft" | "ft." | "feet")).collect();
        let mut parser = Parser { words: &words, subject: Subject::User, origin: text.origin, compiler: self };
        let guard = parser.any()?;
        if let Some(word) = parser.words.first() {
            return Err(text.origin.problem(format!("expected `and` or `or` before {} in this guard", quoted(word))));
        }
        scope.extend(self.within_effect.map(|_| Topic::Source));
        match (topics(&guard) - scope).iter().next() {
            Some(unknowable) => Err(text.origin.problem(unknowable.refusal())),
            None => Ok(Some(guard)),
        }
    }
}

/// What a guard asks about.
pub(super) fn topics(guard: &Guard) -> Scope {
    let mut asked = Scope::empty();
    guard.each_clause(&mut |clause| asked |= Topic::of(clause));
    asked
}

struct Parser<'a, 'c> {
    words: &'a [&'a str],
    /// A clause without a subject keeps that of the clause before it.
    subject: Subject,
    origin: Origin,
    compiler: &'a mut Compiler<'c>,
}

impl<'a> Parser<'a, '_> {
    fn eat(&mut self, words: &[&str]) -> bool {
        let found = self.words.get(..words.len()) == Some(words);
        self.words = &self.words[if found { words.len() } else { 0 }..];
        found
    }

    /// Takes these words and the next, if `read` makes something of that one.
    fn eat_word<T>(&mut self, first: &[&'a str], read: fn(&str) -> Option<T>) -> Option<T> {
        let (next, rest) = self.words.strip_prefix(first)?.split_first()?;
        read(next).inspect(|_| self.words = rest)
    }

    fn word(&mut self) -> Outcome<&'a str> {
        let (first, rest) = self.words.split_first().ok_or_else(|| self.origin.problem("this guard ends too soon"))?;
        self.words = rest;
        Ok(first)
    }

    fn number(&mut self) -> Outcome<i32> {
        let word = self.word()?;
        let number = word.parse().ok().filter(|number| (0..=1_000_000).contains(number));
        number.ok_or_else(|| self.origin.problem(format!("expected a number in this guard, not {}", quoted(word))))
    }

    fn bounds(&mut self) -> Outcome<RangeInclusive<i32>> {
        let (less, more) = (self.eat(&["<"]), self.eat(&[">"]));
        let strict = i32::from(!self.eat(&["="]));
        let number = self.number()?;
        Ok(match (less, more) {
            (true, _) => 0..=number - strict,
            (_, true) => number + strict..=i32::MAX,
            _ => number..=number,
        })
    }

    fn joined(
        &mut self,
        by: &str,
        part: fn(&mut Self) -> Outcome<Guard>,
        join: fn(Vec<Guard>) -> Guard,
    ) -> Outcome<Guard> {
        let mut parts = vec![part(self)?];
        while self.eat(&[by]) {
            parts.push(part(self)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { join(parts) })
    }

    fn any(&mut self) -> Outcome<Guard> {
        self.joined("or", |parser| parser.joined("and", Self::clause, Guard::All), Guard::Any)
    }

    fn clause(&mut self) -> Outcome<Guard> {
        let word = self.word()?;
        let subjects =
            [("self", Subject::User), ("target", Subject::Target), ("ally", Subject::Ally), ("enemy", Subject::Enemy)];
        if let Some((_, subject)) = subjects.iter().find(|(name, _)| *name == word) {
            self.subject = *subject;
            return self.clause();
        }
        if let Some((_, fact)) = ROLL_FACTS.iter().find(|(name, _)| *name == word) {
            return Ok(Guard::Roll(*fact));
        }
        Ok(match word {
            "not" => Guard::Not(Box::new(self.clause()?)),
            "(" => {
                let inner = self.any()?;
                self.origin.require(self.eat(&[")"]), "this guard has no closing `)`")?;
                inner
            }
            "own-turn" => Guard::OwnTurn,
            "always" => Guard::All(Vec::new()),
            "has-fought" => Guard::Fought,
            "has-bonus" => Guard::HasBonus,
            "pool" if self.words.get(1).is_some_and(|next| ["<", ">", "="].contains(next)) => {
                Guard::Pool(self.tag()?, self.bounds()?)
            }
            "sunlight" => Guard::Sunlight,
            "charged" => Guard::Charged(squares(self.number()?)),
            "failed" if self.eat(&["by"]) => Guard::FailedBy(self.number()?),
            "round" => Guard::Round(self.bounds()?),
            "enemies" => Guard::Enemies(self.bounds()?),
            "using" => Guard::Using(self.tag()?),
            "used" => Guard::Used(self.tag()?),
            "damage" if self.has_a_word() => Guard::DamageOf(self.damage_types()?),
            "taken" => {
                Guard::Taken(if self.has_a_word() { self.damage_types()? } else { EnumSet::all() }, self.bounds()?)
            }
            "damage" => Guard::Damage(self.bounds()?),
            _ => Guard::Is(self.subject, self.state(word)?),
        })
    }

    fn has_a_word(&self) -> bool {
        self.words.first().is_some_and(|next| next.starts_with(char::is_alphabetic))
    }

    fn has_bounds(&self) -> bool {
        self.words.first().is_some_and(|next| ["<", ">", "="].contains(next))
    }

    fn damage_types(&mut self) -> Outcome<EnumSet<DamageType>> {
        let word = self.word()?;
        let group = word.parse::<DamageGroup>().map(|group| group.types);
        DamageType::from_word(word).map(Into::into).ok_or(()).or(group).map_err(|why| self.origin.problem(why))
    }

    fn tag(&mut self) -> Outcome<Tag> {
        let word = self.word()?;
        Ok(Tag(self.compiler.tags.refer(word, self.origin)))
    }

    fn effect(&mut self, word: &str) -> Outcome<EffectName> {
        if !word.starts_with(char::is_alphanumeric) {
            return Err(self.origin.problem(unknown("word in a guard", word, keywords())));
        }
        Ok(EffectName(self.compiler.effect_names.refer(word, self.origin)))
    }

    fn state(&mut self, word: &str) -> Outcome<State> {
        if word == "moved" && self.has_bounds() {
            return Ok(State::Walked(self.bounds()?));
        }
        if let Some((_, state)) = STATES.iter().find(|(name, _)| *name == word) {
            return Ok(state.clone());
        }
        if let Some(size) = Size::from_word(word) {
            let least = if self.eat(&["or", "smaller"]) { Size::Tiny } else { size };
            return Ok(State::Size(least..=if self.eat(&["or", "larger"]) { Size::Gargantuan } else { size }));
        }
        if let Some(creature_type) = CreatureType::from_word(word) {
            return Ok(State::Type(creature_type));
        }
        Ok(match word {
            "hp" => State::Hp(self.bounds()?),
            "temp-hp" | "temp_hp" => State::TempHp(self.bounds()?),
            "near" => {
                let (feet, word) = (self.number()?, self.word()?);
                State::Near(squares(feet), self.effect(word)?)
            }
            "dead-for" => State::DeadFor(self.bounds()?),
            "holding" => State::Holding(self.bounds()?),
            // Without what must follow them, these are names that a scenario may give its effects.
            "swallowing" if self.has_bounds() => State::Swallowing(self.bounds()?),
            "wields" if self.has_a_word() => State::Wields(self.tag()?),
            "headroom" if self.has_bounds() => State::Headroom(self.bounds()?),
            "in-area-of" => State::InArea(self.tag()?),
            "resists" if let Some(kind) = self.eat_word(&[], DamageType::from_word) => State::Resists(kind),
            "near-the-last" => State::NearTheLast(squares(self.number()?)),
            "within" => State::Within(squares(self.number()?)),
            "immune-to" => {
                let word = self.word()?;
                let unknown = || self.origin.problem(unknown("condition", word, Condition::words()));
                State::ImmuneTo(Condition::from_word(word).ok_or_else(unknown)?)
            }
            "inflicting" => {
                let word = self.word()?;
                State::Inflicting(self.effect(word)?)
            }
            _ if self.eat(&["by", "me"]) => State::HasFromUser(self.effect(word)?),
            _ if let Some(kind) = self.eat_word(&["by"], CreatureType::from_word) => {
                State::HasFromType(self.effect(word)?, kind)
            }
            _ => State::Has(self.effect(word)?),
        })
    }
}
