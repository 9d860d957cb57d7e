//! Dice that are kept or rolled again, answers to failed rolls, and answers to a miss or an approach.

use bloodied::{combat::Life, dice::Dice};

use super::{
    setup::*,
    support::{Setup, error},
};

const JAB: &str = "attack = 0, damage = '1 piercing'";

fn against_a_mark(action: &str) -> Setup {
    gridless(1).red("hero", "").does(action).blue("mark", "")
}

/// The mean over every sequence of `rolls` faces.
fn mean_of_every_roll(dice: &Dice, sides: u32, rolls: u32) -> f64 {
    let total = |mut sequence: u32| {
        dice.total(1, |_| {
            let face = sequence % sides + 1;
            sequence /= sides;
            face as u16
        })
    };
    f64::from((0..sides.pow(rolls)).map(total).sum::<i32>()) / f64::from(sides.pow(rolls))
}

#[test]
fn kept_and_rerolled_dice_have_their_exact_mean_and_print_as_written() {
    for (text, sides, rolls) in [
        ("2d10kh1", 10, 2),
        ("4d6kh3+1", 6, 4),
        ("3d6kl2", 6, 3),
        ("2d6r2", 6, 4),
        ("4d4rl2", 4, 6),
        ("2d6adv", 6, 4),
        ("2d6min3adv", 6, 4),
        ("3d6min2kh2", 6, 3),
    ] {
        let dice: Dice = text.parse().unwrap();
        assert!((dice.mean() - mean_of_every_roll(&dice, sides, rolls)).abs() < 1e-9, "{text}");
        assert_eq!(dice.to_string(), text);
    }
    assert!(("2d10kh1".parse::<Dice>().unwrap().mean() - 7.15).abs() < 1e-9);
}

#[test]
fn each_kind_of_pick_counts_the_right_faces() {
    for (dice, faces, total) in [
        ("2d10kh1", &[3, 8][..], 8),
        ("2d10kl1", &[3, 8], 3),
        ("2d6r2", &[2, 3, 1], 1 + 3),
        ("3d6rl1", &[2, 1, 6, 5], 5 + 2 + 6),
        ("2d6adv", &[6, 1, 4, 4], 8),
    ] {
        assert_eq!(against_a_mark(&format!("damage = '{dice} fire'")).roll(faces)["mark"].taken, total, "{dice}");
    }
}

