//! When creatures spend their action on the wounded, the sleeping, or breaking free.

use smallvec::SmallVec;

use super::{
    context::{Context, Rated},
    footwork, neighbours, options, paths,
    score::{self, weights},
};
use crate::{
    combat::{
        choice::Choice,
        plan::List,
        state::{
            Aid, Effect, Id, View,
            nearby::{self, SHORTLIST},
        },
        terms::{aid, cost, effects, movement::feet_left, sight, targeting},
    },
    rules::{Ability, Condition, Feature},
    scenario::{ActionId, Cost, Cue, FEET, FirstAid, On, Tactics},
};

/// Someone who needs first aid, and how likely it is to die without.
#[derive(Clone, Copy)]
struct Patient {
    id: Id,
    aid: Aid,
    peril: f32,
}

/// The ailing of the actor's side who are in at least so much peril, the worst off first.
#[inline(never)]
fn patients(view: &View, actor: Id, least_peril: f32) -> SmallVec<[Patient; SHORTLIST / 2]> {
    let mut patients = SmallVec::<[Patient; SHORTLIST / 2]>::new();
    for &id in &nearby::ailing_friends(view, actor) {
        let peril = score::peril(view, id);
        if peril >= least_peril
            && let Some(aid) = aid::needed(view, id)
            && sight::can_affect(view, actor, id)
        {
            patients.push(Patient { id, aid, peril });
        }
    }
    if patients.len() > 1 {
        patients.sort_by(|a, b| b.peril.total_cmp(&a.peril));
    }
    patients
}

#[inline(always)]
fn has_patients(cx: &Context) -> bool {
    !cx.view.side_index(cx.actor).lists[List::Ailing].is_empty() && !cx.view.form[cx.actor].is_object
}

/// A beast does not think of first aid in the middle of a fight.
#[inline(always)]
fn thinks_of_aid(cx: &Context) -> bool {
    cx.side.first_aid == FirstAid::Wise && has_patients(cx) && thinks_of_others(cx)
}

/// Nor does it think of waking a friend, or of cutting one loose.
#[inline(always)]
fn thinks_of_rousing(cx: &Context) -> bool {
    !cx.view.side_index(cx.actor).lists[List::Stuck].is_empty() && thinks_of_others(cx)
}

#[inline(always)]
fn thinks_of_others(cx: &Context) -> bool {
    cx.view.creature(cx.actor).modifiers[Ability::Int] >= weights::WITS || !score::is_an_extra(cx.view, cx.actor)
}

/// First aid that comes before anything else, and all care after the decision.
#[inline(always)]
pub fn before_all_else(cx: &mut Context) -> Option<Choice> {
    let is_urgent = cx.side.first_aid == FirstAid::Always
        || (!cx.plays_best()
            && thinks_of_aid(cx)
            && (cx.side.tactics != Tactics::Instinct || !score::is_an_extra(cx.view, cx.actor)));
    ((is_urgent || cx.view.state.verdict.is_some()) && has_patients(cx)).then(|| tend(cx))?
}

#[inline(never)]
fn tend(cx: &mut Context) -> Option<Choice> {
    let (view, actor, rule, is_over) = (cx.view, cx.actor, cx.side.first_aid, cx.view.state.verdict.is_some());
    let helps_anyone = is_over || rule == FirstAid::Always;
    let patients = patients(view, actor, if helps_anyone { 0.0 } else { weights::GRAVE_PERIL });
    if is_over
        && rule != FirstAid::Always
        && let Some(healing) = heal_after_the_fight(cx, &patients)
    {
        return Some(healing);
    }
    let is_due = |patient: &&Patient| {
        rule != FirstAid::Never
            && (helps_anyone || aid::chance_of_first_aid(view, actor, patient.id, patient.aid) > 0.0)
    };
    if cost::has_time_for(view, actor, Cost::Action)
        && let Some(help) = patients.iter().filter(is_due).find_map(|patient| go_to_aid(cx, patient.id, patient.aid))
    {
        return Some(help);
    }
    if is_over
        && rule == FirstAid::Always
        && let Some(healing) = heal_after_the_fight(cx, &patients)
    {
        return Some(healing);
    }
    let worst =
        patients.iter().find(is_due).filter(|_| is_over && view.state.on_grid && !view.budget[actor].action_spent)?;
    (!std::mem::replace(&mut cx.notes.is_settled, true)).then(|| footwork::head_for(cx, &[worst.id], 1))?
}

/// Sets out to help, if the actor can get there this turn.
fn go_to_aid(cx: &mut Context, patient: Id, help: Aid) -> Option<Choice> {
    let (view, actor) = (cx.view, cx.actor);
    if cx.notes.unreachable.contains(&patient) {
        return None;
    }
    let squares = if view.has_feature(actor, Feature::OneThing) { 0 } else { feet_left(view, actor) / FEET };
    // `wise` aid braves an opportunity attack only for a hero, and only while not Bloodied.
    let is_wary =
        cx.side.first_aid == FirstAid::Wise && (view.hp[actor].is_bloodied() || score::is_an_extra(view, patient));
    if view.is_in_range(actor, patient, 1)
        || (view.is_within(actor, patient, squares + 1)
            && paths::find(cx, patient, 1, squares)
            && !(is_wary && paths::provokes(cx)))
    {
        return Some(Choice::Aid(patient, help));
    }
    cx.path.clear();
    None
}

