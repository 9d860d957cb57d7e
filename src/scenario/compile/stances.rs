//! Which way a creature leans, if it does not say.

use super::squares;
use crate::{
    rules::Size,
    scenario::model::{Action, ActionId, Cost, Creature, CreatureId, Encounter, On, Stance},
};

/// How many times its damage in melee a creature must deal at range, to hang back.
const CLEARLY_STRONGER: f32 = 1.25;
/// The same for one that could be mobbed.
const NEARLY_AS_STRONG: f32 = 0.8;

pub(super) fn settle(encounter: &mut Encounter, undecided: &[CreatureId]) {
    for &id in undecided {
        let need = if could_be_mobbed(encounter, id) { NEARLY_AS_STRONG } else { CLEARLY_STRONGER };
        if is_stronger_at_range(encounter, id, need) {
            encounter.creatures[id.index()].stance = Stance::Ranged;
        }
    }
}

/// Whether its unlimited damage at range is more than so many times that in melee.
fn is_stronger_at_range(encounter: &Encounter, id: CreatureId, times: f32) -> bool {
    let creature = &encounter[id];
    let casts = creature.choices.iter().any(|&action| encounter[action].spell.is_some());
    // What carries no farther than a long arm is no reason to hang back.
    let is_ranged =
        |action: &Action| action.range.is_some_and(|(_, long)| long > squares(15)) && (casts || action.reach.is_none());
    let damage = |routine: ActionId, counts: &dyn Fn(&Action) -> bool| {
        encounter.routine_damage(routine, &|action| !action.is_limited() && counts(action))
    };
    let routines = || creature.choices.iter().copied().filter(|&action| encounter[action].cost == Cost::Action);
    let at_range = routines().map(|routine| damage(routine, &is_ranged)).fold(0.0, f32::max);
    // A gaze that comes with its blows is as good from beside an enemy.
    let up_close = routines()
        .filter(|&routine| damage(routine, &|action| !is_ranged(action)) > 0.0)
        .map(|routine| damage(routine, &|action| !is_ranged(action) || action.attack.is_none()))
        .fold(0.0, f32::max);
    at_range > times * up_close
}

/// Whether it is large enough for many to surround, can shoot from far away, and half of its enemies could not shoot back.
fn could_be_mobbed(encounter: &Encounter, id: CreatureId) -> bool {
    let creature = &encounter[id];
    let shoots_far = |&id: &ActionId| encounter[id].range.is_some_and(|(normal, _)| normal >= squares(100));
    let enemies = || encounter.members_against(encounter.side_of(id));
    let brawlers = enemies().filter(|member| !shoots(encounter, &encounter[member.creature]));
    creature.size >= Size::Large
        && creature.choices.iter().chain(&creature.attacks).any(shoots_far)
        && 2 * brawlers.map(|member| member.count).sum::<u32>() >= enemies().map(|member| member.count).sum()
}

/// Whether it can go on harming enemies who keep their distance, as one with a few javelins cannot.
fn shoots(encounter: &Encounter, creature: &Creature) -> bool {
    let mut actions = creature.choices.iter().chain(&creature.attacks).map(|&id| &encounter[id]);
    actions.any(|action| {
        action.on == On::Enemy
            && action.range.is_some_and(|(_, long)| long >= squares(60))
            && action.supply.is_none()
            && !action.is_limited()
    })
}
