//! How far a creature can move, what each step costs, and who would strike as it goes.

use smallvec::SmallVec;

use super::{cost, sight};
use crate::{
    combat::{
        field::{Flood, Obstacle, Path, Space, Waypoint},
        plan::List,
        state::{
            Id, View,
            nearby::{self, Among},
        },
    },
    rules::{Condition, Denied, Feature, Size},
    scenario::{Cost, SideId, Square, Stride},
};

/// The feet that a creature can still move.
#[inline]
pub fn feet_left(view: &View, id: Id) -> i32 {
    let (status, budget) = (&view.status[id], &view.budget[id]);
    let stride = budget.stride.get(view.state.serial);
    match view.is_own_turn(id) {
        _ if status.speed == 0 || status.features.contains(Feature::Swallowed) => 0,
        true if status.features.contains(Feature::OneThing) && (budget.action_spent || budget.bonus_spent) => 0,
        true => (status.speed + stride - budget.walked).max(0),
        false => stride,
    }
}

pub fn feet_of(view: &View, who: Id, stride: Stride) -> i32 {
    let speed = view.status[who].speed;
    match stride {
        Stride::Half => speed / 2,
        Stride::Full => speed,
        Stride::Feet(feet) => feet * speed.signum(),
    }
}

/// The feet that standing up would take, if a creature has them. That is half of its Speed, with or without a grid.
pub fn feet_to_stand(view: &View, id: Id) -> Option<i32> {
    Some((view.status[id].speed / 2).max(1)).filter(|&feet| feet <= feet_left(view, id))
}

pub fn can_teleport(view: &View, id: Id) -> bool {
    view.state.on_grid
        && !view.status[id].denied.contains(Denied::Teleport)
        && !view.has_feature(id, Feature::Swallowed)
}

/// What a creature brings to each step.
pub struct Mover {
    pub id: Id,
    pub start: Space,
    side: SideId,
    flies: bool,
    /// The squares of movement that a step on plain ground takes.
    pub pace: i32,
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
        let flies = status.features.contains(Feature::Flying) && !crawls;
        Self { id, start: view.space(id), side: view.side_id(id), flies, pace: 1 + i32::from(crawls), dreaded }
    }

    #[inline]
    pub fn is_afraid(&self) -> bool {
        !self.dreaded.is_empty()
    }

    fn dares(&self, from: Space, to: Space) -> bool {
        self.dreaded.iter().all(|&source| to.gap(source) >= from.gap(source))
    }

    /// What another creature's space is to it.
    #[inline]
    fn obstacle(&self, view: &View, other: Id) -> Obstacle {
        if self.flies || view.side_id(other) == self.side {
            return Obstacle::Passable;
        }
        let (mine, theirs) = (view.creature(self.id).size, view.creature(other).size);
        match theirs {
            Size::Tiny => Obstacle::Passable,
            _ if (mine as u8).abs_diff(theirs as u8) >= 2 || view.has(other, Condition::Incapacitated) => {
                Obstacle::Difficult
            }
            _ => Obstacle::Solid,
        }
    }

    /// The squares of movement that one step takes, if it can be taken.
    #[inline(always)]
    pub fn step_cost(&self, view: &View, from: Space, to: Space) -> Option<i32> {
        let grid = &view.state.grid;
        let cost = if grid.is_easy_for(to, self.side) { self.pace } else { self.cost_of_entering(view, to)? };
        (!grid.board.cuts_corner(from, to) && (!self.is_afraid() || self.dares(from, to))).then_some(cost)
    }

    #[inline(never)]
    fn cost_of_entering(&self, view: &View, space: Space) -> Option<i32> {
        let mut is_difficult = false;
        let is_blocked = space.any_square(|square| {
            let cell = view.state.grid.cell(square);
            let obstacle = cell.occupant().map(|place| self.obstacle(view, view.at_place(place)));
            is_difficult |= (cell.is_difficult() && !self.flies) || obstacle == Some(Obstacle::Difficult);
            cell.is_wall() || obstacle == Some(Obstacle::Solid)
        });
        (!is_blocked).then_some(self.pace + i32::from(is_difficult))
    }

    /// Starts a flood of so many steps, with all that is in the mover's way.
    pub fn open(&self, view: &View, flood: &mut Flood, radius: i32) {
        flood.open(view.board(), self.start, radius, !self.flies);
        // In a crowd it is quicker to read the friends off the grid, since they bar nothing but stopping.
        let among = if nearby::is_large(view) { Among::EnemiesOf(self.side) } else { Among::Everyone };
        if nearby::is_large(view) {
            flood.add_everyone(&view.state.grid, radius.min(Flood::WIDEST), view.place(self.id) as u32);
        }
        nearby::around(view, nearby::IN_PLAY, among, self.start, radius, |other, _| {
            if other != self.id && view.position[other].placed {
                flood.add(view.space(other), 0, self.obstacle(view, other));
            }
        });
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
                let next = here.at(step.corner);
                spent = spent.and_then(|spent| Some(spent + self.step_cost(view, here, next)?));
                (here, step.spent) = (next, spent.unwrap_or(0));
                spent.is_some()
            });
        }
        while path.last().is_some_and(|last| last.spent > budget || !view.has_room(self.id, self.start.at(last.corner)))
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
                    .filter(|&(_, cost)| cost <= budget && keeps(next))
            }) else {
                break;
            };
            (here, spent, clearance) = (next, cost, clearance + 1);
            path.push(Waypoint { corner: here.corner, spent });
        }
        self.trim(view, path, budget);
    }

    /// Whether a teleport of so many squares could end on a space. Only a willing one minds fear.
    pub fn may_land(&self, view: &View, space: Space, squares: i32, is_willing: bool) -> bool {
        (1..=squares).contains(&self.start.steps_to(space))
            && view.has_room(self.id, space)
            && view.board().has_line(self.start, space)
            && (!is_willing || self.dares(self.start, space))
    }
}