/// After the decision, healing goes to the dying, and to the Bleeding unless first aid will do.
fn heal_after_the_fight(cx: &mut Context, patients: &[Patient]) -> Option<Choice> {
    let (view, actor, book) = (cx.view, cx.actor, cx.book);
    let mends =
        |&id: &ActionId| book[id].mends && view.encounter[id].on != On::Enemy && options::is_open(view, actor, id);
    let mut remedies: SmallVec<[ActionId; 16]> = options::all(view, actor).filter(mends).collect();
    remedies.sort_by(|&a, &b| book[a].price.total_cmp(&book[b].price));
    for &Patient { id: patient, peril, .. } in patients {
        let can_wait = peril < weights::SLIGHT_PERIL && cx.side.first_aid != FirstAid::Never;
        for &id in &remedies {
            let (action, heals) =
                (&view.encounter[id], book[id].healing > 0.0 && effects::can_regain_hp(view, patient));
            let helps = if view.life(patient).is_up() {
                (heals && action.magical && view.encounter.rules.healing_ends_bleeding) || book[id].stanches
            } else {
                heals || !view.has(patient, Condition::Bleeding)
            };
            let within = action.farthest().max(action.area.map_or(0, |area| area.size));
            let is_near = view.is_in_range(actor, patient, within)
                || (!cx.notes.unreachable.contains(&patient)
                    && view.is_within(actor, patient, within + options::squares_before(cx, action.cost)));
            if helps
                && (action.on == On::Ally || patient == actor)
                && is_near
                && !(can_wait && action.is_limited())
                && targeting::may_target(view, actor, id, action, patient)
                && let Some(chosen) = options::commit(cx, &Rated::new(id, patient, 0.0, within))
            {
                return Some(Choice::Use(chosen));
            }
        }
    }
    None
}

/// First aid, rousing a friend or breaking free, if that is worth more than `to_beat`.
#[inline(always)]
pub fn better_than(cx: &mut Context, to_beat: f32) -> Option<Choice> {
    let help = if thinks_of_rousing(cx) || thinks_of_aid(cx) { best_help(cx, to_beat) } else { None };
    struggle(cx, help.map_or(to_beat, |(value, ..)| value))
        .or_else(|| help.and_then(|(_, patient, aid)| go_to_aid(cx, patient, aid)))
}

#[inline(never)]
fn best_help(cx: &mut Context, to_beat: f32) -> Option<(f32, Id, Aid)> {
    let (view, actor, mut best) = (cx.view, cx.actor, None);
    let mut least = if to_beat > 0.0 { to_beat } else { weights::A_DELAY * (view.form[actor].threat - 1.0) };
    let reach = 1 + feet_left(view, actor) / FEET;
    let is_open =
        |cx: &Context, patient: Id| view.is_within(actor, patient, reach) && !cx.notes.unreachable.contains(&patient);
    if thinks_of_aid(cx) {
        for &Patient { id, aid, peril } in
            patients(view, actor, weights::GRAVE_PERIL).iter().filter(|patient| is_open(cx, patient.id))
        {
            let saved = peril * score::worth_of_a_life(view, id)
                + score::blood_to_lose(view, id).min(view.hp[id].current as f32);
            if saved > least
                && let value = aid::chance_of_first_aid(view, actor, id, aid) * saved
                && value > least
            {
                (least, best) = (value, Some((value, id, aid)));
            }
        }
    }
    if !thinks_of_rousing(cx) {
        return best;
    }
    for index in 0..neighbours::friends(cx).len() {
        let id = cx.scratch.friends[index].id;
        if effects::has_cue(view, id, Cue::Help) && id != actor && view.hp[id].current > 0 && is_open(cx, id) {
            let worth = |effect| {
                aid::way_to_help(view, actor, id, effect)
                    .map_or(0.0, |(_, chance)| chance * value_of_losing(cx, id, effect))
            };
            let value: f32 = view.effects[id].iter().map(worth).sum();
            if value > least {
                (least, best) = (value, Some((value, id, Aid::Rouse)));
            }
        }
    }
    best
}

/// An action that has found no other use goes to the dying, however slight their danger.
pub fn stabilize_if_idle(cx: &mut Context) -> Option<Choice> {
    let patients = thinks_of_aid(cx).then(|| patients(cx.view, cx.actor, 0.0))?;
    patients
        .iter()
        .filter(|patient| patient.aid == Aid::Stabilize)
        .find_map(|patient| go_to_aid(cx, patient.id, patient.aid))
}

fn value_of_losing(cx: &Context, holder: Id, effect: &Effect) -> f32 {
    score::value_of_ending(cx.view, cx.book, holder, |other, _| other.infliction == effect.infliction)
}

/// The way out of one of the actor's own effects that is worth most, if that is more than `to_beat`.
#[inline(always)]
pub fn struggle(cx: &Context, to_beat: f32) -> Option<Choice> {
    let (view, actor, mut best) = (cx.view, cx.actor, (to_beat, None));
    for (place, effect) in
        (0..).zip(view.effects[actor].iter()).filter(|(_, effect)| cx.book[effect.infliction].can_be_escaped)
    {
        if let Some((_, chance)) = aid::way_out(view, actor, actor, effect)
            && let value = chance * value_of_losing(cx, actor, effect).max(0.01)
            && value > best.0
        {
            best = (value, Some(Choice::Struggle(place)));
        }
    }
    best.1
}
