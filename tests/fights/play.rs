//! What `best` makes of its side's situation, and how `instinct` differs.

use super::{
    setup::*,
    support::{Setup, mean, run, seeded},
};

#[test]
fn the_one_who_keeps_up_a_spell_is_struck_first() {
    let hold = "name = 'Hold', spell = true, concentration = true, uses = 1, range = 60, when = 'target fey', inflict = ['paralyzed']";
    let setup = gridless(1).orders("red", "").blue("first", "").does(POKE).blue("holder", "").does(hold).does(POKE);
    let setup = setup.red("held", "type = 'fey'").does("damage = '30 fire'").red("hero", "").does("damage = '5 fire'");
    let trial = seeded(&setup.to_string(), 0);
    assert_eq!((trial["first"].taken, trial["holder"].taken), (0, 5));
}

#[test]
fn a_side_finishes_what_it_has_started() {
    let setup = gridless(4)
        .orders("red", "")
        .red("hero", "")
        .copies(2)
        .does("damage = '10 fire'")
        .blue("mark", "")
        .copies(3)
        .does(POKE);
    let trial = setup.roll(&[]);
    let mut taken = [1, 2, 3].map(|copy| trial[&format!("mark #{copy}")].taken);
    taken.sort_unstable();
    assert_eq!(taken, [0, 0, 80]);
}

#[test]
fn a_frail_fighter_that_is_nearly_as_good_from_afar_keeps_away_unless_it_is_ordered_in() {
    let gap = |keys: &str| {
        let setup = open(1, 20)
            .red("scout", &format!("hp = 10, {keys}"))
            .does("damage = '6 slashing'")
            .does("range = 100, damage = '5 piercing'");
        let trial = setup.blue("brute", "fixed_initiative = 40, speed = 0").does("damage = '30 bludgeoning'").roll(&[]);
        feet_between(&trial["scout"], &trial["brute"])
    };
    assert!(gap("") > 5 && gap("stance = 'melee'") == 5);
}

#[test]
fn a_nimble_creature_strikes_and_slips_away() {
    let goblin = open(1, 5)
        .red("goblin", "hp = 10, speed = 40")
        .does("damage = '5 slashing'")
        .does("range = 100, damage = '5 piercing'")
        .does("cost = 'bonus', disengage = true");
    let trial = goblin.blue("brute", "speed = 20").does("damage = '30 bludgeoning'").roll(&[]);
    assert_eq!((trial["brute"].taken, trial["goblin"].taken), (5, 0));
}

#[test]
fn a_later_stage_with_a_crowd_does_not_change_how_a_fight_is_played() {
    let scout =
        open(1, 20).red("scout", "hp = 10").does("damage = '6 slashing'").does("range = 100, damage = '5 piercing'");
    let day = scout
        .blue("brute", "fixed_initiative = 40, speed = 0")
        .does("damage = '30 bludgeoning'")
        .add("green", "rat", "hp = 1")
        .copies(70);
    let trial = day.stage("fight = ['red', 'blue']").stage("fight = ['red', 'green']").roll(&[]);
    assert_eq!(trial["brute"].taken, 5);
}

#[test]
fn a_healer_does_not_run_a_gauntlet_for_a_small_cure() {
    let setup = room(1, "222......./212.....f./222.......", "f.start = 'friend'")
        .at_their_best()
        .red("healer", "hp = 20, speed = 60")
        .does("on = 'ally', heal = '5'");
    let trial = seeded(
        &setup
            .red("friend", "speed = 0, start.hp = 40")
            .blue("guard", "speed = 0, fixed_initiative = 1")
            .copies(7)
            .does(SWORD)
            .to_string(),
        0,
    );
    assert_eq!((trial["friend"].hp, trial.count("opportunity")), (40, 0));
}

