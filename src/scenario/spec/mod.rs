//! The scenario format as types: what a file may say, before names are resolved.
//!
//! A field that serde knows as `*` holds keys that are written in its parent's table. Doc comments here are the help
//! text of the JSON Schema.

mod action;
mod area;
mod character;
mod creature;
mod effect;
mod field;
mod payload;
mod rules;
mod scenario;
mod spell_feature;
mod values;

pub use action::*;
pub use area::*;
pub use character::*;
pub use creature::*;
pub use effect::*;
pub use field::*;
pub use payload::*;
pub use rules::*;
pub use scenario::*;
use schemars::{Schema, generate::SchemaSettings, transform::RecursiveTransform};
use serde_json::{Map, Value, json};
pub use spell_feature::*;
pub use values::*;

/// The JSON Schema of a scenario file, for editors.
pub fn schema() -> Schema {
    let forbid_other_keys = |schema: &mut Schema| {
        if schema.get("properties").is_some() && schema.get("additionalProperties").is_none() {
            schema.insert("additionalProperties".into(), false.into());
        }
        schema.remove("default");
        // Any table may give only what it changes in the one that it extends.
        schema.remove("required");
    };
    let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(forbid_other_keys));
    let mut schema = settings.into_generator().into_root_schema_for::<ScenarioSpec>();
    schema.get_mut("definitions").into_iter().for_each(describe_parts);
    schema
}

/// Adds what is true only of the parts of a character, which are worked out before they are read into these types.
fn describe_parts(definitions: &mut Value) {
    let needs = json!({ "type": "array", "items": { "type": "string" }, "description": "In a part of a character: what it must have or be, or this entry is left out." });
    for entry in ["ActionSpec", "TraitSpec", "RiderSpec", "SpellFeatureSpec", "BenefitSpec", "WeaponFeatureSpec"] {
        definitions[entry]["properties"]["needs"] = needs.clone();
    }
    definitions["InflictSpec"]["anyOf"][1]["properties"]["needs"] = needs;
    definitions["ActionSpec"]["properties"]["weapon"] = json!({ "type": "string", "description": "In a part of a character: the weapon whose attack bonus, damage, reach, range and tags it takes." });
    let part = &mut definitions["PartSpec"]["properties"];
    part["level"] = part.as_object_mut().and_then(|keys| keys.remove("levels")).unwrap_or_default();
    definitions["DamageType"] = json!({ "anyOf": [definitions["DamageType"], { "const": "{choice}" }] });
}

/// The keys of an action, rider or trait that say only when, how often, at whom or with what roll it works.
const QUALIFIERS: &str = "name remove unmodelled tags level slot spell verbal magical concentration cost legendary_cost \
    trigger chance forced quiet faces leash when uses per recharge spend consume times on targets attack ability on_miss reach range sight area \
    affects supply ignores_cover reaches_inside save on_success immune_after_save after later instead aura passive spread arcs burst spare \
    instantaneous save_advantage save_disadvantage for rolls up_to refund casting";

/// Whether an action, rider or trait with these keys does anything.
pub(crate) fn has_effect<'a>(mut keys: impl Iterator<Item = &'a str>) -> bool {
    keys.any(|key| !QUALIFIERS.split(' ').any(|qualifier| qualifier == key.replace(['-', ' '], "_")))
}

/// A spec under the keys that a file uses, without the keys that say nothing.
pub(crate) fn to_value(spec: &impl serde::Serialize) -> Value {
    tidy(serde_json::to_value(spec).expect("specs have only text keys"))
}

fn tidy(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(tidy).collect(),
        Value::Object(entries) => {
            let mut kept = Map::new();
            for (key, value) in entries {
                match tidy(value) {
                    Value::Object(inner) if key == "*" => kept.extend(inner),
                    // An empty `lair` still says that it has one.
                    Value::Object(inner) if inner.is_empty() && key != "lair" => {}
                    Value::Array(items) if items.is_empty() => {}
                    Value::Null => {}
                    // These may be on unless they are switched off.
                    Value::Bool(false)
                        if !matches!(key.as_str(), "bloodless" | "grid" | "at_first" | "on_entry" | "difficult") => {}
                    value => drop(kept.insert(key, value)),
                }
            }
            kept.into()
        }
        other => other,
    }
}
