//! The built-in monsters, classes, spells and conditions: one embedded file each, parsed only when named.

use include_dir::{Dir, include_dir};

use crate::text::words;

static LIBRARY: Dir = include_dir!("$CARGO_MANIFEST_DIR/scenarios/library");

words! {
    /// A kind of definition.
    pub enum Shelf { Creatures, Classes, Spells, Conditions }
}

impl Shelf {
    /// The key under which a file defines these.
    pub fn key(self) -> &'static str {
        ["creature", "class", "spell", "condition"][self as usize]
    }

    fn folder(self) -> &'static str {
        ["monsters", "classes", "spells", "conditions"][self as usize]
    }

    /// The built-in ids, in alphabetical order.
    pub fn ids(self) -> Vec<&'static str> {
        let files = LIBRARY.get_dir(self.folder()).into_iter().flat_map(Dir::files);
        let mut ids: Vec<_> =
            files.filter_map(|file| file.path().file_name()?.to_str()?.strip_suffix(".toml")).collect();
        ids.sort_unstable();
        ids
    }

    /// The TOML that defines a built-in.
    pub fn text(self, id: &str) -> Option<&'static str> {
        LIBRARY.get_file(format!("{}/{id}.toml", self.folder()))?.contents_utf8()
    }
}
