//! How a counter counts, bets and plays: the flags and files that say so, and the player that they make.

mod flags;
pub(crate) mod index_file;
mod indices;
mod ramp;
mod style;
mod system;

pub(crate) use flags::{BackCounting, CountFlags, CounterFlags, Precision};
pub(crate) use indices::KnownIndices;
pub(crate) use ramp::{HIGHEST_BET, Steps};
pub(crate) use style::{Style, describe};
pub(crate) use system::ChosenSystem;
