//! A chart's cell that can be typed is spelled in a way that gives the same cell.
#![no_main]

use blackjack_strategy::trainer::CellId;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(cell) = text.parse::<CellId>() {
        assert_eq!(cell.to_string().parse(), Ok(cell));
    }
});
