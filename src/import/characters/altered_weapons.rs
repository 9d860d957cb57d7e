//! Weapons of the SRD that a player has changed. They stay in the build, so its features still apply to them.

use super::{build::Draft, names, sheet::Weapon};
use crate::{
    import::table::items,
    rules::DamageRoll,
    scenario::{
        library::Shelf,
        spec::{ActionSpec, CreatureSpec, PayloadSpec},
    },
};

/// The properties that every sheet records.
const PROPERTIES: [&str; 5] = ["finesse", "light", "heavy", "thrown", "two-handed"];

pub struct Altered {
    /// Of its attack in the build.
    name: String,
    /// The sheet's dice and type, if they are not the usual ones.
    dice: Option<DamageRoll>,
    bonus: i32,
    more: Vec<DamageRoll>,
}

/// Compares a weapon on the sheet with the SRD's `base`. `plus` is as in ` +1`.
pub fn compare(draft: &mut Draft, name: &str, weapon: &Weapon, base: &str, plus: &str) {
    let item = names::definition(Shelf::Items, base);
    let (usual, read) = (&item["weapon"], |text: &str| text.to_lowercase().parse::<DamageRoll>().ok());
    let dice = weapon.damage.as_deref().map(read);
    let more: Option<Vec<_>> = weapon.more_damage.iter().map(|text| read(text)).collect();
    if weapon.has_unread_damage || dice == Some(None) || more.is_none() {
        draft.unmodelled(name, "some of its damage cannot be read");
    }
    let differs = |tag: &&str| weapon.tags.contains(tag) != items(&usual["tags"]).iter().any(|it| it == tag);
    let has_other_reach = weapon.tags.contains(&"reach") != usual["reach"].is_number();
    let has_other_range =
        weapon.range.is_some_and(|range| usual["range"].is_array() && usual["range"] != serde_json::json!(range));
    // A sheet that gives no dice only names its weapon.
    if dice.is_some() && (PROPERTIES.iter().any(differs) || has_other_reach || has_other_range) {
        draft.unmodelled(name, "its properties and range are taken to be the SRD's, which differ");
    }
    let dice = dice.flatten().filter(|dice| usual["damage"].as_str().and_then(read).as_ref() != Some(dice));
    let more = more.unwrap_or_default();
    if dice.is_some() || weapon.damage_bonus != 0 || !more.is_empty() {
        let name = format!("{}{plus}", item["name"].as_str().unwrap_or(base));
        draft.altered.push(Altered { name, dice, bonus: weapon.damage_bonus, more });
    }
}

/// Writes each one's damage beside the build. `plain` is what that comes to without them.
pub fn keep(draft: &mut Draft, plain: &CreatureSpec) {
    for weapon in std::mem::take(&mut draft.altered) {
        // The off hand and a cleave have attacks of their own.
        let is_its = |name: &&String| name.split(" (").next() == Some(&weapon.name);
        for action in &plain.actions {
            let (Some(name), Some(damage)) = (action.name.as_ref().filter(is_its), &action.payload.damage) else {
                continue;
            };
            let damage = weapon.laid_over(damage.clone());
            draft.assume(format!("{name} deals {damage}, as the sheet's weapon is not the SRD's"));
            let payload = PayloadSpec { damage: Some(damage), ..PayloadSpec::default() };
            draft.build.actions.push(ActionSpec { name: Some(name.clone()), payload, ..ActionSpec::default() }.into());
        }
    }
}

impl Altered {
    fn laid_over(&self, mut damage: DamageRoll) -> DamageRoll {
        let (kind, dice) = &mut damage.parts[0];
        if let Some((own_kind, own)) = self.dice.as_ref().map(|own| &own.parts[0]) {
            // Great Weapon Fighting raises the lowest faces of any dice.
            let least = dice.terms.first().map_or(1, |term| term.least);
            (*kind, dice.terms) = (*own_kind, own.terms.clone());
            dice.terms.iter_mut().for_each(|term| term.least = least.min(term.sides));
            dice.flat += own.flat;
        }
        dice.flat += self.bonus;
        damage.parts.extend(self.more.iter().flat_map(|more| more.parts.iter().cloned()));
        damage
    }
}
