//! How far words reach: which unread ones take an entry with them, and which earlier results a late clause is about.

use serde_json::Value;

use super::{
    JAB, action, assert_only_unmodelled,
    dialects::assert_all_mean,
    gribble, keys,
    saves::{assert_all_aim, assert_dropped},
    unread,
};

const ROLL: &str = "Each creature within 10 feet must make a DC 12 Dexterity saving throw.";
const SPLASH: &str =
    "Each creature within 10 feet must succeed on a DC 12 Dexterity saving throw or take 7 (2d6) acid damage.";
const SPLASHED: &str = r#"area = { emanation = 10 }, save = { ability = "dex", dc = 12 }, damage = "2d6 acid""#;
const BLOW: &str = "Melee Attack Roll: +4, reach 5 ft. Hit: 5 (1d6 + 2) Piercing damage.";

/// The keys of an action, and its unread words.
fn trick(text: &str) -> (Value, String) {
    let creature = gribble(&format!("Actions\n{JAB}\nTrick. {text}"));
    (action(&creature, "Trick"), unread(&creature, "Trick"))
}

#[test]
fn an_unread_item_of_a_failure_leaves_the_others() {
    for item in ["smells of cabbage", "is daubed in slime", "drops what it is holding"] {
        let (keys_read, words) =
            trick(&format!("{ROLL} On a failure, a creature {item}, takes 7 (2d6) acid damage, and falls prone."));
        assert_eq!(keys_read, keys(&format!(r#"{SPLASHED}, inflict = [{{ condition = "prone" }}]"#)), "{item}");
        assert!(words.contains(item), "{words}");
    }
}

#[test]
fn an_unread_condition_is_no_item() {
    for limit in ["sneezes if it has a cold, and takes", "sneezes or hiccups, and takes"] {
        assert_dropped(&format!("{ROLL} On a failure, a creature {limit} 7 (2d6) acid damage."));
    }
}

#[test]
fn an_opening_only_describes_a_save_that_names_its_own_targets() {
    for opening in [
        "The gribble gives off a reek that most creatures loathe.",
        "The gribble swells into the shape of a Huge turnip.",
        "The gribble gathers the surrounding darkness and hurls it outward.",
        "The gribble rears, standing on its toes.",
    ] {
        assert_all_mean(SPLASHED, &[&format!("{opening} {SPLASH}")]);
    }
    for opening in ["The gribble lurks in total darkness.", "The gribble enters darkness.", "It works only at night."] {
        assert_dropped(&format!("{opening} {SPLASH}"));
    }
}

#[test]
fn a_clause_that_picks_out_a_target_is_never_scenery() {
    for clause in ["it is courting", "riding it", "clinging to it"] {
        assert_dropped(&format!(
            "The gribble pinches one creature {clause}. The target must succeed on a DC 12 Dexterity saving throw or \
             take 7 (2d6) acid damage."
        ));
    }
    assert_all_aim(
        r#"when = "target grappled by me""#,
        &["The gribble pinches a creature it is clutching. The target"],
    );
}

#[test]
fn a_second_set_of_targets_does_not_narrow_the_first() {
    let (keys_read, words) = trick(&SPLASH.replace("10 feet", "10 feet of it and each creature grappled by it"));
    assert_eq!(keys_read, keys(SPLASHED));
    assert!(words.contains("grappled"));
}

#[test]
fn of_two_kinds_of_target_the_last_is_kept() {
    let (keys_read, words) = trick(&SPLASH.replace(
        "Each creature within 10 feet",
        "A creature within 5 feet that is restrained or a creature grappled by the gribble",
    ));
    assert_eq!(keys_read["when"], "target grappled by me");
    assert!(words.contains("restrained"));
}

#[test]
fn an_area_may_be_placed_in_more_ways() {
    assert_all_aim("area = { cone = 20 }", &["Each creature in a 20-foot cone in front of the gribble"]);
    assert_all_aim(
        "area = { emanation = 20 }",
        &[
            "Each creature within 20 feet of the gribble's space",
            "The gribble makes a ripple that extends 20 feet in all directions. Each creature in that area",
        ],
    );
    assert_all_aim(
        "range = 40, area = { sphere = 10 }",
        &[
            "The gribble lobs a turnip at a point within 40 feet. Each creature within 10 feet of where it lands",
            "The gribble digs a puddle 20 feet wide centered on a point within 40 feet. Each creature in the puddle",
        ],
    );
}

#[test]
fn several_groups_may_be_spared() {
    assert_all_mean(
        &format!(r#"when = "not (target ooze or (target deafened or target immune-to charmed))", {SPLASHED}"#),
        &[&format!("{SPLASH} Oozes and creatures that can't hear or that are immune to charm are unaffected.")],
    );
}

#[test]
fn one_who_is_spared_a_disease_still_takes_the_damage() {
    let (keys_read, words) = trick(&format!("{SPLASH} Oozes are immune to this disease."));
    assert_eq!(keys_read, keys(SPLASHED));
    assert!(words.contains("disease"));
}

#[test]
fn an_unread_immunity_after_a_save_spares_all_who_save() {
    let (keys_read, words) =
        trick(&format!("{SPLASH} Should a beggar's save go well, he is immune to such tricks for 24 hours."));
    assert_eq!(keys_read, keys(&format!("{SPLASHED}, immune_after_save = true")));
    assert!(words.contains("beggar"));
}

#[test]
fn what_befalls_things_is_no_limit_unless_it_bears_on_a_fight() {
    assert_all_mean(SPLASHED, &[&format!("{SPLASH} Any food in the area spoils, and is unaffected by salt.")]);
    assert!(trick(&format!("{SPLASH} Any objects that a creature is wearing crumble.")).1.contains("crumble"));
}

#[test]
fn an_effect_may_be_named_after_what_comes_with_it() {
    let (keys_read, words) = trick(&format!(
        "{BLOW} The target is poisoned for 1 minute, and can't take reactions while poisoned in this way."
    ));
    assert_eq!(keys_read["inflict"][0], keys(r#"condition = "poisoned", rounds = 10, deny = ["reaction"]"#));
    assert_eq!(words, "");
}

#[test]
fn the_end_of_its_turn_is_that_of_the_holder() {
    let until = |keys: &Value| keys["inflict"][0]["until"].clone();
    assert_eq!(until(&trick(&format!("{BLOW} The target is blinded until the end of its turn.")).0), "target-turn-end");
    let aura = gribble(
        "Reek. A creature that starts its turn within 5 feet of the gribble is blinded until the end of its turn.",
    );
    assert_eq!(until(&action(&aura, "Reek")), "this-turn-end");
}

#[test]
fn a_later_bonus_action_is_not_the_cost_of_the_attack() {
    let (keys_read, _) = trick(&format!(
        "{BLOW} If the target is prone, the gribble can make one Jab attack against it as a bonus action."
    ));
    assert_eq!((&keys_read["cost"], &keys_read["per"]), (&Value::Null, &Value::Null));
    assert_eq!(keys_read["rider"][0], keys(r#"when = "target prone", rider = [{ once = true, use = "jab" }]"#));
}

#[test]
fn a_limit_on_grapples_is_no_limit_on_blows() {
    let (keys_read, _) = trick(&format!(
        "{BLOW} The target is grappled (escape DC 12). The gribble can grapple up to two creatures at a time."
    ));
    assert_eq!(keys_read["when"], Value::Null);
    assert_eq!(keys_read["inflict"][0], keys(r#"condition = "grappled", escape = 12, holds = 2"#));
}

#[test]
fn magic_in_unread_words_does_not_make_a_save_magical() {
    let (keys_read, _) = trick(&format!("{SPLASH} Hats blow away unless they are magically fastened."));
    assert_eq!(keys_read["magical"], Value::Null);
}

#[test]
fn an_unread_way_out_takes_the_effect() {
    let (keys_read, words) = trick(&format!(
        "{BLOW} The target takes 3 (1d6) fire damage at the start of each of its turns for 1 minute. Any creature can \
         use an action to sing the embers to rest."
    ));
    assert_eq!(keys_read["inflict"], Value::Null);
    assert!(words.contains("embers"));
}

#[test]
fn extra_damage_goes_with_its_unread_condition() {
    let text = "Spite. The gribble deals an extra 7 (2d6) damage when it hits a target with a weapon attack and \
     has the \
                moon at its back.";
    assert_only_unmodelled(&gribble(text), "Spite");
}

#[test]
fn a_kind_of_spell_is_not_every_spell() {
    let wary = |against: &str| gribble(&format!("Wary. The gribble has advantage on saving throws against {against}."));
    let charms = wary("spells and effects that would charm or frighten it").to_json();
    assert_eq!(charms["trait"][0], keys(r#"name = "Wary", advantage = ["charmed-save", "frightened-save"]"#));
    let others = wary("spells and other magical effects that sour milk");
    assert_only_unmodelled(&others, "Wary");
    assert_eq!(others.to_json()["trait"], Value::Null);
}

#[test]
fn a_place_a_price_a_delay_or_a_chance_is_never_scenery() {
    for opening in [
        "In a swamp, the gribble stirs the muck.",
        "The gribble expends one charge.",
        "The gribble swells. One round later, it bursts.",
        "The gribble has a 50 percent chance to burp.",
        "Two gribbles join hands.",
    ] {
        assert_dropped(&format!("{opening} {SPLASH}"));
    }
    assert_all_mean(SPLASHED, &[&format!("In a fit of pique, the gribble spins. {SPLASH}")]);
}

#[test]
fn damage_goes_with_unread_words_that_lessen_it() {
    for less in [
        "A creature with an umbrella takes no damage.",
        "Creatures at the rim take half damage.",
        "The damage is halved in the rain.",
        "Only liars are affected.",
        "A creature can avoid this by ducking.",
    ] {
        assert_dropped(&format!("{SPLASH} {less}"));
    }
}

#[test]
fn a_limit_on_extra_damage_is_no_limit_on_the_attack() {
    assert_eq!(
        trick(&format!("{BLOW} Once per turn, the target takes an extra 7 (2d6) cold damage.")).0["per"],
        Value::Null
    );
}

#[test]
fn resistance_to_one_source_is_not_resistance_to_all() {
    let creature = gribble("Tough. The gribble has resistance to fire damage from candles.");
    assert_only_unmodelled(&creature, "Tough");
    assert_eq!(creature.to_json()["trait"], Value::Null);
}
