//! Stabilizing, patching up, rousing and breaking free.

use smallvec::SmallVec;

use super::{Fight, action, dying, effects, levels, rolls};
use crate::{
    combat::{
        state::{Aid, Effect, Event, Id, Test, TestResult},
        terms::{
            aid::{self, Hacking, WayOut},
            attack::AttackTerms,
            cost, payload,
        },
    },
    rules::Skill,
    scenario::Cost,
};

/// The actor spends its action on a creature beside it, if it still can.
pub fn give(fight: &mut Fight, patient: Id, help: Aid) {
    let who = fight.actor();
    if !fight.is_able(who) || !cost::has_time_for(fight, who, Cost::Action) || !fight.is_in_range(who, patient, 1) {
        return fight.ask(who, |policy, ask| policy.thwarted(ask, patient));
    }
    action::spend_time(fight, who, Cost::Action);
    fight.mark_progress();
    let kit = aid::kit(fight, who, help);
    fight.note(Event::Aided { who, target: patient, aid: help, kit: kit.is_some() });
    kit.into_iter().for_each(|kit| fight.pools[who][kit].left -= 1);
    let (dc, hampered) = aid::difficulty(fight, patient, help);
    match help {
        Aid::Rouse => rouse(fight, who, patient),
        _ if kit.is_none() && !rolls::check(fight, who, Skill::Medicine, dc, hampered) => {}
        Aid::Patch => levels::stop_bleeding(fight, patient),
        Aid::Stabilize => dying::stabilize(fight, patient),
    }
}

pub fn struggle(fight: &mut Fight, who: Id, effect: Effect) {
    if let Some((way, _)) = aid::way_out(fight, who, who, &effect) {
        work_loose(fight, who, who, effect, way);
    }
}

/// Ends what needs only a shake, or else works at the first effect that takes more.
fn rouse(fight: &mut Fight, who: Id, holder: Id) {
    let ways = fight.effects[holder].iter().filter_map(|effect| {
        Some((*effect, aid::way_to_help(fight, who, holder, effect).filter(|way| way.1 > 0.0)?.0))
    });
    let (easy, hard): (SmallVec<[_; 2]>, SmallVec<[_; 2]>) = ways.partition(|(_, way)| matches!(way, WayOut::Free));
    match hard.first() {
        Some(&(effect, way)) if easy.is_empty() => work_loose(fight, who, holder, effect, way),
        _ => effects::end_where(fight, holder, |effect, _| easy.iter().any(|(other, _)| other == effect)),
    }
}

fn work_loose(fight: &mut Fight, who: Id, holder: Id, effect: Effect, way: WayOut) {
    fight.note(Event::Struggled { who, effect: fight.encounter[effect.infliction].name });
    let is_free = match way {
        WayOut::Free => true,
        WayOut::Check(skill, dc) => rolls::check(fight, who, skill, dc, false),
        WayOut::Force(hacking) => {
            let wear = hack_at(fight, who, holder, hacking, effect.wear);
            fight.effects[holder].0.iter_mut().filter(|other| other.is(&effect)).for_each(|other| other.wear = wear);
            wear == hacking.bond.hp
        }
    };
    if is_free {
        effects::end_where(fight, holder, |other, _| other.is(&effect));
    }
}

/// Returns the bond's wear afterwards, which is its hit points if it is destroyed.
fn hack_at(fight: &mut Fight, who: Id, holder: Id, hacking: Hacking, mut wear: u16) -> u16 {
    fight.mark_progress();
    let (Fight { view, work, .. }, bond, test) = (fight, hacking.bond, Test::Attack(holder));
    let (terms, magical) =
        (AttackTerms::on_object(view, who, hacking.attack, bond.ac), view.encounter[hacking.action].magical);
    for _ in 0..hacking.times {
        let roll = rolls::d20(work, who, test, &terms.odds);
        let (hits, is_critical) = (terms.mark.is_hit_by(roll.face, roll.total), terms.mark.is_critical(roll.face));
        work.note(Event::Judged {
            who,
            test,
            against: bond.ac,
            result: if is_critical { TestResult::Critical } else { hits.into() },
        });
        for (kind, dice) in hacking.payload.damage.parts.iter().filter(|_| hits) {
            let Some(kind) = *kind else { continue };
            let amount = work.roll_repeated(dice, 1 + u16::from(is_critical && payload::can_double(kind, false)));
            work.note(Event::Rolled { kind, amount });
            wear += bond
                .defenses
                .apply(kind, amount, magical, &view.encounter.rules, |_, _| ())
                .clamp(0, i32::from(bond.hp - wear)) as u16;
        }
        if wear == bond.hp {
            break;
        }
    }
    wear
}
