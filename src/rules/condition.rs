use std::sync::LazyLock;

use enum_map::EnumMap;
use enumset::EnumSet;

use super::{Ability, DamageGroup, Defenses, Denied, Feature, Modifiers, Tests};
use crate::text::words;

/// The level of Exhaustion that kills.
pub const FATAL_EXHAUSTION: u8 = 6;
/// The level of Intoxicated at which blackout saves begin.
pub const BLACKOUT_LEVEL: u16 = 6;

words! {
    /// The house conditions and the SRD's.
    pub enum Condition {
        Anchored, Bleeding, Blinded, Charmed, Cowering, Dazed, Deafened, Encumbered, Exhaustion, Frightened, Grappled,
        Incapacitated, Intoxicated, Invisible, Muted, Paralyzed, Petrified, Poisoned, Prone, Restrained, Shocked,
        Stunned, Unconscious,
    }
}

impl Condition {
    /// What the condition always does. What depends on levels, sight, distance or a source is judged at the roll.
    pub fn modifiers(self) -> &'static Modifiers {
        static ALL: LazyLock<EnumMap<Condition, Modifiers>> = LazyLock::new(|| EnumMap::from_fn(Condition::define));
        &ALL[self]
    }

    /// Whether it stops speech, by itself or through Incapacitated. The Cowering can still plead.
    pub fn silences(self) -> bool {
        let Modifiers { denied, conditions, .. } = self.modifiers();
        self != Self::Cowering && (denied.contains(Denied::Speech) || conditions.contains(Self::Incapacitated))
    }

    fn define(self) -> Modifiers {
        use {Ability::*, Condition::*, Feature::*};
        let none = Modifiers::default();
        let defenseless = |features: EnumSet<Feature>| Modifiers {
            conditions: Incapacitated.into(),
            advantage: Tests::ATTACKED,
            features,
            ..Modifiers::default()
        };
        match self {
            Anchored => Modifiers { denied: Denied::Teleport.into(), ..none },
            Cowering => defenseless(HalfSpeed | NoSpeedIncrease),
            Dazed => Modifiers { features: OneThing.into(), ..none },
            Encumbered => {
                Modifiers { speed: -20, disadvantage: [Str, Dex, Con].map(Tests::using).into_iter().collect(), ..none }
            }
            Grappled => Modifiers { features: NoSpeed.into(), ..none },
            Incapacitated => Modifiers {
                denied: Denied::Action | Denied::Bonus | Denied::Reaction | Denied::Speech,
                disadvantage: Tests::INITIATIVE,
                ..none
            },
            Invisible => Modifiers { advantage: Tests::INITIATIVE, ..none },
            Muted => Modifiers { denied: Denied::Speech.into(), ..none },
            Paralyzed => defenseless(NoSpeed | FailsBodySaves | Helpless),
            Petrified => {
                let mut stone = Defenses::default();
                stone.resist.insert(DamageGroup::all());
                let defenses = Some(Box::new(stone));
                Modifiers { defenses, immune: Poisoned.into(), ..defenseless(NoSpeed | FailsBodySaves) }
            }
            Poisoned => Modifiers { disadvantage: Tests::ATTACKS | Tests::CHECKS, ..none },
            Prone => Modifiers { disadvantage: Tests::ATTACKS, ..none },
            Restrained => Modifiers {
                features: NoSpeed.into(),
                advantage: Tests::ATTACKED,
                disadvantage: Tests::ATTACKS | Tests::save(Dex),
                ..none
            },
            Shocked => Modifiers {
                denied: Denied::Reaction.into(),
                disadvantage: Tests::ATTACKS | Tests::using(Str) | Tests::using(Dex),
                ..none
            },
            Stunned => defenseless(FailsBodySaves.into()),
            Unconscious => {
                Modifiers { conditions: Incapacitated | Prone, ..defenseless(NoSpeed | FailsBodySaves | Helpless) }
            }
            Bleeding | Blinded | Charmed | Deafened | Exhaustion | Frightened | Intoxicated => none,
        }
    }
}

/// What levels of Exhaustion and Intoxicated add to a D20 Test.
pub fn level_modifier(exhaustion: u8, intoxicated: u16, test: Tests) -> i32 {
    let drink = 2 * i32::from(intoxicated);
    let spared = test.meets(Tests::DEATH_SAVE) || (intoxicated < 4 && test.meets(Tests::using(Ability::Cha)));
    let courage = if test.meets(Tests::save_against(Condition::Frightened)) { drink } else { 0 };
    courage - 2 * i32::from(exhaustion) - if spared { 0 } else { drink }
}

/// How many drinks within an hour give a level of Intoxicated.
pub fn drinks_per_level(constitution_modifier: i32) -> u32 {
    (2 + (constitution_modifier + 1).div_euclid(2)).max(1) as u32
}
