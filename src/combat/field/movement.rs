//! Walking, opportunity attacks, and being pushed.

use smallvec::SmallVec;

use super::Space;
use crate::{
    combat::{
        Event, Fight, Id, Passage,
        actions::{Act, Task},
        ranks::List,
    },
    rules::{Condition, Denied, Feature},
    scenario::{ActionId, Cost, FEET, Square},
};

type Threats = SmallVec<[(Id, i32); 4]>;

impl Fight<'_> {
    /// The feet that a creature can still move.
    #[inline(always)]
    pub(in crate::combat) fn feet_left(&self, id: Id) -> i32 {
        let (speed, turn, (stride, given_in)) = (self.status[id].speed, &self.state.turn, self.budget[id].stride);
        let stride = if given_in == self.state.serial { stride } else { 0 };
        let has_done_its_one_thing = self.has_feature(id, Feature::OneThing) && (turn.action_spent || turn.bonus_spent);
        match self.is_own_turn(id) {
            _ if speed == 0 || self.has_feature(id, Feature::Swallowed) => 0,
            true if has_done_its_one_thing => 0,
            true => (speed + stride - turn.walked).max(0),
            false => stride,
        }
    }

    pub(in crate::combat) fn gain_movement(&mut self, id: Id, feet: i32) {
        let (earlier, given_in) = self.budget[id].stride;
        self.budget[id].stride = (feet + if given_in == self.state.serial { earlier } else { 0 }, self.state.serial);
    }

    pub(in crate::combat) fn disengage(&mut self, id: Id) {
        self.budget[id].disengaged_in = self.state.serial;
        self.state.survey.forget();
    }

    fn spend_movement(&mut self, id: Id, feet: i32) {
        if self.is_own_turn(id) { self.state.turn.walked += feet } else { self.gain_movement(id, -feet) }
    }

    /// Standing up takes half of a creature's Speed, with or without a grid.
    pub(in crate::combat) fn stand_up(&mut self, id: Id) {
        let feet = (self.status[id].speed / 2).max(1);
        if self.feet_left(id) >= feet {
            self.spend_movement(id, feet);
            self.end_effects(id, |_, infliction| infliction.name == Condition::Prone.into());
        }
    }

    /// Cuts the way that was found to what `budget` squares of movement allow, ending on a free space.
    /// Returns how many steps are left.
    pub(in crate::combat) fn trim_way(&mut self, id: Id, budget: i32) -> usize {
        let (space, place, way) = (self.space(id), self.place(id), &mut self.work.pathfinder.way);
        while way.last().is_some_and(|&(corner, spent)| {
            spent > budget || !self.state.grid.is_free(Space { corner, ..space }, place)
        }) {
            way.pop();
        }
        way.len()
    }

    /// Puts as much of the way that was found as the creature can walk on the agenda. Returns whether that is any.
    pub(in crate::combat) fn set_out(&mut self, id: Id) -> bool {
        let steps = self.trim_way(id, self.feet_left(id) / FEET);
        if steps > 0 {
            self.state.route.extend(self.work.pathfinder.way.iter().rev().map(|(square, _)| square));
            self.state.agenda.push(Task::Walk(id, steps as u16));
        }
        steps > 0
    }

    /// The enemies within `radius` who could make an opportunity attack, each with its reach.
    #[inline(never)]
    pub(in crate::combat) fn threats(&self, id: Id, radius: i32) -> Threats {
        let mut threats = Threats::new();
        if self.has_feature(id, Feature::Flyby)
            || self.budget[id].disengaged_in == self.state.serial
            || !self.is_contested()
        {
            return threats;
        }
        let (side, space) = (self.identity[id].side, self.space(id));
        self.around_among(
            [List::Up],
            space,
            radius + self.plan.longest_reach,
            |other| other != side,
            #[inline(always)]
            |enemy| {
                let reach = i32::from(self.identity[enemy].habits.reach);
                let is_ready = || {
                    self.budget[enemy].reacted_in != self.state.serial
                        && self.has_time_for(enemy, Cost::Reaction)
                        && !self.status[enemy].denied.contains(Denied::OpportunityAttacks)
                        && self.could_see(enemy, id)
                };
                if reach > 0 && space.gap(self.space(enemy)) <= radius + reach && is_ready() {
                    threats.push((enemy, reach));
                }
            },
        );
        threats
    }

    #[inline(always)]
    fn leaves_reach(&self, (enemy, reach): (Id, i32), from: Space, to: Space) -> bool {
        let theirs = self.space(enemy);
        from.gap(theirs) <= reach && to.gap(theirs) > reach && self.state.grid.has_line(from, theirs)
    }

    /// Whether the way that was found would draw an opportunity attack.
    pub(in crate::combat) fn way_provokes(&self, id: Id) -> bool {
        let (way, start) = (&self.work.pathfinder.way, self.space(id));
        self.threats(id, way.len() as i32 - 1).iter().any(|&threat| {
            let mut here = start;
            way.iter().any(|&(corner, _)| {
                let next = Space { corner, ..start };
                self.leaves_reach(threat, std::mem::replace(&mut here, next), next)
            })
        })
    }

    /// Walks the last `left` squares of the route, pausing for each opportunity attack.
    pub(in crate::combat) fn walk(&mut self, id: Id, mut left: u16) {
        let (mover, threats) = (self.mover(id), self.threats(id, i32::from(left) - 1));
        let (allowed, mut here, mut feet) = (self.feet_left(id), self.space(id), 0);
        let mut attacker = None;
        while left > 0 {
            let Square { x, y } = self.state.route[self.state.route.len() - 1];
            let step = (x - here.corner.x, y - here.corner.y);
            // An attack on the way may have slowed it, felled it or pushed it off its route.
            let cost = self
                .step_cost(&mover, here, step)
                .filter(|cost| step.0.abs().max(step.1.abs()) == 1 && feet + cost * FEET <= allowed);
            let Some(cost) = cost else { break };
            attacker = threats
                .iter()
                .find(|&&threat| self.leaves_reach(threat, here, here.shifted(step)))
                .map(|&(enemy, _)| enemy);
            if attacker.is_some() {
                break;
            }
            (here, feet, left) = (here.shifted(step), feet + cost * FEET, left - 1);
            self.state.route.pop();
        }

        if feet > 0 {
            self.lift(id);
            self.position[id].square = here.corner;
            self.state.survey.forget();
            self.spend_movement(id, feet);
            self.note(Event::Moved { who: id, to: here.corner, feet, how: Passage::Walked });
        }
        self.position[id].walking = attacker.is_some() && !self.position[id].placed;
        match attacker {
            Some(enemy) => {
                self.state.agenda.push(Task::Walk(id, left));
                self.attack_of_opportunity(enemy, id);
            }
            None => {
                self.state.route.truncate(self.state.route.len() - usize::from(left));
                self.arrive(id);
            }
        }
    }

    pub(in crate::combat) fn attack_of_opportunity(&mut self, who: Id, target: Id) {
        self.budget[who].reacted_in = self.state.serial;
        let reaches = |&action: &ActionId| {
            let reach = self.encounter[action].reach;
            reach.is_some_and(|reach| self.is_within(who, target, reach))
                && self.can_pay(who, action)
                && self.may_target(who, action, target)
        };
        let attacks = self.creature(who).attacks.iter().copied().filter(reaches);
        let strength = |&action: &ActionId| {
            self.encounter[action].payload.map_or(0.0, |payload| self.encounter[payload].mean_total())
        };
        if let Some(action) = attacks.max_by(|a, b| strength(a).total_cmp(&strength(b))) {
            self.spend_time(who, Cost::Reaction);
            self.note(Event::Provoked { who, target });
            self.state.agenda.push(Task::Perform(Act {
                single: true,
                part: true,
                ..Act::new(who, action, Some(target)).pinned()
            }));
        }
    }

    /// A body that lies next to a creature and nearer to its goal, and where to put it: behind, or else where it stands.
    pub(in crate::combat) fn body_in_the_way(&self, id: Id, goal: Id) -> Option<(Id, Square)> {
        let (here, there, grid) = (self.space(id), self.space(goal), &self.state.grid);
        let mut bodies = SmallVec::<[(i64, Id); 4]>::new();
        self.around(
            here,
            1,
            |_| true,
            |other| {
                let is_light = self.creature(other).size as u8 <= self.creature(id).size as u8 + 1;
                let is_in_the_way =
                    self.space(other).gap(there) < here.gap(there) && self.is_within_range(id, other, 1);
                if self.filing[other].is(List::Down) && self.position[other].placed && is_light && is_in_the_way {
                    bodies.push((self.space(other).distance_squared(there), other));
                }
            },
        );
        let (_, body) = bodies.into_iter().min()?;
        let is_aside = |space: Space| {
            space.gap(there) > here.gap(there) && grid.is_free(space, self.place(body)) && grid.has_line(here, space)
        };
        let its_own = (self.space(body).span == here.span && self.position[id].placed).then_some(here);
        Some((body, self.spot_beside(self.space(body), here, 1, is_aside).or(its_own)?.corner))
    }

    /// Moves a creature straight away from another, or toward it if `squares` is negative, until something is in the way.
    pub(in crate::combat) fn shove(&mut self, id: Id, by: Id, squares: i32) {
        if !self.state.on_grid || !self.position[id].placed || id == by {
            return;
        }
        let (start, theirs) = (self.space(id), self.space(by));
        let (dx, dy) = (start.centre().0 - theirs.centre().0, start.centre().1 - theirs.centre().1);
        let longer = dx.abs().max(dy.abs()).max(1);
        // Rounds half away from zero, so that a push is the same in every direction.
        let along = |delta: i32, gone: i32| {
            squares.signum() * delta.signum() * ((2 * delta.abs() * gone + longer) / (2 * longer))
        };
        let spaces = (1..=squares.abs()).map(|gone| start.shifted((along(dx, gone), along(dy, gone))));
        let mut last = start;
        for next in spaces {
            if !self.state.grid.is_free(next, self.place(id))
                || !self.state.grid.has_line(last, next)
                || (squares < 0 && last.gap(theirs) <= 1)
            {
                break;
            }
            last = next;
        }
        if last != start {
            self.relocate(id, last.corner, Passage::Shoved);
        }
    }
}
