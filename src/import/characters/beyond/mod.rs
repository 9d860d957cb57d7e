//! The JSON of a character on D&D Beyond.

mod custom;
mod figures;
mod modifiers;

use serde_json::Value;
use strum::VariantArray;

use self::modifiers::Modifiers;
use super::{
    names, number,
    sheet::{Class, Feature, Item, ItemKind, Sheet, Slots, Weapon},
};
use crate::{
    import::table::items,
    rules::{Ability, Size, Skill},
    scenario::library::Shelf,
    text::{Word, slug},
};

/// The twelve classes of 2014 have the first ids.
const LAST_LEGACY_CLASS: i32 = 12;
/// The `sizeId` of Tiny, which the other sizes follow.
const TINY: i32 = 2;
const RANGED: i32 = 2;
const ROUNDS_UP: i32 = 2;
const PROPERTIES: [&str; 6] = ["finesse", "light", "heavy", "thrown", "two-handed", "reach"];

pub fn recognizes(json: &Value) -> bool {
    let marks = ["baseHitPoints", "overrideStats", "bonusStats", "classSpells"];
    marks.iter().any(|key| json.get(key).is_some()) || is_a_refusal(json)
}

/// What the site answers for a character that is private or does not exist.
fn is_a_refusal(json: &Value) -> bool {
    json["success"] == false && json["message"].is_string() && json.get("data").is_some()
}

pub fn read(json: &Value) -> Result<Sheet, String> {
    if is_a_refusal(json) {
        return Err(
            "this is a refusal from D&D Beyond, with no character in it; make the character public and save it again"
                .into(),
        );
    }
    let (modifiers, mut classes) = (Modifiers::of(json), Vec::from_iter(items(&json["classes"])));
    classes.sort_by_key(|class| class["isStartingClass"] != true);
    let mut sheet = Sheet {
        is_legacy: classes
            .iter()
            .any(|class| number(&class["definition"]["id"]).is_some_and(|id| id <= LAST_LEGACY_CLASS)),
        classes: classes.into_iter().map(class).collect::<Result<_, _>>()?,
        items: items(&json["inventory"]).iter().map(|entry| item(json, entry)).collect(),
        features: features(json),
        spells: spells(json),
        resist: modifiers.names("resistance"),
        immune: modifiers.names("immunity"),
        vulnerable: modifiers.names("vulnerability"),
        expertise: modifiers.names("expertise").into_iter().filter(|name| Skill::from_word(name).is_some()).collect(),
        proficiencies: modifiers.names("proficiency").iter().filter_map(|name| proficiency(name)).collect(),
        ..Sheet::default()
    };
    figures::work_out(json, &modifiers, &mut sheet)?;
    let masteries: Vec<_> = modifiers.names("weapon-mastery").iter().filter_map(|name| mastered(name)).collect();
    sheet.masteries = (!masteries.is_empty()).then_some(masteries);
    let species = &json["race"];
    sheet.species =
        ["fullName", "baseRaceName"].iter().map(|key| names::of(&species[key])).find(|name| !name.is_empty());
    sheet.size =
        number(&species["sizeId"]).and_then(|id| Size::VARIANTS.get(usize::try_from(id - TINY).ok()?).copied());
    for (key, theirs) in [("speed", "walk"), ("fly", "fly"), ("swim", "swim"), ("climb", "climb")] {
        sheet.ranges.extend(number(&species["weightSpeeds"]["normal"][theirs]).map(|feet| (key, feet)));
    }
    sheet
        .ranges
        .extend(modifiers.of_kind("set-base", "darkvision").map(|it| it.value).max().map(|feet| ("darkvision", feet)));
    let own = ["customActions", "customItems"].iter().flat_map(|list| items(&json[list]));
    sheet.unread.extend(own.map(|each| names::of(&each["name"])).filter(|name| !name.is_empty()));
    sheet.unread.extend(custom::has_others(json).then(|| "Customized values on the sheet".into()));
    Ok(sheet)
}

