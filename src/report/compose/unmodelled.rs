//! What is not simulated: in brief for the summary, and in full on a page.

use indexmap::{IndexMap, IndexSet};

use crate::{
    report::document::{Block, Label, PageBlock, Section},
    scenario::{Creature, Encounter},
};

/// The most entries that the summary gives for one creature, each way.
const NAMED_ENTRIES: usize = 3;

fn incomplete(encounter: &Encounter) -> impl Iterator<Item = &Creature> {
    let creatures = encounter.members.iter().map(|member| &encounter[member.creature]);
    let by_id: IndexMap<_, _> =
        creatures.filter(|each| !each.unmodelled.is_empty()).map(|each| (&each.id, each)).collect();
    by_id.into_values()
}

/// A hero's list is the same in every fight, so the summary only counts it.
fn is_only_counted(creature: &Creature) -> bool {
    creature.level.is_some() && creature.unmodelled.len() > 1
}

fn is_abridged(creature: &Creature) -> bool {
    is_only_counted(creature) || creature.unmodelled.len() > NAMED_ENTRIES
}

pub(super) fn in_brief(encounter: &Encounter) -> Vec<String> {
    let (counted, named): (Vec<_>, Vec<_>) = incomplete(encounter).partition(|each| is_only_counted(each));
    let counts: Vec<_> = counted.iter().map(|each| format!("{} of {}", each.unmodelled.len(), each.id)).collect();
    let counts = (!counts.is_empty()).then(|| format!("Details that are not simulated: {}.", counts.join(", ")));
    let pointer =
        incomplete(encounter).any(is_abridged).then(|| "`bloodied show ID` lists all that is left out.".into());
    let named = named.into_iter().flat_map(|each| abridged(&each.id, &each.unmodelled, &each.drawbacks, NAMED_ENTRIES));
    named
        .chain(Some(counts.into_iter().chain(pointer).collect::<Vec<_>>().join(" ")).filter(|line| !line.is_empty()))
        .collect()
}

/// Whatever the summary has cut short, folded away.
pub(super) fn in_full<'a>(encounters: impl IntoIterator<Item = &'a Encounter>) -> Section {
    let creatures = encounters.into_iter().flat_map(incomplete).filter(|each| is_abridged(each));
    let notes: IndexSet<_> =
        creatures.flat_map(|each| sentences(&each.id, &each.unmodelled, &each.drawbacks)).collect();
    let list = (!notes.is_empty()).then(|| vec![Section::new("", [Block::Notes(Vec::from_iter(notes))])]);
    Section::new("", list.map(|list| Block::Page(PageBlock::Folded(Label::new("All that is not simulated"), list))))
}

/// What of a creature is not simulated. `drawbacks` are those of `entries` that would hinder it.
pub(super) fn sentences(id: &str, entries: &[String], drawbacks: &[String]) -> Vec<String> {
    abridged(id, entries, drawbacks, usize::MAX)
}

fn abridged(id: &str, entries: &[String], drawbacks: &[String], most: usize) -> Vec<String> {
    let powers: Vec<_> = entries.iter().filter(|entry| !drawbacks.contains(entry)).cloned().collect();
    let ways =
        [("weaker", &powers[..]), ("stronger", drawbacks)].into_iter().filter(|(_, entries)| !entries.is_empty());
    let sentence = |(way, entries): (&str, &[String])| {
        let (named, rest) = entries.split_at(entries.len().min(most));
        let rest = if rest.is_empty() { String::new() } else { format!("; and {} more", rest.len()) };
        format!("{id} is {way} than written. Not simulated: {}{rest}.", named.join("; "))
    };
    ways.map(sentence).collect()
}
