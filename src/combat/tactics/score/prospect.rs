//! A forecast, laid out to be priced quickly.

use super::effect::Burden;
use crate::{
    combat::{
        plan::Status,
        state::{Id, View},
        tactics::playbook::Playbook,
        terms::{
            forecast::{Expected, Possibility, Strike},
            save,
        },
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

#[derive(Clone, Copy)]
pub struct Chance {
    pub chance: f32,
    pub on_user: bool,
    /// It comes behind a save, by a creature with Legendary Resistance.
    pub is_resistible: bool,
}

pub enum Other {
    Damage(Expected),
    /// A payload's result, by its place among them.
    Result(PayloadId, usize),
}

/// Whether the target would answer a strike with Legendary Resistance, and so take none of its damage.
fn could_shrug_off(view: &View, strike: &Strike, target: Id) -> bool {
    view.creature(target).legendary_resistance.is_some()
        && strike.action.attack.is_none()
        && strike.action.payload.map(|payload| &view.encounter[payload]).is_some_and(|payload| {
            payload.save.is_some() && !payload.half_on_success && save::does_more_than_hurt(view, payload)
        })
}

impl Prospect {
    pub fn of(
        view: &View,
        book: &Playbook,
        (strike, target): (&Strike, Id),
        outcomes: &[Possibility],
        details: &mut Details,
    ) -> Self {
        let Details { burdens, others } = details;
        let (user, could_shrug_it_off) = (strike.user, could_shrug_off(view, strike, target));
        let (first_burden, first_other, mut plain) = (burdens.len(), others.len(), 0);
        let mut blows = Blows { damage: [1.0; LANES], ..Blows::default() };
        for outcome in outcomes {
            match *outcome {
                Possibility::Damage { on_user, chance, damage } => {
                    let is_resistible = could_shrug_it_off && !on_user;
                    let entry = (Chance { chance, on_user, is_resistible }, Other::Damage(damage));
                    if !on_user && !is_resistible && damage.bleed + damage.healed == 0.0 && plain < LANES {
                        (blows.chances[plain], blows.damage[plain]) = (chance, damage.taken);
                        others.insert(first_other + plain, entry);
                        plain += 1;
                    } else {
                        others.push(entry);
                    }
                }
                Possibility::Results { on_user, likelihood, payload } => {
                    let (on, fails) = (if on_user { user } else { target }, likelihood.fails.unwrap_or(1.0));
                    let is_resistible = likelihood.fails.is_some() && view.creature(on).legendary_resistance.is_some();
                    let chance = Chance { chance: likelihood.chance, on_user, is_resistible };
                    let mut add =
                        |share, burden| burdens.push((Chance { chance: chance.chance * share, ..chance }, burden));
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
            |(chance, burden): &(Chance, Burden)| !chance.on_user && !chance.is_resistible && burden.caveat.is_none();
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
