//! The Exhaustion condition. What its levels do to rolls is in [`Rules::level_modifier`](crate::rules::Rules::level_modifier).

use bevy_ecs::prelude::*;

use super::damage::RulesInForce;
use crate::{
    combat::state::{Column, Event, Events, Exhaustion, Update, Updates, Vitality},
    rules::Condition,
};

/// Adds the levels that drops and effects have queued. The update that follows finds that the last kills.
pub fn gain_exhaustion(
    rules: Res<RulesInForce>,
    mut updates: ResMut<Updates>,
    mut creatures: Query<(&mut Exhaustion, &Vitality)>,
    mut events: ResMut<Events>,
) {
    let Updates { exhaustion: gains, exhaustion_runs, asked, .. } = &mut *updates;
    *exhaustion_runs += 1;
    if gains.is_empty() {
        return;
    }
    let (exhaustion, vitality) = Column::all(&mut creatures);
    let mut exhaustion = Column::from(exhaustion);
    for (who, levels) in gains.drain(..).filter(|(who, _)| !vitality[who.index()].life.is_dead()) {
        let level = u16::from(exhaustion[who].0).saturating_add(levels).min(rules.0.fatal_exhaustion().into());
        exhaustion[who] = Exhaustion(level as u8);
        events.note(Event::Level { who, effect: Condition::Exhaustion.into(), level });
        asked.push((who, Update::Refresh));
    }
}
