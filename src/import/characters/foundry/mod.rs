//! A player character that Foundry VTT's dnd5e system has exported.

mod effects;
mod figures;
mod inventory;

use serde_json::Value;
use strum::VariantArray;

use self::effects::Effects;
use super::{
    names, number,
    sheet::{Class, Feature, Sheet, Slots},
};
use crate::{
    import::{foundry_keys, table::items},
    rules::Ability,
    text::{Word, slug},
};

const TRAINING: [(&str, &str); 6] = [
    ("sim", "simple"),
    ("mar", "martial"),
    ("lgt", "light-armor"),
    ("med", "medium-armor"),
    ("hvy", "heavy-armor"),
    ("shl", "shield"),
];
/// The system's own. A module may add others.
const ITEM_TYPES: [&str; 14] = [
    "class",
    "subclass",
    "race",
    "background",
    "feat",
    "spell",
    "weapon",
    "equipment",
    "consumable",
    "tool",
    "loot",
    "container",
    "backpack",
    "facility",
];
/// Under the 2014 rules, these prepare nothing: every spell that they know is ready.
const KNOW_THEIR_SPELLS: [&str; 4] = ["bard", "ranger", "sorcerer", "warlock"];

pub fn recognizes(json: &Value) -> bool {
    json["type"] == "character" && (system(json).is_object() || json["items"].is_array())
}

/// A document's own data, which early versions kept under `data`.
fn system(document: &Value) -> &Value {
    if document["system"].is_object() { &document["system"] } else { &document["data"] }
}

fn texts(list: &Value) -> impl Iterator<Item = String> {
    items(list).iter().map(names::of)
}

struct Actor<'a> {
    system: &'a Value,
    items: &'a [Value],
    effects: Effects<'a>,
}

pub fn read(json: &Value) -> Result<Sheet, String> {
    let actor = Actor { system: system(json), items: items(&json["items"]), effects: Effects::of(json) };
    let mut sheet = Sheet { is_legacy: actor.is_legacy(), ..Sheet::default() };
    for &ability in Ability::VARIANTS {
        let keys = &actor.system["abilities"][ability.word()];
        let score = number(&keys["value"]).filter(|score| (0..=100).contains(score));
        sheet.own_scores[ability] =
            score.ok_or_else(|| format!("the sheet has no {} score from 0 to 100", ability.name()))?;
        sheet.proficiencies.extend((number(&keys["proficient"]) >= Some(1)).then(|| format!("{ability}-save")));
    }
    sheet.classes = actor.classes(sheet.is_legacy)?;
    figures::work_out(&actor, &mut sheet);
    actor.add_origin(&mut sheet);
    actor.add_training(&mut sheet);
    sheet.features = actor.of_type("feat").map(|feat| actor.feature(feat)).collect();
    sheet.spells = actor.spells(&sheet);
    sheet.items = actor.items.iter().filter_map(inventory::item).collect();
    let strangers = actor.items.iter().filter(|item| ITEM_TYPES.iter().all(|kind| item["type"] != *kind));
    sheet.unread.extend(strangers.map(|item| {
        Some(names::of(&item["name"])).filter(|it| !it.is_empty()).unwrap_or("An item with no name".into())
    }));
    let has_text = |group: &Value| {
        group
            .as_object()
            .is_some_and(|keys| keys.values().any(|it| it.as_str().is_some_and(|it| !it.trim().is_empty())))
    };
    if actor.system["bonuses"].as_object().is_some_and(|groups| groups.values().any(has_text)) {
        sheet.unread.push("Global bonuses on the sheet".into());
    }
    Ok(sheet)
}

impl<'a> Actor<'a> {
    fn of_type(&self, kind: &'a str) -> impl Iterator<Item = &'a Value> + use<'a> {
        self.items.iter().filter(move |item| item["type"] == kind)
    }

    fn is_legacy(&self) -> bool {
        self.of_type("class").any(|class| system(class)["source"]["rules"] != "2024")
    }

    fn classes(&self, is_legacy: bool) -> Result<Vec<Class>, String> {
        let mut all: Vec<_> = self.of_type("class").collect();
        all.sort_by_key(|class| class["_id"] != self.system["details"]["originalClass"]);
        let class = |class: &Value| {
            let (name, own) = (names::of(&class["name"]), system(class));
            let subclass =
                self.of_type("subclass").find(|it| system(it)["classIdentifier"] == identifier(class).as_str());
            let castings = subclass.into_iter().chain([class]).map(|item| &system(item)["spellcasting"]);
            let casting = castings
                .into_iter()
                .find(|it| it["progression"].as_str().is_some_and(|kind| !["", "none"].contains(&kind)));
            Ok(Class {
                level: number(&own["levels"]).ok_or_else(|| format!("its class {name} has no level"))?,
                subclass: subclass
                    .map(|it| names::of(&it["name"]))
                    .or(Some(names::of(&own["subclass"])).filter(|it| !it.is_empty())),
                hit_die: hit_die(class),
                slots: match casting.and_then(|casting| casting["progression"].as_str()) {
                    Some("full") => Slots::Divided { by: 1, rounds_up: false },
                    Some("half") => Slots::Divided { by: 2, rounds_up: !is_legacy },
                    Some("artificer") => Slots::Divided { by: 2, rounds_up: true },
                    Some("third") => Slots::Divided { by: 3, rounds_up: false },
                    Some("pact") => Slots::None,
                    None if own["spellcasting"].is_object() => Slots::None,
                    _ => Slots::Unknown,
                },
                ability: casting.and_then(|casting| Ability::from_word(casting["ability"].as_str()?)),
                name,
            })
        };
        all.into_iter().map(class).collect()
    }

