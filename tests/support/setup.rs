//! The scenario builder. Keys are given as TOML: lines, or the inside of an inline table.

use std::fmt::{self, Display};

use toml::{Table, Value};

use super::Trial;

/// A side that goes down its lists, aims at the first enemy and gives no first aid.
const LISTED: &str = "tactics = 'listed', target = 'first', first_aid = 'never'";

/// A scenario in the making.
#[derive(Clone, Default)]
pub struct Setup {
    root: Table,
    /// The side and id of each creature, in the order that they were added.
    roster: Vec<(String, String)>,
}

#[track_caller]
fn parse(keys: &str) -> Table {
    let keys = keys.trim_matches([' ', ',']);
    keys.parse().unwrap_or_else(|_| match format!("{{ {keys} }}").parse() {
        Ok(Value::Table(table)) => table,
        _ => panic!("not TOML: {keys}"),
    })
}

fn merge(table: &mut Table, other: Table) {
    for (key, value) in other {
        match (table.get_mut(&key), value) {
            (Some(Value::Table(old)), Value::Table(new)) => merge(old, new),
            (_, value) => drop(table.insert(key, value)),
        }
    }
}

impl Setup {
    /// So many rounds, with no grid and nobody yet.
    pub fn gridless(rounds: u16) -> Self {
        Self::default().rounds(rounds).field("grid = false")
    }

    fn table(&mut self, path: &str) -> &mut Table {
        let keys = path.split('.').filter(|key| !key.is_empty());
        keys.fold(&mut self.root, |table, key| table.entry(key).or_insert(Table::new().into()).as_table_mut().unwrap())
    }

    fn list(&mut self, path: &str, key: &str) -> &mut Vec<Value> {
        self.table(path).entry(key).or_insert(Value::Array(Vec::new())).as_array_mut().unwrap()
    }

    /// Lays keys over the table at a dotted path.
    #[track_caller]
    pub fn set(mut self, path: &str, keys: &str) -> Self {
        merge(self.table(path), parse(keys));
        self
    }

    pub fn unset(mut self, path: &str, key: &str) -> Self {
        self.table(path).remove(key).unwrap();
        self
    }

    /// Adds top-level keys.
    #[track_caller]
    pub fn with(self, keys: &str) -> Self {
        self.set("", keys)
    }

    pub fn rules(self, keys: &str) -> Self {
        self.set("rules", keys)
    }

    pub fn rounds(self, rounds: u16) -> Self {
        self.with(&format!("max_rounds = {rounds}"))
    }

    /// Replaces the field.
    pub fn field(mut self, keys: &str) -> Self {
        *self.table("field") = parse(keys);
        self
    }

    /// On a grid, so many feet apart.
    pub fn apart(self, feet: u16) -> Self {
        self.field(&format!("distance = {feet}"))
    }

    pub fn stage(mut self, keys: &str) -> Self {
        self.list("", "stage").push(parse(keys).into());
        self
    }

    /// Puts a creature on a side. Unless its keys say otherwise, it acts after those added before it.
    #[track_caller]
    pub fn add(mut self, side: &str, id: &str, keys: &str) -> Self {
        if !self.table("side").contains_key(side) {
            self = self.orders(side, LISTED);
        }
        let turn = format!("fixed_initiative = {}", 30 - self.roster.len());
        self.roster.push((side.into(), id.into()));
        self.creature(id, &turn).creature(id, keys).copies(1)
    }

    /// Adds a creature of 100 hit points to the side `red`.
    #[track_caller]
    pub fn red(self, id: &str, keys: &str) -> Self {
        self.add("red", id, "hp = 100").creature(id, keys)
    }

    #[track_caller]
    pub fn blue(self, id: &str, keys: &str) -> Self {
        self.add("blue", id, "hp = 100").creature(id, keys)
    }

    pub fn has(&self, id: &str) -> bool {
        self.roster.iter().any(|(_, other)| other == id)
    }

    /// Lays keys over a creature.
    #[track_caller]
    pub fn creature(self, id: &str, keys: &str) -> Self {
        self.set(&format!("creature.{id}"), keys)
    }

    /// How many there are of the last creature.
    pub fn copies(self, copies: u32) -> Self {
        let (side, id) = self.roster.last().unwrap().clone();
        self.set(&format!("side.{side}.members"), &format!("{id} = {copies}"))
    }

    /// Adds an action to the end of a creature's list.
    #[track_caller]
    pub fn gives(mut self, id: &str, action: &str) -> Self {
        self.list(&format!("creature.{id}"), "action").push(parse(action).into());
        self
    }

    /// Gives the last creature an action.
    #[track_caller]
    pub fn does(self, action: &str) -> Self {
        let (_, id) = self.roster.last().unwrap().clone();
        self.gives(&id, action)
    }

    /// Gives the last creature an action with further keys.
    #[track_caller]
    pub fn does_with(self, action: &str, keys: &str) -> Self {
        self.does(&format!("{action}, {keys}"))
    }

    /// Lays keys over a creature's first action.
    #[track_caller]
    pub fn amend(mut self, id: &str, keys: &str) -> Self {
        merge(self.list(&format!("creature.{id}"), "action")[0].as_table_mut().unwrap(), parse(keys));
        self
    }

    /// Red and blue play the default tactics.
    pub fn at_their_best(self) -> Self {
        self.orders("red", "").orders("blue", "")
    }

    pub fn listed(self) -> Self {
        self.orders("red", LISTED).orders("blue", LISTED)
    }

    /// Replaces a side's keys other than `members`.
    pub fn orders(mut self, side: &str, keys: &str) -> Self {
        let path = format!("side.{side}");
        self.table(&path).retain(|key, _| key == "members");
        self.set(&path, keys)
    }

    /// The trial in which every die shows a 2.
    #[track_caller]
    pub fn twos(&self) -> Trial {
        super::on_twos(&self.to_string())
    }

    /// The trial in which exactly these faces are rolled.
    #[track_caller]
    pub fn roll(&self, faces: &[u16]) -> Trial {
        super::scripted(&self.to_string(), faces)
    }
}

impl Display for Setup {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.root.fmt(out)
    }
}
