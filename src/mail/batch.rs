//! Events that are encoded once, however many connections receive them.

use std::sync::{Arc, OnceLock};

use blackjack_protocol::Message;
use serde::{Deserialize, Serialize};

use crate::model::Audience;

const USUAL_LINE: usize = 128;

pub(crate) fn write_json_line(out: &mut Vec<u8>, message: &impl Serialize) {
    serde_json::to_writer(&mut *out, message).expect("messages have only string keys");
    out.push(b'\n');
}

/// All the events that one command caused.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Batch {
    events: Vec<(Audience, Message)>,
    /// The events as lines of JSON, and where each line ends.
    #[serde(skip)]
    json: OnceLock<(Vec<u8>, Vec<usize>)>,
}

impl Batch {
    pub(crate) fn new(events: Vec<(Audience, Message)>) -> Arc<Batch> {
        Arc::new(Batch { events, json: OnceLock::new() })
    }

    pub(crate) fn events(&self) -> &[(Audience, Message)] {
        &self.events
    }

    /// One line for each event, encoded by the first receiver that wants JSON.
    pub(crate) fn json_lines(&self) -> impl Iterator<Item = &[u8]> {
        let (text, ends) = self.json.get_or_init(|| {
            let mut text = Vec::with_capacity(USUAL_LINE * self.events.len());
            let ends = self.events.iter().map(|(_, message)| {
                write_json_line(&mut text, message);
                text.len()
            });
            let ends = ends.collect();
            (text, ends)
        });
        ends.iter().scan(0, |start, &end| Some(&text[std::mem::replace(start, end)..end]))
    }
}
