//! Where to put an area, and what it is worth there.

use smallvec::SmallVec;

use super::{
    action_profile::ActionProfile,
    aims,
    context::{Context, Neighbour, Rated},
    exposure, neighbours, options, routes, score, targets,
};
use crate::{
    combat::{
        field::{Aim, Space, each_bit},
        state::{
            Id, Life, View,
            nearby::{self, Among, IN_PLAY, LOOKOUT, Shortlist},
        },
        terms::{hiding, odds, targeting},
    },
    scenario::{Action, ActionId, Area, Lasting, On},
};

/// How many creatures are weighed when aiming into a crowd.
const CROWD: usize = 48;

/// An action with an area.
struct Cast<'c> {
    profile: &'c ActionProfile,
    action: &'c Action,
    area: &'c Area,
}

impl<'c> Cast<'c> {
    #[inline(always)]
    fn new(view: &View<'c>, profile: &'c ActionProfile) -> Option<Self> {
        let action = &view.encounter[profile.id];
        Some(Self { profile, action, area: action.area.as_ref()? })
    }
}

/// What is known of one area's effect on each of the crowd.
struct Values {
    /// Those that have been asked about, and those of them that it would strike if they were inside.
    asked: u64,
    subjects: u64,
    /// Those that have been weighed, and what it is worth to catch each.
    weighed: u64,
    each: [f32; 64],
}

impl Values {
    /// Of those in the clear, it is enough to ask about one foe, one friend and the actor.
    #[inline(always)]
    fn new(cx: &Context, cast: &Cast) -> Self {
        let (view, crowd, area) = (cx.view, &cx.scratch.crowd, cast.area);
        let is_choosy = cast.profile.is_guarded || area.count > 1 || (area.height.is_some() && view.state.is_vertical);
        let asked = if is_choosy { 0 } else { crowd.in_the_clear };
        let is_struck = |kind: &u64| {
            let one = crowd.members.get(kind.trailing_zeros() as usize);
            one.is_some_and(|one| {
                targeting::is_affected(view, cx.actor, area, one.id)
                    && !targeting::could_spare(view, cx.actor, area, one.id)
            })
        };
        let struck = [crowd.foes, crowd.friends & !crowd.actor, crowd.actor].into_iter().filter(is_struck);
        Self { asked, subjects: asked & struck.fold(0, |all, kind| all | kind), weighed: 0, each: [0.0; 64] }
    }

    /// Which of some of the crowd it would strike.
    #[inline(always)]
    fn subjects_among(&mut self, cx: &Context, cast: &Cast, bits: u64) -> u64 {
        for index in each_bit(bits & !self.asked) {
            let id = cx.scratch.crowd.members[index].id;
            let is_struck = targeting::is_subject_to(cx.view, cx.actor, cast.profile.id, cast.action, cast.area, id)
                && !targeting::could_spare(cx.view, cx.actor, cast.area, id);
            self.subjects |= u64::from(is_struck) << index;
        }
        self.asked |= bits;
        bits & self.subjects
    }

    #[inline(always)]
    fn weigh(&mut self, cx: &mut Context, cast: &Cast, bits: u64) {
        if bits & !self.weighed != 0 {
            self.weigh_anew(cx, cast, bits & !self.weighed);
        }
    }

    #[inline(never)]
    fn weigh_anew(&mut self, cx: &mut Context, cast: &Cast, bits: u64) {
        let (view, actor, on, key) = (cx.view, cx.actor, cast.action.on, score::key_of(cx, cast.profile));
        let meant = if on == On::Ally { cx.scratch.crowd.friends } else { cx.scratch.crowd.foes };
        for index in each_bit(bits) {
            let other = cx.scratch.crowd.members[index];
            let value = score::value_if(cx, cast.profile, key, other, (i32::MAX, None), |known| {
                known.is_in_the_clear || on != On::Enemy || !targeting::is_charmed_by(view, actor, other.id)
            });
            let value = value.map(|value| {
                cast.area.zone.as_ref().map_or(value, |zone| score::value_inside(cx, cast.action, zone, other, value))
            });
            // Any target at all is worth a little, so that a list's area is used even where it can do no good.
            let least = if meant >> index & 1 == 1 { f32::EPSILON } else { 0.0 };
            let most = if (meant | cx.scratch.crowd.absorbers) >> index & 1 == 1 { f32::INFINITY } else { 0.0 };
            self.each[index & 63] = value.map_or(f32::NEG_INFINITY, |value| odds::least(least + value, most));
        }
        self.weighed |= bits;
    }

    /// The sum of some that have been weighed.
    #[inline(always)]
    fn sum(&self, bits: u64) -> f32 {
        each_bit(bits).fold(0.0, |sum, index| sum + self.each[index & 63])
    }

    /// The same for those of them that are worth anything.
    #[inline(always)]
    fn gains(&self, bits: u64) -> f32 {
        each_bit(bits)
            .map(|index| self.each[index & 63])
            .fold(0.0, |sum, value| sum + if value > 0.0 { value } else { 0.0 })
    }
}

