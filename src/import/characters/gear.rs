//! A sheet's items as a build's `gear`.

use super::{
    altered_weapons,
    build::Draft,
    names,
    sheet::{Item, ItemKind, Weapon},
};
use crate::{
    dice::Dice,
    import::wording::is_idle_spell,
    rules::{Ability, DamageRoll, ability_modifier, proficiency_bonus},
    scenario::{
        library::{self, MAX_COUNT, Shelf},
        spec::{ActionSpec, ConditionSpec, Cost, Number, PayloadSpec, Range, TraitSpec},
    },
    text::slug,
};

/// In a build, these are on a weapon for the whole day, which a sheet's attack bonus does not count.
const COATINGS: [&str; 2] = ["ammunition", "oil-of-sharpness"];

pub fn add(draft: &mut Draft) {
    let mut items: Vec<_> = draft.sheet.items.iter().filter(|item| item.count > 0 && !item.names.is_empty()).collect();
    let has_a_shield = items.iter().any(|item| item.is_equipped && base_of(item).is_some_and(|base| base == "shield"));
    let is_awkward =
        |item: &Item| matches!(&item.kind, ItemKind::Weapon(it) if has_a_shield && it.tags.contains(&"two-handed"));
    items.sort_by_key(|item| is_awkward(item));
    // The weapon in hand comes first, and so does the armor that is worn.
    items.sort_by_key(|item| {
        (!matches!(item.kind, ItemKind::Armor), !matches!(item.kind, ItemKind::Weapon(_)), !item.is_equipped)
    });
    items.into_iter().for_each(|item| add_item(draft, item));
}

fn add_item(draft: &mut Draft, item: &Item) {
    let (name, base) = (&item.names[0], base_of(item));
    let is_to_hand =
        item.is_equipped || matches!(item.kind, ItemKind::Weapon(_) | ItemKind::Usable | ItemKind::Ammunition);
    let works = is_to_hand && !item.lacks_attunement;
    let known = item
        .names
        .iter()
        .find_map(|name| known(name, base.as_deref()))
        .filter(|_| !matches!(item.kind, ItemKind::Ammunition));
    let known = known.filter(|written| !COATINGS.contains(&id_of(written)));
    let special = known.filter(|written| !names::is_plain(id_of(written)));
    if !works && (item.is_magic || special.is_some()) {
        draft.left_out.insert(format!("{name} ({})", if is_to_hand { "not attuned" } else { "not worn" }));
    } else if special.is_none() && item.is_magic && !is_only_a_bonus(name, base.as_deref()) {
        let is_ammunition = matches!(item.kind, ItemKind::Ammunition);
        draft.unmodelled(name, if is_ammunition { "ammunition is not counted" } else { "this item is not built in" });
    }
    let plus = if works && (1..=100).contains(&item.plus) { format!(" +{}", item.plus) } else { String::new() };
    let written = match (special.filter(|_| works), &base, &item.kind) {
        (Some(written), ..) if is_of_no_use(&written) => return draft.left_out.extend([name.clone()]),
        (Some(written), ..) => written,
        (None, Some(base), _) if base == "unarmed-strike" => return,
        (None, Some(base), ItemKind::Weapon(weapon)) => {
            altered_weapons::compare(draft, name, weapon, base, &plus);
            format!("{base}{plus}")
        }
        (None, Some(base), _) if is_to_hand => format!("{base}{plus}"),
        (None, None, ItemKind::Weapon(weapon)) => return add_own_weapon(draft, item, weapon),
        (None, None, ItemKind::Armor) if is_to_hand => return draft.unmodelled(name, "only its Armor Class is kept"),
        _ => return,
    };
    if let Some(base) = base.filter(|_| item.attack_bonus != 0) {
        let bonus = [("attack".into(), Dice::flat(item.attack_bonus).into())].into();
        let body = ConditionSpec { when: Some(format!("using {base}").into()), bonus, ..ConditionSpec::default() };
        draft.build.traits.push(TraitSpec { name: Some(format!("{name} bonus")), body, remove: false }.into());
    }
    let is_counted = item.count > 1 && !matches!(item.kind, ItemKind::Armor);
    draft.build.gear.push(if is_counted { format!("{} {written}", item.count.min(MAX_COUNT)) } else { written });
}

