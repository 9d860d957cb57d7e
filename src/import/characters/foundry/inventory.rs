//! An actor's weapons, armor and other items.

use serde_json::Value;

use super::{
    effects::{Effects, enchantments, lacks_attunement},
    system,
};
use crate::import::{
    characters::{
        names, number,
        sheet::{Item, ItemKind, Weapon},
    },
    foundry_keys::has_property,
    numbers::formula_text,
    table::items,
};

const PROPERTIES: [(&str, &str); 6] = [
    ("fin", "finesse"),
    ("lgt", "light"),
    ("hvy", "heavy"),
    ("thr", "thrown"),
    ("two", "two-handed"),
    ("rch", "reach"),
];

pub fn item(item: &Value) -> Option<Item> {
    let own = system(item);
    let kind = match item["type"].as_str()? {
        "weapon" => ItemKind::Weapon(weapon(own)),
        "equipment" if armor_kind(item).is_some() => ItemKind::Armor,
        "consumable" if own["type"]["value"] == "ammo" => ItemKind::Ammunition,
        "consumable" | "tool" => ItemKind::Usable,
        "equipment" if formula_text(&own["uses"]["max"]).is_some_and(|uses| !uses.is_empty()) => ItemKind::Usable,
        "equipment" => ItemKind::Other,
        _ => return None,
    };
    let lasting: Vec<_> = enchantments(item).filter(|it| makes_it_magical(it)).collect();
    let attacks = own["activities"]
        .as_object()
        .into_iter()
        .flat_map(|all| all.values())
        .map(|activity| &activity["attack"]["bonus"]);
    Some(Item {
        names: lasting
            .iter()
            .copied()
            .chain([item])
            .map(|named| names::of(&named["name"]))
            .filter(|it| !it.is_empty())
            .collect(),
        base: base(own),
        count: number(&own["quantity"]).unwrap_or(1),
        plus: plus(item, if matches!(kind, ItemKind::Armor) { "armor.magicalBonus" } else { "magicalBonus" }),
        attack_bonus: attacks
            .chain([&own["attackBonus"], &own["attack"]["bonus"]])
            .find_map(number)
            .unwrap_or(0)
            .clamp(-100, 100),
        is_magic: has_property(own, "mgc") || !lasting.is_empty(),
        is_equipped: own["equipped"] == true,
        lacks_attunement: lacks_attunement(item),
        kind,
    })
}

/// As against one from a spell or a class feature, which a build brings by itself.
fn makes_it_magical(enchantment: &Value) -> bool {
    let effects = Effects::among([enchantment].into_iter());
    effects.text("rarity").is_some()
        || (effects.added_to("properties").iter().any(|it| it == "mgc")
            && number(&enchantment["duration"]["seconds"]).is_none_or(|it| it == 0))
}

fn plus(item: &Value, key: &str) -> i32 {
    let own = key.split('.').fold(system(item), |holder, key| &holder[key]);
    let lasting = Effects::among(enchantments(item).filter(|it| makes_it_magical(it)));
    lasting.number(key, number(own).unwrap_or(0), |text| text.parse().ok()).unwrap_or(0).clamp(-100, 100)
}

pub fn base(own: &Value) -> Option<String> {
    own["type"]["baseItem"].as_str().or(own["baseItem"].as_str()).filter(|base| !base.is_empty()).map(String::from)
}

pub fn armor_kind(item: &Value) -> Option<&str> {
    let kind = system(item)["type"]["value"].as_str().or(system(item)["armor"]["type"].as_str());
    kind.filter(|kind| ["light", "medium", "heavy", "natural", "shield"].contains(kind))
}

pub fn armor_class(item: &Value) -> i32 {
    number(&system(item)["armor"]["value"]).unwrap_or(0)
        + if lacks_attunement(item) { 0 } else { plus(item, "armor.magicalBonus") }
}

fn weapon(own: &Value) -> Weapon {
    let (base, first) = (&own["damage"]["base"], &own["damage"]["parts"][0]);
    let dice =
        number(&base["number"]).zip(number(&base["denomination"])).map(|(count, sides)| format!("{count}d{sides}"));
    let dice = dice.or_else(|| Some(first[0].as_str()?.split(['+', '@']).next()?.trim().into()));
    let mut tags: Vec<_> = PROPERTIES.iter().filter(|(key, _)| has_property(own, key)).map(|(_, tag)| *tag).collect();
    tags.extend(
        own["type"]["value"]
            .as_str()
            .or(own["weaponType"].as_str())
            .filter(|kind| kind.ends_with('R'))
            .map(|_| "ranged-weapon"),
    );
    let extras =
        own["activities"].as_object().into_iter().flat_map(|all| all.values()).find(|it| it["type"] == "attack");
    let extras = items(&extras.unwrap_or(&Value::Null)["damage"]["parts"]).iter().map(damage_part);
    // Early versions list every part on the weapon, as a formula and a type.
    let listed = items(&own["damage"]["parts"])
        .iter()
        .skip(1)
        .map(|part| Some(format!("{} {}", part[0].as_str()?, part[1].as_str()?)));
    let more: Vec<_> = extras.chain(listed).collect();
    let bonus = formula_text(&base["bonus"]).filter(|bonus| !bonus.trim().is_empty()).map(|_| number(&base["bonus"]));
    let is_plain_sum = |formula: &str| regex!(r"^[\dd ]+(\+ *@mod *)?$").is_match(formula);
    Weapon {
        damage_bonus: bonus.flatten().unwrap_or(0).clamp(-100, 100),
        has_unread_damage: more.contains(&None)
            || bonus == Some(None)
            || base["custom"]["enabled"] == true
            || first[0].as_str().is_some_and(|formula| !is_plain_sum(formula)),
        more_damage: more.into_iter().flatten().collect(),
        damage: dice.zip(base["types"][0].as_str().or(first[1].as_str())).map(|(dice, kind)| format!("{dice} {kind}")),
        range: number(&own["range"]["value"]).map(|normal| [normal, number(&own["range"]["long"]).unwrap_or(normal)]),
        tags,
    }
}

fn damage_part(part: &Value) -> Option<String> {
    let (count, sides) =
        number(&part["number"]).zip(number(&part["denomination"])).filter(|_| part["custom"]["enabled"] != true)?;
    let bonus = formula_text(&part["bonus"])
        .filter(|bonus| !bonus.trim().is_empty())
        .map_or(Some(0), |_| number(&part["bonus"]))?;
    Some(format!("{count}d{sides}{bonus:+} {}", part["types"][0].as_str()?))
}
