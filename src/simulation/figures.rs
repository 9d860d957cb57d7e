//! What is measured in each trial. Every measurement is a whole number.

use std::ops::RangeInclusive;

use enum_map::{Enum, EnumMap};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::notable::Grade;
use crate::{
    combat::{Cause, Fight, Id, Life, Milestone, Totals, Verdict},
    scenario::{Consequence, EffectName, Encounter, Member, MemberId, Pool, SideId, Tag},
};

/// A share of resources is counted in these parts.
const PARTS: u64 = 1_000;
/// A share of a side's hit points is counted in these.
const MARGIN_PARTS: u64 = 10_000;

/// A chance, for a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Enum, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SideFigure {
    /// It wins; over a day, every fight that it is in.
    Win,
    /// None of it is left standing, or it fails its objective.
    Beaten,
    /// Anyone on it drops to 0 hit points.
    AnyDown,
    /// Anyone on it dies.
    AnyDeath,
    /// Everyone on it dies.
    AllDead,
    /// None of it is left standing.
    WipedOut,
    /// It wins, and an objective decides that.
    WonOnObjective,
    /// An objective loses it a fight while some of it still stands.
    LostOnObjective,
}

/// A figure for a creature, averaged over its copies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Enum, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MemberFigure {
    /// The chance of being dead or destroyed.
    Dead,
    /// The chance of dropping to 0 hit points in a fight, added up over a day's fights.
    Downed,
    /// The chance of dropping at least once in the day.
    EverDown,
    /// The chance of having fled.
    Fled,
    /// Damage that others took from it.
    DamageDealt,
    /// Damage that it took.
    DamageTaken,
    /// Hit points at the end.
    Hp,
    /// Temporary hit points at the end.
    TempHp,
    /// The chance of ending Bloodied.
    Bloodied,
    /// Speed at the end.
    Speed,
    /// Levels of Exhaustion at the end.
    Exhaustion,
    /// Levels of Intoxicated at the end.
    Intoxicated,
    /// Bleed Stacks at the end.
    BleedStacks,
    /// The share left of what only a rest restores, averaged over its slot levels and pools. 1 if it has none.
    Resources,
}

impl MemberFigure {
    /// Whether it is the chance of something.
    pub fn is_chance(self) -> bool {
        matches!(self, Self::Dead | Self::EverDown | Self::Fled | Self::Bloodied)
    }
}

/// What brought about a death.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Killer {
    /// The action with this name.
    Action(Tag),
    /// The Bleeding condition.
    Bleeding,
    /// The fatal level of Exhaustion.
    Exhaustion,
    /// A fall.
    Falling,
    /// Anything else, such as starting at 0 hit points.
    Other,
}

/// Anything that is measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Figure {
    /// The round of the decision.
    Rounds,
    /// No side won.
    Draw,
    /// The share of its listed hit points that the leading side has left, minus its enemies' share. A beaten side has
    /// none. It is measured with 1 added, so as to be positive.
    Margin,
    /// A chance for a side.
    Side(SideId, SideFigure),
    /// A figure for a creature, summed over its copies.
    Member(MemberId, MemberFigure),
    /// How many copies hold a condition or effect at the end.
    Condition(MemberId, EffectName),
    /// How many of a side died by what, and by whose hand.
    Deaths(SideId, Option<MemberId>, Killer),
}

impl Figure {
    /// What a trial's measurement is divided by to give the figure.
    pub fn scale(self, encounter: &Encounter) -> u64 {
        match self {
            Self::Member(member, MemberFigure::Resources) => PARTS * u64::from(encounter[member].count),
            Self::Member(member, _) | Self::Condition(member, _) => encounter[member].count.into(),
            Self::Margin => MARGIN_PARTS,
            _ => 1,
        }
    }

    /// Whether it is the chance of something.
    pub fn is_chance(self) -> bool {
        match self {
            Self::Draw | Self::Side(..) | Self::Condition(..) => true,
            Self::Member(_, figure) => figure.is_chance(),
            Self::Rounds | Self::Margin | Self::Deaths(..) => false,
        }
    }

    /// Whether the encounter has the side, creature and condition that it names.
    pub(super) fn is_of(self, encounter: &Encounter) -> bool {
        let has_side = |side: SideId| side.index() < encounter.sides.len();
        let has_member = |member: MemberId| member.index() < encounter.members.len();
        match self {
            Self::Rounds | Self::Draw | Self::Margin => true,
            Self::Side(side, _) => has_side(side),
            Self::Member(member, _) => has_member(member),
            Self::Condition(member, name) => has_member(member) && name.index() < encounter.effect_names.len(),
            Self::Deaths(side, by, _) => has_side(side) && by.is_none_or(has_member),
        }
    }

