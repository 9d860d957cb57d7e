use enumset::EnumSet;

use super::{After, Calling, CreatureId, EffectName, Guard, InflictionId, PayloadId, PoolId, Portion, Step};
use crate::{
    dice::{Average, Dice},
    rules::{Ability, DamageRoll, DamageType, Tests},
};

/// A saving throw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Save {
    /// The ability.
    pub ability: Ability,
    /// Another that the target may use instead.
    pub or: Option<Ability>,
    /// The DC as written.
    pub dc: i32,
    /// The kinds of test that it is.
    pub tests: Tests,
    /// Whether what forces it gives it Advantage.
    pub advantage: bool,
    /// Whether what forces it gives it Disadvantage.
    pub disadvantage: bool,
}

/// What an action or rider does to a target.
#[derive(Clone, Debug, Default)]
pub struct Payload {
    /// The save that avoids it.
    pub save: Option<Save>,
    /// When that save has Advantage.
    pub save_advantage: Option<Guard>,
    /// When it has Disadvantage.
    pub save_disadvantage: Option<Guard>,
    /// Its damage, which may have no parts.
    pub damage: DamageRoll,
    /// The average of each part of the damage.
    pub mean_damage: Vec<(Option<DamageType>, Average)>,
    /// Whether a successful save leaves half of the damage.
    pub half_on_success: bool,
    /// The note that a successful save leaves on the target.
    pub inures: Option<InflictionId>,
    /// The damage types that lower the hit point maximum.
    pub drain: EnumSet<DamageType>,
    /// The least maximum that they leave.
    pub drain_floor: i32,
    /// What the user regains.
    pub leech: Option<Portion>,
    /// Whether dropping from its damage kills.
    pub slay: bool,
    /// Whether that leaves no body.
    pub obliterate: bool,
    /// The sides of the die that picks among its riders with `faces`; 0 if it has none.
    pub table: u16,
    /// Whether its healing stops at half of the hit point maximum.
    pub heals_to_half: bool,
    /// What happens once the damage has landed, in order.
    pub results: Vec<Consequence>,
    /// Further parts.
    pub riders: Vec<Rider>,
}

/// Something besides damage that happens to a target.
#[derive(Clone, Debug)]
pub enum Consequence {
    /// Returns the dead with these hit points, after a Medicine check if there is a DC.
    Revive(Dice, Option<i32>),
    /// Changes the hit point maximum.
    ChangeMaxHp(Dice),
    /// Takes hit points away without dealing damage.
    LoseHp(Dice),
    /// Heals.
    Heal(Dice),
    /// Heals out of one of the user's pools.
    HealFrom(PoolId),
    /// Offers temporary hit points, which replace the old if the flag is set.
    TempHp(Dice, bool),
    /// Ends a condition or effect.
    Cure(EffectName),
    /// Breaks Concentration.
    Distract,
    /// Ends spells.
    Dispel(crate::scenario::spec::DispelSpec),
    /// Begins a lasting effect.
    Inflict(InflictionId),
    /// Moves the target so many squares away from the user; toward it if negative.
    Shove(i32),
    /// Teleports the target up to so many squares.
    Teleport(i32),
    /// Takes Strength, and adds a stack of this effect for each point of modifier that is lost.
    SapStrength(Dice, InflictionId),
    /// Gives back lost Strength and maximum hit points.
    Renew,
    /// Makes the target run from the user as a reaction.
    Rout,
    /// Takes the target out of the fight.
    Expel,
    /// Strikes another within so many squares of the target, so many times a turn at most.
    Leap(i32, u16),
    /// Delivers this to the target and to everyone within so many squares of it.
    Burst(i32, PayloadId),
    /// Brings creatures into the fight.
    Summon(Summons),
    /// Kills.
    Kill,
    /// Brings to 0 hit points.
    Drop,
    /// Stabilizes.
    Stabilize,
    /// Gives the user back some of a pool, or below 0 takes it.
    Restore(PoolId, i16),
    /// Gives the user back slots of so many levels in all. Each pool comes with its level, highest first.
    RecoverSlots(u16, Vec<(PoolId, u16)>),
    /// The user takes one of these actions.
    FollowUp(Step),
}

/// Some creatures of one kind that an action brings in.
#[derive(Clone, Debug)]
pub struct Summons {
    /// What they are.
    pub creature: CreatureId,
    /// How many come.
    pub count: u16,
    /// The most that one summoner has at a time.
    pub most: u16,
    /// The effect that each has from its summoner, and vanishes with.
    pub bond: InflictionId,
    /// The other effects that each comes with.
    pub effects: Vec<InflictionId>,
    /// How they come.
    pub calling: Calling,
    /// The body that each takes.
    pub corpse: Option<crate::scenario::Corpse>,
}

/// A further part of a payload.
#[derive(Clone, Debug)]
pub struct Rider {
    /// What must hold.
    pub when: Option<Guard>,
    /// The result of the roll that it follows.
    pub after: After,
    /// Whether it applies only once in a turn.
    pub once: bool,
    /// The faces of its payload's die that pick it, if it is an entry of a table.
    pub faces: Option<u16>,
    /// Whether it turns on the user.
    pub on_user: bool,
    /// Whether its damage replaces its parent's.
    pub instead: bool,
    /// Whether its damage is part of its parent's hit rather than a hit of its own.
    pub joins: bool,
    /// What it does.
    pub payload: PayloadId,
}

impl Save {
    /// A save that no action forces.
    pub fn plain(ability: Ability, dc: i32, against: Tests) -> Self {
        Self { ability, or: None, dc, tests: Tests::save(ability) | against, advantage: false, disadvantage: false }
    }
}

impl Summons {
    /// Whether the new creatures split off their summoner.
    pub fn splits(&self) -> bool {
        self.calling == Calling::Split
    }
}

impl Payload {
    /// Whether anything hangs on the damage that it deals.
    pub fn follows_damage(&self) -> bool {
        self.slay || self.leech.is_some() || !self.drain.is_empty()
    }

    /// What it delivers around its target, if it is a burst.
    #[inline]
    pub fn burst(&self) -> Option<PayloadId> {
        if let [Consequence::Burst(_, each)] = self.results[..] { Some(each) } else { None }
    }

    /// Its average damage before any modifier.
    pub fn mean_total(&self) -> f32 {
        self.mean_damage.iter().map(|(_, average)| average.mean.max(0.0)).sum()
    }
}
