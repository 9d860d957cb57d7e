//! Dice of which only some count, or some are rolled again.

use std::fmt;

use smallvec::SmallVec;

/// The most faces, over all of its dice, that a term with a [`Pick`] may have.
pub const MAX_PICKED_FACES: u32 = 600;

/// Which of a term's rolls count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    /// `kh`: so many of the highest dice.
    Highest(u16),
    /// `kl`: so many of the lowest dice.
    Lowest(u16),
    /// `r`: each die that shows this or less is rolled again, once.
    RerollUpTo(u16),
    /// `rl`: so many of the lowest dice are rolled again, if they are below the average.
    RerollLowest(u16),
    /// `adv`: all are rolled twice, and the better total counts.
    Twice,
}

impl Pick {
    /// The letters that stand for each kind.
    pub const MARKS: [&str; 5] = ["kh", "kl", "rl", "r", "adv"];

    pub(super) fn marked(mark: &str, number: u16) -> Self {
        match mark {
            "kh" => Self::Highest(number),
            "kl" => Self::Lowest(number),
            "rl" => Self::RerollLowest(number),
            "r" => Self::RerollUpTo(number),
            _ => Self::Twice,
        }
    }

    /// How many of `count` dice make up the total.
    pub(super) fn kept(self, count: u16) -> u16 {
        match self {
            Self::Highest(kept) | Self::Lowest(kept) => kept,
            _ => count,
        }
    }

    /// The total of `count` dice, `repeats` times over. A face below `least` counts as that.
    #[inline(never)]
    pub(super) fn total(
        self,
        (count, sides, least): (u16, u16, u16),
        repeats: u16,
        die: &mut dyn FnMut(u16) -> u16,
    ) -> i32 {
        let sum = |faces: &[u16]| faces.iter().map(|face| i32::from(*face.max(&least))).sum::<i32>();
        let mut sorted = |count: u16| {
            let mut faces: SmallVec<[u16; 16]> = (0..count).map(|_| die(sides)).collect();
            faces.sort_unstable();
            faces
        };
        let (highest_rerolled, most_rerolled) = match self {
            Self::Highest(kept) => return (0..repeats).map(|_| sum(&sorted(count)[(count - kept).into()..])).sum(),
            Self::Lowest(kept) => return (0..repeats).map(|_| sum(&sorted(count)[..kept.into()])).sum(),
            Self::Twice => return sum(&sorted(count * repeats)).max(sum(&sorted(count * repeats))),
            Self::RerollUpTo(face) => (face, usize::MAX),
            Self::RerollLowest(dice) => (sides / 2, dice.into()),
        };
        let mut faces = sorted(count * repeats);
        for face in faces.iter_mut().take(most_rerolled).filter(|face| **face <= highest_rerolled) {
            *face = die(sides);
        }
        sum(&faces)
    }

    /// The exact mean of one roll.
    pub(super) fn mean(self, (count, sides, least): (u16, u16, u16)) -> f64 {
        let worth = |face: u16| f64::from(face.max(least));
        let average = (1..=sides).map(worth).sum::<f64>() / f64::from(sides);
        let (whole, share) = (f64::from(count) * average, |faces: u16| f64::from(faces) / f64::from(sides));
        // Each face above the least adds 1 for every kept die that reaches it.
        let highest = |kept: u16| {
            let reaching = (least + 1..=sides).map(|face| mean_up_to(kept, count, share(sides - face + 1)));
            f64::from(kept * least) + reaching.sum::<f64>()
        };
        let gain = |highest_rerolled: u16, most: u16| -> f64 {
            let rerolled = |face: u16| mean_up_to(most, count, share(face));
            (1..=highest_rerolled).map(|face| (rerolled(face) - rerolled(face - 1)) * (average - worth(face))).sum()
        };
        match self {
            Self::Highest(kept) => highest(kept),
            Self::Lowest(kept) => whole - highest(count - kept),
            Self::RerollUpTo(face) => whole + gain(face, count),
            Self::RerollLowest(dice) => whole + gain(sides / 2, dice),
            Self::Twice => mean_of_the_better(count, sides, least),
        }
    }
}

/// The mean number of `count` dice that show something of this chance, counting no more than `most`.
fn mean_up_to(most: u16, count: u16, chance: f64) -> f64 {
    let mut ways = 1.0;
    let term = |hits: u16| {
        ways *= f64::from(count - hits + 1) / f64::from(hits);
        ways * chance.powi(hits.into()) * (1.0 - chance).powi((count - hits).into()) * f64::from(hits.min(most))
    };
    (1..=count).map(term).sum()
}

fn mean_of_the_better(count: u16, sides: u16, least: u16) -> f64 {
    let mut chances = vec![1.0];
    for _ in 0..count {
        let mut next = vec![0.0; chances.len() + usize::from(sides)];
        for (total, chance) in chances.iter().enumerate() {
            (1..=sides).for_each(|face| next[total + usize::from(face.max(least))] += chance / f64::from(sides));
        }
        chances = next;
    }
    let mut at_most = 0.0;
    let chance_of_more = |chance: &f64| {
        at_most += chance;
        1.0 - at_most * at_most
    };
    chances.iter().map(chance_of_more).sum()
}

impl fmt::Display for Pick {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Highest(kept) => write!(f, "kh{kept}"),
            Self::Lowest(kept) => write!(f, "kl{kept}"),
            Self::RerollUpTo(face) => write!(f, "r{face}"),
            Self::RerollLowest(dice) => write!(f, "rl{dice}"),
            Self::Twice => f.write_str("adv"),
        }
    }
}
