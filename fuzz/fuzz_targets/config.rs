//! The server's settings file.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| blackjack::fuzz::config(text));
