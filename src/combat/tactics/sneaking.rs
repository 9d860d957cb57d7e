//! Hiding, and looking for those who have hidden.

use super::{
    context::Context,
    dangers, missions, neighbours, options, paths,
    routes::{self, Goal},
};
use crate::{
    combat::{
        choice::{Choice, Use},
        field::Space,
        plan::List,
        terms::{hiding, targeting},
    },
    rules::Condition,
    scenario::{ActionId, Cost},
};

/// Goes somewhere out of sight within so many squares of movement, if need be, and hides there with a spare action.
#[inline(never)]
pub fn hide(cx: &mut Context, budget: i32) -> Option<Choice> {
    let (view, actor, state) = (cx.view, cx.actor, &cx.view.state);
    let has_screens = state.is_murky || (state.on_grid && (state.grid.blocks_lines || state.grid.board.has_obstacles));
    if !has_screens || view.has(actor, Condition::Invisible) || !missions::is_patient(cx) {
        return None;
    }
    let is_spare = |&id: &ActionId| {
        let action = &view.encounter[id];
        action.hide
            && action.cost != Cost::Action
            && options::is_open(view, actor, id)
            && targeting::guard_allows(view, actor, id, action, actor)
    };
    let action = cx.profile(actor).footwork.iter().copied().find(is_spare)?;
    let is_unseen = |space: Space| hiding::watcher(view, actor, space).is_none();
    // One who fights in melee does not give up ground for it.
    let may_move = state.on_grid && !view.form[actor].in_melee && !cx.notes.holds_its_ground;
    let hides = is_unseen(view.space(actor))
        || (may_move
            && routes::find(cx, &Goal { near: &[], within: 0, accepts: &is_unseen }, budget)
            && !paths::provokes(cx)
            && dangers::along_the_way(cx) == 0.0);
    if !hides {
        cx.path.clear();
    }
    hides.then_some(Choice::Use(Use { action, target: None }))
}

/// Whether the actor has lost track of an enemy.
pub fn has_lost_someone(cx: &mut Context) -> bool {
    let (view, actor) = (cx.view, cx.actor);
    view.state.listed[List::Hiding] > 0
        && neighbours::foes(cx).iter().any(|foe| hiding::is_lost_to(view, actor, foe.id))
}
