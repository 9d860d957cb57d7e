//! Delivers a payload to one target: the roll, the damage, and what is to follow it.

use smallvec::SmallVec;

use super::{Act, Task};
use crate::{
    combat::{Blow, Cause, Event, Fight, Hit, Id, Test, damage::Lessening, guard::Scene},
    rules::{Ability, Amounts, Condition, DamageType, Feature, Tests},
    scenario::{After, Payload, PayloadId, RollFact, Save, Trigger},
};

/// How the roll, if there was one, came out.
#[derive(Clone, Copy)]
struct Outcome {
    landed: bool,
    /// Damage is dealt, in full or lessened.
    harms: bool,
    lessening: Option<Lessening>,
}

const LANDED: Outcome = Outcome { landed: true, harms: true, lessening: None };

impl<'a> Fight<'a> {
    /// `shared` holds the damage that an area has already rolled for its other targets.
    #[inline]
    pub(super) fn deliver(&mut self, act: &Act, target: Id, shared: &mut Option<Amounts>) {
        let action = &self.encounter[act.action];
        let Some(id) = action.payload else { return };
        let mut scene = Scene { source: act.source, ..self.scene_of(act.actor, act.action, target) };
        let Some(attack) = &action.attack else {
            return self.deliver_without_attack(act, id, scene, shared);
        };
        let outcome = match self.roll_attack(act, attack, target, &mut scene) {
            true => LANDED,
            false => Outcome { landed: false, harms: attack.half_on_miss, lessening: Some(Lessening::Missed) },
        };
        let mut hit = self.unfold(act, id, outcome, &scene, &mut None);
        if self.status[act.actor].situational
            || !(self.status[act.actor].triggers | self.status[target].triggers).is_empty()
            || self.has_watchers()
        {
            self.answer_attack(act, outcome.landed, &scene, &mut hit);
        }
        self.state.turn.charge = 0;
        if !hit.amounts.types().is_empty() {
            self.queue(hit);
        }
    }

    pub(super) fn deliver_rider(&mut self, act: Act, payload: PayloadId) {
        if let Some(target) = act.target.filter(|&target| self.filing[target].in_play || !self.filing[target].present) {
            let scene = Scene { source: act.source, ..self.scene_of(act.actor, act.action, target) };
            self.deliver_without_attack(&act, payload, scene, &mut None);
        }
    }

    fn deliver_without_attack(&mut self, act: &Act, id: PayloadId, mut scene: Scene, shared: &mut Option<Amounts>) {
        let (payload, target) = (&self.encounter[id], scene.other.unwrap_or(act.actor));
        let outcome = match &payload.save {
            None => LANDED,
            Some(_) if self.is_inured(target, payload, act.actor) => return,
            Some(save) => self.save_against(act.actor, target, payload, save, &mut scene),
        };
        let hit = self.unfold(act, id, outcome, &scene, shared);
        if !hit.amounts.types().is_empty() {
            self.queue(hit);
        }
    }

    pub(in crate::combat) fn is_inured(&self, target: Id, payload: &Payload, source: Id) -> bool {
        payload.inures.is_some_and(|note| {
            self.effects[target].iter().any(|effect| (effect.infliction, effect.source) == (note, Some(source)))
        })
    }

    fn save_against(&mut self, source: Id, target: Id, payload: &Payload, save: &Save, scene: &mut Scene) -> Outcome {
        let grave = !payload.results.is_empty()
            || !payload.riders.is_empty()
            || payload.mean_total() >= self.hp[target].current as f32;
        let saved = self.save(target, Test::Save(save.ability), save, self.dc(source, save), Some(source), grave);
        if let Some(note) = payload.inures.filter(|_| saved.passed) {
            self.inflict(target, note, Some(source), 0);
        }
        if !saved.passed {
            scene.short_by = saved.short_by;
            if save.tests.meets(Tests::save_against(Condition::Frightened))
                && self.would_cower(target, source, saved.short_by)
            {
                self.give(target, Condition::Cowering);
            }
        }
        let lessening = match (saved.passed, self.evades(target, payload)) {
            (true, true) => Some(Lessening::Dodged),
            (true, false) => Some(Lessening::Saved),
            (false, true) => Some(Lessening::Ducked),
            (false, false) => None,
        };
        Outcome { landed: !saved.passed, harms: !saved.passed || payload.half_on_success, lessening }
    }

    pub(in crate::combat) fn evades(&self, target: Id, payload: &Payload) -> bool {
        self.has_feature(target, Feature::Evasion)
            && payload.half_on_success
            && payload.save.is_some_and(|save| save.ability == Ability::Dex)
            && self.is_able(target)
    }

    /// Rolls a payload's damage, and puts all that follows it on the agenda.
    #[inline]
    fn unfold(
        &mut self,
        act: &Act,
        id: PayloadId,
        outcome: Outcome,
        scene: &Scene,
        shared: &mut Option<Amounts>,
    ) -> Hit {
        let target = scene.other.unwrap_or(act.actor);
        // Ongoing damage is its holder's own action, but the credit is its source's.
        let by = if target == act.actor {
            act.source.or(Some(act.actor)).filter(|&by| by != target)
        } else {
            Some(act.actor)
        };
        let mut hit = self.hit(target, Amounts::default(), Blow { by, cause: Cause::Action(act.action) });
        (hit.facts, hit.lessening, hit.depth) = (scene.facts, outcome.lessening, act.depth);
        if self.encounter[id].riders.is_empty() {
            self.add_own_part(act, id, outcome, shared, &mut hit);
        } else {
            self.add_with_riders(act, id, outcome, scene, shared, &mut hit);
        }
        hit
    }

