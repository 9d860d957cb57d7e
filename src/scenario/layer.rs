//! What is laid over a definition: one that extends it, or a `--set`.

use super::{
    overrides::Override,
    source::{Node, Origin, Outcome},
};

pub(super) enum Layer {
    /// The keys of a definition that extends it. Unless the two have one id, the name does not carry over.
    Heir {
        keys: Node,
        keeps_the_name: bool,
    },
    Change(Override),
}

impl Layer {
    pub fn origin(&self) -> Origin {
        match self {
            Self::Heir { keys, .. } => keys.origin,
            Self::Change(change) => change.origin,
        }
    }

    pub fn apply(self, definition: &mut Node) -> Outcome<()> {
        match self {
            Self::Heir { keys, keeps_the_name } => {
                if !keeps_the_name {
                    definition.table_mut()?.remove("name");
                }
                definition.merge(keys);
                Ok(())
            }
            Self::Change(change) => change.apply_to_definition(definition),
        }
    }

    pub fn changes(&self, key: &str) -> bool {
        match self {
            Self::Heir { keys, .. } => keys.get(key).is_some(),
            Self::Change(change) => change.key_of_definition() == key,
        }
    }

    /// Makes only its change to one key.
    pub fn apply_to_key(&self, key: &str, definition: &mut Node) -> Outcome<()> {
        match self {
            Self::Heir { keys, .. } => {
                keys.get(key).into_iter().for_each(|it| definition.merge(Node::with_entry(key, it.clone())))
            }
            Self::Change(change) if self.changes(key) => change.apply_to_definition(definition)?,
            Self::Change(_) => {}
        }
        Ok(())
    }

    /// Forgets its change to one key. Returns whether any of it is left.
    pub fn take_out(&mut self, key: &str) -> bool {
        if let Self::Heir { keys, .. } = self {
            keys.table_mut().into_iter().for_each(|table| drop(table.remove(key)));
        }
        !self.changes(key)
    }
}
