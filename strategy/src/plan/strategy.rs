//! A plan, worked out for one game.

use std::sync::{Arc, OnceLock};

use super::{Entry, Known, Plan, Ramp};
use crate::trainer::IndexTopics;
use crate::{Chart, Deviation, Indices, Method, Playbook, Plays};

/// How far from zero the usual indices go, in Hi-Lo's points.
const USUAL_REACH: f64 = 6.0;

/// Cheap to clone.
#[derive(Clone, Debug)]
pub struct Strategy {
    plan: Arc<Plan>,
    method: Arc<Method>,
    chart: Arc<Chart>,
    deviations: Arc<[Deviation]>,
    plays: Arc<Plays>,
    /// These two are worked out when they are first asked for.
    derived: Arc<OnceLock<Arc<Indices>>>,
    topics: Arc<OnceLock<IndexTopics>>,
}

impl Strategy {
    /// Under the `book`'s rules, which need not be the plan's. Indices that the plan does not list are derived.
    pub fn new(plan: Plan, book: &Playbook) -> Strategy {
        let (method, chart) = (plan.method(book.rules()), plan.chart_in(book));
        let ranked = || {
            let (spread, lowest) = (plan.ramp.highest().round() as u32, plan.entry.map(|entry| entry.leave));
            book.indices(&plan.system).ranked(&method, &chart, spread, lowest).into_iter().map(|(it, _)| it)
        };
        let deviations: Arc<[_]> = match &plan.indices {
            Known::Listed(listed) => listed[..].into(),
            Known::All => ranked().collect(),
            Known::Best(count) => ranked().take(*count).collect(),
            Known::Usual => {
                let reach = method.like_hi_lo(-USUAL_REACH).floor()..=method.like_hi_lo(USUAL_REACH).ceil();
                ranked().filter(|it| reach.contains(&it.index)).collect()
            }
        };
        let (plays, derived, topics) =
            (Plays::new(&chart, &deviations, &method).into(), Arc::default(), Arc::default());
        Strategy { plan: Arc::new(plan), method: Arc::new(method), chart, deviations, plays, derived, topics }
    }

    /// The same plays with other bets.
    pub fn betting(&self, ramp: Ramp, entry: Option<Entry>) -> Strategy {
        let indices = match &self.plan.indices {
            // Which are the best depends on the bets.
            Known::Best(_) => Known::Listed(self.deviations.to_vec()),
            known => known.clone(),
        };
        Strategy { plan: Arc::new(Plan { ramp, entry, indices, ..Plan::clone(&self.plan) }), ..self.clone() }
    }

    #[inline]
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    #[inline]
    pub fn method(&self) -> &Arc<Method> {
        &self.method
    }

    /// Before any index.
    pub fn chart(&self) -> &Arc<Chart> {
        &self.chart
    }

    pub fn deviations(&self) -> &[Deviation] {
        &self.deviations
    }

    /// Its system's own indices and edges. The `book` is the one that it was made with.
    pub(crate) fn derived(&self, book: &Playbook) -> &Indices {
        self.derived.get_or_init(|| book.indices(&self.plan.system))
    }

    pub(crate) fn topics(&self) -> &OnceLock<IndexTopics> {
        &self.topics
    }

    #[inline]
    pub(crate) fn plays(&self) -> &Plays {
        &self.plays
    }
}
