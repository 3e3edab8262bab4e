//! All that is worked out for one set of rules.

use std::sync::{Arc, OnceLock};

use blackjack_engine::Rules;

use crate::trainer::Syllabus;
use crate::{Analysis, Indices, System};

/// Cheap to make. Each part is worked out once, when it is first asked for.
///
/// That work runs on the current rayon pool while other callers wait, so do not share a playbook
/// among that pool's own tasks before it is filled.
#[derive(Debug)]
pub struct Playbook {
    rules: Rules,
    analysis: OnceLock<Analysis>,
    hi_lo: OnceLock<Arc<Indices>>,
    syllabus: Syllabus,
}

impl Playbook {
    pub fn new(rules: Rules) -> Playbook {
        Playbook { rules, analysis: OnceLock::new(), hi_lo: OnceLock::new(), syllabus: Syllabus::default() }
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn analysis(&self) -> &Analysis {
        self.analysis.get_or_init(|| Analysis::of(&self.rules))
    }

    /// What the `counter` plays by.
    pub fn hi_lo(&self) -> &Arc<Indices> {
        self.hi_lo.get_or_init(|| Arc::new(Indices::derive(&self.rules, System::hi_lo())))
    }

    pub(crate) fn syllabus(&self) -> &Syllabus {
        &self.syllabus
    }
}
