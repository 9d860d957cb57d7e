//! What a creature's traits, conditions and effects add up to. It is recomputed when they change, not at each roll.

use bevy_ecs::prelude::*;
use enumset::EnumSet;
use smallvec::SmallVec;

use super::{
    DamageModifiers, Event, Fight, Id, Life, moments,
    ranks::List,
    state::Progress,
    twists::{Twist, Twists, raised},
};
use crate::{
    rules::{Ability, Condition, Defenses, Denied, Feature, Modifiers, SpeedChange, Tests},
    scenario::{Creature, Cue, EffectName, Encounter, Expiry, Member, Moment, Trait, Trigger},
};

/// The sum of everything that a creature has.
#[derive(Component, Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub struct Status {
    /// Rolls made with Advantage whatever the circumstances.
    pub advantage: Tests,
    /// Rolls made with Disadvantage whatever the circumstances.
    pub disadvantage: Tests,
    /// Its conditions, with those that they imply.
    pub conditions: EnumSet<Condition>,
    /// The conditions that it cannot have.
    pub immune: EnumSet<Condition>,
    /// The rules that are switched on for it.
    pub features: EnumSet<Feature>,
    /// What it cannot do.
    pub denied: EnumSet<Denied>,
    /// Armor Class.
    pub ac: i32,
    /// Speed in feet.
    pub speed: i32,
    pub(super) triggers: EnumSet<Trigger>,
    /// What would end one of its effects or bring a save against one.
    pub(super) cues: EnumSet<Cue>,
    /// When something may happen to it or to its effects, in its own turn or in that of their source.
    pub(super) moments: EnumSet<Moment>,
    pub(super) dc: i16,
    /// The ranges of its senses in squares; 0 if it lacks one.
    pub(super) blindsight: i16,
    pub(super) truesight: i16,
    pub(super) wider_critical: u8,
    /// The rolls that something with a guard, dice or an aura bears on, and that so take a closer look.
    pub(super) situational: Tests,
    /// One of its effects has a trait that changes some roll.
    pub(super) is_swayed: bool,
    /// A trait or effect gives it actions.
    pub(super) grants: bool,
    /// The lists that it is on whenever it is in play.
    pub(super) lists: EnumSet<List>,
    /// It is conscious, has not fled, and is not Incapacitated.
    pub(super) able: bool,
    pub(super) as_actor: Twists,
    pub(super) as_target: Twists,
}

impl Status {
    #[inline(always)]
    pub(super) fn disable(&mut self) {
        self.able = false;
        self.as_actor |= Twist::Turn;
    }
}

/// A [`Status`] in the making.
#[derive(Clone, Copy, Debug)]
struct Sum {
    status: Status,
    defenses: Defenses,
    speed: SpeedChange,
    max_hp: i32,
    base_ac: i32,
    base_speed: i32,
}

/// A creature with nothing but what it was born with.
#[derive(Debug)]
pub(super) struct Baseline {
    traits: Sum,
    finished: Sum,
    /// The rolls that an aura on its side could change.
    pub auras: Tests,
    /// The rolls that its own traits could change.
    pub own: Tests,
    /// It starts a trial with no wound or condition.
    pub starts_plain: bool,
}

impl Baseline {
    pub fn of(encounter: &Encounter, member: &Member, is_extended: bool) -> Self {
        let (creature, side) = (&encounter[member.creature], &encounter[member.side]);
        let own = encounter.members[side.members.clone()].iter().flat_map(|member| &encounter[member.creature].traits);
        let possible = own
            .chain(encounter.inflictions.iter().flat_map(|infliction| &infliction.traits))
            .map(|&each| &encounter[each]);
        let auras = possible.filter(|each| each.aura.is_some()).map(|each| each.rolls).collect();
        let mut status = Status {
            situational: auras,
            ac: creature.ac,
            blindsight: creature.blindsight.unwrap_or(0) as i16,
            truesight: creature.truesight.unwrap_or(0) as i16,
            immune: creature.immune,
            conditions: if creature.encumbered { Condition::Encumbered.into() } else { EnumSet::empty() },
            features: if creature.flies { Feature::Flying.into() } else { EnumSet::empty() },
            triggers: creature.triggers.iter().filter_map(|&action| encounter[action].trigger).collect(),
            moments: moments::innate(creature, is_extended),
            ..Status::default()
        };
        status.raise_innate_twists(encounter, creature, is_extended);
        let mut traits = Sum {
            status,
            defenses: creature.defenses,
            speed: SpeedChange::default(),
            max_hp: 0,
            base_ac: 0,
            base_speed: creature.speed,
        };
        creature.traits.iter().for_each(|&each| traits.add_trait(encounter, &encounter[each]));
        let mut finished = traits;
        finished.finish(creature, EnumSet::empty());
        Self {
            traits,
            finished,
            auras,
            own: creature.traits.iter().map(|&each| encounter[each].rolls).collect(),
            starts_plain: creature.start.is_plain(),
        }
    }
}

