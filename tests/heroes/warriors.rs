//! The features of the classes that fight with weapons, with scripted dice. The foe has AC 15 and +0 saves.

use super::duel::{BLAST, Duel, SWING, duel};

#[test]
fn extra_attack_gives_a_fighter_two_then_three_then_four_attacks() {
    for (id, attacks) in [("fighter-4", 1), ("fighter-5", 2), ("fighter-11", 3), ("fighter-20", 4)] {
        let trial = duel(id, &["Attack", "Greatsword"]).roll(&vec![1; attacks]);
        assert_eq!(trial.count("uses Greatsword"), attacks);
    }
}

#[test]
fn graze_deals_the_modifier_on_a_miss() {
    assert_eq!(duel("fighter-1", &["Attack", "Greatsword"]).roll(&[9])["foe"].taken, 3);
}

#[test]
fn topple_knocks_down_on_a_failed_save_and_the_next_blow_has_advantage() {
    // DC 8 + 4 + 3.
    let trial = duel("barbarian-5", &["Attack", "Maul"]).roll(&[10, 1, 1, 14, 2, 10, 1, 1]);
    assert_eq!(trial["foe"].taken, 6 + 6);
    let trial = duel("barbarian-5", &["Attack", "Maul"]).roll(&[10, 1, 1, 15, 2]);
    assert_eq!(trial["foe"].taken, 6);
}

#[test]
fn sap_gives_disadvantage_on_the_next_attack() {
    let trial = duel("paladin-1", &["Attack", "Longsword"]).foe(SWING).roll(&[10, 1, 19, 2]);
    assert_eq!((trial["hero"].taken, trial["foe"].has("sapped")), (0, false));
}

#[test]
fn slow_takes_ten_feet_once() {
    let trial = duel("ranger-5", &["Attack", "Longbow"]).roll(&[10, 1, 10, 1]);
    assert_eq!(trial["foe"].speed, 20);
}

#[test]
fn vex_gives_the_rogue_alone_advantage_on_its_next_attack() {
    // The ally rolls one die in each round.
    let trial = duel("rogue-1", &["Shortbow"]).rounds(2).ally(SWING).roll(&[10, 1, 2, 2, 10, 1, 2]);
    assert_eq!(trial["foe"].taken, 4 + 4);
}

#[test]
fn nick_adds_an_attack_without_the_modifier_and_sneak_attack_comes_once_a_turn() {
    let blades = duel("rogue-5", &["Two Blades", "Shortsword", "Dagger", "Sneak Attack"]);
    // The foe is too frail for Cunning Strike.
    let trial = blades.ally("").foe("hp = 40").roll(&[10, 1, 2, 2, 2, 10, 3]);
    assert_eq!(trial["foe"].taken, (1 + 4 + 6) + 3);
}

#[test]
fn great_weapon_fighting_counts_low_dice_as_threes() {
    assert_eq!(duel("fighter-7", &["Attack", "Greatsword"]).roll(&[10, 1, 2, 10, 6, 1])["foe"].taken, 11 + 14);
}

#[test]
fn archery_adds_two_to_hit_and_defense_one_to_armor_class() {
    assert_eq!(duel("ranger-1", &["Attack", "Longbow"]).roll(&[8])["foe"].taken, 0);
    assert_eq!(duel("ranger-2", &["Attack", "Longbow"]).roll(&[8, 1])["foe"].taken, 4);
    assert_eq!(duel("paladin-2", &[]).roll(&[])["hero"].ac, 16 + 2 + 1);
}

#[test]
fn rage_adds_damage_and_halves_blows() {
    let trial = duel("barbarian-1", &["Rage", "Attack", "Maul"]).foe(SWING).roll(&[10, 1, 1, 20, 15]);
    assert_eq!((trial["foe"].taken, trial["hero"].taken, trial["hero"].left("rage")), (2 + 3 + 2, 5, 1));
}

#[test]
fn reckless_attack_gives_advantage_both_ways_and_frenzy_adds_dice() {
    let reckless = duel("barbarian-3", &["Rage", "Reckless Attack", "Attack", "Maul", "Frenzy"]);
    let trial = reckless.foe(SWING).roll(&[2, 10, 1, 1, 4, 4, 20, 2, 15]);
    assert_eq!((trial["foe"].taken, trial["hero"].taken), (2 + 3 + 2 + 8, 5));
}

#[test]
fn relentless_rage_leaves_twice_the_level_on_a_successful_save() {
    let relentless = duel("barbarian-11", &["Rage", "Relentless Rage"]);
    let trial = relentless.hero("start.hp = 3").foe(SWING).roll(&[15, 10]);
    assert_eq!((trial["hero"].hp, trial["hero"].drops), (22, 0));
}

#[test]
fn sneak_attack_needs_advantage_or_an_ally() {
    assert_eq!(duel("rogue-3", &["Shortbow", "Sneak Attack"]).roll(&[10, 1])["foe"].taken, 4);
    let aimed = duel("rogue-3", &["Steady Aim", "Shortbow", "Sneak Attack"]).roll(&[2, 10, 1, 5, 5]);
    assert_eq!(aimed["foe"].taken, 4 + 10);
}

#[test]
fn cunning_action_takes_a_rogue_out_of_reach_unharmed() {
    let text = r#"
        max_rounds = 1
        field.distance = 5
        side.party.members = { hero = 1 }
        side.foes.members = { foe = 1 }
        creature.hero = { extends = "rogue-2", fixed_initiative = 20 }
        creature.foe = { hp = 99, speed = 5, fixed_initiative = 1, action = [{ attack = 5, damage = "10 slashing" }] }
    "#;
    // One d20: no opportunity attack, and no Disadvantage for shooting next to an enemy.
    let trial = super::support::scripted(text, &[10, 1]);
    assert_eq!((trial.count("uses Cunning Disengage"), trial["foe"].taken, trial["hero"].taken), (1, 4, 0));
}

