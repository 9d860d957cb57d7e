//! Whom a creature has in view, friend and foe.

use super::{
    context::{Context, Neighbour, Pins},
    healing_needs::Needs,
    missions, target_rules,
};
use crate::{
    combat::{
        plan::List,
        state::{
            Id, View,
            nearby::{self, SHORTLIST, Shortlist},
        },
        terms::{
            effects,
            opportunity::{self, Threat},
            sight,
        },
    },
    rules::Feature,
    scenario::Targeting,
};

/// Returns the least gap.
#[inline(always)]
fn fill(list: &mut Vec<Neighbour>, view: &View, actor: Id, ids: &[Id]) -> i32 {
    let (here, positions, on_grid, mut least) = (view.space(actor), &view.position, view.state.on_grid, i32::MAX);
    list.resize(ids.len(), Neighbour { id: actor, gap: 0 });
    for (each, &id) in list.iter_mut().zip(ids) {
        *each = Neighbour { id, gap: if on_grid { here.gap(positions[id].space()) } else { 0 } };
        least = least.min(each.gap);
    }
    least
}

/// The enemies worth weighing.
#[inline(always)]
pub fn foes<'s>(cx: &'s mut Context) -> &'s [Neighbour] {
    if !cx.known.has_foes {
        look_for_foes(cx, SHORTLIST);
    }
    &cx.scratch.foes
}

#[inline(never)]
pub fn look_for_foes(cx: &mut Context, most: usize) {
    let (view, actor) = (cx.view, cx.actor);
    cx.known.has_foes = true;
    cx.known.nearest_gap = match view.state.sole_enemy(view.side_id(actor)).map(|enemy| &enemy.lists[List::Up]) {
        Some(all) if all.len() <= most && !cx.side.finish_downed && view.presence[actor].present => {
            fill(&mut cx.scratch.foes, view, actor, all)
        }
        _ => {
            let some = foes_among_many(cx, most);
            fill(&mut cx.scratch.foes, view, actor, &some)
        }
    };
}

/// The nearest or a sample, and those that it has a special reason to mind.
#[inline(never)]
fn foes_among_many(cx: &mut Context, most: usize) -> Shortlist {
    let (view, actor, finishes) = (cx.view, cx.actor, cx.side.finish_downed);
    let is_a_foe = |other: Id| {
        (view.presence[other].is(List::Up) || (finishes && view.presence[other].is(List::Down)))
            && !view.allied(actor, other)
    };
    if !view.presence[actor].present
        || view.state.strength_against(view.side_id(actor)).standing as usize <= most / 2 && !nearby::is_large(view)
    {
        return nearby::foes(view, actor, most.max(nearby::FEW), 1);
    }
    let (mut foes, mut favourites) =
        (Shortlist::new(), Shortlist::from_iter(effects::source_of_feature(view, actor, Feature::Swallowed)));
    if view.state.on_grid {
        if cx.notes.sighted_by == Some(actor) && most <= SHORTLIST {
            foes.extend(cx.notes.sighted.iter().copied().filter(|&foe| is_a_foe(foe)));
        }
        if foes.is_empty() {
            let (when, far_foe) = cx.scratch.far_foes[actor.index()];
            let far_foe = Some(far_foe).filter(|_| when >= view.state.began);
            foes = nearby::foes(view, actor, most, far_foe.map_or(1, |foe| view.gap(actor, foe) - 2));
            if let ([only], Some(known)) = (&mut foes[..], far_foe)
                && is_a_foe(known)
                && view.gap(actor, known) < view.gap(actor, *only)
            {
                *only = known;
            }
            foes.first()
                .into_iter()
                .for_each(|&nearest| cx.scratch.far_foes[actor.index()] = (view.state.occasion, nearest));
            (cx.notes.sighted_by, cx.notes.sighted) = (Some(actor), foes.clone());
        }
    } else {
        foes = nearby::foes(view, actor, most, 1);
        favourites.extend(target_rules::top_ranked(view, actor, cx.side));
        favourites.extend(view.side_index(actor).focus.filter(|_| cx.side.targeting != Targeting::Random));
        favourites.extend(view.ties[actor].holders.iter().take(SHORTLIST).copied());
    }
    if view.state.has_aims {
        favourites.extend(missions::prizes(cx));
    }
    for other in favourites {
        foes.extend((is_a_foe(other) && !foes.contains(&other)).then_some(other));
    }
    foes
}

/// Its own side, itself last.
#[inline(always)]
pub fn friends<'s>(cx: &'s mut Context) -> &'s [Neighbour] {
    #[inline(never)]
    fn look(cx: &mut Context) {
        cx.known.has_friends = true;
        let (view, actor, friends) = (cx.view, cx.actor, &mut cx.scratch.friends);
        friends.clear();
        nearby::each_friend(view, actor, |id| friends.push(Neighbour { id, gap: view.gap(actor, id) }));
    }
    if !cx.known.has_friends {
        look(cx);
    }
    &cx.scratch.friends
}

/// All that is wrong with the actor and its friends.
#[inline(always)]
pub fn needs_of_friends(cx: &mut Context) -> Needs {
    #[inline(never)]
    fn look(view: &View, actor: Id) -> Needs {
        let mut all = Needs::default();
        nearby::each_friend(view, actor, |friend| all = all.and(Needs::of(view, friend)));
        all
    }
    *cx.known.needs.get_or_insert_with(|| look(cx.view, cx.actor))
}

/// A key that puts those who are standing first, and then the nearest.
#[inline(always)]
pub fn remoteness(view: &View, id: Id, foe: &Neighbour) -> u64 {
    u64::from(!view.presence[foe.id].standing) << 63
        | (foe.gap as u64) << 42
        | view.space(id).distance_squared(view.space(foe.id)) as u64
}

#[inline(always)]
pub fn nearest_foe(cx: &mut Context) -> Option<Id> {
    #[inline(never)]
    fn look(cx: &mut Context) -> Option<Id> {
        let (view, actor, mut nearest) = (cx.view, cx.actor, (u64::MAX, None));
        for foe in foes(cx) {
            // Most are ruled out by their gap alone.
            if (foe.gap as u64) << 42 <= nearest.0
                && let key = (remoteness(view, actor, foe), Some(foe.id))
                && key < nearest
                && sight::can_affect(view, actor, foe.id)
            {
                nearest = key;
            }
        }
        *cx.known.nearest_foe.insert(nearest.1)
    }
    cx.known.nearest_foe.unwrap_or_else(|| look(cx))
}

/// Whether any enemy that it has in view is so near.
#[inline(always)]
pub fn has_foe_within(cx: &mut Context, squares: i32) -> bool {
    !foes(cx).is_empty() && cx.known.nearest_gap <= squares
}

/// The enemies who have the actor within the reach of an opportunity attack.
#[inline(always)]
pub fn pinned_by(cx: &mut Context) -> Pins {
    #[inline(never)]
    fn look(cx: &mut Context) -> Pins {
        let (view, mut pins) = (cx.view, Pins { threat: 0.0, enemy: cx.actor });
        if has_foe_within(cx, view.plan.longest_reach) {
            for Threat { enemy, .. } in opportunity::threats(view, cx.actor, 0) {
                pins = Pins { threat: pins.threat + cx.profile(enemy).parting_blow.max(f32::EPSILON), enemy };
            }
        }
        *cx.known.pinned_by.insert(pins)
    }
    cx.known.pinned_by.unwrap_or_else(|| look(cx))
}

#[inline]
pub fn is_pinned(cx: &mut Context) -> bool {
    pinned_by(cx).threat > 0.0
}
