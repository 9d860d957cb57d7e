//! The modifiers that traits, effects and conditions share.

use super::{setup::*, support::Trial};

fn with_trait(keys: &str) -> String {
    format!("start.hp = 50, trait = [{{ {keys} }}]")
}

/// A hero with a trait takes an action against a mark.
fn using(keys: &str, action: &str, faces: &[u16]) -> Trial {
    gridless(1).red("hero", &with_trait(keys)).does(action).blue("mark", "").roll(faces)
}

/// The damage that a hero with a trait takes from an action.
fn suffers(keys: &str, action: &str, faces: &[u16]) -> u64 {
    gridless(1).blue("foe", "").does(action).red("hero", &with_trait(keys)).roll(faces)["hero"].taken
}

const BLAST: &str = "save = { ability = 'dex', dc = 10 }, damage = '10 fire', on_success = 'half'";

#[test]
fn advantage_and_disadvantage_go_by_kind_of_roll() {
    assert_eq!(using("advantage = ['attack']", SWORD, &[1, 10])["mark"].taken, 10);
    assert_eq!(suffers("disadvantage = ['attacked']", SWORD, &[10, 9]), 0);
    for kind in ["save", "dex-save", "test", "dex-test"] {
        assert_eq!(suffers(&format!("advantage = ['{kind}']"), BLAST, &[1, 10]), 5, "{kind}");
    }
    for kind in ["wis-save", "check", "magic-save", "frightened-save", "concentration", "death-save"] {
        assert_eq!(suffers(&format!("advantage = ['{kind}']"), BLAST, &[1]), 10, "{kind}");
    }
    assert_eq!(suffers("advantage = ['magic-save']", &format!("{BLAST}, magical = true"), &[1, 10]), 5);
    assert_eq!(suffers("advantage = ['frightened-save']", &format!("{BLAST}, inflict = ['frightened']"), &[1, 10]), 5);
}

#[test]
fn bonuses_add_dice_or_numbers_to_rolls_and_hits() {
    assert_eq!(using("bonus.attack = '1d4'", SWORD, &[7, 3])["mark"].taken, 10);
    assert_eq!(suffers("bonus.save = '-1d4'", BLAST, &[12, 3]), 10);
    assert_eq!(using("damage_bonus = 2", SWORD, &[10])["mark"].taken, 12);
    assert_eq!(using("damage_bonus = 2", BLAST, &[9])["mark"].taken, 10);
}

#[test]
fn a_guarded_modifier_is_judged_at_each_roll() {
    let trial = using("when = 'target hurt', damage_bonus = 2", &format!("{SWORD}, times = 2"), &[10, 10]);
    assert_eq!(trial["mark"].taken, 22);
}

#[test]
fn an_aura_reaches_allies_within_it_while_its_holder_can_act() {
    let saves = |rows, keys: &str| {
        let foe = map(1, rows).listed().blue("foe", ROOTED).does_with(BLAST, "range = 60").red("friend", "");
        foe.red("paladin", &format!("{keys}trait = [{{ aura = 10, bonus.save = 3 }}]")).roll(&[7])["friend"].taken == 5
    };
    assert!(saves("1.1.2", "") && !saves("1..1.2", "") && !saves("1.1.2", "start.conditions = ['stunned'], "));
}

#[test]
fn numbers_are_added() {
    let hero = &using("ac = 2, speed = 10, max_hp = 5", POKE, &[])["hero"];
    assert_eq!((hero.ac, hero.speed, hero.max_hp), (12, 40, 105));
    assert_eq!(using("dc = 1", &format!("{BLAST}, spell = true"), &[10])["mark"].taken, 10);
    assert_eq!(using("critical_on = 19", "attack = -20, damage = '1d6 fire'", &[19, 2, 3])["mark"].taken, 5);
}

#[test]
fn defenses_work_as_on_a_creature() {
    for (keys, taken) in
        [("immune = ['fire']", 0), ("resist = ['fire']", 5), ("vulnerable = ['fire']", 15), ("reduce.fire = 3", 7)]
    {
        assert_eq!(suffers(keys, BLAST, &[1]), taken, "{keys}");
    }
}

#[test]
fn ongoing_damage_comes_at_its_moment() {
    for (moment, taken) in
        [("target-turn-start", 2), ("target-turn-end", 2), ("source-turn-start", 1), ("source-turn-end", 2)]
    {
        let torch = format!("uses = 1, inflict = [{{ ongoing = '1 fire', ongoing_at = '{moment}' }}]");
        assert_eq!(
            gridless(2).red("hero", "").does(&torch).blue("mark", "").roll(&[])["mark"].taken,
            taken,
            "{moment}"
        );
    }
}

