//! Triggered actions that change the very event that sets them off.

use enumset::EnumSet;

use super::{
    Act, Fight, Task, hit_points,
    rolls::{self, Roll},
    triggers::{self, Acts},
};
use crate::{
    combat::{
        plan::{Hooks, List},
        state::{Cushion, Event, Hit, Id, Test, nearby},
        terms::{Scene, attack::Mark, cost, effects, sight},
    },
    rules::{Ability, DamageType, Edge, Tests},
    scenario::{Interrupt, On, Portion, Retry, Save, Trigger},
};

/// A total that succeeds whatever is then added to the number to beat.
const PAST_PARRYING: i32 = i32::MAX / 2;

#[inline(always)]
fn waiting(fight: &Fight, trigger: Trigger, scene: &Scene, depth: u8) -> Acts {
    if fight.status[scene.user].answers(trigger) {
        triggers::waiting(fight, trigger, scene, depth, true)
    } else {
        Acts::new()
    }
}

fn interrupt_of<'a>(fight: &Fight<'a>, act: &Act) -> Option<&'a Interrupt> {
    fight.encounter[act.action].interrupt.as_ref()
}

/// Pays for an interrupt if it is wanted, and leaves the rest of its action for afterwards. Returns whether it works.
pub fn interrupts(fight: &mut Fight, act: &Act) -> bool {
    let action = &fight.encounter[act.action];
    if !(triggers::is_wanted(fight, act, 0) && triggers::sets_off(fight, act)) {
        return false;
    }
    if action.interrupt.is_some() {
        fight.note(Event::Used { who: act.actor, action: act.action, target: None });
    }
    if action.spell.is_some() && !action.granted && is_countered(fight, act) {
        return false;
    }
    let has_a_target = action.on != On::Enemy
        || !act.pinned
        || act.target.is_some_and(|target| fight.is_in_range(act.actor, target, action.farthest()));
    if (action.payload.is_some() && has_a_target) || !action.steps.is_empty() || action.teleport.is_some() {
        fight.work.push(Task::Perform(Act { is_cast: true, ..*act }));
    }
    true
}

/// What the attacker does about a miss, and then the target and its allies about a hit.
#[inline(never)]
pub fn contest(fight: &mut Fight, attack: &Act, scene: &Scene, roll: &mut Roll, mark: &mut Mark) {
    let (target, terms) = (scene.target(), *mark);
    if !terms.is_futile {
        let tests = fight.encounter[attack.action].attack.as_ref().map_or(Tests::ATTACKS, |attack| attack.tests);
        *roll = retry(fight, Trigger::Miss, scene, (Test::Attack(target), tests), *roll, &|roll| {
            terms.is_hit_by(roll.face, roll.total)
        });
    }
    let is_guarded = fight.state.hooks.meets(Hooks::trigger(Trigger::AllyAttacked));
    if !mark.is_hit_by(roll.face, roll.total) || !(is_guarded || fight.status[target].answers(Trigger::Attacked)) {
        return;
    }
    let mut acts = waiting(fight, Trigger::Attacked, &scene.reversed(target), attack.depth);
    for ally in is_guarded.then(|| triggers::guardians(fight, target)).into_iter().flatten() {
        let offered = waiting(fight, Trigger::AllyAttacked, &scene.reversed(ally), attack.depth);
        acts.extend(
            offered.into_iter().filter_map(|mut act| triggers::defends(fight, &mut act, target).then_some(act)),
        );
    }
    for act in acts.iter().filter(|_| roll.face < terms.critical_on) {
        // A die is worth rolling only with a fair chance of turning the hit.
        if let Some(Interrupt::Parry(dice)) = interrupt_of(fight, act)
            && roll.total >= mark.ac
            && dice.mean() > f64::from(roll.total - mark.ac)
            && interrupts(fight, act)
        {
            let amount = fight.work.roll(dice);
            fight.note(Event::Swayed { who: target, amount });
            mark.ac += amount;
        }
    }
    mark.is_futile = mark.is_hit_by(roll.face, roll.total)
        && acts
            .iter()
            .any(|act| matches!(interrupt_of(fight, act), Some(Interrupt::Deflect)) && interrupts(fight, act));
}

/// Whether the scene's target stops an action that takes no attack roll, by what it has or with a reaction.
pub fn blocks(fight: &mut Fight, blow: &Act, scene: &Scene) -> bool {
    let (encounter, target) = (fight.encounter, scene.target());
    let answers = |act: &Act| encounter[act.action].blocks.iter().any(|tag| encounter[blow.action].tags.contains(tag));
    effects::is_proof_against(fight, target, blow.action)
        || [true, false].into_iter().any(|interrupt| {
            let acts = triggers::waiting(fight, Trigger::Attacked, &scene.reversed(target), blow.depth, interrupt);
            acts.iter().any(|act| answers(act) && interrupts(fight, act))
        })
}

