//! The server's private readers, as `fuzz/` calls them. None opens a file or a socket.

use std::sync::Arc;
use std::time::Duration;

use blackjack_engine::Chips;
use blackjack_protocol::Message;
use blackjack_strategy::Playbook;

use crate::cluster::Sequence;
use crate::config::{Config, Url};
use crate::limits::Limits;
use crate::mail::Frame;
use crate::model::stored::{Checkpoint, Part, Versioned};
use crate::model::{Policy, Spec, Time};
use crate::store::parse_url;
use crate::table::State;

/// Settings that are accepted can be put to use.
pub fn config(text: &str) {
    let Ok(config) = Config::parse(text) else { return };
    let limits = Limits::new(config.limits, true, 1, Default::default());
    let _ = limits.admit(std::net::IpAddr::from([127, 0, 0, 1]).into());
    assert!(matches!(config.greeting(), Message::Hello { message, .. } if !message.contains('\x1b')));
    for spec in config.tables.into_iter().chain(config.tournaments) {
        open(spec).snapshot();
    }
}

/// Whatever the driver takes for the password is not shown. The first `$` stands for a word that is looked for.
pub fn database_url(text: &str) {
    const SECRET: &str = "SECRET";
    let url = Url::from(text.replace(SECRET, "").replacen('$', SECRET, 1));
    let shown = url.to_string();
    let Ok((config, _)) = parse_url(&url) else { return };
    let is_secret = String::from_utf8_lossy(config.get_password().unwrap_or_default()).contains(SECRET);
    assert!(!(is_secret && url.expose().matches(SECRET).count() == 1 && shown.contains(SECRET)), "{shown}");
}

/// A checkpoint that is read can be restored, and what is saved of it can be read again.
pub fn checkpoint(text: &str) {
    let Ok(saved) = serde_json::from_str::<Versioned<Checkpoint>>(text).map(Versioned::into_current) else { return };
    let Some(spec) = saved.spec() else { return };
    let mut table = open(spec);
    table.restore(Time::default(), &saved, [2; 32]);
    table.occupancy();
    for part in table.snapshot() {
        match part {
            Part::Checkpoint(saved) => read_again(&saved),
            Part::Heat(_, saved) => read_again(&saved),
            Part::Progress(..) | Part::NewStage => {}
        }
    }
}

fn read_again<T: serde::Serialize + serde::de::DeserializeOwned>(record: &T) {
    serde_json::from_str::<T>(&serde_json::to_string(record).unwrap()).unwrap();
}

/// Packets in any order give whole lines, and a frame that is read can be written and read again.
pub fn bus<'a>(packets: impl Iterator<Item = &'a [u8]>) {
    let mut sequence = Sequence::default();
    for received in packets.filter_map(|packet| sequence.receive(packet)) {
        for line in received.lines.split_inclusive(|&byte| byte == b'\n') {
            assert!(line.ends_with(b"\n"));
            if let Ok(frame) = serde_json::from_slice::<Frame>(line) {
                read_again(&frame);
            }
        }
    }
}

fn open(spec: Spec) -> State {
    let wait = Duration::from_secs(60);
    let policy = Policy { starting_chips: Chips::whole(1000), return_time: wait, waiting_time: wait };
    let playbook = Arc::new(Playbook::new(spec.rules));
    State::new(spec, policy, playbook, [1; 32], (Time::default(), 1_800_000_000))
}
