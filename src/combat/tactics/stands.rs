//! Where a creature with no orders takes its stand: by what it could do from there, and what it would take.

use smallvec::SmallVec;

use super::{
    context::Context,
    dangers::{self, Danger},
    exposure::{self, Menace, Risks},
    neighbours, options,
    score::weights::{self, Weights},
};
use crate::{
    combat::{
        choice::Choice,
        field::{Space, Waypoint},
        plan::{List, USUAL_CHANCE},
        state::{Id, View},
        terms::{hiding, movement, mover::Mover, opportunity, sight, zones},
    },
    scenario::{Cost, FEET, On},
};

/// All that bears on what a space is worth to the actor.
struct Prospects<'p, 'a> {
    view: &'p View<'a>,
    weights: &'p Weights,
    menaces: &'p [Menace],
    dangers: &'p [Danger],
    risks: Risks,
    foes: SmallVec<[Space; 8]>,
    friends: SmallVec<[Space; 8]>,
    /// Its damage from beside an enemy, and from afar.
    close: f32,
    far: f32,
    reach: i32,
    range: i32,
    /// How far it could move before it next strikes.
    stride: i32,
    /// The radius of its own emanation, and the damage to each enemy inside.
    aura: Option<(i32, f32)>,
}

impl Prospects<'_, '_> {
    fn worth_of(&self, space: Space) -> f32 {
        let (view, weights, mut nearest, mut inside) = (self.view, self.weights, i32::MAX, 0);
        let radius = self.aura.map_or(-1, |aura| aura.0);
        for foe in &self.foes {
            let gap = foe.gap(space);
            (nearest, inside) = (nearest.min(gap), inside + i32::from(gap <= radius));
        }
        let can_shoot = nearest <= self.range + self.stride
            && (self.stride > 0
                || self.foes.iter().any(|&foe| foe.gap(space) <= self.range && view.state.grid.has_line(space, foe)));
        let offense = match (nearest <= self.reach, nearest <= self.reach + self.stride) {
            (true, _) if self.stride == 0 => self.close,
            (true, _) => self.close + weights.presence * (self.close - self.far).max(0.0),
            (_, true) => self.close.max(self.far),
            // Each square nearer is that much sooner.
            _ => {
                (if can_shoot { self.far } else { 0.0 })
                    - weights.a_step * (self.close - self.far).max(0.0) * nearest as f32
            }
        };
        let huddled = self.friends.iter().filter(|friend| friend.gap(space) <= weights::A_HUDDLE).count() as f32
            * self.risks.huddling;
        let has_screens = view.state.grid.blocks_lines || view.board().has_obstacles;
        let sheltered = if has_screens { weights.shelter * exposure::shelter(view, self.menaces, space) } else { 0.0 };
        weights.eagerness * (offense + self.aura.map_or(0.0, |aura| weights.an_aura * aura.1 * inside as f32))
            - weights.wariness * (exposure::of(self.menaces, space) + huddled - sheltered)
            - dangers::of_staying(view, self.dangers, space)
    }
}

