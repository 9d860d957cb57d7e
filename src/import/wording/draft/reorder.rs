//! A save or a guard that comes after the results that depend on it. The entry is read again with it in front.

use std::rc::Rc;

use serde_json::Value;

use super::{Context, Draft, Event, Meaning, meaning::Against};

impl Draft {
    /// Puts a save or a guard before the results that it came after.
    pub(super) fn qualify_earlier(&mut self, meaning: &Meaning, context: &Context) -> Option<()> {
        (!self.has_lost_roll && (!meaning.closes || self.sentence.follows_result)).then_some(())?;
        let first = self.first_under(meaning.against.unwrap_or(Against::Latest), &meaning.of_save)?;
        let (save, guard) = (meaning.save.clone(), meaning.guard.clone());
        // In "it deals 7 damage to each creature near it", the targets must be known before they save.
        let aim = match &self.history[first] {
            Event::Clause(result) if !save.is_null() && result.aim["when"].is_null() => result.aim.clone(),
            _ => Value::Null,
        };
        let (during, assume) = (meaning.during.clone(), meaning.assume.clone());
        let before = Meaning { save, guard, during, aim, assume, is_moved: true, ..Meaning::default() };
        let is_more = |event: &Event| matches!(event, Event::Clause(it) if it.is_result() && !it.is_damage());
        let spares_more = meaning.only_halves && self.history[first..].iter().any(is_more);
        let assume = spares_more.then(|| "a save that halves the damage also avoids what comes with it".into());
        let after =
            Meaning { of_save: meaning.of_save.clone(), outcome: meaning.outcome, assume, ..Meaning::default() };
        let mut events = self.history.clone();
        events.insert(first, Event::Clause(Rc::new(before)));
        events.push(Event::Clause(Rc::new(after)));
        let part = self.part.clone();
        *self = self.replay(&events, context)?;
        if meaning.guard.is_some() || meaning.during.is_some() {
            self.happen(Event::Return(part), context)?;
        }
        self.sentence.follows_result = true;
        Some(())
    }

    /// Where in the history the results begin that a late save is against.
    pub(super) fn first_under(&self, against: Against, of_save: &Value) -> Option<usize> {
        let clauses = || {
            self.history.iter().enumerate().filter_map(|(index, event)| match event {
                Event::Clause(meaning) => Some((index, &**meaning)),
                _ => None,
            })
        };
        let last_save = clauses().rfind(|(_, it)| !it.save.is_null()).map_or(0, |(index, _)| index);
        let results: Vec<_> = clauses().filter(|(index, it)| *index >= last_save && it.acts()).collect();
        let mut open = results.iter().filter(|(_, it)| it.save.is_null());
        // A hit's first damage, and any that replaces it, comes whatever the save.
        let skipped = usize::from(self.is_attack() && results.first().is_some_and(|(_, it)| it.is_damage()));
        let found = match against {
            Against::Latest => open.next_back(),
            Against::Effects => open.find(|(_, it)| it.is_result() && !it.is_damage()),
            Against::Unsaid => {
                let sentence = self.history.iter().rposition(|event| matches!(event, Event::Sentence(_)))?;
                let mut said = open.skip(skipped).filter(|(index, it)| *index > sentence && it.is_result());
                let is_apart = |it: &Meaning| it.plus.is_none() && it.does["rider"].is_null();
                said.clone().find(|(_, it)| is_apart(it)).or(said.next())
            }
            Against::Damage => {
                let is_open =
                    |it: &Meaning| if of_save.is_null() { it.does["rider"].is_null() } else { it.is_damage() };
                open.skip(skipped).find(|(_, it)| it.is_result() && is_open(it))
            }
        };
        found.map(|(index, _)| *index)
    }
}
