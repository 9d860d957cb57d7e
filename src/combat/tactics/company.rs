//! Whom a creature has in view, friend and foe. In a large battle that is a bounded few, so a turn's cost is too.

use crate::{
    combat::{
        Fight, Id,
        field::{FEW, LOOKOUT},
        ranks::{List, SHORTLIST, Shortlist},
    },
    rules::Feature,
    scenario::Targeting,
};

/// How many of its nearest enemies a creature in a large battle weighs.
const NEAREST: usize = 6;

impl Fight<'_> {
    /// The enemies worth weighing: all of them, or in a large battle the nearest or a sample.
    pub(in crate::combat) fn foes(&self, id: Id) -> Shortlist {
        let survey = &self.state.survey;
        if survey.foes_of == Some(id) { Shortlist::from_slice(&survey.foes) } else { self.foes_up_to(id, SHORTLIST) }
    }

    /// Keeps a creature's foes until anything changes, since it will ask for them again.
    #[inline(never)]
    pub(super) fn survey_foes(&mut self, id: Id) {
        if self.state.survey.foes_of != Some(id) {
            let foes = self.foes_up_to(id, SHORTLIST);
            let survey = &mut self.state.survey;
            survey.foes.clear();
            survey.foes.extend_from_slice(&foes);
            (survey.foes_of, survey.sighted) = (Some(id), Some((id, self.state.serial)));
            self.budget[id].quarry = foes.first().copied();
        }
    }

    #[inline(never)]
    pub(super) fn foes_up_to(&self, id: Id, most: usize) -> Shortlist {
        let mut foes = Shortlist::new();
        if !self.filing[id].present {
            return foes;
        }
        let finishes = self.identity[id].habits.finish_downed;
        let is_listed = |other: Id| self.filing[other].is(List::Up) || (finishes && self.filing[other].is(List::Down));
        let all = || self.target_lists(id);
        if all().map(<[Id]>::len).sum::<usize>() <= most {
            all().for_each(|list| foes.extend_from_slice(list));
        } else if self.state.on_grid {
            let (side, survey) = (self.identity[id].side, &self.state.survey);
            // Those who were nearest as its turn began will do for the rest of it.
            if survey.sighted == Some((id, self.state.serial)) && most <= SHORTLIST {
                survey.foes.iter().filter(|&&foe| is_listed(foe)).for_each(|&foe| foes.push(foe));
            }
            if foes.is_empty() {
                let start = self.budget[id].quarry.map_or(1, |quarry| (self.gap(id, quarry) - 2).clamp(1, LOOKOUT));
                foes = self.nearest(
                    id,
                    start..=LOOKOUT,
                    (1, if most > SHORTLIST { most } else { NEAREST }),
                    |other| other != side,
                    is_listed,
                );
            }
            foes.extend(self.source_of_feature(id, Feature::Swallowed).filter(|host| !foes.contains(host)));
            if foes.is_empty() {
                let far = all()
                    .flat_map(|list| self.sample(list, SHORTLIST))
                    .chain(self.budget[id].quarry.filter(|&quarry| is_listed(quarry)));
                foes.extend(far.min_by_key(|&other| self.gap(id, other)));
            }
        } else {
            all().for_each(|list| foes.extend(self.sample(list, most)));
            let focus = self.own_ranks(id).focus.filter(|_| self.identity[id].habits.targeting != Targeting::Random);
            let favourites = [self.top_ranked_enemy(id), focus, self.source_of_feature(id, Feature::Swallowed)];
            for other in favourites.into_iter().flatten().chain(self.holders(id).into_iter().take(SHORTLIST)) {
                foes.extend((is_listed(other) && !self.allied(id, other) && !foes.contains(&other)).then_some(other));
            }
        }
        foes
    }

    /// The lists of everyone whom a creature would attack.
    pub(super) fn target_lists(&self, id: Id) -> impl Iterator<Item = &[Id]> {
        let lists: &[List] = if self.identity[id].habits.finish_downed { &[List::Up, List::Down] } else { &[List::Up] };
        self.enemy_ranks(id).flat_map(move |ranks| lists.iter().map(|&list| &ranks.lists[list][..]))
    }

    /// Its own side, itself last: all of it with the dead, or in a large battle the ailing and the nearest.
    pub(in crate::combat) fn friends(&self, id: Id) -> Shortlist {
        let (side, ranks) = (self.identity[id].side, &self.side(id).roster);
        let mut friends: Shortlist = if ranks.len() <= FEW || !self.filing[id].present {
            let mut all = Shortlist::new();
            self.ids(ranks.clone())
                .take(FEW)
                .filter(|&other| self.filing[other].present == self.filing[id].present)
                .for_each(|other| all.push(other));
            all
        } else if self.state.on_grid {
            let (ours, is_ailing) = (|other| other == side, |other| self.filing[other].is(List::Ailing));
            let mut near = self.nearest(id, 6..=6, (0, SHORTLIST / 2), ours, is_ailing);
            near.extend(self.nearest(id, 1..=6, (4, SHORTLIST / 2), ours, |other| !is_ailing(other)));
            near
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
        let foes = self.foes(id);
        foes.iter()
            .filter(|&&foe| self.can_affect(id, foe))
            .map(|&foe| (self.remoteness(id, foe), foe))
            .min()
            .map(|(_, foe)| foe)
    }

    /// A key that puts those who are standing first, and then the nearest.
    #[inline(always)]
    pub(super) fn remoteness(&self, id: Id, foe: Id) -> u64 {
        let (mine, theirs) = (self.space(id), self.space(foe));
        u64::from(!self.filing[foe].standing) << 63
            | (mine.gap(theirs) as u64) << 42
            | mine.distance_squared(theirs) as u64
    }
}
