//! What ends lasting effects: time, repeated saves, and things that happen to their holders.

use super::{Fight, effects, rolls};
use crate::{
    combat::{
        plan::{Hooks, set_of},
        state::{Effect, Hit, Id, Test, View},
        terms::{Scene, guard, sight},
    },
    rules::{Ability, Feature, Tests},
    scenario::{Cue, Expiry, Infliction, Moment, RollFact, Save, TurnEdge},
};

/// The hooks that [`pass_edge`] answers.
pub const fn hooks_of(edge: TurnEdge) -> Hooks {
    Hooks::moment(edge.moments().0).and(Hooks::moment(edge.moments().1)).and(Hooks::FLEETING)
}

/// Counts an edge of the actor's turn off the effects that it holds and those that it has inflicted.
#[inline(always)]
pub fn pass_edge(fight: &mut Fight, edge: TurnEdge) {
    let (actor, (as_target, as_source)) = (fight.actor(), edge.moments());
    if fight.status[actor].hooks.meets(Hooks::moment(as_target)) {
        count_down(fight, actor, as_target, None);
    }
    if fight.ties[actor].hooks.meets(Hooks::moment(as_source)) {
        for holder in fight.ties[actor].distinct_holders().into_iter().rev() {
            count_down(fight, holder, as_source, Some(actor));
        }
    }
    while let Some(id) = fight.state.fleeting.pop() {
        effects::end_where(fight, id, |_, infliction| infliction.expiry == Expiry::ThisTurnEnd);
        if fight.budget[id].damage_from_swallowed.get(fight.state.serial) > 0 {
            retch(fight, id);
        }
    }
}

/// Counts a moment off a creature's effects, or only off those from a `source`.
#[inline(never)]
fn count_down(fight: &mut Fight, id: Id, now: Moment, source: Option<Id>) {
    let (serial, mut counted) = (fight.state.serial, false);
    let rounds_left = fight.encounter.max_rounds.saturating_sub(fight.state.round);
    effects::end_where(fight, id, |effect, infliction| {
        // The turn in which an effect begins is not one of its turns.
        let counts = matches!(infliction.expiry, Expiry::After(moment, _) if moment == now)
            && effect.began != serial
            && (source.is_none() || effect.source == source);
        effect.time_left -= u16::from(counts);
        // A stand-off waits only for what will end before the fight does.
        counted |= counts && effect.time_left <= rounds_left;
        counts && effect.time_left == 0
    });
    fight.work.ledger.made_progress |= counted;
}

/// Something has happened to a creature that may end its effects or bring saves against them.
/// For a roll, `scene` lets a guarded effect end only if its guard held.
#[inline(always)]
pub fn cue(fight: &mut Fight, id: Id, cue: Cue, scene: Option<&Scene>) {
    if fight.status[id].hooks.meets(Hooks::cue(cue)) {
        answer_cue(fight, id, cue, scene);
    }
}

#[inline(never)]
fn answer_cue(fight: &mut Fight, id: Id, cue: Cue, scene: Option<&Scene>) {
    let by = scene.and_then(|scene| scene.other);
    let concerns = |view: &View, effect: &Effect| match cue {
        Cue::OutOfSight => effect.source.is_some_and(|source| !sight::is_in_sight(view, id, source)),
        Cue::SideDamage => effect.source.zip(by).is_some_and(|(source, by)| view.allied(source, by)),
        Cue::OtherDamage => effect.source != by,
        _ => true,
    };
    effects::end_matching(fight, id, |view, effect, infliction| {
        let guards_held = |scene: &Scene| {
            infliction.traits.iter().all(|&each| {
                guard::allows(view, &view.encounter[each].when, &Scene { source: effect.source, ..*scene })
            })
        };
        infliction.ends_on.contains(cue) && scene.is_none_or(guards_held) && concerns(view, effect)
    });
    for effect in &effects::matching(fight, id, |view, effect, infliction| {
        infliction.repeat_save.contains(cue) && effect.saves[1] < infliction.saves_needed && concerns(view, effect)
    }) {
        if fight.effects[id].contains(effect) {
            repeat_save(fight, id, effect, &fight.encounter[effect.infliction]);
        }
    }
}

/// A creature repeats, out of turn, its saves against the effects that give it a feature.
pub fn save_again(fight: &mut Fight, id: Id, feature: Feature) {
    let has_a_save = |each: &Infliction| each.features.contains(feature) && !each.repeat_save.is_empty();
    for effect in &effects::matching(fight, id, |_, _, infliction| has_a_save(infliction)) {
        repeat_save(fight, id, effect, &fight.encounter[effect.infliction]);
    }
}

