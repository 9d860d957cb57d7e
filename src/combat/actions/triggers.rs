//! Actions that fire when something happens.

use smallvec::SmallVec;

use super::{Act, Task};
use crate::{
    combat::{Combat, Due, Fight, Id, Life, guard::Scene, ranks::List},
    scenario::{Action, Cost, Infliction, On, Trigger, TurnEdge},
};

/// Triggers may answer triggers only so deep, or two thorny creatures would never stop.
const DEEPEST: u8 = 3;
/// The most triggers that one creature answers in a turn. It ends the chains that no depth counts, such as saves
/// that force saves.
const MOST_IN_A_TURN: u16 = 500;

pub(in crate::combat) fn trigger_turn_start(mut combat: Combat) {
    combat.each(Due::TurnStart, |fight| fight.in_order(|fight| fight.trigger_turn_edge(TurnEdge::TurnStart)));
}

pub(in crate::combat) fn answer_wounds(mut combat: Combat) {
    combat.each_hit(|fight, hit| {
        let scene = Scene::of_wound(hit);
        if hit.taken > 0 {
            fight.in_order(|fight| fight.fire(hit.target, Trigger::Damaged, scene, hit.depth));
        }
        if hit.dropped {
            fight.in_order(|fight| fight.answer_drop(scene, hit.depth));
        }
    });
}

impl Trigger {
    fn has_another_party(self) -> bool {
        !matches!(
            self,
            Self::FightStart | Self::TurnStart | Self::TurnEnd | Self::Death | Self::ShortRest | Self::EffectEnd
        )
    }

    /// Whether the other party to the event is the action's target.
    fn answers_someone(self) -> bool {
        use Trigger::*;
        matches!(self, OtherTurnStart | OtherTurnEnd | Hit | Miss | Attacked | AllyAttacked | Damaged | EnemySpell)
    }
}

