//! Judges guards.

use super::{Scene, circumstances, cost, effects, ground, light, sight, summons, zones};
use crate::{
    combat::{
        plan::{Status, is_by_birth},
        state::{Id, Life, View, nearby},
    },
    rules::{Denied, Feature, Light},
    scenario::{Cost, EffectName, Guard, RollFact, State, Subject},
};

#[inline(always)]
pub fn allows(view: &View, guard: &Option<Guard>, scene: &Scene) -> bool {
    guard.as_ref().is_none_or(|guard| holds(view, guard, scene))
}

/// Whether a guard that holds would not, had the hit not been critical. Dice that it brings are not doubled.
#[inline]
pub fn needs_the_critical(view: &View, guard: &Option<Guard>, scene: &Scene) -> bool {
    scene.facts.contains(RollFact::Critical)
        && !allows(view, guard, &Scene { facts: scene.facts - RollFact::Critical - RollFact::Twenty, ..*scene })
}

/// The guard of an action that has been paid for. What it asks about spending was settled before that.
#[cold]
pub fn still_holds(view: &View, guard: &Guard, scene: &Scene) -> bool {
    if let Guard::All(parts) = guard {
        return parts.iter().all(|part| still_holds(view, part, scene));
    }
    let is_settled = guard.has_clause(|clause| matches!(clause, Guard::Used(_) | Guard::Pool(..) | Guard::HasBonus));
    is_settled || holds(view, guard, scene)
}

#[inline(always)]
pub fn holds(view: &View, guard: &Guard, scene: &Scene) -> bool {
    if let Guard::Roll(fact) = guard { scene.facts.contains(*fact) } else { judge(view, guard, scene) }
}

#[inline(never)]
fn judge(view: &View, guard: &Guard, scene: &Scene) -> bool {
    match guard {
        Guard::All(parts) => parts.iter().all(|part| part_holds(view, part, scene)),
        Guard::Any(parts) => parts.iter().any(|part| part_holds(view, part, scene)),
        Guard::Not(_) => part_holds(view, guard, scene),
        clause => circumstances::ask_clause(view, scene, clause),
    }
}

/// Most parts of a guard ask about one of its two parties, so those are judged on the spot.
#[inline(always)]
fn part_holds(view: &View, part: &Guard, scene: &Scene) -> bool {
    let (part, wanted) = if let Guard::Not(inner) = part { (&**inner, false) } else { (part, true) };
    wanted
        == match part {
            Guard::Is(subject @ (Subject::User | Subject::Target), state) if !view.trace.is_on() => {
                is_party_in_state(view, *subject, state, scene)
            }
            _ => holds(view, part, scene),
        }
}

#[inline(always)]
fn is_party_in_state(view: &View, subject: Subject, state: &State, scene: &Scene) -> bool {
    (if subject == Subject::User { Some(scene.user) } else { scene.other })
        .is_some_and(|id| is_in_state(view, id, state, scene))
}

/// Whether a clause asks only about the roll at hand, or about the stat blocks and effects of its two parties.
pub fn is_settled_by_the_parties(clause: &Guard) -> bool {
    use State::*;
    match clause {
        Guard::Roll(_) | Guard::DamageOf(_) | Guard::Damage(_) | Guard::FailedBy(_) | Guard::Using(_) => true,
        Guard::Is(Subject::User | Subject::Target, state) => {
            matches!(
                state,
                Size(_) | Type(_) | Object | Teleports | Me | Has(_) | ImmuneTo(_) | Bespelled | CanTeleport
            )
        }
        _ => false,
    }
}

#[inline(always)]
pub fn clause_holds(view: &View, clause: &Guard, scene: &Scene) -> bool {
    let (user, turn) = (scene.user, &view.state.turn);
    match clause {
        Guard::All(_) | Guard::Any(_) | Guard::Not(_) => judge(view, clause, scene),
        Guard::Roll(fact) => scene.facts.contains(*fact),
        Guard::Is(subject @ (Subject::User | Subject::Target), state) => {
            is_party_in_state(view, *subject, state, scene)
        }
        Guard::Is(subject, state) => is_anyone(view, *subject, state, scene),
        Guard::DamageOf(types) => !scene.damage_types.is_disjoint(*types),
        Guard::Damage(bounds) => bounds.contains(&scene.damage),
        Guard::Taken(types, bounds) => {
            let hits = view.state.taken.iter().filter(|&&(id, turn, _)| (id, turn) == (user, view.state.serial));
            bounds.contains(&hits.map(|(.., amounts)| amounts.sum(*types)).sum())
        }
        Guard::FailedBy(margin) => scene.short_by >= *margin,
        Guard::Using(tag) => scene.action.is_some_and(|action| view.encounter[action].tags.contains(tag)),
        Guard::Used(tag) => {
            view.state.used.iter().any(|&(id, action)| id == user && view.encounter[action].tags.contains(tag))
        }
        Guard::Charged(squares) => view.is_own_turn(user) && turn.charge.max(scene.approach) >= *squares,
        Guard::Pool(tag, bounds) => {
            let pool = view.creature(user).pool_tags.iter().position(|each| each == tag);
            bounds.contains(&pool.map_or(0, |pool| view.pools[user].0[pool].left.into()))
        }
        Guard::Fought => turn.actor == user && turn.fought,
        Guard::HasBonus => cost::has_time_for(view, user, Cost::Bonus),
        Guard::OwnTurn => view.is_own_turn(user),
        Guard::Round(bounds) => bounds.contains(&view.state.round.into()),
        Guard::Enemies(bounds) => {
            view.presence[user].present
                && bounds.contains(&(view.state.strength_against(view.side_id(user)).standing as i32))
        }
        Guard::Sunlight => light::is_sunlit(view, user),
    }
}

