//! Every choice, switch and number of the house rules.

use std::ops::RangeInclusive;

use enumset::EnumSet;
use serde::Serialize;

use super::{Condition, DamageType};
use crate::text::words;

words! {
    /// A starting point for every rule setting.
    pub enum Preset { House, Srd }
}

words! {
    /// What vulnerability does.
    pub enum Vulnerability {
        /// More by `vulnerability_bonus`; cancels against resistance.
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

/// Hands `$then!` every setting: its help, its key, and its value under `house` and then `srd`. A number has its
/// limits instead, and one value for both.
macro_rules! each_setting {
    ($then:ident) => {
        $then! {
            choices {
                /// What vulnerability does: `half-again`, which cancels against resistance, or `double`.
                vulnerability: Vulnerability = HalfAgain, Double;
                /// Whether reduction comes `last`, after resistance and vulnerability, or `first`.
                reduction: Reduction = Last, First;
                /// What NPCs do at 0 hit points: `saves`, `instant` death, or saves at `exact-zero`.
                npc_death: NpcDeath = Saves, Instant;
            }
            switches {
                /// Excess damage at or above the hit point maximum kills on the drop.
                massive_damage = false, true;
                /// Damage reduction applies at all.
                damage_reduction = true, true;
                /// True damage cannot be modified. Without this it is Force damage.
                true_damage = true, true;
                /// A drop to True damage brings Disadvantage on death saves and on checks to help.
                true_damage_hinders = true, true;
                /// Bleed damage gives stacks and the Bleeding condition.
                bleeding = true, true;
                /// Objects, constructs, undead, elementals, oozes and plants are immune to Bleed.
                bloodless = true, true;
                /// Resistance and reduction to physical damage cover Bleed.
                bleed_is_physical = true, true;
                /// Magical healing ends Bleeding.
                healing_ends_bleeding = true, true;
                /// A Healer's Kit ends Bleeding without a check.
                kit_ends_bleeding = true, true;
                /// Dropping to 0 hit points gives Exhaustion.
                exhaustion_on_drop = true, false;
                /// Exhaustion lowers spell save DCs.
                exhaustion_lowers_dc = true, false;
                /// A badly failed save against a second fear brings Cowering.
                cowering = true, false;
                /// Creatures can be Intoxicated.
                intoxicated = true, true;
                /// The very Intoxicated save each turn against blacking out.
                blackout = true, true;
                /// Creatures can be Anchored.
                anchored = true, true;
                /// Creatures can be Dazed.
                dazed = true, true;
                /// Creatures can be Encumbered.
                encumbered = true, true;
                /// Creatures can be Muted.
                muted = true, true;
                /// Creatures can be Shocked.
                shocked = true, true;
            }
            numbers {
                /// The percentage of its maximum at or below which a creature is Bloodied.
                bloodied_at: 0..=100 = 50;
                /// The percentage of damage that resistance takes away.
                resistance_cut: 0..=100 = 50;
                /// The percentage of damage that `half-again` vulnerability adds.
                vulnerability_bonus: 0..=1_000 = 50;
                /// The percentage of Bleed damage taken that becomes stacks.
                bleed_stack_rate: 0..=1_000 = 100;
                /// The stacks that fade after each tick.
                bleed_decay: 0..=1_000 = 1;
                /// The DC to patch up the Bleeding, before the stacks are added.
                patch_dc: 0..=100 = 5;
                /// The levels of Exhaustion that a drop gives.
                exhaustion_per_drop: 0..=100 = 1;
                /// What each level of Exhaustion takes off D20 Tests.
                exhaustion_penalty: 0..=100 = 2;
                /// The feet of Speed that each level takes.
                exhaustion_speed: 0..=1_000 = 5;
                /// What each level takes off spell save DCs.
                exhaustion_dc_penalty: 0..=100 = 1;
                /// The level of Exhaustion that kills.
                exhaustion_death: 1..=100 = 6;
                /// The levels that a long rest removes.
                exhaustion_recovery: 0..=100 = 1;
                /// How badly a save against a second fear must fail to bring Cowering.
                cowering_margin: 1..=100 = 5;
                /// The DC of the save that ends Cowering.
                cowering_dc: 0..=100 = 15;
                /// The percentage of Speed that Cowering takes.
                cowering_speed_cut: 0..=100 = 50;
                /// The feet of Speed that Encumbered takes.
                encumbered_speed: 0..=1_000 = 20;
                /// The drinks that give a level of Intoxicated, before Constitution.
                drinks_per_level: 1..=100 = 2;
                /// The percentage of the Constitution modifier, rounded up, that is added to those.
                drinks_constitution: 0..=1_000 = 50;
                /// The hours without a drink after which unspent drinks lapse.
                drink_hours: 1..=1_000 = 1;
                /// The hours without a drink that it takes to sober up once.
                sobering_hours: 1..=1_000 = 1;
                /// The levels lost each time.
                sobering_levels: 0..=100 = 1;
                /// What each level of Intoxicated takes off D20 Tests.
                intoxicated_penalty: 0..=100 = 2;
                /// What each level adds to saves against Frightened.
                intoxicated_courage: 0..=100 = 2;
                /// The level from which the penalty covers Charisma.
                intoxicated_charisma_level: 1..=100 = 4;
                /// The level from which Speed is cut.
                intoxicated_speed_level: 1..=100 = 5;
                /// The percentage of Speed that is then lost.
                intoxicated_speed_cut: 0..=100 = 50;
                /// The level at which blackout saves begin.
                blackout_level: 1..=100 = 6;
                /// The DC of the blackout save.
                blackout_dc: 0..=100 = 10;
                /// The levels that vomiting removes.
                vomit_levels: 0..=100 = 1;
            }
        }
    };
}
pub(crate) use each_setting;

/// What there is to know about a setting, besides its value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    /// Its key under `[rules]`.
    pub key: &'static str,
    /// What it means, in a sentence.
    pub meaning: &'static str,
    /// The values that it may have, if it is a number.
    pub limits: Option<RangeInclusive<i32>>,
    /// The words that it may be, if it is a choice.
    pub words: &'static [&'static str],
}