    /// The values that it can have at a milestone.
    pub fn bounds(self, encounter: &Encounter, milestone: Milestone) -> RangeInclusive<f64> {
        use MemberFigure::*;
        let fights = match milestone {
            Milestone::Day => encounter.battles().count(),
            Milestone::Stage(index) => encounter.stages[index].battle().into_iter().count(),
        } as f64;
        match self {
            _ if self.is_chance() => 0.0..=1.0,
            Self::Rounds => fights.min(1.0)..=fights * f64::from(encounter.max_rounds),
            Self::Margin => -1.0..=1.0,
            Self::Deaths(side, ..) => 0.0..=encounter[side].roster.len() as f64,
            Self::Member(_, Resources) => 0.0..=1.0,
            Self::Member(_, Downed) => 0.0..=fights,
            Self::Member(_, Exhaustion) => 0.0..=encounter.rules.exhaustion_death.into(),
            Self::Member(member, Hp) => 0.0..=fixed_maximum_hp(encounter, member).map_or(f64::INFINITY, f64::from),
            _ => 0.0..=f64::INFINITY,
        }
    }
}

/// A creature's listed hit points, unless it rolls them or something in the encounter can raise a maximum.
fn fixed_maximum_hp(encounter: &Encounter, member: MemberId) -> Option<i32> {
    let mut consequences = encounter.payloads.iter().flat_map(|payload| &payload.results);
    let varies = encounter[encounter[member].side].roll_hp
        || encounter.traits.iter().any(|each| each.modifiers.max_hp > 0)
        || consequences.any(|each| matches!(each, Consequence::ChangeMaxHp(_)));
    (!varies).then(|| encounter[encounter[member].creature].hp)
}

/// Whether a pool counts toward [`MemberFigure::Resources`].
pub fn is_resource(pool: &Pool) -> bool {
    pool.rationed && pool.size > 0
}

/// Hands `record` each figure of a trial at a milestone, at most once. A figure left out is 0.
pub fn measure(fight: &Fight, milestone: Milestone, record: impl FnMut(Figure, u64)) {
    measure_and_grade(fight, milestone, record);
}

/// The hit points of the leading side, or of all the others.
#[derive(Clone, Copy, Default)]
struct Health {
    current: u64,
    maximum: u64,
    /// What those that fought and were not beaten have left.
    standing: u64,
    /// What those that fought are listed with.
    listed: u64,
}

/// As [`measure`], and says how the trial went. One pass over the combatants serves both.
#[inline]
pub(super) fn measure_and_grade(fight: &Fight, milestone: Milestone, mut record: impl FnMut(Figure, u64)) -> Grade {
    let encounter = fight.encounter;
    let lead = encounter.lead_side();
    let verdicts: &[Verdict] = match milestone {
        Milestone::Day => fight.verdicts(),
        Milestone::Stage(index) if encounter.stages[index].battle().is_some() => {
            &fight.verdicts()[fight.verdicts().len() - 1..]
        }
        Milestone::Stage(_) => &[],
    };
    record(Figure::Rounds, verdicts.iter().map(|verdict| u64::from(verdict.round)).sum());
    record(Figure::Draw, verdicts.last().is_some_and(|verdict| verdict.winner.is_none()).into());

    // A day that ends before the last fight of the side that it follows is no win for that side.
    let cut_short = (encounter.staged && milestone == Milestone::Day)
        .then_some(lead)
        .filter(|lead| encounter.battles().skip(verdicts.len()).any(|battle| battle.sides.contains(lead)));

    let mut members = SmallVec::<[EnumMap<MemberFigure, u64>; 8]>::new();
    let mut counted = SmallVec::<[(Figure, u64); 8]>::new();
    let (mut health, mut our_dead) = ([Health::default(); 2], 0);
    for (id, side) in encounter.side_ids().zip(&encounter.sides) {
        members.clear();
        side.members.clone().for_each(|_| members.push(EnumMap::default()));
        let (members, mut any_down, mut any_death, mut all_dead) = (&mut members[..], false, false, true);
        let health = &mut health[usize::from(id == lead)];
        for who in fight.ids(side.roster.clone()) {
            let (identity, record) = (&fight.identity[who], &fight.record[who]);
            let totals = if milestone == Milestone::Day { record.day } else { record.stage() };
            let is_dead = fight.vitality[who].life == Life::Dead;
            if identity.counts {
                (any_down, any_death, all_dead) =
                    (any_down | (totals.drops > 0), any_death | is_dead, all_dead & is_dead);
            }
            health.maximum += fight.hp[who].max as u64;
            add_combatant(fight, who, totals, &mut members[identity.member.index() - side.members.start]);
            count_rare_figures(fight, who, |figure| match counted.iter_mut().find(|(known, _)| *known == figure) {
                Some((_, count)) => *count += 1,
                None => counted.push((figure, 1)),
            });
        }

        let fought = || verdicts.iter().filter(|verdict| verdict.fought(id));
        let took_part = fought().next().is_some();
        // Enemies that the day never came to are still standing, or getting further would count against a side.
        let is_met =
            took_part || (milestone == Milestone::Day && encounter.battles().any(|battle| battle.sides.contains(&id)));
        let won = took_part && Some(id) != cut_short && fought().all(|verdict| verdict.winner == Some(id));
        let beaten = verdicts.iter().any(|verdict| verdict.beaten(id));
        let wiped_out = verdicts.iter().any(|verdict| verdict.wiped_out(id));
        let won_on_objective = won && fought().any(|verdict| verdict.on_objective);
        let lost_on_objective = verdicts.iter().any(|verdict| verdict.lost_on_objective(id));
        let chances = [won, beaten, any_down, any_death, all_dead, wiped_out, won_on_objective, lost_on_objective];
        for (figure, holds) in EnumMap::<SideFigure, bool>::from_array(chances) {
            record(Figure::Side(id, figure), holds.into());
        }
        for (member, figures) in side.members.clone().zip(&*members) {
            figures.iter().for_each(|(figure, &value)| record(Figure::Member(MemberId(member as u32), figure), value));
            let Member { count, creature, .. } = encounter.members[member];
            health.current += figures[MemberFigure::Hp];
            health.standing += figures[MemberFigure::Hp] * u64::from(is_met && !beaten && !lost_on_objective);
            health.listed += u64::from(count) * encounter[creature].hp as u64 * u64::from(is_met);
            our_dead += figures[MemberFigure::Dead] * u64::from(id == lead);
        }
        counted.drain(..).for_each(|(figure, count)| record(figure, count));
    }

    let [theirs, ours] = health.map(|it| (MARGIN_PARTS * it.standing / it.listed.max(1)).min(MARGIN_PARTS));
    record(Figure::Margin, MARGIN_PARTS + ours - theirs);
    let [theirs, ours] = health.map(|it| it.current as f32 / it.maximum.max(1) as f32);
    let heads = encounter[lead].roster.len() as u64;
    let won = verdicts.last().and_then(|verdict| verdict.winner).map(|winner| winner == lead);
    Grade::new(won, (10 * (heads - our_dead) / heads.max(1)) as usize, ours, theirs)
}

