//! Effects and traits that last: what starts them, what they give, and what ends or stops them.

use serde_json::{Value, json};

use super::{JAB, action, assert_only_unmodelled, dialects::assert_all_mean, gribble, keys};

const BLOW: &str = "Melee Attack Roll: +4, reach 5 ft. Hit: 5 (1d6 + 2) Piercing damage.";
const HIT: &str = r#"attack = 4, damage = "1d6+2 piercing""#;
const OR_BE: &str = "One creature within 20 feet must succeed on a DC 12 Wisdom saving throw or be";

fn effect(text: &str) -> Value {
    let creature = gribble(&format!("Actions\nTrick. {text}"));
    assert_eq!(creature.creature.unmodelled, [""; 0], "{:?}", creature.notes);
    action(&creature, "Trick")["inflict"][0].take()
}

#[test]
fn a_time_in_the_opening_is_that_of_a_boon() {
    assert_all_mean(
        r#"on = "self", inflict = [{ rounds = 10, resist = ["fire"] }]"#,
        &[
            "The gribble sulks for 1 minute. For the duration, it has resistance to fire damage.",
            "The gribble goes into a sulk that lasts for 1 minute. While sulking, it has resistance to fire damage.",
        ],
    );
    let other = "Actions\nTrick. The gribble sulks for 1 minute. While asleep, it has resistance to fire damage.";
    assert_only_unmodelled(&gribble(other), "Trick");
}

