//! Whom a creature has in view, friend and foe. In a large battle that is a bounded few, so a turn's cost is too.

use crate::{
    combat::{
        Fight, Id,
        field::{Aim, FEW, IN_PLAY, LOOKOUT},
        ranks::{List, SHORTLIST, Shortlist},
    },
    rules::Feature,
    scenario::{ActionId, Targeting},
};

/// How many of its nearest enemies a creature in a large battle weighs.
const NEAREST: usize = 6;
/// How many squares around itself it looks for friends.
const WITHIN_CALL: i32 = 6;

impl Fight<'_> {
    /// The enemies worth weighing: all of them, or in a large battle the nearest or a sample.
    pub(in crate::combat) fn foes(&self, id: Id) -> Shortlist {
        self.with_foes(id, Shortlist::from_slice)
    }

    #[inline(always)]
    pub(super) fn with_foes<T>(&self, id: Id, read: impl FnOnce(&[Id]) -> T) -> T {
        let survey = &self.state.survey;
        let fresh;
        read(if survey.foes_of == Some(id) {
            &survey.foes
        } else {
            fresh = self.foes_up_to(id, SHORTLIST);
            &fresh
        })
    }

    /// The aim found for an area while weighing it or a lower slot of it, if nothing has changed since.
    pub(in crate::combat) fn remembered_aim(&self, user: Id, mut id: ActionId) -> Option<Aim> {
        let survey = Some(&self.state.survey).filter(|survey| survey.foes_of == Some(user))?;
        loop {
            match survey.aims.iter().rfind(|(aimed, _)| *aimed == id) {
                None if self.plan.appraisal[id].is_upcast => id.0 -= 1,
                found => return found.map(|(_, aim)| *aim),
            }
        }
    }

    /// Keeps a creature's foes until anything changes, since it will ask for them again.
    #[inline(always)]
    pub(super) fn survey_foes(&mut self, id: Id) {
        if self.state.survey.foes_of != Some(id) {
            self.look_around(id);
        }
    }

    #[inline(never)]
    fn look_around(&mut self, id: Id) {
        let foes = self.foes_up_to(id, SHORTLIST);
        let survey = &mut self.state.survey;
        survey.aims.clear();
        survey.foes.clear();
        survey.foes.extend_from_slice(&foes);
        (survey.foes_of, survey.sighted) = (Some(id), Some((id, self.state.serial)));
        self.budget[id].quarry = foes.first().copied();
    }

    #[inline(never)]
    pub(super) fn foes_up_to(&self, id: Id, most: usize) -> Shortlist {
        let mut foes = Shortlist::new();
        if !self.filing[id].present {
            return foes;
        }
        let finishes = self.identity[id].habits.finish_downed;
        if let Some(side) = self.state.only_target_side(&self.identity[id])
            && let all = &self.state.ranks[side].lists[List::Up]
            && all.len() <= most
        {
            return Shortlist::from_slice(all);
        }
        let is_listed = |other: Id| self.filing[other].is(List::Up) || (finishes && self.filing[other].is(List::Down));
        let all = || self.state.target_lists(&self.identity[id]);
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
                    IN_PLAY,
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

    /// Its own side, itself last: all of it with the dead, or in a large battle the ailing and the nearest.
    pub(in crate::combat) fn friends(&self, id: Id) -> Shortlist {
        let (side, ranks) = (self.identity[id].side, &self.side(id).roster);
        let is_present = self.filing[id].present;
        if ranks.len() <= FEW || !is_present {
            let mut all = Shortlist::new();
            for other in self.ids(ranks.start..ranks.end.min(ranks.start + FEW)) {
                if other != id && self.filing[other].present == is_present {
                    all.push(other);
                }
            }
            all.push(id);
            return all;
        }
        let (mut friends, is_well) = (self.ailing_friends(id), |other| !self.filing[other].is(List::Ailing));
        if self.state.on_grid {
            friends.extend(self.nearest(
                id,
                IN_PLAY,
                1..=WITHIN_CALL,
                (4, SHORTLIST / 2),
                |other| other == side,
                is_well,
            ));
        } else {
            friends.extend(
                self.sample(&self.own_ranks(id).lists[List::Up], SHORTLIST / 2).filter(|&other| is_well(other)),
            );
        }
        friends.retain(|other| *other != id);
        friends.push(id);
        friends
    }

    /// The ailing of its side, itself among them: all of them, or in a large battle the nearest or a sample.
    pub(super) fn ailing_friends(&self, id: Id) -> Shortlist {
        let (side, all) = (self.identity[id].side, &self.own_ranks(id).lists[List::Ailing]);
        if self.side(id).roster.len() <= FEW {
            return Shortlist::from_slice(all);
        }
        let mut some: Shortlist = if self.state.on_grid && !all.is_empty() {
            self.nearest(
                id,
                [List::Ailing],
                WITHIN_CALL..=WITHIN_CALL,
                (0, SHORTLIST / 2),
                |other| other == side,
                |_| true,
            )
        } else {
            self.sample(all, SHORTLIST / 2).collect()
        };
        if self.filing[id].is(List::Ailing) && !some.contains(&id) {
            some.push(id);
        }
        some
    }

    pub(in crate::combat) fn nearest_foe(&self, id: Id) -> Option<Id> {
        self.with_foes(id, |foes| {
            let mut nearest = (u64::MAX, None);
            for &foe in foes {
                let key = (self.remoteness(id, foe), Some(foe));
                if key < nearest && self.can_affect(id, foe) {
                    nearest = key;
                }
            }
            nearest.1
        })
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
