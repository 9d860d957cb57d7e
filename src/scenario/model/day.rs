use std::ops::Range;

use super::{
    CreatureId, Encounter, FirstAid, Ground, Map, MemberId, Pacing, Rest, SideId, Spot, Square, Tactics, Targeting,
};
use crate::rules::{Kind, Light, NpcDeath};

/// A side and how it plays.
#[derive(Clone, Debug)]
pub struct Side {
    /// Its key in the scenario and in results.
    pub name: String,
    /// Its places in [`Encounter::members`].
    pub members: Range<usize>,
    /// Its places in [`Encounter::roster`].
    pub roster: Range<usize>,
    /// How it chooses actions.
    pub tactics: Tactics,
    /// How it chooses enemies.
    pub targeting: Targeting,
    /// When it gives first aid.
    pub first_aid: FirstAid,
    /// How it spends daily resources.
    pub pacing: Pacing,
    /// Whether it attacks enemies at 0 hit points.
    pub finish_downed: bool,
    /// Turns in a thousand on which it plays at random.
    pub mistakes: u16,
    /// When it may flee.
    pub morale: Option<Morale>,
    /// Whether its members roll their hit points.
    pub roll_hp: bool,
    /// Whether it has no creatures, only objects.
    pub only_objects: bool,
    /// Whom it goes for first.
    pub focus: Vec<MemberId>,
}

/// When a side's members test their nerve.
#[derive(Clone, Copy, Debug)]
pub struct Morale {
    /// The percentage of the side's hit points lost.
    pub losses: i32,
    /// The DC of the Wisdom save.
    pub dc: i32,
}

/// All the copies of one creature on one side.
#[derive(Clone, Debug)]
pub struct Member {
    /// Its key in the scenario and in results.
    pub name: String,
    /// Its side.
    pub side: SideId,
    /// What it is.
    pub creature: CreatureId,
    /// How many there are, reinforcements included.
    pub count: u32,
    /// PC, NPC or object.
    pub kind: Kind,
    /// What happens to it at 0 hit points.
    pub death: NpcDeath,
    /// How it comes to fight, if its side does not list it. Such members, and their places in the roster, come after
    /// those of every side, and results leave them out.
    pub calling: Option<Calling>,
}

/// How a creature that no side lists comes to fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Calling {
    /// It is summoned.
    Summoned,
    /// It splits off another, and so keeps its side in the fight.
    Split,
}

/// One combatant.
#[derive(Clone, Copy, Debug)]
pub struct Recruit {
    /// What it is a copy of.
    pub member: MemberId,
    /// Which copy, from 1.
    pub copy: u32,
    /// The round in which it joins; 1 is from the start.
    pub arrives: u16,
}

impl Recruit {
    /// In place of a round: it joins only if something calls it in, and keeps no side in the fight.
    pub const ON_CALL: u16 = u16::MAX;
}

/// One part of the day.
#[derive(Clone, Debug)]
pub struct Stage {
    /// Its title: the scenario's, or a description.
    pub name: String,
    /// What happens.
    pub activity: Activity,
}

/// What happens in a stage.
#[derive(Clone, Debug)]
pub enum Activity {
    /// A fight.
    Fight(Battle),
    /// Drinks for each member of these sides.
    Drink(Vec<(SideId, u32)>),
    /// Hours pass.
    Wait(u16),
    /// Everyone rests.
    Rest(Rest),
}

impl Stage {
    /// The fight, if this stage is one.
    pub fn battle(&self) -> Option<&Battle> {
        match &self.activity {
            Activity::Fight(battle) => Some(battle),
            _ => None,
        }
    }
}

/// Who fights, and where.
#[derive(Clone, Debug)]
pub struct Battle {
    /// The sides. The day goes on only if the first wins.
    pub sides: Vec<SideId>,
    /// The sides caught unawares.
    pub surprised: Vec<SideId>,
    /// Where they stand.
    pub ground: Ground,
    /// Whether the sun shines on them.
    pub sunlight: bool,
    /// Whether the water flows.
    pub running_water: bool,
    /// The light, where nothing says otherwise.
    pub light: Light,
    /// Whether everyone is under water.
    pub underwater: bool,
    /// The squares of air for fliers, if there is a limit.
    pub ceiling: Option<i32>,
    /// What some of the sides fight for.
    pub objectives: Vec<Objective>,
}

