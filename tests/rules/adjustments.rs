//! Built-in conditions as a scenario adjusts them, and what `everyone` gives a side.

use bloodied::{
    rules::{Condition, Preset},
    text::Word,
};
use strum::VariantArray;

use super::{
    bout::{Bout, *},
    support::{Setup, error, plan},
};

fn adjusted(fight: Setup, condition: &str, keys: &str) -> Setup {
    fight.set(&format!("condition.{condition}"), &format!("extends = '{condition}', {keys}"))
}

#[test]
fn extending_a_condition_without_a_change_leaves_it_as_it_was() {
    for &condition in Condition::VARIANTS {
        let encounter = &plan(&adjusted(bout(), condition.word(), "").to_string()).encounter;
        assert_eq!(encounter.condition(condition).modifiers, condition.modifiers(&Preset::House.into()), "{condition}");
    }
}

#[test]
fn a_key_is_added_or_replaces_its_namesake_and_the_rest_stay() {
    let shocked = || attack("").a(&having("shocked"));
    assert_eq!(adjusted(shocked(), "shocked", "bonus.attack = -1").totals(&[15, 4]), [3]);
    assert_eq!(adjusted(shocked(), "shocked", "disadvantage = ['dex-save']").totals(&[15]), [15]);
}

#[test]
fn it_holds_however_the_condition_comes() {
    let tired = adjusted(attack("").a("start.exhaustion = 1"), "exhaustion", "bonus.attack = -5");
    assert_eq!(tired.totals(&[10]), [3]);
    assert_eq!(adjusted(bout().d(DYING), "unconscious", "bonus.death-save = 3").totals(&[10]), [13]);
    assert_eq!(adjusted(bout().d(&having("stunned")), "incapacitated", "ac = -4").roll(&[])["d"].ac, 6);
    let laden = adjusted(bout().d("carrying = 151"), "encumbered", "ongoing = '2 force'").rules("encumbered_speed = 5");
    let trial = laden.roll(&[]);
    assert_eq!((trial["d"].speed, trial["d"].taken), (25, 2));
}

#[test]
fn ongoing_damage_joins_each_effect_that_brings_the_condition_and_ticks_once() {
    let zapped = |effect: &str| adjusted(bout().once("a", effect).rounds(3), "shocked", "ongoing = '5 lightning'");
    assert_eq!(zapped("inflict = [{ condition = 'shocked', rounds = 2 }]").roll(&[])["d"].taken, 10);
    assert_eq!(zapped("inflict = ['shocked', { includes = ['shocked'] }]").roll(&[])["d"].taken, 15);
    assert_eq!(zapped("inflict = ['dazed']").roll(&[])["d"].taken, 0);
    // The rules give Bleeding by themselves: 1 from the blow, 1 from the tick and 5 besides.
    assert_eq!(adjusted(blow("1 bleed"), "bleeding", "ongoing = '5 necrotic'").roll(&[])["d"].taken, 7);
}

#[test]
fn what_it_includes_brings_what_that_includes() {
    let fight = adjusted(
        adjusted(bout().d(&having("dazed")), "dazed", "includes = ['muted']"),
        "muted",
        "includes = ['dazed', 'anchored']",
    );
    assert_eq!(fight.roll(&[])["d"].conditions, ["anchored", "dazed", "muted"]);
}

#[test]
fn an_adjustment_that_would_lose_part_of_a_rule_is_refused() {
    for (id, keys, cause) in [
        ("shocked", "ac = -2", "extends = \"shocked\""),
        ("shocked", "extends = 'dazed'", "extends = \"shocked\""),
        ("rattled", "extends = 'frightened'", "includes = [\"frightened\"]"),
        ("unconscious", "extends = 'unconscious', includes = []", "the dying"),
        ("exhaustion", "extends = 'exhaustion', ongoing = '1 force'", "no `ongoing`"),
        ("poisoned", "extends = 'poisoned', when = 'bloodied'", "no `when`"),
    ] {
        let message = error(&bout().set(&format!("condition.{id}"), keys).to_string());
        assert!(message.contains(cause), "{message}");
    }
}

fn for_everyone(fight: Setup, keys: &str) -> Setup {
    fight.set("side.red.everyone", keys)
}

#[test]
fn a_damage_bonus_keeps_its_own_type_and_a_critical_hit_doubles_its_dice() {
    let barbed = for_everyone(attack("").d(FIRST), "trait = [{ damage_bonus = '1d4 bleed + 2 same + 1d6 true' }]");
    let trial = barbed.clone().roll(&[15, 3, 5]);
    assert_eq!((trial["d"].taken, trial["d"].bleed_stacks, trial["d"].has("bleeding")), (1 + 3 + 2 + 5, 3, true));
    assert_eq!(barbed.clone().roll(&[20, 3, 4, 5])["d"].taken, 1 + 7 + 2 + 5);
    assert_eq!(barbed.roll(&[2])["d"].taken, 0);
    assert_eq!(for_everyone(save("dex"), "trait = [{ damage_bonus = '4 bleed' }]").roll(&[2])["d"].taken, 2);
}

#[test]
fn a_rider_follows_each_hit() {
    let dazing = for_everyone(attack(""), "rider = [{ save = { ability = 'con', dc = 14 }, inflict = ['dazed'] }]");
    assert_eq!(
        [&[15, 13][..], &[15, 14], &[2]].map(|faces| dazing.roll(faces)["d"].has("dazed")),
        [true, false, false]
    );
}

#[test]
fn it_reaches_reinforcements_and_not_the_same_creature_on_another_side() {
    let fight = bout().set("side.red", "reinforcements = [{ round = 1, members = { d = 1 } }]");
    let trial = for_everyone(fight, "trait = [{ ac = 3 }]").roll(&[]);
    assert_eq!(["a", "b", "red d", "blue d"].map(|name| trial[name].ac), [13, 13, 13, 10]);
}

#[test]
fn members_keep_their_own_damage_modifiers() {
    let fight = bout().a("resist = ['fire']").gives("d", "damage = '10 fire + 100 cold'");
    assert_eq!(for_everyone(fight, "resist = ['cold']").roll(&[])["a"].taken, 55);
}

#[test]
fn a_slip_in_it_is_refused() {
    assert!(error(&for_everyone(bout(), "traits = []").to_string()).contains("`trait`"));
    assert!(error(&for_everyone(bout(), "extends = 'ogre'").to_string()).contains("no `extends`"));
}
