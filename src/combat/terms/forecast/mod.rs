//! What one strike of an action does on average, by the same terms that the dice resolve.
//!
//! It leaves out what somebody would have to choose to spend, and what changes a roll once it is made: reactions,
//! limited triggers, Bardic Inspiration and Mirror Image.

mod hit_average;
mod resistance;

use enumset::EnumSet;
use hit_average::HitAverage;
use smallvec::SmallVec;

use super::{
    Scene,
    attack::{AttackTerms, Footing},
    effects, odds,
    payload::{self, Landing},
    save::{self, SaveTerms},
};
use crate::{
    combat::{
        plan::ActionFacts,
        state::{Id, Lessening, View},
    },
    rules::{DamageType, Tests},
    scenario::{Action, ActionId, Guard, Payload, PayloadId, Rider, RollFact, Trigger},
};

/// The damage that a hit is expected to come to, after the target's modifiers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Expected {
    pub taken: f32,
    /// The part of that which is Bleed.
    pub bleed: f32,
    /// What heals the target instead.
    pub healed: f32,
    /// The types that get through.
    pub types: EnumSet<DamageType>,
}

/// How likely a result is.
#[derive(Clone, Copy, Debug)]
struct Likelihood {
    chance: f32,
    /// The chance of failing the save that it comes behind, if it does.
    fails: Option<f32>,
}

/// One thing that may come of a strike.
#[derive(Clone, Copy, Debug)]
pub struct Possibility {
    pub chance: Chance,
    pub upshot: Upshot,
}

/// How likely something is, and to whom.
#[derive(Clone, Copy, Debug)]
pub struct Chance {
    pub probability: f32,
    /// It falls on the strike's user, not its target.
    pub on_user: bool,
    /// It would not come about after all, but cost a use of Legendary Resistance.
    pub is_resisted: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Upshot {
    Damage(Expected),
    /// A payload's results, and the chance of failing the save that they come behind, if they do.
    Results {
        payload: PayloadId,
        fails: Option<f32>,
    },
}

impl Possibility {
    /// The damage to the target that it stands for, with its chance.
    pub fn damage_to_the_target(&self) -> Option<(f32, Expected)> {
        match (self.chance, self.upshot) {
            (Chance { probability, on_user: false, is_resisted: false }, Upshot::Damage(damage)) => {
                Some((probability, damage))
            }
            _ => None,
        }
    }
}

/// An action in the hands of one creature, with all that is the same against any target.
#[derive(Clone, Copy)]
pub struct Strike<'a> {
    pub user: Id,
    pub id: ActionId,
    pub action: &'a Action,
    pub facts: &'a ActionFacts,
    pub source: Option<Id>,
    pub dc_shift: i16,
}

impl<'a> Strike<'a> {
    #[inline(always)]
    pub fn new(view: &View<'a>, user: Id, id: ActionId) -> Self {
        let action = &view.encounter[id];
        let source = effects::granter(view, user, id, action);
        Self { user, id, action, facts: view.plan.facts(id), source, dc_shift: save::dc_shift(view, user, id, action) }
    }

    pub fn scene(&self, target: Id, gap: i32) -> Scene {
        Scene {
            source: self.source,
            action: Some(self.id),
            facts: self.facts.at(gap),
            ..Scene::between(self.user, Some(target))
        }
    }

    /// Adds to `outcomes` all that may come of it in a scene.
    pub fn forecast(&self, view: &View<'a>, mut scene: Scene, footing: Footing, outcomes: &mut Vec<Possibility>) {
        let Some(id) = self.action.payload else { return };
        let payload = (id, &view.encounter[id]);
        let Some(attack) = &self.action.attack else {
            if scene.target() == self.user || !effects::is_proof_against(view, scene.target(), self.id) {
                self.without_attack(view, &scene, payload, 1.0, outcomes);
            }
            return;
        };
        let terms = AttackTerms::of(view, attack, &scene, footing);
        let (hit, critical) = terms.chances();
        scene.add_edge(terms.odds.edge());
        if self.facts.acts_on_a_miss {
            let (how, likelihood) =
                (Landing::avoided(attack.half_on_miss), Likelihood { chance: 1.0 - hit, fails: None });
            self.without_a_hit(view, &scene, payload, how, likelihood, Some(Lessening::Missed), outcomes);
        }
        scene.facts |= RollFact::Hit;
        let apart = if view.plan.asks_critical { critical } else { 0.0 };
        self.hit(view, &scene, payload, (hit - critical, critical - apart), outcomes);
        if apart > 0.0 {
            scene.facts |= RollFact::Critical;
            self.hit(view, &scene, payload, (0.0, apart), outcomes);
        }
    }

    /// The same for one who is caught in a burst of it.
    pub fn forecast_burst(&self, view: &View<'a>, payload: PayloadId, caught: Id, outcomes: &mut Vec<Possibility>) {
        let scene = self.scene(caught, view.gap(self.user, caught));
        self.without_attack(view, &scene, (payload, &view.encounter[payload]), 1.0, outcomes);
    }

