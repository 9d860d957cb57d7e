//! Limits that a format keeps in fields, put where a book prints them: in brackets after the name.

use crate::import::block::Section;

/// `Spit (Recharge 6) (Costs 2 Actions)`
pub fn title(name: &str, limits: impl IntoIterator<Item = Option<String>>) -> String {
    let limits: String = limits.into_iter().flatten().map(|limit| format!(" ({limit})")).collect();
    format!("{}{limits}", name.trim_end_matches('.'))
}

/// What a legendary action costs, if that is more than one use.
pub fn cost(section: Section, uses: Option<i32>) -> Option<String> {
    uses.filter(|uses| section == Section::Legendary && *uses > 1).map(|uses| format!("Costs {uses} Actions"))
}
