//! One fight's components, as columns.
//!
//! All combatants share one table, because condition components are stored apart from it. So each component is one
//! contiguous column, and a combatant's [`Id`] indexes it with no entity look-up.

use std::ops::{Index, IndexMut, Range};

use bevy_ecs::{
    change_detection::ContiguousMut,
    prelude::*,
    query::{ContiguousQueryData, QueryData},
};

use super::{
    Allegiance, Beat, BleedStacks, Budget, CustomModifiers, DamageModifiers, Effects, Exhaustion, FightState, Form, Hp,
    Id, Identity, Intoxicated, Life, Pools, Position, Presence, Record, SideIndex, TempHp, Ties, Trace, Verdict,
    Vitality,
};
use crate::{
    combat::{
        field::{Board, Space},
        plan::{Plan, StatBlock, Status},
    },
    rules::{Condition, Feature, Size},
    scenario::{Battle, Creature, Encounter, Objective, Side, SideId},
};

const ONE_TABLE: &str = "a component added to combatants needs #[component(storage = \"SparseSet\")]";

/// A failure that names no figures leaves the registers free, and every rule looks up rows.
const NO_SUCH_ROW: &str = "an id names a combatant of its own arena";

/// One component of every combatant.
pub struct Column<'a, T>(&'a mut [T]);

impl<'a, T> From<ContiguousMut<'a, T>> for Column<'a, T> {
    /// Nothing watches a column for changes, so none are marked.
    #[inline]
    fn from(column: ContiguousMut<'a, T>) -> Self {
        Self(ContiguousMut::bypass_change_detection_split(column).0)
    }
}

impl Column<'_, ()> {
    /// The columns that a query asks for.
    #[inline]
    pub(crate) fn all<'q, 's, D: ContiguousQueryData>(query: &'q mut Query<'_, 's, D>) -> D::Contiguous<'q, 's> {
        let mut tables = query.contiguous_iter_mut().expect(ONE_TABLE);
        tables.next().filter(|_| tables.next().is_none()).expect(ONE_TABLE)
    }
}

impl<T: Copy + Default> Column<'_, T> {
    #[inline(always)]
    pub(crate) fn clear(&mut self, rows: Range<usize>) {
        self.0[rows].fill(T::default());
    }
}

impl<T> Index<Id> for Column<'_, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: Id) -> &T {
        self.0.get(id.index()).expect(NO_SUCH_ROW)
    }
}

impl<T> IndexMut<Id> for Column<'_, T> {
    #[inline(always)]
    fn index_mut(&mut self, id: Id) -> &mut T {
        self.0.get_mut(id.index()).expect(NO_SUCH_ROW)
    }
}

