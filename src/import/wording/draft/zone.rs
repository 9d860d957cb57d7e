//! An area that stays. Whom it strikes later is a piece of the aim; how long it lasts and what it is like come apart.

use serde_json::json;

use super::{Context, Draft, Meaning};
use crate::import::{
    table::{self, has_any, merge},
    wording::tokens::Token,
};

/// The keys by which a zone matters even if it strikes nobody.
const TERRAIN: [&str; 4] = ["obscured", "darkness", "difficult", "wall"];
/// Longer than any fight.
const LONG: u64 = 600;

impl Draft {
    pub(super) fn describe_zone(&mut self, meaning: &Meaning, context: &Context) -> Option<()> {
        let lasts = &meaning.zone_lasts;
        if meaning.zone.is_null() && lasts.is_null() {
            return Some(());
        }
        // After a summons, what "remains for 1 minute" is the creature.
        let is_chosen = context.passage.section.is_chosen() && !has_any(&self.action, &["attack", "summon"]);
        let is_always_there = meaning.action["trigger"] == "fight-start";
        ((is_chosen || is_always_there) && self.sentence.guard.is_none() && !self.sentence.awaits_result)
            .then_some(())?;
        self.zone_said.push(self.sentence.bytes.clone());
        if !lasts.is_null() {
            let is_brief = lasts["until"].as_str().is_some_and(|until| until.contains("turn"));
            let rounds = lasts["rounds"].as_u64().or_else(|| lasts["rounds"].as_str()?.parse().ok());
            let rounds = rounds.map_or(if is_brief { 1 } else { LONG }, |rounds| rounds.min(LONG));
            merge(&mut self.zone, json!({ "rounds": rounds }))?;
        }
        merge(&mut self.zone, meaning.zone.clone())
    }

    pub(super) fn changes_terrain(&self) -> bool {
        has_any(&self.zone, &TERRAIN)
    }

    /// Gives the action its zone, once its area is known. `None` if it strikes later and has no area to do it in.
    pub(super) fn settle_zone(&mut self, context: &Context) -> Option<()> {
        let (visits, at_first) = (table::take(&mut self.action, "zone"), table::take(&mut self.action, "at_first"));
        let has_area = has_any(&self.action, &["area"]);
        (visits.is_null() || has_area).then_some(())?;
        if !has_area || (visits.is_null() && !self.changes_terrain()) {
            self.unread.append(&mut self.zone_said);
            return self.has_results().then_some(());
        }
        let mut zone = json!({ "at": "never", "on_entry": false, "at_first": visits.is_null() || at_first == true });
        table::overlay(&mut zone, visits);
        table::overlay(&mut zone, self.zone.take());
        if zone["rounds"].is_null() && self.unread.is_empty() {
            zone["rounds"] = 10.into();
            self.assumed.push("its area lasts a minute, as it names no time".into());
        } else if zone["rounds"].is_null() || (zone["wall"] == true && !self.unread.is_empty()) {
            // The unread words may say how soon it ends, or how it is broken through.
            zone["rounds"] = 1.into();
        }
        let follows = |pair: &[Token]| pair[0].word == "move" && pair[1].word == "with";
        let is_carried = self.action["trigger"] == "fight-start" || context.passage.tokens.windows(2).any(follows);
        if has_any(&self.action["area"], &["emanation"]) && !is_carried {
            self.assumed.push("its area moves with it".into());
        }
        self.action["zone"] = zone;
        Some(())
    }
}
