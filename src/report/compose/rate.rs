//! The reports of `rate` and `calibrate`.

use super::notes;
use crate::{
    balance::rate::{
        CALIBRATION_TRIALS, COVERAGE, Calibration, EffectiveRating, MAX_ROUNDS, Matchup, MatchupResults, Outlier,
        Rating, Validation, step,
    },
    balance::reference,
    report::{
        CommandLine, Document,
        document::{Answer, Block, Cell, Chart, ChartAxis, Column, Mark, Plot, Row, Section, Series, Table, Tile},
        numbers::{counted, grouped},
    },
    rules::{Challenge, Preset},
    simulation::Options,
};

/// The ratings that are marked on the chart.
const MARKED: [&str; 8] = ["0", "1", "5", "10", "15", "20", "25", "30"];

/// The report of `rate`: the rating, the creature's place among the bestiary, and the fights behind it.
pub fn rate(rating: &Rating, calibration: &Calibration, command: &CommandLine) -> Document {
    let Rating { name, effective, printed, .. } = rating;
    let (range, xp) = (format!("range {}", range(effective)), format!("{} XP", grouped(rating.xp)));
    let tile = |label: &str, figure: String, detail: String| Tile { label: label.into(), figure, detail };
    let answer = Answer {
        prefix: None,
        headline: format!("{name} fights like CR {} ({range}), worth {xp}", effective.cr),
        reasons: findings(rating),
        tiles: vec![
            tile("Effective CR", effective.cr.to_string(), range),
            tile("Printed CR", printed.map_or("none".into(), |cr| cr.to_string()), String::new()),
            tile("Worth", xp, String::new()),
        ],
    };
    Document {
        kind: "Challenge rating",
        name: None,
        default_title: name.clone(),
        subtitle: "Measured in fights against reference parties".into(),
        sections: vec![
            notes::opening([Block::Answer(answer)], &rating.warnings),
            Section::new("Among the bestiary", [Block::Charts(vec![Chart::Plot(bestiary(rating, calibration))])])
                .page_only(),
            matchups(rating),
            notes::section(caveats(rating)),
            notes::rerun(command),
        ],
    }
}

/// How the rating sits with its printed rating and with the bestiary.
fn findings(rating: &Rating) -> Vec<String> {
    let printed = rating.printed.map(|printed| {
        let place = place_of(printed, &rating.effective, rating.off_scale);
        let caveat = if rating.unmodelled.is_empty() { "" } else { " Some of its stat block is not simulated." };
        format!("Its printed CR {printed} is {place}.{caveat}")
    });
    let peers: Vec<_> = rating.peers.iter().map(|peer| format!("{} (CR {})", peer.id, peer.cr)).collect();
    let floor =
        rating.off_scale.then(|| "It outfights every other built-in monster, so that rating is a floor.".into());
    floor.into_iter().chain(printed).chain([format!("Nearest in strength: {}.", peers.join(", "))]).collect()
}

/// A range can be wide enough to hold a printed rating that is far from the estimate, and that is no agreement.
fn place_of(printed: Challenge, effective: &EffectiveRating, is_a_floor: bool) -> String {
    match (step(printed), step(printed) - step(effective.cr)) {
        (at, _) if at < step(effective.low) => "below that range: it is more dangerous than it says".into(),
        (_, gap @ ..=-2) => format!("{} steps below that estimate: it is probably more dangerous than it says", -gap),
        _ if is_a_floor => "not ruled out".into(),
        (at, _) if at > step(effective.high) => "above that range: it is less dangerous than it says".into(),
        (_, gap @ 2..) => format!("{gap} steps above that estimate: it is probably less dangerous than it says"),
        (_, 0) => "the same".into(),
        _ => "one step from that estimate, which is as near as a rating can tell".into(),
    }
}

/// Every monster's printed rating against its strength, which is on a logarithmic scale.
fn bestiary(rating: &Rating, calibration: &Calibration) -> Plot {
    let others = || calibration.monsters.iter().filter(|monster| monster.id != rating.id);
    let place = |strength: f64| strength.max(1.0).log10();
    let places = || others().map(|monster| monster.strength).chain([rating.strength.mean]).map(place);
    let (low, high) = (places().fold(f64::MAX, f64::min) - 0.1, places().fold(0.0, f64::max) + 0.1);
    let powers = (low.ceil() as u32..=high as u32).map(|power| (power.into(), grouped(10u64.pow(power))));
    let ratings: Vec<(f64, String)> =
        MARKED.iter().filter_map(|cr| Some((step(cr.parse().ok()?).into(), cr.to_string()))).collect();
    let crowd = others().map(|other| Mark::Dot {
        at: (place(other.strength), step(other.cr).into()),
        is_ringed: false,
        hint: format!("{} (CR {})", other.id, other.cr),
    });
    let at = |cr| (place(rating.strength.mean), f64::from(step(cr)));
    let itself = vec![
        Mark::Line(vec![at(rating.effective.low), at(rating.effective.high)]),
        Mark::Dot { at: at(rating.effective.cr), is_ringed: true, hint: rating.name.clone() },
    ];
    let title = "Strength: the XP budget of the party that it evenly matches, for each copy".into();
    Plot {
        x: ChartAxis { title, low, high, ticks: powers.collect() },
        y: ChartAxis { title: "Challenge rating".into(), low: 0.0, high: ratings[MARKED.len() - 1].0, ticks: ratings },
        series: [(None, crowd.collect()), (Some(0), itself)]
            .map(|(style, marks)| Series { style, name: String::new(), marks })
            .into(),
        caption: format!(
            "Each dot is a built-in monster at its printed rating. The ring is {}, and its line is the range.",
            rating.name
        ),
        is_tall: true,
    }
}

