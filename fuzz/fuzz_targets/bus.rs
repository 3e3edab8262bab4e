//! Packets from another server, with the byte 0xFE between them.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| blackjack::fuzz::bus(bytes.split(|&byte| byte == 0xFE)));
