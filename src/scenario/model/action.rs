use enumset::EnumSet;

use super::{
    ActionId, Affects, After, Cost, CreatureId, EffectName, Encounter, Guard, InflictionId, On, PayloadId, PoolId,
    Portion, Spell, Stride, Terrain, Trigger, TurnEdge,
};
use crate::{
    dice::{Average, Dice},
    rules::{Ability, DamageRoll, DamageType, Denied, Obscured, Tests},
};

/// An action's name or one of its tags.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub struct Tag(pub u32);

/// Something that a creature does.
#[derive(Clone, Debug)]
pub struct Action {
    /// Its name, as written.
    pub name: String,
    /// Its name as a tag, then its other tags.
    pub tags: Vec<Tag>,
    /// The creature whose pools it draws on.
    pub owner: Option<CreatureId>,
    /// Whether an effect grants it, so that the effect's source pays for it.
    pub granted: bool,
    /// The part of a turn that it takes.
    pub cost: Cost,
    /// What must not be denied to its user.
    pub needs: EnumSet<Denied>,
    /// What sets it off.
    pub trigger: Option<Trigger>,
    /// The percentage of triggers that do.
    pub chance: Option<u16>,
    /// Whether its trigger fires even while its user is Incapacitated.
    pub passive: bool,
    /// Whether its trigger fires without its user having a say.
    pub forced: bool,
    /// Whether a replay passes over it and the effects that it inflicts.
    pub quiet: bool,
    /// The actions that it stops when its user is their target.
    pub blocks: Vec<Tag>,
    /// What must hold for it to be used on a target.
    pub when: Option<Guard>,
    /// Whether that is judged only as its trigger fires, and not again for each target.
    pub is_judged_once: bool,
    /// What it takes from which pools.
    pub prices: Vec<(PoolId, u16)>,
    /// The slot pools that can pay for it, lowest first. Empty if it takes no slot.
    pub slots: Vec<PoolId>,
    /// Whether it can be used only once in any one turn.
    pub once_a_turn: bool,
    /// Whether it uses up a charge of the effect that grants it.
    pub consume: bool,
    /// The actions that it is made of.
    pub steps: Vec<Step>,
    /// How many times its own part happens.
    pub times: u16,
    /// The pool that says how many in its place.
    pub times_from: Option<PoolId>,
    /// Whether the spell stays where this strikes, and must be moved from there.
    pub is_leashed: bool,
    /// The spell that it is, or whose effect grants it.
    pub begun_by: Option<crate::scenario::EffectName>,
    /// The zones that its area ends.
    pub disperses: Vec<Tag>,
    /// Whom it is aimed at.
    pub on: On,
    /// How many different creatures it reaches at once.
    pub targets: u16,
    /// How many squares from the first the others may be.
    pub spread: Option<i32>,
    /// Whether those others need be neither in range nor in sight.
    pub arcs: bool,
    /// Its attack roll.
    pub attack: Option<Attack>,
    /// How many squares it reaches in melee, if it works in melee.
    pub reach: Option<i32>,
    /// Its normal and long range in squares, if it works at range.
    pub range: Option<(i32, i32)>,
    /// The pool that each use at range takes one from.
    pub supply: Option<PoolId>,
    /// Whether only Total Cover is of use against it.
    pub ignores_cover: bool,
    /// Whether its user must see the target.
    pub sight: bool,
    /// Its area.
    pub area: Option<Area>,
    /// What it does to a target, if anything.
    pub payload: Option<PayloadId>,
    /// The results that it has on its user before the rest.
    pub first: Option<PayloadId>,
    /// Movement that it gives.
    pub stride: Option<Stride>,
    /// How many squares it teleports its user.
    pub teleport: Option<i32>,
    /// Whether its user then provokes no opportunity attacks.
    pub disengage: bool,
    /// Whether its user takes the Dodge action.
    pub dodge: bool,
    /// Whether its user takes the Hide action.
    pub hide: bool,
    /// How it changes the event that sets it off.
    pub interrupt: Option<Interrupt>,
    /// Which failed rolls that answers.
    pub retry: Retry,
    /// Its level, if it is a spell.
    pub spell: Option<u8>,
    /// The spell that it is, or is a later part of. Its DCs are then spell save DCs.
    pub casting: Option<Spell>,

