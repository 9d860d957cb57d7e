use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{AreaSpec, At, Bonus, Count, Difficulty, Feet, Number, PayloadSpec, Portion, Range, Stride, ZoneSpec};
use crate::{
    dice::Dice,
    rules::{Ability, DamageGroup, Tests},
    text::words,
};

words! {
    /// The part of a turn that an action takes.
    pub enum Cost {
        Action,
        Bonus,
        /// An action beyond the usual one, such as Action Surge; once a turn.
        Extra,
        Reaction,
        /// Taken after another creature's turn.
        Legendary,
        /// One a round, on initiative 20, losing ties.
        Lair,
        /// Nothing: once on its own turn, or whenever its trigger fires.
        Free,
        /// Only through another action's `use`.
        Part,
    }
}

words! {
    /// Whom an action is aimed at.
    pub enum On {
        Enemy,
        /// A creature of the user's side, the user included.
        Ally,
        #[serde(rename = "self")]
        #[strum(serialize = "self")]
        User,
    }
}

words! {
    /// When uses come back.
    pub enum Per {
        /// After a long rest.
        #[serde(alias = "long-rest")]
        Day,
        /// After any rest.
        ShortRest,
        /// At the start of each fight.
        Fight,
        /// At the start of the creature's turn.
        Round,
        /// At the start of anyone's turn.
        Turn,
    }
}

words! {
    /// What sets off an action that is not chosen on a turn.
    pub enum Trigger {
        /// Initiative has been rolled.
        FightStart,
        /// Its own turn starts.
        TurnStart,
        /// Its own turn ends.
        TurnEnd,
        /// The turn starts of whoever inflicted the effect that grants this action.
        SourceTurnStart,
        /// The turn ends of whoever inflicted the effect that grants this action.
        SourceTurnEnd,
        /// Another creature starts its turn within range.
        OtherTurnStart,
        /// Another creature ends its turn within range.
        OtherTurnEnd,
        /// Its attack hits. Damage joins the hit.
        Hit,
        /// Its attack misses.
        Miss,
        /// It is about to be the target of an attack, or of a spell that deals damage and has no area.
        Targeted,
        /// It casts a spell.
        OwnSpell,
        /// An attack hits it.
        Attacked,
        /// An attack hits another creature of its side within range.
        AllyAttacked,
        /// An attack misses it.
        Missed,
        /// An enemy ends a move within its reach, having begun outside.
        Approached,
        /// It takes damage.
        Damaged,
        /// Damage reaches it, even if it takes none.
        Subjected,
        /// It fails a saving throw.
        FailedSave,
        /// Another creature of its side within range fails a saving throw.
        AllyFailedSave,
        /// It fails an ability check.
        FailedCheck,
        /// An enemy within range casts a spell.
        EnemySpell,
        /// It brings an enemy to 0 hit points.
        Kill,
        /// An enemy within range drops to 0 hit points, by anyone's hand.
        EnemyDrop,
        /// The effect that grants this action ends.
        EffectEnd,
        /// Damage is about to bring it to 0 hit points.
        Drop,
        /// It dies.
        Death,
        /// It finishes a short rest.
        ShortRest,
    }
}

words! {
    /// What is left of the damage after a successful save or a miss.
    pub enum Lessened { None, Half }
}

words! {
    /// Whom an area catches.
    pub enum Affects { All, Enemies, Allies }
}

words! {
    /// The result of the roll that a rider follows.
    pub enum After {
        /// A hit, a failed save, or no roll at all.
        Landed,
        /// A miss or a successful save.
        Avoided,
        Either,
    }
}

