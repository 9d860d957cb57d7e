//! The report of `compare`: what changed and by how much, then each encounter in full.

use super::{
    Subject,
    changes::Evidence,
    notes,
    outcome::{CHANCES, CREATURE_FIGURES},
    unmodelled, verdict,
};
use crate::{
    balance::compare::{Comparison, RuleEffect},
    report::{
        CommandLine, Document,
        document::{Answer, Block, Cell, Column, Label, Layout, PageBlock, Row, Section, Table, Tile},
        figure_path,
        numbers::{change, counted, mean, percent, points},
        side_words,
    },
    scenario::{Encounter, SideId},
    simulation::{Estimate, Outcome, SideFigure, SideResults},
};

const ARMS: [&str; 2] = ["Base", "Variant"];
/// Each of [`CHANCES`] in a sentence.
const VERBS: [&str; 4] = ["wins", "has someone drop", "has someone die", "is beaten"];

/// The report of `compare`. `subjects` and `names` are the base's and then the variant's.
pub fn compare(
    comparison: &Comparison,
    subjects: [Subject; 2],
    names: &[String; 2],
    command: &CommandLine,
) -> Document {
    let (difference, encounters) = (&comparison.difference, subjects.map(|subject| &subject.plan.encounter));
    let [base, variant] = [0, 1].map(|arm| {
        let verdict = subjects[arm].assessment.verdict.as_ref();
        let danger = verdict.map(|each| format!("; {} for {}", verdict::danger(each), each.side)).unwrap_or_default();
        Block::Key(format!(
            "{:9}{} ({}{danger})",
            format!("{}:", ARMS[arm]),
            names[arm],
            notes::rules(&encounters[arm].rules)
        ))
    });
    let trials = counted(difference.trials, "trial");
    let basis = format!("{trials} of each on the same dice, seed {}. ± is a 95% interval.", difference.seed);
    let lines = [base, variant, notes::trials_line(basis, difference.partial)];
    let mut sections = vec![notes::opening(lines, encounters.iter().flat_map(|encounter| &encounter.warnings))];
    if difference.trials > 0 {
        let changes = Changes::new(comparison);
        let key = "Changes are the variant minus the base, with chances in percentage points. ~ is within noise.";
        let notes = unshared(comparison).into_iter().chain(notes_of_both(encounters, comparison));
        sections.extend([
            changes.answer(),
            changes.by_rule(),
            Section::new("What changes", [Block::Table(changes.sides()), Block::Key(key.into())]),
            changes.creatures(),
            changes.stages(),
            in_full(subjects),
            notes::section(notes.collect()),
            unmodelled::in_full(encounters),
            notes::rerun(command),
        ]);
    }
    let default_title = encounters[0].name.clone().unwrap_or_else(|| notes::default_title(encounters[0]));
    Document { kind: "Comparison", name: None, default_title, subtitle: notes::lineup(encounters[0]), sections }
}

fn in_full(subjects: [Subject; 2]) -> Section {
    let folded = subjects.iter().zip(ARMS).map(|(subject, arm)| {
        let sections = [subject.verdict()].into_iter().chain(subject.findings()).chain([subject.replays()]);
        Block::Page(PageBlock::Folded(
            Label::new(arm).with_detail(notes::lineup(&subject.plan.encounter)),
            sections.collect(),
        ))
    });
    let key = Block::Key("Open one for its charts and its fights.".into()).page_only();
    Section::new("Each in full", [key].into_iter().chain(folded))
}

/// A comparison, as one side sees it.
struct Changes<'a> {
    comparison: &'a Comparison,
    /// The day in the base, the day in the variant, and their difference.
    days: [&'a Outcome; 3],
    /// The base's leading side, or else the first that both have.
    side: Option<&'a String>,
    evidence: Evidence,
}

