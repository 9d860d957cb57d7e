//! Adds a condition of your own as a component and two systems: `cargo run --example custom_condition`.
//!
//! *Smouldering.* A creature that an action burns starts to smoulder. Whenever its turn begins it takes
//! 1d4 Fire damage, and then makes a DC 10 Dexterity save to end the condition.
//!
//! A condition this simple could also be written as data, under `[condition.ID]`. Systems can do anything.

use bevy_ecs::prelude::*;
use bloodied::{
    combat::{Blow, Cause, Combat, Due, Id, Phase, Plan, clear_between_trials},
    rules::{Ability, Amounts, DamageType},
    scenario::{Error, Scenario},
    simulation::{self, Estimate, MemberFigure, Options},
};

const SCENARIO: &str = r#"
max_rounds = 3
field.grid = false

[creature.arsonist]
hp = 10
fixed_initiative = 20
action = [{ name = "Torch", damage = "1 fire", uses = 1 }]

[creature.scarecrow]
hp = 50
fixed_initiative = 10

[side.party]
members = { arsonist = 1 }

[side.foes]
members = { scarecrow = 1 }
"#;

/// Sparse storage keeps all combatants in one table, which the engine relies on.
#[derive(Component)]
#[component(storage = "SparseSet")]
struct Smouldering {
    lit_by: Option<Id>,
}

fn catch_fire(mut combat: Combat, mut commands: Commands) {
    combat.each_hit(|fight, hit| {
        if hit.amounts.get(DamageType::Fire) > 0 && matches!(hit.blow.cause, Cause::Action(_)) {
            commands.entity(fight.entity(hit.target)).insert(Smouldering { lit_by: hit.blow.by });
        }
    });
}

fn smoulder(mut combat: Combat, smouldering: Query<&Smouldering>, mut commands: Commands) {
    combat.each(Due::TurnStart, |fight| {
        let actor = fight.actor();
        let Ok(&Smouldering { lit_by }) = smouldering.get(fight.entity(actor)) else { return };
        // The fight's own dice keep every trial replayable.
        let burn = Amounts::of(DamageType::Fire, fight.dice().die(4).into());
        fight.deal(actor, burn, Blow { by: lit_by, cause: Cause::Other });
        if fight.saving_throw(actor, Ability::Dex, 10) {
            commands.entity(fight.entity(actor)).remove::<Smouldering>();
        }
    });
}

/// Each system goes between two phases, so that its order among the engine's own is never in doubt.
fn add_smouldering(schedule: &mut Schedule) {
    schedule.add_systems((
        clear_between_trials::<Smouldering>.in_set(Phase::NewTrial),
        smoulder.after(Phase::BleedTick).before(Phase::Damage),
        catch_fire.after(Phase::Wounds).before(Phase::Exhaustion),
    ));
}

fn damage_to_the_scarecrow(scenario: &str, options: &Options) -> Result<Estimate, Error> {
    let plan = Plan::extended(Scenario::parse(scenario)?.compile()?, vec![add_smouldering]);
    let results = simulation::run(&plan, options, &());
    Ok(results.day.sides["foes"].members["scarecrow"][MemberFigure::DamageTaken])
}

fn main() -> Result<(), Error> {
    let Estimate { mean, low, high } = damage_to_the_scarecrow(SCENARIO, &Options::default())?;
    println!("A torch that deals 1 damage costs the scarecrow {mean:.2} hit points ({low:.2} to {high:.2}).");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_damage_is_the_torch_and_a_d4_for_each_turn_until_a_save_succeeds() {
        let exact = 1.0 + 2.5 * (1.0 + 0.45 + 0.45 * 0.45);
        let found = damage_to_the_scarecrow(SCENARIO, &Options::trials(4_000)).unwrap();
        assert!((found.mean - exact).abs() < 2.0 * found.margin() && found.margin() < 0.1, "{found:?}");
    }

    #[test]
    fn a_fire_left_burning_does_not_spread_to_the_next_trial() {
        // The scarecrow's only turn comes before the torch.
        let scenario =
            SCENARIO.replace("max_rounds = 3", "max_rounds = 1").replace("initiative = 20", "initiative = 1");
        let options = Options { batch: 1.try_into().ok(), ..Options::trials(100) };
        assert_eq!(damage_to_the_scarecrow(&scenario, &options).unwrap().mean, 1.0);
    }
}
