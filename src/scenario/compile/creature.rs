use enum_map::EnumMap;
use enumset::EnumSet;

use super::{
    Compiler, Owner,
    action::Role,
    dependants::{build_and_prune, creature_spec},
    senses, squares,
};
use crate::{
    rules::{
        Ability, Condition, CreatureType, DamageGroup, DamageType, Gait, Kind, Preset, Rules, Size, Skill,
        proficiency_bonus,
    },
    scenario::{
        creature_builder::Pruned,
        defaults,
        model::*,
        source::{Origin, Outcome},
        spec::{At, CreatureSpec, InflictSpec, OrDefault, StartSpec},
    },
    text::{as_slug, folded, printable, quoted, slug, unknown},
};

/// At this walking Speed or less, a swimmer is helpless on land.
const HELPLESS_ASHORE: i32 = 10;
const MAX_CREATURES: usize = 5_000;

pub(super) const LEGENDARY_ACTIONS: &str = "legendary actions";

impl Compiler<'_> {
    pub(super) fn creature(&mut self, name: &str, asked: Origin) -> Outcome<CreatureId> {
        if let Some(id) = self.creatures.get(&slug(name)) {
            return Ok(*id);
        }
        let pruned = creature_spec(self.catalog, name, asked)?;
        self.creature_from(&pruned, name, slug(name), asked)
    }

    /// A creature with a side's `everyone` laid over it, which is that side's own.
    pub(super) fn member_of(&mut self, side: &str, name: &str, asked: Origin) -> Outcome<CreatureId> {
        let key = format!("{} of {}", slug(name), slug(side));
        match (self.creatures.get(&key), self.everyone.get(&slug(side)).cloned()) {
            (Some(id), _) => Ok(*id),
            (None, None) => self.creature(name, asked),
            (None, Some(everyone)) => {
                let pruned = build_and_prune(self.catalog, name, Some(&everyone), asked)?;
                self.side = Some(slug(side));
                let id = self.creature_from(&pruned, name, key, asked);
                self.side = None;
                id
            }
        }
    }

    /// Whether a creature has been compiled, for any side.
    pub(super) fn has_creature(&self, name: &str) -> bool {
        let name = slug(name);
        self.creatures.keys().any(|key| key.split(' ').next() == Some(&name))
    }

    pub(super) fn creature_from(
        &mut self,
        pruned: &Pruned,
        name: &str,
        key: String,
        asked: Origin,
    ) -> Outcome<CreatureId> {
        asked.require(
            self.creatures.len() < MAX_CREATURES,
            &format!("the limit is {MAX_CREATURES} different creatures"),
        )?;
        let id = CreatureId(self.out.creatures.len() as u32);
        let Pruned { spec, lost_tags, lost_effects, reduced } = pruned;
        lost_tags.iter().for_each(|tag| _ = self.tags.define(tag));
        lost_effects.iter().for_each(|effect| _ = self.effect_names.define(effect));
        let mut owner = Owner { id: Some(id), spec: spec.clone(), ..Owner::default() };
        let object = spec.kind == Some(Kind::Object);
        let (size, creature_type) =
            (spec.size.unwrap_or(Size::Medium), spec.creature_type.unwrap_or(CreatureType::Humanoid));

        owner.add_declared_pools(asked)?;
        let mut supply = |name: &str, size: i32, per| {
            (size > 0).then(|| owner.add_pool(Pool { rationed: false, ..Pool::new(name, size, per) }))
        };
        let healers_kit = supply("healer's kit", spec.healers_kit.or_default_to(0), Per::Day);
        let legendary_actions = supply(LEGENDARY_ACTIONS, spec.legendary_actions.or_default_to(0), Per::Round);
        let legendary_resistance = supply("legendary resistance", spec.legendary_resistance.or_default_to(0), Per::Day);
        let hit_dice_left = supply("hit dice", spec.hit_dice.as_ref().map_or(0, |dice| dice.count() as i32), Per::Day);

        let mut actions = self.actions_of(&mut owner, &spec.actions, Role::Own)?;
        if spec.lair.is_some() && !spec.in_lair {
            actions.retain(|id| self.actions[id.index()].0.as_ref().is_none_or(|action| action.cost != Cost::Lair));
        }
        let mut traits = self.traits_of(&mut owner)?;
        let (mut defenses, mut immune, immune_effects) = self.defenses(&spec.defenses)?;
        if spec.bloodless.unwrap_or(self.out.rules.bloodless && (object || creature_type.is_bloodless())) {
            defenses.immune.insert(DamageType::Bleed.into());
            immune |= Condition::Bleeding;
        }
        if object {
            defenses.immune.insert(DamageGroup { types: DamageType::Poison | DamageType::Psychic, nonmagical: false });
            immune |= !EnumSet::only(Condition::Bleeding);
        }

        let carrying = spec.carrying.clone().unwrap_or_default();
        carrying.origin.require(carrying.value >= 0.0, "a weight cannot be less than 0")?;
        let encumbered = carrying.value > size.carrying_capacity(spec.score(Ability::Str));
        let all_immune = immune | self.out.rules.conditions_off();
        if encumbered && !all_immune.contains(Condition::Encumbered) {
            self.add_extras(Condition::Encumbered)?;
            traits.extend(self.traits_within(vec![Condition::Encumbered.into()]));
        }
        let (walk, fly) = (spec.speed.or_default_to(CreatureSpec::usual_speed(spec.kind)), spec.fly.or_default_to(0));

        let types = |groups: &[DamageGroup]| groups.iter().flat_map(|group| group.types).collect();
        let action = |id: &ActionId| self.actions[id.index()].0.as_ref().expect("compiled above");
        let those = |keep: fn(&Action) -> bool| actions.iter().copied().filter(|id| keep(action(id))).collect();
        let is_weapon_attack = |id: &ActionId| {
            let action = action(id);
            let harms =
                action.payload.is_some_and(|id| self.out[id].save.is_none() && !self.out[id].damage.parts.is_empty());
            let is_single = action.steps.is_empty() && action.area.is_none() && action.trigger.is_none();
            let is_plain =
                matches!(action.cost, Cost::Action | Cost::Part) && action.spell.is_none() && !action.is_limited();
            is_single && is_plain && action.on == On::Enemy && (harms || action.attack.is_some())
        };

        let creature = Creature {
            id: printable(&folded(name)),
            name: printable(spec.name.as_deref().unwrap_or(name)),
            kind: spec.kind,
            creature_type,
            size,
            cr: spec.cr,
            level: spec.level.map(|level| level.0),
            ac: spec.ac.or_default_to(defaults::AC),
            hp: spec.hp.or_default_to(1),
            hit_dice: spec.hit_dice.clone(),
            speed: walk.max(fly),
            speeds: EnumMap::from_fn(|gait| match gait {
                Gait::Walk => walk,
                Gait::Fly => fly,
                Gait::Swim => spec.swim.or_default_to(0),
                Gait::Climb => spec.climb.or_default_to(0),
                Gait::Burrow => spec.burrow.or_default_to(0),
            }),
            hovers: spec.hover,
            senses: senses([spec.blindsight, spec.truesight, spec.darkvision, spec.tremorsense, spec.light]),
            modifiers: EnumMap::from_fn(|ability| spec.modifier(ability)),
            saves: EnumMap::from_fn(|ability| spec.saves.get(&ability).copied().or_default_to(spec.modifier(ability))),
            skills: EnumMap::from_fn(|skill: Skill| {
                spec.skills.get(&skill).copied().or_default_to(spec.modifier(skill.ability()))
            }),
            initiative: spec.initiative.or_default_to(spec.modifier(Ability::Dex)),
            fixed_initiative: spec.fixed_initiative.map(|fixed| fixed.0),
            defenses,
            heals_from: types(&spec.heals_from),
            immune: all_immune,
            immune_effects,
            death_saves: spec.death_saves,
            encumbered,
            regeneration: spec.regeneration.as_ref().map(|spec| Regeneration {
                hp: spec.hp.0,
                stopped_by: types(&spec.stopped_by),
                from_zero: spec.from_zero,
            }),
            reactions: spec.reactions.or_default_to(1) as u8,
            reactions_from: spec.reactions_from.as_ref().map(|pool| owner.pool(pool, pool.origin)).transpose()?,
            strength: spec.score(Ability::Str),
            teleports: actions.iter().any(|id| action(id).teleport.is_some()),
            stance: spec.stance.or(spec.leaning).unwrap_or(Stance::Melee),
            has_a_set_stance: spec.stance.is_some(),
            healers_kit,
            legendary_actions,
            legendary_resistance,
            hit_dice_left,
            traits,
            choices: those(|action| action.trigger.is_none() && action.cost != Cost::Part),
            triggers: those(|action| action.trigger.is_some()),
            attacks: actions.iter().copied().filter(is_weapon_attack).collect(),
            common: Vec::new(),
            start: self.start(&mut owner, &spec.start, immune)?,
            unmodelled: spec.unmodelled.iter().map(|note| printable(note)).collect(),
            drawbacks: spec.drawbacks.iter().map(|note| printable(note)).collect(),
            pool_tags: owner.pools.iter().map(|pool| Tag(self.tags.define(&pool.name))).collect(),
            pools: owner.pools,
        };
        if let Some(origin) = reduced.filter(|_| !creature.choices.iter().any(|&id| self.is_at_will(&creature, id, 0)))
        {
            self.warn(origin, format!("{} is left with nothing to use on an enemy at will", quoted(name)));
        }
        // One whose Unarmed Strike uses Dexterity grapples and shoves with it too.
        let wanted = ["unarmed", "dex"].map(|tag| Tag(self.tags.define(tag)));
        let mut attacks = creature.attacks.iter().filter_map(|id| self.actions[id.index()].0.as_ref());
        let is_deft = attacks.any(|attack| wanted.iter().all(|tag| attack.tags.contains(tag)));
        self.out.creatures.push(creature);
        let level = spec.level.map(|level| level.0).or(spec.cr.map(|cr| cr.value() as i32)).unwrap_or(1);
        self.grip_dcs
            .push(8 + spec.modifier(if is_deft { Ability::Dex } else { Ability::Str }) + proficiency_bonus(level));
        self.creatures.insert(key, id);
        self.creatures_without_stance.extend(spec.stance.or(spec.leaning).is_none().then_some(id));
        Ok(id)
    }

    /// Whether an action can be taken against an enemy turn after turn. Cycles have yet to be refused, hence `depth`.
    fn is_at_will(&self, creature: &Creature, id: ActionId, depth: usize) -> bool {
        let action = self.actions[id.index()].0.as_ref().expect("a creature's actions are compiled before it");
        let has_an_option = |step: &Step| {
            (step.any_attack && !creature.attacks.is_empty())
                || (depth < 2 && step.options.iter().any(|&option| self.is_at_will(creature, option, depth + 1)))
        };
        let stands_alone = action.on == On::Enemy && action.payload.is_some();
        matches!(action.cost, Cost::Action | Cost::Bonus | Cost::Part)
            && !action.is_limited()
            && (stands_alone || action.steps.iter().any(has_an_option))
    }

    fn start(&mut self, owner: &mut Owner, spec: &At<StartSpec>, immune: EnumSet<Condition>) -> Outcome<Start> {
        let maximum = owner.spec.hp.or_default_to(1);
        if spec.hp.is_some_and(|hp| hp.0 > maximum) {
            self.warn(spec.origin, format!("`start.hp` is above the maximum, so it starts with {maximum}"));
        }
        let most = self.out.rules.exhaustion_death.max(Rules::from(Preset::House).exhaustion_death);
        spec.origin.require(
            spec.exhaustion.or_default_to(0) <= most,
            &format!("`start.exhaustion` is outside the limits of 0 to {most}"),
        )?;
        let mut start = Start {
            hp: spec.hp.map(|hp| hp.0),
            temp_hp: spec.temp_hp.or_default_to(0),
            exhaustion: spec.exhaustion.or_default_to(0) as u8,
            intoxicated: spec.intoxicated.or_default_to(0) as u16,
            drinks: spec.drinks.or_default_to(0) as u32,
            bleed_stacks: spec.bleed_stacks.or_default_to(0),
            level: squares(spec.height.or_default_to(0)),
            conditions: Vec::new(),
        };
        if start.level < 0 && owner.spec.burrow.or_default_to(0) == 0 {
            return Err(spec
                .origin
                .problem("a `start.height` below 0 needs a `burrow` Speed; for a pit, give the square a `height`"));
        }
        for name in &spec.conditions {
            let plain = At {
                value: InflictSpec { condition: Some(name.clone()), ..InflictSpec::default() },
                origin: name.origin,
            };
            let id = self.infliction(owner, &plain, &Default::default())?;
            match self.out[id].name.condition() {
                Some(condition) if immune.contains(condition) => {
                    self.warn(
                        name.origin,
                        format!("the creature is immune to {}, so it starts without it", quoted(name)),
                    );
                }
                Some(Condition::Exhaustion) => start.exhaustion = start.exhaustion.max(1),
                Some(Condition::Intoxicated) => start.intoxicated = start.intoxicated.max(1),
                _ => {
                    self.out.inflictions[id.index()].expiry = Expiry::Never;
                    start.conditions.push(id);
                }
            }
        }
        Ok(start)
    }
}

