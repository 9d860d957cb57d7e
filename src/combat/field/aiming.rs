//! Where to aim an area.

use smallvec::SmallVec;

use super::{
    Aim, FEW, IN_PLAY, LOOKOUT, Space,
    area::{bits_where, each_bit, squares_at},
};
use crate::{
    combat::{Fight, Id, ranks::Shortlist},
    scenario::{ActionId, Area, On, Shape},
};

/// How many creatures an area is tried on as the middle of its aim.
const MARKS: usize = 5;
/// How many creatures are weighed when aiming into a crowd.
const CROWD: usize = 48;

/// Those whom an area might catch, each weighed at most once.
struct Crowd<'c, 'a> {
    fight: &'c Fight<'a>,
    user: Id,
    action: ActionId,
    ids: &'c [Id],
    values: [Option<f32>; CROWD],
}

impl Crowd<'_, '_> {
    /// What it is worth to catch those with these bits.
    #[inline(always)]
    fn value(&mut self, bits: u64) -> f32 {
        each_bit(bits).map(|index| self.values[index].unwrap_or_else(|| self.weigh(index))).sum()
    }

    #[inline(never)]
    fn weigh(&mut self, index: usize) -> f32 {
        let (Self { fight, user, action, .. }, id) = (&*self, self.ids[index]);
        let on = fight.encounter[*action].on;
        // Any target at all is worth a little, so that a list's area is used even where it can do no good.
        let least = if fight.allied(*user, id) == (on == On::Ally) { f32::EPSILON } else { 0.0 };
        let is_forbidden = on == On::Enemy && fight.is_charmed_by(*user, id);
        let value = if is_forbidden { f32::NEG_INFINITY } else { least + fight.value(*user, *action, id) };
        *self.values[index].insert(value)
    }
}

