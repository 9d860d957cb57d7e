//! Finds foes that give a party the danger that was asked for.

mod group;
mod monster;
mod search;

use std::sync::Arc;

use serde::Serialize;

use super::{
    budget::Budget,
    verdict::{Assessment, Danger},
};
use crate::{
    combat::Plan,
    scenario::{
        Battle, Encounter, Error, Scenario,
        search::{Query, monsters},
    },
    simulation::{Control, Options},
    text::{quoted, slug},
};
use group::Group;
pub use group::{Formation, Lineup};
use monster::Monster;
use search::Search;

/// A hero with no level is taken to have one for every so many hit points.
const HIT_POINTS_FOR_A_LEVEL: i32 = 8;

/// Foes that have the danger.
#[derive(Clone, Debug, Serialize)]
pub struct Suggestion {
    /// How many of each creature.
    pub foes: Lineup,
    /// How they are made up.
    pub shape: Formation,
    /// What `run` gives for them, with as many trials and the same seed.
    pub result: Assessment,
    /// The encounter.
    #[serde(skip)]
    pub plan: Arc<Plan>,
}

/// The lineup that came nearest, by the search's few trials.
#[derive(Clone, Debug)]
pub struct Miss {
    /// How many of each creature.
    pub foes: Lineup,
    /// What it seemed to be.
    pub danger: Danger,
}

/// What a search found. Its JSON is that of `found`.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Suggestions {
    /// No more than were wanted, and perhaps none.
    pub found: Vec<Suggestion>,
    /// The danger that was asked for.
    #[serde(skip)]
    pub danger: Danger,
    /// How many were.
    #[serde(skip)]
    pub wanted: usize,
    /// How many lineups were fought.
    #[serde(skip)]
    pub lineups: usize,
    /// The nearest of them.
    #[serde(skip)]
    pub nearest: Option<Miss>,
    /// Whether the search was interrupted.
    #[serde(skip)]
    pub partial: bool,
}

/// What the foes should be like.
pub(crate) struct Wish {
    pub danger: Danger,
    /// The monsters to choose from. Without it, all that are hostile.
    pub only: Option<Query>,
    /// Monsters to leave out.
    pub except: Vec<String>,
    /// A monster that must be among them.
    pub around: Option<String>,
    pub shape: Option<Formation>,
    pub count: usize,
}

/// A scenario with one side to be filled.
struct Template {
    scenario: Scenario,
    side: String,
    /// The side that the verdict is for.
    lead: String,
    /// A first guess at the XP of a moderate fight.
    moderate_xp: f64,
}

impl Template {
    fn against(&self, foes: &Lineup) -> Result<Encounter, Error> {
        with_members(&self.scenario, &self.side, foes)?.compile_again()
    }
}

fn with_members(scenario: &Scenario, side: &str, foes: &Lineup) -> Result<Scenario, Error> {
    let members: toml::Table = foes.iter().map(|(id, &count)| (id.clone(), count.into())).collect();
    let mut scenario = scenario.clone();
    scenario.set(&format!("side.{side}.members"), &toml::Value::Table(members).to_string())?;
    Ok(scenario)
}

/// A search that has been checked.
pub(crate) struct Suggester {
    template: Template,
    wish: Wish,
    candidates: Vec<Monster>,
    heroes: u32,
    /// Likely slips in the scenario.
    pub warnings: Vec<String>,
}

impl Suggester {
    /// The members of `side` will be replaced.
    pub fn new(scenario: Scenario, side: String, wish: Wish) -> Result<Self, Error> {
        let ids = monsters(&scenario, wish.only.as_ref().unwrap_or(&Query::default()))?;
        let mut candidates = ids.iter().map(|id| Monster::find(&scenario, id)).collect::<Result<Vec<_>, _>>()?;
        let around = wish.around.as_deref().map(|id| Monster::find(&scenario, &slug(id))).transpose()?;

        // The party and the field are read from an encounter with the least of the monsters.
        let least = around.as_ref().or(candidates.iter().min_by(|a, b| a.xp.total_cmp(&b.xp)));
        let least =
            least.ok_or_else(|| Error::new("no monster matches `--only`; `bloodied list` takes the same words"))?;
        let sample = with_members(&scenario, &side, &Lineup::from([(least.id.clone(), 1)]))?.compile()?;
        let lead = sample.lead_side();
        let filled = sample.side_ids().find(|&id| slug(&sample[id].name) == slug(&side));
        let battles: Vec<&Battle> =
            sample.battles().filter(|each| filled.is_some_and(|id| each.sides.contains(&id))).collect();
        if filled == Some(lead) || battles.is_empty() {
            let party = quoted(&sample[lead].name);
            return Err(Error::new(format!("the verdict is for {party}, so name a side that fights it with --side")));
        }

        let party = &sample.members[sample[lead].members.clone()];
        candidates.retain(|monster| {
            let is_a_hero = monster.is_own && party.iter().any(|hero| slug(&sample[hero.creature].id) == monster.id);
            let is_other = around.as_ref().is_none_or(|around| around.id != monster.id);
            is_other && !is_a_hero && !monster.is_inert && battles.iter().all(|battle| monster.suits(battle))
        });
        if candidates.iter().any(|monster| !monster.is_peaceful) {
            let is_welcome = around.as_ref().is_some_and(|around| around.is_peaceful);
            candidates.retain(|monster| is_welcome || !monster.is_peaceful);
        }
        for id in &wish.except {
            let unwanted = Monster::find(&scenario, &slug(id))?;
            candidates.retain(|monster| monster.id != unwanted.id);
        }
        candidates.extend(around);

        let levels = party.iter().flat_map(|member| {
            let hero = &sample[member.creature];
            std::iter::repeat_n(hero.level.unwrap_or(hero.hp / HIT_POINTS_FOR_A_LEVEL), member.count as usize)
        });
        let moderate_xp = Budget::of(levels).moderate as f64;
        let heroes = party.iter().map(|member| member.count).sum();
        Ok(Self {
            template: Template { scenario, side, lead: sample[lead].name.clone(), moderate_xp },
            wish,
            candidates,
            heroes,
            warnings: sample.warnings,
        })
    }

    /// `options.trials` is the size of each confirmation, and the search spends in proportion.
    pub fn suggest(&self, options: &Options, control: &impl Control) -> Result<Suggestions, Error> {
        let Wish { danger, around, shape, count, .. } = &self.wish;
        let mut groups = Group::all(&self.candidates, around.as_deref().map(slug).as_deref(), self.heroes);
        groups.retain(|group| shape.is_none_or(|shape| group.shape == shape));
        Search::new(&self.template, groups, *danger, *count, options, control).run()
    }
}
