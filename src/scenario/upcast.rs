//! What changes about a spell from some slot level up, beyond the numbers that a formula can give.

use super::{
    formula::{Variables, mentions},
    source::{Node, Outcome},
    spec::ActionSpec,
};

/// Whether a higher slot makes a different spell.
pub(super) fn grows_with_its_slot(spell: &Node) -> bool {
    spell.get("upcast").is_some() || mentions(spell, "slot")
}

/// Lays each entry of `upcast` that `level` reaches over the spell, lowest first. The others are only checked.
pub(super) fn cast_at(spell: &mut Node, level: i32, variables: &Variables) -> Outcome<()> {
    let Some(list) = spell.table_mut()?.remove("upcast") else { return Ok(()) };
    list.origin.require(spell.get("level").is_some(), "`upcast` is for a spell with a `level`")?;
    let mut entries = Vec::new();
    for entry in list.items() {
        let (mut filled, mut variables) = (entry.clone(), variables.clone());
        variables.set("slot", 9);
        variables.fill(&mut filled)?;
        let changes: ActionSpec = filled.read()?;
        let from = changes.level.ok_or_else(|| entry.origin.problem("an entry of `upcast` needs its `level`"))?;
        let is_same_spell = changes.cast.is_none() && changes.name.is_none() && changes.upcast.is_empty();
        entry.origin.require(is_same_spell, "an entry of `upcast` takes no `name`, `cast` or `upcast`")?;
        entries.push((from.0, entry));
    }
    entries.sort_by_key(|(from, _)| *from);
    let origin = spell.origin;
    entries.into_iter().filter(|(from, _)| *from <= level).for_each(|(_, entry)| spell.merge(entry.clone()));
    spell.origin = origin;
    Ok(())
}