impl Fight<'_> {
    /// The best aim from `from`, or from where the user stands, and its value. `None` if no aim reaches a target.
    pub(in crate::combat) fn aim(
        &self,
        user: Id,
        action: ActionId,
        area: &Area,
        from: Option<Space>,
    ) -> Option<(Aim, f32)> {
        let (from, spec) = (from.unwrap_or(self.space(user)), &self.encounter[action]);
        let reach = area.size + if area.is_placed() { spec.farthest() } else { 0 };
        let is_target = |id: Id| self.allied(user, id) == (spec.on == On::Ally);
        let mut nearby = Shortlist::new();
        if self.encounter.roster.len() <= FEW {
            self.around(from, reach, |_| true, |id| nearby.push(id));
            // From its own side on, so that no side is marked for being listed first.
            let earlier = nearby.partition_point(|&id| self.place(id) < self.side(user).roster.start);
            nearby.rotate_left(earlier);
        } else {
            let middle = if area.is_placed() && spec.on == On::Enemy { self.nearest_foe(user)? } else { user };
            nearby = self.nearest(
                middle,
                IN_PLAY,
                (2 * area.size).min(4)..=(2 * area.size).min(LOOKOUT),
                (CROWD, CROWD),
                |_| true,
                |_| true,
            );
        }
        nearby.retain(|&mut id| self.is_subject_to(user, action, area, id) && !self.could_spare(user, area, id));
        if !nearby.iter().any(|&id| is_target(id)) {
            return None;
        }
        let space_of = |id: Id| if id == user { from } else { self.space(id) };
        let spaces: SmallVec<[Space; 16]> = nearby.iter().map(|&id| space_of(id)).collect();
        let mut crowd = Crowd { fight: self, user, action, ids: &nearby, values: [None; CROWD] };
        // Sets of the crowd, a bit for each.
        let (mut targets, mut marked) = (0u64, 0u64);
        for (index, &id) in nearby.iter().enumerate().filter(|(_, id)| is_target(**id)) {
            targets |= 1 << index;
            marked |= u64::from(self.hp[id].current > 0 || crowd.value(1 << index) > f32::EPSILON) << index;
        }
        let marks = self.marks_among(from, &spaces, marked);
        let mut aims = SmallVec::<[(Aim, u64); 2 * MARKS + 2]>::new();
        self.each_aim(area, from, spec.range.map(|(_, long)| long), &marks, |aim| {
            let caught = self.caught_among(area, &aim, &spaces);
            if caught & marked != 0 && aims.iter().all(|&(_, other)| other != caught) {
                aims.push((aim, caught));
            }
        });

        // Aims that catch only targets come first. Bystanders are weighed only where they could tip the balance.
        let mut best: Option<(Aim, f32)> = None;
        for is_clean in [true, false] {
            for &(aim, caught) in aims.iter().filter(|(_, caught)| (caught & !targets == 0) == is_clean) {
                let (gain, to_beat) = (crowd.value(caught & targets), best.map_or(f32::NEG_INFINITY, |(_, most)| most));
                if gain > to_beat && gain + crowd.value(caught & !targets) > to_beat {
                    best = Some((aim, crowd.value(caught)));
                }
            }
        }
        best
    }

    /// A few of the `marked` spaces to aim at. Those behind walls will do only if there are no others.
    #[inline(always)]
    fn marks_among(&self, from: Space, spaces: &[Space], marked: u64) -> SmallVec<[Space; MARKS]> {
        let grid = &self.state.grid;
        let in_view = if grid.has_walls { marked & bits_where(spaces, |space| grid.has_line(from, space)) } else { 0 };
        each_bit(if in_view == 0 { marked } else { in_view }).take(MARKS).map(|index| spaces[index]).collect()
    }

    /// Offers aims at each mark, at the middle of them all, and just beyond those, where friends are spared.
    fn each_aim(&self, area: &Area, from: Space, range: Option<i32>, marks: &[Space], mut offer: impl FnMut(Aim)) {
        let (x, y) = from.centre();
        if area.shape == Shape::Emanation {
            return offer(Aim { from, at: (x, y), is_remote: false });
        }
        let count = marks.len().max(1) as i32;
        let (sum_x, sum_y) =
            marks.iter().fold((0, 0), |sum, mark| (sum.0 + mark.centre().0 - x, sum.1 + mark.centre().1 - y));
        let middle = (marks.len() > 1).then_some((sum_x / count, sum_y / count));
        for (dx, dy) in middle.into_iter().chain(marks.iter().map(|mark| (mark.centre().0 - x, mark.centre().1 - y))) {
            let longer = dx.abs().max(dy.abs()).max(1);
            if !area.is_placed() {
                offer(Aim { from, at: (x + dx, y + dy), is_remote: false });
                continue;
            }
            let radius = if area.shape == Shape::Cube { area.size } else { 2 * area.size };
            // Without a range, it touches its user.
            let farthest = range.map_or(from.span + radius, |range| from.span + 2 * range);
            let beyond =
                (radius - 1) as f32 * longer as f32 / ((dx as f32).powi(2) + (dy as f32).powi(2)).sqrt().max(1.0);
            for distance in
                [longer, longer + beyond as i32].map(|distance| range.map_or(farthest, |_| distance.min(farthest)))
            {
                // A cube lies on the grid's lines, so its middle is a square's if its side is odd and a corner if not.
                let snap = |origin: i32, delta: i32| {
                    let at = origin + (i64::from(delta) * i64::from(distance) / i64::from(longer)) as i32;
                    let off = area.shape == Shape::Cube && (at - area.size) % 2 != 0;
                    at + if !off {
                        0
                    } else if delta == 0 {
                        self.state.grid.steps[4].1
                    } else {
                        -delta.signum()
                    }
                };
                let (at, grid) = ((snap(x, dx), snap(y, dy)), &self.state.grid);
                let is_in_view = || squares_at(at).any(|origin| grid.is_open(origin) && grid.has_line(from, origin));
                if !grid.has_walls || range.is_none() || is_in_view() {
                    offer(Aim { from, at, is_remote: range.is_some() });
                }
            }
        }
    }

    /// The best aim from where the user stands.
    pub(in crate::combat) fn find_aim(&self, user: Id, action: ActionId, area: &Area) -> Option<Aim> {
        self.remembered_aim(user, action).or_else(|| Some(self.aim(user, action, area, None)?.0))
    }
}
