//! D20 Tests: what bears on a roll, and saving throws and checks.

use smallvec::SmallVec;

use super::{
    Event, Fight, Id, Test, TestResult,
    guard::Scene,
    ranks::{List, SHORTLIST},
};
use crate::{
    dice::Dice,
    rules::{Ability, Condition, Edge, Feature, Skill, Tests, level_modifier},
    scenario::{ActionId, Cue, Guard, Payload, Save, Trait, Trigger},
};

/// What bears on one roll. Tactics read it to estimate the roll, so they never disagree with the dice.
#[derive(Clone, Debug, Default)]
pub(super) struct Odds<'a> {
    pub advantage: bool,
    pub disadvantage: bool,
    /// From levels of Exhaustion and Intoxicated.
    pub modifier: i32,
    /// How many faces below 20 something with a guard makes critical.
    pub wider_critical: u8,
    pub bonuses: SmallVec<[&'a Dice; 2]>,
}

impl Odds<'_> {
    #[inline(always)]
    pub fn edge(&self) -> Edge {
        Edge::of(self.advantage, self.disadvantage)
    }

    /// The chance that one die, with `bonus` and the average of these odds, reaches `target`.
    #[inline(always)]
    pub fn single_chance(&self, bonus: i32, target: i32) -> f32 {
        let extra: f32 =
            if self.bonuses.is_empty() { 0.0 } else { self.bonuses.iter().map(|dice| dice.mean() as f32).sum() };
        (((21 + bonus + self.modifier - target) as f32 + extra) / 20.0).clamp(0.0, 1.0)
    }
}

type Heard<'a> = SmallVec<[&'a Trait; 4]>;

#[derive(Clone, Copy, Debug)]
pub(super) struct Roll {
    /// The die that was kept.
    pub face: u16,
    /// The one that was not, with Advantage or Disadvantage.
    pub other: Option<u16>,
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

#[derive(Clone, Copy, Debug)]
pub(super) struct Saved {
    pub passed: bool,
    /// How far a rolled failure fell short.
    pub short_by: i32,
}

impl From<bool> for TestResult {
    fn from(passed: bool) -> Self {
        if passed { Self::Success } else { Self::Failure }
    }
}

impl<'a> Fight<'a> {
    /// What bears on a creature's own roll.
    #[inline(always)]
    pub(super) fn odds(&self, who: Id, tests: Tests, scene: &Scene) -> Odds<'a> {
        let mut odds = Odds::default();
        self.add_odds(&mut odds, who, tests, scene);
        if !self.status[who]
            .conditions
            .is_disjoint(Condition::Exhaustion | Condition::Intoxicated | Condition::Frightened)
        {
            self.add_state_of_mind(&mut odds, who, tests);
        }
        odds
    }

    #[inline(never)]
    fn add_state_of_mind(&self, odds: &mut Odds, who: Id, tests: Tests) {
        odds.modifier = level_modifier(self.exhaustion[who].0, self.intoxicated[who].level, tests);
        odds.disadvantage |= self.has(who, Condition::Frightened)
            && tests.meets(Tests::ATTACKS | Tests::CHECKS)
            && self.sees_its_fear(who);
    }

    /// Adds what a creature's traits, its effects and its allies' auras do to these tests.
    #[inline(always)]
    pub(super) fn add_odds(&self, odds: &mut Odds<'a>, who: Id, tests: Tests, scene: &Scene) {
        let status = &self.status[who];
        odds.advantage |= status.advantage.meets(tests);
        odds.disadvantage |= status.disadvantage.meets(tests);
        if status.situational.meets(tests) {
            self.add_situational_odds(odds, who, tests, scene);
        }
    }

    #[inline(never)]
    fn add_situational_odds(&self, odds: &mut Odds<'a>, who: Id, tests: Tests, scene: &Scene) {
        self.circumstances(who, scene, tests, |Trait { modifiers, .. }| {
            odds.advantage |= modifiers.advantage.meets(tests);
            if tests.meets(Tests::ATTACKS) {
                odds.wider_critical = odds.wider_critical.max(modifiers.wider_critical);
            }
            odds.disadvantage |= modifiers.disadvantage.meets(tests);
            for (_, dice) in modifiers.bonuses.iter().filter(|(kinds, _)| kinds.meets(tests)) {
                odds.bonuses.push(dice);
            }
        });
    }

