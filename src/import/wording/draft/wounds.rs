//! What follows from damage: a drained maximum, stolen hit points, and what becomes of one that it drops.

use serde_json::json;

use super::{Draft, Effect, Meaning};
use crate::import::{
    table::{self, has_any, merge},
    wording::tokens,
};

impl Draft {
    pub(super) fn follow_damage(&mut self, meaning: &Meaning) -> Option<()> {
        // After damage that comes each turn, these would be about that, which nothing can follow.
        let lingers = |effect: &Effect| self.action.pointer(&effect.place).is_some_and(|it| has_any(it, &["ongoing"]));
        let follows = !meaning.wound.is_null() || meaning.feeds_on.is_some();
        (!(follows && self.effects.iter().any(lingers))).then_some(())?;
        if !meaning.wound.is_null() {
            self.wound(meaning)?;
        }
        if let Some(kind) = &meaning.feeds_on {
            self.feed(kind, meaning.feeding_heals)?;
        }
        if meaning.if_dropped.is_null() {
            return Some(());
        }
        let saved = self.saved.clone().filter(|place| self.damage_at(place).is_some());
        let place = saved.clone().or_else(|| self.wounding_part())?;
        let mut rider = json!({ "later": true, "when": "target down" });
        merge(&mut rider, meaning.if_dropped.clone())?;
        let rider = json!({ "when": "not target down", "after": saved.map(|_| "either"), "rider": [rider] });
        table::push(self.action.pointer_mut(&place)?, "rider", rider);
        Some(())
    }

    fn wound(&mut self, meaning: &Meaning) -> Option<()> {
        let place = self.wounding_part()?;
        let damage = self.damage_at(&place)?.to_owned();
        if let Some(lost) = self.part()?["change_max_hp"].as_str().filter(|_| meaning.wound["leech"] == "all") {
            // It regains what the maximum has just lost, under the same save.
            let regained = tokens::negated(lost.strip_prefix('-')?).split_off(1);
            return merge(self.part()?, json!({ "rider": [{ "on": "self", "heal": regained }] }));
        }
        // A drain that a save or a guard decides is not one that always comes with the hit.
        if place != self.part && self.sentence.is_anchored && self.action.pointer(&self.part)?["after"] != "either" {
            let lost = dice_of(&damage, meaning.wound["drain"].as_str()?)?;
            self.assumed.push("the maximum falls by a fresh roll of the damage".into());
            return self.attach(json!({ "change_max_hp": tokens::negated(&lost) }));
        }
        let (part, mut keys) = (self.action.pointer_mut(&place)?, meaning.wound.clone());
        // Beside `drain`, `leech` already counts only what was drained.
        if let Some(kind) = meaning.of_type.as_ref().filter(|_| damage.contains(" + ") && !has_any(part, &["drain"])) {
            keys["leech"] = dice_of(&damage, kind)?.into();
            self.assumed.push("it regains a fresh roll of that damage".into());
        }
        merge(part, keys)
    }

    fn feed(&mut self, kind: &str, heals: bool) -> Option<()> {
        let place = self.wounding_part()?;
        // Under a guard or a save of its own, it would not come with all such damage.
        (place == self.part || !self.sentence.is_anchored).then_some(())?;
        let dice = dice_of(self.damage_at(&place)?, kind)?;
        let (rider, choice) = if heals {
            (json!({ "on": "self", "once": true, "heal": dice }), "it regains a fresh roll of that damage")
        } else {
            (json!({ "on": "self", "temp_hp": dice }), "its temporary hit points are a fresh roll of that damage")
        };
        table::push(self.action.pointer_mut(&place)?, "rider", rider);
        self.assumed.push(choice.into());
        Some(())
    }

    /// The latest part that deals damage.
    fn wounding_part(&self) -> Option<String> {
        let places = [Some(self.part.clone()), self.saved.clone(), Some(String::new())];
        places.into_iter().flatten().find(|place| self.damage_at(place).is_some())
    }

    fn damage_at(&self, place: &str) -> Option<&str> {
        self.action.pointer(place)?["damage"].as_str()
    }
}

/// The dice of one type of some damage, or of `all` of it.
fn dice_of(damage: &str, kind: &str) -> Option<String> {
    let blows = damage.split(" + ").filter(|blow| kind == "all" || blow.ends_with(kind));
    Some(blows.filter_map(|blow| blow.split(' ').next()).collect::<Vec<_>>().join("+")).filter(|dice| !dice.is_empty())
}
