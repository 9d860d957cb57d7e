//! Rules of thumb for what a lasting effect does for its holder. They guide choices and never touch a result.

use enumset::EnumSet;

use super::{
    opposition::Opposition,
    origin::{Origin, origins},
    weights::{self, A_POINT_TO_HIT, AN_EDGE},
};
use crate::{
    combat::{
        plan::{Plan, USUAL_CHANCE},
        tactics::action_profile::healing_of,
    },
    rules::{Ability, Condition, Denied, Feature, Modifiers, Rules, SpeedChange, Tests},
    scenario::{
        Action, ActionId, Consequence, Cost, Cue, Encounter, Expiry, Infliction, Interrupt, On, Payload, Trigger,
    },
};

#[derive(Debug, Default, PartialEq)]
pub struct EffectProfile {
    /// The share that it adds to its holder's damage.
    pub offense: f32,
    /// The same, for a holder that must walk to its enemies.
    pub mobility: f32,
    /// The share that it adds to the damage that its holder takes.
    pub exposure: f32,
    /// Hit points gained each round.
    pub each_round: f32,
    /// Damage added to each of its holder's hits.
    pub each_hit: f32,
    /// The expected damage of the best action that it grants.
    pub new_routine: f32,
    /// How long it lasts if nothing cuts it short.
    pub rounds: f32,
    /// The harm that each round does its holder, if the scenario says what it is worth.
    pub stated: Option<f32>,
    pub silences: bool,
    /// It shows its holder the Invisible.
    pub reveals: bool,
    /// The conditions that it keeps off.
    pub wards_off: EnumSet<Condition>,
    /// It brings a flier down.
    pub fells: bool,
    /// It is of no use once its holder has acted.
    pub is_for_this_turn: bool,
    pub comes_in_levels: bool,
    pub banishes: bool,
    pub can_be_escaped: bool,
}

impl EffectProfile {
    pub fn of_all(plan: &Plan) -> Vec<Self> {
        let encounter = &plan.encounter;
        let mut known: Vec<(Origin, Opposition)> = Vec::new();
        let of = |(infliction, origin): (&Infliction, Origin)| {
            let place = known.iter().position(|(other, _)| *other == origin).unwrap_or_else(|| {
                known.push((origin, origin.opposition(plan)));
                known.len() - 1
            });
            Self::of(encounter, infliction, origin.is_a_boon, &known[place].1)
        };
        encounter.inflictions.iter().zip(origins(encounter)).map(of).collect()
    }

    fn of(encounter: &Encounter, infliction: &Infliction, is_a_boon: bool, foes: &Opposition) -> Self {
        let mut worth = Self {
            stated: infliction.worth.map(|worth| if is_a_boon { -worth } else { worth }),
            rounds: rounds(infliction),
            is_for_this_turn: infliction.expiry == Expiry::ThisTurnEnd,
            comes_in_levels: !infliction.conditions.is_disjoint(Condition::Exhaustion | Condition::Intoxicated),
            banishes: infliction.features.contains(Feature::Banished) || (!is_a_boon && infliction.lends_hp),
            can_be_escaped: infliction.escape.is_some() || infliction.bond.is_some(),
            ..Self::default()
        };
        let conditions = infliction.conditions | encounter.implied_by(infliction.conditions);
        for condition in conditions - encounter.rules.conditions_off() {
            worth.add(&encounter.condition(condition).modifiers, &encounter.rules, foes);
            worth.add_condition(condition, f32::from(infliction.levels), &encounter.rules, foes);
        }
        for each in infliction.traits.iter().map(|&each| &encounter[each]) {
            let (before, share) = (worth.figures().map(|figure| *figure), foes.share_open_to(&each.when));
            worth.add(&each.modifiers, &encounter.rules, foes);
            worth.figures().into_iter().zip(before).for_each(|(now, before)| *now = before + share * (*now - before));
            let could_be_used =
                |&&id: &&ActionId| encounter[id].on != On::Enemy || foes.share_open_to(&encounter[id].when) > 0.0;
            each.actions.iter().filter(could_be_used).for_each(|&id| worth.add_action(encounter, id, foes));
        }
        worth.exposure = worth.exposure.max(-1.0);
        worth
    }

    /// What a guard could keep from applying.
    fn figures(&mut self) -> [&mut f32; 3] {
        [&mut self.offense, &mut self.exposure, &mut self.each_hit]
    }

