use enumset::EnumSet;

use super::{Condition, DamageType, Defenses, Senses, Tests, percent_of};
use crate::{dice::Dice, text::words};

words! {
    /// Something that a creature can be stopped from doing.
    pub enum Denied {
        Action,
        Bonus,
        Reaction,
        /// Making opportunity attacks.
        OpportunityAttacks,
        /// Making attack rolls.
        Attacks,
        /// Attacking with its own weapons, as against those that an effect grants.
        Weapons,
        /// Making more than one attack with an action.
        Multiattack,
        Spells,
        /// Taking an action that is magical, though no spell.
        Magic,
        /// Speaking, and so verbal components.
        Speech,
        Teleport,
        /// Regaining hit points.
        Healing,
        /// Gaining temporary hit points.
        TempHp,
        /// Having its hit point maximum lowered.
        Drain,
        /// Gaining anything from a short rest.
        ShortRest,
        /// Gaining anything from a long rest.
        LongRest,
    }
}

words! {
    /// A rule that is either on or off for a creature.
    pub enum Feature {
        /// Speed is halved.
        HalfSpeed,
        /// Speed is doubled.
        DoubleSpeed,
        /// Speed is 0.
        NoSpeed,
        /// Nothing raises Speed.
        NoSpeedIncrease,
        /// Only one of moving, an action and a bonus action on a turn.
        OneThing,
        /// An action or a bonus action on a turn, not both.
        ActionOrBonus,
        /// Fails Strength and Dexterity saves without a roll.
        FailsBodySaves,
        /// A hit from within 5 feet is a critical hit.
        Helpless,
        /// No damage instead of half on a successful Dexterity save, and half on a failed one.
        Evasion,
        /// Attacks against it never have Advantage.
        Elusive,
        /// A critical hit against it is an ordinary hit.
        CriticalProof,
        /// An 18 or a 19 on a death save counts as a 20.
        DefiesDeath,
        /// May give its place in the initiative order to an ally, and take the ally's.
        SwapsInitiative,
        /// Provokes no opportunity attacks.
        Flyby,
        /// Can fly at its Speed.
        Flying,
        /// Stays aloft when Prone, Incapacitated or without Speed.
        Hover,
        /// Its Darkvision pierces magical Darkness too.
        DevilsSight,
        /// Sees the Invisible, and sees when Blinded.
        Blindsight,
        /// Succeeds on saves against magic, and spell attacks miss it.
        MagicProof,
        /// Gets its reaction back at the start of every turn, not only its own.
        Reactive,
        /// Healing that it receives is the most that the dice allow.
        MaximumHealing,
        /// Out of the world: nothing reaches it, and it reaches nothing.
        Banished,
        /// Inside the effect's source: only the two reach each other, and it moves with the source.
        Swallowed,
        /// The effect's source clings to it and moves with it.
        Attached,
        /// Spends each turn running from the effect's source.
        Fleeing,
        /// Has taken the Dodge action.
        Dodging,
        /// Has hidden, so that its enemies do not know where it is.
        Hidden,
        /// Under water.
        Submerged,
        /// Under the ground: nothing reaches it, and it reaches nothing.
        Burrowed,
        /// Fights for the side of the effect's source, while it has hit points.
        Controlled,
        /// Spends each turn's movement on getting next to the effect's source.
        Lured,
        /// Spends each turn's movement on getting away from the effect's source.
        Repelled,
        /// Spends each turn's movement in a random direction.
        Wandering,
        /// Spends its action on one melee attack, against anyone in reach.
        LashingOut,
        /// Spends each turn attacking the nearest creature.
        Berserk,
        /// One size larger.
        Enlarged,
        /// One size smaller.
        Reduced,
        /// Fights with the stat block that an effect's `become` names.
        Transformed,
        /// In another form, it is still of its own type.
        KeepsType,
        /// In another form, it still has its own Intelligence, Wisdom and Charisma saves.
        KeepsMind,
        /// Vanishes when the effect ends.
        Summoned,
        /// The effect's source takes whatever damage it does.
        SharesDamage,
        /// It takes whatever damage the effect's source does.
        BearsDamage,

        /// Within 5 feet of its summoner, it regains whatever a spell of level 1 or more heals that one.
        SharesHealing,
        /// The Bright Light that it sheds is sunlight.
        Sunlit,
        /// Sees the Invisible.
        SeesInvisible,
        /// Can move through any creature's space.
        Permeates,
        /// Drags those that it grapples at no extra cost.
        Hauls,
        /// Difficult terrain costs it nothing extra.
        SureFooted,
        /// Does not move, though it keeps its Speed and so stays aloft.
        Halted,
        /// Sheds no light.
        Unlit,
        /// As a creature's own trait: it carries as much as one a size larger.
        BearsBurdens,
        /// It leaves no body when it dies.
        LeavesNoBody,
        /// Shut in by something that it can see through, so that a teleport of its own ends the effect.
        Enclosed,
        /// Enclosed, it sees nothing outside, and needs a teleport that takes no sight.
        Immured,
        /// Against the effect's source, being Invisible or hidden does nothing for it.
        Tracked,
    }
}

