use std::{fmt, str::FromStr};

use super::{MAX_PICKED_FACES, Pick};
use crate::text::{plain, quoted};

/// The most dice in one expression.
pub const MAX_DICE: u32 = 1_000;
/// The most sides on a die.
pub const MAX_SIDES: u32 = 1_000;
/// The largest flat number in an expression, either way from 0.
pub const MAX_FLAT: i32 = 1_000_000;

/// Several like dice, added or taken away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Term {
    /// How many dice.
    pub count: u16,
    /// Sides on each.
    pub sides: u16,
    /// A lower face counts as this.
    pub least: u16,
    /// Whether the dice are subtracted.
    pub negative: bool,
    /// Which rolls count, if not simply all of them.
    pub pick: Option<Pick>,
}

impl Term {
    /// What it adds, with each die rolled `repeats` times by `die`.
    #[inline(always)]
    pub fn total(&self, repeats: u16, die: &mut impl FnMut(u16) -> u16) -> i32 {
        let mut sum = 0;
        match self.pick {
            None => (0..self.count * repeats).for_each(|_| sum += i32::from(die(self.sides).max(self.least))),
            Some(pick) => sum = pick.total((self.count, self.sides, self.least), repeats, die),
        }
        if self.negative { -sum } else { sum }
    }

    /// How many dice make up its total.
    fn kept(&self) -> u16 {
        self.pick.map_or(self.count, |pick| pick.kept(self.count))
    }

    fn mean(&self) -> f64 {
        let (sides, least) = (f64::from(self.sides), f64::from(self.least));
        let size = match self.pick {
            None => ((sides + 1.0) / 2.0 + least * (least - 1.0) / 2.0 / sides) * f64::from(self.count),
            Some(pick) => pick.mean((self.count, self.sides, self.least)),
        };
        if self.negative { -size } else { size }
    }

    /// The same dice, of which these rolls count.
    pub fn picking(self, pick: Pick) -> Result<Self, String> {
        match pick {
            _ if u32::from(self.count) * u32::from(self.sides) > MAX_PICKED_FACES => {
                Err(format!("dice that are kept or rerolled have at most {MAX_PICKED_FACES} faces in all"))
            }
            Pick::Highest(kept) | Pick::Lowest(kept) if !(1..=self.count).contains(&kept) => {
                Err(format!("cannot keep {kept} of {} dice", self.count))
            }
            Pick::RerollUpTo(face) if face > self.sides => Err(format!("a d{} has no face {face}", self.sides)),
            _ => Ok(Self { pick: Some(pick), ..self }),
        }
    }
}

/// A sum such as `2d6 + 1d4 - 1`. `2d6min3` counts each face below 3 as 3, and `2d10kh1` is a [`Pick`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Dice {
    /// The dice.
    pub terms: Vec<Term>,
    /// The flat numbers, added up.
    pub flat: i32,
}

impl Dice {
    /// A number with no dice.
    pub fn flat(flat: i32) -> Self {
        Self { terms: Vec::new(), flat }
    }

    /// The total, with each die rolled `repeats` times by `die` and the flat part counted once.
    #[inline(always)]
    pub fn total(&self, repeats: u16, mut die: impl FnMut(u16) -> u16) -> i32 {
        let mut total = self.flat;
        for term in &self.terms {
            total += term.total(repeats, &mut die);
        }
        total
    }

    /// The average total.
    pub fn mean(&self) -> f64 {
        f64::from(self.flat) + self.terms.iter().map(Term::mean).sum::<f64>()
    }

    /// The variance of the total, taking each die's faces as they are printed.
    pub fn variance(&self) -> f64 {
        self.terms.iter().map(|term| f64::from(term.kept()) * (f64::from(term.sides).powi(2) - 1.0) / 12.0).sum()
    }

    /// The highest possible total.
    pub fn most(&self) -> i32 {
        let term_most = |term: &Term| {
            i32::from(term.kept()) * if term.negative { -i32::from(term.least) } else { i32::from(term.sides) }
        };
        self.flat + self.terms.iter().map(term_most).sum::<i32>()
    }

    /// How many dice are rolled.
    pub fn count(&self) -> u32 {
        self.terms.iter().map(|term| u32::from(term.count)).sum()
    }

