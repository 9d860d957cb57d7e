//! The charts of a [`Timeline`]: rounds, hit points, damage and conditions.

use crate::{
    report::{
        document::{Block, Cell, Chart, ChartAxis, Label, Mark, PageBlock, Plot, Ranking, Section, Series},
        effect_words,
        numbers::{counted, mean, percent},
        side_words,
    },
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
pub(super) fn rounds(encounter: &Encounter, timeline: &Timeline, trials: u64) -> Section {
    if timeline.trials == 0 {
        let why = "The charts of rounds, hit points, damage and conditions are left out: a battle this large is not \
                   followed turn by turn.";
        return Section::new("", [Block::Caution(why.into())]);
    }
    let mut blocks = vec![Block::Key(format!(
        "Each line is a side's median; its inner band holds half of the fights and its outer one 80%. \
         A fight that is over keeps its last figure. {}",
        basis(timeline, trials)
    ))];
    for (&stage, fight) in &timeline.fights {
        let stage = &encounter.stages[stage];
        let sides = stage.battle().map_or(&[][..], |battle| &battle.sides);
        let title = Label::new(&stage.name).with_detail(format!("reached in {}", counted(fight.trials(), "trial")));
        blocks.extend(encounter.staged.then_some(Block::Page(PageBlock::Subheading(title))));
        blocks
            .push(Block::Charts([histogram(encounter, fight), bands(encounter, fight, sides)].map(Chart::Plot).into()));
    }
    Section::new("Round by round", blocks)
}

fn histogram(encounter: &Encounter, fight: &FightTimeline) -> Plot {
    let [first, last, longest] = [0.0, COUNTED, 1.0].map(|share| fight.decided_by(share));
    let width = (last - first) / COLUMNS + 1;
    // Each column stacks the fights by winner, with those that nobody won on top.
    let mut columns = vec![vec![0.0; encounter.sides.len() + 1]; usize::from((last - first) / width) + 1];
    for (&(round, winner), &count) in fight.decisions.iter().take_while(|((round, _), _)| *round <= last) {
        columns[usize::from((round - first) / width)][winner.map_or(encounter.sides.len(), SideId::index)] +=
            count as f64 / fight.trials() as f64;
    }
    let tallest = columns.iter().map(|column| column.iter().sum()).fold(0.0, f64::max);
    let span = (f64::from(first.saturating_sub(2).max(1)) - 0.5, f64::from(last + width.max(2)) - 0.5);
    let layer = |layer: usize| {
        let winner = encounter.sides.get(layer);
        let name = winner.map_or("no winner".into(), |side| side_words::does(&side.name, "wins"));
        let filled = columns.iter().zip((first..).step_by(width.into())).filter(|(column, _)| column[layer] > 0.0);
        let marks = filled.map(|(column, from)| {
            let rounds =
                if width == 1 { format!("Round {from}") } else { format!("Rounds {from}–{}", from + width - 1) };
            let below: f64 = column[..layer].iter().sum();
            Mark::Column {
                x: (f64::from(from) - 0.45, f64::from(from + width) - 0.55),
                y: (below, below + column[layer]),
                hint: format!("{rounds}, {name}: {}%", percent(column[layer])),
            }
        });
        Series { style: winner.map(|_| layer), marks: marks.collect(), name }
    };
    let caption = match [0.1, 0.5, 0.9].map(|share| fight.decided_by(share)) {
        _ if first == longest => format!("Every fight ends in round {first}."),
        [early, _, late] if early == late => format!("At least four fights in five end in round {early}."),
        [early, middle, late] => {
            format!("The median fight ends in round {middle}, and at least four in five in rounds {early} to {late}.")
        }
    };
    let undrawn = (longest > last).then(|| format!(" The longest, not drawn, ends in round {longest}."));
    Plot {
        x: ChartAxis::whole("Round of the decision", span.0, span.1),
        y: ChartAxis::share("Share of fights", tallest),
        series: (0..=encounter.sides.len()).map(layer).collect(),
        caption: caption + &undrawn.unwrap_or_default(),
        is_tall: false,
    }
}

fn bands(encounter: &Encounter, fight: &FightTimeline, sides: &[SideId]) -> Plot {
    let last = fight.decided_by(CHARTED);
    let rounds = || (0..last).step_by(usize::from(last / COLUMNS) + 1).chain([last]);
    let spread = |side: SideId| -> Vec<(f64, [f64; 5])> {
        let members = encounter.members[encounter[side].members.clone()].iter();
        let full: f64 = members.map(|member| f64::from(member.count) * f64::from(encounter[member.creature].hp)).sum();
        let shares = |round| fight.hit_points(side, round, [10, 25, 50, 75, 90]).map(|hp| hp as f64 / full);
        rounds().map(|round| (round.into(), shares(round))).collect()
    };
    let spreads: Vec<_> = sides.iter().map(|&side| (side, spread(side))).collect();
    let highest = spreads.iter().flat_map(|(_, spread)| spread).map(|(_, shares)| shares[4]).fold(1.0, f64::max);
    let series = spreads.iter().map(|(side, spread)| {
        let band = |low: usize, high: usize| Mark::Band(spread.iter().map(|(x, at)| (*x, at[low], at[high])).collect());
        let median = Mark::Line(spread.iter().map(|(x, shares)| (*x, shares[2])).collect());
        Series {
            style: Some(side.index()),
            name: encounter[*side].name.clone(),
            marks: vec![band(0, 4), band(1, 3), median],
        }
    });
    let ends = spreads
        .iter()
        .filter_map(|(side, spread)| Some(format!("{} {:.0}%", encounter[*side].name, 100.0 * spread.last()?.1[2])));
    Plot {
        x: ChartAxis::whole("Rounds fought", 0.0, last.into()),
        y: ChartAxis::share("Hit points in the fight", highest),
        series: series.collect(),
        caption: format!("Median hit points after round {last}: {}.", ends.collect::<Vec<_>>().join(", ")),
        is_tall: false,
    }
}

/// The damage that each side takes, by source and by type.
pub(super) fn damage(encounter: &Encounter, timeline: &Timeline, trials: u64) -> Section {
    let is_hurt = |side: &SideId| timeline.sources.iter().any(|((victim, _), total)| victim == side && *total > 0);
    let average = |total: &u64| *total as f64 / timeline.trials as f64;
    let charts = encounter.side_ids().filter(is_hurt).map(|side| {
        let sources = timeline.sources.iter().filter(|((victim, _), _)| *victim == side).map(|((_, source), total)| {
            (Label::new(&source.cause).with_detail(source.by.map_or("", |by| &encounter[by].name)), average(total))
        });
        let types = timeline.types.iter().filter(|((victim, _), _)| *victim == side);
        let types = types.map(|((_, kind), total)| (Label::new(kind.to_string()), average(total)));
        let title = |by: &str| Label::new(format!("Taken by {}", encounter[side].name)).with_detail(by).of_side(side);
        let rankings =
            [Ranking::new(title("by source"), sources, Some("hp")), Ranking::new(title("by type"), types, Some("hp"))];
        Block::Charts(rankings.map(Chart::Ranking).into())
    });
    let charts: Vec<_> = charts.collect();
    let unit = if encounter.staged { "day" } else { "fight" };
    let key = format!(
        "Damage in an average {unit}, after saves and defenses, to those above 0 hit points. {}",
        basis(timeline, trials)
    );
    Section::new("Where the damage comes from", charts.first().map(|_| Block::Key(key)).into_iter().chain(charts))
}

/// The share of its turns that each creature begins with each condition.
pub(super) fn conditions(encounter: &Encounter, timeline: &Timeline, trials: u64) -> Section {
    if timeline.trials == 0 {
        return Section::default();
    }
    let chart = |(&id, &turns): (&MemberId, &u64)| {
        let held = timeline.held.iter().filter(|((member, _), _)| *member == id);
        let mut shares: Vec<_> = held
            .map(|((_, effect), &count)| (effect_words::name(encounter, *effect), count as f64 / turns as f64))
            .collect();
        shares.retain(|(_, share)| *share >= RAREST_CONDITION);
        shares.sort_by(|a, b| b.1.total_cmp(&a.1));
        let rows = shares.iter().map(|(name, share)| (Label::new(name), Cell::Gauge(mean(*share, true), *share)));
        let title = Label::new(&encounter[id].name).of_side(encounter[id].side);
        (!shares.is_empty()).then(|| Chart::Bars(title, rows.collect()))
    };
    let charts: Vec<_> = timeline.turns.iter().filter_map(chart).collect();
    let key = format!(
        "The share of its turns that a creature begins with each condition or effect, where that is {}% or more. \
         A condition that another brings, as Unconscious brings Prone, counts as that other alone. {}",
        percent(RAREST_CONDITION),
        basis(timeline, trials)
    );
    let body = if charts.is_empty() { Block::Paragraph("None is that common.".into()) } else { Block::Charts(charts) };
    Section::new("Time spent in each condition", [Block::Key(key), body])
}
