//! What `compare` prints.

use super::{
    csv, figure_path,
    numbers::{change, grouped, percent, points},
    summary, table, verdict,
};
use crate::{
    balance::compare::{Comparison, RuleEffect},
    scenario::Encounter,
    simulation::{Estimate, MemberFigure, Outcome, SideFigure},
};

/// The chances that sum up a side, each with a column's title and the words for a sentence.
const CHANCES: [(SideFigure, &str, &str); 4] = [
    (SideFigure::Win, "Wins", "wins"),
    (SideFigure::AnyDown, "Anyone drops", "has someone drop"),
    (SideFigure::AnyDeath, "Anyone dies", "has someone die"),
    (SideFigure::Beaten, "Beaten", "is beaten"),
];

/// With fewer trials than this, a mean can show no spread at all by luck.
pub(super) const FEWEST_TRIALS: u64 = 10;

/// The comparison as text. `names` say what the base and the variant are.
pub fn text(encounters: [&Encounter; 2], names: &[String; 2], comparison: &Comparison) -> String {
    let both = [&comparison.base, &comparison.variant];
    let trials = comparison.difference.trials;
    let [base, variant] = [0, 1].map(|arm| {
        let danger = both[arm].verdict.as_ref().map(|each| format!("; {} for {}", verdict::danger(each), each.side));
        format!("{} ({}{})", names[arm], summary::rules(&encounters[arm].rules), danger.unwrap_or_default())
    });
    let heading = format!(
        "Base:    {base}\nVariant: {variant}\n{}{} trial{} of each on the same dice, seed {}. ± is a 95% interval.",
        if comparison.difference.partial { "PARTIAL: interrupted after " } else { "" },
        grouped(trials),
        if trials == 1 { "" } else { "s" },
        comparison.difference.seed,
    );
    if trials == 0 {
        return heading;
    }
    let sections = [
        heading,
        findings(comparison).join("\n"),
        sides(comparison),
        creatures(&comparison.difference.day),
        stages(comparison),
        by_rule(comparison),
        "Changes are the variant minus the base, with chances in percentage points. ~ is within noise.".into(),
        unshared(comparison).into_iter().chain(notes(encounters, comparison)).collect::<Vec<_>>().join("\n"),
    ];
    sections.into_iter().filter(|section| !section.is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// The side that the findings follow: the base's leading side, or else the first that both have.
pub fn followed(comparison: &Comparison) -> Option<&String> {
    let sides = &comparison.difference.day.sides;
    let lead = comparison.base.verdict.as_ref().map(|verdict| &verdict.side);
    lead.filter(|lead| sides.contains_key(*lead)).or(sides.keys().next())
}

/// What changed for that side and what is within noise, in plain sentences.
pub fn findings(comparison: &Comparison) -> Vec<String> {
    if comparison.difference.trials < FEWEST_TRIALS {
        return vec!["That is too few trials to tell a change from noise.".into()];
    }
    let (base, variant, difference) =
        (&comparison.base.results.day, &comparison.variant.results.day, &comparison.difference.day);
    let (mut found, mut quiet, mut bound) = (Vec::new(), Vec::new(), 0.0_f64);
    for (side, (figure, title, words)) in
        followed(comparison).into_iter().flat_map(|side| CHANCES.map(|each| (side, each)))
    {
        let [before, after, gap] = [base, variant, difference].map(|outcome| outcome.sides[side][figure]);
        if gap.excludes_zero() {
            let (way, after, before) =
                (if gap.mean > 0.0 { "more" } else { "less" }, percent(after.mean), percent(before.mean));
            found.push(format!("In the variant, {side} {words} {way} often: {after}% against {before}%."));
        } else {
            quiet.push(title.to_lowercase());
            bound = bound.max(gap.high).max(-gap.low);
        }
    }
    if difference.rounds.excludes_zero() {
        let way = if difference.rounds.mean > 0.0 { "longer" } else { "shorter" };
        found
            .push(format!("The fighting is {way}: {:.2} rounds against {:.2}.", variant.rounds.mean, base.rounds.mean));
    }
    let limit = format!("Any real change there is likely under {} percentage points.", percent(bound));
    match followed(comparison) {
        None => found.push("The two have no side in common, so only rounds and draws are compared.".into()),
        Some(side) if quiet.len() == CHANCES.len() => {
            found.insert(0, format!("The difference in the chances of {side} is within noise. {limit}"));
        }
        Some(_) if !quiet.is_empty() => found.push(format!("Within noise: {}. {limit}", quiet.join(", "))),
        Some(_) => {}
    }
    if comparison.difference.identical {
        found.push("Every trial ended exactly alike in both, so the change may never come into play.".into());
    }
    found
}

/// A change, marked if it could be nothing.
pub(super) fn marked(estimate: &Estimate, show: fn(&Estimate) -> String) -> String {
    format!("{}{}", if estimate.excludes_zero() { "" } else { "~ " }, show(estimate))
}

fn sides(comparison: &Comparison) -> String {
    let all = [&comparison.base.results.day, &comparison.variant.results.day, &comparison.difference.day];
    let chance = |side: &str, title: &str, [before, after, gap]: [Estimate; 3]| {
        let [before, after] = [before, after].map(|each| format!("{}%", percent(each.mean)));
        vec![side.into(), title.into(), before, after, marked(&gap, points)]
    };
    let mut rows = Vec::new();
    for side in all[2].sides.keys() {
        rows.extend(CHANCES.map(|(figure, title, _)| chance(side, title, all.map(|each| each.sides[side][figure]))));
    }
    if all.iter().any(|outcome| outcome.draw.mean > 0.0) {
        rows.push(chance("", "No winner", all.map(|outcome| outcome.draw)));
    }
    let [before, after, _] = all.map(|outcome| format!("{:.2}", outcome.rounds.mean));
    rows.push(vec![String::new(), "Rounds".into(), before, after, marked(&all[2].rounds, change)]);
    table(&["Side", "", "Base", "Variant", "Change"], rows, 2)
}

fn creatures(difference: &Outcome) -> String {
    use MemberFigure::*;
    let members = difference.sides.iter().flat_map(|(name, side)| side.members.iter().map(move |each| (name, each)));
    let rows: Vec<_> = members
        .map(|(side, (name, member))| {
            let chances = [EverDown, Dead].map(|figure| marked(&member[figure], points));
            let amounts = [Hp, DamageDealt, DamageTaken].map(|figure| marked(&member[figure], change));
            [side.clone(), name.clone()].into_iter().chain(chances).chain(amounts).collect()
        })
        .collect();
    let header = ["Side", "Change for each", "Drops", "Dies", "HP left", "Dealt", "Taken"];
    if rows.is_empty() { String::new() } else { table(&header, rows, 2) }
}

/// The followed side's changes, and the change in rounds.
fn headlines(side: &str, difference: &Outcome) -> impl Iterator<Item = String> + use<> {
    let chances = difference.sides.get(side);
    let cells = CHANCES.map(|(figure, ..)| chances.map_or(String::new(), |chances| marked(&chances[figure], points)));
    cells.into_iter().chain([marked(&difference.rounds, change)])
}

fn headline_table(first: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    table(&[first, &CHANCES.map(|(_, title, _)| title), &["Rounds"]].concat(), rows, 1)
}

fn stages(comparison: &Comparison) -> String {
    let Comparison { base, variant, difference, .. } = comparison;
    let Some(side) = followed(comparison).filter(|_| !difference.stages.is_empty()) else { return String::new() };
    let rows = difference.stages.iter().zip(&difference.stage_places).map(|(stage, [ours, theirs])| {
        let both = [&base.results.stages[*ours], &variant.results.stages[*theirs]];
        let was_fought = both.iter().all(|stage| stage.outcome.rounds.mean > 0.0);
        let figures = headlines(side, &stage.outcome).filter(|_| was_fought);
        [stage.name.clone(), marked(&stage.reached, points)].into_iter().chain(figures).collect()
    });
    headline_table(&[&format!("Change for {side} by stage"), "Reached"], rows)
}

/// What a row of the breakdown is called.
pub fn part_name(part: &RuleEffect) -> String {
    if part.set.is_empty() { "everything but the rules".into() } else { figure_path::settings(&part.set) }
}

fn by_rule(comparison: &Comparison) -> String {
    let Some(side) = followed(comparison).filter(|_| !comparison.by_rule.is_empty()) else { return String::new() };
    let (idle, active): (Vec<_>, Vec<_>) = comparison.by_rule.iter().partition(|part| part.difference.identical);
    let parts = active.into_iter().map(|part| (part_name(part), &part.difference.day));
    let rows = parts.chain([("all together".into(), &comparison.difference.day)]);
    let rows = rows.map(|(name, difference)| [name].into_iter().chain(headlines(side, difference)).collect());
    let table = headline_table(&[&format!("Change for {side} by rule")], rows);
    let idle: Vec<_> = idle.into_iter().map(part_name).collect();
    let idle = if idle.is_empty() { String::new() } else { format!("\nChanged no trial: {}.", idle.join(", ")) };
    format!("{table}{idle}\nEach row changes only that in the base. Rules work on each other, so rows need not add up.")
}

/// What a reader must know to trust the figures, with a label where it holds for only one of the two.
pub fn notes(encounters: [&Encounter; 2], comparison: &Comparison) -> Vec<String> {
    let base = summary::notes(encounters[0], &comparison.base.results);
    let variant = summary::notes(encounters[1], &comparison.variant.results);
    let ours = base.iter().map(|note| if variant.contains(note) { note.clone() } else { format!("Base: {note}") });
    ours.chain(variant.iter().filter(|note| !base.contains(note)).map(|note| format!("Variant: {note}"))).collect()
}

/// What only one of the two has, and so is not compared.
pub fn unshared(comparison: &Comparison) -> Vec<String> {
    let shared = &comparison.difference;
    let arms = [("base", &comparison.base.results), ("variant", &comparison.variant.results)];
    let lines = arms.into_iter().enumerate().filter_map(|(arm, (which, results))| {
        let mut names = Vec::new();
        for (name, side) in &results.day.sides {
            match shared.day.sides.get(name) {
                None => names.push(format!("the side {name}")),
                Some(both) => {
                    names.extend(side.members.keys().filter(|each| !both.members.contains_key(*each)).cloned())
                }
            }
        }
        let is_alone = |index: usize| shared.stage_places.iter().all(|places| places[arm] != index);
        let stages = results.stages.iter().enumerate().filter(|(index, _)| is_alone(*index));
        names.extend(stages.map(|(index, stage)| format!("stage {index} ({})", stage.name)));
        (!names.is_empty()).then(|| format!("Only in the {which}: {}.", names.join(", ")))
    });
    lines.collect()
}

/// The rows of `run`'s CSV for the base, the variant, the difference and each rule, after a column that says which.
pub fn csv(comparison: &Comparison) -> Vec<u8> {
    let whole = [("base", &comparison.base), ("variant", &comparison.variant)]
        .map(|(name, assessment)| (name.to_owned(), csv::rows(&assessment.results)));
    let parts = comparison.by_rule.iter().map(|part| (part_name(part), &part.difference));
    let differences = [("difference".into(), &comparison.difference)].into_iter().chain(parts).map(|(name, each)| {
        let stages = each.stage_places.iter().map(|[base, _]| *base).zip(&each.stages);
        (name, csv::estimates(&each.day, stages, (each.trials, each.seed, each.partial)))
    });
    let rows = whole
        .into_iter()
        .chain(differences)
        .flat_map(|(name, rows)| rows.into_iter().map(move |row| [name.clone()].into_iter().chain(row).collect()));
    csv::write(["part"].into_iter().chain(csv::HEADER), rows)
}