impl Sum {
    fn add_trait(&mut self, encounter: &Encounter, added: &Trait) {
        let modifiers = &added.modifiers;
        let is_constant = added.when.is_none() && added.aura.is_none();
        self.status.situational |= if is_constant { modifiers.rolls_with_bonus() } else { added.rolls };
        self.status.lists.extend(added.aura.map(|_| List::Inspiring));
        self.status.grants |= !added.actions.is_empty();
        self.status.triggers.extend(added.actions.iter().filter_map(|&action| encounter[action].trigger));
        if is_constant {
            self.add(modifiers);
        }
    }

    fn add(&mut self, modifiers: &Modifiers) {
        let status = &mut self.status;
        status.conditions |= modifiers.conditions;
        status.immune |= modifiers.immune;
        status.advantage |= modifiers.advantage;
        status.disadvantage |= modifiers.disadvantage;
        status.features |= modifiers.features;
        status.denied |= modifiers.denied;
        status.ac += modifiers.ac;
        status.dc = status.dc.saturating_add(modifiers.dc as i16);
        status.wider_critical = status.wider_critical.max(modifiers.wider_critical);
        status.blindsight = status.blindsight.max(modifiers.blindsight);
        status.truesight = status.truesight.max(modifiers.truesight);
        self.base_ac = self.base_ac.max(modifiers.base_ac);
        self.base_speed = self.base_speed.max(modifiers.base_speed);
        self.max_hp += modifiers.max_hp;
        self.speed.add(modifiers);
        if let Some(defenses) = &modifiers.defenses {
            self.defenses.merge(defenses);
        }
    }

    fn finish(&mut self, creature: &Creature, forced: EnumSet<Condition>) {
        if !(self.status.conditions | forced).is_empty() {
            self.add_conditions(forced);
        }
        let all = self.status.conditions;
        self.status.speed = self.speed.apply(self.base_speed, self.status.features);
        if self.base_ac > 0 {
            self.status.ac += (self.base_ac + creature.modifiers[Ability::Dex] - creature.ac).max(0);
        }
        let answers = |triggers| !self.status.triggers.is_disjoint(triggers);
        self.status.lists |= raised([
            (List::Watching, answers(Trigger::OtherTurnStart | Trigger::OtherTurnEnd)),
            (List::Wary, answers(Trigger::EnemySpell | Trigger::AllyAttacked | Trigger::EnemyDrop)),
            (List::Ailing, all.contains(Condition::Bleeding)),
        ]);
        self.status.able = !all.contains(Condition::Incapacitated);
        self.status.raise_twists(&self.defenses);
        self.status.mark_moments();
    }

    /// Adds what the conditions do. Immunity does not keep off those that are `forced`.
    fn add_conditions(&mut self, forced: EnumSet<Condition>) {
        for condition in self.status.conditions - self.status.immune {
            self.status.immune |= condition.modifiers().immune;
        }
        let direct = (self.status.conditions - self.status.immune) | forced;
        let implied: EnumSet<_> = direct.iter().flat_map(|condition| condition.modifiers().conditions).collect();
        let all = direct | (implied - (self.status.immune - Condition::Incapacitated));
        let could_speak = !self.status.denied.contains(Denied::Speech);
        all.iter().for_each(|condition| self.add(condition.modifiers()));
        if could_speak && all.contains(Condition::Cowering) && !direct.iter().any(Condition::silences) {
            self.status.denied.remove(Denied::Speech);
        }
        self.status.conditions = all;
    }
}

impl<'a> Fight<'a> {
    /// Whether a combatant has a condition.
    #[inline(always)]
    pub fn has(&self, id: Id, condition: Condition) -> bool {
        self.status[id].conditions.contains(condition)
    }

    #[inline(always)]
    pub(super) fn has_feature(&self, id: Id, feature: Feature) -> bool {
        self.status[id].features.contains(feature)
    }

    /// Whether it is in the fight, conscious and not Incapacitated.
    #[inline(always)]
    pub(super) fn is_able(&self, id: Id) -> bool {
        self.status[id].able
    }

