//! Help, Grapple and Shove, which anyone can take and which are seldom worth weighing.

use super::{
    context::{Context, Neighbour, Rated},
    dangers, missions, neighbours, options,
    score::weights,
};

/// One of them on an enemy beside the actor, if it beats the best of the actor's own actions.
#[inline(always)]
pub fn better_than(cx: &mut Context, own: Option<f32>) -> Option<Rated> {
    let state = &cx.view.state;
    ((own.is_none() || state.has_pitfalls || state.is_vertical) && neighbours::has_foe_within(cx, 1))
        .then(|| weigh(cx, own))?
}

#[inline(never)]
fn weigh(cx: &mut Context, own: Option<f32>) -> Option<Rated> {
    let (view, actor) = (cx.view, cx.actor);
    // Holding an enemy for friends who cannot hurt it would only hide a stand-off.
    let has_a_purpose = own.is_none()
        && view.side_index(actor).strength.standing > 1
        && view.side_index(actor).struck_in > 0
        && missions::is_patient(cx);
    let is_exposed = |foe: &Neighbour| {
        foe.gap <= 1 && (view.is_aloft(foe.id) || dangers::harm_of_shove(view, foe.id, actor, 1) > 0.0)
    };
    if !has_a_purpose && !neighbours::foes(cx).iter().any(is_exposed) {
        return None;
    }
    let open = view.creature(actor).common.iter().filter(|&&id| options::is_open(view, actor, id));
    let best = open
        .filter_map(|&id| options::rate_within(cx, &cx.book[id], 0, options::NO_BAR))
        .max_by(|a, b| a.value.total_cmp(&b.value));
    best.filter(|best| best.value > own.unwrap_or(weights::NEGLIGIBLE))
}
