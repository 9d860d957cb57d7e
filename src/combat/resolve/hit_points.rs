//! Hit points, their maximum, temporary hit points and healing.

use super::{Fight, durations, dying, levels, presence};
use crate::{
    combat::{
        state::{Blow, Event, Hp, Id, TempHp},
        terms::effects,
    },
    rules::Denied,
    scenario::Cue,
};

/// The hit point maximum never goes past this, whatever raises it.
const HIGHEST_MAXIMUM: i32 = 100_000_000;

#[inline]
pub fn set(fight: &mut Fight, id: Id, hp: i32) {
    let change = hp - std::mem::replace(&mut fight.hp[id].current, hp);
    if change != 0 {
        presence::track_hp(fight, id, change);
    }
}

/// Restores hit points. Magical healing also ends Bleeding, even at full hit points.
#[inline(never)]
pub fn heal(fight: &mut Fight, id: Id, amount: i32, magical: bool) {
    if amount <= 0 || !effects::can_regain_hp(fight, id) {
        return;
    }
    let amount = amount.min(fight.hp[id].missing());
    let hp = fight.hp[id].current + amount;
    set(fight, id, hp);
    fight.note(Event::Healed { who: id, amount, hp });
    fight.work.ledger.made_progress |= amount > 0;
    if magical {
        if fight.encounter.rules.healing_ends_bleeding {
            levels::stop_bleeding(fight, id);
        }
        durations::cue(fight, id, Cue::Healing, None);
    }
    if amount > 0 && !fight.life(id).is_up() {
        dying::get_up(fight, id);
    }
}

/// A creature is left with so many hit points instead of dropping.
pub fn endure(fight: &mut Fight, who: Id, hp: i32) {
    let hp = hp.min(fight.hp[who].max);
    set(fight, who, hp);
    fight.note(Event::Endured { who, hp });
}

/// Takes hit points away. It is not damage, so nothing softens it or answers it.
pub fn lose(fight: &mut Fight, id: Id, amount: i32, blow: Blow) {
    if amount <= 0 {
        return;
    }
    let left = fight.hp[id].current - amount;
    set(fight, id, left.max(0));
    fight.note(Event::Sapped { who: id, amount, hp: left.max(0) });
    fight.mark_progress();
    if left <= 0 {
        dying::drop_to_zero(fight, id, blow, -left);
    }
}

/// The larger amount is kept, unless the new ones `replace` the old.
pub fn offer_temporary(fight: &mut Fight, id: Id, offered: i32, replace: bool) {
    if fight.life(id).is_dead() || fight.status[id].denied.contains(Denied::TempHp) {
        return;
    }
    let kept = if replace { offered.max(0) } else { offered.max(fight.temp_hp[id].0) };
    fight.vitality[id].has_lent_hp &= kept != offered;
    fight.temp_hp[id] = TempHp(kept);
    fight.note(Event::TempHp { who: id, offered, kept });
}

/// Raises or lowers the maximum until a long rest. Lowering it is not damage.
pub fn change_maximum(fight: &mut Fight, id: Id, change: i32) {
    let is_barred = change < 0 && fight.hp[id].changed + change < 0 && fight.status[id].denied.contains(Denied::Drain);
    if change != 0 && !fight.life(id).is_dead() && !is_barred {
        fight.hp[id].changed = fight.hp[id].changed.saturating_add(change).clamp(-HIGHEST_MAXIMUM, HIGHEST_MAXIMUM);
        update_maximum(fight, id);
    }
}

pub fn update_maximum(fight: &mut Fight, id: Id) {
    let Hp { current, base, changed, bonus, .. } = fight.hp[id];
    let max_hp = (base + changed + bonus).clamp(0, HIGHEST_MAXIMUM);
    fight.hp[id].max = max_hp;
    set(fight, id, current.min(max_hp));
    fight.note(Event::MaxHp { who: id, max_hp, hp: current.min(max_hp) });
    if max_hp == 0 {
        dying::succumb(fight, id);
    }
}
