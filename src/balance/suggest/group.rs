//! Monsters that could be met together, in numbers that are still open.

use std::ops::RangeInclusive;

use indexmap::IndexMap;

use super::monster::Monster;
use crate::text::words;

/// A horde has at least this many, and twice the party's number.
const SMALLEST_HORDE: u32 = 6;
/// More than this is a chore to run, unless the party is as large.
const LARGEST_HORDE: u32 = 20;
/// What the followers may be worth between them, as a multiple of their leader.
const FOLLOWERS_SHARE: RangeInclusive<f64> = 0.2..=4.0;

words! {
    /// How the foes of an encounter are made up.
    pub enum Formation {
        /// A leader and lesser followers.
        Elite,
        /// A few of one monster.
        Pack,
        /// One monster.
        Solo,
        /// Many of one monster.
        Horde,
    }
}

/// How many of each creature.
pub type Lineup = IndexMap<String, u32>;

#[derive(Clone, Debug)]
pub(super) struct Group<'a> {
    pub shape: Formation,
    leader: Option<&'a Monster>,
    rest: &'a Monster,
    /// How many of `rest` there may be. It is not empty.
    pub counts: RangeInclusive<u32>,
}

impl<'a> Group<'a> {
    /// Every group of these monsters for a party of so many heroes. With `around`, only those that have that monster.
    pub fn all(monsters: &'a [Monster], around: Option<&str>, heroes: u32) -> Vec<Self> {
        let horde = SMALLEST_HORDE.max(2 * heroes);
        let is_asked_for = |monster: &Monster| around == Some(&monster.id);
        let mut groups = Vec::new();
        for rest in monsters {
            groups.push(Self { shape: Formation::Solo, leader: None, rest, counts: 1..=1 });
            if rest.is_solitary {
                continue;
            }
            groups.push(Self { shape: Formation::Pack, leader: None, rest, counts: 2..=horde - 1 });
            let counts = horde..=LARGEST_HORDE.max(2 * horde);
            groups.push(Self { shape: Formation::Horde, leader: None, rest, counts });

            // A monster that no company lists, and that the user cares for, goes with its own type.
            let is_a_stray = |monster: &Monster| !monster.has_a_company() && (monster.is_own || is_asked_for(monster));
            let may_lead = |leader: &&Monster| {
                let are_akin = leader.creature_type == rest.creature_type && (is_a_stray(leader) || is_a_stray(rest));
                (leader.may_lead || is_asked_for(leader))
                    && leader.xp > rest.xp
                    && (are_akin || leader.shares_a_company(rest))
            };
            for leader in monsters.iter().filter(may_lead) {
                let is_in_proportion = |count: &u32| {
                    around.is_some() || FOLLOWERS_SHARE.contains(&(f64::from(*count) * rest.xp / leader.xp))
                };
                let counts = || (2..=horde + heroes).filter(is_in_proportion);
                if let Some((least, most)) = counts().min().zip(counts().max()) {
                    groups.push(Self { shape: Formation::Elite, leader: Some(leader), rest, counts: least..=most });
                }
            }
        }
        groups.retain(|group| around.is_none() || group.monsters().any(is_asked_for));
        groups
    }

    pub fn monsters(&self) -> impl Iterator<Item = &'a Monster> + use<'a> {
        self.leader.into_iter().chain([self.rest])
    }

    /// Whether the two differ only in number, as a pack and a horde of one monster do.
    pub fn has_the_monsters_of(&self, other: &Self) -> bool {
        self.monsters().map(|monster| &monster.id).eq(other.monsters().map(|monster| &monster.id))
    }

    pub fn lineup(&self, count: u32) -> Lineup {
        self.leader.iter().map(|leader| (leader.id.clone(), 1)).chain([(self.rest.id.clone(), count)]).collect()
    }

    pub fn xp(&self, count: u32) -> f64 {
        self.leader.map_or(0.0, |leader| leader.xp) + f64::from(count) * self.rest.xp
    }

    /// Of `counts`, the one that brings the group nearest to so much XP.
    pub fn count_for(&self, xp: f64, counts: &RangeInclusive<u32>) -> u32 {
        (((xp - self.xp(0)) / self.rest.xp).round() as u32).clamp(*counts.start(), *counts.end())
    }
}
