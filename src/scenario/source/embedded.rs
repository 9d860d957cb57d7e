//! The files of the library, as they are built into the program. Each is parsed once, when it is first named.

use std::sync::{LazyLock, OnceLock};

use include_dir::{Dir, include_dir};

use super::{BUILT_IN, Node, Origin, Outcome};

static LIBRARY: Dir = include_dir!("$CARGO_MANIFEST_DIR/scenarios/library");

/// By folder and then by id.
static FILES: LazyLock<Vec<Embedded>> = LazyLock::new(|| {
    let named = |file: &'static include_dir::File| {
        let (folder, id) = file.path().to_str()?.strip_suffix(".toml")?.split_once('/')?;
        Some(Embedded { folder, id, bytes: file.contents(), number: 0, tree: OnceLock::new() })
    };
    let mut files: Vec<_> = LIBRARY.dirs().flat_map(Dir::files).filter_map(named).collect();
    files.sort_by_key(|file| (file.folder, file.id));
    (0..).zip(&mut files).for_each(|(number, file)| file.number = number);
    files
});

pub(crate) struct Embedded {
    folder: &'static str,
    pub id: &'static str,
    bytes: &'static [u8],
    number: u32,
    tree: OnceLock<Outcome<Node>>,
}

impl Embedded {
    pub fn in_folder(folder: &str) -> &'static [Self] {
        &FILES[FILES.partition_point(|file| file.folder < folder)..FILES.partition_point(|file| file.folder <= folder)]
    }

    pub fn find(folder: &str, id: &str) -> Option<&'static Self> {
        FILES.binary_search_by_key(&(folder, id), |file| (file.folder, file.id)).ok().map(|index| &FILES[index])
    }

    /// The file that a built-in origin lies in.
    pub(super) fn at(origin: Origin) -> &'static Self {
        &FILES[(origin.source & !BUILT_IN) as usize]
    }

    pub fn text(&self) -> &'static str {
        str::from_utf8(self.bytes).expect("the library is UTF-8")
    }

    pub fn tree(&self) -> Outcome<&Node> {
        let whole = Origin { source: self.number | BUILT_IN, start: 0, end: self.bytes.len() as u32 };
        self.tree.get_or_init(|| Node::parse(self.text(), whole)).as_ref().map_err(Clone::clone)
    }
}
