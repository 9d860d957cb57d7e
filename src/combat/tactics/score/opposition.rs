//! What a creature is up against, which decides what a ward or an edge is worth to it.

use enum_map::EnumMap;

use super::weights::BY_ATTACKS;
use crate::{
    combat::plan::{KINDS, Plan, rules_out},
    rules::DamageType,
    scenario::{ActionId, Cost, Creature, CreatureId, Guard, Member, On, Payload},
};

/// The share of damage that is put down to a type which they could turn to.
const IN_RESERVE: f32 = 0.025;

/// How damage is dealt.
#[derive(Default)]
struct Mix {
    by_attacks: f32,
    by_saves: f32,
    by_type: EnumMap<DamageType, f32>,
}

impl Mix {
    /// That of a usual round: at each cost, the hardest action that a creature can always take, and any harder one.
    fn of_a_round(plan: &Plan, id: CreatureId) -> Self {
        let (encounter, mut mix) = (&plan.encounter, Self::default());
        for cost in [Cost::Action, Cost::Bonus, Cost::Legendary] {
            let all = || plan.stat_block(id).choices.iter().copied().filter(|&id| encounter[id].cost == cost);
            let at_will = hardest(plan, all().filter(|&id| !encounter[id].is_limited()));
            at_will.into_iter().chain(hardest(plan, all())).for_each(|id| mix.add_action(plan, id, 1.0));
        }
        mix
    }

    fn total(&self) -> f32 {
        self.by_type.values().sum()
    }

    fn add_action(&mut self, plan: &Plan, id: ActionId, times: f32) {
        let (encounter, action) = (&plan.encounter, &plan.encounter[id]);
        if let Some(payload) = action.payload.filter(|_| action.on == On::Enemy) {
            let before = self.total();
            self.add_payload(plan, id, &encounter[payload], times * f32::from(action.times));
            self.by_attacks += if action.attack.is_some() { self.total() - before } else { 0.0 };
        }
        for step in &action.steps {
            if let Some(part) = hardest(plan, encounter.options_of(step, action.owner)) {
                self.add_action(plan, part, times * f32::from(step.times));
            }
        }
    }

    /// A rider with a guard is left out, since it may never apply.
    fn add_payload(&mut self, plan: &Plan, id: ActionId, payload: &Payload, times: f32) {
        for &(kind, dice) in &payload.mean_damage {
            let damage = times * dice.mean.max(0.0);
            self.by_type[kind.unwrap_or(plan.facts(id).main_type)] += damage;
            self.by_saves += if payload.save.is_some() { damage } else { 0.0 };
        }
        for rider in payload.riders.iter().filter(|rider| !rider.on_user && rider.when.is_none()) {
            self.add_payload(plan, id, &plan.encounter[rider.payload], times);
        }
    }
}

fn hardest(plan: &Plan, actions: impl Iterator<Item = ActionId>) -> Option<ActionId> {
    actions.max_by(|&a, &b| plan.facts(a).usual_damage.total_cmp(&plan.facts(b).usual_damage))
}

/// The most dangerous kinds among some creatures.
pub struct Opposition<'p> {
    /// Each with its share of their threat.
    kinds: Vec<(&'p Creature, f32)>,
    /// As shares of their damage.
    mix: Mix,
}

impl<'p> Opposition<'p> {
    pub fn of(plan: &'p Plan, members: impl Iterator<Item = &'p Member>) -> Self {
        let threat = |member: &Member| member.count as f32 * plan.stat_block(member.creature).threat;
        let mut kinds: Vec<_> = members.map(|member| (member.creature, threat(member))).collect();
        kinds.sort_by(|a, b| b.1.total_cmp(&a.1));
        kinds.truncate(KINDS);
        let all = kinds.iter().map(|&(_, threat)| threat).sum::<f32>().max(f32::EPSILON);
        let (mut mix, mut in_reserve) = (Mix::default(), Mix::default());
        for &(id, threat) in &kinds {
            let (own, block) = (Mix::of_a_round(plan, id), plan.stat_block(id));
            let each_point = threat / all / own.total().max(f32::EPSILON);
            mix.by_attacks += each_point * own.by_attacks;
            mix.by_saves += each_point * own.by_saves;
            own.by_type.iter().for_each(|(kind, damage)| mix.by_type[kind] += each_point * damage);
            let triggers = block.triggers.iter().map(|(_, id)| id);
            block.choices.iter().chain(triggers).for_each(|&id| in_reserve.add_action(plan, id, 1.0));
        }
        // Nothing is known of those who deal no damage.
        if mix.total() == 0.0 {
            (mix.by_attacks, mix.by_saves) = (BY_ATTACKS, 1.0 - BY_ATTACKS);
        }
        for (kind, _) in in_reserve.by_type.iter().filter(|&(_, &damage)| damage > 0.0) {
            mix.by_type[kind] = mix.by_type[kind].max(IN_RESERVE);
        }
        Self { kinds: kinds.iter().map(|&(id, threat)| (&plan.encounter[id], threat / all)).collect(), mix }
    }

    /// How much attack rolls against their enemy matter, against those of an ordinary side.
    pub fn weight_of_attacks(&self) -> f32 {
        self.mix.by_attacks / BY_ATTACKS
    }

    /// The same for its saves. Half of those are taken to be against what deals no damage.
    pub fn weight_of_saves(&self) -> f32 {
        0.5 + 0.5 * self.mix.by_saves / (1.0 - BY_ATTACKS)
    }

    /// Each damage type, with its share of what they deal.
    pub fn types(&self) -> impl Iterator<Item = (DamageType, f32)> {
        self.mix.by_type.into_iter()
    }

    /// The share of their threat that lies with those whom a guard could accept as its target.
    pub fn share_open_to(&self, guard: &Option<Guard>) -> f32 {
        let Some(guard) = guard.as_ref().filter(|_| !self.kinds.is_empty()) else { return 1.0 };
        self.kinds.iter().filter(|(kind, _)| !rules_out(guard, kind)).map(|(_, share)| share).sum()
    }
}
