//! What ends lasting effects: time, repeated saves, and things that happen to their holders.

use smallvec::SmallVec;

use super::{Combat, Due, Effect, Fight, Hit, Id, Test, guard::Scene, twists::raised};
use crate::{
    rules::{Ability, Feature, Tests},
    scenario::{Cue, Expiry, Infliction, Moment, RollFact, TurnEdge},
};

pub(super) fn expire_at_turn_start(mut combat: Combat) {
    combat.each(Due::TurnStart, |fight| {
        let actor = fight.actor();
        fight.end_fleeting_effects();
        fight.pass_edge(actor, TurnEdge::TurnStart);
        fight.age_zone(actor);
        fight.cue(actor, Cue::TurnStart, None);
    });
}

pub(super) fn repeat_saves(mut combat: Combat) {
    combat.each(Due::TurnEnd, |fight| fight.cue(fight.actor(), Cue::TurnEnd, None));
}

pub(super) fn expire_at_turn_end(mut combat: Combat) {
    combat.each(Due::TurnEnd, |fight| {
        let actor = fight.actor();
        fight.pass_edge(actor, TurnEdge::TurnEnd);
        fight.end_fleeting_effects();
        if fight.status[actor].cues.contains(Cue::OutOfSight) {
            let is_out_of_sight =
                |fight: &Fight, effect: &Effect| effect.source.is_some_and(|source| !fight.is_in_sight(actor, source));
            fight.end_matching(actor, |fight, effect, infliction| {
                infliction.ends_on.contains(Cue::OutOfSight) && is_out_of_sight(fight, effect)
            });
            let repeated = fight.effects_where(actor, |fight, effect, infliction| {
                infliction.repeat_save.contains(Cue::OutOfSight) && is_out_of_sight(fight, effect)
            });
            repeated.into_iter().for_each(|effect| fight.repeat_save(actor, effect));
        }
    });
}

pub(super) fn end_on_damage(mut combat: Combat) {
    combat.each_hit(|fight, hit| {
        if hit.taken > 0 {
            fight.cue(hit.target, Cue::Damage, None);
            let Some(by) = hit.blow.by.filter(|&by| by != hit.target) else { return };
            fight.cue(by, Cue::Harm, None);
            if fight.has_feature(by, Feature::Swallowed) {
                fight.hurt_from_inside(hit);
            }
        }
    });
}

impl<'a> Fight<'a> {
    /// Counts an edge of `actor`'s turn off the effects that it holds and those that it has inflicted.
    #[inline(always)]
    fn pass_edge(&mut self, actor: Id, edge: TurnEdge) {
        let (as_target, as_source) = edge.moments();
        if self.status[actor].moments.contains(as_target) {
            self.count_down(actor, as_target, None);
        }
        if self.holders_await(actor, as_source) {
            for holder in self.holders(actor).into_iter().rev() {
                self.count_down(holder, as_source, Some(actor));
            }
        }
    }

    /// Counts a moment off a creature's effects, or only off those from a `source`.
    #[inline(never)]
    fn count_down(&mut self, id: Id, now: Moment, source: Option<Id>) {
        let (serial, mut counted) = (self.state.serial, false);
        let rounds_left = self.encounter.max_rounds.saturating_sub(self.state.round);
        self.end_effects(id, |effect, infliction| {
            // The turn in which an effect begins is not one of its turns.
            let counts = matches!(infliction.expiry, Expiry::After(moment, _) if moment == now)
                && effect.began != serial
                && (source.is_none() || effect.source == source);
            effect.moments_left -= u16::from(counts);
            // A stand-off waits only for what will end before the fight does.
            counted |= counts && effect.moments_left <= rounds_left;
            counts && effect.moments_left == 0
        });
        self.state.stirred |= counted;
    }

