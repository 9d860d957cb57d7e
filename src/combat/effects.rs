//! Lasting effects: who has what from whom, and how they begin and end.

use std::ops::Deref;

use bevy_ecs::prelude::*;
use enumset::EnumSet;
use smallvec::SmallVec;

use super::{Event, Fight, Id, Life, actions::Zone, guard::Scene};
use crate::{
    rules::{Condition, Feature, Tests},
    scenario::{Cue, EffectName, Expiry, Infliction, InflictionId},
};

/// The most copies of one effect that a creature holds; in a crowd, the oldest makes way.
const MOST_COPIES: usize = 8;

/// One lasting effect on one creature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effect {
    /// What it is.
    pub infliction: InflictionId,
    /// Who put it there.
    pub source: Option<Id>,
    /// What is added to each of its DCs.
    pub(super) dc_shift: i16,
    /// How many more times its moment must come.
    pub(super) moments_left: u16,
    pub(super) charges: u8,
    /// The damage that its bond has taken.
    pub(super) wear: u16,
    /// The turn in which it began.
    pub(super) began: u32,
}

/// A creature's lasting effects, oldest first.
#[derive(Component, Clone, Debug, Default)]
pub struct Effects(pub(super) Vec<Effect>);

impl Effects {
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }
}

impl Deref for Effects {
    type Target = [Effect];

    fn deref(&self) -> &[Effect] {
        &self.0
    }
}

/// What hangs on a creature: the effects that it has put on others and that depend on it.
#[derive(Component, Clone, Debug, Default)]
pub(super) struct Ties {
    /// Who holds them, once for each effect.
    pub holders: SmallVec<[Id; 4]>,
    /// How many of them take Concentration.
    pub concentrating: u32,
    pub zone: Option<Zone>,
}

impl Ties {
    pub fn clear(&mut self) {
        self.holders.clear();
        (self.concentrating, self.zone) = (0, None);
    }

    #[inline(always)]
    pub fn is_bound(&self) -> bool {
        !self.holders.is_empty() || self.zone.is_some()
    }
}

/// The features of an effect by which its source holds on to its target.
const CLINGING: EnumSet<Feature> = enumset::enum_set!(Feature::Swallowed | Feature::Attached);

impl Infliction {
    /// Whether it is a grapple, a swallowing or an attachment.
    pub(super) fn holds_on(&self) -> bool {
        self.conditions.contains(Condition::Grappled) || !self.features.is_disjoint(CLINGING)
    }
}

impl<'a> Fight<'a> {
    /// Gives a creature a condition for the rest of the fight, unless it is immune.
    pub fn give(&mut self, id: Id, condition: Condition) {
        match condition {
            Condition::Exhaustion => self.tire(id, 1),
            Condition::Intoxicated => self.intoxicate(id, 1),
            _ => self.inflict(id, condition.into(), None, 0),
        }
    }

    /// Ends a condition, and every effect that brings it.
    pub fn relieve(&mut self, id: Id, condition: Condition) {
        self.cure(id, condition.into());
    }

    pub(super) fn is_immune_to(&self, id: Id, infliction: &Infliction, source: Option<Id>) -> bool {
        let mut immune = self.status[id].immune;
        if self.status[id].situational.meets(Tests::IMMUNITY) {
            self.circumstances(id, &Scene { other: source, ..self.scene(id) }, Tests::IMMUNITY, |each| {
                immune |= each.modifiers.immune
            });
        }
        infliction.main.is_some_and(|main| match main.condition() {
            Some(condition) => immune.contains(condition),
            None => self.creature(id).immune_effects.contains(&main),
        })
    }

    /// Begins an effect. The same one from the same source starts over instead.
    pub(super) fn inflict(&mut self, id: Id, what: InflictionId, source: Option<Id>, dc_shift: i16) {
        let infliction = &self.encounter[what];
        let source_is_gone = source.is_some_and(|source| !self.is_able(source));
        let needs_source =
            infliction.concentration || infliction.holds_on() || infliction.ends_on.contains(Cue::SourceDown);
        if self.vitality[id].life == Life::Dead || (source_is_gone && needs_source) {
            return;
        }
        if self.is_immune_to(id, infliction, source) {
            return self.note(Event::Unaffected { who: id, effect: infliction.name });
        }
        match infliction.main.and_then(EffectName::condition) {
            Some(Condition::Exhaustion) => return self.tire(id, infliction.levels),
            Some(Condition::Intoxicated) => return self.intoxicate(id, infliction.levels),
            Some(Condition::Bleeding) => self.add_stacks(id, infliction.levels.into(), source),
            _ => {}
        }

        let moments_left =
            if let Expiry::After(_, count) | Expiry::Hours(count) = infliction.expiry { count } else { 0 };
        let effect = Effect {
            infliction: what,
            source,
            dc_shift,
            moments_left,
            charges: infliction.charges,
            wear: 0,
            began: self.state.serial,
        };
        if infliction.expiry == Expiry::ThisTurnEnd {
            self.state.fleeting.push(id);
        }
        let copies = || self.effects[id].iter().enumerate().filter(|(_, old)| old.infliction == what);
        if let Some((index, _)) = copies().find(|(_, old)| old.source == source) {
            self.effects[id].0[index] = Effect { wear: self.effects[id][index].wear, ..effect };
            return;
        }
        if let Some((oldest, _)) = copies().next().filter(|_| copies().count() >= MOST_COPIES) {
            self.remove_effect(id, oldest);
        }
        if !infliction.hidden && !self.has_named(id, infliction.name) {
            self.note(Event::Gained { who: id, effect: infliction.name });
        }
        self.effects[id].0.push(effect);
        self.state.has_sleepers |= infliction.ends_on.contains(Cue::Help);
        if let Some(source) = source.filter(|_| infliction.tied) {
            self.ties[source].holders.push(id);
            self.ties[source].concentrating += u32::from(infliction.concentration);
        }
        self.refresh(id);
    }

