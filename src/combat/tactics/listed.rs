//! `listed` and `random` tactics, which weigh nothing.

use smallvec::SmallVec;

use super::{context::Context, options};
use crate::{combat::choice::Use, scenario::ActionId};

/// The next action down the actor's list that it can pay for and has a target for.
#[inline(always)]
pub fn next(cx: &mut Context) -> Option<Use> {
    let (view, actor) = (cx.view, cx.actor);
    let own = &view.stat_block(actor).choices;
    if std::mem::replace(&mut cx.notes.listed_as, view.form[actor].creature) != view.form[actor].creature {
        cx.notes.listed = 0;
    }
    loop {
        let place = usize::from(cx.notes.listed);
        let id = own.get(place).copied().or_else(|| options::granted(view, actor).get(place - own.len()).copied())?;
        cx.notes.listed += 1;
        if options::is_open(view, actor, id)
            && let Some(chosen) = options::until_committed(cx, |cx| options::rate(cx, id))
        {
            return Some(chosen);
        }
    }
}

/// Any action that it can take.
#[inline(never)]
pub fn any(cx: &mut Context) -> Option<Use> {
    let (view, actor) = (cx.view, cx.actor);
    let mut open: SmallVec<[ActionId; 32]> = options::all(view, actor)
        .filter(|&id| options::is_open(view, actor, id) && !view.encounter[id].only_moves())
        .collect();
    while !open.is_empty() {
        let id = open.swap_remove(cx.lots.pick(open.len()));
        if let Some(chosen) = options::until_committed(cx, |cx| options::rate(cx, id)) {
            return Some(chosen);
        }
    }
    None
}