    fn add(&mut self, modifiers: &Modifiers, rules: &Rules, foes: &Opposition) {
        let edge = |tests| {
            f32::from(i8::from(modifiers.advantage.meets(tests)) - i8::from(modifiers.disadvantage.meets(tests)))
        };
        let bonus = |tests| {
            modifiers
                .bonuses
                .iter()
                .filter(|(kinds, _)| kinds.meets(tests))
                .map(|(_, dice)| dice.mean() as f32)
                .sum::<f32>()
        };
        let (denies, has) = (|what| modifiers.denied.contains(what), |feature| modifiers.features.contains(feature));
        let share = |holds: bool, share: f32| if holds { share } else { 0.0 };
        let saves = Tests::save(Ability::Wis) | Tests::save(Ability::Dex);

        self.offense += AN_EDGE * edge(Tests::ATTACKS)
            + A_POINT_TO_HIT
                * (bonus(Tests::ATTACKS) + modifiers.dc as f32 / 2.0 + f32::from(modifiers.wider_critical) / 2.0);
        self.offense -= share(
            denies(Denied::Action)
                || denies(Denied::Attacks)
                || !modifiers
                    .features
                    .is_disjoint((Feature::COMPELLING - Feature::Repelled) | Feature::Controlled | Feature::Banished),
            1.0,
        ) + share(denies(Denied::Multiattack), 0.4)
            + share(denies(Denied::Bonus) || has(Feature::ActionOrBonus), 0.05)
            + share(denies(Denied::Reaction) || denies(Denied::OpportunityAttacks), 0.04)
            + share(has(Feature::OneThing), 0.25);
        self.mobility += 0.005 * (modifiers.speed as f32).clamp(-30.0, 20.0) + share(has(Feature::DoubleSpeed), 0.1)
            - share(has(Feature::NoSpeed) || has(Feature::Halted), 0.3)
            - share(has(Feature::HalfSpeed), 0.12)
            - 0.0024 * modifiers.speed_cut as f32;
        // A base is taken against that of an ordinary creature: AC 10 and Speed 30.
        let ac = modifiers.ac + (modifiers.base_ac - 10).max(modifiers.least_ac - 15).max(0);
        let to_attacks = AN_EDGE * edge(Tests::ATTACKED) + A_POINT_TO_HIT * (bonus(Tests::ATTACKED) - ac as f32)
            - share(has(Feature::Dodging), AN_EDGE);
        self.exposure +=
            to_attacks * foes.weight_of_attacks() - (0.05 * edge(saves) + 0.02 * bonus(saves)) * foes.weight_of_saves();
        self.exposure += share(has(Feature::Helpless), 0.4) + share(denies(Denied::Healing), 0.05)
            - share(has(Feature::Banished), 0.3);
        self.mobility += 0.005 * (modifiers.base_speed - 30).clamp(0, 20) as f32;
        self.each_hit += modifiers.damage_bonuses().map(|dice| dice.mean() as f32).sum::<f32>();
        self.each_round += 0.1 * modifiers.max_hp as f32;
        self.reveals |= has(Feature::SeesInvisible) || modifiers.senses.truesight > 0;
        self.wards_off |= modifiers.immune;
        self.fells |= has(Feature::NoSpeed);
        self.silences |= denies(Denied::Spells) || (denies(Denied::Speech) && !denies(Denied::Action));
        if let Some(defenses) = &modifiers.defenses {
            let change = |kind| defenses.apply(kind, 10, false, rules, |_, _| {}) as f32 / 10.0 - 1.0;
            self.exposure += foes.types().map(|(kind, share)| share * change(kind)).sum::<f32>();
        }
    }