    /// Whether an effect goes by this name, or brings a condition that does.
    pub(super) fn is_named(&self, infliction: &Infliction, name: EffectName) -> bool {
        infliction.name == name
            || name.condition().is_some_and(|condition| infliction.conditions.contains(condition))
            || infliction.traits.iter().any(|&each| self.encounter[each].name == name)
    }

    /// Whether a combatant has a condition or named effect.
    pub fn has_named(&self, id: Id, name: EffectName) -> bool {
        match name.condition() {
            Some(condition) => self.has(id, condition),
            None => self.effects[id].iter().any(|effect| self.is_named(&self.encounter[effect.infliction], name)),
        }
    }

    /// The sources of a creature's effects of one kind. `None` is an effect from nobody.
    pub(super) fn sources(&self, id: Id, of: impl Fn(&Infliction) -> bool) -> impl Iterator<Item = Option<Id>> {
        self.effects[id].iter().filter(move |effect| of(&self.encounter[effect.infliction])).map(|effect| effect.source)
    }

    pub(super) fn sources_of(&self, id: Id, condition: Condition) -> impl Iterator<Item = Option<Id>> {
        self.sources(id, move |infliction| infliction.conditions.contains(condition))
    }

    /// The source of the first effect that gives a creature a feature.
    pub(super) fn source_of_feature(&self, id: Id, feature: Feature) -> Option<Id> {
        self.sources(id, |infliction| infliction.features.contains(feature)).flatten().next()
    }

    pub(super) fn cure(&mut self, id: Id, name: EffectName) {
        match name.condition() {
            Some(Condition::Exhaustion) => self.recover_from_exhaustion(id),
            Some(Condition::Intoxicated) => self.lose_intoxication(id, 1),
            Some(Condition::Bleeding) => self.stop_bleeding(id),
            _ => {
                let encounter = self.encounter;
                let named: SmallVec<[_; 4]> = self.effects[id]
                    .iter()
                    .map(|effect| effect.infliction)
                    .filter(|&each| self.is_named(&encounter[each], name))
                    .collect();
                self.end_effects(id, |effect, _| named.contains(&effect.infliction));
            }
        }
    }

    /// Ends each of a creature's effects that `ends` picks.
    pub(super) fn end_effects(&mut self, id: Id, mut ends: impl FnMut(&mut Effect, &'a Infliction) -> bool) {
        let (encounter, mut ended) = (self.encounter, SmallVec::<[&Infliction; 4]>::new());
        for index in (0..self.effects[id].len()).rev() {
            let effect = &mut self.effects[id].0[index];
            let infliction = &encounter[effect.infliction];
            if ends(effect, infliction) {
                self.remove_effect(id, index);
                ended.push(infliction);
            }
        }
        if !ended.is_empty() {
            self.close_effects(id, &ended);
        }
    }

    fn close_effects(&mut self, id: Id, ended: &[&Infliction]) {
        self.refresh(id);
        for (index, infliction) in ended.iter().enumerate() {
            let is_news = !infliction.hidden && ended[..index].iter().all(|other| other.name != infliction.name);
            if self.recording && is_news && !self.has_named(id, infliction.name) {
                self.note(Event::Lost { who: id, effect: infliction.name });
            }
            if self.filing[id].in_play {
                self.answer_end_of(id, infliction);
            }
            if infliction.features.contains(Feature::Swallowed) && self.filing[id].in_play {
                self.give(id, Condition::Prone);
            }
        }
    }

    fn remove_effect(&mut self, id: Id, index: usize) {
        let effect = self.effects[id].0.remove(index);
        let infliction = &self.encounter[effect.infliction];
        if let Some(source) = effect.source.filter(|_| infliction.tied) {
            let ties = &mut self.ties[source];
            ties.concentrating -= u32::from(infliction.concentration);
            if let Some(place) = ties.holders.iter().rposition(|&holder| holder == id) {
                ties.holders.remove(place);
            }
        }
    }

    /// The dead keep no effects.
    pub(super) fn shed_effects(&mut self, id: Id) {
        (0..self.effects[id].len()).rev().for_each(|index| self.remove_effect(id, index));
    }

    /// Those who hold an effect that depends on `source`, each once.
    pub(super) fn holders(&self, source: Id) -> SmallVec<[Id; 4]> {
        let mut holders = self.ties[source].holders.clone();
        holders.sort_unstable();
        holders.dedup();
        holders
    }

    /// Ends each effect from `source`, on anyone, that `ends` picks.
    pub(super) fn end_effects_from(&mut self, source: Id, mut ends: impl FnMut(&mut Effect, &'a Infliction) -> bool) {
        for holder in self.holders(source).into_iter().rev() {
            self.end_effects(holder, |effect, infliction| effect.source == Some(source) && ends(effect, infliction));
        }
    }

    /// A creature that is Incapacitated, dead or gone stops concentrating and lets go.
    pub(super) fn let_go(&mut self, id: Id) {
        if self.ties[id].is_bound() {
            self.break_concentration(id);
            let is_out = self.vitality[id].life != Life::Up || self.vitality[id].fled;
            self.end_effects_from(id, |_, infliction| {
                infliction.ends_on.contains(Cue::SourceDown) || (is_out && infliction.holds_on())
            });
        }
    }
}
