//! What each step costs one creature, and what stands in its way.

use smallvec::SmallVec;

use super::{gaits, ground, movement, sight, zones};
use crate::{
    combat::{
        field::{Flood, Obstacle, Path, Space, Waypoint},
        state::{
            Id, View,
            nearby::{self, Among},
        },
    },
    rules::{Condition, Feature, Gait, Size},
    scenario::SideId,
};

/// What a creature brings to each step.
pub struct Mover {
    pub id: Id,
    pub start: Space,
    side: SideId,
    pub can_fly: bool,
    /// It flies even along the ground, and so minds nothing on it.
    pub skims: bool,
    minds_terrain: bool,
    /// The side of its space when it is not squeezing.
    pub span: i32,
    /// How many times over crawling and dragging make it pay for each step again.
    burden: i32,
    /// The squares of movement that a step on plain ground takes.
    pub pace: i32,
    /// It stands at its full size on a flat field, so that a flood can find its way.
    pub is_plain: bool,
    dreaded: SmallVec<[Space; 2]>,
}

impl Mover {
    #[inline]
    pub fn new(view: &View, id: Id) -> Self {
        let status = &view.status[id];
        let (crawls, mut dreaded) = (status.has(Condition::Prone), SmallVec::new());
        if status.has(Condition::Frightened) {
            dreaded.extend(sight::dreaded(view, id).into_iter().map(|source| view.space(source)));
        }
        let (start, creature) = (view.space(id), view.creature(id));
        let burden = i32::from(crawls) + i32::from(!view.ties[id].holders.is_empty() && is_laden(view, id));
        let skims = gaits::skims(view, id);
        let gait = if view.board().is_underwater {
            Gait::Swim
        } else if skims {
            Gait::Fly
        } else {
            Gait::Walk
        };
        let is_usual = gait == Gait::Walk && creature.speeds[gait] == creature.speed;
        let pace = if is_usual { 1 } else { gaits::pace(view, id, gait).unwrap_or(i16::MAX.into()) };
        let span = view.size(id).squares();
        Self {
            id,
            start,
            side: view.side_id(id),
            can_fly: gaits::can_fly(view, id),
            skims,
            minds_terrain: !skims && !status.features.contains(Feature::SureFooted),
            span,
            burden,
            pace: pace * (1 + burden),
            is_plain: !view.state.grid.is_rough && start.level == 0 && start.span == span,
            dreaded,
        }
    }

    #[inline]
    pub fn is_afraid(&self) -> bool {
        !self.dreaded.is_empty()
    }

    /// Whether a move brings it no nearer to what it fears.
    pub fn dares(&self, from: Space, to: Space) -> bool {
        self.dreaded.iter().all(|&source| to.gap(source) >= from.gap(source))
    }

    /// What another creature's space is to it.
    #[inline]
    fn obstacle(&self, view: &View, other: Id) -> Obstacle {
        let hops = || self.skims && view.space(other).top() + self.span < view.board().ceiling;
        if view.side_id(other) == self.side || hops() {
            return Obstacle::Passable;
        }
        let (mine, theirs) = (view.size(self.id), view.size(other));
        match theirs {
            Size::Tiny => Obstacle::Passable,
            _ if (mine as u8).abs_diff(theirs as u8) >= 2
                || view.has(other, Condition::Incapacitated)
                || view.has_feature(self.id, Feature::Permeates) =>
            {
                Obstacle::Difficult
            }
            _ => Obstacle::Solid,
        }
    }

    /// The squares of movement that one step takes, if it can be taken.
    #[inline(always)]
    pub fn step_cost(&self, view: &View, from: Space, to: Space) -> Option<i32> {
        if !self.is_plain || from.level | to.level != 0 || to.span != self.span {
            return self.cost_of_any_step(view, from, to);
        }
        let grid = &view.state.grid;
        let cost = self.pace
            + if grid.is_easy_for(to, self.side) { 0 } else { self.hindrance(view, to, self.minds_terrain)?.into() };
        (!grid.board.cuts_corner(from, to) && (!self.is_afraid() || self.dares(from, to))).then_some(cost)
    }