#[test]
fn a_smite_takes_no_higher_slot_than_it_needs() {
    let paladin = |hp: i32| {
        let setup = gridless(1)
            .orders("red", "")
            .red("hero", "spellcasting = { ability = 'cha', slots = [2, 2, 2] }, spells = ['divine-smite']")
            .does("attack = 30, damage = '1 slashing'");
        let trial = seeded(&setup.blue("mark", &format!("hp = {hp}")).to_string(), 0);
        (1..=3).find(|level| trial.count(&format!("(level {level})")) > 0)
    };
    assert_eq!((paladin(5), paladin(500)), (Some(1), Some(3)));
}

#[test]
fn a_beast_gives_no_first_aid_in_a_fight() {
    let aids = |int: i32| {
        let setup = gridless(1)
            .rules("npc_death = 'saves'")
            .orders("red", "")
            .red("worg", &format!("abilities.int = {int}"))
            .red("fallen", "start.hp = 0");
        seeded(&setup.blue("mark", "").to_string(), 0).count("stabilize")
    };
    assert!(aids(7) == 0 && aids(10) > 0);
}

#[test]
fn instinct_strikes_the_nearest_or_the_last_to_hurt_it() {
    let struck = |far: &str| {
        let setup = room(1, "n.1...f", "n.start = 'near', f.start = 'far'").orders("red", "tactics = 'instinct'");
        let trial =
            setup.blue("near", ROOTED).blue("far", "hp = 5, speed = 0").does(far).red("beast", "").does(POKE).roll(&[]);
        (trial["near"].taken, trial["far"].taken)
    };
    assert_eq!((struck(POKE), struck(DART)), ((1, 0), (0, 1)));
}

#[test]
fn instinct_does_not_know_what_an_enemy_is_proof_against() {
    let taken = |tactics: &str| {
        let setup = gridless(1)
            .orders("red", &format!("tactics = '{tactics}'"))
            .red("beast", "")
            .does("damage = '20 fire'")
            .does(POKE);
        setup.blue("mark", "immune = ['fire']").roll(&[])["mark"].taken
    };
    assert_eq!((taken("best"), taken("instinct")), (1, 0));
}

#[test]
fn instinct_is_weaker_than_best_and_stronger_than_random() {
    let matchups = [
        (7, "earth-elemental = 5"),
        (5, "hobgoblin-captain = 2, priest = 2, ogre = 2"),
        (9, "mage = 2, knight = 6"),
        (6, "young-red-dragon = 1, kobold-warrior = 6"),
    ];
    let wins = |tactics: &str| -> f64 {
        let scenario = |(level, foes): (i32, &str)| {
            format!(
                "side.party.members = {{ fighter-{level} = 1, cleric-{level} = 1, rogue-{level} = 1, wizard-{level} = 1 }}\n\
             side.foes = {{ tactics = '{tactics}', members = {{ {foes} }} }}"
            )
        };
        matchups.map(|each| mean(&run(&scenario(each), 60), "sides.foes.win")).iter().sum()
    };
    let [best, instinct, random] = ["best", "instinct", "random"].map(wins);
    assert!(best > instinct && instinct > random, "{best} {instinct} {random}");
}

#[test]
fn an_enemy_that_has_shot_its_bolt_is_less_of_a_threat() {
    let setup = gridless(1).orders("red", "").blue("spent", "").does("uses = 1, damage = '30 fire'").does(POKE);
    let trial = setup.blue("steady", "").does("damage = '3 fire'").red("hero", "").does("damage = '5 fire'").roll(&[]);
    assert_eq!((trial["spent"].taken, trial["steady"].taken), (0, 5));
}