/// An enemy who could make an opportunity attack.
#[derive(Clone, Copy, Debug)]
pub struct Threat {
    pub enemy: Id,
    space: Space,
    reach: i32,
}

impl Threat {
    #[inline(always)]
    pub fn is_provoked(&self, view: &View, from: Space, to: Space) -> bool {
        from.gap(self.space) <= self.reach && to.gap(self.space) > self.reach && view.board().has_line(from, self.space)
    }
}

pub type Threats = SmallVec<[Threat; 4]>;

/// The threats to a creature anywhere within `radius` squares of where it is.
#[inline(never)]
pub fn threats(view: &View, id: Id, radius: i32) -> Threats {
    let (mut threats, serial) = (Threats::new(), view.state.serial);
    if view.has_feature(id, Feature::Flyby) || view.budget[id].disengaged_in == serial || !view.state.contested {
        return threats;
    }
    nearby::around(
        view,
        [List::Up],
        Among::EnemiesOf(view.side_id(id)),
        view.space(id),
        radius + view.plan.longest_reach,
        |enemy, gap| {
            let reach = i32::from(view.form[enemy].reach);
            let is_ready = || {
                view.budget[enemy].reacted_in != serial
                    && cost::has_time_for(view, enemy, Cost::Reaction)
                    && !view.status[enemy].denied.contains(Denied::OpportunityAttacks)
                    && sight::could_see(view, enemy, id)
            };
            if reach > 0 && gap <= radius + reach && is_ready() {
                threats.push(Threat { enemy, space: view.space(enemy), reach });
            }
        },
    );
    threats
}

/// Whether walking a way would draw an opportunity attack.
pub fn provokes(view: &View, id: Id, path: &[Waypoint]) -> bool {
    let start = view.space(id);
    threats(view, id, path.len() as i32 - 1).iter().any(|threat| {
        let mut here = start;
        path.iter().any(|step| {
            threat.is_provoked(view, std::mem::replace(&mut here, start.at(step.corner)), start.at(step.corner))
        })
    })
}

/// Whether a creature could drag one of the fallen who lies beside it.
pub fn can_drag(view: &View, id: Id, body: Id) -> bool {
    let is_light = view.creature(body).size as u8 <= view.creature(id).size as u8 + 1;
    view.presence[body].is(List::Down) && view.position[body].placed && is_light && view.is_in_range(id, body, 1)
}

/// Where a push straight away from another creature ends, or a pull if `squares` is negative.
pub fn end_of_shove(view: &View, id: Id, by: Id, squares: i32) -> Square {
    let (start, theirs) = (view.space(id), view.space(by));
    let (dx, dy) = (start.centre().0 - theirs.centre().0, start.centre().1 - theirs.centre().1);
    let longer = dx.abs().max(dy.abs()).max(1);
    // Rounds half away from zero, so that a push is the same in every direction.
    let along =
        |delta: i32, gone: i32| squares.signum() * delta.signum() * ((2 * delta.abs() * gone + longer) / (2 * longer));
    let mut last = start;
    for next in (1..=squares.abs()).map(|gone| start.shifted((along(dx, gone), along(dy, gone)))) {
        if !view.has_room(id, next) || !view.board().has_line(last, next) || (squares < 0 && last.gap(theirs) <= 1) {
            break;
        }
        last = next;
    }
    last.corner
}
