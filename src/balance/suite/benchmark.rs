//! The standard encounters: one embedded scenario file for each level, shape and budget.

use include_dir::{Dir, include_dir};
use serde::Serialize;
use strum::VariantArray;

use crate::{balance::budget::Difficulty, text::words};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/scenarios/benchmarks");

/// The first level of each tier of play.
pub const LEVELS: [i32; 4] = [1, 5, 11, 17];
/// The budgets that encounters are built to.
pub const DIFFICULTIES: [Difficulty; 3] = [Difficulty::Low, Difficulty::Moderate, Difficulty::High];

words! {
    /// How an encounter spends its budget.
    pub enum Shape {
        /// On one monster.
        Solo,
        /// On a leader and several minions.
        Elite,
        /// On many of one monster.
        Horde,
        /// On monsters of the house pack, against a party whose hits draw blood.
        House,
        /// On each of three fights against that pack, with drink and rests between them.
        Day,
    }
}

impl Shape {
    /// Whether it is one fight against SRD monsters.
    pub fn is_standard(self) -> bool {
        matches!(self, Self::Solo | Self::Elite | Self::Horde)
    }
}

/// One standard encounter.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Benchmark {
    /// Its file's name, without the extension.
    pub id: String,
    /// The party's level.
    pub level: i32,
    /// What the foes are like.
    pub shape: Shape,
    /// The budget that they fill.
    pub difficulty: Difficulty,
    /// Its scenario.
    #[serde(skip)]
    pub text: &'static str,
}

impl Benchmark {
    /// Every one, by level, shape and budget. A budget that no single rating falls within has no solo, and
    /// each level has one day.
    pub fn all() -> Vec<Self> {
        let kinds = LEVELS.into_iter().flat_map(|level| Shape::VARIANTS.iter().map(move |&shape| (level, shape)));
        kinds.flat_map(|(level, shape)| DIFFICULTIES.map(|each| Self::find(level, shape, each))).flatten().collect()
    }

    fn find(level: i32, shape: Shape, difficulty: Difficulty) -> Option<Self> {
        let id = format!("level-{level}-{shape}-{difficulty}").to_lowercase();
        let text = FILES.get_file(format!("{id}.toml"))?.contents_utf8()?;
        Some(Self { id, level, shape, difficulty, text })
    }
}
