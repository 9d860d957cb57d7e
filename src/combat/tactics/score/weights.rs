//! The weights that `best` plays by. They guide choices, and never touch a result.

/// Declares the weights that self-play tunes, each with its value for heroes and for monsters.
macro_rules! tuned {
    ($($(#[$doc:meta])* $name:ident = $heroes:expr, $monsters:expr;)*) => {
        /// The weights that one side plays by. `examples/self_play` tunes them.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Weights { $($(#[$doc])* pub $name: f32,)* }

        impl Weights {
            /// For a side with a player character on it. Its members are few and differ widely, so it pays to shield some.
            pub const HEROES: Self = Self { $($name: $heroes,)* };
            /// For any other side.
            pub const MONSTERS: Self = Self { $($name: $monsters,)* };

            /// Each weight, with its name.
            pub fn each(&mut self) -> Vec<(&'static str, &mut f32)> { vec![$((stringify!($name), &mut self.$name),)*] }
        }
    };
}

tuned! {
    /// What any point of damage is worth.
    a_point = 0.013, 0.012;
    /// What it is worth besides, against an enemy that deals as much for its hit points as its side does on average.
    urgency = 2.2, 1.5;
    /// How soon that stops growing, against one that deals more or has less left.
    saturation = 0.29, 0.32;
    /// How much faster than in step with that it grows at first.
    sharpness = 0.4, 0.17;
    /// How much more of a threat one is taken to be who has next to none of its hit points left.
    a_wound = 0.49, 0.75;
    /// How much less of a threat one is for each square away.
    remoteness = 0.047, 0.0053;
    /// How many times an enemy that can stay up instead of dropping is taken to do so.
    endurance = 0.39, 2.6;
    /// How many rounds of an enemy's damage it is worth to fell it.
    a_kill = 2.2, 0.91;
    /// How much less that is worth if all of its friends have a turn before the enemy does, and could see to it.
    a_later_kill = 3.5, 2.1;
    /// What is left of its worth if a healer acts before the enemy does.
    a_brief_kill = 0.93, 0.62;
    /// The share of its threat that one who must walk loses with all of its Speed.
    slowness = 1.0, 0.7;
    /// How much more of a threat a spellcaster is than its damage shows.
    a_caster = 0.27, 0.12;
    /// How much of a threat each point is that an enemy could heal in a round.
    a_healer = 0.54, 0.83;
    /// The share of a round of its victim's damage that a grapple or a spell that ends with an enemy adds to its threat.
    a_hold = 0.094, 0.16;
    /// The same for a zone's damage.
    a_zone = 0.11, 0.46;
    /// How many healings an enemy is taken to get from a healer who acts before it does.
    mending = 2.4, 1.6;
    /// How much more damage is worth against the enemy that its side last hurt.
    last_hurt = 1.1, 1.0;
    /// What is left of it against one who cannot act.
    a_held_foe = 0.6, 0.7;
    /// How much more of a threat one is who loses little in melee.
    a_brawler = 2.1, 1.5;
    /// The same for one who deals all of its damage from afar, besides.
    a_shooter = 0.37, 0.1;
    /// What an area that deals damage is worth against its estimate.
    an_area = 1.3, 1.3;
    /// The same for a routine of several blows, which may fell together what none would alone.
    a_routine = 1.4, 1.2;
    /// What is left of the worth of a ranged attack by one who leans to melee.
    a_throw = 0.71, 0.68;
    /// What it is worth to break Concentration, against two rounds of what the spell does.
    concentration = 0.075, 0.032;
    /// How likely one who keeps out of melee is to lose Concentration, against one who lives by it.
    a_safe_caster = 0.16, 0.12;
    /// How much worse it is to harm a friend than it is good to harm an enemy.
    friendly_fire = 1.7, 1.2;
    /// What a lasting effect that harms is worth against its estimate.
    a_curse = 1.1, 1.0;
    /// The same for one that costs its holder its next turn.
    a_lost_turn = 2.5, 1.3;
    /// The same for one that helps.
    a_boon = 1.3, 0.36;
    /// How much the damage counts that an effect keeps off a friend or draws onto it, against what it lets it deal.
    a_ward = 0.38, 0.96;
    /// The same for the damage that it lays an enemy open to.
    a_weakness = 0.4, 0.42;
    /// How much more a lasting effect with no stated worth counts in the first round.
    an_opening = 1.9, 1.2;
    /// The share of the damage aimed at a creature that a Dodge is taken to spare it.
    a_dodge = 0.14, 0.19;
    /// How nearly a hit point of its own side's is worth one of the enemy's, whichever side deals more.
    evenness = 0.23, 0.47;
    /// What is left of the worth of a result that Legendary Resistance could stop.
    resisted = 0.12, 0.096;
    /// How many rounds of a fallen friend's damage it is worth to get it up.
    a_revival = 11.0, 1.6;
    /// How much more that is worth for bringing it back with all of its hit points than with none.
    a_lasting_revival = 5.0, 0.097;
    /// How much the danger to its life counts besides.
    a_rescue = 0.082, 0.096;
    /// What healing is worth against its estimate, on a friend who is up.
    healing = 5.8, 1.4;
    /// What is left of that on one who is Bloodied, but has more than a quarter of its hit points.
    early_healing = 0.8, 0.32;
    /// How many times as much it is worth on one who fights in melee.
    healing_in_melee = 0.69, 1.4;
    /// What a temporary hit point is worth, since the blows may fall elsewhere.
    a_temp_hp = 0.31, 0.15;
    /// The share of a zone's first strike that each later round is worth.
    a_later_round = 0.05, 0.07;
    /// The share of a round that one who must walk loses to difficult terrain.
    bad_ground = 0.29, 0.1;
    /// The steps that one who must walk takes inside a zone.
    steps_inside = 1.5, 1.6;
    /// The share of an action's value that each step toward its target costs.
    a_step = 0.036, 0.007;
    /// How much the damage of an opportunity attack counts.
    a_parting_blow = 3.5, 0.37;
    /// How much more it counts if it would take all of the mover's hit points.
    a_felling_blow = 0.44, 2.9;
    /// How many times as much it counts on a retreat before acting, which could as well wait.
    a_blow_first = 6.0, 0.95;
    /// What is left of the worth of a blow that one who fights in melee must leave an enemy in its reach for.
    a_new_fight = 0.87, 0.99;
    /// What is left of the worth of a short-range action that one who fights at range must walk in for.
    a_sortie = 0.42, 0.71;
    /// How much the damage that a creature lays itself open to counts, when it goes to an enemy.
    caution = 0.86, 0.36;
    /// The same when it goes to a friend.
    timidity = 1.2, 0.94;
    /// The same for one who fights in melee, against a slower enemy.
    kiting = 2.4, 0.98;
    /// The same when it picks where to end its turn.
    wariness = 1.4, 0.34;
    /// How much less that is for a fighter, for each friend behind it to each in the line. The blows would fall on them.
    shielding = 2.0, 0.5;
    /// The share of a round of its damage that it is worth to one who fights at range to be well away from any enemy.
    distance = 0.17, 0.18;
    /// How many squares that is.
    well_away = 17.0, 14.0;
    /// The share of a round of its damage that a move must gain, or it stays where it is.
    a_move = 0.02, 0.015;
    /// How much the damage that it could deal from there counts, if it has yet to act.
    readiness = 0.35, 0.35;
    /// The same on its next turn.
    eagerness = 0.029, 0.088;
    /// The share of an enemy's blows that a creature expects although there is a better target.
    attention = 0.48, 0.054;
    /// The share of its damage that an enemy who fights at range loses to a fighter beside it.
    a_spoilt_shot = 0.05, 0.3;
    /// The share of the danger of a rush that is gone at the end of its length.
    fading = 0.33, 0.41;
    /// The share of the danger that is left if the enemy must first break away from a friend.
    a_breakaway = 1.0, 0.88;
    /// The share of an enemy's area damage that each friend close by adds to the danger.
    huddling = 0.26, 0.16;
    /// The share of an enemy's shooting that being out of its sight saves.
    shelter = 0.43, 0.64;
    /// The share of a round of its damage that it is worth to a fighter to stay beside an enemy.
    presence = 1.8, 3.1;
    /// The same for one that shoots as well as it strikes.
    harrying = 2.6, 1.1;
    /// The share of its damage that it is worth besides to get among enemies who all shoot.
    pinning = 0.28, 1.1;
    /// The share of its damage that each enemy inside a creature's own emanation is worth.
    an_aura = 1.3, 1.6;
    /// How much more of its own damage than of its enemies' a flier must keep, to fight from the air.
    grounding = 1.2, 1.1;
    /// The share of its enemies' damage that may still reach it, for a flier to give up much of its own and stay aloft.
    soaring = 0.48, 0.63;
    /// The same for it to rise after a swoop, before what follows is taken off. Above 1, it always rises.
    swooping = 0.8, 1.1;
    /// How much less that is for each of its side to each enemy.
    a_flock = 0.11, 0.12;
    /// How much less for one that must come beside an enemy to strike.
    a_short_reach = 0.094, 0.14;
    /// What the opportunity attacks of that may cost after `a_parting_blow`, as a share of a round of its own damage.
    a_scathe = 0.017, 0.15;
}

/// An option worth no more than this is not worth taking.
pub const NEGLIGIBLE: f32 = 1e-4;
/// The Speed of an ordinary creature, in feet.
pub const USUAL_SPEED: f32 = 30.0;
/// The most rounds ahead that tactics look.
pub const FORESIGHT: f32 = 4.0;

/// What is left of the worth of damage against one who is out of the fight, and against one whom it would wake.
pub const NOT_STANDING: f32 = 0.1;
pub const WOULD_WAKE: f32 = 0.3;

/// The price of a spell slot, and of each of its levels.
pub const A_SLOT: f32 = 0.5;
pub const A_SLOT_LEVEL: f32 = 0.7;
/// The most healing that counts toward an enemy's threat.
pub const MOST_HEALING: f32 = 60.0;
/// The highest price of anything else that only a rest restores.
pub const DEAREST_USE: f32 = 2.0;
/// The share of its value that an action keeps whatever it costs, unless that is a slot.
pub const WORTH_AT_ANY_PRICE: f32 = 0.05;
/// Between fights, daily healing goes only to those below this share of their hit points.
pub const WORTH_A_SPELL: f32 = 0.6;

/// The share of its value that an action may keep and still count as much.
pub const ABOUT_AS_GOOD: f32 = 0.6;

/// The share that counts as all of it.
pub const NEARLY_ALL: f32 = 0.8;
/// The share of damage that Advantage adds or Disadvantage takes away.
pub const AN_EDGE: f32 = 0.33;
/// The share of damage that each point on an attack roll is worth.
pub const A_POINT_TO_HIT: f32 = 0.08;
/// The share of an ordinary side's damage that comes with attack rolls. The rest comes with saves.
pub const BY_ATTACKS: f32 = 0.75;
/// The damage that forces one save to keep concentrating, in round figures.
pub const A_BLOW: f32 = 12.0;
/// How many rounds an escape is good for, from one who can take hold again.
pub const A_RESPITE: f32 = 0.5;

/// What it is worth, besides, to fell the last enemy standing.
pub const A_VICTORY: f32 = 10.0;
/// What a life is worth: the first, and the second for each point of the creature's hit point maximum.
pub const A_LIFE: (f32, f32) = (35.0, 1.75);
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

/// The share of turns on which any limited action is still there to take.
pub const NOT_RUN_OUT: f32 = 0.6;

/// The share of a hostile action's value that is left whatever the risk, since doing nothing is seldom better.
pub const AT_ANY_RISK: f32 = 0.05;
/// The lowest Intelligence modifier that knows first aid, and that minds its friends when it aims on instinct.
pub const WITS: i32 = -1;
/// After so many rounds in which its side has hurt nobody, a creature stops playing it safe.
pub const PATIENCE: u16 = 6;
/// After so many in all, it does in any case.
pub const A_LONG_FIGHT: u16 = 60;

/// The normal range of a thrown weapon, in squares.
pub const A_THROW: i32 = 4;
/// Friends within this many squares could be caught by one area.
pub const A_HUDDLE: i32 = 3;
/// An area this many squares long reaches as far as a move does.
pub const A_WIDE_AREA: i32 = 6;
