//! The lab's rules, with a table's limits in money.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| blackjack_lab::fuzz::game(text));
