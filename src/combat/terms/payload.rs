//! What a payload comes to, once it is known how its roll went.

use enumset::EnumSet;

use super::{Scene, circumstances, guard, odds};
use crate::{
    combat::state::{Circumstance, View},
    dice::Dice,
    rules::{DamageType, Tests},
    scenario::{After, Payload, PayloadId, Rider},
};

/// How the roll, if there was one, came out.
#[derive(Clone, Copy, Debug)]
pub struct Landing {
    /// It hit, or the save failed.
    pub landed: bool,
    /// Damage is dealt, in full or lessened.
    pub harms: bool,
    /// Its dice come only with a critical hit, and so are not doubled by one.
    pub is_extra: bool,
}

impl Landing {
    pub const FULL: Self = Self { landed: true, harms: true, is_extra: false };

    pub const fn avoided(harms: bool) -> Self {
        Self { landed: false, harms, is_extra: false }
    }
}

/// Hears the parts of a payload that apply. One kind of listener rolls them, and another averages them.
pub trait Parts<'a> {
    /// The payload's own damage joins the hit.
    fn damage(&mut self, id: PayloadId, payload: &'a Payload, is_extra: bool);
    /// Its results follow the hit.
    fn results(&mut self, id: PayloadId, payload: &'a Payload);
    /// A rider is delivered by itself, after the hit.
    fn apart(&mut self, rider: &'a Rider);
    /// One of the payload's riders with `faces` is delivered so.
    fn one_of(&mut self, payload: &'a Payload);
    /// A rider that applies once a turn has done so.
    fn used_up(&mut self, _: &'a Rider) {}
}

#[inline(always)]
pub fn unfold<'a>(
    view: &View<'a>,
    scene: &Scene,
    (id, payload): (PayloadId, &'a Payload),
    how: Landing,
    parts: &mut impl Parts<'a>,
) {
    let has_riders = !payload.riders.is_empty();
    if how.harms && !(has_riders && is_replaced(view, scene, payload, how)) {
        parts.damage(id, payload, how.is_extra);
    }
    if how.landed && !payload.results.is_empty() {
        parts.results(id, payload);
    }
    if has_riders {
        unfold_riders(view, scene, payload, how, parts);
    }
}

#[inline(always)]
fn follows(rider: &Rider, how: Landing) -> bool {
    rider.after == After::Either || (rider.after == After::Landed) == how.landed
}

/// A rider that joins the hit shares its fate, so it is halved with it.
#[inline(always)]
fn joins(rider: &Rider, how: Landing) -> bool {
    rider.joins && if how.landed { follows(rider, how) } else { how.harms && rider.after == After::Landed }
}

#[inline(always)]
fn applies(view: &View, scene: &Scene, rider: &Rider) -> bool {
    guard::allows(view, &rider.when, scene)
        && !(rider.once && circumstances::ask(view, scene, Circumstance::HasUsedRider(rider.payload)))
}

#[inline]
fn is_replaced(view: &View, scene: &Scene, payload: &Payload, how: Landing) -> bool {
    payload
        .riders
        .iter()
        .any(|rider| rider.instead && rider.after != After::Avoided && applies(view, scene, rider) && how.harms)
}

#[inline(never)]
fn unfold_riders<'a>(view: &View<'a>, scene: &Scene, payload: &'a Payload, how: Landing, parts: &mut impl Parts<'a>) {
    if payload.table > 0 && how.landed {
        parts.one_of(payload);
    }
    let mut is_replaced = false;
    for rider in &payload.riders {
        if rider.faces.is_some() || !(joins(rider, how) || follows(rider, how)) || !applies(view, scene, rider) {
            continue;
        }
        if rider.once {
            parts.used_up(rider);
        }
        if joins(rider, how) {
            let is_extra = how.is_extra || guard::needs_the_critical(view, &rider.when, scene);
            // Only one roll of damage can take the place of the action's.
            let harms = how.harms && !(rider.instead && std::mem::replace(&mut is_replaced, true));
            unfold(
                view,
                scene,
                (rider.payload, &view.encounter[rider.payload]),
                Landing { is_extra, harms, ..how },
                parts,
            );
        } else {
            parts.apart(rider);
        }
    }
}

/// Whether a critical hit rolls dice of this type twice. Nothing changes True damage.
#[inline(always)]
pub fn can_double(kind: DamageType, is_extra: bool) -> bool {
    !is_extra && kind != DamageType::True
}

/// Visits what the modifiers of the scene's user add to its damage, with the type and whether a critical hit doubles
/// it. A bonus is only for a hit with an attack, but a penalty comes off any damage.
#[inline(always)]
pub fn each_damage_bonus<'v>(
    view: &'v View,
    scene: &Scene,
    main_type: DamageType,
    is_attack: bool,
    mut visit: impl FnMut(DamageType, &'v Dice, bool),
) {
    let types: EnumSet<_> = scene.damage_types - DamageType::True;
    let own_type = Some(main_type).filter(|&kind| types.contains(kind)).or(types.iter().next());
    odds::each_modifier(view, scene, Tests::DAMAGE, &mut |modifiers, when| {
        for (kind, dice) in modifiers.typed_damage_bonus.iter().filter(|_| is_attack) {
            visit(*kind, dice, can_double(*kind, guard::needs_the_critical(view, when, scene)));
        }
        if let Some((kind, dice)) = own_type.zip(modifiers.damage_bonus.as_ref())
            && let is_penalty = dice.mean() < 0.0
            && (is_attack || is_penalty)
        {
            visit(kind, dice, !is_penalty && !guard::needs_the_critical(view, when, scene));
        }
    });
}
