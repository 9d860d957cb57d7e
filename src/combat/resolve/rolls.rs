//! Rolling D20 Tests.

use super::{Fight, Work, durations, interrupts, triggers};
use crate::{
    combat::{
        plan::Hooks,
        state::{Event, Id, Test, View},
        terms::{
            Scene,
            odds::Odds,
            save::{self, SaveTerms},
        },
    },
    rules::{Edge, Skill, Tests},
    scenario::{Cue, Save, Trigger},
};

#[derive(Clone, Copy, Debug)]
pub struct Roll {
    /// The die that was kept.
    pub face: u16,
    /// The one that was not, with Advantage or Disadvantage.
    pub other: Option<u16>,
    pub edge: Edge,
    pub total: i32,
}

impl Roll {
    /// The same roll, had the die that was kept shown this.
    pub fn showing(self, face: u16) -> Self {
        Self { face, total: self.total + i32::from(face) - i32::from(self.face), ..self }
    }
}

/// The die that counts of two, and the other.
#[inline(always)]
fn keep(edge: Edge, first: u16, second: u16) -> (u16, Option<u16>) {
    let (low, high) = (first.min(second), first.max(second));
    if edge == Edge::Advantage { (high, Some(low)) } else { (low, Some(high)) }
}

#[inline(always)]
pub fn d20(work: &mut Work, who: Id, test: Test, odds: &Odds) -> Roll {
    let (first, edge) = (work.ledger.dice.die(20), odds.edge());
    let (face, other) = if edge == Edge::Normal { (first, None) } else { keep(edge, first, work.ledger.dice.die(20)) };
    let mut total = i32::from(face) + odds.bonus;
    odds.dice.each(|dice| total = total.saturating_add(work.roll(dice)));
    // Taking the action has already counted for an attack.
    work.ledger.made_progress |= !matches!(test, Test::Initiative | Test::Attack(_));
    work.note(Event::D20 { who, test, face, other, edge, total });
    Roll { face, other, edge, total }
}

/// Rolls one die of a roll again: the lower, if there are two.
pub fn reroll(work: &mut Work, who: Id, test: Test, old: Roll) -> Roll {
    let fresh = work.ledger.dice.die(20);
    let (face, other) = old.other.map_or((fresh, None), |other| keep(old.edge, fresh, other.max(old.face)));
    let roll = Roll { other, ..old.showing(face) };
    work.note(Event::D20 { who, test, face, other, edge: roll.edge, total: roll.total });
    roll
}

/// Makes a roll afresh with Advantage, which cancels any Disadvantage that it had.
pub fn reroll_with_advantage(work: &mut Work, who: Id, test: Test, old: Roll) -> Roll {
    let odds = Odds {
        advantage: true,
        disadvantage: old.edge == Edge::Disadvantage,
        bonus: old.total - i32::from(old.face),
        ..Odds::default()
    };
    d20(work, who, test, &odds)
}

/// Rolls against a DC, and returns whether that succeeded.
pub fn against(work: &mut Work, who: Id, test: Test, odds: &Odds, dc: i32) -> bool {
    let passed = d20(work, who, test, odds).total >= dc;
    work.note(Event::Judged { who, test, against: dc, result: passed.into() });
    passed
}

/// An ability check, with Disadvantage if it is `hampered`. Returns whether it succeeds.
pub fn check(fight: &mut Fight, who: Id, skill: Skill, dc: i32, hampered: bool) -> bool {
    check_total(fight, who, skill, dc, hampered) >= dc
}

/// The same, returning what it comes to.
pub fn check_total(fight: &mut Fight, who: Id, skill: Skill, dc: i32, hampered: bool) -> i32 {
    let (test, tests) = (Test::Check(skill), Tests::of_skill_check(skill));
    let first = d20(&mut fight.work, who, test, &Odds::of_check(&fight.view, who, skill, hampered));
    let passes = |roll: Roll| roll.total >= dc;
    let roll = interrupts::retry(fight, Trigger::FailedCheck, &Scene::of(who), (test, tests), first, &passes);
    fight.note(Event::Judged { who, test, against: dc, result: passes(roll).into() });
    if !passes(roll) {
        triggers::fire(fight, Trigger::FailedCheck, &Scene::of(who), 0);
    }
    roll.total
}

#[derive(Clone, Copy, Debug)]
pub struct Saved {
    pub passed: bool,
    /// How far a rolled failure fell short.
    pub short_by: i32,
}

/// A saving throw by the scene's user. `is_grave` says whether failing by so much is worth Legendary Resistance.
#[inline(always)]
pub fn save(
    fight: &mut Fight,
    scene: &Scene,
    test: Test,
    save: &Save,
    dc_shift: i16,
    is_grave: impl Fn(&View, i32) -> bool,
) -> Saved {
    let (who, mut saved) = (scene.user, roll_save(fight, scene, test, save, dc_shift));
    if saved.passed {
        return saved;
    }
    if let Some(pool) = save::legendary_resistance(fight, who).filter(|_| is_grave(fight, saved.short_by)) {
        fight.pools[who][pool].left -= 1;
        fight.note(Event::LegendaryResistance { who, left: fight.pools[who][pool].left });
        saved.passed = true;
    } else {
        triggers::fire(fight, Trigger::FailedSave, &Scene { short_by: saved.short_by, ..*scene }, 0);
    }
    saved
}

#[inline(never)]
fn roll_save(fight: &mut Fight, scene: &Scene, test: Test, save: &Save, dc_shift: i16) -> Saved {
    let (who, terms) = (scene.user, SaveTerms::of(&fight.view, save, dc_shift, scene));
    let (dc, rolled) = (terms.dc, terms.certain.map_or_else(|| Ok(d20(&mut fight.work, who, test, &terms.odds)), Err));
    drop(terms);
    let saved = match rolled {
        Err(passed) => Saved { passed, short_by: 0 },
        Ok(mut roll) => {
            if fight.status[who].hooks.meets(Hooks::trigger(Trigger::FailedSave) | Hooks::cue(Cue::Save)) {
                let scene = Scene { short_by: dc - roll.total, ..*scene };
                roll = interrupts::retry(fight, Trigger::FailedSave, &scene, (test, save.tests), roll, &|roll| {
                    roll.total >= dc
                });
                durations::cue(fight, who, Cue::Save, Some(&scene));
            }
            if roll.total < dc && fight.state.hooks.meets(Hooks::trigger(Trigger::AllyFailedSave)) {
                let scene = Scene { short_by: dc - roll.total, ..*scene };
                roll = interrupts::retry_with_help(fight, &scene, (test, save.tests), roll, &|roll| roll.total >= dc);
            }
            Saved { passed: roll.total >= dc, short_by: dc - roll.total }
        }
    };
    fight.note(Event::Judged { who, test, against: dc, result: saved.passed.into() });
    saved
}

/// A save that nobody forces. Returns whether it succeeded.
pub fn plain_save(fight: &mut Fight, who: Id, test: Test, plain: Save) -> bool {
    save(fight, &Scene::of(who), test, &plain, 0, |_, _| false).passed
}
