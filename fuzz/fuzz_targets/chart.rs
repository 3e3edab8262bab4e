//! The lab's CSV file of a strategy chart.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| blackjack_lab::fuzz::chart(bytes));
