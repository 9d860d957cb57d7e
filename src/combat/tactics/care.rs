//! How a side looks after its own between fights.

use super::{context::Context, holding_back, score::weights::WORTH_A_SPELL};
use crate::{
    combat::{
        choice::{Care, Use},
        state::{Id, nearby::SHORTLIST},
        terms::{cost, effects, targeting},
    },
    scenario::{ActionId, On},
};

/// The first action that helps the worst off of the actor's neighbours in the roster.
pub fn choose(cx: &Context, care: Care) -> Option<Use> {
    let (view, actor, places) = (cx.view, cx.actor, &cx.side.roster);
    let first = view.place(actor).saturating_sub(SHORTLIST).max(places.start);
    let is_for_this = |id: ActionId| match care {
        // A scripted list says nothing of the time between fights.
        Care::Healing => cx.plays_best() && cx.book[id].healing > 0.0,
        Care::Revival => view.plan.facts(id).revives,
    };
    let helps = |id: ActionId, patient: Id| {
        let hp = view.hp[patient];
        let is_worth_it =
            (hp.current as f32) < WORTH_A_SPELL * hp.max as f32 && cx.book[id].healing < 1.5 * hp.missing() as f32;
        let is_wanted = hp.current == 0 || is_worth_it || (!view.encounter[id].is_limited() && hp.missing() > 0);
        if care == Care::Revival {
            view.life(patient).is_dead()
        } else {
            is_wanted && effects::can_regain_hp(view, patient)
        }
    };
    let remedies = view.creature(actor).choices.iter().map(|&id| (id, &view.encounter[id]));
    let remedies = remedies.filter(|&(id, action)| {
        is_for_this(id)
            && action.on != On::Enemy
            && cost::can_pay(view, actor, id, action)
            && holding_back::fits_the_pace(cx, id, action)
    });
    let pairs = remedies.flat_map(|remedy| {
        view.ids(first..(first + 2 * SHORTLIST).min(places.end)).map(move |patient| (remedy, patient))
    });
    let useful = pairs.filter(|&((id, action), patient)| {
        (action.on == On::Ally || patient == actor)
            && helps(id, patient)
            && targeting::guard_allows(view, actor, id, action, patient)
    });
    useful
        .min_by_key(|&(_, patient)| view.hp[patient].percent())
        .map(|((action, _), patient)| Use { action, target: Some(patient) })
}
