//! Delivers a payload to one target: the roll, the damage, and what is to follow it.

use enumset::EnumSet;

use super::{
    Act, Fight, Ledger, Task, Work, action, diverting, durations, effects, interrupts, rolls, triggers, zones,
};
use crate::{
    combat::{
        plan::{ActionFacts, Hooks, List},
        state::{Blow, Cause, Event, Events, Hit, Id, Lessening, Test, TestResult, View},
        terms::{
            self, Scene,
            attack::{AttackTerms, Footing},
            forecast::Strike,
            guard, odds,
            payload::{self, Landing, Parts},
            save, sight,
        },
    },
    dice::Dice,
    rules::{Amounts, Condition, Cover, DamageType, Tests},
    scenario::{Action, Attack, Cue, Payload, PayloadId, Rider, RollFact, Save, Trigger},
};

/// `shared` is the damage that has been rolled for earlier targets of the same strike.
#[inline(never)]
pub fn deliver(
    fight: &mut Fight,
    act: &Act,
    action: &Action,
    (target, cover): (Id, Option<Cover>),
    shared: &mut Option<Amounts>,
) {
    let (Some(id), facts) = (action.payload, fight.plan.facts(act.action)) else { return };
    let (mut target, mut cover) = (target, cover);
    if fight.status[target].answers(Trigger::Targeted) {
        let Some(other) = diverting::divert(fight, act, action, target) else { return };
        (target, cover) = (other, cover.filter(|_| other == target));
    }
    if action.is_leashed && action.area.is_none() {
        let space = fight.space(target);
        zones::note_whereabouts(fight, act, space);
    }
    let gap = fight.gap(act.actor, target);
    let scene = Scene {
        source: act.source,
        action: Some(act.action),
        facts: facts.at(gap),
        cover,
        ..Scene::between(act.actor, Some(target))
    };
    if let Some(supply) = action.supply.filter(|_| gap > facts.melee_within) {
        let Some(left) = fight.pools[act.actor][supply].left.checked_sub(1) else { return };
        fight.pools[act.actor][supply].left = left;
    }
    cover.into_iter().for_each(|cover| fight.note(Event::Covered { who: target, cover }));
    match &action.attack {
        Some(roll) => attack(fight, act, facts, roll, id, scene, gap),
        None => without_attack(fight, act, id, scene.after(act.aftermath), facts.shares_its_roll.then_some(shared)),
    }
}

pub fn rider(fight: &mut Fight, act: &Act, payload: PayloadId) {
    let is_there = |&target: &Id| fight.presence[target].in_play || !fight.presence[target].present;
    // A burst goes off even where its target has just died.
    if let Some(target) = act.target.filter(|target| is_there(target) || fight.encounter[payload].burst().is_some()) {
        rider_on(fight, act, payload, target, None);
    }
}

#[inline(always)]
pub fn rider_on(fight: &mut Fight, act: &Act, payload: PayloadId, target: Id, shared: Option<&mut Option<Amounts>>) {
    let scene = Scene { source: act.source, ..Scene::of_action(fight, act.actor, act.action, target) };
    without_attack(fight, act, payload, scene.after(act.aftermath), shared);
}

