//! Ending spells before their time.

use smallvec::SmallVec;

use crate::{
    combat::{Effect, Fight, Id, Test},
    rules::{Ability, Tests},
    scenario::{Infliction, spec::DispelSpec},
};

const BASE_DC: i32 = 10;

impl Fight<'_> {
    pub(super) fn dispel(&mut self, user: Id, target: Id, dispel: DispelSpec) {
        let is_enemy = !self.allied(user, target);
        if let Some(level) = self.level_concentrated_on(target).filter(|_| is_enemy)
            && self.unravels(user, level, dispel)
        {
            self.break_concentration(target);
        }
        // The effects that one caster's spells of one level leave stand or fall together.
        let encounter = self.encounter;
        let spell_of = |effect: &Effect, infliction: &Infliction| {
            let is_settled = is_enemy && infliction.concentration && effect.source == Some(target);
            infliction.spell.filter(|_| !is_settled).map(|level| (effect.source, level))
        };
        let mut spells: SmallVec<[_; 4]> =
            self.effects[target].iter().filter_map(|effect| spell_of(effect, &encounter[effect.infliction])).collect();
        spells.dedup();
        for spell in spells {
            if self.unravels(user, spell.1, dispel) {
                self.end_effects(target, |effect, infliction| spell_of(effect, infliction) == Some(spell));
            }
        }
    }

    fn level_concentrated_on(&self, caster: Id) -> Option<u8> {
        let zone = self.ties[caster].zone.map(|zone| &self.encounter[zone.action]);
        let effects = self.holders(caster).into_iter().flat_map(|holder| self.effects[holder].iter());
        let own =
            effects.filter(|effect| effect.source == Some(caster)).map(|effect| &self.encounter[effect.infliction]);
        let held = own.filter(|infliction| infliction.concentration).filter_map(|infliction| infliction.spell);
        held.chain(zone.filter(|action| action.concentration).and_then(|action| action.spell)).max()
    }

    fn unravels(&mut self, user: Id, level: u8, dispel: DispelSpec) -> bool {
        i32::from(level) <= dispel.level.0 || {
            let dc = BASE_DC + i32::from(level);
            let passed =
                self.roll_test(user, Test::Dispel, Tests::check(Ability::Int), dispel.bonus.0, false).total >= dc;
            self.judged(user, Test::Dispel, dc, passed.into());
            passed
        }
    }
}
