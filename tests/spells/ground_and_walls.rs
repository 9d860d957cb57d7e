//! What lasting spells do to the ground and the light, and how a creature gets out of an enclosure.

use super::{
    duel::{Duel, JABS, cast, duel},
    support::{Setup, Trial, error},
};

const ROOTED: &str = "speed = 0";
/// A corridor one square wide. The caster is at one end, and the foe 60 feet along it.
const CORRIDOR: &str = "grid = true, map = '1...........2'";

fn feet_apart(trial: &Trial, one: &str, other: &str) -> i32 {
    let (one, other) = (trial[one].square, trial[other].square);
    5 * (one.x - other.x).abs().max((one.y - other.y).abs())
}

/// How many feet the foe covers with its Speed of 30 and a Dash, in a corridor that a spell fills.
fn headway(spell: &str, proof: &str) -> i32 {
    let duel = cast(spell).casting("area.sphere = 100, when = 'not target me'").field(CORRIDOR).caster(ROOTED);
    let duel =
        duel.foe(JABS).foe(&format!("saves.dex = 99, blindsight = 100, trait = [{{ proof_against = ['{proof}'] }}]"));
    60 - feet_apart(&duel.twos(), "caster", "foe")
}

#[test]
fn ice_does_not_slow_one_who_walks_on_it() {
    for spell in ["ice-storm", "sleet-storm"] {
        assert_eq!([headway(spell, "web"), headway(spell, "ice")], [30, 55], "{spell}");
    }
}

#[test]
fn hail_still_hurts_a_white_dragon_and_a_spider_runs_through_webs() {
    let dragon = cast("ice-storm").foe("extends = 'white-dragon-wyrmling', start.conditions = ['stunned']");
    assert_eq!(dragon.twos()["foe"].taken, 2 * 2);
    let walked = |monster| {
        let duel = cast("web").casting("area.cube = 100, when = 'not target me'").field(CORRIDOR).caster(ROOTED);
        let foe = format!("extends = '{monster}', size = 'medium', speed = 30, saves.dex = 99");
        60 - feet_apart(&duel.foe(&foe).twos(), "caster", "foe")
    };
    assert!(walked("spider") == 55 && walked("rat") < 55);
}

#[test]
fn minor_elementals_slow_only_enemies() {
    // Each starts beside the caster, with three squares of the emanation between it and its goal.
    let duel = cast("conjure-minor-elementals").caster(ROOTED).field("grid = true, map = '11..............2'");
    let friend = duel.clone().ally(JABS).ally("fixed_initiative = 15").foe(ROOTED).twos();
    assert_eq!(feet_apart(&friend, "ally", "foe"), 80 - 60);
    // Ten squares lead to the emanation, and the two of movement that are left buy one inside it.
    let foe = cast("conjure-minor-elementals").caster(ROOTED).field("grid = true, map = '1.............2'");
    assert_eq!(feet_apart(&foe.foe(JABS).twos(), "caster", "foe"), 15);
}

#[test]
fn webs_that_have_burnt_do_not_come_back() {
    for fire in ["range = 100", "range = 100, area = { sphere = 5 }"] {
        let duel = cast("web").caster(ROOTED).then(&format!("uses = 1, damage = '1 fire', {fire}"));
        let trial = duel.foe(ROOTED).apart(40).rounds(4).twos();
        // The flame, and 2d4 as one turn starts in the fire.
        assert_eq!((trial["foe"].taken, trial["foe"].has("restrained"), trial.saves("foe").len()), (1 + 4, false, 1));
    }
}

#[test]
fn fire_on_one_creature_leaves_the_webs_around_another() {
    let duel = cast("web").caster(ROOTED).then("uses = 1, damage = '1 fire', range = 100");
    let trial = duel.foe(ROOTED).foes(2).apart(40).rounds(4).twos();
    assert_eq!(trial.combatants.iter().filter(|each| each.has("restrained")).count(), 1);
}

#[test]
fn keys_about_a_zones_terrain_need_terrain() {
    let refusal =
        |keys: &str| error(&duel().then(&format!("area.sphere = 5, zone = {{ rounds = 1, {keys} }}")).to_string());
    assert!(refusal("made_of = 'ice'").contains("a zone that is `difficult`"));
    assert!(refusal("difficult = true, drift = 5, burns = 'prone'").contains("stays where it is"));
    assert!(refusal("entirely = true").contains("needs `inside`"));
}

