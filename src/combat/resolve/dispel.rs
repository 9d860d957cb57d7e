//! Ending spells before their time.

use smallvec::SmallVec;

use super::{Fight, effects, rolls};
use crate::{
    combat::{
        state::{Effect, Id, Test},
        terms::{Scene, effects::spell_concentrated_on, odds::Odds},
    },
    rules::{Ability, Tests},
    scenario::{Spell, spec::DispelSpec},
};

const BASE_DC: i32 = 10;

/// It is aimed at the spell that an enemy keeps up elsewhere, or else at the target and every spell on it. Each spell
/// takes one check, however many effects it has left.
pub fn dispel(fight: &mut Fight, user: Id, target: Id, spec: DispelSpec) {
    let held = spell_concentrated_on(fight, target).filter(|_| !fight.allied(user, target));
    if let Some(spell) = held {
        let is_this =
            |effect: &Effect| (effect.source, fight.encounter[effect.infliction].spell) == (Some(target), held);
        let holds_it = |id: Id| fight.effects[id].iter().any(is_this);
        let is_elsewhere =
            !holds_it(target) || fight.ties[target].holders.iter().any(|&id| id != target && holds_it(id));
        if unravels(fight, user, spell, spec) {
            effects::break_concentration(fight, target);
        }
        if is_elsewhere {
            return;
        }
    }
    let mut spells = SmallVec::<[_; 4]>::new();
    for effect in fight.effects[target].iter() {
        let spell = fight.encounter[effect.infliction]
            .ongoing_spell()
            .filter(|&spell| (effect.source, Some(spell)) != (Some(target), held));
        spells.extend(spell.map(|spell| (effect.source, spell)).filter(|found| !spells.contains(found)));
    }
    for (caster, spell) in spells {
        if unravels(fight, user, spell, spec) {
            effects::end_where(fight, target, |effect, infliction| {
                (effect.source, infliction.spell) == (caster, Some(spell))
            });
        }
    }
}

fn unravels(fight: &mut Fight, user: Id, spell: Spell, spec: DispelSpec) -> bool {
    let odds = Odds::of(&fight.view, Tests::check(Ability::Int), spec.bonus.0, &Scene::of(user));
    i32::from(spell.level) <= spec.level.0
        || rolls::against(&mut fight.work, user, Test::Dispel(spell.name), &odds, BASE_DC + i32::from(spell.level))
}
