//! What bears on a D20 Test.

use smallvec::SmallVec;

use super::{Scene, circumstances, guard};
use crate::{
    combat::{
        plan::{Hooks, List, Status},
        state::{Circumstance, Id, View, nearby},
    },
    dice::Dice,
    rules::{Condition, Edge, Modifiers, Skill, Tests},
    scenario::{Guard, Trait},
};

#[derive(Clone, Debug, Default)]
pub struct Odds<'v> {
    pub advantage: bool,
    pub disadvantage: bool,
    /// How many faces below 20 are critical hits too.
    pub wider_critical: u8,
    /// All that is added without a roll.
    pub bonus: i32,
    pub dice: BonusDice<'v>,
}

/// The dice that are added to a roll. More than one expression is rare, and kept apart so that the rest stays small.
#[derive(Clone, Debug, Default)]
pub struct BonusDice<'v>(Option<&'v Dice>, Box<[&'v Dice]>);

impl<'v> BonusDice<'v> {
    fn push(&mut self, dice: &'v Dice) {
        match self.0 {
            None => self.0 = Some(dice),
            Some(_) => self.1 = self.1.iter().copied().chain([dice]).collect(),
        }
    }

    #[inline(always)]
    pub fn each(&self, mut visit: impl FnMut(&'v Dice)) {
        if let Some(first) = self.0 {
            visit(first);
            self.1.iter().for_each(|&dice| visit(dice));
        }
    }
}

impl<'v> Odds<'v> {
    /// What bears on a roll by the scene's user.
    #[inline(always)]
    pub fn of(view: &'v View, tests: Tests, bonus: i32, scene: &Scene) -> Self {
        let status = &view.status[scene.user];
        let odds =
            Self { bonus, wider_critical: status.wider_critical, ..Self::default() }
                .with(view, status, tests, || *scene);
        let is_clear_headed =
            status.conditions.is_disjoint(Condition::Exhaustion | Condition::Intoxicated | Condition::Frightened);
        if is_clear_headed { odds } else { odds.with_state_of_mind(view, scene.user, tests) }
    }

    /// An ability check, with Disadvantage if it is `hampered`.
    pub fn of_check(view: &'v View, who: Id, skill: Skill, hampered: bool) -> Self {
        let mut odds = Self::of(view, Tests::of_skill_check(skill), view.creature(who).skills[skill], &Scene::of(who));
        odds.disadvantage |= hampered;
        odds
    }

    /// Adds what the traits, effects and allies of the scene's user do to these tests.
    #[inline(always)]
    pub fn with(mut self, view: &'v View, status: &Status, tests: Tests, scene: impl FnOnce() -> Scene) -> Self {
        self.advantage |= status.advantage.meets(tests);
        self.disadvantage |= status.disadvantage.meets(tests);
        if is_judged(view, status, tests) { self.with_judged(view, tests, &scene()) } else { self }
    }

    /// The rarer cases take the odds by value, so that the common one can keep them in registers.
    #[inline(never)]
    fn with_judged(mut self, view: &'v View, tests: Tests, scene: &Scene) -> Self {
        each_modifier(view, scene, tests, &mut |modifiers, _| {
            self.advantage |= modifiers.advantage.meets(tests);
            self.disadvantage |= modifiers.disadvantage.meets(tests);
            if tests.meets(Tests::ATTACKS) {
                self.wider_critical = self.wider_critical.max(modifiers.wider_critical);
            }
            for (_, dice) in modifiers.bonuses.iter().filter(|(kinds, _)| kinds.meets(tests)) {
                if dice.terms.is_empty() {
                    self.bonus = self.bonus.saturating_add(dice.flat)
                } else {
                    self.dice.push(dice)
                }
            }
        });
        self
    }

    #[inline(always)]
    fn with_state_of_mind(mut self, view: &View, who: Id, tests: Tests) -> Self {
        self.bonus += view.encounter.rules.level_modifier(view.exhaustion[who].0, view.intoxicated[who].level, tests);
        self.disadvantage |= view.has(who, Condition::Frightened)
            && tests.meets(Tests::ATTACKS | Tests::CHECKS)
            && circumstances::ask(view, &Scene::of(who), Circumstance::SeesItsFear);
        self
    }

    #[inline(always)]
    pub fn edge(&self) -> Edge {
        Edge::of(self.advantage, self.disadvantage)
    }

    /// The chance that one die reaches `target`, with any other dice at their average.
    #[inline(always)]
    pub fn chance_of_one_die(&self, target: i32) -> f32 {
        let mut faces = (21 + self.bonus - target) as f32;
        self.dice.each(|dice| faces += dice.mean() as f32);
        between(faces * 0.05, 0.0, 1.0)
    }

    #[inline(always)]
    pub fn chance(&self, target: i32) -> f32 {
        self.edge().chance(self.chance_of_one_die(target))
    }
}

/// `min`, `max` and `clamp`, without their care for numbers that cannot come up here.
#[inline(always)]
pub fn least(one: f32, other: f32) -> f32 {
    if one < other { one } else { other }
}

#[inline(always)]
pub fn most(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}

#[inline(always)]
pub fn between(number: f32, low: f32, high: f32) -> f32 {
    least(most(number, low), high)
}

/// Whether anything that is judged at the roll could bear on these rolls of a creature.
#[inline(always)]
pub fn is_judged(view: &View, status: &Status, rolls: Tests) -> bool {
    (status.judged | view.state.aura_rolls).meets(rolls)
}

type Heard<'v> = SmallVec<[&'v Trait; 4]>;

/// Visits the modifiers that bear on these rolls of the scene's user and whose guards hold, each name once.
#[inline(always)]
pub fn each_modifier<'v>(
    view: &'v View,
    scene: &Scene,
    rolls: Tests,
    visit: &mut impl FnMut(&'v Modifiers, &'v Option<Guard>),
) {
    let (who, status, mut heard) = (scene.user, &view.status[scene.user], Heard::new());
    if status.judged.meets(rolls) {
        hear(view, who, scene, rolls, &mut heard);
        if status.hooks.meets(Hooks::CUSTOM) {
            view.custom[who].0.iter().for_each(|(_, modifiers)| visit(modifiers, &None));
        }
    }
    each_aura_near(view, who, rolls, |ally, _| hear(view, ally, scene, rolls, &mut heard));
    heard.iter().for_each(|each| visit(&each.modifiers, &each.when));
}

