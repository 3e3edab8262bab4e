//! How a counter counts, bets and plays: the flags and files that say so, and the strategy that they make.

mod choices;
mod flags;
pub(crate) mod index_file;
mod indices;
pub(crate) mod ramp;
mod style;
mod system;

pub(crate) use choices::{Choices, PlanFlags, read_plan};
pub(crate) use flags::{BackCounting, CountFlags, CounterFlags, Precision};
pub(crate) use indices::KnownIndices;
pub(crate) use ramp::HIGHEST_BET;
pub(crate) use style::{Books, Style, describe};
pub(crate) use system::ChosenSystem;
