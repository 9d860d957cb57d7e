//! What creatures choose to do. Every choice draws on the trial's own dice or on nothing.

mod aid;
mod appraisal;
mod best;
mod candidates;
mod ceiling;
mod company;
mod footwork;
mod glance;
mod habits;
mod impasse;
mod lasting;
mod listed;
mod menu;
mod options;
mod plight;
mod pointing;
mod prowess;
mod survey;
mod targets;
mod value;
mod worth;

pub(super) use appraisal::{ActionProfile, Appraisal};
pub(super) use candidates::Candidate;
pub(super) use habits::Habits;
use smallvec::SmallVec;
pub(super) use survey::{Finding, Survey};

use super::{
    Event, Fight, Id, Test,
    actions::{Act, Task},
    state::Progress,
    twists::Twist,
};
use crate::{
    rules::{Ability, Condition, Tests},
    scenario::{Action, ActionId, Cost, Cue, Tactics},
};

/// An action, whom it is for, and what that is expected to be worth in hit points.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    pub action: ActionId,
    /// The part of it that comes first, which is the action itself unless it is made of others.
    pub lead: ActionId,
    pub target: Id,
    pub value: f32,
    /// How near to the target its user wants to be first.
    pub within: i32,
}

impl Choice {
    #[inline(always)]
    pub fn new(action: ActionId, target: Id, value: f32, within: i32) -> Self {
        Self { action, lead: action, target, value, within }
    }
}

