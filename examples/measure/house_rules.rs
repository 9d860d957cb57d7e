//! What each house rule does, and what each house condition is worth, at each tier of play.

use bloodied::{
    balance::{
        price::{Batches, Market, Terms},
        reference::Changes,
        suite::{Benchmark, LEVELS},
    },
    combat::Plan,
    rules::{Preset, Rules, SETTINGS},
    scenario::Scenario,
    simulation::{Estimate, Figure, Options, SideFigure},
};
use serde_json::{Value, json};

use super::{Fallible, price_chart};

const RULE_TRIALS: u64 = 200;
const PRICE_TRIALS: u64 = 240;

pub const SIDES: [(&str, &str); 2] = [("party", "Heroes"), ("foes", "Monsters")];
/// Each with whether a save avoids it.
const RIDERS: [(&str, bool); 11] = [
    ("1d4 bleed", false),
    ("1d4 true", false),
    ("anchored", true),
    ("cowering", true),
    ("dazed", true),
    ("encumbered", true),
    ("exhaustion", true),
    ("frightened", true),
    ("intoxicated", true),
    ("muted", true),
    ("shocked", true),
];
/// A hero's usual DC at each level.
const DCS: [u16; 4] = [13, 15, 17, 19];

/// A rider's price for each side at each level.
pub struct Prices {
    pub rider: &'static str,
    pub by_side: [[Estimate; 4]; 2],
}

/// The page's measured parts in order, and its chart.
pub fn page_and_chart() -> Fallible<(Vec<String>, String)> {
    let prices = prices()?;
    let tables = [0, 1].map(|side| {
        let cell =
            |price: &Estimate| format!("{} ({} to {})", tenths(price.mean), tenths(price.low), tenths(price.high));
        let rows =
            prices.iter().map(|each| (format!("`{}`", each.rider), each.by_side[side].iter().map(cell).collect()));
        table(&format!("On the hits of {}", SIDES[side].1.to_lowercase()), rows)
    });
    let basis = format!("{PRICE_TRIALS} trials of each encounter with each amount. Brackets are 95% intervals.");
    Ok((vec![format!("{}\n\n{basis}", tables.join("\n\n")), rule_effects()?], price_chart::svg(&prices)))
}

fn prices() -> Fallible<Vec<Prices>> {
    let mut prices = Vec::from(RIDERS.map(|(rider, _)| Prices { rider, by_side: Default::default() }));
    for (side, (name, _)) in SIDES.into_iter().enumerate() {
        for (tier, level) in LEVELS.into_iter().enumerate() {
            let mut market = Market::standard(level, name, &Changes::default(), &Options::trials(PRICE_TRIALS))?;
            for (row, (text, has_a_save)) in prices.iter_mut().zip(RIDERS) {
                let rider = market.rider(text, Terms { dc: has_a_save.then_some(DCS[tier]), ..Terms::default() })?;
                row.by_side[side][tier] = market.overall(&rider, &())?.ok_or("interrupted")?.damage;
            }
        }
    }
    Ok(prices)
}

/// The house rules minus the same without one of them, in the benchmarks that use the house pack.
fn rule_effects() -> Fallible<String> {
    let [house, srd] = [Preset::House, Preset::Srd].map(|preset| json!(Rules::from(preset)));
    let switches = SETTINGS.iter().filter(|setting| setting.limits.is_none()).map(|setting| setting.key);
    let without = |key: &str| house[key].as_bool().map_or_else(|| srd[key].clone(), |is_on| json!(!is_on));
    let usual = LEVELS.into_iter().map(|level| fight(level, None)).collect::<Fallible<Vec<_>>>()?;
    let (mut margins, mut deaths) = (Vec::new(), Vec::new());
    for key in switches {
        let changed =
            LEVELS.into_iter().map(|level| fight(level, Some((key, without(key))))).collect::<Fallible<Vec<_>>>()?;
        let label = format!("`{key} = {}`", house[key].to_string().replace('"', ""));
        for (figure, rows) in [&mut margins, &mut deaths].into_iter().enumerate() {
            let effect = |(usual, changed): (&Vec<[Batches; 2]>, &Vec<[Batches; 2]>)| {
                let pairs: Vec<_> =
                    usual.iter().zip(changed).map(|(with, without)| [&with[figure], &without[figure]]).collect();
                points(Batches::mean_difference(&pairs))
            };
            rows.push((label.clone(), usual.iter().zip(&changed).map(effect).collect()));
        }
    }
    let basis =
        format!("{RULE_TRIALS} trials of each. ± is a 95% interval, and bold marks a change that is outside it.");
    Ok([table("The party's margin", margins), table("The chance that a hero dies", deaths), basis].join("\n\n"))
}

/// The party's margin and its chance of a death in each encounter of a level.
fn fight(level: i32, change: Option<(&str, Value)>) -> Fallible<Vec<[Batches; 2]>> {
    let benchmarks = Benchmark::all().into_iter().filter(|each| each.level == level && !each.shape.is_standard());
    let fight = |benchmark: Benchmark| {
        let mut scenario = Scenario::parse(benchmark.text)?;
        change.iter().try_for_each(|(key, value)| scenario.set(&format!("rules.{key}"), &value.to_string()))?;
        let plan = Plan::new(scenario.compile()?);
        let figures = [Figure::Margin, Figure::Side(plan.encounter.lead_side(), SideFigure::AnyDeath)];
        Ok(Batches::fight(&plan, figures, RULE_TRIALS, &Options::default(), &()).ok_or("interrupted")?)
    };
    benchmarks.map(fight).collect()
}

fn tenths(number: f64) -> String {
    format!("{:.1}", (10.0 * number).round() / 10.0 + 0.0)
}

fn points(change: Estimate) -> String {
    let text = format!(
        "{}{} ±{}",
        if change.mean >= 0.0005 { "+" } else { "" },
        tenths(100.0 * change.mean),
        tenths(100.0 * change.margin())
    );
    match change {
        Estimate { low: 0.0, high: 0.0, .. } => "0".into(),
        _ if change.excludes_zero() => format!("**{text}**"),
        _ => text,
    }
}

fn table(title: &str, rows: impl IntoIterator<Item = (String, Vec<String>)>) -> String {
    let header =
        format!("| {title} | {} |\n|---|--:|--:|--:|--:|", LEVELS.map(|level| format!("Level {level}")).join(" | "));
    let rows = rows.into_iter().map(|(label, cells)| format!("| {label} | {} |", cells.join(" | ")));
    Vec::from_iter([header].into_iter().chain(rows)).join("\n")
}