    /// Whether it is magic.
    pub magical: bool,
    /// Whether it takes Concentration.
    pub concentration: bool,
}

/// One entry of an action's `use`.
#[derive(Clone, Debug)]
pub struct Step {
    /// How many times.
    pub times: u16,
    /// The actions to choose among, each time.
    pub options: Vec<ActionId>,
    /// Whether the user's own weapon attacks are options too.
    pub any_attack: bool,
    /// Whether only those that work in melee are.
    pub melee_only: bool,
}

/// An attack roll.
#[derive(Clone, Debug, PartialEq)]
pub struct Attack {
    /// The bonus.
    pub bonus: i32,
    /// The kinds of test that it is.
    pub tests: Tests,
    /// Whether it is made with a Melee weapon, even a thrown one.
    pub melee_weapon: bool,
    /// When it has Advantage.
    pub advantage: Option<Guard>,
    /// When it has Disadvantage.
    pub disadvantage: Option<Guard>,
    /// Whether a miss deals half damage.
    pub half_on_miss: bool,
}

/// An area of effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// Its shape.
    pub shape: Shape,
    /// Its radius, length or side in squares.
    pub size: i32,
    /// Whom it catches.
    pub affects: Affects,
    /// The most creatures that it strikes.
    pub most: u16,
    /// How many allies it leaves out.
    pub spare: u16,
    /// Whether it lies on the ground, and so misses those in the air.
    pub is_flat: bool,
    /// What it is like, if it stays.
    pub zone: Option<Lasting>,
}

/// An area that stays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lasting {
    /// For how many rounds.
    pub rounds: u16,
    /// When it strikes a creature that stays in it.
    pub at: Option<TurnEdge>,
    /// Whether it strikes those who are there as it is made.
    pub at_first: bool,
    /// Whether it strikes a creature that enters it, or that it moves onto.
    pub on_entry: bool,
    /// The size of the part at its middle that does, if not all of it.
    pub core: Option<u16>,
    /// Whether it strikes for each step in it, rather than once a turn.
    pub each_step: bool,
    /// Whether only its first strike allows a save.
    pub save_once: bool,
    /// How many later strikes it ends after.
    pub strikes: Option<u16>,
    /// The squares that it moves away from its user each round.
    pub drift: i32,
    /// What it makes of the ground.
    pub terrain: Terrain,
    /// Its fog.
    pub obscured: Option<Obscured>,
    /// Whether it is magical Darkness.
    pub darkness: bool,
    /// The effect that a creature has while it is inside.
    pub inside: Option<InflictionId>,
}

impl Lasting {
    /// Whether eyes cannot see through it, given whether they pierce magical Darkness.
    #[inline]
    pub fn blocks_sight(&self, pierces_darkness: bool) -> bool {
        self.obscured == Some(Obscured::Heavily) || (self.darkness && !pierces_darkness)
    }
}

/// The shape of an area.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the shapes name themselves")]
pub enum Shape {
    Sphere,
    Cone,
    Line {
        width: i32,
    },
    Cube,
    Emanation,
    /// Its size is how far it runs to either side of its middle.
    Wall,
}

impl Area {
    /// Whether it is put down somewhere, rather than spreading from its user.
    pub fn is_placed(&self) -> bool {
        matches!(self.shape, Shape::Sphere | Shape::Cube | Shape::Wall)
    }

    /// How many creatures it catches when there are no positions.
    pub fn gridless_catch(&self) -> usize {
        let squares_for_each = match self.shape {
            Shape::Sphere | Shape::Cube | Shape::Emanation => 1,
            Shape::Cone => 2,
            Shape::Wall => 3,
            Shape::Line { .. } => 6,
        };
        (self.size as usize).div_ceil(squares_for_each).clamp(1, self.most.into())
    }
}