#[test]
fn an_action_may_start_an_aura() {
    let creature = gribble(
        "Actions\nTrick. Gnats circle the gribble for 3 rounds. Any creature that starts its turn within 10 \
         feet of the \
         gribble must succeed on a DC 12 Constitution saving throw or take 7 (2d6) piercing damage.",
    );
    let trick = action(&creature, "Trick");
    assert_eq!(trick["area"], keys("emanation = 10"));
    assert_eq!(trick["zone"], keys(r#"rounds = 3, at = "turn-start", at_first = false, on_entry = false"#));
    assert_eq!(creature.creature.unmodelled, [""; 0]);
}

#[test]
fn damage_may_stop_an_aura() {
    let creature = gribble(
        "Glow. A creature that starts its turn within 5 feet of the gribble takes 3 (1d6) fire damage. If the gribble \
         takes cold damage, this trait doesn't function until the end of its next turn.",
    );
    assert_eq!(action(&creature, "Glow")["when"], "not self glow-stopped");
    let stop = action(&creature, "Glow (Stopped)");
    assert_eq!((&stop["trigger"], &stop["when"]), (&json!("damaged"), &json!("damage cold")));
    assert_eq!(stop["inflict"][0], keys(r#"name = "glow-stopped", until = "target-turn-end""#));
}

#[test]
fn attacks_may_deal_more_unless_that_is_counted_already() {
    let more = "Spite. The gribble's attacks deal an extra 3 (1d6) fire damage to creatures that are prone.";
    assert_eq!(
        gribble(more).to_json()["trait"][0],
        keys(r#"name = "Spite", when = "target prone", damage_bonus = "1d6 fire""#)
    );
    assert_eq!(gribble(&format!("{more} This is included in its attacks.")).to_json()["trait"], Value::Null);
}

#[test]
fn a_penalty_may_be_a_number_or_a_die() {
    for (words, penalty) in [("takes a -2 penalty to", "-2"), ("must subtract a d4 from", "-1d4")] {
        let text = format!("{BLOW} The target {words} attack rolls and saving throws for 1 minute.");
        assert_eq!(effect(&text)["bonus"], json!({ "attack": penalty, "save": penalty }));
    }
}

#[test]
fn a_failed_repeat_may_hurt_in_a_sentence_of_its_own() {
    let poison = effect(&format!(
        "{OR_BE} poisoned for 1 minute. The target repeats the saving throw at the end of each of its turns. On a \
         failure, it takes 3 (1d6) poison damage. On a success, the effect ends."
    ));
    let harm = &poison["action"][0];
    assert_eq!((&harm["trigger"], &harm["damage"]), (&json!("turn-end"), &json!("1d6 poison")));
    assert_eq!((&harm["rider"][0]["cure"][0], &poison["repeat_save"]), (&poison["name"], &Value::Null));
}

#[test]
fn anyone_may_free_one_that_is_held_only_if_the_text_says_so() {
    let freed_by = |who: &str| {
        effect(&format!(
            "{OR_BE} restrained. As an action, {who} can make a DC 12 Strength check, breaking the twine on a success."
        ))["ends_on"]
            .take()
    };
    assert_eq!((freed_by("a creature"), freed_by("the target")), (json!(["help"]), Value::Null));
}

#[test]
fn a_charm_that_ends_with_the_next_holds_only_one() {
    let creature = gribble(&format!("Actions\nTrick. {OR_BE} charmed for 1 hour or until it charms another creature."));
    assert_eq!(action(&creature, "Trick")["when"], "not self inflicting charmed");
}

#[test]
fn a_shot_may_burst_on_its_target() {
    let shot = "Ranged Attack Roll: +4, range 30 ft. Hit: 5 (1d6 + 2) Piercing damage, and each creature within \
     5 feet of \
                the target, including the target, must succeed on a DC 12 Dexterity saving throw or take 2 \
                (1d4) fire damage";
    let burst = keys(r#"burst = 5, save = { ability = "dex", dc = 12 }, damage = "1d4 fire""#);
    for (more, unmodelled) in [("", 0), (" and fall prone", 1)] {
        let creature = gribble(&format!("Actions\nTrick. {shot}{more}."));
        assert_eq!(action(&creature, "Trick")["rider"][0], burst);
        assert_eq!(creature.creature.unmodelled.len(), unmodelled);
    }
}

#[test]
fn an_attack_may_say_what_comes_of_hitting_with_it_twice() {
    let creature = gribble(&format!(
        "Actions\n{JAB}\nTrick. {BLOW} If both attacks hit the same target in one turn, the target is knocked prone."
    ));
    assert_eq!(action(&creature, "Trick"), keys(HIT));
    for trigger in ["First Hit", "Second Hit"] {
        assert!(action(&creature, trigger)["when"].as_str().unwrap().ends_with("using trick"));
    }
    assert_eq!(action(&creature, "Second Hit")["inflict"][0]["condition"], "prone");
}

#[test]
fn a_routine_may_change_under_a_condition() {
    let creature = gribble(&format!(
        "Actions\nMultiattack. The gribble makes two Jab attacks. While flying, it can replace one attack with a Swoop \
         attack.\n{JAB}\nSwoop. {BLOW}"
    ));
    assert_eq!(action(&creature, "Multiattack"), keys(r#"use = ["2 jab"]"#));
    assert_eq!(action(&creature, "Multiattack 2"), keys(r#"when = "self airborne", use = ["jab", "jab or swoop"]"#));
}

#[test]
fn a_swallow_keeps_the_poison_of_its_bite() {
    let creature = gribble(&format!(
        "Actions\nBite. {BLOW} The target is grappled (escape DC 12). The target must succeed on a DC 11 Constitution \
         saving throw or take 3 (1d6) poison damage.\nGulp. The gribble makes one Bite attack against a creature it is \
         grappling. If the attack hits, the target is also swallowed, and the grapple ends."
    ));
    let gulp = action(&creature, "Gulp");
    assert_eq!(gulp["rider"], json!([keys(r#"save = { ability = "con", dc = 11 }, damage = "1d6 poison""#)]));
    assert_eq!(gulp["inflict"][0]["name"], "swallowed");
}

#[test]
fn a_written_out_spell_is_no_slip_for_a_listed_one() {
    let creature = gribble(
        "Spellcasting. The gribble is a 5th-level spellcaster. Its spellcasting ability is Charisma (spell save \
         DC 13). \
         It has the following spells prepared:\n3rd level (2 slots): fireball\n\
         Actions\nFire Bolt. Ranged Spell Attack: +5 to hit, range 90 ft., one target. Hit: 9 (2d8) fire damage.",
    );
    assert_eq!(creature.to_json()["spells"], json!(["fireball"]));
    assert_eq!(action(&creature, "Fire Bolt")["damage"], "2d8 fire");
}