/// Something that a creature does.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ActionSpec {
    /// How `extends`, `use`, guards and `--set` refer to it.
    pub name: Option<String>,
    /// Drops the inherited action of this name.
    pub remove: bool,
    /// A spell to start from; keys here override the spell's.
    pub cast: Option<String>,
    /// The spell's level; beside `cast`, the level that it is cast at.
    pub level: Option<Number<0, 9>>,
    /// Keys that override the spell's when it is cast at the `level` of the entry, or above.
    pub upcast: Vec<ActionSpec>,
    /// Ways of casting it. Each is an action of its own, with these keys laid over the rest.
    pub modes: Vec<ActionSpec>,
    /// What the spell's formulas take in place of the caster's own figures.
    pub casting: Option<CastingSpec>,
    /// Spends a spell slot.
    pub slot: bool,
    /// Default `action`, or `free` with a trigger.
    pub cost: Option<Cost>,
    /// Legendary action uses that it takes. Default 1.
    pub legendary_cost: Option<Number<1, 100>>,
    /// What sets it off.
    pub trigger: Option<Trigger>,
    /// The percentage of triggers that do set it off.
    pub chance: Option<Number<0, 100>>,
    /// Its trigger fires even while its user is Incapacitated.
    pub passive: bool,
    /// Its trigger fires whether its user wants it to or not.
    pub forced: bool,
    /// It only keeps track of something, so a replay tells neither of it nor of the effects that it inflicts.
    pub quiet: bool,
    /// A guard that must hold for it to be used on a target.
    pub when: Option<At<String>>,
    /// How often it can be used before a refill.
    pub uses: Option<Count>,
    /// When `uses` refill. Default `day`.
    pub per: Option<Per>,
    /// Once used, it comes back at the start of a turn on a d6 roll of this or more.
    pub recharge: Option<Number<1, 6>>,
    /// How much it takes from each of the creature's `pools`.
    pub spend: IndexMap<String, At<Count>>,
    /// Uses up a charge of the effect that grants it.
    pub consume: bool,
    /// Other actions that it is made of, in order: `["2 claw", "bite or tail"]`.
    #[serde(rename = "use")]
    pub steps: Vec<At<String>>,
    /// How many times it happens, each with a fresh choice of target.
    pub times: Option<Number<1, 100>>,
    /// It happens once for each that is left in this pool; `times` is then only the usual number.
    pub times_from: Option<At<String>>,
    /// Default `enemy`.
    pub on: Option<On>,
    /// How many different creatures it reaches at once.
    pub targets: Option<Number<1, 100>>,
    /// With `targets`: the others are within so many feet of the first.
    pub spread: Option<Feet>,
    /// With `spread`: the others need be neither in range nor in sight.
    pub arcs: bool,
    /// The attack bonus.
    pub attack: Option<Bonus>,
    /// The attack's ability. Default: what its formula or weapon implies, or the casting ability for a spell.
    pub ability: Option<Ability>,
    /// A guard under which the attack has Advantage.
    pub advantage: Option<At<String>>,
    /// A guard under which the attack has Disadvantage.
    pub disadvantage: Option<At<String>>,
    /// What is left of the damage after a miss. Default `none`.
    pub on_miss: Option<Lessened>,
    /// Default 5, unless there is a range.
    pub reach: Option<Feet>,
    /// Feet, or normal and long: `[80, 320]`.
    pub range: Option<Range>,
    /// How many it has to throw or shoot in a fight. Each use at range takes one. Default: no limit.
    pub supply: Option<Count>,
    /// Half and Three-Quarters Cover do nothing against it.
    pub ignores_cover: bool,
    /// As an attack or an area, it strikes those whom its user has swallowed too.
    pub reaches_inside: bool,
    /// The user must see the target.
    pub sight: bool,
    /// Catches everyone in a shape.
    pub area: Option<At<AreaSpec>>,
    /// Whom the area catches. Default `all`, or `allies` with `on = "ally"`.
    pub affects: Option<Affects>,
    /// The area leaves out up to so many allies, though never its user.
    pub spare: Option<Count>,
    /// The area stays, and strikes again at whoever is in it.
    pub zone: Option<ZoneSpec>,
    /// A spell that moves about: for each round, so many feet from where it last struck.
    pub leash: Option<Feet>,
    /// Its area ends the zones of these names or tags whose middle it covers.
    pub disperses: Vec<String>,
    /// What it does to a target.
    #[serde(rename = "*")]
    #[schemars(flatten)]
    pub payload: PayloadSpec,
    /// What it does to its user before the rest, whomever it reaches: no damage, save or riders.
    pub first: Option<At<PayloadSpec>>,
    /// Movement that it gives; `full` is a Dash.
    #[serde(rename = "move")]
    pub stride: Option<Stride>,
    /// Feet that it teleports its user.
    pub teleport: Option<Feet>,
    /// Its teleports can end where its user cannot see, even beyond a wall.
    pub teleports_unseen: bool,
    /// Its `teleport` takes along an ally within 5 feet who is Grappled or Restrained, or fights in the same rank.
    pub takes_an_ally: bool,
    /// Its user provokes no opportunity attacks this turn.
    pub disengage: bool,
    /// Its user takes the Dodge action.
    pub dodge: bool,
    /// Its user takes the Hide action.
    pub hide: bool,
    /// With `attacked` or `ally-attacked`: added to the AC against the attack.
    pub parry: Option<Dice>,
    /// With `attacked`: the attack misses, even a critical hit.
    pub deflect: bool,
    /// With `targeted`: whom the blow goes to instead, unless the attacker makes `save`.
    pub divert: Option<Diversion>,
    /// With `attacked`: it also answers being targeted by an action of one of these names or tags, which does nothing.
    pub blocks: Vec<String>,
    /// With a failed roll: added to the roll.
    pub boost: Option<Dice>,
    /// With a failed roll: one d20 is rolled again.
    pub reroll: bool,
    /// With `reroll`: the new roll has Advantage.
    pub favored: bool,
    /// With a failed roll: it hits or succeeds instead, whatever was rolled.
    pub succeed: bool,
    /// With a failed roll: the d20 counts as this face.
    pub treat_as: Option<Number<2, 20>>,
    /// With a failed roll: it answers only these kinds of roll.
    pub rolls: Vec<Tests>,
    /// With a failed roll: it answers only a d20 that shows this or less.
    pub up_to: Option<Number<1, 20>>,
    /// With `boost`: its `uses` and `spend` come back if the roll still fails.
    pub refund: bool,
    /// With `damaged`: taken off the damage.
    pub absorb: Option<Portion>,
    /// With `damaged`: Resistance to the types of that damage, from then until the turn ends.
    pub resist_it: bool,
    /// With `damaged`: Vulnerability to these types, for that damage.
    pub vulnerable_to_it: Option<DamageGroup>,
    /// With `drop`: the hit points that it is left with instead.
    pub endure: Option<EndureSpec>,
    /// With `enemy-spell` or `own-spell`: the spell fails if its caster fails `save`.
    pub counter: bool,
    /// A spell, and so magical.
    pub spell: bool,
    /// What the spell leaves is no longer a spell, and cannot be dispelled.
    pub instantaneous: bool,
    /// Needs speech.
    pub verbal: bool,
    /// Magical, though not a spell.
    pub magical: bool,
    /// What it inflicts lasts only while its user concentrates.
    pub concentration: bool,
    /// Labels for the guards `using` and `used`.
    pub tags: Vec<String>,
    /// Parts of it that matter in a fight and are not simulated.
    pub unmodelled: Vec<String>,
}

/// How one spell is cast. A DC and an attack bonus each imply the other.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct CastingSpec {
    /// The casting ability.
    pub ability: Option<Ability>,
    /// The spell save DC.
    pub dc: Option<Difficulty>,
    /// The spell attack bonus.
    pub attack: Option<Bonus>,
}

words! {
    /// Where a blow goes in place of its target.
    pub enum Diversion {
        /// To a Small or Medium ally within reach, who trades places with it.
        Ally,
        /// To another of the attacker's enemies, if there is one in range.
        Another,
        Attacker,
        Nobody,
    }
}

/// Staying up instead of dropping.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
pub struct EndureSpec {
    /// The hit points left.
    pub hp: Number<1, 1_000_000>,
    /// It takes a Constitution save against this DC.
    pub dc: Option<Difficulty>,
    /// The damage taken is added to the DC.
    #[serde(default)]
    pub plus_damage: bool,
    /// Added to the DC for each of the action's `uses` that is spent already.
    pub dc_step: Option<Bonus>,
    /// It also works against massive damage, `drop` and `kill`.
    #[serde(default)]
    pub always: bool,
}