#[inline(never)]
fn is_anyone(view: &View, subject: Subject, state: &State, scene: &Scene) -> bool {
    let user = scene.user;
    let others = if subject == Subject::Ally {
        nearby::friends(view, user)
    } else {
        nearby::foes(view, user, nearby::SHORTLIST, 1)
    };
    others.iter().any(|&other| other != user && !view.life(other).is_dead() && is_in_state(view, other, state, scene))
}

#[inline(never)]
fn is_in_state(view: &View, id: Id, state: &State, scene: &Scene) -> bool {
    let reaches = |squares: u8| {
        squares > 0 && view.is_within(id, if id == scene.user { scene.target() } else { scene.user }, squares.into())
    };
    let sees = |viewer, seen| sight::could_see(view, viewer, seen) && view.is_in_range(viewer, seen, i32::MAX);
    match state {
        State::Bloodied => view.hp[id].is_bloodied(),
        State::Hurt => view.hp[id].missing() > 0,
        State::Down => !matches!(view.life(id), Life::Up | Life::Dead),
        State::Dying => view.life(id).is_dying(),
        State::Concentrating => effects::is_concentrating(view, id),
        State::Engaged => sight::is_engaged(view, id),
        State::Flanked => sight::is_flanked(view, id, scene.user),
        State::Moved => view.is_own_turn(id) && view.budget[id].walked > 0,
        State::Bespelled => {
            effects::sources(view, id, |infliction| infliction.ongoing_spell().is_some()).next().is_some()
        }
        State::InView => sees(scene.user, id),
        State::SeesMe => sees(id, scene.user),
        State::Blindsight => view.has_feature(id, Feature::Blindsight) || reaches(view.status[id].senses.blindsight),
        State::Truesight => reaches(view.status[id].senses.truesight),
        State::CanReact => cost::has_time_for(view, id, Cost::Reaction),
        State::CanTeleport => !view.status[id].denied.contains(Denied::Teleport),
        State::ImmuneTo(condition) => view.status[id].immune.contains(*condition),
        State::Me => id == scene.user,
        State::Source => scene.source == Some(id),
        State::Size(sizes) => sizes.contains(&view.size(id)),
        State::Type(_) => is_by_birth(view.keeping(id, Feature::KeepsType), state) == Some(true),
        State::Object | State::Teleports => is_by_birth(view.creature(id), state) == Some(true),
        State::Airborne => view.is_aloft(id) || (view.state.on_grid && ground::floats(view, id)),
        State::Near(squares, name) => view.ties[scene.user].holders.iter().any(|&other| {
            other != id && view.is_within(id, other, *squares) && effects::has_from(view, other, *name, scene.user)
        }),
        State::Drained => view.hp[id].changed < 0 || view.vitality[id].sapped > 0,
        State::InRunningWater => {
            view.has_feature(id, Feature::Submerged) && view.battle().is_some_and(|battle| battle.running_water)
        }
        State::Resists(kind) => effects::resists_when_dry(view, id, *kind),
        State::Headroom(bounds) => bounds.contains(&ground::headroom(view, id)),
        State::InArea(tag) => zones::is_in_the_area_of(view, scene.user, *tag, id),
        State::HasFromType(name, kind) => {
            let is_of_it = |source: Id| view.keeping(source, Feature::KeepsType).creature_type == *kind;
            effects::sources(view, id, |each| effects::is_named(view, each, *name)).flatten().any(is_of_it)
        }
        State::BrightlyLit => light::on(view, id, view.space(id)) == Light::Bright,
        State::DeadFor(bounds) => summons::rounds_dead(view, id).is_some_and(|rounds| bounds.contains(&rounds)),
        State::WithinLeash(squares) => zones::is_within_leash(view, scene, id, *squares),
        State::Hp(bounds) => bounds.contains(&view.hp[id].current),
        State::TempHp(bounds) => bounds.contains(&view.temp_hp[id].0),
        State::NearTheLast(squares) => {
            view.state.turn.followed_up.is_some_and(|last| last != id && view.is_within(last, id, *squares))
        }
        State::Within(squares) => view.is_within(scene.user, id, *squares),
        State::Holding(bounds) => bounds.contains(&(effects::count_held_by(view, id) as i32)),
        State::Swallowing(bounds) => {
            let is_inside = |&other: &Id| effects::source_of_feature(view, other, Feature::Swallowed) == Some(id);
            bounds.contains(&(view.ties[id].distinct_holders().into_iter().filter(is_inside).count() as i32))
        }
        State::Walked(bounds) => bounds.contains(&if view.is_own_turn(id) { view.budget[id].walked } else { 0 }),
        State::Wields(tag) => view.creature(id).attacks.iter().any(|&each| view.encounter[each].tags.contains(tag)),
        State::Has(name) => effects::has_named(view, id, *name) || has_trait(view, id, *name),
        State::HasFromUser(name) => effects::has_from(view, id, *name, scene.user),
        State::Inflicting(name) if id != scene.user => effects::has_from(view, scene.user, *name, id),
        State::Inflicting(name) => is_inflicting(view, id, *name),
    }
}

#[inline(always)]
fn has_trait(view: &View, id: Id, name: EffectName) -> bool {
    name.condition().is_none()
        && view.stat_block(id).trait_names & Status::bit_of(name) != 0
        && view.creature(id).traits.iter().any(|&each| view.encounter[each].name == name)
}

#[inline(never)]
fn is_inflicting(view: &View, id: Id, name: EffectName) -> bool {
    let is_on = |&other: &Id| effects::has_from(view, other, name, id);
    view.ties[id].holders.iter().any(is_on)
        || nearby::foes(view, id, nearby::SHORTLIST, 1).iter().any(is_on)
        || nearby::friends(view, id).iter().any(is_on)
}
