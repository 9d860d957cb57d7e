//! Spells whose effect hangs on where everyone stands. Every die shows a 2 unless faces are given.

use super::duel::{Duel, JABS, PASSES, cast};
use crate::support::{Setup, error};

const ROOTED: &str = "speed = 0";

/// The rows of a map are separated by `/`. The legend places the caster at `c` and the foe at `f`.
fn on(setup: Setup, rows: &str, legend: &str) -> Setup {
    let setup = setup.field(&format!("map = \"{}\"", rows.replace('/', "\\n"))).caster(ROOTED);
    setup.set("field.legend", &format!("c.start = 'caster', f.start = 'foe', {legend}"))
}

#[test]
fn ice_knife_bursts_on_friend_and_caster_alike_with_one_roll() {
    let setup = |rows| on(cast("ice-knife").foe(ROOTED).ally(ROOTED), rows, "a.start = 'ally'");
    // A hit for 7, the foe's save, 3 + 4 Cold, and the save of each bystander.
    let trial = setup("c..fa").roll(&[10, 7, 1, 3, 4, 1]);
    assert_eq!(["foe", "ally", "caster"].map(|name| trial.lost(name)), [14, 7, 0]);
    let trial = setup("cf.a").twos();
    assert_eq!(["foe", "ally", "caster"].map(|name| trial.lost(name)), [6, 0, 4]);
    assert_eq!(setup("c..fa").ally(PASSES).twos().lost("ally"), 0);
    assert_eq!(setup("c..fa").ally("kind = 'object'").twos().lost("ally"), 0);
}

#[test]
fn ice_knife_bursts_where_it_has_killed() {
    let setup = cast("ice-knife").rules("preset = 'srd'").foe("hp = 1").ally(ROOTED).add(
        "foes",
        "far",
        "hp = 9, kind = 'object'",
    );
    assert_eq!(on(setup, "c..fa..2", "a.start = 'ally'").twos().lost("ally"), 4);
}

#[test]
fn best_throws_ice_knife_where_the_burst_does_most_good() {
    let setup = cast("ice-knife").played_well().foe(ROOTED).ally(ROOTED).add("foes", "other", "extends = 'foe'");
    let lost = |rows| {
        let trial = on(setup.clone(), rows, "a.start = 'ally', o.start = 'other'").twos();
        ["foe", "other", "ally"].map(|name| trial.lost(name))
    };
    assert_eq!((lost("af...c...o"), lost("f...c...oa")), ([0, 6, 0], [6, 0, 0]));
}

#[test]
fn chain_lightning_arcs_out_of_range_and_out_of_sight() {
    let setup = cast("chain-lightning").foe(ROOTED).add("foes", "other", "extends = 'foe'");
    let lost = |setup: Setup, rows: &str| on(setup, rows, "o.start = 'other'").twos().lost("other");
    let far = |gap: usize| format!("c{}f{}o", ".".repeat(29), ".".repeat(gap - 1));
    assert_eq!([6, 7].map(|gap| lost(setup.clone(), &far(gap))), [20, 0]);
    assert_eq!(lost(setup.clone().creature("other", "start.conditions = ['invisible']"), "c..f.o"), 20);
    assert_eq!(lost(setup, "c..f#o"), 0);
}

#[test]
fn a_conjured_elemental_strikes_one_who_enters_its_space_but_not_one_who_passes_by() {
    // The spirit is put over the foe. One friend pushes the foe clear of it, and another pulls it so many squares back.
    let saves = |core: u16, squares: u16| {
        let mover = |turn: u8, keys: &str| {
            format!("hp = 9, speed = 0, fixed_initiative = {turn}, action = [{{ range = 200, {keys} }}]")
        };
        let setup = cast("conjure-elemental").foe(ROOTED).foe(PASSES).foe_first().ally(&mover(15, "push = 30"));
        let setup = setup.add("party", "last", &mover(14, &format!("pull = {}", 5 * squares)));
        let setup = if core == 10 { setup } else { setup.casting(&format!("zone.core = {core}")) };
        let rows = "................../lac.....f........./..................";
        on(setup, rows, "a.start = 'ally', l.start = 'last'").twos().saves("foe").len()
    };
    let first_save = |core| (1..=8).find(|&squares| saves(core, squares) == 1).unwrap();
    assert_eq!(first_save(10), first_save(20) + 1);
}

#[test]
fn keys_for_bursts_arcs_and_cores_are_refused_where_they_mean_nothing() {
    for (keys, says) in [
        ("range = 30, damage = '1 fire', arcs = true", "`arcs` needs `spread`"),
        ("area.cone = 30, damage = '1 fire', zone = { rounds = 1, core = 10 }", "a `core` is for"),
        ("area.cube = 10, damage = '1 fire', zone = { rounds = 1, core = 20 }", "a `core` is for"),
        ("damage = '1 fire', rider = [{ burst = 5, inflict = ['prone'] }]", "a rider with `burst`"),
        ("inflict = [{ name = 'strong', features = ['bears-burdens'] }]", "`bears-burdens`"),
        ("damage = '1 fire', rider = [{ burst = 5, later = true, damage = '1 cold' }]", "a rider with `burst`"),
    ] {
        assert!(error(&cast("fire-bolt").then(keys).to_string()).contains(says), "{keys}");
    }
}

#[test]
fn command_has_a_word_for_each_case() {
    let commanded = |rows| on(cast("command").foe(JABS).ally(ROOTED), rows, "a.start = 'ally'");
    for setup in [|it: Setup| it, Setup::played_well] {
        let foe = |rows| setup(commanded(rows)).twos().combatants.into_iter().find(|each| each.name == "foe").unwrap();
        let (grovels, flees, halts) = (foe("c.....fa"), foe("a.cf................"), foe("ac.....f"));
        assert_eq!((grovels.has("prone"), grovels.square.x), (true, 6));
        assert_eq!((flees.has("prone"), flees.square.x), (false, 3 + 60 / 5));
        assert_eq!((halts.has("prone"), halts.square.x), (false, 7));
    }
}