#[inline(always)]
fn attack(
    fight: &mut Fight,
    act: &Act,
    facts: &ActionFacts,
    attack: &Attack,
    id: PayloadId,
    mut scene: Scene,
    gap: i32,
) {
    let (actor, target, view) = (act.actor, scene.target(), &fight.view);
    let terms = AttackTerms::of(view, attack, &scene, Footing::of(view, facts, gap, || sight::is_harried(view, actor)));
    let (mut mark, mut roll) = (terms.mark, rolls::d20(&mut fight.work, actor, Test::Attack(target), &terms.odds));
    drop(terms);
    scene.add_edge(roll.edge);
    let (mine, theirs) = (fight.status[actor].hooks, fight.status[target].hooks | fight.state.hooks);
    let is_answered = mine.meets(ON_ATTACKING) || theirs.meets(ON_BEING_ATTACKED);
    if is_answered {
        interrupts::contest(fight, act, &scene, &mut roll, &mut mark);
    }
    let hits = mark.is_hit_by(roll.face, roll.total);
    if hits {
        scene.facts |=
            if mark.is_critical(roll.face) { RollFact::Hit | RollFact::Critical } else { RollFact::Hit.into() };
        scene.facts.extend((roll.face == 20).then_some(RollFact::Twenty));
    }
    let result = if scene.facts.contains(RollFact::Critical) { TestResult::Critical } else { hits.into() };
    fight.note(Event::Judged { who: actor, test: Test::Attack(target), against: mark.ac, result });
    let is_own = fight.actor() == actor;
    fight.state.turn.fought |= is_own && !fight.allied(actor, target);
    if is_answered {
        durations::cue(fight, actor, Cue::Attack, Some(&scene));
        durations::cue(fight, target, Cue::Attacked, Some(&scene.reversed(target)));
    }
    if hits || facts.acts_on_a_miss {
        let (how, lessening) =
            if hits { (Landing::FULL, None) } else { (Landing::avoided(attack.half_on_miss), Some(Lessening::Missed)) };
        open_hit(fight, act, target, scene.facts, lessening);
        unfold(fight, act, facts.main_type, &scene, id, how, None);
        if hits && odds::is_judged(fight, &fight.status[actor], Tests::DAMAGE) {
            add_bonuses(fight, facts.main_type, &scene, true);
        }
        if hits && is_answered {
            answer_hit(fight, act, facts.main_type, &scene);
        }
        close_hit(fight);
    }
    if !hits && is_answered {
        triggers::fire(fight, Trigger::Miss, &scene, act.depth);
        triggers::fire(fight, Trigger::Missed, &scene.reversed(target), act.depth);
    }
    let state = &mut *fight.state;
    (state.turn.attacked, state.turn.charge, state.clashed_in) = (state.turn.attacked | is_own, 0, state.round);
}

const ON_ATTACKING: Hooks =
    Hooks::trigger(Trigger::Hit).and(Hooks::trigger(Trigger::Miss)).and(Hooks::cue(Cue::Attack));
const ON_BEING_ATTACKED: Hooks = Hooks::trigger(Trigger::Attacked)
    .and(Hooks::trigger(Trigger::Missed))
    .and(Hooks::trigger(Trigger::AllyAttacked))
    .and(Hooks::cue(Cue::Attacked));

#[inline(never)]
fn without_attack(fight: &mut Fight, act: &Act, id: PayloadId, mut scene: Scene, shared: Option<&mut Option<Amounts>>) {
    let (payload, target, facts) = (&fight.encounter[id], scene.target(), fight.plan.facts(act.action));
    if facts.can_be_blocked && target != act.actor && interrupts::blocks(fight, act, &scene) {
        return fight.note(Event::Blocked { who: target, action: act.action });
    }
    let (how, lessening) = match &payload.save {
        None => (Landing::FULL, None),
        Some(_) if act.zone && is_past_saving(&fight.encounter[act.action], id) => (Landing::FULL, None),
        Some(_) if terms::effects::is_inured(fight, target, payload, act.actor) => return,
        Some(save) => {
            let passed = save_against(fight, act, id, save, &mut scene);
            (
                if passed { Landing::avoided(payload.half_on_success) } else { Landing::FULL },
                save::lessening(fight, target, payload, save, passed),
            )
        }
    };
    // A hit of its own is never an attack's hit, though its riders may ask about the one before it.
    open_hit(fight, act, target, scene.facts - RollFact::Critical - RollFact::Hit, lessening);
    unfold(fight, act, facts.main_type, &scene, id, how, shared);
    if target != act.actor && odds::is_judged(fight, &fight.status[act.actor], Tests::DAMAGE) {
        add_bonuses(fight, facts.main_type, &scene, false);
    }
    close_hit(fight);
}

fn is_past_saving(action: &Action, payload: PayloadId) -> bool {
    action.payload == Some(payload) && action.area.and_then(|area| area.zone).is_some_and(|zone| zone.save_once)
}