impl Pool {
    pub(super) fn new(name: &str, size: i32, per: Per) -> Self {
        let rationed = matches!(per, Per::Day | Per::ShortRest);
        Self {
            name: printable(name),
            size: size as u16,
            start: size as u16,
            per,
            short_rest: 0,
            recharge: None,
            rationed,
        }
    }

    pub(super) fn recharging(name: &str, size: i32, roll: i32) -> Self {
        Self { recharge: Some(roll as u16), ..Self::new(name, size, Per::Fight) }
    }
}

impl Owner {
    pub(super) fn add_pool(&mut self, pool: Pool) -> PoolId {
        self.pools.push(pool);
        PoolId(self.pools.len() as u16 - 1)
    }

    pub(super) fn find_pool(&self, name: &str) -> Option<PoolId> {
        let name = as_slug(name);
        self.pools.iter().position(|pool| as_slug(&pool.name) == name).map(|index| PoolId(index as u16))
    }

    pub(super) fn pool(&self, name: &str, asked: Origin) -> Outcome<PoolId> {
        self.find_pool(name)
            .ok_or_else(|| asked.problem(unknown("pool", name, self.pools.iter().map(|pool| &pool.name))))
    }

    fn add_declared_pools(&mut self, origin: Origin) -> Outcome<()> {
        let casting = self.spec.spellcasting.clone().unwrap_or_default();
        casting.slots.origin.require(casting.slots.len() <= 9, "slots go up to level 9")?;
        origin.require(self.spec.pools.len() <= 100, "the limit is 100 pools for a creature")?;
        for (level, count) in (1..).zip(casting.all_slots()).filter(|(_, count)| *count > 0) {
            let pool = Pool::new(&format!("slot-{level}"), count, casting.slots_per.unwrap_or(Per::Day));
            // Pact Magic slots are taken to be the first that are spent.
            let short_rest = casting.pact.filter(|pact| pact.level.0 == level).map_or(0, |pact| pact.slots.0 as u16);
            self.add_pool(Pool { short_rest, ..pool });
        }
        for (name, spec) in self.spec.pools.clone() {
            let pool = match spec.recharge {
                Some(roll) => Pool::recharging(&name, spec.size.0, roll.0),
                None => Pool::new(&name, spec.size.0, spec.per.unwrap_or(Per::Day)),
            };
            let (start, rationed) =
                (spec.start.or_default_to(spec.size.0).min(spec.size.0) as u16, pool.rationed && spec.start.is_none());
            self.add_pool(Pool { short_rest: spec.short_rest.or_default_to(0) as u16, start, rationed, ..pool });
        }
        origin.require(self.pools.iter().all(|pool| pool.per != Per::Turn), "a pool refills at most once a `round`")
    }
}

/// In a scenario that has no water at all, one that is helpless on land is taken to be met at the water's edge.
pub(super) fn settle_swimmers(encounter: &mut Encounter) {
    if !encounter.has_water() {
        for creature in encounter.creatures.iter_mut().filter(|creature| creature.speeds[Gait::Walk] <= HELPLESS_ASHORE)
        {
            creature.speeds[Gait::Walk] = creature.speeds[Gait::Walk].max(creature.speeds[Gait::Swim]);
            creature.speed = creature.speed.max(creature.speeds[Gait::Walk]);
        }
    }
}