impl Feature {
    /// Those that take a creature off the field for a while.
    pub const ABSENT: EnumSet<Self> = enumset::enum_set!(Self::Banished | Self::Swallowed);
    /// Those that change its side, its stat block or its size.
    pub const SHIFTING: EnumSet<Self> =
        enumset::enum_set!(Self::Controlled | Self::Transformed | Self::Enlarged | Self::Reduced);
    /// Those that take some of its turn out of its hands.
    pub const COMPELLING: EnumSet<Self> = enumset::enum_set!(
        Self::Fleeing | Self::Lured | Self::Repelled | Self::Wandering | Self::LashingOut | Self::Berserk
    );
    /// Those that put it out of the reach of others.
    pub const CUT_OFF: EnumSet<Self> = enumset::enum_set!(Self::Banished | Self::Swallowed | Self::Burrowed);
}

/// What conditions and traits do to Speed, before it is worked out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SpeedChange {
    /// Feet added.
    pub gain: i32,
    /// Feet taken away.
    pub loss: i32,
    /// How many times it is halved.
    pub halvings: u32,
    /// The percentage that is lost besides.
    pub cut: i32,
}

impl SpeedChange {
    /// Counts one more source's flat change and halving.
    pub fn add(&mut self, modifiers: &Modifiers) {
        self.gain += modifiers.speed.max(0);
        self.loss -= modifiers.speed.min(0);
        self.halvings += u32::from(modifiers.features.contains(Feature::HalfSpeed));
        self.cut_by(modifiers.speed_cut);
    }

    /// Takes a percentage of what is left.
    #[inline]
    pub fn cut_by(&mut self, percent: i32) {
        self.cut += percent_of(100 - self.cut, percent);
    }

    /// Flat changes first, then the cut and each halving, and never below 0.
    pub fn apply(self, base: i32, features: EnumSet<Feature>) -> i32 {
        if features.contains(Feature::NoSpeed) {
            return 0;
        }
        let may_rise = !features.contains(Feature::NoSpeedIncrease);
        let flat = (base + if may_rise { self.gain } else { 0 } - self.loss).max(0);
        let doubled = if may_rise && features.contains(Feature::DoubleSpeed) { 2 * flat } else { flat };
        percent_of(doubled, 100 - self.cut) >> self.halvings.min(31)
    }
}

/// Everything that a condition, trait or lasting effect changes about whoever has it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Modifiers {
    /// Conditions that come with it.
    pub conditions: EnumSet<Condition>,
    /// Conditions that it keeps off.
    pub immune: EnumSet<Condition>,
    /// Damage modifiers.
    pub defenses: Option<Box<Defenses>>,
    /// Rolls made with Advantage.
    pub advantage: Tests,
    /// Rolls made with Disadvantage.
    pub disadvantage: Tests,
    /// Numbers and dice added to rolls.
    pub bonuses: Vec<(Tests, Dice)>,
    /// Added to the damage of each hit with an attack.
    pub damage_bonus: Option<Dice>,
    /// The same, of types of its own.
    pub typed_damage_bonus: Vec<(DamageType, Dice)>,
    /// Added to Armor Class.
    pub ac: i32,
    /// The least that its own Armor Class is, before Dexterity; 0 for none.
    pub base_ac: i32,
    /// The least that its whole Armor Class is.
    pub least_ac: i32,
    /// The least that its own Speed is.
    pub base_speed: i32,
    /// The senses and the light that it gives.
    pub senses: Senses,
    /// Added to spell save DCs.
    pub dc: i32,
    /// Added to Speed.
    pub speed: i32,
    /// The percentage of Speed that is lost.
    pub speed_cut: i32,
    /// Added to the hit point maximum.
    pub max_hp: i32,
    /// How many faces below 20 are critical hits too.
    pub wider_critical: u8,
    /// What it forbids.
    pub denied: EnumSet<Denied>,
    /// What it switches on.
    pub features: EnumSet<Feature>,
}

impl Modifiers {
    /// The rolls that it adds a number or dice to.
    pub fn rolls_with_bonus(&self) -> Tests {
        let damage = self.damage_bonuses().next().map(|_| Tests::DAMAGE);
        self.bonuses.iter().map(|(tests, _)| *tests).chain(damage).collect()
    }

    /// All the dice that it adds to a hit.
    pub fn damage_bonuses(&self) -> impl Iterator<Item = &Dice> {
        self.damage_bonus.iter().chain(self.typed_damage_bonus.iter().map(|(_, dice)| dice))
    }

    /// Every roll that it changes.
    pub fn rolls(&self) -> Tests {
        self.advantage | self.disadvantage | self.rolls_with_bonus()
    }
}
