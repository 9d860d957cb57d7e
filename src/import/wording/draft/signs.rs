//! What some unread words look as if they do. `gaps.rs` decides what follows from that.

use std::ops::Range;

use enumset::{EnumSet, EnumSetType};

use super::scenery::Terms;
use crate::import::wording::{grammar::Chart, lexicon::Class, tokens};

/// The rule of this name in `unread.toml` is found among the words.
#[derive(EnumSetType, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Sign {
    SomeoneElse,
    NamesUser,
    NamesASave,
    NamesAnEffect,
    LimitsUse,
    SparesSomeone,
    SparesFromAll,
    SparesOnlyAnEffect,
    AllowsASave,
    EndsAnEffect,
    GivesADuration,
    CallsForARoll,
    RepeatsASave,
    BringsInAnother,
    CapsHolds,
    TiesALimb,
}

/// Unread words.
#[derive(Default)]
pub struct Gap {
    pub bytes: Range<usize>,
    signs: EnumSet<Sign>,
    /// They were passed over on the way to a clause, whose subject may be among them.
    pub scenery: Option<Terms>,
    /// They may say when or to whom something happens.
    pub governs: bool,
    pub is_about_target: bool,
    pub is_bracketed: bool,
    pub is_condition: bool,
    /// Their sentence opens with "if" or "when".
    pub follows_if: bool,
}

impl Gap {
    pub fn new(chart: &mut Chart, places: Range<usize>) -> Self {
        let tokens = &chart.tokens[places.clone()];
        let is_found = |sign: &Sign| chart.finds(sign.into(), places.clone());
        let mut signs: EnumSet<Sign> = EnumSet::<Sign>::all().iter().filter(is_found).collect();
        if chart.fits("kills-user", 0) {
            signs |= Sign::LimitsUse;
        }
        Self {
            bytes: tokens::span(tokens),
            signs,
            scenery: None,
            governs: governs(chart, places.clone()),
            is_about_target: chart.fits("named-target", places.start),
            is_bracketed: tokens[0].word == "[" && tokens[tokens.len() - 1].word == "]",
            is_condition: chart.fits("conditional", places.start),
            follows_if: chart.fits("when", 0),
        }
    }

    /// A sentence that set the scene, and said more besides. Its other signs are those of the clauses that were read.
    pub fn scenery(chart: &mut Chart, terms: Terms) -> Self {
        let Self { bytes, signs, .. } = Self::new(chart, 0..chart.tokens.len());
        let signs = signs & (Sign::SomeoneElse | Sign::LimitsUse | Sign::SparesSomeone);
        Self { bytes, signs, scenery: Some(terms), ..Self::default() }
    }

    pub fn has(&self, sign: Sign) -> bool {
        self.signs.contains(sign)
    }
}

fn governs(chart: &mut Chart, places: Range<usize>) -> bool {
    let mut place = places.start;
    while place < places.end {
        match chart.at("governs-nothing", place).first() {
            Some((end, _)) => place = *end,
            None if chart.tokens[place].is(Class::Governs) || chart.fits("precondition", place) => return true,
            None => place += 1,
        }
    }
    false
}
