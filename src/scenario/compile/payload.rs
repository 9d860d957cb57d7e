use std::borrow::Cow;

use enumset::EnumSet;

use super::{
    Compiler, Owner,
    guard_scope::{Scope, Topic},
    squares,
};
use crate::{
    dice::{Average, Dice, Pick},
    rules::{Condition, DamageRoll, Tests},
    scenario::{
        model::*,
        source::Outcome,
        spec::{At, ConditionSpec, InflictSpec, Lessened, Number, OrDefault, PayloadSpec, RiderSpec, SaveSpec, Until},
    },
    text::slug,
};

const HIGHEST_RECOVERED_SLOT: u16 = 5;

/// Whether an action is magic, and a spell.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Magic {
    pub magical: bool,
    /// The spell that it is, or is a later part of.
    pub spell: Option<Spell>,
}

/// What a payload and its effects take from the action that they belong to.
#[derive(Clone, Default)]
pub(super) struct Context {
    pub name: String,
    pub magic: Magic,
    /// What its riders' guards can ask.
    pub scope: Scope,
    pub concentration: bool,
    /// Whether the action is aimed at enemies.
    pub is_hostile: bool,
    /// How far the action reaches, in squares.
    pub reach: i32,
    /// Whether there is a hit whose type `same` damage can take.
    pub joins_a_hit: bool,
    /// What one who succeeds on that save gains, if it is then immune.
    pub inures: Option<InflictionId>,
    /// The save that brought the effect.
    pub save: Option<SaveSpec>,
}

impl Context {
    pub fn save(&self, spec: SaveSpec, against: EnumSet<Condition>) -> Save {
        let magic = if self.magic.magical { Tests::MAGIC_SAVE } else { Tests::NONE };
        let tests =
            Tests::save(spec.ability) | magic | against.iter().chain(spec.against).map(Tests::save_against).collect();
        Save { ability: spec.ability, or: None, dc: spec.dc.0, tests, advantage: false, disadvantage: false }
    }
}

