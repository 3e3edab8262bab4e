//! The games of Twenty-One that a player keeps, other than the one that they are in.

use std::sync::Arc;

use crate::model::stored::Solo;

#[derive(Default)]
pub(super) struct SoloGames {
    /// Left before its first move, and dealt again next.
    put_aside: Option<Arc<Solo>>,
    /// For `review`.
    last: Option<Arc<Solo>>,
}

impl SoloGames {
    pub(super) fn restore(put_aside: Option<Solo>, last: Option<Solo>) -> SoloGames {
        SoloGames { put_aside: put_aside.map(Arc::new), last: last.map(Arc::new) }
    }

    /// As [`SoloGames::restore`] takes them.
    pub(super) fn save(&self) -> (Option<Solo>, Option<Solo>) {
        (self.put_aside.as_deref().cloned(), self.last.as_deref().cloned())
    }

    pub(super) fn last(&self) -> Option<Arc<Solo>> {
        self.last.clone()
    }

    /// A new game replaces the last one only once it has a move of its own.
    pub(super) fn note(&mut self, game: &Arc<Solo>) {
        if self.last.is_none() || !game.hits.is_empty() {
            self.last = Some(game.clone());
        }
    }

    pub(super) fn put_aside(&mut self, game: Arc<Solo>) {
        self.put_aside = Some(game);
    }

    pub(super) fn take_put_aside(&mut self) -> Option<Arc<Solo>> {
        self.put_aside.take()
    }
}