#[test]
fn impossible_picks_are_refused() {
    for (dice, cause) in [("2d6kh3", "cannot keep 3 of 2"), ("1d6r7", "no face 7"), ("900d6adv", "at most 600")] {
        let message = error(&against_a_mark(&format!("damage = '{dice} fire'")).to_string());
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_rider_can_roll_the_damage_twice_or_give_up_dice() {
    let twice = "times = 2, damage = '1d8+1 fire', rider = [{ once = true, roll_twice = true }]";
    let trial = against_a_mark(twice).roll(&[2, 7, 3]);
    assert_eq!((trial["mark"].taken, trial.count("2d8 [2, 7] keeping 7 + 1 = 8")), ((7 + 1) + (3 + 1), 1));
    let trial = against_a_mark("damage = '3d6 fire', rider = [{ forgo = 2, inflict = ['poisoned'] }]").roll(&[4]);
    assert_eq!((trial["mark"].taken, trial["mark"].has("poisoned")), (4, true));
}

#[test]
fn a_miss_can_be_answered_and_a_hit_cannot() {
    let duel = gridless(1).red("hero", "").does(JAB).blue("foe", "");
    let duel = duel.does("cost = 'reaction', trigger = 'missed', when = 'melee', damage = '5 slashing'");
    assert_eq!((duel.roll(&[9])["hero"].taken, duel.roll(&[10])["hero"].taken), (5, 0));
}

#[test]
fn an_enemy_is_struck_as_it_comes_within_reach_and_not_if_it_was_there() {
    let taken = |feet| {
        let charge = gridless(1).red("hero", "").does("damage = '1 fire'").blue("guard", "");
        let guard = "cost = 'reaction', trigger = 'approached', reach = 10, damage = '5 piercing'";
        charge.does(guard).apart(feet).roll(&[])["hero"].taken
    };
    assert_eq!((taken(25), taken(10)), (5, 0));
}

#[test]
fn a_retry_can_be_kept_to_low_faces() {
    let lucky = against_a_mark(JAB).gives("hero", "trigger = 'miss', up_to = 1, reroll = true");
    assert_eq!((lucky.roll(&[1, 15])["mark"].taken, lucky.roll(&[2])["mark"].taken), (1, 0));
}

#[test]
fn a_roll_that_is_treated_as_a_twenty_is_a_critical_hit() {
    let hero = against_a_mark("attack = 0, damage = '1d4 fire'").gives("hero", "trigger = 'miss', treat_as = 20");
    assert_eq!(hero.roll(&[2, 1, 1])["mark"].taken, 2);
}

#[test]
fn a_boost_that_fails_can_be_refunded() {
    let hero =
        against_a_mark(JAB).gives("hero", "name = 'Knack', trigger = 'miss', uses = 1, boost = '1d6', refund = true");
    assert_eq!((hero.roll(&[8, 1])["hero"].left("Knack"), hero.roll(&[8, 2])["hero"].left("Knack")), (1, 0));
}

#[test]
fn a_retry_answers_only_its_kinds_of_roll_and_may_be_an_allys() {
    for (helper, trigger) in [("mark", "'failed-save', on = 'self'"), ("friend", "'ally-failed-save', range = 30")] {
        let taken = |ability: &str| {
            let blast = against_a_mark(&format!("save = {{ ability = '{ability}', dc = 15 }}, damage = '9 fire'"));
            let help = format!("trigger = {trigger}, rolls = ['dex-save'], succeed = true");
            blast.blue("friend", "").gives(helper, &help).roll(&[2])["mark"].taken
        };
        assert_eq!((taken("dex"), taken("con")), (0, 9), "{helper}");
    }
}

#[test]
fn a_failed_check_can_be_saved_and_a_skill_can_have_advantage() {
    let held = against_a_mark("inflict = [{ condition = 'restrained', escape = 10, escape_skill = 'athletics' }]");
    assert!(held.roll(&[3])["mark"].has("restrained"));
    let talented = held.clone().gives("mark", "trigger = 'failed-check', on = 'self', treat_as = 10");
    assert!(!talented.roll(&[3])["mark"].has("restrained"));
    let athlete = held.creature("mark", "trait = [{ advantage = ['athletics'] }]");
    assert!(!athlete.roll(&[3, 10])["mark"].has("restrained"));
}

#[test]
fn recovered_slots_are_the_highest_that_were_spent_and_fit() {
    let caster = gridless(2).red("hero", "spellcasting.slots = [2, 1, 1]");
    let caster = caster.does("uses = 1, spend = { slot-1 = 2, slot-2 = 1 }, damage = '1 fire'");
    let trial = caster.does("on = 'self', recover_slots = 3").blue("mark", "").roll(&[]);
    assert_eq!(["slot-1", "slot-2", "slot-3"].map(|pool| trial["hero"].left(pool)), [1, 1, 1]);
}

#[test]
fn nothing_is_critical_against_the_critical_proof() {
    let mark = against_a_mark("attack = 0, damage = '1d4 fire'");
    assert_eq!(
        mark.creature("mark", "ac = 30, trait = [{ features = ['critical-proof'] }]").roll(&[20, 3])["mark"].taken,
        3
    );
}

#[test]
fn one_that_defies_death_rallies_on_an_eighteen() {
    let dying = gridless(1).red("hero", "kind = 'pc', start.hp = 0, trait = [{ features = ['defies-death'] }]");
    let dying = dying.red("friend", "").blue("mark", "");
    assert_eq!((dying.roll(&[18])["hero"].life, dying.roll(&[17])["hero"].hp), (Life::Up, 0));
}

#[test]
fn a_swap_of_initiative_lets_an_area_caster_go_first() {
    let first = |features: &str| {
        let party = gridless(1).red("scout", &format!("trait = [{{ features = [{features}] }}]"));
        let party =
            party.red("mage", "stance = 'ranged'").does("spell = true, range = 60, area.sphere = 5, kill = true");
        let fight = party.blue("foe", "fixed_initiative = 10").does("damage = '1 fire'");
        let fight = fight.unset("creature.scout", "fixed_initiative").unset("creature.mage", "fixed_initiative");
        fight.roll(&[20, 1])["scout"].taken == 0
    };
    assert_eq!((first("'swaps-initiative'"), first("")), (true, false));
}
