//! What a payload does besides damage.

use super::{
    Act, Fight, Task, compulsion, delivery, dispel, durations, dying, effects, fleeing, hit_points, interrupts,
    movement, rolls, summoning, triggers,
};
use crate::{
    combat::{
        choice::{Routine, Use},
        state::{Blow, Cause, Event, Id, Life, nearby},
        terms::{self, Scene, teleport::Teleport},
    },
    dice::Dice,
    rules::{Feature, Skill, ability_modifier},
    scenario::{Consequence, Cue, Infliction, InflictionId, Payload, PayloadId, Step},
};

pub fn apply(fight: &mut Fight, act: &Act, payload: PayloadId) {
    let target = act.target.unwrap_or(act.actor);
    let was_up = fight.hp[target].current > 0;
    let payload = &fight.encounter[payload];
    for result in &payload.results {
        apply_one(fight, act, target, payload, result);
    }
    effects::settle_cowering(fight, target);
    if was_up && fight.hp[target].current == 0 {
        triggers::answer_drop(
            fight,
            &Scene::of_action(fight, act.actor, act.action, target).reversed(target),
            act.depth,
        );
    }
}

#[inline(always)]
fn apply_one<'a>(fight: &mut Fight<'a>, act: &Act, target: Id, payload: &Payload, result: &'a Consequence) {
    let (user, action, life) = (act.actor, &fight.encounter[act.action], fight.life(target));
    let blow = Blow { by: Some(user), cause: Cause::Action(act.action) };
    let has_its_pools = |fight: &Fight| action.owner == Some(fight.form[user].creature);
    match result {
        Consequence::Revive(dice, dc) if life.is_dead() => {
            if dc.is_none_or(|dc| rolls::check(fight, user, Skill::Medicine, dc, fight.vitality[target].soul_wound)) {
                let hp = fight.work.roll(dice);
                dying::revive(fight, target, hp);
            }
        }
        Consequence::Restore(pool, amount) if has_its_pools(fight) => {
            let size = fight.creature(user).pools[pool.index()].size;
            fight.pools[user][*pool].left = fight.pools[user][*pool].left.saturating_add_signed(*amount).min(size);
        }
        Consequence::RecoverSlots(levels, slots) if has_its_pools(fight) => {
            let mut levels = *levels;
            for &(pool, level) in slots {
                let count =
                    (fight.creature(user).pools[pool.index()].size - fight.pools[user][pool].left).min(levels / level);
                fight.pools[user][pool].left += count;
                levels -= count * level;
            }
        }
        Consequence::FollowUp(step) => follow_up(fight, act, target, step),
        Consequence::Summon(summons) => summoning::summon(fight, act, target, summons),
        Consequence::Leap(squares, most) => leap(fight, act, target, *squares, *most),
        Consequence::Burst(squares, each) => burst(fight, act, target, *squares, *each),
        _ if life.is_dead() => {}
        Consequence::Inflict(what) => {
            // What a granted action inflicts lasts by the Concentration of whoever granted it, and serves that one.
            let Infliction { concentration, features, .. } = fight.encounter[*what];
            let source = act.source.filter(|_| concentration || features.contains(Feature::Controlled)).unwrap_or(user);
            effects::inflict(fight, target, *what, Some(source), act.dc_shift);
        }
        Consequence::ChangeMaxHp(dice) => {
            let change = fight.work.roll(dice);
            fight.vitality[target].last_blow.get_or_insert(blow);
            hit_points::change_maximum(fight, target, change);
        }
        Consequence::LoseHp(dice) if life == Life::Up => {
            let amount = fight.work.roll(dice);
            hit_points::lose(fight, target, amount, Blow { by: act.source.or(blow.by), ..blow });
        }
        Consequence::Heal(dice) => {
            let amount =
                if fight.has_feature(target, Feature::MaximumHealing) { dice.most() } else { fight.work.roll(dice) };
            let (amount, before) =
                (terms::effects::healing_within(fight, target, payload, amount), fight.hp[target].current);
            hit_points::heal(fight, target, amount, action.magical);
            if action.spell.is_some() && fight.hp[target].current > before {
                durations::cue(fight, target, Cue::SpellHealing, None);
            }
            if !fight.ties[target].holders.is_empty() && action.casting.is_some_and(|spell| spell.level > 0) {
                let regained = fight.hp[target].current - before;
                summoning::share_healing(fight, target, regained);
            }
        }
        Consequence::HealFrom(pool) if has_its_pools(fight) && terms::effects::can_regain_hp(fight, target) => {
            let amount = fight.hp[target].missing().max(1).min(fight.pools[user][*pool].left.into());
            fight.pools[user][*pool].left -= amount as u16;
            hit_points::heal(fight, target, amount, action.magical);
        }
        Consequence::TempHp(dice, replace) => {
            let offered = fight.work.roll(dice);
            hit_points::offer_temporary(fight, target, offered, *replace);
        }
        Consequence::Cure(name) => effects::cure(fight, target, *name),
        Consequence::Dispel(spec) => dispel::dispel(fight, user, target, *spec),
        Consequence::Distract => effects::break_concentration(fight, target),
        Consequence::Shove(squares) => movement::shove(fight, target, user, *squares),
        Consequence::Teleport(squares) => {
            movement::teleport(fight, Teleport::new(action, user, target, *squares), None)
        }
        Consequence::Kill => {
            if interrupts::wards_off(fight, target, user).is_none() {
                dying::kill(fight, target, blow);
            }
        }
        Consequence::Drop if life == Life::Up => match interrupts::wards_off(fight, target, user) {
            Some(hp) => hit_points::endure(fight, target, hp),
            None => dying::drop_to_zero(fight, target, blow, 0),
        },
        Consequence::Stabilize => dying::stabilize(fight, target),
        Consequence::SapStrength(dice, weakness) => sap_strength(fight, target, dice, *weakness, blow),
        Consequence::Renew => renew(fight, target),
        Consequence::Rout => compulsion::rout(fight, target, user),
        Consequence::Expel if fight.presence[target].in_play => fleeing::depart(fight, target),
        Consequence::Revive(..)
        | Consequence::Restore(..)
        | Consequence::RecoverSlots(..)
        | Consequence::LoseHp(_)
        | Consequence::HealFrom(_)
        | Consequence::Expel
        | Consequence::Drop => {}
    }
}

