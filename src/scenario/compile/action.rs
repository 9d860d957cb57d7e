//! Compiles one action.

use enumset::EnumSet;

use super::{
    Compiler, Owner,
    action_checks::refuse_clashes,
    action_cost::{needs, prices, slots},
    area,
    guard::topics,
    guard_scope::{self, AN_ACTION, AN_ATTACK_ROLL, Scope, Topic},
    payload::{Context, Magic},
    squares,
};
use crate::{
    dice::Dice,
    rules::{Ability, Tests},
    scenario::{
        Guard, State, Subject,
        model::*,
        source::Outcome,
        spec::{ActionSpec, At, Lessened, OrDefault},
        steps::{self, AnyAttack},
    },
    text::{Word, printable, slug, unknown},
};

const MAX_ACTIONS: usize = 200_000;

/// How a creature comes by an action.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Own,
    /// From a trait or a lasting effect.
    Granted,
}

impl Compiler<'_> {
    pub(super) fn actions_of(
        &mut self,
        owner: &mut Owner,
        specs: &[At<ActionSpec>],
        role: Role,
    ) -> Outcome<Vec<ActionId>> {
        let known = owner.actions.len();
        let mut ids = Vec::new();
        for (number, spec) in (1..).zip(specs) {
            spec.origin
                .require(self.actions.len() < MAX_ACTIONS, &format!("the limit is {MAX_ACTIONS} actions in all"))?;
            let (id, name) =
                (ActionId(self.actions.len() as u32), spec.name.clone().unwrap_or(format!("Action {number}")));
            self.actions.push((None, spec.origin));
            owner.actions.push((slug(&name), id));
            ids.push((id, name));
        }
        for (spec, (id, name)) in specs.iter().zip(&ids) {
            self.actions[id.index()].0 = Some(self.action(owner, spec, name, role)?);
        }
        if role == Role::Granted {
            owner.actions.truncate(known);
        }
        Ok(ids.into_iter().map(|(id, _)| id).collect())
    }

    fn action(&mut self, owner: &mut Owner, spec: &At<ActionSpec>, name: &str, role: Role) -> Outcome<Action> {
        let here = spec.origin;
        refuse_clashes(spec, role)?;
        let interrupt = interrupt(spec);
        let trigger = self.trigger(spec, name)?;
        let cost = self.cost(spec, trigger)?;

        let mut area = area::shape(spec)?;
        let is_spell = spec.spell || spec.slot;
        let range = spec.range.map(|range| (squares(range.normal).max(1), squares(range.long).max(1)));
        let reach = spec.reach.map(|feet| squares(feet.0).max(1)).or(range.is_none().then_some(1));
        let inherited = self.within_effect.unwrap_or_default();
        let level = is_spell.then_some(spec.level.or_default_to(inherited.spell.map_or(0, |it| it.level.into())) as u8);
        let spell = level.map(|level| Spell {
            name: EffectName(self.effect_names.define(name)),
            level,
            instantaneous: spec.instantaneous,
        });
        let event = trigger.map_or(Scope::empty(), |trigger| guard_scope::of_event(trigger, interrupt.is_some()));
        let mut scope = AN_ACTION | if spec.attack.is_some() { AN_ATTACK_ROLL } else { Scope::empty() };
        scope |= if trigger == Some(Trigger::Hit) { event } else { Scope::empty() };
        let context = Context {
            name: name.to_owned(),
            magic: Magic { magical: is_spell || spec.magical || inherited.magical, spell: spell.or(inherited.spell) },
            scope,
            concentration: spec.concentration,
            is_hostile: spec.on.is_none_or(|on| on == On::Enemy),
            reach: reach
                .into_iter()
                .chain(range.map(|(_, long)| long))
                .chain(area.map(|area| area.size))
                .max()
                .unwrap_or(1),
            joins_a_hit: trigger == Some(Trigger::Hit),
            inures: None,
            save: None,
        };
        let mut payload = At { value: spec.payload.clone(), origin: here };
        let counter_save = if spec.counter || spec.divert.is_some() {
            payload.save.take().map(|save| context.save(save, EnumSet::empty()))
        } else {
            None
        };
        let mut payload = self.action_payload(owner, payload, spec.attack.is_some(), &context)?;
        if let (Some(area), Some(zone)) = (&mut area, &spec.zone) {
            area.zone = Some(self.zone(owner, zone, &context)?);
            // Fog strikes nobody, and must still be put down.
            payload = payload.or_else(|| Some(self.add_payload(Payload::default())));
        }
        let first =
            spec.first.clone().map(|first| self.action_payload(owner, first, false, &context)).transpose()?.flatten();
        let default_ability = match reach {
            _ if is_spell => owner.spec.casting_ability(),
            Some(_) => Ability::Str,
            None => Ability::Dex,
        };
        let advantage = self.guard(&spec.advantage, AN_ACTION)?;
        let disadvantage = self.guard(&spec.disadvantage, AN_ACTION)?;
        let (when, asks_of_event) = self.when(spec, event, role)?;
        let only_summons = !spec.payload.summon.is_empty()
            && spec.payload.damage.is_none()
            && spec.payload.save.is_none()
            && spec.attack.is_none()
            && area.is_none();
        let level_tag = level.map(|level| format!("spell-level-{level}"));
        let has_no_choice = area.is_none()
            && trigger.is_some()
            && (spec.on == Some(On::User) || trigger == Some(Trigger::AllyAttacked));
        let ability = spec.ability.unwrap_or(default_ability);
        let attack = attack(spec, (ability, reach), (advantage, disadvantage));

        let action = Action {
            name: printable(name),
            tags: [name]
                .into_iter()
                .chain(spec.tags.iter().map(String::as_str))
                .chain(attack.as_ref().map(|_| ability.word()))
                .chain(level_tag.as_deref())
                .map(|tag| Tag(self.tags.define(tag)))
                .collect(),
            owner: owner.id,
            granted: role == Role::Granted,
            cost,
            needs: needs(spec, cost, role),
            trigger,
            chance: spec.chance.map(|chance| chance.0 as u16),
            passive: spec.passive,
            forced: spec.forced,
            quiet: spec.quiet,
            times_from: spec.times_from.as_ref().map(|pool| owner.pool(pool, pool.origin)).transpose()?,
            is_leashed: spec.leash.is_some(),
            begun_by: inherited.spell.or(spell).map(|spell| spell.name),
            disperses: spec.disperses.iter().map(|tag| Tag(self.tags.define(tag))).collect(),
            blocks: spec.blocks.iter().map(|tag| Tag(self.tags.define(tag))).collect(),
            when,
            is_judged_once: asks_of_event || has_no_choice,
            prices: prices(owner, spec, name, cost)?,
            slots: slots(owner, spec)?,
            once_a_turn: spec.per == Some(Per::Turn)
                || cost == Cost::Extra
                || (cost == Cost::Free && trigger.is_none()),
            consume: spec.consume,
            steps: spec.steps.iter().map(|text| owner.step(text)).collect::<Outcome<_>>()?,
            times: spec.times.or_default_to(1) as u16,
            on: spec.on.unwrap_or(if only_summons { On::User } else { On::Enemy }),
            targets: spec.targets.filter(|_| area.is_none()).or_default_to(1) as u16,
            spread: spec.spread.map(|feet| squares(feet.0)),
            arcs: spec.arcs,
            attack,
            reach,
            range,
            supply: spec.supply.map(|size| owner.add_pool(Pool::new(&format!("{name} supply"), size.0, Per::Fight))),
            ignores_cover: spec.ignores_cover,
            reaches_inside: spec.reaches_inside,
            sight: spec.sight,
            area,
            payload,
            first,
            stride: spec.stride,
            teleport: spec.teleport.map(|feet| squares(feet.0)),
            teleports_unseen: spec.teleports_unseen,
            takes_an_ally: spec.takes_an_ally,
            disengage: spec.disengage,
            dodge: spec.dodge,
            hide: spec.hide,
            interrupt: match spec.divert {
                Some(to) => Some(Interrupt::Divert(to, counter_save)),
                None if spec.counter => Some(Interrupt::Counter(counter_save)),
                None => interrupt,
            },
            retry: Retry {
                rolls: if spec.rolls.is_empty() { Tests::EVERY } else { spec.rolls.iter().copied().collect() },
                up_to: spec.up_to.or_default_to(20) as u16,
                refund: spec.refund,
                favored: spec.favored,
            },
            spell: level,
            casting: context.magic.spell,
            magical: context.magic.magical,
            concentration: spec.concentration,
        };
        here.require(
            action.steps.is_empty() || action.times == 1,
            "put the count inside `use`, as in `use = [\"2 claw\"]`",
        )?;
        self.warn_of_slips(&action, spec);
        Ok(action)
    }

    /// An action's guard with its leash, and whether it asks about the event that sets it off.
    fn when(&mut self, spec: &At<ActionSpec>, event: Scope, role: Role) -> Outcome<(Option<Guard>, bool)> {
        let when = self.guard(&spec.when, if event.is_empty() { AN_ACTION } else { event })?;
        let asks_of_event = !event.is_empty()
            && when.as_ref().is_some_and(|when| !(topics(when) - Topic::Target - Topic::Source).is_empty());
        let leash = spec
            .leash
            .filter(|_| role == Role::Granted)
            .map(|feet| Guard::Is(Subject::Target, State::WithinLeash(squares(feet.0))));
        let when = when.into_iter().chain(leash).reduce(|when, leash| Guard::All(vec![when, leash]));
        Ok((when, asks_of_event))
    }
}

