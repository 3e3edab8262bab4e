//! House edges, charts and counting indices, worked out once for each set of rules.

use std::num::NonZeroUsize;
use std::sync::Arc;

use blackjack_engine::Rules;
use blackjack_protocol::Error;
use blackjack_strategy::Playbook;
use lru::LruCache;
use parking_lot::Mutex;
use tokio::sync::OnceCell;

use crate::workers::Workers;

const MOST_KEPT: NonZeroUsize = NonZeroUsize::new(128).unwrap();

pub(crate) struct Books {
    kept: Mutex<LruCache<Rules, Arc<Book>>>,
    workers: Workers,
}

pub(crate) struct Book {
    playbook: Playbook,
    game: String,
    house_edge: OnceCell<f64>,
    workers: Workers,
}

impl Books {
    pub(crate) fn new(workers: Workers) -> Books {
        Books { kept: Mutex::new(LruCache::new(MOST_KEPT)), workers }
    }

    /// The book for these rules. If it is not kept, `admit` says whether the work may be done.
    pub(crate) fn get(&self, rules: Rules, admit: impl FnOnce() -> Result<(), Error>) -> Result<Arc<Book>, Error> {
        let new = || {
            admit()?;
            let (playbook, workers) = (Playbook::new(rules), self.workers.clone());
            Ok(Arc::new(Book { playbook, game: rules.to_string(), house_edge: OnceCell::new(), workers }))
        };
        self.kept.lock().try_get_or_insert(rules, new).cloned()
    }
}

impl Book {
    /// The rules as one would type them.
    pub(crate) fn game(&self) -> &str {
        &self.game
    }

    /// In percent, once it is known.
    pub(crate) fn house_edge(&self) -> Option<f64> {
        self.house_edge.get().copied()
    }

    /// Waits until the analysis is done, after which reading it costs nothing.
    pub(crate) async fn analysed(self: Arc<Self>) -> Result<Arc<Book>, Error> {
        let analyse = || self.consult(|playbook| -playbook.analysis().return_percent());
        self.house_edge.get_or_try_init(analyse).await?;
        Ok(self)
    }

    /// Runs work that may have to fill in the book first.
    pub(crate) fn consult<T, F>(self: &Arc<Self>, work: F) -> impl Future<Output = Result<T, Error>> + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce(&Playbook) -> T + Send + 'static,
    {
        let book = self.clone();
        self.workers.run(move || work(&book.playbook))
    }

    pub(crate) fn playbook(&self) -> &Playbook {
        &self.playbook
    }
}
