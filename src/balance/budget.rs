//! The SRD's way to rate a fight: the foes' XP against a budget for the party.

use serde::Serialize;

use crate::{
    rules::{Challenge, Kind},
    scenario::{Battle, Encounter},
};

/// XP for challenge ratings 1 to 30.
const XP: [u64; 30] = [
    200, 450, 700, 1_100, 1_800, 2_300, 2_900, 3_900, 5_000, 5_900, 7_200, 8_400, 10_000, 11_500, 13_000, 15_000,
    18_000, 20_000, 22_000, 25_000, 33_000, 41_000, 50_000, 62_000, 75_000, 90_000, 105_000, 120_000, 135_000, 155_000,
];

/// The Low, Moderate and High budgets of one character, for levels 1 to 20.
const BUDGETS: [[u64; 3]; 20] = [
    [50, 75, 100],
    [100, 150, 200],
    [150, 225, 400],
    [250, 375, 500],
    [500, 750, 1_100],
    [600, 1_000, 1_400],
    [750, 1_300, 1_700],
    [1_000, 1_700, 2_100],
    [1_300, 2_000, 2_600],
    [1_600, 2_300, 3_100],
    [1_900, 2_900, 4_100],
    [2_200, 3_700, 4_700],
    [2_600, 4_200, 5_400],
    [2_900, 4_900, 6_200],
    [3_300, 5_400, 7_800],
    [3_800, 6_100, 9_800],
    [4_500, 7_200, 11_700],
    [5_000, 8_700, 14_200],
    [5_500, 10_700, 17_200],
    [6_400, 13_200, 22_000],
];

/// What a monster of this rating is worth. At CR 0, where a stat block may say 0 or 10, it is 10.
pub fn xp(challenge: Challenge) -> u64 {
    match challenge.value() {
        0.0 => 10,
        fraction @ ..1.0 => (fraction * XP[0] as f64) as u64,
        whole => XP[whole as usize - 1],
    }
}

/// The smallest budget that a fight fits within.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
pub enum Difficulty {
    /// The Low budget.
    Low,
    /// The Moderate budget.
    Moderate,
    /// The High budget.
    High,
    /// None of them.
    #[strum(to_string = "above High")]
    AboveHigh,
}

/// The most XP that a party's foes may be worth at each difficulty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Budget {
    /// For a Low fight.
    pub low: u64,
    /// For a Moderate one.
    pub moderate: u64,
    /// For a High one.
    pub high: u64,
}

impl Budget {
    /// The budget of characters with these levels. A level past 20 counts as 20.
    pub fn of(levels: impl IntoIterator<Item = i32>) -> Self {
        levels.into_iter().fold(Self::default(), |sum, level| {
            let [low, moderate, high] = BUDGETS[level.clamp(1, 20) as usize - 1];
            Self { low: sum.low + low, moderate: sum.moderate + moderate, high: sum.high + high }
        })
    }

    /// The difficulty of foes worth this much.
    pub fn difficulty(&self, xp: u64) -> Difficulty {
        [(self.low, Difficulty::Low), (self.moderate, Difficulty::Moderate), (self.high, Difficulty::High)]
            .into_iter()
            .find(|(most, _)| xp <= *most)
            .map_or(Difficulty::AboveHigh, |(_, difficulty)| difficulty)
    }
}

/// One fight, rated by XP.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BudgetRating {
    /// Its place among the stages.
    pub stage: usize,
    /// What the foes are worth.
    pub xp: u64,
    /// The rating.
    pub difficulty: Difficulty,
    /// The party's budget.
    #[serde(flatten)]
    pub budget: Budget,
    /// Party members with no `level`, and foes with no `cr`.
    pub uncounted: Vec<String>,
}

/// Rates each fight in which the leading side has someone with a level and its foes have someone with a rating.
pub fn ratings(encounter: &Encounter) -> Vec<BudgetRating> {
    let stages = encounter.stages.iter().enumerate();
    stages.filter_map(|(index, stage)| rating(encounter, index, stage.battle()?)).collect()
}

fn rating(encounter: &Encounter, stage: usize, battle: &Battle) -> Option<BudgetRating> {
    let (mut levels, mut worth, mut uncounted) = (Vec::new(), 0, Vec::new());
    for member in
        encounter.listed_members().iter().filter(|each| battle.sides.contains(&each.side) && each.kind != Kind::Object)
    {
        let creature = &encounter[member.creature];
        match (member.side == encounter.lead_side(), creature.level, creature.cr) {
            (true, Some(level), _) => levels.extend(std::iter::repeat_n(level, member.count as usize)),
            (false, _, Some(challenge)) => worth += xp(challenge) * u64::from(member.count),
            _ => uncounted.push(member.name.clone()),
        }
    }
    let budget = Budget::of(levels);
    let rating = BudgetRating { stage, xp: worth, difficulty: budget.difficulty(worth), budget, uncounted };
    (worth > 0 && budget.low > 0).then_some(rating)
}
