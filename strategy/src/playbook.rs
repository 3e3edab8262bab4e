//! All that is worked out for one set of rules.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use blackjack_engine::{Rules, SystemName};

use crate::trainer::Syllabus;
use crate::{Analysis, Indices, Plan, Strategy, System};

pub(crate) const SYSTEMS: usize = SystemName::all().len();

/// Cheap to make. Each part is worked out once, when it is first asked for.
///
/// That work runs on the current rayon pool while other callers wait, so do not share a playbook
/// among that pool's own tasks before it is filled.
#[derive(Debug)]
pub struct Playbook {
    rules: Rules,
    analysis: OnceLock<Analysis>,
    indices: [OnceLock<Arc<Indices>>; SYSTEMS],
    /// For the latest system that has no name.
    own_indices: Mutex<Option<Arc<Indices>>>,
    usual: [OnceLock<Strategy>; SYSTEMS],
    syllabus: Syllabus,
}

impl Playbook {
    pub fn new(rules: Rules) -> Playbook {
        let (analysis, indices, own_indices, usual, syllabus) = Default::default();
        Playbook { rules, analysis, indices, own_indices, usual, syllabus }
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn analysis(&self) -> &Analysis {
        self.analysis.get_or_init(|| Analysis::of(&self.rules))
    }

    /// The default plan in a system.
    pub fn usual(&self, system: SystemName) -> &Strategy {
        self.usual[system as usize].get_or_init(|| Strategy::new(Plan::usual(self.rules, system.into()), self))
    }

    pub fn named_indices(&self, system: SystemName) -> &Arc<Indices> {
        self.indices[system as usize].get_or_init(|| Arc::new(Indices::derive(&self.rules, system.into())))
    }

    pub fn indices(&self, system: &System) -> Arc<Indices> {
        if let Some(name) = system.name() {
            return self.named_indices(name).clone();
        }
        let latest = || self.own_indices.lock().unwrap_or_else(PoisonError::into_inner);
        let known = latest().clone().filter(|indices| *indices.system() == system.in_game(&self.rules));
        known.unwrap_or_else(|| {
            let derived = Arc::new(Indices::derive(&self.rules, *system));
            latest().insert(derived).clone()
        })
    }

    pub(crate) fn syllabus(&self) -> &Syllabus {
        &self.syllabus
    }
}
