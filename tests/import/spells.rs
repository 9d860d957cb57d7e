//! Spell lists and actions that cast.

use serde_json::json;

use super::gribble;

#[test]
fn prepared_spells_are_cast_with_slots() {
    let creature = gribble(
        "Spellcasting. The gribble is a 5th-level spellcaster. Its spellcasting ability is Charisma (spell save DC 14, +6 to hit with spell attacks). It knows the following spells:\n\
         Cantrips (at will): fire bolt, mending\n1st level (4 slots): magic missile, gribble's folly\n3rd level (2 slots): fireball",
    );
    let json = creature.to_json();
    assert_eq!(
        json["spellcasting"],
        json!({ "ability": "cha", "dc": 14, "attack": 6, "level": 5, "slots": [4, 0, 2] })
    );
    assert_eq!(json["spells"], json!(["fire-bolt", "magic-missile", "fireball"]));
    assert_eq!(json["unmodelled"], json!(["Spellcasting: Gribble's Folly"]));
}

#[test]
fn daily_spells_have_uses_of_their_own_only_if_the_list_says_each() {
    let json = gribble(
        "Actions\nSpellcasting. The gribble casts one of the following spells, using Charisma as the spellcasting ability (spell save DC 13):\n\
         At Will: Magic Missile (level 2 version)\n2/Day Each: Shatter, Web\n1/Day: Fireball, Fear",
    )
    .to_json();
    let shared = json!({ "spellcasting-1": 1 });
    assert_eq!(json["pools"], json!({ "spellcasting-1": { "size": 1 } }));
    assert_eq!(
        json["action"],
        json!([
            { "cast": "magic-missile", "level": 2 },
            { "cast": "shatter", "uses": 2 },
            { "cast": "web", "uses": 2 },
            { "cast": "fireball", "spend": shared },
            { "cast": "fear", "spend": shared },
        ])
    );
}

#[test]
fn an_entry_that_casts_keeps_its_cost_its_uses_and_its_own_dc() {
    let json = gribble(
        "Actions\nSpellcasting. The gribble casts one of the following spells (spell save DC 13):\nAt Will: Shatter\n\
         Bonus Actions\nPop (3/Day). The gribble casts Fireball, using Wisdom as the spellcasting ability (spell save DC 9).",
    )
    .to_json();
    assert_eq!(json["spellcasting"]["dc"], 13);
    assert_eq!(
        json["action"][1],
        json!({ "name": "Pop", "cast": "fireball", "cost": "bonus", "uses": 3, "save": { "ability": "dex", "dc": 9 } })
    );
}

#[test]
fn a_spell_that_is_written_out_with_no_limit_is_cast_once_a_day() {
    let creature = gribble(
        "Actions\nSleet Dart (2nd-Level). One creature within 30 feet must succeed on a DC 12 Dexterity save or take 7 (2d6) cold damage.",
    );
    assert_eq!(super::action(&creature, "Sleet Dart")["uses"], 1);
    assert!(creature.notes.iter().any(|note| note.to_string().contains("once a day")));
}
