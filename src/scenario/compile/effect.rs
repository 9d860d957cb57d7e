use std::borrow::Cow;

use enumset::EnumSet;
use strum::VariantArray;

use super::{Compiler, Owner, action::Role, guard_scope, payload::Context, senses, squares};
use crate::{
    rules::{Condition, DamageBonus, DamageGroup, DamageType, Defenses, Feature, Modifiers, Tests},
    scenario::{
        library::Shelf,
        model::*,
        source::{Origin, Outcome},
        spec::{ActionSpec, At, BondSpec, ConditionSpec, DefenseSpec, InflictSpec, OrDefault, PayloadSpec, Until},
    },
    text::{Word, slug, unknown},
};

const MAX_CONDITION_DEPTH: usize = 16;

impl Compiler<'_> {
    fn add_infliction(&mut self, infliction: Infliction) -> InflictionId {
        self.out.inflictions.push(infliction);
        InflictionId(self.out.inflictions.len() as u32 - 1)
    }

    pub(super) fn add_trait(&mut self, new: Trait) -> TraitId {
        self.out.traits.push(new);
        TraitId(self.out.traits.len() as u32 - 1)
    }

    pub(super) fn add_built_in_inflictions(&mut self) {
        for &condition in Condition::VARIANTS {
            let name = condition.into();
            self.add_infliction(Infliction {
                name,
                main: Some(name),
                conditions: condition.into(),
                ..Infliction::default()
            });
        }
        let with = |feature: Feature| Modifiers { features: feature.into(), ..Modifiers::default() };
        let mut wet = Defenses::default();
        wet.resist.insert(DamageType::Fire.into());
        let (plain, unspoken) = (Infliction::default, Infliction { hidden: true, ..Infliction::default() });
        // In the order of their ids.
        self.add_state(
            "dodging",
            with(Feature::Dodging),
            Infliction { expiry: Expiry::After(Moment::TargetTurnStart, 1), ..plain() },
        );
        self.add_state(
            "hidden",
            Modifiers { conditions: Condition::Invisible.into(), ..with(Feature::Hidden) },
            Infliction { ends_on: Cue::Attack | Cue::Unconscious, ..plain() },
        );
        self.add_state(
            "submerged",
            Modifiers { defenses: Some(Box::new(wet)), ..with(Feature::Submerged) },
            unspoken.clone(),
        );
        self.add_state("burrowed", with(Feature::Burrowed), unspoken);
    }

    fn add_state(&mut self, name: &str, modifiers: Modifiers, rest: Infliction) {
        let (name, conditions, features) =
            (EffectName(self.effect_names.define(name)), modifiers.conditions, modifiers.features);
        let traits = vec![self.add_trait(Trait { name, modifiers, ..Trait::default() })];
        self.add_infliction(Infliction { name, conditions, features, traits, ..rest });
    }

    pub(super) fn note_of_immunity(&mut self) -> InflictionId {
        let name = EffectName(self.effect_names.define("inured"));
        self.add_infliction(Infliction { name, expiry: Expiry::Never, hidden: true, ..Infliction::default() })
    }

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
    fn condition_named(&mut self, name: &At<String>) -> Outcome<EffectName> {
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

    /// Effects of one name do not add up, so each stack after the first has a name of its own.
    pub(super) fn infliction(
        &mut self,
        owner: &mut Owner,
        spec: &At<InflictSpec>,
        context: &Context,
    ) -> Outcome<InflictionId> {
        let (mut spec, mut next_stack) = (Cow::Borrowed(spec), None);
        if !spec.forms.is_empty() {
            spec.to_mut().body.features.push(Feature::Transformed);
        }
        let is_flat = spec.then.is_empty() && spec.body.actions.is_empty();
        spec.origin.require(spec.stacks.is_none() || is_flat, "an effect with `stacks` has no `then` or `action`")?;
        for stack in (2..=spec.stacks.or_default_to(1)).rev() {
            let name = spec.name.as_ref().or(spec.condition.as_deref()).unwrap_or(&context.name);
            let value = InflictSpec { name: Some(format!("{name} {stack}")), ..spec.value.clone() };
            next_stack = Some(self.one_stack(owner, &At { value, origin: spec.origin }, context, next_stack)?);
        }
        self.one_stack(owner, &spec, context, next_stack)
    }

    fn one_stack(
        &mut self,
        owner: &mut Owner,
        spec: &At<InflictSpec>,
        context: &Context,
        next_stack: Option<InflictionId>,
    ) -> Outcome<InflictionId> {
        let here = spec.origin;
        here.require(!spec.forms.is_empty() || !spec.lends_hp, "`lends_hp` needs `become`")?;
        here.require(
            spec.saves_needed.is_none() || !spec.repeat_save.is_empty(),
            "`saves_needed` needs `repeat_save`",
        )?;
        let outer = self.within_effect.replace(context.magic);
        let main = spec.condition.as_ref().map(|name| self.condition_named(name)).transpose()?;
        let name = spec.name.as_ref().or(spec.condition.as_deref()).unwrap_or(&context.name);
        let (own, mut included) = self.trait_of(owner, &spec.body, name, here)?;
        let name = own.name;
        included.extend(main);
        let mut traits = self.traits_within(included);
        self.within_effect = outer;
        let adds_something = own.modifiers != Modifiers::default()
            || !own.actions.is_empty()
            || own.when.is_some()
            || !own.proof_against.is_empty();
        if adds_something {
            traits.push(self.add_trait(own));
        }
        let all = || traits.iter().map(|&id| &self.out[id]);
        let built_in = main.and_then(EffectName::condition);
        let conditions: EnumSet<_> = all().flat_map(|each| each.modifiers.conditions).chain(built_in).collect();
        let features: EnumSet<_> = all().flat_map(|each| each.modifiers.features).collect();
        let granted =
            all().flat_map(|each| &each.actions).filter_map(|id| self.actions[id.index()].0.as_ref()?.trigger);
        let follows_source =
            granted.into_iter().any(|trigger| matches!(trigger, Trigger::SourceTurnStart | Trigger::SourceTurnEnd));

        let expiry = expiry(spec)?;
        let (mut ends_on, repeat_save): (EnumSet<_>, EnumSet<_>) =
            (spec.ends_on.iter().copied().collect(), spec.repeat_save.iter().copied().collect());
        let levelled = matches!(built_in, Some(Condition::Exhaustion | Condition::Intoxicated));
        let is_bare = !adds_something
            && expiry == Expiry::Fight
            && ends_on.is_empty()
            && repeat_save.is_empty()
            && spec.escape.is_none()
            && spec.bond.is_none();
        here.require(
            !levelled || is_bare,
            "Exhaustion and Intoxicated take only `levels`: they wear off by their own rules",
        )?;
        here.require(
            spec.levels.is_none() || levelled || built_in == Some(Condition::Bleeding),
            "`levels` is for exhaustion, intoxicated and bleeding",
        )?;
        here.require(
            repeat_save.is_subset(
                Cue::TurnStart | Cue::TurnEnd | Cue::Damage | Cue::SideDamage | Cue::OtherDamage | Cue::OutOfSight,
            ),
            "a save is repeated at `turn-start`, `turn-end`, `damage`, `side-damage`, `other-damage` or `out-of-sight`",
        )?;
        here.require(
            !repeat_save.is_empty() || (spec.then.is_empty() && spec.save.is_none()),
            "`then` and `save` need `repeat_save`",
        )?;
        here.require(spec.escape.is_some() || spec.escape_skill.is_none(), "`escape_skill` needs `escape`")?;
        let context = Context { save: spec.save.or(context.save), ..context.clone() };
        here.require(
            repeat_save.is_empty() || context.save.is_some(),
            "`repeat_save` needs a `save`, here or on the action",
        )?;
        if conditions.contains(Condition::Grappled) {
            ends_on |= Cue::SourceDown;
        }

        let infliction = Infliction {
            name,
            main,
            conditions,
            features,
            traits,
            levels: spec.levels.or_default_to(levelled.into()) as u16,
            expiry,
            ends_on,
            repeat_save,
            save: context.save.map(|save| context.save(save, conditions)),
            then: spec.then.iter().map(|next| self.infliction(owner, next, &context)).collect::<Outcome<_>>()?,
            saves_needed: spec.saves_needed.or_default_to(1) as u8,
            next_stack,
            forms: spec
                .forms
                .iter()
                .map(|name| self.want(name, Vec::new(), !context.is_hostile))
                .collect::<Outcome<_>>()?,
            lends_hp: spec.lends_hp,
            is_weakness: false,
            escape: spec.escape.map(|dc| (dc.0, spec.escape_skill)),
            bond: spec.bond.as_ref().map(|spec| Box::new(bond(spec))),
            regurgitate: spec.regurgitate.map(|spec| (spec.damage.0, spec.dc.0)),
            tether: context.reach,
            charges: spec.charges.or_default_to(1) as u8,
            // Being knocked down is over and done with, not a spell that goes on.
            spell: context.magic.spell.filter(|_| !(is_bare && conditions == Condition::Prone)),
            concentration: context.concentration,
            tied: context.concentration
                || follows_source
                || !ends_on.is_disjoint(Cue::SourceDown | Cue::SourceDead)
                || !features
                    .is_disjoint(Feature::Swallowed | Feature::Attached | Feature::Summoned | Feature::BearsDamage)
                || spec.escape.is_some()
                || spec.bond.is_some()
                || matches!(expiry, Expiry::After(Moment::SourceTurnStart | Moment::SourceTurnEnd, _)),
            hidden: false,
            worth: spec.worth.map(|worth| worth.0 as f32),
        };
        Ok(self.add_infliction(infliction))
    }
}

