//! The average of one hit, added up from its parts.

use enumset::EnumSet;
use smallvec::SmallVec;

use super::{Chance, Expected, Likelihood, Possibility, Strike, Upshot};
use crate::{
    combat::{
        state::{Lessening, View},
        terms::{
            Scene, guard,
            payload::{self, Landing, Parts},
            triggers,
        },
    },
    dice::Average,
    rules::{DamageType, Defenses, Rules},
    scenario::{Action, Payload, PayloadId, Rider, RollFact, Trigger},
};

/// Dice of one type that something may change on their way in.
#[derive(Clone, Copy)]
struct Watched {
    kind: DamageType,
    dice: Average,
    /// What a critical hit adds.
    again: Average,
}

/// One hit, as its parts are heard.
pub struct HitAverage<'t, 'a> {
    view: &'t View<'a>,
    strike: &'t Strike<'a>,
    scene: &'t Scene,
    likelihood: Likelihood,
    outcomes: &'t mut Vec<Possibility>,
    defenses: &'t Defenses,
    /// The types that need a closer look. The rest are simply added up.
    watched_types: EnumSet<DamageType>,
    watched: SmallVec<[Watched; 2]>,
    types: EnumSet<DamageType>,
    mean: f32,
    again: f32,
    variance: f32,
    /// Each with the share of the time that it follows.
    apart: SmallVec<[(&'a Rider, f32); 2]>,
}

impl<'t, 'a> HitAverage<'t, 'a> {
    pub(super) fn new(
        view: &'t View<'a>,
        strike: &'t Strike<'a>,
        scene: &'t Scene,
        likelihood: Likelihood,
        outcomes: &'t mut Vec<Possibility>,
    ) -> Self {
        let defenses = &view.modifiers[scene.target()].0;
        let watched_types = defenses.types() | DamageType::Bleed | DamageType::True;
        let (watched, apart, types) = (SmallVec::new(), SmallVec::new(), EnumSet::empty());
        Self {
            view,
            strike,
            scene,
            likelihood,
            outcomes,
            defenses,
            watched_types,
            watched,
            types,
            mean: 0.0,
            again: 0.0,
            variance: 0.0,
            apart,
        }
    }

    fn add(&mut self, kind: DamageType, dice: Average, doubles: bool) {
        // Dice such as `1d4-3` come to more than their mean, since a total is never below 0.
        if self.watched_types.contains(kind) || (dice.mean < dice.of_dice && !self.types.contains(kind)) {
            return self.watch(kind, dice, doubles);
        }
        self.types |= kind;
        self.mean += dice.mean;
        self.variance += dice.variance;
        self.again += if doubles { dice.of_dice } else { 0.0 };
    }

    fn watch(&mut self, kind: DamageType, dice: Average, doubles: bool) {
        let again = if doubles { dice.again() } else { Average::default() };
        self.watched_types |= kind;
        match self.watched.iter_mut().find(|each| each.kind == kind) {
            Some(sum) => {
                sum.dice += dice;
                sum.again += again;
            }
            None => self.watched.push(Watched { kind, dice, again }),
        }
    }

    fn tell(&mut self, probability: f32, upshot: Upshot) {
        let on_user = self.scene.target() == self.strike.user;
        self.outcomes.push(Possibility { chance: Chance { probability, on_user, is_resisted: false }, upshot });
    }

    /// The scene with the damage so far, as a guard would see it.
    fn scene_so_far(&self) -> Scene {
        let (types, mean) = self
            .watched
            .iter()
            .fold((self.types, self.mean), |(types, mean), each| (types | each.kind, mean + each.dice.mean));
        Scene { damage_types: types, damage: (mean + 0.5) as i32, ..*self.scene }
    }

    pub fn add_bonuses(&mut self, is_attack: bool) {
        let (view, scene) = (self.view, self.scene_so_far());
        payload::each_damage_bonus(view, &scene, self.strike.facts.main_type, is_attack, |kind, dice, doubles| {
            self.add(kind, Average::of(dice), doubles)
        });
    }

    pub fn add_triggers(&mut self) {
        let (view, scene) = (self.view, self.scene_so_far());
        let is_certain =
            |id, action: &Action| !action.is_limited() && action.chance.is_none() && view.plan.facts(id).joins_the_hit;
        triggers::each_waiting(view, Trigger::Hit, &scene, is_certain, |_, action, source| {
            if let Some(id) = action.payload {
                let is_extra = guard::needs_the_critical(view, &action.when, &Scene { source, ..scene });
                payload::unfold(view, &scene, (id, &view.encounter[id]), Landing { is_extra, ..Landing::FULL }, self);
            }
        });
    }

    /// Tells of the damage, and returns it.
    fn report(&mut self, chance: f32, is_critical: bool, lessening: Option<Lessening>) -> Expected {
        let mut taken = if is_critical { self.mean + self.again } else { self.mean };
        // The plain types are all lessened alike. Halving a roll loses a half, half of the time.
        if let Some((_, halves)) = lessening.and_then(|lessening| lessening.halves_left(DamageType::Force)) {
            taken = halves as f32 * if self.variance > 0.0 { 0.5 * taken - 0.25 } else { (taken as i32 / 2) as f32 };
        }
        let mut damage =
            Expected { taken: if taken > 0.0 { taken } else { 0.0 }, types: self.types, ..Expected::default() };
        if !self.watched.is_empty() {
            let (magical, rules) = (self.scene.facts.contains(RollFact::Magical), &self.view.encounter.rules);
            self.watched
                .iter()
                .for_each(|each| each.add_to(&mut damage, self.defenses, is_critical, lessening, magical, rules));
        }
        if chance > 0.0 && damage.taken + damage.healed > 0.0 {
            self.tell(chance, Upshot::Damage(damage));
        }
        damage
    }

    /// Tells of the damage, then of the riders that come after it.
    pub fn close(&mut self, plain: f32, critical: f32, lessening: Option<Lessening>) {
        let Expected { taken, types, .. } = self.report(plain, false, lessening);
        if critical > 0.0 {
            self.report(critical, true, lessening);
        }
        for &(rider, share) in &self.apart {
            let damage_types = if taken > 0.0 { types } else { EnumSet::empty() };
            let scene = Scene { damage_types, damage: (taken + 0.5) as i32, ..*self.scene };
            self.strike.rider(self.view, &scene, rider, share * (plain + critical), self.outcomes);
        }
    }
}

impl Watched {
    fn add_to(
        mut self,
        sum: &mut Expected,
        defenses: &Defenses,
        is_critical: bool,
        lessening: Option<Lessening>,
        magical: bool,
        rules: &Rules,
    ) {
        if is_critical {
            self.dice += self.again;
        }
        let halves = lessening.and_then(|lessening| lessening.halves_left(self.kind)).map_or(2, |(_, halves)| halves);
        let lessened = |amount: i32| amount.max(0).saturating_mul(halves) / 2;
        if defenses.heals_from.contains(self.kind) {
            sum.healed += self.dice.after(lessened);
        }
        let taken = self.dice.after(|amount| defenses.apply(self.kind, lessened(amount), magical, rules, |_, _| {}));
        sum.taken += taken;
        sum.bleed += if self.kind == DamageType::Bleed { taken } else { 0.0 };
        sum.types.extend((taken > 0.0).then_some(self.kind));
    }
}

impl<'a> Parts<'a> for HitAverage<'_, 'a> {
    fn damage(&mut self, _: PayloadId, payload: &'a Payload, is_extra: bool) {
        for &(kind, dice) in &payload.mean_damage {
            let kind = kind.unwrap_or(self.strike.facts.main_type);
            self.add(kind, dice, payload::can_double(kind, is_extra));
        }
    }

    fn results(&mut self, payload: PayloadId, _: &'a Payload) {
        self.tell(self.likelihood.chance, Upshot::Results { payload, fails: self.likelihood.fails });
    }

    fn apart(&mut self, rider: &'a Rider) {
        self.apart.push((rider, 1.0));
    }

    fn one_of(&mut self, payload: &'a Payload) {
        self.apart.extend(
            payload.riders.iter().filter_map(|rider| Some((rider, f32::from(rider.faces?) / f32::from(payload.table)))),
        );
    }
}
