//! `best` tactics: weighs a creature's options against each other.

use smallvec::SmallVec;

use super::{
    Choice,
    ceiling::Outlook,
    options::{NEGLIGIBLE, Search},
    plight::Plight,
};
use crate::{
    combat::{Fight, Id},
    rules::{Denied, Feature},
    scenario::{ActionId, Cost, On},
};

/// The share of its value that an action may keep and still count as much.
const ABOUT_AS_GOOD: f32 = 0.6;

/// What a creature has taken in for one decision, each part only once an option has called for it.
#[derive(Default)]
pub(super) struct Impressions {
    foes: Option<Outlook>,
    friends: Option<Plight>,
}

impl Fight<'_> {
    /// Weighs every option, then takes whatever is free, then the better order of the action and the bonus action.
    #[inline(never)]
    pub(super) fn do_what_is_best(&mut self, actor: Id) -> bool {
        let granted = if self.status[actor].grants { self.granted_options(actor) } else { SmallVec::new() };
        let mut seen = Impressions::default();
        if let Some(free) = self.best_for(actor, Cost::Free, &granted, &mut seen) {
            self.take_choice(actor, &free);
            return true;
        }
        let action = self.best_for(actor, Cost::Action, &granted, &mut seen);
        if self.has_time_for(actor, Cost::Action)
            && self.has_a_better_use(actor, action.map_or(0.0, |choice| choice.value))
        {
            return true;
        }
        let choice = match (action, self.best_for(actor, Cost::Bonus, &granted, &mut seen)) {
            (Some(action), Some(bonus)) => Some(if self.goes_first(actor, &bonus, &action) {
                self.in_concert(actor, bonus, action.target)
            } else {
                action
            }),
            // With nobody to act against from here, it keeps its feet free.
            (None, Some(bonus)) if self.plan.appraisal[bonus.action].roots && self.state.on_grid => None,
            (action, bonus) => action.or(bonus),
        };
        let Some(choice) = choice.or_else(|| {
            self.best_for(actor, Cost::Extra, &granted, &mut seen).filter(|extra| self.suits_its_stance(actor, extra))
        }) else {
            return false;
        };
        self.take_choice(actor, &choice);
        true
    }

    /// The best of its own and its `granted` options at one cost.
    #[inline(always)]
    fn best_for(&mut self, actor: Id, cost: Cost, granted: &[ActionId], seen: &mut Impressions) -> Option<Choice> {
        let appraisal = &self.plan.appraisal;
        let own = &appraisal[self.identity[actor].member][cost][..];
        let more = || granted.iter().filter(|&&id| appraisal[id].cost == cost && appraisal[id].has_a_point);
        let has_more = more().next().is_some();
        if (own.is_empty() && !has_more) || !self.has_time_for(actor, cost) {
            return None;
        }
        if has_more {
            return self.best_among(actor, &own.iter().chain(more()).copied().collect::<SmallVec<[_; 32]>>(), seen);
        }
        self.best_among(actor, own, seen)
    }

    /// The option that is worth most after its price, if any is worth taking.
    #[inline(never)]
    pub(super) fn best_among(
        &mut self,
        actor: Id,
        options: &[ActionId],
        impressions: &mut Impressions,
    ) -> Option<Choice> {
        let (mut best, mut lower) = (None::<Choice>, None::<(ActionId, Option<Choice>)>);
        // The options share one cost.
        let squares = self.squares_before(actor, *options.first()?);
        let mut rest = options.iter().copied();
        while let Some((id, bar)) = self.next_to_weigh(actor, &mut rest, best.as_ref(), impressions) {
            let choice = match lower {
                Some((before, choice)) if self.is_for_the_same(actor, id, before) => {
                    choice.map(|choice| self.upcast(actor, id, choice))
                }
                _ => self.choose_in(actor, id, Search { squares, bar }),
            };
            lower = Some((id, choice));
            if let Some(choice) = choice {
                let value = self.plan.appraisal[id].after_price(choice.value);
                if value > best.map_or(NEGLIGIBLE, |best| best.value) {
                    best = Some(Choice { value, ..choice });
                }
            }
        }
        best
    }

    /// The next option that could beat the `best`, and what it must be worth to do so.
    #[inline(always)]
    fn next_to_weigh(
        &self,
        actor: Id,
        options: &mut impl Iterator<Item = ActionId>,
        best: Option<&Choice>,
        impressions: &mut Impressions,
    ) -> Option<(ActionId, f32)> {
        let routine = best.filter(|best| best.lead != best.action).map(|best| best.action);
        let to_beat = best.map_or(0.0, |best| best.value);
        for id in options {
            let profile = &self.plan.appraisal[id];
            let bar = if best.is_some() { profile.before_price(to_beat) } else { 0.0 };
            let is_out = routine.is_some_and(|routine| self.is_outdone_by(actor, id, routine))
                || self.is_hopeless(actor, id, bar, impressions);
            if !is_out && self.is_sensible(actor, id) {
                return Some((id, bar));
            }
        }
        None
    }

    /// Whether a routine has an action among its parts, and so is at least as good.
    fn is_outdone_by(&self, actor: Id, id: ActionId, routine: ActionId) -> bool {
        self.plan.appraisal[id].times == 1
            && !self.status[actor].denied.contains(Denied::Multiattack)
            && self.encounter[routine].steps.iter().any(|step| self.is_an_option_of(actor, step, id))
    }

    /// Whether it is a remedy that nobody needs, or could not be worth more than `bar` against any foe.
    #[inline(always)]
    fn is_hopeless(&self, actor: Id, id: ActionId, bar: f32, impressions: &mut Impressions) -> bool {
        let profile = &self.plan.appraisal[id];
        match (profile.remedy, &profile.ceiling) {
            (Some(remedy), _) if self.encounter[id].on == On::User && !profile.has_many_targets => {
                !remedy.meets(self.plight(actor))
            }
            (Some(remedy), _) => !remedy.meets(*impressions.friends.get_or_insert_with(|| self.plight_around(actor))),
            (_, Some(ceiling)) if bar > 0.0 => {
                let foes = *impressions.foes.get_or_insert_with(|| self.outlook(actor));
                self.falls_short_on_all(actor, ceiling, foes, bar / f32::from(profile.times))
            }
            _ => false,
        }
    }

    /// Whether a higher slot would be for the very creatures that were found for the slot below.
    fn is_for_the_same(&self, actor: Id, id: ActionId, lower: ActionId) -> bool {
        let (targets, before) = (self.encounter[id].targets, self.encounter[lower].targets);
        // What has a ceiling may have been ruled out before its best target was found.
        let was_searched = self.plan.appraisal[lower].ceiling.is_none();
        let follows = lower.0 + 1 == id.0 && self.plan.appraisal[id].is_upcast;
        follows && was_searched && (targets == before || usize::from(before) >= self.side(actor).roster.len())
    }

    /// The same targets with a higher slot. Many targets are taken to gain about as much as the dice do.
    fn upcast(&self, actor: Id, id: ActionId, lower: Choice) -> Choice {
        let strength = |id: ActionId| (self.plan.appraisal[id].damage + self.plan.appraisal[id].healing).max(1.0);
        let value = if self.plan.appraisal[id].has_many_targets {
            lower.value * (0.3 + 0.7 * strength(id) / strength(lower.action))
        } else {
            self.value_at(actor, id, lower.target, lower.within) * f32::from(self.encounter[id].times)
        };
        Choice::new(id, lower.target, value, lower.within)
    }

    /// An extra action is too slight to leave the rear for, and a limited one too dear to throw a javelin with.
    fn suits_its_stance(&self, actor: Id, extra: &Choice) -> bool {
        let lead = &self.encounter[extra.lead];
        if lead.on != On::Enemy || !self.state.on_grid {
            return true;
        }
        if self.identity[actor].habits.in_melee {
            let is_thrown =
                lead.range.is_some() && lead.attack.is_some() && lead.reach.is_none_or(|reach| extra.within > reach);
            !(is_thrown && extra.lead != extra.action && self.encounter[extra.action].is_limited())
                || self.hp[actor].is_bloodied()
        } else {
            lead.range.is_some() || self.is_within(actor, extra.target, extra.within)
        }
    }

    /// A bonus action that sets up a blow goes on the enemy whom the blow is for, if it is about as good there.
    fn in_concert(&self, actor: Id, bonus: Choice, target: Id) -> Choice {
        let profile = &self.plan.appraisal[bonus.action];
        let could_move = profile.sets_up && profile.is_one_on_one && !self.allied(actor, target);
        let there = could_move.then(|| self.choose_this(actor, bonus.action, target)).flatten();
        there.filter(|there| there.value >= ABOUT_AS_GOOD * (bonus.value + profile.price)).unwrap_or(bonus)
    }

    /// A bonus action goes first if it sets the action up, or is worth more and they exclude each other.
    fn goes_first(&self, actor: Id, bonus: &Choice, action: &Choice) -> bool {
        let (one, other) = (&self.encounter[bonus.action], &self.encounter[action.action]);
        let excludes = (!one.slots.is_empty() && !other.slots.is_empty())
            || (one.concentration && other.concentration)
            || !self.status[actor].features.is_disjoint(Feature::OneThing | Feature::ActionOrBonus);
        let must_move = |choice: &Choice| !self.is_within_range(actor, choice.target, choice.within);
        if excludes {
            bonus.value > action.value
        } else {
            self.plan.appraisal[bonus.action].sets_up
                && (must_move(bonus) || !must_move(action) || !self.plan.appraisal[bonus.action].roots)
        }
    }
}
