//! `best` does things in a sensible order, and keeps what it would waste.

use bloodied::rules::Edge;

use crate::setup::*;

#[test]
fn invisibility_that_an_attack_would_end_comes_after_the_attack() {
    let vanish = "cost = 'bonus', on = 'self', inflict = [{ condition = 'invisible', ends_on = ['attack'] }]";
    let wisp = gridless(2).orders("red", "").red("wisp", "").does(vanish).does(SWORD);
    let trial = wisp.blue("guard", "").does(SWORD).roll(&[2; 7]);
    assert_eq!(attack_edges(&trial), [Edge::Normal, Edge::Disadvantage, Edge::Advantage, Edge::Disadvantage]);
}

#[test]
fn a_surge_is_kept_for_melee_until_its_owner_is_bloodied() {
    let surges = |distance, keys: &str| {
        let hero = open(1, distance).red("hero", &format!("stance = 'melee', {keys}")).does(SWORD).does(BOW);
        let hero = hero.does("name = 'Surge', cost = 'extra', uses = 1, use = ['any attack']");
        hero.blue("mark", ROOTED).roll(if distance == 60 && keys == "hp = 100" { &[2] } else { &[2, 2] }).count("Surge")
    };
    assert_eq!((surges(60, "hp = 100"), surges(30, "hp = 100"), surges(60, "start.hp = 50")), (0, 1, 1));
}

#[test]
fn an_archer_does_not_walk_into_melee_for_an_extra_attack() {
    let archer = open(1, 30).red("archer", "stance = 'ranged'").does(DART).does_with(POKE, "cost = 'extra'");
    assert_eq!(archer.blue("mark", ROOTED).roll(&[]).count("Poke"), 0);
}

#[test]
fn a_spell_that_holds_only_the_fallen_gives_way_to_another() {
    let hold = "name = 'Hold', concentration = true, inflict = ['paralyzed']";
    let mage = gridless(2)
        .orders("red", "")
        .red("mage", "")
        .does(hold)
        .red("friend", "")
        .does("damage = '100 fire', uses = 1");
    let trial = mage.blue("ogre", "kind = 'pc'").copies(2).orders("blue", "first_aid = 'never'").roll(&[10, 10]);
    assert_eq!(trial.count("Hold"), 2, "{}", trial.story);
}

#[test]
fn a_mark_and_the_attack_after_it_go_to_one_enemy() {
    let hunter = gridless(1)
        .orders("red", "")
        .red("hunter", "spellcasting = { ability = 'wis', slots = [1] }, spells = ['hunters-mark']");
    let hunter = hunter.does(SWORD).blue("bear", "").does("damage = '12 slashing'");
    let trial = hunter.blue("wolf", "hp = 60").does("damage = '12 slashing'").roll(&[10, 6, 20, 20]);
    assert_eq!(trial["hunter"].dealt, 10 + 6, "{}", trial.story);
}

#[test]
fn a_front_line_caster_who_would_soon_lose_a_blessing_attacks_instead() {
    let blesses = |keys: &str| {
        let bless = "name = 'Bless', on = 'ally', range = 30, concentration = true, inflict = [{ worth = 3 }]";
        let knight = gridless(1).orders("red", "").red("knight", keys).does("damage = '10 slashing'").does(bless);
        let trial =
            knight.blue("giant", "hp = 500, start.conditions = ['stunned']").does("damage = '99 cold'").roll(&[]);
        trial.count("Bless")
    };
    assert_eq!((blesses("hp = 30"), blesses("hp = 3000, saves.con = 10")), (0, 1));
}
