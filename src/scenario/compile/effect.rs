use std::borrow::Cow;

use enumset::EnumSet;
use strum::VariantArray;

use super::{Compiler, Owner, payload::Context, squares};
use crate::{
    rules::{Condition, DamageGroup, DamageType, Defenses, Feature, Modifiers},
    scenario::{
        model::*,
        source::Outcome,
        spec::{At, BondSpec, InflictSpec, OrDefault, Until},
    },
};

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
        spec.origin.require(
            !spec.body.features.contains(&Feature::BearsBurdens),
            "`bears-burdens` belongs in a creature's own trait",
        )?;
        let is_flat = spec.then.is_empty() && spec.on_source_death.is_empty() && spec.body.actions.is_empty();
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
        let bars_teleports = features.contains(Feature::Enclosed) && spec.save.is_some();
        let levelled = matches!(built_in, Some(Condition::Exhaustion | Condition::Intoxicated));
        let is_bare = !adds_something
            && expiry == Expiry::Fight
            && ends_on.is_empty()
            && repeat_save.is_empty()
            && spec.ends_beyond.is_none()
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
            !repeat_save.is_empty() || (spec.then.is_empty() && (spec.save.is_none() || bars_teleports)),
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

        // Being knocked down is over and done with, not a spell that goes on.
        let is_a_fall = is_bare && conditions == Condition::Prone;
        let concentration = context.concentration && !is_a_fall;
        let is_a_grip = conditions.contains(Condition::Grappled) || features.contains(Feature::Attached);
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
            bars_teleports,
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
            is_flammable: false,
            on_source_death: spec
                .on_source_death
                .iter()
                .map(|next| self.infliction(owner, next, &Context { concentration: false, ..context.clone() }))
                .collect::<Outcome<_>>()?,
            escape: spec.escape.map(|dc| (dc.0, spec.escape_skill)),
            bond: spec.bond.as_ref().map(|spec| Box::new(bond(spec))),
            regurgitate: spec.regurgitate.map(|spec| (spec.damage.0, spec.dc.0)),
            tether: spec.ends_beyond.map(|feet| squares(feet.0)).or(is_a_grip.then_some(context.reach)),
            charges: spec.charges.or_default_to(1) as u8,
            spell: context.magic.spell.filter(|_| !is_a_fall),
            concentration,
            inures: context.inures.filter(|_| !repeat_save.is_empty()),
            most_holders: spec.holds.map(|most| most.0 as u16),
            tied: concentration
                || spec.holds.is_some()
                || !spec.on_source_death.is_empty()
                || spec.ends_beyond.is_some()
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
