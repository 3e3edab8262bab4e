//! Which plan a player is taught.

use std::sync::Arc;

use blackjack_engine::SystemName;
use serde::{Deserialize, Serialize};

use crate::{Chart, Plan, Playbook, Strategy, System};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Course {
    /// The default plan in a system, for whatever game is played.
    Usual(SystemName),
    Own(Arc<Plan>),
}

impl Default for Course {
    fn default() -> Course {
        SystemName::default().into()
    }
}

impl From<SystemName> for Course {
    fn from(system: SystemName) -> Course {
        Course::Usual(system)
    }
}

impl From<Plan> for Course {
    fn from(plan: Plan) -> Course {
        Course::Own(Arc::new(plan))
    }
}

impl Course {
    pub fn own(&self) -> Option<&Plan> {
        if let Course::Own(plan) = self { Some(plan) } else { None }
    }

    pub fn system(&self) -> System {
        match self {
            Course::Usual(name) => (*name).into(),
            Course::Own(plan) => plan.system,
        }
    }

    /// The first use works out the system's indices.
    pub fn strategy(&self, book: &Playbook) -> Strategy {
        match self {
            Course::Usual(name) => book.usual(*name).clone(),
            Course::Own(plan) => book.strategy(plan),
        }
    }

    pub fn chart(&self, book: &Playbook) -> Arc<Chart> {
        self.own().map_or_else(|| book.analysis().chart().clone(), |plan| plan.chart_in(book))
    }

    /// The plan under some rules, in sentences.
    pub fn in_words(&self, book: &Playbook) -> Vec<String> {
        super::counting::Counting::new(book, &self.strategy(book)).in_words()
    }
}