fn matchups(rating: &Rating) -> Section {
    let rows = rating.matchups.iter().map(|fought| {
        let Matchup { copies, heroes, level } = fought.matchup;
        let margin = Cell::Points { change: fought.margin, is_noise: false };
        let cells = [Cell::Chance(fought.party_win), Cell::Chance(fought.any_death), margin];
        Row::new([format!("{copies} against {heroes} heroes of level {level}")], cells)
    });
    let table = Table::new(["Matchup"], ["Party wins", "A hero dies", "Margin"], rows);
    let key = "The margin is the percentage of hit points that it has left, minus the party's. 0 is an even match.";
    let method = format!(
        "{} of each matchup, {}, seed {}. The party: {}. Brackets and ± are 95% intervals.",
        counted(rating.trials, "trial"),
        notes::rules(&rating.rules),
        rating.seed,
        reference::classes().collect::<Vec<_>>().join(", "),
    );
    Section::new("The fights behind it", [Block::Table(table), Block::Key(key.into()), Block::Key(method)])
}

/// What a reader must know to trust the rating.
fn caveats(rating: &Rating) -> Vec<String> {
    let Rating { id, matchups, unmodelled, drawbacks, altered_heroes, .. } = rating;
    let mut notes = vec![format!(
        "The range is meant to hold the printed ratings of at least {:.0}% of the monsters as strong as it.",
        100.0 * COVERAGE
    )];
    if matchups.iter().all(MatchupResults::favours_creature) {
        notes.push("It comes off better against the strongest party, so its rating is off the scale.".into());
    } else if !matchups.iter().any(MatchupResults::favours_creature) {
        notes.push("It never comes off better, even in the largest numbers, so it gets the lowest rating.".into());
    }
    if matchups.iter().any(|fought| fought.draw.mean > 0.25) {
        notes.push(format!("Many fights had no winner after {MAX_ROUNDS} rounds, and were judged on hit points."));
    }
    if rating.rules != Preset::Srd.into() {
        notes.push("The scale was made under srd rules, so this rating includes what your rules do for it.".into());
    }
    if !altered_heroes.is_empty() {
        let heroes = altered_heroes.join(", ");
        notes.push(format!("Your changes reach {heroes}, so the party is not the one that the scale was made with."));
    }
    notes.extend(super::unmodelled::sentences(id, unmodelled, drawbacks));
    notes
}

/// `4 to 6`.
fn range(rating: &EffectiveRating) -> String {
    format!("{} to {}", rating.low, rating.high)
}

/// The report of `calibrate`: a calibration's accuracy, and its outliers.
pub fn calibration(validation: &Validation, options: &Options) -> Document {
    let scores = validation.scores.iter().map(|score| {
        let shares = [score.exact, score.within_one, score.within_two, score.in_range];
        let [error, width] = [score.mean_error, score.range_width].map(|steps| format!("{steps:.2}"));
        let cells = [error].into_iter().chain(shares.map(|share| format!("{:.0}%", 100.0 * share))).chain([width]);
        Row::new([score.method], cells.map(Cell::Text))
    });
    let titles = ["Mean miss", "Exact", "Within 1", "Within 2", "In range", "Range width"];
    let trials = grouped(options.trials.fixed(CALIBRATION_TRIALS));
    let basis = format!("{} monsters, {trials} trials of each matchup, seed {}.", validation.monsters, options.seed);
    Document {
        kind: "Calibration",
        name: None,
        default_title: "How well the fights predict printed ratings".into(),
        subtitle: String::new(),
        sections: vec![
            Section::new("", [Block::Key(basis), Block::Table(Table::new(["Guess from"], titles, scores))]),
            Section::new("Most overrated", [outliers(&validation.overrated)]),
            Section::new("Most underrated", [outliers(&validation.underrated)]),
        ],
    }
}

fn outliers(outliers: &[Outlier]) -> Block {
    let rows = outliers.iter().map(|Outlier { id, printed, effective, unmodelled }| {
        Row::new(
            [id],
            [printed.to_string(), effective.cr.to_string(), range(effective), unmodelled.join("; ")].map(Cell::Text),
        )
    });
    let columns = ["Printed CR", "Fights like", "Range", "Not simulated"].map(|title| Column::from(title).left());
    Block::Table(Table::new(["Monster"], columns, rows))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_printed_rating_far_from_the_estimate_is_no_agreement_though_the_range_holds_it() {
        let cr = |text: &str| text.parse::<Challenge>().unwrap();
        let effective = EffectiveRating { cr: cr("12"), value: 12.0, low: cr("9"), high: cr("15") };
        let place = |printed| place_of(cr(printed), &effective, false);
        assert!(place("8").starts_with("below that range"));
        assert!(place("9").starts_with("3 steps below"));
        assert!(place("11").starts_with("one step") && place("13").starts_with("one step"));
        assert_eq!(place("12"), "the same");
        assert!(place("14").starts_with("2 steps above"));
    }
}
