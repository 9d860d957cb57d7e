//! Scores, bonuses, hit points and Armor Class, which an export leaves for Foundry to work out.

use serde_json::Value;

use super::{Actor, hit_die, identifier, inventory, system};
use crate::{
    import::{
        characters::{
            number,
            sheet::{Extra, Sheet},
        },
        foundry_keys,
        table::items,
    },
    rules::{Ability, ability_modifier, proficiency_bonus},
    scenario::arithmetic,
    text::Word,
};

/// What a formula's `@names` stand for.
struct Formulas<'a> {
    actor: &'a Actor<'a>,
    sheet: &'a Sheet,
    /// The armor's own Armor Class, and the Dexterity that it allows.
    armor: (i32, i32),
}

pub fn work_out(actor: &Actor, sheet: &mut Sheet) {
    sheet.scores = sheet.own_scores;
    let plain = Formulas { actor, sheet, armor: (10, 0) };
    let score =
        |ability: Ability, own| actor.effects.number(&format!("abilities.{ability}.value"), own, |text| plain.of(text));
    sheet.scores = sheet.own_scores.map(|ability, own| score(ability, own).unwrap_or(own).clamp(0, 100));

    let worn = |shield: bool| {
        let equipped = actor.of_type("equipment").filter(|item| system(item)["equipped"] == true);
        equipped.into_iter().find(|item| inventory::armor_kind(item).is_some_and(|kind| (kind == "shield") == shield))
    };
    let dex = ability_modifier(sheet.scores[Ability::Dex]);
    let armor = worn(false).map_or((10, dex), |armor| {
        let most = number(&system(armor)["armor"]["dex"]).unwrap_or(i32::MAX);
        (inventory::armor_class(armor), if inventory::armor_kind(armor) == Some("heavy") { 0 } else { dex.min(most) })
    });
    let formulas = Formulas { actor, sheet, armor };
    let (ac, hp) = (formulas.armor_class(worn(true).map_or(0, inventory::armor_class)), formulas.hit_points());
    let initiative = formulas.extra("attributes.init.bonus", &[]);
    let saves = sheet
        .scores
        .map(|ability, _| formulas.extra(&format!("abilities.{ability}.bonuses.save"), &["bonuses.abilities.save"]));
    let roll = &actor.system["attributes"]["init"];
    let is_usual = number(&roll["roll"]["mode"]).is_none_or(|mode| mode == 0)
        && roll["ability"].as_str().is_none_or(|it| ["", "dex"].contains(&it));
    sheet.unread.extend((initiative.is_none() || !is_usual).then(|| "The Initiative settings on the sheet".into()));
    sheet.unread.extend(saves.values().any(Option::is_none).then(|| "A saving throw bonus on the sheet".into()));
    (sheet.initiative, sheet.saves) = (initiative.unwrap_or_default(), saves.map(|_, extra| extra.unwrap_or_default()));
    (sheet.ac, sheet.hp) = (ac.filter(|ac| (0..=1_000).contains(ac)), hp.filter(|hp| (1..=1_000_000).contains(hp)));
}

impl Formulas<'_> {
    fn of(&self, formula: &str) -> Option<i32> {
        let mut is_whole = true;
        let plain = regex!(r"@[\w.-]*\w").replace_all(formula, |found: &regex_lite::Captures| {
            let number = self.named(&found[0][1..]);
            is_whole &= number.is_some();
            format!("({})", number.unwrap_or(0))
        });
        let plain = plain.replace("floor", "");
        let plain = plain.trim().trim_start_matches('+');
        if plain.is_empty() { Some(0) } else { arithmetic(plain).filter(|_| is_whole) }
    }

    fn named(&self, name: &str) -> Option<i32> {
        match name.split('.').collect::<Vec<_>>()[..] {
            ["abilities", ability, "mod"] => Some(ability_modifier(self.sheet.scores[Ability::from_word(ability)?])),
            ["abilities", ability, "value"] => Some(self.sheet.scores[Ability::from_word(ability)?]),
            ["classes", id, "levels"] => {
                number(&system(self.actor.of_type("class").find(|it| identifier(it) == id)?)["levels"])
            }
            ["details", "level"] => Some(self.sheet.level()),
            ["prof"] | ["attributes", "prof"] => Some(proficiency_bonus(self.sheet.level())),
            ["attributes", "ac", "armor"] => Some(self.armor.0),
            ["attributes", "ac", "dex"] => Some(self.armor.1),
            _ => None,
        }
    }

    /// A number or formula of the actor's, after its effects.
    fn at(&self, path: &str) -> Option<i32> {
        let own = path.split('.').fold(self.actor.system, |holder, key| &holder[key]);
        let own = number(own).or_else(|| self.of(own.as_str().unwrap_or_default()))?;
        self.actor.effects.number(path, own, |formula| self.of(formula))
    }

    /// A bonus as the player wrote it, and what effects add to it or to `others`. None if it is no whole number.
    fn extra(&self, path: &str, others: &[&str]) -> Option<Extra> {
        let own = path.split('.').fold(self.actor.system, |holder, key| &holder[key]);
        let own = number(own).or_else(|| self.of(own.as_str().unwrap_or_default()))?;
        // An effect with a formula, as an aura has, belongs to a feature that is built in or else named.
        let added = others.iter().chain([&path]).flat_map(|key| self.actor.effects.added_to(key));
        let granted = added.filter_map(|by| number(&by.replace(' ', "").into())).map(|by| by.clamp(-100, 100)).sum();
        Some(Extra { granted, own: own.clamp(-100, 100), fixed: None })
    }

    fn armor_class(&self, shield: i32) -> Option<i32> {
        let text = |key: &str| {
            self.actor
                .effects
                .text(&format!("attributes.ac.{key}"))
                .or(self.actor.system["attributes"]["ac"][key].as_str())
        };
        let base = match text("calc").unwrap_or("default") {
            "flat" => return self.at("attributes.ac.flat"),
            "natural" => self.at("attributes.ac.flat")?,
            "custom" => self.of(text("formula")?)?,
            way => self.of(foundry_keys::armor_class(way)?)?,
        };
        Some(base.checked_add(shield)?.checked_add(self.at("attributes.ac.bonus")?)?.max(self.at("attributes.ac.min")?))
    }

    /// A maximum that is given stands. Otherwise each level has what was rolled or taken for it.
    fn hit_points(&self) -> Option<i32> {
        if number(&self.actor.system["attributes"]["hp"]["max"]).is_some() {
            return self.at("attributes.hp.max");
        }
        let (con, mut total) = (ability_modifier(self.sheet.scores[Ability::Con]), 0_i32);
        for class in self.actor.of_type("class") {
            let advancements = &system(class)["advancement"];
            let mut all =
                items(advancements).iter().chain(advancements.as_object().into_iter().flat_map(|all| all.values()));
            let (levels, die) = (all.find(|it| it["type"] == "HitPoints")?["value"].as_object()?, hit_die(class)?);
            let gained = |value: &Value| match value.as_str() {
                Some("max") => Some(die),
                Some("avg") => Some(die / 2 + 1),
                _ => number(value),
            };
            total = levels.values().try_fold(total, |total, value| total.checked_add((gained(value)? + con).max(1)))?;
        }
        let bonus = self.at("attributes.hp.bonuses.level")?.checked_mul(self.sheet.level())?;
        total.checked_add(bonus)?.checked_add(self.at("attributes.hp.bonuses.overall")?)
    }
}
