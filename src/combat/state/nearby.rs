//! Who is near. In a large battle each answer is a bounded few, so that the cost of a turn is bounded too.

use std::ops::RangeInclusive;

use smallvec::SmallVec;

use super::{Id, View};
use crate::{
    combat::{field::Space, plan::List},
    scenario::SideId,
};

/// How many creatures a choice weighs. Among more, it weighs a sample or the nearest.
pub const SHORTLIST: usize = 16;
/// With this many combatants or fewer, looking at each is quicker than asking the grid's index.
pub const FEW: usize = 2 * SHORTLIST;
/// How many squares around itself a creature in a large battle looks.
pub const LOOKOUT: i32 = 40;
/// How many squares around itself it looks for friends.
const WITHIN_CALL: i32 = 6;
/// Among many watchers on a grid, only those within this many squares are heard.
const EARSHOT: i32 = 12;
const TURNS_TO_A_JUMP: u32 = 32;
pub const IN_PLAY: [List; 2] = [List::Up, List::Down];

pub type Shortlist = SmallVec<[Id; SHORTLIST]>;

/// Which sides a search is among.
#[derive(Clone, Copy, Debug)]
pub enum Among {
    Everyone,
    Side(SideId),
    EnemiesOf(SideId),
}

impl Among {
    #[inline(always)]
    fn includes(self, other: SideId) -> bool {
        match self {
            Self::Everyone => true,
            Self::Side(side) => side == other,
            Self::EnemiesOf(side) => side != other,
        }
    }
}

#[inline(always)]
pub fn is_large(view: &View) -> bool {
    view.state.is_large
}

/// Visits those within `radius` of a space, with the gap to each. It may pass over those who are on none of the `lists`.
#[inline(always)]
pub fn around<const N: usize>(
    view: &View,
    lists: [List; N],
    among: Among,
    space: Space,
    radius: i32,
    mut visit: impl FnMut(Id, i32),
) {
    if is_large(view) {
        return search_the_index(view, lists[..] == [List::Ailing], among, space, radius, &mut visit);
    }
    for (side, index) in (0..).map(SideId).zip(&view.state.sides) {
        if among.includes(side) {
            for list in lists {
                for &id in &index.lists[list] {
                    let theirs = view.space(id);
                    if space.is_within(&theirs, radius) {
                        visit(id, space.gap(theirs));
                    }
                }
            }
        }
    }
}

#[inline(never)]
fn search_the_index(
    view: &View,
    only_ailing: bool,
    among: Among,
    space: Space,
    radius: i32,
    visit: &mut impl FnMut(Id, i32),
) {
    for side in view.encounter.side_ids().filter(|&side| among.includes(side)) {
        view.state.grid.search(side, only_ailing, space, radius, view.plan.largest_span - 1, |place| {
            let (id, gap) = (view.at_place(place), space.gap(view.space(view.at_place(place))));
            if gap <= radius {
                visit(id, gap);
            }
        });
    }
}

/// Up to `most` of the nearest that `keep` accepts. The search widens through `radii` until it has `enough`.
pub fn nearest<const N: usize>(
    view: &View,
    id: Id,
    (lists, among): ([List; N], Among),
    radii: RangeInclusive<i32>,
    (enough, most): (usize, usize),
    keep: impl Fn(Id) -> bool,
) -> Shortlist {
    let (space, mut reach) = (view.space(id), *radii.start());
    // Equal distances fall by a key that differs from turn to turn, so that no direction is favoured.
    let lot = |other: Id| (view.place(other) as u32 ^ view.state.serial).wrapping_mul(0x9e37_79b9) >> 22;
    let key = |other: Id| {
        (space.distance_squared(view.space(other)) as u64) << 42 | u64::from(lot(other)) << 32 | u64::from(other.0)
    };
    let mut found = SmallVec::<[u64; 64]>::new();
    loop {
        around(view, lists, among, space, reach, |other, _| {
            if keep(other) {
                found.push(key(other));
            }
        });
        if found.len() >= enough || reach >= *radii.end() {
            break;
        }
        found.clear();
        reach = (reach + 1 + reach / 4).min(*radii.end());
    }
    if found.len() > most {
        found.select_nth_unstable(most);
        found.truncate(most);
    }
    found.sort_unstable();
    found.iter().map(|&key| Id(key as u32)).collect()
}

/// All of a short list, or a stretch of a long one, without drawing on the dice. The stretch slides along for some
/// turns before it jumps, so that most of those in it are still in the cache.
pub fn sample<'l>(view: &View, list: &'l [Id], most: usize) -> impl Iterator<Item = Id> + use<'l> {
    let (jumps, slid) = (view.state.serial / TURNS_TO_A_JUMP, view.state.serial % TURNS_TO_A_JUMP);
    let start = || (u64::from(jumps).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize + slid as usize;
    let (before, rest) = list.split_at(if list.len() > most { start() % list.len() } else { 0 });
    rest.iter().chain(before).take(most).copied()
}

