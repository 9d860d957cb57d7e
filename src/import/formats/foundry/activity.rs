//! An actor's items and their activities, worded as a book would print them.

use serde_json::Value;

use super::{
    super::{fields::words, limits},
    Actor,
};
use crate::{
    import::{
        block::{Section, StatBlock},
        foundry_keys,
        numbers::{decimal, formula_text, number},
        table::items,
    },
    rules::Ability,
    text::Word,
};

#[derive(Clone, Copy)]
pub struct Item<'a> {
    pub actor: &'a Actor<'a>,
    pub json: &'a Value,
}

impl<'a> Item<'a> {
    pub fn add_to(self, block: &mut StatBlock) {
        let first = self.activities().next().unwrap_or(&Value::Null);
        let is_feature = self.json["type"] == "feat" || self.json["type"] == "weapon";
        if !is_feature && first.is_null() {
            return;
        }
        let section = match first["activation"]["type"].as_str() {
            Some("legendary") => Section::Legendary,
            Some("lair") => Section::Lair,
            Some("mythic") => Section::OtherActions,
            _ if self.has_property("trait") => Section::Traits,
            Some("action") => Section::Actions,
            Some("bonus") => Section::BonusActions,
            Some("reaction") => Section::Reactions,
            _ => Section::Traits,
        };
        let name = words(&self.json["name"]);
        let resists = items(&first["consumption"]["targets"]).iter().any(|it| it["target"] == "resources.legres.value");
        let limits = [
            self.limit(&self.system()["uses"])
                .or_else(|| self.limit(&first["uses"]).filter(|_| first["type"] != "cast")),
            (resists || name == "Legendary Resistance")
                .then(|| format!("{}/Day", words(&self.actor.system["resources"]["legres"]["max"]))),
            limits::cost(section, number(&first["activation"]["value"])),
            Some(words(&self.system()["requirements"])).filter(|needs| needs.to_lowercase().contains("form")),
        ];
        block.add(section, &limits::title(&name, limits), &self.text());
    }

    /// Its description; or, where that gives no numbers, what its activities do.
    fn text(self) -> String {
        let description = self.description();
        if description.contains("to hit") || description.contains("Attack Roll") || description.contains("DC ") {
            return description;
        }
        let mut activities = self.activities();
        let Some(first) = activities.next().and_then(|first| self.opening(first)) else { return description };
        // What a plain weapon says of itself is not about the creature.
        let is_plain_weapon = self.json["type"] == "weapon"
            && self.system()["type"]["value"] != "natural"
            && !self.has_property("mgc")
            && !regex!(r"\dd\d").is_match(&description);
        let sequels = activities.map(|activity| self.sequel(activity));
        Vec::from_iter([first].into_iter().chain(sequels).chain((!is_plain_weapon).then_some(description))).join(" ")
    }

    fn opening(self, activity: &Value) -> Option<String> {
        let damage = self.damage(activity, " damage");
        match activity["type"].as_str()? {
            "attack" => Some(format!("{}. Hit: {damage}.", self.attack(activity))),
            "save" => self.save(activity, &self.targets(activity)),
            _ => None,
        }
    }

    /// A later activity. Only a save that takes no action is sure to follow from the first, so any other is just named.
    fn sequel(self, activity: &Value) -> String {
        let follows = activity["type"] == "save" && words(&activity["activation"]["type"]).is_empty();
        self.save(activity, "the target").filter(|_| follows).unwrap_or_else(|| {
            let parts = [words(&activity["name"]), words(&activity["type"]), self.damage(activity, " damage")];
            format!("At a time not given, another effect: {}.", parts.join(" ").trim())
        })
    }

    fn save(self, activity: &Value, targets: &str) -> Option<String> {
        let damage = Some(self.damage(activity, " damage")).filter(|damage| !damage.is_empty())?;
        let half = if activity["damage"]["onSave"] == "half" { " Success: Half damage." } else { "" };
        let (ability, dc) = (self.save_ability(activity), self.dc(activity));
        Some(format!("{ability} Saving Throw: DC {dc}, {targets}. Failure: {damage}.{half}"))
    }

