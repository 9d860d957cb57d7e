use bloodied::{
    balance::{
        budget::{self, Budget, Difficulty},
        verdict::{Danger, Verdict},
    },
    scenario::Scenario,
    simulation::{Estimate, SideFigure::*},
};
use serde_json::json;

use super::{duel::DUEL, shell::Shell, support};

/// The verdict on these chances of a drop, a death and a wipe, as seen in 1,000 trials.
fn verdict(chances: [f64; 3]) -> Verdict {
    verdict_with_draws(chances, 0.0)
}

fn verdict_with_draws([drop, death, wipe]: [f64; 3], draw: f64) -> Verdict {
    let mut results = support::run(&DUEL.text(), 1);
    results.day.draw = Estimate::chance(draw, 1_000.0);
    for (figure, chance) in [(AnyDown, drop), (AnyDeath, death), (WipedOut, wipe), (Win, 1.0 - wipe - draw)] {
        results.day.sides["party"].chances[&figure] = Estimate::chance(chance, 1_000.0);
    }
    Verdict::of(&support::plan(&DUEL.text()).encounter, &results).unwrap()
}

#[test]
fn the_worst_of_the_three_risks_sets_the_verdict() {
    for (chances, danger) in [
        ([0.019, 0.009, 0.004], Danger::Trivial),
        ([0.02, 0.0, 0.0], Danger::Easy),
        ([0.25, 0.0, 0.0], Danger::Moderate),
        ([0.02, 0.01, 0.0], Danger::Moderate),
        ([1.0, 0.0, 0.0], Danger::Hard),
        ([0.1, 0.05, 0.0], Danger::Hard),
        ([0.1, 0.0, 0.02], Danger::Hard),
        ([0.3, 0.25, 0.0], Danger::Deadly),
        ([1.0, 1.0, 0.49], Danger::Deadly),
        ([0.5, 0.0, 0.5], Danger::Overwhelming),
    ] {
        assert_eq!(verdict(chances).danger, danger, "{chances:?}");
    }
}

#[test]
fn a_verdict_near_a_threshold_admits_the_next_word() {
    let Verdict { danger, at_least, at_most, .. } = verdict([0.5, 0.048, 0.0]);
    assert_eq!([at_least, danger, at_most], [Danger::Moderate, Danger::Moderate, Danger::Hard]);
}

#[test]
fn a_fight_that_is_safe_but_often_not_won_is_not_trivial() {
    use Danger::*;
    for (draw, danger) in [(0.019, Trivial), (0.02, Easy), (0.1, Moderate), (0.25, Hard), (0.5, Hard), (0.6, Stalemate)]
    {
        assert_eq!(verdict_with_draws([0.0; 3], draw).danger, danger, "{draw}");
    }
    let Verdict { at_least, at_most, .. } = verdict_with_draws([0.0; 3], 0.49);
    assert_eq!([at_least, at_most], [Hard, Stalemate]);
}

#[test]
fn a_verdict_gives_the_draws_beside_the_risks() {
    // The hero has one swing, which hits 13 times in 20, and cannot be dropped.
    let changes = "--set max_rounds=1 --set creature.brute.hp=1 --set creature.hero.action.jab.attack=3";
    let text = Shell::new().text(&format!("run duel.toml --trials 2000 {changes}"));
    assert!(text.contains("Verdict: hard for party. Nobody wins 3") && text.contains("drops in 0% of"), "{text}");
}

#[test]
fn run_gives_the_verdict_in_text_and_json() {
    // The hero loses 11 duels in 27.
    let shell = Shell::new();
    assert!(shell.text("run duel.toml --trials 1000").contains("Verdict: deadly for party."));
    let result = shell.json("run duel.toml --trials 1000");
    assert_eq!((&result["verdict"]["danger"], &result["xp_budget"]), (&json!("deadly"), &json!([])));
    let stalled = shell.text("run duel.toml --trials 20 --set max_rounds=1");
    assert!(stalled.contains("Verdict: stalemate for party. Nobody wins 100%"), "{stalled}");
}

#[test]
fn the_srds_worked_examples_fit_their_budgets() {
    for (party, foes, xp, difficulty, most) in [
        ("4 fighter-1", "6 giant-rat", 150, Difficulty::Low, 200),
        ("4 fighter-1", "bugbear-warrior", 200, Difficulty::Low, 200),
        ("5 fighter-3", "2 druid, 9 stirge", 1_125, Difficulty::Moderate, 1_125),
        ("6 fighter-15", "2 adult-red-dragon, 2 fire-giant", 46_000, Difficulty::High, 46_800),
    ] {
        let rating = budget::ratings(&Scenario::between(party, foes).unwrap().compile().unwrap()).remove(0);
        assert_eq!((rating.xp, rating.difficulty), (xp, difficulty));
        assert_eq!(rating.budget.difficulty(most), difficulty);
        assert!(rating.budget.difficulty(most + 1) > difficulty);
    }
    assert_eq!(Budget::of([1, 20]), Budget { low: 6_450, moderate: 13_275, high: 22_100 });
    let worth = ["0", "1/8", "1/4", "1/2", "1", "30"].map(|rating| budget::xp(rating.parse().unwrap()));
    assert_eq!(worth, [10, 25, 50, 100, 200, 155_000]);
}

#[test]
fn each_fight_of_a_day_is_rated_and_what_has_no_rating_is_named() {
    let shell = Shell::new();
    shell.write("day.toml", &DUEL.day());
    let command = "run day.toml --trials 1 --set creature.hero.level=1 --set side.more.members.ogre=1";
    let budget = json!({
        "stage": 2, "xp": 450, "difficulty": "above-high", "low": 50, "moderate": 75, "high": 100, "uncounted": ["brute"]
    });
    assert_eq!(shell.json(command)["xp_budget"], json!([budget]));
    assert!(shell.text(command).contains("That leaves out brute"));
}

#[test]
fn a_day_states_its_budget_once() {
    let shell = Shell::new();
    let day = "side = { party.members.fighter-1 = 1, rats.members.rat = 1, foes.members.ogre = 1 }
        stage = [{ fight = ['party', 'rats'] }, { fight = ['party', 'foes'] }]";
    shell.write("day.toml", day);
    let summary = shell.text("run day.toml --trials 2");
    assert_eq!((summary.matches("SRD XP budget").count(), summary.matches("50 for Low").count()), (2, 1), "{summary}");
}

#[test]
fn a_day_that_ends_when_the_party_wins_a_fight_has_no_verdict() {
    let verdict = |second: &str, third: &str| {
        let text = format!(
            "side = {{ party.members.ogre = 1, rats.members.rat = 1, cats.members.cat = 1, foes.members.troll = 1 }}
            stage = [{{ fight = ['party', 'rats'] }}, {{ fight = [{second}] }}, {{ {third} }}]"
        );
        Verdict::of(&support::plan(&text).encounter, &support::run(&text, 2))
    };
    assert!(verdict("'cats', 'party'", "fight = ['party', 'foes']").is_none());
    assert!(verdict("'party', 'cats'", "fight = ['party', 'foes']").is_some());
    assert!(verdict("'cats', 'party'", "rest = 'short'").is_some());
}
