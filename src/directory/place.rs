//! Where a player is.

use std::sync::Arc;

use super::{LiveDrill, TableHandle};
use crate::model::stored::{Lesson, Solo};

#[derive(Clone, Default)]
pub(crate) enum Place {
    #[default]
    Lobby,
    Seated(TableHandle),
    Watching(TableHandle),
    TwentyOne {
        game: Arc<Solo>,
        is_over: bool,
    },
    Drill(Arc<Lesson>, Option<Arc<LiveDrill>>),
}

impl Place {
    pub(crate) fn table(&self) -> Option<&TableHandle> {
        if let Place::Seated(table) | Place::Watching(table) = self { Some(table) } else { None }
    }
}
