//! A player's report, or an act of moderation.

use std::time::Duration;

use blackjack_protocol::message::{self, Chat, ReportKind};
use blackjack_protocol::{Code, Error, MAX_CHAT, Name, printable};
use serde::{Deserialize, Serialize};

use crate::model::Timestamp;

/// How long a ban or a kick holds for an address, unless it is given a length.
const ADDRESS_BARRED_FOR: Duration = Duration::from_secs(86_400);
/// Ten years.
const MOST_MINUTES: f64 = 5_256_000.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Report {
    pub(crate) time: Timestamp,
    pub(crate) kind: ReportKind,
    /// None for the host.
    pub(crate) by: Option<Name>,
    pub(crate) name: Option<Name>,
    pub(crate) length: Option<Duration>,
    pub(crate) reason: Option<String>,
    pub(crate) chat: Vec<Chat>,
}

impl Report {
    pub(crate) fn new(time: Timestamp, kind: ReportKind, by: Option<Name>, name: Option<Name>) -> Report {
        Report { time, kind, by, name, length: None, reason: None, chat: Vec::new() }
    }

    /// As someone has typed them.
    pub(crate) fn with_terms(self, minutes: Option<f64>, reason: Option<&str>) -> Result<Report, Error> {
        let reason = reason.map(|reason| printable(reason).trim().to_owned()).filter(|reason| !reason.is_empty());
        if minutes.is_some_and(|minutes| !(minutes > 0.0 && minutes <= MOST_MINUTES)) {
            return Err(Error::new(
                Code::BadRequest,
                format!("The minutes must be above 0, and {MOST_MINUTES} at most."),
            ));
        } else if reason.as_ref().is_some_and(|reason| reason.chars().count() > MAX_CHAT) {
            return Err(Error::new(Code::BadRequest, format!("A reason is {MAX_CHAT} characters at most.")));
        }
        Ok(Report { length: minutes.map(|minutes| Duration::from_secs_f64(minutes * 60.0)), reason, ..self })
    }

    /// Tells whoever has made a ban what it does.
    pub(crate) fn ban_notice(&self, name: &Name) -> String {
        let barred = if self.length.is_some() { "as long" } else { "a day" };
        let length = self.until().wait_from(self.time);
        format!("{name} is banned{length}. Their address takes no new guest or account for {barred}.")
    }

    pub(crate) fn until(&self) -> Timestamp {
        self.length.map_or(Timestamp::NEVER, |length| self.time + length)
    }

    pub(crate) fn address_barred_until(&self) -> Timestamp {
        self.time + self.length.unwrap_or(ADDRESS_BARRED_FOR)
    }

    pub(crate) fn numbered(self, number: u64) -> message::Report {
        let Report { time, kind, by, name, length, reason, chat } = self;
        let minutes = length.map(|length| length.as_secs_f64() / 60.0);
        message::Report { number, time: time.seconds(), kind, by, name, minutes, reason, chat }
    }
}
