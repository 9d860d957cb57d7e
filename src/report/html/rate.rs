//! The page for `rate`: the rating, the creature's place among the bestiary, and the fights behind it.

use maud::{Markup, html};

use super::{
    bars::{chance, change_bar},
    page::{Headline, figure, page, section, small_print, table, verdict, warnings},
    plot::{Axis, Plot},
};
use crate::{
    balance::rate::{Calibration, Rating, reference, step},
    report::{
        CommandLine,
        numbers::{grouped, points},
        rating::{findings, matchup, notes, range},
        summary,
    },
};

/// The ratings that are marked on the chart.
const MARKED: [&str; 8] = ["0", "1", "5", "10", "15", "20", "25", "30"];

/// The page for `rate`.
pub fn rate(rating: &Rating, calibration: &Calibration, command: &CommandLine) -> String {
    let headline = |label: &str, figure: String, detail: String| Headline { label: label.into(), figure, detail };
    let headlines = [
        headline("Effective CR", rating.effective.cr.to_string(), format!("range {}", range(&rating.effective))),
        headline("Printed CR", rating.printed.map_or("none".into(), |cr| cr.to_string()), String::new()),
        headline("Worth", format!("{} XP", grouped(rating.xp)), String::new()),
    ];
    let facts = [
        ("Rules", summary::rules(&rating.rules)),
        ("Party", reference::classes().collect::<Vec<_>>().join(", ")),
        ("Trials", format!("{} of each matchup", grouped(rating.trials))),
    ];
    let body = html! {
        (warnings(&rating.warnings))
        (verdict(&format!("Fights like CR {} (range {})", rating.effective.cr, range(&rating.effective)), &findings(rating), &headlines))
        (bestiary(rating, calibration))
        (bouts(rating))
        (small_print(command, &facts, rating.seed, notes(rating)))
    };
    page("Challenge rating", &rating.name, "Measured in fights against reference parties", body)
}

/// Every monster's printed rating against its strength, which is on a logarithmic scale.
fn bestiary(rating: &Rating, calibration: &Calibration) -> Markup {
    let others = || calibration.monsters.iter().filter(|monster| monster.id != rating.id);
    let place = |strength: f64| strength.max(1.0).log10();
    let places = || others().map(|monster| monster.strength).chain([rating.strength.mean]).map(place);
    let (low, high) = (places().fold(f64::MAX, f64::min) - 0.1, places().fold(0.0, f64::max) + 0.1);
    let powers = (low.ceil() as u32..=high as u32).map(|power| (power.into(), grouped(10u64.pow(power))));
    let ratings: Vec<(f64, String)> =
        MARKED.iter().filter_map(|cr| Some((step(cr.parse().ok()?).into(), cr.to_string()))).collect();
    let plot = Plot {
        x: Axis {
            title: "Strength: the XP budget of the party that it evenly matches, for each copy".into(),
            low,
            high,
            ticks: powers.collect(),
        },
        y: Axis { title: "Challenge rating".into(), low: 0.0, high: ratings[MARKED.len() - 1].0, ticks: ratings },
    };
    let (at, grade) = (place(rating.strength.mean), &rating.effective);
    let marks = html! {
        g.neutral.crowd {
            @for other in others() { (plot.dot((place(other.strength), step(other.cr).into()), false, &format!("{} (CR {})", other.id, other.cr))) }
        }
        g.s0 {
            (plot.line([grade.low, grade.high].into_iter().map(|end| (at, step(end).into()))))
            (plot.dot((at, step(grade.cr).into()), true, &rating.name))
        }
    };
    let reading = format!(
        "Each dot is a built-in monster at its printed rating. The ring is {}, and its line is the range.",
        rating.name
    );
    section("bestiary", "Among the bestiary", &reading, html! { figure.tall { (plot.draw(&reading, marks)) } })
}

fn bouts(rating: &Rating) -> Markup {
    let rows = rating.bouts.iter().map(|bout| {
        let margin = html! { (figure(&points(&bout.margin), "")) (change_bar(&bout.margin, 1.0)) };
        let cells =
            [chance(&bout.party_win), chance(&bout.any_death), margin].map(|cell| html! { div.gauge { (cell) } });
        [html! { (matchup(bout.matchup)) }].into_iter().chain(cells).collect()
    });
    let reading = "The margin is the percentage of hit points that it has left, minus the party's, so 0 is an even match. \
                   Small figures and whiskers are 95% intervals.";
    section("bouts", "The fights behind it", reading, table(&["Matchup", "Party wins", "A hero dies", "Margin"], rows))
}