    fn add_origin(&self, sheet: &mut Sheet) {
        let (species, attributes) = (self.of_type("race").next(), &self.system["attributes"]);
        // Before species were items, this was a name. Now it is the item's id.
        let name = species.map_or(&self.system["details"]["race"], |species| &species["name"]);
        sheet.species = Some(names::of(name)).filter(|name| !name.is_empty());
        sheet.size = foundry_keys::size(&self.system["traits"]["size"]);
        let keys = [
            ("speed", "/movement/walk"),
            ("fly", "/movement/fly"),
            ("swim", "/movement/swim"),
            ("climb", "/movement/climb"),
        ];
        for (key, path) in
            keys.into_iter().chain([("darkvision", "/senses/darkvision"), ("darkvision", "/senses/ranges/darkvision")])
        {
            let feet =
                [attributes].into_iter().chain(species.map(system)).find_map(|holder| number(holder.pointer(path)?));
            sheet.ranges.extend(feet.map(|feet| (key, feet)));
        }
        let (resist, vulnerable) = (self.trait_of("dr"), self.trait_of("dv"));
        (sheet.resist, sheet.vulnerable, sheet.immune) =
            (resist, vulnerable, [self.trait_of("di"), self.trait_of("ci")].concat());
    }

    /// The entries of one of the actor's `traits`, with those that effects add.
    fn trait_of(&self, key: &str) -> Vec<String> {
        texts(&self.system["traits"][key]["value"])
            .chain(self.effects.added_to(&format!("traits.{key}.value")))
            .collect()
    }

    fn add_training(&self, sheet: &mut Sheet) {
        for (skill, key) in foundry_keys::skills() {
            match number(&self.system["skills"][key]["value"]) {
                Some(1) => sheet.proficiencies.push(skill.to_string()),
                Some(2) => sheet.expertise.push(skill.to_string()),
                _ => {}
            }
        }
        let flagged = self
            .of_type("weapon")
            .map(system)
            .filter(|it| number(&it["proficient"]) == Some(1) || it["proficient"] == true);
        for key in [self.trait_of("weaponProf"), self.trait_of("armorProf")]
            .concat()
            .into_iter()
            .chain(flagged.filter_map(inventory::base))
        {
            let category = TRAINING.iter().find(|(short, _)| *short == key).map(|(_, word)| (*word).into());
            sheet
                .proficiencies
                .extend(category.or_else(|| names::plain_item(&key).filter(|id| names::is_a_weapon(id))));
        }
        sheet.masteries = Some(texts(&self.system["traits"]["weaponProf"]["mastery"]["value"]).collect());
    }

    fn feature(&self, feat: &Value) -> Feature {
        let (kind, id) = (&system(feat)["type"], feat["_id"].as_str().unwrap_or("none"));
        let sources = [
            &feat["flags"]["dnd5e"]["sourceId"],
            &feat["_stats"]["compendiumSource"],
            &feat["flags"]["core"]["sourceId"],
        ];
        let book = system(feat)["source"]["book"].as_str().or(system(feat)["source"].as_str());
        let is_the_srds =
            sources.iter().any(|source| source.as_str().is_some_and(|it| it.starts_with("Compendium.dnd5e.")))
                || book.is_some_and(|book| book.starts_with("SRD"))
                || system(feat)["source"]["license"] == "CC-BY-4.0";
        let comes_with_it = |spell: &&Value| {
            spell["flags"]["dnd5e"]["advancementOrigin"].as_str().is_some_and(|origin| origin.starts_with(id))
        };
        let spell = self.of_type("spell").filter(comes_with_it).find(|spell| number(&system(spell)["level"]) > Some(0));
        let is_an_option =
            ["fightingStyle", "eldritchInvocation", "metamagic", "pact"].iter().any(|it| kind["subtype"] == *it);
        Feature {
            name: names::of(&feat["name"]),
            is_covered: is_the_srds && kind["value"] != "feat" && !is_an_option,
            spell: spell.map(|spell| names::of(&spell["name"])),
        }
    }

    fn spells(&self, sheet: &Sheet) -> Vec<String> {
        // One that is `cachedFor` an item is cast from that item.
        let own: Vec<_> =
            self.of_type("spell").filter(|spell| spell["flags"]["dnd5e"]["cachedFor"].is_null()).collect();
        let is_a_cantrip = |spell: &Value| number(&system(spell)["level"]) == Some(0);
        let is_ticked = |spell: &Value| {
            number(&system(spell)["prepared"]) == Some(1) || system(spell)["preparation"]["prepared"] == true
        };
        let is_always_ready = |spell: &Value| {
            let method = system(spell)["method"].as_str().or(system(spell)["preparation"]["mode"].as_str());
            is_a_cantrip(spell)
                || number(&system(spell)["prepared"]) == Some(2)
                || ["always", "pact", "innate", "atwill"].iter().any(|it| method == Some(it))
        };
        let knows_them =
            |class: &Class| class.ability.is_none() || KNOW_THEIR_SPELLS.contains(&slug(&class.name).as_str());
        let takes_all = (sheet.is_legacy && sheet.classes.iter().all(knows_them))
            || !own.iter().any(|it| is_ticked(it) && !is_a_cantrip(it));
        own.into_iter()
            .filter(|it| takes_all || is_ticked(it) || is_always_ready(it))
            .map(|spell| names::of(&spell["name"]))
            .collect()
    }
}

fn identifier(class: &Value) -> String {
    system(class)["identifier"]
        .as_str()
        .filter(|id| !id.is_empty())
        .map_or_else(|| slug(&names::of(&class["name"])), String::from)
}

fn hit_die(class: &Value) -> Option<i32> {
    let die = system(class)["hd"]["denomination"].as_str().or(system(class)["hitDice"].as_str())?;
    die.trim_start_matches('d').parse().ok().filter(|sides| (1..=100).contains(sides))
}
