//! Warns of creatures that a field leaves with no way to fight.

use super::{Compiler, map};
use crate::{
    rules::{Feature, Gait, Kind, Light},
    scenario::{
        model::{On, *},
        spec::ScenarioSpec,
    },
    text::quoted,
};

/// Among more kinds of creature than this, each is not checked against the map.
const MOST_CHECKED: usize = 100;
/// Fliers keep just above their enemies' blows, so a shot that carries so many squares gets at them.
const A_SHOT: i32 = 6;

impl Compiler<'_> {
    pub(super) fn warn_of_the_helpless(&mut self, battle: &Battle, scenario: &ScenarioSpec) {
        let members = battle.sides.iter().flat_map(|&side| self.out[side].members.clone());
        let members: Vec<_> = members.map(|index| &self.out.members[index]).collect();
        let mut warnings = Vec::new();
        for &member in &members {
            let (creature, name) = (&self.out[member.creature], quoted(&member.name));
            let foes: Vec<_> =
                members.iter().copied().filter(|other| other.side != member.side).take(MOST_CHECKED).collect();
            let why = self.obstacle(battle, member, &foes).filter(|_| members.len() <= MOST_CHECKED);
            warnings.extend(why.map(|why| (member.side, format!("{name} cannot get at any enemy: {why}"))));
            if let Some(ceiling) = battle.ceiling.filter(|&ceiling| creature.start.level >= ceiling.max(1)) {
                warnings.push((
                    member.side,
                    format!(
                        "{name} starts just under the {}-foot `ceiling`, which is lower than its `start.height`",
                        FEET * ceiling
                    ),
                ));
            }
        }
        let has_light = |member: &&Member| self.out[member.creature].senses.light > 0;
        if battle.light == Light::Dark
            && battle.spots().iter().all(|spot| spot.light.is_none())
            && !members.iter().any(has_light)
        {
            let is_blind =
                |member: &&&Member| member.kind == Kind::Pc && self.out[member.creature].senses == Default::default();
            let advice = "cannot see in the dark; give it `darkvision`, or a torch with `light = 20`";
            warnings.extend(
                members
                    .iter()
                    .filter(is_blind)
                    .map(|member| (member.side, format!("{} {advice}", quoted(&member.name)))),
            );
        }
        warnings.into_iter().for_each(|(side, warning)| self.warn(scenario.side[side.index()].origin, warning));
    }

    fn own_actions<'s>(&'s self, creature: &'s Creature) -> impl Iterator<Item = &'s Action> {
        creature.choices.iter().chain(&creature.attacks).filter_map(|id| self.actions[id.index()].0.as_ref())
    }

    /// How many squares away a creature can do anything to an enemy.
    fn farthest(&self, creature: &Creature) -> Option<i32> {
        let hostile = self.own_actions(creature).filter(|action| action.on == On::Enemy && action.payload.is_some());
        hostile.map(|action| action.farthest() + action.area.map_or(0, |area| area.size)).max()
    }

    /// Whether it has a Fly Speed, or can give itself one.
    fn could_fly(&self, creature: &Creature) -> bool {
        let lifts = |result: &Consequence| {
            let Consequence::Inflict(what) = result else { return false };
            self.out[*what].features.contains(Feature::Flying)
        };
        let boons = self.own_actions(creature).filter(|action| action.on != On::Enemy);
        creature.speeds[Gait::Fly] > 0
            || boons.filter_map(|action| action.payload).any(|id| self.out[id].results.iter().any(lifts))
    }

    fn obstacle(&self, battle: &Battle, member: &Member, foes: &[&Member]) -> Option<&'static str> {
        let creature = &self.out[member.creature];
        let farthest =
            self.farthest(creature).filter(|_| creature.speed > 0 && !matches!(battle.ground, Ground::Gridless))?;
        let stays_above = |foe: &&Member| {
            let (theirs, above) = (&self.out[foe.creature], creature.size.squares() + farthest);
            let shoots = |action: &Action| {
                action.range.is_some_and(|(normal, _)| normal > farthest)
                    && action.reach.is_none()
                    && !action.is_limited()
                    && action.supply.is_none()
            };
            theirs.speeds[Gait::Fly] > 0
                && self.own_actions(theirs).any(shoots)
                && battle.ceiling.is_none_or(|ceiling| ceiling - theirs.size.squares() >= above)
        };
        if farthest < A_SHOT && !self.could_fly(creature) && !battle.underwater && foes.iter().all(stays_above) {
            return Some("they can all shoot from the air, beyond its reach");
        }
        let map = battle.map().filter(|map| map.terrain.contains(&Terrain::Wall))?;
        let starts = |member: &Member| {
            map::starts_of(map, battle.sides.iter().position(|&side| side == member.side).unwrap_or(0), member)
        };
        let (own, theirs): (_, Vec<_>) = (starts(member), foes.iter().flat_map(|foe| starts(foe)).collect());
        let open = map::region(map, &own, 1);
        let joined: Vec<_> = theirs
            .iter()
            .filter(|square| open.binary_search_by_key(&(square.y, square.x), |it| (it.y, it.x)).is_ok())
            .collect();
        // It can squeeze to one size smaller.
        let size = (creature.size.squares() - 1).max(1);
        let corners: Vec<_> = own
            .iter()
            .flat_map(|start| map::block(Square { x: start.x + 1 - size, y: start.y + 1 - size }, size))
            .collect();
        let is_near = |corner: Square| {
            let apart = |mine: i32, theirs: i32| (theirs - mine - size + 1).max(mine - theirs);
            joined.iter().any(|foe| apart(corner.x, foe.x).max(apart(corner.y, foe.y)) <= farthest)
        };
        let teleports = || self.own_actions(creature).any(|action| action.teleport.is_some());
        match joined[..] {
            _ if self.own_actions(creature).any(|action| action.teleports_unseen) => None,
            [] => Some("walls shut it off from them"),
            _ if size > 1 && !teleports() && !map::region(map, &corners, size).into_iter().any(is_near) => {
                Some("it is too large for every way to where they start")
            }
            _ => None,
        }
    }
}
