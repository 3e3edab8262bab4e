//! The lab's CSV file of bets.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| blackjack_lab::fuzz::ramp(bytes));
