//! How systems reach fights.
//!
//! All combatants share one table, because condition components are stored apart from it. So each component is one
//! contiguous column, and a combatant's [`Id`] indexes it with no entity look-up.

use std::{
    mem,
    ops::{Index, IndexMut, Range},
};

use bevy_ecs::{change_detection::ContiguousMut, prelude::*, query::QueryData, system::SystemParam};

use super::{
    components::{Budget, Id, Identity, Pools, Position, Record},
    conditions::{BleedStacks, Exhaustion, Intoxicated},
    damage::{DamageModifiers, Hit},
    dying::Vitality,
    effects::{Effects, Ties},
    event::Event,
    hit_points::{Hp, TempHp},
    plan::Plan,
    ranks::Filing,
    state::{Beat, FightState, Fights, Verdict, Work},
    status::Status,
};
use crate::{
    dice::{Dice, Roller},
    scenario::{Battle, Creature, Encounter, Side},
};

/// One component of every combatant.
pub struct Column<'a, T>(&'a mut [T]);

impl<T: Copy + Default> Column<'_, T> {
    #[inline(always)]
    pub(super) fn clear(&mut self, rows: Range<usize>) {
        self.0[rows].fill(T::default());
    }
}

impl<T> Index<Id> for Column<'_, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: Id) -> &T {
        &self.0[id.index()]
    }
}

impl<T> IndexMut<Id> for Column<'_, T> {
    #[inline(always)]
    fn index_mut(&mut self, id: Id) -> &mut T {
        &mut self.0[id.index()]
    }
}

