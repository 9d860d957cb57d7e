//! What a lasting area is worth besides its strikes: silence, fog, darkness, bad ground and what it does inside.

use super::weights;
use crate::{
    combat::{
        plan::Status,
        state::{Id, View},
        tactics::{
            context::{Context, Neighbour},
            playbook::Playbook,
        },
        terms::{
            ground, sight,
            zones::{self, Kept},
        },
    },
    rules::{Denied, Feature},
    scenario::{Action, Lasting, Terrain},
};

/// The share of its damage that a caster loses without speech or sight.
const WITHOUT_ITS_SPELLS: f32 = 0.6;
/// What is left of a hindrance to one that can simply walk out of it.
const ESCAPED: f32 = 0.15;

/// The most of its own side that bad ground round one enemy is taken to slow.
const WADERS: u32 = 3;
/// What is left of the worth of a zone that ends after a few strikes.
const SOON_SPENT: f32 = 0.5;

#[inline(always)]
fn is_blind_in(view: &View, zone: &Lasting, id: Id) -> bool {
    if !zone.blocks_sight(false) {
        return false;
    }
    let Status { senses, features, .. } = view.status[id];
    let pierces_darkness = senses.truesight > 0 || features.contains(Feature::DevilsSight);
    senses.blindsight == 0 && !features.contains(Feature::Blindsight) && zone.blocks_sight(pierces_darkness)
}

/// Whether a creature lives by spells that it could not speak or aim inside.
#[inline]
pub fn spoils_its_spells(view: &View, book: &Playbook, zone: &Lasting, id: Id) -> bool {
    let form = &view.form[id];
    let (is_muted, is_blind) = (zone.inside.is_some_and(|inside| book[inside].silences), is_blind_in(view, zone, id));
    let is_spoilt = |action: &Action| (is_muted && action.needs.contains(Denied::Speech)) || (is_blind && action.sight);
    (is_muted || is_blind)
        && book[form.creature].casts
        && !form.in_melee
        && view.stat_block(id).choices.iter().any(|&id| is_spoilt(&view.encounter[id]))
}

/// What it is worth to the actor in each round to have a creature inside, given what one strike on it is worth.
#[inline(never)]
pub fn value_inside(
    cx: &mut Context,
    action: &Action,
    zone: &Lasting,
    Neighbour { id, gap }: Neighbour,
    strike: f32,
) -> f32 {
    let (view, user, form) = (cx.view, cx.actor, &cx.view.form[id]);
    if !view.state.on_grid || !view.presence[id].standing {
        return if zone.each_step { 0.0 } else { strike };
    }
    // A second casting over the first adds nothing.
    let has_it_already = |kept: Kept| kept.action.tags[0] == action.tags[0] && kept.covers(view, view.space(id));
    if !action.granted && zones::kept_by(view, user).any(has_it_already) {
        return 0.0;
    }
    let strike = if zone.damage_limit.is_some() { SOON_SPENT * strike } else { strike };
    let is_friend = view.allied(user, id);
    let mut is_held = || {
        let known = &mut cx.scratch.targets.last_of(id).is_engaged;
        view.status[id].speed == 0 || *known.get_or_insert_with(|| sight::is_engaged(view, id))
    };
    let is_spoilt = spoils_its_spells(view, cx.book, zone, id);
    let is_held =
        (is_spoilt || zone.each_step || zone.terrain == Terrain::Difficult || zone.inside.is_some()) && is_held();
    let must_walk =
        cx.profile(id).at_range < weights::ABOUT_AS_GOOD && gap > 1 && !is_held && !ground::floats(view, id);
    let mut harm = 0.0;
    if is_spoilt {
        harm += WITHOUT_ITS_SPELLS * form.threat * if is_held { 1.0 } else { ESCAPED };
    }
    // Between two who cannot see each other, Advantage and Disadvantage cancel out.
    if is_blind_in(view, zone, id) && !is_blind_in(view, zone, user) {
        harm += weights::AN_EDGE
            * (form.threat + view.form[user].threat / view.side_index(id).strength.standing.max(1) as f32);
    }
    if zone.terrain == Terrain::Difficult && must_walk {
        harm += cx.weights.bad_ground * form.threat;
    } else if zone.terrain == Terrain::Difficult && !is_friend && cx.profile(user).at_range < weights::ABOUT_AS_GOOD {
        // The user and its like will have to wade in after one who need not come out.
        harm -= cx.weights.bad_ground * view.form[user].threat * view.side_index(user).in_melee.min(WADERS) as f32;
    }
    if let Some(inside) = zone.inside.map(|inside| &cx.book[inside]) {
        harm += (inside.exposure - inside.offense.max(-1.0))
            * form.threat
            * if is_friend || is_held { 1.0 } else { ESCAPED }
            - inside.each_round;
    }
    let strikes = if zone.each_step { cx.weights.steps_inside * f32::from(must_walk || is_friend) } else { 1.0 };
    strikes * strike + if is_friend { -harm } else { harm }
}
