//! The URL of `--database`.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| blackjack::fuzz::database_url(text));