    #[inline(never)]
    fn cost_of_any_step(&self, view: &View, from: Space, to: Space) -> Option<i32> {
        let (grid, board) = (&view.state.grid, view.board());
        if to.span != from.span {
            return (self.may_squeeze(view, from) && to.span == from.span - 1).then_some(0);
        }
        if !board.contains(to) || grid.cuts_corner(from, to) || !self.dares(from, to) {
            return None;
        }
        let gait = self.gait_of(view, from, to)?;
        let minds_terrain =
            gait != Gait::Fly && board.is_grounded(to) && !view.has_feature(self.id, Feature::SureFooted);
        let is_difficult = (!grid.is_easy_for(to, self.side) && self.hindrance(view, to, minds_terrain)?)
            || (to.span < self.span && board.is_narrow(to, self.span));
        Some(gaits::pace(view, self.id, gait)? * (1 + self.burden) + i32::from(is_difficult))
    }

    /// How a step would be taken, if it can be at all.
    pub fn gait_of(&self, view: &View, from: Space, to: Space) -> Option<Gait> {
        let (board, floor) = (view.board(), view.board().floor(to));
        match to.level - floor {
            _ if to.level < floor || gaits::is_underground(view, from) => {
                let is_in_the_soil =
                    |space: Space| (0..=1).contains(&(board.floor(space) - space.level)) && !board.is_water(space);
                (is_in_the_soil(from) && is_in_the_soil(to)).then_some(Gait::Burrow)
            }
            0 if board.is_underwater => Some(Gait::Swim),
            0 if self.skims => Some(Gait::Fly),
            0 if board.is_water(to) => Some(Gait::Swim),
            0 if to.level <= from.level => Some(Gait::Walk),
            0 => Some(Gait::Climb),
            _ if self.can_fly => (to.top() < board.ceiling || to.level < from.level).then_some(Gait::Fly),
            _ if board.is_underwater => (to.level <= from.level || to.top() < board.ceiling).then_some(Gait::Swim),
            _ => gaits::is_beside_a_face(view, to).then_some(Gait::Climb),
        }
    }

    /// Whether it could make itself one size smaller here, to get through a narrow opening.
    pub fn may_squeeze(&self, view: &View, space: Space) -> bool {
        space.span == self.span && view.board().has_narrows(self.span) && !view.board().is_open(space.grown(1))
    }

    /// Whether a space is difficult, unless it cannot be entered at all.
    #[inline(never)]
    fn hindrance(&self, view: &View, space: Space, minds_terrain: bool) -> Option<bool> {
        let mut is_difficult = false;
        let is_abreast = |&other: &Id| {
            other != self.id && space.rise_to(view.space(other)) == 0 && !view.has_feature(other, Feature::Burrowed)
        };
        let is_blocked = space.any_square(|square| {
            let cell = view.state.grid.cell(square);
            let other = cell
                .occupant()
                .map(|place| view.at_place(place))
                .filter(|other| !view.state.is_vertical || is_abreast(other));
            let obstacle =
                other.filter(|_| !gaits::is_underground(view, space)).map(|other| self.obstacle(view, other));
            is_difficult |= (cell.is_difficult() && minds_terrain && zones::is_hard_going(view, square, self.id))
                || obstacle == Some(Obstacle::Difficult);
            cell.is_wall() || obstacle == Some(Obstacle::Solid)
        });
        (!is_blocked).then_some(is_difficult)
    }

    /// Whether it could stand in a space without climbing, falling or meeting a hazard.
    #[inline(always)]
    pub fn is_safe_on(&self, view: &View, space: Space) -> bool {
        (self.can_fly || view.board().is_grounded(space))
            && (!view.board().has_hazards || self.skims || ground::hazards_under(view, space).next().is_none())
    }

