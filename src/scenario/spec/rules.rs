use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Number, OrDefault};
use crate::rules::{NpcDeath, Preset, Reduction, Rules, Vulnerability, each_setting};

macro_rules! define_spec {
    (
        choices { $(#[doc = $choice_help:literal] $choice:ident: $kind:ident = $house:ident, $srd:ident;)* }
        switches { $(#[doc = $switch_help:literal] $switch:ident = $in_house:literal, $in_srd:literal;)* }
        numbers { $(#[doc = $number_help:literal] $number:ident: $least:literal..=$most:literal = $value:literal;)* }
    ) => {
        /// A preset, and any settings that differ from it.
        #[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
        #[serde(default)]
        pub struct RulesSpec {
            /// Default `house`.
            pub preset: Option<Preset>,
            $(#[doc = $choice_help] pub $choice: Option<$kind>,)*
            $(#[doc = $switch_help] pub $switch: Option<bool>,)*
            $(#[doc = $number_help] pub $number: Option<Number<$least, $most>>,)*
        }

        impl RulesSpec {
            /// The preset with these settings laid over it.
            pub fn resolve(&self) -> Rules {
                let preset = Rules::from(self.preset.unwrap_or(Preset::House));
                Rules {
                    preset: preset.preset,
                    $($choice: self.$choice.unwrap_or(preset.$choice),)*
                    $($switch: self.$switch.unwrap_or(preset.$switch),)*
                    $($number: self.$number.or_default_to(preset.$number),)*
                }
            }
        }
    };
}
each_setting!(define_spec);