impl<'a> Changes<'a> {
    fn new(comparison: &'a Comparison) -> Self {
        let Comparison { base, variant, difference, .. } = comparison;
        let (shared, lead) = (&difference.day.sides, base.verdict.as_ref().map(|verdict| &verdict.side));
        Self {
            comparison,
            days: [&base.results.day, &variant.results.day, &difference.day],
            side: lead.filter(|lead| shared.contains_key(*lead)).or(shared.keys().next()),
            evidence: Evidence(difference.trials),
        }
    }

    fn chance(&self, side: &str, figure: SideFigure) -> [Estimate; 3] {
        self.days.map(|day| day.sides[side][figure])
    }

    fn answer(&self) -> Section {
        let answer = Answer {
            prefix: None,
            headline: self.headline(),
            reasons: self.weightiest_rule().into_iter().chain(self.findings()).collect(),
            tiles: self.tiles(),
        };
        Section::new("", [Block::Answer(answer)])
    }

    fn headline(&self) -> String {
        let (difference, is_real) = (self.days[2], |change: &Estimate| self.evidence.is_real(change));
        let moved = |side: &SideResults| CHANCES.iter().any(|(figure, _)| is_real(&side[*figure]));
        let risks_moved = is_real(&difference.draw) || self.side.is_some_and(|side| moved(&difference.sides[side]));
        let mut creatures = difference.sides.values().flat_map(|side| side.members.values());
        let anything_moved = is_real(&difference.rounds)
            || difference.sides.values().any(moved)
            || creatures.any(|creature| CREATURE_FIGURES.iter().any(|(figure, _)| is_real(&creature[*figure])));
        match (&self.comparison.base.verdict, &self.comparison.variant.verdict, self.side) {
            _ if !self.evidence.is_enough() => "That is too few trials to tell a change from noise".into(),
            _ if !risks_moved && !anything_moved => "The difference is within noise".into(),
            (.., Some(side)) if !risks_moved => format!("No clear change in the chances of {side}, but one elsewhere"),
            (Some(before), Some(after), _) if before.side == after.side && before.danger == after.danger => {
                format!("A real difference, but still {} for {}", after.danger, after.side)
            }
            (Some(before), Some(after), _) if before.side == after.side => {
                format!("From {} to {} for {}", before.danger, after.danger, after.side)
            }
            _ => "A real difference".into(),
        }
    }

    /// What changed for the side and what is within noise, in plain sentences.
    fn findings(&self) -> Vec<String> {
        if !self.evidence.is_enough() {
            return Vec::new();
        }
        let (mut found, mut quiet, mut bound) = (Vec::new(), Vec::new(), 0.0_f64);
        let chances = |side| CHANCES.into_iter().zip(VERBS).map(move |each| (side, each));
        for (side, ((figure, title), verb)) in self.side.into_iter().flat_map(chances) {
            let [before, after, gap] = self.chance(side, figure);
            if self.evidence.is_real(&gap) {
                let way = if gap.mean > 0.0 { "more" } else { "less" };
                let [before, after] = [before.mean, after.mean].map(percent);
                found.push(format!(
                    "In the variant, {} {way} often: {after}% against {before}%.",
                    side_words::does(side, verb)
                ));
            } else {
                quiet.push(title.to_lowercase());
                bound = bound.max(gap.high).max(-gap.low);
            }
        }
        let [before, after, gap] = self.days.map(|day| day.rounds);
        if self.evidence.is_real(&gap) {
            let way = if gap.mean > 0.0 { "longer" } else { "shorter" };
            found.push(format!("The fighting is {way}: {:.2} rounds against {:.2}.", after.mean, before.mean));
        }
        let limit = format!("Any real change there is likely under {} percentage points.", percent(bound));
        match self.side {
            None => found.push("The two have no side in common, so only rounds and draws are compared.".into()),
            Some(side) if quiet.len() == CHANCES.len() => {
                found.insert(0, format!("The difference in the chances of {side} is within noise. {limit}"));
            }
            Some(_) if !quiet.is_empty() => found.push(format!("Within noise: {}. {limit}", quiet.join(", "))),
            Some(_) => {}
        }
        if self.comparison.difference.identical {
            found.push("Every trial ended exactly alike in both, so the change may never come into play.".into());
        }
        found
    }

