//! Built against the release. Its client skips a line that it cannot read; this fails on one.

use blackjack_protocol::{Audit, Envelope, Verdict};

fn main() {
    let (mut audit, mut lines) = (Audit::default(), 0);
    for line in std::io::stdin().lines().map(Result::unwrap) {
        let envelope: Envelope = serde_json::from_str(&line).unwrap_or_else(|error| panic!("{error}: {line}"));
        assert!(!audit.observe(&envelope.message).iter().any(Verdict::is_failure), "a shoe fails its check: {line}");
        lines += 1;
    }
    assert!(!audit.report().is_empty(), "the log has no table in it");
    println!("The release can read all {lines} lines.");
}
