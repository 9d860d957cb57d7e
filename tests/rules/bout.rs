//! A small gridless fight that each test adjusts.

use bloodied::combat::Event;

use super::support::Setup;

/// Keys that put a creature after everyone else, or before.
pub const LAST: &str = "fixed_initiative = 1";
pub const FIRST: &str = "fixed_initiative = 30";
pub const DYING: &str = "start.hp = 0";

/// Nobody has an action, and `b` and `e` keep their sides from being beaten. Turns go `a`, `b`, `d`, `e`.
pub fn bout() -> Setup {
    Setup::gridless(1)
        .red("a", "fixed_initiative = 20")
        .red("b", "hp = 1000, fixed_initiative = 15")
        .blue("d", "fixed_initiative = 10")
        .blue("e", "hp = 1000, fixed_initiative = 5")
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
pub fn blow(damage: &str) -> Setup {
    bout().once("a", &format!("damage = '{damage}'"))
}

/// What a creature with these keys takes from that damage.
#[track_caller]
pub fn taken(keys: &str, damage: &str) -> u64 {
    blow(damage).d(keys).roll(&[])["d"].taken
}

/// `a` attacks `d` at +0 for 1 damage, in melee unless `keys` give a range.
pub fn attack(keys: &str) -> Setup {
    bout().gives("a", &format!("attack = 0, damage = '1 fire', {keys}"))
}

/// `d` makes a DC 10 save against 1 damage.
pub fn save(ability: &str) -> Setup {
    bout().gives("a", &format!("save = {{ ability = '{ability}', dc = 10 }}, damage = '2 fire'"))
}

/// `d` makes a Wisdom (Medicine) check, on `e`.
pub fn check() -> Setup {
    bout().e(&bleeding(5)).set("side.blue", "first_aid = 'always'")
}

/// `d` makes a Dexterity check: its initiative.
pub fn initiative() -> Setup {
    bout().unset("creature.d", "fixed_initiative")
}

/// `a`, `d` and `e` add keys to those creatures.
pub trait Bout {
    fn a(self, keys: &str) -> Self;
    fn d(self, keys: &str) -> Self;
    fn e(self, keys: &str) -> Self;
    /// Takes away `e`, so that blue is beaten with `d`.
    fn d_alone(self) -> Self;
    /// Gives a creature an action with one use.
    fn once(self, who: &str, keys: &str) -> Self;
    /// The total of each D20 Test when these faces are rolled. Two faces for one total show Advantage or Disadvantage.
    fn totals(&self, faces: &[u16]) -> Vec<i32>;
}

impl Bout for Setup {
    fn a(self, keys: &str) -> Self {
        self.creature("a", keys)
    }

    fn d(self, keys: &str) -> Self {
        self.creature("d", keys)
    }

    fn e(self, keys: &str) -> Self {
        self.creature("e", keys)
    }

    fn d_alone(self) -> Self {
        self.unset("side.blue.members", "e")
    }

    fn once(self, who: &str, keys: &str) -> Self {
        self.gives(who, &format!("uses = 1, {keys}"))
    }

    #[track_caller]
    fn totals(&self, faces: &[u16]) -> Vec<i32> {
        let total = |event: &Event| if let Event::D20 { total, .. } = event { Some(*total) } else { None };
        self.roll(faces).events.iter().filter_map(total).collect()
    }
}
