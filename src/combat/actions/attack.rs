//! Attack rolls.

use enumset::EnumSet;

use super::Act;
use crate::{
    combat::{
        Fight, Id, Test, TestResult,
        d20::{Odds, Roll},
        guard::Scene,
        plan::Mechanic,
        tactics::ActionProfile,
        twists::raised,
    },
    rules::{Condition, Feature, Tests},
    scenario::{Action, Attack, RollFact, Trigger},
};

/// An attack roll that has yet to be judged.
struct Swing {
    roll: Roll,
    ac: i32,
    facts: EnumSet<RollFact>,
    critical_on: u16,
    /// It misses whatever the roll.
    is_futile: bool,
    /// If it hits, it is a critical hit.
    is_deadly: bool,
}

impl Roll {
    #[inline(always)]
    pub(super) fn hits(self, ac: i32, critical_on: u16) -> bool {
        self.face >= critical_on || (self.total >= ac && self.face != 1)
    }
}

impl<'a> Fight<'a> {
    /// What bears on an attack roll made from `gap` squares away. `scene` is the attacker's.
    #[inline(always)]
    pub(in crate::combat) fn attack_odds_at(
        &self,
        action: &Action,
        attack: &Attack,
        target: Id,
        scene: &Scene,
        gap: i32,
    ) -> Odds<'a> {
        let actor = scene.user;
        let mut odds = self.odds(actor, attack.tests, scene);
        self.add_odds(&mut odds, target, Tests::ATTACKED, &scene.reversed(target));
        odds.advantage |= attack.advantage.as_ref().is_some_and(|guard| self.holds(guard, scene));
        if self.state.on_grid && scene.facts.contains(RollFact::Ranged) {
            odds.disadvantage |= action.range.is_some_and(|(normal, _)| gap > normal) || self.is_harried(actor);
        }
        let (mine, theirs) = (&self.status[actor], &self.status[target]);
        if !(mine.conditions | theirs.conditions).is_empty() || !theirs.features.is_empty() {
            self.add_posture(&mut odds, target, scene, gap);
        }
        odds
    }

    /// What depends on who sees whom, who holds whom, and how near they are.
    #[inline(never)]
    fn add_posture(&self, odds: &mut Odds, target: Id, scene: &Scene, gap: i32) {
        let actor = scene.user;
        let is_seen = self.could_see(target, actor);
        odds.advantage |= !is_seen;
        odds.disadvantage |= !self.could_see(actor, target) || (is_seen && self.is_dodging(target));
        odds.disadvantage |= self.has(actor, Condition::Grappled)
            && !self.sources_of(actor, Condition::Grappled).any(|source| source == Some(target));
        if self.has(target, Condition::Prone) {
            *(if self.is_point_blank(scene, gap) { &mut odds.advantage } else { &mut odds.disadvantage }) = true;
        }
        odds.advantage &= !(self.has_feature(target, Feature::Elusive) && self.is_able(target));
    }

    /// Within 5 feet. Without positions, that is what a melee attack is.
    #[inline(always)]
    fn is_point_blank(&self, scene: &Scene, gap: i32) -> bool {
        if self.state.on_grid { gap <= 1 } else { scene.facts.contains(RollFact::Melee) }
    }

    /// The lowest face that is a critical hit.
    #[inline(always)]
    pub(super) fn critical_on(&self, who: Id) -> u16 {
        20 - u16::from(self.status[who].wider_critical)
    }

    /// Rolls to hit. Returns whether it did, and what was true of the attack.
    /// Unless it is `contested`, nothing bears on the roll and nobody is listening.
    #[inline(always)]
    pub(super) fn roll_attack(
        &mut self,
        act: &Act,
        profile: &ActionProfile,
        target: Id,
        contested: bool,
    ) -> (bool, EnumSet<RollFact>) {
        let critical_on = self.critical_on(act.actor);
        let Swing { roll, ac, facts, critical_on, is_futile, is_deadly } = if contested {
            self.contested_swing(act, target, critical_on)
        } else {
            let (ac, face) = (self.status[target].ac, self.state.dice.die(20));
            let roll = Roll { face, other: None, total: i32::from(face) + profile.attack_bonus };
            Swing { roll, ac, facts: profile.facts | RollFact::Melee, critical_on, is_futile: false, is_deadly: false }
        };
        let (hit, is_critical) = (roll.hits(ac, critical_on) && !is_futile, roll.face >= critical_on || is_deadly);
        if contested {
            self.judged(
                act.actor,
                Test::Attack(target),
                ac,
                if hit && is_critical { TestResult::Critical } else { hit.into() },
            );
        }
        (hit, facts | raised([(RollFact::Hit, hit), (RollFact::Critical, hit && is_critical)]))
    }

    /// The roll with all that bears on it, and the AC after any reactions.
    #[inline(never)]
    fn contested_swing(&mut self, act: &Act, target: Id, critical_on: u16) -> Swing {
        let attack = self.encounter[act.action].attack.as_ref().expect("only attacks roll to hit");
        let (who, test, gap) = (act.actor, Test::Attack(target), self.gap(act.actor, target));
        let mut scene = Scene { source: act.source, ..self.scene_of(who, act.action, target) };
        let odds = self.attack_odds_at(&self.encounter[act.action], attack, target, &scene, gap);
        scene.add_edge(odds.edge());
        let critical_on = critical_on.min(20 - u16::from(odds.wider_critical));
        let (mut roll, mut ac) = (self.roll_d20(who, test, attack.bonus, &odds), self.status[target].ac);
        if !roll.hits(ac, critical_on) && self.status[who].triggers.contains(Trigger::Miss) {
            roll = self.retry(Trigger::Miss, scene, (test, odds.edge()), roll, ac);
        }
        let is_guarded =
            self.status[target].triggers.contains(Trigger::Attacked) || self.plan.needs(Mechanic::Guardians);
        if is_guarded && roll.face < critical_on && roll.hits(ac, critical_on) {
            ac += self.parry(act, target, &scene, roll.total - ac);
        }
        let is_futile = (self.has_feature(target, Feature::MagicProof) && scene.facts.contains(RollFact::Spell))
            || self.is_proof_against(target, act.action)
            || (is_guarded && roll.hits(ac, critical_on) && self.deflects(act, target, &scene));
        let is_deadly = self.has_feature(target, Feature::Helpless) && self.is_point_blank(&scene, gap);
        Swing { roll, ac, facts: scene.facts, critical_on, is_futile, is_deadly }
    }
}
