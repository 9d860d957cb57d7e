//! Actions that fire when something happens.

use bloodied::combat::Life;

use super::{setup::*, support::Setup};

/// A hero attacks a foe that has this triggered action.
fn against(hero: &str, answer: &str) -> Setup {
    gridless(1).red("hero", "").does(hero).blue("foe", "").does(answer)
}

#[test]
fn triggers_fire_as_the_fight_and_each_turn_begin_and_end() {
    for (trigger, total) in [("fight-start", 1), ("turn-start", 3), ("turn-end", 3)] {
        let hero = gridless(3).red("hero", "").does_with(POKE, &format!("trigger = '{trigger}'"));
        assert_eq!(hero.blue("mark", "").roll(&[])["mark"].taken, total, "{trigger}");
    }
}

#[test]
fn a_chance_lets_only_its_percentage_through() {
    let hero = gridless(2).red("hero", "").does_with(POKE, "trigger = 'turn-start', chance = 33");
    assert_eq!(hero.blue("mark", "").roll(&[33, 34])["mark"].taken, 1);
}

#[test]
fn the_incapacitated_fire_only_free_triggers_on_themselves() {
    let hero = gridless(1).red("hero", &starts("stunned")).does_with(POKE, "trigger = 'turn-start'");
    let trial = hero.does("trigger = 'turn-start', on = 'self', temp_hp = 3").blue("mark", "").roll(&[]);
    assert_eq!((trial["mark"].taken, trial["hero"].temp_hp), (0, 3));
}

#[test]
fn a_kill_can_pay_for_a_bonus_attack() {
    let gnoll =
        gridless(1).red("gnoll", "").does(POKE).does("trigger = 'kill', cost = 'bonus', damage = '10 piercing'");
    let trial = gnoll.blue("rat", "hp = 1").copies(3).roll(&[]);
    assert_eq!(["rat #1", "rat #2", "rat #3"].map(|name| trial[name].hp), [0, 0, 1]);
}

#[test]
fn a_death_burst_catches_those_near() {
    let heroes = map(1, "1...12").listed().red("near", "").does(POKE).red("far", "").blue("mephit", "hp = 1");
    let trial = heroes.does("trigger = 'death', area.emanation = 5, damage = '7 fire'").roll(&[]);
    assert_eq!((trial["near"].taken, trial["far"].taken), (7, 0));
}

#[test]
fn a_short_rest_sets_off_its_trigger() {
    let bard = gridless(1).with("stage = [{ rest = 'short' }]").red("bard", "");
    assert_eq!(
        bard.does("trigger = 'short-rest', on = 'self', temp_hp = 4").blue("mark", "").roll(&[])["bard"].temp_hp,
        4
    );
}

#[test]
fn an_aura_strikes_those_whose_turn_starts_or_ends_in_it() {
    for (trigger, total) in [("other-turn-start", 1), ("other-turn-end", 2)] {
        let runner = open(2, 30).red("runner", "").does(POKE).blue("ghast", ROOTED);
        let trial = runner.does(&format!("trigger = '{trigger}', area.emanation = 5, damage = '1 poison'")).roll(&[]);
        assert_eq!(trial["runner"].taken, total, "{trigger}");
    }
}

#[test]
fn damage_on_a_hit_joins_it_once_a_turn() {
    let rogue = gridless(1).red("rogue", "").does_with(SWORD, "times = 3");
    let rogue = rogue.does("trigger = 'hit', per = 'turn', damage = '1d6 same'").blue("mark", "reduce.slashing = 1");
    assert_eq!(rogue.roll(&[9, 20, 2, 3, 10])["mark"].taken, 14 + 9);
}

#[test]
fn a_miss_can_be_boosted_rerolled_or_followed_up() {
    for (answer, faces, total) in [
        ("boost = '1d8'", &[7, 3][..], 10),
        ("boost = '1d8'", &[7, 2], 0),
        ("reroll = true", &[2, 10], 10),
        ("damage = '3 slashing'", &[2], 3),
    ] {
        let hero = gridless(1).red("hero", "").does(SWORD).does_with("trigger = 'miss'", answer).blue("mark", "");
        assert_eq!(hero.roll(faces)["mark"].taken, total, "{answer}");
    }
}

#[test]
fn a_parry_is_kept_for_a_hit_that_it_can_turn() {
    let fight = against(&format!("{SWORD}, times = 3"), "trigger = 'attacked', cost = 'reaction', parry = 3");
    assert_eq!(fight.roll(&[13, 12, 10])["foe"].taken, 20);
}

#[test]
fn the_shocked_cannot_parry() {
    let foe = gridless(1).red("hero", "").does(SWORD).blue("foe", &starts("shocked"));
    assert_eq!(foe.does("trigger = 'attacked', cost = 'reaction', parry = 3").roll(&[10])["foe"].taken, 10);
}

#[test]
fn thorns_answer_a_hit_from_within_their_reach() {
    let pricked = |distance, weapon, face| {
        let hero = open(1, distance).red("hero", ROOTED).does(weapon).blue("foe", ROOTED);
        hero.does("trigger = 'attacked', damage = '2 piercing'").roll(&[face])["hero"].taken
    };
    assert_eq!([pricked(5, SWORD, 10), pricked(5, SWORD, 9), pricked(30, BOW, 10)], [2, 0, 0]);
}

