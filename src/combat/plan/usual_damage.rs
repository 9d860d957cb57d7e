//! What each action and each creature usually deals to the enemies that it has in this encounter.

use crate::{
    rules::{DamageType, Edge, Tests, chance_to_hit, chance_to_reach},
    scenario::{Action, ActionId, Consequence, Cost, Creature, CreatureId, Encounter, On, Per, Step, Trait, Trigger},
};

/// The share of attacks and saves that are taken to land on an unknown target.
pub const USUAL_CHANCE: f32 = 0.65;
/// How many rounds a creature spreads its limited actions over.
const ROUNDS: f32 = 4.0;
/// The share of rounds in which an action that recharges is ready.
pub const RECHARGED: f32 = 0.5;
/// How many kinds of enemy speak for all.
pub const KINDS: usize = 12;

pub struct UsualDamage<'e> {
    encounter: &'e Encounter,
    /// For one use of each action.
    each: Vec<f32>,
}

/// Some kinds of creature, each with how many there are.
struct Enemies<'e>(Vec<(&'e Creature, f32)>);

impl<'e> Enemies<'e> {
    /// The most numerous of those on any side that a creature is not on. A form is on the side of whoever names it.
    fn of(encounter: &'e Encounter, id: Option<CreatureId>) -> Self {
        let side_of = |id: Option<CreatureId>| encounter.side_of(id?);
        let gives_it = |action: &&Action| {
            let mut results = action.payload.iter().flat_map(|&payload| &encounter[payload].results);
            action.on != On::Enemy && results.any(|result| matches!(result, Consequence::Inflict(what) if id.is_some_and(|id| encounter[*what].forms.contains(&id))))
        };
        let side = side_of(id).or_else(|| side_of(encounter.actions.iter().find(gives_it)?.owner));
        let mut members: Vec<_> = encounter.members_against(side).collect();
        members.sort_by_key(|member| std::cmp::Reverse(member.count));
        Self(members.iter().take(KINDS).map(|member| (&encounter[member.creature], member.count as f32)).collect())
    }

    fn count(&self) -> f32 {
        self.0.iter().map(|(_, count)| count).sum()
    }

    /// What an action's own part deals to all that it strikes.
    fn damage_from(&self, encounter: &Encounter, action: &Action) -> f32 {
        let Some(payload) = action.payload.filter(|_| action.on == On::Enemy).map(|id| &encounter[id]) else {
            return 0.0;
        };
        let to_one = |enemy: &Creature| {
            let gets_through = |kind: Option<DamageType>| {
                kind.map_or(1.0, |kind| {
                    enemy.defenses.apply(kind, 20, action.magical, &encounter.rules, |_, _| {}) as f32 / 20.0
                })
            };
            let damage: f32 =
                payload.mean_damage.iter().map(|&(kind, dice)| dice.mean.max(0.0) * gets_through(kind)).sum();
            let hits = action.attack.as_ref().map_or(1.0, |attack| chance_to_hit(attack.bonus, enemy.ac));
            let saves = payload.save.map_or(0.0, |save| chance_to_reach(enemy.saves[save.ability], save.dc));
            damage * hits * (1.0 - saves * if payload.half_on_success { 0.5 } else { 1.0 })
        };
        let all = self.count();
        let each = match all {
            0.0 => USUAL_CHANCE * payload.mean_total(),
            _ => self.0.iter().map(|(enemy, count)| count * to_one(enemy)).sum::<f32>() / all,
        };
        // Enemies spread out, so even a wide area misses some.
        let caught = action.area.map_or(f32::from(action.targets).min(all), |area| {
            (1.0 + area.gridless_catch() as f32 / 2.0).min(0.4 + 0.5 * all)
        });
        each * caught.max(1.0) * f32::from(action.times)
    }
}

impl<'e> UsualDamage<'e> {
    pub fn of_all(encounter: &'e Encounter) -> Self {
        let mut own = Vec::new();
        for actions in encounter.actions.chunk_by(|one, next| one.owner == next.owner) {
            let enemies = Enemies::of(encounter, actions[0].owner);
            own.extend(actions.iter().map(|action| enemies.damage_from(encounter, action)));
        }
        let each =
            (0..own.len() as u32).map(|id| encounter.sum_over_routine(ActionId(id), &|id| own[id.index()])).collect();
        Self { encounter, each }
    }

    pub fn of(&self, id: ActionId) -> f32 {
        self.each[id.index()]
    }

    /// That of a creature's hardest area spell that is cast from afar, and at least 1. Without one, 0.
    pub fn opening_of(&self, creature: &Creature) -> f32 {
        let is_one = |action: &Action| {
            action.spell.is_some() && action.on == On::Enemy && action.area.is_some() && action.range.is_some()
        };
        creature
            .choices
            .iter()
            .filter(|&&id| is_one(&self.encounter[id]))
            .map(|&id| self.of(id).max(1.0))
            .fold(0.0, f32::max)
    }