fn bond(spec: &BondSpec) -> Bond {
    let mut defenses = Defenses::default();
    let lifeless =
        DamageGroup { types: DamageType::Poison | DamageType::Psychic | DamageType::Bleed, nonmagical: false };
    spec.immune.iter().chain([&lifeless]).for_each(|group| defenses.immune.insert(*group));
    spec.vulnerable.iter().for_each(|group| defenses.vulnerable.insert(*group));
    Bond { ac: spec.ac.0, hp: spec.hp.0 as u16, defenses }
}

/// `rounds` counts the moments that `until` names, which are the ends of the target's turns if it names none.
fn expiry(spec: &At<InflictSpec>) -> Outcome<Expiry> {
    let after = |moment| Ok(Expiry::After(moment, spec.rounds.or_default_to(1) as u16));
    if let Some(hours) = spec.hours {
        spec.origin
            .require(spec.until.is_none() && spec.rounds.is_none(), "`hours` goes without `rounds` and `until`")?;
        return Ok(Expiry::Hours(hours.0 as u16));
    }
    match (spec.until, spec.rounds) {
        (None, None) => Ok(Expiry::Fight),
        (None | Some(Until::TargetTurnEnd), _) => after(Moment::TargetTurnEnd),
        (Some(Until::TargetTurnStart), _) => after(Moment::TargetTurnStart),
        (Some(Until::SourceTurnStart), _) => after(Moment::SourceTurnStart),
        (Some(Until::SourceTurnEnd), _) => after(Moment::SourceTurnEnd),
        (Some(_), Some(_)) => Err(spec.origin.problem("this `until` cannot be counted in `rounds`")),
        (Some(Until::ThisTurnEnd), None) => Ok(Expiry::ThisTurnEnd),
        (Some(Until::ShortRest), None) => Ok(Expiry::Rest(Rest::Short)),
        (Some(Until::LongRest), None) => Ok(Expiry::Rest(Rest::Long)),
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
