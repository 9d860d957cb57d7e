//! Delivers a payload to one target: the roll, the damage, and what is to follow it.

use enumset::EnumSet;
use smallvec::SmallVec;

use super::{Act, Task};
use crate::{
    combat::{
        Blow, Cause, Event, Fight, Hit, Id, Test,
        damage::Lessening,
        guard::Scene,
        tactics::ActionProfile,
        twists::{Twist, Twists},
    },
    rules::{Ability, Amounts, Condition, DamageType, Feature, Tests},
    scenario::{After, Cue, Payload, PayloadId, Rider, RollFact, Save, Trigger},
};

/// How the roll, if there was one, came out.
#[derive(Clone, Copy)]
struct Outcome {
    landed: bool,
    /// Damage is dealt, in full or lessened.
    harms: bool,
    lessening: Option<Lessening>,
    /// Its dice come only with a critical hit, and so are rolled once.
    is_extra: bool,
}

const LANDED: Outcome = Outcome { landed: true, harms: true, lessening: None, is_extra: false };

/// A critical hit rolls the dice twice, but nothing changes True damage.
#[inline(always)]
fn repeats(kind: DamageType, facts: EnumSet<RollFact>) -> u16 {
    1 + u16::from(facts.contains(RollFact::Critical) && kind != DamageType::True)
}

