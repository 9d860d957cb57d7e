//! The terms of a saving throw.

use super::{Scene, attack, effects, guard, odds::Odds};
use crate::{
    combat::state::{Id, Lessening, View},
    rules::{Ability, Cover, Feature, Tests},
    scenario::{Action, ActionId, Guard, Payload, PoolId, Save},
};

/// One account of a save. The dice resolve it, and tactics take its average.
#[derive(Debug)]
pub struct SaveTerms<'v> {
    pub odds: Odds<'v>,
    pub dc: i32,
    /// Whether it succeeds, if that takes no roll.
    pub certain: Option<bool>,
}

impl<'v> SaveTerms<'v> {
    /// A save by the scene's user.
    #[inline(always)]
    pub fn of(view: &'v View, save: &Save, dc_shift: i16, scene: &Scene) -> Self {
        let (who, dc) = (scene.user, save.dc + i32::from(dc_shift));
        let (features, form) = (view.status[who].features, &view.form[who]);
        let of_the_body = matches!(save.ability, Ability::Str | Ability::Dex);
        if features.contains(Feature::MagicProof) && save.tests.meets(Tests::MAGIC_SAVE) {
            return Self { odds: Odds::default(), dc, certain: Some(true) };
        }
        if form.is_object || (features.contains(Feature::FailsBodySaves) && of_the_body) {
            return Self { odds: Odds::default(), dc, certain: Some(false) };
        }
        let keeps_its_own = features.contains(Feature::KeepsMind) && !of_the_body && save.ability != Ability::Con;
        let bonus =
            view.encounter[if keeps_its_own { view.identity[who].creature } else { form.creature }].saves[save.ability];
        let mut odds = Odds::of(view, save.tests, bonus, scene);
        odds.advantage |= save.advantage || (attack::is_dodging(view, who) && save.ability == Ability::Dex);
        odds.disadvantage |= save.disadvantage;
        odds.bonus += scene.cover.filter(|_| save.ability == Ability::Dex).map_or(0, Cover::bonus);
        Self { odds, dc, certain: None }
    }

    pub fn chance_to_fail(&self) -> f32 {
        self.chance_to_fail_by(0)
    }

    /// A failure that takes no roll has no margin.
    pub fn chance_to_fail_by(&self, margin: i32) -> f32 {
        self.certain.map_or_else(
            || 1.0 - self.odds.chance(self.dc - (margin - 1).max(0)),
            |passes| f32::from(!passes && margin <= 0),
        )
    }
}

/// A payload's save, with the better ability if there is a choice, and the edge that its guards give it.
/// `scene` is that of whoever forces it.
#[inline(always)]
pub fn forced_by(view: &View, payload: &Payload, save: &Save, scene: &Scene) -> Save {
    let holds = |when: &Option<Guard>| when.as_ref().is_some_and(|when| guard::holds(view, when, scene));
    let bonuses = &view.creature(scene.target()).saves;
    let ability = save.or.filter(|&other| bonuses[other] > bonuses[save.ability]).unwrap_or(save.ability);
    let tests = save.tests.without(Tests::save(save.ability)) | Tests::save(ability);
    Save {
        ability,
        tests,
        advantage: holds(&payload.save_advantage),
        disadvantage: holds(&payload.save_disadvantage),
        ..*save
    }
}

/// What a save against a payload does to its damage.
#[inline(always)]
pub fn lessening(view: &View, target: Id, payload: &Payload, save: &Save, passed: bool) -> Option<Lessening> {
    let status = &view.status[target];
    let evades = status.features.contains(Feature::Evasion)
        && payload.half_on_success
        && save.ability == Ability::Dex
        && status.able;
    match (passed, evades) {
        (true, true) => Some(Lessening::Dodged),
        (true, false) => Some(Lessening::Saved),
        (false, true) => Some(Lessening::Ducked),
        (false, false) => None,
    }
}

/// What is added to each DC of an action. The later parts of a spell keep what it had when it was cast.
#[inline(always)]
pub fn dc_shift(view: &View, who: Id, id: ActionId, action: &Action) -> i16 {
    if action.casting.is_none() {
        return 0;
    }
    if action.granted
        && let Some(effect) = effects::granting(view, who, id)
        && view.encounter[effect.infliction].spell.is_some()
    {
        return effect.dc_shift;
    }
    view.status[who].dc - view.encounter.rules.dc_penalty(view.exhaustion[who].0)
}

/// The pool of a creature's Legendary Resistance, if any is left.
#[inline]
pub fn legendary_resistance(view: &View, who: Id) -> Option<PoolId> {
    view.creature(who).legendary_resistance.filter(|&pool| view.pools[who][pool].left > 0)
}