/// Returns whether the target succeeds.
fn save_against(fight: &mut Fight, act: &Act, id: PayloadId, save: &Save, scene: &mut Scene) -> bool {
    let (source, target, payload) = (act.actor, scene.target(), &fight.encounter[id]);
    fight.state.turn.fought |= fight.actor() == source && !fight.allied(source, target);
    let save = save::forced_by(fight, payload, save, scene);
    let is_grave = |view: &View, short_by| {
        let scene = Scene { short_by, ..*scene };
        Strike::new(view, source, act.action).would_be_resisted(view, &scene, (id, &view.encounter[id]))
    };
    let saved = rolls::save(fight, &scene.reversed(target), Test::Save(save.ability), &save, act.dc_shift, is_grave);
    if saved.passed {
        payload.inures.into_iter().for_each(|note| effects::inflict(fight, target, note, Some(source), 0));
        return true;
    }
    scene.short_by = saved.short_by;
    let is_terrified = save.tests.meets(Tests::save_against(Condition::Frightened))
        && saved.short_by >= fight.encounter.rules.cowering_margin;
    if is_terrified && terms::effects::could_cower(fight, target, source) {
        effects::give(fight, target, Condition::Cowering);
    }
    false
}

/// Puts a hit at the end of the queue, where it is open to more damage until it is closed.
#[inline(always)]
fn open_hit(fight: &mut Fight, act: &Act, target: Id, facts: EnumSet<RollFact>, lessening: Option<Lessening>) {
    // Ongoing damage is its holder's own action, but the credit is its source's.
    let by = if target == act.actor { act.source.filter(|&source| source != target) } else { Some(act.actor) };
    let blank = Hit::new(fight.state.slot, target, Amounts::default(), Blow { by, cause: Cause::Action(act.action) });
    fight.work.hits.queued.push(Hit { facts, lessening, depth: act.depth, ..blank });
}

/// Leaves the open hit to be applied, unless no damage has been added to it.
#[inline(always)]
fn close_hit(fight: &mut Fight) {
    if fight.work.hits.open().amounts.types().is_empty() {
        fight.work.hits.queued.pop();
    } else {
        fight.work.await_damage();
    }
}

#[inline(always)]
fn add_dice(hit: &mut Hit, ledger: &mut Ledger, events: &mut Events, kind: DamageType, dice: &Dice, doubles: bool) {
    let amount = ledger.roll(events, dice, 1 + u16::from(doubles && hit.facts.contains(RollFact::Critical)));
    events.note(Event::Rolled { kind, amount });
    hit.amounts.add(kind, amount);
}

/// Rolls the parts of a payload into the open hit, and puts what follows it on the agenda.
struct Rolling<'r> {
    hit: &'r mut Hit,
    ledger: &'r mut Ledger,
    events: &'r mut Events,
    act: &'r Act,
    scene: &'r Scene,
    main_type: DamageType,
    /// The payload whose damage is rolled once for all targets, and that roll.
    shared: Option<(PayloadId, &'r mut Option<Amounts>)>,
}

impl<'a> Parts<'a> for Rolling<'_> {
    #[inline(always)]
    fn damage(&mut self, id: PayloadId, payload: &'a Payload, is_extra: bool) {
        let shared = self.shared.as_mut().filter(|(first, _)| *first == id).map(|(_, rolled)| &mut **rolled);
        if let Some(Some(rolled)) = shared {
            self.hit.amounts = *rolled;
        } else {
            for (kind, dice) in &payload.damage.parts {
                let kind = kind.unwrap_or(self.main_type);
                add_dice(self.hit, self.ledger, self.events, kind, dice, payload::can_double(kind, is_extra));
            }
            shared.into_iter().for_each(|rolled| *rolled = Some(self.hit.amounts));
        }
        if payload.follows_damage() {
            self.hit.follows = Some(id);
        }
    }

    fn results(&mut self, id: PayloadId, _: &'a Payload) {
        self.ledger.agenda.push(Task::Results(Act { target: Some(self.scene.target()), ..*self.act }, id));
    }

    fn apart(&mut self, rider: &'a Rider) {
        let target = if rider.on_user { self.act.actor } else { self.scene.target() };
        self.hit.is_awaited = true;
        self.ledger.agenda.push(Task::Rider(
            Act { target: Some(target), aftermath: self.scene.aftermath(), ..*self.act },
            rider.payload,
        ));
    }

    fn one_of(&mut self, payload: &'a Payload) {
        let (face, mut so_far) = (self.ledger.dice.die(payload.table), 0);
        self.events.note(Event::Tabled { who: self.scene.target(), sides: payload.table, face });
        self.ledger.made_progress = true;
        let is_picked = |rider: &&Rider| {
            so_far += rider.faces.unwrap_or(0);
            so_far >= face
        };
        payload.riders.iter().find(is_picked).into_iter().for_each(|rider| self.apart(rider));
    }

    fn used_up(&mut self, rider: &'a Rider) {
        self.ledger.used_riders.push(rider.payload);
    }
}

