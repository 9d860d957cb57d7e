//! A forecast, laid out to be priced quickly.

use smallvec::SmallVec;

use super::effect::Burden;
use crate::{
    combat::{
        state::{Id, View},
        tactics::playbook::Playbook,
        terms::forecast::{Expected, Possibility},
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

#[derive(Default)]
pub struct Prospect {
    pub blows: Blows,
    /// The same in full, for a target that needs a closer look.
    pub plain: Vec<(f32, Expected)>,
    /// The effects that it may leave.
    pub burdens: SmallVec<[(Chance, Burden); 1]>,
    pub others: Vec<(Chance, Other)>,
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

impl Prospect {
    pub fn of(view: &View, book: &Playbook, user: Id, target: Id, outcomes: &[Possibility]) -> Self {
        let mut all = Self { blows: Blows { damage: [1.0; LANES], ..Blows::default() }, ..Self::default() };
        for outcome in outcomes {
            match *outcome {
                Possibility::Damage { on_user: false, chance, damage }
                    if damage.bleed + damage.healed == 0.0 && all.plain.len() < LANES =>
                {
                    (all.blows.chances[all.plain.len()], all.blows.damage[all.plain.len()]) = (chance, damage.taken);
                    all.plain.push((chance, damage));
                }
                Possibility::Damage { on_user, chance, damage } => {
                    all.others.push((Chance { chance, on_user, is_resistible: false }, Other::Damage(damage)))
                }
                Possibility::Results { on_user, likelihood, payload } => {
                    let on = if on_user { user } else { target };
                    let is_resistible = likelihood.fails.is_some() && view.creature(on).legendary_resistance.is_some();
                    let chance = Chance { chance: likelihood.chance, on_user, is_resistible };
                    for (place, result) in view.encounter[payload].results.iter().enumerate() {
                        match result {
                            Consequence::Inflict(what) => {
                                Burden::each(
                                    view,
                                    book,
                                    (user, on),
                                    *what,
                                    likelihood.fails.unwrap_or(1.0),
                                    1.0,
                                    &mut |share, burden| {
                                        all.burdens.push((Chance { chance: chance.chance * share, ..chance }, burden));
                                    },
                                );
                            }
                            _ => all.others.push((chance, Other::Result(payload, place))),
                        }
                    }
                }
            }
        }
        all
    }
}
