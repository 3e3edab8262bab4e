//! The lab's TOML file of a counting system.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| blackjack_lab::fuzz::system(bytes));
