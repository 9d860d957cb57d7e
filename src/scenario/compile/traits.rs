//! Traits, and the conditions that a scenario defines.

use enumset::EnumSet;

use super::{Compiler, Owner, action::Role, guard_scope, senses, squares};
use crate::{
    rules::{Condition, DamageBonus, DamageGroup, Defenses, Modifiers, Tests},
    scenario::{
        library::Shelf,
        model::*,
        source::{Origin, Outcome},
        spec::{ActionSpec, At, ConditionSpec, DefenseSpec, OrDefault, PayloadSpec},
    },
    text::{Word, slug, unknown},
};

const MAX_CONDITION_DEPTH: usize = 16;

impl Compiler<'_> {
    pub(super) fn traits_of(&mut self, owner: &mut Owner) -> Outcome<Vec<TraitId>> {
        let mut traits = Vec::new();
        for (number, spec) in (1..).zip(owner.spec.traits.clone()) {
            let name = spec.name.clone().unwrap_or(format!("trait {number}"));
            let (own, included) = self.trait_of(owner, &spec.body, &name, spec.origin)?;
            traits.push(self.add_trait(own));
            traits.extend(self.traits_within(included));
        }
        Ok(traits)
    }

    /// A built-in condition, or one of the scenario's own.
    pub(super) fn condition_named(&mut self, name: &At<String>) -> Outcome<EffectName> {
        match Condition::from_word(name) {
            Some(condition) => self.add_extras(condition).map(|()| condition.into()),
            None if self.catalog.has(Shelf::Conditions, name) => self.custom_condition(name, name.origin),
            None => Err(name.origin.problem(unknown("condition", name, self.condition_words()))),
        }
    }

    fn condition_words(&self) -> Vec<String> {
        Condition::words().map(String::from).chain(self.catalog.ids(Shelf::Conditions)).collect()
    }

    pub(super) fn custom_condition(&mut self, id: &str, asked: Origin) -> Outcome<EffectName> {
        let name = EffectName(self.effect_names.define(id));
        let key = (name, self.within_effect.unwrap_or_default());
        if !self.conditions.contains_key(&key) {
            let limit = format!("conditions name each other deeper than the limit of {MAX_CONDITION_DEPTH}");
            asked.require(self.condition_depth < MAX_CONDITION_DEPTH, &limit)?;
            // The id comes first, because a condition's own action may inflict it again.
            let reserved = self.add_trait(Trait { name, ..Trait::default() });
            self.conditions.insert(key, (reserved, Vec::new()));
            let mut spec: At<ConditionSpec> = self.catalog.find(Shelf::Conditions, id, asked)?.read()?;
            if let Some(adjusted) = name.condition() {
                spec.value = self.extras_of(adjusted, spec.value);
            }
            self.condition_depth += 1;
            let outer = self.within_effect.replace(key.1);
            let (compiled, included) = self.trait_of(&mut Owner::default(), &spec, id, spec.origin)?;
            self.within_effect = outer;
            self.condition_depth -= 1;
            self.out.traits[reserved.index()] = compiled;
            self.conditions.insert(key, (reserved, included));
        }
        Ok(name)
    }

    /// The traits of these conditions and of all that they include.
    pub(super) fn traits_within(&self, mut names: Vec<EffectName>) -> Vec<TraitId> {
        let mut traits = Vec::new();
        while let Some(name) = names.pop() {
            let implied = self.out.implied_by(name.condition().into_iter().collect());
            for name in implied.iter().map(EffectName::from).chain([name]) {
                let key = (name, self.within_effect.unwrap_or_default());
                if let Some((id, included)) = self.conditions.get(&key).filter(|(id, _)| !traits.contains(id)) {
                    traits.push(*id);
                    names.extend(included);
                }
            }
        }
        traits
    }

    /// A trait, and the conditions that it includes.
    pub(super) fn trait_of(
        &mut self,
        owner: &mut Owner,
        spec: &ConditionSpec,
        name: &str,
        here: Origin,
    ) -> Outcome<(Trait, Vec<EffectName>)> {
        let included = spec.includes.iter().map(|name| self.condition_named(name)).collect::<Outcome<Vec<_>>>()?;
        let (defenses, immune, immune_effects) = self.defenses(&spec.defenses)?;
        here.require(immune_effects.is_empty(), "only a creature itself can be immune to a scenario's own condition")?;
        let bonus = |(kind, dice): (&String, &At<_>)| {
            Ok((kind.parse().map_err(|why| dice.origin.problem(why))?, Clone::clone(&dice.value)))
        };
        let typed_bonus = spec.damage_bonus.iter().flat_map(DamageBonus::typed);
        let modifiers = Modifiers {
            conditions: included.iter().filter_map(|name| name.condition()).collect(),
            immune,
            defenses: (defenses != Defenses::default()).then(|| Box::new(defenses)),
            advantage: spec.advantage.iter().copied().collect(),
            disadvantage: spec.disadvantage.iter().copied().collect(),
            bonuses: spec.bonus.iter().map(bonus).collect::<Outcome<_>>()?,
            damage_bonus: spec.damage_bonus.as_ref().and_then(DamageBonus::untyped),
            typed_damage_bonus: typed_bonus.map(|(kind, dice)| (self.out.rules.dealt_as(kind), dice)).collect(),
            ac: spec.ac.or_default_to(0),
            base_ac: spec.base_ac.or_default_to(0),
            least_ac: spec.least_ac.or_default_to(0),
            base_speed: spec.base_speed.or_default_to(0),
            senses: senses([spec.blindsight, spec.truesight, spec.darkvision, spec.tremorsense, spec.light]),
            dc: spec.dc.or_default_to(0),
            speed: spec.speed.or_default_to(0),
            speed_cut: spec.speed_cut.or_default_to(0),
            max_hp: spec.max_hp.or_default_to(0),
            wider_critical: (20 - spec.critical_on.or_default_to(20)) as u8,
            denied: spec.deny.iter().copied().collect(),
            features: spec.features.iter().copied().collect(),
        };
        let levelled = Condition::Exhaustion | Condition::Intoxicated;
        here.require(
            modifiers.conditions.is_disjoint(levelled),
            "Exhaustion and Intoxicated come in levels: inflict them directly",
        )?;
        let rolls_only = Modifiers {
            advantage: modifiers.advantage,
            disadvantage: modifiers.disadvantage,
            bonuses: modifiers.bonuses.clone(),
            damage_bonus: modifiers.damage_bonus.clone(),
            typed_damage_bonus: modifiers.typed_damage_bonus.clone(),
            wider_critical: modifiers.wider_critical,
            immune,
            ..Modifiers::default()
        };
        let is_all_rolls = modifiers == rolls_only
            && spec.actions.is_empty()
            && spec.ongoing.is_none()
            && included.is_empty()
            && spec.proof_against.is_empty();
        let advice = "`when` and `aura` cover only `advantage`, `disadvantage`, `bonus`, `damage_bonus`, `critical_on` and immunity to conditions; put the rest in an entry of its own";
        here.require(is_all_rolls || (spec.when.is_none() && spec.aura.is_none()), advice)?;
        here.require(spec.ongoing.is_some() || spec.ongoing_at.is_none(), "`ongoing_at` needs `ongoing`")?;

        let actions: Vec<_> =
            spec.actions.iter().filter(|each| !each.remove).cloned().chain(ongoing_action(spec, name)).collect();
        let mut rolls = modifiers.rolls();
        if spec.when.is_some() || spec.aura.is_some() {
            let judged = [(modifiers.wider_critical > 0, Tests::ATTACKS), (!immune.is_empty(), Tests::IMMUNITY)];
            rolls |= judged.into_iter().filter_map(|(is_there, rolls)| is_there.then_some(rolls)).collect();
        }
        let compiled = Trait {
            name: EffectName(self.effect_names.define(name)),
            rolls,
            when: self.guard(&spec.when, guard_scope::of_rolls(rolls))?,
            proof_against: spec.proof_against.iter().map(|tag| Tag(self.tags.define(tag))).collect(),
            modifiers,
            aura: spec.aura.map(|feet| squares(feet.0)),
            actions: self.actions_of(owner, &actions, Role::Granted)?,
        };
        Ok((compiled, included))
    }

    /// Damage modifiers, immunities to built-in conditions, and immunities to the scenario's own.
    pub(super) fn defenses(&mut self, spec: &DefenseSpec) -> Outcome<(Defenses, EnumSet<Condition>, Vec<EffectName>)> {
        let (mut defenses, mut conditions, mut custom) = (Defenses::default(), EnumSet::empty(), Vec::new());
        for name in &spec.immune {
            if let Some(condition) = Condition::from_word(name) {
                conditions |= condition;
                continue;
            }
            match name.parse::<DamageGroup>() {
                Ok(group) => defenses.immune.insert(group),
                _ if self.catalog.has(Shelf::Conditions, name) => {
                    custom.push(EffectName(self.effect_names.define(name)))
                }
                Err(why) if slug(name) == "true" => return Err(name.origin.problem(why)),
                _ => {
                    let known = DamageGroup::words().map(String::from).chain(self.condition_words());
                    return Err(name.origin.problem(unknown("damage type or condition", name, known)));
                }
            }
        }
        spec.resist.iter().for_each(|group| defenses.resist.insert(*group));
        spec.vulnerable.iter().for_each(|group| defenses.vulnerable.insert(*group));
        for (group, amount) in &spec.reduce {
            amount.origin.require(!group.nonmagical, "a reduction applies to magic too; leave out `nonmagical`")?;
            defenses.reduce(group.types, amount.0);
        }
        Ok((defenses, conditions, custom))
    }
}

/// `ongoing` is short for a triggered action that harms its own user.
fn ongoing_action(spec: &ConditionSpec, name: &str) -> Option<At<ActionSpec>> {
    let damage = spec.ongoing.as_ref()?;
    let trigger = match spec.ongoing_at.unwrap_or(Moment::TargetTurnStart) {
        Moment::TargetTurnStart => Trigger::TurnStart,
        Moment::TargetTurnEnd => Trigger::TurnEnd,
        Moment::SourceTurnStart => Trigger::SourceTurnStart,
        Moment::SourceTurnEnd => Trigger::SourceTurnEnd,
    };
    let payload = PayloadSpec { damage: Some(damage.value.clone()), ..PayloadSpec::default() };
    let action = ActionSpec {
        name: Some(name.into()),
        trigger: Some(trigger),
        on: Some(On::User),
        payload,
        ..ActionSpec::default()
    };
    Some(At { value: action, origin: damage.origin })
}
