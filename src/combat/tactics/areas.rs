//! Where to put an area, and what it is worth there.

use smallvec::SmallVec;

use super::{
    context::{Aims, Context, Crowd, Rated},
    digest::Digest,
    neighbours, options,
    score::{self, weights},
    targets,
};
use crate::{
    combat::{
        field::{Aim, Space, each_aim, each_bit},
        state::{
            Id,
            nearby::{self, Among, IN_PLAY, LOOKOUT, Shortlist},
        },
        terms::{forecast::Strike, targeting},
    },
    scenario::{ActionId, Affects, Area, On},
};

/// How many creatures an area is tried on as the middle of its aim.
const MARKS: usize = 5;
/// How many creatures are weighed when aiming into a crowd.
const CROWD: usize = 48;

/// What it is worth to catch each of the crowd, for those that have been weighed.
struct Values {
    known: u64,
    each: [f32; 64],
}

impl Values {
    #[inline(always)]
    fn sum<'a>(&mut self, cx: &mut Context<'_, 'a>, strike: &Strike<'a>, bits: u64) -> f32 {
        if bits & !self.known != 0 {
            self.weigh(cx, strike, bits & !self.known);
        }
        each_bit(bits).fold(0.0, |sum, index| sum + self.each[index & 63])
    }

    #[inline(never)]
    fn weigh<'a>(&mut self, cx: &mut Context<'_, 'a>, strike: &Strike<'a>, bits: u64) {
        let key = score::key_of(cx, strike);
        for index in each_bit(bits) {
            self.each[index & 63] = value_of_catching(cx, strike, key, cx.scratch.crowd.ids[index]);
        }
        self.known |= bits;
    }

    /// The sum of those that are worth anything. They must have been weighed.
    fn gains(&self, bits: u64) -> f32 {
        each_bit(bits)
            .map(|index| self.each[index & 63])
            .fold(0.0, |sum, value| if value > 0.0 { sum + value } else { sum })
    }
}

#[inline(always)]
fn value_of_catching<'a>(cx: &mut Context<'_, 'a>, strike: &Strike<'a>, key: Digest, id: Id) -> f32 {
    let (view, on) = (cx.view, strike.action.on);
    if on == On::Enemy && targeting::is_charmed_by(view, cx.actor, id) {
        return f32::NEG_INFINITY;
    }
    // Any target at all is worth a little, so that a list's area is used even where it can do no good.
    let least = if view.allied(cx.actor, id) == (on == On::Ally) { f32::EPSILON } else { 0.0 };
    least + score::value(cx, strike, key, id, view.gap(cx.actor, id), i32::MAX)
}

/// Gathers those whom an area might catch: everyone, or in a large battle those around where it would go.
fn gather_crowd<'a>(cx: &mut Context<'_, 'a>, strike: &Strike<'a>, area: &Area) -> Option<()> {
    let (view, actor, is_large) = (cx.view, cx.actor, nearby::is_large(cx.view));
    if !std::mem::replace(&mut cx.known.has_crowd, true) {
        cx.scratch.best_aims.clear();
    } else if !is_large {
        return Some(());
    }
    let middle = if is_large && area.is_placed() && strike.action.on == On::Enemy {
        neighbours::nearest_foe(cx)?
    } else {
        actor
    };
    let Crowd { ids, spaces, friends, foes, absorbers } = &mut cx.scratch.crowd;
    ids.clear();
    if is_large {
        let radii = (2 * area.size).min(4)..=(2 * area.size).min(LOOKOUT);
        ids.extend(nearby::nearest(view, middle, (IN_PLAY, Among::Everyone), radii, (CROWD, CROWD), |_| true));
    } else {
        for side in view.state.sides_against(view.side_id(actor)).chain([view.side_index(actor)]) {
            IN_PLAY.into_iter().for_each(|list| ids.extend_from_slice(&side.lists[list]));
        }
    }
    spaces.clear();
    spaces.extend(ids.iter().map(|&id| view.space(id)));
    (*friends, *foes, *absorbers) = (0, 0, 0);
    for (index, &id) in ids.iter().enumerate() {
        *(if view.allied(actor, id) { &mut *friends } else { &mut *foes }) |= 1 << index;
        *absorbers |= u64::from(!view.modifiers[id].0.heals_from.is_empty()) << index;
    }
    cx.scratch.aims.clear();
    Some(())
}

/// What is known of an area from one space.
#[derive(Clone, Copy, Default)]
struct Aimed {
    /// The best aim and its value, unless none reaches a target or none could be worth enough.
    best: Option<(Aim, f32)>,
    /// The most that weaker dice could make of any aim.
    ceiling: f32,
}

