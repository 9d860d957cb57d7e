//! The vocabulary and pure arithmetic of the rules. Nothing here knows of files or of the ECS.

mod battlefield;
mod condition;
mod creature;
mod d20;
mod damage;
mod damage_modifiers;
mod levels;
mod modifiers;
mod settings;

pub use battlefield::{Cover, Gait, Light, Obscured, Senses, falling_dice};
pub use condition::Condition;
pub use creature::{Ability, Challenge, CreatureType, Kind, Size, Skill, ability_modifier, proficiency_bonus};
pub use d20::{Edge, Tests};
pub(crate) use d20::{chance_to_hit, chance_to_reach};
pub use damage::{Amounts, DamageBonus, DamageRoll, DamageType, PHYSICAL};
pub use damage_modifiers::{DamageGroup, Defenses, Step, TypeSets};
pub use modifiers::{Denied, Feature, Modifiers, SpeedChange};
pub(crate) use settings::each_setting;
pub use settings::{NpcDeath, Preset, Reduction, Rules, SETTINGS, Setting, Vulnerability, percent_of};
