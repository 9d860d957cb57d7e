//! A built-in hero with only the actions under test, acting first against one foe, with no grid.

use bloodied::scenario::Scenario;

use super::support::Setup;

/// A foe's action: +5 to hit, for 10 damage.
pub const SWING: &str = r#"action = [{ name = "Swing", attack = 5, damage = "10 slashing" }]"#;
/// A foe's action: a DC 15 Dexterity save against 20 damage, or half.
pub const BLAST: &str = r#"action = [{ name = "Blast", range = 60, save = { ability = "dex", dc = 15 }, damage = "20 cold", on_success = "half" }]"#;

/// The foe has AC 15, +0 saves and 1,000 hit points. Both sides go down their lists.
pub fn duel(id: &str, keep: &[&str]) -> Setup {
    let setup = Setup::gridless(1).add("party", "hero", &format!("extends = '{id}', fixed_initiative = 20")).add(
        "foes",
        "foe",
        "ac = 15, hp = 1000, fixed_initiative = 1",
    );
    let whole = Scenario::parse("").and_then(|library| library.creature(id)).unwrap();
    let names = whole.actions.iter().filter_map(|action| action.name.as_deref());
    names
        .filter(|name| !keep.contains(name))
        .fold(setup, |setup, name| setup.gives("hero", &format!("name = {name:?}, remove = true")))
}

/// Each method adds keys to the part that it names.
pub trait Duel {
    fn hero(self, keys: &str) -> Self;
    /// Another action of the hero's.
    fn armed(self, action: &str) -> Self;
    /// It has 50 hit points, and acts between the hero and the foe.
    fn ally(self, keys: &str) -> Self;
    fn foe(self, keys: &str) -> Self;
    /// The hero's side plays `best`.
    fn played_well(self) -> Self;
    /// The fight, then a short rest.
    fn then_rest(self) -> Self;
}

impl Duel for Setup {
    fn hero(self, keys: &str) -> Self {
        self.creature("hero", keys)
    }

    fn armed(self, action: &str) -> Self {
        self.gives("hero", action)
    }

    fn ally(self, keys: &str) -> Self {
        self.add("party", "ally", "hp = 50, fixed_initiative = 10").creature("ally", keys)
    }

    fn foe(self, keys: &str) -> Self {
        self.creature("foe", keys)
    }

    fn played_well(self) -> Self {
        self.orders("party", "")
    }

    fn then_rest(self) -> Self {
        self.stage("fight = ['party', 'foes']").stage("rest = 'short'")
    }
}
