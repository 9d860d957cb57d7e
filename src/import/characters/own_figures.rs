//! Where a build comes to other figures than its sheet shows, the sheet's are written beside it.

use strum::VariantArray;

use super::{altered_weapons, build::Draft, built, names, sheet::Extra};
use crate::{
    rules::{Ability, Condition, DamageGroup, Size, ability_modifier, proficiency_bonus},
    scenario::{
        library::{self, Shelf},
        spec::{CreatureSpec, Number, OrDefault, Per, SpellcastingSpec},
    },
    text::Word,
};

pub fn keep(draft: &mut Draft, id: &str) -> Result<(), String> {
    let (sheet, first) = (draft.sheet, built(id, &draft.build)?);
    for &ability in Ability::VARIANTS.iter().filter(|&&ability| first.score(ability) != sheet.scores[ability]) {
        draft.build.abilities.insert(ability, Number(sheet.scores[ability]));
    }
    keep_slots(draft, &first)?;
    let plain = built(id, &draft.build)?;
    draft.build.ac = sheet.ac.filter(|ac| plain.ac != Some(Number(*ac))).map(Number);
    draft.build.hp = sheet.hp.filter(|hp| plain.hp != Some(Number(*hp))).map(Number);
    for (what, _) in
        [("Armor Class is", sheet.ac), ("hit points are", sheet.hp)].iter().filter(|(_, figure)| figure.is_none())
    {
        draft.assume(format!("its {what} by the SRD, as the sheet's cannot be worked out"));
    }
    keep_bonuses(draft, &plain);
    altered_weapons::keep(draft, &plain);
    draft.build.size = sheet.size.filter(|size| plain.size.unwrap_or(Size::Medium) != *size);
    keep_ranges(draft, &plain);
    keep_defenses(draft, &plain);
    built(id, &draft.build).map(drop)
}

/// Initiative and saves. A class that stands in for another brings none of its own saves.
fn keep_bonuses(draft: &mut Draft, plain: &CreatureSpec) {
    let sheet = draft.sheet;
    let whole = |usual: i32, built: i32, extra: Extra| {
        let granted = if extra.granted > 0 { built.max(usual + extra.granted) } else { built };
        extra.fixed.unwrap_or(granted + extra.own).clamp(-100, 100)
    };
    let dex = ability_modifier(sheet.scores[Ability::Dex]);
    let built = plain.initiative.or_default_to(dex);
    draft.build.initiative = Some(whole(dex, built, sheet.initiative)).filter(|it| *it != built).map(Number);
    for (ability, &score) in &sheet.scores {
        let is_trained = sheet.proficiencies.contains(&format!("{ability}-save"));
        let usual = ability_modifier(score) + i32::from(is_trained) * proficiency_bonus(sheet.level());
        let built = plain.saves.get(&ability).copied().or_default_to(ability_modifier(score));
        let save = whole(usual, if draft.has_a_stand_in { usual } else { built }, sheet.saves[ability]);
        if save != built {
            draft.build.saves.insert(ability, Number(save));
        }
    }
}

/// The 2014 rules give some builds fewer slots, and a class outside the SRD has its own.
fn keep_slots(draft: &mut Draft, plain: &CreatureSpec) -> Result<(), String> {
    let Some(level) = draft.sheet.caster_level() else { return Ok(()) };
    let slots = |creature: &CreatureSpec| {
        let casting = creature.spellcasting.as_ref().filter(|casting| casting.slots_per != Some(Per::ShortRest));
        casting.map(|casting| casting.slots.value.clone()).unwrap_or_default()
    };
    let wanted = match level {
        0 => Vec::new(),
        _ => slots(&library::creature(&format!("wizard-{}", level.min(20))).map_err(|error| error.message)?),
    };
    if wanted != slots(plain) {
        let ability =
            draft.sheet.classes.iter().find_map(|class| class.ability).filter(|_| plain.spellcasting.is_none());
        let slots = if wanted.is_empty() { vec![Number(0)] } else { wanted }.into();
        draft.build.spellcasting = Some(SpellcastingSpec { ability, slots, ..SpellcastingSpec::default() });
    }
    Ok(())
}

fn keep_ranges(draft: &mut Draft, plain: &CreatureSpec) {
    let written = draft.build.species.clone().unwrap_or_default();
    let (id, choice) =
        written.split_once(" (").map_or((written.as_str(), ""), |(id, choice)| (id, choice.trim_end_matches(')')));
    let species = names::definition(Shelf::Species, id);
    let usual = super::number(&species["option"][choice]["speed"])
        .or(super::number(&species["speed"]))
        .unwrap_or(CreatureSpec::usual_speed(None));
    for &(key, feet) in draft.sheet.ranges.iter().filter(|(_, feet)| (1..=1_000).contains(feet)) {
        let (own, built) = match key {
            "speed" => {
                let speed = (plain.speed.or_default_to(usual) + feet - usual).max(0);
                draft.build.speed = (feet != usual).then_some(Number(speed));
                continue;
            }
            "fly" => (&mut draft.build.fly, plain.fly),
            "swim" => (&mut draft.build.swim, plain.swim),
            "climb" => (&mut draft.build.climb, plain.climb),
            _ => (&mut draft.build.darkvision, plain.darkvision),
        };
        *own = (feet > built.or_default_to(0)).then_some(Number(feet));
    }
}

fn keep_defenses(draft: &mut Draft, plain: &CreatureSpec) {
    let (sheet, has) = (draft.sheet, &plain.defenses);
    let new = |names: &[String], has: &[DamageGroup]| {
        let groups = names.iter().filter_map(|name| name.parse::<DamageGroup>().ok());
        groups.fold(Vec::new(), |mut new, group| {
            new.extend(
                (!new.contains(&group) && has.iter().all(|own| !own.types.is_superset(group.types))).then_some(group),
            );
            new
        })
    };
    draft.build.defenses.resist = new(&sheet.resist, &has.resist);
    draft.build.defenses.vulnerable = new(&sheet.vulnerable, &has.vulnerable);
    let is_known = |name: &&String| name.parse::<DamageGroup>().is_ok() || Condition::from_word(name).is_some();
    let immune = sheet.immune.iter().filter(is_known).filter(|name| has.immune.iter().all(|own| own.value != **name));
    draft.build.defenses.immune = immune.map(|name| name.as_str().into()).collect();
}
