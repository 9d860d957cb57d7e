//! The rules that pick an enemy without weighing anything. With no grid they point at one out of any number.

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
        Targeting::Nearest
            if let Some(enemy) = cx.view.budget[cx.actor]
                .hurt_by
                .filter(|&enemy| cx.view.presence[enemy].is(List::Up) && !cx.view.allied(cx.actor, enemy)) =>
        {
            Some(enemy)
        }
        Targeting::Random | Targeting::Nearest => match cx.view.state.sole_enemy(cx.view.side_id(cx.actor)) {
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

/// What `nearest` ranks by on a grid: whoever is in reach already, then the last to hurt it, then the distance.
pub fn remoteness(view: &View, actor: Id, foe: Id) -> (bool, bool, bool, i64) {
    let is_beyond_reach = view.gap(actor, foe) > i32::from(view.form[actor].reach).max(1);
    (
        !view.presence[foe].standing,
        is_beyond_reach,
        view.budget[actor].hurt_by != Some(foe),
        view.space(actor).distance_squared(view.space(foe)),
    )
}
