//! What a user's own systems and components can do. Each hit is certain, and each expected value is plain arithmetic.

use bevy_ecs::prelude::*;
use bloodied::{
    combat::{Combat, Due, Extension, Id, Modifies, Phase, Plan, add_modifiers, conditions::*},
    rules::{DamageType, Defenses, Modifiers},
    scenario::{Encounter, Recruit, Scenario},
    simulation::{self, MemberFigure, Options, Results},
};

/// The hero goes first. Its Stab deals 1, and 10 more to the Prone and 100 more to the Shocked.
const DUEL: &str = "
max_rounds = 2
field.grid = false
side.party.members = { hero = 1 }
side.foes.members = { mark = 1 }

[creature.mark]
hp = 1000
speed = 0
fixed_initiative = 10

[creature.hero]
hp = 1000
fixed_initiative = 20

[[creature.hero.action]]
name = 'Stab'
damage = '1 piercing'
rider = [{ when = 'target prone', damage = '10 same' }, { when = 'target shocked', damage = '100 same' }]
";

fn duel(changes: &[(&str, &str)]) -> Encounter {
    let text = changes.iter().fold(DUEL.to_owned(), |text, (old, new)| text.replace(old, new));
    Scenario::parse(&text).unwrap().compile().unwrap()
}

/// Several trials share each slot, so that anything left over from one would show in the next.
fn run(encounter: Encounter, extension: Extension) -> Results {
    let options = Options { batch: 2.try_into().ok(), threads: 1.try_into().ok(), ..Options::trials(6) };
    simulation::run(&Plan::extended(encounter, vec![extension]), &options, &())
}

fn taken(results: &Results, side: &str, member: &str) -> f64 {
    results.day.sides[side].members[member][MemberFigure::DamageTaken].mean
}

fn at_turn_start<M>(schedule: &mut Schedule, system: impl IntoScheduleConfigs<bevy_ecs::system::ScheduleSystem, M>) {
    schedule.add_systems(system.after(Phase::Blackout).before(Phase::TurnStart));
}

/// Changes the second combatant's entity as the second round begins.
fn in_round_two(change: fn(&mut EntityCommands)) -> impl FnMut(Combat, Commands) {
    move |mut combat, mut commands| {
        combat.each(Due::TurnStart, |fight| {
            if fight.round() == 2 && fight.place(fight.actor()) == 0 {
                change(&mut commands.entity(fight.entity(Id(fight.actor().0 + 1))));
            }
        });
    }
}

#[test]
fn inserting_a_conditions_component_gives_the_condition() {
    let prone: Extension = |schedule| at_turn_start(schedule, in_round_two(|mark| _ = mark.insert(Prone)));
    let shocked: Extension = |schedule| at_turn_start(schedule, in_round_two(|mark| _ = mark.insert(Shocked)));
    assert_eq!(taken(&run(duel(&[]), prone), "foes", "mark"), 1.0 + 11.0);
    assert_eq!(taken(&run(duel(&[]), shocked), "foes", "mark"), 1.0 + 101.0);
}

#[test]
fn a_component_can_be_inserted_as_each_trial_begins() {
    fn shock(mut combat: Combat, mut commands: Commands) {
        combat.each(Due::NewTrial, |fight| _ = commands.entity(fight.entity(Id(fight.actor().0 + 1))).insert(Shocked));
    }
    let results = run(duel(&[]), |schedule| _ = schedule.add_systems(shock.in_set(Phase::NewTrial)));
    assert_eq!(taken(&results, "foes", "mark"), 2.0 * 101.0);
}

#[test]
fn removing_a_conditions_component_ends_the_condition() {
    let cure: Extension = |schedule| at_turn_start(schedule, in_round_two(|mark| _ = mark.remove::<Shocked>()));
    let shocked = duel(&[("speed = 0", "start.conditions = ['shocked']")]);
    assert_eq!(taken(&run(shocked, cure), "foes", "mark"), 101.0 + 1.0);
}

#[test]
fn a_component_does_not_get_past_an_immunity() {
    let prone: Extension = |schedule| at_turn_start(schedule, in_round_two(|mark| _ = mark.insert(Prone)));
    let upright = duel(&[("speed = 0", "immune = ['prone']")]);
    assert_eq!(taken(&run(upright, prone), "foes", "mark"), 1.0 + 1.0);
}