fn attack(
    spec: &ActionSpec,
    (ability, reach): (Ability, Option<i32>),
    (advantage, disadvantage): (Option<Guard>, Option<Guard>),
) -> Option<Attack> {
    let is_spell = spec.spell || spec.slot;
    let is_tagged = |tag: &str| spec.tags.iter().any(|each| slug(each) == tag);
    spec.attack.map(|bonus| Attack {
        bonus: bonus.0,
        tests: Tests::attack(ability),
        melee_weapon: !is_spell
            && !is_tagged("ranged-weapon")
            && (reach.is_some() || ability == Ability::Str || is_tagged("thrown")),
        advantage,
        disadvantage,
        half_on_miss: spec.on_miss == Some(Lessened::Half),
    })
}

fn interrupt(spec: &At<ActionSpec>) -> Option<Interrupt> {
    let boost = (spec.boost.is_some() || spec.reroll).then(|| spec.boost.clone().unwrap_or(Dice::flat(0)));
    (spec.parry.clone().map(Interrupt::Parry))
        .or(spec.deflect.then_some(Interrupt::Deflect))
        .or(spec.succeed.then_some(Interrupt::Succeed))
        .or(spec.treat_as.map(|face| Interrupt::TreatAs(face.0 as u16)))
        .or(boost.map(|dice| Interrupt::Boost { dice, reroll: spec.reroll }))
        .or(spec.absorb.clone().map(Interrupt::Absorb))
        .or(spec.resist_it.then_some(Interrupt::Resist))
        .or(spec.vulnerable_to_it.map(|group| Interrupt::Expose(group.types)))
        .or(spec.endure.map(Interrupt::Endure))
}

