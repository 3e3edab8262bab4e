//! The server's one source of chance, so that a simulation can be replayed from a seed.

use std::sync::Arc;

use parking_lot::Mutex;
use rand::distr::{Distribution, StandardUniform};
use rand::rngs::ChaCha20Rng;
use rand::{RngExt, SeedableRng};

#[derive(Clone)]
pub(crate) struct Random(Arc<Mutex<ChaCha20Rng>>);

impl Random {
    pub(crate) fn new(seed: [u8; 32]) -> Random {
        Random(Arc::new(Mutex::new(ChaCha20Rng::from_seed(seed))))
    }

    /// Fit for secrets.
    pub(crate) fn draw<T>(&self) -> T
    where
        StandardUniform: Distribution<T>,
    {
        self.0.lock().random()
    }
}
