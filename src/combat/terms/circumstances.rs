//! The one door through which the terms of a roll read anything but their two parties' stat blocks and effects.
//!
//! Tactics remember a forecast along with what it asked here, and reuse it while the answers are the same. A rule that
//! looks at anything else, such as a position, must be a [`Circumstance`] too.

use super::{Scene, effects, guard, save, sight, triggers};
use crate::{
    combat::state::{Asked, Circumstance, Id, View},
    rules::Condition,
    scenario::{Guard, State},
};

#[inline(never)]
pub fn ask(view: &View, scene: &Scene, circumstance: Circumstance) -> bool {
    let answer = answer(view, scene, &circumstance);
    if view.trace.is_on() {
        note(view, scene, circumstance, answer);
    }
    answer
}

#[inline(always)]
pub fn ask_clause(view: &View, scene: &Scene, clause: &Guard) -> bool {
    let answer = guard::clause_holds(view, clause, scene);
    if view.trace.is_on() && !guard::is_settled_by_the_parties(clause) {
        note(view, scene, Circumstance::Clause(clause.clone()), answer);
    }
    answer
}

#[cold]
fn note(view: &View, &Scene { user, other, source, .. }: &Scene, circumstance: Circumstance, answer: bool) {
    let source = source.filter(|_| matches!(circumstance, Circumstance::Clause(Guard::Is(_, State::Source))));
    view.trace.note(Asked { circumstance, user, other, source, answer });
}

#[inline(always)]
pub fn answer(view: &View, scene: &Scene, circumstance: &Circumstance) -> bool {
    let who = scene.user;
    match *circumstance {
        Circumstance::Clause(ref clause) => guard::clause_holds(view, clause, scene),
        Circumstance::SeesItsFear => sight::sees_its_fear(view, who),
        Circumstance::Senses => sight::senses(view, who, scene.target()),
        Circumstance::IsGrappledByOther => {
            effects::sources_of(view, who, Condition::Grappled).any(|by| by == scene.other)
        }
        Circumstance::IsInured(note) => {
            view.effects[who].iter().any(|effect| (effect.infliction, effect.source) == (note, scene.other))
        }
        Circumstance::HasUsedRider(rider) => view.state.used_riders.contains(&(who, rider)),
        Circumstance::CanAnswer(id) => triggers::can_answer(view, who, id),
        Circumstance::CanResist => save::legendary_resistance(view, who).is_some(),
        Circumstance::CouldFall => {
            view.state.on_grid && (view.is_aloft(who) || view.board().has_heights || view.board().has_hazards)
        }
    }
}

/// Whether one party to a roll would see the other if no wall stood between them.
#[inline(always)]
pub fn sees(view: &View, viewer: Id, seen: Id) -> bool {
    #[inline(never)]
    fn senses(view: &View, viewer: Id, seen: Id) -> bool {
        ask(view, &Scene::between(viewer, Some(seen)), Circumstance::Senses)
    }
    sight::is_plain_to(view, viewer, seen) || senses(view, viewer, seen)
}
