//! Whom an action reaches. The pieces may come in any order and any sentence, so they are put together last.
//!
//! | Piece | Meaning |
//! |---|---|
//! | `each`, `one` | How many |
//! | `within` | Feet from the user; or from the point, with `around_point` |
//! | `point` | Feet from the user to the point at which an area is placed |
//! | `radius` | A round area: about the point if there is one, and else about the user |
//! | `in_area` | In the area that is described elsewhere |
//! | `in_stuff` | In something, such as the steam, that is taken to fill an area already described |
//! | `among` | Any of those who have been named with "each" |
//! | `surroundings` | Feet around the user, which are that area if there is no other |
//! | `zone`, `at_first` | It strikes those who come or stay later; and those who are there now. See `zone.rs` |
//! | `around_thing` | `within` is measured from something, which is taken to be at the point |
//! | `at_landing` | `within` is measured from where "it" lands: a thing that is thrown, or else its user |
//! | `left_behind` | It strikes where its user was before it moved |
//! | `another` | It is not for its user |
//! | `in_between` | It strikes a line as far as its target may be |
//! | `path` | Feet that the user moves in a straight line |
//! | `held`, `touched`, `in_space` | Grappled by the user; touched by it; in its space |
//!
//! The rest are keys of an action.

use serde_json::{Value, json};

use super::{Context, Draft, touches_target};
use crate::{
    import::{
        block::Section,
        table::{self, has_any, merge},
        wording::passage::LIMITS,
    },
    rules::Condition,
    text::Word,
};

/// Far enough for any field. An answer to an attack that names no distance has none.
const ANY_DISTANCE: u32 = 600;
/// The long range of an improvised weapon.
const THROW: u64 = 60;

const NO_SHARING: &str = "no two creatures share a space, so it reaches one that is next to it";

impl Draft {
    pub(super) fn take_aim(&mut self, aim: &Value) -> Option<()> {
        if aim.is_null() {
            return Some(());
        }
        if aim["among"] == true {
            return (self.aim["each"] == true).then_some(());
        }
        if aim["in_stuff"] == true {
            has_any(&self.aim, &["area", "radius"]).then_some(())?;
            let mut aim = aim.clone();
            table::take(&mut aim, "in_stuff");
            return self.take_aim(&aim);
        }
        let is_settled = self.has_hit || has_any(&self.action, &["save", "damage", "inflict", "rider", "absorb"]);
        if !is_settled {
            // After "it batters its foes", "each creature within 20 feet" is its friends too.
            let names_all = aim["each"] == true && has_any(aim, &["within"]);
            if names_all && !has_any(&self.aim, &["within", "area", "radius", "point", "targets"]) {
                table::take(&mut self.aim, "affects");
            }
            // "The cone" may be described twice, and "a creature" may turn out to be each.
            return merge(&mut self.aim, aim.clone());
        }
        // Afterwards a description can only pick some of those who were reached.
        let mut aim = aim.clone();
        let guard = table::take(&mut aim, "when");
        let has_area = has_any(&self.aim, &["area", "radius", "each"]);
        let is_said = |(key, value): (&String, &Value)| match key.as_str() {
            "one" | "another" | "each" | "at_first" => true,
            "in_area" => has_area,
            _ => self.aim[key] == *value,
        };
        aim.as_object()?.iter().all(is_said).then_some(())?;
        if let Some(words) = guard.as_str() {
            // "A bleeding creature" may be one that unread words have made so.
            let names_condition = words.strip_prefix("target ").and_then(Condition::from_word).is_some();
            (!names_condition || self.unread.is_empty()).then_some(())?;
            self.sentence.is_anchored = true;
            self.open_rider(json!({ "when": guard }))?;
        }
        Some(())
    }

    /// Makes an area of its user's move: the line that it runs along, or else the ground beside it afterwards.
    pub(super) fn run_over(&mut self, width: u64) -> Option<()> {
        if self.aim["area"]["width"] == width && self.aim["affects"] == "enemies" {
            // Both "it can move through their spaces" and "each creature in its path" say so.
            return Some(());
        }
        (has_any(&self.action, &["move"]) && !touches_target(&self.action)).then_some(())?;
        self.strike_along_path(width)
    }

    fn strike_along_path(&mut self, width: u64) -> Option<()> {
        let area = match table::take(&mut self.aim, "path") {
            Value::Null => {
                self.assumed.push("it strikes those beside it as its move ends".into());
                json!({ "cube": width })
            }
            feet => {
                _ = ["move", "disengage"].map(|key| table::take(&mut self.action, key));
                self.assumed.push("it strikes along its path, and stays where it is".into());
                json!({ "line": feet, "width": width })
            }
        };
        merge(&mut self.aim, json!({ "area": area, "affects": "enemies" }))
    }