/// The caster has a spell on the foe, and then tries something that needs sight.
fn in_the_dark(spell: &str) -> Setup {
    let duel = cast(spell)
        .caster(ROOTED)
        .then("name = 'Glare', cost = 'free', range = 100, sight = true, inflict = ['dazed']");
    duel.foe(ROOTED).field("grid = true, distance = 40, light = 'dark'")
}

#[test]
fn a_flaming_sphere_and_a_moonbeam_light_up_the_dark() {
    let is_seen = |spell| in_the_dark(spell).twos()["foe"].has("dazed");
    assert_eq!(["flaming-sphere", "moonbeam", "spike-growth"].map(is_seen), [true, true, false]);
}

#[test]
fn darkness_dispels_the_light_of_a_spell_of_level_2_or_lower() {
    for (spell, level, lasts) in [("moonbeam", 2, false), ("moonbeam", 3, true), ("faerie-fire", 1, false)] {
        let duel = cast(spell).at(level).caster(ROOTED).foe(ROOTED).apart(15);
        let duel = duel.foe("spellcasting.dc = 10").gives("foe", "cast = 'darkness', range = 5, uses = 1");
        let trial = duel.twos();
        assert_eq!((trial.count("casts Darkness"), trial["caster"].concentrating), (1, lasts), "{spell} {level}");
    }
}

#[test]
fn silence_deafens_only_one_who_is_entirely_inside() {
    let is_deaf = |size| {
        let duel = cast("silence").casting("area.sphere = 10").caster(ROOTED).foe(ROOTED);
        duel.foe(&format!("size = '{size}'")).apart(40).twos()["foe"].has("deafened")
    };
    assert_eq!(["medium", "gargantuan"].map(is_deaf), [true, false]);
}

#[test]
fn mind_spike_shows_an_invisible_creature_to_its_caster_alone() {
    let glare = |what| format!("range = 100, sight = true, when = 'round = 2', inflict = ['{what}']");
    let duel = cast("mind-spike").then(&glare("poisoned")).ally("").gives("ally", &glare("deafened"));
    let trial = duel.gives("foe", "on = 'self', uses = 1, inflict = ['invisible']").rounds(2).twos();
    assert_eq!((trial["foe"].has("poisoned"), trial["foe"].has("deafened")), (true, false));
}

/// The foe is shut in, and has one use of a teleport.
fn shut_in(spell: &str, teleport: &str) -> Setup {
    let duel = cast(spell).caster(ROOTED).foe(ROOTED).foe("spellcasting.dc = 10").apart(30);
    duel.gives("foe", &format!("cast = '{teleport}', name = 'Hop', uses = 1"))
}

#[test]
fn getting_out_of_an_enclosure_uses_up_a_teleport() {
    for spell in ["wall-of-force", "resilient-sphere", "wall-of-ice"] {
        let trial = shut_in(spell, "misty-step").twos();
        assert_eq!(trial.count("enclosed").min(1), 1, "{spell}");
        assert_eq!((trial["foe"].has("enclosed"), trial["foe"].left("Hop")), (false, 0), "{spell}");
        assert_eq!(trial.count("Frigid Air"), 0);
        let anchored = shut_in(spell, "misty-step").foe("start.conditions = ['anchored']").twos();
        assert!(anchored["foe"].has("enclosed"), "{spell}");
    }
}

#[test]
fn only_a_teleport_that_needs_no_sight_leaves_a_box_of_stone() {
    let is_held = |teleport| shut_in("wall-of-stone", teleport).twos()["foe"].has("enclosed");
    assert_eq!(["misty-step", "dimension-door"].map(is_held), [true, false]);
}

#[test]
fn a_forcecage_wastes_the_teleport_of_one_who_fails_its_save() {
    let after = |face| {
        let trial = shut_in("forcecage", "misty-step").foe("saves.cha = 0").rounds(3).roll(&[face]);
        (trial["foe"].has("enclosed"), trial["foe"].left("Hop"))
    };
    assert_eq!([14, 15].map(after), [(true, 0), (false, 0)]);
}

#[test]
fn dimension_door_takes_a_willing_neighbour() {
    let gap = |ally: &str| {
        let duel = cast("dimension-door").caster(ROOTED).ally(ROOTED).ally(ally).foe(ROOTED);
        let trial = duel.field("grid = true, map = '11..................2'").twos();
        assert_eq!(feet_apart(&trial, "caster", "foe"), 5);
        feet_apart(&trial, "caster", "ally")
    };
    let corridor_is_full = gap("start.conditions = ['stunned']") > 5;
    assert_eq!((gap(""), corridor_is_full), (5, true));
}

