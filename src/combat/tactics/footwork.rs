//! Where creatures choose to move.

use smallvec::SmallVec;

use super::{Choice, survey::Pick};
use crate::{
    combat::{Event, Fight, Id, actions::Act, plan::Mechanic},
    rules::Feature,
    scenario::{Action, ActionId, Cost, FEET, Stance, Tactics},
};

/// After failing to find a way to this many targets in a turn, a creature makes do with those in reach.
pub(super) const MOST_DEAD_ENDS: usize = 3;

impl Fight<'_> {
    /// Sets out for a chosen target. Returns false, having noted why, if the choice should be made again.
    #[inline(never)]
    pub(in crate::combat) fn approach(&mut self, actor: Id, choice: &Choice) -> bool {
        let target = choice.target;
        let found = self.find_way(actor, &[target], choice.within, self.feet_left(actor) / FEET);
        let is_unforeseen = |fight: &Self| {
            !fight.state.guarded.contains(&target) && !fight.is_pinned(actor) && fight.way_provokes(actor)
        };
        if found && self.is_thrifty(actor) && self.state.guarded.len() < MOST_DEAD_ENDS && is_unforeseen(self) {
            self.state.guarded.push(target);
            return false;
        }
        let sets_out = found && self.set_out(actor);
        if !sets_out {
            self.state.unreachable.push(target);
        } else if self.is_own_turn(actor) {
            self.state.turn.charge = self.gap(actor, target) - choice.within;
        }
        sets_out
    }

    /// A Dazed creature would rather act from the ground than spend its turn rising.
    #[inline(never)]
    pub(super) fn get_off_the_ground(&mut self, actor: Id) {
        let can_strike = |fight: &mut Self| {
            fight
                .each_option(actor)
                .into_iter()
                .any(|id| fight.is_open_now(actor, id) && fight.choose(actor, id).is_some())
        };
        if !(self.has_feature(actor, Feature::OneThing) && self.is_contested() && can_strike(self)) {
            self.stand_up(actor);
        }
    }

    /// Running from a source of terror, or the bonus move that makes the rest of the turn possible.
    #[inline(always)]
    pub(super) fn take_first_steps(&mut self, actor: Id) -> bool {
        if self.has_feature(actor, Feature::Fleeing) {
            return self.run_in_terror(actor);
        }
        self.state.on_grid
            && self.is_thrifty(actor)
            && !self.state.turn.erring
            && self.is_able(actor)
            && self.position_for_the_turn(actor)
    }

    #[inline(never)]
    fn run_in_terror(&mut self, actor: Id) -> bool {
        if self.has_time_for(actor, Cost::Action) {
            self.dash(actor);
        }
        self.state.turn.settled = true;
        let Some(source) = self.source_of_feature(actor, Feature::Fleeing).filter(|_| self.state.on_grid) else {
            return false;
        };
        self.find_way_out(actor, &[source], i32::MAX, self.feet_left(actor) / FEET, |_, _| true);
        self.set_out(actor)
    }

    fn dash(&mut self, who: Id) {
        self.spend_time(who, Cost::Action);
        self.gain_movement(who, self.status[who].speed);
        self.note(Event::Dashed { who });
    }

    #[inline(never)]
    fn position_for_the_turn(&mut self, actor: Id) -> bool {
        let profile = &self.plan.appraisal[self.identity[actor].creature];
        let stance = self.creature(actor).stance;
        if self.has_feature(actor, Feature::OneThing) || (stance == Stance::Melee && !self.is_nimble(actor)) {
            return false;
        }
        if stance == Stance::Melee {
            let Some(foe) = self.nearest_foe(actor) else { return false };
            let short = self.gap(actor, foe) - profile.reach.max(1) - self.feet_left(actor) / FEET;
            return short > 0
                && self.dreaded(actor).is_empty()
                && self.use_footwork(actor, |fight, action| {
                    action.cost != Cost::Action && fight.extra_squares(actor, action) >= short
                });
        }
        if !self.is_engaged(actor) {
            return false;
        }
        let is_desperate = self.hp[actor].is_bloodied() || self.status[actor].speed == 0;
        let slips_away = |fight: &Self, action: &Action| {
            let blinks = action.teleport.is_some() && fight.can_teleport(actor);
            action.cost != Cost::Action
                && (is_desperate || action.slots.is_empty())
                && (blinks || (action.disengage && fight.feet_left(actor) > 0))
        };
        let slipped = self.is_pinned(actor) && self.use_footwork(actor, slips_away);
        self.keep_away(actor) || slipped
    }

    /// The squares that an action itself would carry its user.
    pub(super) fn extra_squares(&self, actor: Id, action: &Action) -> i32 {
        let teleport = action.teleport.filter(|_| self.can_teleport(actor)).unwrap_or(0);
        teleport + action.stride.map_or(0, |stride| self.feet_of(actor, stride) / FEET)
    }

    /// Whether it may have an action that only moves it.
    #[inline(always)]
    fn is_nimble(&self, actor: Id) -> bool {
        self.plan.appraisal[self.identity[actor].creature].is_nimble || self.status[actor].grants
    }

    /// Takes the cheapest action that only moves its user and that `helps`.
    fn use_footwork(&mut self, actor: Id, helps: impl Fn(&Self, &Action) -> bool) -> bool {
        if !self.is_nimble(actor) {
            return false;
        }
        let is_useful = |&id: &ActionId| {
            let action = &self.encounter[id];
            action.moves()
                && self.is_open_now(actor, id)
                && self.fits_the_pace(actor, id)
                && self.guard_allows(actor, id, actor)
                && helps(self, action)
        };
        let cheapest = self
            .each_option(actor)
            .into_iter()
            .filter(is_useful)
            .min_by(|a, b| self.plan.appraisal[*a].price.total_cmp(&self.plan.appraisal[*b].price));
        cheapest.map(|id| self.take(Act::new(actor, id, None))).is_some()
    }

    /// With nothing worth doing from where it is: breaks free, closes in or backs off, and last of all Dodges.
    #[inline(always)]
    pub(super) fn make_do(&mut self, actor: Id) -> bool {
        if self.plan.needs(Mechanic::Concentration) && self.ties[actor].concentrating > 0 {
            self.recall_the_banished(actor);
        }
        (self.plan.needs(Mechanic::Effects)
            && !self.effects[actor].is_empty()
            && self.has_time_for(actor, Cost::Action)
            && self.struggle_if_worth(actor, 0.0))
            || (self.plan.needs(Mechanic::Dying) && self.stabilize_if_idle(actor))
            || (self.state.on_grid && !self.creature(actor).choices.is_empty() && self.reposition(actor))
    }

    #[inline(never)]
    fn reposition(&mut self, actor: Id) -> bool {
        let is_idle = !self.state.turn.action_spent;
        if std::mem::replace(&mut self.state.turn.settled, true) {
            return is_idle && self.make_the_best_of_it(actor);
        }
        let profile = &self.plan.appraisal[self.identity[actor].creature];
        let hangs_back = self.creature(actor).stance == Stance::Ranged;
        if !is_idle && !hangs_back && self.is_still_at_its_mark(actor) {
            return false;
        }
        let Some(foe) = self.nearest_foe(actor) else { return false };
        let within = profile.range;
        if self.is_within_range(actor, foe, within) {
            let is_careful = self.side(actor).tactics == Tactics::Best;
            if is_idle
                && hangs_back
                && is_careful
                && self.is_pinned(actor)
                && self.feet_left(actor) > 0
                && self.has_time_for(actor, Cost::Action)
            {
                self.spend_time(actor, Cost::Action);
                self.disengage(actor);
                self.note(Event::Disengaged { who: actor });
            }
            // One that is in range and still idle may need to be nearer for what it has left.
            return (hangs_back && is_careful && self.keep_away(actor))
                || (is_idle && (self.close_in(actor, 1) || self.make_the_best_of_it(actor)));
        }
        self.close_in(actor, within) || (is_idle && self.make_the_best_of_it(actor))
    }

    /// Whether the enemy that it last picked is standing next to it.
    fn is_still_at_its_mark(&self, actor: Id) -> bool {
        self.state.survey.settled_on.is_some_and(|Pick { target, .. }| {
            self.filing[target].standing
                && !self.allied(actor, target)
                && self.is_within_range(actor, target, 1)
                && self.can_affect(actor, target)
        })
    }

    /// Heads for the nearest enemy that there is a way to, with a Dash if it has an action to spare.
    pub(super) fn close_in(&mut self, actor: Id, within: i32) -> bool {
        let mut goals = self.foes(actor);
        goals.retain(|&mut foe| self.can_affect(actor, foe));
        let mut goals: SmallVec<[(u64, Id); 16]> =
            goals.iter().map(|&foe| (self.remoteness(actor, foe), foe)).collect();
        goals.sort_unstable();
        let mut goals: SmallVec<[Id; 16]> = goals.iter().map(|&(_, foe)| foe).collect();
        goals.truncate(if self.state.grid.has_walls { 8 } else { 2 });
        !goals.is_empty() && !self.is_within_range(actor, goals[0], within) && self.head_for(actor, &goals, within)
    }

    pub(super) fn head_for(&mut self, actor: Id, goals: &[Id], within: i32) -> bool {
        let speed = self.status[actor].speed / FEET;
        let outruns = |fight: &Self, action: &Action| {
            (speed == 0 || !action.is_limited())
                && fight.extra_squares(actor, action) > if action.cost == Cost::Action { speed } else { 0 }
        };
        let hurried = self.is_contested()
            && self.is_nimble(actor)
            && self.dreaded(actor).is_empty()
            && self.is_beyond_a_walk(actor, goals, within)
            && self.use_footwork(actor, outruns);
        let may_dash = self.has_time_for(actor, Cost::Action) && !self.has_feature(actor, Feature::OneThing);
        let (walk, dash) = (self.feet_left(actor) / FEET, if may_dash { speed } else { 0 });
        if walk + dash == 0 {
            return hurried;
        }
        // An archer does not outrun its front line, nor rush where it can walk by next turn only to be shot at.
        let follows_the_van = self.state.clashed_in == 0 && self.own_ranks(actor).in_melee > 0;
        let can_stroll = self.find_way(actor, goals, within, i32::MAX)
            && within > 1
            && self.creature(actor).stance == Stance::Ranged
            && self.is_thrifty(actor)
            && (follows_the_van || self.work.pathfinder.way.last().is_some_and(|&(_, spent)| spent <= walk + speed));
        self.trim_way(actor, if can_stroll { walk } else { walk + dash });
        // Having acted, it does not give an enemy a free swing just to be nearer next turn.
        if self.state.turn.attacked && self.is_thrifty(actor) && self.way_provokes(actor) {
            return hurried;
        }
        if self.work.pathfinder.way.last().is_some_and(|&(_, spent)| spent > walk) {
            self.dash(actor);
        }
        self.state.turn.listed = 0;
        self.set_out(actor) || hurried
    }

    fn is_beyond_a_walk(&mut self, actor: Id, goals: &[Id], within: i32) -> bool {
        let walk = self.feet_left(actor) / FEET;
        self.gap(actor, goals[0]) - within > walk
            || (self.state.grid.has_terrain && !self.find_way(actor, goals, within, walk))
    }

    /// Backs away from those who could reach it next turn, while keeping the nearest in range and provoking nobody.
    fn keep_away(&mut self, actor: Id) -> bool {
        let profile = |id: Id| &self.plan.appraisal[self.identity[id].creature];
        let danger = |foe: Id| self.status[foe].speed / FEET + profile(foe).reach;
        let is_a_danger = |&foe: &Id| {
            self.creature(foe).stance == Stance::Melee
                && self.is_able(foe)
                && profile(foe).reach > 0
                && self.is_within(actor, foe, danger(foe))
        };
        let is_near = |&foe: &Id| self.is_within(actor, foe, 1) && self.is_able(foe);
        let mut threats = SmallVec::<[Id; 4]>::new();
        self.with_foes(actor, |foes| {
            foes.iter().filter(|foe| is_a_danger(foe) || is_near(foe)).take(4).for_each(|&foe| threats.push(foe))
        });
        let Some(&nearest) = threats.iter().min_by_key(|&&foe| self.gap(actor, foe)) else { return false };
        let (safe, range, theirs) = (danger(nearest).max(1) + 1, profile(actor).range, self.space(nearest));
        self.find_way_out(actor, &threats, safe, self.feet_left(actor) / FEET, |fight, space| {
            space.gap(theirs) <= range && fight.state.grid.has_line(space, theirs)
        });
        self.trim_way(actor, i32::MAX) > 0 && !self.way_provokes(actor) && self.set_out(actor)
    }
}