#[test]
fn uncanny_dodge_halves_an_attack_but_not_damage_behind_a_save() {
    let rogue = duel("rogue-5", &["Uncanny Dodge"]);
    assert_eq!(rogue.clone().foe(SWING).roll(&[15])["hero"].taken, 5);
    assert_eq!(rogue.foe(BLAST).roll(&[2])["hero"].taken, 20);
}

#[test]
fn evasion_leaves_half_on_a_failure_and_nothing_on_a_success() {
    for id in ["rogue-7", "monk-7"] {
        let taken = |face| duel(id, &[]).foe(BLAST).roll(&[face])["hero"].taken;
        assert_eq!((taken(2), taken(15)), (10, 0));
    }
}

#[test]
fn second_wind_heals_a_d10_and_the_level() {
    let trial = duel("fighter-5", &["Second Wind"]).hero("start.hp = 10").roll(&[7]);
    assert_eq!((trial["hero"].hp, trial["hero"].left("second-wind")), (10 + 7 + 5, 2));
}

#[test]
fn action_surge_doubles_one_turn() {
    let trial = duel("fighter-5", &["Attack", "Greatsword", "Action Surge"]).rounds(2).roll(&[1; 6]);
    assert_eq!((trial.count("uses Greatsword"), trial["hero"].left("Action Surge")), (4 + 2, 0));
}

#[test]
fn indomitable_rerolls_a_save_with_the_level_added() {
    // 5 + 1 + 9 meets DC 15.
    assert_eq!(duel("fighter-9", &["Indomitable"]).foe(BLAST).roll(&[2, 5])["hero"].taken, 10);
}

#[test]
fn a_paladin_smites_once_a_turn_with_its_highest_slot_and_a_critical_hit_doubles_it() {
    let trial = duel("paladin-5", &["Attack", "Longsword", "Divine Smite"]).roll(&[20, 1, 1, 2, 2, 2, 2, 2, 2, 10, 1]);
    assert_eq!((trial["foe"].taken, trial["hero"].left("slot-2")), ((2 + 4 + 12) + 5, 1));
}

#[test]
fn the_free_smite_takes_no_slot() {
    let trial = duel("paladin-2", &["Attack", "Longsword", "Paladin's Smite"]).roll(&[10, 1, 3, 3]);
    assert_eq!((trial["foe"].taken, trial["hero"].left("slot-1")), (4 + 6, 2));
}

#[test]
fn lay_on_hands_spends_only_what_is_missing() {
    let trial = duel("paladin-5", &["Lay On Hands"]).hero("start.hp = 22").roll(&[]);
    assert_eq!((trial["hero"].hp, trial["hero"].left("lay-on-hands")), (44, 25 - 22));
}

#[test]
fn aura_of_protection_adds_charisma_to_an_allys_save() {
    let blast = r#"action = [{ targets = 2, save = { ability = "dex", dc = 15 }, damage = "20 cold" }]"#;
    let taken = |id| duel(id, &[]).ally("").foe(blast).roll(&[13, 13])["ally"].taken;
    assert_eq!((taken("paladin-5"), taken("paladin-6")), (20, 0));
}

#[test]
fn sacred_weapon_adds_charisma_to_hit() {
    let trial = duel("paladin-3", &["Sacred Weapon", "Attack", "Longsword"]).roll(&[8, 1]);
    assert_eq!((trial["foe"].taken, trial["hero"].left("channel-divinity")), (4, 1));
}

#[test]
fn flurry_of_blows_spends_focus_on_two_strikes() {
    let trial = duel("monk-2", &["Flurry of Blows"]).roll(&[10, 1, 10, 2]);
    assert_eq!((trial["foe"].taken, trial["hero"].left("focus")), (4 + 5, 1));
}

#[test]
fn stunning_strike_costs_the_foe_its_turn_or_else_leaves_it_exposed() {
    let monk = duel("monk-5", &["Attack", "Quarterstaff", "Stunning Strike"]).foe(SWING);
    // DC 8 + 2 + 3. The second blow has Advantage either way.
    let trial = monk.roll(&[10, 1, 12, 2, 2]);
    assert_eq!((trial["foe"].has("stunned"), trial["hero"].left("focus")), (true, 4));
    let trial = monk.roll(&[10, 1, 13, 2, 2, 15]);
    assert_eq!((trial["foe"].speed, trial["hero"].taken), (15, 10));
}

#[test]
fn deflect_attacks_takes_off_a_d10_dexterity_and_the_level() {
    assert_eq!(duel("monk-3", &["Deflect Attacks"]).foe(SWING).roll(&[15, 1])["hero"].taken, 10 - 7);
}

#[test]
fn hunters_mark_adds_a_d6_to_each_hit_without_a_slot() {
    let trial = duel("ranger-5", &["Favored Enemy", "Attack", "Longbow"]).roll(&[10, 1, 6, 10, 1, 6]);
    assert_eq!(trial["foe"].taken, 2 * (1 + 4 + 6));
    assert_eq!((trial["hero"].left("Favored Enemy"), trial["hero"].left("slot-1")), (2, 4));
}

#[test]
fn a_barbarian_who_pounces_from_60_feet_attacks_recklessly() {
    let text = "max_rounds = 1\nfield.distance = 60\nside.party.members.hero = 1\nside.foes.members.mark = 1
        creature = { hero = { extends = 'barbarian-7', fixed_initiative = 9 }, mark = { hp = 99, fixed_initiative = 0 } }";
    assert_eq!(super::support::scripted(text, &[1; 4]).count("Reckless Attack"), 1);
}
