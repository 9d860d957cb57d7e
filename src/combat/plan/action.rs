//! What the rules ask of each action again and again.

use enumset::EnumSet;

use super::{UsualDamage, set_of};
use crate::{
    rules::{Ability, DamageType},
    scenario::{Action, ActionId, After, Consequence, Encounter, Guard, On, Payload, RollFact, Tag},
};

#[derive(Clone, Copy, Debug)]
pub struct ActionFacts {
    /// What is true of it against any target.
    pub facts: EnumSet<RollFact>,
    /// The type that `same` damage takes from it.
    pub main_type: DamageType,
    /// Up to how many squares away it is a melee action, and beyond how many it is at long range.
    pub melee_within: i32,
    pub normal_range: i32,
    /// What it is from any farther: ranged, or for an area neither.
    pub from_afar: EnumSet<RollFact>,
    /// Paying for it takes more than time, or a guard may ask whether it has been used.
    pub has_resource_cost: bool,
    /// It does something to its own user before the rest.
    pub needs_preparing: bool,
    /// It does something besides moving its user, or it can run out.
    pub makes_progress: bool,
    /// It is nothing but its own part, aimed at one enemy at a time.
    pub is_one_on_one: bool,
    /// It strikes several creatures with one roll of its damage.
    pub shares_its_roll: bool,
    /// As the answer to a hit, its damage joins that hit.
    pub joins_the_hit: bool,
    /// A miss still does something.
    pub acts_on_a_miss: bool,
    /// Something in the encounter is proof against it, or could block it.
    pub can_be_blocked: bool,
    pub revives: bool,
    /// It passes over those whom its user has swallowed.
    pub is_outward: bool,
    /// Cover is of use against it: it takes an attack roll or a Dexterity save.
    pub minds_cover: bool,
    /// It deals fire damage, and some zone of the encounter could burn.
    pub ignites: bool,
    /// Where its area falls matters afterwards: to zones, to a spell that moves about, or to its further actions.
    pub leaves_a_trace: bool,
    /// What one use of it usually deals.
    pub usual_damage: f32,
}

impl ActionFacts {
    /// What is true of it from so many squares away.
    #[inline(always)]
    pub fn at(&self, gap: i32) -> EnumSet<RollFact> {
        self.facts | if gap <= self.melee_within { RollFact::Melee.into() } else { self.from_afar }
    }

    /// The same, with the distance looked up only if it matters.
    #[inline(always)]
    pub fn at_some(&self, gap: impl FnOnce() -> i32) -> EnumSet<RollFact> {
        self.at(if (0..i32::MAX).contains(&self.melee_within) { gap() } else { 0 })
    }

    pub fn of_all(encounter: &Encounter, damage: &UsualDamage) -> Vec<Self> {
        let mut asked = Vec::new();
        encounter.each_clause(|clause| asked.extend(if let Guard::Used(tag) = clause { Some(*tag) } else { None }));
        let proofs = encounter.traits.iter().flat_map(|each| &each.proof_against);
        let blocked: Vec<_> =
            proofs.chain(encounter.actions.iter().flat_map(|action| &action.blocks)).copied().collect();
        let has_fuel = encounter.inflictions.iter().any(|each| each.is_flammable);
        (0..)
            .map(ActionId)
            .zip(&encounter.actions)
            .map(|(id, action)| Self::of(encounter, action, damage.of(id), &asked, &blocked, has_fuel))
            .collect()
    }

    fn of(
        encounter: &Encounter,
        action: &Action,
        usual_damage: f32,
        asked: &[Tag],
        blocked: &[Tag],
        has_fuel: bool,
    ) -> Self {
        let none = Payload::default();
        let (payload, attack) = (action.payload.map_or(&none, |id| &encounter[id]), action.attack.as_ref());
        let is_single = action.on == On::Enemy && action.area.is_none() && action.steps.is_empty();
        let is_aimed = action.area.is_none() || attack.is_some();
        let asks_of_bonus =
            action.when.as_ref().is_some_and(|when| when.has_clause(|clause| *clause == Guard::HasBonus));
        let is_among = |tags: &[Tag]| action.tags.iter().any(|tag| tags.contains(tag));
        let ignites = has_fuel && payload.damage.parts.iter().any(|(kind, _)| *kind == Some(DamageType::Fire));
        Self {
            ignites,
            leaves_a_trace: ignites || action.is_leashed || !action.disperses.is_empty() || !action.steps.is_empty(),
            facts: set_of([
                (RollFact::Spell, action.spell.is_some()),
                (RollFact::Magical, action.magical),
                (RollFact::Attack, attack.is_some()),
                (RollFact::Weapon, attack.is_some() && action.spell.is_none()),
                (RollFact::MeleeWeapon, attack.is_some_and(|attack| attack.melee_weapon)),
            ]),
            main_type: payload.damage.parts.iter().find_map(|(kind, _)| *kind).unwrap_or(DamageType::Force),
            melee_within: action
                .reach
                .filter(|_| is_aimed)
                .map_or(-1, |reach| if action.range.is_some() { reach } else { i32::MAX }),
            normal_range: action.range.map_or(i32::MAX, |(normal, _)| normal),
            from_afar: set_of([(RollFact::Ranged, is_aimed)]),
            has_resource_cost: action.is_limited()
                || action.once_a_turn
                || action.consume
                || is_among(asked)
                || asks_of_bonus,
            needs_preparing: action.concentration
                || action.disengage
                || action.dodge
                || action.hide
                || action.first.is_some()
                || action.spell.is_some()
                || action.moves_its_user(),
            makes_progress: !action.only_moves() || action.is_limited(),
            is_one_on_one: is_single && action.targets == 1 && action.payload.is_some() && action.times_from.is_none(),
            shares_its_roll: attack.is_none() && (action.area.is_some() || action.targets > 1),
            joins_the_hit: is_single && attack.is_none(),
            acts_on_a_miss: attack.is_some_and(|attack| attack.half_on_miss)
                || payload.riders.iter().any(|rider| rider.after != After::Landed),
            can_be_blocked: is_among(blocked),
            minds_cover: !action.ignores_cover
                && (attack.is_some() || payload.save.is_some_and(|save| save.ability == Ability::Dex)),
            usual_damage,
            is_outward: (attack.is_some() || action.area.is_some()) && !action.reaches_inside,
            revives: payload.results.iter().any(|result| matches!(result, Consequence::Revive(..))),
        }
    }
}