#[test]
fn a_flier_that_only_stops_moving_stays_aloft() {
    let height = |setup: Setup| setup.apart(20).foe("fly = 30, start.height = 20").foe(JABS).twos()["foe"].height;
    for spell in ["suggestion", "mass-suggestion", "irresistible-dance", "command"] {
        assert_eq!(height(cast(spell).foe("immune = ['prone']")), 20, "{spell}");
    }
    assert_eq!((height(cast("command")), height(cast("hypnotic-pattern"))), (0, 0));
}

#[test]
fn a_conjured_blade_strikes_from_beside_its_target_and_so_ignores_the_caster_s_cover() {
    for spell in ["arcane-sword", "arcane-hand", "conjure-fey", "spiritual-weapon"] {
        let trial = on(cast(spell).foe("ac = 9, speed = 0"), "c...of", "o.cover = 'three-quarters'").twos();
        assert!(trial.lost("foe") > 0, "{spell}");
    }
}

#[test]
fn a_spell_that_moves_about_may_leave_its_casting_range() {
    // The foe starts 60 feet away, and is pushed 10 more before the second round.
    for (spell, each) in [("spiritual-weapon", 2 + 4), ("flaming-sphere", 2 * 2)] {
        let setup = cast(spell).foe(ROOTED).ally("speed = 0, fixed_initiative = 5").foe_first().rounds(2);
        let setup = setup.gives("ally", "range = 200, uses = 1, push = 10");
        assert_eq!(on(setup, "ac...........f....", "a.start = 'ally'").twos().lost("foe"), 2 * each, "{spell}");
    }
}

#[test]
fn a_confused_flier_that_idles_or_lashes_out_stays_where_it_is() {
    let setup = cast("confusion").caster(ROOTED).apart(20).foe("fly = 30, start.height = 20").foe(JABS);
    // A failed save, the d10, and another failed save as the turn ends.
    for face in [2, 6, 7, 8] {
        let trial = setup.roll(&[10, face, 10]);
        assert_eq!((trial["foe"].height, trial.lost("foe"), trial.lost("caster")), (20, 0, 0), "{face}");
    }
}

#[test]
fn moonbeam_moves_60_feet_even_out_of_its_casting_range() {
    // The foe starts 120 feet away, and is pushed so many more before the second round.
    let lost = |feet: u16| {
        let setup = cast("moonbeam").foe(ROOTED).ally("speed = 0, fixed_initiative = 5").foe_first().rounds(2);
        let setup = setup.gives("ally", &format!("range = 200, uses = 1, push = {feet}"));
        on(setup, &format!("ac{}f{}", ".".repeat(23), ".".repeat(16)), "a.start = 'ally'").twos().lost("foe")
    };
    assert_eq!([60, 75].map(lost), [2 * 2 + 2 * 2, 2 * 2]);
}

#[test]
fn a_faithful_hound_bites_from_beside_its_target_and_so_ignores_the_caster_s_cover() {
    let setup = cast("faithful-hound").foe("speed = 0, saves.dex = 0").rounds(2);
    let setup = on(setup, "c...of", "o.cover = 'three-quarters'");
    assert_eq!((setup.roll(&[14, 1, 2, 3, 4]).lost("foe"), setup.roll(&[15]).lost("foe")), (1 + 2 + 3 + 4, 0));
}

#[test]
fn best_would_rather_catch_a_friend_with_evasion_in_a_burst() {
    let setup = cast("ice-knife").played_well().foe(ROOTED).ally(ROOTED).add("foes", "other", "extends = 'foe'");
    // Each foe has a friend of the caster's beside it. Both would save, but only one would then take nothing.
    let halved = "rider = [{ after = 'either', burst = 5, save = { ability = 'dex', dc = 15 }, damage = '4 cold', on_success = 'half' }]";
    let setup = setup.casting(halved).ally(PASSES).add(
        "party",
        "rogue",
        "extends = 'ally', trait = [{ features = ['evasion'] }]",
    );
    let is_foe_struck =
        |rows| on(setup.clone(), rows, "a.start = 'ally', o.start = 'other', r.start = 'rogue'").twos().lost("foe") > 0;
    assert_eq!(["rf...c...oa", "af...c...or"].map(is_foe_struck), [true, false]);
}

#[test]
fn best_puts_a_sphere_between_two_enemies_whom_no_aim_at_either_would_both_catch() {
    let setup = cast("shatter").played_well().foe(ROOTED).add("foes", "other", "extends = 'foe'");
    let setup = setup.add("foes", "far", "extends = 'foe'");
    let rows = format!("f...o......./{}..c........x", "............/".repeat(6));
    let trial = on(setup, &rows, "o.start = 'other', x.start = 'far'").twos();
    assert_eq!(["foe", "other", "far"].map(|name| trial.lost(name)), [6, 6, 0]);
}

#[test]
fn best_wastes_no_wall_on_a_flier_above_it() {
    let wall = "name = 'Wall', range = 100, area = { wall = 30, height = 10 }, damage = '9 fire'";
    let uses = |height| {
        let flier = format!("fly = 30, trait = [{{ features = ['hover', 'halted'] }}], start.height = {height}");
        super::duel::duel().played_well().then(wall).foe(&flier).apart(40).twos().count("uses Wall")
    };
    assert_eq!([5, 10].map(uses), [1, 0]);
}