/// The best of the straight ways from where the actor stands, and what it gains before any opportunity attack.
/// `before_acting`, it must be able to strike from where it ends.
fn best_way(cx: &mut Context, before_acting: bool, minds_blows: bool) -> f32 {
    let (view, actor, risks, profile) = (cx.view, cx.actor, exposure::risks(cx), cx.profile(cx.actor));
    let (mover, budget, threat) =
        (Mover::new(view, actor), movement::feet_left(view, actor) / FEET, view.form[actor].threat);
    dangers::to_the_actor(cx);
    let emanation = zones::kept_by(view, actor).find(|kept| kept.follows_its_owner() && kept.action.on == On::Enemy);
    let is_there = |id: Id| view.presence[id].standing && id != actor && sight::can_affect(view, actor, id);
    let prospects = Prospects {
        view,
        weights: cx.weights,
        menaces: &cx.scratch.menaces,
        dangers: &cx.scratch.dangers,
        risks,
        foes: cx
            .scratch
            .foes
            .iter()
            .filter(|foe| is_there(foe.id))
            .map(|foe| hiding::whereabouts(view, actor, foe.id))
            .collect(),
        friends: view.side_index(actor).lists[List::Up]
            .iter()
            .filter(|&&id| risks.huddling > 0.0 && is_there(id))
            .map(|&id| view.space(id))
            .collect(),
        // One that leans to range is not lured in by some short spell.
        close: threat
            * if view.form[actor].in_melee {
                profile.up_close
            } else {
                profile.up_close.min((1.0 - weights::AN_EDGE) * profile.at_range)
            },
        far: profile.at_range * threat,
        reach: i32::from(view.form[actor].reach).max(1),
        range: profile.shot_range,
        stride: if before_acting { 0 } else { view.status[actor].speed / FEET },
        aura: emanation.map(|kept| (kept.area.size, USUAL_CHANCE * cx.book[kept.zone.action].damage)),
    };
    let threats = if minds_blows { opportunity::threats(view, actor, budget) } else { Default::default() };
    let staying = prospects.worth_of(mover.start);
    let (mut most, mut best) = (staying + weights::WORTH_A_MOVE * threat, None);
    for &step in &view.state.grid.steps {
        let (mut here, mut spent, mut toll, mut provoked) = (mover.start, 0, 0.0, 0u64);
        for taken in 1.. {
            let next = here.shifted(step);
            let Some(cost) =
                mover.step_cost(view, here, next).filter(|cost| spent + cost <= budget && mover.is_safe_on(view, next))
            else {
                break;
            };
            for (index, each) in threats.iter().enumerate().take(64) {
                if provoked >> index & 1 == 0 && each.is_provoked(view, here, next) {
                    (provoked, toll) = (
                        provoked | 1 << index,
                        toll + cx.weights.a_parting_blow * view.form[each.enemy].threat * risks.each_point,
                    );
                }
            }
            toll += prospects
                .dangers
                .iter()
                .filter(|danger| danger.is_set_off(view, here, next))
                .map(|danger| danger.harm)
                .sum::<f32>();
            (here, spent) = (next, spent + cost);
            let is_a_stop = taken <= 2 || taken % 2 == 0 || spent + mover.pace > budget;
            if is_a_stop
                && view.has_room(actor, here)
                && let worth = prospects.worth_of(here) - toll
                && worth > most
            {
                (most, best) = (worth + f32::EPSILON * worth.abs(), Some((step, taken)));
            }
        }
    }
    cx.path.clear();
    let Some((step, count)) = best else { return 0.0 };
    let (mut here, mut spent) = (mover.start, 0);
    for _ in 0..count {
        let next = here.shifted(step);
        (spent, here) = (spent + mover.step_cost(view, here, next).unwrap_or(0), next);
        cx.path.push(Waypoint { space: here, spent });
    }
    most - staying
}

/// Moves to a better space if there is one, first using a bonus Disengage if that makes it better still.
#[inline(never)]
pub fn take(cx: &mut Context, before_acting: bool) -> Option<Choice> {
    let (view, actor, profile) = (cx.view, cx.actor, cx.profile(cx.actor));
    if movement::feet_left(view, actor) < FEET {
        return None;
    }
    let (risks, pins) = (exposure::risks(cx), neighbours::pinned_by(cx));
    let slip = (pins.threat > 0.0)
        .then(|| {
            options::cheapest_move(cx, |action| action.disengage && action.cost != Cost::Action && !action.is_limited())
        })
        .flatten();
    // Nothing that it could escape is worth the blows, and it wants to be nowhere else.
    let is_content = neighbours::has_foe_within(cx, view.form[actor].reach.into())
        && profile.up_close >= profile.at_range
        && view.ties[actor].zones.is_empty();
    if is_content
        && slip.is_none()
        && cx.weights.wariness * risks.here <= cx.weights.a_parting_blow * pins.threat * risks.each_point
    {
        return None;
    }
    let freely = if slip.is_some() { best_way(cx, before_acting, false) } else { 0.0 };
    if best_way(cx, before_acting, true) + weights::WORTH_A_MOVE * view.form[actor].threat < freely {
        cx.path.clear();
        return slip;
    }
    (!cx.path.is_empty()).then_some(Choice::Walk)
}