/// What wins or loses a fight for one side, besides the last side standing.
#[derive(Clone, Debug)]
pub struct Objective {
    /// Whose it is.
    pub side: SideId,
    /// It wins by standing at the end of this round.
    pub survive: Option<u16>,
    /// It is beaten when any copy of this drops.
    pub protect: Option<MemberId>,
    /// It wins when every copy of this is down.
    pub destroy: Option<MemberId>,
    /// It wins when a member ends a turn there.
    pub reach: Option<Destination>,
    /// It is beaten when this round ends.
    pub deadline: Option<u16>,
}

/// Where a side must get to.
#[derive(Clone, Debug)]
pub struct Destination {
    /// The character of the legend.
    pub symbol: char,
    /// The squares that have it.
    pub squares: Vec<Square>,
    /// Who must get there, if not anyone.
    pub who: Option<MemberId>,
}

impl Battle {
    /// What a side fights for, if it has an objective.
    pub fn objective(&self, side: SideId) -> Option<&Objective> {
        self.objectives.iter().find(|objective| objective.side == side)
    }

    /// Its map, if it has one.
    pub fn map(&self) -> Option<&Map> {
        if let Ground::Map(map) = &self.ground { Some(map) } else { None }
    }

    /// The kinds of square on its map.
    pub fn spots(&self) -> &[Spot] {
        self.map().map_or(&[], |map| &map.legend)
    }
}

impl Encounter {
    /// The members that the sides list, without those that are summoned.
    pub fn listed_members(&self) -> &[Member] {
        &self.members[..self.sides.last().map_or(0, |side| side.members.end)]
    }

    /// The places in the roster that wait for summoned creatures.
    pub fn places_on_call(&self) -> Range<usize> {
        self.sides.last().map_or(0, |side| side.roster.end)..self.roster.len()
    }

    /// Whether any of its fights has positions.
    pub fn has_a_grid(&self) -> bool {
        self.battles().any(|battle| !matches!(battle.ground, Ground::Gridless))
    }

    /// Whether any of its fights has water to swim in.
    pub fn has_water(&self) -> bool {
        self.battles().any(|battle| battle.underwater || battle.spots().iter().any(|spot| spot.water))
    }

    /// The fights of the day.
    pub fn battles(&self) -> impl Iterator<Item = &Battle> {
        self.stages.iter().filter_map(Stage::battle)
    }

    /// The side whose fortunes a summary follows: the first named in the first fight.
    pub fn lead_side(&self) -> SideId {
        self.battles().next().map_or(SideId(0), |battle| battle.sides[0])
    }

    /// The fights before the last stage that name the lead side second, so that the day ends if it wins one.
    pub fn turned_stages(&self) -> impl Iterator<Item = usize> {
        let is_turned = |battle: &Battle| battle.sides[1..].contains(&self.lead_side());
        (0..self.stages.len().saturating_sub(1))
            .filter(move |&index| self.stages[index].battle().is_some_and(is_turned))
    }

    /// The stage at which a side joins the day. Earlier hours and rests do nothing to it.
    pub fn joins_at(&self, side: SideId) -> usize {
        let names_it = |stage: &Stage| match &stage.activity {
            Activity::Fight(battle) => battle.sides.contains(&side),
            Activity::Drink(rounds) => rounds.iter().any(|&(drinker, _)| drinker == side),
            Activity::Wait(_) | Activity::Rest(_) => false,
        };
        let is_met = side != self.lead_side() && self.battles().any(|battle| battle.sides.contains(&side));
        self.stages.iter().position(names_it).filter(|_| is_met).unwrap_or(0)
    }

    /// Every side's id.
    pub fn side_ids(&self) -> impl Iterator<Item = SideId> + use<> {
        (0..self.sides.len() as u32).map(SideId)
    }
}