/// Lets the scene's user add to a roll that it has failed, make it again, or succeed after all.
#[inline(always)]
pub fn retry(
    fight: &mut Fight,
    trigger: Trigger,
    scene: &Scene,
    test: (Test, Tests),
    roll: Roll,
    passes: &dyn Fn(Roll) -> bool,
) -> Roll {
    if fight.status[scene.user].answers(trigger) && !passes(roll) {
        let acts = waiting(fight, trigger, scene, 0);
        try_again(fight, acts, scene.user, test, roll, passes)
    } else {
        roll
    }
}

/// Lets the allies of the scene's user do the same for a save that it has failed.
#[inline(never)]
pub fn retry_with_help(
    fight: &mut Fight,
    scene: &Scene,
    test: (Test, Tests),
    roll: Roll,
    passes: &dyn Fn(Roll) -> bool,
) -> Roll {
    let (who, mut acts) = (scene.user, Acts::new());
    for ally in nearby::listed_near(fight, who, List::Wary).into_iter().filter(|&other| fight.allied(who, other)) {
        let offered = waiting(fight, Trigger::AllyFailedSave, &Scene { user: ally, other: Some(who), ..*scene }, 0);
        acts.extend(
            offered.into_iter().filter(|act| fight.is_in_range(ally, who, fight.encounter[act.action].farthest())),
        );
    }
    try_again(fight, acts, who, test, roll, passes)
}

#[inline(never)]
fn try_again(
    fight: &mut Fight,
    acts: Acts,
    who: Id,
    (test, tests): (Test, Tests),
    mut roll: Roll,
    passes: &dyn Fn(Roll) -> bool,
) -> Roll {
    for mut act in acts {
        let action = &fight.encounter[act.action];
        act.target = Some(act.actor).filter(|_| action.on == On::User);
        let Retry { rolls, up_to, refund, favored } = action.retry;
        match interrupt_of(fight, &act) {
            _ if passes(roll) => break,
            _ if !rolls.meets(tests) || roll.face > up_to => {}
            Some(&Interrupt::TreatAs(face)) if passes(roll.showing(face)) && interrupts(fight, &act) => {
                fight.note(Event::Swayed { who, amount: i32::from(face) - i32::from(roll.face) });
                roll = roll.showing(face);
            }
            Some(Interrupt::Succeed) if interrupts(fight, &act) => {
                roll = Roll { face: roll.face.max(2), total: PAST_PARRYING, ..roll }
            }
            Some(Interrupt::Boost { dice, reroll }) => {
                let highest = roll.other.filter(|_| roll.edge == Edge::Disadvantage).unwrap_or(20);
                let best = if *reroll { roll.showing(highest) } else { roll };
                if passes(Roll { total: best.total + dice.most(), ..best }) && interrupts(fight, &act) {
                    if favored {
                        roll = rolls::reroll_with_advantage(&mut fight.work, who, test, roll);
                    } else if *reroll {
                        roll = rolls::reroll(&mut fight.work, who, test, roll);
                    }
                    let amount = fight.work.roll(dice);
                    fight.note(Event::Swayed { who, amount });
                    roll.total += amount;
                    if let Some(payer) =
                        cost::payer(fight, act.actor, act.action, action).filter(|_| refund && !passes(roll))
                    {
                        action.prices.iter().for_each(|&(pool, price)| fight.pools[payer][pool].left += price);
                    }
                }
            }
            _ => {}
        }
    }
    roll
}

/// What the target of a hit takes off it.
#[inline(never)]
pub fn cushion(fight: &mut Fight, hit: &Hit) -> Option<Cushion> {
    if hit.amounts.sum(!EnumSet::only(DamageType::True)) == 0 {
        return None;
    }
    let acts = waiting(fight, Trigger::Damaged, &Scene::of_wound(hit), hit.depth);
    let (act, serial) = (acts.into_iter().find(|act| interrupts(fight, act)), fight.state.serial);
    if act.is_some_and(|act| matches!(interrupt_of(fight, &act), Some(Interrupt::Resist))) {
        fight.budget[hit.target].resisting = (serial, hit.amounts.types());
    }
    if let Some(&Interrupt::Expose(types)) = act.and_then(|act| interrupt_of(fight, &act)) {
        return Some(Cushion::Vulnerability(types));
    }
    let (turn, resisted) = fight.budget[hit.target].resisting;
    let Some((act, Some(Interrupt::Absorb(portion)))) = act.map(|act| (act, interrupt_of(fight, &act))) else {
        return (turn == serial).then_some(Cushion::Resistance(resisted));
    };

    let cushion = match portion {
        Portion::Half => Cushion::Half,
        Portion::All => Cushion::Amount(i32::MAX),
        Portion::Roll(dice) => Cushion::Amount(fight.work.roll(dice).max(0)),
    };
    // Only a blow that is wholly absorbed can be turned back.
    let turns_back = fight.encounter.routine_damage(act.action, &|_| true) > 0.0;
    if turns_back && !matches!(cushion, Cushion::Amount(most) if most >= hit.amounts.total()) {
        fight.work.ledger.agenda.pop_if(|task| matches!(task, Task::Perform(rest) if rest.action == act.action));
    }
    Some(cushion)
}

