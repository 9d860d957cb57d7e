//! The charts of a [`Timeline`]: rounds, hit points, damage and conditions.

use maud::{Markup, html};

use super::{
    bars::{self, bar},
    page::{badge, caution, counted, figure, section, series},
    plot::{Axis, Plot, legend},
};
use crate::{
    report::numbers::percent,
    scenario::{Encounter, MemberId, SideId},
    simulation::{FightTimeline, Timeline},
};

/// The most columns in a histogram, and the most points along a line.
const COLUMNS: u16 = 40;
/// The histogram stops once it has this share of the fights, so that a freak does not squeeze the rest.
const COUNTED: f64 = 0.995;
/// Hit points are charted until this share of the fights is over.
const CHARTED: f64 = 0.98;
/// A condition held for a smaller share of turns is not listed.
const RAREST_CONDITION: f64 = 0.005;

fn basis(timeline: &Timeline, trials: u64) -> String {
    let counted = counted(timeline.trials, "trial");
    if timeline.trials < trials {
        format!("From the run's first {counted}.")
    } else {
        format!("From the run's {counted}.")
    }
}

/// The spread of rounds and the hit points by round, for each fight. The run had so many `trials`.
pub(super) fn rounds(encounter: &Encounter, timeline: &Timeline, trials: u64) -> Markup {
    if timeline.trials == 0 {
        return caution(
            "The charts of rounds, hit points, damage and conditions are left out: a battle this large is not followed turn by turn.",
        );
    }
    let reading = format!(
        "Each line is a side's median; its inner band holds half of the fights and its outer one 80%. \
         A fight that is over keeps its last figure. {}",
        basis(timeline, trials)
    );
    let charts = html! {
        @for (&stage, course) in &timeline.fights {
            @let stage = &encounter.stages[stage];
            @let sides = stage.battle().map_or(&[][..], |battle| &battle.sides);
            @if encounter.staged { h3 { (stage.name) " " small { "reached in " (counted(course.trials(), "trial")) } } }
            div.pair { (histogram(encounter, course)) (bands(encounter, course, sides)) }
        }
    };
    section("rounds", "Round by round", &reading, charts)
}

fn histogram(encounter: &Encounter, course: &FightTimeline) -> Markup {
    let [first, last, longest] = [0.0, COUNTED, 1.0].map(|share| course.decided_by(share));
    let width = (last - first) / COLUMNS + 1;
    // Each column stacks the fights by winner, with those that nobody won on top.
    let mut columns = vec![vec![0.0; encounter.sides.len() + 1]; usize::from((last - first) / width) + 1];
    for (&(round, winner), &count) in course.decisions.iter().take_while(|((round, _), _)| *round <= last) {
        columns[usize::from((round - first) / width)][winner.map_or(encounter.sides.len(), SideId::index)] +=
            count as f64 / course.trials() as f64;
    }
    let tallest = columns.iter().map(|column| column.iter().sum()).fold(0.0, f64::max);
    let span = (f64::from(first.saturating_sub(2).max(1)) - 0.5, f64::from(last + width.max(2)) - 0.5);
    let plot =
        Plot { x: Axis::whole("Round of the decision", span.0, span.1), y: Axis::share("Share of fights", tallest) };
    let result =
        |layer: usize| encounter.sides.get(layer).map_or("no winner".into(), |side| format!("{} wins", side.name));
    let style = |layer: usize| if layer < encounter.sides.len() { series(layer) } else { "neutral".into() };
    let marks = html! {
        @for (column, from) in columns.iter().zip((first..).step_by(width.into())) {
            @let rounds = if width == 1 { format!("Round {from}") } else { format!("Rounds {from}–{}", from + width - 1) };
            @let across = (f64::from(from) - 0.45, f64::from(from + width) - 0.55);
            @for (layer, share) in column.iter().enumerate().filter(|(_, share)| **share > 0.0) {
                @let below: f64 = column[..layer].iter().sum();
                g.(style(layer)) {
                    (plot.column(across, (below, below + share), &format!("{rounds}, {}: {}%", result(layer), percent(*share))))
                }
            }
        }
    };
    let caption = match [0.1, 0.5, 0.9].map(|share| course.decided_by(share)) {
        _ if first == longest => format!("Every fight ends in round {first}."),
        [early, _, late] if early == late => format!("At least four fights in five end in round {early}."),
        [early, middle, late] => {
            format!("The median fight ends in round {middle}, and at least four in five in rounds {early} to {late}.")
        }
    };
    html! {
        figure {
            (plot.draw(&caption, marks))
            ul.legend.stacks {
                @for layer in (0..=encounter.sides.len()).filter(|&layer| columns.iter().any(|column| column[layer] > 0.0)) {
                    li { svg.(style(layer)) width="12" height="12" aria-hidden="true" { rect.fill width="12" height="12" {} } (result(layer)) }
                }
            }
            figcaption { (caption) @if longest > last { " The longest, not drawn, ends in round " (longest) "." } }
        }
    }
}