/// The plain weapon or armor that it is.
fn base_of(item: &Item) -> Option<String> {
    names::plain_item(item.base.as_ref().or(item.names.last())?)
}

fn id_of(written: &str) -> &str {
    written.split(' ').next().unwrap_or_default()
}

/// An item of the library, with the weapon or armor that it is if that is not its usual one.
fn known(name: &str, base: Option<&str>) -> Option<String> {
    let scroll = slug(name)
        .contains("scroll")
        .then(|| name.split_once([':', '(']).map_or(name.rsplit(" of ").next(), |(_, it)| Some(it)));
    if let Some(spell) = scroll {
        return Some(format!("spell-scroll ({})", names::spell(spell?.trim_end_matches(')'))?));
    }
    let written =
        names::part(Shelf::Items, &name.replace("Stone of ", "Stone ").replace("Stone Good", "Stone of Good"))?;
    let usual = names::definition(Shelf::Items, id_of(&written))["base"].take();
    let Some(base) = base.filter(|base| usual.is_string() && usual != *base && !written.contains(base)) else {
        return Some(written);
    };
    let with_its_base =
        written.strip_suffix(')').map_or(format!("{written} ({base})"), |open| format!("{open}, {base})"));
    library::recognize(Shelf::Items, &with_its_base).or(Some(written))
}

/// Whether a name says no more than `Longsword +1` or `Armor +2` does.
fn is_only_a_bonus(name: &str, base: Option<&str>) -> bool {
    let bare = name.split_whitespace().filter(|word| !word.starts_with('+')).collect::<Vec<_>>().join(" ");
    let bare = bare.trim_end_matches(',');
    base.is_some() && (["weapon", "armor"].contains(&slug(bare).as_str()) || names::plain_item(bare).as_deref() == base)
}

/// A light, which every character has if it needs one; or a potion or scroll that does nothing in a fight.
fn is_of_no_use(written: &str) -> bool {
    let item = names::definition(Shelf::Items, id_of(written));
    let is_inert = item.as_object().is_some_and(|keys| keys.keys().all(|key| key == "name" || key == "light"));
    let scroll = written.strip_prefix("spell-scroll (").map(|spell| spell.trim_end_matches(')'));
    (is_inert && written != "poisoners-kit") || scroll.is_some_and(is_idle_spell)
}

/// A weapon that is none of the SRD's is written out as an attack.
fn add_own_weapon(draft: &mut Draft, item: &Item, weapon: &Weapon) {
    let name = &item.names[0];
    let written =
        weapon.damage.as_ref().map(|first| [std::slice::from_ref(first), &weapon.more_damage].concat().join(" + "));
    let Some(mut damage) = written.and_then(|damage| damage.parse::<DamageRoll>().ok()) else {
        return draft.unmodelled(name, "a weapon with no damage that can be read");
    };
    let (scores, is) = (&draft.sheet.scores, |tag| weapon.tags.contains(&tag));
    let is_nimble = is("ranged-weapon") || (is("finesse") && scores[Ability::Dex] > scores[Ability::Str]);
    let ability = if is_nimble { Ability::Dex } else { Ability::Str };
    let bonus = ability_modifier(scores[ability]) + item.plus;
    damage.parts[0].1.flat += bonus + weapon.damage_bonus;
    if weapon.has_unread_damage {
        draft.unmodelled(name, "some of its damage cannot be read");
    }
    let attack = ActionSpec {
        name: Some(name.clone()),
        cost: Some(Cost::Part),
        attack: Some(Number(bonus + item.attack_bonus + proficiency_bonus(draft.sheet.level()))),
        ability: Some(ability),
        reach: (!is("ranged-weapon")).then_some(Number(if is("reach") { 10 } else { 5 })),
        range: weapon
            .range
            .filter(|_| is("ranged-weapon") || is("thrown"))
            .map(|[normal, long]| Range { normal, long: long.max(normal) }),
        payload: PayloadSpec { damage: Some(damage), ..PayloadSpec::default() },
        magical: item.is_magic,
        tags: weapon.tags.iter().filter(|tag| **tag != "reach").map(|tag| (*tag).into()).collect(),
        ..ActionSpec::default()
    };
    draft.assume(format!("{name} is written out as an attack, with proficiency"));
    draft.build.actions.push(attack.into());
}
