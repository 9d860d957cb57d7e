//! The other things that a spell can be cast on or as, and its smaller print. Every die shows a 2.

use super::duel::{Duel, JABS, PASSES, cast};
use crate::support::Setup;

#[test]
fn heat_metal_burns_the_holder_of_a_metal_weapon_who_drops_it_or_fights_badly() {
    let heated = |weapon: &str, keys: &str| {
        let setup = cast("heat-metal").gives("foe", &format!("name = '{weapon}', attack = 0, damage = '1 slashing'"));
        let trial = setup.foe_first().foe(keys).twos();
        (trial.lost("foe"), trial["foe"].has("disarmed"), trial["foe"].has("scorched"))
    };
    assert_eq!(heated("Longsword", ""), (4, true, false));
    assert_eq!(heated("Longsword", PASSES), (4, false, true));
    assert_eq!(heated("Club", ""), (0, false, false));
    assert_eq!(heated("Club", "trait = [{ name = 'Metal Armor' }]"), (4, false, true));
    assert_eq!(heated("Club", "trait = [{ name = 'Metal Armor' }], immune = ['fire']"), (0, false, false));
}

#[test]
fn true_polymorph_makes_an_object_of_a_foe_unless_it_is_immutable() {
    // The caster has a form already, so the spell is not for itself.
    let setup = cast("true-polymorph").caster("start.conditions = ['shape-shifted']").foe(JABS);
    let trial = setup.clone().foe("immune = ['petrified']").twos();
    assert_eq!((trial.winner.as_deref(), trial.lost("caster")), (Some("party"), 0));
    assert_eq!(setup.foe("extends = 'stone-golem'").twos().saves("foe"), []);
}

#[test]
fn true_polymorph_makes_a_dragon_of_an_object() {
    let immutable = "trait = [{ name = 'Immutable Form' }]";
    let trial = cast("true-polymorph").caster(immutable).foe(immutable).twos();
    assert_eq!(trial["young-silver-dragon"].max_hp, 168);
    assert!(trial.lost("foe") > 0);
}

#[test]
fn a_steed_may_be_fey_or_a_fiend() {
    let steed = |id: &str| cast("find-steed").casting(&format!("summon = {{ otherworldly-steed = 0, {id} = 1 }}"));
    let (fey, fiend) = (steed("fey-steed").twos(), steed("fiendish-steed").twos());
    assert_eq!((fey.dice().as_str(), fiend.dice().as_str()), ("1d8+2 psychic", "1d8+2 necrotic"));
    assert_eq!((fey["fey-steed"].left("Fey Step"), fiend["foe"].has("frightened")), (1, true));
}

#[test]
fn a_steed_shares_only_the_healing_of_spells() {
    let steed_hp = |healing: &str| {
        let setup = cast("find-steed").caster("start.hp = 10").then(healing).rounds(2);
        let setup = setup.gives("foe", "when = 'target celestial', uses = 1, damage = '20 force'");
        setup
            .creature("otherworldly-steed", "extends = 'otherworldly-steed'")
            .gives("otherworldly-steed", "name = 'Healing Touch', remove = true")
            .twos()["otherworldly-steed"]
            .hp
    };
    assert_eq!(steed_hp("on = 'self', spell = true, level = 1, heal = 7"), 25 - 20 + 7);
    assert_eq!(steed_hp("on = 'self', magical = true, heal = 7"), 25 - 20);
}

#[test]
fn frigid_air_is_left_by_a_breach_but_not_by_a_wall_that_ends() {
    let lost = |setup: Setup| setup.rounds(2).twos().lost("foe");
    assert_eq!(lost(cast("wall-of-ice").gives("foe", "attack = 99, damage = '30 force'")), 10 * 2 + 5 * 2);
    assert_eq!(lost(cast("wall-of-ice").then("on = 'self', cure = ['concentration']")), 10 * 2);
}

#[test]
fn getting_out_of_a_wall_of_stone_takes_a_reaction() {
    let is_enclosed = |keys| cast("wall-of-stone").foe(PASSES).foe(keys).twos()["foe"].has("enclosed");
    assert_eq!(
        ["", "trait = [{ deny = ['reaction'] }]", "start.conditions = ['restrained']"].map(is_enclosed),
        [false, true, true]
    );
}

#[test]
fn collecting_oneself_ends_the_dance_and_no_other_charm() {
    let setup = cast("irresistible-dance").foe("saves.wis = 0, start.conditions = ['charmed']");
    let trial = setup.roll(&[14, 15]);
    assert_eq!((trial["foe"].has("dancing"), trial["foe"].has("charmed")), (false, true));
}

#[test]
fn blink_lasts_a_minute() {
    assert_eq!([10, 11].map(|rounds| cast("blink").rounds(rounds).twos()["caster"].has("blink")), [true, false]);
}