fn bands(encounter: &Encounter, course: &FightTimeline, sides: &[SideId]) -> Markup {
    let last = course.decided_by(CHARTED);
    let rounds = || (0..last).step_by(usize::from(last / COLUMNS) + 1).chain([last]);
    let spread = |side: SideId| -> Vec<(f64, [f64; 5])> {
        let members = encounter.members[encounter[side].members.clone()].iter();
        let full: f64 = members.map(|member| f64::from(member.count) * f64::from(encounter[member.creature].hp)).sum();
        let shares = |round| course.hit_points(side, round, [10, 25, 50, 75, 90]).map(|hp| hp as f64 / full);
        rounds().map(|round| (round.into(), shares(round))).collect()
    };
    let spreads: Vec<_> = sides.iter().map(|&side| (side, spread(side))).collect();
    let highest = spreads.iter().flat_map(|(_, spread)| spread).map(|(_, shares)| shares[4]).fold(1.0, f64::max);
    let plot =
        Plot { x: Axis::whole("Rounds fought", 0.0, last.into()), y: Axis::share("Hit points in the fight", highest) };
    let marks = html! {
        @for (side, spread) in &spreads {
            g.(series(side.index())) {
                @for (low, high) in [(0, 4), (1, 3)] { (plot.band(spread.iter().map(|(x, shares)| (*x, shares[low], shares[high])))) }
                (plot.line(spread.iter().map(|(x, shares)| (*x, shares[2]))))
            }
        }
    };
    let ends = spreads
        .iter()
        .filter_map(|(side, spread)| Some(format!("{} {:.0}%", encounter[*side].name, 100.0 * spread.last()?.1[2])));
    let caption = format!("Median hit points after round {last}: {}.", ends.collect::<Vec<_>>().join(", "));
    html! {
        figure {
            (plot.draw(&caption, marks))
            (legend(sides.iter().map(|&side| (side.index(), encounter[side].name.as_str()))))
            figcaption { (caption) }
        }
    }
}

/// The damage that each side takes, by source and by type.
pub(super) fn damage(encounter: &Encounter, timeline: &Timeline, trials: u64) -> Markup {
    let is_hurt = |side: &SideId| timeline.sources.iter().any(|((victim, _), total)| victim == side && *total > 0);
    let sides: Vec<_> = encounter.side_ids().filter(is_hurt).collect();
    let mean = |total: &u64| *total as f64 / timeline.trials as f64;
    let show = |amount: f64| format!("{amount:.*} hp", usize::from(amount < 100.0));
    let unit = if encounter.staged { "day" } else { "fight" };
    let reading = format!("Damage in an average {unit}, after saves and defenses. {}", basis(timeline, trials));
    let charts = html! {
        @for &side in &sides {
            @let sources = timeline.sources.iter().filter(|((victim, _), _)| *victim == side).map(|((_, source), total)| {
                (html! { (source.cause) @if let Some(by) = source.by { " " small { (encounter[by].name) } } }, mean(total))
            });
            @let types = timeline.types.iter().filter(|((victim, _), _)| *victim == side);
            div.keep {
                h3 { (badge(side, &format!("Taken by {}", encounter[side].name))) }
                div.pair.(series(side.index())) {
                    div { h4 { "By source" } (bars::ranking(sources, show)) }
                    div { h4 { "By type" } (bars::ranking(types.map(|((_, kind), total)| (html! { (kind) }, mean(total))), show)) }
                }
            }
        }
    };
    html! { @if !sides.is_empty() { (section("damage", "Where the damage comes from", &reading, charts)) } }
}

/// The share of its turns that each creature begins with each condition.
pub(super) fn conditions(encounter: &Encounter, timeline: &Timeline, trials: u64) -> Markup {
    let card = |(&id, &turns): (&MemberId, &u64)| {
        let held = timeline.held.iter().filter(|((member, _), _)| *member == id);
        let mut shares: Vec<_> =
            held.map(|((_, effect), &count)| (&encounter[*effect], count as f64 / turns as f64)).collect();
        shares.retain(|(_, share)| *share >= RAREST_CONDITION);
        shares.sort_by(|a, b| b.1.total_cmp(&a.1));
        let rows = shares.iter().map(|&(name, share)| {
            (html! { (name) }, html! { (figure(&format!("{}%", percent(share)), "")) (bar(share, None)) })
        });
        let member = &encounter[id];
        (!shares.is_empty()).then(|| html! { div.(series(member.side.index())) { h4 { (badge(member.side, &member.name)) } (bars::list(rows)) } })
    };
    let cards: Vec<_> = timeline.turns.iter().filter_map(card).collect();
    let reading = format!(
        "The share of its turns that a creature begins with each condition or effect, where that is {}% or more. \
         A condition that another brings, as Unconscious brings Prone, counts as that other alone. {}",
        percent(RAREST_CONDITION),
        basis(timeline, trials)
    );
    let body =
        html! { @if cards.is_empty() { p { "None is that common." } } div.tiles { @for card in &cards { (card) } } };
    html! { @if timeline.trials > 0 { (section("conditions", "Time spent in each condition", &reading, body)) } }
}
