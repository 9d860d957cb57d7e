//! The terms of an attack roll.

use enumset::{EnumSet, EnumSetType};

use super::{
    Scene, circumstances, effects, guard,
    odds::{self, Odds},
};
use crate::{
    combat::{
        plan::{ActionFacts, set_of},
        state::{Circumstance, Id, View},
    },
    rules::{Condition, Cover, DamageType, Feature, Gait, Tests},
    scenario::{Attack, RollFact},
};

/// All that distance does to an attack roll.
#[derive(Clone, Copy, Debug)]
pub struct Footing(EnumSet<Placing>);

#[derive(Debug, EnumSetType)]
enum Placing {
    Melee,
    /// Within 5 feet.
    PointBlank,
    /// A ranged attack is made from beyond normal range, or with an enemy next to the attacker.
    Hampered,
    /// It is made from beyond normal range.
    Far,
}

impl Footing {
    #[inline(always)]
    pub fn of(view: &View, action: &ActionFacts, gap: i32, is_harried: impl FnOnce() -> bool) -> Self {
        Self(if gap <= action.melee_within {
            set_of([(Placing::Melee, true), (Placing::PointBlank, gap <= 1)])
        } else if action.facts.contains(RollFact::Attack) {
            // Without positions, only a melee attack is within 5 feet.
            set_of([
                (Placing::PointBlank, gap <= 1 && view.state.on_grid),
                (Placing::Hampered, gap > action.normal_range || is_harried()),
                (Placing::Far, gap > action.normal_range),
            ])
        } else {
            EnumSet::empty()
        })
    }

    /// A number that no other footing has.
    #[inline(always)]
    pub fn bits(self) -> u64 {
        self.0.as_u64()
    }
}

/// One account of an attack. The dice resolve it, and tactics take its average.
#[derive(Debug)]
pub struct AttackTerms<'v> {
    pub odds: Odds<'v>,
    pub mark: Mark,
}

/// What a roll must reach, and what comes of it.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub ac: i32,
    /// The lowest face that is a critical hit.
    pub critical_on: u16,
    /// It misses whatever the roll.
    pub is_futile: bool,
    /// If it hits, it is a critical hit.
    pub is_deadly: bool,
    /// It is never a critical hit.
    pub is_blunted: bool,
}

impl Mark {
    #[inline(always)]
    pub fn is_hit_by(self, face: u16, total: i32) -> bool {
        (face >= self.critical_on || (total >= self.ac && face != 1)) && !self.is_futile
    }

    /// Whether a hit with this face is critical.
    #[inline(always)]
    pub fn is_critical(self, face: u16) -> bool {
        (face >= self.critical_on || self.is_deadly) && !self.is_blunted
    }
}

impl<'v> AttackTerms<'v> {
    /// An attack by the scene's user on its target.
    #[inline(always)]
    pub fn of(view: &'v View, attack: &Attack, scene: &Scene, footing: Footing) -> Self {
        let target = scene.target();
        let (mine, theirs) = (&view.status[scene.user], &view.status[target]);
        let mut odds = Odds::of(view, attack.tests, attack.bonus, scene)
            .with(view, theirs, Tests::ATTACKED, || scene.reversed(target));
        odds.advantage |= attack.advantage.as_ref().is_some_and(|when| guard::holds(view, when, scene));
        odds.disadvantage |= attack.disadvantage.as_ref().is_some_and(|when| guard::holds(view, when, scene));
        odds.disadvantage |= footing.0.contains(Placing::Hampered);
        let mut terms = Self::against(odds, theirs.ac + scene.cover.map_or(0, Cover::bonus));
        terms.mark.is_futile = scene.action.is_some_and(|id| effects::is_proof_against(view, target, id));
        if !(mine.conditions | theirs.conditions).is_empty()
            || !(theirs.features - Feature::Flying - Feature::Hover - Feature::SwapsInitiative).is_empty()
            || view.state.is_murky
        {
            terms.add_conditions(view, scene, footing.0.contains(Placing::PointBlank));
        }
        if mine.features.contains(Feature::Submerged) && scene.facts.contains(RollFact::Weapon) {
            terms.add_water(view, scene, footing);
        }
        terms
    }

    /// Water impedes a ranged weapon, and any melee weapon of a poor swimmer's that does not pierce.
    #[cold]
    fn add_water(&mut self, view: &View, scene: &Scene, footing: Footing) {
        let pierces = scene.action.is_some_and(|id| view.plan.facts(id).main_type == DamageType::Piercing);
        let swims = view.creature(scene.user).speeds[Gait::Swim] > 0;
        self.odds.disadvantage |= !(footing.0.contains(Placing::Melee) && (pierces || swims));
        self.mark.is_futile |= footing.0.contains(Placing::Far);
    }

    /// An attack on a web, a rope or the like.
    pub fn on_object(view: &'v View, who: Id, attack: &Attack, ac: i32) -> Self {
        Self::against(Odds::of(view, attack.tests, attack.bonus, &Scene::of(who)), ac)
    }

    #[inline(always)]
    fn against(odds: Odds<'v>, ac: i32) -> Self {
        let critical_on = 20 - u16::from(odds.wider_critical);
        Self { odds, mark: Mark { ac, critical_on, is_futile: false, is_deadly: false, is_blunted: false } }
    }

    /// What depends on who sees whom, who holds whom, and how near they are.
    #[inline(always)]
    fn add_conditions(&mut self, view: &View, scene: &Scene, is_point_blank: bool) {
        let (actor, target, odds) = (scene.user, scene.target(), &mut self.odds);
        let theirs = &view.status[target];
        let is_seen = circumstances::sees(view, target, actor);
        odds.advantage |= !is_seen;
        odds.disadvantage |= !circumstances::sees(view, actor, target) || (is_seen && is_dodging(view, target));
        odds.disadvantage |=
            view.has(actor, Condition::Grappled) && !circumstances::ask(view, scene, Circumstance::IsGrappledByOther);
        if theirs.has(Condition::Prone) {
            *(if is_point_blank { &mut odds.advantage } else { &mut odds.disadvantage }) = true;
        }
        odds.advantage &= !(theirs.features.contains(Feature::Elusive) && theirs.able);
        self.mark.is_futile |= theirs.features.contains(Feature::MagicProof) && scene.facts.contains(RollFact::Spell);
        self.mark.is_blunted = theirs.features.contains(Feature::CriticalProof);
        self.mark.is_deadly = theirs.features.contains(Feature::Helpless) && is_point_blank;
    }

    /// The chance of a hit, and the part of that which is critical.
    #[inline(always)]
    pub fn chances(&self) -> (f32, f32) {
        let (Mark { ac, critical_on, is_futile, is_deadly, is_blunted }, edge) = (self.mark, self.odds.edge());
        let critical = 0.05 * f32::from(21 - critical_on);
        let hit = edge.chance(odds::between(self.odds.chance_of_one_die(ac), critical, 0.95));
        match (is_futile, is_deadly) {
            (true, _) => (0.0, 0.0),
            _ if is_blunted => (hit, 0.0),
            (_, true) => (hit, hit),
            _ => (hit, edge.chance(critical)),
        }
    }
}

#[inline(always)]
pub fn is_dodging(view: &View, id: Id) -> bool {
    let status = &view.status[id];
    status.features.contains(Feature::Dodging) && status.able && status.speed > 0
}
