//! Getting out of a zone that would spoil a creature's turn, such as Silence or Darkness, before it acts.

use super::{
    context::Context,
    dangers, neighbours, paths,
    routes::{self, Goal},
    score,
};
use crate::{
    combat::{
        choice::Choice,
        field::Space,
        terms::{movement, zones},
    },
    scenario::FEET,
};

/// Walks to where it can speak and see, if its turn depends on that and the way costs less than the turn is worth.
#[inline(never)]
pub fn leave_what_hinders(cx: &mut Context) -> Option<Choice> {
    let (view, actor) = (cx.view, cx.actor);
    let (here, profile, mut hindrances) = (view.space(actor), cx.profile(actor), zones::near(view, actor));
    hindrances.retain(|kept| score::spoils_its_spells(view, cx.book, kept.lasting, actor));
    if !hindrances.iter().any(|kept| kept.covers(view, here)) {
        return None;
    }
    let is_clear = |space: Space| !hindrances.iter().any(|kept| kept.covers(view, space));
    let (foe, budget) =
        (neighbours::nearest_foe(cx).map(|foe| view.space(foe)), movement::feet_left(view, actor) / FEET);
    let is_found = routes::find(cx, &Goal { near: foe.as_slice(), within: profile.range, accepts: &is_clear }, budget)
        || routes::find(cx, &Goal { near: &[], within: 0, accepts: &is_clear }, budget);
    if !is_found || paths::parting_blows(cx) + dangers::along_the_way(cx) > view.form[actor].threat {
        cx.path.clear();
    }
    (!cx.path.is_empty()).then_some(Choice::Walk)
}