#[inline(never)]
fn best_aim<'a>(
    cx: &mut Context<'_, 'a>,
    strike: &Strike<'a>,
    area: &Area,
    from: Space,
    values: &mut Values,
    bar: f32,
) -> Aimed {
    let (view, user, action) = (cx.view, cx.actor, strike.action);
    let reach = area.size + if area.is_placed() { action.farthest() } else { 0 };
    // Sets of the crowd, a bit for each.
    let Crowd { friends, foes, absorbers, .. } = cx.scratch.crowd;
    let meant = if action.on == On::Ally { friends } else { foes };
    let scan = |crowd: &mut Crowd, among: u64| {
        let (mut near, mut subjects) = (0u64, 0u64);
        for index in each_bit(among) {
            let (id, space) = (crowd.ids[index], &mut crowd.spaces[index]);
            *space = if id == user { from } else { *space };
            if from.gap(*space) <= reach {
                let is_struck = targeting::is_subject_to(view, user, strike.id, action, area, id)
                    && !targeting::could_spare(view, user, area, id);
                (near, subjects) = (near | 1 << index, subjects | u64::from(is_struck) << index);
            }
        }
        (near, subjects)
    };
    let (near, targets) = scan(&mut cx.scratch.crowd, meant | absorbers);
    values.sum(cx, strike, targets);
    // Nothing is gained by catching anyone else.
    let gains = values.gains(targets);
    if targets & meant == 0 || gains <= bar {
        return Aimed { best: None, ceiling: gains };
    }
    let others = (friends | foes) & !(meant | absorbers);
    let (also_near, bystanders) = scan(&mut cx.scratch.crowd, others);
    let (near, subjects) = (near | also_near, targets | bystanders);
    let is_marked =
        |&index: &usize| values.each[index & 63] > f32::EPSILON || view.hp[cx.scratch.crowd.ids[index]].current > 0;
    let marked = each_bit(targets & meant).filter(is_marked).fold(0, |bits, index| bits | 1 << index);
    let (aims, mut best, mut ceiling) =
        (find_aims(cx, area, action.range.map(|(_, long)| long), from, near, marked), None::<(Aim, f32)>, 0.0f32);
    // Aims that catch only targets come first. Bystanders are weighed only where they could tip the balance.
    for is_clean in [true, false] {
        for index in 0..cx.scratch.aims[aims].found.len() {
            let caught = cx.scratch.aims[aims].found[index].1 & subjects;
            if (caught & !targets == 0) == is_clean {
                let share = if caught.count_ones() > area.most.into() {
                    f32::from(area.most) / caught.count_ones() as f32
                } else {
                    1.0
                };
                let (gain, to_beat) =
                    (values.gains(caught & targets), best.map_or(f32::NEG_INFINITY, |(_, most)| most));
                ceiling = ceiling.max(gain);
                if gain > to_beat
                    && let value = share * values.sum(cx, strike, caught)
                    && value > to_beat
                {
                    best = Some((cx.scratch.aims[aims].found[index].0, value));
                }
            }
        }
    }
    Aimed { best, ceiling }
}

/// The place in the scratch of the aims at a few of the `marked`. Those behind walls will do only if there are no others.
fn find_aims(cx: &mut Context, area: &Area, range: Option<i32>, from: Space, near: u64, marked: u64) -> usize {
    let key = (Area { affects: Affects::All, most: 0, spare: 0, zone: None, ..*area }, range, from, marked);
    if let Some(known) = cx.scratch.aims.iter().position(|aims| aims.key == key) {
        return known;
    }
    let (grid, spaces) = (&cx.view.state.grid, &cx.scratch.crowd.spaces);
    let mut marks = SmallVec::<[Space; MARKS]>::new();
    for needs_a_line in [true, false] {
        let possible = each_bit(marked)
            .map(|index| spaces[index])
            .filter(|&space| !needs_a_line || grid.board.has_line(from, space));
        possible.take(if marks.is_empty() { MARKS } else { 0 }).for_each(|space| marks.push(space));
    }
    let found = &mut cx.scratch.aims.push_mut(Aims { key, found: SmallVec::new() }).found;
    each_aim(grid, area, from, range, &marks, |aim| {
        let caught = aim.catches(&grid.board, area, spaces, near);
        if caught & marked != 0 && found.iter().all(|&(_, other)| other != caught) {
            found.push((aim, caught));
        }
    });
    cx.scratch.aims.len() - 1
}

