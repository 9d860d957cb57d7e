//! The floors of `combat` depend one way.

use include_dir::{Dir, DirEntry, include_dir};
use regex_lite::Regex;

static SOURCE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/combat");

/// From the bottom up. Those that share a floor may not use each other.
const FLOORS: [&[&str]; 9] = [
    &["field"],
    &["plan"],
    &["state"],
    &["terms"],
    &["choice"],
    &["resolve", "tactics"],
    &["systems"],
    &["methods", "schedule"],
    &["arena"],
];

fn floor_of(module: &str) -> Option<usize> {
    FLOORS.iter().position(|floor| floor.contains(&module))
}

/// The modules that some source in `module` names and may not.
fn trespasses(module: &str, source: &str) -> Vec<String> {
    let floor = floor_of(module).unwrap_or_else(|| panic!("`{module}` is on no floor"));
    let code = Regex::new(r"//.*").unwrap().replace_all(source, "");
    let paths = Regex::new(r"use (crate|super)::[^;]*|\b(crate|super)(::\w+)+").unwrap();
    let word = Regex::new(r"combat::[A-Z]\w*|\w+").unwrap();
    let named = paths.find_iter(&code).flat_map(|path| word.find_iter(path.as_str())).map(|word| word.as_str());
    // A re-export at the top of `combat` would hide which floor a name comes from.
    let is_barred = |name: &&str| name.starts_with("combat::") || (*name != module && floor_of(name) >= Some(floor));
    named.filter(is_barred).map(String::from).collect()
}

fn check(entry: &DirEntry, module: &str) -> usize {
    match entry {
        DirEntry::Dir(folder) => folder.entries().iter().map(|entry| check(entry, module)).sum(),
        DirEntry::File(file) => {
            let found = trespasses(module, file.contents_utf8().unwrap());
            assert!(found.is_empty(), "{} uses {found:?}", file.path().display());
            1
        }
    }
}

#[test]
fn each_floor_uses_only_those_below_it() {
    let modules = SOURCE.entries().iter().map(|entry| (entry, entry.path().file_stem().unwrap().to_str().unwrap()));
    let files: usize = modules
        .filter(|(_, module)| !["mod", "tests"].contains(module))
        .map(|(entry, module)| check(entry, module))
        .sum();
    assert!(files > 100);
}

#[test]
fn a_trespass_would_be_seen() {
    assert_eq!(trespasses("resolve", "use crate::{\n combat::{state::Id, tactics::best},\n};"), ["tactics"]);
    assert_eq!(trespasses("field", "fn f(view: &crate::combat::state::View) {}"), ["state"]);
    assert_eq!(trespasses("terms", "use crate::combat::Fight;"), ["combat::Fight"]);
}
