//! A table or a tournament, as it is stored.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| blackjack::fuzz::checkpoint(text));