#[test]
fn a_guardian_answers_an_attack_on_an_ally() {
    let guarded = |answer| {
        let ward = gridless(1).red("hero", "").does(SWORD).blue("ward", "").blue("guardian", "");
        ward.does_with("trigger = 'ally-attacked', cost = 'reaction', range = 5", answer).roll(&[11])
    };
    assert_eq!(guarded("parry = 2")["ward"].taken, 0);
    assert_eq!(guarded("damage = '3 fire'")["hero"].taken, 3);
    assert_eq!(guarded("on = 'ally', heal = 4")["ward"].hp, 94);
}

#[test]
fn damage_can_be_answered_or_lessened() {
    assert_eq!(against(POKE, "cost = 'reaction', damage = '5 fire'").roll(&[])["hero"].taken, 5);
    assert_eq!(against("damage = '9 fire'", "trigger = 'damaged', absorb = 'half'").roll(&[])["foe"].taken, 4);
    assert_eq!(against("damage = '9 fire'", "trigger = 'damaged', absorb = '1d10'").roll(&[7])["foe"].taken, 2);
    assert_eq!(against("damage = '9 true'", "trigger = 'damaged', absorb = 'half'").roll(&[])["foe"].taken, 9);
}

#[test]
fn two_thorny_creatures_stop_answering_each_other() {
    let thorns = "trigger = 'damaged', damage = '1 fire'";
    let trial = gridless(1).red("hero", "").does(POKE).does(thorns).blue("foe", "").does(thorns).roll(&[]);
    assert_eq!((trial["hero"].taken, trial["foe"].taken), (2, 2));
}

#[test]
fn a_failed_save_can_be_boosted_or_rerolled() {
    let blast = "save = { ability = 'dex', dc = 10 }, damage = '9 fire'";
    assert_eq!(against(blast, "trigger = 'failed-save', boost = '1d4'").roll(&[7, 3])["foe"].taken, 0);
    assert_eq!(against(blast, "trigger = 'failed-save', reroll = true").roll(&[7, 9])["foe"].taken, 9);
    assert_eq!(against(blast, "trigger = 'failed-save', reroll = true").roll(&[7, 10])["foe"].taken, 0);
}

#[test]
fn a_creature_may_endure_a_drop() {
    let zombie = gridless(1).red("hero", "").does("damage = '8 fire'").blue("zombie", "hp = 5");
    let zombie = zombie.does("trigger = 'drop', endure = { hp = 1, dc = 5, plus_damage = true }");
    assert_eq!((zombie.roll(&[13])["zombie"].hp, zombie.roll(&[12])["zombie"].life), (1, Life::Dead));
}

#[test]
fn a_countered_spell_does_nothing_and_keeps_its_slot() {
    let mage = gridless(1).with("spell.zap = { level = 1, range = 60, damage = '9 force' }");
    let mage = mage.red("mage", "spellcasting = { ability = 'int', slots = [1] }, spells = ['zap']").blue("foe", "");
    let duel = mage.does(
        "trigger = 'enemy-spell', cost = 'reaction', range = 60, counter = true, save = { ability = 'con', dc = 10 }",
    );
    for (face, taken, slots) in [(9, 0, 1), (10, 9, 0)] {
        let trial = duel.roll(&[face]);
        assert_eq!((trial["foe"].taken, trial["mage"].left("slot-1")), (taken, slots));
    }
}

#[test]
fn a_granted_action_can_fire_on_the_turns_of_its_source() {
    for (trigger, total) in [("source-turn-start", 2), ("source-turn-end", 3)] {
        let leech = format!(
            "uses = 1, inflict = [{{ action = [{{ trigger = '{trigger}', on = 'self', damage = '1 necrotic' }}] }}]"
        );
        assert_eq!(
            gridless(3).red("leech", "").does(&leech).blue("mark", "").roll(&[])["leech"].dealt,
            total,
            "{trigger}"
        );
    }
}

#[test]
fn a_reroll_takes_only_the_lower_of_two_dice() {
    let hits = |edge: &str, faces: &[u16]| {
        let hero = gridless(1).red("hero", &format!("trait = [{{ name = 'Odd', {edge} = ['attack'] }}]")).does(SWORD);
        hero.does("trigger = 'miss', reroll = true").blue("mark", "").roll(faces)["mark"].taken > 0
    };
    assert!(hits("disadvantage", &[3, 12, 10]) && !hits("disadvantage", &[3, 12, 9]));
    assert!(!hits("disadvantage", &[3, 9]), "with both too low, there is nothing to gain");
    assert!(hits("advantage", &[3, 9, 10]) && !hits("advantage", &[3, 9, 2]));
}

#[test]
fn a_natural_1_is_turned_by_a_reroll_or_a_sure_success_but_by_no_bonus() {
    let taken = |answer: &str, faces: &[u16]| {
        let hero = gridless(1).red("hero", "").does("attack = 20, damage = '10 slashing'");
        hero.does_with("trigger = 'miss'", answer).blue("mark", "").roll(faces)["mark"].taken
    };
    assert_eq!(
        [taken("succeed = true", &[1]), taken("reroll = true", &[1, 2]), taken("boost = 50", &[1])],
        [10, 10, 0]
    );
}

#[test]
fn a_failed_save_can_be_made_to_succeed() {
    let blast = "save = { ability = 'dex', dc = 30 }, damage = '9 fire', times = 2";
    assert_eq!(against(blast, "trigger = 'failed-save', succeed = true, uses = 1").roll(&[1, 20])["foe"].taken, 9);
}

#[test]
fn a_sure_hit_cannot_be_parried() {
    let hero = gridless(1).red("hero", "").does(SWORD).does("trigger = 'miss', succeed = true");
    assert_eq!(hero.blue("foe", "").does("trigger = 'attacked', parry = 5").roll(&[2])["foe"].taken, 10);
}