/// An ability by its id, which counts from 1.
fn ability(id: &Value) -> Option<Ability> {
    Ability::VARIANTS.get(usize::try_from(number(id)? - 1).ok()?).copied()
}

fn class(class: &Value) -> Result<Class, String> {
    let (own, subclass) = (&class["definition"], &class["subclassDefinition"]);
    let name = Some(names::of(&own["name"])).filter(|name| !name.is_empty()).ok_or("one of its classes has no name")?;
    let caster = [own, subclass].into_iter().find(|definition| definition["canCastSpells"] == true);
    let rules =
        [subclass, own].map(|it| &it["spellRules"]).into_iter().find(|rules| rules.is_object()).unwrap_or(&Value::Null);
    Ok(Class {
        level: number(&class["level"]).ok_or_else(|| format!("its class {name} has no level"))?,
        subclass: Some(names::of(&subclass["name"])).filter(|name| !name.is_empty()),
        hit_die: number(&own["hitDice"]),
        slots: match number(&rules["multiClassSpellSlotDivisor"]) {
            _ if slug(&name) == "warlock" || (caster.is_none() && own["canCastSpells"] == false) => Slots::None,
            Some(by) if caster.is_some() => {
                Slots::Divided { by, rounds_up: rules["multiClassSpellSlotRounding"] == ROUNDS_UP }
            }
            _ => Slots::Unknown,
        },
        ability: caster.and_then(|definition| ability(&definition["spellCastingAbilityId"])),
        name,
    })
}

fn proficiency(name: &str) -> Option<String> {
    let save = Ability::VARIANTS.iter().find(|it| name == format!("{}-saving-throws", it.name().to_lowercase()));
    let category =
        ["simple-weapons", "martial-weapons", "light-armor", "medium-armor", "heavy-armor", "shields"].contains(&name);
    let weapon = || names::plain_item(&name.replace("crossbow-", "crossbow,")).filter(|id| names::is_a_weapon(id));
    let category = category.then(|| name.trim_end_matches("-weapons").trim_end_matches('s').to_owned());
    save.map(|ability| format!("{ability}-save"))
        .or(category)
        .or(Skill::from_word(name).map(|skill| skill.to_string()))
        .or_else(weapon)
}

/// The weapon in a name such as `vex-shortsword`, which also has its mastery property.
fn mastered(name: &str) -> Option<String> {
    let words: Vec<_> = name.split('-').filter(|word| Shelf::Masteries.text(word).is_none()).collect();
    names::plain_item(&words.join("-").replace("crossbow-", "crossbow,"))
}

/// Feats, and the options that were chosen for features. The features themselves come with a class or species.
fn features(json: &Value) -> Vec<Feature> {
    let feature = |entry: &Value, is_covered: bool| {
        let (name, id) = (names::of(&entry["definition"]["name"]), &entry["definition"]["id"]);
        let is_its = |spell: &&Value| {
            !id.is_null() && spell["componentId"] == *id && number(&spell["definition"]["level"]) > Some(0)
        };
        let spell =
            items(&json["spells"]["feat"]).iter().find(is_its).map(|spell| names::of(&spell["definition"]["name"]));
        // Under the 2024 rules, masteries are kept as feats and options too.
        let is_a_mastery = slug(&name).contains("weapon-mastery") || mastered(&slug(&name)).is_some();
        Feature { is_covered: is_covered || is_a_mastery, name, spell }
    };
    let chosen = [
        (&json["feats"], false),
        (&json["options"]["class"], false),
        (&json["options"]["feat"], true),
        (&json["options"]["race"], true),
    ];
    chosen
        .into_iter()
        .flat_map(|(list, is_covered)| items(list).iter().map(move |entry| feature(entry, is_covered)))
        .collect()
}

