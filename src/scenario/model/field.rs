use super::{ActionId, CreatureId};
use crate::rules::{Cover, Light, Obscured};

/// The ground of a fight.
#[derive(Clone, Debug)]
pub enum Ground {
    /// No positions.
    Gridless,
    /// Open ground.
    Open {
        /// Squares from front rank to front rank; 1 is adjacent.
        distance: i32,
    },
    /// A drawn map.
    Map(Map),
}

/// What fills a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terrain {
    /// Nothing.
    Open,
    /// Costs twice the movement to enter.
    Difficult,
    /// Blocks movement and sight.
    Wall,
}

/// A place on the grid, from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Square {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

/// A drawn map.
#[derive(Clone, Debug)]
pub struct Map {
    /// Columns.
    pub width: i32,
    /// Rows.
    pub height: i32,
    /// Row by row.
    pub terrain: Vec<Terrain>,
    /// The start squares of each side of the fight, in order.
    pub starts: Vec<Vec<Square>>,
    /// The start squares that are for one kind of creature, in reading order.
    pub posts: Vec<(CreatureId, Square)>,
    /// What its other characters stand for.
    pub legend: Vec<Spot>,
    /// Each square's place in the legend, if it has one, row by row.
    pub spots: Vec<Option<u16>>,
}

/// One kind of square.
#[derive(Clone, Debug)]
pub struct Spot {
    /// Its character on the map.
    pub symbol: char,
    /// What it is called, if the legend says.
    pub name: Option<String>,
    /// The cover that it gives.
    pub cover: Option<Cover>,
    /// What it does to whoever is on it.
    pub hazard: Option<ActionId>,
    /// Squares above the ground, or below it.
    pub level: i32,
    /// Whether it must be swum.
    pub water: bool,
    /// Its light, if that is not the field's.
    pub light: Option<Light>,
    /// Its fog.
    pub obscured: Option<Obscured>,
}

impl Map {
    /// What the legend says of a square.
    #[inline]
    pub fn spot(&self, Square { x, y }: Square) -> Option<&Spot> {
        let place = self.spots.get((y * self.width + x) as usize).filter(|_| (0..self.width).contains(&x))?;
        Some(&self.legend[usize::from((*place)?)])
    }

    /// Every square, in reading order.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let width = self.width;
        (0..width * self.height).map(move |index| Square { x: index % width, y: index / width })
    }

    /// What fills a square. Beyond the edge there is wall.
    #[inline]
    pub fn at(&self, Square { x, y }: Square) -> Terrain {
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        if inside { self.terrain[(y * self.width + x) as usize] } else { Terrain::Wall }
    }
}