#[inline(always)]
fn unfold(
    fight: &mut Fight,
    act: &Act,
    main_type: DamageType,
    scene: &Scene,
    id: PayloadId,
    how: Landing,
    shared: Option<&mut Option<Amounts>>,
) {
    let (Fight { view, work, .. }, shared) = (fight, shared.map(|rolled| (id, rolled)));
    let payload = &view.encounter[id];
    let (hit, ledger, events) = (work.hits.open(), &mut *work.ledger, &mut *work.events);
    payload::unfold(
        view,
        scene,
        (id, payload),
        how,
        &mut Rolling { hit, ledger, events, act, scene, main_type, shared },
    );
    if !payload.riders.is_empty() {
        view.state.used_riders.extend(work.ledger.used_riders.drain(..).map(|rider| (act.actor, rider)));
    }
}

/// The scene with the damage that has been rolled so far.
fn with_damage(work: &mut Work, scene: &Scene) -> Scene {
    let amounts = &work.hits.open().amounts;
    Scene { damage_types: amounts.types(), damage: amounts.total(), ..*scene }
}

#[inline(never)]
fn add_bonuses(fight: &mut Fight, main_type: DamageType, scene: &Scene, is_attack: bool) {
    let (view, work): (&View, _) = (&fight.view, &mut fight.work);
    let scene = with_damage(work, scene);
    payload::each_damage_bonus(view, &scene, main_type, is_attack, |kind, dice, doubles| {
        add_dice(work.hits.open(), &mut work.ledger, work.events, kind, dice, doubles)
    });
}

/// The triggers on either side of an attack that has hit.
#[inline(never)]
fn answer_hit(fight: &mut Fight, act: &Act, main_type: DamageType, scene: &Scene) {
    let (actor, target, scene) = (act.actor, scene.target(), with_damage(&mut fight.work, scene));
    if fight.status[actor].answers(Trigger::Hit) {
        let so_far = |fight: &mut Fight| fight.work.hits.open().amounts.total();
        triggers::each_answer(
            fight,
            Trigger::Hit,
            &scene,
            act.depth,
            so_far,
            |_, _| true,
            |fight, added| {
                let action = &fight.encounter[added.action];
                let Some(id) = action.payload.filter(|_| fight.plan.facts(added.action).joins_the_hit) else {
                    return fight.work.push(Task::Perform(*added));
                };
                fight.note(Event::Used { who: actor, action: added.action, target: Some(target) });
                if !fight.plan.facts(added.action).needs_preparing || action::prepare(fight, added) {
                    let is_extra =
                        guard::needs_the_critical(fight, &action.when, &Scene { source: added.source, ..scene });
                    unfold(fight, added, main_type, &scene, id, Landing { is_extra, ..Landing::FULL }, None);
                }
            },
        );
    }
    triggers::fire(fight, Trigger::Attacked, &scene.reversed(target), act.depth);
    if fight.state.hooks.meets(Hooks::trigger(Trigger::AllyAttacked)) && fight.state.listed[List::Wary] > 0 {
        triggers::answer_for_ally(fight, &scene, act.depth);
    }
}
