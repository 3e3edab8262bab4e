//! Whatever a server or a log holds can be drawn, told in words and checked.
#![no_main]

use blackjack_protocol::{Audit, Envelope, words::Dialogue};

libfuzzer_sys::fuzz_target!(|log: &str| {
    let (mut dialogue, mut audit) = (Dialogue::default(), Audit::default());
    for Envelope { message, .. } in log.lines().filter_map(|line| serde_json::from_str(line).ok()) {
        assert!(!dialogue.tell(&message).contains('\x1b'));
        audit.observe(&message);
    }
    audit.report();
});
