//! The report of `price`.

use super::{changes::Evidence, notes};
use crate::{
    balance::{Price, Worth},
    report::{
        CommandLine, Document,
        document::{Answer, Block, Cell, Row, Section, Table, Tile},
        numbers::counted,
    },
    text::Word,
};

/// The report of `price`: the flat damage that a rider is worth, in all and by shape of encounter.
pub fn price(price: &Price, warnings: &[String], command: &CommandLine) -> Document {
    let Price { rider, side, worth, .. } = price;
    let evidence = Evidence(price.trials);
    let place = price.level.map_or("in this encounter".into(), |level| format!("at level {level}"));
    let tile =
        |(label, worth): (&str, &Worth)| Tile { label: label.into(), figure: figure(worth), detail: ends(worth) };
    let (whole, title) = match price.shapes.is_empty() {
        true => ("this encounter", "Behind the price"),
        false => ("all", "By shape of encounter"),
    };
    let rows = || [(whole, worth)].into_iter().chain(price.shapes.iter().map(|(shape, worth)| (shape.word(), worth)));
    let doubt = if !evidence.is_enough() {
        Some("There are too few trials to trust that.")
    } else if worth.off_scale {
        Some("No amount of flat damage was surely better, so the price has no upper end.")
    } else {
        (!worth.gain.excludes_zero()).then_some("These trials cannot tell it from no rider at all.")
    };
    let answer = Answer {
        prefix: None,
        headline: format!(
            "For {side} {place}, {rider} on each hit is worth {} flat damage ({})",
            figure(worth),
            ends(worth)
        ),
        reasons: Vec::from_iter(doubt.map(String::from)),
        tiles: rows().map(tile).collect(),
    };
    let row = |(label, worth): (&str, &Worth)| {
        let cells = [worth.encounters.to_string(), figure(worth), ends(worth)].map(Cell::Text);
        Row::new([label], cells.into_iter().chain([evidence.cell(worth.gain, true)]))
    };
    let table = Table::new(["Shape"], ["Encounters", "Flat damage", "95% interval", "Margin gained"], rows().map(row));
    let meaning = "The price is the Force damage on each hit with an attack that adds as much to the side's margin.\n\
        The margin is the percentage of hit points that it ends with, minus its enemies'. ~ is within noise.";
    let method = format!(
        "{} of each encounter with each amount, on the same dice, {}, seed {}.",
        counted(price.trials, "trial"),
        notes::rules(&price.rules),
        price.seed
    );
    Document {
        kind: "Price",
        name: None,
        default_title: rider.clone(),
        subtitle: format!("On each hit by {side}, {place}"),
        sections: vec![
            notes::opening([Block::Answer(answer)], warnings),
            Section::new(title, [Block::Table(table), Block::Key(meaning.into()), Block::Key(method)]),
            notes::rerun(command),
        ],
    }
}

fn tenths(number: f64) -> String {
    format!("{:.1}", (10.0 * number).round() / 10.0 + 0.0)
}

fn figure(worth: &Worth) -> String {
    tenths(worth.damage.mean)
}

fn ends(Worth { damage, off_scale, .. }: &Worth) -> String {
    let low = tenths(damage.low);
    if *off_scale { format!("{low} or more") } else { format!("{low} to {}", tenths(damage.high)) }
}
