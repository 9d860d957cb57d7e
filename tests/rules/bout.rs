//! A small gridless fight that each test adjusts.

use bloodied::combat::Event;
use toml::{Table, Value};

use crate::support::{self, Trial};

/// Nobody has an action, and `b` and `e` keep their sides from being beaten. Turns go `a`, `b`, `d`, `e`.
const BASE: &str = r#"
max_rounds = 1
field.grid = false
creature.a = { hp = 100, fixed_initiative = 20 }
creature.b = { hp = 1000, fixed_initiative = 15 }
creature.d = { hp = 100, fixed_initiative = 10 }
creature.e = { hp = 1000, fixed_initiative = 5 }
side.red = { members = { a = 1, b = 1 }, tactics = "listed", target = "first", first_aid = "never" }
side.blue = { members = { d = 1, e = 1 }, tactics = "listed", target = "first", first_aid = "never" }
"#;

/// Keys that put a creature after everyone else, or before.
pub const LAST: &str = "fixed_initiative = 1";
pub const FIRST: &str = "fixed_initiative = 30";
pub const DYING: &str = "start.hp = 0";

#[derive(Clone)]
pub struct Bout(Table);

pub fn bout() -> Bout {
    Bout(BASE.parse().unwrap())
}

/// The keys of a creature that starts with a condition.
pub fn having(condition: &str) -> String {
    format!("start.conditions = ['{condition}']")
}

/// The keys of a creature that starts Bleeding.
pub fn bleeding(stacks: u32) -> String {
    format!("start.conditions = ['bleeding'], start.bleed_stacks = {stacks}")
}

/// `a` deals this damage to `d` once, with no roll.
pub fn blow(damage: &str) -> Bout {
    bout().once("a", &format!("damage = '{damage}'"))
}

/// What a creature with these keys takes from that damage.
#[track_caller]
pub fn taken(keys: &str, damage: &str) -> u64 {
    blow(damage).d(keys).dice(&[])["d"].taken
}

/// `a` attacks `d` at +0 for 1 damage, in melee unless `keys` give a range.
pub fn attack(keys: &str) -> Bout {
    bout().does("a", &format!("attack = 0, damage = '1 fire', {keys}"))
}

/// `d` makes a DC 10 save against 1 damage.
pub fn save(ability: &str) -> Bout {
    bout().does("a", &format!("save = {{ ability = '{ability}', dc = 10 }}, damage = '2 fire'"))
}

/// `d` makes a Wisdom (Medicine) check, on `e`.
pub fn check() -> Bout {
    bout().e(&bleeding(5)).with("side.blue", "first_aid = 'always'")
}

/// `d` makes a Dexterity check: its initiative.
pub fn initiative() -> Bout {
    bout().without("creature.d", "fixed_initiative")
}

fn inline(keys: &str) -> Table {
    let keys = keys.trim_matches([' ', ',']);
    let Ok(Value::Table(table)) = format!("{{ {keys} }}").parse() else { panic!("not TOML: {keys}") };
    table
}

fn merge(table: &mut Table, other: Table) {
    for (key, value) in other {
        match (table.get_mut(&key), value) {
            (Some(Value::Table(old)), Value::Table(new)) => merge(old, new),
            (_, value) => drop(table.insert(key, value)),
        }
    }
}

impl Bout {
    fn table(&mut self, path: &str) -> &mut Table {
        let keys = path.split('.').filter(|key| !key.is_empty());
        keys.fold(&mut self.0, |table, key| table.entry(key).or_insert(Table::new().into()).as_table_mut().unwrap())
    }

    fn push(mut self, path: &str, list: &str, keys: &str) -> Self {
        let list = self.table(path).entry(list).or_insert(Value::Array(Vec::new()));
        list.as_array_mut().unwrap().push(inline(keys).into());
        self
    }

    /// Lays keys, written as in an inline table, over the table at a dotted path.
    pub fn with(mut self, path: &str, keys: &str) -> Self {
        merge(self.table(path), inline(keys));
        self
    }

    pub fn without(mut self, path: &str, key: &str) -> Self {
        self.table(path).remove(key).unwrap();
        self
    }

    pub fn a(self, keys: &str) -> Self {
        self.with("creature.a", keys)
    }

    pub fn d(self, keys: &str) -> Self {
        self.with("creature.d", keys)
    }

    pub fn e(self, keys: &str) -> Self {
        self.with("creature.e", keys)
    }

    pub fn rules(self, keys: &str) -> Self {
        self.with("rules", keys)
    }

    pub fn rounds(self, rounds: u32) -> Self {
        self.with("", &format!("max_rounds = {rounds}"))
    }

    /// Takes away `e`, so that blue is beaten with `d`.
    pub fn d_alone(self) -> Self {
        self.without("side.blue.members", "e")
    }

    /// Adds an action to the end of a creature's list.
    pub fn does(self, who: &str, keys: &str) -> Self {
        self.push(&format!("creature.{who}"), "action", keys)
    }

    pub fn once(self, who: &str, keys: &str) -> Self {
        self.does(who, &format!("uses = 1, {keys}"))
    }

    pub fn stage(self, keys: &str) -> Self {
        self.push("", "stage", keys)
    }

    pub fn text(&self) -> String {
        self.0.to_string()
    }

    /// The trial in which exactly these faces are rolled.
    #[track_caller]
    pub fn dice(&self, faces: &[u16]) -> Trial {
        support::scripted(&self.text(), faces)
    }

    /// The total of each D20 Test in that trial. Two faces for one total show Advantage or Disadvantage.
    #[track_caller]
    pub fn totals(&self, faces: &[u16]) -> Vec<i32> {
        let total = |event: &Event| if let Event::D20 { total, .. } = event { Some(*total) } else { None };
        self.dice(faces).events.iter().filter_map(total).collect()
    }
}