#[derive(Component)]
#[component(storage = "SparseSet")]
struct Oiled;

impl Modifies for Oiled {
    fn modifiers(&self) -> Modifiers {
        let mut defenses = Defenses::default();
        defenses.vulnerable.insert(DamageType::Fire.into());
        Modifiers { defenses: Some(Box::new(defenses)), ..Modifiers::default() }
    }
}

#[test]
fn tactics_and_damage_both_see_the_modifiers_of_a_users_component() {
    let oil: Extension = |schedule| {
        add_modifiers::<Oiled>(schedule);
        at_turn_start(schedule, in_round_two(|mark| _ = mark.insert(Oiled)));
    };
    let armed = duel(&[("damage = '1 piercing'", "damage = '8 fire'\n[[creature.hero.action]]\ndamage = '10 cold'")]);
    assert_eq!(taken(&run(armed, oil), "foes", "mark"), 10.0 + 12.0);
}

#[derive(Component)]
#[component(storage = "SparseSet")]
struct Warded;

impl Modifies for Warded {
    fn modifiers(&self) -> Modifiers {
        Modifiers { bonuses: vec![(bloodied::rules::Tests::SAVES, "100".parse().unwrap())], ..Modifiers::default() }
    }
}

#[test]
fn rolls_see_the_modifiers_of_a_users_component() {
    let ward: Extension = |schedule| {
        add_modifiers::<Warded>(schedule);
        at_turn_start(schedule, in_round_two(|mark| _ = mark.insert(Warded)));
    };
    let armed = duel(&[("name = 'Stab'", "save = { ability = 'dex', dc = 50 }")]);
    assert_eq!(taken(&run(armed, ward), "foes", "mark"), 1.0);
}

/// The duel with a bear among the foes, which acts last and mauls for 50.
fn with_a_bear() -> Encounter {
    let bear =
        "[creature.bear]\nhp = 5000\nfixed_initiative = 1\naction = [{ damage = '50 slashing' }]\n[creature.mark]";
    duel(&[("[creature.mark]", bear), ("{ mark = 1 }", "{ mark = 1, bear = 1 }\nside.foes.target = 'first'")])
}

/// Does something to the hero, the mark and the bear as the second round begins.
fn with_all_three(change: fn(&mut bloodied::combat::Fight, [Id; 3])) -> impl FnMut(Combat) {
    move |mut combat| {
        combat.each(Due::TurnStart, |fight| {
            if fight.round() == 2 && fight.place(fight.actor()) == 0 {
                change(fight, [0, 1, 2].map(|place| Id(fight.actor().0 + place)));
            }
        });
    }
}

#[test]
fn a_combatant_in_another_form_fights_with_it_and_is_counted_as_itself() {
    let results = run(with_a_bear(), |schedule| {
        at_turn_start(
            schedule,
            with_all_three(|fight, [_, mark, bear]| fight.change_form(mark, fight.form[bear].creature)),
        );
    });
    assert_eq!(taken(&results, "party", "hero"), 50.0 + 2.0 * 50.0);
    assert_eq!(results.day.sides["foes"].members["mark"][MemberFigure::DamageDealt].mean, 50.0);
}

#[test]
fn a_combatant_that_changes_sides_attacks_its_own() {
    let results = run(with_a_bear(), |schedule| {
        at_turn_start(
            schedule,
            with_all_three(|fight, [hero, _, bear]| fight.change_sides(bear, fight.allegiance[hero].0)),
        );
    });
    assert_eq!(taken(&results, "party", "hero"), 50.0);
    assert_eq!(taken(&results, "foes", "mark") + taken(&results, "foes", "bear"), 1.0 + 1.0 + 50.0);
}

#[test]
fn a_side_can_gain_a_member_in_the_middle_of_a_fight() {
    let mut encounter = with_a_bear();
    encounter.roster[2].arrives = Recruit::ON_CALL;
    let results = run(encounter, |schedule| {
        at_turn_start(
            schedule,
            with_all_three(|fight, [hero, _, bear]| assert!(fight.call_in(bear, fight.allegiance[hero].0))),
        );
    });
    assert_eq!((taken(&results, "party", "hero"), taken(&results, "foes", "mark")), (0.0, 1.0 + 1.0 + 50.0));
}
