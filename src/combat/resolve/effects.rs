//! How lasting effects begin and end.

use smallvec::SmallVec;

use super::{Fight, levels, shifting, status, summoning, triggers, zones};
use crate::{
    combat::{
        plan::Hooks,
        state::{Effect, Event, Id, View},
        terms::effects as terms,
    },
    rules::{Condition, Feature},
    scenario::{Cue, EffectName, Expiry, Infliction, InflictionId, Moment, Trigger},
};

/// The most copies of one effect that a creature holds; in a crowd, the oldest makes way.
const MOST_COPIES: usize = 8;

/// The hooks of an effect that wait for its source's turn.
const ON_THE_SOURCE: Hooks = Hooks::moment(Moment::SourceTurnStart)
    .and(Hooks::moment(Moment::SourceTurnEnd))
    .and(Hooks::trigger(Trigger::SourceTurnStart))
    .and(Hooks::trigger(Trigger::SourceTurnEnd))
    .and(Hooks::SHARING);

/// Gives a creature a condition for the rest of the fight, unless it is immune.
pub fn give(fight: &mut Fight, id: Id, condition: Condition) {
    match condition {
        Condition::Exhaustion => levels::tire(fight, id, 1),
        Condition::Intoxicated => levels::intoxicate(fight, id, 1),
        _ => inflict(fight, id, condition.into(), None, 0),
    }
}

/// Whether a creature is in a state to be the source of an effect.
#[inline]
pub fn can_keep_up(view: &View, source: Id, infliction: &Infliction) -> bool {
    view.is_able(source)
        || !(infliction.concentration || infliction.holds_on() || infliction.ends_on.contains(Cue::SourceDown))
}

/// Begins an effect. The same one from the same source starts over instead.
pub fn inflict(fight: &mut Fight, id: Id, what: InflictionId, source: Option<Id>, dc_shift: i16) {
    let infliction = &fight.encounter[what];
    if fight.life(id).is_dead() || source.is_some_and(|source| !can_keep_up(fight, source, infliction)) {
        return;
    }
    if let Some(next) = infliction.next_stack.filter(|_| terms::has_effect(fight, id, infliction.name)) {
        return inflict(fight, id, next, source, dc_shift);
    }
    if terms::is_immune_to(fight, id, infliction, source) {
        return fight.note(Event::Unaffected { who: id, effect: infliction.name });
    }
    match infliction.main.and_then(EffectName::condition) {
        Some(Condition::Exhaustion) => return levels::tire(fight, id, infliction.levels),
        Some(Condition::Intoxicated) => return levels::intoxicate(fight, id, infliction.levels),
        Some(Condition::Bleeding) => levels::add_stacks(fight, id, infliction.levels.into(), source),
        _ => {}
    }
    let time_left = if let Expiry::After(_, count) | Expiry::Hours(count) = infliction.expiry { count } else { 0 };
    let effect = Effect {
        infliction: what,
        source,
        dc_shift,
        time_left,
        charges: infliction.charges,
        wear: 0,
        saves: [0; 2],
        began: fight.state.serial,
    };
    if infliction.expiry == Expiry::ThisTurnEnd {
        fight.state.fleeting.push(id);
    }
    if !infliction.forms.is_empty() {
        // The latest form is the one that counts.
        fight.effects[id].iter().position(|old| old.is(&effect)).into_iter().for_each(|old| _ = remove(fight, id, old));
        shifting::begin_form(fight, id, infliction);
    }
    if let Some(old) = fight.effects[id].0.iter_mut().find(|old| old.is(&effect)) {
        *old = Effect { wear: old.wear, ..effect };
        return;
    }
    if let Some((source, most)) = source.zip(infliction.most_holders) {
        let_one_go(fight, source, what, most);
    }
    if fight.effects[id].len() >= MOST_COPIES {
        make_way(fight, id, what);
    }
    if fight.work.events.recording && !infliction.hidden && !terms::has_named(fight, id, infliction.name) {
        fight.note(Event::Gained { who: id, effect: infliction.name });
    }
    fight.effects[id].0.push(effect);
    if let Some(source) = source.filter(|_| infliction.tied) {
        let (hooks, ties) = (fight.view.plan.sum_of_effect(what).status.hooks, &mut fight.view.ties[source]);
        ties.holders.push(id);
        ties.concentrating += u32::from(infliction.concentration);
        ties.hooks |= hooks.only(ON_THE_SOURCE);
    }
    status::refresh(fight, id);
}