    /// The traits that its effects give it, each name once, with the source of each.
    pub(super) fn gained_traits(&self, id: Id, mut visit: impl FnMut(&'a Trait, Option<Id>)) {
        let mut seen: SmallVec<[EffectName; 8]> = SmallVec::new();
        for effect in self.effects[id].iter() {
            // What an effect adds to its condition goes by the same name, and is no second copy.
            let earlier = seen.len();
            for each in self.encounter[effect.infliction].traits.iter().map(|&each| &self.encounter[each]) {
                // A guard may ask about the source, so each source's copy of a guarded trait is heard.
                if each.when.is_some() || !seen[..earlier].contains(&each.name) {
                    seen.push(each.name);
                    visit(each, effect.source);
                }
            }
        }
    }

    /// Its own traits, then those that its effects give it.
    pub(super) fn all_traits(&self, id: Id, mut visit: impl FnMut(&'a Trait, Option<Id>)) {
        self.creature(id).traits.iter().for_each(|&each| visit(&self.encounter[each], None));
        self.gained_traits(id, visit);
    }

    #[inline(always)]
    pub(super) fn reset_status(&mut self, id: Id) {
        let sum = &self.plan.baselines[self.identity[id].member.index()].finished;
        self.store_status(id, sum);
        self.hp[id].bonus = sum.max_hp;
        self.hp[id].max = (self.hp[id].base + sum.max_hp).max(1);
        self.hp[id].current = self.hp[id].max;
    }

    #[inline(always)]
    fn store_status(&mut self, id: Id, sum: &Sum) {
        if sum.status.conditions != self.status[id].conditions {
            self.work.changed.push((self.entity(id), id));
        }
        self.status[id] = sum.status;
        self.modifiers[id] = DamageModifiers(sum.defenses);
    }

    #[inline(always)]
    fn stir(&mut self, id: Id) {
        self.state.stirred = true;
        if self.state.turn.progress == Progress::Spent && id == self.actor() {
            self.state.turn.progress = Progress::Choosing;
        }
    }

    /// The dead have no conditions, and can do nothing.
    #[inline(always)]
    pub(super) fn lay_out(&mut self, id: Id) {
        self.stir(id);
        if !self.status[id].conditions.is_empty() {
            self.work.changed.push((self.entity(id), id));
        }
        let status = &mut self.status[id];
        (status.conditions, status.speed, status.denied) = (EnumSet::empty(), 0, EnumSet::all());
        status.disable();
        status.as_target |= Twist::Armor;
        self.refile(id);
    }

    /// Recomputes a combatant's status, and sees to whatever follows from the change.
    pub(super) fn refresh(&mut self, id: Id) {
        let (before, life) = (self.status[id].conditions, self.vitality[id].life);
        if life == Life::Dead {
            return self.lay_out(id);
        }
        self.stir(id);

        let mut sum = self.plan.baselines[self.identity[id].member.index()].traits;
        for infliction in self.effects[id].iter().map(|effect| &self.encounter[effect.infliction]) {
            sum.status.conditions |= infliction.conditions;
            sum.status.cues |= infliction.ends_on | infliction.repeat_save;
            if let Expiry::After(moment, _) = infliction.expiry {
                sum.status.moments |= moment;
            }
        }
        self.gained_traits(id, |each, _| {
            sum.status.is_swayed |= each.rolls != Tests::NONE;
            sum.add_trait(self.encounter, each);
        });
        let (exhaustion, drink) = (self.exhaustion[id].0, self.intoxicated[id]);
        sum.speed.loss += 5 * i32::from(exhaustion);
        sum.speed.halvings += u32::from(drink.level >= 5);
        if self.ties[id].zone.is_some() {
            sum.status.lists |= List::Watching;
            sum.status.moments |= Moment::TargetTurnStart;
        }
        let forced = raised([
            (Condition::Unconscious, life != Life::Up || drink.blacked_out),
            (Condition::Exhaustion, exhaustion > 0),
            (Condition::Intoxicated, drink.level > 0),
        ]);
        sum.finish(self.creature(id), forced);
        if self.vitality[id].fled {
            sum.status.disable();
        }
        self.store_status(id, &sum);
        if sum.status.conditions != before {
            self.note(Event::Conditions { who: id, held: sum.status.conditions });
        }
        self.refile(id);

        let (gained, lost) = (sum.status.conditions - before, before - sum.status.conditions);
        if sum.max_hp != self.hp[id].bonus {
            self.hp[id].bonus = sum.max_hp;
            self.update_max_hp(id);
        }
        if gained.contains(Condition::Incapacitated) {
            self.let_go(id);
        }
        if gained.contains(Condition::Unconscious) {
            self.cue(id, Cue::Unconscious, None);
        }
        if lost.contains(Condition::Bleeding) {
            self.clear_stacks(id);
        }
        if lost.contains(Condition::Frightened) {
            self.settle_cowering(id);
        }
        if lost.contains(Condition::Unconscious)
            && self.filing[id].in_play
            && !sum.status.immune.contains(Condition::Prone)
        {
            self.give(id, Condition::Prone);
        }
    }
}