#[test]
fn a_blinking_caster_comes_back_up_to_10_feet_away() {
    let duel = cast("blink").caster("speed = 0, stance = 'ranged'").then("range = 100, damage = '1 force'");
    let trial = duel.foe(ROOTED).apart(5).rounds(2).roll(&[4, 1]);
    assert_eq!(feet_apart(&trial, "caster", "foe"), 5 + 10);
}

#[test]
fn a_suggestion_needs_a_language_in_its_hearer() {
    for spell in ["suggestion", "mass-suggestion"] {
        let heeds = |monster| cast(spell).foe(&format!("extends = '{monster}'")).twos()["foe"].has("charmed");
        assert_eq!(["ogre", "awakened-tree", "owlbear", "wolf"].map(heeds), [true, true, false, false], "{spell}");
    }
}

#[test]
fn haste_gives_one_extra_action_which_may_be_a_dash() {
    let dealt = |feet| {
        let duel = cast("haste").casting("on = 'self', cost = 'free', trigger = 'fight-start'").armed();
        duel.played_well().foe(ROOTED).apart(feet).twos()["foe"].taken
    };
    assert_eq!([60, 120].map(dealt), [20, 10]);
}

#[test]
fn a_ward_against_an_element_is_chosen_for_the_enemy() {
    for (spell, element) in [("protection-from-energy", "lightning"), ("fire-shield", "cold"), ("fire-shield", "fire")]
    {
        let duel = cast(spell).played_well().gives("foe", &format!("range = 100, damage = '100 {element}'"));
        assert_eq!(duel.twos()["caster"].taken, 50, "{spell}");
    }
}

#[test]
fn dispel_magic_frees_a_friend_of_a_spell() {
    let duel = cast("dispel-magic").foe_first().foe("spellcasting.dc = 200");
    let trial = duel.gives("foe", "cast = 'blindness-deafness', uses = 1").twos();
    assert_eq!((trial.count("casts Dispel Magic"), trial["caster"].has("blinded")), (1, false));
}

#[test]
fn dispel_evil_and_good_breaks_only_the_hold_of_its_own_types() {
    let is_afraid = |kind| {
        let duel = cast("dispel-evil-and-good").foe(&format!("type = '{kind}', size = 'huge'")).foe_first();
        let duel = duel.gives("foe", "range = 100, uses = 1, inflict = ['frightened']").caster(ROOTED).foe(ROOTED);
        duel.add("foes", "imp", "type = 'fiend', hp = 5, speed = 0").apart(30).rounds(2).twos()["caster"]
            .has("frightened")
    };
    assert_eq!(["fey", "giant"].map(is_afraid), [false, true]);
}

#[test]
fn a_giant_insect_can_be_a_wasp_or_a_centipede() {
    for (kind, spews) in [("wasp", false), ("centipede", true)] {
        let duel = cast("giant-insect").casting(&format!("summon = {{ giant-insect = 0, summoned-{kind} = 1 }}"));
        let trial = duel.played_well().foe(JABS).twos();
        assert_eq!((trial["foe"].taken, trial.count("Venomous Spew") > 0), (2 * (2 + 3 + 4 + 2), spews), "{kind}");
    }
}

#[test]
fn moonbeam_shrinks_a_werewolf_and_costs_it_its_next_bonus_action() {
    let trial = cast("moonbeam").foe("extends = 'werewolf'").foe_first().twos();
    assert!(trial["foe"].has("unshifted") && trial["foe"].has("own-size"));
    // It would have been a wolf, to cover 40 feet and strike.
    let strikes = |saves| {
        let duel = cast("moonbeam").caster(ROOTED).foe(&format!("extends = 'werewolf', saves.con = {saves}"));
        duel.set("side.foes", "tactics = 'best'").apart(45).twos().count("Shape-Shift")
    };
    assert_eq!([99, -99].map(strikes), [1, 0]);
}

#[test]
fn best_wastes_no_wall_of_force_on_one_who_can_teleport_out() {
    let is_cast = |foe: &str| {
        let duel = cast("wall-of-force").played_well().then("range = 100, damage = '5 force'").apart(40);
        let duel = duel.add("foes", "other", "hp = 1000, speed = 0, stance = 'ranged'").copies(6);
        duel.gives("foe", "range = 100, damage = '100 force'").gives("foe", foe).twos().count("casts Wall of Force")
    };
    assert_eq!(["cost = 'bonus', move = 5", "cost = 'bonus', teleport = 30"].map(is_cast), [1, 0]);
}
