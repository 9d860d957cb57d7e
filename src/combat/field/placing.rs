//! Putting combatants on the grid and taking them off it.

use std::collections::VecDeque;

use smallvec::SmallVec;

use super::{FEW, Space, grid::WALL};
use crate::{
    combat::{Event, Fight, Id, Passage, ranks::List},
    rules::{Condition, Feature},
    scenario::{Battle, FEET, Ground, Map, Square, Stance},
};

/// How many squares are tried in the search for room.
const SEARCHED: usize = 10_000;

impl Fight<'_> {
    pub(in crate::combat) fn open_field(&mut self, battle: &Battle) {
        let layout = self.plan.layouts[self.state.stage].as_ref();
        self.state.on_grid = layout.is_some();
        let Some(layout) = layout else { return };
        let (state, roster) = (&mut *self.state, self.encounter.roster.len());
        state.route.clear();
        state.grid.reset(layout, if roster > FEW { self.encounter.sides.len() } else { 0 }, state.dice.pick(8));
        state.grid.posts.resize(roster, Square::default());
        if let Ground::Map(map) = &battle.ground {
            return self.assign_start_squares(battle, map);
        }
        // Two camps mirror each other. More do not, so they are drawn by lot.
        let mut camps: SmallVec<[usize; 4]> = (0..battle.sides.len()).collect();
        for last in (1..camps.len()).rev().filter(|_| battle.sides.len() > 2) {
            camps.swap(last, last - state.dice.pick(last + 1));
        }
        for (&side, camp) in battle.sides.iter().zip(camps) {
            for id in self.ids(self.encounter[side].roster.clone()) {
                let place = self.place(id);
                self.state.grid.posts[place] = layout.post(place, self.identity[id].span.into(), camp);
            }
        }
    }

    /// Those who fight in melee take the start squares nearest to the enemy's. Ties are drawn by lot.
    fn assign_start_squares(&mut self, battle: &Battle, map: &Map) {
        for (index, &side) in battle.sides.iter().enumerate() {
            let theirs =
                || map.starts.iter().enumerate().filter(|(other, _)| *other != index).flat_map(|(_, starts)| starts);
            let (count, x, y) = theirs()
                .fold((0, 0, 0), |(count, x, y), square| (count + 1, x + i64::from(square.x), y + i64::from(square.y)));
            let distance =
                |square: &Square| (count * i64::from(square.x) - x).pow(2) + (count * i64::from(square.y) - y).pow(2);
            let mut starts: Vec<_> =
                map.starts[index].iter().map(|square| (distance(square), self.state.dice.bits(), *square)).collect();
            starts.sort_by_key(|(distance, lot, _)| (*distance, *lot));
            let mut places: Vec<_> = self.encounter[side].roster.clone().collect();
            places.sort_by_key(|&place| {
                (
                    self.encounter.roster[place].arrives,
                    self.creature(Id(self.state.base + place as u32)).stance == Stance::Ranged,
                )
            });
            let mut free: Vec<Square> = starts.iter().map(|&(.., square)| square).collect();
            let base = self.state.base;
            let mut large: Vec<_> =
                places.iter().map(|&place| Id(base + place as u32)).filter(|&id| self.space(id).span > 1).collect();
            large.sort_by_key(|&id| (self.encounter.roster[self.place(id)].arrives, -self.space(id).span));
            for id in large.into_iter().take(starts.len() / 4) {
                if let Some(block) = block_among(&free, self.space(id).span, self.creature(id).stance) {
                    let place = self.place(id);
                    self.state.grid.posts[place] = block.corner;
                    free.retain(|&corner| block.gap(Space { corner, span: 1 }) > 0);
                    places.retain(|&other| other != place);
                }
            }
            let all = starts.iter().map(|&(.., square)| square).cycle();
            for (place, square) in places.into_iter().zip(free.into_iter().chain(all)) {
                self.state.grid.posts[place] = square;
            }
        }
    }

    pub(in crate::combat) fn take_post(&mut self, id: Id) {
        let post = self.state.grid.posts[self.place(id)];
        // On a map, a start square may be any part of a large creature's space.
        let is_exact = match self.battle().map(|battle| &battle.ground) {
            Some(Ground::Map(map)) => Space { corner: post, ..self.space(id) }
                .squares()
                .all(|square| map.starts.iter().any(|starts| starts.contains(&square))),
            _ => true,
        };
        self.position[id].square = post;
        self.position[id].square = self.find_room(id, is_exact).unwrap_or(post);
        self.note(Event::Moved { who: id, to: self.position[id].square, feet: 0, how: Passage::Placed });
    }

    /// The living take up their space, unless they are banished, swallowed or in the middle of a move.
    #[inline(always)]
    pub(in crate::combat) fn update_occupancy(&mut self, id: Id) {
        let is_absent = !self.status[id].features.is_disjoint(Feature::ABSENT);
        let position = self.position[id];
        match (self.filing[id].in_play && !is_absent && !position.walking, position.placed) {
            (true, false) => self.put_down(id),
            (false, true) => self.lift(id),
            _ => {}
        }
        if self.position[id].placed {
            let (corner, side) = (self.position[id].square, self.identity[id].side);
            self.state.grid.enter(corner, side, true, self.filing[id].is(List::Ailing));
        }
        if is_absent && let Some(host) = self.source_of_feature(id, Feature::Swallowed) {
            self.carry(id, self.position[host].square);
        }
    }

    #[inline(never)]
    pub(super) fn lift(&mut self, id: Id) {
        if std::mem::take(&mut self.position[id].placed) {
            let space = self.space(id);
            self.state.grid.occupy(space, None);
            self.state.grid.enter(space.corner, self.identity[id].side, false, false);
        }
    }

    #[inline(never)]
    fn put_down(&mut self, id: Id) {
        let Some(corner) = self.find_room(id, true) else { return };
        self.carry(id, corner);
        let (space, place) = (self.space(id), self.place(id));
        self.state.grid.occupy(space, Some(place));
        self.position[id].placed = true;
    }

    fn carry(&mut self, id: Id, to: Square) {
        if std::mem::replace(&mut self.position[id].square, to) != to {
            self.note(Event::Moved { who: id, to, feet: 0, how: Passage::Carried });
        }
    }

    /// The nearest free space that can be walked to from where a combatant is.
    #[inline(always)]
    fn find_room(&mut self, id: Id, may_stay: bool) -> Option<Square> {
        let (space, place) = (self.space(id), self.place(id));
        let stays = (may_stay || space.span == 1) && self.state.grid.is_free(space, place);
        if stays { Some(space.corner) } else { self.search_for_room(space, place) }
    }

    #[cold]
    fn search_for_room(&mut self, space: Space, place: usize) -> Option<Square> {
        let grid = &self.state.grid;
        let (flip_x, flip_y) = grid.steps[4];
        let reach = |flip: i32, step: i32| if flip > 0 { -step } else { step + 1 - space.span };
        let finder = &mut self.work.pathfinder;
        finder.begin(grid);
        let mut waiting = VecDeque::from([space.corner]);
        for _ in 0..SEARCHED {
            let here = Space { corner: waiting.pop_front()?, ..space };
            let mut covering = (0..space.span * space.span)
                .map(|index| here.shifted((reach(flip_x, index % space.span), reach(flip_y, index / space.span))));
            if let Some(free) = covering.find(|&space| grid.is_free(space, place)) {
                return Some(free.corner);
            }
            let next = grid.steps[..4].iter().map(|&step| here.shifted(step).corner);
            waiting.extend(next.filter(|&square| grid.cell(square) & WALL == 0 && finder.visit(grid, square)));
        }
        None
    }

    /// Moves a combatant to a free space in one go, and sees to those that it holds or that hold it.
    pub(in crate::combat) fn relocate(&mut self, id: Id, to: Square, how: Passage) {
        let from = self.space(id);
        self.lift(id);
        self.position[id].square = to;
        self.note(Event::Moved { who: id, to, feet: FEET * from.steps_to(Space { corner: to, ..from }), how });
        self.arrive(id);
    }

    /// One combatant pulls another of its size into its own space, and steps into theirs.
    pub(in crate::combat) fn trade_places(&mut self, id: Id, other: Id) {
        let (mine, theirs) = (self.position[id].square, self.position[other].square);
        self.lift(id);
        self.relocate(other, mine, Passage::Shoved);
        self.relocate(id, theirs, Passage::Walked);
    }

    pub(super) fn arrive(&mut self, id: Id) {
        self.state.stirred = true;
        self.state.survey.forget();
        self.update_occupancy(id);
        if self.effects[id].is_empty() && self.ties[id].holders.is_empty() {
            return;
        }
        let clinging: SmallVec<[Id; 2]> =
            self.sources(id, |infliction| infliction.features.contains(Feature::Attached)).flatten().collect();
        for passenger in clinging.into_iter().filter(|&passenger| passenger != id) {
            if !self.is_within(passenger, id, 1) {
                self.lift(passenger);
                self.position[passenger].square = self.position[id].square;
                self.update_occupancy(passenger);
            }
        }
        for held in self.holders(id).into_iter().chain([id]) {
            self.update_occupancy(held);
            self.end_matching(held, |fight, effect, infliction| {
                let is_a_grip = infliction.conditions.contains(Condition::Grappled)
                    || infliction.features.contains(Feature::Attached);
                is_a_grip && effect.source.is_some_and(|source| !fight.is_within(held, source, infliction.tether))
            });
        }
    }
}

/// A space wholly on `free` squares, which are listed nearest to the enemy first. One at an end leaves room for more.
fn block_among(free: &[Square], span: i32, stance: Stance) -> Option<Space> {
    let rank = |square: Square| free.iter().position(|&other| other == square).map(|rank| rank as i32);
    let blocks = free.iter().filter_map(|&corner| {
        let block = Space { corner, span };
        let distance: i32 = block.squares().map(rank).sum::<Option<_>>()?;
        let beside = free.iter().filter(|&&corner| block.gap(Space { corner, span: 1 }) == 1).count();
        Some(((beside, if stance == Stance::Ranged { -distance } else { distance }), block))
    });
    blocks.min_by_key(|&(rank, _)| rank).map(|(_, block)| block)
}