    /// Starts a flood of so many steps, with all that is in the mover's way.
    pub fn open(&self, view: &View, flood: &mut Flood, radius: i32) {
        flood.open(view.board(), self.start, radius, self.minds_terrain);
        if self.minds_terrain {
            for (_, runs) in view.state.grid.overlaid_runs().filter(|&(key, _)| zones::slows(view, key, self.id)) {
                runs.iter().for_each(|&(first, length)| flood.add_terrain(first, length));
            }
        }
        // In a crowd it is quicker to read the friends off the grid, since they bar nothing but stopping.
        let among = if nearby::is_large(view) { Among::EnemiesOf(self.side) } else { Among::Everyone };
        if nearby::is_large(view) {
            flood.add_everyone(&view.state.grid, radius.min(Flood::WIDEST), view.place(self.id) as u32);
        }
        nearby::around(
            view,
            nearby::IN_PLAY,
            among,
            self.start,
            if view.state.is_vertical { radius.max(nearby::LOOKOUT) } else { radius },
            |other, _| {
                if other != self.id && view.position[other].placed {
                    let theirs = view.space(other);
                    let is_in_the_way = self.start.rise_to(theirs) == 0 && theirs.level >= 0;
                    flood.add(theirs, 0, if is_in_the_way { self.obstacle(view, other) } else { Obstacle::Passable });
                }
            },
        );
        for &source in self.dreaded.iter().filter(|&&source| self.start.gap(source) > 0) {
            flood.add(source, self.start.gap(source) - 1, Obstacle::Solid);
        }
    }

    /// Cuts a way to what the mover may walk with `budget` squares of movement, ending on a free space.
    pub fn trim(&self, view: &View, path: &mut Path, budget: i32) {
        // A flood counts steps for one that crawls, and lets one that is afraid come back to where it was.
        if self.pace > 1 || self.is_afraid() {
            let (mut here, mut spent) = (self.start, Some(0));
            path.retain_mut(|step| {
                let next = step.space;
                spent = spent.and_then(|spent| Some(spent + self.step_cost(view, here, next)?));
                (here, step.spent) = (next, spent.unwrap_or(0));
                spent.is_some()
            });
        }
        while path
            .last()
            .is_some_and(|last| last.spent > budget || last.spent == 0 || !view.has_room(self.id, last.space))
        {
            path.pop();
        }
    }

    /// A way that leads from `threats` with each step, up to `safe` squares from them, while `keeps` accepts each space.
    pub fn retreat(
        &self,
        view: &View,
        threats: &[Space],
        safe: i32,
        budget: i32,
        keeps: impl Fn(Space) -> bool,
        path: &mut Path,
    ) {
        let (mut here, mut spent) = (self.start, 0);
        let mut clearance = threats.iter().map(|&threat| here.gap(threat)).min().unwrap_or(i32::MAX);
        path.clear();
        while clearance < safe && spent < budget {
            let further = view.state.grid.steps.iter().map(|&step| here.shifted(step));
            let mut possible = further.filter(|&next| threats.iter().all(|&threat| next.gap(threat) > clearance));
            let Some((next, cost)) = possible.find_map(|next| {
                Some((next, spent + self.step_cost(view, here, next)?))
                    .filter(|&(_, cost)| cost <= budget && self.is_safe_on(view, next) && keeps(next))
            }) else {
                break;
            };
            (here, spent, clearance) = (next, cost, clearance + 1);
            path.push(Waypoint { space: here, spent });
        }
        self.trim(view, path, budget);
    }

    /// The most direct way to within so many squares of a space, whatever lies on it, for as long as each step gains.
    pub fn advance(&self, view: &View, goal: Space, within: i32, budget: i32, path: &mut Path) {
        let (mut here, mut spent) = (self.start, 0);
        path.clear();
        while here.gap(goal) > within {
            let further = view.state.grid.steps.iter().map(|&step| here.shifted(step));
            let gaining = further.filter(|next| next.distance_squared(goal) < here.distance_squared(goal));
            let possible = gaining.filter_map(|next| Some((next, spent + self.step_cost(view, here, next)?)));
            let Some(step) =
                possible.filter(|&(_, cost)| cost <= budget).min_by_key(|(next, _)| next.distance_squared(goal))
            else {
                break;
            };
            (here, spent) = step;
            path.push(Waypoint { space: here, spent });
        }
        self.trim(view, path, budget);
    }
}

/// Whether it drags anyone who is neither Tiny nor two sizes smaller.
#[inline(never)]
fn is_laden(view: &View, id: Id) -> bool {
    let size = |id: Id| view.size(id);
    !view.has_feature(id, Feature::Hauls)
        && movement::dragged_by(view, id)
            .into_iter()
            .any(|held| size(held) != Size::Tiny && size(held) as u8 + 2 > size(id) as u8)
}