impl Fight<'_> {
    pub(super) fn trigger_turn_end(&mut self) {
        self.trigger_turn_edge(TurnEdge::TurnEnd);
    }

    #[inline(never)]
    fn trigger_turn_edge(&mut self, edge: TurnEdge) {
        let (own, as_source) = match edge {
            TurnEdge::TurnStart => (Trigger::TurnStart, Trigger::SourceTurnStart),
            TurnEdge::TurnEnd => (Trigger::TurnEnd, Trigger::SourceTurnEnd),
        };
        let actor = self.actor();
        self.fire(actor, own, self.scene(actor), 0);
        if self.holders_await(actor, edge.moments().1) {
            for holder in self.holders(actor) {
                self.fire(holder, as_source, Scene { other: Some(actor), ..self.scene(holder) }, 0);
            }
        }
        if self.is_watched_at(edge) && self.filing[actor].in_play && self.is_contested() {
            self.face_watchers(actor, edge);
        }
    }

    /// Pays for each action that a trigger sets off, and puts it on the agenda.
    #[inline(always)]
    pub(in crate::combat) fn fire(&mut self, who: Id, trigger: Trigger, scene: Scene, depth: u8) {
        if self.status[who].triggers.contains(trigger) {
            for act in self.ready(who, trigger, &scene, depth) {
                if self.sets_off(&act) {
                    self.state.agenda.push(Task::Perform(act));
                }
            }
        }
    }

    /// The actions that would answer a trigger, leaving out those that interrupt it.
    #[inline(always)]
    pub(super) fn ready(&mut self, who: Id, trigger: Trigger, scene: &Scene, depth: u8) -> SmallVec<[Act; 2]> {
        if self.status[who].triggers.contains(trigger) {
            self.sift(who, trigger, scene, depth)
        } else {
            SmallVec::new()
        }
    }

    #[inline(never)]
    fn sift(&mut self, who: Id, trigger: Trigger, scene: &Scene, depth: u8) -> SmallVec<[Act; 2]> {
        let mut acts = self.waiting_for(who, trigger, scene, depth, false);
        acts.retain(|act| self.has_a_use(act));
        // Of one spell's slot levels, the highest answers.
        let mut index = 0;
        while index + 1 < acts.len() {
            if self.encounter[acts[index].action].tags[0] == self.encounter[acts[index + 1].action].tags[0] {
                acts.remove(index);
            } else {
                index += 1;
            }
        }
        acts
    }

    /// The actions with this trigger whose guards hold and that can be paid for.
    #[inline(never)]
    pub(in crate::combat) fn waiting_for(
        &self,
        who: Id,
        trigger: Trigger,
        scene: &Scene,
        depth: u8,
        interrupts: bool,
    ) -> SmallVec<[Act; 2]> {
        let mut acts = SmallVec::new();
        if !self.status[who].triggers.contains(trigger)
            || ((depth >= DEEPEST || self.has_had_its_fill(who)) && trigger != Trigger::Death)
        {
            return acts;
        }
        let mut consider = |id, source: Option<Id>| {
            let action: &Action = &self.encounter[id];
            if action.trigger != Some(trigger) || action.interrupt.is_some() != interrupts {
                return;
            }
            let follows_source = matches!(trigger, Trigger::SourceTurnStart | Trigger::SourceTurnEnd);
            let pinned = action.on == On::User
                || (trigger.answers_someone()
                    && (action.area.is_none() || matches!(trigger, Trigger::OtherTurnStart | Trigger::OtherTurnEnd)));
            let target = if action.on == On::User { Some(who) } else { scene.other.filter(|_| pinned) };
            // An action that picks its own targets asks its guard about each of them instead.
            let is_allowed = || match trigger.has_another_party() {
                true => self.allows(&action.when, &Scene { source, ..*scene }),
                false => !pinned || self.allows(&action.when, &Scene { source, ..self.scene_of(who, id, who) }),
            };
            if (!follows_source || source == scene.other)
                && self.is_fit_to_answer(who, action)
                && self.is_affordable(who, id)
                && is_allowed()
            {
                let aftermath = if trigger == Trigger::Hit { scene.aftermath() } else { Default::default() };
                let (depth, dc_shift) = (depth.saturating_add(1), self.dc_shift(who, id));
                acts.push(Act { source, depth, pinned, dc_shift, aftermath, ..Act::new(who, id, target) });
            }
        };
        self.creature(who).triggers.iter().for_each(|&id| consider(id, None));
        if self.status[who].grants {
            self.all_traits(who, |each, source| each.actions.iter().for_each(|&id| consider(id, source)));
        }
        acts
    }

    fn is_fit_to_answer(&self, who: Id, action: &Action) -> bool {
        let is_passive = (action.passive || (action.cost == Cost::Free && action.on == On::User))
            && self.vitality[who].life != Life::Dead;
        let is_last_gasp = matches!(action.trigger, Some(Trigger::Death | Trigger::Drop));
        let is_welcome =
            action.on != On::Enemy || self.state.verdict.is_none() || action.trigger == Some(Trigger::Death);
        is_welcome && !self.vitality[who].fled && (is_passive || is_last_gasp || self.is_able(who))
    }

    fn is_affordable(&self, who: Id, id: crate::scenario::ActionId) -> bool {
        let action = &self.encounter[id];
        match action.trigger {
            Some(Trigger::Death) => !action.is_limited() || self.has_the_means(who, id, false),
            _ => self.has_time_for(who, action.cost) && self.can_pay(who, id) && self.fits_the_pace(who, id),
        }
    }

    /// Whether a triggered action has anyone to reach, and is worth what it costs.
    fn has_a_use(&mut self, act: &Act) -> bool {
        let (action, who) = (&self.encounter[act.action], act.actor);
        let is_costly =
            (action.is_limited() || action.cost != Cost::Free) && self.is_thrifty(who) && self.filing[who].in_play;
        match act.target {
            _ if action.on == On::User => {
                !is_costly || action.payload.is_none() || self.value(who, act.action, who) > 0.0
            }
            Some(target) => {
                let is_joined = matches!(
                    action.trigger,
                    Some(Trigger::Hit | Trigger::Miss | Trigger::OtherTurnStart | Trigger::OtherTurnEnd)
                );
                let reaches =
                    is_joined || action.payload.is_none() || self.is_within_range(who, target, action.farthest());
                let is_meant = action.area.is_some()
                    || action.trigger == Some(Trigger::AllyAttacked)
                    || self.allied(who, target) == (action.on == On::Ally);
                self.filing[target].in_play
                    && is_meant
                    && reaches
                    && self.can_affect(who, target)
                    && (!action.sight || self.could_see(who, target))
                    && (!is_costly || action.payload.is_none() || self.value(who, act.action, target) > 0.0)
            }
            None => {
                !act.pinned && (!is_costly || self.choose(who, act.action).is_some_and(|choice| choice.value > 0.0))
            }
        }
    }

    /// Rolls an action's `chance` and pays for it. An earlier answer to the same event may have used up the means.
    pub(super) fn sets_off(&mut self, act: &Act) -> bool {
        let chance = self.encounter[act.action].chance;
        self.state.stirred |= chance.is_some();
        let goes =
            self.is_affordable(act.actor, act.action) && chance.is_none_or(|chance| self.state.dice.die(100) <= chance);
        if goes {
            self.pay(act);
            let (count, turn) = self.budget[act.actor].triggered;
            self.budget[act.actor].triggered =
                (if turn == self.state.serial { count.saturating_add(1) } else { 1 }, self.state.serial);
        }
        goes
    }

    fn has_had_its_fill(&self, who: Id) -> bool {
        let (count, turn) = self.budget[who].triggered;
        count >= MOST_IN_A_TURN && turn == self.state.serial
    }

    /// What the enemies of the scene's user make of its dropping to 0 hit points.
    pub(super) fn answer_drop(&mut self, scene: Scene, depth: u8) {
        let fallen = scene.user;
        if let Some(by) = scene.other.filter(|&by| !self.allied(by, fallen)) {
            self.fire(by, Trigger::Kill, scene.reversed(by), depth);
        }
        for watcher in self.listed_near(fallen, List::Wary) {
            for act in self.ready(watcher, Trigger::EnemyDrop, &scene.reversed(watcher), depth) {
                if !self.allied(watcher, fallen)
                    && self.is_within(watcher, fallen, self.encounter[act.action].farthest())
                    && self.sets_off(&act)
                {
                    self.state.agenda.push(Task::Perform(act));
                }
            }
        }
    }

    /// Sets off what an effect that has just ended leaves behind.
    pub(in crate::combat) fn answer_end_of(&mut self, who: Id, infliction: &Infliction) {
        let encounter = self.encounter;
        for &id in infliction.traits.iter().flat_map(|&each| &encounter[each].actions) {
            let act = Act { depth: 1, ..Act::new(who, id, Some(who)).pinned() };
            if encounter[id].trigger == Some(Trigger::EffectEnd)
                && !self.has_had_its_fill(who)
                && self.allows(&encounter[id].when, &self.scene_of(who, id, who))
                && self.sets_off(&act)
            {
                self.state.agenda.push(Task::Perform(act));
            }
        }
    }

    /// What a creature's death sets off. Unless that brings someone back, the fight is judged first.
    pub(super) fn answer_death(&mut self, who: Id) {
        let before = self.state.agenda.len();
        self.in_order(|fight| fight.fire(who, Trigger::Death, fight.scene(who), 0));
        let revives = |task: &Task| matches!(task, Task::Perform(act) if self.plan.appraisal[act.action].revives);
        if !self.state.agenda[before..].iter().any(revives) {
            self.judge();
        }
    }
}
