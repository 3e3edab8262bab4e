//! The two spellings of the protocol, and which one a connection uses.

use blackjack_protocol::words::{self, Dialogue, Heard};
use blackjack_protocol::{Error, Id, Picture, Request};
use serde::Serialize;

use super::Transport;
use crate::mail::write_json_line;

pub(super) enum Form {
    /// Speaks JSON until the client's first line decides.
    Undecided {
        /// A line was refused unread, and may have been an HTTP request's first.
        missed_a_line: bool,
    },
    Json,
    Words(Box<Dialogue>),
    /// Speaks JSON, and also takes typed commands, so that the page needs no parser.
    Page {
        picture: Box<Picture>,
        is_narrated: bool,
    },
}

pub(super) enum Understood {
    Request(Option<Id>, Result<Request, Error>),
    /// Words that need no request: a typo's correction, or Twenty-One's prompt again.
    Answered(String),
    Blank,
    /// An HTTP request, which any web site could aim at this port.
    Browser,
}

impl Form {
    pub(super) fn first_for(transport: &dyn Transport) -> Form {
        if transport.is_page() {
            Form::Page { picture: Box::default(), is_narrated: false }
        } else {
            Form::Undecided { missed_a_line: false }
        }
    }

    pub(super) fn settle_on_words(&mut self) {
        if matches!(self, Form::Undecided { .. }) {
            *self = Form::Words(Box::default());
        }
    }

    pub(super) fn note_unread_line(&mut self) {
        if let Form::Undecided { missed_a_line } = self {
            *missed_a_line = true;
        }
    }

    pub(super) fn understand(&mut self, line: &str) -> Understood {
        let text = line.trim();
        match self {
            Form::Words(dialogue) => match dialogue.hear(line) {
                Heard::Request(request) => Understood::Request(None, Ok(request)),
                Heard::Say(words) => Understood::Answered(words),
                Heard::Nothing => Understood::Blank,
            },
            _ if text.is_empty() => Understood::Blank,
            Form::Undecided { .. } if is_http_request(text) => Understood::Browser,
            Form::Undecided { missed_a_line: true } if is_http_header(text) => Understood::Browser,
            Form::Undecided { .. } => {
                *self = if text.starts_with('{') { Form::Json } else { Form::Words(Box::default()) };
                self.understand(line)
            }
            Form::Page { picture, .. } if !text.starts_with(['{', '[']) => {
                Understood::Request(None, words::parse_for(picture, line))
            }
            Form::Page { picture, .. } => match Request::from_json(text) {
                (id, Ok(Request::Command { text })) => {
                    Understood::Request(id, words::parse_for(picture, text.expose()))
                }
                (id, request) => Understood::Request(id, request),
            },
            Form::Json => {
                let (id, request) = Request::from_json(text);
                Understood::Request(id, request)
            }
        }
    }
}

fn is_http_request(line: &str) -> bool {
    let mut words = line.split(' ');
    words.next().is_some_and(is_http_token) && words.nth(1).is_some_and(|version| version.starts_with("HTTP/"))
}

fn is_http_header(line: &str) -> bool {
    line.split_once(':').is_some_and(|(name, _)| is_http_token(name))
}

fn is_http_token(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"!#$%&'*+-.^_`|~".contains(&byte))
}

/// For a client that has not spoken yet, and may be a telnet that starts no new line on a bare LF.
pub(crate) fn opening_line(message: &impl Serialize) -> Vec<u8> {
    let mut line = json_line(message);
    line.insert(line.len() - 1, b'\r');
    line
}

pub(super) fn json_line(message: &impl Serialize) -> Vec<u8> {
    let mut line = Vec::with_capacity(128);
    write_json_line(&mut line, message);
    line
}
