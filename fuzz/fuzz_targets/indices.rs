//! The lab's CSV file of indices.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| blackjack_lab::fuzz::indices(bytes));
