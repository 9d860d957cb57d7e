//! Sides and their objectives in sentences.

use crate::{
    combat::Ending,
    scenario::{Battle, Destination, Encounter, MemberId, Objective},
};

/// A side's name, and a phrase whose verb agrees with it: `party wins`, `foes win`.
pub(super) fn does(side: &str, phrase: &str) -> String {
    let is_plural = side.ends_with('s') && !["ss", "us", "is"].iter().any(|end| side.ends_with(end));
    let (verb, rest) = phrase.split_at(phrase.find(' ').unwrap_or(phrase.len()));
    let verb = match verb {
        _ if !is_plural => verb,
        "is" => "are",
        "has" => "have",
        _ => verb.trim_end_matches('s'),
    };
    format!("{side} {verb}{rest}")
}

/// What a side must do, such as `party must bring down altar by the end of round 4`.
pub(super) fn task(encounter: &Encounter, battle: &Battle, objective: &Objective) -> String {
    let Objective { side, survive, protect, destroy, reach, deadline } = objective;
    let name = |member: MemberId| &encounter[member].name;
    let travel = |to: &Destination| match to.who {
        Some(who) => format!("get {} to {}", name(who), place(battle, to)),
        None => format!("reach {}", place(battle, to)),
    };
    let deeds = destroy.map(|mark| format!("bring down {}", name(mark))).into_iter().chain(reach.as_ref().map(travel));
    let by = deadline.map(|round| format!(" by the end of round {round}")).unwrap_or_default();
    let deeds = Some(deeds.collect::<Vec<_>>().join(" or ")).filter(|deeds| !deeds.is_empty()).map(|deeds| deeds + &by);
    let ways: Vec<_> =
        deeds.into_iter().chain(survive.map(|round| format!("hold out to the end of round {round}"))).collect();
    let ways = Some(ways.join(", or ")).filter(|ways| !ways.is_empty());
    let all: Vec<_> = ways.into_iter().chain(protect.map(|ward| format!("keep {} standing", name(ward)))).collect();
    format!("{} must {}", encounter[*side].name, all.join(", and "))
}

/// What has come of an objective, and a word for that.
pub(super) fn ending(
    encounter: &Encounter,
    battle: &Battle,
    objective: &Objective,
    ending: Ending,
) -> (String, &'static str) {
    let name = |member: Option<MemberId>| member.map_or("", |member| &encounter[member].name);
    let goal = || objective.reach.as_ref().map(|to| place(battle, to)).unwrap_or_default();
    let (phrase, word) = match ending {
        Ending::Survived => ("has held out".into(), "survived"),
        Ending::Destroyed => (format!("has brought down {}", name(objective.destroy)), "destroyed"),
        Ending::Reached => (format!("has reached {}", goal()), "reached"),
        Ending::LostItsWard => (format!("has failed to protect {}", name(objective.protect)), "lost-its-ward"),
        Ending::RanOutOfTime => ("has run out of time".into(), "ran-out-of-time"),
    };
    (does(&encounter[objective.side].name, &phrase), word)
}

fn place(battle: &Battle, to: &Destination) -> String {
    let name = battle.spots().iter().find(|spot| spot.symbol == to.symbol).and_then(|spot| spot.name.clone());
    name.unwrap_or_else(|| format!("the square {}", to.symbol))
}