impl Fight<'_> {
    /// Begins the actor's next move. Returns false if it has none.
    #[inline(always)]
    pub(super) fn decide(&mut self) -> bool {
        let actor = self.actor();
        self.judge();
        let is_opening = std::mem::replace(&mut self.state.turn.progress, Progress::Choosing) == Progress::Opening;
        (is_opening && self.has_openers(actor) && self.open_turn(actor))
            || (self.is_able(actor)
                && ((self.anyone_ailing() && self.see_to_the_wounded(actor))
                    || (self.is_contested() && self.fight_on(actor))))
    }

    #[inline(always)]
    fn has_openers(&self, actor: Id) -> bool {
        self.state.on_grid || self.status[actor].as_actor.contains(Twist::Turn) || self.identity[actor].habits.wavers
    }

    /// What comes before any choice of action. Returns whether it has put something on the agenda.
    #[inline(never)]
    fn open_turn(&mut self, actor: Id) -> bool {
        if !self.filing[actor].in_play {
            return false;
        }
        self.state.unreachable.clear();
        self.state.guarded.clear();
        if self.state.on_grid && self.is_able(actor) && self.is_contested() {
            self.survey_foes(actor);
        }
        if self.has(actor, Condition::Prone) && self.status[actor].speed > 0 {
            self.get_off_the_ground(actor);
        }
        self.is_contested()
            && ((self.identity[actor].habits.wavers && self.falters(actor)) || self.take_first_steps(actor))
    }

    /// Settles whether this is a turn of mistakes, and returns whether the actor flees.
    #[inline(never)]
    fn falters(&mut self, actor: Id) -> bool {
        let side = self.side(actor);
        self.state.turn.erring =
            side.tactics == Tactics::Random || (side.mistakes > 0 && self.state.dice.pick(1000) < side.mistakes.into());
        // A stand-off is not final while a mistake could still break it.
        if side.mistakes > 0 && !self.state.stirred {
            self.state.stirred = self.is_able(actor) && self.could_act_from_here(actor);
        }
        self.loses_nerve(actor)
    }

    fn could_act_from_here(&mut self, actor: Id) -> bool {
        self.each_option(actor).into_iter().any(|id| {
            let is_open = self.is_open_now(actor, id) && !self.encounter[id].only_moves();
            let choice = is_open.then(|| self.choose(actor, id)).flatten();
            choice.is_some_and(|choice| self.is_within_range(actor, choice.target, choice.within))
        })
    }

    fn loses_nerve(&mut self, actor: Id) -> bool {
        let (ranks, Some(morale)) = (self.own_ranks(actor), self.side(actor).morale) else { return false };
        let is_shaken = 100 * (ranks.starting_hp - ranks.hp) >= i64::from(morale.losses) * ranks.starting_hp;
        let can_run = self.is_able(actor)
            && self.feet_left(actor) > 0
            && !self.status[actor].immune.contains(Condition::Frightened);
        if !is_shaken || !can_run || std::mem::replace(&mut self.budget[actor].nerve_tested, true) {
            return false;
        }
        if self.plain_save(actor, Test::Morale, Ability::Wis, Tests::save(Ability::Wis), morale.dc) {
            return false;
        }
        self.state.agenda.push(Task::Flee);
        if self.state.on_grid {
            self.threats(actor, 0).into_iter().for_each(|(enemy, _)| self.attack_of_opportunity(enemy, actor));
        }
        true
    }

    pub(super) fn leave_the_field(&mut self) {
        let who = self.actor();
        if self.is_able(who) && self.status[who].speed > 0 {
            self.vitality[who].fled = true;
            self.status[who].disable();
            self.note(Event::Fled { who });
            self.state.ranks[self.identity[who].side.index()].hp -= i64::from(self.hp[who].current);
            self.filing[who].present = false;
            self.refile(who);
            self.let_go(who);
        }
    }

    #[inline(always)]
    fn fight_on(&mut self, actor: Id) -> bool {
        let acts = match self.identity[actor].habits.tactics {
            _ if self.state.turn.erring => self.take_any(actor),
            Tactics::Listed => self.take_next_listed(actor),
            _ => self.do_what_is_best(actor),
        };
        acts || self.make_do(actor)
    }

    /// Takes an action, after moving for it if need be. Returns false if there is no way to the target.
    pub(super) fn commit(&mut self, act: Act, choice: &Choice) -> bool {
        self.state.survey.settled_on = Some(self.pick_of(choice.lead, choice.target));
        let moves_itself = |action: &Action| {
            action.stride.is_some() || action.teleport.is_some() || (action.disengage && action.area.is_none())
        };
        if !self.state.on_grid
            || moves_itself(&self.encounter[act.action])
            || self.is_within_range(act.actor, choice.target, choice.within)
        {
            self.take_at_once(act, choice.target);
            return true;
        }
        self.go_and_take(act, choice)
    }

    #[inline(never)]
    fn go_and_take(&mut self, act: Act, choice: &Choice) -> bool {
        self.state.agenda.push(Task::Take(act));
        let is_on_its_way = self.approach(act.actor, choice);
        if !is_on_its_way {
            self.state.agenda.pop();
        }
        is_on_its_way
    }

    /// The actions that a creature can choose among: its own, then those that traits and effects grant.
    #[inline(never)]
    fn each_option(&self, actor: Id) -> SmallVec<[ActionId; 32]> {
        let mut options = SmallVec::from_slice(&self.creature(actor).choices);
        if self.status[actor].grants {
            options.extend(self.granted_options(actor));
        }
        options
    }

    #[inline(never)]
    fn granted_options(&self, actor: Id) -> SmallVec<[ActionId; 4]> {
        let mut options = SmallVec::new();
        let is_chosen = |&id: &ActionId| self.encounter[id].trigger.is_none() && self.encounter[id].cost != Cost::Part;
        self.all_traits(actor, |each, _| {
            each.actions.iter().copied().filter(is_chosen).for_each(|id| options.push(id))
        });
        options
    }

    #[inline(always)]
    fn is_open_now(&self, actor: Id, id: ActionId) -> bool {
        let (cost, turn) = (self.plan.appraisal[id].cost, &self.state.turn);
        let is_unspent = match cost {
            Cost::Action => !turn.action_spent,
            Cost::Bonus => !turn.bonus_spent,
            _ => cost != Cost::Legendary,
        };
        is_unspent
            && (!self.status[actor].as_actor.contains(Twist::Turn) || self.has_time_for(actor, cost))
            && self.can_pay(actor, id)
    }

    #[inline(never)]
    fn take_choice(&mut self, actor: Id, choice: &Choice) -> bool {
        self.commit(Act::new(actor, choice.action, Some(choice.target)), choice)
    }

    #[inline(never)]
    fn take_any(&mut self, actor: Id) -> bool {
        let mut options = self.each_option(actor);
        options.retain(|&mut id| self.is_open_now(actor, id) && !self.encounter[id].only_moves());
        while !options.is_empty() {
            let id = options.swap_remove(self.state.dice.pick(options.len()));
            if let Some(choice) = self.choose(actor, id) {
                self.take_choice(actor, &choice);
                return true;
            }
        }
        false
    }

    /// A legendary creature takes one legendary action after another's turn.
    pub(super) fn act_between_turns(&mut self, id: Id) {
        if !self.is_able(id) || !self.is_contested() {
            return;
        }
        let tactics = self.side(id).tactics;
        self.state.turn.erring = tactics == Tactics::Random;
        self.state.unreachable.clear();
        self.state.guarded.clear();
        let mut options = self.each_option(id);
        options.retain(|&mut option| self.encounter[option].cost == Cost::Legendary && self.can_pay(id, option));
        if tactics == Tactics::Random && !options.is_empty() {
            let first = self.state.dice.pick(options.len());
            options.rotate_left(first);
        }
        let would_show_itself = self.has(id, Condition::Invisible) && !self.status[id].cues.is_disjoint(Cue::OFFENSES);
        let choice = match tactics {
            Tactics::Best if would_show_itself => None,
            Tactics::Best => self.best_among(id, &options, &mut Default::default()),
            _ => options.into_iter().find_map(|option| self.choose(id, option)),
        };
        if let Some(choice) = choice {
            self.take_choice(id, &choice);
        }
    }
}
