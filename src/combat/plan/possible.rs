//! What could come up in an encounter, so that the schedule can leave out the systems that nothing would set off.

use super::{Concerns, Hooks, StatBlock, Sum, set_of};
use crate::{
    rules::{Condition, DamageType, NpcDeath},
    scenario::{Activity, Consequence, Encounter, InflictionId, Start},
};

pub fn of(encounter: &Encounter, stat_blocks: &[StatBlock], effects: &[Sum]) -> Concerns {
    let Encounter { creatures, actions, payloads, members, stages, .. } = encounter;
    // Every encounter has the bare conditions and states among its effects, whether it uses them or not.
    let dodges = encounter.has_a_grid() || actions.iter().any(|action| action.dodge);
    let states = [(InflictionId::DODGE, dodges), (InflictionId::HIDDEN, actions.iter().any(|action| action.hide))];
    let used = states
        .into_iter()
        .filter(|state| state.1)
        .map(|(id, _)| &effects[id.index()])
        .chain(&effects[InflictionId::BURROWED.index() + 1..]);
    let statuses = stat_blocks.iter().map(|block| &block.innate).chain(used).map(|sum| sum.status);
    let mut all = statuses.fold(Concerns::default(), |all, status| all.and(status.concerns()));

    let any_starts = |holds: fn(&Start) -> bool| creatures.iter().any(|creature| holds(&creature.start));
    let dealt = payloads.iter().flat_map(|payload| &payload.damage.parts).filter_map(|(kind, _)| *kind);
    let added = encounter.traits.iter().flat_map(|each| &each.modifiers.typed_damage_bonus).map(|(kind, _)| *kind);
    let bleeds = dealt.chain(added).any(|kind| kind == DamageType::Bleed);
    all.conditions |= encounter.implied_by(all.conditions);
    let lingers =
        members.iter().any(|member| member.death != NpcDeath::Instant) || all.hooks.meets(Hooks::REGENERATION);
    let revives =
        payloads.iter().flat_map(|payload| &payload.results).any(|result| matches!(result, Consequence::Revive(..)));
    let drinks = stages.iter().any(|stage| matches!(stage.activity, Activity::Drink(_)));
    all.conditions |= set_of([
        (Condition::Bleeding, bleeds),
        (Condition::Cowering, all.conditions.contains(Condition::Frightened)),
        (Condition::Unconscious, lingers || revives || any_starts(|start| start.hp == Some(0))),
        (Condition::Intoxicated, drinks || any_starts(|start| start.intoxicated > 0 || start.drinks > 0)),
        (Condition::Prone, encounter.has_a_grid() || encounter.inflictions.iter().any(|each| each.holds_on())),
    ]);
    all.conditions |= encounter.implied_by(all.conditions);
    for action in actions {
        let zone = action.area.and_then(|area| area.zone).map(|zone| Hooks::of_zone(&zone));
        all.hooks |= zone.unwrap_or_default() | Hooks::CONCENTRATION.when(action.concentration);
    }
    all.and(Hooks::REVIVAL.when(revives))
}
