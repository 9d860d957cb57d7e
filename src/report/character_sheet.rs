//! A character as its player's sheet has it.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use serde_json::Value;

use super::{
    stat_block::{abilities, details, features, section, vitals, words, wrapped},
    table,
};
use crate::{
    rules::proficiency_bonus,
    scenario::spec::{ActionSpec, CreatureSpec, OrDefault, Per, SheetSpec},
    text::{printable, title_case},
};

/// The keys that a sheet shows in places of their own, or that only serve formulas.
const SHOWN_APART: [&str; 7] = ["sheet", "kind", "initiative", "skills", "spellcasting", "pools", "values"];

pub(super) fn character(id: &str, creature: &CreatureSpec, sheet: &SheetSpec) -> String {
    let (keys, level) = (creature.to_json(id), creature.level.or_default_to(1));
    let species = sheet.species.iter().map(|species| format!("{species}, ")).collect::<String>();
    let mut text = format!("{} ({id})\n", printable(&words(&keys["name"])));
    text += &wrapped(&format!("{species}{}", sheet.classes.join(", ")), "");
    text += &format!(
        "{} {}, level {level}, Proficiency Bonus {:+}\n\n{}   Initiative {:+}\n\n{}\n\n",
        title_case(&words(&keys["size"])),
        words(&keys["type"]),
        proficiency_bonus(level),
        vitals(creature, &keys),
        keys["initiative"].as_i64().unwrap_or_default(),
        abilities(creature),
    );
    let skills =
        creature.skills.iter().map(|(skill, bonus)| format!("{} {:+}", title_case(&skill.to_string()), bonus.0));
    let pools = creature.pools.iter().map(|(name, pool)| {
        let refill = match (pool.per, pool.short_rest) {
            (Some(Per::Day) | None, Some(count)) => format!(" ({} back on a short rest)", count.0),
            (Some(Per::Day) | None, None) => String::new(),
            (Some(per), _) => format!(" a {}", per.to_string().replace('-', " ")),
        };
        format!("{} {}{refill}", title_case(name), pool.size.0)
    });
    let lists = [
        ("Skills", skills.collect()),
        ("Feats", sheet.feats.clone()),
        ("Gear", sheet.gear.clone()),
        ("Masteries", sheet.masteries.clone()),
        ("Resources", pools.collect()),
    ];
    for (title, list) in lists.iter().filter(|(_, list)| !list.is_empty()) {
        text += &wrapped(&format!("{title}: {}", list.join(", ")), "");
    }
    text += &details(&keys, &SHOWN_APART);
    text += &attacks(creature);
    spells(&mut text, creature, level);
    let is_a_feature = |action: &Value| !is_a_plain_spell(action) && !is_a_plain_attack(action);
    features(&mut text, creature, &keys, &is_a_feature);
    text.trim_end().into()
}

/// A spell that is cast as any is: with a slot, or at will as a cantrip.
fn is_a_plain_spell(action: &Value) -> bool {
    action["spell"] == true
        && (action["slot"] == true || action["level"] == 0)
        && ["spend", "uses"].iter().all(|key| action[key].is_null())
}

/// An attack that its row of the table says everything about.
fn is_a_plain_attack(action: &Value) -> bool {
    let in_the_table = ["name", "cost", "attack", "ability", "damage", "reach", "range", "tags"];
    let is_whole = action.as_object().is_some_and(|keys| keys.keys().all(|key| in_the_table.contains(&key.as_str())));
    is_whole && !action["attack"].is_null() && (action["cost"].is_null() || action["cost"] == "part")
}

/// Its weapons, and the cantrips that deal damage.
fn attacks(creature: &CreatureSpec) -> String {
    let row = |action: &ActionSpec| {
        let is_a_cantrip = action.spell && action.level.or_default_to(0) == 0 && action.spend.is_empty();
        let roll = match (action.attack, action.payload.save) {
            (Some(bonus), _) if is_a_cantrip || !action.spell => format!("{:+}", bonus.0),
            (None, Some(save)) if is_a_cantrip => format!("DC {} {}", save.dc.0, save.ability),
            _ => return None,
        };
        let range = action
            .range
            .map(|it| if it.normal == it.long { it.normal.to_string() } else { format!("{}/{}", it.normal, it.long) });
        let reach = action.reach.map(|feet| feet.0).or(range.is_none().then_some(5)).map(|feet| feet.to_string());
        let distance = reach.into_iter().chain(range).collect::<Vec<_>>().join(" or ") + " ft.";
        let times = action.times.filter(|times| times.0 > 1).map(|times| format!(", {} times", times.0));
        let damage = format!("{}{}", action.payload.damage.as_ref()?, times.unwrap_or_default());
        Some(vec![printable(action.name.as_deref()?), roll, damage, distance])
    };
    let rows: Vec<_> = creature.actions.iter().filter_map(|action| row(action)).collect();
    if rows.is_empty() {
        String::new()
    } else {
        format!("\n{}\n", table(&["Attack", "Roll", "Damage", "Range"], rows, 4))
    }
}

fn spells(text: &mut String, creature: &CreatureSpec, level: i32) {
    let (mut by_level, mut seen) = (BTreeMap::<i32, Vec<String>>::new(), IndexSet::new());
    let casting = creature.spellcasting.clone().unwrap_or_default();
    let slots = casting.all_slots();
    (1..).zip(&slots).filter(|(_, count)| **count > 0).for_each(|(level, _)| _ = by_level.entry(level).or_default());
    for spell in creature.actions.iter().filter(|action| is_a_plain_spell(&crate::scenario::spec::to_value(action))) {
        let name = spell.name.clone().unwrap_or_default();
        if seen.insert(name.clone()) {
            by_level.entry(spell.level.or_default_to(0)).or_default().push(name);
        }
    }
    let line = |(&level, names): (&i32, &Vec<String>)| {
        let count = usize::try_from(level - 1).ok().and_then(|index| slots.get(index)).filter(|count| **count > 0);
        let short = casting
            .pact
            .filter(|pact| pact.level.0 == level)
            .map(|pact| format!(", {} of them Pact Magic", pact.slots.0));
        let short =
            short.or((casting.slots_per == Some(Per::ShortRest)).then(|| " a short rest".into())).unwrap_or_default();
        let title = match count {
            _ if level == 0 => "Cantrips".into(),
            Some(count) => format!("Level {level} ({count} slot{}{short})", if *count == 1 { "" } else { "s" }),
            None => format!("Level {level}"),
        };
        if names.is_empty() { title } else { format!("{title}: {}", names.join(", ")) }
    };
    let ability = creature.casting_ability();
    let dc = casting
        .dc
        .or_default_to(8 + casting.attack.or_default_to(proficiency_bonus(level) + creature.modifier(ability)));
    let title = format!("Spells ({}, save DC {dc}, {:+} to hit)", ability.name(), casting.attack.or_default_to(dc - 8));
    section(text, &title, by_level.iter().map(line));
}
