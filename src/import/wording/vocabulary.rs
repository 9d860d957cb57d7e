//! The `<slots>` that phrases may contain: what each matches, and the value that it stands for.

use std::sync::LazyLock;

use serde_json::{Value, json};

use super::{Context, phrasebook, routine};
use crate::{
    import::table::{self, has_any},
    rules::{Condition, CreatureType, DamageType, Size},
    text::Word,
};

pub static CONDITION: LazyLock<String> = LazyLock::new(any_of::<Condition>);
pub static DAMAGE_TYPE: LazyLock<String> = LazyLock::new(any_of::<DamageType>);
pub const COUNT: &str = r"\d+|an?|one|two|three|four|five|six|seven|eight|nine|ten";
const ABILITY: &str = "strength|dexterity|constitution|intelligence|wisdom|charisma";
const DICE: &str = r"\d+(?:d\d+)?(?:[+-]\d+(?:d\d+)?)*";

/// Stands in for a missing damage type until the entry's notes have said so.
pub const UNTYPED: &str = "untyped";

fn any_of<W: Word>() -> String {
    W::words().collect::<Vec<_>>().join("|")
}

/// A number in figures or words.
pub fn count(word: &str) -> Option<u64> {
    let words = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let spelled = (1..).zip(words).find(|(_, spelled)| *spelled == word).map(|(number, _)| number);
    word.parse().ok().or(spelled).or(matches!(word, "a" | "an").then_some(1))
}

/// The regular expression for a slot.
pub fn pattern(slot: &str) -> String {
    let list = |word: &str| format!("(?:{word})(?:,? (?:and|or) (?:an? )?(?:{word}))*");
    let list_with_commas = |word: &str| format!("(?:{word})(?:(?:,? (?:and|or)|,) (?:{word}))*");
    match slot {
        "n" => r"\d+".into(),
        "bonus" => r"[+-]? ?\d+".into(),
        "range" => r"\d+(?:(?: feet)? ?/ ?\d+)?".into(),
        "gain" => r"\d+ feet by spending \d+".into(),
        "count" => COUNT.into(),
        "dice" => DICE.into(),
        "blow" | "damage" | "extra" => {
            let (typed, joined) = (format!("{DICE} (?:{})", *DAMAGE_TYPE), r",? (?:plus|and|\+) ");
            let one = format!("(?:{typed}(?: damage)?|{DICE} damage)");
            if slot == "blow" { one } else { format!("{one}(?:{joined}{one})*") }
        }
        "ability" => format!("{ABILITY}|str|dex|con|int|wis|cha"),
        "size" => any_of::<Size>(),
        "type" => DAMAGE_TYPE.clone(),
        "types" | "damaged" => list(&DAMAGE_TYPE),
        "condition" => CONDITION.clone(),
        "conditions" | "having" | "saves" => list(&CONDITION),
        "kinds" => list(&format!("{}|elf", any_of::<CreatureType>())),
        "rolls" => list_with_commas(&format!(
            r"(?:all )?(?:(?:{ABILITY})(?:-based)? )?(?:attack rolls|ability checks|checks|saving throws|d20 tests)|initiative(?: rolls)?"
        )),
        "guard" => r"[^,()]+".into(),
        "aim" => r"[^(]*[^( ]".into(),
        "who" | "steps" => ".+".into(),
        "step" | "action" => "[^,]+".into(),
        other => unreachable!("the phrasebook has no slot called {other}"),
    }
}

/// What the words in a slot mean, if they are understood.
pub fn meaning(slot: &str, words: &str, context: &Context) -> Option<Value> {
    let list = || regex!(r",? (?:and|or) (?:an? )?|, ").split(words);
    let either = |clauses: Vec<String>| match &clauses[..] {
        [only] => only.clone(),
        _ => format!("({})", clauses.join(" or ")),
    };
    Some(match slot {
        "count" => count(words)?.into(),
        "gain" => count(words.split(' ').next()?)?.checked_sub(count(words.rsplit(' ').next()?)?)?.into(),
        "bonus" | "range" => words.replace("feet", "").replace(' ', "").into(),
        "blow" | "damage" | "extra" => {
            let missing = if slot == "extra" { "same" } else { UNTYPED };
            let typed = regex!(r"(\d) damage").replace_all(words, format!("$1 {missing}"));
            regex!(r",? (plus|and) ").replace_all(&typed.replace(" damage", ""), " + ").into()
        }
        "types" | "conditions" => list().collect(),
        "damaged" => either(list().map(|kind| format!("damage {kind}")).collect()).into(),
        "having" if words.contains(" and ") => return None,
        "having" => either(list().map(|condition| format!("target {condition}")).collect()).into(),
        // Nothing in a scenario is an elf.
        "kinds" => Some(either(list().filter(|kind| *kind != "elf").map(|kind| format!("target {kind}")).collect()))
            .filter(|guard| guard != "()")?
            .into(),
        "saves" => list().map(|condition| format!("{condition}-save")).collect(),
        "rolls" => list().map(roll).collect(),
        "guard" => {
            let mut keys = phrasebook::qualifiers(words, context)?;
            let guard = table::take(&mut keys, "when");
            (keys == json!({})).then_some(guard)?
        }
        "who" | "aim" => targets(phrasebook::qualifiers(words, context)?, context)?,
        "steps" | "step" => routine::steps(words, context)?.into(),
        "action" => routine::choice(words, context)?.into(),
        _ => words.into(),
    })
}

fn roll(words: &str) -> String {
    let kinds =
        [("attack", "attack"), ("check", "check"), ("saving", "save"), ("d20", "test"), ("initiative", "initiative")];
    let kind = kinds.iter().find(|(word, _)| words.contains(word)).map_or("test", |(_, kind)| kind);
    regex!(ABILITY).find(words).map_or(kind.into(), |ability| format!("{}-{kind}", &ability.as_str()[..3]))
}

/// Turns the `each` and `within` of qualifiers into an area, a reach or a range.
fn targets(mut keys: Value, context: &Context) -> Option<Value> {
    let each = table::take(&mut keys, "each") == true;
    let is_held = table::take(&mut keys, "held") == true;
    let within = table::take(&mut keys, "within").as_str().and_then(count).or(is_held.then_some(context.reach.into()));
    match within {
        Some(_) if has_any(&keys, &["area"]) => return None,
        Some(feet) if table::take(&mut keys, "around_point") == true => keys["area"] = json!({ "sphere": feet }),
        Some(feet) if !each && (feet > 5 || keys["trigger"].is_string()) => keys["range"] = feet.into(),
        Some(feet) if each => keys["area"] = json!({ "emanation": feet }),
        _ => {}
    }
    if has_any(&keys, &["area"]) {
        table::take(&mut keys, "sight");
    } else if !each {
        table::take(&mut keys, "affects");
    }
    // The area may have been named in the sentence before.
    keys["needs_area"] = json!(each.then_some(true));
    Some(keys)
}
