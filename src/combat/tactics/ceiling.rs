//! The most that an action is likely to be worth, so that one which cannot beat the best so far need not be weighed.

use super::{
    ActionProfile,
    glance::Against,
    value::{FORESIGHT, most_worth_of_damage},
    worth::Worth,
};
use crate::{
    combat::{Fight, Id, twists::Twist},
    rules::{DamageType, Edge, Feature, Tests},
    scenario::{Action, Consequence, Encounter, Payload},
};

/// What bonuses that a glance does not see may add to the chance of one die.
const HIDDEN_BONUS: f32 = 0.1;
/// What critical hits and the like may add to a value.
const MARGIN: f32 = 1.1;

/// One strike on one enemy.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::combat) struct Ceiling {
    /// With its riders'.
    damage: f32,
    /// That, over the damage that a glance sees.
    growth: f32,
    /// What it does besides damage: in rounds of the target's damage, in rounds of its own side's, and in hit points.
    their_rounds: f32,
    our_rounds: f32,
    hit_points: f32,
}

/// The extremes among a creature's foes, and the most that it adds to a hit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outlook {
    least_hp: f32,
    most_threat: f32,
    any_is_exposed: bool,
    added_to_a_hit: f32,
}

impl Ceiling {
    /// `None` for an action that could be worth anything.
    pub(super) fn of(
        encounter: &Encounter,
        effects: &[Worth],
        action: &Action,
        profile: &ActionProfile,
    ) -> Option<Self> {
        let payload = &encounter[action.payload?];
        if !profile.is_one_on_one || payload.mean_total() <= 0.0 {
            return None;
        }
        let mut ceiling = Self::default();
        ceiling.add(encounter, effects, payload)?;
        Some(Self { growth: ceiling.damage / payload.mean_total(), ..ceiling })
    }

    fn add(&mut self, encounter: &Encounter, effects: &[Worth], payload: &Payload) -> Option<()> {
        for &(kind, mean) in &payload.mean_damage {
            let kind = kind.unwrap_or(DamageType::Slashing);
            let sears =
                encounter.creatures.iter().filter_map(|each| each.regeneration).any(|it| it.stopped_by.contains(kind));
            if kind == DamageType::Bleed || sears {
                return None;
            }
            self.damage += mean.max(0.0);
        }
        for result in &payload.results {
            match result {
                Consequence::Inflict(what) if encounter[*what].then.is_empty() => {
                    let worth = &effects[what.index()];
                    let rounds = worth.rounds.min(FORESIGHT);
                    let hindrance = (worth.offense.abs() + worth.mobility.abs()).min(1.0);
                    self.their_rounds += rounds * (hindrance + f32::from(u8::from(worth.silences)));
                    self.our_rounds += rounds * worth.exposure.abs();
                    let each_round = worth.each_round.abs() + worth.each_hit.abs() + worth.new_routine;
                    self.hit_points += rounds * worth.stated.map_or(each_round, f32::abs);
                }
                Consequence::Shove(_) | Consequence::Teleport(_) => self.their_rounds += 0.1,
                _ => return None,
            }
        }
        payload.riders.iter().try_for_each(|rider| self.add(encounter, effects, &encounter[rider.payload]))
    }
}

impl Fight<'_> {
    pub(super) fn outlook(&self, actor: Id) -> Outlook {
        let none = Outlook {
            least_hp: f32::MAX,
            most_threat: 0.0,
            any_is_exposed: false,
            added_to_a_hit: self.most_added_to_a_hit(actor),
        };
        self.with_foes(actor, |foes| {
            foes.iter().fold(none, |so_far, &foe| Outlook {
                least_hp: so_far.least_hp.min(self.hp[foe].current as f32),
                most_threat: so_far.most_threat.max(self.threat(foe)),
                any_is_exposed: so_far.any_is_exposed | self.is_exposed(foe),
                ..so_far
            })
        })
    }

    /// No ceiling holds against the helpless, those who fail saves outright, or the vulnerable.
    #[inline(always)]
    fn is_exposed(&self, id: Id) -> bool {
        !self.status[id].features.is_disjoint(Feature::Helpless | Feature::FailsBodySaves) || self.has_a_weakness(id)
    }

    /// Whether a strike is sure to be worth no more than `bar` on any foe.
    #[inline(always)]
    pub(super) fn falls_short_on_all(&self, actor: Id, ceiling: &Ceiling, outlook: Outlook, bar: f32) -> bool {
        let damage = ceiling.damage + outlook.added_to_a_hit;
        let wounds = most_worth_of_damage(damage, outlook.least_hp, outlook.most_threat);
        !outlook.any_is_exposed && wounds + self.most_besides_damage(actor, ceiling, outlook.most_threat) <= bar
    }

    /// Whether it is likely to be worth no more than `bar` on a foe against whom it looks worth `promise`.
    #[inline(always)]
    pub(super) fn falls_short_on(
        &self,
        actor: Id,
        profile: &ActionProfile,
        target: Id,
        promise: f32,
        bar: f32,
    ) -> bool {
        let Some(ceiling) = profile.ceiling.as_ref().filter(|_| promise <= bar && !self.is_exposed(target)) else {
            return false;
        };
        let wounds = promise * ceiling.growth * MARGIN * self.most_from_an_edge(actor, profile, target);
        wounds + self.most_besides_damage(actor, ceiling, self.threat(target)) <= bar
    }

    /// How many times likelier to land a closer look could find a strike.
    #[inline(always)]
    fn most_from_an_edge(&self, actor: Id, profile: &ActionProfile, target: Id) -> f32 {
        let theirs = &self.status[target];
        let may_have_one = match profile.glance.roll {
            Some(Against::Ac(_)) => {
                (profile.twists | self.status[actor].as_actor | theirs.as_target).contains(Twist::Roll)
            }
            Some(Against::Save(..)) => theirs.rolls_changed().meets(Tests::SAVES) || !theirs.conditions.is_empty(),
            None => false,
        };
        let chance = self.chance_at_a_glance(profile.glance, target);
        if may_have_one { Edge::Advantage.chance((chance + HIDDEN_BONUS).min(1.0)) / chance } else { 1.0 }
    }

    #[inline(always)]
    fn most_besides_damage(&self, actor: Id, ceiling: &Ceiling, threat: f32) -> f32 {
        let allies = self.own_ranks(actor).threat - self.threat(actor);
        ceiling.their_rounds * threat + ceiling.our_rounds * allies.max(0.0) + ceiling.hit_points
    }
}