    #[inline]
    fn add_own_part(
        &mut self,
        act: &Act,
        id: PayloadId,
        outcome: Outcome,
        shared: &mut Option<Amounts>,
        hit: &mut Hit,
    ) {
        let payload = &self.encounter[id];
        if outcome.harms {
            match shared {
                Some(rolled) => hit.amounts = *rolled,
                None => {
                    self.roll_damage(act, payload, hit);
                    if self.plan.appraisal[act.action].has_many_targets {
                        *shared = Some(hit.amounts);
                    }
                }
            }
            if payload.slay || payload.leech.is_some() || !payload.drain.is_empty() {
                hit.follows = Some(id);
            }
        }
        if outcome.landed && !payload.results.is_empty() {
            self.state.agenda.push(Task::Results(Act { target: Some(hit.target), ..*act }, id));
        }
    }

    fn add_with_riders(
        &mut self,
        act: &Act,
        id: PayloadId,
        outcome: Outcome,
        scene: &Scene,
        shared: &mut Option<Amounts>,
        hit: &mut Hit,
    ) {
        let follows = |after| match after {
            After::Landed => outcome.landed,
            After::Avoided => !outcome.landed,
            After::Either => true,
        };
        let riders = self.encounter[id].riders.iter();
        let riders: SmallVec<[_; 4]> = riders
            .filter(|rider| (follows(rider.after) || (rider.joins && outcome.harms)) && self.allows(&rider.when, scene))
            .collect();
        let replaced = riders.iter().any(|rider| rider.instead && rider.after != After::Avoided);
        self.add_own_part(act, id, Outcome { harms: outcome.harms && !replaced, ..outcome }, shared, hit);
        for rider in riders {
            if rider.joins && (rider.after == After::Landed || (outcome.landed && follows(rider.after))) {
                self.add_with_riders(act, rider.payload, outcome, scene, &mut None, hit);
            } else if follows(rider.after) {
                let target = if rider.on_user { act.actor } else { hit.target };
                self.state.agenda.push(Task::Rider(Act { target: Some(target), ..*act }, rider.payload));
            }
        }
    }

    /// A critical hit rolls the dice twice, but nothing changes True damage.
    #[inline]
    fn roll_damage(&mut self, act: &Act, payload: &'a Payload, hit: &mut Hit) {
        for (kind, dice) in &payload.damage.parts {
            let kind = kind.unwrap_or_else(|| self.main_type(act, hit));
            let doubled = hit.facts.contains(RollFact::Critical) && kind != DamageType::True;
            let amount = self.roll_repeated(dice, 1 + u16::from(doubled));
            self.note(Event::Rolled { kind, amount });
            hit.amounts.add(kind, amount);
        }
    }

    /// What `same` damage is: the first type of the action that made the hit.
    fn main_type(&self, act: &Act, hit: &Hit) -> DamageType {
        let action = if let Cause::Action(action) = hit.blow.cause { action } else { act.action };
        self.plan.appraisal[action].main_type
    }

    /// Damage bonuses and triggers on either side of an attack.
    fn answer_attack(&mut self, act: &Act, landed: bool, scene: &Scene, hit: &mut Hit) {
        let (actor, target) = (act.actor, hit.target);
        if !landed {
            return self.fire(actor, Trigger::Miss, *scene, act.depth);
        }
        let scene = Scene { damage_types: hit.amounts.types(), damage: hit.amounts.total(), ..*scene };
        let kind = Some(self.main_type(act, hit))
            .filter(|&kind| kind != DamageType::True && hit.amounts.types().contains(kind));
        if let Some(kind) =
            kind.or((hit.amounts.types() - DamageType::True).iter().next()).filter(|_| self.status[actor].situational)
        {
            let mut bonuses = SmallVec::<[_; 2]>::new();
            self.circumstances(
                actor,
                &scene,
                |modifiers| modifiers.damage_bonus.is_some(),
                |modifiers| bonuses.extend(&modifiers.damage_bonus),
            );
            for dice in bonuses {
                let amount = self
                    .roll_repeated(dice, 1 + u16::from(scene.facts.contains(RollFact::Critical) && dice.mean() > 0.0));
                self.note(Event::Rolled { kind, amount });
                hit.amounts.add(kind, amount);
            }
        }
        for added in self.ready(actor, Trigger::Hit, &scene, act.depth) {
            let action = &self.encounter[added.action];
            let is_needless = action.is_limited()
                && self.is_thrifty(actor)
                && hit.amounts.total() >= self.hp[target].current + self.temp_hp[target].0;
            if is_needless || !self.sets_off(&added) {
                continue;
            }
            match action.payload.filter(|_| self.plan.appraisal[added.action].joins_the_hit) {
                Some(payload) => {
                    self.note(Event::Used { who: actor, action: added.action, target: Some(target) });
                    if self.prepare(&added) {
                        self.add_with_riders(&added, payload, LANDED, &scene, &mut None, hit);
                    }
                }
                None => self.state.agenda.push(Task::Perform(added)),
            }
        }
        self.fire(target, Trigger::Attacked, scene.reversed(target), act.depth);
        for watcher in self.guardians(target) {
            self.fire_for_ally(watcher, target, Scene { user: watcher, other: Some(actor), ..scene }, act.depth);
        }
    }
}
