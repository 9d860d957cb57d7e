//! Ending spells before their time.

use smallvec::SmallVec;

use crate::{
    combat::{Fight, Id, Test},
    rules::{Ability, Tests},
    scenario::{Spell, spec::DispelSpec},
};

const BASE_DC: i32 = 10;

impl Fight<'_> {
    /// Each spell takes one check, however many effects it has left.
    pub(super) fn dispel(&mut self, user: Id, target: Id, dispel: DispelSpec) {
        let held = self.spell_concentrated_on(target).filter(|_| !self.allied(user, target));
        if held.is_some_and(|spell| self.unravels(user, spell, dispel)) {
            self.break_concentration(target);
        }
        let mut spells = SmallVec::<[_; 4]>::new();
        for effect in self.effects[target].iter() {
            let spell = self.encounter[effect.infliction]
                .ongoing_spell()
                .filter(|&spell| (effect.source, Some(spell)) != (Some(target), held));
            spells.extend(spell.map(|spell| (effect.source, spell)).filter(|found| !spells.contains(found)));
        }
        for (caster, spell) in spells {
            if self.unravels(user, spell, dispel) {
                self.end_effects(target, |effect, infliction| {
                    (effect.source, infliction.spell) == (caster, Some(spell))
                });
            }
        }
    }

    fn spell_concentrated_on(&self, caster: Id) -> Option<Spell> {
        let zone =
            self.ties[caster].zone.map(|zone| &self.encounter[zone.action]).filter(|action| action.concentration);
        let effects = self.holders(caster).into_iter().flat_map(|holder| self.effects[holder].iter());
        let own =
            effects.filter(|effect| effect.source == Some(caster)).map(|effect| &self.encounter[effect.infliction]);
        let mut held = own.filter(|infliction| infliction.concentration).filter_map(|infliction| infliction.spell);
        held.next().or(zone.and_then(|action| action.casting))
    }

    fn unravels(&mut self, user: Id, spell: Spell, dispel: DispelSpec) -> bool {
        i32::from(spell.level) <= dispel.level.0 || {
            let (dc, test) = (BASE_DC + i32::from(spell.level), Test::Dispel(spell.name));
            let passed = self.roll_test(user, test, Tests::check(Ability::Int), dispel.bonus.0, false).total >= dc;
            self.judged(user, test, dc, passed.into());
            passed
        }
    }
}