/// Declares the table's components once, for the bundle, the query and the view.
macro_rules! combatant_table {
    ($($(#[$doc:meta])* $visibility:vis $column:ident: $component:ty,)*) => {
        /// A combatant before its first trial.
        #[derive(Bundle, Default)]
        pub struct Combatant {
            pub id: Id,
            $(pub $column: $component,)*
        }

        #[derive(QueryData)]
        #[query_data(mutable, contiguous(mutable))]
        pub struct Table {
            $($column: &'static mut $component,)*
        }

        /// All that is true of one fight. It has no dice and no queues, so through `&View` nothing can happen.
        pub struct View<'a> {
            pub(crate) state: Box<FightState>,
            /// What is being fought.
            pub encounter: &'a Encounter,
            pub(crate) plan: &'a Plan,
            $($(#[$doc])* $visibility $column: Column<'a, $component>,)*
            entities: &'a [Entity],
            /// It is kept apart so that a view has no cell in it, and the compiler may rely on what it has read of one.
            pub(crate) trace: &'a Trace,
        }

        impl<'a> View<'a> {
            #[inline]
            pub(crate) fn new(plan: &'a Plan, table: &'a mut Query<Table>, entities: &'a [Entity], state: Box<FightState>, trace: &'a Trace) -> Self {
                let table = Column::all(table);
                Self { state, encounter: &plan.encounter, plan, $($column: table.$column.into(),)* entities, trace }
            }
        }
    };
}

combatant_table! {
    /// What conditions, traits and effects add up to.
    pub status: Status,
    /// Who each is.
    pub identity: Identity,
    /// The stat block that each fights with.
    pub form: Form,
    /// The side that each fights for.
    pub allegiance: Allegiance,
    /// Hit points.
    pub hp: Hp,
    /// Temporary hit points.
    pub temp_hp: TempHp,
    /// Immunity, resistance, vulnerability and reduction.
    pub modifiers: DamageModifiers,
    /// Bleed Stacks.
    pub bleed: BleedStacks,
    /// Levels of Exhaustion.
    pub exhaustion: Exhaustion,
    /// Levels of Intoxicated.
    pub intoxicated: Intoxicated,
    /// Whether each is up, dying or dead.
    pub vitality: Vitality,
    /// Lasting effects.
    pub effects: Effects,
    /// Uses, slots and points.
    pub pools: Pools,
    /// Places on the grid.
    pub position: Position,
    /// Damage dealt and taken.
    pub record: Record,
    pub(crate) ties: Ties,
    pub(crate) presence: Presence,
    pub(crate) budget: Budget,
    pub(crate) custom: CustomModifiers,
}

impl<'a> View<'a> {
    /// The creature whose turn it is.
    #[inline]
    pub fn actor(&self) -> Id {
        self.state.turn.actor
    }

    /// A combatant's entity, for queries and commands.
    #[inline]
    pub fn entity(&self, id: Id) -> Entity {
        self.entities[id.index()]
    }

    /// The number of the trial.
    pub fn trial(&self) -> u64 {
        self.state.trial
    }

    /// The round of the fight, from 1.
    pub fn round(&self) -> u16 {
        self.state.round
    }

    /// The verdicts of the day's finished fights.
    pub fn verdicts(&self) -> &[Verdict] {
        &self.state.verdicts
    }

    /// Every combatant of the trial, in roster order.
    #[inline]
    pub fn everyone(&self) -> impl Iterator<Item = Id> + use<> {
        self.ids(0..self.encounter.roster.len())
    }

    /// The combatants at these places in the roster.
    #[inline]
    pub fn ids(&self, places: Range<usize>) -> impl Iterator<Item = Id> + use<> {
        (self.state.base + places.start as u32..self.state.base + places.end as u32).map(Id)
    }

    /// A combatant's place in the roster.
    #[inline]
    pub fn place(&self, id: Id) -> usize {
        (id.0 - self.state.base) as usize
    }

    /// The stat block that a combatant fights with.
    #[inline(always)]
    pub fn creature(&self, id: Id) -> &'a Creature {
        &self.encounter[self.form[id].creature]
    }

    /// A combatant's size.
    #[inline]
    pub fn size(&self, id: Id) -> Size {
        self.creature(id).size.changed_by(self.form[id].growth.into())
    }

    /// The stat block that a combatant takes something from that a `feature` lets it keep in another form.
    #[inline(always)]
    pub(crate) fn keeping(&self, id: Id, feature: Feature) -> &'a Creature {
        &self.encounter[if self.has_feature(id, feature) { self.identity[id].creature } else { self.form[id].creature }]
    }

    /// Whether two combatants fight for one side.
    #[inline(always)]
    pub fn allied(&self, one: Id, other: Id) -> bool {
        self.allegiance[one] == self.allegiance[other]
    }

    /// Whether a combatant has a condition.
    #[inline(always)]
    pub fn has(&self, id: Id, condition: Condition) -> bool {
        self.status[id].has(condition)
    }

    /// Squares from one combatant to another: 1 is adjacent. Without a grid it is 0.
    #[inline(always)]
    pub fn gap(&self, one: Id, other: Id) -> i32 {
        if self.state.on_grid { self.space(one).gap(self.space(other)) } else { 0 }
    }

    #[inline]
    pub(crate) fn at_place(&self, place: u32) -> Id {
        Id(self.state.base + place)
    }

    #[inline]
    pub(crate) fn rows(&self) -> Range<usize> {
        self.state.base as usize..self.state.base as usize + self.encounter.roster.len()
    }

    #[inline(always)]
    pub(crate) fn stat_block(&self, id: Id) -> &'a StatBlock {
        self.plan.stat_block(self.form[id].creature)
    }

    #[inline(always)]
    pub(crate) fn side_id(&self, id: Id) -> SideId {
        self.allegiance[id].0
    }

    /// The settings of the side that a combatant fights for.
    #[inline(always)]
    pub(crate) fn side(&self, id: Id) -> &'a Side {
        &self.encounter[self.side_id(id)]
    }

    #[inline(always)]
    pub(crate) fn side_index(&self, id: Id) -> &SideIndex {
        self.state.side(self.side_id(id))
    }

    #[inline(always)]
    pub(crate) fn has_feature(&self, id: Id, feature: Feature) -> bool {
        self.status[id].features.contains(feature)
    }

    /// Whether it is conscious, has not fled, and is not Incapacitated.
    #[inline(always)]
    pub(crate) fn is_able(&self, id: Id) -> bool {
        self.status[id].able
    }

    #[inline(always)]
    pub(crate) fn life(&self, id: Id) -> Life {
        self.vitality[id].life
    }

    #[inline(always)]
    pub(crate) fn is_own_turn(&self, id: Id) -> bool {
        self.state.turn.actor == id && self.state.beat <= Beat::Closing
    }

    /// Whether one combatant's next turn comes before another's.
    #[inline(always)]
    pub(crate) fn acts_before(&self, one: Id, other: Id) -> bool {
        // Keys fall through a round, so those of the actor and of all before it wrap round to come last.
        let wait =
            |id: Id| self.presence[self.actor()].turn_key.wrapping_sub(self.presence[id].turn_key).wrapping_sub(1);
        wait(one) < wait(other)
    }

    #[inline(always)]
    pub(crate) fn space(&self, id: Id) -> Space {
        self.position[id].space()
    }

    #[inline(always)]
    pub(crate) fn board(&self) -> &Board {
        &self.state.grid.board
    }

    #[inline(always)]
    pub(crate) fn is_within(&self, one: Id, other: Id, squares: i32) -> bool {
        self.gap(one, other) <= squares
    }

    #[inline(always)]
    pub(crate) fn has_line(&self, one: Id, other: Id) -> bool {
        !self.state.grid.blocks_lines
            || !self.state.on_grid
            || self.state.grid.has_line(self.space(one), self.space(other))
    }

    /// Near enough, with no wall between.
    #[inline]
    pub(crate) fn is_in_range(&self, one: Id, other: Id, squares: i32) -> bool {
        !self.state.on_grid || {
            let (mine, theirs) = (self.space(one), self.space(other));
            mine.gap(theirs) <= squares && self.state.grid.has_line(mine, theirs)
        }
    }

    /// Whether a combatant could stand in a space.
    #[inline]
    pub(crate) fn has_room(&self, id: Id, space: Space) -> bool {
        self.state.grid.is_free(space, self.place(id) as u32)
    }

    pub(crate) fn battle(&self) -> Option<&'a Battle> {
        self.encounter.stages.get(self.state.stage)?.battle()
    }

    /// What a combatant's side fights for, if it has an objective.
    pub(crate) fn objective(&self, id: Id) -> Option<&'a Objective> {
        self.battle()?.objective(self.side_id(id))
    }

    /// How many squares above the ground a combatant is.
    #[inline]
    pub(crate) fn altitude(&self, id: Id) -> i32 {
        if self.state.is_vertical { self.position[id].level - self.board().floor(self.space(id)) } else { 0 }
    }

    #[inline]
    pub(crate) fn is_aloft(&self, id: Id) -> bool {
        self.altitude(id) > 0
    }
}