    fn tiles(&self) -> Vec<Tile> {
        let tile = |label: &str, [before, after, gap]: [Estimate; 3], is_chance: bool| {
            let (shown, unit) = if is_chance { (points(&gap), " pts") } else { (change(&gap), "") };
            let noise = if self.evidence.is_real(&gap) { "" } else { ", within noise" };
            Tile {
                label: label.into(),
                figure: format!("{}{unit}", shown.split(' ').next().unwrap_or_default()),
                detail: format!("{} → {}{noise}", mean(before.mean, is_chance), mean(after.mean, is_chance)),
            }
        };
        let chances = |side: &'a String| {
            CHANCES[..3].iter().map(move |&(figure, title)| tile(title, self.chance(side, figure), true))
        };
        self.side
            .into_iter()
            .flat_map(chances)
            .chain([tile("Rounds", self.days.map(|day| day.rounds), false)])
            .collect()
    }

    /// A side's place in the base, which gives it its colour.
    fn side_id(&self, name: &str) -> SideId {
        SideId(self.days[0].sides.get_index_of(name).unwrap_or(0) as u32)
    }

    fn sides(&self) -> Table {
        let row = |side: &str, title: &str, [before, after, gap]: [Estimate; 3], is_chance: bool| {
            let [before, after] = [before, after].map(|each| Cell::Text(mean(each.mean, is_chance)));
            Row::new([side, title], [before, after, self.evidence.cell(gap, is_chance)])
        };
        let mut rows = Vec::new();
        for side in self.days[2].sides.keys() {
            let id = self.side_id(side);
            rows.extend(CHANCES.map(|(figure, title)| row(side, title, self.chance(side, figure), true).of_side(id)));
        }
        if self.days.iter().any(|day| day.draw.mean > 0.0) {
            rows.push(row("", "No winner", self.days.map(|day| day.draw), true));
        }
        rows.push(row("", "Rounds", self.days.map(|day| day.rounds), false));
        Table { layout: Layout::ChangePanels, ..Table::new(["Side", ""], ["Base", "Variant", "Change"], rows) }
    }

    fn creatures(&self) -> Section {
        let sides = self.days[2].sides.iter();
        let members = sides.flat_map(|(name, side)| side.members.iter().map(move |each| (name, each)));
        let rows = members.map(|(side, (name, member))| {
            let cells = CREATURE_FIGURES.map(|(figure, _)| self.evidence.cell(member[figure], figure.is_chance()));
            Row::new([side, name], cells).of_side(self.side_id(side))
        });
        let labels = ["Side".into(), Column::glossed("Change for each", "creature")];
        let table = Table::new(labels, CREATURE_FIGURES.map(|(_, title)| title), rows);
        Section::new("Creature by creature", (!table.rows.is_empty()).then_some(Block::Table(table)))
    }

    /// The changes in one side's chances, and in the rounds.
    fn cells(&self, side: &str, difference: &Outcome) -> Vec<Cell> {
        let chances = difference.sides.get(side);
        let cells =
            CHANCES.map(|(figure, _)| chances.map(|all| self.evidence.cell(all[figure], true)).unwrap_or_default());
        cells.into_iter().chain([self.evidence.cell(difference.rounds, false)]).collect()
    }

    fn titles() -> impl Iterator<Item = &'static str> {
        CHANCES.into_iter().map(|(_, title)| title).chain(["Rounds"])
    }

    fn stages(&self) -> Section {
        let Comparison { base, variant, difference, .. } = self.comparison;
        let Some(side) = self.side.filter(|_| !difference.stages.is_empty()) else { return Section::default() };
        let rows = difference.stages.iter().zip(&difference.stage_places).map(|(stage, [ours, theirs])| {
            let both = [&base.results.stages[*ours], &variant.results.stages[*theirs]];
            let was_fought = both.iter().all(|stage| stage.outcome.rounds.mean > 0.0);
            let figures = self.cells(side, &stage.outcome).into_iter().filter(|_| was_fought);
            Row::new([&stage.name], [self.evidence.cell(stage.reached, true)].into_iter().chain(figures))
        });
        let table =
            Table::new([format!("Change for {side} by stage")], ["Reached"].into_iter().chain(Self::titles()), rows);
        Section::new("Stage by stage", [Block::Table(table)])
    }

    /// The chance of the side that a rule moves furthest beyond noise, with its title.
    fn largest_change(&self, effect: &RuleEffect) -> Option<(&'static str, Estimate)> {
        let side = effect.difference.day.sides.get(self.side?)?;
        let real = CHANCES
            .iter()
            .rev()
            .map(|&(figure, title)| (title, side[figure]))
            .filter(|(_, gap)| self.evidence.is_real(gap));
        real.max_by(|a, b| a.1.mean.abs().total_cmp(&b.1.mean.abs()))
    }

    /// The rules by that change, and then by their change in the rounds.
    fn ranked_rules(&self) -> Vec<&'a RuleEffect> {
        let size = |effect: &RuleEffect| {
            (
                self.largest_change(effect).map_or(0.0, |(_, gap)| gap.mean.abs()),
                effect.difference.day.rounds.mean.abs(),
            )
        };
        let mut effects: Vec<_> = self.comparison.by_rule.iter().collect();
        effects.sort_by(|a, b| size(b).0.total_cmp(&size(a).0).then(size(b).1.total_cmp(&size(a).1)));
        effects
    }

    fn weightiest_rule(&self) -> Option<String> {
        let (first, side) = (*self.ranked_rules().first().filter(|_| self.evidence.is_enough())?, self.side?);
        Some(match self.largest_change(first) {
            Some((title, gap)) => {
                format!(
                    "What matters most is {}. On its own, for {side}: {} {} points.",
                    rule_name(first),
                    title.to_lowercase(),
                    points(&gap)
                )
            }
            None => format!("No rule on its own moves the chances of {side} beyond noise."),
        })
    }

    fn by_rule(&self) -> Section {
        let effects = &self.comparison.by_rule;
        let Some(side) = self.side.filter(|_| !effects.is_empty()) else { return Section::default() };
        let (idle, active): (Vec<_>, Vec<_>) =
            self.ranked_rules().into_iter().partition(|effect| effect.difference.identical);
        let parts = active.into_iter().map(|effect| (rule_name(effect), &effect.difference.day));
        let rows = parts.chain([("all together".into(), self.days[2])]);
        let rows = rows.map(|(name, difference)| Row::new([name], self.cells(side, difference)));
        let table = Block::Table(Table::new([format!("Change for {side} by rule")], Self::titles(), rows));
        let idle: Vec<_> = idle.into_iter().map(rule_name).collect();
        let idle = (!idle.is_empty()).then(|| Block::Key(format!("Changed no trial: {}.", idle.join(", "))));
        let key = "Each row changes only that in the base, and the largest change comes first. Rules work on each other, so rows need not add up.";
        Section::new("Rule by rule", [table].into_iter().chain(idle).chain([Block::Key(key.into())]))
    }
}

/// What a row of the breakdown is called.
pub fn rule_name(effect: &RuleEffect) -> String {
    if effect.set.is_empty() { "everything but the rules".into() } else { figure_path::settings(&effect.set) }
}

/// What a reader must know to trust the figures, with a label where it holds for only one of the two.
fn notes_of_both(encounters: [&Encounter; 2], comparison: &Comparison) -> Vec<String> {
    let base = notes::notes(encounters[0], &comparison.base.results);
    let variant = notes::notes(encounters[1], &comparison.variant.results);
    let ours = base.iter().map(|note| if variant.contains(note) { note.clone() } else { format!("Base: {note}") });
    ours.chain(variant.iter().filter(|note| !base.contains(note)).map(|note| format!("Variant: {note}"))).collect()
}

/// What only one of the two has, and so is not compared.
fn unshared(comparison: &Comparison) -> Vec<String> {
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
