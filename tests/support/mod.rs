//! Shared by the test binaries: scenarios from text, fought with scripted or seeded dice.

#![allow(dead_code, reason = "each test binary uses its own part")]

pub mod random;
mod setup;

use std::{fmt::Write, ops::Index, sync::Arc};

use bloodied::{
    combat::{Arena, Event, Fight, Id, Life, Milestone, Observer, Plan},
    dice::Roller,
    report::{combatant_name, narrate},
    scenario::{EffectName, Scenario, Square},
    simulation::{self, Options, Replay, Results},
};
pub use setup::Setup;

/// Compiles a scenario, and panics with its error.
#[track_caller]
pub fn plan(text: &str) -> Arc<Plan> {
    match Scenario::parse(text).and_then(|scenario| scenario.compile()) {
        Ok(encounter) => Plan::new(encounter),
        Err(error) => panic!("{error}"),
    }
}

/// The error that a scenario must give.
#[track_caller]
pub fn error(text: &str) -> String {
    Scenario::parse(text)
        .and_then(|scenario| scenario.compile())
        .expect_err("the scenario should be refused")
        .to_string()
}

/// Seeded trials on one thread.
#[track_caller]
pub fn run(text: &str, trials: u64) -> Results {
    simulation::run(&plan(text), &Options { threads: 1.try_into().ok(), ..Options::trials(trials) }, &())
}

/// The mean at a dotted path of the results' JSON. A condition that was never held is 0.
#[track_caller]
pub fn mean(results: &Results, path: &str) -> f64 {
    let json = serde_json::json!(results);
    match json.pointer(&format!("/{}/mean", path.replace('.', "/"))) {
        Some(mean) => mean.as_f64().unwrap(),
        None => {
            let (member, _) = path.split_once(".conditions.").unwrap_or_else(|| panic!("no figure at {path}"));
            assert!(json.pointer(&format!("/{}", member.replace('.', "/"))).is_some(), "no creature at {member}");
            0.0
        }
    }
}

/// One trial in which the dice show these faces, in order. It fails if a face is left over or one is missing.
///
/// Ties and random picks take the first choice and use no face. Give creatures a `fixed_initiative`, or script
/// their initiative rolls first, in roster order.
#[track_caller]
pub fn scripted(text: &str, faces: &[u16]) -> Trial {
    let trial = fight(text, Roller::scripted(faces.iter().copied()));
    assert!(trial.unrolled.is_empty(), "faces {:?} were never rolled:\n{}", trial.unrolled, trial.story);
    trial
}

/// One trial in which every die shows a 2.
#[track_caller]
pub fn on_twos(text: &str) -> Trial {
    fight(text, Roller::scripted(vec![2; 10_000]))
}

/// One trial of the default seed.
#[track_caller]
pub fn seeded(text: &str, trial: u64) -> Trial {
    fight(text, Roller::new(simulation::DEFAULT_SEED, trial))
}

#[track_caller]
fn fight(text: &str, dice: Roller) -> Trial {
    let plan = plan(text);
    let mut recorder = Recorder { dice: Some(dice), plan: &plan, trial: None };
    Arena::recording(&plan).run(&mut recorder);
    recorder.trial.unwrap()
}

/// A finished trial. Index it by a combatant's name as a replay prints it: `trial["ogre #2"]`.
#[derive(Debug)]
pub struct Trial {
    pub winner: Option<String>,
    pub rounds: u16,
    pub events: Vec<Event>,
    /// The replay's text, a line for each event.
    pub story: String,
    pub combatants: Vec<Combatant>,
    unrolled: Vec<u16>,
}

/// A combatant at the end of a trial.
#[derive(Debug)]
pub struct Combatant {
    pub id: Id,
    pub name: String,
    pub hp: i32,
    pub max_hp: i32,
    pub temp_hp: i32,
    pub life: Life,
    pub fled: bool,
    pub ac: i32,
    pub speed: i32,
    pub exhaustion: u8,
    pub intoxicated: u16,
    pub bleed_stacks: i32,
    pub dealt: u64,
    pub taken: u64,
    pub drops: u32,
    pub concentrating: bool,
    pub square: Square,
    /// Feet above open ground.
    pub height: i32,
    /// Its conditions and named effects.
    pub conditions: Vec<String>,
    /// What is left in each pool, by name.
    pub pools: Vec<(String, u16)>,
}

impl Combatant {
    pub fn has(&self, condition: &str) -> bool {
        self.conditions.iter().any(|held| held == condition)
    }

    #[track_caller]
    pub fn left(&self, pool: &str) -> u16 {
        self.pools.iter().find(|(name, _)| name == pool).unwrap_or_else(|| panic!("no {pool} in {:?}", self.pools)).1
    }
}

impl Trial {
    /// How many lines of the story contain these words.
    pub fn count(&self, words: &str) -> usize {
        self.story.lines().filter(|line| line.contains(words)).count()
    }
}

impl Index<&str> for Trial {
    type Output = Combatant;

    #[track_caller]
    fn index(&self, name: &str) -> &Combatant {
        self.combatants.iter().find(|each| each.name == name).unwrap_or_else(|| panic!("nobody is called {name}"))
    }
}

struct Recorder<'a> {
    dice: Option<Roller>,
    plan: &'a Plan,
    trial: Option<Trial>,
}

impl Observer for Recorder<'_> {
    fn next_trial(&mut self, dice: &mut Roller) -> Option<u64> {
        *dice = self.dice.take()?;
        Some(0)
    }

    fn observe(&mut self, milestone: Milestone, fight: &Fight) {
        if milestone != Milestone::Day {
            return;
        }
        let (verdicts, mut story) = (fight.verdicts(), String::new());
        let replay = Replay { events: fight.events().to_vec(), verdicts: verdicts.to_vec() };
        narrate(self.plan, &replay, |line, _| writeln!(story, "{}", line.text)).unwrap();
        // The test harness shows this only when a test fails.
        println!("{story}");
        self.trial = Some(Trial {
            winner: verdicts.last().and_then(|verdict| verdict.winner).map(|side| fight.encounter[side].name.clone()),
            rounds: verdicts.iter().map(|verdict| verdict.round).sum(),
            events: replay.events,
            story,
            combatants: fight.everyone().map(|id| combatant(fight, id)).collect(),
            unrolled: fight.roller().unrolled(),
        });
    }
}

fn combatant(fight: &Fight, id: Id) -> Combatant {
    let names = (0..).map(EffectName).zip(&fight.encounter.effect_names);
    let totals = fight.record[id].day;
    Combatant {
        id,
        name: combatant_name(fight.encounter, id),
        hp: fight.hp[id].current,
        max_hp: fight.hp[id].max,
        temp_hp: fight.temp_hp[id].0,
        life: fight.vitality[id].life,
        fled: fight.vitality[id].fled,
        ac: fight.status[id].ac,
        speed: fight.status[id].speed,
        exhaustion: fight.exhaustion[id].0,
        intoxicated: fight.intoxicated[id].level,
        bleed_stacks: fight.bleed[id].stacks,
        dealt: totals.dealt,
        taken: totals.taken,
        drops: totals.drops,
        concentrating: fight.is_concentrating(id),
        square: fight.position[id].square,
        height: 5 * fight.position[id].level,
        conditions: names.filter(|(name, _)| fight.has_named(id, *name)).map(|(_, name)| name.clone()).collect(),
        pools: fight
            .creature(id)
            .pools
            .iter()
            .zip(&fight.pools[id].0)
            .map(|(pool, stock)| (pool.name.clone(), stock.left))
            .collect(),
    }
}
