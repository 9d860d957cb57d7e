//! What a creature has to go on while it makes one choice.

use super::{
    aims::Aims,
    creature_profile::CreatureProfile,
    dangers::Danger,
    digest::Digest,
    exposure::Survey,
    forecasts::Forecasts,
    healing_needs::Needs,
    playbook::Playbook,
    score::{Exposure, Outlook, Targets, weights::Weights},
};
use crate::{
    combat::{
        choice::{Ask, Lots},
        field::{Aim, Distances, Flood, Path, Search, SpaceList, Spaces},
        plan::Plan,
        state::{Id, View, nearby::Shortlist},
        terms::{gaits, sight},
    },
    scenario::{ActionId, CreatureId, Side, Tactics, Targeting},
};

/// An action, whom it is for, and what that is expected to be worth in hit points.
#[derive(Clone, Copy, Debug)]
pub struct Rated {
    pub action: ActionId,
    /// The part of it that comes first, which is the action itself unless it is made of others.
    pub lead: ActionId,
    pub target: Id,
    /// How near to the target its user wants to be first.
    pub within: i32,
    pub value: f32,
    /// The most that the same spell could be worth with a lower slot.
    pub ceiling: f32,
}

impl Rated {
    #[inline(always)]
    pub fn new(action: ActionId, target: Id, value: f32, within: i32) -> Self {
        Self { action, lead: action, target, within, value, ceiling: value }
    }
}

/// How far a creature has got with what comes before its first choice of action.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Opening {
    #[default]
    Rising,
    /// It has yet to think of its objective, the air, the soil and places to hide.
    Roaming,
    Slipping,
    Backing,
    Done,
}

/// The attack and target that were last picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pick {
    pub attack: ActionId,
    pub target: Id,
    /// How many effects the target had then.
    pub effects: u32,
}

/// What has been learnt and settled in the turn in progress.
#[derive(Default)]
pub struct Notes {
    occasion: u64,
    pub opening: Opening,
    /// Whether the actor has made its closing move.
    pub is_settled: bool,
    /// It has nothing left to think of after that.
    pub is_done: bool,
    /// The action that it has set up with a bonus action, and the form that it had then.
    pub planned: Option<(ActionId, CreatureId)>,
    /// It has gone where its objective takes it, and walks to no target.
    pub holds_its_ground: bool,
    /// It has chosen its height, and comes no lower for a target.
    pub stays_aloft: bool,
    /// Its side has hurt nobody for too long, so it passes over what does no damage until it has tried all else.
    pub wants_blood: bool,
    /// Whose turn of mistakes this is.
    pub erring: Option<Id>,
    /// How far down its list a `listed` creature has got.
    pub listed: u16,
    /// The form that that list is of.
    pub listed_as: CreatureId,
    pub pick: Option<Pick>,
    /// The aim that an area was chosen with, and how many moves had been made.
    pub aim: Option<(ActionId, u32, Aim)>,
    /// Whose `sighted` are, in a large battle. Those who were nearest at first will do for the rest of the turn.
    pub sighted_by: Option<Id>,
    /// Targets that the actor has found no way to.
    pub unreachable: Vec<Id>,
    /// Targets that it can reach only at a price, in hit points.
    pub guarded: Vec<(Id, f32)>,
    pub sighted: Shortlist,
}

impl Notes {
    #[inline(always)]
    pub fn is_unreachable(&self, target: Id) -> bool {
        !self.unreachable.is_empty() && self.unreachable.contains(&target)
    }

    #[inline(always)]
    pub fn is_set_back_by(&self, target: Id) -> bool {
        self.unreachable.contains(&target) || self.toll_for(target).is_some()
    }

    #[inline(always)]
    pub fn toll_for(&self, target: Id) -> Option<f32> {
        self.guarded.iter().find(|(other, _)| *other == target).map(|&(_, toll)| toll)
    }
}

