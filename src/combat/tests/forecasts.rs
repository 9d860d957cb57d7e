//! The damage that tactics expect of an action is what the dice give, in the middle of real fights.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
};

use super::{fight_trials, random};
use crate::{
    combat::{
        Arena, Id, Plan, View,
        choice::{Ask, Care, Choice, Policy, Routine, Use},
        field::{Aim, Space},
        state::nearby::{self, Shortlist},
        tactics::Tactics,
        terms::{
            Scene,
            attack::Footing,
            cost, cover,
            forecast::{Possibility, Strike},
            sight, targeting,
            teleport::Teleport,
        },
    },
    scenario::{ActionId, Cost, On},
};

/// The damage expected on one creature.
struct Forecast(Id, f64);

/// For each action: the damage that was expected of each use, and what came of it.
type Samples = BTreeMap<usize, Vec<(f64, f64)>>;

/// Every other choice is one strike of a random action, which is measured. The rest are good play, so that spells,
/// conditions and positions are those of a real fight. Nobody spends a reaction.
struct Sampler {
    tactics: Tactics,
    /// The action under way, its forecast, the damage that its target had taken before, and the turn.
    pending: Option<(ActionId, Forecast, u64, u64)>,
    samples: Arc<Mutex<Samples>>,
}

fn open_strikes(view: &View, actor: Id) -> Vec<(ActionId, Id)> {
    let creature = view.creature(actor);
    let foes = nearby::foes(view, actor, nearby::SHORTLIST, 1);
    let pairs = creature.choices.iter().chain(&creature.attacks).flat_map(|&id| foes.iter().map(move |&foe| (id, foe)));
    let is_open = |&(id, foe): &(ActionId, Id)| {
        let action = &view.encounter[id];
        let is_direct =
            action.steps.is_empty() && !action.moves_its_user() && (action.area.is_none() || !view.state.on_grid);
        action.on == On::Enemy
            && is_direct
            && view.encounter.routine_damage(id, &|_| true) > 0.0
            && cost::has_time_for(view, actor, action.cost)
            && cost::can_pay(view, actor, id, action)
            && targeting::may_target(view, actor, id, action, foe)
            && view.is_in_range(actor, foe, cost::farthest(view, actor, action))
    };
    pairs.filter(is_open).collect()
}

impl Policy for Sampler {
    fn choose(&mut self, mut ask: Ask) -> Choice {
        let (view, actor) = (ask.view, ask.actor);
        if let Some((id, Forecast(target, expected), before, turn)) = self.pending.take()
            && turn == view.state.occasion
        {
            let taken = (view.record[target].day.taken - before) as f64;
            self.samples.lock().unwrap().entry(id.index()).or_default().push((expected, taken));
        }
        let is_sampling =
            view.is_able(actor) && view.state.contested && view.state.turn.choices < 5 && ask.lots.pick(2) == 0;
        let open = if is_sampling { open_strikes(view, actor) } else { Vec::new() };
        let Some(&(id, target)) = open.get(ask.lots.pick(open.len())) else { return self.tactics.choose(ask) };
        let (strike, mut outcomes) = (Strike::new(view, actor, id), Vec::new());
        let footing = Footing::of(view, strike.facts, view.gap(actor, target), || sight::is_harried(view, actor));
        strike.forecast(
            view,
            Scene {
                cover: cover::against(view, actor, strike.facts, target),
                ..strike.scene(target, view.gap(actor, target))
            },
            footing,
            &mut outcomes,
        );
        let blows = outcomes.iter().filter_map(Possibility::damage_to_the_target);
        let forecast = Forecast(target, blows.map(|(chance, damage)| f64::from(chance * damage.taken)).sum());
        self.pending = Some((id, forecast, view.record[target].day.taken, view.state.occasion));
        Choice::Use(Use { action: id, target: Some(target) })
    }

    fn choose_legendary(&mut self, _: Ask, _: Cost) -> Option<Use> {
        None
    }

    fn choose_part<'a>(&mut self, ask: Ask<'_, 'a>, part: Routine<'a>) -> Option<Use> {
        self.pending.is_none().then(|| self.tactics.choose_part(ask, part))?
    }

    fn choose_target(&mut self, ask: Ask, action: ActionId, last: Option<Id>) -> Option<Id> {
        self.pending.is_none().then(|| self.tactics.choose_target(ask, action, last))?
    }

    fn choose_targets(&mut self, ask: Ask, action: ActionId, most: usize, first: Option<Id>) -> Shortlist {
        match &self.pending {
            Some((id, Forecast(target, _), ..)) => (*id == action).then_some(*target).into_iter().collect(),
            None => self.tactics.choose_targets(ask, action, most, first),
        }
    }

    fn choose_aim(&mut self, ask: Ask, action: ActionId) -> Option<Aim> {
        self.pending.is_none().then(|| self.tactics.choose_aim(ask, action))?
    }

    fn choose_among_caught(&mut self, ask: Ask, action: ActionId, most: usize, caught: &mut Shortlist) {
        self.tactics.choose_among_caught(ask, action, most, caught);
    }

    fn choose_landing(&mut self, ask: Ask, teleport: Teleport, target: Option<Id>) -> Option<Space> {
        self.tactics.choose_landing(ask, teleport, target)
    }

    fn wants(&mut self, _: Ask, _: Use, _: i32) -> bool {
        false
    }

    fn choose_care(&mut self, _: Ask, _: Care) -> Option<Use> {
        None
    }

    fn thwarted(&mut self, ask: Ask, target: Id) {
        self.tactics.thwarted(ask, target);
    }
}

#[test]
fn the_expected_damage_of_each_action_is_its_sampled_mean() {
    let mut compared = 0;
    random::check_each(24, &[""], |mut encounter| {
        // Nobody falls before all of a strike has landed.
        encounter.creatures.iter_mut().for_each(|each| each.hp = 100_000);
        // What changes a roll after it is made is left out of a forecast. As a reaction, it is refused.
        encounter
            .actions
            .iter_mut()
            .filter(|action| action.interrupt.is_some())
            .for_each(|action| action.cost = Cost::Reaction);
        (encounter.max_rounds, encounter.stages) = (8, encounter.stages[..1].to_vec());
        let (plan, samples) = (Plan::new(encounter), Arc::default());
        let sampler = Sampler { tactics: Tactics::new(&plan, 1), pending: None, samples: Arc::clone(&samples) };
        fight_trials(Arena::with_policy(&plan, 1, Box::new(sampler)), 40, |_| {});
        for (&id, uses) in samples.lock().unwrap().iter().filter(|(_, uses)| uses.len() >= 50) {
            let (expected, taken) = uses.iter().fold((0.0, 0.0), |sum, each| (sum.0 + each.0, sum.1 + each.1));
            let squares: f64 = uses.iter().map(|(expected, taken)| (expected - taken).powi(2)).sum();
            // Five standard errors. A rare hit that never came leaves no spread, so the forecast's own is added.
            let allowed = 5.0 * (squares + 2.0 * expected).sqrt();
            compared += 1;
            if (expected - taken).abs() > allowed {
                let name = &plan.encounter.actions[id].name;
                return Err(format!("{} uses of {name} dealt {taken}, not {expected:.0}", uses.len()));
            }
        }
        Ok(())
    });
    assert!(compared >= 50, "only {compared} actions were used often enough");
}
