//! All that is worked out for one set of rules.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use blackjack_engine::{Rules, SystemName};

use crate::trainer::Syllabus;
use crate::{Analysis, Indices, Plan, Strategy, System};

const SYSTEMS: usize = SystemName::all().len();
const PLANS_KEPT: usize = 16;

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
    /// The latest last.
    own_plans: Mutex<Vec<Strategy>>,
    syllabus: Syllabus,
}

impl Playbook {
    pub fn new(rules: Rules) -> Playbook {
        let (analysis, indices, own_indices, usual, own_plans, syllabus) = Default::default();
        Playbook { rules, analysis, indices, own_indices, usual, own_plans, syllabus }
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

    /// Whether [`Playbook::strategy`] has no work to do.
    pub fn knows(&self, plan: &Plan) -> bool {
        self.own_plans().iter().any(|strategy| strategy.plan() == plan)
    }

    /// A player's own plan, with all worked out that the trainer reads.
    pub fn strategy(&self, plan: &Plan) -> Strategy {
        let known = self.own_plans().iter().find(|strategy| strategy.plan() == plan).cloned();
        let strategy = known.unwrap_or_else(|| Strategy::new(plan.clone(), self));
        strategy.derived(self);
        let mut kept = self.own_plans();
        kept.retain(|strategy| strategy.plan() != plan);
        let spare = (kept.len() + 1).saturating_sub(PLANS_KEPT);
        kept.drain(..spare);
        kept.push(strategy.clone());
        strategy
    }

    fn own_plans(&self) -> MutexGuard<'_, Vec<Strategy>> {
        self.own_plans.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn named_indices(&self, system: SystemName) -> &Arc<Indices> {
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