fn spells(json: &Value) -> Vec<String> {
    let mut ready = Vec::new();
    for list in items(&json["classSpells"]) {
        let class = items(&json["classes"]).iter().find(|class| class["id"] == list["characterClassId"]);
        let prepares = class.is_none_or(|class| !class["definition"]["spellPrepareType"].is_null());
        let has_prepared = items(&list["spells"]).iter().any(|spell| spell["prepared"] == true);
        let is_ready = |spell: &&Value| {
            spell["prepared"] == true
                || spell["alwaysPrepared"] == true
                || number(&spell["definition"]["level"]) == Some(0)
                || !(prepares && has_prepared)
        };
        ready.extend(items(&list["spells"]).iter().filter(is_ready));
    }
    ready.extend(["class", "race", "feat"].iter().flat_map(|source| items(&json["spells"][source])));
    ready.into_iter().map(|spell| names::of(&spell["definition"]["name"])).filter(|name| !name.is_empty()).collect()
}

fn item(json: &Value, entry: &Value) -> Item {
    let own = &entry["definition"];
    let kind = match own["filterType"].as_str() {
        _ if own["subType"] == "Ammunition" || own["type"] == "Ammunition" => ItemKind::Ammunition,
        _ if number(&own["armorTypeId"]).is_some() => ItemKind::Armor,
        Some("Weapon") => ItemKind::Weapon(weapon(json, entry)),
        Some("Potion" | "Scroll" | "Wand" | "Staff" | "Rod" | "Other Gear") => ItemKind::Usable,
        _ if own["isConsumable"] == true => ItemKind::Usable,
        _ => ItemKind::Other,
    };
    let (base, bonus) = match kind {
        ItemKind::Armor => (&own["baseArmorName"], "armor-class"),
        ItemKind::Weapon(_) => (&own["type"], "magic"),
        _ => (&Value::Null, ""),
    };
    let granted = items(&own["grantedModifiers"]).iter().filter(|it| it["type"] == "bonus" && it["subType"] == bonus);

    Item {
        names: Vec::from_iter(Some(names::of(&own["name"])).filter(|name| !name.is_empty())),
        base: base.as_str().map(String::from),
        count: number(&entry["quantity"]).unwrap_or(1),
        plus: granted.filter_map(|modifier| number(&modifier["value"])).max().unwrap_or(0).clamp(-100, 100),
        attack_bonus: custom::value(json, custom::TO_HIT_BONUS, Some(&entry["id"])).unwrap_or(0).clamp(-100, 100),
        is_magic: own["magic"] == true,
        is_equipped: entry["equipped"] == true,
        lacks_attunement: modifiers::lacks_attunement(entry),
        kind,
    }
}

fn weapon(json: &Value, entry: &Value) -> Weapon {
    let own = &entry["definition"];
    let extras = items(&own["grantedModifiers"]).iter().filter(|it| it["type"] == "damage");
    let extra = |it: &Value| {
        let dice = it["dice"]["diceString"].as_str().or(it["die"]["diceString"].as_str());
        let always = it["restriction"].as_str().is_none_or(|text| text.trim().is_empty());
        Some(format!("{} {}", dice.filter(|_| always)?, it["subType"].as_str()?))
    };
    let more: Vec<_> = extras.map(extra).collect();
    let has = |tag: &&str| items(&own["properties"]).iter().any(|property| slug(&names::of(&property["name"])) == *tag);
    let dice = own["damage"]["diceString"].as_str();
    Weapon {
        damage: dice.zip(own["damageType"].as_str()).map(|(dice, kind)| format!("{dice} {kind}")),
        damage_bonus: custom::value(json, custom::DAMAGE_BONUS, Some(&entry["id"])).unwrap_or(0).clamp(-100, 100),
        has_unread_damage: more.contains(&None),
        more_damage: more.into_iter().flatten().collect(),
        tags: PROPERTIES
            .into_iter()
            .filter(has)
            .chain((own["attackType"] == RANGED).then_some("ranged-weapon"))
            .collect(),
        range: number(&own["range"]).map(|normal| [normal, number(&own["longRange"]).unwrap_or(normal)]),
    }
}
