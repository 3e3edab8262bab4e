//! The tasks that own the rooms, and carry out their effects.

mod alarm;
mod gallery;
mod listeners;
mod opening;
mod task;

pub(crate) use opening::{Parts, Runners};
