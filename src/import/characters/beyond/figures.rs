//! Scores, bonuses, hit points and Armor Class, which the JSON leaves for the site to work out.

use serde_json::Value;
use strum::VariantArray;

use super::{
    ability,
    custom::{self, AC_BONUSES, AC_OVERRIDE, BASE_AC, SAVE_BONUSES, SAVE_OVERRIDE},
    modifiers::Modifiers,
};
use crate::{
    import::{
        characters::{
            names, number,
            sheet::{Extra, Sheet},
        },
        table::items,
    },
    rules::{Ability, ability_modifier},
};

const USUAL_HIGHEST_SCORE: i32 = 20;
/// The `armorTypeId`s after light armor.
const MEDIUM: i32 = 2;
const HEAVY: i32 = 3;
const SHIELD: i32 = 4;

pub fn work_out(json: &Value, modifiers: &Modifiers, sheet: &mut Sheet) -> Result<(), String> {
    for &ability in Ability::VARIANTS {
        sheet.own_scores[ability] = score(json, modifiers, ability, false)?;
        sheet.scores[ability] = score(json, modifiers, ability, true)?;
    }
    sheet.initiative.granted = modifiers.bonus("initiative");
    for (id, &ability) in (1..).zip(Ability::VARIANTS) {
        let own = |kind| custom::value(json, kind, Some(&id.into()));
        let its_own = format!("{}-saving-throws", ability.name().to_lowercase());
        sheet.saves[ability] = Extra {
            granted: modifiers.bonus("saving-throws") + modifiers.bonus(&its_own),
            own: SAVE_BONUSES.into_iter().filter_map(own).sum(),
            fixed: own(SAVE_OVERRIDE),
        };
    }
    sheet.hp = Some(hit_points(json, modifiers, sheet)?).filter(|hp| (1..=1_000_000).contains(hp));
    sheet.ac = Some(armor_class(json, modifiers, sheet)).filter(|ac| (0..=1_000).contains(ac));
    Ok(())
}

fn score(json: &Value, modifiers: &Modifiers, wanted: Ability, with_items: bool) -> Result<i32, String> {
    let stat =
        |list: &str| number(&items(&json[list]).iter().find(|stat| ability(&stat["id"]) == Some(wanted))?["value"]);
    let base =
        stat("stats").or(stat("overrideStats")).ok_or_else(|| format!("the sheet has no {} score", wanted.name()))?;
    // A background that raises scores does so in place of the species.
    let feats = items(&json["background"]["definition"]["grantedFeats"]);
    let species_counts = feats.iter().all(|feat| !names::of(&feat["name"]).contains("Ability Score"));
    let name = format!("{}-score", wanted.name().to_lowercase());
    let of_kind = |kind| {
        modifiers
            .of_kind(kind, &name)
            .filter(|it| (with_items || it.source != "item") && (species_counts || it.source != "race"))
    };
    let raised =
        modifiers.of_kind("bonus", "ability-score-maximum").filter(|it| it.ability == Some(wanted)).map(|it| it.value);
    let highest = (USUAL_HIGHEST_SCORE + raised.sum::<i32>()).max(base);
    let own = (base + of_kind("bonus").map(|it| it.value).sum::<i32>()).min(highest) + stat("bonusStats").unwrap_or(0);
    let score = of_kind("set").map(|it| it.value).fold(own, i32::max);
    Ok(stat("overrideStats").filter(|score| *score > 0).unwrap_or(score).clamp(0, 100))
}

fn hit_points(json: &Value, modifiers: &Modifiers, sheet: &Sheet) -> Result<i32, String> {
    if let Some(own) = number(&json["overrideHitPoints"]).filter(|hp| *hp > 0) {
        return Ok(own);
    }
    let base = number(&json["baseHitPoints"]).ok_or("the sheet has no `baseHitPoints`")?;
    let levels =
        |class: Option<&Value>| class.and_then(|class| number(&class["level"])).unwrap_or(sheet.level()).clamp(0, 100);
    let by_level = modifiers.of_kind("bonus", "hit-points-per-level").map(|it| it.value * levels(it.class));
    let others =
        [number(&json["bonusHitPoints"]).unwrap_or(0), ability_modifier(sheet.scores[Ability::Con]) * levels(None)];
    Ok(by_level.chain(others).fold(base, i32::saturating_add))
}

fn armor_class(json: &Value, modifiers: &Modifiers, sheet: &Sheet) -> i32 {
    let own = |kind: i32| custom::value(json, kind, None);
    let modifier = |ability: Ability| ability_modifier(sheet.scores[ability]);
    let is_armor = |entry: &Value| number(&entry["definition"]["armorTypeId"]).is_some();
    // What an armor or shield adds counts only if it is the one that is used.
    let worth = |entry: &Value| {
        let its_own = modifiers
            .of_kind("bonus", "armor-class")
            .filter(|it| it.item.is_some_and(|item| std::ptr::eq(item, entry)));
        number(&entry["definition"]["armorClass"]).unwrap_or(0) + its_own.map(|it| it.value).sum::<i32>()
    };
    let worn = || items(&json["inventory"]).iter().filter(|entry| entry["equipped"] == true && is_armor(entry));
    let shield = worn().filter(|entry| entry["definition"]["armorTypeId"] == SHIELD).map(worth).max();
    let dex = modifier(Ability::Dex);
    let armored = worn().filter_map(|entry| match number(&entry["definition"]["armorTypeId"])? {
        SHIELD => None,
        HEAVY => Some(worth(entry)),
        MEDIUM => Some(
            worth(entry)
                + dex.min(modifiers.of_kind("set", "ac-max-dex-armored-modifier").map(|it| it.value).fold(2, i32::max)),
        ),
        _ => Some(worth(entry) + dex),
    });
    let base = armored.max().map(|ac| ac + modifiers.bonus("armored-armor-class")).unwrap_or_else(|| {
        let dex = modifiers.of_kind("set", "ac-max-dex-modifier").map(|it| it.value).fold(dex, i32::min);
        let ways = modifiers.of_kind("set", "unarmored-armor-class");
        let ways =
            ways.filter(|way| shield.is_none() || way.class.is_none_or(|class| class["definition"]["name"] != "Monk"));
        let best = ways
            .map(|way| 10 + dex + way.value + way.ability.map_or(0, modifier))
            .fold(10 + modifier(Ability::Dex), i32::max);
        best + modifiers.bonus("unarmored-armor-class")
    });
    let others =
        modifiers.of_kind("bonus", "armor-class").filter(|it| !it.is_restricted && !it.item.is_some_and(is_armor));
    let others = others.map(|it| it.value).chain(AC_BONUSES.into_iter().filter_map(own));
    own(AC_OVERRIDE).unwrap_or(others.fold(own(BASE_AC).unwrap_or(base) + shield.unwrap_or(0), i32::saturating_add))
}
