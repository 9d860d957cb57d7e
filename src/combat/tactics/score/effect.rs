//! What a lasting effect is worth on an actual creature.

use super::{
    EffectProfile, change, life,
    weights::{self, A_BLOW, A_RESPITE, FORESIGHT},
};
use crate::{
    combat::{
        state::{Effect, Form, Id, View},
        tactics::{Weights, context::Neighbour, playbook::Playbook},
        terms::{
            attack, effects,
            odds::{between, least, most},
        },
    },
    rules::{Ability, Condition, chance_to_reach},
    scenario::{EffectName, FEET, Infliction, InflictionId, SideId},
};

/// How long things are likely to last, as one creature sees it.
#[derive(Clone, Copy, Debug)]
pub struct Outlook {
    /// How many more rounds the fight is expected to matter for.
    horizon: f32,
    /// The same for what it concentrates on.
    concentration: f32,
    /// The side that was last asked about, and the attention that each of its members gets.
    attention: Option<(SideId, f32)>,
    /// What a hit point of its own side is worth.
    own_hp: f32,
}

impl Outlook {
    #[inline(never)]
    pub fn of(view: &View, book: &Playbook, id: Id) -> Self {
        let (horizon, form) = (horizon(view, id), &view.form[id]);
        let (profile, weights) = (&book[form.creature], book.weights_of(view, id));
        let mut concentration = horizon;
        if profile.concentrates {
            // One who lives by its attacks in melee soon loses its Concentration, or its feet.
            let exposure =
                if form.in_melee && profile.attacking >= 0.5 * form.threat { 1.0 } else { weights.a_safe_caster };
            let lapses = exposure
                * attention(view, id, id)
                * (chance_to_lose_concentration(view, id) / A_BLOW + 1.0 / view.hp[id].current.max(1) as f32);
            concentration = least(horizon, 1.0 + 1.5 / most(lapses, 0.1));
        }
        Self { horizon, concentration, attention: None, own_hp: worth_of_own_hp(view, weights, id) }
    }

    /// How another creature, or the user itself, stands to gain or lose by any effect.
    #[inline(never)]
    pub fn exposure(&mut self, view: &View, book: &Playbook, user: Id, Neighbour { id, gap }: Neighbour) -> Exposure {
        let (side, form) = (view.side_id(id), &view.form[id]);
        let (is_friend, reach) = (side == view.side_id(user), i32::from(form.reach));
        let (_, each) = match self.attention {
            Some(known) if known.0 == side => known,
            _ => *self.attention.insert((side, attention_on_each(view, user, id))),
        };
        let attention = each * share_of_attention(form, is_friend);
        let lifespan = match view.hp[id].current {
            0 => 0.0,
            _ if is_friend => FORESIGHT,
            hp => 0.5 + hp as f32 / most(attention, view.form[user].threat),
        };
        let must_walk = book[form.creature].range <= reach && view.state.on_grid && (is_friend || gap > reach + 1);
        let weights = book.weights_of(view, user);
        let (attention, each_point_dealt) = match is_friend {
            true => (weights.a_ward * attention * self.own_hp, 1.0),
            false => (weights.a_weakness * attention, self.own_hp),
        };
        let timeliness = if view.state.round == 1 { weights.an_opening } else { 1.0 };
        Exposure {
            attention: timeliness * attention,
            each_point_dealt: timeliness * each_point_dealt,
            lifespan,
            must_walk,
            is_afar: gap
                > i32::from(view.form[user].reach)
                    + 1
                    + if view.form[user].in_melee { view.status[user].speed / FEET } else { 0 },
            a_boon: weights.a_boon,
            a_curse: weights.a_curse,
            a_lost_turn: weights.a_lost_turn,
        }
    }

    /// How many of so many rounds will matter.
    #[inline(always)]
    pub fn rounds_of(&self, rounds: f32, takes_concentration: bool) -> f32 {
        least(rounds, if takes_concentration { self.concentration } else { self.horizon })
    }
}

#[inline]
pub fn horizon(view: &View, id: Id) -> f32 {
    if !view.presence[id].present {
        return FORESIGHT;
    }
    between(
        view.state.strength_against(view.side_id(id)).hp as f32 / most(view.side_index(id).strength.threat, 1.0),
        1.0,
        FORESIGHT,
    )
}

/// What a hit point of a creature's side is worth in its enemies'. The side that deals more has the dearer ones.
#[inline]
pub fn worth_of_own_hp(view: &View, weights: &Weights, id: Id) -> f32 {
    if !view.presence[id].present {
        return 1.0;
    }
    let (ours, theirs) =
        (view.side_index(id).strength.threat + 1.0, view.state.strength_against(view.side_id(id)).threat + 1.0);
    (ours + weights.evenness * theirs) / (theirs + weights.evenness * ours)
}

