use blackjack_protocol::words::Dialogue;
use serde_json::Value;

/// The words for these messages, which must fit 80 columns.
pub(crate) fn tell(dialogue: &mut Dialogue, events: impl IntoIterator<Item = Value>) -> String {
    let told: String = events.into_iter().map(|event| dialogue.tell(&serde_json::from_value(event).unwrap())).collect();
    assert!(told.lines().all(|line| line.chars().count() <= 80), "{told}");
    told
}
