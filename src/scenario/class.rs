//! The levels of a class, or of any other part of a character, and the hero that a class makes.

use super::{
    slips,
    source::{Node, Outcome, Problem, Value},
};
use crate::text::quoted;

/// The last level of a class.
pub const MAX_CLASS_LEVEL: u8 = 20;
/// The lists of names that each level adds to.
const ADDED_UP: [&str; 14] = [
    "spells",
    "prepared",
    "immune",
    "resist",
    "vulnerable",
    "heals_from",
    "unmodelled",
    "drawbacks",
    "feats",
    "options",
    "grants",
    "proficiencies",
    "expertise",
    "requires",
];

/// What each of a definition's levels gains, in order, as far as `level`.
pub(super) fn levels_up_to(definition: &Node, level: i32) -> Outcome<Vec<(u8, &Node)>> {
    let mut gains = Vec::new();
    for (key, entry) in definition.get("level").map(Node::table).transpose()?.into_iter().flat_map(|it| it.entries()) {
        let gained = key.parse().ok().filter(|gained| (1..=MAX_CLASS_LEVEL).contains(gained));
        gains.push((gained.ok_or_else(|| entry.key_origin.problem("there are levels 1 to 20"))?, &entry.node));
    }
    gains.retain(|(gained, _)| i32::from(*gained) <= level);
    gains.sort_by_key(|(gained, _)| *gained);
    Ok(gains)
}

/// Lays `gain` over `hero` as `extends` would, except that lists of names add up.
pub(super) fn lay_level(hero: &mut Node, mut gain: Node) -> Outcome<()> {
    for entry in gain.table_mut()?.entries_mut().filter(|entry| ADDED_UP.contains(&entry.key.as_str())) {
        if let Some(old) = hero.get_mut(&entry.key).filter(|_| !entry.node.awaits_a_value()) {
            entry.node.items_mut().splice(..0, std::mem::take(old.items_mut()));
        }
    }
    hero.merge(gain);
    Ok(())
}

/// Checks what a user's levels add to those before them. `others` hold the rest of the hero's entries.
pub(super) fn slips_in_levels(class: &Node, level: i32, others: &[Node]) -> Outcome<Vec<Problem>> {
    let (gains, mut hero, mut warnings) =
        (levels_up_to(class, MAX_CLASS_LEVEL.into())?, Node::empty_table(class.origin), Vec::new());
    for (index, &(_, gain)) in gains.iter().enumerate().filter(|(_, (gained, _))| i32::from(*gained) <= level) {
        let before = hero.clone();
        lay_level(&mut hero, gain.clone())?;
        if !gain.origin.is_built_in() {
            let to_come: Vec<_> = gains[index + 1..].iter().map(|(_, gain)| *gain).chain(others).collect();
            warnings.extend(slips::check(&before, &hero, &to_come)?);
        }
    }
    Ok(warnings)
}

/// A class's hero of this level, with the warnings. With a `hit_die` it is a build, and without one its levels as they are.
pub(super) fn hero(id: &str, class: &Node, level: u8) -> Outcome<(Node, Vec<Problem>)> {
    let number = Node::whole(level.into(), class.origin);
    if class.get("hit_die").is_some() {
        return Ok((Node::with_entry("classes", Node::with_entry(id, number)), Vec::new()));
    }
    if let Some((_, stray)) = class.table()?.entries().find(|(key, _)| *key != "level") {
        let advice = "a class without a `hit_die` has only `extends` and levels, such as [class.monk.level.1]";
        return Err(stray.key_origin.problem(format!("unknown key {}: {advice}", quoted(&stray.key))));
    }
    class.origin.require(class.get("level").is_some(), "a class needs at least `level.1`")?;
    let mut hero = Node::with_entry("level", number);
    levels_up_to(class, level.into())?.into_iter().try_for_each(|(_, gain)| lay_level(&mut hero, gain.clone()))?;
    if let Some(Node { value: Value::Text(name), .. }) = hero.table_mut()?.get_mut("name") {
        *name = format!("{name} {level}");
    }
    Ok((hero, slips_in_levels(class, level.into(), &[])?))
}
