//! Whom an action is aimed at.

use smallvec::SmallVec;

use super::Choice;
use crate::{
    combat::{
        Fight, Id,
        field::FEW,
        ranks::{List, SHORTLIST, Shortlist},
    },
    rules::Feature,
    scenario::{Action, ActionId, On, Stance, Targeting},
};

/// How many squares around itself a creature in a large battle looks for enemies before it picks a far one.
const LOOKOUT: i32 = 40;
/// What is left of an action's value if getting into position provokes an attack.
const AT_A_RISK: f32 = 0.6;

impl Fight<'_> {
    /// The enemies worth weighing: all of them, or in a large battle the nearest or a sample.
    pub(in crate::combat) fn foes(&self, id: Id) -> Shortlist {
        self.foes_up_to(id, SHORTLIST)
    }

    fn foes_up_to(&self, id: Id, most: usize) -> Shortlist {
        let mut foes = Shortlist::new();
        if !self.filing[id].present {
            return foes;
        }
        let lists: &[List] = if self.side(id).finish_downed { &[List::Up, List::Down] } else { &[List::Up] };
        let is_listed = |other: Id| lists.iter().any(|&list| self.filing[other].is(list));
        let all = || self.enemy_ranks(id).flat_map(|ranks| lists.iter().map(|&list| &ranks.lists[list]));
        if all().map(Vec::len).sum::<usize>() <= most {
            all().for_each(|list| foes.extend_from_slice(list));
        } else if self.state.on_grid {
            let side = self.identity[id].side;
            foes = self.nearest(id, LOOKOUT, most, |other| other != side, is_listed);
            foes.extend(self.source_of_feature(id, Feature::Swallowed).filter(|host| !foes.contains(host)));
            if foes.is_empty() {
                let far = all()
                    .flat_map(|list| self.sample(list, SHORTLIST))
                    .chain(self.budget[id].quarry.filter(|&quarry| is_listed(quarry)));
                foes.extend(far.min_by_key(|&other| self.gap(id, other)));
            }
        } else {
            all().for_each(|list| foes.extend(self.sample(list, most)));
            let favourites =
                [self.top_ranked_enemy(id), self.own_ranks(id).focus, self.source_of_feature(id, Feature::Swallowed)];
            for other in favourites.into_iter().flatten().chain(self.holders(id).into_iter().take(SHORTLIST)) {
                foes.extend((is_listed(other) && !self.allied(id, other) && !foes.contains(&other)).then_some(other));
            }
        }
        foes
    }

    /// Its own side, itself last: all of it with the dead, or in a large battle the ailing and the nearest.
    pub(in crate::combat) fn friends(&self, id: Id) -> Shortlist {
        let (side, ranks) = (self.identity[id].side, &self.side(id).roster);
        let mut friends: Shortlist = if ranks.len() <= FEW || !self.filing[id].present {
            self.ids(ranks.clone())
                .take(FEW)
                .filter(|&other| self.filing[other].present == self.filing[id].present)
                .collect()
        } else if self.state.on_grid {
            self.nearest(id, 6, 8 * SHORTLIST, |other| other == side, |_| true).into_iter().take(SHORTLIST).collect()
        } else {
            let lists = &self.own_ranks(id).lists;
            let well =
                self.sample(&lists[List::Up], SHORTLIST / 2).filter(|&other| !self.filing[other].is(List::Ailing));
            self.sample(&lists[List::Ailing], SHORTLIST / 2).chain(well).collect()
        };
        friends.retain(|other| *other != id);
        friends.push(id);
        friends
    }

    pub(in crate::combat) fn nearest_foe(&self, id: Id) -> Option<Id> {
        let foes = self.foes(id).into_iter().filter(|&foe| self.can_affect(id, foe));
        foes.min_by_key(|&foe| {
            (!self.filing[foe].standing, self.gap(id, foe), self.space(id).distance_squared(self.space(foe)))
        })
    }

    #[inline]
    fn targeting(&self, actor: Id) -> Targeting {
        if self.state.turn.erring && self.actor() == actor { Targeting::Random } else { self.side(actor).targeting }
    }

    #[inline]
    pub(super) fn choose_target_with(&mut self, actor: Id, id: ActionId, squares: i32) -> Option<Choice> {
        let (action, targeting) = (&self.encounter[id], self.targeting(actor));
        if let Some(area) = &action.area {
            return self.choose_area(actor, id, area, squares);
        }
        if action.on == On::Enemy && action.targets == 1 && targeting != Targeting::Smart && !self.state.on_grid {
            let target =
                if targeting == Targeting::Random { self.random_enemy(actor) } else { self.top_ranked_enemy(actor) }?;
            if self.may_target(actor, id, target) {
                let value =
                    if self.is_thrifty(actor) { self.value(actor, id, target) * f32::from(action.times) } else { 0.0 };
                return Some(Choice { action: id, target, value, within: 0 });
            }
        }
        self.choose_from_shortlist(actor, id, squares)
    }

    #[inline]
    fn random_enemy(&mut self, actor: Id) -> Option<Id> {
        let (own, with_downed) = (self.identity[actor].side.index(), self.side(actor).finish_downed);
        let state = &mut *self.state;
        let enemies = || state.ranks.iter().enumerate().filter(|(side, _)| *side != own).map(|(_, ranks)| &ranks.lists);
        let count = |lists: &enum_map::EnumMap<List, Vec<Id>>| {
            lists[List::Up].len() + if with_downed { lists[List::Down].len() } else { 0 }
        };
        let mut index = state.dice.pick(enemies().map(count).sum());
        for lists in enemies() {
            if index < count(lists) {
                return lists[List::Up]
                    .get(index)
                    .or_else(|| lists[List::Down].get(index - lists[List::Up].len()))
                    .copied();
            }
            index -= count(lists);
        }
        None
    }

    fn choose_from_shortlist(&mut self, actor: Id, id: ActionId, squares: i32) -> Option<Choice> {
        let action = &self.encounter[id];
        let mut choices = self.rank_targets(actor, id, squares, action.targets.into());
        let first = *choices.first()?;
        choices.retain(|other| {
            other.target == first.target
                || self.is_within(
                    actor,
                    other.target,
                    action.farthest() + (self.gap(actor, first.target) - first.within).max(0),
                )
        });
        Some(Choice { value: choices.iter().map(|each| each.value).sum::<f32>() * f32::from(action.times), ..first })
    }

    /// The `most` targets that the actor likes best among those that it could reach after moving `squares`.
    fn rank_targets(&mut self, actor: Id, id: ActionId, squares: i32, most: usize) -> SmallVec<[Choice; 8]> {
        let action = &self.encounter[id];
        let (candidates, targeting) = match action.on {
            On::User => (Shortlist::from_slice(&[actor]), Targeting::Smart),
            On::Ally => (
                self.friends(actor),
                if self.targeting(actor) == Targeting::Random && self.state.turn.erring {
                    Targeting::Random
                } else {
                    Targeting::Smart
                },
            ),
            On::Enemy => (self.foes_up_to(actor, most.max(SHORTLIST)), self.targeting(actor)),
        };
        let weighs = targeting == Targeting::Smart || self.is_thrifty(actor);
        let is_pinned = self.state.on_grid && squares > 0 && weighs && !self.threats(actor, 0).is_empty();
        let mut choices = SmallVec::<[Choice; 8]>::new();
        for target in candidates {
            let Some(within) =
                self.distance_wanted(actor, action, target, squares).filter(|_| self.may_target(actor, id, target))
            else {
                continue;
            };
            let steps = (self.gap(actor, target) - within).max(0);
            let is_risky = steps > 0 && (is_pinned || self.state.guarded.contains(&target));
            let effort = if is_risky { AT_A_RISK } else { 1.0 } * (1.0 - 0.01 * steps.min(30) as f32);
            choices.push(Choice {
                action: id,
                target,
                value: if weighs { self.value_at(actor, id, target, within) * effort } else { 0.0 },
                within,
            });
        }
        for index in 0..most.min(choices.len()) {
            let rest = choices[index..].iter().enumerate();
            let next = match targeting {
                Targeting::Smart => {
                    rest.rev().max_by(|(_, a), (_, b)| a.value.total_cmp(&b.value)).map(|(offset, _)| offset)
                }
                Targeting::First => rest.min_by_key(|(_, choice)| choice.target).map(|(offset, _)| offset),
                Targeting::Weakest => rest
                    .min_by_key(|(_, choice)| (self.hp[choice.target].current, choice.target))
                    .map(|(offset, _)| offset),
                Targeting::Random => Some(self.state.dice.pick(choices.len() - index)),
            };
            choices.swap(index, index + next.unwrap_or(0));
        }
        choices.truncate(most);
        choices
    }

    /// How near the actor would stand to a target: in reach if it can be, else at normal range, else at long.
    #[inline]
    fn distance_wanted(&self, actor: Id, action: &Action, target: Id, squares: i32) -> Option<i32> {
        if !self.state.on_grid || target == actor {
            return Some(0);
        }
        let is_stuck = squares == 0 || self.state.unreachable.contains(&target);
        let nearest = self.gap(actor, target) - if is_stuck { 0 } else { squares };
        let closes_in = action.range.is_none() || self.creature(actor).stance == Stance::Melee;
        let wishes =
            [action.reach.filter(|_| closes_in), action.range.map(|(normal, _)| normal), Some(action.farthest())];
        let within = wishes.into_iter().flatten().find(|&within| nearest <= within)?;
        (!is_stuck || self.is_within_range(actor, target, within)).then_some(within)
    }

    /// An action on one given target, from where the actor stands.
    pub(super) fn choose_this(&self, actor: Id, id: ActionId, target: Id) -> Option<Choice> {
        let within = self
            .distance_wanted(actor, &self.encounter[id], target, 0)
            .filter(|_| self.may_target(actor, id, target))?;
        Some(Choice { action: id, target, value: self.value(actor, id, target), within })
    }

    /// Up to `most` different targets from where the actor stands, with `first` among them.
    pub(in crate::combat) fn several_targets(
        &mut self,
        actor: Id,
        id: ActionId,
        most: usize,
        first: Option<Id>,
    ) -> Shortlist {
        let ranked = self.rank_targets(actor, id, 0, most).into_iter().map(|choice| choice.target);
        first.into_iter().chain(ranked.filter(|&target| Some(target) != first)).take(most).collect()
    }
}
