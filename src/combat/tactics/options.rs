//! Weighs one action: whom it would be for, what it would be worth, and what it costs.

use super::{ActionProfile, Choice, footwork::MOST_DEAD_ENDS, survey::Pick};
use crate::{
    combat::{Fight, Id, Life, ranks::List},
    rules::{Denied, Feature},
    scenario::{ActionId, Area, Cost, FEET, On, Step, Tactics, Targeting},
};

/// The share of its value that an action keeps if its user must move before aiming it.
const AIMED_BLIND: f32 = 0.9;
/// The share of its value that an action keeps whatever it costs, unless that is a slot.
const WORTH_AT_ANY_PRICE: f32 = 0.05;
/// So many rounds without an attack roll make a lull.
const A_LULL: u16 = 3;

/// The bounds of a search for a target.
#[derive(Clone, Copy, Debug)]
pub(super) struct Search {
    /// How far the actor could move first.
    pub squares: i32,
    /// What the action must be worth to be of interest. Short of that, any value up to it will do as an answer.
    pub bar: f32,
}

impl Search {
    #[inline(always)]
    pub fn within(squares: i32) -> Self {
        Self { squares, bar: 0.0 }
    }
}

impl ActionProfile {
    /// A slot is kept unless the spell is worth it. Other limited actions only give way to what is free.
    #[inline(always)]
    pub(super) fn after_price(&self, value: f32) -> f32 {
        let net = value - self.price;
        if self.takes_a_slot { net } else { net.max(WORTH_AT_ANY_PRICE * value) }
    }

    /// The value that would come to `net` after its price.
    #[inline(always)]
    pub(super) fn before_price(&self, net: f32) -> f32 {
        let gross = net + self.price;
        if self.takes_a_slot { gross } else { gross.min(net / WORTH_AT_ANY_PRICE) }
    }
}

