//! Whether an area harms objects.

use serde_json::Value;

use super::{gribble, whole_action};

fn guard(title: &str, victims: &str, kind: &str, more: &str) -> Value {
    let text =
        format!("{victims} in a 15-foot cone must succeed on a DC 12 Dexterity save or take 7 (2d6) {kind} damage.");
    whole_action(&gribble(&format!("Actions\n{title}. {text} {more}")), "Puff")["when"].clone()
}

#[test]
fn an_area_that_names_only_creatures_spares_objects() {
    assert_eq!(guard("Puff", "Each creature", "acid", ""), "not target object");
    assert_eq!(guard("Puff", "Each creature", "fire", "The fire ignites flammable objects."), "not target object");
    assert_eq!(guard("Puff (While Bloodied)", "Each creature", "acid", ""), "self bloodied and not target object");
}

#[test]
fn an_area_has_no_guard_if_it_names_objects_or_cannot_harm_them() {
    assert_eq!(guard("Puff", "Each creature and object", "acid", ""), Value::Null);
    assert_eq!(guard("Puff", "Each creature", "poison", ""), Value::Null);
}
