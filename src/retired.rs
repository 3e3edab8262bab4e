//! Retired shoes on their way to the store. They go in batches, so that no table pays for a commit.

use blackjack_protocol::Hex32;
use blackjack_protocol::message::RetiredShoe;
use parking_lot::Mutex;

use crate::store::{self, Store, Unavailable};

/// While the store refuses writes, shoes past this many are not kept.
const MOST_WAITING: usize = 20_000;

#[derive(Default)]
pub(crate) struct RetiredShoes {
    waiting: Mutex<Vec<RetiredShoe>>,
}

impl RetiredShoes {
    pub(crate) fn add(&self, shoes: Vec<RetiredShoe>) {
        let mut waiting = self.waiting.lock();
        waiting.extend(shoes);
        waiting.truncate(MOST_WAITING);
    }

    pub(crate) async fn find(&self, store: &Store, hash: Hex32) -> Result<Option<RetiredShoe>, Unavailable> {
        let waiting = self.waiting.lock().iter().find(|shoe| shoe.shoe == hash).cloned();
        if waiting.is_some() { Ok(waiting) } else { store.read(move |db| store::find_shoe(db, hash)).await }
    }

    /// A shoe waits until it is committed, so that it can always be found. Call this from one task at a time.
    pub(crate) async fn store(&self, store: &Store) {
        let shoes = self.waiting.lock().clone();
        let count = shoes.len();
        if count > 0 && store.write(move |db| store::add_shoes(db, &shoes)).await.is_ok() {
            self.waiting.lock().drain(..count);
        }
    }
}