/// The others on a list of any side, or in a crowd the nearest or a sample.
pub fn listed_near(view: &View, id: Id, list: List) -> Shortlist {
    let (mut listed, lists) = (Shortlist::new(), || view.state.sides.iter().map(|side| &side.lists[list]));
    if !view.presence[id].present {
        return listed;
    }
    if view.state.listed[list] as usize <= SHORTLIST {
        for &other in lists().flatten() {
            if other != id {
                listed.push(other);
            }
        }
    } else if view.state.on_grid && lists().any(|list| list.len() > SHORTLIST) {
        let is_listed = |other| other != id && view.presence[other].is(list);
        listed = nearest(view, id, ([list], Among::Everyone), 2..=EARSHOT, (SHORTLIST, SHORTLIST), is_listed);
    } else {
        listed.extend(lists().flat_map(|list| sample(view, list, SHORTLIST)).filter(|&other| other != id));
    }
    listed
}

/// The enemies whom a creature would attack: all of them, or in a large battle the nearest or a sample. A search for
/// the nearest starts `at_least` so far out.
pub fn foes(view: &View, id: Id, most: usize, at_least: i32) -> Shortlist {
    let (mut foes, side, finishes) = (Shortlist::new(), view.side_id(id), view.side(id).finish_downed);
    let lists = &IN_PLAY[..1 + usize::from(finishes)];
    let all = || view.state.sides_against(side).flat_map(|index| lists.iter().map(|&list| &index.lists[list][..]));
    if !view.presence[id].present {
        return foes;
    }
    if all().map(<[Id]>::len).sum::<usize>() <= most {
        all().for_each(|list| foes.extend_from_slice(list));
    } else if view.state.on_grid {
        let wanted = (1, if most > SHORTLIST { most } else { NEAREST });
        let is_listed = |other| finishes || view.presence[other].is(List::Up);
        foes = nearest(
            view,
            id,
            (IN_PLAY, Among::EnemiesOf(side)),
            at_least.clamp(1, LOOKOUT)..=LOOKOUT,
            wanted,
            is_listed,
        );
        if foes.is_empty() {
            foes.extend(all().flat_map(|list| sample(view, list, SHORTLIST)).min_by_key(|&other| view.gap(id, other)));
        }
    } else {
        all().for_each(|list| foes.extend(sample(view, list, most)));
    }
    foes
}

/// How many of its nearest enemies a creature in a large battle weighs.
const NEAREST: usize = 6;

/// Visits its own side, itself last: all of it with the dead, or in a large battle the ailing and the nearest.
#[inline(always)]
pub fn each_friend(view: &View, id: Id, mut visit: impl FnMut(Id)) {
    let (side, roster, is_present) = (view.side_id(id), &view.side(id).roster, view.presence[id].present);
    if roster.len() > FEW && is_present {
        friends_in_a_crowd(view, id).into_iter().filter(|&other| other != id).for_each(&mut visit);
        return visit(id);
    }
    for other in view.ids(roster.start..roster.end.min(roster.start + FEW)) {
        if other != id && view.presence[other].present == is_present && view.side_id(other) == side {
            visit(other);
        }
    }
    if is_present && view.side_index(id).newcomers > 0 {
        let in_play = IN_PLAY.into_iter().flat_map(|list| sample(view, &view.side_index(id).lists[list], FEW));
        in_play.filter(|&other| other != id && view.identity[other].side != side).for_each(&mut visit);
    }
    visit(id);
}

/// The same as a list.
pub fn friends(view: &View, id: Id) -> Shortlist {
    let mut friends = Shortlist::new();
    each_friend(view, id, |friend| friends.push(friend));
    friends
}

#[inline(never)]
fn friends_in_a_crowd(view: &View, id: Id) -> Shortlist {
    let (mut friends, is_well) = (ailing_friends(view, id), |other| !view.presence[other].is(List::Ailing));
    if view.state.on_grid {
        let among = (IN_PLAY, Among::Side(view.side_id(id)));
        friends.extend(nearest(view, id, among, 1..=WITHIN_CALL, (4, SHORTLIST / 2), is_well));
    } else {
        friends
            .extend(sample(view, &view.side_index(id).lists[List::Up], SHORTLIST / 2).filter(|&other| is_well(other)));
    }
    friends
}

/// The ailing of its side, itself among them: all of them, or in a large battle the nearest or a sample.
pub fn ailing_friends(view: &View, id: Id) -> Shortlist {
    let all = &view.side_index(id).lists[List::Ailing];
    if view.side(id).roster.len() <= FEW || all.is_empty() {
        return Shortlist::from_slice(all);
    }
    let mut some: Shortlist = if view.state.on_grid {
        nearest(
            view,
            id,
            ([List::Ailing], Among::Side(view.side_id(id))),
            WITHIN_CALL..=WITHIN_CALL,
            (0, SHORTLIST / 2),
            |_| true,
        )
    } else {
        sample(view, all, SHORTLIST / 2).collect()
    };
    if view.presence[id].is(List::Ailing) && !some.contains(&id) {
        some.push(id);
    }
    some
}
