//! What `rate` and `calibrate` print.

use super::{
    markdown,
    numbers::{chance, grouped, points},
    summary, table,
};
use crate::{
    balance::rate::{
        CALIBRATION_TRIALS, COVERAGE, EffectiveRating, MAX_ROUNDS, Matchup, MatchupResults, Outlier, Rating,
        Validation, reference, step,
    },
    simulation::Options,
};

/// The rating as text.
pub fn text(rating: &Rating) -> String {
    let rows = rating.bouts.iter().map(|bout| {
        vec![matchup(bout.matchup), chance(&bout.party_win), chance(&bout.any_death), points(&bout.margin)]
    });
    let bouts = table(&["Matchup", "Party wins", "A hero dies", "Margin"], rows, 1);
    let key = "The margin is the percentage of hit points that it has left, minus the party's. 0 is an even match.";
    let method = format!(
        "{} trial{} of each matchup, {}, seed {}. The party: {}. Brackets and ± are 95% intervals.",
        grouped(rating.trials),
        if rating.trials == 1 { "" } else { "s" },
        summary::rules(&rating.rules),
        rating.seed,
        reference::classes().collect::<Vec<_>>().join(", "),
    );
    let verdict = [headline(rating)].into_iter().chain(findings(rating)).collect::<Vec<_>>().join("\n");
    [verdict, format!("{bouts}\n{key}\n{method}"), notes(rating).join("\n")].join("\n\n")
}

/// The answer in one line.
pub fn headline(rating: &Rating) -> String {
    let Rating { name, effective, xp, .. } = rating;
    format!("{name} fights like CR {} (range {}), worth {} XP.", effective.cr, range(effective), grouped(*xp))
}

/// How that sits with its printed rating and with the bestiary.
pub fn findings(rating: &Rating) -> Vec<String> {
    let printed = rating.printed.map(|printed| {
        let place = match step(printed) {
            at if at < step(rating.effective.low) => "below that range: it is more dangerous than it says",
            _ if rating.off_scale => "not ruled out",
            at if at > step(rating.effective.high) => "above that range: it is less dangerous than it says",
            _ => "within that range",
        };
        let caveat = if rating.unmodelled.is_empty() { "" } else { " Some of its stat block is not simulated." };
        format!("Its printed CR {printed} is {place}.{caveat}")
    });
    let peers: Vec<_> = rating.peers.iter().map(|peer| format!("{} (CR {})", peer.id, peer.cr)).collect();
    let floor =
        rating.off_scale.then(|| "It outfights every other built-in monster, so that rating is a floor.".into());
    floor.into_iter().chain(printed).chain([format!("Nearest in strength: {}.", peers.join(", "))]).collect()
}

/// Who met whom: `3 against 4 heroes of level 1`.
pub fn matchup(Matchup { copies, heroes, level }: Matchup) -> String {
    format!("{copies} against {heroes} heroes of level {level}")
}

/// What a reader must know to trust the rating.
pub fn notes(rating: &Rating) -> Vec<String> {
    let Rating { id, bouts, unmodelled, drawbacks, altered_heroes, .. } = rating;
    let mut notes = vec![format!(
        "The range is meant to hold the printed ratings of at least {:.0}% of the monsters as strong as it.",
        100.0 * COVERAGE
    )];
    if bouts.iter().all(MatchupResults::favours_creature) {
        notes.push("It comes off better against the strongest party, so its rating is off the scale.".into());
    } else if !bouts.iter().any(MatchupResults::favours_creature) {
        notes.push("It never comes off better, even in the largest numbers, so it gets the lowest rating.".into());
    }
    if bouts.iter().any(|bout| bout.draw.mean > 0.25) {
        notes.push(format!("Many fights had no winner after {MAX_ROUNDS} rounds, and were judged on hit points."));
    }
    if !altered_heroes.is_empty() {
        let heroes = altered_heroes.join(", ");
        notes.push(format!("The file changes {heroes}, so the party is not the one that the scale was made with."));
    }
    let powers: Vec<_> = unmodelled.iter().filter(|entry| !drawbacks.contains(entry)).cloned().collect();
    for (way, entries) in [("weaker", &powers), ("stronger", drawbacks)] {
        if !entries.is_empty() {
            notes.push(format!("{id} is {way} than written. Not simulated: {}.", entries.join("; ")));
        }
    }
    notes
}

/// A grade's range: `4 to 6`.
pub fn range(grade: &EffectiveRating) -> String {
    format!("{} to {}", grade.low, grade.high)
}

/// A calibration's accuracy and its outliers, as Markdown.
pub fn validation(validation: &Validation, options: &Options) -> String {
    let trials = options.trials.fixed(CALIBRATION_TRIALS);
    let share = |share: f64| format!("{:.0}%", 100.0 * share);
    let scores = validation.scores.iter().map(|score| {
        let shares = [score.exact, score.within_one, score.within_two, score.in_range].map(share);
        let [error, width] = [score.mean_error, score.range_width].map(|steps| format!("{steps:.2}"));
        [score.method.into(), error].into_iter().chain(shares).chain([width]).collect()
    });
    let header = ["Guess from", "Mean miss", "Exact", "Within 1", "Within 2", "In range", "Range width"];
    [
        format!("{} monsters, {} trials of each matchup, seed {}.", validation.monsters, grouped(trials), options.seed),
        markdown::table(&header, scores, 1),
        format!("### Most overrated\n\n{}", outliers(&validation.overrated)),
        format!("### Most underrated\n\n{}", outliers(&validation.underrated)),
    ]
    .join("\n\n")
}

fn outliers(outliers: &[Outlier]) -> String {
    let rows = outliers.iter().map(|Outlier { id, printed, effective, unmodelled }| {
        vec![id.clone(), printed.to_string(), effective.cr.to_string(), range(effective), unmodelled.join("; ")]
    });
    markdown::table(&["Monster", "Printed CR", "Fights like", "Range", "Not simulated"], rows, 5)
}
