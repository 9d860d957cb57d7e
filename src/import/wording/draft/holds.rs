//! Grapples, and creatures that are held inside another.

use serde_json::{Value, json};

use super::{Context, Draft, any_part, endings::is_loose, owner_of};
use crate::{
    import::table::{self, has_any, items, merge},
    text::slug,
};

const ONE_AT_A_TIME: &str = "(self holding < 1 or target grappled by me)";

impl Draft {
    /// Splits the latest grapple in two: one that includes more, for a target that fits a guard, and one for the rest.
    pub(super) fn hold_tighter(&mut self, more: &Value) -> Option<()> {
        let (place, guard) = (self.effect_named("grappled")?, more["when"].as_str()?);
        let loose = self.action.pointer_mut(&place)?.take();
        let mut tight = loose.clone();
        merge(&mut tight, json!({ "includes": more["includes"] }))?;
        let riders =
            json!([{ "when": guard, "inflict": [tight] }, { "when": format!("not ({guard})"), "inflict": [loose] }]);
        merge(self.action.pointer_mut(owner_of(&place))?, json!({ "rider": riders }))
    }

    pub(super) fn hold_at_most(&mut self, most: u64) -> Option<()> {
        // A bite that may also swallow still bites when its user is full.
        let place = self.effect_named("swallowed")?;
        merge(self.action.pointer_mut(owner_of(&place))?, json!({ "when": format!("self swallowing < {most}") }))
    }

    pub(super) fn grapple_only_one(&mut self) -> Option<()> {
        self.effect_named("grappled").filter(|_| self.most_grappled.is_none())?;
        let is_counted = self.action["when"].as_str().is_some_and(|guard| guard.contains("self holding"));
        (!is_counted).then_some(())?;
        merge(&mut self.action, json!({ "when": ONE_AT_A_TIME }))
    }

    /// "If it has no creature buried" is a limit that no guard can keep, unless the burial is a swallowing.
    pub(super) fn counts_what_is_not_inside(&self) -> bool {
        let counts = |part: &Value| part["when"].as_str().is_some_and(|guard| guard.contains("self swallowing"));
        let swallows = |effect: &Value| items(&effect["features"]).iter().any(|feature| feature == "swallowed");
        !self.coined.is_empty()
            && any_part(&self.action, &counts)
            && !any_part(&self.action, &|part| items(&part["inflict"]).iter().any(swallows))
    }

    pub(super) fn never_miss_held(&mut self, context: &Context) -> Option<()> {
        // A title's cost or limit would fall on the trigger too.
        self.never_misses_held = self.is_attack() && context.passage.keys == json!({});
        self.never_misses_held.then_some(())
    }

    /// The trigger that turns a miss against a grappled target into a hit.
    pub(super) fn sure_hit(&self, attack: &str) -> Option<Value> {
        let when = format!("using {} and target grappled by me", slug(attack));
        let trigger =
            json!({ "name": format!("{attack} (Sure Hit)"), "trigger": "miss", "when": when, "succeed": true });
        self.never_misses_held.then_some(trigger)
    }

    /// "It can't use that claw on another" is no limit of one, where the entry goes on to count its claws.
    pub(super) fn count_limbs(&mut self) {
        let Some(Value::String(guard)) = self.action.get_mut("when") else { return };
        if guard.matches("or target grappled by me)").count() > 1 {
            let (before, after) = (format!("{ONE_AT_A_TIME} and "), format!(" and {ONE_AT_A_TIME}"));
            *guard = guard.replacen(if guard.contains(&before) { &before } else { &after }, "", 1);
        }
    }

    /// Damage each turn that follows a grapple, and is given no end of its own, is the grapple's.
    pub(super) fn squeeze_while_held(&mut self) -> Option<()> {
        let [.., grapple, harm] = &self.effects[..] else { return None };
        let is_bare_harm = |keys: &Value| is_loose(keys) && has_any(keys, &["ongoing"]);
        let is_grapple = |keys: &Value| keys["condition"] == "grappled" && !has_any(keys, &["ongoing"]);
        let is_beside = owner_of(&grapple.place) == owner_of(&harm.place);
        (self.unread.is_empty() && is_beside && is_grapple(self.action.pointer(&grapple.place)?)).then_some(())?;
        let keys = self.action.pointer_mut(&harm.place).filter(|keys| is_bare_harm(keys))?.take();
        self.assumed.push("its damage each turn lasts as long as the grapple".into());
        merge(self.action.pointer_mut(&grapple.place)?, keys)
    }

    /// The entry has said how many its user can grapple with it.
    pub(super) fn limit_grapples(&mut self) {
        let Some(most) = self.most_grappled else { return };
        for effect in &self.effects {
            if let Some(grapple) = self.action.pointer_mut(&effect.place).filter(|it| it["condition"] == "grappled") {
                grapple["holds"] = most.into();
            }
        }
    }

    /// Nothing outside reaches one that is swallowed, which an entry that names no cover may not mean.
    pub(super) fn note_cover_inside(&mut self, context: &Context) {
        let names_cover = context.passage.tokens.iter().any(|token| token.word == "cover");
        if !names_cover && self.effect_named("swallowed").is_some() {
            self.assumed.push("the cover inside it is total".into());
        }
    }

    /// Gives a way out to one that is held with none.
    pub(super) fn keep_holds(&mut self, context: &Context) {
        for effect in &self.effects {
            let held = self.action.pointer_mut(&effect.place).filter(|keys| !has_any(keys, &["escape", "regurgitate"]));
            match (held, context.escape_dc) {
                (Some(keys), Some(dc)) if keys["name"] == "engulfed" => {
                    keys["escape"] = dc.into();
                    self.assumed.push("the target is out of reach until it escapes the grapple".into());
                }
                (Some(keys), _) if keys["name"] == "attached" => {
                    table::overlay(keys, json!({ "escape": 0, "ends_on": ["help"] }));
                    self.assumed.push("anyone can pull it off with an action".into());
                }
                _ => {}
            }
        }
    }
}

/// Once the swallowing that was at this place is lost, the grapple that it would have ended stays.
pub(super) fn keep_grapple(action: &mut Value, place: &str, lost: &Value) {
    let owner = action.pointer_mut(owner_of(place));
    owner.filter(|_| matches!(lost["name"].as_str(), Some("engulfed" | "swallowed"))).map(|it| table::take(it, "cure"));
}