/// Gathers those whom an area might catch: everyone, or in a large battle those around where it would go.
#[inline(always)]
fn gather_crowd(cx: &mut Context, action: &Action, area: &Area) -> Option<()> {
    if cx.known.has_crowd && !nearby::is_large(cx.view) { Some(()) } else { gather_anew(cx, action, area) }
}

#[inline(never)]
fn gather_anew(cx: &mut Context, action: &Action, area: &Area) -> Option<()> {
    let (view, actor, is_large) = (cx.view, cx.actor, nearby::is_large(cx.view));
    if !std::mem::replace(&mut cx.known.has_crowd, true) {
        cx.scratch.best_aims.clear();
    }
    let middle =
        if is_large && area.is_placed() && action.on == On::Enemy { neighbours::nearest_foe(cx)? } else { actor };
    let (crowd, here, finishes) = (&mut cx.scratch.crowd, view.space(actor), cx.side.finish_downed);
    crowd.members.clear();
    crowd.spaces.clear();
    let (mut friends, mut own, mut absorbers, mut in_the_clear) = (0, 0, 0, 0);
    let mut add = |id: Id| {
        let (bit, space, is_friend) = (1 << crowd.members.len(), view.space(id), view.allied(actor, id));
        // A fallen enemy counts for nothing, unless it is to be finished off or would rise again.
        if is_friend
            || ((finishes || matches!(view.life(id), Life::Up | Life::Regenerating))
                && !hiding::is_lost_to(view, actor, id))
        {
            crowd.members.push(Neighbour { id, gap: here.gap(space) });
            crowd.spaces.push(space);
            friends |= if is_friend { bit } else { 0 };
            own |= if id == actor { bit } else { 0 };
            absorbers |= if view.modifiers[id].0.heals_from.is_empty() { 0 } else { bit };
            in_the_clear |= if targeting::is_in_the_clear(view, actor, id) { bit } else { 0 };
        }
    };
    if is_large {
        let radii = (2 * area.size).min(4)..=(2 * area.size).min(LOOKOUT);
        nearby::nearest(view, middle, (IN_PLAY, Among::Everyone), radii, (CROWD, CROWD), |_| true)
            .into_iter()
            .for_each(add);
    } else {
        for side in view.state.sides_against(view.side_id(actor)).chain([view.side_index(actor)]) {
            IN_PLAY.into_iter().for_each(|list| side.lists[list].iter().for_each(|&id| add(id)));
        }
    }
    (crowd.friends, crowd.actor, crowd.absorbers, crowd.in_the_clear) = (friends, own, absorbers, in_the_clear);
    crowd.foes = !friends & ((1 << crowd.members.len()) - 1);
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
fn best_aim(cx: &mut Context, cast: &Cast, from: Space, values: &mut Values, bar: f32) -> Aimed {
    let (view, &Cast { action, area, .. }, crowd) = (cx.view, cast, &mut cx.scratch.crowd);
    let reach = area.size + if area.is_placed() { action.farthest() } else { 0 };
    let meant = if action.on == On::Ally { crowd.friends } else { crowd.foes };
    let (gainful, everyone) = (meant | crowd.absorbers, crowd.friends | crowd.foes);
    if crowd.actor != 0 {
        crowd.spaces.set(crowd.actor.trailing_zeros() as usize, from);
    }
    let near = crowd.spaces.within(everyone, from, reach);
    let targets = values.subjects_among(cx, cast, near & gainful);
    values.weigh(cx, cast, targets);
    // Nothing is gained by catching anyone else.
    let gains = values.gains(targets);
    if targets & meant == 0 || gains <= bar {
        return Aimed { best: None, ceiling: gains };
    }
    let subjects = targets | values.subjects_among(cx, cast, near & !gainful);
    let is_marked = |&index: &usize| {
        let (value, id) = (values.each[index & 63], cx.scratch.crowd.members[index].id);
        value > f32::EPSILON || (view.hp[id].current > 0 && (value >= 0.0 || gains == 0.0))
    };
    let marked = each_bit(targets & meant).filter(is_marked).fold(0, |bits, index| bits | 1 << index);
    let (aims, mut best, mut ceiling) =
        (aims::find(cx, area, action.range.map(|(_, long)| long), from, subjects, marked), None::<(Aim, f32)>, 0.0f32);
    // Aims that catch only targets come first. Bystanders are weighed only where they could tip the balance.
    for is_clean in [true, false] {
        for index in 0..cx.scratch.aims[aims].found.len() {
            let caught = cx.scratch.aims[aims].found[index].1;
            if (caught & !targets == 0) != is_clean {
                continue;
            }
            let (gain, to_beat) = (values.gains(caught & targets), best.map_or(f32::NEG_INFINITY, |(_, most)| most));
            ceiling = if gain > ceiling { gain } else { ceiling };
            if gain > to_beat {
                values.weigh(cx, cast, caught);
                let share = if area.most == u16::MAX {
                    1.0
                } else {
                    (f32::from(area.most) / caught.count_ones() as f32).min(1.0)
                };
                if let value = share * values.sum(caught)
                    && value > to_beat
                {
                    best = Some((cx.scratch.aims[aims].found[index].0, value));
                }
            }
        }
    }
    Aimed { best, ceiling }
}

/// An area from where its user stands, or from nearer to the nearest enemy if that is better. If it could not be worth
/// more than `bar`, it may go unrated.
#[inline(never)]
pub fn rate(cx: &mut Context, profile: &ActionProfile, squares: i32, bar: f32) -> Option<Rated> {
    let (view, actor, id, cast) = (cx.view, cx.actor, profile.id, &Cast::new(cx.view, profile)?);
    let (action, area) = (cast.action, cast.area);
    let lasts = area
        .zone
        .filter(|zone| zone.at.is_some() || zone.on_entry || zone.each_step || zone.inside.is_some())
        .map_or(1.0, |Lasting { rounds, .. }| {
            1.0 + cx.weights.a_later_round * (cx.outlook().rounds_of(f32::from(rounds), action.concentration) - 1.0)
        });
    let scale = lasts * if profile.damage > 0.0 { cx.weights.an_area } else { 1.0 };
    if !view.state.on_grid {
        let caught = targets::several(cx, id, area.gridless_catch(), None);
        let values: SmallVec<[f32; 16]> =
            caught.iter().map(|&each| scale * score::value_from_here(cx, id, each)).collect();
        let ceiling = values.iter().map(|value| value.max(0.0)).sum();
        return caught.first().map(|&target| Rated { ceiling, ..Rated::new(id, target, values.iter().sum(), 0) });
    }
    let reach = area.size + if area.is_placed() { action.farthest() } else { 0 };
    if action.on == On::Enemy && !neighbours::has_foe_within(cx, reach + squares) {
        return None;
    }
    gather_crowd(cx, action, area)?;
    let mut values = Values::new(cx, cast);
    let here = best_aim(cx, cast, view.space(actor), &mut values, bar / scale);
    cx.scratch.best_aims.extend(here.best.map(|(aim, _)| (id, aim)));
    let (mut best, mut ceiling) =
        (here.best.map(|(_, value)| Rated::new(id, actor, scale * value, 0)), scale * here.ceiling);
    if action.on == On::Enemy && squares > 0 && view.life(actor).is_up() {
        let mark = neighbours::nearest_foe(cx)?;
        let wanted = if area.is_placed() && action.range.is_some() { action.farthest() } else { (area.size + 1) / 2 };
        let (gap, within) =
            (view.gap(actor, mark), wanted.max(view.gap(actor, mark) - squares).max(cx.least_gap(mark)));
        if gap > within && !cx.notes.is_unreachable(mark) && cx.steps_to_a_line(mark) <= squares {
            let from = routes::nearest_within(view, actor, within, view.space(mark));
            let to_beat = best.map_or(bar, |best| if cx.book.prunes { best.value.max(bar) } else { bar });
            let there = best_aim(cx, cast, from, &mut values, to_beat / scale);
            ceiling = ceiling.max(scale * there.ceiling);
            let there = there.best.map(|(_, value)| {
                Rated::new(
                    id,
                    mark,
                    exposure::after_the_walk(
                        cx,
                        profile,
                        (Neighbour { id: mark, gap }, within),
                        scale * value,
                        options::NO_BAR,
                    ),
                    within,
                )
            });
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
    let cast = Cast::new(view, &cx.book[id])?;
    if let Some((aimed, moves, aim)) = cx.notes.aim.filter(|_| cast.area.count == 1)
        && (aimed, moves, aim.from) == (id, view.state.moves, here)
    {
        return Some(aim);
    }
    gather_crowd(cx, cast.action, cast.area)?;
    let mut values = Values::new(cx, &cast);
    // The later places of an area with several may as well be empty.
    let has_struck_anyone = || view.state.struck.iter().any(|&(by, with, _)| (by, with) == (cx.actor, id));
    let least = if cast.area.count > 1 && has_struck_anyone() { 0.0 } else { options::NO_BAR };
    let (aim, _) = best_aim(cx, &cast, here, &mut values, options::NO_BAR).best.filter(|&(_, value)| value >= least)?;
    cx.notes.aim = Some((id, view.state.moves, aim));
    Some(aim)
}

pub fn keep_the_best(cx: &mut Context, id: ActionId, most: usize, caught: &mut Shortlist) {
    let mut rated: Vec<_> = caught.iter().map(|&each| (score::value_from_here(cx, id, each), each)).collect();
    rated.sort_by(|a, b| b.0.total_cmp(&a.0));
    *caught = rated.into_iter().take(most).map(|(_, each)| each).collect();
}
