//! The manual's own options do what it says of them.

use bloodied::scenario::Scenario;

use super::{
    duel::SWING,
    support::{Setup, mean, plan, run},
};

const MANUAL: &str = include_str!("../../docs/characters.md");
const TABLE: &str = include_str!("../../scenarios/table.toml");

/// A hero of level 5 with +7 to hit, against AC 15. It acts first, unless the foe's keys say otherwise.
fn fight(hero: &str, foe: &str) -> Setup {
    let examples = MANUAL.split("```toml").skip(1).filter_map(|rest| rest.split("```").next());
    examples
        .fold(Setup::gridless(1), Setup::with)
        .add("party", "hero", "abilities = { str = 18, wis = 18 }, feats = [], masteries = [], gear = ['greataxe']")
        .creature("hero", hero)
        .add("foes", "foe", "ac = 15, hp = 1000")
        .creature("foe", foe)
}

fn fighter(hero: &str, foe: &str) -> Setup {
    let plain = fight("classes = { fighter = 5 }", foe).creature("hero", hero);
    plain.gives("hero", "name = 'Action Surge', remove = true")
}

fn idle(setup: Setup) -> Setup {
    setup.creature("hero", "trait = [{ name = 'Waiting', deny = ['action', 'bonus'] }]")
}

#[test]
fn the_example_party_loads_without_a_warning_and_beats_its_giants() {
    assert_eq!(plan(TABLE).encounter.warnings, [""; 0]);
    assert!(mean(&run(TABLE, 10), "sides.party.win") > 0.5);
    let seren = Scenario::parse(TABLE).unwrap().creature("seren").unwrap();
    assert_eq!(seren.hp.unwrap().0, 10 + 4 * 6 + 5 + 6 * 2);
}

#[test]
fn dice_are_spent_on_manoeuvres() {
    // A hit that sweeps the foe off its feet; then, with Advantage, a 6 that a 2 turns into a hit and another sweep.
    let trial = fighter("subclasses = ['tactician']", "").roll(&[10, 5, 3, 1, 6, 6, 2, 7]);
    assert_eq!((trial["foe"].taken, trial["hero"].left("gambit")), ((5 + 4 + 3) + (7 + 4), 2));
}

#[test]
fn a_miss_is_answered_with_a_blow() {
    let trial = idle(fighter("subclasses = ['tactician']", SWING)).creature("foe", "size = 'huge'").roll(&[2, 10, 6]);
    assert_eq!((trial["foe"].taken, trial["hero"].left("gambit")), (6 + 4, 3));
}

#[test]
fn heavy_weapons_deal_more() {
    let dealt = |gear: &str| {
        fighter(&format!("feats = ['heavy-hitter'], gear = ['{gear}']"), "").roll(&[10, 2, 1])["foe"].taken
    };
    assert_eq!((dealt("greataxe"), dealt("mace")), (2 + 4 + 3, 2 + 4));
}

#[test]
fn a_foe_is_struck_as_it_comes_into_reach() {
    let guard = idle(fighter("feats = ['doorkeeper'], gear = ['glaive'], speed = 0", SWING)).apart(30);
    assert_eq!(guard.roll(&[10, 6, 1])["foe"].taken, 6 + 4);
}

#[test]
fn a_foe_is_struck_when_it_hits_a_friend() {
    let guard = idle(fighter("feats = ['doorkeeper']", SWING)).add("party", "friend", "hp = 50");
    let guard = guard.orders("foes", "tactics = 'listed', target = 'weakest'").creature("hero", "hp = 99");
    let trial = guard.roll(&[15, 10, 6]);
    assert_eq!((trial["friend"].taken, trial["foe"].taken), (10, 6 + 4));
}

#[test]
fn the_best_damage_die_is_kept_and_low_ones_are_rerolled() {
    assert_eq!(fighter("gear = ['gamblers-glaive']", "").roll(&[10, 3, 9, 1])["foe"].taken, 9 + 4 + 1);
    assert_eq!(fighter("species = 'cragborn'", "").roll(&[10, 2, 11, 1])["foe"].taken, 11 + 4);
}

#[test]
fn a_druid_fights_as_a_bear() {
    let druid = fight("classes = { druid = 5 }, subclasses = ['bear-circle'], spells = []", "");
    let druid = druid.creature("hero", "gear = []").orders("party", "").rounds(3).creature("foe", SWING);
    let trial = super::support::seeded(&druid.to_string(), 0);
    assert!(trial["hero"].has("bear-form") && trial.count("Paws") >= 2);
    assert_eq!(trial["hero"].ac, 13 + 4);
}
