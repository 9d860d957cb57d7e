//! What a character is built from: classes, subclasses, species, feats and items.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{ActionSpec, At, Bonus, Count, CreatureSpec, Difficulty, Feet, InflictSpec, Number, Range, RiderSpec};
use crate::{
    dice::Dice,
    rules::{Ability, DamageRoll, DamageType, Gait},
    text::words,
};

/// A class, subclass, species, feat or item, or what one of its levels or options adds.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct PartSpec {
    /// What each level adds, laid over the levels before it. A class and a subclass count the class's levels.
    #[serde(rename = "level")]
    #[schemars(rename = "levels")]
    pub levels: IndexMap<String, PartSpec>,
    /// What each choice in brackets adds, as in `elf (wood)`.
    pub option: IndexMap<String, PartSpec>,
    /// Further choices, which only fill in `{choice}`.
    pub choices: Vec<String>,
    /// The choice that is made when none is given.
    pub choice: Option<String>,
    /// It takes a spell as its choice, for `{spell}`. Without one, it takes the highest of the character's that fits this.
    pub pick: Option<Vec<At<String>>>,
    /// Text for `{braces}` in the rest of it.
    pub words: IndexMap<String, String>,
    /// What a character must have or be to take it, or to multiclass with it: `["level 4", "str 13 or dex 13"]`.
    pub requires: Vec<At<String>>,
    /// A class's Hit Point Die. A class without one gives its own `hp`, `ac` and attacks.
    pub hit_die: Option<Number<2, 100>>,
    /// How a class or subclass gains spell slots.
    pub caster: Option<Caster>,
    /// How many spells a class prepares at each of its levels.
    pub prepares: Vec<Count>,
    /// The ids of the spells that it may learn, or of classes whose spells it may, with spaces between them.
    pub spell_list: Option<String>,
    /// What a class `grants` only to those who start in it.
    pub starts_with: Vec<At<String>>,
    /// The levels at which a class gives a feat. Default: 4, 8, 12, 16 and 19.
    pub feat_levels: Option<Vec<Count>>,
    /// The class of a subclass.
    pub class: Option<String>,
    /// The kind of a feat, such as `origin`, `fighting-style` or `invocation`. Default `general`.
    pub category: Option<String>,
    /// A feat may be taken more than once.
    pub repeatable: bool,
    /// An item takes one of a character's three attunements.
    pub attunement: bool,
    /// The weapon or armor that a magic item is, unless another is chosen.
    pub base: Option<At<String>>,
    /// An item is a weapon.
    pub weapon: Option<WeaponSpec>,
    /// An item is armor or a shield.
    pub armor: Option<ArmorSpec>,
    /// Proficiencies: skills, `con-save`, `martial`, `longbow`, `heavy-armor`, `shield`.
    pub grants: Vec<At<String>>,
    /// How many more a character may have: of each category of feat, `mastery`, `attunement`, `prepared` or `other-spell`.
    pub allows: IndexMap<String, Count>,
    /// Spells that a class always has prepared. In anything but a class, `spells` means the same.
    pub prepared: Vec<String>,
    /// Feats that come with it, unless the character has another of the same category.
    pub options: Vec<String>,
    /// Scores are at least these.
    pub least_abilities: IndexMap<Ability, Number<1, 30>>,
    /// Added to scores, up to 20.
    pub raise_abilities: IndexMap<Ability, Count>,
    /// Additions to the figures on the sheet.
    pub benefit: Vec<BenefitSpec>,
    /// Changes to every weapon of some kind.
    pub weapon_feature: Vec<WeaponFeatureSpec>,
    /// What the character gains. In a class, the keys of a build are the choices of its built-in hero.
    #[serde(rename = "*")]
    #[schemars(flatten)]
    pub creature: CreatureSpec,
}

words! {
    /// How many of a class's levels count toward spell slots.
    pub enum Caster {
        Full,
        Half,
        Third,
        /// A few slots of one level, which a short rest gives back.
        Pact,
    }
}

/// Additions to the figures on a character's sheet.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct BenefitSpec {
    /// How a later level changes it.
    pub name: Option<String>,
    /// Added to Armor Class.
    pub ac: Option<Bonus>,
    /// Another way to work out Armor Class, before a shield and bonuses. The best counts.
    pub base_ac: Option<Difficulty>,
    /// Added to the hit point maximum.
    pub hp: Option<Bonus>,
    /// Feet added to Speed.
    pub speed: Option<Bonus>,
    /// Ways in which it moves at its Speed.
    pub gaits: Vec<Gait>,
    /// Feet added to Darkvision.
    pub darkvision: Option<Feet>,
    /// Added to initiative.
    pub initiative: Option<Bonus>,
    /// Added to every saving throw.
    pub saves: Option<Bonus>,
    /// Added to every skill, and to initiative.
    pub checks: Option<Bonus>,
    /// Added to each skill that it lacks proficiency in.
    pub untrained_skills: Option<Bonus>,
    /// Added to spell attack rolls.
    pub spell_attack: Option<Bonus>,
    /// Added to the spell save DC.
    pub spell_dc: Option<Bonus>,
}

