//! All that is worked out for one set of rules.

use std::sync::{Arc, OnceLock};

use blackjack_engine::{Rules, SystemName};

use crate::trainer::Syllabus;
use crate::{Analysis, Indices};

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
    syllabus: Syllabus,
}

impl Playbook {
    pub fn new(rules: Rules) -> Playbook {
        Playbook { rules, analysis: OnceLock::new(), indices: Default::default(), syllabus: Syllabus::default() }
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn analysis(&self) -> &Analysis {
        self.analysis.get_or_init(|| Analysis::of(&self.rules))
    }

    /// What the `counter` plays by.
    pub fn hi_lo(&self) -> &Arc<Indices> {
        self.indices(SystemName::HiLo)
    }

    pub fn indices(&self, system: SystemName) -> &Arc<Indices> {
        self.indices[system as usize].get_or_init(|| Arc::new(Indices::derive(&self.rules, system.into())))
    }

    pub(crate) fn syllabus(&self) -> &Syllabus {
        &self.syllabus
    }
}