impl Owner {
    /// Reads `2 claw or bite`. A whole name wins over reading a count or an `or` out of it.
    pub(super) fn step(&self, text: &At<String>) -> Outcome<Step> {
        let named = |name: &str| -> Vec<ActionId> {
            let name = slug(name);
            self.actions.iter().filter(|(other, _)| *other == name).map(|(_, id)| *id).collect()
        };
        let (count, names) = if named(text).is_empty() { steps::split_count(text) } else { ("", text.as_str()) };
        let times = count.trim().parse::<u64>().unwrap_or(1);
        text.origin.require((1..=100).contains(&times), "a count in `use` is from 1 to 100")?;
        let mut step = Step { times: times as u16, options: named(names), any_attack: false, melee_only: false };
        if step.options.is_empty() {
            for name in steps::options(names) {
                match named(&name) {
                    found if !found.is_empty() => step.options.extend(found),
                    _ if let Some(any) = AnyAttack::named(&name) => {
                        (step.any_attack, step.melee_only) = (true, any == AnyAttack::Melee)
                    }
                    _ => {
                        return Err(text.origin.problem(unknown(
                            "action",
                            &name,
                            self.actions.iter().map(|(name, _)| name),
                        )));
                    }
                }
            }
        }
        Ok(step)
    }
}
