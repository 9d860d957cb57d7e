//! Who is in the fight, and for which side, and the index that follows both.

use enumset::EnumSet;

use super::{Fight, placing, status};
use crate::{
    combat::{
        plan::List,
        state::{Allegiance, Id, Life, Ranking, nearby},
    },
    rules::Condition,
    scenario::{Battle, Ground, SideId, Targeting},
};

/// Between fights, nobody is on any list.
#[inline]
pub fn disband(fight: &mut Fight) {
    let (sides, state) = (fight.encounter.sides.len(), &mut *fight.view.state);
    state.sides.resize_with(sides, Default::default);
    state.sides.iter_mut().for_each(|side| side.clear());
    (state.listed, state.pair, state.hooks, state.aura_rolls) = Default::default();
}

pub fn open_index(fight: &mut Fight, battle: &Battle) {
    disband(fight);
    fight.state.pair = if let [one, other] = battle.sides[..] { Some((one.0 ^ other.0) as u8) } else { None };
    let encounter = fight.encounter;
    let heads: usize = battle.sides.iter().map(|&side| encounter[side].roster.len()).sum();
    let on_call = encounter.roster.len() - encounter.sides.iter().map(|side| side.roster.len()).sum::<usize>();
    // A small battle's combatants must fit a word of bits.
    (fight.state.is_a_crowd, fight.state.is_large) =
        (heads > nearby::FEW, heads > nearby::FEW || heads + on_call >= 64);
    if !nearby::is_large(fight) || !matches!(battle.ground, Ground::Gridless) {
        return;
    }
    for attackers in battle.sides.iter().map(|&side| &fight.view.encounter[side]) {
        let lists = &nearby::IN_PLAY[..1 + usize::from(attackers.finish_downed)];
        for &list in lists.iter().filter(|_| matches!(attackers.targeting, Targeting::First | Targeting::Weakest)) {
            for side in &mut fight.view.state.sides {
                if !side.rankings.iter().any(|each| (each.targeting, each.list) == (attackers.targeting, list)) {
                    side.rankings.push(Ranking::new(attackers.targeting, list));
                }
            }
        }
    }
}

/// Whether it keeps the side that it fights for in the fight, while it stands.
#[inline(always)]
fn holds_its_side(fight: &Fight, id: Id) -> bool {
    fight.identity[id].counts && fight.identity[id].side == fight.side_id(id)
}

#[inline(always)]
pub fn join(fight: &mut Fight, id: Id) {
    let hp = i64::from(fight.hp[id].current);
    let (side, is_newcomer) = (fight.side_id(id), fight.identity[id].side != fight.side_id(id));
    let index = &mut fight.state.sides[side.index()];
    index.strength.hp += hp;
    index.starting_hp += hp;
    index.newcomers += u32::from(is_newcomer);
    fight.presence[id].present = true;
    status::announce(fight, id);
    refile(fight, id);
}

/// Takes a combatant off the field and out of its side's index.
pub fn leave(fight: &mut Fight, id: Id) {
    let side = fight.side_id(id);
    fight.state.sides[side.index()].strength.hp -= i64::from(fight.hp[id].current);
    fight.presence[id].present = false;
    refile(fight, id);
}

/// Brings a combatant's entries up to date with its state.
#[inline(always)]
pub fn refile(fight: &mut Fight, id: Id) {
    let (presence, vitality, status) = (&fight.presence[id], &fight.vitality[id], &fight.status[id]);
    let lists = match vitality.life {
        _ if !presence.present => EnumSet::empty(),
        Life::Up => status.lists | List::Up,
        Life::Regenerating if !vitality.seared => status.lists | List::Up,
        Life::Regenerating | Life::Dying { .. } => status.lists | List::Down | List::Ailing,
        Life::Stable => status.lists | List::Down,
        Life::Dead => EnumSet::empty(),
    };
    let is_stupefied = || status.has(Condition::Petrified) || fight.intoxicated[id].blacked_out;
    let is_scenery = || fight.form[id].is_object && !fight.identity[id].counts;
    let standing = lists.contains(List::Up) && (status.able || !is_stupefied()) && !is_scenery();
    let has_changed = lists != presence.lists || standing != presence.standing;
    if has_changed {
        file(fight, id, lists, standing);
    }
    if fight.state.on_grid {
        placing::update_occupancy(fight, id, has_changed);
    }
}

#[inline(never)]
fn file(fight: &mut Fight, id: Id, lists: EnumSet<List>, standing: bool) {
    let (form, holds, side) = (fight.form[id], holds_its_side(fight, id), fight.side_id(id));
    let (was, view) = (fight.presence[id].lists, &mut fight.view);
    let (state, presence) = (&mut *view.state, &mut view.presence[id]);
    let (index, was_standing) = (&mut state.sides[side.index()], presence.standing);
    (presence.lists, presence.in_play, presence.standing) = (lists, !lists.is_empty(), standing);
    state.moves += 1;
    for list in lists - was {
        presence.places[list] = index.lists[list].len() as u32;
        index.lists[list].push(id);
        state.listed[list] += 1;
    }
    for list in was - lists {
        let place = view.presence[id].places[list];
        index.lists[list].swap_remove(place as usize);
        let moved = index.lists[list].get(place as usize).copied();
        moved.into_iter().for_each(|moved| view.presence[moved].places[list] = place);
        for ranking in index.rankings.iter_mut().filter(|ranking| ranking.list == list) {
            ranking.set(index.lists[list].len(), None);
            ranking.set(place as usize, moved.map(|moved| (moved, view.hp[moved].current)));
        }
        state.listed[list] -= 1;
    }
    if standing != was_standing {
        let change = if standing { 1 } else { -1 };
        index.strength.standing = index.strength.standing.wrapping_add_signed(change);
        index.strength.threat += change as f32 * form.threat;
        index.in_melee = index.in_melee.wrapping_add_signed(change * i32::from(form.in_melee));
        index.holding = index.holding.wrapping_add_signed(change * i32::from(holds));
        if index.holding + index.due == u32::from(standing) {
            state.count_contenders();
        }
    }
    track_hp(fight, id, 0);
}

/// Keeps a side's index in step with a change to one of its members' hit points.
#[inline(always)]
pub fn track_hp(fight: &mut Fight, id: Id, change: i32) {
    let (side, view) = (fight.side_id(id), &mut fight.view);
    let presence = &view.presence[id];
    if presence.present {
        let index = &mut view.state.sides[side.index()];
        index.strength.hp += i64::from(change);
        for ranking in index.rankings.iter_mut().filter(|ranking| presence.is(ranking.list)) {
            ranking.set(presence.places[ranking.list] as usize, Some((id, view.hp[id].current)));
        }
    }
}

/// Makes a change that the index and the grid know a combatant by, with no verdict on the moment between.
pub fn refile_around(fight: &mut Fight, id: Id, change: impl FnOnce(&mut Fight)) {
    let was_present = fight.presence[id].present;
    if was_present {
        leave(fight, id);
    }
    change(fight);
    if was_present {
        join(fight, id);
        let side = fight.side_id(id);
        fight.state.sides[side.index()].starting_hp -= i64::from(fight.hp[id].current);
        fight.state.count_contenders();
    }
}

/// A combatant fights for a side. On any but its own, it keeps neither in the fight.
pub fn change_sides(fight: &mut Fight, id: Id, side: SideId) {
    refile_around(fight, id, |fight| fight.allegiance[id] = Allegiance(side));
    fight.mark_progress();
}
