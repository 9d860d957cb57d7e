//! Forecasts that have been worked out, kept for as long as the same again would be.
//!
//! A forecast follows from its action, its footing, the stat blocks and effects of its two parties, and the
//! [circumstances] that it asks about. Those are its key, so what is remembered never changes a choice.

use std::num::NonZero;

use super::{
    digest::Digest,
    digest_table::DigestTable,
    playbook::Playbook,
    score::{Details, Prospect},
};
use crate::combat::{
    state::{Asked, Circumstance, Id, View},
    terms::{
        Scene,
        attack::Footing,
        circumstances,
        forecast::{Possibility, Strike},
    },
};

/// With more than this many, all are forgotten.
const MOST_KEPT: usize = 30_000;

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

#[derive(Clone, Copy, Default)]
struct Entry {
    prospect: Prospect,
    /// In its place, a question whose answer leads on to another entry. They count from 1.
    question: Option<NonZero<u32>>,
}

#[derive(Default)]
pub struct Forecasts {
    entries: DigestTable<Entry>,
    questions: Vec<Question>,
    details: Details,
    outcomes: Vec<Possibility>,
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
        shot: impl FnOnce() -> Shot,
    ) -> (&Prospect, &Details) {
        let known = self.entries.find_at_once(key).filter(|&place| self.entries[place].question.is_none());
        let place = known.unwrap_or_else(|| self.follow(view, book, key, strike, &shot()));
        (&self.entries[place].prospect, &self.details)
    }

    #[inline(never)]
    fn follow<'a>(&mut self, view: &View<'a>, book: &Playbook, key: Digest, strike: &Strike<'a>, shot: &Shot) -> usize {
        let mut next = key;
        while let Some(place) = self.entries.find(next) {
            let Some(question) = self.entries[place].question else { return place };
            next = next.with(self.answer(view, question, [strike.user, shot.target], shot.approach).into());
        }
        self.work_out(view, book, key, strike, shot)
    }

    #[inline(always)]
    fn answer(&self, view: &View, question: NonZero<u32>, parties: [Id; 2], approach: i32) -> bool {
        let Question { ref circumstance, is_of_target, other_is_target, source } =
            self.questions[question.get() as usize - 1];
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
        shot: &Shot,
    ) -> usize {
        if self.entries.len() >= MOST_KEPT {
            *self = Self::default();
        }
        // A system of the user's own may have changed anything, so nothing is kept under its own key.
        if view.plan.is_extended() {
            (key, self.details) = (Digest::default().with(0), Details::default());
        }
        let scene = Scene { approach: shot.approach, ..strike.scene(shot.target, shot.gap) };
        self.outcomes.clear();
        let (prospect, asked) = view.trace.of(|| {
            strike.forecast(view, scene, shot.footing, &mut self.outcomes);
            Prospect::of(view, book, (strike.user, shot.target), &self.outcomes, &mut self.details)
        });
        for Asked { circumstance, user, other, source, answer } in
            asked.into_iter().filter(|_| !view.plan.is_extended())
        {
            if self.entries.find(key).is_none() {
                let (is_target, source) = (|id| id != strike.user, source.map(|id| view.place(id) as u32));
                self.questions.push(Question {
                    circumstance,
                    is_of_target: is_target(user),
                    other_is_target: other.map(is_target),
                    source,
                });
                self.entries
                    .insert(key, Entry { question: NonZero::new(self.questions.len() as u32), ..Entry::default() });
            }
            key = key.with(answer.into());
        }
        self.entries.insert(key, Entry { prospect, question: None })
    }
}