    /// Adds another expression to this one, unless the sum is past the limits.
    pub fn add(&mut self, other: Self) -> Result<(), String> {
        self.terms.extend(other.terms);
        self.flat += other.flat;
        if self.count() > MAX_DICE {
            return Err(too_many_dice());
        }
        if self.flat.abs() > MAX_FLAT {
            return Err(too_large());
        }
        Ok(())
    }
}

fn too_many_dice() -> String {
    format!("too many dice: the limit is {MAX_DICE}")
}

fn too_large() -> String {
    format!("the number is too large: the limit is {MAX_FLAT}")
}

/// Digits as a number; one too long for the type is past every limit anyway.
fn digits(text: &str) -> Option<u32> {
    let text = text.trim();
    (!text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())).then(|| text.parse().unwrap_or(u32::MAX))
}

fn parse_term(text: &str, negative: bool) -> Option<Result<Dice, String>> {
    let Some((count, die)) = text.split_once('d') else {
        let flat = i32::try_from(digits(text)?).ok().filter(|flat| *flat <= MAX_FLAT).ok_or_else(too_large);
        return Some(flat.map(|flat| Dice::flat(if negative { -flat } else { flat })));
    };
    let count = if count.trim().is_empty() { 1 } else { digits(count)? };
    let marked = Pick::MARKS.iter().find_map(|mark| die.split_once(mark).map(|(die, number)| (die, mark, number)));
    let (die, pick) = match marked {
        Some((die, mark, number)) if number.trim().is_empty() => (die, Some(Pick::marked(mark, 1))),
        Some((_, &"adv", _)) => return None,
        Some((die, mark, number)) => (die, Some(Pick::marked(mark, digits(number)?.min(MAX_DICE) as u16))),
        None => (die, None),
    };
    let (sides, least) = die.split_once("min").unwrap_or((die, "1"));
    let (sides, least) = (digits(sides)?, digits(least)?);
    Some(if count > MAX_DICE {
        Err(too_many_dice())
    } else if !(1..=MAX_SIDES).contains(&sides) {
        Err(format!("a die has from 1 to {MAX_SIDES} sides"))
    } else if !(1..=sides).contains(&least) {
        Err(format!("a d{sides} has no face {least}"))
    } else {
        let term = Term { count: count as u16, sides: sides as u16, least: least as u16, negative, pick: None };
        let term = pick.map_or(Ok(term), |pick| term.picking(pick));
        term.map(|term| Dice { terms: (count > 0).then_some(term).into_iter().collect(), flat: 0 })
    })
}

impl FromStr for Dice {
    type Err = String;

    fn from_str(original: &str) -> Result<Self, String> {
        let unreadable = || format!("{} is not a dice expression such as `2d6+3`", quoted(original));
        let text = plain(original);
        // A book prints the average and then the dice, as in `13 (2d8 + 4)`.
        let mut rest = match text.strip_suffix(')').and_then(|text| text.split_once('(')) {
            Some((average, dice)) if average.trim().is_empty() || digits(average).is_some() => dice,
            _ => &text,
        };
        let mut dice = Dice::default();
        loop {
            let term = rest.trim_start_matches(['+', '-', ' ']);
            let negative = rest[..rest.len() - term.len()].matches('-').count() % 2 == 1;
            let (term, after) = term.split_at(term.find(['+', '-']).unwrap_or(term.len()));
            dice.add(parse_term(term, negative).ok_or_else(unreadable)??)?;
            if after.is_empty() {
                return Ok(dice);
            }
            rest = after;
        }
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, term) in self.terms.iter().enumerate() {
            let sign = match (term.negative, index) {
                (true, _) => "-",
                (false, 0) => "",
                (false, _) => "+",
            };
            write!(f, "{sign}{}d{}", term.count, term.sides)?;
            if term.least > 1 {
                write!(f, "min{}", term.least)?;
            }
            term.pick.iter().try_for_each(|pick| pick.fmt(f))?;
        }
        match (self.terms.is_empty(), self.flat) {
            (true, flat) => write!(f, "{flat}"),
            (false, 0) => Ok(()),
            (false, flat) => write!(f, "{flat:+}"),
        }
    }
}

crate::text::serde_as_text!(Dice, "Dice, such as `2d6+3`.");
