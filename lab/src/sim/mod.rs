//! Playing computer players on the real engine. A unit is the lowest bet, and one chip unless a ramp needs finer.

mod career;
mod flags;
pub(crate) mod parallel;
mod player_kind;
mod players;
mod progress;
mod session;
mod setup;
mod shuffler;
mod tally;

pub(crate) use career::Career;
pub(crate) use flags::{Options, RunFlags};
pub(crate) use player_kind::PlayerKind;
pub(crate) use progress::Progress;
pub(crate) use setup::Setup;
pub(crate) use tally::{Sums, Tally};

/// Keeps every sum inside 64 bits.
pub(crate) const MOST_ROUNDS: u64 = 1_000_000_000_000;
/// The rounds in one piece of work. Each piece has a seed of its own, so threads cannot change a result.
pub(crate) const CHUNK: u64 = 1 << 14;