impl Compiler<'_> {
    /// An action's payload, unless it would do nothing.
    pub(super) fn action_payload(
        &mut self,
        owner: &mut Owner,
        mut spec: At<PayloadSpec>,
        attacks: bool,
        context: &Context,
    ) -> Outcome<Option<PayloadId>> {
        if (attacks || context.joins_a_hit) && spec.save.is_some() {
            let advice =
                "this damage comes with the hit, whatever the save; put damage that a save lessens in a `rider`";
            spec.origin.require(spec.on_success != Some(Lessened::Half), advice)?;
            let on_hit = PayloadSpec {
                damage: spec.damage.take(),
                drain: spec.drain.take(),
                drain_floor: spec.drain_floor.take(),
                leech: spec.leech.take(),
                slay: std::mem::take(&mut spec.slay),
                obliterate: std::mem::take(&mut spec.obliterate),
                riders: std::mem::take(&mut spec.riders),
                ..PayloadSpec::default()
            };
            let behind_save = RiderSpec { payload: std::mem::replace(&mut spec.value, on_hit), ..RiderSpec::default() };
            let origin = spec.origin;
            spec.riders.insert(0, At { value: behind_save, origin });
        }
        let id = self.payload(owner, &spec, None, context)?;
        let Payload { damage, results, riders, save, .. } = &self.out[id];
        Ok((attacks || save.is_some() || !damage.parts.is_empty() || !results.is_empty() || !riders.is_empty())
            .then_some(id))
    }

    fn payload(
        &mut self,
        owner: &mut Owner,
        spec: &At<PayloadSpec>,
        follow_up: Option<Step>,
        context: &Context,
    ) -> Outcome<PayloadId> {
        let here = spec.origin;
        let mut damage = spec.damage.clone().unwrap_or_default();
        damage.parts.iter_mut().for_each(|(kind, _)| *kind = kind.map(|kind| self.out.rules.dealt_as(kind)));
        let is_typed = |damage: &DamageRoll| damage.parts.iter().all(|(kind, _)| kind.is_some());
        here.require(
            context.joins_a_hit || is_typed(&damage),
            "`same` damage is for a rider or the trigger `hit`; name a type",
        )?;
        let follows_save = spec.on_success == Some(Lessened::Half) || spec.immune_after_save;
        here.require(spec.save.is_some() || !follows_save, "`on_success` and `immune_after_save` need a `save`")?;
        let follows_damage = spec.drain.is_some() || spec.leech.is_some() || spec.slay;
        here.require(spec.damage.is_some() || !follows_damage, "`drain`, `leech` and `slay` need `damage`")?;
        here.require(spec.slay || !spec.obliterate, "`obliterate` needs `slay`")?;
        here.require(spec.summoned.is_none() || !spec.summon.is_empty(), "`summoned` needs `summon`")?;
        here.require(spec.revive || spec.revive_dc.is_none(), "`revive_dc` needs `revive = true`")?;
        here.require(spec.heal.is_some() || !spec.heal_to_half, "`heal_to_half` needs `heal`")?;
        here.require(spec.temp_hp.is_some() || !spec.replace_temp_hp, "`replace_temp_hp` needs `temp_hp`")?;

        let inures = spec.immune_after_save.then(|| self.note_of_immunity());
        let mut context = match spec.save {
            Some(save) => Context { save: Some(save), inures, ..context.clone() },
            None => context.clone(),
        };
        context.scope.extend(spec.save.map(|_| Topic::Failure));
        let mut results = self.results(owner, spec, &context)?;
        results.extend(follow_up.map(Consequence::FollowUp));
        let riders_context = Context { joins_a_hit: context.joins_a_hit || spec.damage.is_some(), ..context.clone() };
        let riders: Vec<Rider> = (spec.riders.iter())
            .map(|rider| self.rider(owner, &*with_its_own_dice(rider, &damage)?, &riders_context))
            .collect::<Outcome<_>>()?;

        here.require(spec.drain.is_some() || spec.drain_floor.is_none(), "`drain_floor` needs `drain`")?;
        let tilts_save = spec.save_advantage.is_some() || spec.save_disadvantage.is_some();
        here.require(spec.save.is_some() || !tilts_save, "`save_advantage` and `save_disadvantage` need a `save`")?;
        let before_the_save = context.scope - Topic::Failure;
        let mut payload = Payload {
            save: None,
            save_advantage: self.guard(&spec.save_advantage, before_the_save)?,
            save_disadvantage: self.guard(&spec.save_disadvantage, before_the_save)?,
            drain_floor: spec.drain_floor.or_default_to(0),
            mean_damage: damage.parts.iter().map(|(kind, dice)| (*kind, Average::of(dice))).collect(),
            damage,
            half_on_success: spec.on_success == Some(Lessened::Half),
            inures,
            drain: spec.drain.map_or(EnumSet::empty(), |group| group.types),
            leech: spec.leech.clone(),
            slay: spec.slay,
            obliterate: spec.obliterate,
            table: riders.iter().filter_map(|rider| rider.faces).fold(0, u16::saturating_add),
            heals_to_half: spec.heal_to_half,
            results,
            riders,
        };
        payload.save = spec.save.map(|save| context.save(save, self.conditions_at_stake(&payload)));
        Ok(self.add_payload(payload))
    }

    pub(super) fn add_payload(&mut self, payload: Payload) -> PayloadId {
        self.out.payloads.push(payload);
        PayloadId(self.out.payloads.len() as u32 - 1)
    }

    /// The conditions that failing this payload's save would bring.
    fn conditions_at_stake(&self, payload: &Payload) -> EnumSet<Condition> {
        let own = payload.results.iter().flat_map(|result| match result {
            Consequence::Inflict(id) => self.out[*id].conditions,
            _ => EnumSet::empty(),
        });
        let riders = payload.riders.iter().filter(|rider| rider.joins && rider.after == After::Landed);
        own.chain(riders.flat_map(|rider| self.conditions_at_stake(&self.out[rider.payload]))).collect()
    }

    fn results(&mut self, owner: &mut Owner, spec: &PayloadSpec, context: &Context) -> Outcome<Vec<Consequence>> {
        use Consequence::*;
        let mut results = Vec::new();
        results.extend(spec.change_max_hp.clone().map(ChangeMaxHp));
        results.extend(spec.lose_hp.clone().map(LoseHp));
        if spec.revive {
            results.push(Revive(spec.heal.clone().unwrap_or(Dice::flat(1)), spec.revive_dc.map(|dc| dc.0)));
        }
        for name in &spec.cure {
            results.push(match slug(name).as_str() {
                "concentration" => Distract,
                "drained" => Renew,
                _ => Cure(EffectName(self.effect_names.refer(name, name.origin))),
            });
        }
        results.extend(spec.dispel.map(Dispel));
        if let Some(dice) = &spec.sap_strength {
            let first = self.out.inflictions.len();
            results.push(SapStrength(dice.clone(), self.infliction(owner, &weakness().into(), &Context::default())?));
            self.out.inflictions[first..].iter_mut().for_each(|stack| stack.is_weakness = true);
        }
        results.extend(self.summons(owner, spec, context)?.into_iter().map(Summon));
        for inflict in &spec.inflict {
            results.push(Inflict(self.infliction(owner, inflict, context)?));
        }
        results.extend(spec.heal.clone().filter(|_| !spec.revive).map(Heal));
        if let Some(pool) = &spec.heal_from {
            results.push(HealFrom(owner.pool(pool, pool.origin)?));
        }
        results.extend(spec.temp_hp.clone().map(|dice| TempHp(dice, spec.replace_temp_hp)));
        results.extend(spec.push.map(|feet| Shove(squares(feet.0))));
        results.extend(spec.pull.map(|feet| Shove(-squares(feet.0))));
        results.extend(spec.teleport_target.map(|feet| Teleport(squares(feet.0))));
        results.extend(spec.leap.map(|leap| Leap(squares(leap.within.0), leap.times.0 as u16)));
        let switched =
            [(spec.rout, Rout), (spec.expel, Expel), (spec.stabilize, Stabilize), (spec.drop, Drop), (spec.kill, Kill)];
        results.extend(switched.into_iter().filter_map(|(on, result)| on.then_some(result)));
        for (pool, amount) in &spec.restore {
            results.push(Restore(owner.pool(pool, amount.origin)?, amount.0 as i16));
        }
        if let Some(levels) = spec.recover_slots {
            let pool = |level: u16| Some((owner.find_pool(&format!("slot-{level}"))?, level));
            results.push(RecoverSlots(levels.0 as u16, (1..=HIGHEST_RECOVERED_SLOT).rev().filter_map(pool).collect()));
        }
        Ok(results)
    }

    fn rider(&mut self, owner: &mut Owner, spec: &At<RiderSpec>, context: &Context) -> Outcome<Rider> {
        let (on_user, after) = (spec.on == Some(On::User), spec.after.unwrap_or(After::Landed));
        spec.origin.require(spec.on != Some(On::Ally), "a rider is on the action's target, or `on = \"self\"`")?;
        let faces = spec.faces.map(|faces| faces.0 as u16);
        let is_plain = spec.when.is_none() && spec.after.is_none() && !(spec.later || spec.once || on_user);
        spec.origin.require(faces.is_none() || is_plain, "a rider with `faces` has no `when`, `after`, `later`, `once` or `on`; put those on a rider around the table")?;
        let joins = spec.payload.save.is_none() && !on_user && faces.is_none() && spec.burst.is_none();

        let replaces = joins && !spec.later && spec.payload.damage.is_some();
        spec.origin.require(
            !spec.instead || replaces,
            "`instead` needs `damage`, and no `save`, `on` or `later` of its own",
        )?;
        let follow_up = spec.follow_up.as_ref().map(|text| owner.step(text)).transpose()?;
        let names_actions = follow_up.as_ref().is_none_or(|step| !step.any_attack);
        spec.origin.require(names_actions, "a rider's `use` names its actions; `any attack` could go on for ever")?;
        let mut context = Context { joins_a_hit: context.joins_a_hit && joins && !spec.later, ..context.clone() };
        context.scope.extend(spec.later.then_some(Topic::Damage));
        if after == After::Avoided {
            // What was avoided is a save, or else the attack.
            context.scope -= if context.save.is_some() { Topic::Failure } else { Topic::Critical };
        }
        let mut payload =
            self.payload(owner, &At { value: spec.payload.clone(), origin: spec.origin }, follow_up, &context)?;
        if let Some(feet) = spec.burst {
            let Payload { results, riders, .. } = &self.out[payload];
            spec.origin.require(
                results.is_empty() && riders.is_empty() && !spec.later,
                "a rider with `burst` has only `damage` and a `save`; put the rest in a rider of its own",
            )?;
            let results = vec![Consequence::Burst(squares(feet.0), payload)];
            payload = self.add_payload(Payload { results, ..Payload::default() });
        }
        let rider = Rider {
            when: self.guard(&spec.when, context.scope)?,
            after,
            once: spec.once,
            faces,
            on_user,
            instead: spec.instead,
            joins,
            payload,
        };
        Ok(if spec.later { self.put_off(rider) } else { rider })
    }

    /// A rider that does not join the hit is delivered after the damage, so one inside it is judged only then.
    fn put_off(&mut self, rider: Rider) -> Rider {
        let after = rider.after;
        let payload =
            self.add_payload(Payload { riders: vec![Rider { after: After::Landed, ..rider }], ..Payload::default() });
        Rider { when: None, after, once: false, faces: None, on_user: false, instead: false, joins: false, payload }
    }
}

