//! What things are worth, in hit points.
//!
//! The rules [forecast](crate::combat::terms::forecast) what an action would do, and this only puts a price on that.
//! Damage counts one for one, more against those who deal much and have little left. Stopping a creature
//! counts the damage that it would have dealt, and helping one the damage that it will add or be spared.

mod action;
mod burst;
mod change;
mod effect;
mod effect_profile;
mod life;
mod opposition;
mod origin;
mod prospect;
mod target;
mod victim;
pub mod weights;
mod zone;

pub use action::{behind_cover, key_of, value_from_here, value_if};
pub use change::is_worth_countering;
pub use effect::{Exposure, Outlook, value_of_dodging, value_of_ending};
pub use effect_profile::EffectProfile;
pub use life::{blood_to_lose, is_an_extra, peril, worth_of_a_life};
pub use prospect::{Blows, Details, Kind, Prospect};
pub use target::Targets;
pub use victim::{Repute, Victim};
pub use zone::{spoils_its_spells, value_inside};
