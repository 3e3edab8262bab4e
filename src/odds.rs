//! The odds cache: house edges, charts and counting indices, worked out once for each set of rules.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Weak};

use blackjack_engine::{Rules, SystemName};
use blackjack_protocol::Error;
use blackjack_strategy::{Bot, Chart, Plan, Playbook};
use lru::LruCache;
use parking_lot::Mutex;
use tokio::sync::SetOnce;

use crate::model::{Address, BotKind};
use crate::workers::Workers;

/// Besides those of the open tables.
const MOST_KEPT: NonZeroUsize = NonZeroUsize::new(128).unwrap();

pub(crate) struct OddsCache {
    entries: Mutex<Entries>,
    threads: Option<usize>,
    // Each kind of work has its own queue, so that a hint never waits behind indices or the lobby's house edges.
    analyses: Workers,
    edges: Workers,
    indices: Workers,
    grading: Workers,
}

struct Entries {
    in_use: HashMap<Rules, Weak<Odds>>,
    recent: LruCache<Rules, Arc<Odds>>,
}

/// All that is known of one set of rules.
pub(crate) struct Odds {
    playbook: Arc<Playbook>,
    game: String,
    house_edge: SetOnce<f64>,
    is_edge_ordered: AtomicBool,
    has_indices: [AtomicBool; SystemName::all().len()],
}

/// A part of a playbook that takes work to fill in.
#[derive(Clone, Copy)]
pub(crate) enum Part {
    Analysis,
    Indices(SystemName),
}

impl Part {
    /// What a bot reads.
    pub(crate) fn for_bot(bot: BotKind) -> Option<Part> {
        match bot {
            BotKind::Usual(Bot::Random | Bot::Dealer | Bot::Cautious) => None,
            BotKind::Usual(Bot::Counter) => Some(Part::Indices(SystemName::HiLo)),
            _ => Some(Part::Analysis),
        }
    }
}

impl OddsCache {
    /// Each job may use this many threads. With `None` it is done in place.
    pub(crate) fn new(threads: Option<usize>) -> OddsCache {
        let queue = || Workers::new(threads.map(|_| 1));
        let entries = Mutex::new(Entries { in_use: HashMap::new(), recent: LruCache::new(MOST_KEPT) });
        OddsCache { entries, threads, analyses: queue(), edges: queue(), indices: queue(), grading: queue() }
    }

    /// Does no work. They stay in the cache for at least as long as they are held.
    pub(crate) fn get(&self, rules: Rules) -> Arc<Odds> {
        let Entries { in_use, recent } = &mut *self.entries.lock();
        let odds = in_use.get(&rules).and_then(Weak::upgrade).unwrap_or_else(|| {
            let odds = Arc::new(Odds::new(rules));
            if in_use.len() == in_use.capacity() {
                in_use.retain(|_, odds| odds.strong_count() > 0);
            }
            in_use.insert(rules, Arc::downgrade(&odds));
            odds
        });
        recent.put(rules, odds.clone());
        odds
    }

    /// Returns once this part can be read at no cost.
    pub(crate) async fn fill(&self, odds: &Arc<Odds>, part: Part, asker: Option<Address>) -> Result<(), Error> {
        if odds.has(part) {
            return Ok(());
        }
        let (odds, threads) = (odds.clone(), self.threads);
        let queue = match part {
            Part::Analysis => &self.analyses,
            Part::Indices(_) => &self.indices,
        };
        queue.run(asker, move || odds.fill(part, threads)).await
    }

    /// Works out the indices of a plan whose tags are its own.
    pub(crate) async fn learn(&self, odds: Arc<Odds>, plan: Arc<Plan>, asker: Address) -> Result<(), Error> {
        let threads = self.threads;
        self.indices.run(Some(asker), move || on_own_pool(threads, || drop(odds.playbook.strategy(&plan)))).await
    }

    /// Work with the chart that nobody is waiting for yet.
    pub(crate) async fn grade<T: Send + 'static>(
        &self,
        odds: Arc<Odds>,
        asker: Option<Address>,
        work: impl FnOnce(&Chart) -> T + Send + 'static,
    ) -> Result<T, Error> {
        let threads = self.threads;
        let job = move || {
            odds.fill(Part::Analysis, threads);
            work(odds.playbook.analysis().chart())
        };
        self.grading.run(asker, job).await
    }

    /// Has the house edge worked out in the background, if `admit` allows the work.
    pub(crate) fn order_house_edge(
        self: &Arc<Self>,
        odds: &Arc<Odds>,
        asker: Option<Address>,
        admit: impl FnOnce() -> Result<(), Error>,
    ) -> Result<(), Error> {
        if odds.has(Part::Analysis) || odds.is_edge_ordered.load(Relaxed) {
            return Ok(());
        }
        admit()?;
        odds.is_edge_ordered.store(true, Relaxed);
        let (cache, odds, threads) = (self.clone(), Arc::downgrade(odds), self.threads);
        let fill_if_wanted = move || odds.upgrade().map(|odds| odds.fill(Part::Analysis, threads));
        tokio::spawn(async move { cache.edges.run(asker, fill_if_wanted).await });
        Ok(())
    }
}

impl Odds {
    fn new(rules: Rules) -> Odds {
        Odds {
            playbook: Arc::new(Playbook::new(rules)),
            game: rules.to_string(),
            house_edge: SetOnce::new(),
            is_edge_ordered: AtomicBool::new(false),
            has_indices: Default::default(),
        }
    }

    pub(crate) fn playbook(&self) -> &Arc<Playbook> {
        &self.playbook
    }

    /// The rules as one would type them.
    pub(crate) fn game(&self) -> &str {
        &self.game
    }

    /// In percent, once it is known.
    pub(crate) fn house_edge(&self) -> Option<f64> {
        self.house_edge.get().copied()
    }

    pub(crate) async fn wait_for_house_edge(&self) {
        self.house_edge.wait().await;
    }

    pub(crate) fn has(&self, part: Part) -> bool {
        match part {
            Part::Analysis => self.house_edge.initialized(),
            Part::Indices(system) => self.has_indices[system as usize].load(Relaxed),
        }
    }

    fn fill(&self, part: Part, threads: Option<usize>) {
        let work = || match part {
            Part::Analysis => drop(self.house_edge.set(-self.playbook.analysis().return_percent())),
            Part::Indices(system) => {
                self.playbook.usual(system);
                self.has_indices[system as usize].store(true, Relaxed);
            }
        };
        on_own_pool(threads.filter(|_| !self.has(part)), work);
    }
}

/// So that its tasks do not queue behind another job's.
fn on_own_pool(threads: Option<usize>, work: impl FnOnce() + Send) {
    match threads.and_then(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok()) {
        Some(pool) => pool.install(work),
        None => work(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odds_that_a_table_holds_outlast_any_number_of_others() {
        let cache = OddsCache::new(None);
        let (held, let_go) = (cache.get(Rules::default()), Arc::downgrade(&cache.get("classic".parse().unwrap())));
        for (decks, penetration) in (1..=5).flat_map(|decks| (50..90).map(move |penetration| (decks, penetration))) {
            cache.get(format!("casino decks={decks} penetration={penetration}").parse().unwrap());
        }
        assert!(Arc::ptr_eq(&held, &cache.get(Rules::default())));
        assert_eq!(let_go.strong_count(), 0);
    }
}