/// `forgo` and `roll_twice` are short for a changed copy of the action's `damage`, dealt `instead`.
fn with_its_own_dice<'a>(rider: &'a At<RiderSpec>, damage: &DamageRoll) -> Outcome<Cow<'a, At<RiderSpec>>> {
    if rider.forgo.is_none() && !rider.roll_twice {
        return Ok(Cow::Borrowed(rider));
    }
    let (here, mut rider, mut damage) = (rider.origin, rider.clone(), damage.clone());
    here.require(
        rider.payload.damage.is_none() && rider.payload.save.is_none() && !damage.parts.is_empty(),
        "`forgo` and `roll_twice` change the action's `damage`; put other damage or a save in a rider inside this one",
    )?;
    let mut owed = rider.forgo.or_default_to(0) as u16;
    for term in damage.parts.iter_mut().flat_map(|(_, dice)| &mut dice.terms).filter(|term| term.pick.is_none()) {
        let paid = owed.min(term.count);
        (term.count, owed) = (term.count - paid, owed - paid);
        if rider.roll_twice {
            *term = term.picking(Pick::Twice).map_err(|why| here.problem(why))?;
        }
    }
    (rider.instead, rider.payload.damage) = (true, Some(damage));
    Ok(Cow::Owned(rider))
}

/// What each point of lost Strength modifier does.
fn weakness() -> InflictSpec {
    let body = ConditionSpec {
        bonus: [("str-test".to_owned(), Dice::flat(-1).into())].into(),
        when: Some("using str or not (attack or (spell and own-turn))".into()),
        damage_bonus: "-1".parse().ok(),
        ..ConditionSpec::default()
    };
    InflictSpec {
        name: Some("weakened".into()),
        stacks: Some(Number(15)),
        until: Some(Until::LongRest),
        body,
        ..InflictSpec::default()
    }
}