/// The user takes another action, against the same target if it can.
fn follow_up<'a>(fight: &mut Fight<'a>, act: &Act, target: Id, step: &'a Step) {
    fight.state.next_choice();
    fight.state.turn.followed_up = Some(target);
    let is_there = fight.presence[target].in_play && fight.hp[target].current > 0 && target != act.actor;
    let chosen = is_there.then_some(Some(target)).into_iter().chain([None]).find_map(|target| {
        fight.ask(act.actor, |policy, ask| {
            policy.choose_part(ask, Routine { step, target, is_pinned: true, is_repeat: false })
        })
    });
    if let Some(Use { action, target }) = chosen {
        movement::set_out(fight, act.actor, target);
        fight.work.push(Task::Take(Act {
            action,
            target,
            part: true,
            pinned: false,
            single: false,
            is_cast: false,
            ..*act
        }));
    }
}

/// The action goes on to the best target near the last that it has not struck this turn.
fn leap(fight: &mut Fight, act: &Act, last: Id, squares: i32, most: u16) {
    let (user, action) = (act.actor, act.action);
    fight.state.struck.push((user, action, last));
    let leaps = fight.state.struck.iter().filter(|&&(by, with, _)| (by, with) == (user, action)).count();
    let ranked = fight.ask(user, |policy, ask| policy.choose_targets(ask, action, nearby::SHORTLIST, None));
    let is_open =
        |&other: &Id| fight.is_within(last, other, squares) && !fight.state.struck.contains(&(user, action, other));
    if let Some(next) = ranked.into_iter().find(is_open).filter(|_| leaps <= most.into()) {
        fight.note(Event::Repeated { who: user, action, target: next });
        fight.work.push(Task::Strike(Act { target: Some(next), pinned: true, ..*act }, 1));
    }
}

#[inline(never)]
fn burst(fight: &mut Fight, act: &Act, middle: Id, squares: i32, payload: PayloadId) {
    let (others, mut shared_roll) = (terms::splash::around(fight, act.actor, act.action, middle, squares), None);
    let caught = fight.presence[middle].in_play.then_some(middle).into_iter().chain(others);
    fight.in_order(|fight| {
        for id in caught {
            delivery::rider_on(fight, &Act { target: Some(id), ..*act }, payload, id, Some(&mut shared_roll));
        }
    });
}

fn sap_strength(fight: &mut Fight, id: Id, dice: &Dice, weakness: InflictionId, blow: Blow) {
    let (lost, score) = (fight.work.roll(dice).max(0), fight.creature(id).strength);
    let before = score - i32::from(fight.vitality[id].sapped);
    fight.vitality[id].sapped = (score - before + lost).min(u8::MAX.into()) as u8;
    if lost >= before {
        return dying::kill(fight, id, blow);
    }
    (ability_modifier(before - lost)..ability_modifier(before))
        .for_each(|_| effects::inflict(fight, id, weakness, None, 0));
}

fn renew(fight: &mut Fight, id: Id) {
    hit_points::change_maximum(fight, id, (-fight.hp[id].changed).max(0));
    if std::mem::take(&mut fight.vitality[id].sapped) > 0 {
        effects::end_where(fight, id, |_, infliction| infliction.is_weakness);
    }
}
