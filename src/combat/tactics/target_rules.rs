//! Without positions, `random`, `first` and `weakest` point at one enemy out of any number, with no shortlist.

use super::{context::Context, missions};
use crate::{
    combat::{
        plan::List,
        state::{Id, Ranking, SideIndex, View, nearby},
    },
    scenario::{Side, Targeting},
};

#[inline(always)]
pub fn point_at(cx: &mut Context) -> Option<Id> {
    match cx.targeting() {
        Targeting::Smart => None,
        _ if cx.view.state.has_aims
            && let Some(&prize) = missions::prizes(cx).first() =>
        {
            Some(prize)
        }
        Targeting::Random => match cx.view.state.sole_enemy(cx.view.side_id(cx.actor)) {
            Some(enemy) if !cx.side.finish_downed => {
                enemy.lists[List::Up].get(cx.lots.pick(enemy.lists[List::Up].len())).copied()
            }
            _ => any_of_several_lists(cx),
        },
        Targeting::First | Targeting::Weakest => top_ranked(cx.view, cx.actor, cx.side),
    }
}

/// The lists of everyone whom a creature would attack.
fn target_lists<'v>(view: &'v View, actor: Id, side: &Side) -> impl Iterator<Item = (&'v SideIndex, List)> + use<'v> {
    let lists = &nearby::IN_PLAY[..1 + usize::from(side.finish_downed)];
    view.state.sides_against(view.side_id(actor)).flat_map(move |index| lists.iter().map(move |&list| (index, list)))
}

#[inline(never)]
fn any_of_several_lists(cx: &mut Context) -> Option<Id> {
    let lists = || target_lists(cx.view, cx.actor, cx.side).map(|(index, list)| &index.lists[list]);
    let mut place = cx.lots.pick(lists().map(Vec::len).sum());
    lists().find_map(|list| {
        let found = list.get(place).copied();
        place = place.wrapping_sub(list.len());
        found
    })
}

/// The enemy that a side's `first` or `weakest` points at, if it goes by one of those.
#[inline(never)]
pub fn top_ranked(view: &View, actor: Id, side: &Side) -> Option<Id> {
    let rule = Some(side.targeting).filter(|rule| matches!(rule, Targeting::First | Targeting::Weakest))?;
    let tops = target_lists(view, actor, side).filter_map(|(index, list)| {
        match index.rankings.iter().find(|ranking| (ranking.targeting, ranking.list) == (rule, list)) {
            Some(ranking) => ranking.top(),
            None => index.lists[list].iter().map(|&id| Ranking::key(rule, id, view.hp[id].current)).min(),
        }
    });
    tops.min().map(|key| Id(key as u32))
}