    /// Takes the aim, with the pieces that only stand for others put in their terms.
    fn take_plain_pieces(&mut self, context: &Context) -> Option<Value> {
        // "That line" is the one along which it moves, if it has made no other.
        if self.aim["in_area"] == true && has_any(&self.aim, &["path"]) && !has_any(&self.aim, &["area", "radius"]) {
            self.strike_along_path(context.width())?;
        }
        let mut aim = self.aim.take();
        table::take(&mut aim, "path");
        if let Some(feet) = table::take(&mut aim, "surroundings").as_u64().filter(|feet| aim["within"] != *feet) {
            (aim["in_area"] == true && !has_any(&aim, &["area", "radius", "point", "within"])).then_some(())?;
            aim["radius"] = feet.into();
        }
        if table::take(&mut aim, "in_between") == true {
            let feet = table::take(&mut aim, "within").as_u64()?;
            merge(&mut aim, json!({ "area": { "line": feet } }))?;
            self.assumed.push("its line goes on past its target".into());
        }
        if table::take(&mut aim, "another") == true && self.action["on"] == "ally" {
            merge(&mut aim, json!({ "when": "not target me" }))?;
        }
        if table::take(&mut aim, "left_behind") == true {
            // Movement comes first in an action, and would take the area along.
            _ = ["move", "teleport", "disengage"].map(|key| table::take(&mut self.action, key));
            self.assumed.push("it strikes where it stands, and stays there".into());
        }
        if table::take(&mut aim, "at_landing") == true && !has_any(&self.action, &["move"]) {
            aim["around_point"] = true.into();
        }
        (table::take(&mut aim, "around_thing").is_null() || has_any(&aim, &["point"])).then_some(aim)
    }