/// How a triggered action changes the event that set it off.
#[derive(Clone, Debug)]
pub enum Interrupt {
    /// Raises the AC against an attack.
    Parry(Dice),
    /// Makes an attack miss.
    Deflect,
    /// Adds to a failed roll, after rolling the d20 again if `reroll`.
    Boost {
        /// What is added.
        dice: Dice,
        /// Whether the d20 is rolled again.
        reroll: bool,
    },
    /// Turns a miss into a hit, or a failed save into a success.
    Succeed,
    /// Makes the d20 of a failed roll count as this face.
    TreatAs(u16),
    /// Lessens damage.
    Absorb(Portion),
    /// Gives Resistance to the damage at hand until the turn ends.
    Resist,
    /// Gives Vulnerability to these types of the damage at hand.
    Expose(EnumSet<DamageType>),
    /// Sends a blow elsewhere, unless the attacker makes this save.
    Divert(crate::scenario::Diversion, Option<Save>),
    /// Keeps its user from dropping.
    Endure(crate::scenario::spec::EndureSpec),
    /// Stops a spell whose caster fails this save, or any spell.
    Counter(Option<Save>),
}

/// Which failed rolls an [`Interrupt`] answers, and at what price.
#[derive(Clone, Copy, Debug)]
pub struct Retry {
    /// The kinds of roll.
    pub rolls: Tests,
    /// The highest face of the d20.
    pub up_to: u16,
    /// It costs nothing if the roll still fails.
    pub refund: bool,
    /// A d20 that is rolled again has Advantage.
    pub favored: bool,
}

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
#[derive(Clone, Copy, Debug)]
pub struct Summons {
    /// What they are.
    pub creature: CreatureId,
    /// How many come.
    pub count: u16,
    /// The most that one summoner has at a time.
    pub most: u16,
    /// The effect that each has from its summoner, and vanishes with.
    pub bond: InflictionId,
    /// Whether they are parts of their summoner.
    pub splits: bool,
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

impl Action {
    /// Whether it moves or hides its user, and does nothing else.
    pub fn moves(&self) -> bool {
        self.only_moves() && (self.moves_its_user() || self.disengage || self.hide)
    }

    /// Whether it gives its user movement, or teleports it.
    pub fn moves_its_user(&self) -> bool {
        self.stride.is_some() || self.teleport.is_some()
    }

    /// Whether it does nothing, unless perhaps move its user.
    pub fn only_moves(&self) -> bool {
        self.payload.is_none() && self.steps.is_empty() && !self.dodge && self.interrupt.is_none()
    }

    /// The most squares away that it can be aimed.
    #[inline]
    pub fn farthest(&self) -> i32 {
        self.reach.unwrap_or(0).max(self.range.map_or(0, |(_, long)| long))
    }

    /// Whether it draws on something that can run out.
    pub fn is_limited(&self) -> bool {
        !self.prices.is_empty() || !self.slots.is_empty()
    }
}

impl Save {
    /// A save that no action forces.
    pub fn plain(ability: Ability, dc: i32, against: Tests) -> Self {
        Self { ability, or: None, dc, tests: Tests::save(ability) | against, advantage: false, disadvantage: false }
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

impl Encounter {
    /// The average damage of an action if everything lands, counting only the parts that `counts` accepts.
    pub fn routine_damage(&self, id: ActionId, counts: &impl Fn(&Action) -> bool) -> f32 {
        self.sum_over_routine(id, &|id| {
            let action = &self[id];
            let payload = action.payload.filter(|_| action.on == On::Enemy && counts(action));
            payload.map_or(0.0, |id| self[id].mean_total()) * f32::from(action.times)
        })
    }

    /// The sum of an action's `own` part and of those of the actions that it uses, taking the most wherever there is a choice.
    pub fn sum_over_routine(&self, id: ActionId, own: &impl Fn(ActionId) -> f32) -> f32 {
        let action = &self[id];
        let of_step = |step: &Step| {
            let attacks = action.owner.filter(|_| step.any_attack).into_iter().flat_map(|owner| &self[owner].attacks);
            let single = attacks.map(|&attack| self.sum_over_routine(attack, own) / f32::from(self[attack].times));
            let named = step.options.iter().map(|&option| self.sum_over_routine(option, own));
            named.chain(single).fold(0.0, f32::max) * f32::from(step.times)
        };
        own(id) + action.steps.iter().map(of_step).sum::<f32>()
    }
}