/// Whether the target of a hit stays up instead of dropping.
#[inline(never)]
pub fn endure(fight: &mut Fight, hit: &Hit, killed_outright: bool) -> bool {
    let (who, scene) = (hit.target, Scene::of_wound(hit));
    for act in waiting(fight, Trigger::Drop, &scene, 0) {
        let (Some(Interrupt::Endure(spec)), action) = (interrupt_of(fight, &act), &fight.encounter[act.action]) else {
            continue;
        };
        let own = action.prices.first().filter(|_| !action.granted);
        let spent =
            own.map_or(0, |&(pool, _)| fight.creature(who).pools[pool.index()].size - fight.pools[who][pool].left);
        let steps = i32::from(spent) * spec.dc_step.map_or(0, |step| step.0);
        let dc = spec.dc.map(|dc| (dc.0 + steps).saturating_add(if spec.plus_damage { hit.taken } else { 0 }));
        if (killed_outright && !spec.plus_damage && !spec.always) || !interrupts(fight, &act) {
            continue;
        }
        if dc.is_none_or(|dc| {
            rolls::plain_save(fight, who, Test::Save(Ability::Con), Save::plain(Ability::Con, dc, Tests::NONE))
        }) {
            hit_points::endure(fight, who, spec.hp.0);
            return true;
        }
    }
    triggers::fire(fight, Trigger::Drop, &scene, hit.depth);
    false
}

/// Whether something keeps a creature from being killed or dropped outright. Returns the hit points that it would leave.
pub fn wards_off(fight: &mut Fight, who: Id, by: Id) -> Option<i32> {
    waiting(fight, Trigger::Drop, &Scene::between(who, Some(by)), 0).iter().find_map(|act| {
        match interrupt_of(fight, act) {
            Some(Interrupt::Endure(spec)) if spec.always && interrupts(fight, act) => Some(spec.hp.0),
            _ => None,
        }
    })
}

/// Whether the spell that is being cast fails, or an enemy stops it. One that is stopped gives its slot back.
#[inline]
pub fn is_countered(fight: &mut Fight, spell: &Act) -> bool {
    (fight.status[spell.actor].answers(Trigger::OwnSpell) && fails(fight, spell))
        || (fight.state.hooks.meets(Hooks::trigger(Trigger::EnemySpell))
            && fight.state.contested
            && is_stopped(fight, spell))
}

#[inline(never)]
fn fails(fight: &mut Fight, spell: &Act) -> bool {
    let scene = Scene::of_action(fight, spell.actor, spell.action, spell.target.unwrap_or(spell.actor));
    triggers::fire(fight, Trigger::OwnSpell, &scene, spell.depth);
    let fails = waiting(fight, Trigger::OwnSpell, &scene, spell.depth).iter().any(|act| interrupts(fight, act));
    if fails {
        fight.note(Event::Countered { who: spell.actor });
    }
    fails
}

#[inline(never)]
fn is_stopped(fight: &mut Fight, spell: &Act) -> bool {
    let (caster, action) = (spell.actor, &fight.encounter[spell.action]);
    let slot = fight.work.ledger.last_slot.filter(|_| !action.slots.is_empty());
    for enemy in nearby::listed_near(fight, caster, List::Wary) {
        if fight.allied(caster, enemy)
            || !sight::could_see(fight, enemy, caster)
            || !sight::can_affect(fight, enemy, caster)
        {
            continue;
        }
        let scene = Scene::of_action(fight, caster, spell.action, enemy).reversed(enemy);
        if action.spell != Some(0) && spell.depth == 0 {
            triggers::fire(fight, Trigger::EnemySpell, &scene, spell.depth);
        }
        for act in waiting(fight, Trigger::EnemySpell, &scene, spell.depth) {
            let Some(Interrupt::Counter(save)) = interrupt_of(fight, &act) else { continue };
            fight.state.casting = Some((spell.action, spell.depth > 0));
            if !fight.is_in_range(enemy, caster, fight.encounter[act.action].farthest()) || !interrupts(fight, &act) {
                continue;
            }
            let scene = Scene::of_action(fight, enemy, act.action, caster).reversed(caster);
            if save.is_some_and(|save| {
                rolls::save(fight, &scene, Test::Save(save.ability), &save, act.dc_shift, |_, _| true).passed
            }) {
                break;
            }
            fight.note(Event::Countered { who: caster });
            slot.into_iter().for_each(|pool| fight.pools[caster][pool].left += 1);
            return true;
        }
    }
    false
}
