//! The lesser clauses of the warriors' features and of the feats, with scripted dice.

use super::{
    duel::{Duel, SWING, duel},
    support::Setup,
};

/// The foe is so many feet away, and stays there.
fn apart(setup: Setup, feet: u16) -> Setup {
    setup.apart(feet).foe("speed = 0")
}

#[test]
fn primal_knowledge_makes_a_raging_barbarians_stealth_a_strength_check() {
    let hidden = |id, faces: &[u16]| {
        let barbarian = duel(id, &["Rage"]).armed("name = 'Skulk', on = 'self', hide = true");
        apart(barbarian, 30).foe("start.conditions = ['blinded']").roll(faces)["hero"].has("invisible")
    };
    // DC 15, with Strength +3 and Rage's Advantage in place of Dexterity +2.
    assert!(hidden("barbarian-3", &[2, 12]) && !hidden("barbarian-2", &[12]));
}

#[test]
fn a_roll_with_disadvantage_cannot_be_a_brutal_strike() {
    let barbarian = duel("barbarian-9", &["Reckless Attack", "Brutal Strike", "Attack", "Maul"]);
    assert_eq!(barbarian.twos().count("uses Brutal Strike"), 1);
    for condition in ["poisoned", "blinded", "restrained"] {
        let trial = barbarian.clone().hero(&format!("start.conditions = ['{condition}']")).twos();
        assert_eq!(trial.count("uses Brutal Strike"), 0, "{condition}");
    }
}

#[test]
fn a_melee_attack_is_turned_back_only_within_five_feet() {
    let taken = |feet, faces: &[u16]| {
        let monk = apart(duel("monk-3", &["Deflect Attacks", "Redirect Attack"]).hero("speed = 0"), feet);
        let trial = monk.foe("action = [{ attack = 5, reach = 10, damage = '5 bludgeoning' }]").roll(faces);
        (trial["hero"].taken, trial["foe"].taken)
    };
    assert_eq!(taken(5, &[15, 1, 2, 4, 4]), (0, 8 + 3));
    assert_eq!(taken(10, &[15, 1]), (0, 0));
}

#[test]
fn an_arrow_is_turned_back_as_piercing_damage() {
    let monk = apart(duel("monk-3", &["Deflect Attacks (ranged)", "Redirect Shot"]), 60);
    let archer = "immune = ['bludgeoning'], action = [{ attack = 5, range = 80, damage = '5 piercing' }]";
    assert_eq!(monk.foe(archer).roll(&[15, 1, 2, 4, 4])["foe"].taken, 8 + 3);
}

#[test]
fn disciplined_survivor_adds_proficiency_to_death_saves() {
    let dies = |id| {
        let trial = duel(id, &[]).ally("").hero("start.hp = 0").rounds(3).roll(&[5, 5, 5]);
        trial["hero"].life == bloodied::combat::Life::Dead
    };
    assert!(dies("monk-13") && !dies("monk-14"));
}

#[test]
fn a_sacred_weapon_sheds_light() {
    let paladin = duel("paladin-3", &["Sacred Weapon", "Attack", "Longsword"]).hero("light = 0");
    // One d20: the foe is seen, and sees.
    assert_eq!(paladin.field("grid = false, light = 'dark'").foe("darkvision = 60").roll(&[8, 1])["foe"].taken, 4);
}

#[test]
fn holy_nimbus_is_sunlight() {
    let foe = "action = [{ when = 'sunlight', damage = '10 cold' }]";
    assert_eq!(duel("paladin-20", &["Holy Nimbus"]).foe(foe).roll(&[])["hero"].taken, 10);
}

#[test]
fn relentless_hunter_keeps_the_spell_after_its_quarry_falls() {
    let ranger = duel("ranger-13", &["Favored Enemy", "Hunter's Mark", "Relentless Hunter"]);
    let ranger = ranger.armed("name = 'Finish', kill = true").add("foes", "other", "hp = 99").creature("other", SWING);
    let trial = ranger.creature("other", "fixed_initiative = 0").roll(&[19, 1]);
    assert_eq!((trial["foe"].hp, trial["hero"].taken, trial["hero"].concentrating), (0, 10, true));
}

