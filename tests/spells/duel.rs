//! A caster, a foe and perhaps an ally, set up so that one spell is all that happens.

use bloodied::combat::{Event, Test};

use crate::support::{self, Trial};

pub const PASSES: &str = "saves = { str = 99, dex = 99, con = 99, int = 99, wis = 99, cha = 99 }";
/// A melee attack that hits for 10.
pub const JABS: &str = r#"action = [{ name = "Jab", attack = 99, damage = "10 bludgeoning" }]"#;
/// Damage with no roll, as often as it likes.
pub const STINGS: &str = r#"action = [{ name = "Sting", range = 60, damage = "1 piercing" }]"#;

/// The caster has a modifier of +4, attacks at +7 and sets DC 15. It keeps its Concentration.
/// Everyone else fails every save and does nothing. The order is ally, caster, foe, for one round with no grid.
const CAST: &str = r#"
[creature.bystander]
hp = 1000
ac = 1
saves = { str = -99, dex = -99, con = -99, int = -99, wis = -99, cha = -99 }
skills = { athletics = -99 }
[creature.plain-foe]
extends = "bystander"
fixed_initiative = 10
[creature.plain-ally]
extends = "bystander"
fixed_initiative = 25
[creature.plain-caster]
hp = 1000
fixed_initiative = 20
abilities = { int = 18 }
saves = { con = 99 }
spellcasting = { ability = "int", dc = 15, attack = 7 }
"#;

/// Each method adds TOML keys to the part that it names.
#[derive(Clone, Default)]
pub struct Duel {
    spell: String,
    casting: String,
    caster: String,
    actions: String,
    foe: String,
    ally: Option<String>,
    foes: u32,
    rounds: u16,
    field: Option<String>,
    best: bool,
}

/// The caster casts this once, with no slot.
pub fn cast(spell: &str) -> Duel {
    Duel { spell: spell.into(), ..duel() }
}

/// The caster does only what it is given.
pub fn duel() -> Duel {
    Duel { foes: 1, rounds: 1, ..Duel::default() }
}

impl Duel {
    /// The level that it is cast at.
    pub fn at(self, level: u8) -> Self {
        self.with(&format!("level = {level}"))
    }

    pub fn with(self, keys: &str) -> Self {
        Self { casting: format!("{}{keys}\n", self.casting), ..self }
    }

    pub fn caster(self, keys: &str) -> Self {
        Self { caster: format!("{}{keys}\n", self.caster), ..self }
    }

    /// Another action of the caster's, listed after the spell.
    pub fn then(self, keys: &str) -> Self {
        Self { actions: format!("{}[[creature.caster.action]]\n{keys}\n", self.actions), ..self }
    }

    /// The caster also has a melee weapon attack that hits for 10.
    pub fn armed(self) -> Self {
        self.then("name = 'Jab'\nattack = 99\ndamage = '10 bludgeoning'")
    }

    pub fn foe(self, keys: &str) -> Self {
        Self { foe: format!("{}{keys}\n", self.foe), ..self }
    }

    /// The foe's turn comes first, so the last round ends with the caster's.
    pub fn foe_first(self) -> Self {
        self.foe("fixed_initiative = 30")
    }

    pub fn ally(self, keys: &str) -> Self {
        Self { ally: Some(format!("{}{keys}\n", self.ally.unwrap_or_default())), ..self }
    }

    pub fn foes(self, foes: u32) -> Self {
        Self { foes, ..self }
    }

    pub fn rounds(self, rounds: u16) -> Self {
        Self { rounds, ..self }
    }

    /// On a grid, so many feet apart.
    pub fn apart(self, feet: u32) -> Self {
        self.on(&format!("distance = {feet}"))
    }

    /// On a field with these keys.
    pub fn on(self, field: &str) -> Self {
        Self { field: Some(field.into()), ..self }
    }

    /// The caster's side plays `best` instead of `listed`.
    pub fn played_well(self) -> Self {
        Self { best: true, ..self }
    }

    pub fn text(&self) -> String {
        let Self { spell, casting, caster, actions, foe, foes, rounds, .. } = self;
        let spell = match spell.as_str() {
            "" => String::new(),
            _ => format!("[[creature.caster.action]]\ncast = '{spell}'\nuses = 1\n{casting}"),
        };
        let field = self.field.as_deref().unwrap_or("grid = false");
        let (ally, allies) = self.ally.as_ref().map_or(("", ""), |keys| (keys, ", ally = 1"));
        let tactics = if self.best { "best" } else { "listed" };
        format!(
            "max_rounds = {rounds}\n[field]\n{field}\n{CAST}
            [creature.caster]\nextends = 'plain-caster'\n{caster}{spell}{actions}
            [creature.foe]\nextends = 'plain-foe'\n{foe}
            [creature.ally]\nextends = 'plain-ally'\n{ally}
            [side.party]\nmembers = {{ caster = 1{allies} }}\ntactics = '{tactics}'\nfirst_aid = 'never'
            [side.foes]\nmembers = {{ foe = {foes} }}\ntactics = 'listed'\ntarget = 'first'"
        )
    }

    /// The first seeded trial in which no attack or death save shows a 1 or a 20.
    #[track_caller]
    pub fn fight(&self) -> Trial {
        let is_freak =
            |event: &Event| matches!(event, Event::D20 { test: Test::Attack(_) | Test::DeathSave, face: 1 | 20, .. });
        let text = self.text();
        let mut trials = (0..100).map(|trial| support::seeded(&text, trial));
        trials.find(|trial| !trial.events.iter().any(is_freak)).expect("every trial had a 1 or a 20")
    }

    #[track_caller]
    pub fn scripted(&self, faces: &[u16]) -> Trial {
        support::scripted(&self.text(), faces)
    }
}
