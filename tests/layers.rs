//! The modules of `src/` import one way, so that each can be read without those above it.

use std::collections::BTreeSet;
use std::path::Path;

/// A module may use only those after it.
const LAYERS: &[&str] = &[
    "fuzz",
    "app",
    "net",
    "cluster",
    "session",
    "table",
    "player",
    "link",
    "store",
    "club",
    "tournament",
    "room",
    "limits",
    "config",
    "odds",
    "workers",
    "metrics",
    "mail",
    "clock",
    "random",
    "model",
];

fn source_of(path: &Path) -> String {
    match std::fs::read_dir(path) {
        Ok(files) => files.map(|file| source_of(&file.unwrap().path())).collect(),
        Err(_) => std::fs::read_to_string(path).unwrap(),
    }
}

/// What follows each `crate::`. A group, as in `crate::{a, b}`, gives an empty name, which is in no layer.
fn imports(source: &str) -> BTreeSet<&str> {
    source
        .split("crate::")
        .skip(1)
        .filter_map(|path| path.split(|c: char| !c.is_alphanumeric() && c != '_').next())
        .collect()
}

#[test]
fn no_module_imports_one_above_it() {
    let mut checked = 0;
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        if ["lib", "bin"].contains(&module) {
            continue;
        }
        let layer = LAYERS.iter().position(|&name| name == module).unwrap_or_else(|| panic!("give {module} a layer"));
        for import in imports(&source_of(&path)) {
            assert!(LAYERS[layer..].contains(&import), "{module} imports crate::{import}, which is not below it");
            checked += 1;
        }
    }
    assert!(checked > LAYERS.len());
}