    #[inline(always)]
    fn end_fleeting_effects(&mut self) {
        while let Some(id) = self.state.fleeting.pop() {
            self.end_effects(id, |_, infliction| infliction.expiry == Expiry::ThisTurnEnd);
        }
    }

    /// Ends each effect that `ends` picks after a look at the whole fight.
    pub(super) fn end_matching(&mut self, id: Id, ends: impl Fn(&Self, &Effect, &'a Infliction) -> bool) {
        let picked = self.effects_where(id, ends);
        if !picked.is_empty() {
            self.end_effects(id, |effect, _| picked.contains(effect));
        }
    }

    fn effects_where(&self, id: Id, keep: impl Fn(&Self, &Effect, &'a Infliction) -> bool) -> SmallVec<[Effect; 4]> {
        self.effects[id]
            .iter()
            .filter(|effect| keep(self, effect, &self.encounter[effect.infliction]))
            .copied()
            .collect()
    }

    /// Something has happened to a creature that may end its effects or bring saves against them.
    /// For a roll, `scene` lets a guarded effect end only if its guard held.
    #[inline(always)]
    pub(super) fn cue(&mut self, id: Id, cue: Cue, scene: Option<&Scene>) {
        if self.status[id].cues.contains(cue) {
            self.answer_cue(id, cue, scene);
        }
    }

    #[inline(never)]
    fn answer_cue(&mut self, id: Id, cue: Cue, scene: Option<&Scene>) {
        self.end_matching(id, |fight, effect, infliction| {
            let mut guards = infliction.traits.iter().filter_map(|&each| fight.encounter[each].when.as_ref());
            let applied =
                |scene: &Scene| guards.all(|guard| fight.holds(guard, &Scene { source: effect.source, ..*scene }));
            infliction.ends_on.contains(cue) && scene.is_none_or(applied)
        });
        for effect in self.effects_where(id, |_, _, infliction| infliction.repeat_save.contains(cue)) {
            if self.effects[id].contains(&effect) {
                self.repeat_save(id, effect);
            }
        }
    }

    fn repeat_save(&mut self, id: Id, effect: Effect) {
        let infliction = &self.encounter[effect.infliction];
        let Some(save) = &infliction.save else { return };
        let test = Test::RepeatSave(save.ability, infliction.name);
        let facts = raised([
            (RollFact::Spell, infliction.spell.is_some()),
            (RollFact::Magical, save.tests.meets(Tests::MAGIC_SAVE)),
        ]);
        let passed = self
            .save(Scene { other: effect.source, facts, ..self.scene(id) }, test, save, effect.dc_shift, true)
            .passed;
        if !passed {
            // The next stage comes first, so that Concentration is never left with nothing to hold.
            infliction.then.iter().for_each(|&next| self.inflict(id, next, effect.source, effect.dc_shift));
        }
        if passed || !infliction.then.is_empty() {
            self.end_effects(id, |other, _| (other.infliction, other.source) == (effect.infliction, effect.source));
        }
    }

    /// Enough damage from a swallowed creature in one turn may force it back up.
    fn hurt_from_inside(&mut self, hit: &Hit) {
        let (host, serial) = (hit.target, self.state.serial);
        let inside =
            hit.blow.by.iter().flat_map(|&by| self.effects[by].iter()).filter(|effect| effect.source == Some(host));
        let Some((threshold, dc)) = inside.filter_map(|effect| self.encounter[effect.infliction].regurgitate).next()
        else {
            return;
        };
        let (earlier, when) = self.budget[host].indigestion;
        let earlier = if when == serial { earlier } else { 0 };
        let total = earlier.saturating_add(hit.taken);
        self.budget[host].indigestion = (total, serial);
        let crosses = earlier < threshold && total >= threshold;
        if crosses && !self.plain_save(host, Test::Save(Ability::Con), Ability::Con, Tests::save(Ability::Con), dc) {
            self.end_effects_from(host, |_, infliction| infliction.features.contains(Feature::Swallowed));
        }
    }
}
