//! The grammar of one entry of an action's `use`, such as `2 claw or bite`.

use crate::text::slug;

/// An option that stands for the creature's own attacks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AnyAttack {
    OfAnyKind,
    Melee,
}

impl AnyAttack {
    pub fn named(name: &str) -> Option<Self> {
        match slug(name).as_str() {
            "any-attack" => Some(Self::OfAnyKind),
            "any-melee-attack" => Some(Self::Melee),
            _ => None,
        }
    }
}

/// `2 claw or bite` is `2 ` and `claw or bite`.
pub(super) fn split_count(step: &str) -> (&str, &str) {
    let step = step.trim();
    let count = step.split_once(' ').map(|(count, _)| count).filter(|count| count.parse::<u64>().is_ok());
    step.split_at(count.map_or(0, |count| count.len() + 1))
}

pub(super) fn options(names: &str) -> impl Iterator<Item = String> + use<> {
    names.to_lowercase().split(" or ").map(String::from).collect::<Vec<_>>().into_iter()
}

/// The slug of each name that an entry could mean: all of it, all but its count, or one of its options.
pub(super) fn names_in(step: &str) -> impl Iterator<Item = String> + use<> {
    let (_, names) = split_count(step);
    [slug(step), slug(names)].into_iter().chain(options(names).map(|name| slug(&name)))
}
