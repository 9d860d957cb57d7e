//! Builds small scenarios a creature at a time.

use std::fmt::{self, Display};

use bloodied::{
    combat::{Event, Test},
    rules::Edge,
};

use crate::support::{self, Combatant, Trial};

/// Always lands, in melee.
pub const POKE: &str = "name = 'Poke', damage = '1 piercing'";
/// Always lands, from afar.
pub const DART: &str = "name = 'Dart', range = 200, damage = '1 piercing'";
/// Hits the default AC on a 10.
pub const SWORD: &str = "name = 'Sword', attack = 0, damage = '10 slashing'";
pub const BOW: &str = "name = 'Bow', attack = 0, range = [30, 60], damage = '10 piercing'";
pub const ROOTED: &str = "speed = 0";

/// A scenario of the sides `red` and `blue`.
///
/// Creatures have 100 hit points and AC 10, and take their turns in the order that they are added. Unless a side is
/// given `orders`, it goes down its list, aims at the first enemy and gives no first aid. NPCs die at 0 hit points.
#[derive(Clone, Default)]
pub struct Setup {
    top: Vec<String>,
    creatures: Vec<Creature>,
    orders: Vec<(&'static str, String)>,
}

#[derive(Clone)]
struct Creature {
    side: &'static str,
    id: String,
    copies: u32,
    keys: String,
    actions: Vec<String>,
}

pub fn gridless(rounds: u16) -> Setup {
    field(rounds, "grid = false")
}

/// Open ground with the default tactics.
pub fn open(rounds: u16, distance: u16) -> Setup {
    field(rounds, &format!("distance = {distance}")).at_their_best()
}

/// A map, its rows separated by `/`, with the default tactics. A side's first creature starts nearest to the enemy.
pub fn map(rounds: u16, rows: &str) -> Setup {
    field(rounds, &format!("map = \"{}\"", rows.replace('/', "\\n"))).at_their_best()
}

pub fn field(rounds: u16, keys: &str) -> Setup {
    Setup::default().with(&format!("max_rounds = {rounds}\nfield = {{ {keys} }}\nrules.npc_death = 'instant'"))
}

impl Setup {
    /// Adds a top-level key.
    pub fn with(mut self, line: &str) -> Self {
        self.top.push(line.into());
        self
    }

    pub fn red(self, id: &str, keys: &str) -> Self {
        self.add("red", id, keys)
    }

    pub fn blue(self, id: &str, keys: &str) -> Self {
        self.add("blue", id, keys)
    }

    fn add(mut self, side: &'static str, id: &str, keys: &str) -> Self {
        self.creatures.push(Creature { side, id: id.into(), copies: 1, keys: keys.into(), actions: Vec::new() });
        self
    }

    /// Gives the last creature an action.
    pub fn does(mut self, action: &str) -> Self {
        self.creatures.last_mut().unwrap().actions.push(format!("{{ {action} }}"));
        self
    }

    /// Gives the last creature an action with further keys.
    pub fn does_with(self, action: &str, keys: &str) -> Self {
        self.does(&join(&[action, keys]))
    }

    pub fn copies(mut self, copies: u32) -> Self {
        self.creatures.last_mut().unwrap().copies = copies;
        self
    }

    /// Replaces a side's keys other than `members`.
    pub fn orders(mut self, side: &'static str, keys: &str) -> Self {
        self.orders.insert(0, (side, keys.into()));
        self
    }

    pub fn at_their_best(self) -> Self {
        self.orders("red", "").orders("blue", "")
    }

    pub fn listed(mut self) -> Self {
        self.orders.clear();
        self
    }

    /// Fights it with exactly these dice.
    #[track_caller]
    pub fn roll(&self, faces: &[u16]) -> Trial {
        support::scripted(&self.to_string(), faces)
    }
}

fn join(parts: &[&str]) -> String {
    parts.iter().copied().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
}

impl Display for Setup {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{}", self.top.join("\n"))?;
        for (turn, Creature { id, keys, actions, .. }) in self.creatures.iter().enumerate() {
            let (base, actions) = (format!("extends = 'plain-{id}'"), format!("action = [{}]", actions.join(", ")));
            writeln!(out, "creature.plain-{id} = {{ hp = 100, fixed_initiative = {} }}", 30 - turn)?;
            writeln!(out, "creature.{id} = {{ {} }}", join(&[&base, keys, &actions]))?;
        }
        for side in ["red", "blue"] {
            let members = self.creatures.iter().filter(|creature| creature.side == side);
            let members: Vec<_> = members.map(|creature| format!("{} = {}", creature.id, creature.copies)).collect();
            let orders = self.orders.iter().find(|(name, _)| *name == side);
            let orders = orders.map_or("tactics = 'listed', target = 'first', first_aid = 'never'", |(_, keys)| keys);
            writeln!(
                out,
                "side.{side} = {{ {} }}",
                join(&[&format!("members = {{ {} }}", members.join(", ")), orders])
            )?;
        }
        Ok(())
    }
}

/// The edge of each attack roll, in order.
pub fn attack_edges(trial: &Trial) -> Vec<Edge> {
    let edge =
        |event: &Event| if let Event::D20 { test: Test::Attack(_), edge, .. } = event { Some(*edge) } else { None };
    trial.events.iter().filter_map(edge).collect()
}

/// The feet between two creatures of one square each.
pub fn feet_between(one: &Combatant, other: &Combatant) -> i32 {
    5 * (one.square.x - other.square.x).abs().max((one.square.y - other.square.y).abs())
}

/// Keys for a creature that starts with a condition.
pub fn starts(condition: &str) -> String {
    format!("start.conditions = ['{condition}']")
}