impl Fight<'_> {
    /// Delivers an action's payload to its one target. Only a strike `by_rote` may go on ahead of earlier hits.
    #[inline(always)]
    pub(super) fn deliver(&mut self, act: &Act, profile: &ActionProfile, target: Id, by_rote: bool) {
        let twists = profile.twists | self.status[act.actor].as_actor | self.status[target].as_target;
        if self.recording || !twists.is_disjoint(Twist::Roll | Twist::Sequel | Twist::Makeup) {
            std::hint::cold_path();
            if by_rote && self.state.is_ahead {
                self.state.waiting = true;
                return self.state.agenda.push(Task::Deliver(*act, target));
            }
            return self.deliver_with_twists(*act, target, twists);
        }
        if let (true, facts) = self.roll_attack(act, profile, target, false) {
            let ((dice, flat), roller) = (&profile.plain_damage, &mut self.state.dice);
            let amount = dice.total(repeats(profile.main_type, facts), &mut |sides| roller.die(sides)) + flat;
            let is_quiet = by_rote && twists.is_disjoint(Twist::Armor | Twist::Wounds);
            self.queue(self.blank_hit(act, target, facts, None), profile.main_type, amount, is_quiet);
        }
    }

    #[inline(never)]
    fn deliver_with_twists(&mut self, act: Act, target: Id, twists: Twists) {
        let (action, profile) = (&self.encounter[act.action], &self.plan.appraisal[act.action]);
        let (Some(_), Some(id)) = (&action.attack, action.payload) else {
            return self.in_order(|fight| fight.deliver_in_turn(&act, target, &mut None));
        };
        let (landed, facts) = self.roll_attack(&act, profile, target, twists.contains(Twist::Roll) || self.recording);
        if twists.contains(Twist::Sequel) {
            self.in_order(|fight| fight.follow_attack(&act, id, target, landed, facts));
        } else if landed {
            self.work.pending.push(self.blank_hit(&act, target, facts, None));
            self.roll_damage(&self.encounter[id], facts);
            self.close_hit();
        }
    }

    #[inline(always)]
    fn roll_damage(&mut self, payload: &Payload, facts: EnumSet<RollFact>) {
        for (kind, dice) in &payload.damage.parts {
            let kind = kind.unwrap_or_else(|| self.main_type());
            let amount = self.roll_repeated(dice, repeats(kind, facts));
            self.note(Event::Rolled { kind, amount });
            self.open().amounts.add(kind, amount);
        }
    }

    /// Delivers it to one of several, within the caller's order. `shared` is the damage rolled for those before.
    #[inline(never)]
    pub(super) fn deliver_in_turn(&mut self, act: &Act, target: Id, shared: &mut Option<Amounts>) {
        let action = &self.encounter[act.action];
        match (&action.attack, action.payload) {
            (_, None) => {}
            (None, Some(id)) => self.deliver_without_attack(
                act,
                id,
                Scene { source: act.source, ..self.scene_of(act.actor, act.action, target) }.after(act.aftermath),
                shared,
            ),
            (Some(_), Some(id)) => {
                let (landed, facts) = self.roll_attack(act, &self.plan.appraisal[act.action], target, true);
                self.follow_attack(act, id, target, landed, facts);
            }
        }
    }

    /// An attack's damage, with all that the roll sets off on either side.
    #[inline(never)]
    fn follow_attack(&mut self, act: &Act, id: PayloadId, target: Id, landed: bool, facts: EnumSet<RollFact>) {
        let scene =
            Scene { source: act.source, other: Some(target), action: Some(act.action), facts, ..self.scene(act.actor) };
        self.state.turn.fought |= self.actor() == act.actor && !self.allied(act.actor, target);
        self.cue(act.actor, Cue::Attack, Some(&scene));
        self.cue(target, Cue::Attacked, Some(&scene.reversed(target)));
        let grazes = self.encounter[act.action].attack.as_ref().is_some_and(|attack| attack.half_on_miss);
        let outcome = if landed {
            LANDED
        } else {
            Outcome { landed, harms: grazes, lessening: Some(Lessening::Missed), is_extra: false }
        };
        self.unfold(act, id, outcome, &scene, &mut None, facts);
        self.answer_attack(act, target, landed, &scene);
        self.state.turn.attacked |= self.actor() == act.actor;
        (self.state.turn.charge, self.state.clashed_in) = (0, self.state.round);
        self.close_hit();
    }

    pub(super) fn deliver_rider(&mut self, act: Act, payload: PayloadId) {
        if let Some(target) = act.target.filter(|&target| self.filing[target].in_play || !self.filing[target].present) {
            let scene =
                Scene { source: act.source, ..self.scene_of(act.actor, act.action, target) }.after(act.aftermath);
            self.deliver_without_attack(&act, payload, scene, &mut None);
        }
    }

    #[inline(never)]
    fn deliver_without_attack(&mut self, act: &Act, id: PayloadId, mut scene: Scene, shared: &mut Option<Amounts>) {
        let (payload, target) = (&self.encounter[id], scene.other.unwrap_or(act.actor));
        if target != act.actor && self.blocks(act, target, &scene) {
            return self.note(Event::Blocked { who: target, action: act.action });
        }
        let outcome = match &payload.save {
            None => LANDED,
            Some(_) if self.is_inured(target, payload, act.actor) => return,
            Some(save) => self.save_against(act, target, payload, save, &mut scene),
        };
        // A hit of its own is never a critical hit, though its riders may ask about the one before it.
        self.unfold(act, id, outcome, &scene, shared, scene.facts - RollFact::Critical - RollFact::Hit);
        if self.status[act.actor].situational.meets(Tests::DAMAGE) && target != act.actor {
            self.weaken(&scene);
        }
        self.close_hit();
    }

    /// A damage bonus is for attacks alone, but a penalty comes off any damage.
    #[inline(never)]
    fn weaken(&mut self, scene: &Scene) {
        let Some(kind) = (self.open().amounts.types() - DamageType::True).iter().next() else { return };
        let mut changes = SmallVec::<[_; 2]>::new();
        self.circumstances(scene.user, scene, Tests::DAMAGE, |each| changes.extend(&each.modifiers.damage_bonus));
        for dice in changes.into_iter().filter(|dice| dice.mean() < 0.0) {
            let amount = self.roll(dice);
            self.note(Event::Rolled { kind, amount });
            self.open().amounts.add(kind, amount);
        }
    }

    pub(in crate::combat) fn is_inured(&self, target: Id, payload: &Payload, source: Id) -> bool {
        payload.inures.is_some_and(|note| {
            self.effects[target].iter().any(|effect| (effect.infliction, effect.source) == (note, Some(source)))
        })
    }

    fn save_against(&mut self, act: &Act, target: Id, payload: &Payload, save: &Save, scene: &mut Scene) -> Outcome {
        let source = act.actor;
        let grave = !payload.results.is_empty()
            || !payload.riders.is_empty()
            || payload.mean_total() >= self.hp[target].current as f32;
        self.state.turn.fought |= self.actor() == source && !self.allied(source, target);
        let saved = self.save(
            scene.reversed(target),
            Test::Save(save.ability),
            &self.save_of(payload, save, scene),
            act.dc_shift,
            grave,
        );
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
        Outcome { landed: !saved.passed, harms: !saved.passed || payload.half_on_success, lessening, is_extra: false }
    }

    pub(in crate::combat) fn evades(&self, target: Id, payload: &Payload) -> bool {
        self.has_feature(target, Feature::Evasion)
            && payload.half_on_success
            && payload.save.is_some_and(|save| save.ability == Ability::Dex)
            && self.is_able(target)
    }

    /// A hit for the end of the queue, where it is open to more damage until it is closed.
    #[inline(always)]
    fn blank_hit(&self, act: &Act, target: Id, facts: EnumSet<RollFact>, lessening: Option<Lessening>) -> Hit {
        // Ongoing damage is its holder's own action, but the credit is its source's.
        let by = if target == act.actor { act.source.filter(|&source| source != target) } else { Some(act.actor) };
        let blank = self.hit(target, Amounts::default(), Blow { by, cause: Cause::Action(act.action) });
        Hit { facts, lessening, depth: act.depth, ..blank }
    }

    #[inline(always)]
    fn open(&mut self) -> &mut Hit {
        self.work.pending.last_mut().expect("a hit is open")
    }

    /// Opens a hit with a payload's damage, and puts all that follows it on the agenda.
    #[inline(always)]
    fn unfold(
        &mut self,
        act: &Act,
        id: PayloadId,
        outcome: Outcome,
        scene: &Scene,
        shared: &mut Option<Amounts>,
        facts: EnumSet<RollFact>,
    ) {
        self.work.pending.push(self.blank_hit(act, scene.other.unwrap_or(act.actor), facts, outcome.lessening));
        if self.encounter[id].riders.is_empty() {
            self.add_own_part(act, id, outcome, shared);
        } else {
            self.add_with_riders(act, id, outcome, scene, shared);
        }
    }

    fn add_own_part(&mut self, act: &Act, id: PayloadId, outcome: Outcome, shared: &mut Option<Amounts>) {
        let payload = &self.encounter[id];
        if outcome.harms {
            match shared {
                Some(rolled) => self.open().amounts = *rolled,
                None => {
                    let facts = if outcome.is_extra { EnumSet::empty() } else { self.open().facts };
                    self.roll_damage(payload, facts);
                    if self.plan.appraisal[act.action].has_many_targets {
                        *shared = Some(self.open().amounts);
                    }
                }
            }
            if payload.slay || payload.leech.is_some() || !payload.drain.is_empty() {
                self.open().follows = Some(id);
            }
        }
        if outcome.landed && !payload.results.is_empty() {
            let target = Some(self.open().target);
            self.state.agenda.push(Task::Results(Act { target, ..*act }, id));
        }
    }

    #[inline(never)]
    fn add_with_riders(
        &mut self,
        act: &Act,
        id: PayloadId,
        outcome: Outcome,
        scene: &Scene,
        shared: &mut Option<Amounts>,
    ) {
        let follows = |after| match after {
            After::Landed => outcome.landed,
            After::Avoided => !outcome.landed,
            After::Either => true,
        };
        let riders = self.encounter[id].riders.iter();
        let riders: SmallVec<[&Rider; 4]> = riders
            .filter(|rider| (follows(rider.after) || (rider.joins && outcome.harms)) && self.allows(&rider.when, scene))
            .filter(|rider| !(rider.once && self.state.used_riders.contains(&(act.actor, rider.payload))))
            .collect();
        self.state.used_riders.extend(riders.iter().filter(|rider| rider.once).map(|rider| (act.actor, rider.payload)));
        let replaced = riders.iter().any(|rider| rider.instead && rider.after != After::Avoided);
        self.add_own_part(act, id, Outcome { harms: outcome.harms && !replaced, ..outcome }, shared);
        for rider in riders {
            if rider.joins && (rider.after == After::Landed || (outcome.landed && follows(rider.after))) {
                let is_extra = outcome.is_extra || self.needs_the_critical(&rider.when, scene);
                self.add_with_riders(act, rider.payload, Outcome { is_extra, ..outcome }, scene, &mut None);
            } else if follows(rider.after) {
                let target = if rider.on_user { act.actor } else { self.open().target };
                self.open().is_awaited = true;
                self.state.agenda.push(Task::Rider(
                    Act { target: Some(target), aftermath: scene.aftermath(), ..*act },
                    rider.payload,
                ));
            }
        }
    }

    /// What `same` damage is: the first type of the action that made the hit.
    fn main_type(&mut self) -> DamageType {
        let Cause::Action(action) = self.open().blow.cause else { unreachable!("only actions open hits") };
        self.plan.appraisal[action].main_type
    }

    /// Damage bonuses and triggers on either side of an attack.
    #[inline(never)]
    fn answer_attack(&mut self, act: &Act, target: Id, landed: bool, scene: &Scene) {
        let actor = act.actor;
        if !landed {
            return self.fire(actor, Trigger::Miss, *scene, act.depth);
        }
        let types = self.open().amounts.types();
        let scene = Scene { damage_types: types, damage: self.open().amounts.total(), ..*scene };
        let kind = Some(self.main_type()).filter(|&kind| kind != DamageType::True && types.contains(kind));
        if let Some(kind) = kind
            .or((types - DamageType::True).iter().next())
            .filter(|_| self.status[actor].situational.meets(Tests::DAMAGE))
        {
            let mut bonuses = SmallVec::<[_; 2]>::new();
            self.circumstances(actor, &scene, Tests::DAMAGE, |each| {
                bonuses.extend(
                    each.modifiers
                        .damage_bonus
                        .as_ref()
                        .map(|dice| (dice, self.needs_the_critical(&each.when, &scene))),
                )
            });
            for (dice, is_extra) in bonuses {
                let amount = self.roll_repeated(
                    dice,
                    1 + u16::from(scene.facts.contains(RollFact::Critical) && dice.mean() > 0.0 && !is_extra),
                );
                self.note(Event::Rolled { kind, amount });
                self.open().amounts.add(kind, amount);
            }
        }
        for added in self.ready(actor, Trigger::Hit, &scene, act.depth) {
            let action = &self.encounter[added.action];
            let is_needless = action.is_limited()
                && action.stride.is_none()
                && self.is_thrifty(actor)
                && self.open().amounts.total() >= self.hp[target].current + self.temp_hp[target].0;
            if is_needless || !self.sets_off(&added) {
                continue;
            }
            match action.payload.filter(|_| self.plan.appraisal[added.action].joins_the_hit) {
                Some(payload) => {
                    self.note(Event::Used { who: actor, action: added.action, target: Some(target) });
                    if self.prepare(&added) {
                        let is_extra = self.needs_the_critical(&action.when, &Scene { source: added.source, ..scene });
                        self.add_with_riders(&added, payload, Outcome { is_extra, ..LANDED }, &scene, &mut None);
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