    /// Visits the modifiers that bear on these rolls of a creature and whose guards hold, each name once.
    #[inline(always)]
    pub(super) fn circumstances(&self, who: Id, scene: &Scene, rolls: Tests, mut visit: impl FnMut(&'a Trait)) {
        let mut heard = Heard::new();
        let baseline = |id: Id| &self.plan.baselines[self.identity[id].member.index()];
        if baseline(who).own.meets(rolls) || self.status[who].is_swayed {
            self.hear(who, who, scene, rolls, &mut heard);
        }
        if baseline(who).auras.meets(rolls) && self.filing[who].present {
            let all = &self.own_ranks(who).lists[List::Inspiring][..];
            let nearby = (all.len() > SHORTLIST).then(|| self.listed_near(who, List::Inspiring));
            for &ally in nearby.as_deref().unwrap_or(all) {
                if ally != who && self.is_within(who, ally, self.plan.widest_aura) && self.allied(who, ally) {
                    self.hear(ally, who, scene, rolls, &mut heard);
                }
            }
        }
        heard.iter().for_each(|each| visit(each));
    }

    /// Adds those of a holder's traits that bear on these rolls of `who`.
    #[inline(never)]
    fn hear(&self, holder: Id, who: Id, scene: &Scene, rolls: Tests, heard: &mut Heard<'a>) {
        let (mut traits, mut source) = (&self.creature(holder).traits[..], None);
        let mut effects = self.effects[holder].iter();
        loop {
            for each in traits.iter().map(|&id| &self.encounter[id]).filter(|each| each.rolls.meets(rolls)) {
                let reaches = each
                    .aura
                    .map_or(holder == who, |radius| self.is_within(holder, who, radius) && self.is_able(holder));
                // Of two of one name, the stronger counts.
                let strength = |it: &Trait| it.modifiers.bonuses.iter().map(|(_, dice)| dice.mean().abs()).sum::<f64>();
                let rival = heard.iter().position(|other| other.name == each.name);
                if reaches
                    && rival.is_none_or(|rival| strength(each) > strength(heard[rival]))
                    && self.allows(&each.when, &Scene { source, ..*scene })
                {
                    match rival {
                        Some(rival) => heard[rival] = each,
                        None => heard.push(each),
                    }
                }
            }
            let Some(effect) = effects.next() else { return };
            (traits, source) = (&self.encounter[effect.infliction].traits, effect.source);
        }
    }

    /// A roll that is aimed at nobody, with Disadvantage if it is `hampered`.
    #[inline(always)]
    pub(super) fn roll_test(&mut self, who: Id, test: Test, tests: Tests, bonus: i32, hampered: bool) -> Roll {
        let status = &self.status[who];
        if hampered || status.rolls_changed().meets(tests) || !status.conditions.is_empty() {
            std::hint::cold_path();
            return self.roll_with_odds(who, test, tests, bonus, hampered);
        }
        self.throw_d20(who, test, bonus, Edge::Normal, &[])
    }

    #[inline(never)]
    fn roll_with_odds(&mut self, who: Id, test: Test, tests: Tests, bonus: i32, hampered: bool) -> Roll {
        let mut odds = self.odds(who, tests, &self.scene(who));
        odds.disadvantage |= hampered;
        self.roll_d20(who, test, bonus, &odds)
    }

    #[inline(always)]
    pub(super) fn roll_d20(&mut self, who: Id, test: Test, bonus: i32, odds: &Odds) -> Roll {
        self.throw_d20(who, test, bonus + odds.modifier, odds.edge(), &odds.bonuses)
    }

    #[inline(always)]
    fn throw_d20(&mut self, who: Id, test: Test, bonus: i32, edge: Edge, extras: &[&Dice]) -> Roll {
        let first = self.state.dice.die(20);
        let (face, other) =
            if edge == Edge::Normal { (first, None) } else { keep(edge, first, self.state.dice.die(20)) };
        let mut total = i32::from(face) + bonus;
        for dice in extras {
            total = total.saturating_add(self.roll(dice));
        }
        // Taking an action has already stirred things for an attack.
        self.state.stirred |= !matches!(test, Test::Initiative | Test::Attack(_));
        self.note(Event::D20 { who, test, face, other, edge, total });
        Roll { face, other, total }
    }

    /// Rolls one die of a roll again: the lower, if there are two.
    pub(super) fn reroll(&mut self, who: Id, test: Test, edge: Edge, old: Roll) -> Roll {
        let fresh = self.state.dice.die(20);
        let (face, other) = old.other.map_or((fresh, None), |other| keep(edge, fresh, other.max(old.face)));
        let roll = Roll { other, ..old.showing(face) };
        self.note(Event::D20 { who, test, face, other, edge, total: roll.total });
        roll
    }

    #[inline(always)]
    pub(super) fn judged(&mut self, who: Id, test: Test, against: i32, result: TestResult) {
        self.note(Event::Judged { who, test, against, result });
    }

    /// What is added to each DC of an action. The later parts of a spell keep what it had when it was cast.
    pub(super) fn dc_shift(&self, who: Id, id: ActionId) -> i16 {
        let action = &self.encounter[id];
        let exhaustion = if self.encounter.rules.exhaustion_lowers_dc { self.exhaustion[who].0 } else { 0 };
        match action.casting.map(|_| self.granting_effect(who, id)) {
            None => 0,
            Some(Some(effect)) if self.encounter[effect.infliction].spell.is_some() => effect.dc_shift,
            Some(_) => self.status[who].dc - i16::from(exhaustion),
        }
    }

    /// A payload's save, with the edge that its guards give it.
    pub(super) fn save_of(&self, payload: &Payload, save: &Save, scene: &Scene) -> Save {
        let holds = |guard: &Option<Guard>| guard.as_ref().is_some_and(|guard| self.holds(guard, scene));
        Save { advantage: holds(&payload.save_advantage), disadvantage: holds(&payload.save_disadvantage), ..*save }
    }

    /// The result of a save that needs no roll, or else what bears on the roll.
    #[inline(always)]
    pub(super) fn save_odds(&self, save: &Save, scene: &Scene) -> Result<Odds<'a>, bool> {
        let who = scene.user;
        let features = self.status[who].features;
        if features.contains(Feature::MagicProof) && save.tests.meets(Tests::MAGIC_SAVE) {
            return Err(true);
        }
        let of_the_body = matches!(save.ability, Ability::Str | Ability::Dex);
        if self.identity[who].object || (of_the_body && features.contains(Feature::FailsBodySaves)) {
            return Err(false);
        }
        let mut odds = self.odds(who, save.tests, scene);
        odds.advantage |= save.advantage || (save.ability == Ability::Dex && self.is_dodging(who));
        odds.disadvantage |= save.disadvantage;
        Ok(odds)
    }