/// If a source keeps an effect on the `most` that it can, it lets go of one of the fallen, or else of the earliest.
#[cold]
fn let_one_go(fight: &mut Fight, source: Id, what: InflictionId, most: u16) {
    let is_one = |effect: &Effect| (effect.source, effect.infliction) == (Some(source), what);
    let since = |id: Id| {
        let held = fight.effects[id].iter().find(|effect| is_one(effect));
        held.map(|effect| (fight.life(id).is_up(), effect.began, id))
    };
    let holders: SmallVec<[_; 4]> = fight.ties[source].distinct_holders().into_iter().filter_map(since).collect();
    if let Some(&(.., id)) = holders.iter().min().filter(|_| holders.len() >= most.into()) {
        end_where(fight, id, |effect, _| is_one(effect));
    }
}

fn make_way(fight: &mut Fight, id: Id, what: InflictionId) {
    let mut copies = fight.effects[id].iter().enumerate().filter(|(_, old)| old.infliction == what);
    if let Some((oldest, _)) = copies.next().filter(|_| copies.count() + 1 >= MOST_COPIES) {
        remove(fight, id, oldest);
    }
}

/// Ends a condition or named effect, and every effect that brings it. Of one that comes in levels, it takes one.
pub fn cure(fight: &mut Fight, id: Id, name: EffectName) {
    match name.condition() {
        Some(Condition::Exhaustion) => levels::recover_from_exhaustion(fight, id, 1),
        Some(Condition::Intoxicated) => levels::sober_up(fight, id, 1),
        Some(Condition::Bleeding) => levels::stop_bleeding(fight, id),
        _ => end_matching(fight, id, |view, _, infliction| terms::is_named(view, infliction, name)),
    }
}

/// Cowering ends the moment its holder is not Frightened.
#[inline]
pub fn settle_cowering(fight: &mut Fight, id: Id) {
    if fight.has(id, Condition::Cowering) && !fight.has(id, Condition::Frightened) {
        cure(fight, id, Condition::Cowering.into());
    }
}

/// Ends each of a creature's effects that `ends` picks. It may change those that it leaves.
#[inline(always)]
pub fn end_where<'a>(fight: &mut Fight<'a>, id: Id, mut ends: impl FnMut(&mut Effect, &'a Infliction) -> bool) {
    let (encounter, mut ended) = (fight.encounter, SmallVec::<[InflictionId; 4]>::new());
    for index in (0..fight.effects[id].len()).rev() {
        let effect = &mut fight.effects[id].0[index];
        if ends(effect, &encounter[effect.infliction]) {
            ended.push(remove(fight, id, index));
        }
    }
    if !ended.is_empty() {
        close(fight, id, &ended);
    }
}

/// The same, after a look at the whole fight.
#[inline]
pub fn end_matching(fight: &mut Fight, id: Id, ends: impl Fn(&View, &Effect, &Infliction) -> bool) {
    let picked = matching(fight, id, ends);
    if !picked.is_empty() {
        end_where(fight, id, |effect, _| picked.iter().any(|other| other.is(effect)));
    }
}

#[inline(always)]
pub fn matching(view: &View, id: Id, keep: impl Fn(&View, &Effect, &Infliction) -> bool) -> SmallVec<[Effect; 2]> {
    let mut kept = SmallVec::new();
    for effect in view.effects[id].iter() {
        if keep(view, effect, &view.encounter[effect.infliction]) {
            kept.push(*effect);
        }
    }
    kept
}