    pub fn system(self) -> &'a Value {
        &self.json["system"]
    }

    pub fn activities(self) -> impl Iterator<Item = &'a Value> {
        let mut all = Vec::from_iter(self.system()["activities"].as_object().into_iter().flat_map(|all| all.values()));
        // One that takes no action only follows from another, such as the save after a hit.
        all.sort_by_key(|activity| {
            (decimal(&activity["sort"]).map(|place| place as i64), words(&activity["activation"]["type"]).is_empty())
        });
        all.into_iter()
    }

    pub fn limit(self, uses: &Value) -> Option<String> {
        let recovery = &uses["recovery"][0];
        let most = self.actor.number(&uses["max"]).filter(|most| *most > 0);
        Some(match recovery["period"].as_str() {
            Some("recharge") => format!(
                "Recharge {}",
                Some(words(&recovery["formula"])).filter(|it| !it.is_empty()).unwrap_or("6".into())
            ),
            Some("sr") => format!("{}/Short Rest", most?),
            Some("turnStart" | "turnEnd") => format!("{}/Round", most?),
            Some("turn") => format!("{}/Turn", most?),
            Some("initiative") => format!("{}/Encounter", most?),
            _ => format!("{}/Day", most?),
        })
    }

    fn has_property(self, name: &str) -> bool {
        foundry_keys::has_property(self.system(), name)
    }

    fn is_ranged(self, activity: &Value) -> bool {
        match activity["attack"]["type"]["value"].as_str().filter(|kind| !kind.is_empty()) {
            Some(kind) => kind == "ranged",
            None => self.system()["type"]["value"].as_str().is_some_and(|kind| kind.ends_with('R')),
        }
    }

    /// The modifier of the ability that it attacks with.
    pub fn modifier(self, activity: &Value) -> i64 {
        let (attack, basics) = (&activity["attack"], &self.actor.basics);
        let [strength, dexterity] = [Ability::Str, Ability::Dex].map(|ability| basics.modifier(ability));
        match attack["ability"].as_str() {
            Some("none") => 0,
            _ if let Some(named) = self.actor.modifier(&attack["ability"]) => named,
            _ if activity["type"] == "save" => self.actor.modifier(&activity["save"]["dc"]["calculation"]).unwrap_or(0),
            _ if attack["ability"] == "spellcasting" || attack["type"]["classification"] == "spell" => {
                self.actor.casting_modifier()
            }
            _ if self.has_property("fin") || self.system()["type"]["value"] == "natural" => strength.max(dexterity),
            _ if self.is_ranged(activity) => dexterity,
            _ => strength,
        }
    }

    fn magical_bonus(self) -> i64 {
        self.actor.number(&self.system()["magicalBonus"]).unwrap_or(0)
    }

    pub fn attack_bonus(self, activity: &Value) -> i64 {
        let bonus = self.actor.dice(&activity["attack"]["bonus"], self.modifier(activity)).parse().unwrap_or(0);
        let proficiency =
            if number(&self.system()["proficient"]) == Some(0) { 0 } else { self.actor.basics.proficiency() };
        match activity["attack"]["flat"] == true {
            true => bonus,
            false => bonus + self.modifier(activity) + proficiency + self.magical_bonus(),
        }
    }

    /// An attack as far as its range.
    pub fn attack(self, activity: &Value) -> String {
        let is_weapon = self.json["type"] == "weapon" && activity["range"]["override"] != true;
        let range = if is_weapon { &self.system()["range"] } else { &activity["range"] };
        let [reach, normal, long] =
            ["reach", "value", "long"].map(|key| self.actor.number(&range[key]).filter(|feet| *feet > 0));
        let far = normal.map(|normal| format!("range {normal}/{} ft.", long.unwrap_or(normal)));
        let is_natural = self.system()["type"]["value"] == "natural";
        let has_no_kind = words(&activity["attack"]["type"]["value"]).is_empty();
        let distance = match far {
            Some(far)
                if is_weapon && (self.has_property("thr") || (is_natural && reach.is_some() && normal > reach)) =>
            {
                format!("reach {} ft. or {far}", reach.unwrap_or(5))
            }
            Some(far) if self.is_ranged(activity) || (has_no_kind && reach.is_none() && normal > Some(5)) => far,
            _ => format!("reach {} ft.", reach.or(normal).unwrap_or(if self.has_property("rch") { 10 } else { 5 })),
        };
        let kind = if activity["attack"]["type"]["classification"] == "spell" { "Spell Attack" } else { "Attack Roll" };
        format!("{kind}: {:+}, {}", self.attack_bonus(activity), distance.trim_end_matches('.'))
    }

    /// Each part of its damage, with `noun` after it.
    pub fn damage(self, activity: &Value, noun: &str) -> String {
        let has_base = activity["type"] == "attack" && activity["damage"]["includeBase"] != false;
        let base = Some(&self.system()["damage"]["base"]).filter(|_| has_base);
        let base = base.and_then(|base| self.part(base, activity, self.json["type"] == "weapon"));
        let more = items(&activity["damage"]["parts"]).iter().filter_map(|part| self.part(part, activity, false));
        base.into_iter().chain(more).map(|part| part + noun).collect::<Vec<_>>().join(" plus ")
    }

    pub fn part(self, part: &Value, activity: &Value, is_weapons_own: bool) -> Option<String> {
        let mut formula =
            match (part["custom"]["enabled"] == true, number(&part["number"]), number(&part["denomination"])) {
                (true, ..) => formula_text(&part["custom"]["formula"])?,
                (_, Some(count @ 1..), Some(faces @ 1..)) => {
                    format!("{count}d{faces}+{}", formula_text(&part["bonus"]).unwrap_or_default())
                }
                _ => formula_text(&part["bonus"])?,
            };
        let is_natural_spell =
            activity["attack"]["type"]["classification"] == "spell" && self.system()["type"]["value"] == "natural";
        if is_weapons_own && regex!(r"d\d").is_match(&formula) && !formula.contains("@mod") && !is_natural_spell {
            formula += "+@mod";
        }
        if is_weapons_own && !formula.is_empty() {
            formula += &format!("+{}", self.magical_bonus());
        }
        let dice = Some(self.actor.dice(&formula.into(), self.modifier(activity))).filter(|dice| !dice.is_empty())?;
        Some(format!("{dice} {}", items(&part["types"]).iter().map(words).collect::<Vec<_>>().join(" or ")))
    }

    pub fn save_ability(self, activity: &Value) -> String {
        let given = &activity["save"]["ability"];
        let all = if given.is_array() { items(given) } else { std::slice::from_ref(given) };
        let names = all.iter().filter_map(|ability| Ability::from_word(ability.as_str()?)).map(Ability::name);
        names.collect::<Vec<_>>().join(" or ")
    }

    /// The DC of its save or check.
    pub fn dc(self, activity: &Value) -> String {
        let dc = &activity.get("save").unwrap_or(&activity["check"])["dc"];
        let modifier = match dc["calculation"].as_str() {
            Some("spellcasting") => Some(self.actor.casting_modifier()),
            _ => self.actor.modifier(&dc["calculation"]),
        };
        modifier.map_or_else(
            || self.actor.dice(&dc["formula"], 0),
            |it| (8 + self.actor.basics.proficiency() + it).to_string(),
        )
    }

    fn targets(self, activity: &Value) -> String {
        let template = &activity["target"]["template"];
        let (size, range) = (words(&template["size"]), self.actor.number(&activity["range"]["value"]));
        let within = range.map_or(String::new(), |feet| format!(" within {feet} feet"));
        match template["type"].as_str().unwrap_or_default() {
            "" => format!("one creature{within}"),
            "radius" => format!("each creature in a {size}-foot emanation"),
            "sphere" | "cylinder" | "circle" => format!("each creature in a {size}-foot-radius sphere{within}"),
            "line" => format!(
                "each creature in a {size}-foot-long, {}-foot-wide line",
                self.actor.number(&template["width"]).unwrap_or(5)
            ),
            shape => format!("each creature in a {size}-foot {shape}{within}"),
        }
    }
}