#[test]
fn what_is_denied_does_not_happen() {
    for (denied, keys) in [
        ("action", "times = 1"),
        ("bonus", "cost = 'bonus'"),
        ("attacks", "attack = 0"),
        ("spells", "spell = true"),
        ("speech", "verbal = true"),
    ] {
        assert_eq!(
            using(&format!("deny = ['{denied}']"), &format!("{POKE}, {keys}"), &[])["mark"].taken,
            0,
            "{denied}"
        );
    }
    assert_eq!(using("deny = ['multiattack']", &format!("{SWORD}, times = 3"), &[10])["mark"].taken, 10);
    assert_eq!(using("deny = ['healing']", "on = 'self', heal = 5", &[])["hero"].hp, 50);
    assert_eq!(using("deny = ['temp-hp']", "on = 'self', temp_hp = 5", &[])["hero"].temp_hp, 0);
    let foe = gridless(1).blue("foe", "").does(POKE).red("hero", &with_trait("deny = ['reaction']"));
    assert_eq!(foe.does_with(POKE, "cost = 'reaction'").roll(&[])["foe"].taken, 0);
    let hero = open(1, 30).red("hero", "speed = 0, trait = [{ deny = ['teleport'] }]").does_with(POKE, "teleport = 30");
    assert_eq!(hero.blue("mark", "").roll(&[])["mark"].taken, 0);
}

#[test]
fn features_change_speed() {
    for (keys, speed) in [
        ("features = ['half-speed'], speed = -10", 10),
        ("features = ['double-speed']", 60),
        ("features = ['no-speed'], speed = 10", 0),
        ("features = ['no-speed-increase'], speed = 10", 30),
    ] {
        assert_eq!(using(keys, POKE, &[])["hero"].speed, speed, "{keys}");
    }
    let flier = map(1, "1~~~~~~2").red("hero", &with_trait("features = ['flying']")).does(POKE);
    assert_eq!(flier.blue("mark", "").roll(&[])["mark"].taken, 1);
}

#[test]
fn features_limit_a_turn() {
    for (feature, distance, pokes) in [("one-thing", 5, 1), ("one-thing", 10, 0), ("action-or-bonus", 10, 1)] {
        let hero = open(1, distance).red("hero", &with_trait(&format!("features = ['{feature}']"))).does(POKE);
        let trial = hero.does("cost = 'bonus', damage = '1 fire'").blue("mark", "").roll(&[]);
        assert_eq!(trial["mark"].taken, pokes, "{feature} from {distance} feet");
    }
}

#[test]
fn features_change_saves_hits_and_healing() {
    let has = |feature| format!("features = ['{feature}']");
    assert_eq!((suffers(&has("evasion"), BLAST, &[10]), suffers(&has("evasion"), BLAST, &[9])), (0, 5));
    assert_eq!(suffers(&has("elusive"), &format!("{SWORD}, advantage = 'own-turn'"), &[9]), 0);
    assert_eq!(suffers(&has("magic-proof"), &format!("{BLAST}, spell = true"), &[]), 5);
    assert_eq!(suffers(&has("magic-proof"), &format!("{SWORD}, spell = true"), &[19]), 0);
    assert_eq!(suffers(&has("fails-body-saves"), BLAST, &[]), 10);
    assert_eq!(suffers(&has("helpless"), "attack = 0, damage = '1d6 fire'", &[10, 2, 3]), 5);
    assert_eq!(suffers(&has("dodging"), SWORD, &[10, 9]), 0);
    assert_eq!(using(&has("maximum-healing"), "on = 'self', heal = '2d4+2'", &[])["hero"].hp, 60);
}

#[test]
fn a_trait_grants_actions() {
    let hero = gridless(1).red("hero", "trait = [{ action = [{ damage = '3 fire' }] }]");
    assert_eq!(hero.blue("mark", "").roll(&[])["mark"].taken, 3);
}

#[test]
fn a_wider_critical_range_counts_against_a_bond() {
    let web = "range = 60, uses = 1, inflict = [{ condition = 'restrained', bond = { ac = 10, hp = 8 } }]";
    let hero = open(1, 60).blue("spider", ROOTED).does(web).red("hero", &with_trait("critical_on = 19"));
    // Two d20s for being Restrained, and then the damage die twice over.
    let trial = hero.does("attack = 0, damage = '1d6 slashing'").roll(&[19, 19, 4, 4]);
    assert!(!trial["hero"].has("restrained"), "{}", trial.story);
}