    /// The parts of conditions that are judged at the roll.
    fn add_condition(&mut self, condition: Condition, levels: f32, rules: &Rules, foes: &Opposition) {
        let penalized = |each: i32| (-A_POINT_TO_HIT * each as f32 * levels, 0.015 * each as f32 * levels);
        let (offense, exposure) = match condition {
            Condition::Blinded => (-AN_EDGE, AN_EDGE),
            Condition::Invisible => (AN_EDGE, -AN_EDGE),
            Condition::Frightened => (-AN_EDGE - 0.1, 0.0),
            Condition::Charmed => (-0.15, 0.0),
            Condition::Grappled => (-0.08, 0.0),
            // It stands up before it strikes.
            Condition::Prone => (AN_EDGE - 0.02, 0.12),
            Condition::Exhaustion => penalized(rules.exhaustion_penalty),
            Condition::Intoxicated => penalized(rules.intoxicated_penalty),
            _ => (0.0, 0.0),
        };
        let mut speed = SpeedChange::default();
        let [tiring, heady] =
            [Condition::Exhaustion, Condition::Intoxicated].map(|each| f32::from(condition == each) * levels);
        rules.slow_by_levels(tiring as u8, heady as u16, &mut speed);
        self.mobility -=
            0.01 * (weights::USUAL_SPEED - speed.apply(weights::USUAL_SPEED as i32, EnumSet::empty()) as f32);
        self.offense -= A_POINT_TO_HIT / 4.0 * f32::from(rules.dc_penalty(tiring as u8));
        self.fells |= matches!(condition, Condition::Prone | Condition::Incapacitated);
        self.offense += offense;
        let is_a_penalty = matches!(condition, Condition::Exhaustion | Condition::Intoxicated);
        self.exposure += exposure * if is_a_penalty { foes.weight_of_saves() } else { foes.weight_of_attacks() };
        self.each_round -= if condition == Condition::Bleeding {
            levels * rules.ticks_to_come(levels).min(weights::FORESIGHT) / (levels + 1.0).min(weights::FORESIGHT)
        } else {
            0.0
        };
        // Even a condition that changes nothing here is better on an enemy than not.
        self.each_round -= if condition == Condition::Invisible { 0.0 } else { 0.001 };
    }

    fn add_action(&mut self, encounter: &Encounter, id: ActionId, foes: &Opposition) {
        let (action, damage) = (&encounter[id], encounter.routine_damage(id, &|_| true));
        let expected = USUAL_CHANCE * damage * if action.area.is_some() { 1.7 } else { 1.0 };
        match (action.trigger, action.cost) {
            _ if action.on == On::User && action.payload.is_some() && action.interrupt.is_none() => {
                self.offense += offense_by_chance(encounter, action);
                self.each_round += healing_of(encounter, action)
                    - action.payload.map_or(0.0, |payload| hit_points_taken(&encounter[payload]));
            }
            _ if matches!(action.interrupt, Some(Interrupt::Divert(..))) => {
                self.exposure -= AN_EDGE * foes.weight_of_attacks()
            }
            _ if action.interrupt.is_some() => self.each_round += if action.forced { 0.0 } else { 2.0 },
            _ if action.steps.iter().any(|step| step.any_attack) => self.offense += 0.45,
            (Some(Trigger::Hit), _) if action.once_a_turn || action.consume => self.each_round += 0.8 * damage,
            (Some(Trigger::Hit), _) => self.each_hit += damage,
            (None, Cost::Action) => self.new_routine = self.new_routine.max(expected),
            _ => self.each_round += expected,
        }
    }
}

/// The share of its holder's turns that a table of mishaps takes, as less than 0.
fn offense_by_chance(encounter: &Encounter, action: &Action) -> f32 {
    let Some(payload) = action.payload.map(|id| &encounter[id]).filter(|payload| payload.table > 0) else { return 0.0 };
    let mishaps = payload.riders.iter().filter(|rider| !encounter[rider.payload].results.is_empty());
    -f32::from(mishaps.filter_map(|rider| rider.faces).sum::<u16>()) / f32::from(payload.table)
}

fn hit_points_taken(payload: &Payload) -> f32 {
    let lost = payload.results.iter().map(|result| match result {
        Consequence::LoseHp(dice) => dice.mean() as f32,
        _ => 0.0,
    });
    payload.mean_total() + lost.sum::<f32>()
}

fn rounds(infliction: &Infliction) -> f32 {
    let by_the_clock = match infliction.expiry {
        Expiry::After(_, rounds) => f32::from(rounds),
        Expiry::ThisTurnEnd => 1.0,
        _ => f32::MAX,
    };
    let cut_short = [
        (infliction.conditions == Condition::Prone, 1.0),
        (!infliction.ends_on.is_disjoint(Cue::Attack | Cue::Attacked | Cue::Save), 0.6),
        (!infliction.ends_on.is_disjoint(Cue::WOUNDS), 2.0),
        (infliction.escape.is_some(), 2.5),
    ];
    cut_short.into_iter().filter(|(applies, _)| *applies).fold(by_the_clock, |rounds, (_, most)| rounds.min(most))
}
