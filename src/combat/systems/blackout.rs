//! Blacking out. What levels of Intoxicated do to rolls is in [`Rules::level_modifier`](crate::rules::Rules::level_modifier).

use bevy_ecs::prelude::*;

use super::{Combat, damage::RulesInForce};
use crate::{
    combat::{
        plan::Status,
        resolve::rolls,
        state::{Budget, Event, Events, Intoxicated, Presence, Test, TurnOf, Turns, Update, Updates},
        terms::cost,
    },
    rules::{Ability, Condition, Tests},
    scenario::Save,
};

/// The turns that start with a blackout save, and whether each has been passed.
#[derive(Resource, Default)]
pub struct BlackoutSaves(Vec<(TurnOf, bool)>);

/// A creature that starts its turn with too many levels must save, unless it is out already.
pub fn call_for_saves(
    rules: Res<RulesInForce>,
    turns: Res<Turns>,
    drinkers: Query<(&Intoxicated, &Presence)>,
    mut saves: ResMut<BlackoutSaves>,
) {
    let must_save = |(drink, presence): (&Intoxicated, &Presence)| {
        rules.0.risks_blackout(drink.level) && !drink.blacked_out && presence.in_play
    };
    saves.0.extend(
        turns.starting.iter().filter(|turn| drinkers.get(turn.entity).is_ok_and(must_save)).map(|&turn| (turn, false)),
    );
}

/// Anything may bear on a save, so this part borrows the whole fight.
pub fn roll_saves(rules: Res<RulesInForce>, mut combat: Combat, mut saves: ResMut<BlackoutSaves>) {
    let save = Save::plain(Ability::Con, rules.0.blackout_dc, Tests::save_against(Condition::Unconscious));
    if !saves.0.is_empty() {
        combat.lend(&mut |lender| {
            for (turn, passed) in &mut saves.0 {
                *passed = lender.visit(turn.slot, |fight| rolls::plain_save(fight, turn.actor, Test::Blackout, save));
            }
        });
    }
}

/// On a failure it blacks out. On a success it spends its action, if it has one, on losing a level.
pub fn black_out(
    rules: Res<RulesInForce>,
    mut saves: ResMut<BlackoutSaves>,
    mut drinkers: Query<(&mut Intoxicated, &mut Budget, &Status)>,
    mut updates: ResMut<Updates>,
    mut events: ResMut<Events>,
) {
    for (TurnOf { actor: who, entity, .. }, passed) in saves.0.drain(..) {
        let (mut drink, mut budget, status) = drinkers.get_mut(entity).expect("every combatant has these");
        if passed && cost::has_part_of_turn(status, &budget, false) {
            (budget.action_spent, drink.level) = (true, drink.level.saturating_sub(rules.0.vomit_levels as u16));
            events.note(Event::Vomited { who });
            events.note(Event::Level { who, effect: Condition::Intoxicated.into(), level: drink.level });
        } else if !passed && !status.immune.contains(Condition::Unconscious) {
            drink.blacked_out = true;
            events.note(Event::Gained { who, effect: Condition::Unconscious.into() });
        }
        updates.asked.push((who, Update::Refresh));
    }
}
