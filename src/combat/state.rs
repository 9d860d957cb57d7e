//! What a fight keeps apart from its combatants, and the work that systems hand each other.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use enum_map::EnumMap;
use smallvec::SmallVec;

use super::{
    Event, Hit, Id, Plan,
    actions::Task,
    field::{Grid, Pathfinder},
    ranking::Ranking,
    ranks::{List, Ranks},
    tactics::{Candidate, Survey},
};
use crate::{
    dice::Roller,
    scenario::{ActionId, PayloadId, PoolId, SideId, Square},
};

/// How a fight was decided.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Verdict {
    /// The last side left, if there was one.
    pub winner: Option<SideId>,
    /// The round of the decision.
    pub round: u16,
    /// A bit for each side that fought.
    pub(super) fought: u64,
    /// A bit for each side that was beaten.
    pub(super) beaten: u64,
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
}

/// Where a fight is in the cycle of a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Beat {
    /// No fight is on: the day is between fights, or over.
    #[default]
    Idle,
    /// The actor is taking its turn.
    Acting,
    /// The actor's turn has ended, and legendary creatures may act.
    Ended,
    /// Something is happening between turns.
    Interlude,
}

/// How far the actor has got with its turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Progress {
    /// It has yet to see to its nerve, stand up or step clear.
    #[default]
    Opening,
    Choosing,
    /// It has nothing left to choose, unless its state changes.
    Spent,
    /// Only what the end of its turn has triggered is left.
    Closing,
}

/// The turn in progress.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Turn {
    pub actor: Id,
    pub began_dying: bool,
    pub action_spent: bool,
    pub bonus_spent: bool,
    /// Feet of movement used.
    pub walked: i32,
    /// How many squares its last move brought it toward its target.
    pub charge: i32,
    pub attacked: bool,
    /// It has made an attack roll against an enemy, or forced one to save.
    pub fought: bool,
    pub progress: Progress,
    /// Whether it has made its closing move.
    pub settled: bool,
    /// Whether this is a turn of mistakes.
    pub erring: bool,
    /// How far down its list a `listed` creature has got.
    pub listed: u16,
    /// The strikes left of the action that it opened with by rote. They come after all that is on the agenda.
    pub strikes_left: u16,
}

/// One slot of an arena: a trial in progress. What every step reads comes first, to share cache lines.
#[derive(Debug)]
#[repr(C, align(64))]
pub(super) struct FightState {
    pub turn: Turn,
    pub slot: u32,
    /// The row of its first combatant.
    pub base: u32,
    /// Counts turns from 1, through the whole day.
    pub serial: u32,
    pub beat: Beat,
    /// Damage or Exhaustion has been queued, and nothing more may happen until it has been applied.
    pub waiting: bool,
    /// Hits have been queued that nothing will come of, and only strikes by rote may go on before they are applied.
    pub is_ahead: bool,
    /// Whether anything has happened this round.
    pub stirred: bool,
    pub on_grid: bool,
    pub have_all_arrived: bool,
    /// Whether the fight is undecided, with two or more sides not beaten.
    pub contested: bool,
    /// If only two sides fight, the XOR of their ids, which turns either into the other.
    pub pair: Option<u8>,
    pub round: u16,
    /// The last round in which anyone rolled to hit.
    pub clashed_in: u16,
    /// Whether anyone is keeping anything for a later fight.
    pub has_reserves: bool,
    /// Whether anyone has been put in a state that an ally's help would end.
    pub has_sleepers: bool,
    /// The pool of the last spell slot spent.
    pub last_slot: Option<PoolId>,
    /// What is still to do, the next thing last.
    pub agenda: Vec<Task>,
    /// Initiative order, as sort keys that end in each combatant's place in the roster.
    pub order: Vec<u64>,
    /// How many of `order` have had their turn this round.
    pub cursor: usize,
    pub ranks: Vec<Ranks>,
    /// How many are on each list, over all sides.
    pub listed: EnumMap<List, u32>,
    /// The actions used this turn, as far as any rule asks.
    pub used: Vec<(Id, ActionId)>,
    /// The riders with `once` that have been used this turn.
    pub used_riders: Vec<(Id, PayloadId)>,
    pub survey: Survey,
    pub dice: Roller,
    pub verdict: Option<Verdict>,
    pub log: Vec<Event>,
    pub rankings: Vec<Ranking>,
    /// Creatures holding an effect that ends with this turn.
    pub fleeting: Vec<Id>,
    /// Targets that the actor has found no way to this turn.
    pub unreachable: SmallVec<[Id; 4]>,
    /// Targets that it can reach only by provoking an attack.
    pub guarded: SmallVec<[Id; 4]>,
    /// The squares of the moves in progress, the next last.
    pub route: Vec<Square>,
    pub grid: Grid,
    pub trial: u64,
    pub stage: usize,
    /// The verdicts of the day's fights so far.
    pub verdicts: Vec<Verdict>,
}

