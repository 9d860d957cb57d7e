//! A built-in hero with only the actions under test, acting first against one foe, with no grid.

use bloodied::scenario::Scenario;

use crate::support::{Trial, scripted};

/// A foe's action: +5 to hit, for 10 damage.
pub const SWING: &str = r#"action = [{ name = "Swing", attack = 5, damage = "10 slashing" }]"#;
/// A foe's action: a DC 15 Dexterity save against 20 damage, or half.
pub const BLAST: &str = r#"action = [{ name = "Blast", range = 60, save = { ability = "dex", dc = 15 }, damage = "20 cold", on_success = "half" }]"#;

/// `hero`, `ally` and `foe` are further keys for those creatures, which act in that order.
#[derive(Clone, Copy)]
pub struct Duel<'a> {
    pub id: &'a str,
    pub keep: &'a [&'a str],
    pub hero: &'a str,
    pub ally: Option<&'a str>,
    pub foe: &'a str,
    pub tactics: &'a str,
    pub rounds: u16,
    /// Further tables, such as stages.
    pub more: &'a str,
}

pub fn duel<'a>(id: &'a str, keep: &'a [&'a str]) -> Duel<'a> {
    Duel { id, keep, hero: "", ally: None, foe: "", tactics: "best", rounds: 1, more: "" }
}

impl Duel<'_> {
    pub fn text(&self) -> String {
        let Self { id, keep, hero, ally, foe, tactics, rounds, more } = self;
        let whole = Scenario::parse("").and_then(|library| library.creature(id)).unwrap();
        let names = whole.actions.iter().filter_map(|action| action.name.as_deref());
        let removed: Vec<_> = names
            .filter(|name| !keep.contains(name))
            .map(|name| format!("{{ name = {name:?}, remove = true }}"))
            .collect();
        format!(
            r#"
            max_rounds = {rounds}
            field.grid = false
            side.party = {{ tactics = "{tactics}", members = {{ hero = 1{} }} }}
            side.foes = {{ tactics = "listed", target = "first", members = {{ foe = 1 }} }}
            [creature.hero]
            extends = "{id}"
            fixed_initiative = 20
            action = [{}]
            {hero}
            [creature.ally]
            hp = 50
            fixed_initiative = 10
            {}
            [creature.foe]
            ac = 15
            hp = 1000
            fixed_initiative = 1
            {foe}
            {more}
            "#,
            if ally.is_some() { ", ally = 1" } else { "" },
            removed.join(", "),
            ally.unwrap_or_default(),
        )
    }

    #[track_caller]
    pub fn roll(&self, faces: &[u16]) -> Trial {
        scripted(&self.text(), faces)
    }
}