/// Someone in view.
#[derive(Clone, Copy, Debug)]
pub struct Neighbour {
    pub id: Id,
    pub gap: i32,
}

/// Those who would make opportunity attacks on a creature that left its space.
#[derive(Clone, Copy)]
pub struct Pins {
    /// The usual damage of those attacks, which is 0 if there are none.
    pub threat: f32,
    /// One of them.
    pub enemy: Id,
}

/// A possible target.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub target: Id,
    pub within: i32,
    pub value: f32,
}

/// Those whom an area might catch, and some sets of them with a bit for each.
#[derive(Default)]
pub struct Crowd {
    pub members: Vec<Neighbour>,
    pub spaces: SpaceList,
    pub friends: u64,
    pub foes: u64,
    pub actor: u64,
    /// Those whom some damage heals.
    pub absorbers: u64,
    /// Those whom nothing but an action's own guard could keep it from.
    pub in_the_clear: u64,
}

/// Memory that every choice of an arena shares. Only `forecasts`, `distances` and `far_foes` mean anything from one to the next.
pub struct Scratch {
    /// Counts the choices, to tell what was worked out for this one. The bits that an id could have are 0.
    pub choice: u64,
    pub foes: Vec<Neighbour>,
    pub friends: Vec<Neighbour>,
    pub candidates: Vec<Candidate>,
    /// For each action: the choice and the squares of movement that it was last rated for, and the rating.
    pub rated: Vec<(u64, i32, Option<Rated>)>,
    pub crowd: Crowd,
    pub aims: Vec<Aims>,
    /// The best aim of each area that has been rated from where its user stands.
    pub best_aims: Vec<(ActionId, Aim)>,
    pub targets: Targets,
    pub forecasts: Forecasts,
    pub flood: Box<Flood>,
    pub search: Search,
    pub dangers: Vec<Danger>,
    /// The friends of one that looks for a better space, and the way that it is trying.
    pub huddle: Vec<Spaces>,
    pub ray: Path,
    pub survey: Survey,
    pub distances: Distances,
    /// For each row of a large battle, the enemy that was nearest, and the occasion on which it was.
    pub far_foes: Vec<(u64, Id)>,
}

impl Scratch {
    pub fn new(plan: &Plan, slots: usize) -> Self {
        Self {
            choice: 0,
            foes: Vec::new(),
            friends: Vec::new(),
            candidates: Vec::new(),
            rated: vec![(0, 0, None); plan.encounter.actions.len()],
            crowd: Default::default(),
            aims: Vec::new(),
            best_aims: Vec::new(),
            targets: Targets::default(),
            forecasts: Forecasts::default(),
            flood: Box::default(),
            search: Search::default(),
            dangers: Vec::new(),
            huddle: Vec::new(),
            ray: Path::new(),
            survey: Survey::default(),
            distances: Distances::default(),
            far_foes: vec![Default::default(); slots * plan.encounter.roster.len()],
        }
    }
}

/// What has been worked out for this choice so far. Each is looked at only once an option calls for it.
#[derive(Default)]
pub struct Known {
    pub has_foes: bool,
    pub has_friends: bool,
    pub has_crowd: bool,
    pub has_dangers: bool,
    pub has_survey: bool,
    /// What a point of damage to the actor is worth to its enemies, and what they gain by its being where it is.
    pub each_point: Option<f32>,
    pub exposure_here: Option<f32>,
    /// The squares that it could add to its move with a bonus action.
    pub sprint: i32,
    /// It would teleport, and so provoke nobody.
    pub blinks: bool,
    /// No foe that it has in view is nearer than this.
    pub nearest_gap: i32,
    is_harried: Option<bool>,
    /// The enemies who have the actor within the reach of an opportunity attack.
    pub pinned_by: Option<Pins>,
    pub nearest_foe: Option<Option<Id>>,
    pub needs: Option<Needs>,
    pub outlook: Option<Outlook>,
    pub digest: Option<Digest>,
    pub exposure: Option<Exposure>,
    /// The radius of the scratch flood, if that has been opened.
    pub flooded: Option<i32>,
}

