//! The readers of a user's files, as `fuzz/` calls them.

use std::path::Path;
use std::sync::LazyLock;

use blackjack_engine::Rules;
use blackjack_strategy::{Analysis, Chart};

use crate::counting::{ChosenSystem, index_file};
use crate::game::{Game, TableFlags};

pub fn system(bytes: &[u8]) {
    let _ = from_file(bytes, ChosenSystem::find);
}

pub fn chart(bytes: &[u8]) {
    // The simplest game, since an instrumented build works out odds very slowly.
    static BASIC: LazyLock<Chart> =
        LazyLock::new(|| Chart::clone(Analysis::of(&"classic".parse::<Rules>().unwrap()).chart()));
    let _ = from_file(bytes, |path| crate::chart::read(path, &BASIC, &Rules::default()));
}

/// Indices that are read can be written and read again.
pub fn indices(bytes: &[u8]) {
    let read = |path: &Path| {
        let mut indices = Vec::new();
        index_file::read(path, 0.0, |listed| Ok(indices.push(listed))).map(|()| indices)
    };
    if let Ok(indices) = from_file(bytes, read) {
        let written = index_file::write(indices.iter().copied()).unwrap();
        assert_eq!(from_file(written.as_bytes(), read).unwrap(), indices);
    }
}

pub fn ramp(bytes: &[u8]) {
    let _ = from_file(bytes, crate::counting::ramp::from_file);
}

/// Any limits that are taken leave bets that rise from one unit.
pub fn game(text: &str) {
    if let Ok(table) = text.parse::<Game>().and_then(|game| TableFlags::default().at(Some(&game))) {
        let bets = table.bets(table.unit(100.0, 12.0), 12.0);
        assert!(bets[0] == 1.0 && bets.is_sorted(), "{bets:?}");
    }
}

fn from_file<T>(bytes: &[u8], read: impl FnOnce(&Path) -> T) -> T {
    let path = std::env::temp_dir().join(format!("blackjack-fuzz-{}", std::process::id()));
    std::fs::write(&path, bytes).unwrap();
    let outcome = read(&path);
    std::fs::remove_file(path).unwrap();
    outcome
}
