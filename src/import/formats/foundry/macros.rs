//! The macros in an item's description: `[[/damage]]`, `[[lookup @…]]`, `@UUID[…]{…}` and their like.

use regex_lite::Captures;
use serde_json::Value;

use super::{
    super::{fields::words, markup::unmarked},
    activity::Item,
};
use crate::{
    import::{block::MAX_ENTRY_BYTES, numbers::number, table::items},
    rules::{Ability, DamageType},
    text::Word,
};

impl<'a> Item<'a> {
    /// Its description as plain text. A macro that is not known stays, and so is reported as not understood.
    pub fn description(self) -> String {
        let html = self.system()["description"]["value"].as_str().unwrap_or_default();
        // Hints for running it in Foundry.
        let html = regex!(r#"(?s)<section[^>]*class="secret"[^>]*>\s*<p><strong>Foundry Note.*?</section>"#)
            .replace_all(html, "");
        let any =
            regex!(r"(?:\[\[(?P<call>[^\]]*)\]\]|(?:@|&amp;|&)[A-Za-z]+\[(?P<link>[^\]]*)\])(?:\{(?P<label>[^}]*)\})?");
        let mut room = 2 * MAX_ENTRY_BYTES;
        unmarked(&any.replace_all(&html, |found: &Captures| {
            let label = found.name("label").map(|label| label.as_str().to_owned());
            let text = match (found.name("call"), found.name("link")) {
                _ if room == 0 => None,
                (Some(call), _) => self.call(call.as_str(), label),
                (_, link) => label.or_else(|| self.link(link?.as_str())),
            };
            room = room.saturating_sub(text.as_ref().map_or(0, String::len));
            text.unwrap_or_else(|| found[0].replace(['[', ']'], ""))
        }))
    }

    fn link(self, target: &str) -> Option<String> {
        if target.starts_with("Compendium.") {
            let is_copy = |item: &&Value| item["_stats"]["compendiumSource"] == target;
            return self.actor.items.iter().find(is_copy).map(|item| words(&item["name"]));
        }
        let shown = target.split(' ').filter(|word| !word.starts_with("apply="));
        Some(shown.map(|word| word.rsplit('=').next().unwrap_or(word)).collect::<Vec<_>>().join(" "))
    }

    fn call(self, call: &str, label: Option<String>) -> Option<String> {
        let (command, rest) = call.trim().split_once(' ').unwrap_or((call.trim(), ""));
        let option = |name: &str| rest.split(' ').find_map(|word| word.strip_prefix(name)?.strip_prefix('='));
        let says = |flag: &str| rest.split([' ', '=']).any(|word| word == flag);
        let activity = |kinds: &[&str]| match option("activity") {
            Some(id) => self.system()["activities"].get(id),
            None => self.activities().find(|activity| kinds.iter().any(|kind| activity["type"] == *kind)),
        };
        match command {
            "lookup" => self.look_up(rest.split(' ').next()?.trim_start_matches('@'), activity(&[])).or(label),
            _ if label.is_some() => label,
            "/item" => match rest.split(' ').next()?.strip_prefix('.') {
                Some(id) => self.actor.items.iter().find(|item| item["_id"] == id).map(|item| words(&item["name"])),
                None => Some(if rest.is_empty() { words(&self.json["name"]) } else { rest.into() }),
            },
            "/r" | "/roll" => Some(self.actor.dice(&rest.split('#').next()?.into(), 0)),
            "/attack" if says("extended") => Some(self.attack(activity(&["attack"])?)),
            "/attack" if rest.starts_with(['+', '-']) => Some(rest.into()),
            "/attack" => Some(format!("{:+}", self.attack_bonus(activity(&["attack"])?))),
            "/save" => {
                let named =
                    rest.split([' ', '=']).find_map(Ability::from_word).map(|ability| ability.name().to_owned());
                let dc = rest.split([' ', '=']).find(|word| word.parse::<u8>().is_ok()).map(String::from);
                let ability = named.or_else(|| Some(self.save_ability(activity(&["save"])?)))?;
                let dc = dc.or_else(|| Some(self.dc(activity(&["save"])?)))?;
                Some(format!("DC {dc} {ability}{}", if says("long") { " saving throw" } else { "" }))
            }
            "/check" => {
                let activity = activity(&["check"])?;
                let ability = Ability::from_word(activity["check"]["ability"].as_str()?)?.name();
                Some(format!("DC {} {ability}{}", self.dc(activity), if says("long") { " check" } else { "" }))
            }
            "/heal" | "/healing" => {
                let activity = activity(&["heal"])?;
                let dice = self.part(&activity["healing"], activity, false)?;
                Some(
                    dice.split(' ').next()?.to_owned()
                        + if dice.ends_with("temphp") { " temporary hit points" } else { "" },
                )
            }
            "/damage" => {
                let (before, noun) = if says("extended") { ("Hit: ", " damage") } else { ("", "") };
                let is_formula =
                    |word: &&str| word.starts_with(|first: char| first.is_ascii_digit() || "+-@".contains(first));
                let formula: String =
                    rest.split(' ').map(|it| it.trim_start_matches("formula=")).filter(is_formula).collect();
                let hurts = |it: &&Value| it["type"] == "attack" || !items(&it["damage"]["parts"]).is_empty();
                let activity = activity(&[]).or_else(|| self.activities().find(hurts));
                let damage = if !formula.is_empty() {
                    let kind = rest.split([' ', '=']).find_map(DamageType::from_word).map_or("", Word::word);
                    format!(
                        "{} {kind}{noun}",
                        self.actor.dice(&formula.into(), activity.map_or(0, |it| self.modifier(it)))
                    )
                } else if says("twoHanded") {
                    self.two_handed(activity?)? + noun
                } else {
                    self.damage(activity?, noun)
                };
                Some(format!("{before}{damage}"))
            }
            _ => None,
        }
    }

    /// The versatile damage, whose die is by default a size larger.
    fn two_handed(self, activity: &Value) -> Option<String> {
        let damage = &self.system()["damage"];
        let mut part = Some(damage["base"].clone()).filter(Value::is_object)?;
        let larger = number(&part["denomination"])? + 2;
        part["denomination"] =
            number(&damage["versatile"]["denomination"]).filter(|faces| *faces > 0).unwrap_or(larger).into();
        self.part(&part, activity, true)
    }

    fn look_up(self, path: &str, activity: Option<&Value>) -> Option<String> {
        if path == "name" {
            return Some(self.actor.basics.name.to_lowercase());
        } else if let Some(number) = self.actor.reference(path, 0) {
            return Some(number.to_string());
        }
        let (root, path) = match path.strip_prefix("item.") {
            Some(path) => (self.system(), path),
            None => (activity.unwrap_or(self.actor.system), path),
        };
        let text = match path {
            "save.dc.value" | "check.dc.value" => self.dc(root),
            "resources.legact.label" => "Legendary Action Uses:".into(),
            "target.affects.labels.statblock" => {
                let (count, kind) =
                    (words(&root["target"]["affects"]["count"]), words(&root["target"]["affects"]["type"]));
                let has_area = !words(&root["target"]["template"]["type"]).is_empty();
                format!(
                    "{} {kind}",
                    if !count.is_empty() {
                        &count
                    } else if has_area {
                        "each"
                    } else {
                        "one"
                    }
                )
            }
            _ => words(path.split('.').fold(root, |value, key| &value[key])),
        };
        let text = match text.as_str() {
            "creatureOrObject" => "creature or object",
            "radius" => "emanation",
            "ft" => "feet",
            other => other,
        };
        Some(text.to_owned()).filter(|text| !text.is_empty())
    }
}
