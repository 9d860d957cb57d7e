//! A forecast, laid out to be priced quickly.

use super::effect::Burden;
use crate::{
    combat::{
        plan::Status,
        state::{Id, View},
        tactics::playbook::Playbook,
        terms::forecast::{Chance, Expected, Possibility, Upshot},
    },
    scenario::{Consequence, PayloadId},
};

const LANES: usize = 4;

/// Plain damage to the target: a hit, a critical hit, a miss and so on. Spare places have no chance.
#[derive(Clone, Copy, Default)]
pub struct Blows {
    pub chances: [f32; LANES],
    pub damage: [f32; LANES],
}

/// What there is to a prospect.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Blows,
    /// Blows, and effects on the target that only a name that it has already could make void.
    Burdens,
    Anything,
    /// It only stands for a question, whose answer leads on to another.
    Hangs,
}

/// Most strikes are only blows. Whatever else may come of one is among the [`Details`].
#[derive(Clone, Copy, Default)]
pub struct Prospect {
    pub blows: Blows,
    /// The name bits of its effects.
    pub names: u64,
    first_burden: u32,
    /// Or the number of its question.
    first_other: u32,
    burdens: u16,
    others: u16,
    /// The first of its others are its blows in full, for a target that needs a closer look.
    plain: u8,
    pub kind: Kind,
    /// One of its effects would bring a flier down.
    pub fells: bool,
}

/// The parts of many prospects, one after another.
#[derive(Default)]
pub struct Details {
    burdens: Vec<(Chance, Burden)>,
    others: Vec<(Chance, Other)>,
}

pub enum Other {
    Damage(Expected),
    /// A payload's result, by its place among them.
    Result(PayloadId, usize),
}

impl Prospect {
    pub fn of(
        view: &View,
        book: &Playbook,
        (user, target): (Id, Id),
        outcomes: &[Possibility],
        details: &mut Details,
    ) -> Self {
        let Details { burdens, others } = details;
        let (first_burden, first_other, mut plain) = (burdens.len(), others.len(), 0);
        let mut blows = Blows { damage: [1.0; LANES], ..Blows::default() };
        for &Possibility { chance, upshot } in outcomes {
            match upshot {
                Upshot::Damage(damage) => {
                    let entry = (chance, Other::Damage(damage));
                    if !chance.on_user && !chance.is_resisted && damage.bleed + damage.healed == 0.0 && plain < LANES {
                        (blows.chances[plain], blows.damage[plain]) = (chance.probability, damage.taken);
                        others.insert(first_other + plain, entry);
                        plain += 1;
                    } else {
                        others.push(entry);
                    }
                }
                Upshot::Results { payload, fails } => {
                    let (on, fails) = (if chance.on_user { user } else { target }, fails.unwrap_or(1.0));
                    let mut add = |share, burden| {
                        burdens.push((Chance { probability: chance.probability * share, ..chance }, burden))
                    };
                    for (place, result) in view.encounter[payload].results.iter().enumerate() {
                        match result {
                            Consequence::Inflict(what) => {
                                Burden::each(view, book, (user, on), *what, fails, 1.0, &mut add)
                            }
                            _ => others.push((chance, Other::Result(payload, place))),
                        }
                    }
                }
            }
        }
        let (burdens, others) = (&burdens[first_burden..], others.len() - first_other - plain);
        let is_simple =
            |(chance, burden): &(Chance, Burden)| !chance.on_user && !chance.is_resisted && burden.caveat.is_none();
        Self {
            blows,
            names: burdens
                .iter()
                .filter_map(|(_, burden)| burden.name)
                .fold(0, |names, name| names | Status::bit_of(name)),
            first_burden: first_burden as u32,
            first_other: first_other as u32,
            burdens: burdens.len() as u16,
            plain: plain as u8,
            others: others as u16,
            fells: burdens.iter().any(|(_, burden)| burden.fells),
            kind: match burdens {
                _ if others > 0 || !burdens.iter().all(is_simple) => Kind::Anything,
                [] => Kind::Blows,
                _ => Kind::Burdens,
            },
        }
    }

    pub fn hanging_on(question: usize) -> Self {
        Self { kind: Kind::Hangs, first_other: question as u32, ..Self::default() }
    }

    #[inline(always)]
    pub fn question(&self) -> Option<usize> {
        (self.kind == Kind::Hangs).then_some(self.first_other as usize)
    }

    /// The effects that it may leave.
    #[inline(always)]
    pub fn burdens<'d>(&self, details: &'d Details) -> &'d [(Chance, Burden)] {
        &details.burdens[self.first_burden as usize..][..self.burdens.into()]
    }

    #[inline(always)]
    pub fn has_blows(&self) -> bool {
        self.plain > 0
    }

    #[inline(always)]
    pub fn has_others(&self) -> bool {
        self.others > 0
    }

    /// All else that may come of it, with or without its blows.
    #[inline(always)]
    pub fn others<'d>(&self, details: &'d Details, with_blows: bool) -> &'d [(Chance, Other)] {
        let all = &details.others[self.first_other as usize..][..usize::from(self.plain) + usize::from(self.others)];
        if with_blows { all } else { &all[self.plain.into()..] }
    }
}
