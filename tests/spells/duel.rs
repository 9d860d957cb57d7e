//! A caster, a foe and perhaps an ally, set up so that one spell is all that happens.

use bloodied::combat::{Event, Test};

use super::support::{self, Setup, Trial};

pub const PASSES: &str = "saves = { str = 99, dex = 99, con = 99, int = 99, wis = 99, cha = 99 }";
/// A melee attack that hits for 10.
pub const JABS: &str = r#"action = [{ name = "Jab", attack = 99, damage = "10 bludgeoning" }]"#;
/// Damage with no roll, as often as it likes.
pub const STINGS: &str = r#"action = [{ name = "Sting", range = 60, damage = "1 piercing" }]"#;

const CASTER: &str = "hp = 1000, fixed_initiative = 20, abilities.int = 18, saves.con = 99, \
    spellcasting = { ability = 'int', dc = 15, attack = 7 }";
const BYSTANDER: &str = "hp = 1000, ac = 1, skills.athletics = -99, \
    saves = { str = -99, dex = -99, con = -99, int = -99, wis = -99, cha = -99 }";

/// The caster has a modifier of +4, attacks at +7 and sets DC 15. It keeps its Concentration.
/// Everyone else fails every save and does nothing. The order is ally, caster, foe, for one round with no grid.
pub fn duel() -> Setup {
    Setup::gridless(1)
        .orders("party", "tactics = 'listed', first_aid = 'never'")
        .orders("foes", "tactics = 'listed', target = 'first'")
        .add("party", "caster", CASTER)
        .add("foes", "foe", BYSTANDER)
        .foe("fixed_initiative = 10")
}

/// The caster casts this once, with no slot.
pub fn cast(spell: &str) -> Setup {
    duel().then(&format!("cast = '{spell}', uses = 1"))
}

/// Each method adds keys to the part that it names.
pub trait Duel {
    /// The level that the spell is cast at.
    fn at(self, level: u8) -> Self;
    fn casting(self, keys: &str) -> Self;
    fn caster(self, keys: &str) -> Self;
    /// Another action of the caster's, listed after the spell.
    fn then(self, keys: &str) -> Self;
    /// The caster also has a melee weapon attack that hits for 10.
    fn armed(self) -> Self;
    fn foe(self, keys: &str) -> Self;
    /// The foe's turn comes first, so the last round ends with the caster's.
    fn foe_first(self) -> Self;
    fn foes(self, foes: u32) -> Self;
    fn ally(self, keys: &str) -> Self;
    /// The caster's side plays `best` instead of `listed`.
    fn played_well(self) -> Self;
    /// The first seeded trial in which no attack or death save shows a 1 or a 20.
    fn fight(&self) -> Trial;
}

impl Duel for Setup {
    fn at(self, level: u8) -> Self {
        self.casting(&format!("level = {level}"))
    }

    fn casting(self, keys: &str) -> Self {
        self.amend("caster", keys)
    }

    fn caster(self, keys: &str) -> Self {
        self.creature("caster", keys)
    }

    fn then(self, keys: &str) -> Self {
        self.gives("caster", keys)
    }

    fn armed(self) -> Self {
        self.then("name = 'Jab', attack = 99, damage = '10 bludgeoning'")
    }

    fn foe(self, keys: &str) -> Self {
        self.creature("foe", keys)
    }

    fn foe_first(self) -> Self {
        self.foe("fixed_initiative = 30")
    }

    fn foes(self, foes: u32) -> Self {
        self.set("side.foes.members", &format!("foe = {foes}"))
    }

    fn ally(self, keys: &str) -> Self {
        let is_there = self.has("ally");
        let setup =
            if is_there { self } else { self.add("party", "ally", &format!("{BYSTANDER}, fixed_initiative = 25")) };
        setup.creature("ally", keys)
    }

    fn played_well(self) -> Self {
        self.set("side.party", "tactics = 'best'")
    }

    #[track_caller]
    fn fight(&self) -> Trial {
        let is_freak =
            |event: &Event| matches!(event, Event::D20 { test: Test::Attack(_) | Test::DeathSave, face: 1 | 20, .. });
        let text = self.to_string();
        let mut trials = (0..100).map(|trial| support::seeded(&text, trial));
        trials.find(|trial| !trial.events.iter().any(is_freak)).expect("every trial had a 1 or a 20")
    }
}
