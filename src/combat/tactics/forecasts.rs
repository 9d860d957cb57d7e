//! Forecasts that have been worked out, kept for as long as the same again would be.
//!
//! A forecast follows from its action, its footing, the stat blocks and effects of its two parties, and the
//! [circumstances] that it asks about. Those are its key, so what is remembered never changes a choice.

use std::{collections::HashMap, hash::BuildHasherDefault};

use super::{
    digest::Digest,
    playbook::Playbook,
    score::{Blows, Prospect},
};
use crate::combat::{
    state::{Asked, Circumstance, Id, View},
    terms::{Scene, attack::Footing, circumstances, forecast::Strike},
};

/// With more than this many, all are forgotten.
const MOST_KEPT: usize = 20_000;

/// Whom a strike is for, and from where.
#[derive(Clone, Copy)]
pub struct Shot {
    pub target: Id,
    pub gap: i32,
    /// The squares that its user closes in by first.
    pub approach: i32,
    pub footing: Footing,
}

/// A circumstance, with its parties known only as the user and the target.
struct Question {
    circumstance: Circumstance,
    is_of_target: bool,
    other_is_target: Option<bool>,
    source: Option<u32>,
}

#[derive(Clone, Copy)]
enum Entry {
    /// The answer to this question leads on to another entry.
    Ask(u32),
    Known(Recalled),
}

/// Most strikes are only blows, which are kept here to save a look elsewhere in memory.
#[derive(Clone, Copy)]
pub struct Recalled {
    pub blows: Blows,
    pub is_all: bool,
    place: u32,
}

#[derive(Default)]
pub struct Forecasts {
    entries: HashMap<Digest, Entry, BuildHasherDefault<Digest>>,
    questions: Vec<Question>,
    known: Vec<Prospect>,
}

impl Forecasts {
    /// The forecast of a strike with this key.
    #[inline(always)]
    pub fn get<'a>(
        &mut self,
        view: &View<'a>,
        book: &Playbook,
        key: Digest,
        strike: &Strike<'a>,
        shot: Shot,
    ) -> Recalled {
        match self.entries.get(&key) {
            Some(&Entry::Known(known)) => known,
            first => self.follow(view, book, (key, first.copied()), strike, shot),
        }
    }

    #[inline(always)]
    pub fn in_full(&self, recalled: &Recalled) -> &Prospect {
        &self.known[recalled.place as usize]
    }

    #[inline(never)]
    fn follow<'a>(
        &mut self,
        view: &View<'a>,
        book: &Playbook,
        (key, mut entry): (Digest, Option<Entry>),
        strike: &Strike<'a>,
        shot: Shot,
    ) -> Recalled {
        let mut next = key;
        loop {
            match entry {
                Some(Entry::Known(known)) => return known,
                Some(Entry::Ask(question)) => {
                    next = next.with(self.answer(view, question, [strike.user, shot.target], shot.approach).into())
                }
                None => return self.work_out(view, book, key, strike, shot),
            }
            entry = self.entries.get(&next).copied();
        }
    }

    #[inline(always)]
    fn answer(&self, view: &View, question: u32, parties: [Id; 2], approach: i32) -> bool {
        let Question { ref circumstance, is_of_target, other_is_target, source } = self.questions[question as usize];
        let party = |is_target: bool| parties[usize::from(is_target)];
        let scene = Scene {
            source: source.map(|place| view.at_place(place)),
            approach,
            ..Scene::between(party(is_of_target), other_is_target.map(party))
        };
        circumstances::answer(view, &scene, circumstance)
    }

    #[inline(never)]
    fn work_out<'a>(
        &mut self,
        view: &View<'a>,
        book: &Playbook,
        mut key: Digest,
        strike: &Strike<'a>,
        shot: Shot,
    ) -> Recalled {
        let (mut outcomes, scene) =
            (Vec::new(), Scene { approach: shot.approach, ..strike.scene(shot.target, shot.gap) });
        let (prospect, asked) = view.trace.of(|| {
            strike.forecast(view, scene, shot.footing, &mut outcomes);
            Prospect::of(view, book, strike.user, shot.target, &outcomes)
        });
        if self.known.len() >= MOST_KEPT {
            *self = Self::default();
        }
        let is_all = prospect.burdens.is_empty() && prospect.others.is_empty();
        let recalled = Recalled { blows: prospect.blows, is_all, place: self.known.len() as u32 };
        self.known.push(prospect);
        // A system of the user's own may have changed anything.
        if !view.plan.is_extended() {
            for Asked { circumstance, user, other, source, answer } in asked {
                self.entries.entry(key).or_insert_with(|| {
                    let (is_target, source) = (|id| id != strike.user, source.map(|id| view.place(id) as u32));
                    self.questions.push(Question {
                        circumstance,
                        is_of_target: is_target(user),
                        other_is_target: other.map(is_target),
                        source,
                    });
                    Entry::Ask(self.questions.len() as u32 - 1)
                });
                key = key.with(answer.into());
            }
            self.entries.insert(key, Entry::Known(recalled));
        }
        recalled
    }
}
