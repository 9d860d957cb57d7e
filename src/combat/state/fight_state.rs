//! What a fight keeps apart from its combatants.

use enum_map::EnumMap;

use super::{Call, CoveredForm, Id, SideIndex, Whereabouts};
use crate::{
    combat::{
        field::{Aim, Grid},
        plan::{Hooks, List},
    },
    rules::{Amounts, Tests},
    scenario::{ActionId, PayloadId, SideId, Square},
};

/// How a fight was decided.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Verdict {
    /// The last side left, if there was one.
    pub winner: Option<SideId>,
    /// The round of the decision.
    pub round: u16,
    /// Whether an objective decided it, rather than the last side standing.
    pub on_objective: bool,
    /// A bit for each side that fought.
    pub(crate) fought: u64,
    /// A bit for each side that was beaten.
    pub(crate) beaten: u64,
    /// A bit for each side that had nobody left standing.
    pub(crate) wiped_out: u64,
}

impl Verdict {
    /// Whether a side took part.
    pub fn fought(&self, side: SideId) -> bool {
        self.fought >> side.0 & 1 == 1
    }

    /// Whether a side was beaten.
    pub fn beaten(&self, side: SideId) -> bool {
        self.beaten >> side.0 & 1 == 1
    }

    /// Whether a side had nobody left standing. One that only failed its objective is beaten without that.
    pub fn wiped_out(&self, side: SideId) -> bool {
        self.wiped_out >> side.0 & 1 == 1
    }

    /// Whether an objective, its own or the winner's, lost a side the fight while some of it still stood.
    pub fn lost_on_objective(&self, side: SideId) -> bool {
        self.on_objective
            && self.fought(side)
            && !self.wiped_out(side)
            && (self.beaten(side) || self.winner.is_some_and(|winner| winner != side))
    }
}

/// What a slot does next, once its agenda is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Beat {
    /// The actor has yet to test its morale.
    Opening,
    /// The actor is choosing what to do.
    Choosing,
    /// Only what the end of its turn has triggered is left.
    Closing,
    /// Its turn has ended, and legendary creatures may act.
    Ended,
    /// The next turn begins.
    Interlude,
    /// The sides are tending their own, and then the fight begins.
    Preparing,
    /// The stage is over.
    Finishing,
    /// There is no trial in the slot.
    #[default]
    Idle,
}

/// The turn in progress.
#[derive(Clone, Copy, Debug, Default)]
pub struct Turn {
    pub actor: Id,
    /// How many squares its last move brought it toward its target.
    pub charge: i32,
    /// How many choices it has made.
    pub choices: u16,
    /// The target of the last rider that has set off another action.
    pub followed_up: Option<Id>,
    pub began_dying: bool,
    pub attacked: bool,
    /// It has made an attack roll against an enemy, or forced one to save.
    pub fought: bool,
}

impl Turn {
    #[inline(always)]
    pub fn of(actor: Id) -> Self {
        Self { actor, ..Self::default() }
    }
}

/// One slot of an arena: a trial in progress. What every step reads comes first, to share cache lines.
#[derive(Debug, Default)]
#[repr(C, align(64))]
pub struct FightState {
    pub turn: Turn,
    pub slot: u32,
    /// The row of its first combatant.
    pub base: u32,
    /// Counts turns from 1, through the whole day.
    pub serial: u32,
    pub beat: Beat,
    pub on_grid: bool,
    /// Whether the fight is undecided, with two or more sides not beaten.
    pub contested: bool,
    /// Whether anyone is keeping anything for a later fight.
    pub has_reserves: bool,
    /// Whether it began with more combatants than anyone could weigh.
    pub is_a_crowd: bool,
    /// The same, or so many could be called in that they are better found by an index.
    pub is_large: bool,
    /// Whether darkness or fog could keep anyone from seeing.
    pub is_murky: bool,
    /// Whether the field has hazards or zones, which a move may run into.
    pub has_pitfalls: bool,
    /// Whether the ground is uneven, or anyone has left it.
    pub is_vertical: bool,
    /// Whether any side has an objective or a focus.
    pub has_aims: bool,
    /// The last round in which anyone took the Ready action.
    pub readied_in: u16,
    /// If only two sides fight, the XOR of their ids, which turns either into the other.
    pub pair: Option<u8>,
    pub round: u16,
    /// The last round in which anyone rolled to hit.
    pub clashed_in: u16,
    /// Counts every turn and other occasion to act that the slot has seen, so that notes on an earlier one are never
    /// taken for new.
    pub occasion: u64,
    /// The hooks of those who have joined that concern others too.
    pub hooks: Hooks,
    /// The rolls that the aura of anyone who has joined bears on.
    pub aura_rolls: Tests,
    pub sides: Vec<SideIndex>,
    /// Initiative order, as sort keys that end in each combatant's place in the roster.
    pub order: Vec<u64>,
    /// How many of `order` have had their turn this round.
    pub cursor: usize,
    /// How many are on each list, over all sides.
    pub listed: EnumMap<List, u32>,
    /// Counts the times that anyone has moved, come or gone.
    pub moves: u32,
    /// The actions used this turn, as far as any rule asks.
    pub used: Vec<(Id, ActionId)>,
    /// How many of those came before the latest choice. The rest are under way.
    pub used_before: usize,
    /// The riders with `once` that have been used this turn.
    pub used_riders: Vec<(Id, PayloadId)>,
    /// Creatures holding an effect that ends with this turn.
    pub fleeting: Vec<Id>,
    /// Those who keep zones, once for each.
    pub zone_owners: Vec<Id>,
    /// Whom each hazard, and each owner's zone, has struck this turn.
    pub struck: Vec<(Id, ActionId, Id)>,
    /// Who has put down the latest area of this turn that has further actions, with which action, and where.
    pub followed_area: Option<(Id, ActionId, Aim)>,
    /// The damage that each creature with a trigger on it has taken this turn, if any guard asks.
    pub taken: Vec<(Id, u32, Amounts)>,
    pub calls: Vec<Call>,
    pub covered_forms: Vec<CoveredForm>,
    pub whereabouts: Vec<Whereabouts>,
    /// The spell that is being cast, while others may counter it, and whether it answers a trigger.
    pub casting: Option<(ActionId, bool)>,
    /// The last round in which lairs have acted.
    pub lairs_acted_in: u16,
    /// The side that has achieved its objective.
    pub claimed: Option<SideId>,
    pub verdict: Option<Verdict>,
    pub grid: Grid,
    /// Where each combatant joins.
    pub posts: Vec<Square>,
    /// The `occasion` on which the fight began.
    pub began: u64,
    pub trial: u64,
    pub stage: usize,
    /// The verdicts of the day's fights so far.
    pub verdicts: Vec<Verdict>,
}

impl FightState {
    /// Starts a turn, or anything else that "once a turn" counts as one.
    #[inline]
    pub fn next_serial(&mut self) {
        self.serial += 1;
        self.occasion += 1;
        self.used.clear();
        self.used_before = 0;
        self.used_riders.clear();
        self.struck.clear();
        self.followed_area = None;
    }

    /// A new action is about to be chosen.
    #[inline]
    pub fn next_choice(&mut self) {
        self.used_before = self.used.len();
    }

    #[inline]
    pub fn is_under_way(&self, who: Id, action: ActionId) -> bool {
        self.used.iter().skip(self.used_before).any(|&used| used == (who, action))
    }
}