/// About the chance that a creature makes a save with nothing but its own bonus.
#[inline]
pub fn chance_to_save(view: &View, id: Id, ability: Ability, dc: i32) -> f32 {
    chance_to_reach(view.creature(id).saves[ability], dc)
}

/// The same that one blow breaks its Concentration.
#[inline]
pub fn chance_to_lose_concentration(view: &View, id: Id) -> f32 {
    most(1.0 - chance_to_save(view, id, Ability::Con, 10), 0.05)
}

/// The damage each round that is likely to be aimed at a creature, leaving out the user's own.
fn attention(view: &View, user: Id, target: Id) -> f32 {
    attention_on_each(view, user, target) * share_of_attention(&view.form[target], view.allied(user, target))
}

/// The same for an ordinary member of the target's side.
#[inline(never)]
fn attention_on_each(view: &View, user: Id, target: Id) -> f32 {
    if !view.presence[target].present {
        return 0.0;
    }
    let against = view.state.strength_against(view.side_id(target));
    if view.allied(user, target) {
        against.threat / view.side_index(target).strength.standing.max(1) as f32
    } else {
        most(least(against.threat - view.form[user].threat, 3.0 * against.threat / against.standing.max(1) as f32), 0.0)
    }
}

#[inline(always)]
fn share_of_attention(form: &Form, is_friend: bool) -> f32 {
    match (is_friend, form.in_melee) {
        (false, _) => 1.0,
        (true, true) => 1.3,
        (true, false) => 0.7,
    }
}

/// How a creature stands to gain or lose by any effect.
#[derive(Clone, Copy, Debug)]
pub struct Exposure {
    /// What the damage that it takes in a round is worth, and each point that it deals.
    attention: f32,
    each_point_dealt: f32,
    /// How many rounds an enemy is likely to stay up. It is 0 for anyone who is down.
    lifespan: f32,
    /// It has to walk to those whom it would attack.
    must_walk: bool,
    /// Whoever weighs it would not come within reach of it.
    is_afar: bool,
    /// The weights of the side that weighs it.
    a_boon: f32,
    a_curse: f32,
    a_lost_turn: f32,
}

/// When an effect is worth nothing after all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caveat {
    /// It is for this turn, and its holder has acted.
    TooLate,
    /// It banishes the last enemies.
    EmptiesTheField,
    /// It is a second fear, and cannot make its holder cower.
    CannotCower,
    /// It shows the Invisible, and no enemy is.
    NobodyToSee,
}

/// How bad an effect is for a holder with this stat block and these conditions.
#[derive(Clone, Copy, Debug, Default)]
pub struct Burden {
    /// The share that it adds to the damage that its holder takes.
    exposure: f32,
    /// The harm of each round besides: to one that is where it wants to be, and to one that must walk.
    each_round: [f32; 2],
    rounds: f32,
    takes_concentration: bool,
    /// It brings a flier down.
    pub fells: bool,
    /// It costs its holder about one whole turn.
    takes_a_turn: bool,
    /// It helps only those who strike from beside its holder.
    is_for_melee: bool,
    /// The scenario says what it is worth.
    is_stated: bool,
    /// It adds nothing to an effect of this name.
    pub name: Option<EffectName>,
    pub caveat: Option<Caveat>,
}

