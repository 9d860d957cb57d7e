//! What a creature does when the fight cannot otherwise go on.

use crate::{
    combat::{Event, Fight, Id, Passage, ranks::List},
    rules::{Condition, Feature},
    scenario::{Cost, Expiry, InflictionId},
};

/// The rounds that a side takes to mend and get ready while its last enemy is banished.
const A_BREATHER: u16 = 2;

impl Fight<'_> {
    /// With no other enemy left, it will end a banishment as its victim's next turn ends, rather than wait it out.
    #[inline(never)]
    pub(super) fn recall_the_banished(&mut self, actor: Id) {
        let is_ready = self.state.round > self.state.clashed_in + A_BREATHER
            && self.is_thrifty(actor)
            && self.own_ranks(actor).lists[List::Ailing].is_empty()
            && self.nearest_foe(actor).is_none();
        if !is_ready {
            return;
        }
        for holder in self.holders(actor) {
            for effect in self.effects[holder].0.iter_mut().filter(|effect| effect.source == Some(actor)) {
                let infliction = &self.encounter[effect.infliction];
                let is_stale =
                    matches!(infliction.expiry, Expiry::After(_, all) if all - effect.moments_left >= A_BREATHER);
                if is_stale && infliction.concentration && infliction.features.contains(Feature::Banished) {
                    effect.moments_left = 1;
                }
            }
        }
    }

    /// Whether banishing so many would leave no enemy on the field, and so only put the fight off.
    pub(super) fn would_empty_the_field(&self, user: Id, banished: u16) -> bool {
        let is_there = |&&foe: &&Id| self.filing[foe].standing && !self.has_feature(foe, Feature::Banished);
        self.with_foes(user, |foes| {
            self.filing[user].present
                && self.opposition(user).standing as usize <= foes.len()
                && foes.iter().filter(is_there).count() <= banished.into()
        })
    }

    /// Whether an idle creature that cannot get at the nearest foe has cleared its way, or else taken to Dodging.
    pub(super) fn make_the_best_of_it(&mut self, actor: Id) -> bool {
        let reach = self.plan.appraisal[self.identity[actor].creature].range;
        let foe = self.nearest_foe(actor).filter(|&foe| !self.is_within_range(actor, foe, reach));
        foe.is_some_and(|foe| self.clear_the_way(actor, foe)) || self.brace(actor)
    }

    /// Spends the action dragging aside one of the fallen who lies between it and a foe. Returns whether it did.
    #[inline(never)]
    fn clear_the_way(&mut self, actor: Id, foe: Id) -> bool {
        let is_free_to = self.state.listed[List::Down] > 0
            && self.feet_left(actor) > 0
            && self.has_time_for(actor, Cost::Action)
            && self.dreaded(actor).is_empty();
        let Some((body, to)) = is_free_to.then(|| self.body_in_the_way(actor, foe)).flatten() else { return false };
        self.spend_time(actor, Cost::Action);
        self.note(Event::Dragged { who: actor, target: body });
        if to == self.position[actor].square {
            self.trade_places(actor, body);
        } else {
            self.relocate(body, to, Passage::Shoved);
        }
        self.state.turn.settled = false;
        true
    }

    /// Dodges, if blows are being struck. Otherwise a stand-off could never be seen for what it is.
    fn brace(&mut self, actor: Id) -> bool {
        let is_wise =
            self.is_thrifty(actor) && self.state.clashed_in > 0 && self.state.clashed_in + 1 >= self.state.round;
        let is_possible = self.status[actor].speed > 0
            && !self.has(actor, Condition::Prone)
            && self.has_time_for(actor, Cost::Action);
        if is_wise && is_possible {
            self.spend_time(actor, Cost::Action);
            self.inflict(actor, InflictionId::DODGE, None, 0);
        }
        is_wise && is_possible
    }
}