#[inline(always)]
fn add_combatant(fight: &Fight, who: Id, totals: Totals, sums: &mut EnumMap<MemberFigure, u64>) {
    use MemberFigure::*;
    let (hp, vitality) = (fight.hp[who], &fight.vitality[who]);
    sums[Dead] += u64::from(vitality.life == Life::Dead);
    sums[Downed] += u64::from(totals.downed);
    sums[EverDown] += u64::from(totals.drops > 0);
    sums[Fled] += u64::from(vitality.fled);
    sums[DamageDealt] += totals.dealt;
    sums[DamageTaken] += totals.taken;
    sums[Hp] += hp.current as u64;
    sums[TempHp] += fight.temp_hp[who].0 as u64;
    sums[Bloodied] += u64::from(hp.is_bloodied());
    sums[Speed] += fight.status[who].speed as u64;
    sums[Exhaustion] += u64::from(fight.exhaustion[who].0);
    sums[Intoxicated] += u64::from(fight.intoxicated[who].level);
    sums[BleedStacks] += fight.bleed[who].stacks as u64;
    sums[Resources] += if fight.pools[who].0.is_empty() { PARTS } else { resources_left(fight, who) };
}

#[inline(never)]
fn resources_left(fight: &Fight, who: Id) -> u64 {
    // Its own pools come after those of any other form.
    let (own, stocks) = (&fight.encounter[fight.identity[who].creature].pools, &fight.pools[who].0);
    let pools = own.iter().zip(&stocks[stocks.len() - own.len()..]).filter(|(pool, _)| is_resource(pool));
    let (shares, count) = pools.fold((0, 0), |(sum, count), (pool, stock)| {
        (sum + PARTS * u64::from(stock.left) / u64::from(pool.size), count + 1)
    });
    shares.checked_div(count).unwrap_or(PARTS)
}

/// What killed a combatant, or else the conditions and effects that it holds.
#[inline]
fn count_rare_figures(fight: &Fight, who: Id, mut count: impl FnMut(Figure)) {
    let (identity, vitality) = (fight.identity[who], &fight.vitality[who]);
    if vitality.life == Life::Dead {
        let killer = match vitality.last_blow.map(|blow| blow.cause) {
            Some(Cause::Action(action)) => Killer::Action(fight.encounter[action].tags[0]),
            Some(Cause::Bleeding) => Killer::Bleeding,
            Some(Cause::Exhaustion) => Killer::Exhaustion,
            Some(Cause::Falling) => Killer::Falling,
            Some(Cause::Other) | None => Killer::Other,
        };
        let by = vitality.last_blow.and_then(|blow| blow.by).map(|by| fight.identity[by].member);
        return count(Figure::Deaths(identity.side, by, killer));
    }
    if fight.status[who].conditions.is_empty() && fight.effects[who].is_empty() {
        return;
    }
    fight.status[who]
        .conditions
        .iter()
        .for_each(|condition| count(Figure::Condition(identity.member, condition.into())));

    let mut names = SmallVec::<[EffectName; 8]>::new();
    for infliction in
        fight.effects[who].iter().map(|effect| &fight.encounter[effect.infliction]).filter(|each| !each.hidden)
    {
        for name in infliction.traits.iter().map(|&each| fight.encounter[each].name).chain([infliction.name]) {
            if name.condition().is_none() && !names.contains(&name) {
                names.push(name);
                count(Figure::Condition(identity.member, name));
            }
        }
    }
}
