//! One example of each of many small phrases.

use serde_json::json;

use super::{JAB, action, dialects::assert_all_mean, gribble, keys};

const NIP: &str = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 3 (1d6) piercing damage";

#[test]
fn standing_traits() {
    for (text, expected) in [
        (
            "The gribble has advantage on opportunity attacks.",
            r#"when = "melee and not own-turn", advantage = ["attack"]"#,
        ),
        ("When dragging a grappled creature, the gribble can move at full speed.", r#"features = ["hauls"]"#),
        (
            "The gribble doesn't provoke opportunity attacks when it swims or flies out of a creature's reach.",
            r#"features = ["flyby"]"#,
        ),
        ("The gribble can take a reaction on every creature's turn.", r#"features = ["reactive"]"#),
    ] {
        let creature = gribble(&format!("Knack. {text}"));
        assert_eq!(creature.to_json()["trait"], json!([keys(&format!(r#"name = "Knack", {expected}"#))]), "{text}");
    }
}

#[test]
fn triggers() {
    let cold = "the target takes an extra 3 (1d6) cold damage";
    for (heading, text, expected) in [
        (
            "",
            format!("When the gribble hits a prone creature with any weapon, {cold}."),
            r#"trigger = "hit", when = "weapon and target prone", damage = "1d6 cold""#,
        ),
        (
            "",
            format!("When the gribble hits a creature with its Jab after moving at least 15 feet, {cold}."),
            r#"trigger = "hit", when = "self moved >= 15 and using jab", damage = "1d6 cold""#,
        ),
        (
            "",
            "When the gribble scores a critical hit against a creature, the target is knocked prone.".into(),
            r#"trigger = "hit", when = "critical", inflict = [{ condition = "prone" }]"#,
        ),
        (
            "",
            "A creature that starts its turn or enters a space within 10 feet of the gribble takes 3 (1d6) cold damage.".into(),
            r#"trigger = "other-turn-start", area = { emanation = 10 }, damage = "1d6 cold""#,
        ),
        (
            "Reactions\n",
            "If the gribble is hit by an opportunity attack, it makes one Jab attack.".into(),
            r#"cost = "reaction", trigger = "attacked", when = "own-turn and melee", use = ["jab"]"#,
        ),
        (
            "Reactions\n",
            "When a creature enters a space within 5 feet of the gribble, the gribble makes one Jab attack against it.".into(),
            r#"cost = "reaction", trigger = "approached", reach = 5, rider = [{ use = "jab" }]"#,
        ),
        (
            "Reactions\n",
            "When damaged by a creature within 30 feet, the gribble hisses. The attacker takes 3 (1d6) psychic damage.".into(),
            r#"cost = "reaction", trigger = "damaged", range = 30, damage = "1d6 psychic""#,
        ),
    ] {
        let creature = gribble(&format!("{heading}Knack. {text}\nActions\n{JAB}"));
        assert_eq!(action(&creature, "Knack"), keys(expected), "{text}");
    }
}

#[test]
fn what_follows_a_hit() {
    for (sequel, expected) in [
        (
            ". Undead take an extra 3 (1d6) radiant damage",
            r#"rider = [{ when = "target undead", damage = "1d6 radiant" }]"#,
        ),
        (
            ". This attack deals double damage to plants",
            r#"rider = [{ when = "target plant", damage = "1d6 piercing" }]"#,
        ),
        (
            ", or 7 (2d6) piercing damage if the target is surprised or can't see the gribble",
            r#"rider = [{ when = "not target sees-me", instead = true, damage = "2d6 piercing" }]"#,
        ),
        (
            ", and the target has disadvantage on its next attack roll against the gribble before the end of its next turn",
            r#"inflict = [{ until = "target-turn-end", ends_on = ["attack"], when = "target source", disadvantage = ["attack"] }]"#,
        ),
        (
            ", and creatures have advantage on attack rolls against the target until the gribble's next turn",
            r#"inflict = [{ until = "source-turn-start", advantage = ["attacked"] }]"#,
        ),
        (
            ", and the target has disadvantage on ability checks and saving throws based on Wisdom and Charisma for 1 minute",
            r#"inflict = [{ rounds = 10, disadvantage = ["wis-check", "wis-save", "cha-check", "cha-save"] }]"#,
        ),
        (", and the target is blinded for 1 day", r#"inflict = [{ condition = "blinded", until = "long-rest" }]"#),
        (
            ", and the target is restrained by a snare (escape DC 12). The snare has 9 hit points and AC 11",
            r#"inflict = [{ condition = "restrained", escape = 12, bond = { ac = 11, hp = 9 } }]"#,
        ),
        (". If this damage reduces the target to 0 hit points, it crumbles to dust", "slay = true"),
    ] {
        assert_all_mean(&format!(r#"attack = 4, damage = "1d6 piercing", {expected}"#), &[&format!("{NIP}{sequel}.")]);
    }
}

#[test]
fn what_follows_a_save() {
    let opening = "One creature within 30 feet must succeed on a DC 12 Fortitude save or";
    for (sequel, expected) in [
        ("lose 7 (2d6) hit points as it leaks", r#"lose_hp = "2d6""#),
        ("use its reaction to move as far as possible away from the gribble", "rout = true"),
        (
            "be buried under snow. A buried creature is restrained and can dig itself out with a successful DC 12 Strength check as an action",
            r#"inflict = [{ name = "buried", escape = 12, escape_skill = "athletics", includes = ["restrained"] }]"#,
        ),
        (
            "take 3 (1d6) cold damage. The gribble can target only beasts",
            r#"when = "target beast", damage = "1d6 cold""#,
        ),
        (
            "take 3 (1d6) cold damage. On a success, it takes none and is immune to this action until the next dawn",
            r#"damage = "1d6 cold", immune_after_save = true"#,
        ),
    ] {
        let expected = format!(r#"range = 30, save = {{ ability = "con", dc = 12 }}, {expected}"#);
        assert_all_mean(&expected, &[&format!("{opening} {sequel}.")]);
    }
}

#[test]
fn half_damage_on_a_success() {
    assert_all_mean(
        r#"area = { cone = 15 }, save = { ability = "dex", dc = 12 }, damage = "2d6 fire", on_success = "half""#,
        &[
            "Each creature in a 15-foot cone takes 7 (2d6) fire damage, halved with a successful DC 12 Dexterity saving throw.",
            "Each creature in a 15-foot cone makes a DC 12 Reflex save, taking 7 (2d6) fire damage on a failure or half that on a success.",
            "Each creature in a 15-foot cone makes a DC 12 Dexterity save. If it fails, it takes 7 (2d6) fire damage. Otherwise, it takes half the damage and remains standing.",
        ],
    );
}

#[test]
fn routines() {
    let kick = JAB.replace("Jab", "Kick");
    for (text, steps) in [
        ("The gribble makes any combination of three attacks with its jab and kick.", json!(["3 jab or kick"])),
        (
            "The gribble takes two jab attacks. One of these can be replaced with a kick attack.",
            json!(["jab", "jab or kick"]),
        ),
        ("The gribble makes three melee attacks, but it can use its Jab only once.", json!(["jab or kick", "2 kick"])),
    ] {
        let creature = gribble(&format!("Actions\nMultiattack. {text}\n{JAB}\n{kick}"));
        assert_eq!(action(&creature, "Multiattack")["use"], steps, "{text}");
    }
}