/// A weapon.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct WeaponSpec {
    /// What it is for proficiency and mastery, such as `longsword`. Default: the item's id.
    pub kind: Option<String>,
    /// Its dice and damage type, without the wielder's modifier.
    pub damage: Option<DamageRoll>,
    /// Its dice in two hands.
    pub versatile: Option<Dice>,
    /// Its category and properties: `simple`, `martial`, `ranged-weapon`, `finesse`, `light`, `heavy`, `thrown`,
    /// `returning`, `two-handed`, `versatile`, `loading`.
    pub tags: Vec<String>,
    /// Default 5.
    pub reach: Option<Feet>,
    /// Normal and long range.
    pub range: Option<Range>,
    /// Its mastery property.
    pub mastery: Option<At<String>>,
    /// Added to its attack and damage rolls.
    pub bonus: Option<Bonus>,
    /// Further keys of its attack.
    #[serde(rename = "*")]
    #[schemars(flatten)]
    pub attack: ActionSpec,
}

/// A change to every weapon of some kind that a character has.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct WeaponFeatureSpec {
    /// How a later level changes it.
    pub name: Option<String>,
    /// What a weapon must all be: a tag, a kind, `melee`, `magical`, `both-hands`, `off-hand`, `first` (in `gear`) or
    /// `in-hand` (the first melee weapon). Each entry may use `or` and `not`.
    #[serde(rename = "for")]
    pub labels: Vec<At<String>>,
    /// Added to its attack rolls.
    pub attack_bonus: Option<Bonus>,
    /// Added to its damage.
    pub damage_bonus: Option<Dice>,
    /// An ability that it uses if that is better.
    pub ability: Option<Ability>,
    /// It rolls one die of so many sides if that is better.
    pub least_die: Option<Number<2, 100>>,
    /// Lower faces of its dice count as this.
    pub least_face: Option<Number<1, 100>>,
    /// Its dice that show this or less are rolled again, once.
    pub reroll_up_to: Option<Number<1, 100>>,
    /// The type of its damage.
    pub damage_type: Option<DamageType>,
    /// A guard without which its damage keeps its own type.
    pub damage_type_when: Option<At<String>>,
    /// The character is proficient with it.
    pub proficient: bool,
    /// It is magical.
    pub magical: bool,
    /// In the off hand, it still adds the ability modifier to its damage.
    pub adds_modifier: bool,
    /// Once a turn, an attack with it is followed by one on another creature.
    pub another_target: bool,
    /// Tags that it gains.
    pub tags: Vec<String>,
    /// More that it does.
    #[serde(rename = "rider")]
    pub riders: Vec<RiderSpec>,
}

/// A mastery property. Its formulas may name `ability`, the attack's modifier, and its damage may be `{damage_type}`.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct MasterySpec {
    /// The name shown on a sheet.
    pub name: Option<String>,
    /// In the off hand, the weapon's attack is part of the Attack action.
    pub frees_the_off_hand: bool,
    /// Once a turn, a hit is followed by an attack on another creature, without the ability modifier.
    pub another_target: bool,
    /// What each hit inflicts.
    pub inflict: Vec<InflictSpec>,
    /// More that the weapon does.
    #[serde(rename = "rider")]
    pub riders: Vec<RiderSpec>,
}

words! {
    /// A category of armor.
    pub enum ArmorKind { Light, Medium, Heavy, Shield }
}

/// Armor or a shield.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
pub struct ArmorSpec {
    /// Its category.
    pub kind: ArmorKind,
    /// The base Armor Class before Dexterity, or what a shield adds.
    pub ac: Difficulty,
    /// Added to that.
    pub bonus: Option<Bonus>,
    /// With a lower Strength score, its wearer is 10 feet slower.
    pub strength: Option<Count>,
    /// It gives Disadvantage on Stealth.
    #[serde(default)]
    pub noisy: bool,
    /// Default true.
    pub needs_training: Option<bool>,
}

/// What a character's sheet says that it is. Nothing here changes a fight.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SheetSpec {
    /// Each class, with its level and subclass.
    pub classes: Vec<String>,
    /// Its species.
    pub species: Option<String>,
    /// Its feats and class options.
    pub feats: Vec<String>,
    /// What it carries.
    pub gear: Vec<String>,
    /// The spells that it has chosen, without those that are always prepared.
    pub spells: Vec<String>,
    /// The weapons whose mastery properties it uses.
    pub masteries: Vec<String>,
}