#[test]
fn a_free_edge_is_taken_only_for_a_blow() {
    let rash =
        "name = 'Rash', cost = 'free', on = 'self', uses = 1, inflict = [{ advantage = ['attack'], rounds = 1 }]";
    let uses = |friend_hp: i32| {
        let setup =
            gridless(1).orders("red", "").red("hero", "").does(rash).does(SWORD).does("on = 'ally', heal = '50'");
        let friend =
            setup.red("friend", &format!("death_saves = true, start.hp = {friend_hp}")).does("damage = '50 fire'");
        seeded(&friend.blue("mark", "").does(POKE).to_string(), 0).count("uses Rash")
    };
    assert_eq!((uses(100), uses(0)), (1, 0));
}

#[test]
fn a_spell_that_adds_to_each_hit_is_worth_dispelling() {
    let dispels = |bonus: i32| {
        let might = format!(
            "on = 'self', spell = true, level = 1, uses = 1, inflict = [{{ name = 'might', damage_bonus = {bonus} }}]"
        );
        let setup = gridless(2).orders("red", "").blue("brute", "").does(&might).does("attack = 8, damage = '5 fire'");
        let priest = setup.red("priest", "spellcasting = { ability = 'wis', dc = 15 }");
        let priest = priest.does("cast = 'dispel-magic', uses = 1").does("damage = '5 fire'");
        seeded(&priest.to_string(), 0).count("casts Dispel Magic")
    };
    assert_eq!((dispels(50), dispels(1)), (1, 0));
}

fn starts(setup: &Setup) -> Vec<(i32, i32)> {
    let story = seeded(&setup.to_string(), 0).story;
    let places = story.lines().filter_map(|line| line.split_once(" starts at column ")?.1.split_once(", row "));
    places.map(|(column, row)| (column.parse().unwrap(), row.parse().unwrap())).collect()
}

const HERO: &str = "kind = 'pc', level = 5, leaning = 'ranged'";

#[test]
fn a_party_with_no_front_line_sends_its_sturdiest_ahead() {
    let lead = |keys: &str| {
        let setup = open(1, 30).red("frail", HERO).red("sturdy", HERO).creature("sturdy", keys).blue("mark", "");
        let starts = starts(&setup);
        starts[1].0 - starts[0].0
    };
    assert_eq!((lead("ac = 18"), lead("ac = 5"), lead("ac = 18, stance = 'ranged'")), (1, -1, -1));
}

#[test]
fn heroes_spread_out_against_an_area_unless_they_are_surprised() {
    let least_apart = |attack: &str, keys: &str| {
        let setup =
            open(1, 30).red("one", HERO).red("two", HERO).red("guard", "").blue("dragon", "").orders("red", keys);
        let mut rows: Vec<_> =
            starts(&setup.does(&format!("{attack}, damage = '1 acid'")))[..3].iter().map(|start| start.1).collect();
        rows.sort();
        (rows[1] - rows[0]).min(rows[2] - rows[1])
    };
    assert_eq!((least_apart("area.line = 60", ""), least_apart("area.cone = 60", "")), (3, 3));
    // In close ranks, one stands behind the guard.
    assert_eq!((least_apart("range = 60", ""), least_apart("area.cone = 60", "surprised = true")), (0, 0));
}

#[test]
fn an_archer_keeps_going_past_the_end_of_an_enemys_rush() {
    let setup = open(1, 40).red("archer", "leaning = 'ranged'").does("range = 150, damage = '5 piercing'");
    let trial = setup.blue("brute", "fixed_initiative = -9").does("damage = '30 bludgeoning'").roll(&[]);
    // At 40 feet it is out of one rush already. Another 20 make it 60.
    assert!(["20", "30"].iter().any(|feet| trial.count(&format!("archer moves {feet} ft")) == 1));
}

#[test]
fn a_flier_does_not_perch_where_only_a_tall_enemy_is_in_its_reach() {
    let setup = open(1, 10).red("demon", "fly = 60").does("reach = 10, damage = '9 slashing'");
    let setup = setup.blue("steed", "size = 'large', immune = ['all']").does(POKE).blue("rider", "").does(POKE);
    assert_eq!(setup.roll(&[])["rider"].taken, 9);
}