/// Declares the table's components once, for the bundle, the query and the view.
macro_rules! combatant_table {
    ($($(#[$doc:meta])* $visibility:vis $column:ident: $component:ty,)*) => {
        /// A combatant before its first trial.
        #[derive(Bundle, Default)]
        pub(super) struct Combatant {
            $(pub $column: $component,)*
        }

        #[derive(QueryData)]
        #[query_data(mutable, contiguous(mutable))]
        pub(super) struct Table {
            $($column: &'static mut $component,)*
        }

        /// The system parameter that lends out fights.
        #[derive(SystemParam)]
        pub struct Combat<'w, 's> {
            table: Query<'w, 's, Table>,
            fights: ResMut<'w, Fights>,
        }

        /// One fight: the components of its combatants, and the rules as methods.
        ///
        /// Read the columns freely, but change them through the methods, which keep everything else in step.
        pub struct Fight<'a> {
            $($(#[$doc])* $visibility $column: Column<'a, $component>,)*
            /// What is being fought.
            pub encounter: &'a Encounter,
            pub(super) plan: &'a Plan,
            pub(super) state: Box<FightState>,
            pub(super) work: &'a mut Work,
            pub(super) recording: bool,
            entities: &'a [Entity],
        }

        impl Combat<'_, '_> {
            /// Builds the view once, and lets `work` point it at one fight after another.
            #[inline(always)]
            pub(super) fn lend(&mut self, work: impl FnOnce(&mut Lender)) {
                let Fights { plan, work: lists, recording, states, spare, entities } = &mut *self.fights;
                let table = self.table.contiguous_iter_mut().ok().and_then(|mut tables| tables.next());
                let table = table.filter(|table| table.identity.len() == entities.len()).expect(ONE_TABLE);
                let fight = Fight {
                    $($column: Column(ContiguousMut::bypass_change_detection_split(table.$column).0),)*
                    encounter: &plan.encounter,
                    plan,
                    recording: *recording,
                    state: spare.take().expect("the spare is put back after each loan"),
                    work: lists,
                    entities,
                };
                let mut lender = Lender { fight, states };
                lender.serve(work);
                *spare = Some(lender.fight.state);
            }
        }
    };
}

const ONE_TABLE: &str = "a component added to combatants needs #[component(storage = \"SparseSet\")]";

combatant_table! {
    /// What each is a copy of.
    pub identity: Identity,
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
    /// What conditions, traits and effects add up to.
    pub status: Status,
    /// Lasting effects.
    pub effects: Effects,
    /// Uses, slots and points.
    pub pools: Pools,
    /// Places on the grid.
    pub position: Position,
    /// Damage dealt and taken.
    pub record: Record,
    pub(super) ties: Ties,
    pub(super) filing: Filing,
    pub(super) budget: Budget,
}

pub(super) struct Lender<'a> {
    pub fight: Fight<'a>,
    states: &'a mut [Box<FightState>],
}

impl<'a> Lender<'a> {
    /// Visits each slot, and keeps those for which `work` says so.
    #[inline(always)]
    pub fn sift(&mut self, slots: &mut Vec<u32>, mut work: impl FnMut(&mut Fight<'a>) -> bool) {
        let (all, mut kept) = (&mut slots[..], 0);
        for index in 0..all.len() {
            all[kept] = all[index];
            kept += usize::from(self.visit(all[index], &mut work));
        }
        slots.truncate(kept);
    }

    /// Behind a call, the compiler knows that nothing else points at the view, and keeps its columns in registers.
    #[inline(never)]
    fn serve(&mut self, work: impl FnOnce(&mut Self)) {
        work(self);
    }

    #[inline(always)]
    pub fn visit<T>(&mut self, slot: u32, work: impl FnOnce(&mut Fight<'a>) -> T) -> T {
        let home = &mut self.states[slot as usize];
        mem::swap(&mut self.fight.state, home);
        let result = work(&mut self.fight);
        mem::swap(&mut self.fight.state, home);
        result
    }
}

/// The fights that a system can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Due {
    /// Those where a turn begins in this step.
    TurnStart,
    /// Those where a turn ends in this step.
    TurnEnd,
    /// Those that have begun a new trial.
    NewTrial,
}

impl Work {
    fn list(&mut self, due: Due) -> &mut Vec<u32> {
        match due {
            Due::TurnStart => &mut self.starting,
            Due::TurnEnd => &mut self.ending,
            Due::NewTrial => &mut self.fresh,
        }
    }
}

impl Combat<'_, '_> {
    /// Visits each fight that is due.
    #[inline(always)]
    pub fn each(&mut self, due: Due, mut work: impl FnMut(&mut Fight)) {
        if self.fights.work.list(due).is_empty() {
            return;
        }
        let slots = mem::take(self.fights.work.list(due));
        self.lend(|lender| slots.iter().for_each(|&slot| lender.visit(slot, &mut work)));
        *self.fights.work.list(due) = slots;
    }

    /// Visits each hit of this step. From [`Phase::Wounds`](super::Phase::Wounds) on, it holds the damage taken.
    #[inline(always)]
    pub fn each_hit(&mut self, mut work: impl FnMut(&mut Fight, &mut Hit)) {
        if self.fights.work.landed.is_empty() {
            return;
        }
        let mut hits = mem::take(&mut self.fights.work.landed);
        self.lend(|lender| hits.iter_mut().for_each(|hit| lender.visit(hit.slot, |fight| work(fight, hit))));
        self.fights.work.landed = hits;
    }

    pub(super) fn work(&mut self) -> &mut Work {
        &mut self.fights.work
    }
}

impl<'a> Fight<'a> {
    /// The creature whose turn it is.
    #[inline(always)]
    pub fn actor(&self) -> Id {
        self.state.turn.actor
    }

    /// A combatant's entity, for queries and commands.
    #[inline(always)]
    pub fn entity(&self, id: Id) -> Entity {
        self.entities[id.index()]
    }

    /// The number of the trial.
    pub fn trial(&self) -> u64 {
        self.state.trial
    }

    /// The verdicts of the day's finished fights.
    pub fn verdicts(&self) -> &[Verdict] {
        &self.state.verdicts
    }

    /// What has happened in this trial, if the arena is recording.
    pub fn events(&self) -> &[Event] {
        &self.state.log
    }

    /// The trial's dice. Drawing on anything else makes results depend on threads.
    pub fn dice(&mut self) -> &mut Roller {
        &mut self.state.dice
    }

    /// The trial's dice, to look at.
    pub fn roller(&self) -> &Roller {
        &self.state.dice
    }

    /// Every combatant of the trial, in roster order.
    pub fn everyone(&self) -> impl Iterator<Item = Id> + use<> {
        self.ids(0..self.encounter.roster.len())
    }

    /// The combatants at these places in the roster.
    #[inline(always)]
    pub fn ids(&self, places: Range<usize>) -> impl Iterator<Item = Id> + use<> {
        (self.state.base + places.start as u32..self.state.base + places.end as u32).map(Id)
    }

    #[inline(always)]
    pub(super) fn rows(&self) -> Range<usize> {
        self.state.base as usize..self.state.base as usize + self.encounter.roster.len()
    }

    /// A combatant's place in the roster.
    #[inline(always)]
    pub fn place(&self, id: Id) -> usize {
        (id.0 - self.state.base) as usize
    }

    /// A combatant's stat block.
    #[inline(always)]
    pub fn creature(&self, id: Id) -> &'a Creature {
        &self.encounter[self.identity[id].creature]
    }

    /// A combatant's side.
    #[inline(always)]
    pub fn side(&self, id: Id) -> &'a Side {
        &self.encounter[self.identity[id].side]
    }

    /// Whether two combatants are on one side.
    #[inline(always)]
    pub fn allied(&self, one: Id, other: Id) -> bool {
        self.identity[one].side == self.identity[other].side
    }

    /// Rolls an expression, with each die showing in the record.
    #[inline(never)]
    pub fn roll(&mut self, dice: &Dice) -> i32 {
        self.roll_repeated(dice, 1)
    }

    #[inline(always)]
    pub(super) fn roll_repeated(&mut self, dice: &Dice, repeats: u16) -> i32 {
        dice.total(repeats, |sides| {
            let face = self.state.dice.die(sides);
            self.note(Event::Die { sides, face });
            face
        })
    }

    #[inline(always)]
    pub(super) fn note(&mut self, event: Event) {
        if self.recording {
            std::hint::cold_path();
            self.state.log.push(event);
        }
    }

    /// Reads a little of each of a combatant's components, so that memory is waited for once and not for each in turn.
    #[inline(never)]
    pub(super) fn fetch_row(&self, id: Id) {
        std::hint::black_box((
            self.identity[id].side,
            self.hp[id].current,
            self.temp_hp[id].0,
            self.bleed[id].stacks,
            self.vitality[id].life,
            self.status[id].ac,
            self.effects[id].len(),
            self.position[id].span,
            self.record[id].day.dealt,
            self.ties[id].concentrating,
            self.filing[id].present,
            self.budget[id].reacted_in,
            self.entity(id),
        ));
    }

    #[inline(always)]
    pub(super) fn is_own_turn(&self, id: Id) -> bool {
        self.state.turn.actor == id && self.state.beat == Beat::Acting
    }

    pub(super) fn battle(&self) -> Option<&'a Battle> {
        self.encounter.stages.get(self.state.stage)?.battle()
    }
}
