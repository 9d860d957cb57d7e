//! Lines up the figures of two encounters by name, and records them trial by trial.

use std::{
    collections::BTreeMap,
    ops::{Range, RangeInclusive},
    sync::Mutex,
};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::{
    combat::{Fight, Milestone},
    scenario::{Encounter, MemberId},
    simulation::{Figure, Killer, MemberFigure, SideFigure, accumulator::Collector, measure},
};

/// A [`Figure`] with names for ids, so that it means the same in both encounters.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) enum NamedFigure {
    Rounds,
    Draw,
    Margin,
    Side(String, SideFigure),
    Member([String; 2], MemberFigure),
    Condition([String; 2], String),
    Deaths { side: String, by: Option<String>, cause: String },
}

impl NamedFigure {
    fn new(encounter: &Encounter, figure: Figure) -> Self {
        let member = |id: MemberId| [encounter[encounter[id].side].name.clone(), encounter[id].name.clone()];
        match figure {
            Figure::Rounds => Self::Rounds,
            Figure::Draw => Self::Draw,
            Figure::Margin => Self::Margin,
            Figure::Side(side, figure) => Self::Side(encounter[side].name.clone(), figure),
            Figure::Member(id, figure) => Self::Member(member(id), figure),
            Figure::Condition(id, name) => Self::Condition(member(id), encounter[name].clone()),
            Figure::Deaths(side, by, killer) => Self::Deaths {
                side: encounter[side].name.clone(),
                by: by.map(|by| encounter[by].name.clone()),
                cause: killer.name(encounter),
            },
        }
    }

    /// Its [bounds](Figure::bounds) in an encounter that has its side and creature.
    pub fn bounds(&self, encounter: &Encounter, milestone: Milestone) -> RangeInclusive<f64> {
        let side = |name: &String| encounter.side_ids().find(|&id| encounter[id].name == *name);
        let member = |[side_name, name]: &[String; 2]| {
            let place = encounter[side(side_name)?].members.clone().find(|&at| encounter.members[at].name == *name)?;
            Some(MemberId(place as u32))
        };
        let figure = match self {
            Self::Draw | Self::Side(..) | Self::Condition(..) => return 0.0..=1.0,
            Self::Rounds => Some(Figure::Rounds),
            Self::Margin => Some(Figure::Margin),
            Self::Member(who, figure) => member(who).map(|id| Figure::Member(id, *figure)),
            Self::Deaths { side: name, .. } => side(name).map(|id| Figure::Deaths(id, None, Killer::Other)),
        };
        figure.expect("only what both encounters have is compared").bounds(encounter, milestone)
    }

    /// Whether it is the chance of something.
    pub fn is_chance(&self) -> bool {
        match self {
            Self::Draw | Self::Side(..) | Self::Condition(..) => true,
            Self::Member(_, figure) => figure.is_chance(),
            Self::Rounds | Self::Margin | Self::Deaths { .. } => false,
        }
    }

    /// Whether it counts something that may happen too seldom to be seen.
    pub fn counts_events(&self) -> bool {
        self.is_chance() || matches!(self, Self::Deaths { .. } | Self::Member(_, MemberFigure::Downed))
    }
}

/// Numbers each label as it is first seen, and keeps its [scale](Figure::scale) in each encounter.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Columns(#[serde(with = "indexmap::map::serde_seq")] IndexMap<NamedFigure, [u64; 2]>);

impl Columns {
    fn number(&mut self, label: NamedFigure, scales: [u64; 2]) -> usize {
        let entry = self.0.entry(label);
        let column = entry.index();
        // A scale stays 1 until the figure is seen in that encounter.
        let known = entry.or_insert(scales);
        *known = [0, 1].map(|arm| known[arm].max(scales[arm]));
        column
    }

    /// Takes in another's labels, and gives the column here of each.
    pub fn merge(&mut self, other: &Self) -> Vec<usize> {
        other.0.iter().map(|(label, scales)| self.number(label.clone(), *scales)).collect()
    }

    /// A label's column and scales, if it was ever above 0.
    pub fn find(&self, label: &NamedFigure) -> Option<(usize, [u64; 2])> {
        self.0.get_full(label).map(|(column, _, scales)| (column, *scales))
    }
}

/// One trial at one milestone.
#[derive(Clone, Copy)]
pub(super) struct Measurements<'a> {
    pub milestone: Milestone,
    pub trial: u64,
    /// Each measurement above 0, after its column. Two causes of death with one name share a column.
    pub cells: &'a [(usize, u64)],
}

/// What one thread keeps of one step of one encounter.
pub(super) struct Recorder<'a> {
    pub collector: Collector,
    /// 0 for the base, and 1 for the variant.
    arm: usize,
    columns: &'a Mutex<Columns>,
    known: BTreeMap<Figure, usize>,
    cells: Vec<(usize, u64)>,
    records: Vec<(Milestone, u64, Range<usize>)>,
}

impl<'a> Recorder<'a> {
    pub fn new(encounter: &Encounter, seed: u64, arm: usize, columns: &'a Mutex<Columns>) -> Self {
        let collector = Collector::new(encounter, seed);
        Self { collector, arm, columns, known: BTreeMap::new(), cells: Vec::new(), records: Vec::new() }
    }

    pub fn add(&mut self, milestone: Milestone, fight: &Fight) {
        self.collector.add(milestone, fight);
        if milestone != Milestone::Day && !fight.encounter.staged {
            return;
        }
        let start = self.cells.len();
        measure(fight, milestone, |figure, value| {
            if value > 0 {
                let number = || {
                    let mut scales = [1; 2];
                    scales[self.arm] = figure.scale(fight.encounter);
                    let mut columns = self.columns.lock().expect("no thread panics with the lock");
                    columns.number(NamedFigure::new(fight.encounter, figure), scales)
                };
                self.cells.push((*self.known.entry(figure).or_insert_with(number), value));
            }
        });
        self.records.push((milestone, fight.trial(), start..self.cells.len()));
    }

    pub fn records(&self) -> impl Iterator<Item = Measurements<'_>> {
        self.records.iter().map(|(milestone, trial, cells)| Measurements {
            milestone: *milestone,
            trial: *trial,
            cells: &self.cells[cells.clone()],
        })
    }
}
