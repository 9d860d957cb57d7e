//! What an action takes: pools, slots, and what its user must be able to do.

use enumset::EnumSet;

use super::{Owner, action::Role, creature::LEGENDARY_ACTIONS};
use crate::{
    rules::Denied,
    scenario::{
        model::*,
        source::Outcome,
        spec::{ActionSpec, At, OrDefault},
    },
    text::quoted,
};

pub(super) fn needs(spec: &ActionSpec, cost: Cost, role: Role) -> EnumSet<Denied> {
    let is_spell = spec.spell || spec.slot;
    let needs = [
        (matches!(cost, Cost::Action | Cost::Extra), Denied::Action),
        (cost == Cost::Bonus, Denied::Bonus),
        (cost == Cost::Reaction, Denied::Reaction),
        (is_spell, Denied::Spells),
        (spec.verbal, Denied::Speech),
        ((is_spell || (spec.magical && spec.attack.is_none())) && cost == Cost::Action, Denied::Magic),
        (spec.attack.is_some(), Denied::Attacks),
        (spec.attack.is_some() && !is_spell && role == Role::Own, Denied::Weapons),
    ];
    needs.into_iter().filter_map(|(needed, denied)| needed.then_some(denied)).collect()
}

pub(super) fn prices(owner: &mut Owner, spec: &At<ActionSpec>, name: &str, cost: Cost) -> Outcome<Vec<(PoolId, u16)>> {
    let here = spec.origin;
    let uses = spec.uses.or_default_to(1);
    let own = match (spec.recharge, spec.per) {
        (Some(_), Some(_)) => return Err(here.problem("an action has `recharge` or `per`, not both")),
        (Some(roll), None) => Some(Pool::recharging(name, uses, roll.0)),
        (None, Some(Per::Turn)) => here.require(uses == 1, "`per = \"turn\"` allows one use").map(|()| None)?,
        (None, None) if spec.uses.is_none() => None,
        (None, per) => Some(Pool::new(name, uses, per.unwrap_or(Per::Day))),
    };
    here.require(
        own.is_none() || owner.id.is_some() || spec.spell,
        "a condition's action can be limited only by `per = \"turn\"` or `consume`",
    )?;
    // The slot levels and the modes of one action share its uses.
    let has_kin = spec.slot || owner.spec.actions.iter().filter(|other| other.origin == here).count() > 1;
    let shared = own.as_ref().filter(|_| has_kin).and_then(|_| owner.find_pool(name));
    let mut prices: Vec<_> = own.map(|pool| (shared.unwrap_or_else(|| owner.add_pool(pool)), 1)).into_iter().collect();
    for (pool, amount) in &spec.spend {
        prices.push((owner.pool(pool, amount.origin)?, amount.0 as u16));
    }
    here.require(
        cost == Cost::Legendary || spec.legendary_cost.is_none(),
        "`legendary_cost` needs `cost = \"legendary\"`",
    )?;
    if cost == Cost::Legendary {
        let pool = owner
            .find_pool(LEGENDARY_ACTIONS)
            .ok_or_else(|| here.problem("a legendary action needs the creature's `legendary_actions`"))?;
        prices.push((pool, spec.legendary_cost.or_default_to(1) as u16));
    }
    Ok(prices)
}

/// A spell that is an action for each slot level pays with that level; any other, with the lowest that is left.
pub(super) fn slots(owner: &Owner, spec: &At<ActionSpec>) -> Outcome<Vec<PoolId>> {
    if !spec.slot {
        return Ok(Vec::new());
    }
    let level = spec.level.or_default_to(1);
    let has_levels =
        owner.spec.actions.iter().any(|other| other.slot && other.name == spec.name && other.level != spec.level);
    let levels = level..=if has_levels { level } else { 9 };
    let slots: Vec<_> = levels.filter_map(|level| owner.find_pool(&format!("slot-{level}"))).collect();
    let name = quoted(spec.name.as_deref().unwrap_or("this spell"));
    spec.origin
        .require(!slots.is_empty(), &format!("{name} needs a slot of level {level} or more in `spellcasting.slots`"))?;
    Ok(slots)
}
