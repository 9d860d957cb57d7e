use enumset::EnumSet;

use super::{Ability, DamageGroup, Defenses, Denied, Feature, Modifiers, Rules, Tests};
use crate::text::words;

words! {
    /// The house conditions and the SRD's.
    pub enum Condition {
        Anchored, Bleeding, Blinded, Charmed, Cowering, Dazed, Deafened, Encumbered, Exhaustion, Frightened, Grappled,
        Incapacitated, Intoxicated, Invisible, Muted, Paralyzed, Petrified, Poisoned, Prone, Restrained, Shocked,
        Stunned, Unconscious,
    }
}

impl Condition {
    /// What the condition always does under these rules, unless a scenario adjusts it. What depends on levels, sight,
    /// distance or a source is judged at the roll.
    pub fn modifiers(self, rules: &Rules) -> Modifiers {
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
            Cowering => Modifiers { speed_cut: rules.cowering_speed_cut, ..defenseless(NoSpeedIncrease.into()) },
            Dazed => Modifiers { features: OneThing.into(), ..none },
            Encumbered => Modifiers {
                speed: -rules.encumbered_speed,
                disadvantage: [Str, Dex, Con].map(Tests::using).into_iter().collect(),
                ..none
            },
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
