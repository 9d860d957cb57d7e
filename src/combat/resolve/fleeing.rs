//! What a creature does whether it would or no: breaking with its side, or running in terror.

use super::{Fight, Task, action, effects, movement, presence, rolls, shifting, status};
use crate::{
    combat::{
        state::{Event, Id, Test},
        terms::{self, cost, movement::feet_left, mover::Mover, opportunity},
    },
    rules::{Ability, Condition, Feature, Tests},
    scenario::{Cost, FEET, Morale, Save},
};

/// Once its side is shaken, a creature saves once or flees. Returns whether it flees.
#[inline(never)]
pub fn test_morale(fight: &mut Fight, actor: Id, morale: Morale) -> bool {
    let side = fight.side_index(actor);
    let is_shaken = 100 * (side.starting_hp - side.strength.hp) >= i64::from(morale.losses) * side.starting_hp;
    let can_run = fight.is_able(actor)
        && feet_left(fight, actor) > 0
        && !fight.status[actor].immune.contains(Condition::Frightened);
    if !is_shaken || !can_run || std::mem::replace(&mut fight.budget[actor].morale_tested, true) {
        return false;
    }
    if rolls::plain_save(fight, actor, Test::Morale, Save::plain(Ability::Wis, morale.dc, Tests::NONE)) {
        return false;
    }
    movement::stand_up(fight, actor);
    fight.work.push(Task::Flee);
    if fight.state.on_grid {
        opportunity::threats(fight, actor, 0)
            .into_iter()
            .for_each(|threat| movement::attack_of_opportunity(fight, threat.enemy, actor));
    }
    true
}

pub fn leave_the_field(fight: &mut Fight) {
    let who = fight.actor();
    if fight.is_able(who) && terms::movement::can_move(fight, who) {
        depart(fight, who);
    }
}

/// A creature is out of the fight, and alive.
pub fn depart(fight: &mut Fight, who: Id) {
    fight.vitality[who].fled = true;
    fight.note(Event::Fled { who });
    presence::leave(fight, who);
    status::refresh(fight, who);
    effects::let_go(fight, who);
    shifting::settle_followers(fight, who);
}

/// A creature that is Fleeing spends its action on a Dash away from the source.
#[inline(never)]
pub fn run_in_terror(fight: &mut Fight, actor: Id) {
    movement::stand_up(fight, actor);
    if cost::has_time_for(fight, actor, Cost::Action) {
        action::spend_time(fight, actor, Cost::Action);
        movement::dash(fight, actor);
    }
    if let Some(source) = terms::effects::source_of_feature(fight, actor, Feature::Fleeing) {
        run_from(fight, actor, source);
    }
}

pub fn run_from(fight: &mut Fight, actor: Id, source: Id) {
    if fight.state.on_grid {
        let view = &fight.view;
        Mover::new(view, actor).retreat(
            view,
            &[view.space(source)],
            i32::MAX,
            feet_left(view, actor) / FEET,
            |_| true,
            &mut fight.work.ledger.path,
        );
        movement::set_out(fight, actor, None);
    }
}
