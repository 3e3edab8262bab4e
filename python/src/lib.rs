//! The native half of the Python package `blackjack_gym`. Its types for Python are in `_native.pyi`.

mod batch;
mod encoding;
mod exact;
mod game;
mod render;
mod seat;
mod setup;
mod shoes;
mod shown;
mod single;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        batch::Batch,
        encoding::action_names,
        exact::{BasicStrategy, best_return, chart, evaluate},
        seat::Seat,
        setup::Setup,
        single::Single,
    };
}
