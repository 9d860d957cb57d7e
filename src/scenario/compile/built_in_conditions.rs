//! The built-in conditions, as the settings and a scenario's adjustments leave them.
//!
//! An adjustment has two parts. Its modifiers hold whenever the condition does. Its extras, such as `ongoing` damage,
//! need an effect to belong to, and join each one that brings the condition.

use enumset::EnumSet;
use strum::VariantArray;

use super::{Compiler, Owner};
use crate::{
    rules::{Condition, Feature, Modifiers},
    scenario::{
        library::Shelf,
        model::*,
        source::{Origin, Outcome},
        spec::{At, ConditionSpec, InflictSpec},
    },
    text::Word,
};

impl Compiler<'_> {
    pub(super) fn add_built_in_conditions(&mut self) {
        for &condition in Condition::VARIANTS {
            let modifiers = condition.modifiers(&self.out.rules);
            self.out.conditions[condition] =
                self.add_trait(Trait { name: condition.into(), modifiers, ..Trait::default() });
        }
    }

    pub(super) fn adjust_built_in_conditions(&mut self) -> Outcome<()> {
        let (mut adjusted, mut with_extras) = (EnumSet::new(), Vec::new());
        for (_, id, origin) in self.definitions().into_iter().filter(|(shelf, ..)| *shelf == Shelf::Conditions) {
            if let Some(condition) = Condition::from_word(&id).filter(|&condition| adjusted.insert(condition))
                && self.adjust(condition, origin)?
            {
                with_extras.push((condition, origin));
            }
        }
        if adjusted.is_empty() {
            return Ok(());
        }
        self.follow_implications();
        self.with_extras = with_extras;
        // The rules give some conditions by themselves, through the effects that every encounter starts with.
        for &condition in Condition::VARIANTS {
            let Some((_, origin)) = self.extras_with(condition).next() else { continue };
            let named = At { value: condition.word().to_owned(), origin };
            let plain = At { value: InflictSpec { condition: Some(named), ..InflictSpec::default() }, origin };
            let id = self.infliction(&mut Owner::default(), &plain, &Default::default())?;
            self.out.inflictions[InflictionId::from(condition).index()] = self.out[id].clone();
        }
        Ok(())
    }

    /// Replaces a condition's modifiers, and tells whether it has extras.
    fn adjust(&mut self, condition: Condition, asked: Origin) -> Outcome<bool> {
        let At { value: mut spec, origin: here } =
            self.catalog.find(Shelf::Conditions, condition.word(), asked)?.read::<At<ConditionSpec>>()?;
        here.require(
            spec.when.is_none() && spec.aura.is_none(),
            "a built-in condition takes no `when` or `aura`; put that in one of your own, and name it in `includes`",
        )?;
        let extras = self.extras_of(condition, spec.clone());
        let acts = !extras.actions.is_empty() || extras.ongoing.is_some() || !extras.proof_against.is_empty();
        let comes_in_levels = matches!(condition, Condition::Exhaustion | Condition::Intoxicated);
        let is_built_in = |name: &At<String>| Condition::from_word(name).is_some();
        here.require(
            !comes_in_levels || (!acts && spec.includes.iter().all(is_built_in)),
            "Exhaustion and Intoxicated take modifiers and built-in conditions, but no `ongoing`, `action` or `proof_against`",
        )?;

        spec.includes.retain(is_built_in);
        let spec =
            ConditionSpec { actions: Vec::new(), ongoing: None, ongoing_at: None, proof_against: Vec::new(), ..spec };
        // Of two traits of one name only the stronger counts, and an effect goes by the name of its condition.
        let (adjusted, _) = self.trait_of(&mut Owner::default(), &spec, &format!("adjusted {condition}"), here)?;
        let keeps_the_fallen_still = !matches!(condition, Condition::Incapacitated | Condition::Unconscious)
            || hinders_as_much(&adjusted.modifiers, &self.out.condition(condition).modifiers);
        here.require(
            keeps_the_fallen_still,
            "the dying have this condition, so it keeps all of its `includes` and `deny`, and `no-speed`",
        )?;
        self.out.traits[self.out.conditions[condition].index()] = adjusted;
        Ok(!comes_in_levels && (acts || extras.ongoing_at.is_some() || !extras.includes.is_empty()))
    }

    /// A condition that comes with one that comes with a third brings the third.
    fn follow_implications(&mut self) {
        for &condition in Condition::VARIANTS {
            let mut all = self.out.implied_by(condition.into());
            while !all.is_superset(self.out.implied_by(all)) {
                all |= self.out.implied_by(all);
            }
            self.out.traits[self.out.conditions[condition].index()].modifiers.conditions = all - condition;
        }
    }

    /// Of a condition and those that come with it, the ones that have extras.
    fn extras_with(&self, condition: Condition) -> impl Iterator<Item = (Condition, Origin)> {
        let all = self.out.implied_by(condition.into()) | condition;
        self.with_extras.iter().copied().filter(move |(each, _)| all.contains(*each))
    }

    /// Compiles the extras that come with a condition, as if each were a condition of the scenario's own.
    pub(super) fn add_extras(&mut self, condition: Condition) -> Outcome<()> {
        let extras: Vec<_> = self.extras_with(condition).collect();
        extras.into_iter().try_for_each(|(each, origin)| self.custom_condition(each.word(), origin).map(drop))
    }

    pub(super) fn extras_of(&self, condition: Condition, spec: ConditionSpec) -> ConditionSpec {
        let ConditionSpec { mut includes, actions, ongoing, ongoing_at, proof_against, .. } = spec;
        let usual = condition.modifiers(&self.out.rules).conditions;
        includes.retain(|name| Condition::from_word(name).is_none_or(|included| !usual.contains(included)));
        ConditionSpec { includes, actions, ongoing, ongoing_at, proof_against, ..ConditionSpec::default() }
    }
}

fn hinders_as_much(adjusted: &Modifiers, usual: &Modifiers) -> bool {
    adjusted.conditions.is_superset(usual.conditions)
        && adjusted.denied.is_superset(usual.denied)
        && adjusted.features.is_superset(usual.features & Feature::NoSpeed)
}
