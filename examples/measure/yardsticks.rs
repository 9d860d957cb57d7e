//! The fights that heroes are measured by, in the tests and in the manual.

use bloodied::{
    combat::Plan,
    scenario::Scenario,
    simulation::{self, MemberFigure, Options, Results, SideFigure},
};

pub const LEVELS: [u8; 4] = [1, 5, 11, 17];

/// The length of a usual fight, over which damage is averaged.
const ROUNDS: u16 = 4;

/// For each of [`LEVELS`], three kinds of encounter, each at the Low, Moderate and High budget for four characters.
pub const ENCOUNTERS: [[[&str; 3]; 3]; 4] = [
    [
        ["4 goblin-warrior", "6 goblin-warrior", "8 goblin-warrior"],
        ["4 wolf", "6 wolf", "8 wolf"],
        ["bugbear-warrior", "bugbear-warrior, hobgoblin-warrior", "2 bugbear-warrior"],
    ],
    [
        ["4 ogre", "6 ogre", "9 ogre"],
        ["2 wight, 3 ghoul", "3 wight, 4 ghoul", "4 wight, 8 ghoul"],
        ["troll", "young-black-dragon", "frost-giant, ogre"],
    ],
    [
        ["4 troll", "6 troll", "9 troll"],
        ["mage, 7 knight", "2 mage, 10 knight", "4 mage, 10 knight"],
        ["behir", "adult-black-dragon", "adult-blue-dragon"],
    ],
    [
        ["3 fire-giant, 4 hell-hound", "5 fire-giant, 5 hell-hound", "8 fire-giant, 9 hell-hound"],
        ["2 glabrezu, 3 vrock", "4 glabrezu, 3 vrock", "7 glabrezu, 5 vrock"],
        ["adult-red-dragon", "ancient-white-dragon", "ancient-green-dragon"],
    ],
];

fn run(scenario: &Scenario, trials: u64) -> Results {
    let encounter = scenario.compile().unwrap_or_else(|error| panic!("{error}"));
    simulation::run(&Plan::new(encounter), &Options::trials(trials), &())
}

/// Damage a round for a fresh hero alone against a weak, very tough target.
pub fn damage(hero: &str, trials: u64) -> f64 {
    let text = format!(
        r#"
        max_rounds = {ROUNDS}
        side.party.members = {{ {hero} = 1 }}
        side.foes = {{ members.post = 1, tactics = "listed" }}
        [creature.post]
        ac = 15
        hp = 100000
        abilities = {{ str = 14, dex = 14, con = 14, int = 14, wis = 14, cha = 14 }}
        action = [{{ name = "Tap", attack = 0, damage = "1 bludgeoning" }}]
        "#
    );
    let results = run(&Scenario::parse(&text).unwrap(), trials);
    results.day.sides["party"].members[hero][MemberFigure::DamageDealt].mean / f64::from(ROUNDS)
}

/// The round in which a fresh hero falls to a brute that it can neither kill, hinder nor run from.
pub fn survival(hero: &str, trials: u64) -> f64 {
    let text = format!(
        r#"
        field.grid = false
        side.party.members = {{ {hero} = 1 }}
        side.foes.members = {{ brute = 1 }}
        [creature.brute]
        ac = 15
        hp = 100000
        saves = {{ str = 30, dex = 30, con = 30, int = 30, wis = 30, cha = 30 }}
        action = [{{ name = "Club", times = 2, attack = 7, damage = "2d6+4 bludgeoning" }}]
        "#
    );
    run(&Scenario::parse(&text).unwrap(), trials).day.rounds.mean
}

/// A fighter, cleric, rogue and wizard against a lineup.
pub fn classic_party(level: u8, foes: &str) -> Scenario {
    let party = ["fighter", "cleric", "rogue", "wizard"].map(|class| format!("{class}-{level}"));
    Scenario::between(&party.join(", "), foes).unwrap()
}

/// That party's chances of winning, and of someone dropping to 0 hit points.
pub fn chances(level: u8, foes: &str, trials: u64) -> (f64, f64) {
    let results = run(&classic_party(level, foes), trials);
    let party = &results.day.sides["party"];
    (party[SideFigure::Win].mean, party[SideFigure::AnyDown].mean)
}