pub fn repeat_save(fight: &mut Fight, id: Id, effect: &Effect, infliction: &Infliction) {
    let Some(save) = &infliction.save else { return };
    let facts = set_of([
        (RollFact::Spell, infliction.spell.is_some()),
        (RollFact::Magical, save.tests.meets(Tests::MAGIC_SAVE)),
    ]);
    let (scene, test) =
        (Scene { facts, ..Scene::between(id, effect.source) }, Test::RepeatSave(save.ability, infliction.name));
    let passed = rolls::save(fight, &scene, test, save, effect.dc_shift, |_, _| true).passed;
    if infliction.saves_needed > 1 && !is_settled_by(fight, id, effect, passed, infliction.saves_needed) {
        return;
    }
    if passed {
        infliction.inures.into_iter().for_each(|note| effects::inflict(fight, id, note, effect.source, 0));
    } else {
        // The next stage comes first, so that Concentration is never left with nothing to hold.
        infliction.then.iter().for_each(|&next| effects::inflict(fight, id, next, effect.source, effect.dc_shift));
    }
    if passed || !infliction.then.is_empty() {
        effects::end_where(fight, id, |other, _| other.is(effect));
    }
}

/// Counts a repeated save, and returns whether there have now been enough of its kind.
fn is_settled_by(fight: &mut Fight, id: Id, effect: &Effect, passed: bool, needed: u8) -> bool {
    let held = fight.effects[id].0.iter_mut().find(|other| other.is(effect));
    held.map(|held| &mut held.saves[usize::from(!passed)]).is_some_and(|count| {
        *count += 1;
        *count >= needed
    })
}

/// The cues of damage that depend on who dealt it, or on what it left.
pub const PARTICULAR: Hooks =
    Hooks::cue(Cue::SideDamage).and(Hooks::cue(Cue::OtherDamage)).and(Hooks::cue(Cue::NoTempHp));

#[inline(never)]
fn answer_in_particular(fight: &mut Fight, hit: &Hit) {
    let scene = Scene::of_wound(hit);
    cue(fight, hit.target, Cue::SideDamage, Some(&scene));
    cue(fight, hit.target, Cue::OtherDamage, Some(&scene));
    if fight.temp_hp[hit.target].0 == 0 {
        cue(fight, hit.target, Cue::NoTempHp, None);
    }
}

/// What damage ends, for whoever took it and whoever dealt it.
#[inline(always)]
pub fn answer_damage(fight: &mut Fight, hit: &Hit) {
    cue(fight, hit.target, Cue::Damage, None);
    if fight.status[hit.target].hooks.meets(PARTICULAR) {
        answer_in_particular(fight, hit);
    }
    if let Some(by) = hit.blow.by.filter(|&by| by != hit.target && fight.status[by].hooks.meets(Hooks::cue(Cue::Harm)))
    {
        cue(fight, by, Cue::Harm, None);
        if fight.has_feature(by, Feature::Swallowed) {
            hurt_from_inside(fight, hit.target, by, hit.taken);
        }
    }
}

/// Damage from a swallowed creature is added up, to be answered as the turn ends.
#[inline(never)]
fn hurt_from_inside(fight: &mut Fight, host: Id, by: Id, taken: i32) {
    if regurgitation(fight, host, by).is_some() {
        fight.view.budget[host].damage_from_swallowed.add(fight.view.state.serial, taken);
        fight.state.fleeting.push(host);
    }
}

/// The damage and the DC that would make a host give up one that is inside it.
fn regurgitation(view: &View, host: Id, id: Id) -> Option<(i32, i32)> {
    let inside = view.effects[id].iter().filter(|effect| effect.source == Some(host));
    inside.filter_map(|effect| view.encounter[effect.infliction].regurgitate).next()
}

/// Enough damage from inside in one turn may bring up all that a host has swallowed.
#[cold]
fn retch(fight: &mut Fight, host: Id) {
    let taken = std::mem::take(&mut fight.budget[host].damage_from_swallowed).get(fight.state.serial);
    let terms = fight.ties[host].holders.iter().find_map(|&id| regurgitation(fight, host, id));
    if let Some((_, dc)) = terms.filter(|&(threshold, _)| taken >= threshold)
        && !rolls::plain_save(fight, host, Test::Save(Ability::Con), Save::plain(Ability::Con, dc, Tests::NONE))
    {
        effects::end_from(fight, host, |infliction| infliction.features.contains(Feature::Swallowed));
    }
}