impl FightState {
    pub fn new(slot: u32, base: u32) -> Box<Self> {
        Box::new(Self {
            slot,
            base,
            turn: Turn::default(),
            serial: 0,
            beat: Beat::Idle,
            waiting: false,
            is_ahead: false,
            stirred: false,
            on_grid: false,
            have_all_arrived: false,
            has_reserves: false,
            has_sleepers: false,
            contested: false,
            pair: None,
            round: 0,
            clashed_in: 0,
            last_slot: None,
            verdict: None,
            agenda: Vec::new(),
            log: Vec::new(),
            survey: Survey::default(),
            order: Vec::new(),
            cursor: 0,
            ranks: Vec::new(),
            listed: EnumMap::default(),
            rankings: Vec::new(),
            used: Vec::new(),
            used_riders: Vec::new(),
            fleeting: Vec::new(),
            unreachable: SmallVec::new(),
            guarded: SmallVec::new(),
            route: Vec::new(),
            grid: Grid::default(),
            trial: 0,
            stage: 0,
            verdicts: Vec::new(),
            dice: Roller::new(0, 0),
        })
    }
}

/// Every slot of the arena. It is one resource because each resource costs every system a look-up in every step.
#[derive(Resource)]
pub(super) struct Fights {
    pub plan: Arc<Plan>,
    pub work: Work,
    /// Whether events are kept.
    pub recording: bool,
    /// Boxed, so that lending one to a [`Fight`](super::Fight) swaps a pointer.
    #[allow(clippy::vec_box)]
    pub states: Vec<Box<FightState>>,
    /// What stands in for the state that is lent out.
    pub spare: Option<Box<FightState>>,
    /// The entity in each row.
    pub entities: Vec<Entity>,
}

/// The short lists that systems work from, so that none of them scans the world. Fights are named by slot.
#[derive(Default)]
pub(super) struct Work {
    /// Fights whose turn begins in this step.
    pub starting: Vec<u32>,
    /// Fights with an agenda.
    pub acting: Vec<u32>,
    /// Fights whose turn ends in this step.
    pub ending: Vec<u32>,
    /// Fights whose turn begins in the next step.
    pub upcoming: Vec<u32>,
    /// Slots whose fight is over, or that have had no trial yet.
    pub idle: Vec<u32>,
    /// Slots that have begun a new trial since the last step.
    pub fresh: Vec<u32>,
    /// Damage waiting to be applied.
    pub pending: Vec<Hit>,
    /// Damage applied in this step.
    pub landed: Vec<Hit>,
    /// Levels of Exhaustion waiting to be gained.
    pub tiring: Vec<(u32, Id, u16)>,
    /// Combatants whose condition components are out of date.
    pub changed: Vec<(Entity, Id)>,
    pub pathfinder: Pathfinder,
    /// Scratch space for ranking targets.
    pub choices: Vec<Candidate>,
}
