use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    ActionSpec, Amount, At, ConditionSpec, Count, CreatureSpec, Difficulty, FieldSpec, MasterySpec, Number, PartSpec,
    RiderSpec, Rounds, RulesSpec,
};
use crate::text::words;

/// An encounter, or a day of them.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ScenarioSpec {
    /// A title for reports.
    pub name: Option<String>,
    /// A fight still undecided after this many rounds is a draw. Default 100.
    pub max_rounds: Option<Rounds>,
    /// Files whose definitions and rules this one may use, relative to this one.
    pub include: Vec<At<String>>,
    /// The rules in force.
    pub rules: RulesSpec,
    /// Where fights take place.
    pub field: At<FieldSpec>,
    /// Creatures by id.
    pub creature: IndexMap<String, CreatureSpec>,
    /// Classes by id. `[class.monk]` makes the creatures `monk-1` to `monk-20`.
    pub class: IndexMap<String, PartSpec>,
    /// Subclasses by id.
    pub subclass: IndexMap<String, PartSpec>,
    /// Species by id.
    pub species: IndexMap<String, PartSpec>,
    /// Feats and class options by id.
    pub feat: IndexMap<String, PartSpec>,
    /// Weapons, armor and other items by id.
    pub item: IndexMap<String, PartSpec>,
    /// Mastery properties of weapons by id.
    pub mastery: IndexMap<String, MasterySpec>,
    /// Spells by id.
    pub spell: IndexMap<String, ActionSpec>,
    /// Conditions by id: new ones, and built-in ones adjusted.
    #[schemars(with = "IndexMap<String, ConditionDefinition>")]
    pub condition: IndexMap<String, ConditionSpec>,
    /// Two or more sides, each hostile to the rest.
    pub side: IndexMap<String, At<SideSpec>>,
    /// The day, in order. Without stages there is one fight among all sides.
    pub stage: Vec<At<StageSpec>>,
}

/// A condition of the scenario's own, or a built-in one adjusted.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "it is only for the schema: `extends` is gone by the time a condition is read")]
struct ConditionDefinition {
    /// Another condition to start from. A built-in one is extended under its own id.
    extends: Option<String>,
    #[schemars(flatten)]
    body: ConditionSpec,
}

words! {
    /// How a side chooses its actions.
    pub enum Tactics {
        /// By expected effect.
        Best,
        /// As most game masters run monsters: by habit and Intelligence, knowing no hidden figures.
        Instinct,
        /// Down the list, taking each action that it can still pay for.
        Listed,
        /// Any legal action.
        Random,
    }
}

words! {
    /// How a side chooses among enemies.
    pub enum Targeting {
        /// Where the action does most good.
        Smart,
        /// In listed order.
        First,
        /// Fewest hit points.
        Weakest,
        /// The last to hurt it, or else the nearest.
        Nearest, Random,
    }
}

words! {
    /// When a side stabilizes and patches up its own.
    pub enum FirstAid {
        /// In a fight when that is likely to save a life, and always after the decision.
        Wise,
        Never,
        /// Before any other use of the action.
        Always,
    }
}

words! {
    /// How a side spends what only a rest restores.
    pub enum Pacing {
        /// Shared out over the fights still to come.
        Paced,
        /// As if each fight were the last.
        AllIn,
    }
}

/// A side.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SideSpec {
    /// How many of each creature.
    pub members: IndexMap<String, At<Amount>>,
    /// Creature keys that are laid over each member.
    pub everyone: Option<EveryoneSpec>,
    /// Creatures that join later.
    pub reinforcements: Vec<At<WaveSpec>>,
    /// Default `best`.
    pub tactics: Option<Tactics>,
    /// Default `smart`.
    pub target: Option<Targeting>,
    /// Default `wise`.
    pub first_aid: Option<FirstAid>,
    /// Default `paced`.
    pub pacing: Option<Pacing>,
    /// Enemies at 0 hit points are targets too.
    pub finish_downed: bool,
    /// From 0 to 1, the share of turns played without a mistake. Default 1.
    pub skill: Option<At<f64>>,
    /// Lets the side flee.
    pub morale: Option<MoraleSpec>,
    /// Disadvantage on initiative.
    pub surprised: bool,
    /// Each copy rolls its `hit_dice` instead of taking `hp`.
    pub roll_hp: bool,
    /// What wins or loses its fights, besides the last side standing.
    pub objective: Option<At<ObjectiveSpec>>,
    /// The creatures that it goes for first.
    pub focus: Vec<At<String>>,
}

/// What a side fights for. It wins as soon as it achieves any of `survive`, `destroy` and `reach`.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ObjectiveSpec {
    /// It wins by standing at the end of this round.
    pub survive: Option<Rounds>,
    /// It is beaten when a copy of this creature or object drops.
    pub protect: Option<At<String>>,
    /// It wins when every copy of this enemy creature or object is down.
    pub destroy: Option<At<String>>,
    /// It wins when a member ends a turn on this square of the legend.
    pub reach: Option<At<String>>,
    /// With `reach`: the only member who can do that.
    pub who: Option<At<String>>,
    /// It is beaten if this round ends before it has won. With `protect` alone, it wins then.
    pub by_round: Option<Rounds>,
}

/// What every member of a side has.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct EveryoneSpec {
    /// Riders on each of its hits with an attack.
    pub rider: Vec<RiderSpec>,
    /// Laid over its own keys as `extends` would, except that its spells and damage modifiers are added to.
    #[serde(rename = "*")]
    #[schemars(flatten)]
    pub creature: CreatureSpec,
}

/// Reinforcements.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct WaveSpec {
    /// The round at whose start they arrive.
    pub round: Rounds,
    /// How many of each creature.
    pub members: IndexMap<String, At<Amount>>,
}

/// Once a side has lost enough of its hit points, each member makes one Wisdom save or flees.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct MoraleSpec {
    /// The percentage lost. Default 50.
    pub losses: Option<Number<0, 100>>,
    /// Default 10.
    pub dc: Option<Difficulty>,
}

words! {
    /// A rest.
    pub enum Rest {
        /// One hour.
        Short,
        /// Eight hours.
        Long,
    }
}

/// One part of a day: exactly one of `fight`, `drink`, `hours` and `rest`.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct StageSpec {
    /// A title for reports.
    pub name: Option<String>,
    /// The sides that fight. The day ends if the first does not win.
    pub fight: Option<Vec<At<String>>>,
    /// The sides that this fight catches unawares.
    pub surprised: Vec<At<String>>,
    /// This fight's own field.
    pub field: Option<At<FieldSpec>>,
    /// Objectives for this fight, by side, in place of their own.
    pub objective: IndexMap<String, At<ObjectiveSpec>>,
    /// Drinks for each member, by side.
    pub drink: Option<IndexMap<String, At<Count>>>,
    /// Hours that pass.
    pub hours: Option<Count>,
    /// A rest for everyone.
    pub rest: Option<Rest>,
}
