//! Triggered actions that change the very event that sets them off.

use super::{Act, Task};
use crate::{
    combat::{Event, Fight, Hit, Id, Test, d20::Roll, damage::Cushion, guard::Scene, ranks::List},
    rules::{Ability, DamageType, Edge, Tests},
    scenario::{ActionId, Interrupt, On, Portion, Trigger},
};

/// A total that succeeds whatever is then added to the number to beat.
const PAST_PARRYING: i32 = i32::MAX / 2;

impl<'a> Fight<'a> {
    fn interrupt_of(&self, act: &Act) -> Option<&'a Interrupt> {
        self.encounter[act.action].interrupt.as_ref()
    }

    /// Pays for an interrupt, and leaves the rest of its action for afterwards.
    fn interrupts(&mut self, act: &Act) -> bool {
        let (goes, action) = (self.sets_off(act), &self.encounter[act.action]);
        if goes {
            if action.interrupt.is_some() {
                self.note(Event::Used { who: act.actor, action: act.action, target: None });
            }
            let has_a_target = action.on != On::Enemy
                || !act.pinned
                || act.target.is_some_and(|target| self.is_within_range(act.actor, target, action.farthest()));
            if (action.payload.is_some() && has_a_target) || !action.steps.is_empty() || action.teleport.is_some() {
                self.state.agenda.push(Task::Perform(*act));
            }
        }
        goes
    }

    /// What the target and its allies add to its AC against an attack that hits by `margin`.
    #[inline(never)]
    pub(super) fn parry(&mut self, attack: &Act, target: Id, scene: &Scene, margin: i32) -> i32 {
        let mut acts = self.waiting_for(target, Trigger::Attacked, &scene.reversed(target), attack.depth, true);
        for ally in self.guardians(target) {
            let offered = self.waiting_for(
                ally,
                Trigger::AllyAttacked,
                &Scene { user: ally, other: Some(attack.actor), ..*scene },
                attack.depth,
                true,
            );
            acts.extend(offered.into_iter().filter_map(|act| self.in_defense_of(act, target)));
        }
        let mut added = 0;
        for act in acts {
            let Some(Interrupt::Parry(dice)) = self.interrupt_of(&act) else { continue };
            // A die is worth rolling only with a fair chance of turning the hit.
            if added <= margin && dice.mean() > f64::from(margin - added) && self.interrupts(&act) {
                let amount = self.roll(dice);
                self.note(Event::Swayed { who: target, amount });
                added += amount;
            }
        }
        added
    }

    /// Whether the target turns a hit aside, whatever was rolled.
    pub(super) fn deflects(&mut self, attack: &Act, target: Id, scene: &Scene) -> bool {
        let acts = self.waiting_for(target, Trigger::Attacked, &scene.reversed(target), attack.depth, true);
        acts.iter().any(|act| matches!(self.interrupt_of(act), Some(Interrupt::Deflect)) && self.interrupts(act))
    }

    pub(in crate::combat) fn is_proof_against(&self, id: Id, action: ActionId) -> bool {
        let mut is_proof = false;
        if self.plan.appraisal[action].can_be_blocked {
            self.all_traits(id, |each, _| {
                is_proof |= each.proof_against.iter().any(|tag| self.encounter[action].tags.contains(tag))
            });
        }
        is_proof
    }

    /// Whether the target stops an action that takes no attack roll, by what it has or with a reaction.
    pub(super) fn blocks(&mut self, blow: &Act, target: Id, scene: &Scene) -> bool {
        let encounter = self.encounter;
        let answers =
            |act: &Act| encounter[act.action].blocks.iter().any(|tag| encounter[blow.action].tags.contains(tag));
        self.plan.appraisal[blow.action].can_be_blocked
            && (self.is_proof_against(target, blow.action)
                || [true, false].into_iter().any(|interrupts| {
                    let acts =
                        self.waiting_for(target, Trigger::Attacked, &scene.reversed(target), blow.depth, interrupts);
                    acts.iter().any(|act| answers(act) && self.interrupts(act))
                }))
    }

    /// Whether something keeps a creature from being killed or dropped outright. Returns the hit points that it would leave.
    pub(super) fn wards_off(&mut self, who: Id, by: Id) -> Option<i32> {
        let acts = self.waiting_for(who, Trigger::Drop, &Scene { other: Some(by), ..self.scene(who) }, 0, true);
        acts.iter().find_map(|act| match self.interrupt_of(act) {
            Some(Interrupt::Endure(spec)) if spec.always && self.interrupts(act) => {
                Some(spec.hp.0.min(self.hp[who].max))
            }
            _ => None,
        })
    }

    /// Lets a creature add to a failed roll, make it again, or succeed after all.
    #[inline(never)]
    pub(in crate::combat) fn retry(
        &mut self,
        trigger: Trigger,
        scene: Scene,
        (test, edge): (Test, Edge),
        mut roll: Roll,
        needed: i32,
    ) -> Roll {
        let who = scene.user;
        let mut acts = self.waiting_for(who, trigger, &scene, 0, true);
        for act in &mut acts {
            act.target = Some(who).filter(|_| self.encounter[act.action].on == On::User);
        }
        let critical_on = self.critical_on(who);
        let passes =
            |roll: Roll| if trigger == Trigger::Miss { roll.hits(needed, critical_on) } else { roll.total >= needed };
        for act in acts {
            match self.interrupt_of(&act) {
                _ if passes(roll) => break,
                Some(Interrupt::Succeed) if self.interrupts(&act) => {
                    roll = Roll { face: roll.face.max(2), total: PAST_PARRYING, ..roll };
                }
                Some(Interrupt::Boost { dice, reroll }) => {
                    let highest = roll.other.filter(|_| edge == Edge::Disadvantage).unwrap_or(20);
                    let best = if *reroll { roll.showing(highest) } else { roll };
                    if passes(Roll { total: best.total + dice.most(), ..best }) && self.interrupts(&act) {
                        roll = if *reroll { self.reroll(who, test, edge, roll) } else { roll };
                        let amount = self.roll(dice);
                        self.note(Event::Swayed { who, amount });
                        roll.total += amount;
                    }
                }
                _ => {}
            }
        }
        roll
    }

    /// What the target of a hit takes off it.
    #[inline(never)]
    pub(in crate::combat) fn cushion(&mut self, hit: &Hit) -> Option<Cushion> {
        if hit.amounts.sum(!enumset::EnumSet::only(DamageType::True)) == 0 {
            return None;
        }
        let acts = self.waiting_for(hit.target, Trigger::Damaged, &Scene::of_wound(hit), hit.depth, true);
        let act = acts.into_iter().find(|act| self.interrupts(act))?;
        let Some(Interrupt::Absorb(portion)) = self.interrupt_of(&act) else { return None };
        let cushion = match portion {
            Portion::Half => Cushion::Half,
            Portion::All => Cushion::Amount(i32::MAX),
            Portion::Roll(dice) => Cushion::Amount(self.roll(dice).max(0)),
        };
        // Only a blow that is wholly absorbed can be turned back.
        let turns_back = self.plan.appraisal[act.action].damage > 0.0;
        if turns_back && !matches!(cushion, Cushion::Amount(most) if most >= hit.amounts.total()) {
            self.state.agenda.pop_if(|task| matches!(task, Task::Perform(rest) if rest.action == act.action));
        }
        Some(cushion)
    }

    /// Whether the target of a hit stays up instead of dropping.
    #[inline(never)]
    pub(in crate::combat) fn endure(&mut self, hit: &Hit, killed_outright: bool) -> bool {
        let (who, scene) = (hit.target, Scene::of_wound(hit));
        for act in self.waiting_for(who, Trigger::Drop, &scene, 0, true) {
            let Some(Interrupt::Endure(spec)) = self.interrupt_of(&act) else { continue };
            let action = &self.encounter[act.action];
            let own = action.prices.first().filter(|_| !action.granted);
            let spent =
                own.map_or(0, |&(pool, _)| self.creature(who).pools[pool.index()].size - self.pools[who][pool].left);
            let steps = i32::from(spent) * spec.dc_step.map_or(0, |step| step.0);
            let dc = spec.dc.map(|dc| (dc.0 + steps).saturating_add(if spec.plus_damage { hit.taken } else { 0 }));
            if (killed_outright && !spec.plus_damage && !spec.always) || !self.interrupts(&act) {
                continue;
            }
            if dc.is_none_or(|dc| {
                self.plain_save(who, Test::Save(Ability::Con), Ability::Con, Tests::save(Ability::Con), dc)
            }) {
                let hp = spec.hp.0.min(self.hp[who].max);
                self.set_hp(who, hp);
                self.note(Event::Endured { who, hp });
                return true;
            }
        }
        self.fire(who, Trigger::Drop, scene, hit.depth);
        false
    }

    /// Whether an enemy stops the spell that is being cast. A stopped spell gives its slot back.
    pub(super) fn is_countered(&mut self, spell: &Act) -> bool {
        let (caster, action) = (spell.actor, &self.encounter[spell.action]);
        if action.spell == Some(0) || spell.depth > 0 || self.state.listed[List::Wary] == 0 || !self.is_contested() {
            return false;
        }
        let slot = self.state.last_slot.filter(|_| !action.slots.is_empty());
        for enemy in self.listed_near(caster, List::Wary) {
            if self.allied(caster, enemy) || !self.could_see(enemy, caster) || !self.can_affect(enemy, caster) {
                continue;
            }
            let scene = self.scene_of(caster, spell.action, enemy).reversed(enemy);
            self.fire(enemy, Trigger::EnemySpell, scene, spell.depth);
            for act in self.waiting_for(enemy, Trigger::EnemySpell, &scene, spell.depth, true) {
                let Some(Interrupt::Counter(save)) = self.interrupt_of(&act) else { continue };
                if !self.is_within_range(enemy, caster, self.encounter[act.action].farthest()) || !self.interrupts(&act)
                {
                    continue;
                }
                if save.is_none_or(|save| {
                    !self
                        .save(
                            self.scene_of(enemy, act.action, caster).reversed(caster),
                            Test::Save(save.ability),
                            &save,
                            act.dc_shift,
                            true,
                        )
                        .passed
                }) {
                    self.note(Event::Countered { who: caster });
                    slot.into_iter().for_each(|pool| self.pools[caster][pool].left += 1);
                    return true;
                }
                return false;
            }
        }
        false
    }
}