/// An area from where its user stands, or from nearer to the nearest enemy if that is better. If it could not be worth
/// more than `bar`, it may go unrated.
#[inline(never)]
pub fn rate<'a>(cx: &mut Context<'_, 'a>, strike: &Strike<'a>, area: &Area, squares: i32, bar: f32) -> Option<Rated> {
    let (view, actor, id, action) = (cx.view, cx.actor, strike.id, strike.action);
    let lasts = area.zone.map_or(1.0, |(rounds, _)| {
        1.0 + weights::A_LATER_ROUND * (cx.outlook().rounds_of(f32::from(rounds), action.concentration) - 1.0)
    });
    if !view.state.on_grid {
        let caught = targets::several(cx, id, area.gridless_catch(), None);
        let values: SmallVec<[f32; 16]> =
            caught.iter().map(|&each| lasts * score::value_from_here(cx, strike, each)).collect();
        let ceiling = values.iter().map(|value| value.max(0.0)).sum();
        return caught.first().map(|&target| Rated { ceiling, ..Rated::new(id, target, values.iter().sum(), 0) });
    }
    let reach = area.size + if area.is_placed() { action.farthest() } else { 0 };
    if action.on == On::Enemy && !neighbours::has_foe_within(cx, reach + squares) {
        return None;
    }
    gather_crowd(cx, strike, area)?;
    let mut values = Values { known: 0, each: [0.0; 64] };
    let here = best_aim(cx, strike, area, view.space(actor), &mut values, bar / lasts);
    cx.scratch.best_aims.extend(here.best.map(|(aim, _)| (id, aim)));
    let (mut best, mut ceiling) =
        (here.best.map(|(_, value)| Rated::new(id, actor, lasts * value, 0)), lasts * here.ceiling);
    if action.on == On::Enemy && squares > 0 && view.life(actor).is_up() {
        let mark = neighbours::nearest_foe(cx)?;
        let wanted = if area.is_placed() && action.range.is_some() { action.farthest() } else { (area.size + 1) / 2 };
        let (gap, within) = (view.gap(actor, mark), wanted.max(view.gap(actor, mark) - squares));
        if gap > within && !cx.notes.unreachable.contains(&mark) {
            let (from, lasts) =
                (view.space(actor).brought_within(within, view.space(mark)), lasts * weights::AIMED_BLIND);
            let to_beat = best.map_or(bar, |best| if cx.book.prunes { best.value.max(bar) } else { bar });
            let there = best_aim(cx, strike, area, from, &mut values, to_beat / lasts);
            ceiling = ceiling.max(lasts * there.ceiling);
            let there = there.best.map(|(_, value)| Rated::new(id, mark, lasts * value, within));
            best = there.filter(|there| best.is_none_or(|best| there.value > best.value)).or(best);
        }
    }
    // One that has been passed over still says what a lower slot could be worth.
    let passed_over = (bar > options::NO_BAR).then_some(Rated::new(id, actor, options::NO_BAR, 0));
    best.or(passed_over).map(|best| Rated { ceiling, ..best })
}

/// Keeps the aim that an area was rated with, for when it is put down.
pub fn remember_aim(cx: &mut Context, id: ActionId) {
    let found = cx.scratch.best_aims.iter().rfind(|(aimed, _)| *aimed == id).filter(|_| cx.known.has_crowd);
    cx.notes.aim = found.map(|&(_, aim)| (id, cx.view.state.moves, aim));
}

/// The best aim from where the actor stands.
pub fn choose_aim(cx: &mut Context, id: ActionId) -> Option<Aim> {
    let (view, here) = (cx.view, cx.view.space(cx.actor));
    if let Some((aimed, moves, aim)) = cx.notes.aim
        && (aimed, moves, aim.from) == (id, view.state.moves, here)
    {
        return Some(aim);
    }
    let strike = Strike::new(view, cx.actor, id);
    let area = strike.action.area.as_ref()?;
    gather_crowd(cx, &strike, area)?;
    let (aim, _) = best_aim(cx, &strike, area, here, &mut Values { known: 0, each: [0.0; 64] }, options::NO_BAR).best?;
    cx.notes.aim = Some((id, view.state.moves, aim));
    Some(aim)
}

pub fn keep_the_best(cx: &mut Context, id: ActionId, most: usize, caught: &mut Shortlist) {
    let strike = Strike::new(cx.view, cx.actor, id);
    let mut rated: Vec<_> = caught.iter().map(|&each| (score::value_from_here(cx, &strike, each), each)).collect();
    rated.sort_by(|a, b| b.0.total_cmp(&a.0));
    *caught = rated.into_iter().take(most).map(|(_, each)| each).collect();
}
