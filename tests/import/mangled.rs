//! Damaged input gives an error or a creature that loads, and never a panic.

use bloodied::import;
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use super::{FIXTURES, warnings};

const DEBRIS: [&str; 24] = [
    "",
    "\n",
    " ",
    ".",
    ",",
    "(",
    ")",
    "{",
    "\"",
    "**",
    "−",
    "é",
    "İ",
    "\u{0}",
    "0",
    "99999999999999999999",
    "d",
    "@",
    "<n>",
    "\nActions\n",
    "\nAC 3\n",
    " or ",
    " (1/Day)",
    " (Recharge 0)",
];

/// Cuts, replacements and repeats, each at some share of the way through a text.
fn mangle(text: &str, edits: &[(f64, usize, Option<&str>)]) -> String {
    let mut letters: Vec<char> = text.chars().collect();
    for &(share, length, debris) in edits {
        let start = (share * letters.len() as f64) as usize;
        let span = start..(start + length).min(letters.len());
        let new: Vec<char> = debris.map_or(letters[span.clone()].repeat(2), |debris| debris.chars().collect());
        letters.splice(span, new);
    }
    letters.into_iter().collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_mangled_stat_block_is_refused_or_loads(
        (_, text) in select(&FIXTURES[..]),
        edits in prop::collection::vec((0.0..1.0, 0..20_usize, prop::option::weighted(0.8, select(&DEBRIS[..]))), 1..6),
    ) {
        match import::read(&mangle(text, &edits)) {
            Ok(batch) => batch.creatures.iter().for_each(|creature| _ = warnings(creature)),
            Err(error) => prop_assert!(!error.to_string().is_empty()),
        }
    }

    #[test]
    fn any_text_as_an_entry_gives_a_creature_that_loads(name in "\\PC{0,12}", text in "\\PC{0,60}") {
        let json = serde_json::json!({ "name": "Noise", "ac": 10, "hp": 5, "actions": [{ "name": name, "desc": text }] });
        warnings(&import::read(&json.to_string()).unwrap().creatures[0]);
    }
}
