//! The rules, a sentence at a time. Every expected value is worked out from the rules, not read from the engine.

mod adjustments;
mod bleed;
mod bout;
mod cases;
mod chains;
mod damage;
mod defaults;
mod drink;
mod dying;
mod ecs;
mod ending;
mod fear;
mod first_aid;
mod generated;
mod hit_points;
mod house_conditions;
mod later_parts;
mod own_systems;
mod properties;
mod settings;
mod splitting;
mod srd_conditions;
mod stages;
mod statistics;
mod true_damage;
mod turns;

use crate::support;