impl Setting {
    const fn new(key: &'static str, help: &'static str) -> Self {
        Self { key, meaning: help.trim_ascii(), limits: None, words: &[] }
    }
}

macro_rules! define_rules {
    (
        choices { $(#[doc = $choice_help:literal] $choice:ident: $kind:ident = $house:ident, $srd:ident;)* }
        switches { $(#[doc = $switch_help:literal] $switch:ident = $in_house:literal, $in_srd:literal;)* }
        numbers { $(#[doc = $number_help:literal] $number:ident: $least:literal..=$most:literal = $value:literal;)* }
    ) => {
        /// The rules in force.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
        pub struct Rules {
            /// The preset that the settings started from.
            pub preset: Preset,
            $(#[doc = $choice_help] pub $choice: $kind,)*
            $(#[doc = $switch_help] pub $switch: bool,)*
            $(#[doc = $number_help] pub $number: i32,)*
        }

        impl From<Preset> for Rules {
            fn from(preset: Preset) -> Self {
                let numbers = Self { preset, $($choice: $kind::$house,)* $($switch: $in_house,)* $($number: $value,)* };
                match preset {
                    Preset::House => numbers,
                    Preset::Srd => Self { $($choice: $kind::$srd,)* $($switch: $in_srd,)* ..numbers },
                }
            }
        }

        /// Every setting but the preset.
        pub const SETTINGS: &[Setting] = &[
            $(Setting {
                words: <$kind as strum::VariantNames>::VARIANTS,
                ..Setting::new(stringify!($choice), $choice_help)
            },)*
            $(Setting::new(stringify!($switch), $switch_help),)*
            $(Setting { limits: Some($least..=$most), ..Setting::new(stringify!($number), $number_help) },)*
        ];
    };
}
each_setting!(define_rules);

impl Rules {
    /// The conditions that nobody can have, because their rules are switched off.
    pub fn conditions_off(&self) -> EnumSet<Condition> {
        let switches = [
            (Condition::Anchored, self.anchored),
            (Condition::Bleeding, self.bleeding),
            (Condition::Dazed, self.dazed),
            (Condition::Encumbered, self.encumbered),
            (Condition::Intoxicated, self.intoxicated),
            (Condition::Muted, self.muted),
            (Condition::Shocked, self.shocked),
        ];
        switches.into_iter().filter(|(_, is_on)| !is_on).map(|(condition, _)| condition).collect()
    }

    /// The type that damage written as `kind` is dealt as.
    pub fn dealt_as(&self, kind: DamageType) -> DamageType {
        if kind == DamageType::True && !self.true_damage { DamageType::Force } else { kind }
    }
}

/// So many hundredths of an amount that is not negative, rounded down.
#[inline]
pub fn percent_of(amount: i32, percent: i32) -> i32 {
    (i64::from(amount) * i64::from(percent) / 100).min(i32::MAX.into()) as i32
}