impl Burden {
    /// Visits an effect and each stage after it, with the share of the chance that gets so far. `fails` is the chance
    /// of failing its save.
    pub fn each(
        view: &View,
        book: &Playbook,
        (user, holder): (Id, Id),
        what: InflictionId,
        fails: f32,
        share: f32,
        visit: &mut dyn FnMut(f32, Self),
    ) {
        let (infliction, profile, form) = (&view.encounter[what], &book[what], &view.form[holder]);
        if effects::is_immune_to(view, holder, infliction, Some(user)) {
            return;
        }
        let name = Some(infliction.name).filter(|_| !profile.comes_in_levels);
        if name.and_then(EffectName::condition).is_some_and(|condition| view.has(holder, condition)) {
            if infliction.conditions.contains(Condition::Frightened)
                && fails < 1.0
                && !view.has(holder, Condition::Cowering)
            {
                let narrowly = 0.05 * (view.encounter.rules.cowering_margin - 1) as f32;
                let each_round = [form.threat * most(fails - narrowly, 0.0) / most(fails, 0.05); 2];
                let rounds =
                    1.0 / most(chance_to_save(view, holder, Ability::Wis, view.encounter.rules.cowering_dc), 0.05);
                visit(share, Self { each_round, rounds, caveat: Some(Caveat::CannotCower), ..Self::default() });
            }
            return;
        }
        let (lost, acts) =
            (life::turns_lost_to_levels(view, holder, infliction), !view.has(holder, Condition::Incapacitated));
        let changed = if profile.stated.is_some() { 0.0 } else { change::harm_of_shifting(view, holder, infliction) };
        let relief = if profile.wards_off.is_disjoint(view.status[holder].conditions) { 0.0 } else { weights::AN_EDGE };
        let each_round = [0.0, profile.mobility]
            .map(|more| harm_each_round(book, form, profile, more + relief - lost, acts) + changed);
        let (rounds, takes_concentration) = (profile.rounds, infliction.concentration);
        if profile.reveals && profile.stated.is_none() {
            let (exposure, each_round) = (-weights::AN_EDGE, [-weights::AN_EDGE * form.threat; 2]);
            let caveat = Some(Caveat::NobodyToSee);
            visit(share, Self { exposure, each_round, rounds, takes_concentration, name, caveat, ..Self::default() });
        }
        let until_saved = if infliction.repeat_save.is_empty() { f32::MAX } else { 1.0 / (1.05 - fails) };
        let caveat = if profile.banishes {
            Some(Caveat::EmptiesTheField)
        } else {
            (profile.is_for_this_turn && holder == user).then_some(Caveat::TooLate)
        };
        visit(
            share,
            Self {
                exposure: if profile.stated.is_some() { 0.0 } else { profile.exposure },
                each_round,
                rounds: least(rounds, if infliction.then.is_empty() { until_saved } else { least(until_saved, 1.0) }),
                takes_concentration,
                fells: profile.fells,
                is_for_melee: infliction.conditions == Condition::Prone && profile.offense > -weights::AN_EDGE,
                takes_a_turn: profile.offense < -weights::ABOUT_AS_GOOD && profile.rounds <= 1.0,
                is_stated: profile.stated.is_some(),
                name: name.filter(|name| name.condition().is_none()),
                caveat,
            },
        );
        infliction.then.iter().for_each(|&next| {
            Self::each(view, book, (user, holder), next, fails, share * fails, &mut |share, later| {
                visit(share, Self { name: name.filter(|name| name.condition().is_none()).or(later.name), ..later })
            })
        });
    }

    #[inline(always)]
    pub fn harm(&self, outlook: &Outlook, holder: &Exposure) -> f32 {
        let rounds = least(outlook.rounds_of(self.rounds, self.takes_concentration), holder.lifespan);
        let attention = if self.is_for_melee && holder.is_afar { 0.0 } else { holder.attention };
        let harm = self.exposure * attention + self.each_round[usize::from(holder.must_walk)] * holder.each_point_dealt;
        if self.is_stated {
            self.each_round[0] * rounds
        } else {
            harm * rounds
                * match harm > 0.0 {
                    false => holder.a_boon,
                    true if self.takes_a_turn => holder.a_lost_turn,
                    true => holder.a_curse,
                }
        }
    }
}

/// What an effect costs its holder in a round, apart from the blows that it draws. `more` is added to the share by which
/// it changes the holder's damage, if the holder `acts` at all.
fn harm_each_round(book: &Playbook, form: &Form, effect: &EffectProfile, more: f32, acts: bool) -> f32 {
    let (theirs, change) = (&book[form.creature], effect.offense + more);
    let offense = most(change, -1.0) * if change > 0.0 { theirs.attacking } else { form.threat }
        + effect.each_hit * theirs.hits
        + most(effect.new_routine - form.threat, 0.0);
    let silenced = if effect.silences && theirs.casts { 0.6 * form.threat } else { 0.0 };
    let on_its_turns = silenced - offense * if offense > 0.0 { 0.85 } else { 1.0 };
    effect.stated.unwrap_or(f32::from(acts) * on_its_turns - effect.each_round)
}

/// How good it would be for a creature to be rid of the effects that `picks` accepts.
pub fn value_of_ending(view: &View, book: &Playbook, id: Id, picks: impl Fn(&Effect, &Infliction) -> bool) -> f32 {
    let burden = |effect: &Effect| {
        let profile = &book[effect.infliction];
        let will_return =
            view.encounter[effect.infliction].holds_on() && effect.source.is_some_and(|by| view.is_able(by));
        let rounds = profile.rounds.min(horizon(view, id) - 0.5).min(if will_return { A_RESPITE } else { f32::MAX });
        let exposure = if profile.stated.is_some() { 0.0 } else { profile.exposure * attention(view, id, id) };
        (exposure + harm_each_round(book, &view.form[id], profile, 0.0, true)) * rounds
    };
    view.effects[id].iter().filter(|effect| picks(effect, &view.encounter[effect.infliction])).map(burden).sum()
}

pub fn value_of_dodging(view: &View, weights: &Weights, id: Id) -> f32 {
    if attack::is_dodging(view, id) || view.status[id].speed == 0 {
        0.0
    } else {
        weights.a_dodge * attention(view, id, id)
    }
}
