//! Hiding, searching, and being found.

use super::{Fight, effects, rolls};
use crate::{
    combat::{
        plan::List,
        state::{Event, Id, nearby},
        terms::{hiding, light},
    },
    rules::{Feature, Skill},
    scenario::InflictionId,
};

/// The Hide action. The total of the check is the DC to find it.
pub fn hide(fight: &mut Fight, who: Id) {
    if hiding::watcher(fight, who, fight.space(who)).is_some() {
        return;
    }
    let made_progress = fight.work.ledger.made_progress;
    let total = rolls::check_total(fight, who, Skill::Stealth, hiding::DC, false);
    if total >= hiding::DC {
        fight.position[who].hid_on = fight.position[who].square;
        effects::inflict(fight, who, InflictionId::HIDDEN, None, total.min(i16::MAX.into()) as i16);
    }
    // Hiding alone brings no fight nearer to its end.
    fight.work.ledger.made_progress = made_progress;
}

/// The Search action: a Perception check for each enemy who has hidden.
pub fn search(fight: &mut Fight, who: Id) {
    fight.note(Event::Searched { who });
    for id in nearby::listed_near(fight, who, List::Hiding) {
        let hidden = fight.effects[id].iter().find(|effect| effect.infliction == InflictionId::HIDDEN);
        if let Some(dc) = hidden.map(|effect| i32::from(effect.dc_shift)).filter(|_| !fight.allied(who, id))
            && rolls::check(fight, who, Skill::Perception, dc, light::hampers_a_search(fight, who, id))
        {
            find(fight, id, who);
        }
    }
}

/// A hidden creature that stays in an enemy's plain view is found.
#[inline(never)]
pub fn expose(fight: &mut Fight, id: Id) {
    if let Some(by) = hiding::watcher(fight, id, fight.space(id)) {
        find(fight, id, by);
    }
}

/// A creature that has moved finds the hidden enemies that it now has in plain view.
#[inline(never)]
pub fn look_around(fight: &mut Fight, who: Id) {
    for id in nearby::listed_near(fight, who, List::Hiding) {
        if !fight.allied(who, id) && hiding::notices(fight, who, id, fight.space(id)) {
            find(fight, id, who);
        }
    }
}

fn find(fight: &mut Fight, who: Id, by: Id) {
    fight.note(Event::Found { who, by });
    reveal(fight, who);
}

#[inline]
pub fn reveal(fight: &mut Fight, who: Id) {
    if fight.has_feature(who, Feature::Hidden) {
        effects::end_where(fight, who, |_, infliction| infliction.features.contains(Feature::Hidden));
    }
}