impl Known {
    #[inline(always)]
    pub fn is_harried(&mut self, view: &View, actor: Id) -> bool {
        self.nearest_gap <= 1 && *self.is_harried.get_or_insert_with(|| sight::is_harried(view, actor))
    }
}

pub struct Context<'c, 'a> {
    pub view: &'c View<'a>,
    pub actor: Id,
    pub side: &'a Side,
    pub book: &'c Playbook,
    pub weights: &'c Weights,
    pub notes: &'c mut Notes,
    pub scratch: &'c mut Scratch,
    pub lots: Lots<'c>,
    pub path: &'c mut Path,
    pub known: Known,
}

impl<'c, 'a> Context<'c, 'a> {
    #[inline(always)]
    pub fn new(
        Ask { view, actor, lots, path }: Ask<'c, 'a>,
        book: &'c Playbook,
        notes: &'c mut Notes,
        scratch: &'c mut Scratch,
    ) -> Self {
        if notes.occasion != view.state.occasion {
            (notes.occasion, notes.opening, notes.is_settled, notes.listed) =
                (view.state.occasion, Opening::Rising, false, 0);
            (notes.erring, notes.pick, notes.aim, notes.sighted_by) = (None, None, None, None);
            (notes.holds_its_ground, notes.stays_aloft, notes.wants_blood) = (false, false, false);
            (notes.is_done, notes.planned) = (false, None);
            notes.unreachable.clear();
            notes.guarded.clear();
        }
        scratch.choice += 1 << 24;
        Self {
            view,
            actor,
            side: view.side(actor),
            book,
            weights: book.weights_of(view, actor),
            notes,
            scratch,
            lots,
            path,
            known: Known::default(),
        }
    }

    #[inline(always)]
    pub fn profile(&self, id: Id) -> &'c CreatureProfile {
        &self.book[self.view.form[id].creature]
    }

    /// Whether the actor weighs its options, and minds what they cost.
    #[inline(always)]
    pub fn plays_best(&self) -> bool {
        self.side.tactics == Tactics::Best
    }

    /// Whether the actor works out for itself how near to stand. A `stance` is an order, and a crowd leaves no choice.
    #[inline(always)]
    pub fn picks_its_ground(&self) -> bool {
        self.plays_best() && !self.view.creature(self.actor).has_a_set_stance && !self.view.state.is_a_crowd
    }

    #[inline(always)]
    pub fn is_erring(&self) -> bool {
        self.notes.erring == Some(self.actor)
    }

    #[inline(always)]
    pub fn targeting(&self) -> Targeting {
        match self.side.targeting {
            _ if self.is_erring() => Targeting::Random,
            Targeting::Smart if self.side.tactics == Tactics::Instinct => Targeting::Nearest,
            rule => rule,
        }
    }

    /// The nearest that the actor could get to a creature by any move that it would make.
    #[inline(always)]
    pub fn least_gap(&self, other: Id) -> i32 {
        let view = self.view;
        let changes_height = || {
            !self.notes.stays_aloft
                && (view.board().has_heights || view.board().is_underwater || gaits::can_fly(view, self.actor))
        };
        if !view.state.is_vertical || changes_height() {
            0
        } else {
            view.space(self.actor).rise_to(view.space(other)).abs()
        }
    }

    /// The actor could get no line to a creature in fewer steps than this.
    #[inline(always)]
    pub fn steps_to_a_line(&self, other: Id) -> i32 {
        self.view.board().steps_to_a_line(self.view.space(self.actor), self.view.space(other))
    }

    #[inline(always)]
    pub fn outlook(&mut self) -> Outlook {
        *self.known.outlook.get_or_insert_with(|| Outlook::of(self.view, self.book, self.actor))
    }
}
