//! The options that `best` tactics weigh, sorted once for each kind of combatant.

use enum_map::EnumMap;

use super::ActionProfile;
use crate::{
    rules::Kind,
    scenario::{ActionId, Cost, Encounter, Guard, Member, On, State, Subject},
};

/// For each cost, the strongest options first, so that the weaker can be ruled out at a glance.
pub(super) type Menu = EnumMap<Cost, Vec<ActionId>>;

pub(super) fn menu_of(encounter: &Encounter, profiles: &[ActionProfile], member: &Member) -> Menu {
    let profile = |id: &ActionId| &profiles[id.index()];
    let could_find_a_target = |id: &ActionId| {
        let action = &encounter[*id];
        let guard = action
            .when
            .as_ref()
            .filter(|_| action.on == On::Enemy && action.steps.is_empty() && action.payload.is_some());
        let mut enemies = encounter.members.iter().filter(|other| other.side != member.side);
        guard.is_none_or(|guard| enemies.any(|enemy| foregone(encounter, guard, enemy) != Some(false)))
    };
    let strength = |id: &ActionId| profile(id).damage * if encounter[*id].area.is_some() { 2.0 } else { 1.0 };

    // A spell's higher slots stay behind it, since they start from what was found for it.
    let mut spells: Vec<_> = encounter[member.creature].choices.chunk_by(|_, next| profile(next).is_upcast).collect();
    spells.sort_by(|a, b| strength(&b[0]).total_cmp(&strength(&a[0])));
    let mut menu = Menu::default();
    for id in spells.into_iter().flatten().filter(|id| profile(id).has_a_point && could_find_a_target(id)) {
        menu[profile(id).cost].push(*id);
    }
    menu
}

/// A guard's answer about a target, if its type and size alone settle it.
fn foregone(encounter: &Encounter, guard: &Guard, target: &Member) -> Option<bool> {
    let creature = &encounter[target.creature];
    let settled_by = |parts: &[Guard], decisive: bool| {
        let mut answer = Some(!decisive);
        for part in parts {
            match foregone(encounter, part, target) {
                Some(found) if found == decisive => return Some(decisive),
                Some(_) => {}
                None => answer = None,
            }
        }
        answer
    };
    match guard {
        Guard::All(parts) => settled_by(parts, false),
        Guard::Any(parts) => settled_by(parts, true),
        Guard::Not(inner) => foregone(encounter, inner, target).map(|answer| !answer),
        Guard::Is(Subject::Target, State::Size(sizes)) => Some(sizes.contains(&creature.size)),
        Guard::Is(Subject::Target, State::Type(kind)) => {
            Some(target.kind != Kind::Object && creature.creature_type == *kind)
        }
        _ => None,
    }
}
