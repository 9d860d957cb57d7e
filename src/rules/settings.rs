use serde::Serialize;

use crate::text::words;

words! {
    /// A starting point for every rule setting.
    pub enum Preset { House, Srd }
}

words! {
    /// What vulnerability does.
    pub enum Vulnerability {
        /// Half as much again; cancels against resistance.
        HalfAgain,
        /// Twice as much, after resistance.
        Double,
    }
}

words! {
    /// Whether damage reduction comes before or after resistance and vulnerability.
    pub enum Reduction { Last, First }
}

words! {
    /// What happens to an NPC that drops to 0 hit points.
    pub enum NpcDeath {
        /// It makes death saves.
        Saves,
        /// It dies.
        Instant,
        /// It makes death saves only if no damage was left over.
        ExactZero,
    }
}

/// The rules in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Rules {
    /// The preset that the settings started from.
    pub preset: Preset,
    /// What vulnerability does.
    pub vulnerability: Vulnerability,
    /// When reduction applies.
    pub reduction: Reduction,
    /// Dropping to 0 hit points gives a level of Exhaustion.
    pub exhaustion_on_drop: bool,
    /// Exhaustion lowers spell save DCs.
    pub exhaustion_lowers_dc: bool,
    /// A badly failed save against a second fear brings Cowering.
    pub cowering: bool,
    /// Excess damage at or above the hit point maximum kills on the drop.
    pub massive_damage: bool,
    /// What happens to an NPC at 0 hit points.
    pub npc_death: NpcDeath,
}

impl From<Preset> for Rules {
    fn from(preset: Preset) -> Self {
        let house = preset == Preset::House;
        Self {
            preset,
            vulnerability: if house { Vulnerability::HalfAgain } else { Vulnerability::Double },
            reduction: if house { Reduction::Last } else { Reduction::First },
            exhaustion_on_drop: house,
            exhaustion_lowers_dc: house,
            cowering: house,
            massive_damage: !house,
            npc_death: if house { NpcDeath::Saves } else { NpcDeath::Instant },
        }
    }
}
