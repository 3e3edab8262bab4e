//! The tasks that own the rooms, and carry out their effects.

mod alarm;
mod gallery;
mod grading;
mod listeners;
mod opening;
mod roster;
mod task;
mod venue;

pub(crate) use opening::{Parts, Runners};
#[cfg(fuzzing)]
pub(crate) use venue::Venue;