#[inline(never)]
fn close(fight: &mut Fight, id: Id, ended: &[InflictionId]) {
    let encounter = fight.encounter;
    status::refresh(fight, id);
    for (index, &what) in ended.iter().enumerate() {
        let infliction = &encounter[what];
        let is_news =
            || !infliction.hidden && ended[..index].iter().all(|&other| encounter[other].name != infliction.name);
        if fight.work.events.recording && is_news() && !terms::has_named(fight, id, infliction.name) {
            fight.note(Event::Lost { who: id, effect: infliction.name });
        }
        if fight.plan.sum_of_effect(what).status.answers(Trigger::EffectEnd) && fight.presence[id].in_play {
            triggers::answer_end_of(fight, id, infliction);
        }
        if infliction.features.contains(Feature::Swallowed) && fight.presence[id].in_play {
            give(fight, id, Condition::Prone);
        }
        if infliction.lends_hp {
            shifting::take_back_hit_points(fight, id);
        }
        if infliction.features.contains(Feature::Summoned) {
            summoning::vanish(fight, id);
        }
    }
}

#[inline(never)]
fn remove(fight: &mut Fight, id: Id, index: usize) -> InflictionId {
    let effects = &mut fight.effects[id].0;
    let effect = if index + 1 == effects.len() { effects.swap_remove(index) } else { effects.remove(index) };
    let infliction = &fight.encounter[effect.infliction];
    if let Some(source) = effect.source.filter(|_| infliction.tied) {
        let ties = &mut fight.ties[source];
        ties.concentrating -= u32::from(infliction.concentration);
        if let Some(place) = ties.holders.iter().rposition(|&holder| holder == id) {
            ties.holders.swap_remove(place);
        }
        ties.hooks = ties.hooks.when(!ties.holders.is_empty());
    }
    effect.infliction
}

/// The dead keep no effects.
#[inline]
pub fn shed(fight: &mut Fight, id: Id) {
    (0..fight.effects[id].len()).rev().for_each(|index| _ = remove(fight, id, index));
}

/// Ends each effect from `source`, on anyone, that `ends` picks.
pub fn end_from(fight: &mut Fight, source: Id, ends: impl Fn(&Infliction) -> bool) {
    for holder in fight.ties[source].distinct_holders().into_iter().rev() {
        end_where(fight, holder, |effect, infliction| effect.source == Some(source) && ends(infliction));
    }
}

pub fn break_concentration(fight: &mut Fight, id: Id) {
    let encounter = fight.encounter;
    zones::end_where(fight, id, |zone| encounter[zone.action].concentration);
    if fight.ties[id].concentrating > 0 {
        end_from(fight, id, |infliction| infliction.concentration);
    }
}

/// A creature that is Incapacitated, dead or gone stops concentrating and lets go.
#[inline]
pub fn let_go(fight: &mut Fight, id: Id) {
    if fight.ties[id].is_bound() {
        break_concentration(fight, id);
        let (is_out, is_dead) = (!fight.life(id).is_up() || fight.vitality[id].fled, fight.life(id).is_dead());
        if is_dead {
            bequeath(fight, id);
        }
        end_from(fight, id, |infliction| {
            infliction.ends_on.contains(Cue::SourceDown)
                || (is_out && infliction.holds_on())
                || (is_dead && infliction.ends_on.contains(Cue::SourceDead))
        });
    }
}

/// Gives those who have effects from a creature what its death leaves them.
#[cold]
fn bequeath(fight: &mut Fight, source: Id) {
    let encounter = fight.encounter;
    for holder in fight.ties[source].distinct_holders() {
        for effect in matching(fight, holder, |_, effect, _| effect.source == Some(source)) {
            encounter[effect.infliction].on_source_death.iter().for_each(|&next| inflict(fight, holder, next, None, 0));
        }
    }
}
