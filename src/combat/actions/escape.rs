//! Breaking free of an effect by a check or by force, alone or with help.

use smallvec::SmallVec;

use crate::{
    combat::{Effect, Event, Fight, Id, Test, TestResult},
    rules::Skill,
    scenario::{ActionId, Attack, Bond, Cost, Cue, Payload},
};

/// The attacks that a creature would spend an action making on a bond.
struct Hacking<'a> {
    action: ActionId,
    attack: &'a Attack,
    payload: &'a Payload,
    times: u16,
    /// The average damage of a hit.
    damage: f32,
}

impl<'a> Fight<'a> {
    /// Roughly the chance that `who` ends an effect on `holder` with one action, and the bond if force is the way.
    pub(in crate::combat) fn way_out(&self, who: Id, holder: Id, effect: &Effect) -> Option<(f32, Option<&'a Bond>)> {
        let infliction = &self.encounter[effect.infliction];
        let by_force = infliction.bond.as_deref().and_then(|bond| {
            let hacking = self.hacking(who, bond)?;
            let odds = self.odds(who, hacking.attack.tests, &self.scene(who));
            let hits = odds.edge().chance(odds.single_chance(hacking.attack.bonus, bond.ac).clamp(0.05, 0.95));
            let share = (hacking.damage / f32::from(bond.hp - effect.wear)).min(1.0);
            Some((1.0 - (1.0 - hits * share).powi(hacking.times.into()), Some(bond)))
        });
        // Others cut a bond; only its holder can wriggle out of it.
        let by_skill = self.escape_check(who, effect).filter(|_| who == holder || infliction.bond.is_none());
        let by_skill =
            by_skill.map(|(skill, dc)| (if dc == 0 { 1.0 } else { self.chance_of_check(who, skill, dc, false) }, None));
        by_force.into_iter().chain(by_skill).max_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// The chance that an ally's help ends an effect. Without a check or a bond, it always does.
    pub(in crate::combat) fn chance_to_help(&self, who: Id, holder: Id, effect: &Effect) -> f32 {
        let infliction = &self.encounter[effect.infliction];
        match infliction.ends_on.contains(Cue::Help) {
            true if infliction.escape.is_none() && infliction.bond.is_none() => 1.0,
            true => self.way_out(who, holder, effect).map_or(0.0, |(chance, _)| chance),
            false => 0.0,
        }
    }

    pub(in crate::combat) fn struggle(&mut self, who: Id, effect: Effect) {
        self.spend_time(who, Cost::Action);
        self.work_loose(who, who, effect);
    }

    /// Ends what needs only a shake, or else works at the first effect that takes more.
    pub(super) fn help(&mut self, who: Id, holder: Id) {
        let helped = self.effects[holder].iter().filter(|effect| self.chance_to_help(who, holder, effect) > 0.0);
        let (hard, easy): (SmallVec<[Effect; 2]>, SmallVec<[Effect; 2]>) =
            helped.copied().partition(|effect| self.way_out(who, holder, effect).is_some());
        match hard.first() {
            Some(&effect) if easy.is_empty() => self.work_loose(who, holder, effect),
            _ => self.end_effects(holder, |effect, _| easy.contains(effect)),
        }
    }

    fn work_loose(&mut self, who: Id, holder: Id, effect: Effect) {
        self.note(Event::Struggled { who, effect: self.encounter[effect.infliction].name });
        let is_it = |other: &Effect| (other.infliction, other.source) == (effect.infliction, effect.source);
        let is_free = match self.way_out(who, holder, &effect).and_then(|(_, bond)| bond) {
            Some(bond) => {
                let wear = self.hack_at(who, holder, bond, effect.wear);
                self.effects[holder].0.iter_mut().filter(|other| is_it(other)).for_each(|other| other.wear = wear);
                wear == bond.hp
            }
            None => {
                self.escape_check(who, &effect).is_some_and(|(skill, dc)| dc == 0 || self.check(who, skill, dc, false))
            }
        };
        if is_free {
            self.end_effects(holder, |other, _| is_it(other));
        }
    }

    fn escape_check(&self, who: Id, effect: &Effect) -> Option<(Skill, i32)> {
        let (dc, skill) = self.encounter[effect.infliction].escape?;
        let skills = &self.creature(who).skills;
        let better =
            if skills[Skill::Acrobatics] > skills[Skill::Athletics] { Skill::Acrobatics } else { Skill::Athletics };
        Some((skill.unwrap_or(better), if dc == 0 { 0 } else { (dc + i32::from(effect.dc_shift)).max(1) }))
    }

    /// The unlimited attack that would harm a bond most, as often as one action allows.
    fn hacking(&self, who: Id, bond: &Bond) -> Option<Hacking<'a>> {
        let (encounter, creature) = (self.encounter, self.creature(who));
        let routines = || creature.choices.iter().map(|&id| &encounter[id]).filter(|it| it.cost == Cost::Action);
        let options = creature.choices.iter().chain(&creature.attacks).filter_map(|&id| {
            let action = Some(&encounter[id]).filter(|action| !action.is_limited() && self.can_pay(who, id))?;
            let (attack, payload) = (action.attack.as_ref()?, &encounter[action.payload?]);
            let repeats = routines().filter(|routine| !routine.is_limited()).map(|routine| {
                let steps = routine.steps.iter().filter(|step| self.is_an_option_of(who, step, id));
                steps.map(|step| step.times).sum()
            });
            let through = |&(kind, mean): &(Option<_>, f32)| {
                Some(bond.defenses.expected(kind?, mean, action.magical, &encounter.rules))
            };
            let damage = payload.mean_damage.iter().filter_map(through).sum();
            Some(Hacking { action: id, attack, payload, times: repeats.fold(action.times, u16::max), damage })
        });
        let total = |hacking: &Hacking| hacking.damage * f32::from(hacking.times);
        options.filter(|hacking| hacking.damage > 0.0).max_by(|a, b| total(a).total_cmp(&total(b)))
    }

    /// Returns the bond's wear afterwards, which is its hit points if it is destroyed.
    fn hack_at(&mut self, who: Id, holder: Id, bond: &Bond, mut wear: u16) -> u16 {
        let Some(Hacking { action, attack, payload, times, .. }) = self.hacking(who, bond) else { return wear };
        let (encounter, test) = (self.encounter, Test::Attack(holder));
        self.state.stirred = true;
        for _ in 0..times {
            let odds = self.odds(who, attack.tests, &self.scene(who));
            let roll = self.roll_d20(who, test, attack.bonus, &odds);
            let critical_on = self.critical_on(who);
            let (critical, hits) = (roll.face >= critical_on, roll.hits(bond.ac, critical_on));
            self.judged(who, test, bond.ac, if critical { TestResult::Critical } else { hits.into() });
            for (kind, dice) in payload.damage.parts.iter().filter(|_| hits) {
                let Some(kind) = *kind else { continue };
                let amount = self.roll_repeated(dice, 1 + u16::from(critical));
                self.note(Event::Rolled { kind, amount });
                let taken = bond.defenses.apply(kind, amount, encounter[action].magical, &encounter.rules, |_, _| ());
                wear += taken.clamp(0, i32::from(bond.hp - wear)) as u16;
            }
            if wear == bond.hp {
                break;
            }
        }
        wear
    }
}
