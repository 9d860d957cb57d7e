use enumset::EnumSet;

use super::{
    Compiler, Owner, area,
    creature::LEGENDARY_ACTIONS,
    guard::topics,
    guard_scope::{self, AN_ACTION, AN_ATTACK_ROLL, Scope, Topic},
    payload::{Context, Magic},
    squares,
};
use crate::{
    dice::Dice,
    rules::{Ability, Denied, Tests},
    scenario::{
        Guard, State, Subject,
        model::*,
        source::Outcome,
        spec::{ActionSpec, At, Lessened, OrDefault, PayloadSpec},
        steps::{self, AnyAttack},
    },
    text::{Word, printable, quoted, slug, unknown},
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
        here.require(spec.cast.is_none(), "an action that an effect grants cannot `cast`; write it out")?;
        here.require(spec.casting.is_none(), "`casting` goes on the spell, not on an action that it grants")?;
        here.require(spec.upcast.is_empty(), "`upcast` goes on the spell, not on an action that it grants")?;
        here.require(role == Role::Granted || !spec.consume, "`consume` is for an action that an effect grants")?;
        here.require(
            spec.attack.is_some()
                || (spec.advantage.is_none() && spec.disadvantage.is_none() && spec.on_miss.is_none()),
            "`advantage`, `disadvantage` and `on_miss` need an `attack`",
        )?;
        here.require(spec.modes.is_empty(), "`modes` go on the spell, not on an action that it grants")?;
        here.require(spec.times_from.is_none() || role == Role::Own, "`times_from` is for a creature's own action")?;
        here.require(spec.disperses.is_empty() || spec.area.is_some(), "`disperses` needs an `area`")?;
        here.require(spec.reroll || !spec.favored, "`favored` needs `reroll`")?;
        let interrupt = interrupt(spec)?;
        let trigger = self.trigger(spec, name)?;
        here.require(trigger.is_some() || spec.chance.is_none(), "`chance` needs a `trigger`")?;
        here.require(trigger.is_some() || !(spec.passive || spec.forced), "`passive` and `forced` need a `trigger`")?;
        here.require(
            spec.spread.is_none() || (spec.targets.is_some() && spec.area.is_none()),
            "`spread` needs `targets`, and no `area`",
        )?;
        here.require(
            trigger != Some(Trigger::EffectEnd) || (self.within_effect.is_some() && spec.on == Some(On::User)),
            "`effect-end` is for an action that an effect grants, with `on = \"self\"`",
        )?;
        let cost = spec.cost.unwrap_or(if trigger.is_some() { Cost::Free } else { Cost::Action });
        let fits_trigger = matches!(cost, Cost::Free | Cost::Reaction | Cost::Bonus);
        here.require(
            trigger.is_none() || fits_trigger,
            "an action with a `trigger` costs `free`, `reaction` or `bonus`",
        )?;

        let mut area = area::shape(spec)?;
        let is_spell = spec.spell || spec.slot;
        let range = spec.range.map(|range| (squares(range.normal).max(1), squares(range.long).max(1)));
        let reach = spec.reach.map(|feet| squares(feet.0).max(1)).or(range.is_none().then_some(1));
        let level = is_spell.then_some(spec.level.or_default_to(0) as u8);
        let spell = level.map(|level| Spell {
            name: EffectName(self.effect_names.define(name)),
            level,
            instantaneous: spec.instantaneous,
        });
        let inherited = self.within_effect.unwrap_or_default();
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
        here.require(spec.supply.is_none() || range.is_some(), "`supply` is for an action with a `range`")?;
        here.require(spec.supply.is_none() || role == Role::Own, "`supply` is for a creature's own action")?;

        let is_bare =
            |first: &At<PayloadSpec>| first.damage.is_none() && first.save.is_none() && first.riders.is_empty();
        here.require(spec.first.iter().all(is_bare), "`first` takes no `damage`, `save` or `rider`")?;
        let first =
            spec.first.clone().map(|first| self.action_payload(owner, first, false, &context)).transpose()?.flatten();
        let default_ability = match reach {
            _ if is_spell => owner.spec.casting_ability(),
            Some(_) => Ability::Str,
            None => Ability::Dex,
        };
        let advantage = self.guard(&spec.advantage, AN_ACTION)?;
        let disadvantage = self.guard(&spec.disadvantage, AN_ACTION)?;
        let when = self.guard(&spec.when, if event.is_empty() { AN_ACTION } else { event })?;
        let asks_of_event = !event.is_empty()
            && when.as_ref().is_some_and(|when| !(topics(when) - Topic::Target - Topic::Source).is_empty());
        let leash = spec
            .leash
            .filter(|_| role == Role::Granted)
            .map(|feet| Guard::Is(Subject::Target, State::WithinLeash(squares(feet.0))));
        let when = when.into_iter().chain(leash).reduce(|when, leash| Guard::All(vec![when, leash]));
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
        let is_tagged = |tag: &str| spec.tags.iter().any(|each| slug(each) == tag);
        let attack = spec.attack.map(|bonus| Attack {
            bonus: bonus.0,
            tests: Tests::attack(ability),
            melee_weapon: !is_spell
                && !is_tagged("ranged-weapon")
                && (reach.is_some() || ability == Ability::Str || is_tagged("thrown")),
            advantage,
            disadvantage,
            half_on_miss: spec.on_miss == Some(Lessened::Half),
        });
        let needs = [
            (matches!(cost, Cost::Action | Cost::Extra), Denied::Action),
            (cost == Cost::Bonus, Denied::Bonus),
            (cost == Cost::Reaction, Denied::Reaction),
            (is_spell, Denied::Spells),
            (spec.verbal, Denied::Speech),
            ((spec.magical || is_spell) && cost == Cost::Action, Denied::Magic),
            (attack.is_some(), Denied::Attacks),
            (attack.is_some() && !is_spell && role == Role::Own, Denied::Weapons),
        ];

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
            needs: needs.into_iter().filter_map(|(needed, denied)| needed.then_some(denied)).collect(),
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
            attack,
            reach,
            range,
            supply: spec.supply.map(|size| owner.add_pool(Pool::new(&format!("{name} supply"), size.0, Per::Fight))),
            ignores_cover: spec.ignores_cover,
            sight: spec.sight,
            area,
            payload,
            first,
            stride: spec.stride,
            teleport: spec.teleport.map(|feet| squares(feet.0)),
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

    fn trigger(&mut self, spec: &At<ActionSpec>, name: &str) -> Outcome<Option<Trigger>> {
        use Trigger::*;
        let retries = spec.boost.is_some() || spec.reroll || spec.succeed || spec.treat_as.is_some();
        spec.origin.require(
            retries
                || (spec.rolls.is_empty()
                    && spec.up_to.is_none()
                    && !spec.refund
                    && spec.trigger != Some(AllyFailedSave)),
            "`rolls`, `up_to`, `refund` and `ally-failed-save` need `boost`, `reroll`, `treat_as` or `succeed`",
        )?;
        let needs: [(bool, &str, &[Trigger]); 7] = [
            (
                spec.deflect || !spec.blocks.is_empty(),
                "`deflect` and `blocks` need the trigger `attacked`",
                &[Attacked],
            ),
            (
                spec.parry.is_some(),
                "`parry` needs the trigger `attacked` or `ally-attacked`",
                &[Attacked, AllyAttacked],
            ),
            (
                retries,
                "`boost`, `reroll`, `treat_as` and `succeed` need the trigger `miss`, `failed-save`, `ally-failed-save` or `failed-check`",
                &[Miss, FailedSave, AllyFailedSave, FailedCheck],
            ),
            (
                spec.absorb.is_some() || spec.resist_it || spec.vulnerable_to_it.is_some(),
                "`absorb`, `resist_it` and `vulnerable_to_it` need the trigger `damaged`",
                &[Damaged],
            ),
            (spec.endure.is_some(), "`endure` needs the trigger `drop`", &[Drop]),
            (spec.counter, "`counter` needs the trigger `enemy-spell` or `own-spell`", &[EnemySpell, OwnSpell]),
            (spec.divert.is_some(), "`divert` needs the trigger `targeted`", &[Targeted]),
        ];
        for (used, message, triggers) in needs {
            spec.origin.require(!used || spec.trigger.is_some_and(|trigger| triggers.contains(&trigger)), message)?;
        }
        if spec.cost == Some(Cost::Reaction) && spec.trigger.is_none() {
            self.warn(
                spec.origin,
                format!("the reaction {} has no `trigger`, so it answers taking damage", quoted(name)),
            );
            return Ok(Some(Damaged));
        }
        Ok(spec.trigger)
    }

    fn warn_of_slips(&mut self, action: &Action, spec: &At<ActionSpec>) {
        let name = quoted(&action.name);
        let moves = action.stride.is_some() || action.teleport.is_some() || action.disengage || action.hide;
        let heals = spec.payload.heal.is_some() || spec.payload.temp_hp.is_some();
        if action.only_moves() && !moves && spec.tags.is_empty() {
            self.warn(spec.origin, format!("{name} does nothing: it has no damage, healing or other effect"));
        } else if heals && spec.on.is_none() {
            self.warn(spec.origin, format!("{name} helps an enemy; is `on = \"self\"` or `on = \"ally\"` missing?"));
        }
    }
}

