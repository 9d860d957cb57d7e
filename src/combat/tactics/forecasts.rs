//! Forecasts that have been worked out, kept for as long as the same again would be.
//!
//! A forecast follows from its action, its footing, the stat blocks and effects of its two parties, and the
//! [circumstances] that it asks about. Those are its key, so what is remembered never changes a choice.

use super::{
    digest::Digest,
    digest_table::DigestTable,
    playbook::Playbook,
    score::{Details, Prospect},
};
use crate::{
    combat::{
        state::{Asked, Circumstance, Id, View},
        terms::{
            Scene,
            attack::Footing,
            circumstances,
            forecast::{Possibility, Strike},
        },
    },
    rules::Cover,
    scenario::ActionId,
};

/// With more than this many, all are forgotten.
const MOST_KEPT: usize = 30_000;

/// Who strikes whom with what, and from where.
#[derive(Clone, Copy)]
pub struct Shot {
    /// The choice that it is weighed for.
    pub choice: u64,
    pub user: Id,
    pub action: ActionId,
    pub target: Id,
    pub gap: i32,
    /// The squares that its user closes in by first.
    pub approach: i32,
    pub footing: Footing,
    pub cover: Option<Cover>,
}

/// A circumstance, with its parties known only as the user and the target.
#[derive(PartialEq)]
struct Question {
    circumstance: Circumstance,
    is_of_target: bool,
    other_is_target: Option<bool>,
    source: Option<u32>,
}

impl Question {
    /// Whether its answer is the same against any target.
    fn is_of_the_user_alone(&self) -> bool {
        !self.is_of_target
            && matches!(
                self.circumstance,
                Circumstance::CanAnswer(_) | Circumstance::HasUsedRider(_) | Circumstance::SeesItsFear
            )
    }

    #[inline(never)]
    fn answer(&self, view: &View, shot: &Shot) -> bool {
        let party = |is_target: bool| if is_target { shot.target } else { shot.user };
        let scene = Scene {
            source: self.source.map(|place| view.at_place(place)),
            approach: shot.approach,
            ..Scene::between(party(self.is_of_target), self.other_is_target.map(party))
        };
        circumstances::answer(view, &scene, &self.circumstance)
    }
}

#[derive(Default)]
pub struct Forecasts {
    entries: DigestTable<Prospect>,
    /// Each with the choice for which it was last answered, if that holds for any target, and the answer.
    questions: Vec<(Question, u64, bool)>,
    pub details: Details,
    outcomes: Vec<Possibility>,
}

impl Forecasts {
    /// The forecast with this key, if there is one. It may hang on a question.
    #[inline(always)]
    pub fn at_hand(&self, key: Digest) -> Option<&Prospect> {
        self.entries.get(key)
    }

    /// The forecast of a shot with this key.
    #[inline(always)]
    pub fn get(&mut self, view: &View, book: &Playbook, key: Digest, shot: &Shot) -> (&Prospect, &Details) {
        let place = self.follow(view, book, key, shot);
        (&self.entries[place], &self.details)
    }

    #[inline(always)]
    fn follow(&mut self, view: &View, book: &Playbook, key: Digest, shot: &Shot) -> usize {
        let mut next = key;
        while let Some(place) = self.entries.find(next) {
            let Some(question) = self.entries[place].question() else { return place };
            let (question, answered_for, answer) = &mut self.questions[question];
            if *answered_for != shot.choice {
                *answer = question.answer(view, shot);
                *answered_for = if question.is_of_the_user_alone() { shot.choice } else { 0 };
            }
            next = next.with((*answer).into());
        }
        self.work_out(view, book, key, shot)
    }

    #[inline(never)]
    fn work_out(&mut self, view: &View, book: &Playbook, mut key: Digest, shot: &Shot) -> usize {
        let strike = Strike::new(view, shot.user, shot.action);
        if self.entries.len() >= MOST_KEPT {
            *self = Self::default();
        }
        // A system of the user's own may have changed anything, so nothing is kept under its own key.
        if view.plan.is_extended() {
            (key, self.details) = (Digest::default().with(0), Details::default());
        }
        let scene = Scene { approach: shot.approach, cover: shot.cover, ..strike.scene(shot.target, shot.gap) };
        self.outcomes.clear();
        let (prospect, asked) = view.trace.of(|| {
            strike.forecast(view, scene, shot.footing, &mut self.outcomes);
            Prospect::of(view, book, (shot.user, shot.target), &self.outcomes, &mut self.details)
        });
        for Asked { circumstance, user, other, source, answer } in
            asked.into_iter().filter(|_| !view.plan.is_extended())
        {
            if self.entries.find(key).is_none() {
                let (is_target, source) = (|id| id != strike.user, source.map(|id| view.place(id) as u32));
                let question = Question {
                    circumstance,
                    is_of_target: is_target(user),
                    other_is_target: other.map(is_target),
                    source,
                };
                let place =
                    self.questions.iter().position(|(known, ..)| *known == question).unwrap_or(self.questions.len());
                self.questions.extend((place == self.questions.len()).then_some((question, 0, false)));
                self.entries.insert(key, Prospect::hanging_on(place));
            }
            key = key.with(answer.into());
        }
        self.entries.insert(key, prospect)
    }
}