    /// A creature's damage in a round, and at least 1.
    pub fn threat_of(&self, creature: &Creature) -> f32 {
        let encounter = self.encounter;
        let at = |cost| creature.choices.iter().copied().filter(move |&id| encounter[id].cost == cost);
        let hardest_at = |cost| at(cost).map(|id| self.of(id)).fold(0.0, f32::max);
        let attacks =
            creature.choices.iter().map(|&id| (attacks_in(encounter, id), self.of(id))).filter(|&(count, _)| count > 0);
        let attacking = attacks.fold((0, 0.0f32), |most, each| (most.0.max(each.0), most.1.max(each.1)));
        let boost_of = |id: ActionId| self.boost_of(&encounter[id], attacking);
        let boost = at(Cost::Free).map(boost_of).sum::<f32>() + at(Cost::Bonus).map(boost_of).fold(0.0, f32::max);
        let on_hit = creature.triggers.iter().copied().filter(|&id| encounter[id].trigger == Some(Trigger::Hit));
        let legendary_uses =
            creature.legendary_actions.map_or(0.0, |pool| f32::from(creature.pools[pool.index()].size.min(3)));
        let each_turn: f32 =
            [Cost::Action, Cost::Bonus, Cost::Extra].map(|cost| self.over_a_fight(creature, at(cost))).iter().sum();
        (each_turn
            + boost
            + USUAL_CHANCE * self.over_a_fight(creature, on_hit)
            + hardest_at(Cost::Lair)
            + 0.7 * legendary_uses * hardest_at(Cost::Legendary))
        .max(1.0)
    }

    /// The average of one of some actions each round, taking the hardest for as long as they last.
    fn over_a_fight(&self, creature: &Creature, options: impl Iterator<Item = ActionId>) -> f32 {
        let mut options: Vec<_> = options.filter(|&id| self.of(id) > 0.0).collect();
        options.sort_by(|&a, &b| self.of(b).total_cmp(&self.of(a)));
        let (mut sum, mut left, mut spent) = (0.0, 1.0f32, Vec::new());
        for id in options {
            let action = &self.encounter[id];
            let share = match action.prices.first().copied().or(action.slots.first().map(|&slot| (slot, 1))) {
                None => 1.0,
                Some((pool, _)) if spent.contains(&pool) => 0.0,
                Some((pool, price)) => {
                    spent.push(pool);
                    creature.pools.get(pool.index()).map_or(1.0, |pool| match (pool.recharge, pool.per) {
                        (Some(_), _) => RECHARGED,
                        (_, Per::Round) => 1.0,
                        _ => f32::from(pool.start / price.max(1)) / ROUNDS,
                    })
                }
            };
            (sum, left) = (sum + share.min(left) * self.of(id), left - share.min(left));
        }
        sum
    }

    /// What the effects that an action gives its user add to so many attacks, that deal so much in all.
    fn boost_of(&self, action: &Action, (attacks, damage): (u32, f32)) -> f32 {
        let (encounter, hits) = (self.encounter, USUAL_CHANCE * attacks as f32);
        let results = action
            .payload
            .iter()
            .filter(|_| action.on == On::User && !action.concentration)
            .flat_map(|&id| &encounter[id].results);
        let effects = results
            .filter_map(|result| if let Consequence::Inflict(what) = result { Some(&encounter[*what]) } else { None });
        let of_trait = |each: &Trait| {
            let on_hit = each.actions.iter().filter(|&&id| encounter[id].trigger == Some(Trigger::Hit));
            let edge = if each.modifiers.advantage.meets(Tests::ATTACKS) { Edge::Advantage } else { Edge::Normal };
            on_hit
                .map(|&id| {
                    self.of(id) * if encounter[id].once_a_turn || encounter[id].consume { hits.min(1.0) } else { hits }
                })
                .sum::<f32>()
                + hits * each.modifiers.damage_bonuses().map(|dice| dice.mean() as f32).sum::<f32>()
                + damage * (edge.chance(USUAL_CHANCE) / USUAL_CHANCE - 1.0)
        };
        effects.flat_map(|effect| &effect.traits).map(|&id| of_trait(&encounter[id])).sum::<f32>().max(0.0)
    }
}

/// The attack rolls in an unlimited action.
pub fn attacks_in(encounter: &Encounter, id: ActionId) -> u32 {
    let action = &encounter[id];
    let in_step = |step: &Step| {
        u32::from(step.times) * step.options.iter().map(|&option| attacks_in(encounter, option)).max().unwrap_or(1)
    };
    let own = if action.attack.is_some() { u32::from(action.times) } else { 0 };
    if action.is_limited() { 0 } else { own + action.steps.iter().map(in_step).sum::<u32>() }
}