    #[inline(always)]
    pub(super) fn is_dodging(&self, id: Id) -> bool {
        self.has_feature(id, Feature::Dodging) && self.is_able(id) && self.status[id].speed > 0
    }

    /// A saving throw by the scene's user. A `grave` one is worth Legendary Resistance.
    pub(super) fn save(&mut self, scene: Scene, test: Test, save: &Save, dc_shift: i16, grave: bool) -> Saved {
        let (who, dc) = (scene.user, save.dc + i32::from(dc_shift));
        let mut saved = match self.save_odds(save, &scene) {
            Err(passed) => Saved { passed, short_by: 0 },
            Ok(odds) => {
                let bonus = self.creature(who).saves[save.ability];
                let mut roll = self.roll_d20(who, test, bonus, &odds);
                if roll.total < dc && self.status[who].triggers.contains(Trigger::FailedSave) {
                    roll = self.retry(
                        Trigger::FailedSave,
                        Scene { short_by: dc - roll.total, ..scene },
                        (test, odds.edge()),
                        roll,
                        dc,
                    );
                }
                self.cue(who, Cue::Save, Some(&scene));
                Saved { passed: roll.total >= dc, short_by: dc - roll.total }
            }
        };
        self.judged(who, test, dc, saved.passed.into());
        if let Some(pool) = self
            .creature(who)
            .legendary_resistance
            .filter(|&pool| grave && !saved.passed && self.pools[who][pool].left > 0)
        {
            self.pools[who][pool].left -= 1;
            self.note(Event::LegendaryResistance { who, left: self.pools[who][pool].left });
            saved.passed = true;
        }
        if !saved.passed {
            self.fire(who, Trigger::FailedSave, Scene { short_by: saved.short_by, ..scene }, 0);
        }
        saved
    }

    pub(super) fn plain_save(&mut self, who: Id, test: Test, ability: Ability, tests: Tests, dc: i32) -> bool {
        self.save(self.scene(who), test, &Save { ability, dc, tests, advantage: false, disadvantage: false }, 0, false)
            .passed
    }

    /// Makes a creature save, and returns whether it succeeded.
    pub fn saving_throw(&mut self, who: Id, ability: Ability, dc: i32) -> bool {
        self.plain_save(who, Test::Save(ability), ability, Tests::save(ability), dc)
    }

    pub(super) fn check_odds(&self, who: Id, skill: Skill) -> Odds<'a> {
        self.odds(who, Tests::check(skill.ability()), &self.scene(who))
    }

    /// Makes an ability check, with Disadvantage if it is `hampered`, and returns whether it succeeded.
    pub fn check(&mut self, who: Id, skill: Skill, dc: i32, hampered: bool) -> bool {
        let (tests, bonus) = (Tests::check(skill.ability()), self.creature(who).skills[skill]);
        let passed = self.roll_test(who, Test::Check(skill), tests, bonus, hampered).total >= dc;
        self.judged(who, Test::Check(skill), dc, passed.into());
        passed
    }
}
