//! The terms of first aid, and of breaking free by a check or by force.

use super::{attack::AttackTerms, cost, odds::Odds, targeting};
use crate::{
    combat::state::{Aid, Effect, Id, View},
    dice::Average,
    rules::{Condition, Skill},
    scenario::{ActionId, Attack, Bond, Cost, Cue, Payload, PoolId},
};

const STABILIZE_DC: i32 = 10;

/// The first aid that a creature needs. Bleeding comes first, or the next tick would undo the work.
pub fn needed(view: &View, id: Id) -> Option<Aid> {
    if view.has(id, Condition::Bleeding) {
        Some(Aid::Patch)
    } else {
        view.life(id).is_dying().then_some(Aid::Stabilize)
    }
}

/// The DC of first aid, and whether the check has Disadvantage.
pub fn difficulty(view: &View, patient: Id, aid: Aid) -> (i32, bool) {
    match aid {
        Aid::Patch => (view.bleed[patient].stacks.saturating_add(view.encounter.rules.patch_dc), false),
        _ => (STABILIZE_DC, view.vitality[patient].soul_wound),
    }
}

/// The pool of a creature's Healer's Kit, if any of it is left and it serves for this.
pub fn kit(view: &View, id: Id, aid: Aid) -> Option<PoolId> {
    let serves = aid == Aid::Stabilize || (aid == Aid::Patch && view.encounter.rules.kit_ends_bleeding);
    view.creature(id).healers_kit.filter(|&kit| serves && view.pools[id][kit].left > 0)
}

pub fn chance_of_first_aid(view: &View, who: Id, patient: Id, aid: Aid) -> f32 {
    let (dc, hampered) = difficulty(view, patient, aid);
    if kit(view, who, aid).is_some() { 1.0 } else { Odds::of_check(view, who, Skill::Medicine, hampered).chance(dc) }
}

/// The attacks that a creature would spend an action making on a bond.
#[derive(Clone, Copy)]
pub struct Hacking<'a> {
    pub bond: &'a Bond,
    pub action: ActionId,
    pub attack: &'a Attack,
    pub payload: &'a Payload,
    pub times: u16,
    /// The average damage of a hit.
    damage: f32,
}

/// How an action could end an effect.
#[derive(Clone, Copy)]
pub enum WayOut<'a> {
    /// It just does.
    Free,
    Check(Skill, i32),
    Force(Hacking<'a>),
}

/// The likeliest way for `who` to end an effect on `holder` with one action, and roughly its chance.
pub fn way_out<'a>(view: &View<'a>, who: Id, holder: Id, effect: &Effect) -> Option<(WayOut<'a>, f32)> {
    let infliction = &view.encounter[effect.infliction];
    let by_force = infliction.bond.as_deref().and_then(|bond| {
        let hacking = hacking(view, who, bond)?;
        let (hits, _) = AttackTerms::on_object(view, who, hacking.attack, bond.ac).chances();
        let share = (hacking.damage / f32::from(bond.hp - effect.wear)).min(1.0);
        Some((WayOut::Force(hacking), 1.0 - (1.0 - hits * share).powi(hacking.times.into())))
    });
    // Others cut a bond; only its holder can wriggle out of it.
    let by_skill = infliction.escape.filter(|_| who == holder || infliction.bond.is_none()).map(|(dc, skill)| {
        let (skill, shifted) = (skill.unwrap_or(view.creature(who).nimblest_skill()), dc + i32::from(effect.dc_shift));
        if dc == 0 {
            (WayOut::Free, 1.0)
        } else {
            (WayOut::Check(skill, shifted), Odds::of_check(view, who, skill, false).chance(shifted))
        }
    });
    by_force.into_iter().chain(by_skill).max_by(|a, b| a.1.total_cmp(&b.1))
}

/// The same for an ally's help. Without a check or a bond, that always works.
pub fn way_to_help<'a>(view: &View<'a>, who: Id, holder: Id, effect: &Effect) -> Option<(WayOut<'a>, f32)> {
    let infliction =
        Some(&view.encounter[effect.infliction]).filter(|infliction| infliction.ends_on.contains(Cue::Help))?;
    if infliction.escape.is_none() && infliction.bond.is_none() {
        Some((WayOut::Free, 1.0))
    } else {
        way_out(view, who, holder, effect)
    }
}

/// The unlimited attack that would harm a bond most, as often as one action allows.
fn hacking<'a>(view: &View<'a>, who: Id, bond: &'a Bond) -> Option<Hacking<'a>> {
    let (encounter, creature) = (view.encounter, view.creature(who));
    let routines =
        || creature.choices.iter().map(|&id| &encounter[id]).filter(|it| it.cost == Cost::Action && !it.is_limited());
    let options = creature.choices.iter().chain(&creature.attacks).filter_map(|&id| {
        let action =
            Some(&encounter[id]).filter(|action| !action.is_limited() && cost::can_pay(view, who, id, action))?;
        let (attack, payload) = (action.attack.as_ref()?, &encounter[action.payload?]);
        let repeats = routines().map(|routine| {
            routine
                .steps
                .iter()
                .filter(|step| targeting::options_of(view, who, step).any(|option| option == id))
                .map(|step| step.times)
                .sum()
        });
        let through = |&(kind, dice): &(Option<_>, Average)| {
            kind.map(|kind| {
                dice.after(|amount| {
                    bond.defenses.apply(kind, amount.max(0), action.magical, &encounter.rules, |_, _| {})
                })
            })
        };
        let damage = payload.mean_damage.iter().filter_map(through).sum();
        Some(Hacking { bond, action: id, attack, payload, times: repeats.fold(action.times, u16::max), damage })
    });
    let total = |hacking: &Hacking| hacking.damage * f32::from(hacking.times);
    options.filter(|hacking| hacking.damage > 0.0).max_by(|a, b| total(a).total_cmp(&total(b)))
}