/// Whether anyone on a creature's side has had an aura that bears on these rolls.
#[inline(always)]
pub fn is_among_auras(view: &View, who: Id, rolls: Tests) -> bool {
    view.state.aura_rolls.meets(rolls) && view.presence[who].present && view.side_index(who).aura_rolls.meets(rolls)
}

/// Visits the allies whose auras could bear on these rolls of a creature, with the gap to each.
#[inline(always)]
pub fn each_aura_near(view: &View, who: Id, rolls: Tests, mut visit: impl FnMut(Id, i32)) {
    if !is_among_auras(view, who, rolls) {
        return;
    }
    let (all, nearest) = (&view.side_index(who).lists[List::Inspiring], &mut None);
    let some: &[Id] = if all.len() <= nearby::SHORTLIST {
        all
    } else {
        nearest.insert(nearby::listed_near(view, who, List::Inspiring))
    };
    for &ally in some {
        if ally != who
            && view.status[ally].aura_rolls.meets(rolls)
            && let gap = view.gap(who, ally)
            && gap <= view.plan.widest_aura
            && view.allied(who, ally)
        {
            visit(ally, gap);
        }
    }
}

/// Whether an ally's aura keeps a condition that a creature has already from having any effect on it.
pub fn is_suspended(view: &View, who: Id, condition: Condition) -> bool {
    let mut is_suspended = false;
    each_aura_near(view, who, Tests::IMMUNITY, |ally, gap| {
        let gained = view.effects[ally].iter().flat_map(|effect| &view.encounter[effect.infliction].traits);
        let mut traits = view.stat_block(ally).judged_traits.iter().chain(gained).map(|&id| &view.encounter[id]);
        is_suspended |= view.is_able(ally)
            && traits
                .any(|each| each.aura >= Some(gap) && each.when.is_none() && each.modifiers.immune.contains(condition));
    });
    is_suspended
}

/// Adds those of a holder's traits that bear on these rolls of the scene's user.
#[inline(never)]
fn hear<'v>(view: &'v View, holder: Id, scene: &Scene, rolls: Tests, heard: &mut Heard<'v>) {
    for each in view.stat_block(holder).judged_traits.iter().map(|&id| &view.encounter[id]) {
        if each.rolls.meets(rolls) {
            consider(view, each, holder, &Scene { source: None, ..*scene }, heard);
        }
    }
    for condition in view.status[holder].conditions & view.plan.judged_conditions {
        if view.plan.conditions[condition].status.judged.meets(rolls) {
            consider(view, view.encounter.condition(condition), holder, &Scene { source: None, ..*scene }, heard);
        }
    }
    for effect in view.effects[holder].iter() {
        if view.plan.sum_of_effect(effect.infliction).status.judged.meets(rolls) {
            for each in view.encounter[effect.infliction].traits.iter().map(|&id| &view.encounter[id]) {
                if each.rolls.meets(rolls) {
                    consider(view, each, holder, &Scene { source: effect.source, ..*scene }, heard);
                }
            }
        }
    }
}

/// Of two traits of one name, the stronger counts.
#[inline(always)]
fn consider<'v>(view: &View, each: &'v Trait, holder: Id, scene: &Scene, heard: &mut Heard<'v>) {
    let reaches = each
        .aura
        .map_or(holder == scene.user, |radius| view.is_within(holder, scene.user, radius) && view.is_able(holder));
    if reaches && guard::allows(view, &each.when, scene) {
        let strength = |it: &Trait| it.modifiers.bonuses.iter().map(|(_, dice)| dice.mean().abs()).sum::<f64>();
        match heard.iter_mut().find(|other| other.name == each.name) {
            Some(rival) if strength(each) > strength(rival) => *rival = each,
            Some(_) => {}
            None => heard.push(each),
        }
    }
}