impl Fight<'_> {
    /// Whether a creature minds what things cost.
    #[inline(always)]
    pub(in crate::combat) fn is_thrifty(&self, id: Id) -> bool {
        self.identity[id].habits.tactics == Tactics::Best
    }

    /// Whether an action leaves enough for the fights to come. A side in trouble holds nothing back, nor does a
    /// creature with nothing else to fight with.
    #[inline(always)]
    pub(in crate::combat) fn fits_the_pace(&self, who: Id, id: ActionId) -> bool {
        let is_in_trouble = || {
            let ranks = self.own_ranks(who);
            2 * ranks.hp < ranks.starting_hp || !ranks.lists[List::Down].is_empty()
        };
        let has_no_fallback = || {
            self.creature(who)
                .choices
                .iter()
                .all(|&other| self.encounter[other].is_limited() || self.encounter[other].on != On::Enemy)
        };
        !self.state.has_reserves
            || !self.encounter[id].is_limited()
            || !self.is_thrifty(who)
            || self.has_the_means(who, id, true)
            || (self.filing[who].present
                && (is_in_trouble() || (self.encounter[id].on == On::Enemy && has_no_fallback())))
    }

    #[inline(always)]
    pub(super) fn is_sensible(&self, actor: Id, id: ActionId) -> bool {
        let drops_a_spell =
            self.encounter[id].concentration && !self.encounter[id].granted && self.has_a_spell_to_lose(actor);
        self.can_pay(actor, id)
            && (!self.is_thrifty(actor) || (!drops_a_spell && !self.is_premature(id) && self.fits_the_pace(actor, id)))
    }

    /// Whether it concentrates on anything but what holds enemies who have already fallen.
    #[inline(never)]
    fn has_a_spell_to_lose(&self, actor: Id) -> bool {
        let ties = &self.ties[actor];
        let matters = |&holder: &Id| {
            (self.allied(actor, holder) || self.filing[holder].is(List::Up))
                && self.sources(holder, |each| each.concentration).any(|source| source == Some(actor))
        };
        self.is_concentrating(actor) && (ties.zone.is_some() || ties.holders.iter().any(matters))
    }

    /// While walls keep the sides apart, nobody keeps getting ready.
    #[inline(always)]
    fn is_premature(&self, id: ActionId) -> bool {
        let (state, action) = (&self.state, &self.encounter[id]);
        state.round > state.clashed_in + A_LULL
            && state.on_grid
            && state.grid.has_walls
            && action.on != On::Enemy
            && !(self.plan.appraisal[id].mends || self.plan.appraisal[id].revives)
    }

    /// The squares that a creature could move before an action.
    #[inline(always)]
    pub(super) fn squares_before(&self, actor: Id, id: ActionId) -> i32 {
        if !self.state.on_grid || self.state.unreachable.len() >= MOST_DEAD_ENDS {
            return 0;
        }
        let is_its_one_thing = self.has_feature(actor, Feature::OneThing)
            && matches!(self.encounter[id].cost, Cost::Action | Cost::Bonus | Cost::Part);
        let feet = if is_its_one_thing { 0 } else { self.feet_left(actor) };
        feet / FEET
    }

    /// Whom an action would be for, if anyone.
    #[inline(never)]
    pub(in crate::combat) fn choose(&mut self, actor: Id, id: ActionId) -> Option<Choice> {
        self.choose_in(actor, id, Search::within(self.squares_before(actor, id)))
    }

    /// Whom an action that is under way would strike next.
    #[inline(never)]
    pub(in crate::combat) fn choose_target(&mut self, actor: Id, id: ActionId) -> Option<Choice> {
        self.pick_by_rule(actor, id)
            .or_else(|| self.choose_target_with(actor, id, Search::within(self.squares_before(actor, id))))
    }

    #[inline(never)]
    pub(super) fn choose_in(&mut self, actor: Id, id: ActionId, search: Search) -> Option<Choice> {
        if let Some(choice) = self.pick_by_rule(actor, id) {
            return Some(choice);
        }
        let action = &self.encounter[id];
        let squares = search.squares + if self.state.on_grid { self.extra_squares(actor, action) } else { 0 };
        if action.payload.is_some() && action.steps.is_empty() {
            return self.choose_target_with(actor, id, Search { squares, ..search });
        }
        self.choose_whole(actor, id, squares)
    }

    /// An action that has no target of its own, or has more parts than that.
    #[inline(never)]
    fn choose_whole(&mut self, actor: Id, id: ActionId, squares: i32) -> Option<Choice> {
        let action = &self.encounter[id];
        if action.payload.is_none() && action.steps.is_empty() {
            let is_futile =
                action.moves() && (!self.state.on_grid || (action.teleport.is_some() && !self.can_teleport(actor)));
            let value = if action.dodge { self.value_of_dodging(actor) } else { 0.0 };
            return (!is_futile && self.guard_allows(actor, id, actor)).then_some(Choice::new(id, actor, value, 0));
        }
        if self.is_barred_against_all(actor, id) {
            return None;
        }
        // The part that is worth most says where to stand.
        let mut lead = action.payload.and_then(|_| self.choose_target_with(actor, id, Search::within(squares)));
        if action.payload.is_some() && action.on == On::User && lead.is_none() {
            return None;
        }
        let mut total = lead.map_or(0.0, |own| own.value);
        let one_attack = self.status[actor].denied.contains(Denied::Multiattack);
        for step in action.steps.iter().take(if one_attack { 1 } else { usize::MAX }) {
            let Some(best) = self.best_of(actor, step, None, squares) else { continue };
            let repeats = if self.encounter[best.action].is_limited() || one_attack { 1 } else { step.times };
            total += best.value * f32::from(repeats);
            if lead.is_none_or(|lead| lead.target == actor) {
                lead = Some(best);
            }
        }
        let lead = lead.filter(|lead| action.payload.is_some() || self.guard_allows(actor, id, lead.target))?;
        Some(Choice { action: id, value: total, ..lead })
    }

    /// Whether a routine of strikes has a guard that no foe passes.
    #[inline(always)]
    fn is_barred_against_all(&mut self, actor: Id, id: ActionId) -> bool {
        let action = &self.encounter[id];
        let only_strikes = |step: &Step| step.options.iter().all(|&part| self.plan.appraisal[part].is_one_on_one);
        let picks_a_foe = action.when.is_some() && action.payload.is_none() && action.steps.iter().all(only_strikes);
        if !picks_a_foe || self.targeting(actor) != Targeting::Smart {
            return false;
        }
        self.survey_foes(actor);
        self.state.survey.foes.iter().all(|&foe| !self.guard_allows(actor, id, foe))
    }

    /// The best of a step's options; for a list, the first that can be used. `pinned` is the only target to weigh.
    pub(in crate::combat) fn choose_among(&mut self, actor: Id, step: &Step, pinned: Option<Id>) -> Option<Choice> {
        let squares = step
            .options
            .first()
            .or(self.creature(actor).attacks.first())
            .map_or(0, |&first| self.squares_before(actor, first));
        self.best_of(actor, step, pinned, squares)
    }

    /// The best of a step's options against one enemy that is in range, if any of them is of use there.
    /// If the last pick `was_among_these`, and the enemy is as it was, the options are not weighed again.
    pub(in crate::combat) fn choose_for(
        &mut self,
        actor: Id,
        step: &Step,
        target: Id,
        was_among_these: bool,
    ) -> Option<Choice> {
        let is_settled = |pick: &Pick| {
            was_among_these
                && *pick == self.pick_of(pick.attack, target)
                && !self.encounter[pick.attack].is_limited()
                && self.is_an_option_of(actor, step, pick.attack)
        };
        let only = if let [only] = step.options[..]
            && !step.any_attack
        {
            Some(only)
        } else {
            None
        };
        let obvious = only.or_else(|| self.state.survey.settled_on.filter(is_settled).map(|pick| pick.attack));
        if let Some(id) =
            obvious.filter(|&id| self.encounter[id].attack.is_some() && self.encounter[id].steps.is_empty())
        {
            let within = self.encounter[id].farthest();
            if self.is_sensible(actor, id)
                && self.may_target(actor, id, target)
                && self.is_within_range(actor, target, within)
            {
                return Some(Choice::new(id, target, 0.0, within));
            }
        }
        self.best_of(actor, step, Some(target), 0).filter(|choice| choice.value > NEGLIGIBLE)
    }

    #[inline(always)]
    pub(super) fn pick_of(&self, attack: ActionId, target: Id) -> Pick {
        Pick { attack, target, turn: self.state.serial, effects: self.effects[target].len() }
    }

    #[inline(always)]
    pub(in crate::combat) fn is_an_option_of(&self, actor: Id, step: &Step, id: ActionId) -> bool {
        step.options.contains(&id) || (step.any_attack && self.creature(actor).attacks.contains(&id))
    }

    fn best_of(&mut self, actor: Id, step: &Step, pinned: Option<Id>, squares: i32) -> Option<Choice> {
        let attacks = if step.any_attack { &self.creature(actor).attacks[..] } else { &[] };
        let (mut best, is_thrifty) = (None::<Choice>, self.is_thrifty(actor));
        for (index, &id) in step.options.iter().chain(attacks).enumerate() {
            let (action, profile) = (&self.encounter[id], &self.plan.appraisal[id]);
            if !self.is_sensible(actor, id)
                || (step.melee_only && index >= step.options.len() && action.reach.is_none())
            {
                continue;
            }
            let share = if index < step.options.len() { 1.0 } else { f32::from(action.times) };
            let bar = best.map_or(0.0, |best| profile.before_price(best.value * share));
            let choice =
                match pinned.filter(|_| action.on == On::Enemy && action.area.is_none() && action.steps.is_empty()) {
                    Some(target) => self.choose_this(actor, id, target),
                    None => self.choose_in(actor, id, Search { squares, bar }),
                };
            let Some(mut choice) = choice else { continue };
            if !is_thrifty {
                return Some(choice);
            }
            choice.value = profile.after_price(choice.value) / share;
            if best.is_none_or(|best| choice.value > best.value) && (choice.value > NEGLIGIBLE || !action.is_limited())
            {
                best = Some(choice);
            }
        }
        best
    }

    /// An area from where its user stands, or from nearer to the nearest enemy if that is better.
    #[inline(never)]
    pub(super) fn choose_area(&mut self, actor: Id, id: ActionId, area: &Area, squares: i32) -> Option<Choice> {
        let action = &self.encounter[id];
        let lasts = area.zone.map_or(1.0, |(rounds, _)| {
            let kept = if action.concentration { self.rounds_of_concentration(actor) } else { f32::MAX };
            1.0 + 0.6 * (self.horizon(actor).min(f32::from(rounds)).min(kept) - 1.0)
        });
        if !self.state.on_grid {
            let caught = self.several_targets(actor, id, area.gridless_catch(), None);
            let value = lasts * caught.iter().map(|&each| self.value(actor, id, each)).sum::<f32>();
            return caught.first().map(|&target| Choice::new(id, target, value, 0));
        }
        self.survey_foes(actor);
        let mark = if action.on == On::Enemy { self.nearest_foe(actor)? } else { actor };
        let here = self.aim(actor, id, area, None);
        self.state.survey.aims.extend(here.map(|(aim, _)| (id, aim)));
        let here = here.map(|(_, value)| Choice::new(id, actor, lasts * value, 0));
        let (gap, wanted) = (
            self.gap(actor, mark),
            if area.is_placed() && action.range.is_some() { action.farthest() } else { (area.size + 1) / 2 },
        );
        let within = wanted.max(gap - squares);
        if gap <= within
            || (area.is_placed() && here.is_some())
            || self.state.unreachable.contains(&mark)
            || self.vitality[actor].life != Life::Up
        {
            return here;
        }
        let from = self.space(actor).brought_within(within, self.space(mark));
        let there = self
            .aim(actor, id, area, Some(from))
            .map(|(_, value)| Choice::new(id, mark, lasts * value * AIMED_BLIND, within));
        [here, there].into_iter().flatten().max_by(|a, b| a.value.total_cmp(&b.value))
    }
}

/// An option worth no more than this is not worth taking.
pub(super) const NEGLIGIBLE: f32 = 1e-4;
