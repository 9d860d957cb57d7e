//! The weights that `best` plays by. They guide choices, and never touch a result.

/// An option worth no more than this is not worth taking.
pub const NEGLIGIBLE: f32 = 1e-4;
/// The most rounds ahead that tactics look.
pub const FORESIGHT: f32 = 4.0;

/// How many rounds of an enemy's damage it is worth to fell it.
pub const A_KILL: f32 = 2.5;
/// A point of damage is worth the first, plus up to the second against one who deals much and has little left.
pub const A_POINT_OF_DAMAGE: (f32, f32) = (0.7, 0.9);
/// How much worse it is to harm a friend than it is good to harm an enemy.
pub const FRIENDLY_FIRE: f32 = 2.0;
/// What is left of the worth of damage against one who is out of the fight, and against one whom it would wake.
pub const NOT_STANDING: f32 = 0.1;
pub const WOULD_WAKE: f32 = 0.3;
/// What is left of the worth of a result that Legendary Resistance could stop.
pub const RESISTED: f32 = 0.3;

/// The price of a spell slot, and of each of its levels.
pub const A_SLOT: f32 = 1.0;
pub const A_SLOT_LEVEL: f32 = 1.5;
/// The highest price of anything else that only a rest restores.
pub const DEAREST_USE: f32 = 4.0;
/// The share of its value that an action keeps whatever it costs, unless that is a slot.
pub const WORTH_AT_ANY_PRICE: f32 = 0.05;
/// Between fights, daily healing goes only to those below this share of their hit points.
pub const WORTH_A_SPELL: f32 = 0.6;

/// The share of an action's value that each step toward its target costs.
pub const A_STEP: f32 = 0.01;
/// What is left of it if getting into position provokes an attack, or takes an archer into melee.
pub const AT_A_RISK: f32 = 0.6;
/// What is left of an area's value if its user must move before aiming it.
pub const AIMED_BLIND: f32 = 0.9;
/// The share of a zone's first strike that each later round is worth.
pub const A_LATER_ROUND: f32 = 0.6;
/// The share of its value that an action may keep and still count as much.
pub const ABOUT_AS_GOOD: f32 = 0.6;

/// The share of damage that Advantage adds or Disadvantage takes away.
pub const AN_EDGE: f32 = 0.33;
/// The share of damage that each point on an attack roll is worth.
pub const A_POINT_TO_HIT: f32 = 0.08;
/// The damage that forces one save to keep concentrating, in round figures.
pub const A_BLOW: f32 = 12.0;
/// How many rounds an escape is good for, from one who can take hold again.
pub const A_RESPITE: f32 = 0.5;

/// What a life is worth beyond the creature's own hit point maximum.
pub const A_LIFE: f32 = 20.0;
/// The share of that which an ordinary NPC's life is worth to its side.
pub const AN_EXTRA: f32 = 0.15;
/// The chance of dying at which `wise` aid is given in the middle of a fight, and below which no spell is spent after it.
pub const GRAVE_PERIL: f32 = 0.5;
pub const SLIGHT_PERIL: f32 = 0.15;
/// How many ticks Bleeding that does not fade is taken to have left.
pub const ENDLESS_BLEEDING: f32 = 10.0;
/// The share of a round's damage that it costs to stop instead of closing in.
pub const A_DELAY: f32 = 0.5;

/// The share of a round of an enemy's damage that moving it by a square is worth.
pub const A_SHOVE: f32 = 0.02;
/// How much more damage is worth against an enemy that an objective or a focus names.
pub const A_PRIZE: f32 = 20.0;
/// The share of a round of its own damage that a creature takes any lasting effect of a hazard or zone to cost.
pub const A_MISHAP: f32 = 0.6;
/// The share of an enemy's round of damage that one opportunity attack deals.
pub const A_PARTING_BLOW: f32 = 0.6;
/// The share of turns on which an action that recharges is ready.
pub const RECHARGED: f32 = 0.4;
/// After so many rounds in which its side has hurt nobody, a creature stops playing it safe.
pub const PATIENCE: u16 = 6;
