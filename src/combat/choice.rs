//! The seam between the rules and tactics. The engine asks, and a policy answers; it cannot change the fight.

use super::{
    field::{Aim, Path, Space},
    state::{Aid, Id, View, nearby::Shortlist},
    terms::teleport::Teleport,
};
use crate::{
    dice::Roller,
    scenario::{ActionId, Cost, Square, Step},
};

/// What a policy is given with each question.
pub struct Ask<'q, 'a> {
    pub view: &'q View<'a>,
    /// Whose choice it is.
    pub actor: Id,
    pub lots: Lots<'q>,
    /// Empty. A policy writes here the way that the actor is to walk as part of its answer.
    pub path: &'q mut Path,
}

/// The trial's dice, as far as a policy may draw on them.
pub struct Lots<'q>(&'q mut Roller);

impl<'q> Lots<'q> {
    #[inline]
    pub fn new(dice: &'q mut Roller) -> Self {
        Self(dice)
    }

    /// One of `choices` things, counting from 0.
    #[inline(always)]
    pub fn pick(&mut self, choices: usize) -> usize {
        self.0.pick(choices)
    }
}

/// An action, and whom it is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Use {
    pub action: ActionId,
    pub target: Option<Id>,
}

/// The next thing that a creature does on its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    EndTurn,
    /// It ends its turn, but might do otherwise in the same position, so this is no stand-off.
    Hesitate,
    /// It walks the way, if there is one, and then takes an action.
    Use(Use),
    /// It walks the way, if there is one, and then spends its action on a creature beside it.
    Aid(Id, Aid),
    Walk,
    /// It takes the action, and then walks the way.
    Dash,
    Disengage,
    Dodge,
    /// It spends its action on an attack for whoever next comes within its reach.
    Ready,
    /// It spends its action looking for those who have hidden.
    Search,
    StandUp,
    /// It spends its action on breaking free of the effect at this place among its own.
    Struggle(u16),
    /// It spends its action on dragging one of the fallen to a square, which may be its own.
    Drag(Id, Square),
    /// It spends a square of movement on making one of the fallen no obstacle to anyone.
    Clamber(Id),
    EndConcentration,
}

/// Where a routine has got to.
#[derive(Clone, Copy, Debug)]
pub struct Routine<'a> {
    /// What it chooses among.
    pub step: &'a Step,
    /// Whom the routine was last for.
    pub target: Option<Id>,
    /// It is for that creature alone.
    pub is_pinned: bool,
    /// The last choice was among these same options.
    pub is_repeat: bool,
}

/// What a side looks after between fights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Care {
    Healing,
    Revival,
}

/// Makes every choice of every creature in an arena. It may keep notes, but only on what it has been shown.
pub trait Policy: Send + Sync {
    /// The actor's next move on its own turn.
    fn choose(&mut self, ask: Ask) -> Choice;

    /// A legendary action, after another's turn, or a lair action.
    fn choose_legendary(&mut self, ask: Ask, cost: Cost) -> Option<Use>;

    /// The next part of a routine.
    fn choose_part<'a>(&mut self, ask: Ask<'_, 'a>, part: Routine<'a>) -> Option<Use>;

    /// Whom an action that is under way strikes next, after the `last`.
    fn choose_target(&mut self, ask: Ask, action: ActionId, last: Option<Id>) -> Option<Id>;

    /// Up to `most` different targets from where the actor stands, with `first` among them.
    fn choose_targets(&mut self, ask: Ask, action: ActionId, most: usize, first: Option<Id>) -> Shortlist;

    /// Where an area goes on a grid, if anywhere.
    fn choose_aim(&mut self, ask: Ask, action: ActionId) -> Option<Aim>;

    /// Leaves the `most` of those whom an area catches that it is to strike.
    fn choose_among_caught(&mut self, ask: Ask, action: ActionId, most: usize, caught: &mut Shortlist);

    /// Where the actor teleports someone, itself perhaps, on the way to a `target` if it has one.
    fn choose_landing(&mut self, ask: Ask, teleport: Teleport, target: Option<Id>) -> Option<Space>;

    /// Whether the actor spends what a triggered action costs. `damage` is that of its hit so far, if it answers one.
    fn wants(&mut self, ask: Ask, answer: Use, damage: i32) -> bool;

    /// An action for a friend between fights.
    fn choose_care(&mut self, ask: Ask, care: Care) -> Option<Use>;

    /// The actor has set out for a target and failed to get at it.
    fn thwarted(&mut self, ask: Ask, target: Id);
}
