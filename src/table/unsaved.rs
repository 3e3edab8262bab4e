//! The records that a table gathers for its next commit.

use std::time::Duration;

use super::handle::TableHandle;
use super::parts::Parts;
use super::state::State;
use crate::model::stored::{Missed, Occasion, TableChange};
use crate::model::{Address, PlayerId};

/// How long seeds are kept for a table whose people are all past their address's rate of shoes.
const SHORT_SEED_LIFE: Duration = Duration::from_secs(3600);

pub(super) struct Unsaved {
    table: TableHandle,
    change: Option<Box<TableChange>>,
    /// Where the table's latest people connected from.
    addresses: Vec<Address>,
}

impl Unsaved {
    pub(super) fn new(table: TableHandle) -> Unsaved {
        Unsaved { table, change: None, addresses: Vec::new() }
    }

    pub(super) fn change(&mut self) -> &mut TableChange {
        self.change.get_or_insert_with(|| Box::new(TableChange::new(self.table.id(), self.table.spec())))
    }

    pub(super) fn keep_for(&mut self, player: PlayerId, missed: impl IntoIterator<Item = Missed>) {
        missed.into_iter().for_each(|missed| self.change().missed.push((player, missed)));
    }

    /// All that is to be stored, if anything is.
    pub(super) fn take(&mut self, state: &mut State, parts: &Parts) -> Option<Box<TableChange>> {
        if self.change.as_ref().is_none_or(|change| change.occasion != Occasion::Closed) {
            state.take_unsaved().into_iter().for_each(|part| self.change().parts.push(part));
        }
        let mut change = self.change.take()?;
        if let Some(addresses) = change.is_relisted.then(|| state.addresses()).filter(|it| !it.is_empty()) {
            self.addresses = addresses;
        }
        change.time = parts.clock.date();
        if !change.retired.is_empty() {
            let is_lasting =
                self.addresses.is_empty() || self.addresses.iter().any(|&it| parts.limits.shoes.take(it).is_ok());
            let life = if is_lasting { parts.seed_life } else { SHORT_SEED_LIFE.min(parts.seed_life) };
            change.seeds_expire = change.time + life.as_secs();
        }
        Some(change)
    }
}
