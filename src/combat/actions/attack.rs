//! Attack rolls.

use super::Act;
use crate::{
    combat::{Fight, Id, Test, TestResult, d20::Odds, guard::Scene, plan::Mechanic},
    rules::{Condition, Edge, Feature, Tests},
    scenario::{Action, Attack, Cue, RollFact, Trigger},
};

impl<'a> Fight<'a> {
    /// What bears on an attack roll made from `gap` squares away. `scene` is the attacker's.
    #[inline]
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
    fn is_point_blank(&self, scene: &Scene, gap: i32) -> bool {
        if self.state.on_grid { gap <= 1 } else { scene.facts.contains(RollFact::Melee) }
    }

    /// Rolls to hit, and adds what became of the roll to the scene's facts. Returns whether it hit.
    #[inline]
    pub(super) fn roll_attack(&mut self, act: &Act, attack: &Attack, target: Id, scene: &mut Scene) -> bool {
        let (who, test, gap) = (act.actor, Test::Attack(target), self.gap(act.actor, target));
        let odds = self.attack_odds_at(&self.encounter[act.action], attack, target, scene, gap);
        match odds.edge() {
            Edge::Normal => {}
            Edge::Advantage => scene.facts |= RollFact::Advantage,
            Edge::Disadvantage => scene.facts |= RollFact::Disadvantage,
        }
        let mut roll = self.roll_d20(who, test, attack.bonus, &odds);
        let (mut ac, critical_on) = (self.status[target].ac, 20 - u16::from(self.status[who].wider_critical));
        let hits = |face: u16, total: i32, ac: i32| face >= critical_on || (face != 1 && total >= ac);

        if self.plan.needs(Mechanic::Triggers) {
            if !hits(roll.face, roll.total, ac) && self.status[who].triggers.contains(Trigger::Miss) {
                roll = self.retry(Trigger::Miss, *scene, (test, attack.bonus, &odds), roll, ac);
            }
            if roll.face < critical_on && hits(roll.face, roll.total, ac) {
                ac += self.parry(act, target, scene, roll.total - ac);
            }
        }
        let features = self.status[target].features;
        let is_proof = features.contains(Feature::MagicProof) && scene.facts.contains(RollFact::Spell);
        let hit = hits(roll.face, roll.total, ac) && !is_proof;
        let critical = hit
            && (roll.face >= critical_on || (features.contains(Feature::Helpless) && self.is_point_blank(scene, gap)));
        if critical {
            scene.facts |= RollFact::Critical;
        }
        self.judged(who, test, ac, if critical { TestResult::Critical } else { hit.into() });

        self.state.turn.attacked |= self.is_own_turn(who);
        self.state.clashed_in = self.state.round;
        self.cue(who, Cue::Attack, Some(scene));
        self.cue(target, Cue::Attacked, Some(&scene.reversed(target)));
        hit
    }
}