#[test]
fn improve_fate_turns_a_miss() {
    let fighter = duel("fighter-1", &["Attack", "Greatsword"]).hero("feats = ['boon-of-fate']");
    assert_eq!(fighter.roll(&[8, 1, 1, 1, 1])["foe"].taken, 2 + 3);
}

#[test]
fn merge_with_shadows_needs_gloom() {
    let unseen = |light| {
        let fighter = duel("fighter-1", &[]).hero("feats = ['boon-of-the-night-spirit'], light = 0");
        fighter.field(&format!("grid = false, light = '{light}'")).roll(&[])["hero"].has("invisible")
    };
    assert!(unseen("dim") && !unseen("bright"));
}

/// A character of level 3 with 16 in every score, who acts first.
fn built(keys: &str) -> Setup {
    let scores = "abilities = { str = 16, dex = 16, con = 16, int = 16, wis = 16, cha = 16 }";
    Setup::gridless(1).rules("preset = 'srd'").add("red", "hero", &format!("{scores}, {keys}"))
}

#[test]
fn a_cleave_goes_on_only_to_one_beside_the_first_even_if_that_one_has_died() {
    let taken = |rows: &str, hp: u16| {
        let setup =
            built("classes = { barbarian = 1 }, gear = ['greataxe']").blue("first", &format!("ac = 1, hp = {hp}"));
        let legend = "legend = { h.start = 'hero', f.start = 'first', s.start = 'second' }";
        setup.blue("second", "ac = 1").field(&format!("map = \"{rows}\", {legend}")).twos()["second"].taken > 0
    };
    assert_eq!([taken("fhs", 100), taken("hf\\n.s", 100), taken("hf\\n.s", 1)], [false, true, true]);
}

#[test]
fn a_blowgun_adds_no_modifier() {
    let trial =
        built("classes = { fighter = 1 }, gear = ['blowgun']").blue("foe", "ac = 1, speed = 0").apart(25).twos();
    assert_eq!(trial.count("foe takes 1 piercing"), 1);
}

#[test]
fn a_sacred_weapon_deals_radiant_damage() {
    let radiant = |actions: &[&str]| duel("paladin-3", actions).foe("ac = 1").twos().count(" radiant (");
    assert_eq!([radiant(&["Sacred Weapon", "Attack", "Longsword"]), radiant(&["Attack", "Longsword"])], [1, 0]);
}

#[test]
fn an_aura_of_courage_suspends_a_fear_that_an_ally_has_already() {
    let edges = |level: u8| {
        let setup =
            Setup::gridless(1).red("ally", "start.conditions = ['frightened']").does("attack = 0, damage = '1 force'");
        let paladin = format!("extends = 'paladin-{level}', trait = [{{ name = 'Idle', deny = ['action', 'bonus'] }}]");
        setup.add("red", "hero", &paladin).blue("foe", "").twos().count("isadvantage")
    };
    assert_eq!([9, 10].map(edges), [1, 0]);
}

#[test]
fn a_failed_hide_can_be_tried_again() {
    let skulker = Setup::gridless(1).red("hero", "").does("on = 'self', hide = true");
    let skulker = skulker.does("trigger = 'failed-check', on = 'self', uses = 1, reroll = true");
    assert!(skulker.blue("foe", "start.conditions = ['blinded']").apart(30).roll(&[2, 15])["hero"].has("invisible"));
}

#[test]
fn a_savage_attacker_s_sacred_weapon_deals_its_damage_once() {
    let paladin = duel("paladin-3", &["Sacred Weapon", "Attack", "Longsword"]).hero("feats = ['savage-attacker']");
    assert_eq!(paladin.foe("ac = 1").twos()["foe"].taken, 2 + 3);
}
