use enumset::EnumSet;

use super::{
    ActionId, Area, Cost, CreatureId, Encounter, Guard, On, PayloadId, PoolId, Portion, Save, Spell, Stride, Trigger,
};
use crate::{
    dice::Dice,
    rules::{DamageType, Denied, Tests},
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
    /// Whether, as an attack or an area, it strikes those whom its user has swallowed too.
    pub reaches_inside: bool,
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
    /// Whether its teleports can end where its user cannot see.
    pub teleports_unseen: bool,
    /// Whether an ally beside its user can come along on its teleport.
    pub takes_an_ally: bool,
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
            let attacks = self.attacks_allowed_by(step, action.owner);
            let single = attacks.map(|attack| self.sum_over_routine(attack, own) / f32::from(self[attack].times));
            let named = step.options.iter().map(|&option| self.sum_over_routine(option, own));
            named.chain(single).fold(0.0, f32::max) * f32::from(step.times)
        };
        own(id) + action.steps.iter().map(of_step).sum::<f32>()
    }

    /// The actions that one entry of a `use` chooses among: those that it names, then its user's own attacks.
    #[inline]
    pub(crate) fn options_of<'e>(
        &'e self,
        step: &'e Step,
        user: Option<CreatureId>,
    ) -> impl Iterator<Item = ActionId> + use<'e> {
        step.options.iter().copied().chain(self.attacks_allowed_by(step, user))
    }

    #[inline]
    fn attacks_allowed_by<'e>(
        &'e self,
        step: &'e Step,
        user: Option<CreatureId>,
    ) -> impl Iterator<Item = ActionId> + use<'e> {
        let attacks = user.filter(|_| step.any_attack).map_or(&[][..], |user| &self[user].attacks);
        attacks.iter().copied().filter(move |&id| !step.melee_only || self[id].reach.is_some())
    }
}