fn interrupt(spec: &At<ActionSpec>) -> Outcome<Option<Interrupt>> {
    let boost = (spec.boost.is_some() || spec.reroll).then(|| spec.boost.clone().unwrap_or(Dice::flat(0)));
    Ok((spec.parry.clone().map(Interrupt::Parry))
        .or(spec.deflect.then_some(Interrupt::Deflect))
        .or(spec.succeed.then_some(Interrupt::Succeed))
        .or(spec.treat_as.map(|face| Interrupt::TreatAs(face.0 as u16)))
        .or(boost.map(|dice| Interrupt::Boost { dice, reroll: spec.reroll }))
        .or(spec.absorb.clone().map(Interrupt::Absorb))
        .or(spec.resist_it.then_some(Interrupt::Resist))
        .or(spec.vulnerable_to_it.map(|group| Interrupt::Expose(group.types)))
        .or(spec.endure.map(Interrupt::Endure)))
}

fn prices(owner: &mut Owner, spec: &At<ActionSpec>, name: &str, cost: Cost) -> Outcome<Vec<(PoolId, u16)>> {
    let here = spec.origin;
    let uses = spec.uses.or_default_to(1);
    let own = match (spec.recharge, spec.per) {
        (Some(_), Some(_)) => return Err(here.problem("an action has `recharge` or `per`, not both")),
        (Some(roll), None) => Some(Pool::recharging(name, uses, roll.0)),
        (None, Some(Per::Turn)) => here.require(uses == 1, "`per = \"turn\"` allows one use").map(|()| None)?,
        (None, None) if spec.uses.is_none() => None,
        (None, per) => Some(Pool::new(name, uses, per.unwrap_or(Per::Day))),
    };
    here.require(
        own.is_none() || owner.id.is_some() || spec.spell,
        "a condition's action can be limited only by `per = \"turn\"` or `consume`",
    )?;
    // The slot levels and the modes of one action share its uses.
    let has_kin = spec.slot || owner.spec.actions.iter().filter(|other| other.origin == here).count() > 1;
    let shared = own.as_ref().filter(|_| has_kin).and_then(|_| owner.find_pool(name));
    let mut prices: Vec<_> = own.map(|pool| (shared.unwrap_or_else(|| owner.add_pool(pool)), 1)).into_iter().collect();
    for (pool, amount) in &spec.spend {
        prices.push((owner.pool(pool, amount.origin)?, amount.0 as u16));
    }
    here.require(
        cost == Cost::Legendary || spec.legendary_cost.is_none(),
        "`legendary_cost` needs `cost = \"legendary\"`",
    )?;
    if cost == Cost::Legendary {
        let pool = owner
            .find_pool(LEGENDARY_ACTIONS)
            .ok_or_else(|| here.problem("a legendary action needs the creature's `legendary_actions`"))?;
        prices.push((pool, spec.legendary_cost.or_default_to(1) as u16));
    }
    Ok(prices)
}

/// A spell that is an action for each slot level pays with that level; any other, with the lowest that is left.
fn slots(owner: &Owner, spec: &At<ActionSpec>) -> Outcome<Vec<PoolId>> {
    if !spec.slot {
        return Ok(Vec::new());
    }
    let level = spec.level.or_default_to(1);
    let has_levels =
        owner.spec.actions.iter().any(|other| other.slot && other.name == spec.name && other.level != spec.level);
    let levels = level..=if has_levels { level } else { 9 };
    let slots: Vec<_> = levels.filter_map(|level| owner.find_pool(&format!("slot-{level}"))).collect();
    let name = quoted(spec.name.as_deref().unwrap_or("this spell"));
    spec.origin
        .require(!slots.is_empty(), &format!("{name} needs a slot of level {level} or more in `spellcasting.slots`"))?;
    Ok(slots)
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