    /// Turns the pieces into keys of the action. `None` if they do not say how far it reaches.
    pub(super) fn settle_aim(&mut self, context: &Context) -> Option<()> {
        let mut aim = self.take_plain_pieces(context)?;
        let [mut each, one, around_point, in_area, held, touched, in_space] =
            ["each", "one", "around_point", "in_area", "held", "touched", "in_space"]
                .map(|key| table::take(&mut aim, key) == true);
        let [within, point, radius] = ["within", "point", "radius"].map(|key| table::take(&mut aim, key).as_u64());
        let trigger = aim["trigger"].as_str().or(self.action["trigger"].as_str()).unwrap_or_default().to_owned();
        let is_aura = trigger.starts_with("other")
            && aim["sight"].is_null()
            && !has_any(&self.action, &["on", "cost", "attack"])
            && is_involuntary(context);
        each |= (trigger == "death" || is_aura) && within.is_some();

        if self.is_attack() {
            (radius.is_none() && !has_any(&aim, &["area"])).then_some(())?;
            if in_space && (each || !table::take(&mut aim, "targets").is_null()) {
                self.assumed.push(NO_SHARING.into());
            } else if each {
                let feet =
                    self.action["reach"].as_u64().or(within.and(Some(5))).filter(|_| self.action["range"].is_null())?;
                table::take(&mut self.action, "reach");
                aim["area"] = json!({ "emanation": feet });
                return merge(&mut self.action, aim);
            }
            // A copy of a melee attack stays one.
            let key = if self.is_copy { "reach" } else { "range" };
            let feet =
                within.filter(|feet| !has_any(&self.action, &["reach", "range"]) && (*feet > 5 || !self.is_copy));
            merge(&mut aim, json!({ key: feet }))?;
            return merge(&mut self.action, aim);
        }
        if has_any(&self.action, &["summon"]) && !has_any(&self.action, &["save", "damage"]) {
            (radius.is_none() && aim["area"].is_null()).then_some(())?;
            return merge(&mut self.action, json!({ "range": point.or(within), "trigger": aim["trigger"] }));
        }
        let spreads = each && radius.is_none() && !has_any(&aim, &["area"]);
        // "A creature within 60 feet" does not become all of them for a later "each".
        (!(spreads && one && within.is_some() && point.is_none() && trigger.is_empty() && aim["targets"].is_null()))
            .then_some(())?;
        let (radius, within) = if spreads && aim["targets"].is_null() { (within, None) } else { (radius, within) };
        let mut range = point.or(within.filter(|within| Some(*within) != radius));
        // What comes of a hit falls only on the one that was hit.
        (!(around_point && trigger == "hit")).then_some(())?;
        if around_point && range.is_none() && is_thrown_any_distance(context) {
            self.assumed.push(format!("it is thrown up to {THROW} feet, as it names no distance"));
            range = Some(THROW);
        }
        match (radius, range) {
            (Some(feet), Some(_)) => merge(&mut aim, json!({ "area": { "sphere": feet } }))?,
            (Some(feet), None) if !around_point => {
                if context.passage.section == Section::Lair && !spreads {
                    self.assumed.push("its area is around its user".into());
                }
                merge(&mut aim, json!({ "area": { "emanation": feet } }))?
            }
            (Some(_), None) => return None,
            (None, _) if each && held => merge(&mut aim, json!({ "area": { "emanation": context.reach } }))?,
            (None, _) => {}
        }
        if has_any(&aim, &["area"]) {
            let is_placed = has_any(&aim["area"], &["sphere", "cube", "wall"]);
            // An area that strikes as turns start is an aura; one that an action leaves behind is not read.
            (is_placed
                || point.is_none()
                    && (trigger.is_empty()
                        || !has_any(&aim["area"], &["cone", "line"])
                        || !trigger.starts_with("other")))
            .then_some(())?;
            table::take(&mut aim, "sight");
            merge(&mut aim, json!({ "range": range.filter(|_| is_placed) }))?;
            return merge(&mut self.action, aim);
        }
        (!in_area && point.is_none()).then_some(())?;
        table::take(&mut aim, "affects");
        let strikes =
            has_any(&self.action, &["save", "damage", "inflict", "rider", "push", "pull", "kill", "drop", "heal"]);
        // Without that, it may only describe a poison or a disease that another entry gives.
        let names_user = context.passage.tokens.iter().any(|token| token.word == "@");
        let is_aim_read = self.unread.is_empty() || (self.saved.is_some() && !self.has_unread_opening);
        let answers = super::answers_a_blow(&trigger);
        match within {
            _ if self.action["on"] == "self" || (!strikes && !trigger.is_empty()) => {
                table::take(&mut aim, "sight");
                merge(&mut aim, json!({ "when": within.map(|feet| format!("target within {feet}")) }))?;
            }
            Some(feet) if feet > 5 || trigger.starts_with("other") => aim["range"] = feet.into(),
            Some(_) => {}
            None if !strikes || trigger == "hit" || has_any(&self.action, &["range", "reach"]) => {}
            None if answers
                && !has_any(&self.action, &["save", "damage", "inflict"])
                && !self.action["rider"][0]["use"].is_null() =>
            {
                aim["reach"] = json!(Some(context.reach).filter(|feet| *feet > 5));
            }
            None if answers => aim["range"] = ANY_DISTANCE.into(),
            None if has_any(&self.action, &["pull"]) && aim["when"] == "target restrained by me" => {
                aim["range"] = ANY_DISTANCE.into();
            }
            None if held && context.reach > 5 => aim["reach"] = context.reach.into(),
            None if held || touched => {}
            None if in_space && trigger.is_empty() => {
                self.assumed.push(NO_SHARING.into());
            }
            None if in_space && trigger.starts_with("other") && !has_any(&context.passage.keys, &LIMITS) => {
                self.assumed.push(format!("{NO_SHARING}, once a round"));
                merge(&mut aim, json!({ "range": 5, "uses": 1, "per": "round" }))?;
            }
            None if one && !each && trigger.is_empty() && is_aim_read && names_user => {
                self.assumed.push("it reaches 5 feet, as it names no distance".into());
            }
            None => return None,
        }
        merge(&mut self.action, aim)
    }
}

/// Whether an entry is a trait that its creature has no say in, and so cannot keep from its friends.
fn is_involuntary(context: &Context) -> bool {
    let passage = context.passage;
    let chooses = passage.tokens.windows(2).any(|pair| pair[0].word == "@" && pair[1].word == "can");
    passage.section == Section::Traits && passage.keys == json!({}) && !chooses
}

/// Whether something is thrown, and the only distance in the entry is the size of its burst.
fn is_thrown_any_distance(context: &Context) -> bool {
    let words = || context.passage.tokens.iter().map(|token| token.word.as_str());
    words().any(|word| matches!(word, "throw" | "hurl" | "lob" | "toss" | "tosse"))
        && words().filter(|word| matches!(*word, "feet" | "range" | "mile")).count() == 1
}
