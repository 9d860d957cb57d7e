//! Makes a hero out of a class's levels.

use super::{
    slips,
    source::{Node, Outcome, Problem, Value},
};
use crate::text::quoted;

pub(super) const MAX_CLASS_LEVEL: u8 = 20;

/// A class's levels up to `level`, laid over each other. Lists of names add up. With it come the warnings.
pub(super) fn hero(class: &Node, level: u8) -> Outcome<(Node, Vec<Problem>)> {
    if let Some((_, stray)) = class.table()?.entries().find(|(key, _)| *key != "level") {
        let advice = "a class has only `extends` and levels, such as [class.monk.level.1]";
        return Err(stray.key_origin.problem(format!("unknown key {}: {advice}", quoted(&stray.key))));
    }
    let levels = class.get("level").ok_or_else(|| class.origin.problem("a class needs at least `level.1`"))?.table()?;
    let mut gains = Vec::new();
    for (key, entry) in levels.entries() {
        let gained = key.parse().ok().filter(|gained| (1..=MAX_CLASS_LEVEL).contains(gained));
        gains.push((gained.ok_or_else(|| entry.key_origin.problem("a class has levels 1 to 20"))?, &entry.node));
    }
    gains.sort_by_key(|(gained, _)| *gained);

    let mut hero = Node::with_entry("level", Node::new(Value::Whole(level.into()), class.origin));
    let mut warnings = Vec::new();
    for (index, &(_, gain)) in gains.iter().enumerate().filter(|(_, (gained, _))| *gained <= level) {
        let (before, mut gain) = ((!gain.origin.is_built_in()).then(|| hero.clone()), gain.clone());
        for key in ["spells", "immune", "resist", "vulnerable", "unmodelled", "drawbacks"] {
            if let (Some(old), Some(new)) = (hero.get(key), gain.table_mut()?.get_mut(key)) {
                new.items_mut().splice(..0, old.items().iter().cloned());
            }
        }
        hero.merge(gain);
        if let Some(before) = before {
            let to_come: Vec<_> = gains[index + 1..].iter().map(|(_, gain)| *gain).collect();
            warnings.extend(slips::check(&before, &hero, &to_come)?);
        }
    }
    if let Some(Node { value: Value::Text(name), .. }) = hero.table_mut()?.get_mut("name") {
        *name = format!("{name} {level}");
    }
    Ok((hero, warnings))
}
