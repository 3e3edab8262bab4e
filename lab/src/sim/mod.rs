//! Playing computer players on the real engine. One chip here is one lowest bet.

mod career;
mod progress;
mod setup;
mod sitting;
mod tally;

pub(crate) use career::Career;
pub(crate) use progress::Progress;
pub(crate) use setup::{Options, Setup, Who};
pub(crate) use tally::{Sums, Tally};

pub(crate) const HIGHEST_BET: u32 = 100;
/// Keeps every sum of squares inside 64 bits.
pub(crate) const MOST_ROUNDS: u64 = 1_000_000_000_000;
/// The rounds in one piece of work. Each piece has a seed of its own, so threads cannot change a result.
pub(crate) const CHUNK: u64 = 1 << 14;
