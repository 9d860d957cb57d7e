//! Blows that go to another creature, and damage that two share.

use super::{Act, Fight, interrupts, placing, rolls, triggers};
use crate::{
    combat::{
        field::Space,
        plan::List,
        state::{Event, Hit, Id, Passage, Test, View, nearby},
        terms::{Scene, effects, sight},
    },
    rules::{Feature, Size},
    scenario::{Action, Diversion, Interrupt, Trigger},
};

/// Whom a strike goes to, once each creature that it is turned on has had its say.
#[inline(never)]
pub fn divert(fight: &mut Fight, blow: &Act, action: &Action, mut target: Id) -> Option<Id> {
    let mut tried = nearby::Shortlist::new();
    while !tried.contains(&target) && fight.status[target].answers(Trigger::Targeted) {
        tried.push(target);
        target = pass_on(fight, blow, action, target, &tried)?;
    }
    Some(target)
}

fn pass_on(fight: &mut Fight, blow: &Act, action: &Action, target: Id, tried: &[Id]) -> Option<Id> {
    let (attacker, encounter) = (blow.actor, fight.encounter);
    let is_harmful =
        action.attack.is_some() || (action.spell.is_some() && encounter.routine_damage(blow.action, &|_| true) > 0.0);
    if !is_harmful || action.area.is_some() || attacker == target {
        return Some(target);
    }
    let scene = Scene::of_action(fight, attacker, blow.action, target);
    triggers::fire(fight, Trigger::Targeted, &scene.reversed(target), blow.depth);
    for act in triggers::waiting(fight, Trigger::Targeted, &scene.reversed(target), blow.depth, true) {
        let Some(Interrupt::Divert(to, save)) = encounter[act.action].interrupt else { continue };
        let stand_in = (to == Diversion::Ally).then(|| stand_in(fight, target, encounter[act.action].farthest()));
        if stand_in == Some(None) || !interrupts::interrupts(fight, &act) {
            continue;
        }
        let theirs = Scene::of_action(fight, target, act.action, attacker).reversed(attacker);
        if save.is_some_and(|save| {
            rolls::save(fight, &theirs, Test::Save(save.ability), &save, act.dc_shift, |_, _| false).passed
        }) {
            continue;
        }
        let to = match to {
            Diversion::Ally => stand_in.flatten().inspect(|&ally| trade_places(fight, target, ally)),
            Diversion::Another => fight
                .ask(attacker, |policy, ask| policy.choose_targets(ask, blow.action, tried.len() + 1, Some(target)))
                .into_iter()
                .find(|other| !tried.contains(other)),
            Diversion::Attacker => Some(attacker),
            Diversion::Nobody => None,
        };
        fight.note(Event::Diverted { who: target, to });
        return to;
    }
    Some(target)
}

/// The least of a creature's Small and Medium allies within so many squares.
fn stand_in(view: &View, id: Id, squares: i32) -> Option<Id> {
    let will_do = |&ally: &Id| {
        ally != id
            && view.presence[ally].is(List::Up)
            && matches!(view.size(ally), Size::Small | Size::Medium)
            && view.is_in_range(id, ally, squares)
            && sight::can_affect(view, id, ally)
            && view.form[ally].threat <= view.form[id].threat
    };
    nearby::friends(view, id)
        .into_iter()
        .filter(will_do)
        .min_by(|&a, &b| view.form[a].threat.total_cmp(&view.form[b].threat))
}

fn trade_places(fight: &mut Fight, id: Id, other: Id) {
    if fight.state.on_grid {
        let (mine, theirs) = (fight.space(id), fight.space(other));
        placing::lift(fight, id);
        placing::relocate(fight, other, Space { span: theirs.span, ..mine }, Passage::Dragged);
        placing::relocate(fight, id, Space { span: mine.span, ..theirs }, Passage::Walked);
    }
}

/// Those who are bound to the target of a hit take the same damage. What they take goes no further.
#[inline(never)]
pub fn share(fight: &mut Fight, hit: &Hit) {
    let (id, mut others) = (hit.target, fight.ties[hit.target].distinct_holders());
    others.retain(|&mut holder| effects::source_of_feature(fight, holder, Feature::BearsDamage) == Some(id));
    others.extend(effects::source_of_feature(fight, id, Feature::SharesDamage));
    for other in others {
        if hit.depth < triggers::DEEPEST && other != id && fight.presence[other].in_play {
            fight.work.deal(Hit { depth: triggers::DEEPEST, ..Hit::new(hit.slot, other, hit.amounts, hit.blow) });
        }
    }
}