    fn hit(
        &self,
        view: &View<'a>,
        scene: &Scene,
        payload: (PayloadId, &'a Payload),
        (plain, critical): (f32, f32),
        outcomes: &mut Vec<Possibility>,
    ) {
        let mut hit =
            HitAverage::new(view, self, scene, Likelihood { chance: plain + critical, fails: None }, outcomes);
        payload::unfold(view, scene, payload, Landing::FULL, &mut hit);
        let status = &view.status[self.user];
        if odds::is_judged(view, status, Tests::DAMAGE) {
            hit.add_bonuses(true);
        }
        if status.answers(Trigger::Hit) {
            hit.add_triggers();
        }
        hit.close(plain, critical, None);
    }

    fn without_attack(
        &self,
        view: &View<'a>,
        scene: &Scene,
        payload: (PayloadId, &'a Payload),
        chance: f32,
        outcomes: &mut Vec<Possibility>,
    ) {
        let (target, (_, spec)) = (scene.target(), payload);
        let mut terms = None;
        if let Some(save) = &spec.save {
            if effects::is_inured(view, target, spec, self.user) {
                return;
            }
            terms = Some(SaveTerms::of(
                view,
                &save::forced_by(view, spec, save, scene),
                self.dc_shift,
                &scene.reversed(target),
            ));
        }
        let lessening = |passed| spec.save.as_ref().and_then(|save| save::lessening(view, target, spec, save, passed));
        let fails = terms.as_ref().map(SaveTerms::chance_to_fail);
        // Riders may ask how badly the save failed, so each margin that they name is an outcome of its own.
        let (mut worse, mut resisted) = (0.0, 0.0);
        let could_resist = terms.is_some() && view.creature(target).legendary_resistance.is_some();
        for margin in margins(view, spec) {
            let so_far = terms.as_ref().map_or(f32::from(margin == 0), |terms| terms.chance_to_fail_by(margin));
            let scene = Scene { short_by: if terms.is_some() { margin } else { scene.short_by }, ..*scene };
            let (likelihood, first) = (Likelihood { chance: chance * (so_far - worse), fails }, outcomes.len());
            self.without_a_hit(view, &scene, payload, Landing::FULL, likelihood, lessening(false), outcomes);
            if could_resist && self.would_be_resisted(view, &scene, payload) {
                outcomes[first..].iter_mut().for_each(|each| each.chance.is_resisted = true);
                resisted += so_far - worse;
            }
            worse = so_far;
        }
        if let Some(fails) = fails {
            let likelihood = Likelihood { chance: chance * (1.0 - fails + resisted), fails: None };
            let how = Landing::avoided(spec.half_on_success);
            self.without_a_hit(view, scene, payload, how, likelihood, lessening(true), outcomes);
        }
    }

    /// Whether the scene's target, having failed a payload's save, would spend Legendary Resistance.
    #[inline(never)]
    pub fn would_be_resisted(&self, view: &View<'a>, scene: &Scene, payload: (PayloadId, &'a Payload)) -> bool {
        let (target, (_, spec)) = (scene.target(), payload);
        let outcomes_of = |how: Landing| {
            let lessening = spec.save.as_ref().and_then(|save| save::lessening(view, target, spec, save, !how.landed));
            let (certain, mut outcomes) = (Likelihood { chance: 1.0, fails: None }, Vec::new());
            self.without_a_hit(view, scene, payload, how, certain, lessening, &mut outcomes);
            outcomes
        };
        let [failure, success] = [Landing::FULL, Landing::avoided(spec.half_on_success)].map(outcomes_of);
        resistance::is_worth_spending(view, scene, &failure, &success) && resistance::is_at_hand(view, target)
    }

    fn without_a_hit(
        &self,
        view: &View<'a>,
        scene: &Scene,
        payload: (PayloadId, &'a Payload),
        how: Landing,
        likelihood: Likelihood,
        lessening: Option<Lessening>,
        outcomes: &mut Vec<Possibility>,
    ) {
        let mut hit = HitAverage::new(view, self, scene, likelihood, outcomes);
        payload::unfold(view, scene, payload, how, &mut hit);
        if scene.target() != self.user && odds::is_judged(view, &view.status[self.user], Tests::DAMAGE) {
            hit.add_bonuses(false);
        }
        hit.close(likelihood.chance, 0.0, lessening);
    }

    fn rider(&self, view: &View<'a>, scene: &Scene, rider: &Rider, chance: f32, outcomes: &mut Vec<Possibility>) {
        let scene = Scene { other: if rider.on_user { Some(self.user) } else { scene.other }, cover: None, ..*scene };
        self.without_attack(view, &scene, (rider.payload, &view.encounter[rider.payload]), chance, outcomes);
        if let Some(each) = view.encounter[rider.payload].burst() {
            self.without_attack(view, &scene, (each, &view.encounter[each]), chance, outcomes);
        }
    }
}

/// Each `failed by` within a payload's riders, the widest first, and then 0.
fn margins(view: &View, payload: &Payload) -> SmallVec<[i32; 4]> {
    let mut all = SmallVec::<[i32; 4]>::from_elem(0, 1);
    if payload.riders.is_empty() {
        return all;
    }
    for rider in &payload.riders {
        all.extend(margins(view, &view.encounter[rider.payload]));
        rider.when.iter().for_each(|when| {
            when.each_clause(&mut |clause| {
                all.extend(if let Guard::FailedBy(margin) = clause { Some(*margin) } else { None })
            })
        });
    }
    all.sort_by(|a, b| b.cmp(a));
    all.dedup();
    all
}
