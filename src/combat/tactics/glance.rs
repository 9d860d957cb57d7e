//! What an action looks worth before it is weighed: by a target's AC or save, its hit points and its threat.

use super::value::worth_of_damage;
use crate::{
    combat::{Fight, Id, twists::Twist},
    rules::{Ability, Condition, Edge, Tests},
    scenario::{Action, Payload},
};

/// One strike of an action, in round figures.
#[derive(Clone, Copy, Debug)]
pub(in crate::combat) struct Glance {
    pub roll: Option<Against>,
    pub damage: f32,
    /// The share of the damage that is dealt if it does not land.
    otherwise: f32,
}

/// An attack bonus, or a save and its DC.
#[derive(Clone, Copy, Debug)]
pub(in crate::combat) enum Against {
    Ac(i32),
    Save(Ability, i32),
}

impl Glance {
    pub(super) fn of(action: &Action, payload: &Payload) -> Self {
        let attack = action.attack.as_ref();
        let save = payload.save.map(|save| Against::Save(save.ability, save.dc));
        let halves = payload.half_on_success || attack.is_some_and(|attack| attack.half_on_miss);
        Self {
            roll: attack.map(|attack| Against::Ac(attack.bonus)).or(save),
            damage: payload.mean_total(),
            otherwise: if halves { 0.5 } else { 0.0 },
        }
    }

    #[inline(always)]
    fn is_an_attack(&self) -> bool {
        matches!(self.roll, Some(Against::Ac(_)))
    }
}

impl Fight<'_> {
    /// The same with what the actor's free triggers could add.
    #[inline(always)]
    pub(super) fn in_the_hands_of(&self, actor: Id, glance: Glance) -> Glance {
        let added = if glance.is_an_attack() { self.most_added_to_a_hit(actor) } else { 0.0 };
        Glance { damage: glance.damage + added, ..glance }
    }

    /// What a strike looks worth against an enemy.
    #[inline(always)]
    pub(super) fn promise(&self, glance: Glance, target: Id) -> f32 {
        let status = &self.status[target];
        let is_laid_open =
            glance.is_an_attack() & (status.advantage.meets(Tests::ATTACKED) | self.has(target, Condition::Prone));
        let single = self.chance_at_a_glance(glance, target);
        let chance = if is_laid_open { Edge::Advantage.chance(single) } else { single };
        let (hp, threat) = (self.hp[target].current as f32, self.threat(target));
        let worth = match glance.damage {
            _ if hp == 0.0 => f32::MAX,
            0.0 => threat,
            damage => worth_of_damage(if self.has_a_weakness(target) { 2.0 * damage } else { damage }, hp, threat),
        };
        worth * (chance + glance.otherwise * (1.0 - chance)) * if self.filing[target].standing { 1.0 } else { 0.1 }
    }

    /// Whether it is vulnerable to any type of damage.
    #[inline(always)]
    pub(super) fn has_a_weakness(&self, id: Id) -> bool {
        self.status[id].as_target.contains(Twist::Armor) && self.modifiers[id].0.vulnerable != Default::default()
    }

    /// The chance that one die lands an action, with nothing but the bonus and the number to beat.
    #[inline(always)]
    pub(super) fn chance_at_a_glance(&self, glance: Glance, target: Id) -> f32 {
        let faces = match glance.roll {
            Some(Against::Ac(bonus)) => 21 + bonus - self.status[target].ac,
            Some(Against::Save(ability, dc)) => dc - 1 - self.creature(target).saves[ability],
            None => 20,
        };
        faces.clamp(1, 20) as f32 / 20.0
    }
}
